#include "frontend/inactive/candidates.h"

#include "frontend/inactive/condition.h"
#include "frontend/inactive/names.h"
#include "text/guards.h"

/* How many macros may lie between an option and the `#if` that it decides. */
#define MAX_DERIVATIONS 4
/* A larger bound is that of a version or a size, and a smaller one that of a level. */
#define MAX_LEVEL 9

typedef enum {
    ROLE_EXAMINED = 1 << 0,
    ROLE_OPTION = 1 << 1,
    ROLE_VALUE = 1 << 2, /* more than conditions name it */
} Role;

struct WlCandidates {
    WlDirectives *directives;
    GHashTable *by_flag;
    GHashTable *roles; /* a WlMacro, to its Roles */
};

typedef struct {
    WlCandidates *candidates;
    GPtrArray *found, *branches;
    GHashTable *seen;   /* branches and macros */
    GPtrArray *derived; /* the WlMacros whose definitions are to be examined next */
} Search;

static void candidate_free(gpointer data)
{
    g_free(((WlCandidate *)data)->flag);
    g_free(data);
}

WlCandidates *wl_candidates_new(WlDirectives *directives)
{
    WlCandidates *candidates = g_new(WlCandidates, 1);
    *candidates = (WlCandidates){
        directives, g_hash_table_new_full(g_str_hash, g_str_equal, NULL, candidate_free),
        g_hash_table_new(NULL, NULL)};
    return candidates;
}

void wl_candidates_free(WlCandidates *candidates)
{
    g_hash_table_unref(candidates->by_flag);
    g_hash_table_unref(candidates->roles);
    g_free(candidates);
}

gboolean wl_branch_is_commented_out(const WlDirective *branch)
{
    for (; branch; branch = branch->parent)
        if (wl_token_comments_out(branch->file->source, branch->first))
            return TRUE;
    return FALSE;
}

static gboolean tests_macro(const WlDirective *branch, const WlMacro *macro)
{
    for (; branch; branch = branch->previous)
        for (guint at = branch->first + 2; at < branch->end; at++)
            if (wl_token_is(branch->file->source, at, macro->name))
                return TRUE;
    return FALSE;
}

/* As in `#ifndef TILE`, `#define TILE 16`, unless that is an include guard. */
static gboolean is_default(const WlDirective *change)
{
    return change->kind == WL_DIRECTIVE_DEFINE && change->end > change->first + 3 &&
           tests_macro(change->parent, change->macro) &&
           wl_source_skip_guard(change->file->source) != change->end;
}

/* A macro that the flags or the source set is set on purpose. */
static gboolean is_option(const WlMacro *macro)
{
    for (guint i = 0; i < macro->changes->len; i++) {
        const WlDirective *change = macro->changes->pdata[i];
        if (!is_default(change) && !wl_branch_is_commented_out(change->parent))
            return FALSE;
    }
    return !macro->is_foreign && wl_macro_may_be_option(macro->name);
}

static gboolean is_used_as_value(const WlIncludeGraph *graph, const char *name)
{
    for (guint i = 0; i < graph->sources->len; i++) {
        const WlSource *source = graph->sources->pdata[i];
        guint offset = 0;
        for (guint at; (at = wl_token_search(source, name, &offset)) != WL_NO_TOKEN;) {
            if (!wl_token_is(source, at, name))
                continue;
            if (!wl_token(source, at)->in_directive)
                return TRUE;
            const guint start = wl_token_directive_start(source, at);
            if (wl_token_among(source, start + 1, "define pragma") && at > start + 2)
                return TRUE;
        }
    }
    return FALSE;
}

static guint roles_of(const WlCandidates *candidates, const WlMacro *macro)
{
    guint roles = GPOINTER_TO_UINT(g_hash_table_lookup(candidates->roles, macro));
    if (roles)
        return roles;
    roles = ROLE_EXAMINED | (is_option(macro) ? ROLE_OPTION : 0);
    if (roles & ROLE_OPTION && is_used_as_value(candidates->directives->pass->graph, macro->name))
        roles |= ROLE_VALUE;
    g_hash_table_insert(candidates->roles, (gpointer)macro, GUINT_TO_POINTER(roles));
    return roles;
}

/* `is_named` says whether the condition itself names the value. */
static void offer(const Search *search, const WlMacro *macro, const char *value, gboolean is_named)
{
    WlCandidates *candidates = search->candidates;
    const gboolean is_value = roles_of(candidates, macro) & ROLE_VALUE;
    g_autofree char *flag = g_strdup_printf("-D%s%s%s", macro->name, *value ? "=" : "", value);
    WlCandidate *candidate = g_hash_table_lookup(candidates->by_flag, flag);
    if (!candidate) {
        candidate = g_new(WlCandidate, 1);
        *candidate = (WlCandidate){macro, g_strdup(flag),
                                   wl_directives_add_flags(candidates->directives, &flag, 1), TRUE};
        g_hash_table_insert(candidates->by_flag, candidate->flag, candidate);
    }
    candidate->is_made_up &= is_value && !is_named;
    if (!g_ptr_array_find(search->found, candidate, NULL))
        g_ptr_array_add(search->found, candidate);
}

