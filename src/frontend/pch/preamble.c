/* Where there are kernels, templates are left for the unit to instantiate, since libclang lists
 * only what the last parse made. The preamble's own declarations are found through a block around
 * them, which a marker that the unit names leads to. */
#include "frontend/pch/preamble.h"

#include "base/files.h"
#include "frontend/clang/environment.h"
#include "frontend/pch/bounds.h"
#include "frontend/pch/notes.h"
#include "frontend/repair/placeholders.h"
#include "text/lexer.h"
#include "text/tokens.h"

#include <xxhash.h>

#define MARKER "__wl_preamble"
#define END MARKER "_end"

/* A lighter preamble saves less than it takes to load. */
#define LEAST_WEIGHT 2000
/* Building one costs about as much as parsing its text this many times. */
#define BUILDING_COST 2

#define EARLY_REPAIR_HEADER WL_REPAIR_HEADER ".early"

typedef struct {
    char *text, *depends_on;
    const WlPreambleBound *cut;
    gboolean has_kernels;
    /* Its headers have errors of their own, so it gets the placeholders that they name. */
    gboolean is_faulty;
    GBytes *placeholders; /* their declarations; may be NULL */
    WlPchState state;
} Candidate;

typedef struct {
    const WlPreambleRequest *request;
    WlInvocation *invocation;
    const GPtrArray *sources; /* see WlPreambleBounds */
    GHashTable *first_uses;   /* see find_first_uses() */
    const Candidate *chosen;
} Context;

/* An `#include` that pastes its name together may lead to a file that the key lacks. */
static gboolean is_covered(const Context *context, const WlPass *pass)
{
    for (guint i = 0, at; i < pass->included->len; i++)
        if (!g_ptr_array_find((GPtrArray *)context->sources, pass->included->pdata[i], &at) ||
            at >= context->chosen->cut->source_count)
            return FALSE;
    return TRUE;
}

/* An error in the text around the headers shows that one of theirs reached past their end. */
static gboolean errs_in_own_text(CXTranslationUnit unit)
{
    CXDiagnosticSet set = clang.getDiagnosticSetFromTU(unit);
    for (guint i = 0; i < clang.getNumDiagnosticsInSet(set); i++) {
        CXDiagnostic raw = clang.getDiagnosticInSet(set, i);
        if (clang.getDiagnosticSeverity(raw) >= CXDiagnostic_Error &&
            clang.Location_isFromMainFile(clang.getDiagnosticLocation(raw)))
            return TRUE;
    }
    return FALSE;
}

/* The block around the headers keeps a definition from taking C linkage from its declaration. */
static gboolean errs_in_linkage(const WlPass *pass)
{
    for (guint i = 0; i < pass->diagnostics->len; i++)
        if (wl_diagnostic_says(pass->diagnostics->pdata[i], WL_SAYS_OTHER_LINKAGE))
            return TRUE;
    return FALSE;
}

static GBytes *take_notes(CXTranslationUnit unit, gpointer data)
{
    const Context *context = data;
    const WlPreambleRequest *request = context->request;
    g_autoptr(WlPass) pass = wl_pass_new(unit, request->graph, request->edits);
    const gboolean is_fit = context->chosen->is_faulty
                                ? !errs_in_own_text(unit) && !errs_in_linkage(pass)
                                : pass->diagnostics->len == 0;
    return is_fit && is_covered(context, pass) ? wl_notes_take(pass, request->dialect->toolkit)
                                               : NULL;
}

static void clear_candidate(gpointer data)
{
    Candidate *candidate = data;
    g_free(candidate->text);
    g_free(candidate->depends_on);
    g_bytes_unref(candidate->placeholders);
}

/* An early instantiation may fail where one at the end of the unit would not, so only a candidate
 * that must be without errors makes any. */
