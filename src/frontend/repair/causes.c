#include "frontend/repair/causes.h"

#include "frontend/inactive/names.h"
#include "frontend/repair/placeholders.h"

/* Bounds on one search, past which a declaration is unlikely to explain anything. */
#define MAX_STATEMENTS 48
#define MAX_STATEMENT_TOKENS 400

static gboolean declares(const WlSource *source, guint at)
{
    if (wl_token_is(source, at - 1, "define"))
        return TRUE;
    if (wl_token_is(source, at - 1, "typename"))
        return wl_token_among(source, at + 1, ", > =");
    const gboolean follows_type =
        wl_token_is_name(source, at - 1)
            ? !wl_token_among(source, at - 1, "return else case new template namespace sizeof")
            : wl_token_is(source, at - 1, ">") ||
                  (wl_token_among(source, at - 1, "* &") && wl_token_is(source, at + 1, "="));
    return follows_type && wl_token_among(source, at + 1, "= ; [ { ( : , ) >") &&
           !wl_token(source, at)->in_directive;
}

/* The last declaration before the token `end`, in active text or else in inactive text. */
static guint declaration_in(const WlPass *pass, const WlSource *source, const char *name, guint end,
                            gboolean active)
{
    guint offset = 0, last = WL_NO_TOKEN;
    for (guint at; (at = wl_token_search(source, name, &offset)) < end;)
        if (wl_token_is(source, at, name) && declares(source, at) &&
            wl_pass_is_active(pass, source, at) == active)
            last = at;
    return last;
}

/* Only types, macros and functions count in another file, where `int n` may be any local. */
static WlTokenRef declaration_anywhere(const WlPass *pass, const char *name, gboolean active)
{
    for (guint i = 0; i < pass->included->len; i++) {
        const WlSource *source = pass->included->pdata[i];
        const guint at = declaration_in(pass, source, name, WL_NO_TOKEN, active);
        if (at != WL_NO_TOKEN && !wl_token_among(source, at + 1, ", ) >") &&
            !wl_token_is_in_function(source, at))
            return (WlTokenRef){source, at};
    }
    return (WlTokenRef){0};
}

/* Whether the declaration at `at` is of a parameter whose function or class ends before `use`. */
static gboolean is_out_of_scope(const WlSource *source, guint at, guint use)
{
    if (!wl_token_among(source, at + 1, ", ) >"))
        return FALSE;
    while (at < use && !wl_token_among(source, at, "{ ;"))
        at++;
    return at < use && wl_token_is(source, at, "{") && wl_token_partner(source, at) < use;
}

static WlTokenRef find_declaration(const WlDamage *damage, const char *name, WlTokenRef use)
{
    const guint near = declaration_in(damage->pass, use.source, name, use.token + 1, TRUE);
    if (near != WL_NO_TOKEN && !is_out_of_scope(use.source, near, use.token))
        return (WlTokenRef){use.source, near};
    const WlTokenRef *known = g_hash_table_lookup(damage->declarations, name);
    const WlTokenRef found = known ? *known : declaration_anywhere(damage->pass, name, TRUE);
    if (!known)
        g_hash_table_insert(damage->declarations, g_strdup(name), g_memdup2(&found, sizeof found));
    return found;
}

/* The placeholder for the qualified name that begins at `at`, or NULL. */
static char *qualified_placeholder(const WlDamage *damage, const WlSource *source, guint at)
{
    g_autoptr(GString) joined = g_string_new(NULL);
    for (; wl_token_is_name(source, at); at += 2 + wl_token_is(source, at + 2, "template")) {
        g_autofree char *part = wl_token_text(source, at);
        g_string_append_printf(joined, "%s%s", joined->len ? "__" : "", part);
        const guint close = wl_token_close_arguments(source, at + 1);
        at = close == WL_NO_TOKEN ? at : close;
        if (!wl_token_is(source, at + 1, "::"))
            return !g_str_equal(joined->str, part) &&
                           wl_placeholders_find(damage->repair->placeholders, joined->str)
                       ? g_strdup(joined->str)
                       : NULL;
    }
    return NULL;
}

typedef struct {
    const WlDamage *damage;
    GArray *statements; /* of WlTokenRef: a token of each that is to be read, in order */
    GHashTable *seen;   /* the names that were looked up */
} Search;

