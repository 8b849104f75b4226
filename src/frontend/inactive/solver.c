/* Tries sets of candidates, the smallest first, by running the directives under each. */
#include "frontend/inactive/solver.h"

#include "base/paths.h"
#include "frontend/inactive/candidates.h"

#define MAX_OPTIONS 6
#define MAX_RUNS_FOR_REGION 1024
#define MAX_STEPS_FOR_UNIT 20000000
#define MAX_QUOTED_BYTES 60

struct WlSolver {
    WlDirectives *directives;
    WlCandidates *candidates;
    GHashTable *solutions; /* a region's branch, or else its file, to its WlSolution */
};

typedef struct {
    const WlSolver *solver;
    WlRegion region;
    GPtrArray *wanted;     /* the branches on the way */
    GPtrArray *candidates; /* grows as conflicts are met */
    GPtrArray *chosen;     /* of WlCandidate */
    gboolean allows_made_up;
    guint runs;
    WlSolution *solution;
} Search;

static void solution_free(gpointer data)
{
    WlSolution *solution = data;
    g_free(solution->options);
    g_free(solution->obstacle);
    g_free(solution);
}

WlSolver *wl_solver_new(WlDirectives *directives)
{
    WlSolver *solver = g_new(WlSolver, 1);
    *solver = (WlSolver){directives, wl_candidates_new(directives),
                         g_hash_table_new_full(NULL, NULL, NULL, solution_free)};
    return solver;
}

void wl_solver_free(WlSolver *solver)
{
    wl_candidates_free(solver->candidates);
    g_hash_table_unref(solver->solutions);
    g_free(solver);
}

char *wl_directive_describe(const WlDirective *directive)
{
    const WlSource *source = directive->file->source;
    g_autoptr(GString) text = g_string_new("#");
    for (guint at = directive->first + 1; at < directive->end; at++) {
        const WlToken *token = wl_token(source, at);
        if (at > directive->first + 1 && token->offset > wl_token_end(source, at - 1))
            g_string_append_c(text, ' ');
        if (text->len + token->length > MAX_QUOTED_BYTES) {
            g_string_append(text, "...");
            break;
        }
        g_string_append_len(text, source->text + token->offset, token->length);
    }
    g_autofree char *valid = g_utf8_make_valid(text->str, -1);
    g_autofree char *file = g_filename_display_basename(source->path);
    return g_strdup_printf("'%s' (%s:%u)", valid, file,
                           wl_token_position(source, directive->first).line);
}

static char *spell_chosen(const Search *search)
{
    g_autoptr(GPtrArray) flags = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < search->chosen->len; i++) {
        const WlCandidate *candidate = search->chosen->pdata[i];
        g_ptr_array_add(flags, candidate->is_made_up
                                   ? g_strdup_printf("-D%s=VALUE", candidate->macro->name)
                                   : g_strdup(candidate->flag));
    }
    g_ptr_array_sort(flags, wl_path_compare);
    g_ptr_array_add(flags, NULL);
    return g_strjoinv(" ", (char **)flags->pdata);
}

/* Another option may avoid the conflict, as when one demands a second. */
static void note_conflict(const Search *search, const WlDirective *conflict)
{
    g_ptr_array_unref(wl_candidates_find(search->solver->candidates, wl_region_around(conflict),
                                         search->candidates));
    g_autofree char *options = spell_chosen(search);
    g_autofree char *directive = wl_directive_describe(conflict);
    if (!search->solution->obstacle)
        search->solution->obstacle =
            g_strdup_printf("it needs %s, which leads to %s%s", options,
                            conflict->macro ? "the redefinition " : "", directive);
}

static gboolean is_spent(const Search *search)
{
    return search->runs >= MAX_RUNS_FOR_REGION ||
           search->solver->directives->steps >= MAX_STEPS_FOR_UNIT;
}

static gboolean try_chosen(Search *search)
{
    WlDirectives *directives = search->solver->directives;
    g_autoptr(GPtrArray) options = g_ptr_array_new();
    gboolean has_made_up = FALSE;
    for (guint i = 0; i < search->chosen->len; i++) {
        const WlCandidate *candidate = search->chosen->pdata[i];
        g_ptr_array_add(options, candidate->definition);
        has_made_up |= candidate->is_made_up;
    }
    if (has_made_up != search->allows_made_up)
        return FALSE;
    search->runs++;
    wl_directives_run(directives, options, search->wanted);
    if (!wl_region_was_read(directives, search->region))
        return FALSE;
    if (directives->conflict)
        note_conflict(search, directives->conflict);
    return !directives->conflict;
}

static gboolean may_choose(const Search *search, const WlCandidate *candidate)
{
    for (guint i = 0; i < search->chosen->len; i++)
        if (((const WlCandidate *)search->chosen->pdata[i])->macro == candidate->macro)
            return FALSE;
    return search->allows_made_up || !candidate->is_made_up;
}

/* Adds `count` more candidates, from `first` on. Leaves them in `chosen` if they succeed. */
static gboolean choose(Search *search, guint first, guint count)
{
    if (count == 0)
        return try_chosen(search);
    for (guint i = first; i < search->candidates->len && !is_spent(search); i++) {
        search->solver->directives->steps++;
        if (!may_choose(search, search->candidates->pdata[i]))
            continue;
        g_ptr_array_add(search->chosen, search->candidates->pdata[i]);
        if (choose(search, i + 1, count - 1))
            return TRUE;
        g_ptr_array_set_size(search->chosen, (int)search->chosen->len - 1);
    }
    return FALSE;
}

/* The options, or NULL. */
static char *find_options(Search *search, gboolean allows_made_up)
{
    search->allows_made_up = allows_made_up;
    for (guint count = 1; count <= MAX_OPTIONS; count++)
        if (choose(search, 0, count))
            return spell_chosen(search);
    return NULL;
}

static void solve(const WlSolver *solver, WlRegion region, WlSolution *solution)
{
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    g_autoptr(GPtrArray) wanted = wl_candidates_find(solver->candidates, region, candidates);
    Search search = {solver, region, wanted, candidates, chosen, FALSE, 0, solution};
    solution->options = find_options(&search, FALSE);
    if (solution->options)
        g_clear_pointer(&solution->obstacle, g_free);
    if (solution->options || solution->obstacle)
        return;
    g_autofree char *made_up = find_options(&search, TRUE);
    if (made_up) {
        g_free(solution->obstacle);
        solution->obstacle =
            g_strdup_printf("only a build would tell the value that it needs; pass %s", made_up);
    } else if (!solution->obstacle && candidates->len > 0 && is_spent(&search)) {
        solution->obstacle = g_strdup("too many options bear on it to try them; pass those of the "
                                      "build with -D");
    }
}

const WlSolution *wl_solver_solve(WlSolver *solver, WlRegion region)
{
    const gpointer key = region.branch ? (gpointer)region.branch : region.file;
    WlSolution *solution = g_hash_table_lookup(solver->solutions, key);
    if (!solution) {
        solution = g_new0(WlSolution, 1);
        g_hash_table_insert(solver->solutions, key, solution);
        solve(solver, region, solution);
    }
    return solution;
}
