/* Where there are kernels, templates are left for the unit to instantiate, since libclang lists
 * only what the last parse made. The preamble's own declarations are found through a block around
 * them, which a marker that the unit names leads to. */
#include "frontend/pch/preamble.h"

#include "base/files.h"
#include "frontend/clang/environment.h"
#include "frontend/pch/bounds.h"
#include "text/tokens.h"

#include <xxhash.h>

#define MARKER "__wl_preamble"

/* A lighter preamble saves less than it takes to load. */
#define LEAST_WEIGHT 2000
/* Building one costs about as much as parsing its text this many times. */
#define BUILDING_COST 2

/* Each source with its skipped tokens, the other files with a description of each, and the
 * roots of lowering. */
#define NOTES_TYPE "(a(aya(uu))a(ayay)au)"

typedef struct {
    WlIncludeGraph *graph;
    const WlEdits *edits;
    const char *toolkit;
    const GPtrArray *sources; /* the first `keyed` of them are in the key of the chosen preamble */
    guint keyed;
} Context;

/* An `#include` that pastes its name together may lead to a file that the key lacks. */
static gboolean is_covered(const Context *context, const WlPass *pass)
{
    for (guint i = 0, at; i < pass->included->len; i++)
        if (!g_ptr_array_find((GPtrArray *)context->sources, pass->included->pdata[i], &at) ||
            at >= context->keyed)
            return FALSE;
    return TRUE;
}

static GBytes *take_notes(CXTranslationUnit unit, gpointer data)
{
    const Context *context = data;
    g_autoptr(WlPass) pass = wl_pass_new(unit, context->graph, context->edits);
    if (pass->diagnostics->len > 0 || !is_covered(context, pass))
        return NULL;
    GVariantBuilder sources;
    g_variant_builder_init(&sources, G_VARIANT_TYPE("a(aya(uu))"));
    for (guint i = 0; i < pass->included->len; i++) {
        const WlSource *source = pass->included->pdata[i];
        const GArray *spans = g_hash_table_lookup(pass->skipped, source);
        g_variant_builder_add(&sources, "(^ay@a(uu))", source->path,
                              g_variant_new_fixed_array(G_VARIANT_TYPE("(uu)"), spans->data,
                                                        spans->len, sizeof(WlSpan)));
    }
    GVariantBuilder others;
    g_variant_builder_init(&others, G_VARIANT_TYPE("a(ayay)"));
    for (guint i = 0; i < pass->other_files->len; i++) {
        const char *path = pass->other_files->pdata[i];
        /* A description cannot vouch for a file that someone edits. */
        if (!wl_path_is_installed(path, context->toolkit)) {
            g_variant_builder_clear(&sources);
            g_variant_builder_clear(&others);
            return NULL;
        }
        g_autofree char *description = wl_file_describe(path);
        g_variant_builder_add(&others, "(^ay^ay)", path, description);
    }
    g_autoptr(GBytes) roots = wl_lower_list_roots(unit);
    g_autoptr(GVariant) notes = g_variant_ref_sink(
        g_variant_new("(a(aya(uu))a(ayay)@au)", &sources, &others,
                      g_variant_new_from_bytes(G_VARIANT_TYPE("au"), roots, TRUE)));
    return g_variant_get_data_as_bytes(notes);
}

static GVariant *open_notes(GBytes *notes, guint part)
{
    g_autoptr(GVariant) all =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(NOTES_TYPE), notes, FALSE));
    return g_variant_get_child_value(all, part);
}