static WlPchRequest request_of(const Candidate *candidate, Context *context)
{
    return (WlPchRequest){context->invocation,
                          candidate->text,
                          CXTranslationUnit_DetailedPreprocessingRecord,
                          !candidate->has_kernels && !candidate->is_faulty,
                          candidate->depends_on,
                          take_notes,
                          context};
}

static char *text_of(const Candidate *candidate)
{
    return g_strconcat(candidate->has_kernels ? "#include \"" WL_FIRST_IMPLICIT "\"\n" : "",
                       candidate->placeholders ? "#include \"" EARLY_REPAIR_HEADER "\"\n" : "",
                       "extern \"C++\" {\ntypedef int " MARKER ";\n", candidate->cut->text,
                       candidate->is_faulty ? "typedef int " END "; typedef " END " " END "_use;"
                                            : "",
                       "}\n", NULL);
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
            g_autoptr(GBytes) text = wl_edits_apply(context->request->edits, source);
            const guint64 hash = wl_content_hash(text);
            g_string_append_printf(contents, "%s %" G_GUINT64_FORMAT "\n", source->path, hash);
        }
        Candidate candidate = {
            .depends_on = g_strconcat(contents->str, cut->tests, NULL),
            .cut = cut,
            .has_kernels = has_kernels,
        };
        candidate.text = text_of(&candidate);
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
        if (!state->is_refused && (state->is_built || state->is_edited ||
                                   state->asks * (weight - spared) >= BUILDING_COST * weight)) {
            chosen = candidate;
            spared = weight;
        }
    }
    return chosen;
}

/* One of its headers names a file or a declaration that is missing. */
static gboolean is_sure_to_fail(const Context *context, const Candidate *candidate)
{
    const GPtrArray *errors = context->request->errors;
    for (guint i = 0, at; errors && i < errors->len; i++) {
        const WlDiagnostic *diagnostic = errors->pdata[i];
        if ((wl_diagnostic_says(diagnostic, WL_SAYS_MISSING_HEADER) ||
             wl_diagnostic_says(diagnostic, WL_SAYS_UNKNOWN_NAME)) &&
            !wl_diagnostic_note(diagnostic, WL_SAYS_INSTANTIATION) &&
            g_ptr_array_find((GPtrArray *)context->sources, diagnostic->error.used.source, &at) &&
            at < candidate->cut->source_count)
            return TRUE;
    }
    return FALSE;
}

/* For each placeholder that the sources name, as they are edited, the number of the first, from 1.
 */
static GHashTable *find_first_uses(const WlPreambleRequest *request, const GPtrArray *sources)
{
    GHashTable *uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) name = g_string_new(NULL);
    for (guint i = 0; request->placeholders && i < sources->len; i++) {
        g_autoptr(GBytes) bytes = wl_edits_apply(request->edits, sources->pdata[i]);
        gsize size = 0;
        const char *text = g_bytes_get_data(bytes, &size);
        WlLexer lexer = wl_lexer_start(text, size);
        for (WlToken token; wl_lexer_next_code(&lexer, &token);) {
            if (token.kind != WL_TOKEN_NAME)
                continue;
            g_string_append_len(g_string_truncate(name, 0), text + token.offset, token.length);
            if (wl_placeholders_find(request->placeholders, name->str) &&
                !g_hash_table_contains(uses, name->str))
                g_hash_table_insert(uses, g_strdup(name->str), GUINT_TO_POINTER(i + 1));
        }
    }
    return uses;
}

static gboolean lies_within(gpointer name G_GNUC_UNUSED, gpointer first, gpointer candidate)
{
    return GPOINTER_TO_UINT(first) <= ((const Candidate *)candidate)->cut->source_count;
}

static gboolean is_early(const char *name, gconstpointer data)
{
    const Context *context = data;
    gpointer first = g_hash_table_lookup(context->first_uses, name);
    return first && lies_within(NULL, first, (gpointer)context->chosen);
}

