#include "text/mangling.h"

#include "base/regex.h"

#include <dlfcn.h>

/* Each back-reference can double the length of a demangled name. */
#define MAX_SUBSTITUTIONS 36

typedef char *(*Demangler)(const char *symbol, char *buffer, size_t *size, int *status);

/* -rdc puts `__nv_static_N_`, N characters and `_` before the name of an internal kernel. */
static const char *past_static_prefix(const char *symbol)
{
    static const char prefix[] = "__nv_static_";
    if (!g_str_has_prefix(symbol, prefix))
        return symbol;
    char *rest = NULL;
    const guint64 length = g_ascii_strtoull(symbol + strlen(prefix), &rest, 10);
    return length < strlen(rest) && length + 2 < strlen(rest) ? rest + length + 2 : symbol;
}

/* nvcc names an unnamed namespace after its file, and lacks clang's `L` for internal linkage. */
static char *plain_symbol(const char *symbol)
{
    GString *plain = g_string_new(NULL);
    for (const char *at = symbol; *at; at++) {
        if (g_ascii_isdigit(at[0]) && g_ascii_isdigit(at[1]) &&
            g_str_has_prefix(at + 2, "_GLOBAL__N_")) {
            at += 1 + strnlen(at + 2, g_ascii_digit_value(at[0]) * 10 + g_ascii_digit_value(at[1]));
            g_string_append_c(plain, '*');
        } else if (*at != 'L' || !g_ascii_isdigit(at[1])) {
            g_string_append_c(plain, *at);
        }
    }
    return g_string_free(plain, FALSE);
}

static guint count_substitutions(const char *symbol)
{
    g_autoptr(WlRegexSearch) search = wl_regex_search("[ST][0-9A-Z]{0,2}_", symbol, strlen(symbol));
    guint count = 0;
    while (wl_regex_next(search))
        count++;
    return count;
}

/* The C++ library, which libclang needs too, is loaded only here, so that other runs start sooner.
 */
static char *demangle(const char *symbol)
{
    static void *library;
    if (!library)
        library = dlopen("libstdc++.so.6", RTLD_LAZY);
    const Demangler demangler = library ? (Demangler)dlsym(library, "__cxa_demangle") : NULL;
    if (!demangler || !g_str_has_prefix(symbol, "_Z") ||
        count_substitutions(symbol) > MAX_SUBSTITUTIONS)
        return NULL;
    g_autofree char *name = demangler(symbol, NULL, NULL, &(int){0});
    /* The built-in headers take libcu++ and Thrust's function objects from the C++ library. */
    return name ? wl_regex_replace("\\b(__\\d++|__cxx11|(CUB|THRUST)_\\d\\w++|_INTERNAL_\\w++|cuda("
                                   "?=::std::)|std|thrust)::| (?=>)",
                                   name, "")
                : NULL;
}

/* Where the brackets that end at `end` begin, or NULL. */
static char *opening_of(const char *text, char *end, char open)
{
    int depth = 0;
    for (char *at = end; at >= text; at--) {
        depth += (*at == *end) - (*at == open);
        if (depth == 0)
            return at;
    }
    return NULL;
}

/* `name` is `RESULT NAME<ARGUMENTS>(PARAMETERS)`, and is cut in place. */
static char *instance_of(char *name)
{
    char *parameters =
        g_str_has_suffix(name, ")") ? opening_of(name, name + strlen(name) - 1, '(') : NULL;
    char *start = parameters && parameters > name && parameters[-1] == '>'
                      ? opening_of(name, parameters - 1, '<')
                      : NULL;
    if (!start)
        return NULL;
    while (start > name && (start[-1] != ' ' || g_str_has_prefix(start, "namespace)")))
        start--;
    return g_strndup(start, parameters - start);
}

char *wl_kernel_name(const char *symbol, WlNameForm form)
{
    symbol = past_static_prefix(symbol);
    if (form == WL_NAME_MANGLED)
        return plain_symbol(symbol);
    g_autofree char *name = demangle(symbol);
    return name && form == WL_NAME_INSTANCE ? instance_of(name) : g_steal_pointer(&name);
}
