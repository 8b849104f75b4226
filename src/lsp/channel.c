#include "lsp/channel.h"

#include "base/error.h"
#include "base/regex.h"
#include "lsp/frames.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

WlChannel wl_channel_open(int input, int output)
{
    return (WlChannel){.input = input, .output = output, .arrived = g_byte_array_new()};
}

void wl_channel_clear(WlChannel *channel)
{
    g_byte_array_unref(channel->arrived);
    g_clear_error(&channel->error);
}

static void break_off(WlChannel *channel)
{
    if (!channel->closed && errno != EPIPE)
        g_set_error(&channel->error, WL_ERROR, WL_ERROR_SYSTEM, "lost the editor: %s",
                    g_strerror(errno));
    channel->closed = TRUE;
}

/* Returns whether any bytes came. */
static gboolean read_more(WlChannel *channel, int milliseconds)
{
    if (poll(&(struct pollfd){channel->input, POLLIN, 0}, 1, milliseconds) <= 0)
        return FALSE;
    guint8 bytes[1 << 16];
    const ssize_t count = read(channel->input, bytes, sizeof bytes);
    if (count > 0)
        g_byte_array_append(channel->arrived, bytes, count);
    else if (count == 0)
        channel->closed = TRUE;
    else if (errno != EINTR && errno != EAGAIN)
        break_off(channel);
    return count > 0;
}

/* JSON allows half of a surrogate pair, as a UTF-16 buffer may hold, but jansson does not. U+FFFD
 * takes as many units. Whole pairs and escaped backslashes are passed over. */
static const char lone_surrogate[] = "(?i)\\\\(?:\\\\|ud[89ab][\\da-f]{2}\\\\ud[c-f][\\da-f]{2})(*"
                                     "SKIP)(*FAIL)|\\\\ud[89a-f][\\da-f]{2}";

static json_t *decode(WlChannel *channel, GBytes *body)
{
    gsize size;
    const char *bytes = g_bytes_get_data(body, &size);
    /* Some editors send a Latin-1 buffer as it is. */
    g_autofree char *valid = g_utf8_make_valid(size ? bytes : "", (gssize)size);
    g_autofree char *text = wl_regex_replace(lone_surrogate, valid, "\\ufffd");
    json_error_t error;
    json_t *message = json_loads(text, JSON_ALLOW_NUL | JSON_DECODE_ANY, &error);
    if (!message)
        wl_channel_refuse(channel, json_null(), WL_RPC_PARSE_ERROR, error.text);
    return message;
}

json_t *wl_channel_receive(WlChannel *channel, int milliseconds)
{
    while (!channel->closed) {
        g_autoptr(GBytes) body = wl_frame_take(channel->arrived, &channel->error);
        json_t *message = body ? decode(channel, body) : NULL;
        if (message)
            return message;
        if (channel->error)
            channel->closed = TRUE;
        else if (!body && !read_more(channel, milliseconds))
            break;
    }
    return NULL;
}

static void send_message(WlChannel *channel, json_t *message)
{
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    g_autofree char *body = json_dumps(message, JSON_COMPACT);
    json_decref(message);
    if (!wl_frame_write(channel->output, body))
        break_off(channel);
}

void wl_channel_reply(WlChannel *channel, json_t *id, json_t *result)
{
    send_message(channel, json_pack("{sO so?}", "id", id, "result", result));
}

void wl_channel_refuse(WlChannel *channel, json_t *id, WlRpcError code, const char *message)
{
    send_message(channel, json_pack("{sO s{si so}}", "id", id, "error", "code", code, "message",
                                    wl_json_text(message)));
}

void wl_channel_notify(WlChannel *channel, const char *method, json_t *parameters)
{
    send_message(channel, json_pack("{ss so}", "method", method, "params", parameters));
}

void wl_channel_request(WlChannel *channel, const char *method, json_t *parameters)
{
    const json_int_t id = ++channel->requests;
    send_message(channel,
                 json_pack("{sI ss so*}", "id", id, "method", method, "params", parameters));
}

json_t *wl_json_at(const json_t *object, ...)
{
    va_list keys;
    va_start(keys, object);
    for (const char *key; (key = va_arg(keys, const char *));)
        object = json_object_get(object, key);
    va_end(keys);
    return (json_t *)object;
}
