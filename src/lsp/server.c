/* One thread takes turns: it handles every message that has arrived, then lets the workers analyse
 * the document that changed last until they finish or the next message comes. */
#include "lsp/server.h"

#include "index/file_kind.h"
#include "lsp/analysis.h"
#include "lsp/queries.h"

#include <signal.h>

enum {
    PAUSE_MILLISECONDS = 3000,  /* without an edit, after which broken code is not half-typed */
    EFFECTS_MILLISECONDS = 300, /* without an edit, so that other files do not hold up typing */
    FULL_SYNC = 1,
};

typedef enum {
    STARTING,
    SERVING,
    SHUT_DOWN,
} Phase;

typedef struct {
    const WlOptions *options;
    WlSession *session;
    WlChannel channel;
    WlWorkspace workspace;
    Phase phase;
    json_t *client; /* its capabilities */
    WlLspAnalysis *analysis;
    WlDocument *analysed;
    json_t *waiting; /* requests about documents whose analysis is yet to come */
    gint64 last_change;
    /* While someone types in one source, and the editor watches the others, their project is kept.
     */
    const WlDocument *typed_in;
    WlProject *project;
} Server;

static const struct {
    const char *method;
    WlQuery *answer;
} queries[] = {
    {"textDocument/hover", wl_query_hover},
    {"textDocument/inlayHint", wl_query_inlay_hints},
    {"textDocument/codeAction", wl_query_code_actions},
};

static const struct {
    const char *method;
    void (*apply)(WlWorkspace *workspace, const json_t *parameters);
} changes[] = {
    {"textDocument/didOpen", wl_workspace_did_open},
    {"textDocument/didChange", wl_workspace_did_change},
    {"textDocument/didSave", wl_workspace_did_save},
    {"textDocument/didClose", wl_workspace_did_close},
    {"workspace/didChangeWatchedFiles", wl_workspace_did_change_outside},
    {"workspace/didChangeConfiguration", wl_workspace_did_change_outside},
};

static gboolean is_method(const json_t *message, const char *method)
{
    return g_strcmp0(json_string_value(json_object_get(message, "method")), method) == 0;
}

static WlQuery *query_of(const json_t *request)
{
    for (guint i = 0; i < G_N_ELEMENTS(queries); i++) {
        if (is_method(request, queries[i].method))
            return queries[i].answer;
    }
    return NULL;
}

static void answer_waiting(Server *server)
{
    for (size_t i = 0; i < json_array_size(server->waiting);) {
        const json_t *request = json_array_get(server->waiting, i);
        const json_t *parameters = json_object_get(request, "params");
        const WlDocument *document =
            wl_workspace_find(&server->workspace, json_object_get(parameters, "textDocument"));
        if (document && document->stale) {
            i++;
            continue;
        }
        wl_channel_reply(
            &server->channel, json_object_get(request, "id"),
            document ? query_of(request)(&server->workspace, document->path, parameters) : NULL);
        json_array_remove(server->waiting, i);
    }
}

/* Refuses the waiting requests that have this id, or are about the document of this URI. */
static void drop_waiting(Server *server, const json_t *id, const json_t *uri)
{
    for (size_t i = json_array_size(server->waiting); i-- > 0;) {
        const json_t *request = json_array_get(server->waiting, i);
        json_t *own_id = json_object_get(request, "id");
        if (json_equal(id, own_id))
            wl_channel_refuse(&server->channel, own_id, WL_RPC_CANCELLED, "cancelled");
        else if (json_equal(uri, wl_json_at(request, "params", "textDocument", "uri", NULL)))
            wl_channel_refuse(&server->channel, own_id, WL_RPC_CONTENT_MODIFIED,
                              "the text changed");
        else
            continue;
        json_array_remove(server->waiting, i);
    }
}

static gboolean prefers_markdown(const json_t *client)
{
    const json_t *formats = wl_json_at(client, "textDocument", "hover", "contentFormat", NULL);
    return g_strcmp0(json_string_value(json_array_get(formats, 0)), "markdown") == 0;
}

