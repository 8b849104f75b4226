/* A request's key is a hash of all that it is built from, its parent's name included. KEY.lock is
 * locked while the header is looked for or built, and holds a Record followed by the notes. The
 * header is named by a hash of its contents, so it is never replaced by a different one. */
#include "frontend/pch/store.h"

#include "base/cache.h"
#include "base/room.h"
#include "base/timer.h"
#include "frontend/clang/environment.h"
#include "frontend/pch/deferred.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#define LOCK_FLAGS (O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW)
#define MOST_REMEMBERED 64
#define NOTES_LIMIT (16 << 20)

/* clang loses a parent's macro once a header declares something by that name, unless the header
 * defines the macro anew. CUB and the vector intrinsics do so with this one of libstdc++. */
#define RENEW_MACROS "\n#pragma push_macro(\"__N\")\n#undef __N\n#pragma pop_macro(\"__N\")\n"

typedef struct {
    guint64 contents; /* the header's hash, or 0 if there is none */
    guint64 notes;    /* their hash */
    guint64 asks;     /* until it is built or refused, and then 0 */
    WlPchAsker asker; /* the last */
} Record;

struct WlPchStore {
    CXIndex index;
    char *folder;
    gboolean temporary;
    GHashTable *checked; /* the path of a lock to a WlPch that was found whole */
};

static void free_pch(gpointer data)
{
    WlPch *pch = data;
    g_free(pch->path);
    g_bytes_unref(pch->notes);
    g_free(pch);
}

WlPchStore *wl_pch_store_new(CXIndex index, const char *folder)
{
    WlPchStore *store = g_new0(WlPchStore, 1);
    store->index = index;
    store->temporary =
        !folder || g_mkdir_with_parents(folder, 0777) != 0 || access(folder, W_OK) != 0;
    store->folder = store->temporary ? g_dir_make_tmp("warplint-XXXXXX", NULL)
                                     : g_canonicalize_filename(folder, NULL);
    store->checked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_pch);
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

void wl_pch_store_free(WlPchStore *store)
{
    if (store->temporary && store->folder)
        remove_folder(store->folder);
    g_free(store->folder);
    g_hash_table_unref(store->checked);
    g_free(store);
}

void wl_pch_distrust(WlPchStore *store)
{
    g_hash_table_remove_all(store->checked);
}

static guint64 hash_of_file(const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    return file ? XXH3_64bits(g_mapped_file_get_contents(file), g_mapped_file_get_length(file)) : 0;
}

static char *path_of(const WlPchStore *store, guint64 hash, const char *extension)
{
    return g_strdup_printf("%s/%016" G_GINT64_MODIFIER "x.%s", store->folder, hash, extension);
}

static WlPch *new_pch(char *path, GBytes *notes)
{
    WlPch *pch = g_new(WlPch, 1);
    *pch = (WlPch){path, notes};
    return pch;
}

static WlPch *find_whole(const WlPchStore *store, int lock)
{
    Record record;
    const off_t size = lseek(lock, 0, SEEK_END) - (off_t)sizeof record;
    if (size < 0 || size > NOTES_LIMIT || pread(lock, &record, sizeof record, 0) != sizeof record)
        return NULL;
    g_autofree char *notes = g_malloc(size + 1);
    g_autofree char *path = path_of(store, record.contents, "pch");
    if (pread(lock, notes, size, sizeof record) != size ||
        XXH3_64bits(notes, size) != record.notes || !record.contents ||
        hash_of_file(path) != record.contents)
        return NULL;
    return new_pch(g_steal_pointer(&path), g_bytes_new_take(g_steal_pointer(&notes), size));
}

static gboolean write_record(int lock, Record record, GBytes *notes)
{
    gsize size = 0;
    const void *data = notes ? g_bytes_get_data(notes, &size) : NULL;
    record.notes = XXH3_64bits(data, size);
    return ftruncate(lock, 0) == 0 && pwrite(lock, &record, sizeof record, 0) == sizeof record &&
           (size == 0 || pwrite(lock, data, size, sizeof record) == (gssize)size);
}

