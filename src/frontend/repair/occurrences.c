#include "frontend/repair/occurrences.h"

#include "ir/launch_apis.h"
#include "text/tokens.h"

typedef struct {
    const WlPass *pass;
    gboolean seeks_inactive;
    const GPtrArray *sources;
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

/* Whether it lies in the body of a macro that active text names, other than to define it. */
static gboolean is_in_used_macro(const WlPass *pass, const WlSource *source, guint token)
{
    const guint start = wl_token_directive_start(source, token);
    if (!wl_token_is(source, start + 1, "define") || token <= start + 2)
        return FALSE;
    g_autofree char *name = wl_token_text(source, start + 2);
    for (guint i = 0; i < pass->included->len; i++) {
        const WlSource *user = pass->included->pdata[i];
        guint offset = 0;
        for (guint at; (at = wl_token_search(user, name, &offset)) != WL_NO_TOKEN;)
            if (wl_token_is(user, at, name) && wl_pass_is_active(pass, user, at) &&
                !wl_token_among(user, at - 1, "define undef ifdef ifndef"))
                return TRUE;
    }
    return FALSE;
}

static void add_occurrence(const Search *search, const WlSource *source, guint token,
                           WlOccurrenceKind kind, gboolean through_macro)
{
    const gboolean is_sought =
        wl_pass_is_active(search->pass, source, token) != search->seeks_inactive;
    WlOccurrence occurrence = {kind, {source, token, token}, token, through_macro};
    if (wl_token(source, token)->in_directive) {
        if (is_sought || search->seeks_inactive)
            note_macro(search, source, token, kind);
        if (is_sought && search->seeks_inactive && is_in_used_macro(search->pass, source, token))
            g_array_append_val(search->occurrences, occurrence);
        return;
    }
    if (!is_sought)
        return;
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
    for (guint i = 0; i < search->sources->len; i++) {
        const WlSource *source = search->sources->pdata[i];
        guint offset = 0;
        for (guint at; (at = wl_token_search(source, name, &offset)) != WL_NO_TOKEN;) {
            const gboolean is_call = kind == WL_OCCURRENCE_CALL && !is_macro;
            if (wl_token_is(source, at, name) &&
                (!is_call || wl_token_among(source, at + 1, "( <")))
                add_occurrence(search, source, at, kind, is_macro);
        }
    }
}

static GArray *find(const WlPass *pass, gboolean seeks_inactive)
{
    g_autoptr(GHashTable) macros = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GQueue) unsearched = g_queue_new();
    const GPtrArray *sources = seeks_inactive ? pass->graph->sources : pass->included;
    const Search search = {pass,    seeks_inactive,
                           sources, g_array_new(FALSE, FALSE, sizeof(WlOccurrence)),
                           macros,  unsearched};
    if (pass->graph->unit->language == WL_LANGUAGE_CUDA) {
        for (guint i = 0; i < sources->len; i++) {
            const WlSource *source = sources->pdata[i];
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

GArray *wl_occurrences_find(const WlPass *pass)
{
    return find(pass, FALSE);
}

GArray *wl_occurrences_find_inactive(const WlPass *pass)
{
    return find(pass, TRUE);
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
