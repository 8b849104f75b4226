/* The command line, as far as commands share it. */
#pragma once

#include "driver/run.h"
#include "report/output.h"

typedef enum {
    WL_TAKES_FORMAT = 1 << 0,  /* --format of findings, --color */
    WL_TAKES_TABLES = 1 << 4,  /* --format of tables, --color */
    WL_TAKES_TARGETS = 1 << 1, /* --arch, --gpu, --device */
    WL_TAKES_SOURCES = 1 << 2, /* nvcc's flags, --ptxas-log, -j, the cache, limits, --verbose */
    WL_TAKES_RULES = 1 << 3,   /* --enable, --disable, --advice, the thresholds, --baseline */
} WlOptionGroups;

/* Options that --help lists under one title. */
typedef struct {
    const char *title;
    const GOptionEntry *entries;
} WlOptionSection;

typedef struct {
    const char *operands; /* for --help: `[PATH...]`; NULL if the command takes none */
    const char *summary;
    guint groups; /* WlOptionGroups */
    /* The command's own, up to one without a title; may be NULL. They join shared sections of the
     * same title. */
    const WlOptionSection *sections;
} WlSyntax;

typedef struct {
    WlOptions options;
    WlSessionOptions session; /* but for `jobs` and `no_cache`, which are in `options` */
    WlColourChoice colour;
    WlFormat table_format; /* with WL_TAKES_TABLES */
    gboolean verbose, quiet;
    char *stdin_filename;
    char **operands; /* never NULL after parsing */
} WlArguments;

/* Fills zeroed `arguments`. After --help it does not return. */
gboolean wl_arguments_parse(WlArguments *arguments, const WlSyntax *syntax, char **argv,
                            GError **error);
void wl_arguments_clear(WlArguments *arguments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WlArguments, wl_arguments_clear)

/* Sets a usage error that says what an option needs and was given. Returns FALSE. */
gboolean wl_refuse_value(GError **error, const char *need, const char *given);
