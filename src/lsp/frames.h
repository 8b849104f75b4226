/* The protocol's framing: header lines, an empty line, then `Content-Length` bytes of JSON. */
#pragma once

#include <glib.h>

#define WL_FRAME_MAX_HEADER_BYTES 4096
#define WL_FRAME_MAX_BYTES (128 << 20)

/* Takes the first frame off the bytes that have arrived, and returns its body, which the caller
 * frees. NULL if it is not whole yet; NULL with `error` if no frame can follow. */
GBytes *wl_frame_take(GByteArray *arrived, GError **error);

/* Returns FALSE, with errno set, if the descriptor does not take it all. */
gboolean wl_frame_write(int descriptor, const char *body);
