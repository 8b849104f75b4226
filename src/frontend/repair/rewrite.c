#include "frontend/repair/rewrite.h"

#include "frontend/clang/predefined.h"
#include "text/mangling.h"
#include "text/tokens.h"

static void join_chevrons(WlEdits *edits, const WlSource *source, guint first, const char *joined)
{
    if (wl_token(source, first + 2)->offset != wl_token(source, first)->offset + 2)
        wl_edits_replace(edits, source, first, first + 2, joined);
}

/* `k<<<{2, 2}, {32, 8}>>>`. */
static void name_braced_shapes(WlEdits *edits, const WlSource *source, guint first, guint close)
{
    guint operand = 0;
    for (guint i = first; i < close && operand < 2; i = wl_token_next(source, i)) {
        if (wl_token_is(source, i, "{") && (i == first || wl_token_is(source, i - 1, ",")))
            wl_edits_insert_before(edits, source, i, "dim3");
        if (wl_token_among(source, i, "( [ {"))
            i = wl_token_partner(source, i);
        else if (wl_token_close_arguments(source, i) < close)
            i = wl_token_close_arguments(source, i);
        operand += wl_token_is(source, i, ",");
    }
}

static void rewrite_launches(WlEdits *edits, const WlSource *source)
{
    for (guint i = 0; i < source->tokens->len; i++) {
        if (!wl_token_opens_launch(source, i))
            continue;
        join_chevrons(edits, source, i, "<<<");
        const guint close = wl_token_close_launch(source, i);
        if (close == WL_NO_TOKEN)
            continue;
        join_chevrons(edits, source, close, ">>>");
        name_braced_shapes(edits, source, i + 3, close);
    }
}

/* `#define UNROLL #pragma unroll`. */
static void rewrite_pragma_macros(WlEdits *edits, const WlSource *source)
{
    guint offset = 0;
    for (guint at; (at = wl_token_search(source, "pragma", &offset)) != WL_NO_TOKEN;) {
        if (!wl_token_is(source, at, "pragma") || !wl_token_is(source, at - 1, "#") ||
            wl_token(source, at - 1)->begins_directive || !wl_token_is(source, at - 3, "define"))
            continue;
        const guint last = wl_token_directive_end(source, at) - 1;
        if (last > at && wl_edits_replace(edits, source, at - 1, at, "_Pragma(\""))
            wl_edits_insert_after(edits, source, last, "\")");
    }
}

void wl_rewrite_spelling(WlEdits *edits, const WlIncludeGraph *graph)
{
    for (guint i = 0; graph->unit->language == WL_LANGUAGE_CUDA && i < graph->sources->len; i++) {
        rewrite_launches(edits, graph->sources->pdata[i]);
        rewrite_pragma_macros(edits, graph->sources->pdata[i]);
    }
    for (guint i = 0; i < graph->sources->len; i++)
        wl_predefined_rename(edits, graph->unit, graph->sources->pdata[i]);
    WL_FOR_EACH(const WlLookup, lookup, graph->lookups, wl_span_all(graph->lookups)) {
        if (!lookup->respelled)
            continue;
        g_autofree char *name =
            g_strdup_printf(lookup->include.quoted ? "\"%s\"" : "<%s>", lookup->respelled);
        wl_edits_replace(edits, lookup->from, lookup->include.token, lookup->include.token, name);
    }
}

/* clang offers device code no kernel to call, but a lambda belongs to both sides. */
static gboolean launch_from_lambda(WlEdits *edits, WlTokenRef ref)
{
    const guint first = wl_token_statement_start(ref.source, ref.token);
    const guint last = wl_token_statement_end(ref.source, first);
    guint open = ref.token;
    while (open < last && !wl_token_opens_launch(ref.source, open))
        open++;
    guint name = open == ref.token ? first : ref.token;
    while (wl_token_is(ref.source, name - 1, "::"))
        name -= wl_token_is_name(ref.source, name - 2) ? 2 : 1;
    const guint close = wl_token_partner(ref.source, wl_token_close_launch(ref.source, open) + 3);
    return close != WL_NO_TOKEN && wl_edits_insert_before(edits, ref.source, name, "[&]{") &&
           wl_edits_insert_after(edits, ref.source, close, ";}()");
}

