/* Inputs whose range the user declares, in a comment or in the configuration. A value that the
 * source supplies stays as it is. */

#include "engine/interp/machine.h"

#include "engine/terms/algebra.h"

/* What was tested or computed before is about the same input. */
static WlValue declared(WlMachine *m, WlTerm *before, WlInterval range, const char *name,
                        WlSite site)
{
    WlTerm *input = wl_symbol_of(m->terms, before, NULL, 0, WL_ROLE_DECLARED, range, name);
    const WlOrigin origin = {.kind = WL_ORIGIN_DECLARED,
                             .term = input,
                             .name = name,
                             .site = site,
                             .place = site.node->place};
    m->state.path = wl_path_assume(m->terms, m->state.path, wl_equal(m->terms, before, input));
    return (WlValue){input, wl_origin_new(m->terms, origin)};
}

void wl_execute_range(WlMachine *m, const WlNode *node)
{
    const WlType *type = wl_module_type(m->frame->module, node->value);
    const WlNode *target = wl_child(m, node, 0);
    WlTerm *address = wl_evaluate(m, target).term;
    WlTerm *lowest = wl_evaluate(m, wl_child(m, node, 1)).term,
           *highest = wl_evaluate(m, wl_child(m, node, 2)).term;
    const WlInterval range =
        wl_interval_meet((WlInterval){lowest->range.min, highest->range.max}, wl_type_range(type));
    WlTerm *before = wl_load(m, address, type, target).term;
    if (!m->trace && type->kind == WL_TYPE_INTEGER && !wl_is_empty(range) && m->state.path &&
        before->roles & WL_ROLE_SYMBOLS & ~WL_ROLE_DECLARED)
        wl_store(m, address, type,
                 declared(m, before, range, wl_name_of(m, target), wl_site(m, node)), NULL);
}

static const WlNamedRange *range_named(const WlAnalysisRequest *request, const char *name)
{
    const WlNamedRange *found = NULL;
    for (guint i = 0; name && i < request->range_count; i++) {
        const WlNamedRange *range = &request->ranges[i];
        if (!g_pattern_match_simple(range->pattern, name))
            continue;
        request->matched_ranges[i] = TRUE;
        found = found && g_str_equal(found->pattern, name) && !g_str_equal(range->pattern, name)
                    ? found
                    : range;
    }
    return found;
}

WlValue wl_within_named_range(WlMachine *m, WlValue value, const WlNode *node, const WlNode *source)
{
    const WlAnalysisRequest *request = m->setting->request;
    WlTerm *term = value.term;
    if (request->range_count == 0 || m->trace || !m->state.path || !m->frame->statement ||
        wl_type_of(m, node)->kind != WL_TYPE_INTEGER || wl_is_float(term) ||
        wl_routine_is(m->frame->routine, WL_FUNCTION_SYSTEM))
        return value;
    const char *names[] = {source ? wl_full_name_of(m, source) : NULL,
                           source ? wl_name_of(m, source) : NULL,
                           term->kind == WL_TERM_SYMBOL ? term->name : NULL};
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        const WlNamedRange *named = range_named(request, names[i]);
        const WlInterval range = named ? wl_interval_meet((WlInterval){named->min, named->max},
                                                          wl_type_range(wl_type_of(m, node)))
                                       : WL_EVERYTHING;
        /* A variable of that name may hold something else, such as a remainder or a counter. */
        if (named && term->roles & (WL_ROLE_INPUT | WL_ROLE_LOST) &&
            !(term->roles & (WL_ROLE_DECLARED | WL_ROLE_TURN)) &&
            !wl_is_empty(wl_interval_meet(range, wl_range_of(m, term))))
            return declared(m, term, range, names[i], wl_site(m, m->frame->statement));
    }
    return value;
}
