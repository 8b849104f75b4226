#include "project/hints/files.h"

#include "base/journal.h"
#include "base/overlay.h"
#include "base/paths.h"
#include "index/file_kind.h"

#include <dirent.h>
#include <fnmatch.h>

#define MAX_FILE_BYTES (4 << 20)
/* What a look at the disk costs, so that the budget also bounds time. */
#define DISK_BYTES 1024

const char *wl_eval_read(WlEvaluation *evaluation, const char *path)
{
    if (!wl_eval_spend(evaluation, 4 * DISK_BYTES))
        return "";
    g_autofree char *text =
        wl_disk_read_text(evaluation->request.disk, path, MAX_FILE_BYTES, NULL, NULL);
    if (!text) {
        evaluation->budget = 0;
        return "";
    }
    char *out = text;
    for (const char *at = text; *at; at++)
        if (*at != '\r')
            *out++ = *at;
    return wl_eval_copy(evaluation, text, out - text);
}

const char *wl_eval_path(WlEvaluation *evaluation, const char *folder, const char *path)
{
    if (*path == *WL_UNKNOWN_TEXT)
        return path;
    if (*path == *WL_MAYBE_TEXT)
        return wl_eval_printf(evaluation, WL_MAYBE_TEXT "%s",
                              wl_eval_path(evaluation, folder, wl_text_without_doubt(path)));
    return wl_eval_take(evaluation, g_canonicalize_filename(path, folder));
}

const char *wl_eval_tree_file(WlEvaluation *evaluation, const char *folder, const char *path)
{
    const char *file = wl_text_is_known(path) && wl_eval_spend(evaluation, DISK_BYTES)
                           ? wl_disk_file(evaluation->request.disk, folder, path)
                           : NULL;
    return file && wl_path_below(evaluation->request.root, file) ? file : NULL;
}

WlAnswer wl_eval_exists(WlEvaluation *evaluation, const char *folder, const char *path)
{
    WlDisk *disk = evaluation->request.disk;
    if (!*path)
        return WL_ANSWER_NO;
    path = wl_eval_path(evaluation, folder, path);
    if (!wl_text_is_known(path) || !wl_path_below(evaluation->request.root, path) ||
        !wl_eval_spend(evaluation, DISK_BYTES))
        return WL_ANSWER_UNKNOWN;
    return wl_answer(wl_disk_file(disk, NULL, path) || wl_disk_folder(disk, NULL, path) ||
                     g_hash_table_contains(evaluation->request.build->generated, path));
}

typedef struct {
    WlEvaluation *evaluation;
    const GPtrArray *parts; /* of the pattern, between its slashes */
    GPtrArray *found;
} Glob;

static void match_from(const Glob *glob, const char *path, guint part);

/* The names in a folder, as the overlay leaves it. Unless `all` is set, only those of folders that
 * are no links, since a link might lead in a circle. */
static GPtrArray *list_folder(WlEvaluation *evaluation, const char *folder, gboolean all)
{
    GHashTable *overlay = wl_disk_overlay(evaluation->request.disk);
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    wl_journal_add(WL_SAW_FOLDER, folder);
    DIR *entries = opendir(folder);
    for (const struct dirent *entry;
         entries && wl_eval_spend(evaluation, 32) && (entry = readdir(entries));) {
        g_autofree char *path = overlay ? g_build_filename(folder, entry->d_name, NULL) : NULL;
        if ((all || entry->d_type == DT_DIR || entry->d_type == DT_UNKNOWN) &&
            !(path && g_hash_table_contains(overlay, path)))
            g_ptr_array_add(names, g_strdup(entry->d_name));
    }
    if (entries)
        closedir(entries);
    g_autoptr(GList) paths = overlay && all ? g_hash_table_get_keys(overlay) : NULL;
    for (const GList *each = paths; each; each = each->next) {
        const char *name = wl_path_below(folder, each->data);
        if (name && !strchr(name, '/') && wl_overlay_resolve(overlay, each->data))
            g_ptr_array_add(names, g_strdup(name));
    }
    return names;
}

static void match_entries(const Glob *glob, const char *folder, guint part)
{
    const char *pattern = glob->parts->pdata[part];
    const gboolean recursive = g_str_equal(pattern, "**");
    g_autoptr(GPtrArray) names = list_folder(glob->evaluation, folder, !recursive);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (*name == '.' || fnmatch(pattern, name, 0) != 0)
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        match_from(glob, path, recursive ? part : part + 1);
    }
}