/* nvcc checks a call's side only in the pass that compiles it, and in no unevaluated operand. */
static gboolean open_to_both_sides(WlEdits *edits, const WlDiagnostic *diagnostic)
{
    gboolean changed = FALSE;
    WL_FOR_EACH(const WlMessage, note, diagnostic->notes, wl_span_all(diagnostic->notes)) {
        const WlTokenRef name = note->spelled;
        if (!name.source || !wl_message_says(note, WL_SAYS_WRONG_SIDE) ||
            wl_message_says(note, WL_SAYS_KERNEL_FROM_DEVICE))
            continue;
        guint open = name.token + 1;
        while (open < name.token + 4 && !wl_token_is(name.source, open, "("))
            open++;
        guint first = name.token;
        while (wl_token_is(name.source, first - 1, "::") &&
               wl_token_is_name(name.source, first - 2))
            first -= 2;
        if (wl_token_is(name.source, open, "(") && !wl_token_is(name.source, first - 1, "::"))
            changed |= wl_edits_insert_before(edits, name.source, first, " __host__ __device__ ");
    }
    return changed;
}

/* nvcc skips the constructor of a `__shared__` object; clang rejects the variable. It takes a plain
 * local one, or an `extern` one outside functions. */
static gboolean disguise_shared(WlEdits *edits, WlTokenRef ref, GArray *shared)
{
    const WlSource *source = ref.source;
    guint qualifier = WL_NO_TOKEN;
    guint storage = WL_NO_TOKEN;
    for (guint i = wl_token_statement_start(source, ref.token); i < ref.token; i++) {
        if (wl_token_is(source, i, "static"))
            storage = i;
        if (wl_token_is(source, i, "__shared__"))
            qualifier = i;
    }
    const char *disguise = wl_token_is_in_function(source, ref.token) ? "" : "extern __shared__";
    if (qualifier == WL_NO_TOKEN ||
        !wl_edits_replace(edits, source, qualifier, qualifier, disguise))
        return FALSE;
    if (storage != WL_NO_TOKEN)
        wl_edits_blank(edits, source, storage, storage);
    const WlTokenRef changed = {source, qualifier};
    g_array_append_val(shared, changed);
    return TRUE;
}

/* `asm("..." :: "r"(a) "l"(b))`. */
static gboolean separate_operands(WlEdits *edits, WlTokenRef ref)
{
    return wl_token(ref.source, ref.token)->kind == WL_TOKEN_STRING &&
           wl_token_is(ref.source, ref.token - 1, ")") &&
           wl_token_is(ref.source, ref.token + 1, "(") &&
           wl_edits_insert_before(edits, ref.source, ref.token, ",");
}

/* `int counts[n] = {0}`, which GCC allows. The elements are then unknown. */
static gboolean drop_initialiser(WlEdits *edits, WlTokenRef ref)
{
    guint equals = ref.token;
    const guint end =
        wl_token_statement_end(ref.source, wl_token_statement_start(ref.source, ref.token));
    while (equals < end && !wl_token_is(ref.source, equals, "="))
        equals++;
    const guint close = wl_token_partner(ref.source, equals + 1);
    return wl_token_is(ref.source, close, "}") && wl_edits_blank(edits, ref.source, equals, close);
}

/* `Cast<T>::to<4>(x)`, where the standard asks for `::template to<4>`. */
static gboolean add_template_keywords(WlEdits *edits, WlTokenRef ref)
{
    const WlSource *source = ref.source;
    const guint first = wl_token_statement_start(source, ref.token);
    gboolean changed = FALSE;
    for (guint i = first, last = wl_token_statement_end(source, first); i < last; i++) {
        if (wl_token_among(source, i - 1, ":: . ->") && wl_token_is_name(source, i) &&
            !wl_token_is(source, i, "template") &&
            wl_token_is(source, wl_token_close_arguments(source, i + 1) + 1, "("))
            changed |= wl_edits_insert_before(edits, source, i, "template ");
    }
    return changed;
}

