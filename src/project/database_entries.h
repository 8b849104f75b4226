/* The entries of a compile_commands.json as they are written, in flat tables. Those of a large one
 * are cached by its contents, since parsing it would take longer than all else in a run. */
#pragma once

#include "base/disk.h"
#include "base/tables.h"

typedef struct {
    WlString file, folder;
    WlString command; /* empty if it has arguments instead */
    WlSpan arguments;
} WlDatabaseEntry;

typedef struct {
    WlTables tables;
    union {
        struct {
            GArray *rows;      /* of WlDatabaseEntry, for the sources of C, C++ and CUDA */
            GArray *arguments; /* of WlString */
        };
        GArray *all[2];
    };
} WlDatabaseEntries;

/* `cache_folder` may be NULL. */
WlDatabaseEntries *wl_database_entries_read(WlDisk *disk, const char *path,
                                            const char *cache_folder, GError **error);
void wl_database_entries_free(WlDatabaseEntries *entries);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlDatabaseEntries, wl_database_entries_free)

/* NULL if there are none, or the command's quotes do not close. The caller frees them. */
GStrv wl_database_entry_words(const WlDatabaseEntries *entries, const WlDatabaseEntry *entry);
