#include "frontend/repair/names.h"

#include "frontend/repair/controls.h"
#include "frontend/repair/placeholders.h"
#include "text/tokens.h"

#define TYPE_WORDS                                                                                 \
    "void bool char short int long float double unsigned signed auto static inline extern "        \
    "constexpr virtual explicit struct class template typename __global__ __device__ __host__ "    \
    "__forceinline__"

static gboolean looks_like_macro(const char *name)
{
    for (; *name; name++) {
        if (g_ascii_islower(*name))
            return FALSE;
    }
    return TRUE;
}

static gboolean begins_statement(const WlSource *source, guint first)
{
    const guint before = wl_token_previous(source, first);
    return before == WL_NO_TOKEN || wl_token_among(source, before, "; { }");
}

/* `EXPORT void f()`, `EXPORT Result *f()`. */
static gboolean precedes_type(const WlSource *source, guint next)
{
    if (wl_token_is(source, next, "const"))
        return wl_token_is_name(source, next + 1) && precedes_type(source, next + 1);
    return wl_token_among(source, next, TYPE_WORDS) ||
           (wl_token_is_name(source, next) && !wl_token_is(source, next, "operator") &&
            !wl_token_has_prefix(source, next, "__") &&
            (wl_token_among(source, next + 1, "* &") || wl_token_is(source, next, "std") ||
             (wl_token_is_name(source, next + 1) && !wl_token_has_prefix(source, next + 1, "__"))));
}

static gboolean is_used_as_type(const WlSource *source, guint first, guint next, const char *name)
{
    if (wl_token_is_name(source, next))
        return !wl_token_among(source, next, "and or xor not_eq");
    if (wl_token_among(source, first - 1, "new typename typedef const public private protected") ||
        wl_token_is(source, first - 3, "using") || wl_token_is(source, next, "{"))
        return TRUE;
    guint after = next;
    while (wl_token_among(source, after, "* & && const"))
        after++;
    if (after > next)
        return wl_token_among(source, after, ") > ,") || begins_statement(source, first) ||
               (wl_token_among(source, first - 1, "( ,") &&
                !wl_token_is_in_function(source, first)) ||
               (wl_token_is_name(source, after) && wl_token_among(source, after + 1, "= :"));
    if (wl_token_is(source, next, "("))
        return FALSE;
    if (wl_token_is(source, first - 1, "(") && wl_token_is(source, next, ")") &&
        !wl_token_is_name(source, first - 2) && wl_token(source, next + 1)->kind != WL_TOKEN_SYMBOL)
        return TRUE;
    const gboolean is_argument =
        (wl_token_is(source, first - 1, "<") && !wl_token_is(source, first - 2, "<") &&
         wl_token_close_arguments(source, first - 1) != WL_NO_TOKEN) ||
        (wl_token_is(source, next, ">") && wl_token_among(source, next + 1, "( :: <"));
    return g_str_has_suffix(name, "_t") || (is_argument && !looks_like_macro(name));
}

static WlPlaceholderKind classify(const WlSource *source, guint first, guint last, const char *name,
                                  gboolean clang_expects_type)
{
    const guint next = wl_token_next(source, last);
    if (wl_token_opens_launch(source, next))
        return WL_PLACEHOLDER_KERNEL;
    if (first == last && precedes_type(source, next))
        return WL_PLACEHOLDER_QUALIFIER;
    /* clang takes `dim3 block(BLOCK);` for a function. */
    const gboolean is_lone_argument = wl_token_is(source, first - 1, "(") &&
                                      wl_token_is_name(source, first - 2) &&
                                      wl_token_among(source, next, ") , (");
    if (clang_expects_type && is_lone_argument &&
        (looks_like_macro(name) || wl_token_is(source, next, "(")) &&
        wl_token_is_in_function(source, first))
        clang_expects_type = FALSE;
    if (clang_expects_type || is_used_as_type(source, first, next, name))
        return WL_PLACEHOLDER_TYPE;
    return looks_like_macro(name) && !wl_token_among(source, next, "( [ . -> =")
               ? WL_PLACEHOLDER_NUMBER
               : WL_PLACEHOLDER_VALUE;
}

/* The last token of `name` or `name<arguments>`. */
static guint end_of_name(const WlSource *source, guint name)
{
    const guint close = wl_token_close_arguments(source, name + 1);
    const gboolean is_comparison = wl_token(source, close + 1)->kind == WL_TOKEN_NUMBER;
    return close == WL_NO_TOKEN || is_comparison ? name : close;
}

/* An unknown value has no members, but calling or indexing it yields another: so `x.a(1).b` can be
 * `x  (1)`. */
static gboolean drop_members(WlEdits *edits, const WlSource *source, guint last)
{
    gboolean changed = FALSE;
    for (guint next; (next = wl_token_next(source, last)) != WL_NO_TOKEN;) {
        if (wl_token_among(source, next, "( [")) {
            last = wl_token_partner(source, next);
        } else if (wl_token_among(source, next, ". ->") && wl_token_is_name(source, next + 1)) {
            last = end_of_name(source, next + 1 + wl_token_is(source, next + 1, "template"));
            changed |= wl_edits_blank(edits, source, next, last);
        } else {
            break;
        }
    }
    return changed;
}