/* GCC counts a `void *` in bytes. */
static gboolean count_in_bytes(WlEdits *edits, const WlDiagnostic *diagnostic)
{
    const WlTokenRange pointer = diagnostic->operands[0];
    const WlSource *source = pointer.source;
    const guint sign = diagnostic->error.used.token;
    if (!source || source != diagnostic->error.used.source || !wl_token_among(source, sign, "+ -"))
        return FALSE;
    const gboolean changes_it = wl_token(source, sign + 1)->offset == wl_token_end(source, sign) &&
                                wl_token_among(source, sign + 1, "+ - =");
    return wl_edits_insert_before(edits, source, pointer.first,
                                  changes_it ? "((char *&)(" : "((char *)(") &&
           wl_edits_insert_after(edits, source, pointer.last, "))");
}

static gboolean has_word(const WlSource *source, guint first, guint end, const char *word)
{
    while (first < end && !wl_token_is(source, first, word))
        first++;
    return first < end;
}

/* The name in the first declaration of a member for the device, after the head of its class. */
static WlTokenRef find_device_member(const WlIncludeGraph *graph, const char *class,
                                     const char *member)
{
    for (guint i = 0; i < graph->sources->len; i++) {
        const WlSource *source = graph->sources->pdata[i];
        guint offset = 0, at;
        while ((at = wl_token_search(source, class, &offset)) != WL_NO_TOKEN &&
               !(wl_token_is(source, at, class) && wl_token_among(source, at - 1, "struct class") &&
                 wl_token_among(source, at + 1, "{ : final")))
            continue;
        while (at != WL_NO_TOKEN && (at = wl_token_search(source, member, &offset)) != WL_NO_TOKEN)
            if (wl_token_is(source, at, member) && wl_token_is(source, at + 1, "(") &&
                has_word(source, wl_token_statement_start(source, at), at, "__device__"))
                return (WlTokenRef){source, at};
    }
    return (WlTokenRef){0};
}

/* nvcc takes a member's side from its declaration if the definition leaves that out. */
static gboolean repeat_side(WlEdits *edits, const WlIncludeGraph *graph, const WlMessage *error)
{
    const WlSource *source = error->used.source;
    guint first = wl_token_statement_start(source, error->used.token);
    while (wl_token_is(source, first, "template"))
        first = wl_token_close_arguments(source, first + 1) + 1;
    g_autofree char *member = wl_token_text(source, error->used.token);
    g_autofree char *scope = wl_message_quoted(error, 1);
    if (!scope || first > error->used.token ||
        has_word(source, first, error->used.token, "__device__"))
        return FALSE;
    scope[strcspn(scope, "<")] = '\0';
    const WlTokenRef declared = find_device_member(graph, wl_unqualified_name(scope), member);
    if (!declared.source)
        return FALSE;
    const guint start = wl_token_statement_start(declared.source, declared.token);
    return wl_edits_insert_before(edits, source, first,
                                  has_word(declared.source, start, declared.token, "__host__")
                                      ? "__host__ __device__ "
                                      : "__device__ ");
}

/* nvcc prefers the project's operator to a built-in one that a conversion would reach. Naming it
 * leaves clang no other choice. */
