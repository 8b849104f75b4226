#include "frontend/repair/gaps.h"

#include "frontend/repair/occurrences.h"
#include "frontend/repair/placeholders.h"
#include "frontend/repair/reasons.h"
#include "ir/launch_apis.h"
#include "text/tokens.h"

typedef struct {
    const WlDamage *damage;
    WlModule *module;
    const WlModule *host;
    GArray *discarded;
    GHashTable
        *found[2]; /* by WlOccurrenceKind: WlSource to a flag for each token where the IR has one */
} Search;

static gboolean has_gap(const WlModule *module, const char *path, WlPlace place)
{
    WL_FOR_EACH(const WlGap, gap, module->gaps, wl_span_all(module->gaps)) {
        if (gap->place.line == place.line && gap->place.column == place.column &&
            g_str_equal(wl_module_string(module, gap->place.file), path))
            return TRUE;
    }
    return FALSE;
}

static void add_gap(const Search *search, WlTokenRef ref, const WlReason *reason)
{
    WlTables *tables = &search->module->tables;
    /* A comment that is never closed comes after the last token. */
    const GArray *comments = ref.source->comments;
    const gboolean in_comment = ref.token >= ref.source->tokens->len && comments->len > 0;
    const WlToken *token = in_comment ? &g_array_index(comments, WlToken, comments->len - 1)
                                      : wl_token(ref.source, ref.token);
    const WlPosition position = wl_lines_position(ref.source->lines, token->offset);
    WlGap gap = {
        .place = {wl_tables_intern(tables, ref.source->path), position.line, position.column}};
    if (has_gap(search->module, ref.source->path, gap.place) ||
        (search->host && has_gap(search->host, ref.source->path, gap.place)))
        return;
    gap.reason = wl_tables_intern(tables, reason->cause);
    gap.cure = wl_tables_intern(tables, reason->cure);
    g_array_append_val(search->module->gaps, gap);
}

static void note_found(const Search *search, WlOccurrenceKind kind, WlPlace place)
{
    const WlTokenRef ref = wl_token_of_place(search->damage->pass->graph, search->module, place);
    if (!ref.source)
        return;
    guint8 *marks = g_hash_table_lookup(search->found[kind], ref.source);
    if (!marks) {
        marks = g_malloc0(ref.source->tokens->len + 1);
        g_hash_table_insert(search->found[kind], (gpointer)ref.source, marks);
    }
    marks[ref.token] = TRUE;
}

static gboolean is_found(const Search *search, const WlOccurrence *occurrence)
{
    const guint8 *marks =
        g_hash_table_lookup(search->found[occurrence->kind], occurrence->head.source);
    for (guint i = occurrence->head.first; marks && i <= occurrence->head.last; i++) {
        if (marks[i])
            return TRUE;
    }
    return FALSE;
}

/* What has harmed an occurrence that the IR may well hold: a kernel's body, or some instantiation.
 */
static const WlDiagnostic *harm_to(const WlDamage *damage, const WlOccurrence *occurrence,
                                   const WlFunctionExtent *function)
{
    if (occurrence->kind == WL_OCCURRENCE_KERNEL)
        return function ? wl_damage_of(damage, &function->tokens) : NULL;
    const WlSource *source = occurrence->head.source;
    const WlTokenRange statement = {source, occurrence->head.first,
                                    wl_token_statement_end(source, occurrence->head.first)};
    const WlDiagnostic *diagnostic = wl_damage_within(damage, &statement);
    if (diagnostic || !function || !function->is_template)
        return diagnostic;
    /* One error wipes a whole instantiation, unless its statement was dropped. */
    diagnostic = wl_damage_of(damage, &function->tokens);
    return g_ptr_array_find(damage->pass->diagnostics, diagnostic, NULL) ? diagnostic : NULL;
}

