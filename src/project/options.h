/* What a user can ask for, on the command line or in .warplint.yaml. */
#pragma once

#include <glib.h>

/* Zeroed, it asks for nothing. Values are as the user spelt them, and are checked by
 * wl_project_new(). It owns its strings and vectors, so GOption can fill it directly. Relative
 * paths start at the working folder. */
typedef struct {
    char **archs, **gpus, **devices; /* each occurrence of --arch, --gpu and --device */
    char **include_folders;          /* -I */
    char **macros;                   /* `-DNAME=VALUE` and `-UNAME`, in order */
    char *standard;                  /* -std */
    char *max_registers;             /* -maxrregcount */
    char *default_stream;            /* legacy, null or per-thread */
    char *compile_commands;          /* -p: the file or its folder */
    gboolean no_toolkit;

    char **enable, **disable; /* each a list of rule ids, with commas or spaces */
    gboolean advice;
    char *spill_bytes, *min_occupancy;
    char **check_macros;
    char **exclude; /* patterns as in .gitignore */

    char **fail_on_unchecked; /* each a list of kinds, with commas or spaces */
    char *fail_on, *format, *baseline, *ptxas_log, *jobs;
    gboolean no_cache;

    /* A named source is a unit even if it needs its includer, since its own rows were asked for. */
    gboolean keeps_fragments;
    /* A named file also stands for the units whose findings a change of it may alter. */
    gboolean affected;
} WlOptions;

void wl_options_clear(WlOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WlOptions, wl_options_clear)

/* Appends `-DNAME=VALUE` or `-UNAME`; `letter` is 'D' or 'U'. */
void wl_options_add_macro(WlOptions *options, char letter, const char *text);