static gboolean is_current(GBytes *notes)
{
    g_autoptr(GVariant) others = open_notes(notes, 1);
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

typedef struct {
    char *text, *depends_on;
    const WlPreambleBound *cut;
    gboolean has_kernels;
    WlPchState state;
} Candidate;

static void clear_candidate(gpointer data)
{
    Candidate *candidate = data;
    g_free(candidate->text);
    g_free(candidate->depends_on);
}

static WlPchRequest request_of(const Candidate *candidate, const WlInvocation *invocation,
                               Context *context)
{
    return (WlPchRequest){invocation,
                          candidate->text,
                          CXTranslationUnit_DetailedPreprocessingRecord,
                          !candidate->has_kernels,
                          candidate->depends_on,
                          take_notes,
                          context};
}

/* A shorter preamble is more likely to be shared, so each candidate must be a quarter heavier than
 * the one before. The longest is for the unit's own edits. */
static GArray *list_candidates(const Context *context, const WlPreambleBounds *cuts)
{
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_array_set_clear_func(candidates, clear_candidate);
    g_autoptr(GString) contents = g_string_new(NULL);
    guint hashed = 0;
    gboolean has_kernels = FALSE;
    guint least = LEAST_WEIGHT;
    WL_FOR_EACH(const WlPreambleBound, cut, cuts->places, wl_span_all(cuts->places)) {
        const gboolean is_last =
            cut == wl_span_row(cuts->places, wl_span_all(cuts->places), cuts->places->len - 1);
        if (cut->weight < (is_last ? LEAST_WEIGHT : least))
            continue;
        least = cut->weight + cut->weight / 4;
        for (; hashed < cut->source_count; hashed++) {
            const WlSource *source = cuts->sources->pdata[hashed];
            has_kernels |= wl_token_search(source, "__global__", &(guint){0}) != WL_NO_TOKEN;
            g_autoptr(GBytes) text = wl_edits_apply(context->edits, source);
            const guint64 hash = wl_content_hash(text);
            g_string_append_printf(contents, "%s %" G_GUINT64_FORMAT "\n", source->path, hash);
        }
        const Candidate candidate = {
            .text = g_strdup_printf("%sextern \"C++\" {\ntypedef int " MARKER ";\n%s}\n",
                                    has_kernels ? "#include \"" WL_FIRST_IMPLICIT "\"\n" : "",
                                    cut->text),
            .depends_on = g_strconcat(contents->str, cut->tests, NULL),
            .cut = cut,
            .has_kernels = has_kernels,
        };
        g_array_append_val(candidates, candidate);
    }
    return candidates;
}

/* A preamble is built once the parses that it would have spared have cost as much, or as soon as
 * its unit is being edited. */
static const Candidate *choose(GArray *candidates)
{
    const Candidate *chosen = NULL;
    guint64 spared = 0; /* by the one chosen so far */
    WL_FOR_EACH(const Candidate, candidate, candidates, wl_span_all(candidates)) {
        const guint64 weight = candidate->cut->weight;
        const WlPchState *state = &candidate->state;
        if (state->is_built || state->is_edited ||
            state->asks * (weight - spared) >= BUILDING_COST * weight) {
            chosen = candidate;
            spared = weight;
        }
    }
    return chosen;
}

/* One of its headers includes a file that is missing. */
static gboolean is_sure_to_fail(const Context *context, const Candidate *candidate,
                                const GPtrArray *errors)
{
    for (guint i = 0, at; errors && i < errors->len; i++) {
        const WlDiagnostic *diagnostic = errors->pdata[i];
        if (wl_diagnostic_says(diagnostic, WL_SAYS_MISSING_HEADER) &&
            g_ptr_array_find((GPtrArray *)context->sources, diagnostic->error.used.source, &at) &&
            at < candidate->cut->source_count)
            return TRUE;
    }
    return FALSE;
}

/* Only for this parse, and to the same length, so the edits need not know. */
static void blank_repeats(GArray *repeats, const WlEdits *edits, WlInvocation *invocation)
{
    WL_FOR_EACH(const WlTokenRef, repeat, repeats, wl_span_all(repeats)) {
        g_autoptr(WlEdits) more = wl_edits_copy(edits, repeat->source);
        WL_FOR_EACH(const WlTokenRef, other, repeats, wl_span_all(repeats)) {
            if (other->source == repeat->source)
                wl_edits_blank(more, other->source, other->token - 1, other->token);
        }
        g_autoptr(GBytes) text = wl_edits_apply(more, repeat->source);
        wl_invocation_add_file(invocation, repeat->source->path, text);
    }
}

GBytes *wl_preamble_apply(WlIncludeGraph *graph, const WlDialect *dialect, const WlEdits *edits,
                          const GPtrArray *errors, WlPchStore *store, WlInvocation *invocation)
{
    g_autoptr(WlPreambleBounds) cuts = wl_preamble_bounds_new(graph, dialect, edits);
    Context context = {graph, edits, dialect->toolkit, cuts->sources, 0};
    g_autoptr(GArray) candidates = list_candidates(&context, cuts);
    const WlPchAsker asker = {g_str_hash(graph->main->path),
                              XXH3_64bits(graph->main->text, graph->main->size)};
    WL_FOR_EACH(Candidate, candidate, candidates, wl_span_all(candidates)) {
        const WlPchRequest request = request_of(candidate, invocation, &context);
        candidate->state = wl_pch_ask(store, &request, asker);
        if (candidate->state.asks > 0 && is_sure_to_fail(&context, candidate, errors)) {
            wl_pch_refuse(store, &request);
            candidate->state = (WlPchState){.is_refused = TRUE};
        }
    }
    const Candidate *chosen = choose(candidates);
    if (!chosen)
        return NULL;
    context.keyed = chosen->cut->source_count;
    const WlPchRequest request = request_of(chosen, invocation, &context);
    const WlPch *pch = wl_pch_obtain(store, &request);
    if (!pch || !is_current(pch->notes))
        return NULL;
    wl_invocation_use_precompiled(invocation, pch->path);
    blank_repeats(chosen->cut->repeats, edits, invocation);
    static const char use[] = "typedef " MARKER " " MARKER "_use;\n";
    g_autoptr(GBytes) text = g_bytes_new_static(use, strlen(use));
    wl_invocation_add_file(invocation, WL_BUILTIN_ROOT "/marker.h", text);
    wl_invocation_include(invocation, WL_BUILTIN_ROOT "/marker.h");
    return g_bytes_ref(pch->notes);
}

/* The marker's use is the unit's first declaration. */
static enum CXChildVisitResult find_block(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                          CXClientData block)
{
    const enum CXCursorKind kind = clang.getCursorKind(cursor);
    if (kind != CXCursor_TypeRef)
        return kind == CXCursor_TypedefDecl ? CXChildVisit_Recurse : CXChildVisit_Continue;
    *(CXCursor *)block = clang.getCursorLexicalParent(clang.getCursorReferenced(cursor));
    return CXChildVisit_Break;
}

WlPreamble wl_preamble_open(CXTranslationUnit unit, GBytes *notes)
{
    CXCursor block = clang.getNullCursor();
    clang.visitChildren(clang.getTranslationUnitCursor(unit), find_block, &block);
    g_autoptr(GVariant) roots = open_notes(notes, 2);
    return (WlPreamble){block,
                        clang.Cursor_isNull(block) ? NULL : g_variant_get_data_as_bytes(roots)};
}

void wl_preamble_complete(WlPass *pass, GBytes *notes)
{
    pass->preamble = wl_preamble_open(pass->unit, notes);
    g_autoptr(GVariant) sources = open_notes(notes, 0);
    for (gsize i = 0; i < g_variant_n_children(sources); i++) {
        g_autofree char *path = NULL;
        g_autoptr(GVariant) skipped = NULL;
        g_variant_get_child(sources, i, "(^ay@a(uu))", &path, &skipped);
        WlSource *source = wl_graph_find(pass->graph, path);
        gsize count = 0;
        const WlSpan *rows = g_variant_get_fixed_array(skipped, &count, sizeof *rows);
        GArray *spans = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof *rows), rows, count);
        if (g_hash_table_insert(pass->skipped, source, spans))
            g_ptr_array_add(pass->included, source);
    }
    g_autoptr(GVariant) others = open_notes(notes, 1);
    for (gsize i = 0; i < g_variant_n_children(others); i++) {
        char *path = NULL;
        g_variant_get_child(others, i, "(^ay^ay)", &path, NULL);
        g_ptr_array_add(pass->other_files, path);
    }
}
