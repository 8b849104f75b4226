/* The files as one run sees them: each is read, hashed, lexed or examined once. */
#pragma once

#include "text/source.h"

/* Larger files count as unreadable. */
#define WL_SOURCES_MAX_BYTES (256 << 20)

typedef struct WlSources WlSources;

WlSources *wl_sources_new(void);
void wl_sources_free(WlSources *sources);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlSources, wl_sources_free)

/* An empty table from paths to GBytes, which owns both. */
GHashTable *wl_unsaved_new(void);

/* Has every file read again when it is next asked for. Its tokens are kept if it has not changed.
 */
void wl_sources_refresh(WlSources *sources);

/* Lets `text` stand for a file, or with NULL, its absence. */
void wl_sources_replace(WlSources *sources, const char *path, GBytes *text);

/* Lets the GBytes of `unsaved`, which may be NULL, stand for the files that are its keys. */
void wl_sources_overlay(WlSources *sources, GHashTable *unsaved);

/* Borrowed; NULL unless `path` is a regular file that can be read. */
GBytes *wl_sources_text(WlSources *sources, const char *path);

/* Borrowed. A file that cannot be read is empty. */
const WlSource *wl_sources_lexed(WlSources *sources, const char *path);

static inline const WlLines *wl_lines_of(WlSources *sources, const char *path)
{
    return wl_sources_lexed(sources, path)->lines;
}

/* wl_content_hash() of the text, or 0 if there is none. */
guint64 wl_sources_hash(WlSources *sources, const char *path);

/* Changes with the file's size and time, without reading it; 0 if there is no such file. */
guint64 wl_sources_stamp(WlSources *sources, const char *path);

/* A copy of `path` that lives as long as `sources`; equal paths give the same pointer. */
const char *wl_sources_intern(WlSources *sources, const char *path);
