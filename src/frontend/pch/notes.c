#include "frontend/pch/notes.h"

#include "frontend/clang/environment.h"

/* Each source with its skipped tokens, the other files with a description of each, the roots, and
 * each message with its Row. */
#define NOTES_TYPE "(a(aya(uu))a(ayay)aua(ayau))"

enum {
    SOURCES,
    OTHERS,
    ROOTS,
    MESSAGES
};

typedef struct {
    guint32 source; /* one more than its index among the SOURCES, or 0 */
    guint32 first, last;
} Range;

typedef struct {
    Range spelled, used, operands[2];
    guint32 is_note, in_library, in_repair, is_built_in;
} Row;

static Range range_of(const WlPass *pass, const WlSource *source, guint first, guint last)
{
    guint index = 0;
    return (Range){g_ptr_array_find(pass->included, source, &index) ? index + 1 : 0, first, last};
}

/* `diagnostic` is NULL for a note. */
static void add_message(GVariantBuilder *messages, const WlPass *pass, const WlMessage *message,
                        const WlDiagnostic *diagnostic)
{
    Row row = {range_of(pass, message->spelled.source, message->spelled.token, 0),
               range_of(pass, message->used.source, message->used.token, 0),
               .is_note = !diagnostic,
               .in_library = message->in_library,
               .in_repair = message->in_repair,
               .is_built_in = message->is_built_in};
    for (guint i = 0; diagnostic && i < G_N_ELEMENTS(row.operands); i++) {
        const WlTokenRange *operand = &diagnostic->operands[i];
        row.operands[i] = range_of(pass, operand->source, operand->first, operand->last);
    }
    g_variant_builder_add(messages, "(^ay@au)", message->message,
                          g_variant_new_fixed_array(G_VARIANT_TYPE_UINT32, &row,
                                                    sizeof row / sizeof(guint32), sizeof(guint32)));
}

static GVariant *pack_messages(const WlPass *pass)
{
    GVariantBuilder messages;
    g_variant_builder_init(&messages, G_VARIANT_TYPE("a(ayau)"));
    for (guint i = 0; i < pass->diagnostics->len; i++) {
        const WlDiagnostic *diagnostic = pass->diagnostics->pdata[i];
        add_message(&messages, pass, &diagnostic->error, diagnostic);
        WL_FOR_EACH(const WlMessage, note, diagnostic->notes, wl_span_all(diagnostic->notes))
            add_message(&messages, pass, note, NULL);
    }
    return g_variant_builder_end(&messages);
}

static GVariant *pack_sources(const WlPass *pass)
{
    GVariantBuilder sources;
    g_variant_builder_init(&sources, G_VARIANT_TYPE("a(aya(uu))"));
    for (guint i = 0; i < pass->included->len; i++) {
        const WlSource *source = pass->included->pdata[i];
        const GArray *spans = g_hash_table_lookup(pass->skipped, source);
        g_variant_builder_add(&sources, "(^ay@a(uu))", source->path,
                              g_variant_new_fixed_array(G_VARIANT_TYPE("(uu)"), spans->data,
                                                        spans->len, sizeof(WlSpan)));
    }
    return g_variant_builder_end(&sources);
}

GBytes *wl_notes_take(const WlPass *pass, const char *toolkit)
{
    g_auto(GVariantBuilder) others = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(ayay)"));
    for (guint i = 0; i < pass->other_files->len; i++) {
        const char *path = pass->other_files->pdata[i];
        /* A description cannot vouch for a file that someone edits. */
        if (!wl_path_is_installed(path, toolkit))
            return NULL;
        g_autofree char *description = wl_file_describe(path);
        g_variant_builder_add(&others, "(^ay^ay)", path, description);
    }
    g_autoptr(GBytes) roots = wl_lower_list_roots(pass->unit);
    if (!roots)
        return NULL;
    g_autoptr(GVariant) notes = g_variant_ref_sink(g_variant_new(
        "(@a(aya(uu))a(ayay)@au@a(ayau))", pack_sources(pass), &others,
        g_variant_new_from_bytes(G_VARIANT_TYPE("au"), roots, TRUE), pack_messages(pass)));
    return g_variant_get_data_as_bytes(notes);
}

static GVariant *open_notes(GBytes *notes, guint part)
{
    g_autoptr(GVariant) all =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(NOTES_TYPE), notes, FALSE));
    return g_variant_get_child_value(all, part);
}

