#include "base/journal.h"

#include "base/paths.h"
#include "base/stamp.h"

#include <errno.h>
#include <xxhash.h>

/* Its path follows it, with a NUL. */
typedef struct {
    guint64 answer, sight;
} Line;

static struct {
    GString *text; /* NULL while it is closed */
    GHashTable *seen;
    char *cache_folder;
} journal;

void wl_journal_open(const char *cache_folder)
{
    journal.text = g_string_new(NULL);
    journal.seen = g_hash_table_new(NULL, NULL);
    journal.cache_folder = g_strdup(cache_folder);
}

gboolean wl_journal_is_open(void)
{
    return journal.text != NULL;
}

GBytes *wl_journal_finish(void)
{
    g_clear_pointer(&journal.seen, g_hash_table_unref);
    g_clear_pointer(&journal.cache_folder, g_free);
    return journal.text ? g_string_free_to_bytes(g_steal_pointer(&journal.text)) : NULL;
}

void wl_journal_abandon(void)
{
    g_autoptr(GBytes) text = wl_journal_finish();
}

/* A folder's own times change with its names, which matter only where they were listed. */
static guint64 describe(WlSight sight, const struct stat *status)
{
    const guint64 identity[] = {status->st_dev, status->st_ino, status->st_mode};
    if (S_ISDIR(status->st_mode) && sight == WL_SAW_PATH)
        return XXH3_64bits(identity, sizeof identity) | 1;
    return S_ISDIR(status->st_mode) || S_ISREG(status->st_mode) || S_ISLNK(status->st_mode)
               ? wl_stamp(status)
               : 0;
}

/* 0 if a change might go unnoticed. `found` is from lstat(), or NULL if that has just failed. */
static guint64 answer_of(WlSight sight, const char *path, const struct stat *found)
{
    if (!found)
        return 2 * (guint64)errno;
    const guint64 own = describe(sight, found);
    if (!own || !S_ISLNK(found->st_mode))
        return own;
    struct stat status;
    const guint64 target = stat(path, &status) == 0 ? describe(sight, &status) : 2 * (guint64)errno;
    return target ? XXH3_64bits_withSeed(&target, sizeof target, own) | 1 : 0;
}

static guint64 look(WlSight sight, const char *path)
{
    struct stat status;
    return answer_of(sight, path, lstat(path, &status) == 0 ? &status : NULL);
}

static guint64 key_of(WlSight sight, const char *path)
{
    return XXH3_64bits_withSeed(path, strlen(path), sight);
}

void wl_journal_add_answer(WlSight sight, const char *path, guint64 answer)
{
    if (!answer)
        wl_journal_abandon();
    if (!journal.text ||
        !g_hash_table_add(journal.seen, GSIZE_TO_POINTER(key_of(sight, path) + answer)))
        return;
    const Line line = {answer, sight};
    g_string_append_len(journal.text, (const char *)&line, sizeof line);
    g_string_append_len(journal.text, path, (gssize)strlen(path) + 1);
}

static gboolean is_news(WlSight sight, const char *path)
{
    return journal.text && !wl_path_below(journal.cache_folder, path) &&
           g_hash_table_add(journal.seen, GSIZE_TO_POINTER(key_of(sight, path)));
}

void wl_journal_add(WlSight sight, const char *path)
{
    if (is_news(sight, path))
        wl_journal_add_answer(sight, path, look(sight, path));
}

gboolean wl_journal_lstat(const char *path, struct stat *status)
{
    const gboolean is_new = is_news(WL_SAW_PATH, path), exists = lstat(path, status) == 0;
    if (is_new)
        wl_journal_add_answer(WL_SAW_PATH, path,
                              answer_of(WL_SAW_PATH, path, exists ? status : NULL));
    return exists;
}

/* Git is slow to ask, so it comes last. */
gboolean wl_journal_holds(GBytes *saved, guint64 (*ignored)(const char *checkout))
{
    gsize size = 0;
    const char *text = g_bytes_get_data(saved, &size);
    for (gboolean asks_git = FALSE; asks_git <= TRUE; asks_git++) {
        for (gsize at = 0; at < size;) {
            Line line;
            memcpy(&line, text + at, sizeof line);
            const char *path = text + at + sizeof line;
            at += sizeof line + strlen(path) + 1;
            if ((line.sight == WL_SAW_IGNORED) == asks_git &&
                line.answer != (asks_git ? ignored(path) : look(line.sight, path)))
                return FALSE;
        }
    }
    return TRUE;
}
