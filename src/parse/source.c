#include "parse/source.h"

#include "base/error.h"
#include "parse/lexer.h"
#include "parse/tokens.h"

#include <errno.h>
#include <sys/stat.h>
#include <xxhash.h>

static gboolean check_size(const char *path, guint64 size, GError **error)
{
    if (size <= WL_SOURCE_SIZE_LIMIT)
        return TRUE;
    g_set_error(error, WL_ERROR, WL_ERROR_LIMIT,
                "%s: is larger than the limit of %d MiB for a source file; exclude or split it",
                path, WL_SOURCE_SIZE_LIMIT >> 20);
    return FALSE;
}

static GBytes *refuse(const char *path, const char *cause, GError **error)
{
    g_set_error(error, WL_ERROR, WL_ERROR_INPUT, "%s: %s", path, cause);
    return NULL;
}

GBytes *wl_source_read(const char *path, GError **error)
{
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0)
        return refuse(path, g_strerror(errno), error);
    if (!S_ISREG(status.st_mode))
        return refuse(path, "is not a regular file", error);
    if (!check_size(path, status.st_size, error))
        return NULL;
    /* Files of /proc claim to be empty, and reading some of them blocks. */
    if (status.st_size == 0)
        return g_bytes_new_static("", 0);
    char *text = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &text, &size, NULL))
        return refuse(path, "cannot be read", error);
    return g_bytes_new_take(text, size);
}

/* Compilers pass over a stray NUL, so only a file that is full of them is refused. */
static const char *why_not_source(const guint8 *text, gsize size)
{
    const gsize sample = MIN(size, 1024);
    gsize zeros[2] = {0, 0};
    for (gsize i = 0; i < sample; i++)
        zeros[i % 2] += text[i] == 0;
    const gboolean marked = size >= 2 && text[0] + text[1] == 0xff + 0xfe;
    if (marked || (MAX(zeros[0], zeros[1]) > sample / 3 && MIN(zeros[0], zeros[1]) == 0))
        return "is saved as UTF-16, which nvcc cannot read either; save it as UTF-8";
    gsize controls = 0;
    for (gsize i = 0; i < sample; i++)
        controls += text[i] < '\t' || (text[i] > '\r' && text[i] < ' ');
    if (controls > 2 && controls > sample / 32)
        return "is a binary file, not source code";
    return NULL;
}

static void find_lines(WlSource *source)
{
    const char *text = source->text;
    source->line_starts = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint32 i = 0; i <= source->size; i++) {
        if (i == 0 || text[i - 1] == '\n' ||
            (text[i - 1] == '\r' && (i == source->size || text[i] != '\n')))
            g_array_append_val(source->line_starts, i);
    }
}

static void clear_include(gpointer include)
{
    g_free(((WlInclude *)include)->name);
}

static void find_includes(WlSource *source)
{
    source->includes = g_array_new(FALSE, FALSE, sizeof(WlInclude));
    g_array_set_clear_func(source->includes, clear_include);
    source->computed = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < source->tokens->len; i++) {
        const WlToken *token = wl_token(source, i);
        if (!token->in_directive || !wl_token_names_header(source, i))
            continue;
        if (token->kind != WL_TOKEN_STRING || token->length < 3) {
            g_array_append_val(source->computed, i);
            continue;
        }
        const char *text = source->text + token->offset;
        const WlInclude include = {g_strndup(text + 1, token->length - 2), i, text[0] == '"'};
        g_array_append_val(source->includes, include);
    }
}

WlSource *wl_source_new(const char *path, GBytes *bytes, GError **error)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    if (size == 0)
        text = "";
    if (!check_size(path, size, error))
        return NULL;
    const char *cause = why_not_source((const guint8 *)text, size);
    if (cause) {
        refuse(path, cause, error);
        return NULL;
    }
    WlSource *source = g_rc_box_new0(WlSource);
    source->path = g_strdup(path);
    source->bytes = g_bytes_ref(bytes);
    source->text = text;
    source->size = size;
    source->hash = XXH3_64bits(text, size);
    wl_lex(source);
    find_lines(source);
    find_includes(source);
    return source;
}

WlSource *wl_source_ref(WlSource *source)
{
    return g_rc_box_acquire(source);
}

static void clear_source(gpointer data)
{
    WlSource *source = data;
    g_free(source->path);
    g_bytes_unref(source->bytes);
    g_array_unref(source->tokens);
    g_array_unref(source->includes);
    g_array_unref(source->computed);
    g_array_unref(source->line_starts);
}

void wl_source_unref(WlSource *source)
{
    g_rc_box_release_full(source, clear_source);
}

void wl_source_locate(const WlSource *source, guint offset, guint32 *line, guint32 *column)
{
    guint low = 0;
    for (guint high = source->line_starts->len; high - low > 1;) {
        const guint middle = (low + high) / 2;
        if (g_array_index(source->line_starts, guint32, middle) <= offset)
            low = middle;
        else
            high = middle;
    }
    *line = low + 1;
    *column = offset - g_array_index(source->line_starts, guint32, low) + 1;
}

guint wl_source_offset(const WlSource *source, guint line, guint column)
{
    if (line == 0 || line > source->line_starts->len)
        return source->size;
    return g_array_index(source->line_starts, guint32, line - 1) + column - 1;
}
