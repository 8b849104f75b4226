/* The files that the editor has open, and what is shown about them. */
#pragma once

#include "lsp/view.h"

typedef struct {
    char *path; /* real */
    json_int_t version;
    gboolean checked; /* it is CUDA, so is analysed itself, not only as a part of others */
    /* An edited file has a second document, later in the list, for what it causes in other files.
     */
    gboolean shows_effects;
    guint64 stale; /* 0 if its view is up to date; the highest is analysed first */

    json_t *view;       /* from its last analysis that could be trusted */
    guint damage;       /* how broken the code was then; G_MAXUINT to trust the next one */
    GHashTable *inputs; /* the set of files that its last analysis read */

    /* From an analysis of code that is more broken: it is shown beside `view`, but only once the
     * typing pauses. */
    json_t *draft;
    gboolean draft_shown;
} WlDocument;

typedef struct {
    WlChannel *channel;
    GPtrArray *documents;
    GHashTable *uris, *unsaved; /* from each document's path to its URI, and to its GBytes */
    json_t *published; /* by real path, each list of diagnostics that was sent and not cleared */
    guint64 clock;
    gboolean shows_markdown; /* in hovers */
} WlWorkspace;

WlWorkspace wl_workspace_open(WlChannel *channel);
void wl_workspace_clear(WlWorkspace *workspace);

/* By a TextDocumentIdentifier; NULL if it is not open. */
WlDocument *wl_workspace_find(const WlWorkspace *workspace, const json_t *identifier);

/* The document of a real path, or NULL. */
WlDocument *wl_workspace_at(const WlWorkspace *workspace, const char *path);

/* The protocol's notifications, by their parameters. No run may be in progress. */
void wl_workspace_did_open(WlWorkspace *workspace, const json_t *parameters);
void wl_workspace_did_change(WlWorkspace *workspace, const json_t *parameters);
void wl_workspace_did_save(WlWorkspace *workspace, const json_t *parameters);
void wl_workspace_did_close(WlWorkspace *workspace, const json_t *parameters);
void wl_workspace_did_change_outside(WlWorkspace *workspace, const json_t *parameters);

/* The document to analyse next, or NULL. */
WlDocument *wl_workspace_stalest(const WlWorkspace *workspace);

/* Takes in the analysis of a document, and publishes what it changes. */
void wl_workspace_accept(WlWorkspace *workspace, WlDocument *document, WlResults *results);

/* Whether a draft waits for a pause; and showing those that do. */
gboolean wl_workspace_has_drafts(const WlWorkspace *workspace);
void wl_workspace_show_drafts(WlWorkspace *workspace);

/* One of the lists of `file`, over all documents' views, each item once. The caller frees it. */
json_t *wl_workspace_gather(const WlWorkspace *workspace, const char *file, const char *list);

/* Sends the diagnostics of each file for which they changed, and in any case those of `always`,
 * which may be NULL. */
void wl_workspace_publish(WlWorkspace *workspace, const WlDocument *always);
