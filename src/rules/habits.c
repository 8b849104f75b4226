/* What the code around a launch leaves out. */
#include "base/regex.h"
#include "rules/core/draft.h"
#include "rules/core/passage.h"

static gboolean drops_stream(const WlSubject *subject)
{
    return subject->way->unused_stream != 0;
}

static void explain_stream(const WlSubject *subject, WlDraft *draft)
{
    const char *stream = wl_text(subject, subject->way->unused_stream);
    wl_say(draft, "launch goes to the default stream, although the function has '%s'", stream);
    wl_note(draft, subject->way->unused_stream_place, "'%s' is declared here", stream);
    wl_cure(draft, "pass '%s' as the launch's stream", stream);
}

const WlRule wl_rule_stream_dropped = {
    .id = "stream-dropped",
    .level = WL_LEVEL_ADVICE,
    .tests = {{.about = WL_ABOUT_LAUNCH, .fires = drops_stream, .explain = explain_stream}},
};

static gboolean calls_any(const char *code, const char *const *patterns)
{
    for (; *patterns; patterns++) {
        g_autofree char *call = g_strdup_printf("\\b(?:%s)\\s*[(;]", *patterns);
        if (wl_regex_matches(call, code))
            return TRUE;
    }
    return FALSE;
}

/* Macros are gone from the facts, so the user's own are looked for in the text. */
static gboolean text_checks_launch(const WlSubject *subject)
{
    const char *const *macros = subject->request->settings->check_macros;
    if (!macros || !*macros)
        return FALSE;
    const WlTokenRef launch = wl_passage_at(subject, subject->launch->written);
    g_autofree char *rest = launch.source ? wl_passage_rest_of_function(launch) : NULL;
    return rest && calls_any(rest, macros);
}

static gboolean is_unchecked(const WlSubject *subject)
{
    return !wl_way_is(subject, WL_CASE_CHECKED) && !text_checks_launch(subject);
}

static void explain_unchecked(const WlSubject *subject, WlDraft *draft)
{
    wl_say(draft, "nothing reads the error of this launch of '%s', so a refusal would go unnoticed",
           wl_text(subject, subject->way->kernel_name));
    wl_cure(draft, "test cudaGetLastError() after it; cudaDeviceSynchronize() does not report a "
                   "refused launch");
}

const WlRule wl_rule_unchecked_launch = {
    .id = "unchecked-launch",
    .level = WL_LEVEL_ADVICE,
    .tests = {{.about = WL_ABOUT_LAUNCH, .fires = is_unchecked, .explain = explain_unchecked}},
};
