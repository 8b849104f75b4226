/* A header is nearer for fewer folders up, then fewer down, then a longer stem: the start of its
 * path that it shares with the origin's, up to a `/`, `-` or `_`. So `sort-omp` is a sibling of
 * `sort-cuda`. The winners under each stem are found once, for all the files that share it. */
#include "index/nearest.h"

typedef struct {
    GPtrArray *paths;  /* equally near, and sorted */
    guint64 rank;      /* lower is better; it leaves out the folders up */
    const char *other; /* one that is no copy of the first, or NULL */
} Winners;

typedef struct {
    WlIndex *index;
    const GPtrArray *paths; /* all that have the header's name */
    const char *spelling;
    const char *barred; /* the includer, if it is among them; else "" */
    WlNearest nearest;
    guint64 rank;
} Contest;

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

static Winners *winners_new(const Contest *contest, const char *stem, guint first)
{
    Winners *winners = g_new(Winners, 1);
    *winners = (Winners){g_ptr_array_new(), G_MAXUINT64, NULL};
    for (guint i = first; i < contest->paths->len; i++) {
        const char *path = g_ptr_array_index(contest->paths, i);
        if (!g_str_has_prefix(path, stem))
            break;
        const guint64 rank = rank_under(stem, path);
        if (rank > winners->rank || path == contest->barred ||
            !wl_include_folder_length(path, contest->spelling))
            continue;
        if (rank < winners->rank)
            g_ptr_array_set_size(winners->paths, 0);
        winners->rank = rank;
        g_ptr_array_add(winners->paths, (gpointer)path);
    }
    for (guint i = 1; !winners->other && i < winners->paths->len; i++)
        if (!are_copies(contest->index, winners->paths->pdata[0], winners->paths->pdata[i]))
            winners->other = winners->paths->pdata[i];
    return winners;
}

static void winners_free(gpointer winners)
{
    g_ptr_array_unref(((Winners *)winners)->paths);
    g_free(winners);
}

/* NULL if there are none. */
static const Winners *winners_under(const Contest *contest, const char *stem)
{
    const guint first = count_before(contest->paths, stem);
    if (first == contest->paths->len || !g_str_has_prefix(contest->paths->pdata[first], stem))
        return NULL;
    GHashTable *known = wl_index_table(contest->index, "nearest", winners_free);
    g_autofree char *key = g_strjoin("\n", contest->spelling, contest->barred, stem, NULL);
    Winners *winners = g_hash_table_lookup(known, key);
    if (!winners) {
        winners = winners_new(contest, stem, first);
        g_hash_table_insert(known, g_steal_pointer(&key), winners);
    }
    return winners->paths->len > 0 ? winners : NULL;
}

static const char *rival_among(WlIndex *index, const Winners *winners, const char *best)
{
    const char *first = g_ptr_array_index(winners->paths, 0);
    return first == best || are_copies(index, first, best) ? winners->other : first;
}

/* Of several, the origin's neighbour in the alphabet is taken. */
static void consider(Contest *contest, const char *origin, const Winners *winners, guint64 up)
{
    const guint64 rank = up << 48 | winners->rank;
    WlNearest *nearest = &contest->nearest;
    if (rank < contest->rank) {
        const guint neighbour = MAX(count_before(winners->paths, origin), 1) - 1;
        *nearest = (WlNearest){g_ptr_array_index(winners->paths, neighbour), NULL};
        contest->rank = rank;
    }
    if (rank == contest->rank && !nearest->rival)
        nearest->rival = rival_among(contest->index, winners, nearest->best);
}

static void search_outwards(Contest *contest, const char *origin)
{
    g_autofree char *stem = g_strdup(origin);
    guint64 up = 0;
    for (gsize end = strlen(stem); end > 0 && up <= contest->rank >> 48; stem[--end] = '\0') {
        const Winners *winners = strchr("/-_", stem[end - 1]) ? winners_under(contest, stem) : NULL;
        if (winners)
            consider(contest, origin, winners, up);
        up += stem[end - 1] == '/';
    }
}

WlNearest wl_nearest_header(WlIndex *index, const char *unit, const char *includer,
                            const char *spelling)
{
    const char *name = wl_path_name(spelling);
    Contest contest = {.index = index,
                       .paths = wl_index_files_named(index, name),
                       .spelling = spelling,
                       .barred = g_str_equal(wl_path_name(includer), name) ? includer : "",
                       .rank = G_MAXUINT64};
    if (contest.paths) {
        search_outwards(&contest, unit);
        search_outwards(&contest, includer);
    }
    return contest.nearest;
}