static json_t *initialize(Server *server, const json_t *request)
{
    server->phase = SERVING;
    server->client = json_incref(wl_json_at(request, "params", "capabilities", NULL));
    server->workspace.shows_markdown = prefers_markdown(server->client);
    json_t *capabilities = json_pack("{ss s{sb si sb} sb sb s{s[s]}}", "positionEncoding", "utf-16",
                                     "textDocumentSync", "openClose", TRUE, "change", FULL_SYNC,
                                     "save", TRUE, "hoverProvider", TRUE, "inlayHintProvider", TRUE,
                                     "codeActionProvider", "codeActionKinds", "quickfix");
    return json_pack("{so s{ss ss}}", "capabilities", capabilities, "serverInfo", "name",
                     "warplint", "version", WL_VERSION);
}

static gboolean watches_files(const json_t *client)
{
    return json_is_true(
        wl_json_at(client, "workspace", "didChangeWatchedFiles", "dynamicRegistration", NULL));
}

static void watch_files(Server *server)
{
    if (!watches_files(server->client))
        return;
    json_t *watchers = json_pack(
        "[{ss} {ss}]", "globPattern", "**/*.{cu,cuh,h,hpp,inl,c,cc,cpp,cmake}", "globPattern",
        "**/{.warplint*,compile_commands.json,CMakeLists.txt,Makefile,meson.build,setup.py}");
    wl_channel_request(&server->channel, "client/registerCapability",
                       json_pack("{s[{ss ss s{so}}]}", "registrations", "id", "files", "method",
                                 "workspace/didChangeWatchedFiles", "registerOptions", "watchers",
                                 watchers));
}

static void drop_analysis(Server *server)
{
    g_clear_pointer(&server->analysis, wl_lsp_analysis_free);
}

static void shut_down(Server *server)
{
    drop_analysis(server);
    while (json_array_size(server->waiting)) {
        g_autoptr(json_t) first = json_incref(json_array_get(server->waiting, 0));
        drop_waiting(server, json_object_get(first, "id"), NULL);
    }
    server->phase = SHUT_DOWN;
}

static void handle_request(Server *server, json_t *request, json_t *id)
{
    WlChannel *channel = &server->channel;
    if (server->phase == STARTING && is_method(request, "initialize")) {
        wl_channel_reply(channel, id, initialize(server, request));
    } else if (server->phase == STARTING) {
        wl_channel_refuse(channel, id, WL_RPC_NOT_INITIALIZED, "initialize must come first");
    } else if (server->phase == SHUT_DOWN || is_method(request, "initialize")) {
        wl_channel_refuse(channel, id, WL_RPC_INVALID_REQUEST, "it is too late for this request");
    } else if (is_method(request, "shutdown")) {
        shut_down(server);
        wl_channel_reply(channel, id, NULL);
    } else if (query_of(request)) {
        json_array_append(server->waiting, request);
    } else {
        wl_channel_refuse(channel, id, WL_RPC_METHOD_NOT_FOUND, "no such method");
    }
}

/* The editor does not watch every file that counts, so a pause ends the kept project too. */
static void follow_typing(Server *server, const json_t *change)
{
    const WlDocument *document =
        is_method(change, "textDocument/didChange") && watches_files(server->client)
            ? wl_workspace_find(&server->workspace,
                                wl_json_at(change, "params", "textDocument", NULL))
            : NULL;
    const gint64 now = g_get_monotonic_time();
    if (document != server->typed_in || now - server->last_change > PAUSE_MILLISECONDS * 1000L)
        g_clear_pointer(&server->project, wl_project_free);
    server->typed_in = document && wl_path_kind(document->path) != WL_FILE_OTHER ? document : NULL;
    server->last_change = now;
}

