/* One source of settings, with its values checked: the command line, a configuration file, or one
 * of its overrides. */
#pragma once

#include "base/disk.h"
#include "facts/request.h"
#include "project/project.h"

#define WL_UNSET (-1)

typedef struct {
    WlNamedRange range;
    guint line;
} WlConfiguredRange;

/* What it does not set is NULL, empty or WL_UNSET. Paths are real. */
typedef struct {
    const char *folder; /* where its relative paths and its patterns start */
    const WlRuleCatalogue *rules;
    GArray *targets;
    GArray *ranges; /* of WlConfiguredRange */
    GPtrArray *include_folders, *macros, *check_macros, *exclude;
    char *standard, *format;
    const char *compile_commands, *baseline, *ptxas_log;
    int max_registers, per_thread_stream, no_toolkit, advice, fail_on, jobs, no_cache, spill_bytes;
    double min_occupancy;
    WlRuleSet enable, disable;
    int fail_on_unchecked; /* a WlCoverageSet */
} WlOptionLayer;

typedef enum {
    WL_KEY_SINGLE,
    WL_KEY_LIST,
    WL_KEY_SWITCH,
} WlKeyShape;

typedef struct WlKey WlKey;

WlOptionLayer *wl_layer_new(const char *folder, const WlRuleCatalogue *rules);
WlOptionLayer *wl_layer_from_options(WlDisk *disk, const WlOptions *options,
                                     const WlRuleCatalogue *rules, GError **error);
void wl_layer_free(WlOptionLayer *layer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlOptionLayer, wl_layer_free)

/* A key of the configuration. The error names the nearest one, or the nearest of `others`. */
const WlKey *wl_key_find(const char *name, const char *const *others, GError **error);
WlKeyShape wl_key_shape(const WlKey *key);

/* Whether it holds for a whole run, so that an override by path makes no sense. */
gboolean wl_key_is_global(const WlKey *key);

/* Sets one value, or appends one to a list. A switch takes `true` or `false`. */
gboolean wl_layer_set(WlOptionLayer *layer, WlDisk *disk, const WlKey *key, const char *value,
                      GError **error);
