#include "frontend/repair.h"

#include "frontend/controls.h"
#include "frontend/inventions.h"
#include "frontend/names.h"
#include "frontend/outline.h"
#include "frontend/rewrite.h"
#include "frontend/tokens.h"

WlRepair *wl_repair_new(const WlSurvey *survey)
{
    WlRepair *repair = g_new(WlRepair, 1);
    *repair = (WlRepair){
        .edits = wl_edits_new(),
        .inventions = wl_inventions_new(),
        .shared = g_array_new(FALSE, FALSE, sizeof(WlSpot)),
        .excised = g_ptr_array_new_with_free_func((GDestroyNotify)wl_problem_unref),
    };
    wl_rewrite_spelling(repair->edits, survey);
    return repair;
}

void wl_repair_free(WlRepair *repair)
{
    wl_edits_free(repair->edits);
    g_tree_unref(repair->inventions);
    g_array_unref(repair->shared);
    g_ptr_array_unref(repair->excised);
    g_free(repair);
}

/* Stands in for a file that must not be opened, such as a pipe, and shows if it is included. */
static void withhold(gpointer path, gpointer error G_GNUC_UNUSED, gpointer invocation)
{
    g_autoptr(GBytes) nothing = g_bytes_new_static("", 0);
    wl_invocation_add_file(invocation, path, nothing);
}

void wl_repair_add_sources(const WlRepair *repair, const WlSurvey *survey, WlInvocation *invocation)
{
    for (guint i = 0; i < survey->sources->len; i++) {
        const WlSource *source = survey->sources->pdata[i];
        g_autoptr(GBytes) text = wl_edits_apply(repair->edits, source);
        wl_invocation_add_file(invocation, source->path, text);
    }
    g_hash_table_foreach(survey->refused, withhold, invocation);
}

void wl_repair_add_declarations(const WlRepair *repair, WlInvocation *invocation)
{
    if (repair->declares) {
        g_autoptr(GBytes) text = wl_inventions_declare(repair->inventions);
        wl_invocation_add_file(invocation, WL_REPAIR_HEADER, text);
        wl_invocation_include(invocation, WL_REPAIR_HEADER);
    }
}

gboolean wl_repair_dialect(WlRepair *repair, const WlPass *pass)
{
    gboolean changed = FALSE;
    for (guint i = 0; i < pass->problems->len; i++)
        changed |= wl_rewrite_for(repair->edits, pass->problems->pdata[i], repair->shared);
    return changed;
}

/* The name was out of reach only because of another error, and the project declares it after all.
 */
static gboolean withdraw(WlRepair *repair, const WlProblem *problem)
{
    const WlRemark *earlier = wl_problem_note(problem, "previous ");
    if (!earlier)
        earlier = wl_problem_note(problem, "found by name lookup");
    const WlSpot spot = problem->error.spelled;
    if (!earlier || !earlier->in_repair || !spot.source)
        return FALSE;
    g_autofree char *name = wl_token_text(spot.source, spot.token);
    return wl_inventions_add(repair->inventions, name, WL_INVENTED_WITHDRAWN);
}

/* The project's own `half` or `float3` wins over the library's. */
static gboolean step_aside(WlRepair *repair, const WlProblem *problem)
{
    const WlSpot spot = problem->error.spelled;
    if (!spot.source || !wl_problem_is_collision(problem) || !wl_problem_note(problem, "previous "))
        return FALSE;
    /* Renaming a function would part it from the library's other overloads. */
    if (wl_token_is(spot.source, spot.token + 1, "(") &&
        !strstr(problem->error.message, "different kind of symbol"))
        return FALSE;
    g_autofree char *name = wl_token_text(spot.source, spot.token);
    return wl_inventions_add(repair->inventions, name, WL_INVENTED_ALIAS);
}

static gboolean excise(WlRepair *repair, const WlOutline *outline, WlProblem *problem)
{
    /* Elsewhere an error costs no more than its statement as it is. */
    const WlSpot spot = problem->error.used;
    const WlExtent *function = wl_outline_find(outline, spot);
    if (!function || !(function->is_template || wl_problem_note(problem, "in instantiation of")))
        return FALSE;

    const guint head = wl_token_enclosing_head(spot.source, spot.token);
    const guint first = wl_token_statement_start(spot.source, spot.token);
    const guint last = wl_token_statement_end(spot.source, first);
    if (head == WL_NO_TOKEN && (first <= function->first || last >= function->last))
        return FALSE;
    const gboolean changed = head != WL_NO_TOKEN
                                 ? wl_controls_forget_head(repair->edits, spot.source, head)
                                 : wl_edits_blank(repair->edits, spot.source, first, last);
    if (changed)
        g_ptr_array_add(repair->excised, g_rc_box_acquire(problem));
    return changed;
}

/* The names that the statements with errors may declare. Their uses are errors only for now. */
static GHashTable *find_casualties(const WlPass *pass)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < pass->problems->len; i++) {
        const WlProblem *problem = pass->problems->pdata[i];
        const WlSource *source = problem->error.spelled.source;
        if (!source || !wl_problem_is_unknown_name(problem))
            continue;
        guint at = problem->error.spelled.token;
        while ((at = wl_token_next(source, at)) != WL_NO_TOKEN &&
               !wl_token_among(source, at, "; { } =")) {
            if (wl_token_is_name(source, at) && wl_token_among(source, at + 1, "= ; , ) ( [ {") &&
                (wl_token_is_name(source, at - 1) || wl_token_among(source, at - 1, "> * &")))
                g_hash_table_add(names, wl_token_text(source, at));
        }
    }
    return names;
}

/* Given `casualties`, it passes over those, and over errors that others may have caused. */
static gboolean declare(WlRepair *repair, const WlPass *pass, GHashTable *casualties)
{
    gboolean changed = FALSE;
    for (guint i = 0; i < pass->problems->len; i++) {
        const WlProblem *problem = pass->problems->pdata[i];
        g_autofree char *name = wl_problem_subject(problem);
        if (name && casualties && g_hash_table_contains(casualties, name))
            continue;
        changed |= withdraw(repair, problem) || step_aside(repair, problem) ||
                   wl_names_repair(problem, repair->edits, repair->inventions) ||
                   (repair->declares && wl_controls_repair_switch(repair->edits, problem)) ||
                   (!casualties && wl_names_reclassify(problem, repair->inventions));
    }
    return changed;
}

gboolean wl_repair_errors(WlRepair *repair, const WlPass *pass)
{
    if (pass->problems->len == 0)
        return FALSE;
    /* Errors breed errors, so each remedy waits until the milder ones have nothing more to give. */
    g_autoptr(GHashTable) casualties = find_casualties(pass);
    gboolean changed = declare(repair, pass, casualties) || declare(repair, pass, NULL);
    if (!changed) {
        g_autoptr(WlOutline) outline = wl_outline_new(pass);
        for (guint i = 0; i < pass->problems->len; i++)
            changed |= excise(repair, outline, pass->problems->pdata[i]);
    }
    repair->declares |= changed;
    return changed;
}

void wl_repair_restore(const WlRepair *repair, WlModule *module)
{
    wl_edits_restore(repair->edits, module);
    wl_rewrite_restore_shared(module, repair->shared);
}
