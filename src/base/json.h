/* Helpers for jansson. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* Bytes that are not UTF-8 become U+FFFD. */
json_t *wl_json_text(const char *text);
json_t *wl_json_texts(const GPtrArray *texts);
json_t *wl_json_path(const char *path, const char *folder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)