static gboolean is_member_of_placeholder(const WlDiagnostic *diagnostic, GTree *placeholders)
{
    g_autofree char *owner = wl_message_quoted(&diagnostic->error, 1);
    return owner && (g_str_equal(owner, "__wl_unknown") ||
                     wl_placeholders_find(placeholders, owner) == WL_PLACEHOLDER_TYPE);
}

static gboolean repair_member(const WlDiagnostic *diagnostic, WlEdits *edits, GTree *placeholders)
{
    const WlTokenRef ref = diagnostic->error.spelled;
    const guint dot = ref.token - 1 - wl_token_is(ref.source, ref.token - 1, "template");
    const guint last = end_of_name(ref.source, ref.token);
    const char *text = !is_member_of_placeholder(diagnostic, placeholders) ? "->*" WL_ANY_VALUE
                       : wl_token_is(ref.source, dot, "->")                ? "[0]"
                                                                           : "";
    if (!wl_edits_replace(edits, ref.source, dot, last, text))
        return FALSE;
    drop_members(edits, ref.source, last);
    return TRUE;
}

/* `a::b<T>::c` becomes the one name `a__b__c`, which can be declared whatever `a` and `b` are. */
static gboolean repair_name(WlTokenRef ref, gboolean clang_expects_type, WlEdits *edits,
                            GTree *placeholders)
{
    const WlSource *source = ref.source;
    guint first = ref.token;
    while (wl_token_is(source, first - 1, "::") && wl_token_is_name(source, first - 2) &&
           !wl_token_among(source, first - 2, "return else const typename using new"))
        first -= 2;
    if (wl_token_is(source, first - 1, "::") && wl_token_is(source, first - 2, ">"))
        return FALSE;
    if (wl_token_among(source, first - 1, "using namespace"))
        return FALSE;

    g_autoptr(GString) name = g_string_new(NULL);
    guint last;
    for (guint part = first;; part = last + 2 + wl_token_is(source, last + 2, "template")) {
        g_autofree char *text = wl_token_text(source, part);
        g_string_append_printf(name, "%s%s", name->len ? "__" : "", text);
        last = end_of_name(source, part);
        if (!wl_token_is(source, last + 1, "::") || !wl_token_is_name(source, last + 2))
            break;
    }
    const WlPlaceholderKind kind = classify(source, first, last, name->str, clang_expects_type);
    gboolean changed = wl_placeholders_add(placeholders, name->str, kind);
    if (first != last) {
        const guint from = first - wl_token_is(source, first - 1, "typename");
        changed |= wl_edits_replace(edits, source, from, last, name->str);
    }
    if (kind == WL_PLACEHOLDER_VALUE)
        drop_members(edits, source, last);
    return changed;
}

/* `NAME(...)` where a declaration belongs. */
static gboolean repair_macro_call(WlTokenRef ref, GTree *placeholders)
{
    guint name = wl_token_statement_start(ref.source, ref.token);
    g_autofree char *text = wl_token_text(ref.source, name);
    const guint close = wl_token_partner(ref.source, name + 1);
    if (!looks_like_macro(text) || !wl_token_is(ref.source, close, ")") || ref.token > close + 1)
        return FALSE;
    const gboolean has_body = wl_token_is(ref.source, wl_token_next(ref.source, close), "{");
    return wl_placeholders_add(placeholders, text,
                               has_body ? WL_PLACEHOLDER_HEAD : WL_PLACEHOLDER_DECLARATION);
}

/* `void EXPORT f()`, `class EXPORT Widget`. */
static gboolean repair_inner_qualifier(WlTokenRef ref, GTree *placeholders)
{
    for (guint name = ref.token - 1; name != ref.token + 2; name++) {
        g_autofree char *text = wl_token_text(ref.source, name);
        if (looks_like_macro(text) && wl_token_is_name(ref.source, name + 1) &&
            wl_token_among(ref.source, name - 1, TYPE_WORDS " *"))
            return wl_placeholders_add(placeholders, text, WL_PLACEHOLDER_QUALIFIER);
    }
    return FALSE;
}