static void offer_number(const Search *search, const WlMacro *macro, gint64 number,
                         gboolean is_named)
{
    g_autofree char *value = g_strdup_printf("%" G_GINT64_FORMAT, number);
    if (number >= 0)
        offer(search, macro, value, is_named);
}

/* For `macro SIGN other`, or the reverse. */
static void offer_compared(const Search *search, const WlMacro *macro, const WlSource *source,
                           guint sign, guint other)
{
    const gboolean is_equality = wl_token_among(source, sign, "== !=");
    const gboolean is_value = roles_of(search->candidates, macro) & ROLE_VALUE;
    gint64 number = 0;
    if (wl_condition_number(source, other, &number) && number >= 0 && number < G_MAXINT64) {
        if (is_equality || is_value || number <= MAX_LEVEL) {
            offer_number(search, macro, number, is_equality);
            offer_number(search, macro, number + 1, FALSE);
            offer_number(search, macro, number - 1, FALSE);
        }
    } else if (is_equality && wl_token_is_name(source, other)) {
        const WlMacro *constant =
            wl_directives_macro(search->candidates->directives, source, other);
        if (constant->changes->len > 0)
            offer(search, macro, constant->name, TRUE);
    }
}

/* A macro that stands for itself is defined, and is a name of unknown value to the code. */
static void offer_for_test(const Search *search, const WlMacro *macro, const WlDirective *directive,
                           guint at)
{
    static const char signs[] = "== != < > <= >=";
    const WlSource *source = directive->file->source;
    const gboolean is_value = roles_of(search->candidates, macro) & ROLE_VALUE;
    const guint before = at - 1 - wl_token_is(source, at - 1, "(");
    if (wl_token_among(source, before, "defined ifdef ifndef elifdef elifndef")) {
        if (macro->changes->len == 0 || !is_value)
            offer(search, macro, is_value ? macro->name : "", TRUE);
    } else if (wl_token_among(source, at + 1, signs)) {
        offer_compared(search, macro, source, at + 1, at + 2);
    } else if (wl_token_among(source, at - 1, signs)) {
        offer_compared(search, macro, source, at - 1, at - 2);
    } else if (!wl_token_is(source, at + 1, "(")) {
        offer(search, macro, macro->changes->len ? "1" : "", wl_macro_is_switch(macro->name));
        if (macro->changes->len > 0)
            offer(search, macro, "0", TRUE);
    }
}

/* A condition, or the body of a macro that one names. */
static void examine_text(const Search *search, const WlDirective *directive)
{
    const WlSource *source = directive->file->source;
    for (guint at = directive->first + 2 + (directive->macro != NULL); at < directive->end; at++) {
        if (!wl_token_is_name(source, at))
            continue;
        WlMacro *macro = wl_directives_macro(search->candidates->directives, source, at);
        if (roles_of(search->candidates, macro) & ROLE_OPTION)
            offer_for_test(search, macro, directive, at);
        if (g_hash_table_add(search->seen, macro))
            g_ptr_array_add(search->derived, macro);
    }
}

static void examine_region(const Search *search, WlRegion region)
{
    g_autoptr(GPtrArray) branches = wl_region_branches(search->candidates->directives, region);
    for (guint i = 0; i < branches->len; i++)
        for (WlDirective *branch = branches->pdata[i];
             branch && g_hash_table_add(search->seen, branch); branch = branch->previous)
            examine_text(search, branch);
    g_ptr_array_extend(search->branches, branches, NULL, NULL);
}

GPtrArray *wl_candidates_find(WlCandidates *candidates, WlRegion region, GPtrArray *found)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) derived = g_ptr_array_new();
    const Search search = {candidates, found, g_ptr_array_new(), seen, derived};
    examine_region(&search, region);
    for (guint level = 0, next = 0; level < MAX_DERIVATIONS; level++) {
        for (const guint end = derived->len; next < end; next++) {
            const GPtrArray *changes = ((const WlMacro *)derived->pdata[next])->changes;
            for (guint i = 0; i < changes->len; i++) {
                examine_text(&search, changes->pdata[i]);
                if (!is_default(changes->pdata[i]))
                    examine_region(&search, wl_region_around(changes->pdata[i]));
            }
        }
    }
    return search.branches;
}
