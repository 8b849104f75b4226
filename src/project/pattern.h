#pragma once

#include <glib.h>

/* Whether a path, given from the patterns' folder, matches patterns that are written as in
 * .gitignore: the last that matches it or a folder above it decides. */
gboolean wl_patterns_match(const GPtrArray *patterns, const char *relative_path);
