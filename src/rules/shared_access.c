/* How a kernel's accesses fit the shared memory that it has. */

#include "rules/core/fixes.h"
#include "rules/overruns.h"

#include "launch/limits.h"

static gboolean gives_no_bytes(const WlLaunchCase *c)
{
    return c->row->dynamic_shared.range.max == 0;
}

static void examine_missing(WlLaunchCase *c)
{
    WlOverrun overrun;
    if (!gives_no_bytes(c) || !wl_find_overrun(c, WL_IN_DYNAMIC_SHARED, &overrun))
        return;
    const char *array = wl_words_for_object(overrun.x, overrun.access->object);
    WlVerdict *verdict =
        wl_verdict(c->verdicts, MAX(overrun.level, WL_LEVEL_WARNING), WL_AT_LAUNCH,
                   "kernel '%s' uses the extern __shared__ array '%s'; the launch gives it 0 bytes",
                   wl_kernel_name(c), array);
    wl_verdict_note(c->verdicts, verdict, wl_place_of(c->verdicts, overrun.access->site), FALSE,
                    "'%s' is accessed here", array);
    verdict->traced = WL_OPERAND_BYTES;
    wl_verdict_cure(
        c->verdicts, verdict, "give the size of '%s', in bytes, as the launch's %s", array,
        c->event->at.node->kind == WL_NODE_LAUNCH ? "third operand" : "dynamic shared size");
}

const WlRule wl_rule_shared_dynamic_missing = {
    .id = "shared-dynamic-missing",
    .level = WL_LEVEL_ERROR,
    .examine = examine_missing,
    .runs_kernel = TRUE,
    .rests_on = wl_on_bytes,
};

static void examine_short(WlLaunchCase *c)
{
    WlOverrun overrun;
    if (gives_no_bytes(c) || !wl_find_overrun(c, WL_IN_DYNAMIC_SHARED, &overrun))
        return;
    const gint64 end = overrun.offset + overrun.access->size;
    const char *inputs = wl_words_for_overrun_inputs(&overrun);
    WlVerdict *verdict = overrun.offset < 0
                             ? wl_verdict(c->verdicts, overrun.level, WL_AT_LAUNCH,
                                          "%s, before the start of dynamic shared memory",
                                          wl_words_for_overrun(&overrun))
                             : wl_verdict(c->verdicts, overrun.level, WL_AT_LAUNCH,
                                          "%skernel '%s' reaches %jd bytes into dynamic shared "
                                          "memory; the launch gives %jd",
                                          inputs, wl_kernel_name(c), end, overrun.capacity);
    wl_note_overruns(&overrun, verdict);
    verdict->traced = WL_OPERAND_BYTES;
    const WlObject *array = overrun.access->object;
    const WlType *element =
        array->type ? wl_module_type(array->module, array->type->element) : NULL;
    const WlModule *module = array->module;
    /* Raw bytes are cast to the type that is meant. */
    if (element && element->size == 1 && overrun.access->type) {
        element = overrun.access->type;
        module = overrun.access->site.module;
    }
    if (element && element->size > 1 && end == overrun.capacity * element->size) {
        verdict->element_type = wl_record_string(c->facts, module, element->name);
        verdict->element_bytes = element->size;
        wl_verdict_cure(c->verdicts, verdict,
                        "the size counts elements, not bytes: multiply it by sizeof(%s)",
                        wl_module_string(module, element->name));
    } else {
        wl_verdict_cure(
            c->verdicts, verdict,
            "give the launch all the bytes that the kernel indexes, or guard the index");
    }
}

const WlRule wl_rule_shared_dynamic_short = {
    .id = "shared-dynamic-short",
    .level = WL_LEVEL_ERROR,
    .examine = examine_short,
    .runs_kernel = TRUE,
    .fix = wl_fix_elements_for_bytes,
    .rests_on = wl_on_all_operands,
};

static void examine_index(WlLaunchCase *c)
{
    WlOverrun overrun;
    if (!wl_find_overrun(c, WL_IN_STATIC_SHARED, &overrun))
        return;
    const char *array = wl_words_for_object(overrun.x, overrun.access->object);
    const gint64 element = wl_element_bytes(overrun.x, overrun.access);
    const gint64 last = overrun.offset + (overrun.offset < 0 ? 0 : overrun.access->size - 1);
    WlVerdict *verdict =
        wl_verdict(c->verdicts, overrun.level, WL_AT_LAUNCH,
                   "%skernel '%s' reaches element %jd of the shared array '%s', which has %jd",
                   wl_words_for_setting(overrun.x), wl_kernel_name(c),
                   (gint64)wl_floor_divide(last, element), array, overrun.capacity / element);
    wl_note_overruns(&overrun, verdict);
    verdict->traced = WL_OPERAND_BLOCK;
    wl_verdict_cure(
        c->verdicts, verdict,
        "size '%s' for this block, launch the block that it is sized for, or guard the index",
        array);
}

const WlRule wl_rule_shared_index_overflow = {
    .id = "shared-index-overflow",
    .level = WL_LEVEL_ERROR,
    .examine = examine_index,
    .runs_kernel = TRUE,
    .replaces = WL_ONLY(block_mismatch) | WL_ONLY(shared_race) | WL_ONLY(shared_uninitialised),
    .rests_on = wl_on_all_operands,
};

static void examine_unused(WlLaunchCase *c)
{
    const WlKernel *kernel = wl_facts_kernel(c->facts, c->row->kernel);
    const WlRange bytes = c->row->dynamic_shared.range;
    if (!kernel ||
        kernel->flags & (WL_KERNEL_DECLARES_EXTERN | WL_KERNEL_PARTIAL | WL_KERNEL_PATTERN) ||
        c->row->flags & WL_CASE_GENERALISED ||
        (bytes.min <= 0 &&
         !(bytes.max == WL_UNBOUNDED && wl_depends_on_inputs(c, c->bytes, FALSE))))
        return;
    WlVerdict *verdict = wl_verdict(
        c->verdicts, WL_LEVEL_ADVICE, WL_AT_LAUNCH,
        "launch gives %sdynamic shared memory to '%s', which has no extern __shared__ array",
        bytes.min == bytes.max ? wl_words(c->verdicts, "%jd bytes of ", bytes.min) : "",
        wl_kernel_name(c));
    verdict->traced = WL_OPERAND_BYTES;
    wl_verdict_cure(c->verdicts, verdict,
                    "pass 0: static arrays are reserved without being asked for");
}

const WlRule wl_rule_shared_dynamic_unused = {
    .id = "shared-dynamic-unused",
    .level = WL_LEVEL_ADVICE,
    .examine = examine_unused,
};
