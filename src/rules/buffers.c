/* How a kernel's accesses fit the buffers that it is given, and its own arrays. */

#include "rules/overruns.h"

static void note_origin(WlExecution *x, WlVerdict *verdict, const WlObject *object,
                        const char *what)
{
    WlVerdicts *verdicts = x->c->verdicts;
    const int part = wl_part_of_buffer(x, object);
    const WlObject *source = part >= 0 ? x->sample->buffers[part] : object;
    if (source->variable)
        wl_verdict_note(verdicts, verdict,
                        wl_record_place(verdicts->facts, source->module, source->variable->place),
                        FALSE, "'%s' is declared here%s",
                        wl_module_string(source->module, source->variable->name), what);
    else if (source->allocation.site.node)
        wl_verdict_note(verdicts, verdict, wl_place_of(verdicts, source->allocation.site), FALSE,
                        "'%s' comes from this %s%s", wl_words_for_object(x, object),
                        source->allocation.allocator, what);
}

static WlVerdict *report(const WlOverrun *overrun)
{
    WlExecution *x = overrun->x;
    WlVerdicts *verdicts = x->c->verdicts;
    const gint64 element = wl_element_bytes(x, overrun->access);
    const char *size =
        overrun->capacity % element
            ? wl_words(verdicts, "%jd byte%s", overrun->capacity, overrun->capacity == 1 ? "" : "s")
            : wl_words(verdicts, "%jd element%s", overrun->capacity / element,
                       overrun->capacity == element ? "" : "s");
    WlVerdict *verdict = wl_verdict(verdicts, overrun->level, WL_AT_LAUNCH, "%s, but '%s' has %s",
                                    wl_words_for_overrun(overrun),
                                    wl_words_for_object(x, overrun->access->object), size);
    wl_note_overruns(overrun, verdict);
    note_origin(x, verdict, overrun->access->object,
                wl_words(verdicts, ", with %jd bytes", overrun->capacity));
    return verdict;
}

static void examine_global(WlLaunchCase *c)
{
    WlOverrun overrun;
    if (!wl_find_overrun(c, WL_IN_GLOBAL_BUFFER, &overrun))
        return;
    WlVerdict *verdict = report(&overrun);
    verdict->traced = WL_OPERAND_GRID;
    wl_verdict_cure(c->verdicts, verdict,
                    "guard the index, or allocate all the bytes that the kernel reaches");
}

const WlRule wl_rule_global_overrun = {
    .id = "global-overrun",
    .level = WL_LEVEL_ERROR,
    .examine = examine_global,
    .runs_kernel = TRUE,
    .replaces = WL_ONLY(guard_missing),
    .rests_on = wl_on_all_operands,
};

static void examine_local(WlLaunchCase *c)
{
    WlOverrun overrun;
    if (wl_find_overrun(c, WL_IN_LOCAL_ARRAY, &overrun))
        wl_verdict_cure(
            c->verdicts, report(&overrun),
            "each thread has its own copy of this array: index it within its size, or enlarge it");
}

const WlRule wl_rule_local_index_overflow = {
    .id = "local-index-overflow",
    .level = WL_LEVEL_ERROR,
    .examine = examine_local,
    .runs_kernel = TRUE,
    .rests_on = wl_on_all_operands,
};

static gboolean is_pageable(const WlObject *buffer)
{
    const WlHome home = buffer->allocation.home;
    return home == WL_HOME_HOST ||
           (home == WL_HOME_UNKNOWN && buffer->kind == WL_OBJECT_LOCAL && buffer->variable &&
            buffer->variable->storage == WL_STORAGE_LOCAL);
}

static gboolean find_host_pointer(WlExecution *x, G_GNUC_UNUSED gpointer data)
{
    WlVerdicts *verdicts = x->c->verdicts;
    WlVerdict *verdict = NULL;
    for (guint part = 0; part < x->c->summary->parts->len; part++) {
        const WlObject *buffer = x->sample->buffers[part];
        const WlEvent *use = NULL;
        WL_FOR_EACH_EVENT(event, x)
            if (!use && buffer && event->object == x->buffers[part] && is_pageable(buffer) &&
                wl_is_access(event) && !(event->flags & WL_EVENT_UNSURE) &&
                wl_activity_of(x, event)->yes)
                use = event;
        if (!use)
            continue;
        const char *name = wl_words_for_object(x, use->object);
        verdict = verdict ? verdict
                          : wl_verdict(verdicts, WL_LEVEL_WARNING, WL_AT_LAUNCH,
                                       "kernel '%s' %s '%s', which points to ordinary host memory",
                                       wl_kernel_name(x->c), wl_words_for_access(use), name);
        wl_verdict_note(verdicts, verdict, wl_place_of(verdicts, use->site), TRUE,
                        "%s %s '%s' here",
                        wl_words_for_thread(x, (guint)wl_first_thread(x, use), TRUE),
                        wl_words_for_access(use), name);
        note_origin(x, verdict, use->object, "");
    }
    wl_verdict_cure(verdicts, verdict,
                    "pass a copy in device memory, or use managed or registered memory");
    return verdict != NULL;
}

static void examine_pointers(WlLaunchCase *c)
{
    if (wl_routine_is(c->event->at.routine, WL_FUNCTION_HOST))
        wl_each_ordinary_block(c, find_host_pointer, NULL);
}

const WlRule wl_rule_host_pointer = {
    .id = "host-pointer",
    .level = WL_LEVEL_WARNING,
    .examine = examine_pointers,
    .runs_kernel = TRUE,
    .rests_on = wl_on_grid,
};
