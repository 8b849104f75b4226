/* The summaries of a tree's files, kept between runs in one file of the cache. */
#pragma once

#include "index/summary.h"
#include "project/disk.h"

typedef struct WlStore WlStore;

/* `cache_folder` may be NULL. A cache file that is damaged or another version's is passed over. */
WlStore *wl_store_open(WlDisk *disk, const char *cache_folder, const char *root);

/* Saves it first, if that spares the next run more than it costs. */
void wl_store_close(WlStore *store);

/* `path` is the disk's. A file that cannot be read has an empty summary. The store owns it. */
const WlSummary *wl_store_summary(WlStore *store, const char *path);

/* Says that every file of the tree was asked for, so the others are gone and need not be saved. */
void wl_store_mark_complete(WlStore *store);