static WlPch *build(const WlPchStore *store, const WlPchRequest *request, guint64 key, int lock)
{
    g_auto(WlTimer) timer = wl_timer_start("precompile");
    g_autofree char *name = g_strdup_printf(WL_BUILTIN_ROOT "/%" G_GINT64_MODIFIER "x.h", key);
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    g_ptr_array_extend(arguments, request->invocation->arguments, NULL, NULL);
    if (request->instantiates) {
        g_ptr_array_add(arguments, (gpointer) "-Xclang");
        g_ptr_array_add(arguments, (gpointer) "-fpch-instantiate-templates");
    }
    const WlInvocation invocation = {.arguments = arguments, .files = request->invocation->files};
    g_autofree char *text = g_strconcat(request->text, RENEW_MACROS, NULL);
    CXTranslationUnit unit = wl_invocation_run(&invocation, store->index, name, text,
                                               request->options | CXTranslationUnit_Incomplete |
                                                   CXTranslationUnit_ForSerialization);
    if (!unit)
        return NULL;
    g_autoptr(GBytes) notes =
        request->inspect ? request->inspect(unit, request->data) : g_bytes_new_static("", 0);
    g_autofree char *draft = path_of(store, key, "new");
    const gboolean saved = notes && clang.saveTranslationUnit(unit, draft, 0) == CXSaveError_None;
    clang.disposeTranslationUnit(unit);
    Record asked;
    if (!notes && pread(lock, &asked, sizeof asked, 0) == sizeof asked)
        write_record(lock, (Record){.asker = asked.asker}, NULL);
    if (saved && wl_pch_hide_deferred_checks(draft))
        g_log("warplint-parse", G_LOG_LEVEL_DEBUG, "%s: deferred checks hidden", name);
    const guint64 contents = saved ? hash_of_file(draft) : 0;
    g_autofree char *path = path_of(store, contents, "pch");
    if (!contents || !write_record(lock, (Record){.contents = contents}, notes) ||
        g_rename(draft, path) != 0) {
        g_unlink(draft);
        return NULL;
    }
    return new_pch(g_steal_pointer(&path), g_steal_pointer(&notes));
}

/* A header names its parent by an absolute path, so the folder counts too. */
static guint64 key_of(const WlPchStore *store, const WlPchRequest *request)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s\n%s\n%u %d\n%s", request->depends_on, store->folder, request->options,
                    request->instantiates, request->text);
    const GPtrArray *arguments = request->invocation->arguments;
    for (guint i = 0; i < arguments->len; i++)
        g_string_append_printf(text, "%s\n", (char *)arguments->pdata[i]);
    return wl_digest_of(text->str, text->len).low;
}

/* -1 if there is no folder for it. */
static int open_lock(const WlPchStore *store, const WlPchRequest *request)
{
    g_autofree char *path = store->folder ? path_of(store, key_of(store, request), "lock") : NULL;
    return path ? open(path, LOCK_FLAGS, 0666) : -1;
}

WlPchState wl_pch_ask(WlPchStore *store, const WlPchRequest *request, WlPchAsker asker)
{
    const int lock = open_lock(store, request);
    if (lock < 0)
        return (WlPchState){.is_refused = TRUE};
    /* Whoever holds the lock is building or checking the header, which is worth waiting for. */
    flock(lock, LOCK_EX);
    Record record;
    const gboolean recorded = pread(lock, &record, sizeof record, 0) == sizeof record;
    WlPchState state = {.asks = 1};
    if (recorded)
        state = (WlPchState){.is_built = record.asks == 0 && record.contents != 0,
                             .is_refused = record.asks == 0 && !record.contents,
                             .asks = record.asks + (record.asks > 0),
                             .is_edited = record.asker.path == asker.path &&
                                          record.asker.text != asker.text};
    record = (Record){.asks = state.asks, .asker = asker};
    if (!state.is_built && pwrite(lock, &record, sizeof record, 0) != sizeof record)
        state = (WlPchState){.is_refused = TRUE};
    close(lock);
    return state;
}

void wl_pch_refuse(WlPchStore *store, const WlPchRequest *request, WlPchAsker asker)
{
    const int lock = open_lock(store, request);
    if (lock < 0)
        return;
    flock(lock, LOCK_EX);
    write_record(lock, (Record){.asker = asker}, NULL);
    close(lock);
}

/* The cache is pruned by time of access. A header records its parent's time of change, and clang
 * then insists on it unless it is 0. */
static void mark_used(const char *path, int lock)
{
    utimensat(AT_FDCWD, path, (struct timespec[]){{.tv_nsec = UTIME_NOW}, {0}}, 0);
    futimens(lock, NULL);
}

const WlPch *wl_pch_obtain(WlPchStore *store, const WlPchRequest *request)
{
    if (!store->folder)
        return NULL;
    const guint64 key = key_of(store, request);
    g_autofree char *lock_path = path_of(store, key, "lock");
    WlPch *pch = g_hash_table_lookup(store->checked, lock_path);
    if (pch && access(pch->path, R_OK) == 0)
        return pch;

    const int lock = open(lock_path, LOCK_FLAGS, 0666);
    if (lock < 0)
        return NULL;
    flock(lock, LOCK_EX);
    pch = find_whole(store, lock);
    if (!pch && wl_folder_has_room(store->folder))
        pch = build(store, request, key, lock);
    if (pch) {
        mark_used(pch->path, lock);
        if (g_hash_table_size(store->checked) == MOST_REMEMBERED)
            wl_pch_distrust(store);
        g_hash_table_replace(store->checked, g_steal_pointer(&lock_path), pch);
    }
    close(lock);
    return pch;
}
