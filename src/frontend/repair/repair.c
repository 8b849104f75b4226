#include "frontend/repair/repair.h"

#include "frontend/repair/controls.h"
#include "frontend/repair/names.h"
#include "frontend/repair/outline.h"
#include "frontend/repair/placeholders.h"
#include "frontend/repair/rewrite.h"
#include "text/tokens.h"

WlRepair *wl_repair_new(const WlIncludeGraph *graph)
{
    WlRepair *repair = g_new(WlRepair, 1);
    *repair = (WlRepair){
        .edits = wl_edits_new(),
        .placeholders = wl_placeholders_new(),
        .shared = g_array_new(FALSE, FALSE, sizeof(WlTokenRef)),
        .dropped = g_ptr_array_new_with_free_func((GDestroyNotify)wl_diagnostic_unref),
    };
    wl_rewrite_spelling(repair->edits, graph);
    return repair;
}

void wl_repair_free(WlRepair *repair)
{
    wl_edits_free(repair->edits);
    g_tree_unref(repair->placeholders);
    g_array_unref(repair->shared);
    g_ptr_array_unref(repair->dropped);
    g_free(repair);
}

/* Stands in for a file that must not be opened, such as a pipe, and shows if it is included. */
static void withhold(gpointer path, gpointer error G_GNUC_UNUSED, gpointer invocation)
{
    g_autoptr(GBytes) nothing = g_bytes_new_static("", 0);
    wl_invocation_add_file(invocation, path, nothing);
}

void wl_repair_add_sources(const WlRepair *repair, const WlIncludeGraph *graph,
                           WlInvocation *invocation)
{
    for (guint i = 0; i < graph->sources->len; i++) {
        const WlSource *source = graph->sources->pdata[i];
        g_autoptr(GBytes) text = wl_edits_apply(repair->edits, source);
        wl_invocation_add_file(invocation, source->path, text);
    }
    g_hash_table_foreach(graph->refused, withhold, invocation);
}

void wl_repair_add_declarations(const WlRepair *repair, WlInvocation *invocation)
{
    if (repair->declares) {
        g_autoptr(GBytes) text = wl_placeholders_declare(repair->placeholders, NULL, NULL);
        wl_invocation_add_file(invocation, WL_REPAIR_HEADER, text);
        wl_invocation_include(invocation, WL_REPAIR_HEADER);
    }
}

gboolean wl_repair_dialect(WlRepair *repair, const WlPass *pass)
{
    gboolean changed = FALSE;
    for (guint i = 0; i < pass->diagnostics->len; i++)
        changed |=
            wl_rewrite_for(repair->edits, pass->graph, pass->diagnostics->pdata[i], repair->shared);
    return changed;
}

/* The name was out of reach only because of another error, and the project declares it after all.
 */
static gboolean withdraw(WlRepair *repair, const WlDiagnostic *diagnostic)
{
    const WlMessage *earlier = wl_diagnostic_note(diagnostic, WL_SAYS_PREVIOUS);
    if (!earlier)
        earlier = wl_diagnostic_note(diagnostic, WL_SAYS_FOUND_BY_LOOKUP);
    const WlTokenRef ref = diagnostic->error.spelled;
    if (!earlier || !earlier->in_repair || !ref.source)
        return FALSE;
    g_autofree char *name = wl_token_text(ref.source, ref.token);
    return wl_placeholders_add(repair->placeholders, name, WL_PLACEHOLDER_WITHDRAWN);
}

/* The project's own `half` or `float3` wins over the library's. */
static gboolean rename_collision(WlRepair *repair, const WlDiagnostic *diagnostic)
{
    const WlTokenRef ref = diagnostic->error.spelled;
    if (!ref.source || !wl_diagnostic_is_collision(diagnostic) ||
        !wl_diagnostic_is_redeclaration(diagnostic))
        return FALSE;
    /* Renaming a function would part it from the library's other overloads. */
    if (wl_token_is(ref.source, ref.token + 1, "(") &&
        !wl_diagnostic_says(diagnostic, WL_SAYS_OTHER_KIND_OF_SYMBOL))
        return FALSE;
    g_autofree char *name = wl_token_text(ref.source, ref.token);
    return wl_placeholders_add(repair->placeholders, name, WL_PLACEHOLDER_ALIAS);
}

