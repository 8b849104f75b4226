#include "project/includes.h"

#include "base/journal.h"
#include "index/include_search.h"
#include "index/nearest.h"
#include "project/standard.h"

#include <xxhash.h>

typedef struct {
    WlUnit *unit;
    const WlIncludeSearch *search;
    WlClosure *closure;
    GQueue pending;
    /* An include to its file, or to NULL for a standard header. Units with the same folders share
     * this, as they share most of their headers. */
    GHashTable *settled;
} Resolver;

static void append_folder(gpointer folder, gpointer text)
{
    g_string_append_printf(text, "%zu:%s", strlen(folder), (const char *)folder);
}

static void take_folders(Resolver *resolver)
{
    g_autoptr(GString) key = g_string_new(NULL);
    g_ptr_array_foreach(resolver->unit->quote_folders, append_folder, key);
    g_string_append_c(key, ';');
    g_ptr_array_foreach(resolver->unit->include_folders, append_folder, key);
    GHashTable *tables =
        wl_index_table(resolver->search->index, "includes", (GDestroyNotify)g_hash_table_unref);
    resolver->settled = g_hash_table_lookup(tables, key->str);
    if (!resolver->settled)
        g_hash_table_insert(tables, g_strdup(key->str),
                            resolver->settled = g_hash_table_new(NULL, NULL));
}

static const char *find_in(WlDisk *disk, const GPtrArray *folders, const char *spelling)
{
    const char *file = NULL;
    for (guint i = 0; !file && i < folders->len; i++)
        file = wl_disk_file(disk, g_ptr_array_index(folders, i), spelling);
    return file;
}

/* A guess between different headers could put wrong numbers in a finding, so a tie finds nothing.
 */
static const char *find_nearest(const Resolver *resolver, const char *from, const char *spelling)
{
    const WlIncludeSearch *search = resolver->search;
    const WlNearest nearest =
        wl_nearest_header(search->index, resolver->unit->path, from, spelling);
    const char *best = nearest.best, *rival = nearest.rival;
    if (rival)
        g_ptr_array_add(
            search->reasons,
            g_strdup_printf("no folder for %s: %s and %s are equally near; choose with -I",
                            spelling, wl_disk_display(search->disk, best),
                            wl_disk_display(search->disk, rival)));
    return rival ? NULL : best;
}

/* The name of a standard header that the folder would hide, or NULL. */
static char *find_shadow(WlDisk *disk, const char *folder)
{
    wl_journal_add(WL_SAW_FOLDER, folder);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; entries && (name = g_dir_read_name(entries));)
        if (g_str_has_suffix(name, ".h") && wl_header_is_standard(name) &&
            wl_disk_file(disk, folder, name))
            return g_strdup(name);
    return NULL;
}

static const char *find_in_tree(Resolver *resolver, const char *from, const char *spelling,
                                gboolean angled)
{
    const WlIncludeSearch *search = resolver->search;
    while (g_str_has_prefix(spelling, "./"))
        spelling += 2;
    const char *file = find_nearest(resolver, from, spelling);
    if (!file)
        return NULL;
    g_autofree char *folder = g_strndup(file, wl_include_folder_length(file, spelling));
    const char *shown = wl_disk_display(search->disk, folder);
    g_autofree char *shadow = find_shadow(search->disk, folder);
    if (shadow && angled) {
        g_ptr_array_add(
            search->reasons,
            g_strdup_printf("no folder for %s: %s would hide the system's %s; add it with -I",
                            spelling, shown, shadow));
        return NULL;
    }
    g_ptr_array_add(search->reasons,
                    g_strdup_printf("%s %s: the nearest folder with %s, which %s includes",
                                    shadow ? "-iquote" : "-I", shown, spelling,
                                    wl_disk_display(search->disk, from)));
    g_ptr_array_add(shadow ? resolver->unit->quote_folders : resolver->unit->include_folders,
                    g_steal_pointer(&folder));
    take_folders(resolver);
    return file;
}

/* A file is read a second time if a certain way to it turns up. */
static void reach(Resolver *resolver, const char *file, gboolean certain)
{
    WlClosure *closure = resolver->closure;
    gpointer was_certain = NULL;
    if (!g_hash_table_lookup_extended(closure->certain, file, NULL, &was_certain))
        g_ptr_array_add(closure->files, (gpointer)file);
    else if (was_certain || !certain)
        return;
    g_hash_table_insert(closure->certain, (gpointer)file, GINT_TO_POINTER(certain));
    g_queue_push_tail(&resolver->pending, (gpointer)file);
}

