/* All that the editor may ask about one analysis, ready to send. It holds nothing of the run, and
 * follows edits, so it can answer while the text is too broken to analyse.
 *
 * A view is a JSON object from each file's real path to its lists. Each item of a list has a
 * `range`, by which it is found and moved. */
#pragma once

#include "driver/results.h"
#include "lsp/channel.h"
#include "text/sources.h"

#define WL_VIEW_DIAGNOSTICS "diagnostics" /* Diagnostic */
#define WL_VIEW_HOVERS "hovers"           /* Hover */
#define WL_VIEW_HINTS "hints"             /* InlayHint, at the end of its range */
#define WL_VIEW_ACTIONS "actions"         /* CodeAction, with the range of its diagnostic */

/* A view while it is being made. */
typedef struct {
    json_t *view;
    WlSources *sources;
    GHashTable *uris; /* real path to the editor's spelling, for the files that it has open */
} WlViewBuilder;

/* `document` is the file that was asked about, which gets the run's failures. */
json_t *wl_view_new(const WlResults *results, const char *document, GHashTable *uris,
                    gboolean with_figures);

/* Borrowed; NULL, which is an empty array to jansson, if there is no such list. */
json_t *wl_view_list(const json_t *view, const char *file, const char *list);

/* Takes `item`. */
void wl_view_add(json_t *view, const char *file, const char *list, json_t *item);

/* Moves the view's places in `file`, which has `uri`, from the text `before` to the text `after`,
 * and drops its actions. */
void wl_view_follow_edit(json_t *view, const char *file, const char *uri, GBytes *before,
                         GBytes *after);

/* Whether two Ranges meet, ends included. */
gboolean wl_ranges_meet(const json_t *a, const json_t *b);

/* The parts of wl_view_new(). */
void wl_view_add_actions(const WlViewBuilder *builder, const WlFinding *finding,
                         json_t *diagnostic);
void wl_view_add_figures(const WlViewBuilder *builder, const WlUnitResult *result);

/* Each makes a new value. */
json_t *wl_view_range(const WlViewBuilder *builder, const char *file, WlPosition start,
                      WlPosition end);
json_t *wl_view_uri(GHashTable *uris, const char *file);
