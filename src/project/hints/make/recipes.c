/* From rules to the commands that run a compiler. */
#include "base/paths.h"
#include "base/regex.h"
#include "index/file_kind.h"
#include "project/hints/make/interpreter.h"

/* One target with the rule that makes it. */
typedef struct {
    const char *target, *stem;
    const GPtrArray *prerequisites, *recipe;
    gboolean optional;
    const char *default_for; /* a folder, if it stands for any file that a pattern rule compiles */
} Job;

typedef struct {
    WlMake *make;
    GHashTable *visited;
    const WlBuildCommand *first[2]; /* for host files, and for CUDA */
    gboolean optional;
} Walk;

/* A file by the name that make finds it under, through VPATH; NULL if it is nowhere. */
static const char *locate(WlMake *make, const char *name)
{
    WlEvaluation *evaluation = make->evaluation;
    if (wl_eval_tree_file(evaluation, make->folder, name))
        return name;
    for (guint i = 0; i < make->search_path->len; i++) {
        const char *path =
            wl_eval_printf(evaluation, "%s/%s", (char *)make->search_path->pdata[i], name);
        if (wl_eval_tree_file(evaluation, make->folder, path))
            return path;
    }
    return NULL;
}

/* The compiler is known by its name, or by that of its variable where its path is not known. */
static const char *compiler_of(const GPtrArray *words, const char *unexpanded)
{
    for (guint i = 0; i < words->len && *(char *)words->pdata[i] != '-'; i++) {
        const char *word = words->pdata[i];
        if (wl_regex_matches("^(echo|printf|which|type|rm|cp|mv|make)\\z|hipcc|cmake",
                             wl_path_name(word)))
            return NULL;
        if (wl_regex_matches("nvcc|\\+\\+|gcc|clang|^mpic|^cc\\z", wl_path_name(word)))
            return wl_text_without_doubt(word);
    }
    if (wl_regex_matches("(?i)^\\$[({]\\w*(nvcc|cuda|cucc)", unexpanded))
        return "nvcc";
    return wl_regex_matches("(?i)^\\$[({](?!hip)\\w*(cc|cxx)", unexpanded) ? "c++" : NULL;
}

static void add_command(Walk *walk, const Job *job, GPtrArray *words, const char *unexpanded,
                        const char *folder)
{
    WlEvaluation *evaluation = walk->make->evaluation;
    const char *compiler = compiler_of(words, unexpanded);
    if (!compiler)
        return;
    GPtrArray *sources = wl_eval_list(evaluation);
    wl_eval_add_sources(evaluation, folder, words, sources);
    if (sources->len == 0 && job->default_for)
        wl_eval_add_sources(evaluation, folder, job->prerequisites, sources);
    WlBuildCommand command = {
        .file = evaluation->request.file, .folder = folder, .optional = job->optional};
    const gboolean compiles_as_cuda =
        wl_regex_matches(" -x[ =]?cu", wl_eval_concat(evaluation, words, 0, " "));
    for (guint i = 0; i < sources->len; i++) {
        command.for_cuda |= compiles_as_cuda || wl_path_kind(sources->pdata[i]) == WL_FILE_CUDA;
        command.for_host |= wl_path_kind(sources->pdata[i]) != WL_FILE_CUDA;
    }
    if (sources->len == 0)
        return;
    g_ptr_array_insert(words, 0, (gpointer)compiler);
    const WlBuildCommand *added =
        wl_eval_add_command(evaluation, command, words, job->default_for ? NULL : sources);
    if (job->default_for)
        wl_build_add_default(evaluation->request.build, added, job->default_for);
    else if (!walk->first[command.for_cuda])
        walk->first[command.for_cuda] = added;
}

/* What the shell would substitute is unknown. */
static void add_commands_of_line(Walk *walk, const Job *job, const char *line,
                                 const char *unexpanded)
{
    WlEvaluation *evaluation = walk->make->evaluation;
    g_autofree char *plain = wl_regex_replace("`[^`]*+`|\\$\\([^)]*+\\)|\\$\\{?\\w++\\}?",
                                              line + strspn(line, " \t@+"), WL_UNKNOWN_TEXT);
    g_autofree char *spaced = wl_regex_replace(";(?= |\\z)", plain, " ;");
    GPtrArray *all = wl_eval_list(evaluation), *words = wl_eval_list(evaluation);
    wl_eval_add_line(evaluation, all, spaced);
    g_ptr_array_add(all, (gpointer) ";");
    const char *folder = walk->make->folder;
    for (guint i = 0; i < all->len; i++) {
        if (!g_strv_contains((const char *[]){";", "&&", "||", "|", NULL}, all->pdata[i])) {
            wl_eval_append(evaluation, words, all->pdata[i]);
            continue;
        }
        if (words->len == 2 && g_str_equal(words->pdata[0], "cd"))
            folder = wl_disk_real(evaluation->request.disk, folder, words->pdata[1]);
        else
            add_command(walk, job, words, unexpanded, folder);
        g_ptr_array_set_size(words, 0);
        unexpanded = "";
    }
}

