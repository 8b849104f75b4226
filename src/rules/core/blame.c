#include "rules/core/blame.h"

#include "base/regex.h"

static gboolean precedes(WlPlace a, WlPlace b)
{
    return a.file == b.file && a.line <= b.line;
}

/* The facts do not say where functions begin. A place is taken to lie in the function of the next
 * call or launch on the path that follows it in its file. */
static gboolean leads_to(const WlSubject *subject, WlPlace place, const WlStep *call)
{
    if (wl_same_place(place, call->place))
        return TRUE;
    if (!precedes(place, call->place) ||
        (precedes(place, subject->place) && precedes(subject->place, call->place)))
        return FALSE;
    WL_FOR_EACH(const WlStep, other, subject->facts->steps, subject->calls)
        if (precedes(place, other->place) && !precedes(call->place, other->place) &&
            precedes(other->place, call->place))
            return FALSE;
    return TRUE;
}

/* Template arguments leave no trail. Each instantiation that cannot run is a fault of its own; a
 * lesser finding has to quote one of the arguments. */
static gboolean instantiates_fault(const char *callee, const WlFinding *finding)
{
    const char *arguments = strchr(callee, '<');
    if (!arguments || finding->level == WL_LEVEL_ERROR)
        return arguments != NULL;
    g_autoptr(WlRegexSearch) numbers = wl_regex_search("\\b\\d+", arguments, strlen(arguments));
    g_auto(GStrv) words = g_strsplit_set(finding->message, " ,;:()", -1);
    while (wl_regex_next(numbers)) {
        g_autofree char *number = wl_regex_text(numbers, 0);
        if (g_strv_contains((const char *const *)words, number))
            return TRUE;
    }
    return FALSE;
}

const WlStep *wl_blamed_call(const WlSubject *subject, const WlFinding *finding,
                             const GArray *evidence)
{
    const WlStep *blamed = NULL;
    WL_FOR_EACH(const WlStep, call, subject->facts->steps, subject->calls) {
        if (instantiates_fault(wl_text(subject, call->name), finding))
            blamed = call;
        for (guint i = 0; i < evidence->len && blamed != call; i++)
            if (leads_to(subject, g_array_index(evidence, WlPlace, i), call))
                blamed = call;
    }
    return blamed;
}
