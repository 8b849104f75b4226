/* A file's bytes and tokens, before any preprocessing. Read-only once made. */
#pragma once

#include "text/lexer.h"
#include "text/lines.h"

#define WL_SOURCE_SIZE_LIMIT (32 << 20)

/* An `#include` or `__has_include` that spells its header out. */
typedef struct {
    char *name;
    guint token;
    gboolean quoted;
    gboolean next; /* `#include_next` or `__has_include_next` */
} WlInclude;

typedef struct {
    char *path;
    GBytes *bytes;
    const char *text;
    guint size;
    guint64 hash;
    WlLines *lines;
    GArray *tokens;     /* of WlToken, less the comments */
    GArray *comments;   /* of WlToken */
    GArray *includes;   /* of WlInclude */
    GArray *computed;   /* of guint: the tokens where a macro stands for a header's name */
    GHashTable *macros; /* the set of the names that follow a `define` */
} WlSource;

/* Fails for anything but a regular file within the size limit, without blocking on it. */
GBytes *wl_source_read(const char *path, GError **error);

/* Fails, naming the cause, if no compiler would take `bytes` for source code. */
gboolean wl_source_check(const char *path, GBytes *bytes, GError **error);

/* Any bytes will do. */
WlSource *wl_source_new(const char *path, GBytes *bytes);
WlSource *wl_source_ref(WlSource *source);
void wl_source_unref(WlSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlSource, wl_source_unref)

/* Lines and byte columns start at 1. */

guint wl_source_offset(const WlSource *source, guint line, guint column);