static void set_automatic_variables(WlMake *make, const Job *job)
{
    WlEvaluation *evaluation = make->evaluation;
    GPtrArray *found = wl_eval_list(evaluation);
    for (guint i = 0; i < job->prerequisites->len; i++) {
        const char *name = job->prerequisites->pdata[i];
        const char *path = make->search_path->len > 0 ? locate(make, name) : NULL;
        wl_eval_append(evaluation, found, path ? path : name);
    }
    const char *all = wl_eval_concat(evaluation, found, 0, " ");
    wl_make_set(make, "@", job->target);
    wl_make_set(make, "*", job->stem ? job->stem : "");
    wl_make_set(make, "<", found->len > 0 ? found->pdata[0] : "");
    wl_make_set(make, "^", all);
    wl_make_set(make, "+", all);
    wl_make_set(make, "?", all);
}

static void run_recipe(Walk *walk, const Job *job)
{
    WlMake *make = walk->make;
    WlScope *outer = make->variables;
    make->variables = wl_scope_new(make->evaluation, outer);
    set_automatic_variables(make, job);
    for (guint i = 0; i < job->recipe->len && make->evaluation->budget > 0; i++) {
        const char *unexpanded = job->recipe->pdata[i];
        unexpanded += strspn(unexpanded, " \t@-+");
        const GPtrArray *lines =
            wl_eval_split(make->evaluation, wl_make_expand(make, unexpanded), "\n");
        for (guint k = 0; k < lines->len; k++)
            add_commands_of_line(walk, job, lines->pdata[k], unexpanded);
    }
    make->variables = outer;
}

/* A pattern without a slash is matched with the file's name, and the folder goes before the stem.
 */
static gboolean try_pattern(WlMake *make, const WlMakeRule *pattern, Job *job)
{
    WlEvaluation *evaluation = make->evaluation;
    const char *name = strchr(pattern->target, '/') ? job->target : wl_path_name(job->target);
    const char *stem = pattern->recipe->len > 0 ? wl_make_stem(make, pattern->target, name) : NULL;
    if (!stem || pattern->prerequisites->len == 0)
        return FALSE;
    const int folder = (int)(name - job->target);
    GPtrArray *prerequisites = wl_eval_list(evaluation);
    for (guint i = 0; i < pattern->prerequisites->len; i++) {
        const char *each = pattern->prerequisites->pdata[i];
        wl_eval_append(evaluation, prerequisites,
                       strchr(each, '%') ? wl_eval_printf(evaluation, "%.*s%s", folder, job->target,
                                                          wl_make_fill(make, each, stem))
                                         : each);
    }
    if (!locate(make, prerequisites->pdata[0]) &&
        !g_hash_table_contains(make->by_target, prerequisites->pdata[0]))
        return FALSE;
    wl_eval_extend(evaluation, prerequisites, job->prerequisites);
    job->stem = wl_eval_printf(evaluation, "%.*s%s", folder, job->target, stem);
    job->prerequisites = prerequisites;
    job->recipe = pattern->recipe;
    return TRUE;
}

/* Of the pattern rules that apply, the first with the shortest stem wins. */
static void apply_pattern(WlMake *make, Job *job)
{
    const Job plain = *job;
    for (guint i = 0; i < make->patterns->len && wl_eval_spend(make->evaluation, 16); i++) {
        Job tried = plain;
        if (try_pattern(make, make->patterns->pdata[i], &tried) &&
            (job->recipe->len == 0 || strlen(tried.stem) < strlen(job->stem)))
            *job = tried;
    }
}

typedef struct {
    WlMake *make;
    const GPtrArray *assignments;
} Assignments;

static WlFlow assign(gpointer data, guint index)
{
    const Assignments *each = data;
    wl_make_assign(each->make, each->assignments->pdata[index]);
    return WL_FLOW_NEXT;
}

