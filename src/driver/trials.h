/* Checks a unit again under the build options that its inactive code needs. All the options that
 * can go together are tried at once. If that finds a fault or does not parse, they are tried apart,
 * so a finding never rests on a mix of options that the code does not ask for. */
#pragma once

#include "driver/task.h"

typedef struct WlTrials WlTrials;

WlTrials *wl_trials_new(void);
void wl_trials_free(WlTrials *trials);

/* For a unit's own task, once it is linked, so that its trials run beside its analysis. Appends to
 * `next` the WlTasks that it calls for, which the caller frees. */
void wl_trials_begin(WlTrials *trials, WlTask *base, GPtrArray *next);

/* The same for a trial that is over. If it does not count, it leaves the results, and loses its
 * findings. */
void wl_trials_follow(WlTrials *trials, WlTask *trial, GPtrArray *next);

/* Moves to `findings` those of the trials among `tasks` that it lacks, and names their options in
 * them. */
void wl_trials_add_findings(const GPtrArray *tasks, GPtrArray *findings);

/* As a user would pass them: a macro that is defined as itself loses its value. The caller frees
 * it. */
char *wl_spell_options(const char *options);
