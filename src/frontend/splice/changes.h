/* An edit that only changes the bodies of functions, and appends new functions. */
#pragma once

#include "frontend/clang/edits.h"
#include "frontend/clang/include_graph.h"
#include "ir/line_map.h"
#include "text/tokens.h"

typedef struct {
    WlTokenRange before, after; /* from brace to brace */
    gboolean is_changed;
} WlBodyText;

typedef struct {
    const WlSource *before, *after;
    GArray *bodies; /* of WlBodyText, in order; none lies inside another */
    guint appended; /* the offset in `after` where the old text ends */
    WlLineMap *lines;
} WlChanges;

/* `opens_body` has a flag for each token of `before`, the last text of the graph's main file. NULL
 * if the edit did more, or may change what the other text means. */
WlChanges *wl_changes_find(const WlSource *before, const guint8 *opens_body,
                           const WlIncludeGraph *graph);
void wl_changes_free(WlChanges *changes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlChanges, wl_changes_free)

/* The body that holds a place of the old text or of the new, or NULL. */
const WlBodyText *wl_changes_body_at(const WlChanges *changes, const WlSource *text,
                                     const WlModule *module, WlPlace place);

gboolean wl_changes_appended(const WlChanges *changes, const WlModule *module, WlPlace place);

/* Leaves only WL_HOLLOW_LABEL, and the directives that bear on the text around them. */
void wl_body_hollow(const WlTokenRange *body, WlEdits *edits);
