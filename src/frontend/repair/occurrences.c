#include "frontend/repair/occurrences.h"

#include "ir/launch_apis.h"
#include "text/tokens.h"

typedef struct {
    const WlPass *pass;
    GArray *occurrences;
    GHashTable *macros; /* the name of a macro that expands to an occurrence, to that occurrence's
                           kind plus 1 */
    GQueue *unsearched; /* of those names */
} Search;

static void note_macro(const Search *search, const WlSource *source, guint token,
                       WlOccurrenceKind kind)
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

static void add_occurrence(const Search *search, const WlSource *source, guint token,
                           WlOccurrenceKind kind, gboolean through_macro)
{
    if (!wl_pass_is_active(search->pass, source, token))
        return;
    if (wl_token(source, token)->in_directive) {
        note_macro(search, source, token, kind);
        return;
    }
    WlOccurrence occurrence = {kind, {source, token, token}, token, through_macro};
    if (kind != WL_OCCURRENCE_KERNEL) {
        occurrence.head.first = wl_token_statement_start(source, token);
        occurrence.token =
            through_macro || kind == WL_OCCURRENCE_CALL ? token : occurrence.head.first;
    }
    if (through_macro && wl_token_is(source, token + 1, "(") &&
        wl_token_partner(source, token + 1) != WL_NO_TOKEN) {
        occurrence.head.last = wl_token_partner(source, token + 1);
    } else if (kind == WL_OCCURRENCE_KERNEL) {
        occurrence.head.last = find_body(source, token);
        if (occurrence.head.last == WL_NO_TOKEN)
            return;
    }
    g_array_append_val(search->occurrences, occurrence);
}

static void search_name(const Search *search, const char *name, WlOccurrenceKind kind,
                        gboolean is_macro)
{
    for (guint i = 0; i < search->pass->included->len; i++) {
        const WlSource *source = search->pass->included->pdata[i];
        guint offset = 0;
        for (guint at; (at = wl_token_search(source, name, &offset)) != WL_NO_TOKEN;) {
            const gboolean is_call = kind == WL_OCCURRENCE_CALL && !is_macro;
            if (wl_token_is(source, at, name) &&
                (!is_call || wl_token_among(source, at + 1, "( <")))
                add_occurrence(search, source, at, kind, is_macro);
        }
    }
}

GArray *wl_occurrences_find(const WlPass *pass)
{
    g_autoptr(GHashTable) macros = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GQueue) unsearched = g_queue_new();
    const Search search = {pass, g_array_new(FALSE, FALSE, sizeof(WlOccurrence)), macros,
                           unsearched};
    if (pass->graph->unit->language == WL_LANGUAGE_CUDA) {
        for (guint i = 0; i < pass->included->len; i++) {
            const WlSource *source = pass->included->pdata[i];
            for (guint at = 0; at < source->tokens->len; at++) {
                if (wl_token_opens_launch(source, at))
                    add_occurrence(&search, source, at, WL_OCCURRENCE_LAUNCH, FALSE);
            }
        }
        search_name(&search, "__global__", WL_OCCURRENCE_KERNEL, FALSE);
    }
    for (const WlLaunchApi *api = wl_launch_apis; api->name; api++)
        if (api->role == WL_API_LAUNCH)
            search_name(&search, api->name, WL_OCCURRENCE_CALL, FALSE);
    for (const char *name; (name = g_queue_pop_head(unsearched));)
        search_name(&search, name, GPOINTER_TO_INT(g_hash_table_lookup(macros, name)) - 1, TRUE);
    return search.occurrences;
}

gboolean wl_occurrence_may_be_discarded(const WlOccurrence *occurrence)
{
    if (occurrence->through_macro)
        return TRUE;
    const WlSource *source = occurrence->head.source;
    guint token =
        occurrence->kind == WL_OCCURRENCE_KERNEL ? occurrence->token : occurrence->head.last;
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
