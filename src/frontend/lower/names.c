/* The names of functions and variables. */
#include "base/regex.h"
#include "frontend/lower/lowering.h"

#include <xxhash.h>

#define STUB_PREFIX "__device_stub__"

static void append_name(GString *out, CXCursor declaration)
{
    g_autofree char *name = cursor_name(declaration);
    /* A closure is spelled with its path, and a template's constructor with its parameters. */
    if (*name == '(' && cursor_is_record(declaration))
        g_string_append(out, record_is_closure(declaration) ? "lambda" : "(anonymous)");
    else
        g_string_append_len(out, name,
                            g_str_has_prefix(name, "operator") ? -1 : (gssize)strcspn(name, "<"));
}

/* The toolkit's cooperative groups lie in `__v1`, which acts as an inline namespace but is none. */
static gboolean is_spelled_namespace(CXCursor cursor)
{
    if (cursor.kind != CXCursor_Namespace || clang.Cursor_isInlineNamespace(cursor) ||
        clang.Cursor_isAnonymous(cursor))
        return FALSE;
    g_autofree char *name = cursor_name(cursor);
    return !g_str_equal(name, "__v1");
}

char *spell_type(CXType type, GHashTable *numbers)
{
    g_autofree char *spelling = wl_clang_take_string(clang.getTypeSpelling(type));
    if (!strstr(spelling, " at "))
        return g_steal_pointer(&spelling);
    GString *name = g_string_new(NULL);
    gsize copied = 0;
    g_autoptr(WlRegexSearch) search =
        wl_regex_search(" at .+?:\\d+:\\d+(?=\\))", spelling, strlen(spelling));
    while (wl_regex_next(search)) {
        const WlByteRange place = wl_regex_range(search, 0);
        g_string_append_len(name, spelling + copied, (gssize)(place.start - copied));
        copied = place.end;
        gpointer key =
            GSIZE_TO_POINTER(XXH3_64bits(spelling + place.start, place.end - place.start));
        if (numbers && !table_get(numbers, key))
            table_set(numbers, key, g_hash_table_size(numbers) + 1);
        if (numbers)
            g_string_append_printf(name, " %u", table_get(numbers, key));
    }
    return g_string_free(g_string_append(name, spelling + copied), FALSE);
}

/* With `spell_types`, classes get their template arguments. */
static void append_scope(GString *out, CXCursor declaration, gboolean spell_types)
{
    const CXCursor parent = clang.getCursorSemanticParent(declaration);
    if (!clang.isDeclaration(parent.kind))
        return;
    const CXType type = clang.getCursorType(parent);
    if (spell_types && cursor_is_record(parent) && clang.Type_getNumTemplateArguments(type) > 0) {
        g_autofree char *name = spell_type(type, NULL);
        g_string_append_printf(out, "%s::", name);
        return;
    }
    append_scope(out, parent, spell_types);
    if (is_spelled_namespace(parent) || cursor_is_record(parent) || cursor_is_function(parent)) {
        append_name(out, parent);
        g_string_append(out, "::");
    }
}

char *qualified_name(CXCursor declaration)
{
    GString *name = g_string_new(NULL);
    append_scope(name, declaration, FALSE);
    append_name(name, declaration);
    return g_string_free(name, FALSE);
}

/* The printer puts a pack in brackets of its own: `<int, <float, char>>`. */
static void append_flattened(GString *out, const char *start, const char *end)
{
    int depth = 0, pack = 0;
    for (const char *at = start; at < end; at++) {
        depth += *at == '<';
        if (*at == '<' && depth == 2 && (at[-1] == '<' || at[-1] == ' ')) {
            pack = depth;
            if (at[1] == '>' && at[-1] == ' ')
                g_string_truncate(out, out->len - strlen(", "));
        } else if (*at == '>' && depth == pack) {
            pack = 0;
        } else {
            g_string_append_c(out, *at);
        }
        depth -= *at == '>';
    }
}

char *print_declaration(CXCursor function)
{
    CXPrintingPolicy policy = clang.getCursorPrintingPolicy(function);
    clang.PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, TRUE);
    clang.PrintingPolicy_setProperty(policy, CXPrintingPolicy_PolishForDeclaration, TRUE);
    clang.PrintingPolicy_setProperty(policy, CXPrintingPolicy_AnonymousTagLocations, FALSE);
    char *printed = wl_clang_take_string(clang.getCursorPrettyPrinted(function, policy));
    clang.PrintingPolicy_dispose(policy);
    return printed;
}

/* Only the printer shows packs and enumerators: `template<> void scan<float, 256>(float *)`. */
static void append_template_arguments(GString *out, CXCursor function)
{
    g_autofree char *printed = print_declaration(function);
    g_autofree char *own = cursor_name(function);
    const char *start = printed;
    while ((start = strstr(start, own)) &&
           (start[strlen(own)] != '<' ||
            (start > printed && (g_ascii_isalnum(start[-1]) || start[-1] == '_'))))
        start++;
    if (!start)
        return;
    start += strlen(own);
    int depth = 0;
    for (const char *end = start; *end; end++) {
        depth += (*end == '<') - (*end == '>');
        if (depth == 0) {
            append_flattened(out, start, end + 1);
            return;
        }
    }
}

char *function_name(CXCursor function)
{
    GString *name = g_string_new(NULL);
    append_scope(name, function, TRUE);
    append_name(name, function);
    if (clang.getSpecializedCursorTemplate(function).kind == CXCursor_FunctionTemplate &&
        function.kind != CXCursor_FunctionTemplate)
        append_template_arguments(name, function);
    return g_string_free(name, FALSE);
}

char *function_symbol(CXCursor function)
{
    g_autofree char *symbol = wl_clang_take_string(clang.Cursor_getMangling(function));
    const char *stub = strstr(symbol, STUB_PREFIX);
    if (!stub)
        return g_steal_pointer(&symbol);
    const char *rest = stub + strlen(STUB_PREFIX);
    if (stub == symbol)
        return g_strdup(rest);
    /* In a mangled name, the length comes first. */
    g_autofree char *own = cursor_name(function);
    g_autofree char *length = g_strdup_printf("%zu", strlen(STUB_PREFIX) + strlen(own));
    return g_strdup_printf("%.*s%zu%s", (int)MAX(stub - symbol - (int)strlen(length), 0), symbol,
                           strlen(own), rest);
}

const char *library_name(const char *qualified)
{
    static const char *const namespaces[] = {"std::", "cuda::std::", "thrust::"};
    for (guint i = 0; i < G_N_ELEMENTS(namespaces); i++) {
        if (g_str_has_prefix(qualified, namespaces[i]))
            return qualified + strlen(namespaces[i]);
    }
    return NULL;
}
