#include "frontend/inactive/inactive.h"

#include "frontend/inactive/candidates.h"
#include "frontend/inactive/discards.h"
#include "frontend/inactive/solver.h"
#include "frontend/repair/occurrences.h"
#include "project/plan/slice.h"
#include "text/mangling.h"

typedef struct {
    WlInactiveKind kind;
    WlTokenRef at;
    gboolean may_lead_elsewhere; /* a call of a function that launches nothing in this unit */
    WlRegion region;
    gboolean is_discarded; /* its text is active, and `region` defines a macro that keeps it */
} Site;

static void clear_code(gpointer data)
{
    WlInactiveCode *code = data;
    g_free(code->path);
    g_free(code->callee);
    g_free(code->options);
    g_free(code->reason);
}

GArray *wl_inactive_codes_new(void)
{
    GArray *codes = g_array_new(FALSE, FALSE, sizeof(WlInactiveCode));
    g_array_set_clear_func(codes, clear_code);
    return codes;
}

/* The last parts of the names of the functions that lead to a launch. It borrows them. */
static GHashTable *find_launchers(const WlModule *module)
{
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree WlSliceRow *slice = wl_slice(module);
    for (WlFunctionId id = 1; id < module->functions->len; id++) {
        const WlFunction *function = wl_module_function(module, id);
        const char *name = wl_module_string(module, function->base_name);
        if (slice[id].flags & WL_SLICE_LAUNCHES && !(function->flags & WL_FUNCTION_SYSTEM))
            g_hash_table_add(names, (gpointer)wl_unqualified_name(name));
    }
    return names;
}

static gboolean looks_like_call(const WlSource *source, guint at)
{
    if (!wl_token_is_name(source, at) || !wl_token_among(source, at + 1, "( <") ||
        wl_token(source, at)->in_directive ||
        (wl_token_is_name(source, at - 1) && !wl_token(source, at - 1)->in_directive &&
         !wl_token_among(source, at - 1, "return else do new template")) ||
        wl_token_among(source, at, "if for while switch return sizeof asm volatile constexpr"))
        return FALSE;
    const guint close = wl_token_close_arguments(source, at + 1);
    return wl_token_is(source, (close == WL_NO_TOKEN ? at : close) + 1, "(");
}

/* Any call in the unit's own file counts, since it may lead to a launch of another unit. */
static void find_calls(const WlPass *pass, const WlModule *host, GArray *sites)
{
    g_autoptr(GHashTable) launchers = find_launchers(host);
    for (guint i = 0; i < pass->included->len; i++) {
        const WlSource *source = pass->included->pdata[i];
        GArray *skipped = g_hash_table_lookup(pass->skipped, source);
        WL_FOR_EACH(const WlSpan, span, skipped, wl_span_all(skipped)) {
            for (guint at = span->first; at < span->first + span->count; at++) {
                g_autofree char *name =
                    looks_like_call(source, at) ? wl_token_text(source, at) : NULL;
                const gboolean launches = name && g_hash_table_contains(launchers, name);
                const Site site = {WL_INACTIVE_CALL, {source, at}, !launches, {0}, FALSE};
                if (launches ? wl_token_is_in_function(source, at)
                             : name && source == pass->graph->main)
                    g_array_append_val(sites, site);
            }
        }
    }
}

static void find_launches_and_kernels(const WlPass *pass, GArray *sites)
{
    g_autoptr(GArray) occurrences = wl_occurrences_find_inactive(pass);
    WL_FOR_EACH(const WlOccurrence, occurrence, occurrences, wl_span_all(occurrences)) {
        const Site site = {.kind = occurrence->kind == WL_OCCURRENCE_KERNEL ? WL_INACTIVE_KERNEL
                                                                            : WL_INACTIVE_LAUNCH,
                           .at = {occurrence->head.source, occurrence->token}};
        g_array_append_val(sites, site);
    }
}

static void find_discarded(WlDirectives *directives, GArray *discarded, GArray *sites)
{
    WL_FOR_EACH(const WlOccurrence, launch, discarded, wl_span_all(discarded)) {
        g_autoptr(GPtrArray) keepers = wl_discards_find_keepers(directives, launch);
        for (guint i = 0; i < keepers->len; i++) {
            const Site site = {.kind = WL_INACTIVE_LAUNCH,
                               .at = {launch->head.source, launch->token},
                               .region = wl_region_around(keepers->pdata[i]),
                               .is_discarded = TRUE};
            g_array_append_val(sites, site);
        }
    }
}

