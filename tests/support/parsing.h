/* A scratch folder with a unit in it, for tests of src/frontend. */
#pragma once

#include "frontend/parse.h"

typedef struct {
    char *folder;
    char *cache; /* shared by all tests unless one sets its own, so that headers compile once */
    WlUnit *unit;
    GArray *archs; /* of WlArch; sm_80 to begin with */
    GHashTable *unsaved;
    const WlParseBase *base; /* borrowed; may be NULL */

    /* The results of the latest wl_trial_translate(). */
    WlTranslation *translation;
    GArray *inputs;
    GError *error;
    WlParseTraits traits;
} WlTrial;

/* The unit is `name`, which holds `text`. It does not use the toolkit. */
WlTrial *wl_trial_new(const char *name, const char *text);
void wl_trial_free(WlTrial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlTrial, wl_trial_free)

char *wl_trial_path(const WlTrial *trial, const char *name);

/* Uses a new parser each time. */
gboolean wl_trial_translate(WlTrial *trial);

/* Asserts what the host pass holds, as sorted lists that are left out when empty:
 * `launches 3:5 4:5; kernels a b<int>; shared tile=128; damaged f; gaps 7`. */
void wl_trial_expect(WlTrial *trial, const char *summary);
char *wl_trial_summarise(const WlModule *module);

/* NULL if the file is not among the inputs. */
const WlInput *wl_trial_input(const WlTrial *trial, const char *name);
