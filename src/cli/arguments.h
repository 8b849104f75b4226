/* The command line, as far as commands share it. */
#pragma once

#include "driver/run.h"
#include "report/output.h"

typedef enum {
    WL_TAKES_FORMAT = 1 << 0,  /* --format, --color */
    WL_TAKES_TARGETS = 1 << 1, /* --arch, --gpu, --device */
    WL_TAKES_SOURCES = 1 << 2, /* nvcc's flags, --ptxas-log, -j, the cache, limits, --verbose */
    WL_TAKES_RULES = 1 << 3,   /* --enable, --disable, --advice, the thresholds, --baseline */
} WlOptionGroups;

typedef struct {
    const char *operands; /* for --help: `[PATH...]`; NULL if the command takes none */
    const char *summary;
    const char *formats;         /* for --help: `text, json` */
    guint groups;                /* WlOptionGroups */
    const GOptionEntry *entries; /* the command's own; may be NULL */
} WlSyntax;

typedef struct {
    WlOptions options;
    WlSessionOptions session; /* but for `jobs` and `no_cache`, which are in `options` */
    WlColourChoice colour;
    gboolean verbose;
    char *stdin_filename;
    char **operands; /* never NULL after parsing */
} WlArguments;

/* Fills zeroed `arguments`. After --help it does not return. */
gboolean wl_arguments_parse(WlArguments *arguments, const WlSyntax *syntax, char **argv,
                            GError **error);
void wl_arguments_clear(WlArguments *arguments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WlArguments, wl_arguments_clear)
