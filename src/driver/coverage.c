#include "driver/coverage.h"

#include "driver/scope.h"
#include "driver/trials.h"
#include "ir/launch_apis.h"
#include "text/guards.h"
#include "text/statements.h"

typedef struct {
    WlResults *results;
    GHashTable *by_place; /* of the WlOmissions in `results->coverage` */
    GHashTable *readers;  /* a file, to how many units read it */
} Gathering;

/* A WlOmission is its own key, by its place and its ordinal there. */
static guint hash_place(gconstpointer data)
{
    const WlOmission *launch = data;
    return g_str_hash(launch->where.file) + launch->where.line * 31 + launch->where.column;
}

static gboolean is_same_place(gconstpointer first, gconstpointer second)
{
    const WlOmission *a = first, *b = second;
    return a->ordinal == b->ordinal && wl_location_compare(&a->where, &b->where) == 0;
}

static WlOmission *add(const Gathering *g, WlOmission model)
{
    WlOmission *entry = wl_omissions_add(g->results->coverage, model.where.file, model.where.line,
                                         model.where.column, g_strdup(model.text));
    entry->kind = model.kind;
    entry->ordinal = model.ordinal;
    return entry;
}

/* A place keeps its first entry, unless `overrules`. */
static void add_launch(const Gathering *g, WlOmission launch, gboolean overrules)
{
    WlOmission *entry = g_hash_table_lookup(g->by_place, &launch);
    if (!entry) {
        g_hash_table_add(g->by_place, add(g, launch));
    } else if (overrules) {
        g_free(entry->text);
        entry->text = g_strdup(launch.text);
        entry->kind = launch.kind;
    }
}

static void add_checked(const Gathering *g, const WlUnitResult *result, GHashTable *as_built)
{
    for (guint i = 0; i < result->checked->len; i++) {
        const WlOmission *launch = result->checked->pdata[i];
        const WlOmission *known = g_hash_table_lookup(g->by_place, launch);
        if (!known || !g_hash_table_contains(as_built, known) ||
            known->kind == WL_COVERAGE_TEMPLATE)
            add_launch(g, *launch, known && wl_coverage_prevails(launch->kind, known->kind));
    }
}

static void add_gaps(const Gathering *g, const WlUnitResult *result, GHashTable *as_built)
{
    const WlFacts *facts = result->facts;
    WL_FOR_EACH(const WlNotAnalysed, gap, facts->not_analysed, wl_span_all(facts->not_analysed)) {
        const WlLocation where = {(char *)wl_facts_string(facts, gap->place.file), gap->place.line,
                                  gap->place.column};
        char *reason = (char *)wl_facts_string(facts, gap->reason);
        const WlOmission launch = {where, reason, WL_COVERAGE_NOT_ANALYSED, 0};
        const WlOmission *known = g_hash_table_lookup(g->by_place, &launch);
        if (known &&
            (known->kind >= WL_COVERAGE_NOT_ANALYSED || g_hash_table_contains(as_built, known)))
            continue;
        if (!result->options) {
            add_launch(g, launch, TRUE);
            continue;
        }
        g_autofree char *options = wl_spell_options(result->options);
        g_autofree char *text =
            g_strdup_printf("with %s, %s; %s", options, reason, wl_facts_string(facts, gap->cure));
        add_launch(g, (WlOmission){where, text, WL_COVERAGE_OPTION, 0}, TRUE);
    }
}

/* What options do to a launch of the plain build does not count against it. */
static void add_launches_read(const Gathering *g)
{
    const GPtrArray *units = g->results->units;
    g_autoptr(GHashTable) as_built = g_hash_table_new(NULL, NULL);
    for (gboolean with_options = FALSE; with_options <= TRUE; with_options++) {
        for (guint i = 0; i < units->len; i++) {
            const WlUnitResult *result = units->pdata[i];
            if (!result->facts || (result->options != NULL) != with_options)
                continue;
            add_checked(g, result, as_built);
            add_gaps(g, result, as_built);
        }
        for (guint i = 0; i < g->results->coverage->len; i++)
            g_hash_table_add(as_built, g->results->coverage->pdata[i]);
    }
}

static void count(GHashTable *counts, gpointer key)
{
    g_hash_table_insert(counts, key,
                        GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(counts, key)) + 1));
}

/* A launch is unread if each unit that reads its file skips it. */
static void add_inactive_launches(const Gathering *g)
{
    const GPtrArray *units = g->results->units;
    g_autoptr(GHashTable) skippers = g_hash_table_new(hash_place, is_same_place);
    for (guint i = 0; i < units->len; i++) {
        const WlUnitResult *result = units->pdata[i];
        for (guint k = 0; k < result->inactive->len; k++) {
            WlOmission *launch = result->inactive->pdata[k];
            if (g_ptr_array_find(result->files,
                                 wl_sources_intern(g->results->sources, launch->where.file), NULL))
                count(skippers, launch);
        }
    }
    for (guint i = 0; i < units->len; i++) {
        const WlUnitResult *result = units->pdata[i];
        for (guint k = 0; !result->options && k < result->inactive->len; k++) {
            const WlOmission *launch = result->inactive->pdata[k];
            const WlOmission *known = g_hash_table_lookup(g->by_place, launch);
            if (GPOINTER_TO_UINT(g_hash_table_lookup(skippers, launch)) >=
                GPOINTER_TO_UINT(g_hash_table_lookup(g->readers, launch->where.file)))
                add_launch(g, *launch,
                           known && known->kind == WL_COVERAGE_INACTIVE &&
                               launch->kind == WL_COVERAGE_OPTION);
        }
    }
}

