/* Changes to the text that libclang sees. They keep every line's number, and are made and undone in
 * terms of the file as it is on disk, so nothing after the parse knows of them. */
#pragma once

#include "ir/ir.h"
#include "text/source.h"

typedef struct WlEdits WlEdits;

WlEdits *wl_edits_new(void);
void wl_edits_free(WlEdits *edits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlEdits, wl_edits_free)

/* The edits of one source. */
WlEdits *wl_edits_copy(const WlEdits *edits, const WlSource *source);

/* These return FALSE if the change had been made already. Sources must outlive the edits. */
gboolean wl_edits_insert_before(WlEdits *edits, const WlSource *source, guint token,
                                const char *text);
gboolean wl_edits_insert_after(WlEdits *edits, const WlSource *source, guint token,
                               const char *text);

/* Turns the tokens from `first` to `last` into spaces, along with what was inserted among them.
 * Directives between them stay. */
gboolean wl_edits_blank(WlEdits *edits, const WlSource *source, guint first, guint last);
gboolean wl_edits_replace(WlEdits *edits, const WlSource *source, guint first, guint last,
                          const char *text);

/* Blanks all from offset `start` to `end`, comments and directives too. */
void wl_edits_blank_bytes(WlEdits *edits, const WlSource *source, guint start, guint end);

GBytes *wl_edits_apply(const WlEdits *edits, const WlSource *source);

/* From an offset in the edited text. Inserted text maps to where it was inserted. */
guint wl_edits_original_offset(const WlEdits *edits, const WlSource *source, guint offset);

/* Gives a module of the edited text its true columns, and drops quoted text that is not true. */
void wl_edits_restore(const WlEdits *edits, WlModule *module);
