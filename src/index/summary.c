#include "index/summary.h"

#include "base/paths.h"
#include "base/sort.h"
#include "index/outline.h"
#include "ir/launch_apis.h"

#include <xxhash.h>

guint32 wl_name_key(const char *name)
{
    return wl_word_hash(name, strlen(name));
}

guint32 wl_scoped_key(guint32 scope, guint32 name)
{
    const guint32 pair[] = {scope, name};
    return wl_word_hash((const char *)pair, sizeof pair);
}

static void sort_and_merge(GArray *names)
{
    g_array_sort(names, wl_compare_guint32);
    WlName *rows = (WlName *)names->data;
    guint count = 0;
    for (guint i = 0; i < names->len; i++) {
        if (count > 0 && rows[count - 1].key == rows[i].key)
            rows[count - 1].flags |= rows[i].flags;
        else
            rows[count++] = rows[i];
    }
    g_array_set_size(names, count);
}

static GArray *take_includes(WlFileOutline *outline)
{
    GArray *includes = g_array_new(FALSE, FALSE, sizeof(WlIncludeLine));
    for (guint i = 0; i < outline->tokens.includes->len; i++) {
        const WlLexedInclude *lexed = &g_array_index(outline->tokens.includes, WlLexedInclude, i);
        const WlIncludeLine include = {outline->text->len, lexed->angled, lexed->next,
                                       lexed->conditional};
        g_array_append_val(includes, include);
        g_string_append_len(outline->text, lexed->spelling.text, lexed->spelling.length);
        const char *spelling = g_strdelimit(outline->text->str + include.spelling, "\\", '/');
        const WlName name = {wl_name_key(wl_path_name(spelling)), WL_NAME_INCLUDED};
        g_array_append_val(outline->names, name);
        g_string_append_c(outline->text, '\0');
    }
    return includes;
}

static void append_rows(GByteArray *block, GArray *rows)
{
    g_byte_array_append(block, (const guint8 *)rows->data,
                        rows->len * g_array_get_element_size(rows));
}

WlSummary *wl_summary_new(const char *text, gsize length)
{
    WlFileOutline outline;
    wl_file_outline_init(&outline, text, length);
    g_autoptr(GArray) includes = take_includes(&outline);
    sort_and_merge(outline.names);

    const WlSummary head = {
        XXH3_64bits(text, length), 0, outline.names->len, outline.calls->len, includes->len,
        outline.has_chevrons};
    GByteArray *block = g_byte_array_new();
    g_byte_array_append(block, (const guint8 *)&head, sizeof head);
    append_rows(block, outline.names);
    append_rows(block, outline.calls);
    append_rows(block, includes);
    g_byte_array_append(block, (const guint8 *)outline.text->str, outline.text->len);
    g_byte_array_append(block, (const guint8[8]){0}, -block->len % 8);
    wl_file_outline_clear(&outline);

    const guint32 size = block->len;
    WlSummary *summary = g_realloc(g_byte_array_free(block, FALSE), size);
    summary->size = size;
    return summary;
}

const WlName *wl_summary_seek(const WlSummary *summary, guint32 key)
{
    const WlName *first = wl_summary_names(summary);
    for (guint32 count = summary->name_count; count > 0;) {
        const guint32 half = count / 2;
        if (first[half].key < key) {
            first += half + 1;
            count -= half + 1;
        } else {
            count = half;
        }
    }
    return first;
}

const WlName *wl_summary_find(const WlSummary *summary, guint32 key)
{
    const WlName *name = wl_summary_seek(summary, key);
    return name < wl_summary_names(summary) + summary->name_count && name->key == key ? name : NULL;
}

gboolean wl_summary_has(const WlSummary *summary, guint32 key, guint32 flags)
{
    const WlName *name = wl_summary_find(summary, key);
    return name && (name->flags & flags);
}

gboolean wl_summary_is_cuda(const WlSummary *summary)
{
    for (const WlLaunchApi *api = wl_launch_apis; api->name; api++)
        if (api->role == WL_API_LAUNCH && wl_summary_find(summary, wl_name_key(api->name)))
            return TRUE;
    return summary->has_chevrons || wl_summary_find(summary, wl_name_key("__global__"));
}

gboolean wl_summary_has_main(const WlSummary *summary)
{
    return wl_summary_has(summary, wl_scoped_key(0, wl_name_key("main")), WL_NAME_DEFINED);
}
