#include "frontend/reasons.h"

#include "frontend/inventions.h"
#include "frontend/tokens.h"

void wl_reason_clear(WlReason *reason)
{
    g_free(reason->cause);
    g_free(reason->cure);
}

/* A header in quotes is the project's own, and so the likelier to hold what is missing. */
static char *find_missing_header(const WlDamage *damage)
{
    const WlProblem *best = NULL;
    for (guint i = 0; i < damage->problems->len; i++) {
        const WlProblem *problem = damage->problems->pdata[i];
        const WlSpot spot = problem->error.used;
        if (!wl_problem_is_missing_header(problem))
            continue;
        if (spot.source && wl_token_has_prefix(spot.source, spot.token, "\""))
            return wl_problem_subject(problem);
        best = best ? best : problem;
    }
    return best ? wl_problem_subject(best) : NULL;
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
static char *find_missing_name(const WlDamage *damage, const WlProblem *problem)
{
    WL_FOR_EACH(const WlRemark, note, problem->notes, wl_span_all(problem->notes)) {
        g_auto(GStrv) parts = g_strsplit(note->message, "'", 3);
        if (g_strv_length(parts) == 3 &&
            wl_inventions_stand_for(damage->repair->inventions, parts[1]))
            return g_strdup(parts[1]);
    }
    const WlSpot spot = problem->error.used;
    if (!spot.source)
        return NULL;
    const guint first = wl_token_statement_start(spot.source, spot.token);
    const guint last = wl_token_statement_end(spot.source, first);
    for (guint i = first; i <= last; i++) {
        g_autofree char *name = wl_token_text(spot.source, i);
        /* One that the statement declares was made up only because the statement failed. */
        const gboolean is_declared =
            (wl_token_is_name(spot.source, i - 1) || wl_token_is(spot.source, i - 1, ">")) &&
            i > first && !wl_token_is(spot.source, i - 1, "return") &&
            wl_token_among(spot.source, i + 1, "= ; [");
        if (!is_declared && wl_inventions_stand_for(damage->repair->inventions, name))
            return g_steal_pointer(&name);
    }
    return NULL;
}

/* For a site outside any function that clang could make out: the nearest error above it. */
static const WlProblem *nearest_problem(const WlDamage *damage, const WlSite *site)
{
    const WlProblem *nearest = NULL;
    for (guint i = 0; i < damage->problems->len; i++) {
        const WlProblem *problem = damage->problems->pdata[i];
        const WlSpot spot = problem->error.used;
        if (!nearest || (spot.source == site->head.source && spot.token <= site->head.last))
            nearest = problem;
    }
    return nearest;
}

WlReason wl_reason_for(const WlDamage *damage, const WlSite *site, const WlProblem *problem)
{
    if (!problem)
        problem = nearest_problem(damage, site);
    if (!problem)
        return (WlReason){g_strdup("it is written in a form that warplint does not follow"),
                          g_strdup("check it by hand, then suppress this warning")};
    g_autofree char *macro = find_missing_name(damage, problem);
    if (macro)
        return wl_reason_for_missing_name(damage, macro);
    return (WlReason){wl_problem_describe(problem), cure_for(damage, NULL)};
}