/* Where the launch that a token marks begins, or WL_NO_TOKEN if it marks none. */
static guint launch_at(const WlSource *source, guint at)
{
    if (wl_token_opens_launch(source, at))
        return wl_token(source, at)->in_directive ? at : wl_token_statement_start(source, at);
    if (!wl_token_is(source, at + 1, "(") || !wl_token_is_name(source, at))
        return WL_NO_TOKEN;
    g_autofree char *name = wl_token_text(source, at);
    const gboolean launches =
        wl_api_role(name) == WL_API_LAUNCH || g_str_equal(name, WL_HIP_LAUNCH);
    return launches && !wl_token_is(source, at - 1, "define") &&
                   (wl_token(source, at)->in_directive || wl_token_is_in_function(source, at))
               ? at
               : WL_NO_TOKEN;
}

static void add_launches_of_file(const Gathering *g, const char *path, WlCoverageKind kind,
                                 const char *reason)
{
    if (g_hash_table_contains(g->readers, path))
        return;
    const WlSource *source = wl_sources_lexed(g->results->sources, path);
    for (guint at = wl_token_skip_commented_out(source, 0); at < source->tokens->len;
         at = wl_token_skip_commented_out(source, at + 1)) {
        const guint start = launch_at(source, at);
        const WlPosition position =
            start == WL_NO_TOKEN ? (WlPosition){0} : wl_token_position(source, start);
        const gboolean is_hip = kind == WL_COVERAGE_HIP || wl_token_is(source, at, WL_HIP_LAUNCH);
        if (position.line)
            add_launch(g,
                       (WlOmission){{(char *)path, position.line, position.column},
                                    (char *)(is_hip ? "it is HIP, not CUDA" : reason),
                                    is_hip ? WL_COVERAGE_HIP : kind,
                                    0},
                       FALSE);
    }
}

static void add_unread_files(const Gathering *g, const WlDiscovery *discovery)
{
    for (guint i = 0; i < g->results->units->len; i++) {
        const WlUnitResult *result = g->results->units->pdata[i];
        if (result->facts)
            continue;
        add_launches_of_file(g, result->unit->path, WL_COVERAGE_NOT_ANALYSED,
                             "its file could not be checked");
        if (!result->options)
            add(g, (WlOmission){{result->unit->path, 1, 1},
                                (char *)"it could not be checked, and so its headers may hold "
                                        "launches that were not read",
                                WL_COVERAGE_FAILED_FILE,
                                0});
    }
    for (guint i = 0; i < discovery->hip_files->len; i++)
        add_launches_of_file(g, discovery->hip_files->pdata[i], WL_COVERAGE_HIP, NULL);
    for (guint i = 0; i < discovery->cuda_files->len; i++)
        add_launches_of_file(g, discovery->cuda_files->pdata[i], WL_COVERAGE_NOT_INCLUDED,
                             "no file that was checked includes its file; name that to check it");
}

static void add_all(const Gathering *g, const GPtrArray *omissions, WlCoverageKind kind)
{
    for (guint i = 0; i < omissions->len; i++) {
        const WlOmission *omission = omissions->pdata[i];
        add(g, (WlOmission){omission->where, omission->text, kind, 0});
    }
}

static void drop_excluded(GPtrArray *coverage, WlProject *project)
{
    for (guint i = coverage->len; i-- > 0;) {
        const WlOmission *entry = coverage->pdata[i];
        if (wl_is_excluded(project, entry->where.file))
            g_ptr_array_remove_index_fast(coverage, i);
    }
}

void wl_coverage_gather(WlResults *results, WlProject *project, const WlDiscovery *discovery)
{
    g_autoptr(GHashTable) by_place = g_hash_table_new(hash_place, is_same_place);
    g_autoptr(GHashTable) readers = g_hash_table_new(g_str_hash, g_str_equal);
    const Gathering g = {results, by_place, readers};
    for (guint i = 0; i < results->units->len; i++) {
        const WlUnitResult *result = results->units->pdata[i];
        for (guint k = 0; result->facts && k < result->files->len; k++)
            count(readers, result->files->pdata[k]);
    }
    add_launches_read(&g);
    add_inactive_launches(&g);
    add_unread_files(&g, discovery);
    add_all(&g, results->missing_headers, WL_COVERAGE_MISSING_HEADER);
    add_all(&g, results->cut_short, WL_COVERAGE_SEARCH);
    g_hash_table_remove_all(by_place);
    drop_excluded(results->coverage, project);
    wl_omissions_sort(results->coverage);
}

GPtrArray *wl_coverage_shortfalls(const WlResults *results, WlProject *project)
{
    GPtrArray *shortfalls = g_ptr_array_new();
    for (guint i = 0; i < results->coverage->len; i++) {
        WlOmission *entry = results->coverage->pdata[i];
        const WlSettings *settings =
            entry->text ? wl_project_settings(project, entry->where.file, NULL) : NULL;
        if (settings && settings->fail_on_unchecked >> entry->kind & 1)
            g_ptr_array_add(shortfalls, entry);
    }
    return shortfalls;
}
