#include "text/source.h"

#include "base/error.h"
#include "base/files.h"
#include "text/tokens.h"

static void refuse_as_too_large(const char *path, GError **error)
{
    g_set_error(error, WL_ERROR, WL_ERROR_LIMIT,
                "%s: is larger than the limit of %d MiB for a source file; exclude or split it",
                path, WL_SOURCE_SIZE_LIMIT >> 20);
}

GBytes *wl_source_read(const char *path, GError **error)
{
    g_autoptr(GError) cause = NULL;
    GBytes *bytes = wl_file_read(path, WL_SOURCE_SIZE_LIMIT, &cause);
    if (g_error_matches(cause, WL_ERROR, WL_ERROR_LIMIT))
        refuse_as_too_large(path, error);
    else if (cause)
        g_propagate_error(error, g_steal_pointer(&cause));
    return bytes;
}

/* Compilers pass over a stray NUL, so only a file that is full of them is refused. */
static const char *why_not_source(const guint8 *text, gsize size)
{
    static const char lfs_pointer[] = "version https://git-lfs.";
    if (size >= strlen(lfs_pointer) && memcmp(text, lfs_pointer, strlen(lfs_pointer)) == 0)
        return "is a Git LFS pointer, not the source; fetch the file with 'git lfs pull'";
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

static void find_tokens(WlSource *source)
{
    source->tokens = g_array_sized_new(FALSE, FALSE, sizeof(WlToken), source->size / 6);
    WlLexer lexer = wl_lexer_start(source->text, source->size);
    source->comments = g_array_new(FALSE, FALSE, sizeof(WlToken));
    for (WlToken token; wl_lexer_next(&lexer, &token);)
        g_array_append_val(token.kind == WL_TOKEN_COMMENT ? source->comments : source->tokens,
                           token);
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
        if (!token->names_header)
            continue;
        if (token->kind != WL_TOKEN_STRING || token->length < 3) {
            g_array_append_val(source->computed, i);
            continue;
        }
        const char *text = source->text + token->offset;
        const WlInclude include = {g_strndup(text + 1, token->length - 2), i, text[0] == '"',
                                   wl_token_is(source, i - 1, "include_next") ||
                                       wl_token_is(source, i - 2, "__has_include_next")};
        g_array_append_val(source->includes, include);
    }
}

static void find_macros(WlSource *source)
{
    source->macros = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint offset = 0;
    for (guint at; (at = wl_token_search(source, "define", &offset)) != WL_NO_TOKEN;)
        if (wl_token_is(source, at, "define"))
            g_hash_table_add(source->macros, wl_token_text(source, at + 1));
}

gboolean wl_source_check(const char *path, GBytes *bytes, GError **error)
{
    gsize size = 0;
    const guint8 *text = g_bytes_get_data(bytes, &size);
    if (size > WL_SOURCE_SIZE_LIMIT) {
        refuse_as_too_large(path, error);
        return FALSE;
    }
    const char *cause = why_not_source(text, size);
    if (cause)
        g_set_error(error, WL_ERROR, WL_ERROR_INPUT, "%s: %s", path, cause);
    return !cause;
}

WlSource *wl_source_new(const char *path, GBytes *bytes)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    WlSource *source = g_rc_box_new0(WlSource);
    source->path = g_strdup(path);
    source->bytes = g_bytes_ref(bytes);
    source->text = size ? text : "";
    source->size = size;
    source->hash = wl_content_hash(bytes);
    source->lines = wl_lines_new(bytes);
    find_tokens(source);
    find_includes(source);
    find_macros(source);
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
    g_array_unref(source->comments);
    g_array_unref(source->includes);
    g_array_unref(source->computed);
    g_hash_table_unref(source->macros);
    wl_lines_free(source->lines);
}

void wl_source_unref(WlSource *source)
{
    g_rc_box_release_full(source, clear_source);
}

guint wl_source_offset(const WlSource *source, guint line, guint column)
{
    return MIN(wl_lines_start(source->lines, line) + MAX(column, 1) - 1, source->size);
}
