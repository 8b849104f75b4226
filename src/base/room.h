#pragma once

#include <glib.h>

/* Whether a file as large as a precompiled header can be written in `folder`. It must be known
 * beforehand, as clang aborts when a write fails. */
gboolean wl_folder_has_room(const char *folder);