static void handle_notification(Server *server, const json_t *message)
{
    const json_t *parameters = json_object_get(message, "params");
    if (is_method(message, "initialized"))
        watch_files(server);
    else if (is_method(message, "$/cancelRequest"))
        drop_waiting(server, json_object_get(parameters, "id"), NULL);
    else if (is_method(message, "textDocument/didChange"))
        drop_waiting(server, NULL, wl_json_at(parameters, "textDocument", "uri", NULL));
    for (guint i = 0; i < G_N_ELEMENTS(changes); i++) {
        if (!is_method(message, changes[i].method))
            continue;
        drop_analysis(server);
        follow_typing(server, message);
        changes[i].apply(&server->workspace, parameters);
    }
}

static void handle(Server *server, json_t *message)
{
    json_t *id = json_object_get(message, "id");
    if (!json_is_string(json_object_get(message, "method"))) {
        const gboolean is_response =
            json_object_get(message, "result") || json_object_get(message, "error");
        if (!is_response)
            wl_channel_refuse(&server->channel, id ? id : json_null(), WL_RPC_INVALID_REQUEST,
                              "a message needs a method");
    } else if (is_method(message, "exit")) {
        server->channel.closed = TRUE;
    } else if (id) {
        handle_request(server, message, id);
    } else if (server->phase == SERVING) {
        handle_notification(server, message);
    }
}

static void analyse_some(Server *server)
{
    if (!server->analysis) {
        server->analysed = wl_workspace_stalest(&server->workspace);
        server->analysis =
            wl_lsp_analysis_start(server->session, server->options, server->workspace.unsaved,
                                  server->analysed->path, server->analysed->shows_effects,
                                  server->analysed == server->typed_in ? &server->project : NULL);
    }
    WlResults *results = wl_lsp_analysis_wait(server->analysis, server->channel.input);
    if (!results)
        return;
    wl_workspace_accept(&server->workspace, server->analysed, results);
    drop_analysis(server);
    /* The editor asks again by itself only for the document that it changed. */
    const WlDocument *next = wl_workspace_stalest(&server->workspace);
    if (g_hash_table_size(server->workspace.uris) > 1 && !server->analysed->shows_effects &&
        (!next || next->shows_effects) &&
        json_is_true(wl_json_at(server->client, "workspace", "inlayHint", "refreshSupport", NULL)))
        wl_channel_request(&server->channel, "workspace/inlayHint/refresh", NULL);
}

/* How long to wait for a message before there is something else to do; -1 if there is nothing. */
static int idle_milliseconds(const Server *server)
{
    if (server->phase != SERVING)
        return -1;
    const WlDocument *next = wl_workspace_stalest(&server->workspace);
    const gint64 waited = (g_get_monotonic_time() - server->last_change) / 1000;
    if (next)
        return next->shows_effects ? (int)MAX(EFFECTS_MILLISECONDS - waited, 0) : 0;
    return wl_workspace_has_drafts(&server->workspace) ? (int)MAX(PAUSE_MILLISECONDS - waited, 0)
                                                       : -1;
}

static void take_turn(Server *server)
{
    g_autoptr(json_t) message = wl_channel_receive(&server->channel, idle_milliseconds(server));
    if (message)
        handle(server, message);
    else if (server->channel.closed || idle_milliseconds(server) != 0)
        return;
    else if (wl_workspace_stalest(&server->workspace))
        analyse_some(server);
    else
        wl_workspace_show_drafts(&server->workspace);
    answer_waiting(server);
}

gboolean wl_lsp_serve(const WlOptions *options, WlSession *session, int input, int output,
                      GError **error)
{
    signal(SIGPIPE, SIG_IGN);
    Server server = {
        .options = options,
        .session = session,
        .channel = wl_channel_open(input, output),
        .waiting = json_array(),
    };
    server.workspace = wl_workspace_open(&server.channel);
    while (!server.channel.closed)
        take_turn(&server);

    if (server.channel.error)
        g_propagate_error(error, g_steal_pointer(&server.channel.error));
    drop_analysis(&server);
    wl_project_free(server.project);
    wl_workspace_clear(&server.workspace);
    wl_channel_clear(&server.channel);
    json_decref(server.waiting);
    json_decref(server.client);
    return server.phase == SHUT_DOWN;
}
