#include "frontend/sites.h"

#include "frontend/tokens.h"

typedef struct {
    const WlPass *pass;
    GArray *sites;
    GHashTable *macros; /* the name of a macro that expands to a site, to that site's kind plus 1 */
    GQueue *unsearched; /* of those names */
} Search;

static void note_macro(const Search *search, const WlSource *source, guint token, WlSiteKind kind)
{
    const guint start = wl_token_directive_start(source, token);
    if (!wl_token_is(source, start + 1, "define") || token <= start + 2)
        return;
    char *name = wl_token_text(source, start + 2);
    if (g_hash_table_contains(search->macros, name)) {
        g_free(name);
        return;
    }
    g_hash_table_insert(search->macros, name, GINT_TO_POINTER(kind + 1));
    g_queue_push_tail(search->unsearched, name);
}

/* The `{` of the definition that `token` belongs to, or WL_NO_TOKEN for a mere declaration. */
static guint find_body(const WlSource *source, guint token)
{
    while (token != WL_NO_TOKEN && !wl_token_among(source, token, "{ ; }")) {
        if (wl_token_is(source, token, "("))
            token = wl_token_partner(source, token);
        token = wl_token_next(source, token);
    }
    return wl_token_is(source, token, "{") ? token : WL_NO_TOKEN;
}

static void add_site(const Search *search, const WlSource *source, guint token, WlSiteKind kind,
                     gboolean through_macro)
{
    if (!wl_pass_is_active(search->pass, source, token))
        return;
    if (wl_token(source, token)->in_directive) {
        note_macro(search, source, token, kind);
        return;
    }
    WlSite site = {kind, {source, token, token, FALSE}, token, through_macro};
    if (kind != WL_SITE_KERNEL) {
        site.head.first = wl_token_statement_start(source, token);
        site.token = through_macro || kind == WL_SITE_CALL ? token : site.head.first;
    }
    if (through_macro && wl_token_is(source, token + 1, "(") &&
        wl_token_partner(source, token + 1) != WL_NO_TOKEN) {
        site.head.last = wl_token_partner(source, token + 1);
    } else if (kind == WL_SITE_KERNEL) {
        site.head.last = find_body(source, token);
        if (site.head.last == WL_NO_TOKEN)
            return;
    }
    g_array_append_val(search->sites, site);
}

static void search_name(const Search *search, const char *name, WlSiteKind kind, gboolean is_macro)
{
    for (guint i = 0; i < search->pass->included->len; i++) {
        const WlSource *source = search->pass->included->pdata[i];
        guint offset = 0;
        for (guint at; (at = wl_token_search(source, name, &offset)) != WL_NO_TOKEN;) {
            const gboolean is_call = kind == WL_SITE_CALL && !is_macro;
            if (is_call ? wl_token_among(source, at + 1, "( <") : wl_token_is(source, at, name))
                add_site(search, source, at, kind, is_macro);
        }
    }
}

GArray *wl_sites_find(const WlPass *pass)
{
    g_autoptr(GHashTable) macros = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GQueue) unsearched = g_queue_new();
    const Search search = {pass, g_array_new(FALSE, FALSE, sizeof(WlSite)), macros, unsearched};
    if (pass->survey->unit->language == WL_LANGUAGE_CUDA) {
        for (guint i = 0; i < pass->included->len; i++) {
            const WlSource *source = pass->included->pdata[i];
            for (guint at = 0; at < source->tokens->len; at++) {
                if (wl_token_opens_launch(source, at))
                    add_site(&search, source, at, WL_SITE_LAUNCH, FALSE);
            }
        }
        search_name(&search, "__global__", WL_SITE_KERNEL, FALSE);
    }
    search_name(&search, "cudaLaunchKernel", WL_SITE_CALL, FALSE);
    search_name(&search, "cudaLaunchCooperativeKernel", WL_SITE_CALL, FALSE);
    for (const char *name; (name = g_queue_pop_head(unsearched));)
        search_name(&search, name, GPOINTER_TO_INT(g_hash_table_lookup(macros, name)) - 1, TRUE);
    return search.sites;
}

gboolean wl_site_may_be_discarded(const WlSite *site)
{
    if (site->through_macro)
        return TRUE;
    const WlSource *source = site->head.source;
    guint token = site->kind == WL_SITE_KERNEL ? site->token : site->head.last;
    while ((token = wl_token_previous(source, token)) != WL_NO_TOKEN) {
        if (wl_token_is(source, token, "(") ||
            (wl_token_is(source, token, "constexpr") && wl_token_is(source, token - 1, "if")))
            return TRUE;
        if (wl_token_is(source, token, "template"))
            return FALSE;
        if (wl_token_among(source, token, ") }"))
            token = wl_token_partner(source, token);
    }
    return FALSE;
}
