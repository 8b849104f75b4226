/* A layer's key is a hash of all that it is built from, its parent's name included. KEY.lock is
 * locked while the layer is looked for or built, and holds the name of the result. That name is a
 * hash of the result's contents, so a file is never replaced by a different one, and damage shows.
 */
#include "parse/precompiled.h"

#include "parse/environment.h"
#include "parse/parse.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <xxhash.h>

#define HASH_DIGITS 16

struct WlPrecompiled {
    CXIndex index;
    char *folder;
    gboolean temporary;
    GHashTable *checked; /* key to the path of a file that was found whole */
};

WlPrecompiled *wl_precompiled_new(CXIndex index, const char *folder)
{
    WlPrecompiled *store = g_new0(WlPrecompiled, 1);
    store->index = index;
    store->temporary =
        !folder || g_mkdir_with_parents(folder, 0777) != 0 || access(folder, W_OK) != 0;
    store->folder = store->temporary ? g_dir_make_tmp("warplint-XXXXXX", NULL)
                                     : g_canonicalize_filename(folder, NULL);
    store->checked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return store;
}

static void remove_folder(const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_unlink(path);
    }
    g_rmdir(folder);
}

void wl_precompiled_free(WlPrecompiled *store)
{
    if (store->temporary && store->folder)
        remove_folder(store->folder);
    g_free(store->folder);
    g_hash_table_unref(store->checked);
    g_free(store);
}

void wl_precompiled_distrust(WlPrecompiled *store)
{
    g_hash_table_remove_all(store->checked);
}

static char *hash_of(const char *bytes, gsize size)
{
    return g_strdup_printf("%016" G_GINT64_MODIFIER "x", (guint64)XXH3_64bits(bytes, size));
}

static char *hash_of_file(const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    return file ? hash_of(g_mapped_file_get_contents(file), g_mapped_file_get_length(file)) : NULL;
}

static char *path_of(const WlPrecompiled *store, const char *hash, const char *extension)
{
    return g_strdup_printf("%s/%s.%s", store->folder, hash, extension);
}

static char *find_whole(const WlPrecompiled *store, int lock)
{
    char expected[HASH_DIGITS + 1] = "";
    if (pread(lock, expected, HASH_DIGITS, 0) != HASH_DIGITS ||
        strspn(expected, "0123456789abcdef") != HASH_DIGITS)
        return NULL;
    g_autofree char *path = path_of(store, expected, "pch");
    g_autofree char *actual = hash_of_file(path);
    if (g_strcmp0(actual, expected) != 0)
        return NULL;
    return g_steal_pointer(&path);
}

static gboolean compile(const WlPrecompiled *store, WlInvocation *invocation, const WlLayer *layer,
                        const char *key, const char *output)
{
    g_autofree char *header = g_strdup_printf(WL_BUILTIN_ROOT "/%s.h", key);
    g_autoptr(GBytes) text = g_bytes_new(layer->text, strlen(layer->text));
    wl_invocation_add_file(invocation, header, text);
    /* Otherwise every unit instantiates again the templates that the layer uses. */
    wl_invocation_add(invocation, "-Xclang");
    wl_invocation_add(invocation, "-fpch-instantiate-templates");
    const unsigned options = CXTranslationUnit_Incomplete | CXTranslationUnit_ForSerialization |
                             (layer->with_bodies ? 0 : CXTranslationUnit_SkipFunctionBodies);
    CXTranslationUnit unit = wl_invocation_run(invocation, store->index, header, options);
    if (!unit)
        return FALSE;
    const gboolean saved = clang.saveTranslationUnit(unit, output, 0) == CXSaveError_None;
    clang.disposeTranslationUnit(unit);
    return saved;
}

static char *build(const WlPrecompiled *store, WlInvocation *invocation, const WlLayer *layer,
                   const char *key, int lock)
{
    g_autofree char *draft = path_of(store, key, "new");
    if (!compile(store, invocation, layer, key, draft))
        return NULL;
    g_autofree char *hash = hash_of_file(draft);
    g_autofree char *path = hash ? path_of(store, hash, "pch") : NULL;
    if (!path || pwrite(lock, hash, HASH_DIGITS, 0) != HASH_DIGITS || g_rename(draft, path) != 0) {
        g_unlink(draft);
        return NULL;
    }
    return g_steal_pointer(&path);
}

static char *key_of(const WlPrecompiled *store, const WlInvocation *invocation,
                    const WlLayer *layer, const char *environment)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s\n%s\n%d\n%s", environment, store->folder, layer->with_bodies,
                    layer->text);
    for (guint i = 0; i < invocation->arguments->len; i++)
        g_string_append_printf(text, "%s\n", (char *)invocation->arguments->pdata[i]);
    return hash_of(text->str, text->len);
}

/* The cache is pruned by time of access. A layer records its parent's time of change, and clang
 * then insists on it unless it is 0. */
static void mark_used(const char *path, int lock)
{
    utimensat(AT_FDCWD, path, (struct timespec[]){{.tv_nsec = UTIME_NOW}, {0}}, 0);
    futimens(lock, NULL);
}

static const char *obtain(WlPrecompiled *store, WlInvocation *invocation, const WlLayer *layer,
                          const char *environment)
{
    g_autofree char *key = key_of(store, invocation, layer, environment);
    char *path = g_hash_table_lookup(store->checked, key);
    if (path && access(path, R_OK) == 0)
        return path;

    g_autofree char *lock_path = path_of(store, key, "lock");
    const int lock = open(lock_path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (lock < 0)
        return NULL;
    flock(lock, LOCK_EX);
    path = find_whole(store, lock);
    if (!path)
        path = build(store, invocation, layer, key, lock);
    if (path)
        mark_used(path, lock);
    close(lock);
    if (path)
        g_hash_table_replace(store->checked, g_steal_pointer(&key), path);
    return path;
}

gboolean wl_precompiled_apply(WlPrecompiled *store, const WlDialect *dialect, const GArray *layers,
                              WlInvocation *invocation)
{
    g_autofree char *environment = wl_parser_environment(dialect->toolkit != NULL);
    const char *path = NULL;
    for (guint i = 0; store->folder && i < layers->len && (path || i == 0); i++) {
        g_autoptr(WlInvocation) step = wl_invocation_new(dialect);
        if (path)
            wl_invocation_use_precompiled(step, path);
        path = obtain(store, step, &g_array_index(layers, WlLayer, i), environment);
    }
    if (path)
        wl_invocation_use_precompiled(invocation, path);
    return path != NULL;
}
