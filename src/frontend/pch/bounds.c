/* A preamble may end inside a header: most units begin with their own header, which begins with
 * the one that the project shares. It holds only text that loses nothing by being precompiled. */
#include "frontend/pch/bounds.h"

#include "base/tables.h"
#include "frontend/pch/layers.h"
#include "text/guards.h"
#include "text/tokens.h"

typedef struct {
    const WlIncludeGraph *graph;
    const WlDialect *dialect;
    WlPreambleBounds *cuts;
    GString *text; /* these three as in WlPreambleBound */
    GArray *repeats;
    guint weight;
    GHashTable *lookups;      /* WlSource to its first WlLookup; the others follow it */
    GHashTable *reached;      /* the set of `cuts->sources` */
    GHashTable *open;         /* the sources that the cut lies in */
    GHashTable *pragma_names; /* see find_pragma_names() */
} Search;

static gboolean is_directive(const WlSource *source, guint at, const char *name)
{
    return wl_token(source, at)->begins_directive && wl_token_is(source, at + 1, name);
}

static void add_names(GHashTable *names, GQueue *unread, const WlSource *source, guint first)
{
    for (guint at = first, end = wl_token_directive_end(source, first - 1); at < end; at++) {
        char *name = wl_token_text(source, at);
        if (wl_token_is_name(source, at) && !g_hash_table_contains(names, name)) {
            g_hash_table_add(names, name);
            g_queue_push_tail(unread, name);
        } else {
            g_free(name);
        }
    }
}

/* Lowering reads the macros that `#pragma unroll` and `#pragma omp` name, and sees none that is
 * precompiled. */
static GHashTable *find_pragma_names(const WlIncludeGraph *graph)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GQueue) unread = g_queue_new();
    for (guint i = 0; i < graph->sources->len; i++) {
        const WlSource *source = graph->sources->pdata[i];
        guint offset = 0;
        for (guint at; (at = wl_token_search(source, "pragma", &offset)) != WL_NO_TOKEN;) {
            if (wl_token_among(source, at + 1, "unroll omp"))
                add_names(names, unread, source, at + 2);
        }
    }
    for (const char *name; (name = g_queue_pop_head(unread));) {
        for (guint i = 0; i < graph->sources->len; i++) {
            const WlSource *source = graph->sources->pdata[i];
            guint offset = 0;
            for (guint at; (at = wl_token_search_definition(source, name, &offset)) != WL_NO_TOKEN;)
                add_names(names, unread, source, at + 1);
        }
    }
    return names;
}

static gboolean defines_pragma_name(const Search *search, const WlSource *source)
{
    guint offset = 0;
    for (guint at; (at = wl_token_search(source, "define", &offset)) != WL_NO_TOKEN;) {
        g_autofree char *name = wl_token_text(source, at + 1);
        if (g_hash_table_contains(search->pragma_names, name))
            return TRUE;
    }
    offset = 0;
    for (guint at; (at = wl_token_search(source, "_Pragma", &offset)) != WL_NO_TOKEN;) {
        if (!wl_token_has_prefix(source, at + 2, "\"GCC ") &&
            !wl_token_has_prefix(source, at + 2, "\"clang "))
            return TRUE;
    }
    return FALSE;
}

/* libclang lists an explicit instantiation only in the parse that reads it. */
static gboolean instantiates_explicitly(const WlSource *source)
{
    guint offset = 0;
    for (guint at; (at = wl_token_search(source, "template", &offset)) != WL_NO_TOKEN;) {
        if (wl_token_is(source, at, "template") && !wl_token_is(source, at + 1, "<") &&
            !wl_token_among(source, at - 1, ". -> :: extern"))
            return TRUE;
    }
    return FALSE;
}

static const WlLookup *lookup_of(const Search *search, const WlSource *source, guint index)
{
    const WlLookup *first = g_hash_table_lookup(search->lookups, source);
    return index < source->includes->len ? first + index : NULL;
}

/* Parsing takes time by the name, not by the byte, and a library's class takes that of hundreds. */
static guint weigh(const WlSource *source)
{
    guint weight = 0;
    for (guint at = 0; at < source->tokens->len; at++)
        weight += wl_token_is(source, at, "std") ? 200 : wl_token_is_name(source, at);
    return weight;
}