static gboolean name_operator(WlEdits *edits, const WlDiagnostic *diagnostic)
{
    const WlTokenRange left = diagnostic->operands[0], right = diagnostic->operands[1];
    const WlMessage *candidate = wl_diagnostic_note(diagnostic, WL_SAYS_CANDIDATE);
    const WlSource *source = left.source;
    if (!candidate || !candidate->spelled.source || !source || source != right.source ||
        left.last + 1 != diagnostic->error.used.token || right.first <= left.last + 1)
        return FALSE;
    const WlTokenRef declared = candidate->spelled;
    const guint open = declared.token + 1 + right.first - (left.last + 1);
    const guint close = wl_token_partner(declared.source, open);
    if (close == WL_NO_TOKEN)
        return FALSE;
    g_autofree char *sign = wl_diagnostic_subject(diagnostic);
    g_autofree char *name = g_strdup_printf(" operator%s(", sign);
    if (has_word(declared.source, open, close, ","))
        return wl_edits_insert_before(edits, source, left.first, name) &&
               wl_edits_replace(edits, source, left.last + 1, right.first - 1, ",") &&
               wl_edits_insert_after(edits, source, right.last, ")");
    g_autofree char *member = g_strconcat(").", name, NULL);
    return wl_edits_insert_before(edits, source, left.first, "(") &&
           wl_edits_replace(edits, source, left.last + 1, right.first - 1, member) &&
           wl_edits_insert_after(edits, source, right.last, ")");
}

gboolean wl_rewrite_for(WlEdits *edits, const WlIncludeGraph *graph, const WlDiagnostic *diagnostic,
                        GArray *shared)
{
    const WlMessage *error = &diagnostic->error;
    /* From version 22 on, clang wants the device runtime for any launch from device code. */
    if (error->spelled.source && (wl_diagnostic_note(diagnostic, WL_SAYS_KERNEL_FROM_DEVICE) ||
                                  wl_diagnostic_says(diagnostic, WL_SAYS_KERNEL_FROM_DEVICE)))
        return launch_from_lambda(edits, error->spelled);
    if (error->used.source && wl_diagnostic_says(diagnostic, WL_SAYS_SHARED_WITH_CONSTRUCTOR))
        return disguise_shared(edits, error->used, shared);
    if (error->spelled.source && wl_diagnostic_says(diagnostic, WL_SAYS_EXPECTED_PARENTHESIS))
        return separate_operands(edits, error->spelled);
    if (error->used.source && wl_diagnostic_says(diagnostic, WL_SAYS_INITIALISED_VLA))
        return drop_initialiser(edits, error->used);
    if (error->spelled.source && wl_diagnostic_says(diagnostic, WL_SAYS_NEEDS_TEMPLATE_KEYWORD))
        return add_template_keywords(edits, error->spelled);
    if (wl_diagnostic_says(diagnostic, WL_SAYS_VOID_ARITHMETIC))
        return count_in_bytes(edits, diagnostic);
    if (error->used.source && wl_diagnostic_says(diagnostic, WL_SAYS_UNMATCHED_DEFINITION))
        return repeat_side(edits, graph, error);
    if (wl_diagnostic_says(diagnostic, WL_SAYS_AMBIGUOUS_OPERATOR))
        return name_operator(edits, diagnostic);
    return open_to_both_sides(edits, diagnostic);
}

static gboolean is_declared_at(const WlModule *module, const WlVariable *variable, WlTokenRef ref)
{
    if (!g_str_equal(wl_module_string(module, variable->place.file), ref.source->path))
        return FALSE;
    const guint token =
        wl_token_at_position(ref.source, variable->place.line, variable->place.column);
    return token >= ref.token && token <= wl_token_statement_end(ref.source, ref.token);
}

void wl_rewrite_restore_shared(WlModule *module, GArray *shared)
{
    WL_FOR_EACH(const WlTokenRef, ref, shared, wl_span_all(shared)) {
        WL_FOR_EACH(WlVariable, variable, module->variables, wl_span_all(module->variables)) {
            if (is_declared_at(module, variable, *ref)) {
                variable->storage = WL_STORAGE_SHARED;
                variable->initialiser = 0;
            }
        }
    }
    WL_FOR_EACH(WlNode, node, module->nodes, wl_span_all(module->nodes)) {
        if (shared->len > 0 && node->kind == WL_NODE_DECLARE &&
            wl_module_variable(module, node->value)->storage == WL_STORAGE_SHARED)
            node->children.count = 0;
    }
}
