#include "frontend/damage.h"

#include "frontend/tokens.h"

/* An error in a class template, such as a failed static_assert, spoils the function that asked for
 * the class. One in a function template spoils only that function. */
static WlSpot victim_of(const WlDamage *damage, const WlProblem *problem)
{
    WlSpot spot = problem->error.used;
    if (spot.source && wl_outline_find(damage->outline, spot))
        return spot;
    WL_FOR_EACH(const WlRemark, note, problem->notes, wl_span_all(problem->notes)) {
        if (!g_str_has_prefix(note->message, "in instantiation of"))
            continue;
        if (strstr(note->message, " function "))
            break;
        if (note->used.source && wl_outline_find(damage->outline, note->used))
            return note->used;
    }
    return spot;
}

/* Its uses find the earlier declaration, so none is dropped. */
static void spare_redefined_name(const WlDamage *damage, const WlProblem *problem)
{
    const WlSpot spot = problem->error.spelled;
    if (spot.source && wl_problem_note(problem, "previous ")) {
        g_autofree char *name = wl_token_text(spot.source, spot.token);
        g_hash_table_remove(damage->outline->invalid_names, name);
    }
}

WlDamage *wl_damage_new(const WlPass *pass, const WlRepair *repair)
{
    WlDamage *damage = g_new(WlDamage, 1);
    *damage = (WlDamage){pass, repair, NULL, g_ptr_array_new(),
                         g_array_new(FALSE, FALSE, sizeof(WlSpot))};
    for (guint i = 0; i < repair->excised->len; i++) {
        WlProblem *problem = repair->excised->pdata[i];
        if (wl_pass_is_active(pass, problem->error.used.source, problem->error.used.token))
            g_ptr_array_add(damage->problems, problem);
    }
    g_ptr_array_extend(damage->problems, pass->problems, NULL, NULL);
    if (damage->problems->len > 0)
        damage->outline = wl_outline_new(pass);
    for (guint i = 0; i < damage->problems->len; i++) {
        const WlSpot victim = victim_of(damage, damage->problems->pdata[i]);
        g_array_append_val(damage->victims, victim);
        spare_redefined_name(damage, damage->problems->pdata[i]);
    }
    return damage;
}

void wl_damage_free(WlDamage *damage)
{
    g_clear_pointer(&damage->outline, wl_outline_free);
    g_ptr_array_unref(damage->problems);
    g_array_unref(damage->victims);
    g_free(damage);
}

const WlProblem *wl_damage_within(const WlDamage *damage, const WlExtent *extent)
{
    for (guint i = 0; i < damage->problems->len; i++) {
        if (wl_extent_holds(extent, g_array_index(damage->victims, WlSpot, i)))
            return damage->problems->pdata[i];
    }
    return NULL;
}

static const WlProblem *find_mention(const WlDamage *damage, const char *name)
{
    for (guint i = 0; i < damage->problems->len; i++) {
        const WlProblem *problem = damage->problems->pdata[i];
        const WlSpot spot = problem ? problem->error.used : (WlSpot){0};
        if (!spot.source)
            continue;
        for (guint k = wl_token_statement_start(spot.source, spot.token); k <= spot.token; k++) {
            if (wl_token_is(spot.source, k, name))
                return problem;
        }
    }
    return damage->problems->pdata[0];
}

const WlProblem *wl_damage_of(const WlDamage *damage, const WlExtent *function)
{
    const WlProblem *problem = wl_damage_within(damage, function);
    GHashTable *invalid = damage->outline->invalid_names;
    for (guint i = function->first; !problem && i <= function->last; i++) {
        if (g_hash_table_size(invalid) == 0 || !wl_token_is_name(function->source, i) ||
            !wl_pass_is_active(damage->pass, function->source, i))
            continue;
        g_autofree char *name = wl_token_text(function->source, i);
        if (g_hash_table_contains(invalid, name))
            problem = find_mention(damage, name);
    }
    return problem;
}

WlSpot wl_spot_of_place(const WlSurvey *survey, const WlModule *module, WlPlace place)
{
    const WlSource *source = wl_survey_find(survey, wl_module_string(module, place.file));
    if (!source)
        return (WlSpot){NULL, WL_NO_TOKEN};
    return (WlSpot){source,
                    wl_token_at(source, wl_source_offset(source, place.line, place.column))};
}

void wl_damage_mark(const WlDamage *damage, WlModule *module)
{
    if (!damage->outline)
        return;
    WL_FOR_EACH(WlFunction, function, module->functions, wl_span_all(module->functions)) {
        const WlSpot name = wl_spot_of_place(damage->pass->survey, module, function->place);
        const WlExtent *extent = name.source ? wl_outline_find(damage->outline, name) : NULL;
        if (extent && wl_damage_of(damage, extent))
            function->flags |= WL_FUNCTION_DAMAGED;
    }
}
