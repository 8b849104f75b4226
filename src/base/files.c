#include "base/files.h"

#include "base/error.h"
#include "base/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#define PIPE_BYTES 65536

void wl_file_fail(const char *name, GError **error)
{
    const char *cause = g_strerror(errno);
    g_set_error(error, WL_ERROR, WL_ERROR_INPUT, "%s: %s", name, cause);
}

static void fail_as_too_large(const char *name, gsize limit, GError **error)
{
    g_set_error(error, WL_ERROR, WL_ERROR_LIMIT, "%s: larger than the limit of %zu MiB", name,
                limit >> 20);
}

/* `length` holds a guess at first. */
static char *read_to_end(int descriptor, const char *name, gsize limit, gsize *length,
                         GError **error)
{
    gsize size = 0, room = *length + 1;
    g_autofree char *text = g_malloc(room);
    for (gssize count; (count = TEMP_FAILURE_RETRY(read(descriptor, text + size, room - size)));) {
        if (count < 0) {
            wl_file_fail(name, error);
            return NULL;
        }
        size += count;
        if (size > limit) {
            fail_as_too_large(name, limit, error);
            return NULL;
        }
        if (size == room) {
            room = MIN(room * 2, limit + 1);
            text = g_realloc(text, room);
        }
    }
    text[size] = '\0';
    *length = size;
    return g_steal_pointer(&text);
}

GBytes *wl_stream_read(int descriptor, const char *name, gsize limit, GError **error)
{
    gsize size = PIPE_BYTES;
    char *text = read_to_end(descriptor, name, limit, &size, error);
    return text ? g_bytes_new_take(text, size) : NULL;
}

static char *read_regular(const char *path, gsize limit, gsize *length, GError **error)
{
    wl_journal_add(WL_SAW_PATH, path);
    struct stat status;
    if (stat(path, &status) != 0) {
        wl_file_fail(path, error);
        return NULL;
    }
    if (!S_ISREG(status.st_mode)) {
        g_set_error(error, WL_ERROR, WL_ERROR_INPUT, "%s: not a regular file", path);
        return NULL;
    }
    if ((guint64)status.st_size > limit) {
        fail_as_too_large(path, limit, error);
        return NULL;
    }
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        wl_file_fail(path, error);
        return NULL;
    }
    /* The files of /proc claim to be empty, and some never end. */
    *length = status.st_size;
    char *text = *length ? read_to_end(descriptor, path, limit, length, error) : g_strdup("");
    close(descriptor);
    return text;
}

GBytes *wl_file_read(const char *path, gsize limit, GError **error)
{
    gsize size = 0;
    char *text = read_regular(path, limit, &size, error);
    return text ? g_bytes_new_take(text, size) : NULL;
}

char *wl_text_without_bom(GBytes *bytes, gsize *length)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    const gsize skipped =
        size >= strlen(WL_BOM) && memcmp(text, WL_BOM, strlen(WL_BOM)) == 0 ? strlen(WL_BOM) : 0;
    if (length)
        *length = size - skipped;
    return g_string_free(g_string_new_len(size ? text + skipped : "", (gssize)(size - skipped)),
                         FALSE);
}

char *wl_file_read_text(const char *path, gsize limit, gsize *length, GError **error)
{
    g_autoptr(GBytes) bytes = wl_file_read(path, limit, error);
    return bytes ? wl_text_without_bom(bytes, length) : NULL;
}

guint64 wl_content_hash(GBytes *contents)
{
    return XXH3_64bits(g_bytes_get_data(contents, NULL), g_bytes_get_size(contents));
}
