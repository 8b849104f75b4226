/* Launches in PyTorch extensions, which must follow PyTorch's choice of stream and device. */

#include "rules/core/rule.h"

static gboolean is_given_tensor(const WlLaunchCase *c)
{
    for (guint i = 0; i < c->event->argument_count; i++) {
        const WlObject *argument = c->event->arguments[i].term->object;
        guint count = 0;
        const WlCell *cells = argument ? wl_memory_cells(c->event->memory, argument, &count) : NULL;
        for (guint k = 0; k < count; k++)
            if (cells[k].value.term && cells[k].value.term->roles & WL_ROLE_TENSOR_DATA)
                return TRUE;
    }
    return FALSE;
}

static void examine_stream(WlLaunchCase *c)
{
    const WlInterval stream = wl_range_in(c->alternative, c->event->stream.term);
    if (wl_is_point(stream) && stream.min == 0 && is_given_tensor(c))
        wl_verdict_cure(c->verdicts,
                        wl_verdict(c->verdicts, WL_LEVEL_WARNING, WL_AT_LAUNCH,
                                   "kernel '%s' is given a tensor's data on the default stream, so "
                                   "it does not wait for work on PyTorch's current stream",
                                   wl_kernel_name(c)),
                        "launch it on at::cuda::getCurrentCUDAStream()");
}

const WlRule wl_rule_torch_default_stream = {
    .id = "torch-default-stream",
    .level = WL_LEVEL_WARNING,
    .examine = examine_stream,
    .replaces = WL_ONLY(stream_dropped),
};

static void examine_device(WlLaunchCase *c)
{
    const WlMachine *m = c->machine;
    if (c->event->has_device || !m->entry || (m->entry->callers && !m->entry->is_bound_to_python) ||
        m->has_unseen_callers || m->starts_in_main || !is_given_tensor(c))
        return;
    const char *entry = wl_routine_string(m->entry, m->entry->function->base_name);
    wl_verdict_cure(c->verdicts,
                    wl_verdict(c->verdicts, WL_LEVEL_ADVICE, WL_AT_LAUNCH,
                               "nothing on the way from '%s' selects the tensor's device, so the "
                               "kernel runs on whichever is current",
                               entry),
                    "begin '%s' with const at::cuda::OptionalCUDAGuard guard(device_of(tensor))",
                    entry);
}

const WlRule wl_rule_torch_device_guard = {
    .id = "torch-device-guard",
    .level = WL_LEVEL_ADVICE,
    .examine = examine_device,
};
