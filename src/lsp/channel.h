/* JSON-RPC messages to and from the editor. */
#pragma once

#include "report/escape.h"

typedef enum {
    WL_RPC_PARSE_ERROR = -32700,
    WL_RPC_INVALID_REQUEST = -32600,
    WL_RPC_METHOD_NOT_FOUND = -32601,
    WL_RPC_NOT_INITIALIZED = -32002,
    WL_RPC_CANCELLED = -32800,
    WL_RPC_CONTENT_MODIFIED = -32801,
} WlRpcError;

typedef struct {
    int input, output;
    GByteArray *arrived;
    guint requests;
    gboolean closed;
    GError *error; /* why it closed, unless the editor simply left */
} WlChannel;

WlChannel wl_channel_open(int input, int output);
void wl_channel_clear(WlChannel *channel);

/* The next message, which the caller frees. NULL if none comes within `milliseconds` (-1: wait), or
 * once the channel is closed. Bodies that are not JSON are answered here. */
json_t *wl_channel_receive(WlChannel *channel, int milliseconds);

/* These take `result` and `parameters`, and borrow `id`. */
void wl_channel_reply(WlChannel *channel, json_t *id, json_t *result);
void wl_channel_refuse(WlChannel *channel, json_t *id, WlRpcError code, const char *message);
void wl_channel_notify(WlChannel *channel, const char *method, json_t *parameters);

/* For a request whose answer does not matter. `parameters` may be NULL. */
void wl_channel_request(WlChannel *channel, const char *method, json_t *parameters);

/* Follows keys, up to a NULL, through nested objects. NULL if one is absent. */
json_t *wl_json_at(const json_t *object, ...) G_GNUC_NULL_TERMINATED;