static gboolean drop_statement(WlRepair *repair, const WlOutline *outline, WlDiagnostic *diagnostic)
{
    /* Elsewhere an error costs no more than its statement as it is. */
    const WlTokenRef ref = diagnostic->error.used;
    const WlFunctionExtent *function = wl_outline_find(outline, ref);
    if (!function ||
        !(function->is_template || wl_diagnostic_note(diagnostic, WL_SAYS_INSTANTIATION)))
        return FALSE;

    const guint head = wl_token_enclosing_head(ref.source, ref.token);
    const guint first = wl_token_statement_start(ref.source, ref.token);
    const guint last = wl_token_statement_end(ref.source, first);
    if (head == WL_NO_TOKEN && (first <= function->tokens.first || last >= function->tokens.last))
        return FALSE;
    const gboolean changed = head != WL_NO_TOKEN
                                 ? wl_controls_forget_head(repair->edits, ref.source, head)
                                 : wl_edits_blank(repair->edits, ref.source, first, last);
    if (changed)
        g_ptr_array_add(repair->dropped, g_rc_box_acquire(diagnostic));
    return changed;
}

/* The names that the statements with errors may declare. Their uses are errors only for now. */
static GHashTable *find_pending_names(const WlPass *pass)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < pass->diagnostics->len; i++) {
        const WlDiagnostic *diagnostic = pass->diagnostics->pdata[i];
        const WlSource *source = diagnostic->error.spelled.source;
        if (!source || !wl_diagnostic_says(diagnostic, WL_SAYS_UNKNOWN_NAME))
            continue;
        guint at = diagnostic->error.spelled.token;
        while ((at = wl_token_next(source, at)) != WL_NO_TOKEN &&
               !wl_token_among(source, at, "; { } =")) {
            if (wl_token_is_name(source, at) && wl_token_among(source, at + 1, "= ; , ) ( [ {") &&
                (wl_token_is_name(source, at - 1) || wl_token_among(source, at - 1, "> * &")))
                g_hash_table_add(names, wl_token_text(source, at));
        }
    }
    return names;
}

/* Given `pending`, it passes over those, and over errors that others may have caused. */
static gboolean declare(WlRepair *repair, const WlPass *pass, GHashTable *pending)
{
    gboolean changed = FALSE;
    for (guint i = 0; i < pass->diagnostics->len; i++) {
        const WlDiagnostic *diagnostic = pass->diagnostics->pdata[i];
        g_autofree char *name = wl_diagnostic_subject(diagnostic);
        if (name && pending && g_hash_table_contains(pending, name))
            continue;
        changed |= withdraw(repair, diagnostic) ||
                   wl_names_repair(diagnostic, repair->edits, repair->placeholders) ||
                   (repair->declares && wl_controls_repair_switch(repair->edits, diagnostic)) ||
                   (!pending && wl_names_reclassify(diagnostic, repair->placeholders));
    }
    return changed;
}

gboolean wl_repair_errors(WlRepair *repair, const WlPass *pass)
{
    if (pass->diagnostics->len == 0)
        return FALSE;
    /* One error causes others, so a harsher remedy is tried only when the milder ones change
     * nothing. */
    g_autoptr(GHashTable) pending = find_pending_names(pass);
    gboolean changed = FALSE;
    for (guint i = 0; i < pass->diagnostics->len; i++)
        changed |= rename_collision(repair, pass->diagnostics->pdata[i]);
    changed = changed || declare(repair, pass, pending) || declare(repair, pass, NULL);
    if (!changed) {
        g_autoptr(WlOutline) outline = wl_outline_new(pass);
        for (guint i = 0; i < pass->diagnostics->len; i++)
            changed |= drop_statement(repair, outline, pass->diagnostics->pdata[i]);
    }
    repair->declares |= changed;
    return changed;
}

static gboolean is_in_discarded_instantiation(const WlDiagnostic *diagnostic,
                                              const WlModule *module)
{
    g_autofree char *outermost = NULL;
    WL_FOR_EACH(const WlMessage, note, diagnostic->notes, wl_span_all(diagnostic->notes)) {
        if (wl_message_says(note, WL_SAYS_INSTANTIATION)) {
            g_free(outermost);
            outermost = wl_message_quoted(note, 0);
        }
    }
    WL_FOR_EACH(const WlFunction, function, module->functions, wl_span_all(module->functions))
        if (function->flags & WL_FUNCTION_DISCARDED &&
            g_strcmp0(wl_module_string(module, function->name), outermost) == 0)
            return TRUE;
    return FALSE;
}

void wl_repair_excuse(WlRepair *repair, const WlModule *module)
{
    for (guint i = repair->dropped->len; i-- > 0;) {
        const WlDiagnostic *diagnostic = repair->dropped->pdata[i];
        if (wl_diagnostic_says(diagnostic, WL_SAYS_FAILED_ASSERTION) &&
            is_in_discarded_instantiation(diagnostic, module))
            g_ptr_array_remove_index(repair->dropped, i);
    }
}

void wl_repair_restore(const WlRepair *repair, WlModule *module)
{
    wl_edits_restore(repair->edits, module);
    wl_rewrite_restore_shared(module, repair->shared);
}