static void match_from(const Glob *glob, const char *path, guint part)
{
    WlEvaluation *evaluation = glob->evaluation;
    if (part == glob->parts->len) {
        wl_eval_append(evaluation, glob->found, wl_eval_copy(evaluation, path, strlen(path)));
        return;
    }
    if (!wl_eval_spend(evaluation, DISK_BYTES / 4) || !wl_eval_enter(evaluation))
        return;
    const char *pattern = glob->parts->pdata[part];
    if (g_str_equal(pattern, "**"))
        match_from(glob, path, part + 1);
    if (strpbrk(pattern, "*?[")) {
        match_entries(glob, path, part);
    } else {
        g_autofree char *next = g_build_filename(path, pattern, NULL);
        if (part + 1 < glob->parts->len || wl_eval_exists(evaluation, "/", next) == WL_ANSWER_YES)
            match_from(glob, next, part + 1);
    }
    wl_eval_leave(evaluation);
}

void wl_eval_glob(WlEvaluation *evaluation, const char *folder, const char *pattern,
                  GPtrArray *paths)
{
    const char *root = evaluation->request.root;
    const char *below = wl_text_is_known(pattern)
                            ? wl_path_below(root, wl_eval_path(evaluation, folder, pattern))
                            : NULL;
    if (!below) {
        wl_eval_append(evaluation, paths, WL_UNKNOWN_TEXT);
        return;
    }
    const Glob glob = {evaluation, wl_eval_split(evaluation, below, "/"), wl_eval_list(evaluation)};
    match_from(&glob, root, 0);
    g_ptr_array_sort(glob.found, wl_path_compare);
    wl_eval_extend(evaluation, paths, glob.found);
}

void wl_eval_respell(WlEvaluation *evaluation, const char *folder, const char *pattern,
                     GPtrArray *paths)
{
    const char *fixed = wl_eval_copy(evaluation, pattern, strcspn(pattern, "*?["));
    const char *prefix = wl_eval_copy(evaluation, fixed, wl_path_name(fixed) - fixed);
    const char *base = wl_eval_path(evaluation, folder, prefix);
    for (guint i = 0; i < paths->len; i++) {
        const char *below =
            *(char *)paths->pdata[i] == '/' ? wl_path_below(base, paths->pdata[i]) : NULL;
        if (below)
            paths->pdata[i] = (gpointer)wl_eval_printf(evaluation, "%s%s", prefix, below);
    }
}

void wl_eval_add_sources(WlEvaluation *evaluation, const char *folder, const GPtrArray *items,
                         GPtrArray *sources)
{
    for (guint i = 0; i < items->len; i++) {
        const char *item = wl_text_without_doubt(items->pdata[i]);
        const WlFileKind kind = wl_path_kind(item);
        if (kind == WL_FILE_OTHER || wl_kind_is_header(kind) || *item == '-')
            continue;
        if (wl_text_is_known(item))
            wl_eval_append(evaluation, sources, wl_eval_path(evaluation, folder, item));
        else if (wl_text_is_known(wl_path_name(item)))
            wl_eval_append(evaluation, sources, wl_path_name(item));
    }
}

gboolean wl_eval_generates(WlEvaluation *evaluation, const char *path)
{
    WlDisk *disk = evaluation->request.disk;
    return wl_text_is_known(path) && wl_kind_is_header(wl_path_kind(path)) &&
           wl_path_below(evaluation->request.root, path) && wl_eval_spend(evaluation, DISK_BYTES) &&
           (!wl_disk_file(disk, NULL, path) || wl_disk_generated(disk, path));
}

void wl_eval_generate(WlEvaluation *evaluation, const char *path, const char *text)
{
    GHashTable *generated = evaluation->request.build->generated;
    if (!wl_eval_generates(evaluation, path) ||
        (evaluation->optional && g_hash_table_contains(generated, path)))
        return;
    if (wl_text_is_known(text) && wl_eval_spend(evaluation, strlen(text)))
        g_hash_table_insert(generated, g_strdup(path),
                            g_bytes_new_take(g_strdup(text), strlen(text)));
    else
        g_hash_table_remove(generated, path);
}
