/* Places in a file's bytes. As for clang and the language server protocol, a line ends with LF,
 * CRLF or a lone CR. Lines and columns start at 1, and columns count bytes unless a name says
 * otherwise. */
#pragma once

#include <glib.h>

typedef struct WlLines WlLines;

typedef struct {
    guint line, column;
} WlPosition;

WlLines *wl_lines_new(GBytes *text);
void wl_lines_free(WlLines *lines);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlLines, wl_lines_free)

/* A line without its ending; empty past the last. The caller frees it. */
char *wl_lines_text(const WlLines *lines, guint line);

/* The file's own line ending. */
const char *wl_lines_ending(const WlLines *lines);

/* The offset of a line, or the size of the text if it has no such line. */
gsize wl_lines_start(const WlLines *lines, guint line);

/* -1 if the text has no such place. */
gssize wl_lines_offset(const WlLines *lines, WlPosition position);

/* The reverse. */
WlPosition wl_lines_position(const WlLines *lines, gsize offset);

/* The column at which the name that starts at `position` ends; at least one character on, unless
 * the line ends first. */
guint wl_lines_name_end(const WlLines *lines, WlPosition position);

/* The column in UTF-16 units, in which a byte that is not UTF-8 is one and a BOM is none. */
guint wl_lines_utf16_column(const WlLines *lines, WlPosition position);

/* Where `text` ends if it starts at `start`. */
WlPosition wl_position_after(WlPosition start, const char *text);