static void reconcile(const Search *search, const WlOccurrence *occurrence)
{
    const WlDamage *damage = search->damage;
    const WlTokenRef ref = {occurrence->head.source, occurrence->token};
    const gboolean found = occurrence->kind == WL_OCCURRENCE_CALL || is_found(search, occurrence);
    const WlFunctionExtent *function = NULL;
    const WlDiagnostic *diagnostic = NULL;
    if (damage->outline) {
        function =
            wl_outline_find(damage->outline, (WlTokenRef){ref.source, occurrence->head.last});
        diagnostic = harm_to(damage, occurrence, function);
        if (!diagnostic && !found && function)
            diagnostic = wl_damage_of(damage, &function->tokens);
    }
    /* In code without errors, what is absent was discarded: by a macro, or by `if constexpr`. */
    const gboolean whole = function || !damage->outline;
    if (!diagnostic && found)
        return;
    if (!diagnostic && whole && wl_occurrence_may_be_discarded(occurrence)) {
        if (occurrence->kind == WL_OCCURRENCE_LAUNCH)
            g_array_append_val(search->discarded, *occurrence);
        return;
    }
    g_auto(WlReason) reason = wl_reason_for(damage, occurrence, diagnostic);
    add_gap(search, ref, &reason);
}

/* For each variable that is a placeholder, or is initialised from one, `tainted` holds that
 * placeholder's name. */
static WlString find_placeholder_number(const WlModule *module, const WlString *tainted,
                                        const WlNode *node)
{
    if (!node)
        return 0;
    WlString name = node->kind == WL_NODE_VARIABLE ? tainted[node->value] : 0;
    for (guint i = 0; !name && i < node->children.count; i++)
        name = find_placeholder_number(module, tainted, wl_module_child(module, node, i));
    return name;
}

static WlString *taint_variables(const WlModule *module, GTree *placeholders)
{
    WlString *tainted = g_new0(WlString, module->variables->len);
    for (WlVariableId id = 1; id < module->variables->len; id++) {
        const WlVariable *variable = wl_module_variable(module, id);
        if ((variable->flags & WL_VARIABLE_SYSTEM) &&
            wl_placeholders_find(placeholders, wl_module_string(module, variable->name)) ==
                WL_PLACEHOLDER_NUMBER)
            tainted[id] = variable->name;
    }
    for (WlVariableId id = 1; id < module->variables->len; id++) {
        const WlNodeId initialiser = wl_module_variable(module, id)->initialiser;
        if (initialiser)
            tainted[id] =
                find_placeholder_number(module, tainted, wl_module_node(module, initialiser));
    }
    WL_FOR_EACH(const WlNode, node, module->nodes, wl_span_all(module->nodes)) {
        if (node->kind == WL_NODE_DECLARE)
            tainted[node->value] = find_placeholder_number(module, tainted, node);
    }
    return tainted;
}

/* These launches are in the IR, but their shape is unknown for a reason that the user can remove.
 */
static void find_launches_on_missing_macros(const Search *search)
{
    enum {
        GRID = 1,
        BYTES = 3
    };
    const WlModule *module = search->module;
    g_autofree WlString *tainted = taint_variables(module, search->damage->repair->placeholders);
    WL_FOR_EACH(const WlNode, node, module->nodes, wl_span_all(module->nodes)) {
        WlString name = 0;
        for (guint i = GRID; node->kind == WL_NODE_LAUNCH && !name && i <= BYTES; i++)
            name = find_placeholder_number(module, tainted, wl_module_child(module, node, i));
        if (!name)
            continue;
        const WlTokenRef ref = wl_token_of_place(search->damage->pass->graph, module, node->place);
        g_auto(WlReason) reason =
            wl_reason_for_missing_name(search->damage, ref, wl_module_string(module, name));
        if (ref.source)
            add_gap(search, ref, &reason);
    }
}