gboolean wl_notes_are_current(GBytes *notes)
{
    g_autoptr(GVariant) others = open_notes(notes, OTHERS);
    for (gsize i = 0; i < g_variant_n_children(others); i++) {
        g_autofree char *path = NULL;
        g_autofree char *then = NULL;
        g_variant_get_child(others, i, "(^ay^ay)", &path, &then);
        g_autofree char *now = wl_file_describe(path);
        if (!g_str_equal(then, now))
            return FALSE;
    }
    return TRUE;
}

GBytes *wl_notes_roots(GBytes *notes)
{
    g_autoptr(GVariant) roots = open_notes(notes, ROOTS);
    return g_variant_get_data_as_bytes(roots);
}

/* Of WlSource, after a NULL. */
static GPtrArray *find_sources(GBytes *notes, const WlIncludeGraph *graph)
{
    g_autoptr(GVariant) sources = open_notes(notes, SOURCES);
    GPtrArray *found = g_ptr_array_new();
    g_ptr_array_add(found, NULL);
    for (gsize i = 0; i < g_variant_n_children(sources); i++) {
        g_autofree char *path = NULL;
        g_variant_get_child(sources, i, "(^ay@a(uu))", &path, NULL);
        g_ptr_array_add(found, wl_graph_find(graph, path));
    }
    return found;
}

GPtrArray *wl_notes_errors(GBytes *notes, const WlIncludeGraph *graph)
{
    GPtrArray *errors = g_ptr_array_new_with_free_func((GDestroyNotify)wl_diagnostic_unref);
    g_autoptr(GVariant) messages = open_notes(notes, MESSAGES);
    const gsize count = g_variant_n_children(messages);
    g_autoptr(GPtrArray) sources = count > 0 ? find_sources(notes, graph) : NULL;
    for (gsize i = 0; i < count; i++) {
        char *text = NULL;
        g_autoptr(GVariant) packed = NULL;
        g_variant_get_child(messages, i, "(^ay@au)", &text, &packed);
        const Row *row = g_variant_get_data(packed);
        const WlMessage message = {text,
                                   wl_wording_classify(text),
                                   {sources->pdata[row->spelled.source], row->spelled.first},
                                   {sources->pdata[row->used.source], row->used.first},
                                   (gboolean)row->in_library,
                                   (gboolean)row->in_repair,
                                   (gboolean)row->is_built_in};
        if (row->is_note) {
            g_array_append_val(((WlDiagnostic *)errors->pdata[errors->len - 1])->notes, message);
            continue;
        }
        WlDiagnostic *diagnostic = wl_diagnostic_new(message);
        for (guint k = 0; k < G_N_ELEMENTS(row->operands); k++)
            diagnostic->operands[k] = (WlTokenRange){sources->pdata[row->operands[k].source],
                                                     row->operands[k].first, row->operands[k].last};
        g_ptr_array_add(errors, diagnostic);
    }
    return errors;
}

void wl_notes_complete(GBytes *notes, WlPass *pass)
{
    GPtrArray *errors = wl_notes_errors(notes, pass->graph);
    g_ptr_array_extend_and_steal(errors, pass->diagnostics);
    pass->diagnostics = errors;
    g_autoptr(GVariant) sources = open_notes(notes, SOURCES);
    for (gsize i = 0; i < g_variant_n_children(sources); i++) {
        g_autofree char *path = NULL;
        g_autoptr(GVariant) skipped = NULL;
        g_variant_get_child(sources, i, "(^ay@a(uu))", &path, &skipped);
        WlSource *source = wl_graph_find(pass->graph, path);
        gsize count = 0;
        const WlSpan *rows = g_variant_get_fixed_array(skipped, &count, sizeof *rows);
        GArray *spans = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof *rows), rows, count);
        /* In the order of a whole parse, since the first declaration of a name explains a gap. */
        if (!g_hash_table_insert(pass->skipped, source, spans))
            g_ptr_array_remove(pass->included, source);
        g_ptr_array_insert(pass->included, (gint)MIN(i + 1, pass->included->len), source);
    }
    g_autoptr(GVariant) others = open_notes(notes, OTHERS);
    for (gsize i = 0; i < g_variant_n_children(others); i++) {
        char *path = NULL;
        g_variant_get_child(others, i, "(^ay^ay)", &path, NULL);
        g_ptr_array_add(pass->other_files, path);
    }
}
