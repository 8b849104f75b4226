/* Text from the checked tree stays text in all that we write. See also wl_append_printable(). */
#pragma once

#include "base/json.h"
#include "report/output.h"

/* wl_append_printable() into a new string, which the caller frees. */
char *wl_printable(const char *text);

/* Appends `text` so that Markdown shows it as it is, on one line, also in a table's cell. */
void wl_append_markdown(GString *out, const char *text);

/* Appends `document` as ASCII, and a newline. Takes the reference. */
void wl_append_json(GString *out, json_t *document);