gboolean wl_names_reclassify(const WlDiagnostic *diagnostic, GTree *placeholders)
{
    const WlTokenRef ref = diagnostic->error.spelled;

    if (!ref.source)
        return FALSE;
    const gboolean follows = wl_diagnostic_says(diagnostic, WL_SAYS_EXPECTED_CAST);
    const gboolean ends_cast = wl_diagnostic_says(diagnostic, WL_SAYS_EXPECTED_EXPRESSION) &&
                               wl_token_is(ref.source, ref.token - 1, "*");
    guint first = ref.token - follows - 2 * ends_cast;
    g_autofree char *name = wl_token_text(ref.source, first);
    g_autoptr(GString) joined = g_string_new(name);
    for (; wl_token_is(ref.source, first + 1, "::"); first += 2) {
        g_autofree char *part = wl_token_text(ref.source, first + 2);
        g_string_append_printf(joined, "__%s", part);
    }
    if (wl_placeholders_find(placeholders, joined->str) == WL_PLACEHOLDER_NOTHING)
        return FALSE;
    if (ends_cast || wl_diagnostic_says(diagnostic, WL_SAYS_MUST_BE_TYPE))
        return wl_placeholders_add(placeholders, joined->str, WL_PLACEHOLDER_TYPE);
    return (follows || wl_diagnostic_says(diagnostic, WL_SAYS_MUST_BE_VALUE)) &&
           wl_placeholders_add(placeholders, joined->str, WL_PLACEHOLDER_NOT_A_TYPE);
}

/* The bracket that opens the innermost pair around a token. */
static guint find_opening(const WlSource *source, guint token)
{
    while ((token = wl_token_previous(source, token)) != WL_NO_TOKEN &&
           !wl_token_among(source, token, "( {")) {
        if (wl_token_among(source, token, ") }"))
            token = wl_token_partner(source, token);
    }
    return token;
}

/* Only a macro takes a block or a type as an argument, or has a block after its arguments. */
static gboolean repair_control_macro(WlTokenRef ref, WlEdits *edits)
{
    const WlSource *source = ref.source;
    guint open = WL_NO_TOKEN;
    if (wl_token_is(source, ref.token, "{") &&
        wl_token_is(source, wl_token_previous(source, ref.token), ")"))
        open = wl_token_partner(source, wl_token_previous(source, ref.token));
    else if (wl_token_is(source, ref.token, ";") && wl_token_is(source, ref.token + 1, "}"))
        open = find_opening(source, find_opening(source, ref.token));
    else if (wl_token_among(source, ref.token, "{ ,") || wl_token_is(source, ref.token + 1, ","))
        open = find_opening(source, ref.token);
    g_autofree char *name = wl_token_text(source, open - 1);
    return wl_token_is_name(source, open - 1) && looks_like_macro(name) &&
           wl_controls_repair_macro(edits, (WlTokenRef){source, open - 1});
}

gboolean wl_names_repair(const WlDiagnostic *diagnostic, WlEdits *edits, GTree *placeholders)
{
    const WlTokenRef ref = diagnostic->error.spelled;

    if (!diagnostic->error.used.source)
        return FALSE;
    if (ref.source && wl_token_is(ref.source, ref.token + 1, "(") &&
        wl_diagnostic_says(diagnostic, WL_SAYS_UNKNOWN_TYPE_ALONE) &&
        repair_macro_call(ref, placeholders))
        return TRUE;
    if (ref.source && wl_diagnostic_says(diagnostic, WL_SAYS_NEEDS_TYPE_SPECIFIER))
        return repair_macro_call(ref, placeholders);
    if (ref.source && wl_diagnostic_says(diagnostic, WL_SAYS_MISPLACED_QUALIFIER))
        return repair_inner_qualifier(ref, placeholders);
    if (ref.source && wl_diagnostic_says(diagnostic, WL_SAYS_SYNTAX) &&
        repair_control_macro(ref, edits))
        return TRUE;
    if (ref.source && wl_diagnostic_says(diagnostic, WL_SAYS_EXPECTED_CLASS))
        return repair_name(ref, TRUE, edits, placeholders);
    /* A placeholder converts to dim3, so clang takes its `x` for a number, which has no members. */
    if (ref.source && wl_diagnostic_says(diagnostic, WL_SAYS_MEMBER_OF_UNSIGNED))
        return wl_token_among(ref.source, ref.token - 1, "x y z") &&
               drop_members(edits, ref.source, ref.token - 3);
    if (!wl_diagnostic_says(diagnostic, WL_SAYS_UNKNOWN_NAME))
        return FALSE;

    const gboolean expects_type = wl_diagnostic_says(diagnostic, WL_SAYS_UNKNOWN_TYPE);
    g_autofree char *name = wl_diagnostic_subject(diagnostic);
    if (!ref.source || !wl_token_is(ref.source, ref.token, name)) {
        /* The name is pasted together, or a library's macro spells it. */
        return !wl_diagnostic_says(diagnostic, WL_SAYS_IN_SCOPE) &&
               wl_placeholders_add(placeholders, name,
                                   expects_type ? WL_PLACEHOLDER_TYPE : WL_PLACEHOLDER_VALUE);
    }
    const guint before = ref.token - 1 - wl_token_is(ref.source, ref.token - 1, "template");
    const gboolean is_result =
        wl_token_is(ref.source, before, "->") && !wl_diagnostic_says(diagnostic, WL_SAYS_IN_SCOPE);
    if (!is_result && wl_token_among(ref.source, before, ". ->"))
        return repair_member(diagnostic, edits, placeholders);
    return repair_name(ref, expects_type || is_result, edits, placeholders);
}