static gboolean take(Search *search, const WlSource *source)
{
    if (g_hash_table_contains(search->open, source))
        return FALSE;
    if (!g_hash_table_add(search->reached, (gpointer)source))
        return TRUE;
    g_ptr_array_add(search->cuts->sources, (gpointer)source);
    search->weight += weigh(source);
    if (source->computed->len > 0 || defines_pragma_name(search, source) ||
        instantiates_explicitly(source))
        return FALSE;
    const WlLookup *lookup = NULL;
    for (guint i = 0; (lookup = lookup_of(search, source, i)); i++) {
        const gboolean only_tested = wl_token_is(source, lookup->include.token - 1, "(");
        if (lookup->to ? !take(search, lookup->to) : only_tested)
            return FALSE;
    }
    return TRUE;
}

static gboolean cut_within(Search *search, const WlSource *source, guint at);

static gboolean is_included_once(const WlIncludeGraph *graph, const WlSource *header)
{
    guint count = 0;
    WL_FOR_EACH(const WlLookup, lookup, graph->lookups, wl_span_all(graph->lookups))
        count += lookup->to == header;
    return count == 1;
}

static gboolean cut_after(Search *search, const WlLookup *lookup)
{
    const WlSource *header = lookup->to;
    if (lookup->respelled)
        return FALSE;
    if (!header) {
        if (!wl_layers_hold(search->dialect, lookup->include.name))
            g_string_append_printf(search->text, "#include <%s>\n", lookup->include.name);
        return TRUE;
    }
    const guint start = wl_source_skip_guard(header);
    const gboolean guarded = start != WL_NO_TOKEN;
    g_autofree char *plain = g_canonicalize_filename(lookup->found, NULL);
    const gboolean through_link = !g_str_equal(plain, header->path);
    if (through_link || strpbrk(header->path, "\"\n\r") ||
        g_hash_table_contains(search->open, header) ||
        (!guarded && !is_included_once(search->graph, header)))
        return FALSE;

    const gsize length = search->text->len;
    const guint repeats = search->repeats->len;
    if (!g_hash_table_contains(search->reached, header) &&
        !cut_within(search, header, guarded ? start : 0))
        return FALSE;
    if (!take(search, header))
        return FALSE;
    g_string_append_printf(g_string_truncate(search->text, length), "#include \"%s\"\n",
                           header->path);
    g_array_set_size(search->repeats, repeats);
    if (!guarded)
        g_array_append_vals(search->repeats, &(WlTokenRef){lookup->from, lookup->include.token}, 1);
    const WlPreambleBound cut = {g_strdup(search->text->str), g_array_copy(search->repeats),
                                 search->cuts->sources->len, search->weight};
    g_array_append_val(search->cuts->places, cut);
    return TRUE;
}

/* Goes through the includes that begin at token `at`. Returns whether a later cut may follow. */
static gboolean cut_within(Search *search, const WlSource *source, guint at)
{
    g_hash_table_add(search->open, (gpointer)source);
    const WlLookup *lookup = NULL;
    for (guint i = 0; (lookup = lookup_of(search, source, i)); i++, at += 3) {
        if (!is_directive(source, at, "include") || lookup->include.token != at + 2)
            break;
        if (!cut_after(search, lookup))
            return FALSE;
    }
    g_hash_table_remove(search->open, source);
    return TRUE;
}

static void clear_cut(gpointer data)
{
    WlPreambleBound *cut = data;
    g_free(cut->text);
    g_array_unref(cut->repeats);
}

WlPreambleBounds *wl_preamble_bounds_new(const WlIncludeGraph *graph, const WlDialect *dialect)
{
    WlPreambleBounds *cuts = g_new(WlPreambleBounds, 1);
    *cuts =
        (WlPreambleBounds){g_ptr_array_new(), g_array_new(FALSE, FALSE, sizeof(WlPreambleBound))};
    g_array_set_clear_func(cuts->places, clear_cut);
    if (graph->unit->forced_includes->len > 0 || graph->sources->len == 1)
        return cuts;
    g_autoptr(GHashTable) lookups = g_hash_table_new(NULL, NULL);
    WL_FOR_EACH(WlLookup, lookup, graph->lookups, wl_span_all(graph->lookups)) {
        if (!g_hash_table_contains(lookups, lookup->from))
            g_hash_table_insert(lookups, (gpointer)lookup->from, lookup);
    }
    g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) open = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) pragma_names = find_pragma_names(graph);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GArray) repeats = g_array_new(FALSE, FALSE, sizeof(WlTokenRef));
    Search search = {graph, dialect, cuts, text, repeats, 0, lookups, reached, open, pragma_names};
    cut_within(&search, graph->main, 0);
    return cuts;
}

void wl_preamble_bounds_free(WlPreambleBounds *cuts)
{
    g_ptr_array_unref(cuts->sources);
    g_array_unref(cuts->places);
    g_free(cuts);
}
