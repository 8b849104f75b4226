#include "frontend/clang/diagnostic.h"

#include "base/tables.h"
#include "text/tokens.h"

static void clear_message(gpointer message)
{
    g_free(((WlMessage *)message)->message);
}

static void clear_diagnostic(gpointer data)
{
    WlDiagnostic *diagnostic = data;
    clear_message(&diagnostic->error);
    g_array_unref(diagnostic->notes);
}

WlDiagnostic *wl_diagnostic_new(WlMessage error)
{
    WlDiagnostic *diagnostic = g_rc_box_new(WlDiagnostic);
    *diagnostic = (WlDiagnostic){error, g_array_new(FALSE, FALSE, sizeof(WlMessage))};
    g_array_set_clear_func(diagnostic->notes, clear_message);
    return diagnostic;
}

void wl_diagnostic_unref(WlDiagnostic *diagnostic)
{
    g_rc_box_release_full(diagnostic, clear_diagnostic);
}

const WlMessage *wl_diagnostic_note(const WlDiagnostic *diagnostic, const char *text)
{
    WL_FOR_EACH(const WlMessage, note, diagnostic->notes, wl_span_all(diagnostic->notes)) {
        if (strstr(note->message, text))
            return note;
    }
    return NULL;
}

char *wl_diagnostic_subject(const WlDiagnostic *diagnostic)
{
    const char *open = strchr(diagnostic->error.message, '\'');
    const char *close = open ? strchr(open + 1, '\'') : NULL;
    return close ? g_strndup(open + 1, close - open - 1) : NULL;
}

char *wl_diagnostic_describe(const WlDiagnostic *diagnostic)
{
    g_autofree char *message = g_utf8_make_valid(diagnostic->error.message, -1);
    const WlTokenRef ref = diagnostic->error.used;
    if (!ref.source)
        return g_steal_pointer(&message);
    const guint line = wl_token_position(ref.source, ref.token).line;
    g_autofree char *file = g_filename_display_basename(ref.source->path);
    return g_strdup_printf("%s (%s:%u)", message, file, line);
}

static gboolean says_any(const char *message, const char *const *phrases)
{
    for (; *phrases; phrases++) {
        if (strstr(message, *phrases))
            return TRUE;
    }
    return FALSE;
}

gboolean wl_diagnostic_is_missing_header(const WlDiagnostic *diagnostic)
{
    return g_str_has_suffix(diagnostic->error.message, "' file not found");
}

gboolean wl_diagnostic_is_unknown_name(const WlDiagnostic *diagnostic)
{
    static const char *const phrases[] = {
        "use of undeclared identifier '",
        "unknown type name '",
        "no template named '",
        "unknown template name '",
        "no type named '",
        "no member named '",
        NULL,
    };
    return says_any(diagnostic->error.message, phrases);
}

gboolean wl_diagnostic_concerns_std(const WlDiagnostic *diagnostic)
{
    const WlTokenRef ref = diagnostic->error.spelled;
    return ref.source && (wl_token_is(ref.source, ref.token, "std") ||
                          wl_token_is(ref.source, ref.token - 2, "std"));
}

gboolean wl_diagnostic_is_collision(const WlDiagnostic *diagnostic)
{
    static const char *const phrases[] = {
        "redefinition", "redeclar",   "conflict",        "is ambiguous",
        "different",    "overload '", "cannot overload", NULL,
    };
    if (!says_any(diagnostic->error.message, phrases))
        return FALSE;
    gboolean of_library = diagnostic->error.in_library;
    gboolean of_project = FALSE;
    WL_FOR_EACH(const WlMessage, note, diagnostic->notes, wl_span_all(diagnostic->notes)) {
        of_library |= note->in_library;
        of_project |= note->used.source != NULL;
    }
    /* A call that is ambiguous among a library's own overloads is no clash. */
    return of_library && (of_project || !strstr(diagnostic->error.message, "is ambiguous"));
}

gboolean wl_diagnostic_may_lie_in_library(const WlDiagnostic *diagnostic)
{
    WL_FOR_EACH(const WlMessage, note, diagnostic->notes, wl_span_all(diagnostic->notes)) {
        if (note->in_library)
            return TRUE;
    }
    const char *message = diagnostic->error.message;
    if (diagnostic->error.in_library || strstr(message, "incomplete type") ||
        strstr(message, "undefined template") || strstr(message, "invalid operands"))
        return TRUE;
    g_autofree char *name = wl_diagnostic_subject(diagnostic);
    if (!name ||
        !(wl_diagnostic_is_unknown_name(diagnostic) || wl_diagnostic_is_missing_header(diagnostic)))
        return FALSE;
    g_autofree char *capitals = g_ascii_strup(name, -1);
    return !g_str_equal(name, capitals) || strstr(message, " in ") || name[0] == '_' ||
           g_str_has_prefix(name, "CU") || g_str_has_prefix(name, "NV");
}

gboolean wl_diagnostic_is_harmless(const WlDiagnostic *diagnostic)
{
    static const char *const phrases[] = {
        "is used but not defined in this translation unit",
        "in asm",
        "in inline asm",
        "in __host__ __device__ function",
        "is not supported for __device__",
        "local variables not allowed in __host__",
        "use 'template' keyword to treat",
        "missing 'typename' prior to",
        "explicit qualification required",
        "is neither visible in the template definition",
        "file not found with <angled> include",
        "does not allow 'register'",
        "cannot be narrowed",
        "expected namespace name",
        "does not support variadic functions",
        "extra qualification on member",
        NULL,
    };
    if (g_str_has_prefix(diagnostic->error.message, "reference to __") &&
        strstr(diagnostic->error.message, "function in __"))
        return TRUE;
    return says_any(diagnostic->error.message, phrases);
}
