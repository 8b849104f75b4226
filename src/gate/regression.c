#include "gate/regression.h"

#include "driver/scope.h"
#include "gate/quotes.h"

#define RULE "occupancy-regression"

/* One unit in one revision. */
typedef struct {
    WlRows *rows;
    WlSources *sources;
    GHashTable *groups; /* launches of one kernel from one function: GPtrArrays of WlLaunchRow */
} Side;

typedef struct {
    const WlComparison *comparison;
    const WlUnit *unit;
    Side before, now;
    GPtrArray *findings;
    gboolean unconfirmed;
} Search;

static const char *function_at(const WlFacts *facts, WlPlace place)
{
    WL_FOR_EACH(const WlLaunch, launch, facts->launches, wl_span_all(facts->launches)) {
        if (memcmp(&launch->place, &place, sizeof place) == 0)
            return wl_facts_string(facts, launch->function);
    }
    return "";
}

static void side_open(Side *side, const WlUnitResult *result)
{
    const WlFacts *facts = result->facts;
    side->rows = wl_rows_new(result, WL_MAX_TARGETS);
    side->groups =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < side->rows->launches->len; i++) {
        WlLaunchRow *launch = side->rows->launches->pdata[i];
        g_autofree char *key = g_strjoin("\n", wl_facts_string(facts, launch->row.place.file),
                                         function_at(facts, launch->row.place),
                                         wl_facts_string(facts, launch->row.name), NULL);
        if (!g_hash_table_contains(side->groups, key))
            g_hash_table_insert(side->groups, g_strdup(key), g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(side->groups, key), launch);
    }
}

static void side_close(Side *side)
{
    g_hash_table_unref(side->groups);
    wl_rows_free(side->rows);
}

/* No threads if it is not known. */
static WlBlockUse use_on(const Side *side, const WlLaunchRow *launch, const WlTarget *target)
{
    for (guint i = 0; i < side->rows->target_count; i++) {
        if (wl_row_has(&launch->row, i) && g_str_equal(side->rows->targets[i].name, target->name))
            return launch->on[i].use;
    }
    return (WlBlockUse){0};
}

/* Fewer but larger blocks that hold as many warps are no loss, and a launch that cannot run is
 * another rule's. */
static gboolean has_fallen(WlBlockUse before, WlBlockUse now, const WlTarget *target)
{
    if (!before.threads || !now.threads)
        return FALSE;
    const WlOccupancy was = wl_occupancy(target, before), is = wl_occupancy(target, now);
    return 0 < is.blocks_per_sm && is.blocks_per_sm < was.blocks_per_sm &&
           is.warps_per_sm < was.warps_per_sm;
}

static WlFinding *new_finding(const Search *search, const WlLaunchRow *old,
                              const WlLaunchRow *launch, guint target_index)
{
    const WlFacts *facts = search->now.rows->facts;
    const WlTarget *target = &search->now.rows->targets[target_index];
    const WlBlockUse before = use_on(&search->before, old, target),
                     now = launch->on[target_index].use;
    const WlOccupancy was = wl_occupancy(target, before), is = wl_occupancy(target, now);
    const WlPlace at = launch->row.place;
    const char *file = wl_facts_string(facts, at.file), *revision = search->comparison->revision;

    WlFinding *finding = wl_finding_new(
        RULE, WL_LEVEL_WARNING, file, at.line, at.column,
        g_strdup_printf("blocks per SM of %s fell from %" G_GINT64_FORMAT " to %" G_GINT64_FORMAT
                        " on %s since %s (occupancy from %d%% to %d%%)",
                        wl_facts_string(facts, launch->row.name), was.blocks_per_sm,
                        is.blocks_per_sm, target->name, revision, wl_whole_percent(was.fraction),
                        wl_whole_percent(is.fraction)));
    finding->function = g_strdup(function_at(facts, at));
    wl_finding_add_note(finding, file, at.line, at.column,
                        g_strdup_printf("a block has %" G_GINT64_FORMAT " threads and "
                                        "%" G_GINT64_FORMAT " bytes of shared memory; it had "
                                        "%" G_GINT64_FORMAT " and %" G_GINT64_FORMAT,
                                        now.threads, now.shared, before.threads, before.shared));
    char *advice = search->comparison->advise(&launch->on[target_index], target);
    wl_finding_add_note(finding, file, at.line, at.column,
                        advice ? advice
                               : g_strdup("restore those sizes, or suppress this finding"));
    return finding;
}

