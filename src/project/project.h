/* From paths and options to units and their settings. */
#pragma once

#include "facts/request.h"
#include "project/coverage_kinds.h"
#include "project/options.h"
#include "project/rule_settings.h"
#include "project/unit.h"

/* One look at the file system: it reads lazily and remembers what it read, so a process that lives
 * through edits makes a new one for each run. It owns all that it returns, unless a comment says
 * otherwise. Paths given to it may be relative, or lead through links. */
typedef struct WlProject WlProject;

typedef enum {
    WL_FAIL_ON_WARNING,
    WL_FAIL_ON_ERROR,
    WL_FAIL_ON_NEVER,
} WlFailOn;

/* The options, laid over the configuration of one path. Paths are absolute. */
typedef struct {
    WlCheckSettings checks;
    GArray *ranges;      /* of WlNamedRange */
    GArray *range_lines; /* of guint: where each stands in `configuration` */
    WlFailOn fail_on;
    WlCoverageSet fail_on_unchecked;
    const char *format, *baseline, *ptxas_log; /* NULL if not given; the log may be `-` */
    guint jobs;                                /* 0 if not given */
    gboolean no_cache;
    gboolean excluded;
    const char *configuration; /* the .warplint.yaml, or NULL */
} WlSettings;

/* Fails on a bad option. `options` and `unsaved` (real path to GBytes that replace a file's
 * contents; the file need not exist) must outlive the project. The token index is kept in
 * `cache_folder`. Both may be NULL. */
WlProject *wl_project_new(const WlOptions *options, const WlRuleCatalogue *rules,
                          const char *cache_folder, GHashTable *unsaved, GError **error);

/* Also saves the token index, if it changed. */
void wl_project_free(WlProject *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlProject, wl_project_free)

/* The same for a process that is about to end, which gives the memory back far more quickly. */
void wl_project_abandon(WlProject *project);

/* After an edit to a source that was unsaved already. Frees the units, and keeps what was read from
 * the disk: the list of files, the configuration and the build files. */
void wl_project_refresh(WlProject *project);

/* As wl_index_read_ahead(), for the tree that holds `path`. */
void wl_project_read_ahead(WlProject *project, const char *path);

/* Lets the WlTargets of a build log stand in where nothing names any. Call it before asking for
 * units. `targets` may be NULL, and must outlive the project. */
void wl_project_offer_targets(WlProject *project, const GArray *targets);

/* Makes `project` an earlier revision of `present`, which must outlive it. It is then compiled as
 * it was, but judged by today's rules, thresholds and exclusions. Call it before asking anything.
 */
void wl_project_set_present(WlProject *project, WlProject *present);

/* Whether the project has looked for a file at this real path so far. */
gboolean wl_project_has_consulted(WlProject *project, const char *path);

typedef struct {
    GPtrArray *units;    /* of const WlUnit, the project's: sorted by path, each once */
    GPtrArray *failures; /* of char *: one line each, naming the file and the cause; exit 2 */
    GPtrArray *notes;    /* of char *: files that were skipped on purpose, and why */
    /* Paths of the project's, of files that may hold a launch: those of the folders that no HIP
     * file includes, and those that one does. Either may be part of a unit too. */
    GPtrArray *cuda_files, *hip_files;
} WlDiscovery;

/* The units that `paths` (NULL or empty: the working folder) stand for. The caller frees it. */
WlDiscovery *wl_project_discover(WlProject *project, const char *const *paths);
void wl_discovery_free(WlDiscovery *discovery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlDiscovery, wl_discovery_free)

/* The unit that discovery will most likely choose, if `named` is a CUDA source; else NULL. It is
 * known before the tree is searched for files that include that one. */
const WlUnit *wl_project_likely_unit(WlProject *project, const char *named);

/* How any one source file is compiled, whether or not it was discovered. Fails on a bad
 * configuration or compile database. */
const WlUnit *wl_project_unit(WlProject *project, const char *path, GError **error);

/* Whether any command of the unit's file sets or unsets one of `options`. */
gboolean wl_project_decides_options(WlProject *project, const WlUnit *unit, const char *options);

/* The unit with those of `options` (-D flags, with spaces) that its files name and its own flags do
 * not set. That is the unit itself if none is left. */
const WlUnit *wl_project_unit_with(WlProject *project, const WlUnit *unit, const char *options);

/* For a file or a folder. What holds for a whole run (format, jobs, baseline, ...) is best asked of
 * the first path that was named. Fails on a bad configuration. */
const WlSettings *wl_project_settings(WlProject *project, const char *path, GError **error);

/* Of char *, for --verbose: a line for each choice of flags and targets, with its reason. */
const GPtrArray *wl_project_reasons(WlProject *project, const WlUnit *unit);

/* The top of the tree that holds a file or folder: its git checkout, or else a best guess. */
const char *wl_project_root(WlProject *project, const char *path);