/* The real path of what `from` includes, or NULL. */
static const char *resolve(Resolver *resolver, const char *from, const WlInclude *include,
                           gboolean certain)
{
    const WlIncludeSearch *search = resolver->search;
    const guint64 seed = GPOINTER_TO_SIZE(from) << 2 | include->quoted << 1 | include->next;
    gpointer key =
        GSIZE_TO_POINTER(XXH3_64bits_withSeed(include->name, strlen(include->name), seed));
    gpointer known = NULL;
    if (g_hash_table_lookup_extended(resolver->settled, key, NULL, &known))
        return known;

    const WlIncludePath path = {search->disk, resolver->unit->quote_folders,
                                resolver->unit->include_folders};
    g_autoptr(GPtrArray) candidates = wl_include_candidates(&path, from, include);
    const guint found = wl_include_find(search->disk, candidates);
    const char *spelling = include->name,
               *file = found < candidates->len
                           ? wl_disk_real(search->disk, NULL, candidates->pdata[found])
                           : NULL;
    if (file || wl_header_is_standard(spelling)) {
        g_hash_table_insert(resolver->settled, key, (gpointer)file);
        return file;
    }
    if (certain && g_str_has_prefix(spelling, "hip/hip_"))
        resolver->closure->is_hip = TRUE;
    if ((certain || !search->trusts_folders) &&
        !find_in(search->disk, resolver->unit->system_folders, spelling))
        file = find_in_tree(resolver, from, spelling, !include->quoted);
    if (!file)
        file = wl_include_find_in_any_case(search->disk, candidates);
    return file ? wl_disk_real(search->disk, NULL, file) : NULL;
}

WlClosure *wl_includes_resolve(WlUnit *unit, const WlIncludeSearch *search)
{
    WlClosure *closure = g_new0(WlClosure, 1);
    closure->files = g_ptr_array_new();
    closure->headers = g_ptr_array_new();
    closure->certain = g_hash_table_new(NULL, NULL);
    Resolver resolver = {unit, search, closure, G_QUEUE_INIT, NULL};
    take_folders(&resolver);
    reach(&resolver, wl_disk_intern(search->disk, unit->path), TRUE);
    for (guint i = 0; i < unit->forced_includes->len; i++)
        reach(&resolver, wl_disk_intern(search->disk, g_ptr_array_index(unit->forced_includes, i)),
              TRUE);

    for (const char *file = NULL; (file = g_queue_pop_head(&resolver.pending));) {
        const WlSummary *summary = wl_index_summary(search->index, file);
        const gboolean certain = g_hash_table_lookup(closure->certain, file) != NULL;
        for (guint i = 0; i < summary->include_count; i++) {
            const WlIncludeLine *line = &wl_summary_includes(summary)[i];
            const WlInclude include = {.name = (char *)wl_summary_text(summary, line->spelling),
                                       .quoted = !line->angled,
                                       .next = line->next};
            const gboolean is_certain = certain && !line->conditional;
            const char *header = resolve(&resolver, file, &include, is_certain);
            if (header)
                reach(&resolver, header, is_certain);
        }
    }
    return closure;
}

void wl_closure_free(WlClosure *closure)
{
    g_ptr_array_unref(closure->files);
    g_hash_table_unref(closure->certain);
    g_ptr_array_unref(closure->headers);
    g_free(closure);
}

enum {
    ASKED = 1 << 30,
    FOUND = 1 << 29,
    RECENT_NAMES = 16
};

/* One name is often sought in many units in a row, and they share most of their headers. */
typedef struct {
    const WlSummary *summary;
    WlName recent[RECENT_NAMES];
} Header;

static Header *header_at(WlIndex *index, const char *path)
{
    GHashTable *headers = wl_index_table(index, "headers", g_free);
    Header *header = g_hash_table_lookup(headers, path);
    if (!header) {
        header = g_new0(Header, 1);
        header->summary = wl_index_summary(index, path);
        g_hash_table_insert(headers, g_strdup(path), header);
    }
    return header;
}

static guint32 flags_in(Header *header, guint32 key)
{
    WlName *recent = &header->recent[key % RECENT_NAMES];
    if (recent->key != key || !recent->flags) {
        const WlName *name = wl_summary_find(header->summary, key);
        *recent = (WlName){key, ASKED | (name ? name->flags | FOUND : 0)};
    }
    return recent->flags;
}

gboolean wl_closure_find(const WlClosure *closure, WlIndex *index, guint32 key, guint32 *flags)
{
    for (guint i = closure->headers->len; i < closure->files->len; i++)
        g_ptr_array_add(closure->headers, header_at(index, g_ptr_array_index(closure->files, i)));
    guint32 all = 0;
    for (guint i = 0; i < closure->headers->len; i++)
        all |= flags_in(g_ptr_array_index(closure->headers, i), key);
    if (flags)
        *flags = all & ~(ASKED | FOUND);
    return (all & FOUND) != 0;
}
