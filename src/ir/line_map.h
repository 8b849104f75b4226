/* Where lines went in an edit that changed nothing else, such as a new comment. */
#pragma once

#include "ir/translation.h"

typedef struct WlLineMap WlLineMap;

WlLineMap *wl_line_map_new(void);
void wl_line_map_free(WlLineMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlLineMap, wl_line_map_free)

/* FALSE if the two differ in more than their lines, or move a line otherwise than the map has it.
 */
gboolean wl_line_map_add(WlLineMap *map, const WlTranslation *before, const WlTranslation *after);

/* Forgets the files in which no line moves. */
void wl_line_map_drop_unmoved(WlLineMap *map);

/* Whether the lines of each file are still apart, and in the same order. */
gboolean wl_line_map_keeps_order(const WlLineMap *map);

/* 0 if no translation has a place on that line. */
guint wl_line_map_follow(const WlLineMap *map, const char *file, guint line);

/* Takes `lines`, the guint32 that each line of the file goes to. */
void wl_line_map_put(WlLineMap *map, const char *file, GArray *lines);
gboolean wl_line_map_has(const WlLineMap *map, const char *file);

/* These leave the files that the map lacks as they are. FALSE if a line is gone, or if one that
 * moves is quoted in a text or may be a value. */
gboolean wl_line_map_move(const WlLineMap *map, const WlTables *tables, WlPlace *place);
gboolean wl_line_map_move_module(const WlLineMap *map, WlModule *module);

/* Whether a string names a line that moves, as in `(lambda at a.cu:3:5)`. */
gboolean wl_line_map_outdates(const WlLineMap *map, const WlTables *tables);
