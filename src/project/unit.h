/* A source file and how it is compiled. */
#pragma once

#include "hardware/target.h"

typedef enum {
    WL_LANGUAGE_CUDA,
    WL_LANGUAGE_CXX,
    WL_LANGUAGE_C,
} WlLanguage;

typedef enum {
    WL_COMPILER_NVCC_WITH_GCC, /* or GCC alone, for a host file */
    WL_COMPILER_NVCC_WITH_CLANG,
    WL_COMPILER_CLANG,
} WlCompiler;

/* The version of the built-in headers, which holds where the build names none. */
#define WL_ASSUMED_TOOLKIT 13000
/* The last of the release before it, which still builds for older GPUs. */
#define WL_OLDER_TOOLKIT 12090

typedef enum {
    WL_TARGETS_DEFAULT, /* none was named */
    WL_TARGETS_BUILD_LOG,
    WL_TARGETS_BUILD_FILE,
    WL_TARGETS_COMPILE_COMMAND,
    WL_TARGETS_CONFIGURATION,
    WL_TARGETS_OPTIONS,
} WlTargetOrigin;

/* Paths are absolute and real. Arrays of strings own them. A field that the parser reads must also
 * be in wl_pack_unit() of driver/packing.c. */
typedef struct {
    char *path;
    WlLanguage language;
    GPtrArray *include_folders, *system_folders, *forced_includes;
    GPtrArray *quote_folders; /* -iquote: searched for `#include "..."` only */
    GPtrArray *macros;        /* `-DNAME=VALUE` and `-UNAME`, in order */
    char *standard;           /* `c++17`; NULL if none was stated */
    WlCompiler compiler;
    guint toolkit; /* its version as CUDART_VERSION spells it; 0 if the build names none */
    gboolean use_toolkit;
    gboolean relaxed_constexpr;     /* --expt-relaxed-constexpr */
    gboolean lacks_extended_lambda; /* its compile command has no --extended-lambda */
    gboolean relocatable;           /* -rdc */
    gboolean device_debug;          /* -G */
    gboolean per_thread_stream;     /* --default-stream per-thread */
    guint max_registers;            /* -maxrregcount, or 0 */

    /* Which of the file's several commands this is, in words; NULL if it has only one. */
    char *variant;
    /* The headers that it includes and that only a build would write: a path, to its GBytes. NULL
     * if there are none. */
    GHashTable *generated;

    GArray *targets; /* of WlTarget; never empty */
    WlTargetOrigin target_origin;
    char *target_file; /* the file that named them, or NULL */
} WlUnit;

WlUnit *wl_unit_new(const char *path);
WlUnit *wl_unit_copy(const WlUnit *unit);
void wl_unit_free(WlUnit *unit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlUnit, wl_unit_free)

/* `targets` may be the unit's own. `file` may be NULL. */
void wl_unit_set_targets(WlUnit *unit, const GArray *targets, WlTargetOrigin origin,
                         const char *file);

/* Appends a target unless one of its name is there: the first way to compile for it is judged. */
void wl_unit_merge_target(GArray *targets, const WlTarget *target);

/* Whether a -D or -U of the unit names the macro with which `text` begins. */
gboolean wl_unit_sets_macro(const WlUnit *unit, const char *text);

/* For sorting a GPtrArray of units by path, and then by variant. */
int wl_unit_compare(gconstpointer a, gconstpointer b);