/* A placeholder that the text does declare is only an effect, since its declaration failed. */
static gboolean is_missing(Search *search, const char *name, WlTokenRef use)
{
    if (!g_hash_table_add(search->seen, g_strdup(name)))
        return FALSE;
    /* `V::size` is explained by whatever explains `V`, unless that is a namespace. */
    const char *joint = *name == '_' ? NULL : strstr(name, "__");
    g_autofree char *head = g_strndup(name, joint ? (gsize)(joint - name) : strlen(name));
    const WlTokenRef declaration = find_declaration(search->damage, head, use);
    if (declaration.source)
        g_array_append_val(search->statements, declaration);
    return !declaration.source &&
           wl_placeholders_stand_for(search->damage->repair->placeholders, name);
}

static WlMissingName read_statement(Search *search, WlTokenRef ref)
{
    const WlSource *source = ref.source;
    const guint first = wl_token_statement_start(source, ref.token);
    const guint last = MIN(wl_token_statement_end(source, first), first + MAX_STATEMENT_TOKENS);
    for (guint i = first; i <= last; i = wl_token_next(source, i)) {
        if (!wl_token_is_name(source, i) || wl_token_among(source, i - 1, ". ->"))
            continue;
        const WlTokenRef use = {source, i};
        g_autofree char *name = qualified_placeholder(search->damage, source, i);
        if (!name)
            name = wl_token_text(source, i);
        if (is_missing(search, name, use))
            return (WlMissingName){g_steal_pointer(&name), use};
    }
    return (WlMissingName){0};
}

WlMissingName wl_find_missing_name(const WlDamage *damage, WlTokenRef start, const char *suspect)
{
    if (!start.source)
        return (WlMissingName){g_strdup(suspect), start};
    g_autoptr(GArray) statements = g_array_new(FALSE, FALSE, sizeof(WlTokenRef));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Search search = {damage, statements, seen};
    if (suspect && is_missing(&search, suspect, start))
        return (WlMissingName){g_strdup(suspect), start};
    g_array_append_val(statements, start);
    WlMissingName found = {0};
    for (guint i = 0; !found.name && i < MIN(statements->len, MAX_STATEMENTS); i++)
        found = read_statement(&search, g_array_index(statements, WlTokenRef, i));
    return found;
}

/* The `#` of the directive that opens the branch around `at`, or WL_NO_TOKEN. */
static guint enclosing_branch(const WlSource *source, guint at)
{
    for (guint depth = 0; at-- > 0;) {
        if (!wl_token(source, at)->begins_directive)
            continue;
        const gboolean opens = wl_token_among(source, at + 1, "if ifdef ifndef");
        if (depth == 0 && (opens || wl_token_has_prefix(source, at + 1, "el")))
            return at;
        depth += wl_token_is(source, at + 1, "endif") - opens;
    }
    return WL_NO_TOKEN;
}

/* Defining a macro of the compiler, or of another vendor's platform, is no cure. */
static gboolean is_undefined_option(const WlDamage *damage, WlTokenRef macro)
{
    const WlSource *source = macro.source;
    g_autofree char *name = wl_token_text(source, macro.token);
    const guint operand = macro.token - wl_token_is(source, macro.token - 1, "(");
    const guint test = operand - wl_token_is(source, operand - 1, "defined");
    return wl_token_is_name(source, macro.token) && wl_macro_may_be_option(name) &&
           !wl_token_among(source, test - 1, "! ifndef") &&
           !declaration_anywhere(damage->pass, name, TRUE).source;
}

WlMissingMacro wl_find_missing_macro(const WlDamage *damage, const char *name)
{
    const WlTokenRef declaration = declaration_anywhere(damage->pass, name, FALSE);
    const WlSource *source = declaration.source;
    guint branch = declaration.token;
    while (source && !wl_pass_is_active(damage->pass, source, branch) &&
           (branch = enclosing_branch(source, branch)) != WL_NO_TOKEN) {
        for (guint at = branch + 2; at < wl_token_directive_end(source, branch); at++) {
            const gboolean has_value = wl_token_among(source, at + 1, "== >=") &&
                                       wl_token(source, at + 2)->kind == WL_TOKEN_NUMBER;
            if (is_undefined_option(damage, (WlTokenRef){source, at}))
                return (WlMissingMacro){{source, at}, has_value ? at + 2 : WL_NO_TOKEN};
        }
    }
    return (WlMissingMacro){{0}, WL_NO_TOKEN};
}
