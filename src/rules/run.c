/* Rules about the run itself. Those without tests are raised by src/driver. */
#include "rules/core/draft.h"

static void explain_gap(const WlSubject *subject, WlDraft *draft)
{
    wl_say(draft, "this code was not checked: %s", wl_text(subject, subject->gap->reason));
    if (subject->gap->cure)
        wl_cure(draft, "%s", wl_text(subject, subject->gap->cure));
}

const WlRule wl_rule_not_analysed = {
    .id = "not-analysed",
    .level = WL_LEVEL_WARNING,
    .tests = {{.about = WL_ABOUT_GAP, .explain = explain_gap}},
};

const WlRule wl_rule_occupancy_regression = {
    .id = "occupancy-regression",
    .level = WL_LEVEL_WARNING,
};

const WlRule wl_rule_unused_suppression = {
    .id = "unused-suppression",
    .level = WL_LEVEL_WARNING,
};
