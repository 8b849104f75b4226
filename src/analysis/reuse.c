#include "analysis/reuse.h"

#include "analysis/references.h"
#include "facts/merge.h"

/* An entry is this, the part's lines, and then the facts. */
typedef struct {
    WlExternAligns own, whole;
} Head;

static void add_names(GString *text, const char *const *names)
{
    for (; names && *names; names++)
        g_string_append_len(text, *names, (gssize)strlen(*names) + 1);
    g_string_append_c(text, '\0');
}

WlDigest wl_circumstances_digest(const WlAnalysisRequest *request, const WlViews *views)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%u %u %u %d %d %d\n", request->target_count, request->range_count,
                    request->max_registers, request->device_debug, request->relocatable,
                    request->per_thread_stream);
    for (const WlView *view = views->views; view < views->views + views->count; view++)
        g_string_append_printf(text, "%" G_GUINT64_FORMAT " %u %d\n", view->targets,
                               view->program->code_count,
                               view->program->codes->module == wl_translation_host(request->unit));
    add_names(text, request->named_elsewhere);
    add_names(text, request->called_elsewhere);
    g_string_append_len(text, (const char *)request->targets,
                        (gssize)(request->target_count * sizeof *request->targets));
    g_string_append_len(text, (const char *)request->ranges,
                        (gssize)(request->range_count * sizeof *request->ranges));
    return wl_digest_of(text->str, text->len);
}

static WlDigest key_of(WlDigest circumstances, const WlPart *part)
{
    return wl_digest_of((WlDigest[]){circumstances, part->digest}, 2 * sizeof(WlDigest));
}

typedef struct {
    const WlLine *before;
    const GArray *after;
} Move;

static guint32 move_line(gconstpointer data, const char *file, guint32 line)
{
    const Move *move = data;
    const WlLine *found = bsearch(&(WlLine){wl_file_hash(file), line}, move->before,
                                  move->after->len, sizeof *found, wl_line_compare);
    return found ? g_array_index(move->after, WlLine, found - move->before).number : line;
}

WlPartFacts wl_part_recall(WlMemo *memo, WlDigest circumstances, const WlPart *part)
{
    gsize size = 0;
    const Head *head = wl_memo_find(memo, key_of(circumstances, part), &size);
    if (!head)
        return (WlPartFacts){0};
    const Move move = {(const WlLine *)(head + 1), part->lines};
    const gsize line_bytes = part->lines->len * sizeof(WlLine), start = sizeof *head + line_bytes;
    g_autoptr(GBytes) saved = g_bytes_new_static((const char *)head + start, size - start);
    g_autoptr(WlFacts) facts = wl_facts_load(saved);
    if (!facts || (memcmp(move.before, part->lines->data, line_bytes) != 0 &&
                   !wl_facts_move_lines(facts, move_line, &move)))
        return (WlPartFacts){0};
    return (WlPartFacts){g_steal_pointer(&facts), head->own, head->whole};
}

void wl_part_remember(WlMemo *memo, WlDigest circumstances, const WlPart *part,
                      const WlPartFacts *known)
{
    g_autoptr(GBytes) facts = wl_facts_save(known->facts);
    g_autoptr(GString) entry =
        g_string_new_len((const char *)&(Head){known->own, known->whole}, sizeof(Head));
    g_string_append_len(entry, part->lines->data, (gssize)(part->lines->len * sizeof(WlLine)));
    g_string_append_len(entry, g_bytes_get_data(facts, NULL), (gssize)g_bytes_get_size(facts));
    wl_memo_keep(memo, key_of(circumstances, part), entry->str, entry->len);
}
