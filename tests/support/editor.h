/* A client of `warplint lsp`, as a fixture. It starts within the folder of tree.h. Parameters are
 * JSON in which ' stands for ", and whatever goes wrong fails the test. */
#pragma once

#include "lsp/channel.h"
#include "tree.h"

typedef struct {
    GPid pid;
    WlChannel channel;
    json_t *diagnostics; /* by file name, the parameters of the last publishDiagnostics */
    guint published;     /* how many there were */
    int version;
} WlEditor;

extern WlEditor wl_editor;

/* The server has yet to be initialised. */
void wl_editor_start(void);
void wl_editor_initialize(void);

/* Says `exit`, and returns the server's exit status. */
int wl_editor_exit(void);

void wl_editor_notify(const char *method, const char *parameters);

/* The next message that is no notification; the caller frees it. */
json_t *wl_editor_response(void);
json_t *wl_editor_ask(const char *method, const char *parameters);

/* A request about an open file, with `more` parameters. Returns its result; the caller frees it. */
json_t *wl_editor_query(const char *method, const char *name, const char *more);

/* didOpen, didChange, didSave or didClose. The last two ignore `text`. */
void wl_editor_tell(const char *event, const char *name, const char *text);

/* Waits for the analysis of `name`, then expects the diagnostics of `shown`: `LINE:CODE`, with
 * lines from 0 and spaces between. */
void wl_editor_expect(const char *name, const char *shown, const char *diagnostics);

/* Waits for one more publishDiagnostics. */
void wl_editor_await_diagnostics(void);
