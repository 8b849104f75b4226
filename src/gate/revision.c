#include "gate/revision.h"

#include "base/error.h"
#include "index/file_kind.h"
#include "project/git.h"

#define GIT(root, input, error, ...)                                                               \
    wl_git_run(root, (const char *const[]){__VA_ARGS__, NULL}, input, error)

#define SHA1_DIGITS 40

typedef struct {
    char *path, *id;
    gsize size;
} Blob;

/* The files of a commit. */
typedef struct {
    GHashTable *blobs; /* by path */
    GPtrArray *submodules;
} Tree;

/* Takes `output`. NULL if that is. */
static char *first_line(GBytes *output)
{
    g_autoptr(GBytes) owned = output;
    gsize size = owned ? g_bytes_get_size(owned) : 0;
    return size ? g_strchomp(g_strndup(g_bytes_get_data(owned, NULL), size)) : NULL;
}

WlRevision *wl_revision_open(const char *root, const char *name, GError **error)
{
    g_autofree char *shallow =
        first_line(GIT(root, NULL, error, "rev-parse", "--is-shallow-repository"));
    if (!shallow) {
        g_prefix_error(error, "--since needs a git checkout: ");
        return NULL;
    }
    g_autofree char *peeled = g_strconcat(name, "^{commit}", NULL);
    g_autofree char *commit =
        first_line(GIT(root, NULL, NULL, "rev-parse", "--verify", "--end-of-options", peeled));
    if (!commit) {
        g_set_error(error, WL_ERROR, WL_ERROR_INPUT, "--since %s: %s", name,
                    g_str_equal(shallow, "true")
                        ? "this shallow clone lacks that revision; run git fetch --unshallow, or "
                          "check out with fetch-depth: 0 (GitHub) or GIT_DEPTH: 0 (GitLab)"
                        : "git knows no such revision; check its spelling, or fetch it");
        return NULL;
    }
    char *base = first_line(GIT(root, NULL, NULL, "merge-base", commit, "HEAD"));
    WlRevision *revision = g_new(WlRevision, 1);
    *revision =
        (WlRevision){g_strdup(name), g_strdup(root), base ? base : g_steal_pointer(&commit)};
    return revision;
}

void wl_revision_free(WlRevision *revision)
{
    if (!revision)
        return;
    g_free(revision->name);
    g_free(revision->root);
    g_free(revision->commit);
    g_free(revision);
}

/* Takes `output`, whose records each end with a NUL. */
static GPtrArray *split_records(GBytes *output)
{
    if (!output)
        return NULL;
    GPtrArray *records = g_ptr_array_new_with_free_func(g_free);
    gsize size;
    const char *text = g_bytes_get_data(output, &size);
    for (gsize at = 0; at < size; at += strlen(records->pdata[records->len - 1]) + 1)
        g_ptr_array_add(records, g_strndup(text + at, strnlen(text + at, size - at)));
    g_bytes_unref(output);
    return records;
}

static void blob_free(gpointer data)
{
    Blob *blob = data;
    g_free(blob->path);
    g_free(blob->id);
    g_free(blob);
}

static void tree_clear(Tree *tree)
{
    g_hash_table_unref(tree->blobs);
    g_ptr_array_unref(tree->submodules);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tree, tree_clear)

static gboolean read_tree(Tree *tree, const WlRevision *revision, GError **error)
{
    g_autoptr(GPtrArray) records = split_records(
        GIT(revision->root, NULL, error, "ls-tree", "-r", "-z", "--long", revision->commit));
    for (guint i = 0; records && i < records->len; i++) {
        /* MODE TYPE ID SIZE, a tab, and the path. */
        g_auto(GStrv) halves = g_strsplit(records->pdata[i], "\t", 2);
        g_auto(GStrv) fields = g_strsplit(halves[0], " ", 4);
        if (!halves[1] || g_strv_length(fields) < 4)
            continue;
        g_autofree char *path = g_build_filename(revision->root, halves[1], NULL);
        if (g_str_equal(fields[1], "commit")) {
            g_ptr_array_add(tree->submodules, g_steal_pointer(&path));
        } else if (g_str_has_prefix(fields[0], "100")) {
            Blob *blob = g_new(Blob, 1);
            *blob = (Blob){g_steal_pointer(&path), g_strdup(fields[2]),
                           g_ascii_strtoull(fields[3], NULL, 10)};
            g_hash_table_replace(tree->blobs, blob->path, blob);
        }
    }
    return records != NULL;
}

/* Sources, and the build files that name targets and macros. */
static gboolean may_matter(const char *path)
{
    return wl_path_kind(path) != WL_FILE_OTHER ||
           g_strv_contains(wl_build_file_names, wl_path_name(path)) ||
           g_str_has_suffix(path, ".cmake") || g_str_has_suffix(path, ".mk");
}