static void make_faulty(Context *context, Candidate *candidate, gboolean names_placeholder)
{
    candidate->is_faulty = TRUE;
    if (names_placeholder) {
        context->chosen = candidate;
        candidate->placeholders =
            wl_placeholders_declare(context->request->placeholders, is_early, context);
        g_autofree char *headers = candidate->depends_on;
        candidate->depends_on = g_strdup_printf("%s%" G_GUINT64_FORMAT, headers,
                                                wl_content_hash(candidate->placeholders));
    }
    g_free(candidate->text);
    candidate->text = text_of(candidate);
}

static void ask_for(Context *context, WlPchStore *store, Candidate *candidate)
{
    const WlSource *unit = context->request->graph->main;
    const WlPchAsker asker = {g_str_hash(unit->path), XXH3_64bits(unit->text, unit->size)};
    /* Even headers without errors must see it first: a template's call is looked up there. */
    const gboolean names_placeholder =
        g_hash_table_find(context->first_uses, lies_within, candidate) != NULL;
    WlPchRequest request = request_of(candidate, context);
    WlPchState clean = wl_pch_ask(store, &request, asker);
    if (clean.asks > 0 && is_sure_to_fail(context, candidate)) {
        wl_pch_refuse(store, &request, asker);
        clean.is_refused = TRUE;
    }
    candidate->state = clean;
    candidate->state.is_refused |= names_placeholder;
    if (!candidate->state.is_refused || !context->request->may_have_errors)
        return;
    make_faulty(context, candidate, names_placeholder);
    request = request_of(candidate, context);
    candidate->state = wl_pch_ask(store, &request, asker);
    /* The unit's first parse ever could not know that this is the one to ask for. */
    candidate->state.is_edited |= clean.is_edited && !names_placeholder;
}

/* A header may paste together a name that it never spells out. */
static gboolean lacks_placeholder(const Context *context, GBytes *notes)
{
    GTree *placeholders = context->request->placeholders;
    g_autoptr(GPtrArray) errors =
        placeholders ? wl_notes_errors(notes, context->request->graph) : NULL;
    for (guint i = 0; errors && i < errors->len; i++) {
        g_autofree char *name = wl_diagnostic_subject(errors->pdata[i]);
        if (name && wl_placeholders_find(placeholders, name) && !is_early(name, context))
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

GBytes *wl_preamble_apply(const WlPreambleRequest *request, WlPchStore *store,
                          WlInvocation *invocation)
{
    g_autoptr(WlPreambleBounds) cuts =
        wl_preamble_bounds_new(request->graph, request->dialect, request->edits);
    g_autoptr(GHashTable) first_uses = find_first_uses(request, cuts->sources);
    Context context = {request, invocation, cuts->sources, first_uses, NULL};
    g_autoptr(GArray) candidates = list_candidates(&context, cuts);
    WL_FOR_EACH(Candidate, candidate, candidates, wl_span_all(candidates))
        ask_for(&context, store, candidate);
    const Candidate *chosen = context.chosen = choose(candidates);
    if (!chosen)
        return NULL;
    if (chosen->placeholders)
        wl_invocation_add_file(invocation, EARLY_REPAIR_HEADER, chosen->placeholders);
    const WlPchRequest build = request_of(chosen, &context);
    const WlPch *pch = wl_pch_obtain(store, &build);
    if (!pch || !wl_notes_are_current(pch->notes) || lacks_placeholder(&context, pch->notes))
        return NULL;
    wl_invocation_use_precompiled(invocation, pch->path);
    blank_repeats(chosen->cut->repeats, request->edits, invocation);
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
    return (WlPreamble){block, clang.Cursor_isNull(block) ? NULL : wl_notes_roots(notes)};
}

void wl_preamble_complete(WlPass *pass, GBytes *notes)
{
    pass->preamble = wl_preamble_open(pass->unit, notes);
    wl_notes_complete(notes, pass);
}
