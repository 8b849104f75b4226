/* All that this process has looked at outside itself. While that stays as it was, the same command
 * would print the same. So code that asks the file system must tell the journal first.
 * There is one journal for the process, and until it is opened these calls do nothing. */
#pragma once

#include <glib.h>
#include <sys/stat.h>

typedef enum {
    WL_SAW_PATH,    /* whether it exists and what it is, and of a file its contents */
    WL_SAW_FOLDER,  /* the same, and the names in it */
    WL_SAW_IGNORED, /* what git ignores in that checkout */
} WlSight;

/* What lies under `cache_folder` changes no result, and is left out. */
void wl_journal_open(const char *cache_folder);
gboolean wl_journal_is_open(void);

void wl_journal_add(WlSight sight, const char *path);
/* Adds a WL_SAW_PATH, and shares what it saw. FALSE if there is no such path. */
gboolean wl_journal_lstat(const char *path, struct stat *status);
/* For a sight that the journal cannot take itself. */
void wl_journal_add_answer(WlSight sight, const char *path, guint64 answer);

/* The run has an effect or an input that no journal can hold. */
void wl_journal_abandon(void);

/* Closes it. NULL if it was abandoned. */
GBytes *wl_journal_finish(void);

/* `ignored` gives the present answer for a WL_SAW_IGNORED. */
gboolean wl_journal_holds(GBytes *journal, guint64 (*ignored)(const char *checkout));
