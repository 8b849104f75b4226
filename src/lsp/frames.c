#include "lsp/frames.h"

#include "base/error.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#define HEADER_END "\r\n\r\n"
#define LENGTH_FIELD "Content-Length:"

static gboolean read_length(const char *header, guint64 *length)
{
    g_auto(GStrv) fields = g_strsplit(header, "\r\n", -1);
    for (GStrv field = fields; *field; field++) {
        if (g_ascii_strncasecmp(g_strchug(*field), LENGTH_FIELD, strlen(LENGTH_FIELD)) == 0)
            return g_ascii_string_to_unsigned(g_strstrip(*field + strlen(LENGTH_FIELD)), 10, 0,
                                              WL_FRAME_MAX_BYTES, length, NULL);
    }
    return FALSE;
}

GBytes *wl_frame_take(GByteArray *arrived, GError **error)
{
    const gsize searched = MIN(arrived->len, WL_FRAME_MAX_HEADER_BYTES);
    const guint8 *end =
        searched ? memmem(arrived->data, searched, HEADER_END, strlen(HEADER_END)) : NULL;
    if (!end && searched < WL_FRAME_MAX_HEADER_BYTES)
        return NULL;
    g_autofree char *header = end ? g_strndup((char *)arrived->data, end - arrived->data) : NULL;
    guint64 length = 0;
    if (!header || !read_length(header, &length)) {
        g_set_error(error, WL_ERROR, WL_ERROR_INPUT,
                    "a message from the editor lacks a Content-Length of at most %d MiB",
                    WL_FRAME_MAX_BYTES >> 20);
        return NULL;
    }
    const gsize start = end - arrived->data + strlen(HEADER_END);
    if (arrived->len - start < length)
        return NULL;
    GBytes *body = g_bytes_new(arrived->data + start, length);
    g_byte_array_remove_range(arrived, 0, start + length);
    return body;
}

gboolean wl_frame_write(int descriptor, const char *body)
{
    g_autofree char *frame =
        g_strdup_printf(LENGTH_FIELD " %zu" HEADER_END "%s", strlen(body), body);
    for (gsize done = 0, size = strlen(frame); done < size;) {
        const ssize_t written = write(descriptor, frame + done, size - done);
        if (written >= 0)
            done += written;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){descriptor, POLLOUT, 0}, 1, -1);
        else if (errno != EINTR)
            return FALSE;
    }
    return TRUE;
}