/* Names the outermost branch that the parse did not take. */
static char *explain(const WlDirectives *directives, WlRegion region)
{
    g_autoptr(GPtrArray) branches = wl_region_branches(directives, region);
    const WlDirective *branch = NULL;
    for (guint i = 0; i < branches->len; i++) {
        const WlDirective *outer = branches->pdata[i];
        if (!outer->was_taken &&
            (!branch || g_hash_table_contains(directives->pass->skipped, outer->file->source)))
            branch = outer;
    }
    if (!branch)
        return g_strdup("its file is not included");
    const WlDirective *taken = branch->previous;
    while (taken && !taken->was_taken)
        taken = taken->previous;
    g_autofree char *directive = wl_directive_describe(taken ? taken : branch);
    return g_strdup_printf("it is under %s%s", taken ? "another branch of " : "", directive);
}

static gboolean is_commented_out(WlRegion region)
{
    const GPtrArray *includers = region.file->includers;
    gboolean is_include_out = includers->len > 0;
    for (guint i = 0; i < includers->len; i++)
        is_include_out &= wl_branch_is_commented_out(((WlDirective *)includers->pdata[i])->parent);
    return is_include_out || wl_branch_is_commented_out(region.branch);
}

static void add_code(const WlDirectives *directives, WlSolver *solver, const Site *site,
                     GArray *inactive)
{
    const WlSolution *solution = wl_solver_solve(solver, site->region);
    if (site->kind != WL_INACTIVE_LAUNCH && !solution->options)
        return;
    const WlPosition position = wl_token_position(site->at.source, site->at.token);
    const WlInactiveCode code = {
        .kind = site->kind,
        .path = g_strdup(site->at.source->path),
        .line = position.line,
        .column = position.column,
        .callee = site->may_lead_elsewhere ? wl_token_text(site->at.source, site->at.token) : NULL,
        .options = g_strdup(solution->options),
        .reason =
            solution->obstacle ? g_strdup(solution->obstacle) : explain(directives, site->region),
        .has_obstacle = solution->obstacle != NULL,
        .is_discarded = site->is_discarded,
    };
    g_array_append_val(inactive, code);
}

void wl_inactive_find(const WlPass *pass, const WlModule *host, GArray *discarded, GArray *inactive)
{
    g_autoptr(GArray) sites = g_array_new(FALSE, FALSE, sizeof(Site));
    find_launches_and_kernels(pass, sites);
    find_calls(pass, host, sites);
    if (sites->len == 0 && discarded->len == 0)
        return;
    g_autoptr(WlDirectives) directives = wl_directives_new(pass);
    WL_FOR_EACH(Site, site, sites, wl_span_all(sites))
        site->region = wl_region_of(directives, site->at);
    find_discarded(directives, discarded, sites);
    /* A header without a guard may skip a region once, and read it the next time. */
    g_autoptr(GPtrArray) unread = g_ptr_array_new();
    WL_FOR_EACH(Site, site, sites, wl_span_all(sites)) {
        if (!wl_region_was_read(directives, site->region) && !is_commented_out(site->region))
            g_ptr_array_add(unread, site);
    }
    g_autoptr(WlSolver) solver = wl_solver_new(directives);
    for (guint i = 0; i < unread->len; i++)
        add_code(directives, solver, unread->pdata[i], inactive);
}

gboolean wl_inactive_drop_read(const WlPass *pass, GArray *inactive)
{
    gboolean had_callee = FALSE;
    for (guint i = inactive->len; i-- > 0;) {
        const WlInactiveCode *code = &g_array_index(inactive, WlInactiveCode, i);
        const WlSource *source = wl_graph_find(pass->graph, code->path);
        if (!code->is_discarded &&
            wl_pass_is_active(pass, source,
                              wl_token_at_position(source, code->line, code->column))) {
            had_callee |= code->callee != NULL;
            g_array_remove_index(inactive, i);
        }
    }
    return had_callee;
}
