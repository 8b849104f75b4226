#include "frontend/repair/reasons.h"

#include "frontend/repair/placeholders.h"
#include "text/tokens.h"

void wl_reason_clear(WlReason *reason)
{
    g_free(reason->cause);
    g_free(reason->cure);
}

/* A header in quotes is the project's own, and so the likelier to hold what is missing. */
static char *find_missing_header(const WlDamage *damage)
{
    const WlDiagnostic *best = NULL;
    for (guint i = 0; i < damage->diagnostics->len; i++) {
        const WlDiagnostic *diagnostic = damage->diagnostics->pdata[i];
        const WlTokenRef ref = diagnostic->error.used;
        if (!wl_diagnostic_says(diagnostic, WL_SAYS_MISSING_HEADER))
            continue;
        if (ref.source && wl_token_has_prefix(ref.source, ref.token, "\""))
            return wl_diagnostic_subject(diagnostic);
        best = best ? best : diagnostic;
    }
    return best ? wl_diagnostic_subject(best) : NULL;
}

static char *cure_for(const WlDamage *damage, const char *macro)
{
    g_autofree char *header = find_missing_header(damage);
    if (header && !strpbrk(header, "./"))
        return g_strdup_printf(
            "install the C++ library's headers (g++ brings them): <%s> was not found", header);
    if (header && macro)
        return g_strdup_printf(
            "pass -I with the folder of '%s', which was not found, or -D%s=VALUE", header, macro);
    if (header)
        return g_strdup_printf("pass -I with the folder of '%s', which was not found", header);
    if (macro)
        return g_strdup_printf(
            "include the header that defines it, or pass -D%s=VALUE as the build does", macro);
    return g_strdup("correct the error, or pass the build's -I, -D and -std options (or -p with "
                    "the folder of compile_commands.json)");
}

WlReason wl_reason_for_missing_name(const WlDamage *damage, const char *name)
{
    /* Repair joins the parts of a qualified name with `__`. */
    g_autoptr(GString) written = g_string_new(name);
    const gboolean qualified = name[0] != '_' && g_string_replace(written, "__", "::", 0) > 0;
    g_autofree char *lower = g_ascii_strdown(name, -1);
    const gboolean may_be_macro = !qualified && !g_str_equal(lower, name);
    return (WlReason){g_strdup_printf("it depends on '%s', which nothing defines", written->str),
                      cure_for(damage, may_be_macro ? name : NULL)};
}

/* The made-up name that an error is about: none can stand where a constant must, say. */
static char *find_missing_name(const WlDamage *damage, const WlDiagnostic *diagnostic)
{
    WL_FOR_EACH(const WlMessage, note, diagnostic->notes, wl_span_all(diagnostic->notes)) {
        g_auto(GStrv) parts = g_strsplit(note->message, "'", 3);
        if (g_strv_length(parts) == 3 &&
            wl_placeholders_stand_for(damage->repair->placeholders, parts[1]))
            return g_strdup(parts[1]);
    }
    const WlTokenRef ref = diagnostic->error.used;
    if (!ref.source)
        return NULL;
    const guint first = wl_token_statement_start(ref.source, ref.token);
    const guint last = wl_token_statement_end(ref.source, first);
    for (guint i = first; i <= last; i++) {
        g_autofree char *name = wl_token_text(ref.source, i);
        /* One that the statement declares was made up only because the statement failed. */
        const gboolean is_declared =
            (wl_token_is_name(ref.source, i - 1) || wl_token_is(ref.source, i - 1, ">")) &&
            i > first && !wl_token_is(ref.source, i - 1, "return") &&
            wl_token_among(ref.source, i + 1, "= ; [");
        if (!is_declared && wl_placeholders_stand_for(damage->repair->placeholders, name))
            return g_steal_pointer(&name);
    }
    return NULL;
}

/* For an occurrence outside any function that clang could make out: the nearest error above it. */
static const WlDiagnostic *nearest_diagnostic(const WlDamage *damage,
                                              const WlOccurrence *occurrence)
{
    const WlDiagnostic *nearest = NULL;
    for (guint i = 0; i < damage->diagnostics->len; i++) {
        const WlDiagnostic *diagnostic = damage->diagnostics->pdata[i];
        const WlTokenRef ref = diagnostic->error.used;
        if (!nearest ||
            (ref.source == occurrence->head.source && ref.token <= occurrence->head.last))
            nearest = diagnostic;
    }
    return nearest;
}

WlReason wl_reason_for(const WlDamage *damage, const WlOccurrence *occurrence,
                       const WlDiagnostic *diagnostic)
{
    if (!diagnostic)
        diagnostic = nearest_diagnostic(damage, occurrence);
    if (!diagnostic)
        return (WlReason){g_strdup("it is written in a form that warplint does not follow"),
                          g_strdup("check it by hand, then suppress this warning")};
    g_autofree char *macro = find_missing_name(damage, diagnostic);
    if (macro)
        return wl_reason_for_missing_name(damage, macro);
    return (WlReason){wl_diagnostic_describe(diagnostic), cure_for(damage, NULL)};
}
