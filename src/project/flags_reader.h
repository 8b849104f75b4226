/* What the files that read a command line share. */
#pragma once

#include "project/flags.h"

typedef struct {
    WlUnit *unit;
    WlDisk *disk;
    const WlCommandLine *command;
    WlFlagsReport *report;
    gboolean splits_commas; /* nvcc does; clang, gcc and what follows -Xcompiler do not */
    gboolean for_host;      /* within -Xcompiler, where -arch and -G mean other things */
    gboolean maybe;         /* the current flag may be absent */
    guint nesting, response_files;
    char *arch, *code; /* the last -arch and -code */
} WlFlagsReader;

/* flags_targets.c. These also take values that are not certain. */

void wl_flags_take_gencode(WlFlagsReader *reader, const char *value);
void wl_flags_take_arch(WlFlagsReader *reader, const char *value);
void wl_flags_take_code(WlFlagsReader *reader, const char *value);
void wl_flags_take_offload_arch(WlFlagsReader *reader, const char *value);
void wl_flags_drop_offload_arch(WlFlagsReader *reader, const char *value);

/* Adds the targets of -arch and -code, after the last flag. */
void wl_flags_finish_targets(WlFlagsReader *reader);

/* flags_macros.c. Likewise. */

void wl_flags_take_define(WlFlagsReader *reader, const char *value);
void wl_flags_take_undefine(WlFlagsReader *reader, const char *value);