static void apply_assignments(WlMake *make, const WlMakeRule *rule)
{
    Assignments each = {make, rule->assignments};
    for (guint i = 0; i < rule->assignments->len && make->evaluation->budget > 0; i++) {
        if (((WlMakeAssignment *)rule->assignments->pdata[i])->undecided)
            wl_eval_undecided(make->evaluation, &(WlBranches){&each, .run = assign}, i);
        else
            assign(&each, i);
    }
}

/* A target's own variables hold for its prerequisites too. `rule` may be NULL. */
static void enter_target(WlMake *make, const char *target, const WlMakeRule *rule)
{
    make->variables = wl_scope_new(make->evaluation, make->variables);
    for (guint i = 0; i < make->patterns->len && wl_eval_spend(make->evaluation, 16); i++) {
        const WlMakeRule *pattern = make->patterns->pdata[i];
        if (pattern->assignments->len > 0 && wl_make_stem(make, pattern->target, target))
            apply_assignments(make, pattern);
    }
    if (rule)
        apply_assignments(make, rule);
}

static void visit(Walk *walk, const char *target)
{
    WlMake *make = walk->make;
    const WlMakeRule *rule = g_hash_table_lookup(make->by_target, target);
    if ((!rule && wl_path_kind(target) != WL_FILE_OTHER) ||
        !g_hash_table_add(walk->visited, (gpointer)target) || !wl_eval_enter(make->evaluation))
        return;
    const GPtrArray *none = wl_eval_list(make->evaluation);
    Job job = {target,
               rule ? rule->stem : NULL,
               rule ? rule->prerequisites : none,
               rule ? rule->recipe : none,
               walk->optional,
               NULL};
    if (job.recipe->len == 0)
        apply_pattern(make, &job);
    WlScope *outer = make->variables;
    enter_target(make, target, rule);
    for (guint i = 0; i < job.prerequisites->len; i++)
        visit(walk, job.prerequisites->pdata[i]);
    if (job.recipe->len > 0)
        run_recipe(walk, &job);
    make->variables = outer;
    wl_eval_leave(make->evaluation);
}

/* A pattern rule serves the files under its source's folder that no target asks for. */
static void add_pattern_default(Walk *walk, const WlMakeRule *pattern)
{
    WlMake *make = walk->make;
    const char *source = pattern->prerequisites->len > 0 ? pattern->prerequisites->pdata[0] : "";
    if (wl_path_kind(source) == WL_FILE_OTHER)
        return;
    const char *prefix = wl_eval_copy(make->evaluation, source, strcspn(source, "%"));
    const char *folder = wl_text_is_known(prefix) && g_str_has_suffix(prefix, "/")
                             ? wl_eval_path(make->evaluation, make->folder, prefix)
                             : make->folder;
    WlScope *outer = make->variables;
    enter_target(make, pattern->target, NULL);
    run_recipe(
        walk, &(Job){pattern->target, "%", pattern->prerequisites, pattern->recipe, FALSE, folder});
    make->variables = outer;
}

/* For a Makefile that only sets variables, and leaves the rules to another. */
static void add_usual_variables(Walk *walk)
{
    WlMake *make = walk->make;
    const char *flags = wl_make_expand(
        make, "$(NVCCFLAGS) $(NVCC_FLAGS) $(NVFLAGS) $(CUDAFLAGS) $(CUDA_FLAGS) $(CUFLAGS)");
    if (wl_make_truth(flags) != WL_ANSWER_NO)
        add_commands_of_line(walk, &(Job){.default_for = make->folder},
                             wl_eval_printf(make->evaluation, "nvcc any.cu %s", flags), "");
}

void wl_make_generate(WlMake *make)
{
    WlEvaluation *evaluation = make->evaluation;
    Walk walk = {.make = make, .visited = wl_eval_table(evaluation)};
    wl_eval_extend(evaluation, make->search_path,
                   wl_eval_split(evaluation, wl_make_value(make, "VPATH"), " \t:"));
    const char *goal = wl_make_strip(make, wl_make_value(make, ".DEFAULT_GOAL"));
    if (*goal || (goal = make->first_goal))
        visit(&walk, goal);
    walk.optional = TRUE;
    for (guint i = 0; i < make->rules->len; i++)
        visit(&walk, ((WlMakeRule *)make->rules->pdata[i])->target);
    for (guint i = 0; i < make->patterns->len; i++)
        add_pattern_default(&walk, make->patterns->pdata[i]);
    for (guint i = 0; i < G_N_ELEMENTS(walk.first); i++)
        if (walk.first[i])
            wl_build_add_default(evaluation->request.build, walk.first[i], make->folder);
    if (!walk.first[TRUE])
        add_usual_variables(&walk);
}
