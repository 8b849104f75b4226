/* A file's text and the changes that are planned for it. */
#pragma once

#include "rules/core/finding.h"
#include "text/lines.h"

typedef struct {
    gsize start, end;
    const char *text; /* borrowed from the edit */
} WlChange;

typedef struct {
    GBytes *text;
    WlLines *lines;
    GArray *changes; /* of WlChange: in order, and no two overlap */
} WlPatch;

WlPatch *wl_patch_new(GBytes *text);
void wl_patch_free(WlPatch *patch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlPatch, wl_patch_free)

/* Fails if the text does not hold the edit's `old_text`, or if another change is in the way. An
 * edit that was taken before succeeds again, and changes nothing more. */
gboolean wl_patch_accepts(const WlPatch *patch, const WlEdit *edit);
void wl_patch_add(WlPatch *patch, const WlEdit *edit);

/* The patched text. The caller frees it. */
GString *wl_patch_result(const WlPatch *patch);

/* Appends a unified diff that `git apply` and `patch -p1` read. */
void wl_patch_print_diff(GString *out, const WlPatch *patch, const char *path);
