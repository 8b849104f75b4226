/* A header is nearer for fewer folders up, then fewer down, then a longer stem: the start of its
 * path that it shares with the origin's, up to a `/`, `-` or `_`. So `sort-omp` is a sibling of
 * `sort-cuda`. The candidates under each stem are found once, for all the files that share it. */
#include "index/nearest.h"

typedef struct {
    GPtrArray *paths;  /* equally near, and sorted */
    guint64 rank;      /* lower is better; it leaves out the folders up */
    const char *other; /* one that is no copy of the first, or NULL */
} Candidates;

typedef struct {
    WlIndex *index;
    const GPtrArray *paths; /* all that have the header's name */
    const char *spelling;
    const char *barred; /* the includer, if it is among them; else "" */
    WlNearest nearest;
    guint64 rank;
} Search;

gsize wl_include_folder_length(const char *path, const char *spelling)
{
    const gsize length = strlen(path) - MIN(strlen(spelling) + 1, strlen(path));
    return g_str_has_suffix(path, spelling) && path[length] == '/' ? length : 0;
}

static guint count_before(const GPtrArray *paths, const char *text)
{
    guint low = 0;
    for (guint high = paths->len; low < high;) {
        const guint middle = (low + high) / 2;
        if (strcmp(g_ptr_array_index(paths, middle), text) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Other things being equal, a folder named for CUDA is meant rather than another platform's. */
static guint64 rank_under(const char *stem, const char *path)
{
    const gsize length = strlen(stem) - 1;
    const char *rest = path + length;
    const guint unlikely = strstr(rest, "cuda") || strstr(rest, "include/") ? 0 : 1;
    return (guint64)wl_path_distance(stem, path) << 32 | (G_MAXUINT16 - length) << 1 | unlikely;
}

static gboolean are_copies(WlIndex *index, const char *one, const char *other)
{
    return wl_index_summary(index, one)->content == wl_index_summary(index, other)->content;
}

static Candidates *candidates_new(const Search *search, const char *stem, guint first)
{
    Candidates *candidates = g_new(Candidates, 1);
    *candidates = (Candidates){g_ptr_array_new(), G_MAXUINT64, NULL};
    for (guint i = first; i < search->paths->len; i++) {
        const char *path = g_ptr_array_index(search->paths, i);
        if (!g_str_has_prefix(path, stem))
            break;
        const guint64 rank = rank_under(stem, path);
        if (rank > candidates->rank || path == search->barred ||
            !wl_include_folder_length(path, search->spelling))
            continue;
        if (rank < candidates->rank)
            g_ptr_array_set_size(candidates->paths, 0);
        candidates->rank = rank;
        g_ptr_array_add(candidates->paths, (gpointer)path);
    }
    for (guint i = 1; !candidates->other && i < candidates->paths->len; i++)
        if (!are_copies(search->index, candidates->paths->pdata[0], candidates->paths->pdata[i]))
            candidates->other = candidates->paths->pdata[i];
    return candidates;
}

static void candidates_free(gpointer candidates)
{
    g_ptr_array_unref(((Candidates *)candidates)->paths);
    g_free(candidates);
}

/* NULL if there are none. */
static const Candidates *candidates_under(const Search *search, const char *stem)
{
    const guint first = count_before(search->paths, stem);
    if (first == search->paths->len || !g_str_has_prefix(search->paths->pdata[first], stem))
        return NULL;
    GHashTable *known = wl_index_table(search->index, "nearest", candidates_free);
    g_autofree char *key = g_strjoin("\n", search->spelling, search->barred, stem, NULL);
    Candidates *candidates = g_hash_table_lookup(known, key);
    if (!candidates) {
        candidates = candidates_new(search, stem, first);
        g_hash_table_insert(known, g_steal_pointer(&key), candidates);
    }
    return candidates->paths->len > 0 ? candidates : NULL;
}

static const char *rival_among(WlIndex *index, const Candidates *candidates, const char *best)
{
    const char *first = g_ptr_array_index(candidates->paths, 0);
    return first == best || are_copies(index, first, best) ? candidates->other : first;
}

/* Of several, the origin's neighbour in the alphabet is taken. */
static void consider(Search *search, const char *origin, const Candidates *candidates, guint64 up)
{
    const guint64 rank = up << 48 | candidates->rank;
    WlNearest *nearest = &search->nearest;
    if (rank < search->rank) {
        const guint neighbour = MAX(count_before(candidates->paths, origin), 1) - 1;
        *nearest = (WlNearest){g_ptr_array_index(candidates->paths, neighbour), NULL};
        search->rank = rank;
    }
    if (rank == search->rank && !nearest->rival)
        nearest->rival = rival_among(search->index, candidates, nearest->best);
}

static void search_outwards(Search *search, const char *origin)
{
    g_autofree char *stem = g_strdup(origin);
    guint64 up = 0;
    for (gsize end = strlen(stem); end > 0 && up <= search->rank >> 48; stem[--end] = '\0') {
        const Candidates *candidates =
            strchr("/-_", stem[end - 1]) ? candidates_under(search, stem) : NULL;
        if (candidates)
            consider(search, origin, candidates, up);
        up += stem[end - 1] == '/';
    }
}

WlNearest wl_nearest_header(WlIndex *index, const char *unit, const char *includer,
                            const char *spelling)
{
    const char *name = wl_path_name(spelling);
    Search search = {.index = index,
                     .paths = wl_index_files_named(index, name),
                     .spelling = spelling,
                     .barred = g_str_equal(wl_path_name(includer), name) ? includer : "",
                     .rank = G_MAXUINT64};
    if (search.paths) {
        search_outwards(&search, unit);
        search_outwards(&search, includer);
    }
    return search.nearest;
}