/* The kernel is in the IR, but its budget cannot be judged. */
static void find_shared_of_missing_types(const Search *search)
{
    const WlModule *module = search->module;
    WL_FOR_EACH(const WlVariable, variable, module->variables, wl_span_all(module->variables)) {
        const WlType *type = wl_module_type(module, variable->type);
        while (type->kind == WL_TYPE_ARRAY)
            type = wl_module_type(module, type->element);
        const char *name = wl_module_string(module, type->name);
        if (variable->storage != WL_STORAGE_SHARED ||
            wl_placeholders_find(search->damage->repair->placeholders, name) != WL_PLACEHOLDER_TYPE)
            continue;
        const WlTokenRef ref =
            wl_token_of_place(search->damage->pass->graph, module, variable->place);
        g_auto(WlReason) reason = wl_reason_for_missing_name(search->damage, ref, name);
        if (ref.source)
            add_gap(search, ref, &reason);
    }
}

static gboolean is_unclosed_string(WlTokenRef ref)
{
    const WlToken *token = wl_token(ref.source, ref.token);
    const char *text = ref.source->text + token->offset;
    return token->kind == WL_TOKEN_STRING && *text == '"' &&
           (token->length == 1 || text[token->length - 1] != '"');
}

/* An `#if` that cannot be evaluated counts as false. */
static gboolean drops_cuda_code(const WlPass *pass, WlTokenRef ref)
{
    const WlSource *source = ref.source;
    if (!wl_token(source, ref.token)->in_directive ||
        !wl_token_among(source, wl_token_directive_start(source, ref.token) + 1, "if elif"))
        return FALSE;
    for (guint at = wl_token_directive_end(source, ref.token);
         at < source->tokens->len && !wl_pass_is_active(pass, source, at); at++) {
        g_autofree char *name = wl_token_text(source, at);
        if (wl_token_opens_launch(source, at) || g_str_equal(name, "__global__") ||
            wl_api_role(name) == WL_API_LAUNCH)
            return TRUE;
    }
    return FALSE;
}

/* These errors make text vanish, so no launch is left to report them at. */
static void find_unread_text(const Search *search)
{
    const WlDamage *damage = search->damage;
    for (guint i = 0; i < damage->diagnostics->len; i++) {
        const WlDiagnostic *diagnostic = damage->diagnostics->pdata[i];
        const WlTokenRef ref = diagnostic->error.used;
        g_auto(WlReason) reason = {0};
        if (!ref.source)
            continue;
        if (wl_diagnostic_says(diagnostic, WL_SAYS_UNREADABLE))
            reason = (WlReason){g_strdup(diagnostic->error.message),
                                g_strdup("correct it, since no compiler reads past it")};
        else if (is_unclosed_string(ref))
            reason = (WlReason){
                g_strdup("a string is not closed on its line"),
                g_strdup("close it, or save the file as UTF-8 if it is in Shift-JIS, GBK or Big5")};
        else if (drops_cuda_code(damage->pass, ref))
            reason = wl_reason_for_condition(damage, diagnostic);
        if (reason.cause)
            add_gap(search, ref, &reason);
    }
}

GArray *wl_gaps_find(const WlDamage *damage, WlModule *module, const WlModule *host)
{
    g_autoptr(GHashTable) launches = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) kernels = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    const Search search = {damage,
                           module,
                           host,
                           g_array_new(FALSE, FALSE, sizeof(WlOccurrence)),
                           {[WL_OCCURRENCE_LAUNCH] = launches, [WL_OCCURRENCE_KERNEL] = kernels}};
    WL_FOR_EACH(const WlNode, node, module->nodes, wl_span_all(module->nodes)) {
        if (node->kind == WL_NODE_LAUNCH)
            note_found(&search, WL_OCCURRENCE_LAUNCH, node->place);
    }
    WL_FOR_EACH(const WlFunction, function, module->functions, wl_span_all(module->functions)) {
        if (function->flags & WL_FUNCTION_KERNEL)
            note_found(&search, WL_OCCURRENCE_KERNEL, function->place);
    }
    if (damage->repair->declares) {
        find_launches_on_missing_macros(&search);
        find_shared_of_missing_types(&search);
    }
    find_unread_text(&search);
    g_autoptr(GArray) occurrences = wl_occurrences_find(damage->pass);
    WL_FOR_EACH(const WlOccurrence, occurrence, occurrences, wl_span_all(occurrences))
        reconcile(&search, occurrence);
    return search.discarded;
}
