/* Runs a unit's directives. The first run takes the branches that the real parse took, and so
 * learns the outcome of conditions on macros that it does not know. */
#include "frontend/inactive/condition.h"

#define MAX_INCLUDE_DEPTH 200
/* Headers without guards can include each other without end. */
#define MAX_RUN_STEPS 1000000

typedef struct {
    WlDirectives *directives;
    guint64 last_step;
    guint depth;
} Run;

static gboolean is_first(const Run *run)
{
    return run->directives->run == 1;
}

/* A condition that came out otherwise rests on a macro of some library. */
static void follow_real_parse(const Run *run, WlDirective *branch, WlConditionValue test)
{
    WlDirectives *directives = run->directives;
    const WlSource *source = branch->file->source;
    branch->was_tested = TRUE;
    branch->was_taken = wl_pass_is_active(directives->pass, source, branch->end);
    branch->inputs = test.inputs;
    if (!test.is_known || test.holds == branch->was_taken)
        return;
    for (guint at = branch->first + 2; at < branch->end; at++) {
        WlMacro *macro =
            wl_token_is_name(source, at) ? wl_directives_macro(directives, source, at) : NULL;
        if (macro && !wl_macro_definition(directives, macro))
            macro->is_foreign = TRUE;
    }
}

static gboolean is_taken(const Run *run, WlDirective *branch, gboolean as_parsed)
{
    const WlConditionValue test = wl_condition_test(run->directives, branch);
    if (as_parsed)
        follow_real_parse(run, branch, test);
    if (branch->was_tested && branch->inputs == test.inputs)
        return branch->was_taken;
    return test.is_known ? test.holds : branch->wanted_in == run->directives->run;
}

static void meet_conflict(const Run *run, WlDirective *directive)
{
    directive->conflicts_already |= is_first(run);
    if (!directive->conflicts_already && !run->directives->conflict)
        run->directives->conflict = directive;
}

static gboolean define_alike(const WlDirective *a, const WlDirective *b)
{
    if (a->end - a->first != b->end - b->first)
        return FALSE;
    for (guint i = 3; a->first + i < a->end; i++) {
        g_autofree char *text = wl_token_text(a->file->source, a->first + i);
        if (!wl_token_is(b->file->source, b->first + i, text))
            return FALSE;
    }
    return TRUE;
}

static void change_macro(const Run *run, WlDirective *directive)
{
    WlMacro *macro = directive->macro;
    const WlDirective *old = wl_macro_definition(run->directives, macro);
    macro->definition = directive->kind == WL_DIRECTIVE_DEFINE ? directive : NULL;
    macro->defined_in = run->directives->run;
    if (old && macro->definition && !define_alike(old, directive))
        meet_conflict(run, directive);
}

static void enter(Run *run, WlDirectiveFile *file);

static void execute(Run *run, WlDirective *directive)
{
    if (directive->macro)
        change_macro(run, directive);
    else if (directive->header)
        enter(run, directive->header);
    else if (directive->kind == WL_DIRECTIVE_ERROR)
        meet_conflict(run, directive);
    else if (directive->kind == WL_DIRECTIVE_ONCE)
        directive->file->closed_in = run->directives->run;
}

static void enter(Run *run, WlDirectiveFile *file)
{
    WlDirectives *directives = run->directives;
    if (!file || file->closed_in == directives->run || run->depth == MAX_INCLUDE_DEPTH)
        return;
    /* libclang tells what it skipped only for the first time that it read a file. */
    const gboolean as_parsed = is_first(run) && !file->entered_in &&
                               g_hash_table_contains(directives->pass->skipped, file->source);
    file->entered_in = directives->run;
    run->depth++;
    gboolean is_seeking = FALSE; /* no branch of the conditional at hand has been taken */
    for (guint i = 0; i < file->directives->len && directives->steps++ < run->last_step;) {
        WlDirective *directive = file->directives->pdata[i++];
        if (directive->kind != WL_DIRECTIVE_BRANCH) {
            execute(run, directive);
            is_seeking = FALSE;
            continue;
        }
        is_seeking |= !directive->previous;
        if (is_seeking && is_taken(run, directive, as_parsed)) {
            directive->taken_in = directives->run;
            is_seeking = FALSE;
        } else {
            i = directive->next;
        }
    }
    run->depth--;
}

static void enter_source(Run *run, const WlSource *source)
{
    WlDirectiveFile *file = g_hash_table_lookup(run->directives->files, source);
    if (file && file->entered_in != run->directives->run)
        enter(run, file);
}

void wl_directives_run(WlDirectives *directives, const GPtrArray *options, const GPtrArray *wanted)
{
    const WlPass *pass = directives->pass;
    const GPtrArray *forced = pass->graph->unit->forced_includes;
    Run run = {directives, directives->steps + MAX_RUN_STEPS, 0};
    directives->run++;
    directives->conflict = NULL;
    for (guint i = 0; wanted && i < wanted->len; i++)
        ((WlDirective *)wanted->pdata[i])->wanted_in = directives->run;
    enter(&run, directives->flags);
    for (guint i = 0; options && i < options->len; i++)
        enter(&run, options->pdata[i]);
    for (guint i = 0; i < forced->len; i++)
        enter_source(&run, wl_graph_find(pass->graph, forced->pdata[i]));
    enter_source(&run, pass->graph->main);
    /* No directive leads to a header whose name is pasted together. */
    for (guint i = 0; i < pass->included->len; i++)
        if (g_hash_table_contains(pass->computed_includers, pass->included->pdata[i]))
            enter_source(&run, pass->included->pdata[i]);
}
