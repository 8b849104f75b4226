#include "gate/revision.h"

#include "base/error.h"
#include "base/git.h"

#define GIT(root, input, error, ...)                                                               \
    wl_git_run(root, (const char *const[]){__VA_ARGS__, NULL}, input, error)

#define SHA1_DIGITS 40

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
    WlBlob *blob = data;
    g_free(blob->path);
    g_free(blob->id);
    g_clear_pointer(&blob->contents, g_bytes_unref);
    g_free(blob);
}

GHashTable *wl_revision_blobs(const WlRevision *revision, GError **error)
{
    g_autoptr(GPtrArray) records = split_records(
        GIT(revision->root, NULL, error, "ls-tree", "-r", "-z", "--long", revision->commit));
    if (!records)
        return NULL;
    GHashTable *blobs = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, blob_free);
    for (guint i = 0; i < records->len; i++) {
        /* MODE TYPE ID SIZE, a tab, and the path. */
        g_auto(GStrv) halves = g_strsplit(records->pdata[i], "\t", 2);
        g_auto(GStrv) fields = g_strsplit(halves[0], " ", 4);
        if (!halves[1] || g_strv_length(fields) < 4)
            continue;
        WlBlob *blob = g_new(WlBlob, 1);
        *blob = (WlBlob){.kind = g_str_equal(fields[1], "commit")   ? WL_BLOB_SUBMODULE
                                 : g_str_equal(fields[0], "120000") ? WL_BLOB_LINK
                                                                    : WL_BLOB_FILE,
                         .path = g_build_filename(revision->root, halves[1], NULL),
                         .id = g_strdup(fields[2]),
                         .size = g_ascii_strtoull(fields[3], NULL, 10)};
        g_hash_table_replace(blobs, blob->path, blob);
    }
    return blobs;
}

gboolean wl_revision_fetch(const WlRevision *revision, const GPtrArray *blobs, GError **error)
{
    if (blobs->len == 0)
        return TRUE;
    GString *ids = g_string_new(NULL);
    for (guint i = 0; i < blobs->len; i++)
        g_string_append_printf(ids, "%s\n", ((const WlBlob *)blobs->pdata[i])->id);
    g_autoptr(GBytes) input = g_string_free_to_bytes(ids);
    g_autoptr(GBytes) output = GIT(revision->root, input, error, "cat-file", "--batch");
    if (!output)
        return FALSE;

    /* Each is a line that describes it, its contents, and a newline. */
    gsize at = 0;
    for (guint i = 0; i < blobs->len; i++) {
        WlBlob *blob = blobs->pdata[i];
        g_autofree char *line =
            g_strdup_printf("%s blob %" G_GSIZE_FORMAT "\n", blob->id, blob->size);
        const gsize length = strlen(line);
        const char *record = g_bytes_get_region(output, 1, at, length + blob->size + 1);
        if (!record || memcmp(record, line, length) != 0) {
            g_set_error(error, WL_ERROR, WL_ERROR_INPUT,
                        "%s: git lacks its earlier text; clone without --filter", blob->path);
            return FALSE;
        }
        g_clear_pointer(&blob->contents, g_bytes_unref);
        blob->contents = g_bytes_new_from_bytes(output, at + length, blob->size);
        at += length + blob->size + 1;
    }
    return TRUE;
}

GPtrArray *wl_revision_work_files(const WlRevision *revision, gboolean tracked, GError **error)
{
    GPtrArray *paths = split_records(GIT(revision->root, NULL, error, "ls-files", "-z",
                                         tracked ? "--cached" : "--others", "--exclude-standard"));
    for (guint i = 0; paths && i < paths->len; i++) {
        g_autofree char *name = paths->pdata[i];
        paths->pdata[i] = g_build_filename(revision->root, name, NULL);
    }
    return paths;
}

/* Asking git would run the filters that the checkout's settings name. */
gboolean wl_blob_holds(const WlBlob *blob, GBytes *contents)
{
    if (!contents || g_bytes_get_size(contents) != blob->size)
        return FALSE;
    g_autoptr(GChecksum) sum =
        g_checksum_new(strlen(blob->id) == SHA1_DIGITS ? G_CHECKSUM_SHA1 : G_CHECKSUM_SHA256);
    g_autofree char *header = g_strdup_printf("blob %" G_GSIZE_FORMAT, blob->size);
    g_checksum_update(sum, (const guchar *)header, (gssize)strlen(header) + 1);
    g_checksum_update(sum, g_bytes_get_data(contents, NULL), (gssize)blob->size);
    return g_str_equal(g_checksum_get_string(sum), blob->id);
}
