#include "editor.h"

#include <check.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

WlEditor wl_editor;

void wl_editor_start(void)
{
    const char *const argv[] = {g_getenv("WL_PROGRAM"), "lsp", "--arch", "sm_80",
                                "--no-toolkit",         NULL};
    int input, output;
    wl_editor = (WlEditor){.diagnostics = json_object()};
    (void)signal(SIGPIPE, SIG_IGN);
    ck_assert(g_spawn_async_with_pipes(NULL, (char **)argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL,
                                       NULL, &wl_editor.pid, &output, &input, NULL, NULL));
    wl_editor.channel = wl_channel_open(input, output);
}

void wl_editor_initialize(void)
{
    g_autoptr(json_t) response = wl_editor_ask("initialize", "{'capabilities': {}}");
    ck_assert(json_is_true(wl_json_at(response, "result", "capabilities", "hoverProvider", NULL)));
    wl_editor_notify("initialized", "{}");
}

int wl_editor_exit(void)
{
    wl_editor_notify("exit", "{}");
    int status;
    ck_assert_int_eq(waitpid(wl_editor.pid, &status, 0), wl_editor.pid);
    close(wl_editor.channel.input);
    close(wl_editor.channel.output);
    wl_channel_clear(&wl_editor.channel);
    json_decref(wl_editor.diagnostics);
    ck_assert(WIFEXITED(status));
    return WEXITSTATUS(status);
}

static json_t *parsed(const char *parameters)
{
    g_autofree char *text = g_strdelimit(g_strdup(parameters), "'", '"');
    json_t *value = json_loads(text, JSON_DECODE_ANY, NULL);
    ck_assert_msg(value, "%s", text);
    return value;
}

void wl_editor_notify(const char *method, const char *parameters)
{
    wl_channel_notify(&wl_editor.channel, method, parsed(parameters));
}

/* NULL if it was a notification. */
static json_t *receive(void)
{
    json_t *message = wl_channel_receive(&wl_editor.channel, -1);
    ck_assert_msg(message, "the server has gone");
    if (json_object_get(message, "id"))
        return message;
    const char *uri = json_string_value(wl_json_at(message, "params", "uri", NULL));
    g_autofree char *name = g_uri_unescape_string(strrchr(uri, '/') + 1, NULL);
    json_object_set(wl_editor.diagnostics, name, json_object_get(message, "params"));
    wl_editor.published++;
    json_decref(message);
    return NULL;
}

void wl_editor_await_diagnostics(void)
{
    ck_assert_ptr_null(receive());
}

json_t *wl_editor_response(void)
{
    json_t *response = NULL;
    while (!response)
        response = receive();
    return response;
}

json_t *wl_editor_ask(const char *method, const char *parameters)
{
    wl_channel_request(&wl_editor.channel, method, parsed(parameters));
    return wl_editor_response();
}

static json_t *identifier_of(const char *name)
{
    g_autofree char *path = g_canonicalize_filename(name, NULL);
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    return json_pack("{ss}", "uri", uri);
}

json_t *wl_editor_query(const char *method, const char *name, const char *more)
{
    json_t *parameters = parsed(more);
    json_object_set_new(parameters, "textDocument", identifier_of(name));
    g_autofree char *full_name = g_strconcat("textDocument/", method, NULL);
    wl_channel_request(&wl_editor.channel, full_name, parameters);
    g_autoptr(json_t) response = wl_editor_response();
    ck_assert_ptr_nonnull(json_object_get(response, "result"));
    return json_incref(json_object_get(response, "result"));
}

void wl_editor_tell(const char *event, const char *name, const char *text)
{
    json_t *document = identifier_of(name);
    json_t *parameters = json_pack("{so}", "textDocument", document);
    json_object_set_new(document, "version", json_integer(++wl_editor.version));
    if (g_str_equal(event, "didOpen"))
        json_object_set_new(document, "text", json_string(text));
    if (g_str_equal(event, "didChange"))
        json_object_set_new(parameters, "contentChanges", json_pack("[{ss}]", "text", text));
    g_autofree char *method = g_strconcat("textDocument/", event, NULL);
    wl_channel_notify(&wl_editor.channel, method, parameters);
}

void wl_editor_expect(const char *name, const char *shown, const char *diagnostics)
{
    /* A request is answered only after the analysis that is due. */
    json_decref(wl_editor_query("inlayHint", name, "{}"));
    const json_t *list = wl_json_at(wl_editor.diagnostics, shown, "diagnostics", NULL);
    ck_assert_msg(list, "nothing was published for %s", shown);
    g_autoptr(GString) found = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        g_string_append_printf(
            found, "%s%d:%s", i ? " " : "",
            (int)json_integer_value(wl_json_at(item, "range", "start", "line", NULL)),
            json_string_value(json_object_get(item, "code")));
    }
    ck_assert_str_eq(found->str, diagnostics);
}
