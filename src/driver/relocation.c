#include "driver/relocation.h"

#include "ir/line_map.h"
#include "text/layout.h"

typedef struct {
    const WlCache *cache;
    WlManifestEntry *entry;
    WlSources *sources;
    WlLineMap *map;
} Relocation;

static WlDigest key_of_text(guint64 hash)
{
    return wl_digest_of(&hash, sizeof hash);
}

static gboolean is_text(WlInputKind kind)
{
    return kind == WL_INPUT_CONTENTS || kind == WL_INPUT_UNREAD;
}

void wl_keep_texts(const WlCache *cache, const WlManifestEntry *entry, WlSources *sources)
{
    WL_FOR_EACH(const WlFingerprint, row, entry->fingerprints, wl_span_all(entry->fingerprints)) {
        const char *path = wl_manifest_string(entry, row->path);
        if (is_text(row->kind) && !wl_cache_has(cache, key_of_text(row->value)) &&
            wl_sources_hash(sources, path) == row->value)
            wl_cache_put(cache, key_of_text(row->value), wl_sources_text(sources, path));
    }
}

GBytes *wl_kept_text(const WlCache *cache, guint64 hash)
{
    return wl_cache_get(cache, key_of_text(hash));
}

static gboolean follow_file(const Relocation *r, WlFingerprint *row)
{
    const char *path = wl_manifest_string(r->entry, row->path);
    GBytes *text = wl_sources_text(r->sources, path);
    g_autoptr(GBytes) old_text = wl_kept_text(r->cache, row->value);
    if (!text || !old_text || !wl_source_check(path, text, NULL) ||
        g_bytes_get_size(text) > WL_SOURCE_SIZE_LIMIT)
        return FALSE;
    g_autoptr(WlSource) before = wl_source_new(path, old_text);
    GArray *lines = wl_layout_follow(before, wl_sources_lexed(r->sources, path));
    if (lines)
        wl_line_map_put(r->map, path, lines);
    row->value = wl_sources_hash(r->sources, path);
    return lines != NULL;
}

static gboolean follow_files(const Relocation *r, const WlManifestQuery *query)
{
    GArray *rows = r->entry->fingerprints;
    WL_FOR_EACH(WlFingerprint, row, rows, wl_span_all(rows))
        if (!wl_fingerprint_holds(r->entry, row, query) &&
            !(is_text(row->kind) && follow_file(r, row)))
            return FALSE;
    WL_FOR_EACH(const WlFingerprint, row, rows, wl_span_all(rows)) {
        const char *path = wl_manifest_string(r->entry, row->path);
        if (is_text(row->kind) && wl_layout_matters(wl_sources_text(r->sources, path)))
            return FALSE;
    }
    return TRUE;
}

static gboolean follow_entry(const Relocation *r)
{
    WlManifestEntry *entry = r->entry;
    gboolean is_followed = !wl_line_map_outdates(r->map, &entry->tables);
    WL_FOR_EACH(WlFingerprint, row, entry->fingerprints, wl_span_all(entry->fingerprints)) {
        if (row->kind != WL_INPUT_MISSING && row->kind != WL_INPUT_REFUSAL)
            continue;
        WlPlace place = {row->path, (guint32)row->value, 0};
        is_followed &= wl_line_map_move(r->map, &entry->tables, &place);
        row->value = place.line;
    }
    WL_FOR_EACH(WlInactiveRow, row, entry->inactive, wl_span_all(entry->inactive))
        is_followed &= wl_line_map_move(r->map, &entry->tables, &row->place);
    return is_followed;
}

/* A comment may have gone into a braced list or a lambda, whose text the IR keeps. */
static gboolean is_still_written(const Relocation *r, const WlModule *module, const WlNode *node)
{
    const char *text = wl_module_string(module, node->text),
               *path = wl_module_string(module, node->place.file);
    if (!strpbrk(text, "\r\n") || !wl_line_map_has(r->map, path))
        return TRUE;
    const WlSource *source = wl_sources_lexed(r->sources, path);
    const gssize offset =
        wl_lines_offset(source->lines, (WlPosition){node->place.line, node->place.column});
    return offset >= 0 && strlen(text) <= source->size - (gsize)offset &&
           memcmp(source->text + offset, text, strlen(text)) == 0;
}

static gboolean follow_module(const Relocation *r, WlModule *module)
{
    if (!wl_line_map_move_module(r->map, module))
        return FALSE;
    WL_FOR_EACH(const WlNode, node, module->nodes, wl_span_all(module->nodes))
        if (node->text && !is_still_written(r, module, node))
            return FALSE;
    return TRUE;
}

WlTranslation *wl_relocate(const WlCache *cache, WlManifestEntry *last,
                           const WlManifestQuery *query)
{
    g_autoptr(WlLineMap) map = wl_line_map_new();
    const Relocation r = {cache, last, query->sources, map};
    if (last->tables.moved || !follow_files(&r, query) || !follow_entry(&r))
        return NULL;
    g_autoptr(GBytes) saved = wl_cache_get(cache, wl_manifest_entry_head(last)->ir);
    g_autoptr(WlTranslation) translation = saved ? wl_translation_load(saved) : NULL;
    for (guint i = 0; translation && i < translation->modules->len; i++)
        if (!follow_module(&r, translation->modules->pdata[i]))
            return NULL;
    return g_steal_pointer(&translation);
}
