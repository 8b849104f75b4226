/* Text from the checked tree stays text in all that we write. See also wl_append_printable(). */
#pragma once

#include "report/output.h"

#include <jansson.h>

/* wl_append_printable() into a new string, which the caller frees. */
char *wl_printable(const char *text);

/* Appends `text` so that Markdown shows it as it is, on one line, also in a table's cell. */
void wl_append_markdown(GString *out, const char *text);

/* Bytes that are not UTF-8 become U+FFFD. */
json_t *wl_json_text(const char *text);
json_t *wl_json_texts(const GPtrArray *texts);
json_t *wl_json_path(const char *path, const char *folder);

/* Appends `document` as ASCII, and a newline. Takes the reference. */
void wl_append_json(GString *out, json_t *document);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)
