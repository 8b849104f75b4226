#include "frontend/problem.h"

#include "base/tables.h"
#include "frontend/tokens.h"

static void clear_remark(gpointer remark)
{
    g_free(((WlRemark *)remark)->message);
}

static void clear_problem(gpointer data)
{
    WlProblem *problem = data;
    clear_remark(&problem->error);
    g_array_unref(problem->notes);
}

WlProblem *wl_problem_new(WlRemark error)
{
    WlProblem *problem = g_rc_box_new(WlProblem);
    *problem = (WlProblem){error, g_array_new(FALSE, FALSE, sizeof(WlRemark))};
    g_array_set_clear_func(problem->notes, clear_remark);
    return problem;
}

void wl_problem_unref(WlProblem *problem)
{
    g_rc_box_release_full(problem, clear_problem);
}

const WlRemark *wl_problem_note(const WlProblem *problem, const char *text)
{
    WL_FOR_EACH(const WlRemark, note, problem->notes, wl_span_all(problem->notes)) {
        if (strstr(note->message, text))
            return note;
    }
    return NULL;
}

char *wl_problem_subject(const WlProblem *problem)
{
    const char *open = strchr(problem->error.message, '\'');
    const char *close = open ? strchr(open + 1, '\'') : NULL;
    return close ? g_strndup(open + 1, close - open - 1) : NULL;
}

char *wl_problem_describe(const WlProblem *problem)
{
    g_autofree char *message = g_utf8_make_valid(problem->error.message, -1);
    const WlSpot spot = problem->error.used;
    if (!spot.source)
        return g_steal_pointer(&message);
    guint32 line = 0;
    guint32 column = 0;
    wl_source_locate(spot.source, wl_token(spot.source, spot.token)->offset, &line, &column);
    g_autofree char *file = g_filename_display_basename(spot.source->path);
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

gboolean wl_problem_is_missing_header(const WlProblem *problem)
{
    return g_str_has_suffix(problem->error.message, "' file not found");
}

gboolean wl_problem_is_unknown_name(const WlProblem *problem)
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
    return says_any(problem->error.message, phrases);
}

gboolean wl_problem_concerns_std(const WlProblem *problem)
{
    const WlSpot spot = problem->error.spelled;
    return spot.source && (wl_token_is(spot.source, spot.token, "std") ||
                           wl_token_is(spot.source, spot.token - 2, "std"));
}

gboolean wl_problem_is_collision(const WlProblem *problem)
{
    static const char *const phrases[] = {
        "redefinition", "redeclar",   "conflict",        "is ambiguous",
        "different",    "overload '", "cannot overload", NULL,
    };
    if (!says_any(problem->error.message, phrases))
        return FALSE;
    gboolean of_library = problem->error.in_library;
    gboolean of_project = FALSE;
    WL_FOR_EACH(const WlRemark, note, problem->notes, wl_span_all(problem->notes)) {
        of_library |= note->in_library;
        of_project |= note->used.source != NULL;
    }
    /* A call that is ambiguous among a library's own overloads is no clash. */
    return of_library && (of_project || !strstr(problem->error.message, "is ambiguous"));
}

gboolean wl_problem_may_lie_in_library(const WlProblem *problem)
{
    WL_FOR_EACH(const WlRemark, note, problem->notes, wl_span_all(problem->notes)) {
        if (note->in_library)
            return TRUE;
    }
    const char *message = problem->error.message;
    if (problem->error.in_library || strstr(message, "incomplete type") ||
        strstr(message, "undefined template") || strstr(message, "invalid operands"))
        return TRUE;
    g_autofree char *name = wl_problem_subject(problem);
    if (!name || !(wl_problem_is_unknown_name(problem) || wl_problem_is_missing_header(problem)))
        return FALSE;
    g_autofree char *capitals = g_ascii_strup(name, -1);
    return !g_str_equal(name, capitals) || strstr(message, " in ") || name[0] == '_' ||
           g_str_has_prefix(name, "CU") || g_str_has_prefix(name, "NV");
}

gboolean wl_problem_is_harmless(const WlProblem *problem)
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
    if (g_str_has_prefix(problem->error.message, "reference to __") &&
        strstr(problem->error.message, "function in __"))
        return TRUE;
    return says_any(problem->error.message, phrases);
}
