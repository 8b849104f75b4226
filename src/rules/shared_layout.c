/* How a kernel divides its dynamic shared memory. */
#include "rules/core/draft.h"

static void explain_alias(const WlSubject *subject, WlDraft *draft)
{
    const char *first = wl_text(subject, subject->alias->first);
    const char *second = wl_text(subject, subject->alias->second);
    wl_say(draft,
           "extern __shared__ arrays '%s' and '%s' start at the same address, and overwrite each "
           "other",
           first, second);
    wl_note(draft, subject->alias->first_place, "'%s' is declared here", first);
    wl_cure(draft, "declare one array, and make '%s' a pointer past the end of '%s'", second,
            first);
}

const WlRule wl_rule_shared_extern_alias = {
    .id = "shared-extern-alias",
    .level = WL_LEVEL_WARNING,
    .tests = {{.about = WL_ABOUT_ALIAS, .explain = explain_alias}},
};

static void explain_misalignment(const WlSubject *subject, WlDraft *draft)
{
    const WlMisalignment *cast = subject->misalignment;
    wl_say(draft, "shared address cast to '%s' is %s past a multiple of %u, which that type needs",
           wl_text(subject, cast->type), wl_phrase_count(draft, cast->offset, "byte"), cast->align);
    wl_cure(
        draft,
        "round the offset up to a multiple of %u, or carve the most strictly aligned type first",
        cast->align);
}

const WlRule wl_rule_shared_misaligned = {
    .id = "shared-misaligned",
    .level = WL_LEVEL_WARNING,
    .tests = {{.about = WL_ABOUT_MISALIGNMENT, .explain = explain_misalignment}},
};
