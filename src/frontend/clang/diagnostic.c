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
    *diagnostic =
        (WlDiagnostic){.error = error, .notes = g_array_new(FALSE, FALSE, sizeof(WlMessage))};
    g_array_set_clear_func(diagnostic->notes, clear_message);
    return diagnostic;
}

void wl_diagnostic_unref(WlDiagnostic *diagnostic)
{
    g_rc_box_release_full(diagnostic, clear_diagnostic);
}

const WlMessage *wl_diagnostic_note(const WlDiagnostic *diagnostic, WlSays kind)
{
    WL_FOR_EACH(const WlMessage, note, diagnostic->notes, wl_span_all(diagnostic->notes)) {
        if (wl_message_says(note, kind))
            return note;
    }
    return NULL;
}

char *wl_message_quoted(const WlMessage *message, guint index)
{
    g_auto(GStrv) parts = g_strsplit(message->message, "'", -1);
    return g_strv_length(parts) > 2 * index + 2 ? g_strdup(parts[2 * index + 1]) : NULL;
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

gboolean wl_diagnostic_concerns_std(const WlDiagnostic *diagnostic)
{
    const WlTokenRef ref = diagnostic->error.spelled;
    return ref.source && (wl_token_is(ref.source, ref.token, "std") ||
                          wl_token_is(ref.source, ref.token - 2, "std"));
}

gboolean wl_diagnostic_is_collision(const WlDiagnostic *diagnostic)
{
    if (!wl_diagnostic_says(diagnostic, WL_SAYS_COLLISION))
        return FALSE;
    gboolean of_library = diagnostic->error.in_library;
    gboolean of_project = FALSE;
    WL_FOR_EACH(const WlMessage, note, diagnostic->notes, wl_span_all(diagnostic->notes)) {
        of_library |= note->in_library;
        of_project |= note->used.source != NULL;
    }
    /* A call that is ambiguous among a library's own overloads is no clash. */
    return of_library && (of_project || !wl_diagnostic_says(diagnostic, WL_SAYS_AMBIGUOUS));
}

gboolean wl_diagnostic_may_lie_in_library(const WlDiagnostic *diagnostic)
{
    WL_FOR_EACH(const WlMessage, note, diagnostic->notes, wl_span_all(diagnostic->notes)) {
        if (note->in_library)
            return TRUE;
    }
    if (diagnostic->error.in_library || wl_diagnostic_says(diagnostic, WL_SAYS_INCOMPLETE))
        return TRUE;
    g_autofree char *name = wl_diagnostic_subject(diagnostic);
    if (!name || !(wl_diagnostic_says(diagnostic, WL_SAYS_UNKNOWN_NAME) ||
                   wl_diagnostic_says(diagnostic, WL_SAYS_MISSING_HEADER)))
        return FALSE;
    g_autofree char *capitals = g_ascii_strup(name, -1);
    return !g_str_equal(name, capitals) || wl_diagnostic_says(diagnostic, WL_SAYS_IN_SCOPE) ||
           name[0] == '_' || g_str_has_prefix(name, "CU") || g_str_has_prefix(name, "NV");
}