static void compare_launches(Search *search, const WlLaunchRow *old, const WlLaunchRow *launch)
{
    const WlRows *rows = search->now.rows;
    const WlPlace at = launch->row.place;
    g_autoptr(WlFinding) finding = NULL;
    for (guint i = 0; i < rows->target_count; i++) {
        const WlTarget *target = &rows->targets[i];
        if (!has_fallen(use_on(&search->before, old, target), use_on(&search->now, launch, target),
                        target))
            continue;
        if (!finding)
            finding = new_finding(search, old, launch, i);
        g_ptr_array_add(finding->targets, g_strdup(target->name));
    }
    if (!finding || wl_suppressions_cover(search->comparison->now->suppressions, RULE,
                                          finding->where.file, at.line))
        return;
    const guint all = search->unit->targets->len;
    if (search->unit->target_origin != WL_TARGETS_DEFAULT || finding->targets->len == all)
        g_ptr_array_add(search->findings, g_steal_pointer(&finding));
    else if (MIN(rows->target_count, search->before.rows->target_count) < all)
        search->unconfirmed = TRUE;
}

static char *quote_launch(const Side *side, const WlLaunchRow *launch)
{
    const WlPlace at = launch->row.place;
    return wl_quote(side->sources, wl_facts_string(side->rows->facts, at.file), at.line, at.column);
}

/* By its code; or, if that was edited and no launch came or went, by its order. */
static const WlLaunchRow *find_old_self(const Search *search, const GPtrArray *olds,
                                        const GPtrArray *launches, guint index)
{
    g_autofree char *code = quote_launch(&search->now, launches->pdata[index]);
    for (guint i = 0; i < olds->len; i++) {
        const WlLaunchRow *old = olds->pdata[(index + i) % olds->len];
        g_autofree char *old_code = quote_launch(&search->before, old);
        if (g_str_equal(code, old_code))
            return old;
    }
    return olds->len == launches->len ? olds->pdata[index] : NULL;
}

static void compare_groups(gpointer key, gpointer value, gpointer search)
{
    const GPtrArray *launches = value;
    const GPtrArray *olds = g_hash_table_lookup(((Search *)search)->before.groups, key);
    for (guint i = 0; olds && i < launches->len; i++) {
        const WlLaunchRow *old = find_old_self(search, olds, launches, i);
        if (old)
            compare_launches(search, old, launches->pdata[i]);
    }
}

static gboolean may_differ(const WlUnitResult *old, const WlUnitResult *result)
{
    if (!old || !old->facts || !result->facts)
        return FALSE;
    g_autoptr(GBytes) before = wl_facts_save(old->facts);
    g_autoptr(GBytes) now = wl_facts_save(result->facts);
    return !g_bytes_equal(before, now);
}

void wl_find_regressions(const WlComparison *comparison, GPtrArray *findings,
                         GPtrArray *unconfirmed)
{
    g_autoptr(GHashTable) olds = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < comparison->before->units->len; i++) {
        WlUnitResult *old = comparison->before->units->pdata[i];
        if (!old->options)
            g_hash_table_insert(olds, old->unit->path, old);
    }
    for (guint i = 0; i < comparison->now->units->len; i++) {
        const WlUnitResult *result = comparison->now->units->pdata[i];
        const char *path = result->unit->path;
        const WlUnitResult *old = g_hash_table_lookup(olds, path);
        if (result->options || !may_differ(old, result) ||
            !wl_rule_is_enabled(comparison->project, path, RULE))
            continue;
        Search search = {.comparison = comparison,
                         .unit = result->unit,
                         .before.sources = comparison->before->sources,
                         .now.sources = comparison->now->sources,
                         .findings = findings};
        side_open(&search.before, old);
        side_open(&search.now, result);
        g_hash_table_foreach(search.now.groups, compare_groups, &search);
        side_close(&search.before);
        side_close(&search.now);
        if (search.unconfirmed)
            g_ptr_array_add(unconfirmed, g_strdup(path));
    }
}