/* Asking git would run the filters that the checkout's settings name. */
static gboolean is_unchanged(const Blob *blob, GBytes *text)
{
    if (!text || g_bytes_get_size(text) != blob->size)
        return FALSE;
    g_autoptr(GChecksum) sum =
        g_checksum_new(strlen(blob->id) == SHA1_DIGITS ? G_CHECKSUM_SHA1 : G_CHECKSUM_SHA256);
    g_autofree char *header = g_strdup_printf("blob %" G_GSIZE_FORMAT, blob->size);
    g_checksum_update(sum, (const guchar *)header, (gssize)strlen(header) + 1);
    g_checksum_update(sum, g_bytes_get_data(text, NULL), (gssize)blob->size);
    return g_str_equal(g_checksum_get_string(sum), blob->id);
}

static GHashTable *files_read(const WlResults *now)
{
    GHashTable *files = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < now->units->len; i++) {
        const WlUnitResult *result = now->units->pdata[i];
        for (guint j = 0; j < result->files->len; j++)
            g_hash_table_add(files, result->files->pdata[j]);
    }
    return files;
}

/* Of Blob, the tree's. */
static GPtrArray *changed_blobs(const Tree *tree, const WlResults *now, GHashTable *unsaved)
{
    g_autoptr(GHashTable) read = files_read(now);
    GPtrArray *changed = g_ptr_array_new();
    GHashTableIter iterator;
    Blob *blob;
    g_hash_table_iter_init(&iterator, tree->blobs);
    while (g_hash_table_iter_next(&iterator, NULL, (gpointer *)&blob)) {
        if (blob->size <= WL_SOURCES_MAX_BYTES &&
            (may_matter(blob->path) || g_hash_table_contains(read, blob->path)) &&
            ((unsaved && g_hash_table_contains(unsaved, blob->path)) ||
             !is_unchanged(blob, wl_sources_text(now->sources, blob->path))))
            g_ptr_array_add(changed, blob);
    }
    return changed;
}

static gboolean add_old_texts(GHashTable *overlay, const char *root, const GPtrArray *changed,
                              GError **error)
{
    GString *ids = g_string_new(NULL);
    for (guint i = 0; i < changed->len; i++)
        g_string_append_printf(ids, "%s\n", ((const Blob *)changed->pdata[i])->id);
    g_autoptr(GBytes) input = g_string_free_to_bytes(ids);
    g_autoptr(GBytes) output = GIT(root, input, error, "cat-file", "--batch");
    if (!output)
        return FALSE;

    /* Each is a line that describes it, its contents, and a newline. */
    gsize at = 0;
    for (guint i = 0; i < changed->len; i++) {
        const Blob *blob = changed->pdata[i];
        g_autofree char *line =
            g_strdup_printf("%s blob %" G_GSIZE_FORMAT "\n", blob->id, blob->size);
        const gsize length = strlen(line);
        const char *record = g_bytes_get_region(output, 1, at, length + blob->size + 1);
        if (!record || memcmp(record, line, length) != 0) {
            g_set_error(error, WL_ERROR, WL_ERROR_INPUT,
                        "%s: git lacks its earlier text; clone without --filter", blob->path);
            return FALSE;
        }
        g_hash_table_insert(overlay, g_strdup(blob->path),
                            g_bytes_new_from_bytes(output, at + length, blob->size));
        at += length + blob->size + 1;
    }
    return TRUE;
}

static void empty_if_new(GHashTable *overlay, const Tree *tree, const char *path)
{
    for (guint i = 0; i < tree->submodules->len; i++) {
        if (wl_path_below(tree->submodules->pdata[i], path))
            return;
    }
    if (!g_hash_table_contains(tree->blobs, path))
        g_hash_table_insert(overlay, g_strdup(path), g_bytes_new_static("", 0));
}

/* A header that git ignores is generated, and was as likely there then as now. */
static gboolean empty_new_files(GHashTable *overlay, const char *root, const Tree *tree,
                                const WlResults *now, GError **error)
{
    g_autoptr(GPtrArray) names = split_records(
        GIT(root, NULL, error, "ls-files", "-z", "--cached", "--others", "--exclude-standard"));
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(root, names->pdata[i], NULL);
        if (may_matter(path))
            empty_if_new(overlay, tree, path);
    }
    for (guint i = 0; i < now->units->len; i++)
        empty_if_new(overlay, tree, ((const WlUnitResult *)now->units->pdata[i])->unit->path);
    return names != NULL;
}

GHashTable *wl_revision_overlay(const WlRevision *revision, const WlResults *now,
                                GHashTable *unsaved, GPtrArray *deleted, GError **error)
{
    g_auto(Tree) tree = {g_hash_table_new_full(g_str_hash, g_str_equal, NULL, blob_free),
                         g_ptr_array_new_with_free_func(g_free)};
    if (!read_tree(&tree, revision, error))
        return NULL;
    g_autoptr(GPtrArray) changed = changed_blobs(&tree, now, unsaved);
    g_autoptr(GHashTable) overlay = wl_unsaved_new();
    if (!add_old_texts(overlay, revision->root, changed, error) ||
        !empty_new_files(overlay, revision->root, &tree, now, error))
        return NULL;
    for (guint i = 0; i < changed->len; i++) {
        const char *path = ((const Blob *)changed->pdata[i])->path;
        if (wl_path_kind(path) == WL_FILE_CUDA && !wl_sources_text(now->sources, path))
            g_ptr_array_add(deleted, g_strdup(path));
    }
    return g_steal_pointer(&overlay);
}
