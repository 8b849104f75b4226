/* A preamble may end inside a header: most units begin with their own header, which begins with
 * the one that the project shares. It holds only text that loses nothing by being precompiled. */
#include "frontend/pch/bounds.h"

#include "base/tables.h"
#include "frontend/clang/environment.h"
#include "frontend/pch/echo.h"
#include "frontend/pch/layers.h"
#include "project/standard.h"
#include "text/guards.h"
#include "text/tokens.h"

/* The headers of the toolkit and other libraries are not read here, and most are heavy. */
#define LIBRARY_HEADER_WEIGHT 2000

typedef struct {
    const WlIncludeGraph *graph;
    const WlDialect *dialect;
    WlPreambleBounds *cuts;
    GString *text; /* these four as in WlPreambleBound */
    GArray *repeats;
    guint weight;
    GString *tests;
    GHashTable *lookups;   /* WlSource to its first WlLookup; the others follow it */
    GHashTable *reached;   /* the set of `cuts->sources` */
    GHashTable *open;      /* the sources that the cut lies in */
    GHashTable *reentered; /* those of them that a header includes again; no cut may lie in one */
    GHashTable *pragma_names; /* see find_pragma_names() */
    GHashTable *layered;      /* left out of the text, so that more units share it */
    WlEcho *echo;
    guint unedited;      /* how many bytes of the unit come before its first edit */
    guint linkages;      /* how many of the unit's `extern "C"` blocks are open */
    gboolean may_repeat; /* the cut lies in a header that may be read twice, and so cannot pass */
} Search;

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
    return wl_token_pragma_matches(source, "^(?!\"(GCC |clang |nv_|unroll ?\\d*\"))");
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
    const GArray *all = search->graph->lookups;
    return first && first + index < (const WlLookup *)all->data + all->len &&
                   first[index].from == source
               ? first + index
               : NULL;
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
    if (g_hash_table_contains(search->open, source)) {
        g_hash_table_add(search->reentered, (gpointer)source);
        return wl_source_skip_guard(source) != WL_NO_TOKEN;
    }
    if (!g_hash_table_add(search->reached, (gpointer)source))
        return TRUE;
    g_ptr_array_add(search->cuts->sources, (gpointer)source);
    search->weight += weigh(source);
    if (defines_pragma_name(search, source) || instantiates_explicitly(source))
        return FALSE;
    const WlLookup *lookup = NULL;
    for (guint i = 0; (lookup = lookup_of(search, source, i)); i++) {
        if (lookup->to && !take(search, lookup->to))
            return FALSE;
        const char *name = lookup->include.name;
        if (!lookup->to && (wl_token_is(source, lookup->include.token - 1, "(") ||
                            (!wl_header_is_standard(name) && !wl_builtin_header(name))))
            g_string_append_printf(search->tests, "%s %d\n", name,
                                   lookup->found || wl_header_is_installed(name));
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

static void add_cut(const Search *search)
{
    if (g_hash_table_size(search->reentered) > 0)
        return;
    g_autofree char *braces = g_strnfill(search->linkages, '}');
    g_autofree char *ending = wl_echo_ending(search->echo);
    const WlPreambleBound cut = {g_strconcat(search->text->str, ending, braces, "\n", NULL),
                                 g_array_copy(search->repeats), search->cuts->sources->len,
                                 search->weight, g_strdup(search->tests->str)};
    g_array_append_val(search->cuts->places, cut);
}

/* The C library's headers are light, and the compiler's for vector instructions are not. */
static gboolean is_heavy_library(const WlDialect *dialect, const char *name)
{
    return (dialect->toolkit && wl_header_is_toolkits(name, dialect->toolkit)) ||
           g_str_has_suffix(name, "intrin.h") || g_str_equal(name, "arm_neon.h") ||
           (!wl_header_is_standard(name) && wl_header_is_installed(name));
}

static void cut_after_library(Search *search, const char *name)
{
    if (g_hash_table_contains(search->layered, name))
        return;
    /* Whoever includes a missing header meets that error again. */
    g_string_append_printf(search->text, "#if __has_include(<%s>)\n#include <%s>\n#endif\n", name,
                           name);
    if (is_heavy_library(search->dialect, name)) {
        search->weight += LIBRARY_HEADER_WEIGHT;
        add_cut(search);
    }
}

static gboolean cut_after(Search *search, const WlLookup *lookup)
{
    const WlSource *header = lookup->to;
    if (lookup->respelled)
        return !header && g_hash_table_contains(search->layered, lookup->respelled);
    if (!header) {
        cut_after_library(search, lookup->include.name);
        return TRUE;
    }
    const guint start = wl_source_skip_guard(header);
    const gboolean guarded = start != WL_NO_TOKEN;
    g_autofree char *plain = g_canonicalize_filename(lookup->found, NULL);
    const gboolean through_link = !g_str_equal(plain, header->path);
    if (through_link || strpbrk(header->path, "\"\n\r"))
        return FALSE;
    if (g_hash_table_contains(search->open, header))
        return take(search, header);

    const gsize length = search->text->len;
    const guint repeats = search->repeats->len;
    const gboolean may_repeat = !guarded && (search->echo->depth > 0 || search->may_repeat ||
                                             !is_included_once(search->graph, header));
    search->may_repeat |= may_repeat;
    if (!g_hash_table_contains(search->reached, header) &&
        !cut_within(search, header, guarded ? start : 0))
        return FALSE;
    if (may_repeat || !take(search, header))
        return FALSE;
    g_string_append_printf(g_string_truncate(search->text, length), "#include \"%s\"\n",
                           header->path);
    g_array_set_size(search->repeats, repeats);
    if (!guarded)
        g_array_append_vals(search->repeats, &(WlTokenRef){lookup->from, lookup->include.token}, 1);
    add_cut(search);
    return TRUE;
}

/* `next` is the source's next lookup, or NULL. */
static gboolean pass_directive(Search *search, const WlSource *source, guint at,
                               const WlLookup *next)
{
    const guint end = wl_token_directive_end(source, at);
    if (source != search->graph->main || wl_token_end(source, end - 1) >= search->unedited ||
        (next && next->include.token < end) ||
        !wl_echo_add(search->echo, search->graph, at, search->text))
        return FALSE;
    if (wl_token_is(source, at + 1, "endif"))
        add_cut(search);
    return TRUE;
}

/* Gives the token after an `extern "C" {` or its `}`, or else `at`. */
static guint pass_linkage(Search *search, guint at)
{
    const WlSource *unit = search->graph->main;
    const gboolean opens = wl_token_is(unit, at, "extern") && wl_token_is(unit, at + 1, "\"C\"") &&
                           wl_token_is(unit, at + 2, "{");
    if (search->echo->depth > 0 || !(opens || (search->linkages && wl_token_is(unit, at, "}"))))
        return at;
    search->linkages += opens ? 1 : -1;
    g_string_append(search->text, opens ? "extern \"C\" {\n" : "}\n");
    return at + (opens ? 3 : 1);
}

static guint skip_declarations(Search *search, const WlSource *source, guint at)
{
    for (guint before = WL_NO_TOKEN; source == search->graph->main && at != before;) {
        before = at;
        at = pass_linkage(search, wl_echo_skip_declaration(search->echo, search->graph, at));
    }
    return at;
}

/* Goes through the directives that begin at token `at`. Returns whether a later cut may follow. */
static gboolean cut_within(Search *search, const WlSource *source, guint at)
{
    g_hash_table_add(search->open, (gpointer)source);
    for (guint i = 0;
         wl_token(source, at = skip_declarations(search, source, at))->begins_directive;
         at = wl_token_directive_end(source, at)) {
        const WlLookup *lookup = lookup_of(search, source, i);
        if (lookup && wl_token_is(source, at + 1, "include") && lookup->include.token == at + 2 &&
            !wl_token_is_name(source, at + 2)) {
            if (!cut_after(search, lookup))
                return FALSE;
            i++;
        } else if (!pass_directive(search, source, at, lookup)) {
            break;
        }
    }
    g_hash_table_remove(search->open, source);
    g_hash_table_remove(search->reentered, source);
    return TRUE;
}

static guint count_unedited(const WlEdits *edits, const WlSource *source)
{
    g_autoptr(GBytes) edited = wl_edits_apply(edits, source);
    gsize size = 0;
    const char *text = g_bytes_get_data(edited, &size);
    guint count = 0;
    while (count < MIN(size, source->size) && text[count] == source->text[count])
        count++;
    return count;
}

/* The token after a guard that the unit itself opens with, or 0. A preamble is parsed without the
 * guard's macro, so nothing else may name it. */
static guint skip_own_guard(const WlIncludeGraph *graph)
{
    const WlSource *unit = graph->main;
    if (!wl_text_opens_guard(unit->text, unit->size))
        return 0;
    const guint definition = wl_token_directive_end(unit, 0);
    g_autofree char *name = wl_token_text(unit, definition + 2);
    for (guint i = 0; i < graph->unit->macros->len; i++)
        if (strstr(graph->unit->macros->pdata[i], name))
            return 0;
    for (guint i = 0; i < graph->sources->len; i++)
        if (graph->sources->pdata[i] != unit &&
            wl_token_search(graph->sources->pdata[i], name, &(guint){0}) != WL_NO_TOKEN)
            return 0;
    return wl_token_directive_end(unit, definition);
}

static void clear_cut(gpointer data)
{
    WlPreambleBound *cut = data;
    g_free(cut->text);
    g_free(cut->tests);
    g_array_unref(cut->repeats);
}

WlPreambleBounds *wl_preamble_bounds_new(const WlIncludeGraph *graph, const WlDialect *dialect,
                                         const WlEdits *edits)
{
    WlPreambleBounds *cuts = g_new(WlPreambleBounds, 1);
    *cuts =
        (WlPreambleBounds){g_ptr_array_new(), g_array_new(FALSE, FALSE, sizeof(WlPreambleBound))};
    g_array_set_clear_func(cuts->places, clear_cut);
    /* C lacks the block in which a preamble's declarations are found. */
    if (graph->unit->language == WL_LANGUAGE_C || graph->unit->forced_includes->len > 0)
        return cuts;
    g_autoptr(GHashTable) lookups = g_hash_table_new(NULL, NULL);
    WL_FOR_EACH(WlLookup, lookup, graph->lookups, wl_span_all(graph->lookups)) {
        if (!g_hash_table_contains(lookups, lookup->from))
            g_hash_table_insert(lookups, (gpointer)lookup->from, lookup);
    }
    g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) open = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) reentered = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) pragma_names = find_pragma_names(graph);
    g_autoptr(GHashTable) layered = wl_layers_list(graph, dialect);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GArray) repeats = g_array_new(FALSE, FALSE, sizeof(WlTokenRef));
    g_autoptr(GString) tests = g_string_new(NULL);
    g_auto(WlEcho) echo = wl_echo_new();
    Search search = {.graph = graph,
                     .dialect = dialect,
                     .cuts = cuts,
                     .text = text,
                     .repeats = repeats,
                     .tests = tests,
                     .lookups = lookups,
                     .reached = reached,
                     .open = open,
                     .reentered = reentered,
                     .pragma_names = pragma_names,
                     .layered = layered,
                     .echo = &echo,
                     .unedited = count_unedited(edits, graph->main)};
    cut_within(&search, graph->main, skip_own_guard(graph));
    return cuts;
}

void wl_preamble_bounds_free(WlPreambleBounds *cuts)
{
    g_ptr_array_unref(cuts->sources);
    g_array_unref(cuts->places);
    g_free(cuts);
}
