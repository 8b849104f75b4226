/* Data files that are compiled into the program. To embed a folder, declare
 * `extern const WlEmbedded wl_pages;` and add to a meson.build:
 *
 *     sources += custom_target(output: 'pages.c', depfile: 'pages.d',
 *                              command: [embed, 'wl_pages', root / 'rules', '*.md'])
 */
#pragma once

#include <glib.h>

typedef struct {
    const char *name; /* the path within the folder */
    const char *text; /* with a NUL after its `size` bytes */
    gsize size;
} WlEmbeddedFile;

typedef struct {
    const WlEmbeddedFile *files; /* sorted by name */
    guint count;
    const char *digest; /* of all names and contents, in hexadecimal */
} WlEmbedded;

/* NULL if there is no such file. */
const WlEmbeddedFile *wl_embedded_find(const WlEmbedded *embedded, const char *name);
