/* The summaries of a tree's files, kept between runs in one file of the cache. */
#pragma once

#include "base/disk.h"
#include "index/summary.h"

typedef struct WlSummaryCache WlSummaryCache;

/* `cache_folder` may be NULL. A cache file that is damaged or another version's is passed over. */
WlSummaryCache *wl_summary_cache_open(WlDisk *disk, const char *cache_folder, const char *root);

/* Only if that spares the next run more than it costs. Nothing may be asked of it afterwards. */
void wl_summary_cache_save(WlSummaryCache *cache);
void wl_summary_cache_close(WlSummaryCache *cache);

/* `path` is the disk's. A file that cannot be read has an empty summary. The cache owns it. */
const WlSummary *wl_summary_cache_get(WlSummaryCache *cache, const char *path);

/* Says that every file of the tree was asked for, so the others are gone and need not be saved. */
void wl_summary_cache_mark_complete(WlSummaryCache *cache);

/* How many files the tree had when a run last asked for all of them; 0 if none has. */
guint wl_summary_cache_tree_size(const WlSummaryCache *cache);

/* Frees the summaries of unsaved files, whose texts may have changed. */
void wl_summary_cache_forget_unsaved(WlSummaryCache *cache);
