#include "text/sources.h"

#include "base/files.h"
#include "base/journal.h"
#include "base/overlay.h"

#include <sys/stat.h>
#include <xxhash.h>

/* A refresh drops all tokens once they are of more source than this. */
#define MAX_KEPT_BYTES (8 << 20)

typedef struct {
    GBytes *text;
    WlSource *lexed;
    guint64 hash, stamp;
    gboolean examined, read;
    char path[];
} Source;

struct WlSources {
    GHashTable *by_path;
};

static void source_free(gpointer data)
{
    Source *source = data;
    g_clear_pointer(&source->text, g_bytes_unref);
    g_clear_pointer(&source->lexed, wl_source_unref);
    g_free(source);
}

WlSources *wl_sources_new(void)
{
    WlSources *sources = g_new(WlSources, 1);
    sources->by_path = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, source_free);
    return sources;
}

void wl_sources_free(WlSources *sources)
{
    if (!sources)
        return;
    g_hash_table_unref(sources->by_path);
    g_free(sources);
}

static Source *find(WlSources *sources, const char *path)
{
    Source *source = g_hash_table_lookup(sources->by_path, path);
    if (!source) {
        const gsize size = strlen(path) + 1;
        source = g_malloc0(sizeof *source + size);
        memcpy(source->path, path, size);
        g_hash_table_insert(sources->by_path, source->path, source);
    }
    return source;
}

static Source *examine(WlSources *sources, const char *path)
{
    Source *source = find(sources, path);
    struct stat status;
    if (!source->examined)
        wl_journal_add(WL_SAW_PATH, path);
    if (!source->examined && stat(path, &status) == 0 && S_ISREG(status.st_mode)) {
        const gint64 marks[] = {status.st_size, status.st_mtime};
        source->stamp = XXH3_64bits(marks, sizeof marks) | 1;
    }
    source->examined = TRUE;
    return source;
}

GHashTable *wl_unsaved_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
}

void wl_sources_refresh(WlSources *sources)
{
    gsize kept = 0;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, sources->by_path);
    for (Source *source; g_hash_table_iter_next(&iterator, NULL, (gpointer *)&source);) {
        g_clear_pointer(&source->text, g_bytes_unref);
        source->hash = source->stamp = source->examined = source->read = 0;
        kept += source->lexed ? source->lexed->size : 0;
    }
    if (kept > MAX_KEPT_BYTES)
        g_hash_table_remove_all(sources->by_path);
}

void wl_sources_replace(WlSources *sources, const char *path, GBytes *text)
{
    Source *source = find(sources, path);
    g_clear_pointer(&source->text, g_bytes_unref);
    source->text = text ? g_bytes_ref(text) : NULL;
    source->hash = 0;
    source->examined = source->read = TRUE;
    source->stamp = text ? wl_sources_hash(sources, path) | 1 : 0;
}

void wl_sources_overlay(WlSources *sources, GHashTable *unsaved)
{
    if (!unsaved)
        return;
    GHashTableIter iterator;
    gpointer path;
    g_hash_table_iter_init(&iterator, unsaved);
    while (g_hash_table_iter_next(&iterator, &path, NULL)) {
        const char *target = wl_overlay_resolve(unsaved, path);
        GBytes *text = target ? wl_overlay_text(unsaved, target) : NULL;
        g_autoptr(GBytes) linked =
            target && !text ? wl_file_read(target, WL_SOURCES_MAX_BYTES, NULL) : NULL;
        wl_sources_replace(sources, path, text ? text : linked);
    }
}

GBytes *wl_sources_text(WlSources *sources, const char *path)
{
    Source *source = examine(sources, path);
    if (!source->text && !source->read && source->stamp)
        source->text = wl_file_read(path, WL_SOURCES_MAX_BYTES, NULL);
    source->read = TRUE;
    return source->text;
}

static const WlSource *lex(Source *source, GBytes *text)
{
    if (source->lexed && source->lexed->bytes != text && !g_bytes_equal(source->lexed->bytes, text))
        g_clear_pointer(&source->lexed, wl_source_unref);
    if (!source->lexed)
        source->lexed = wl_source_new(source->path, text);
    return source->lexed;
}

const WlSource *wl_sources_lexed(WlSources *sources, const char *path)
{
    Source *source = find(sources, path);
    if (!wl_sources_text(sources, path)) {
        g_autoptr(GBytes) nothing = g_bytes_new(NULL, 0);
        return lex(source, nothing);
    }
    return lex(source, source->text);
}

guint64 wl_sources_hash(WlSources *sources, const char *path)
{
    Source *source = find(sources, path);
    GBytes *text = source->hash ? NULL : wl_sources_text(sources, path);
    if (text)
        source->hash = wl_content_hash(text);
    return source->hash;
}

guint64 wl_sources_stamp(WlSources *sources, const char *path)
{
    return examine(sources, path)->stamp;
}

const char *wl_sources_intern(WlSources *sources, const char *path)
{
    return find(sources, path)->path;
}
