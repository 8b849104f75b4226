#include "rules/core/subject.h"

WlTargetSet wl_all_targets(const WlCheckRequest *request)
{
    return G_MAXUINT64 >> (WL_MAX_TARGETS - request->unit->targets->len);
}

gboolean wl_targets_are_default(const WlCheckRequest *request)
{
    return request->unit->target_origin == WL_TARGETS_DEFAULT;
}

WlSubject wl_subject_at(const WlSubject *unit, WlPlace place, WlString function)
{
    return (WlSubject){
        .request = unit->request, .facts = unit->facts, .place = place, .function = function};
}

static void aim(WlSubject *subject, WlTargetSet targets)
{
    const int index = __builtin_ctzll(targets);
    subject->target = &g_array_index(subject->request->unit->targets, WlTarget, index);
    subject->target_bit = WL_BIT(index);
}

WlSubject wl_subject_on(WlSubject subject, WlTargetSet targets)
{
    aim(&subject, targets);
    return subject;
}

WlTargetSet wl_targets_where(gboolean (*holds)(const WlSubject *), WlSubject subject,
                             WlTargetSet targets)
{
    WlTargetSet found = 0;
    for (targets &= wl_all_targets(subject.request); targets; targets &= targets - 1) {
        aim(&subject, targets);
        if (!holds || holds(&subject))
            found |= subject.target_bit;
    }
    return found;
}

const WlTest *wl_rule_test(WlRuleIndex rule, WlAbout about)
{
    for (guint i = 0; i < G_N_ELEMENTS(wl_rules[rule]->tests); i++)
        if (wl_rules[rule]->tests[i].about == about)
            return &wl_rules[rule]->tests[i];
    return NULL;
}

guint32 wl_on_grid(G_GNUC_UNUSED const WlSubject *subject)
{
    return WL_OPERAND_GRID;
}

guint32 wl_on_block(G_GNUC_UNUSED const WlSubject *subject)
{
    return WL_OPERAND_BLOCK;
}

guint32 wl_on_bytes(G_GNUC_UNUSED const WlSubject *subject)
{
    return WL_OPERAND_BYTES;
}

guint32 wl_on_all_operands(G_GNUC_UNUSED const WlSubject *subject)
{
    return WL_OPERAND_GRID | WL_OPERAND_BLOCK | WL_OPERAND_BYTES;
}
