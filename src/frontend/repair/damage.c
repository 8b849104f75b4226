#include "frontend/repair/damage.h"

#include "text/tokens.h"

/* An error in a class template, such as a failed static_assert, damages the function that
 * instantiated the class. An error in a function template damages only that function. */
static WlTokenRef affected_by(const WlDamage *damage, const WlDiagnostic *diagnostic)
{
    WlTokenRef ref = diagnostic->error.used;
    if (ref.source && wl_outline_find(damage->outline, ref))
        return ref;
    WL_FOR_EACH(const WlMessage, note, diagnostic->notes, wl_span_all(diagnostic->notes)) {
        if (!wl_message_says(note, WL_SAYS_INSTANTIATION))
            continue;
        if (wl_message_says(note, WL_SAYS_OF_FUNCTION))
            break;
        if (note->used.source && wl_outline_find(damage->outline, note->used))
            return note->used;
    }
    return ref;
}

/* Uses of a redefined name find the earlier declaration, so clang drops none of them. */
static void spare_redefined_name(const WlDamage *damage, const WlDiagnostic *diagnostic)
{
    const WlTokenRef ref = diagnostic->error.spelled;
    if (ref.source && wl_diagnostic_is_redeclaration(diagnostic)) {
        g_autofree char *name = wl_token_text(ref.source, ref.token);
        g_hash_table_remove(damage->outline->invalid_names, name);
    }
}

WlDamage *wl_damage_new(const WlPass *pass, const WlRepair *repair)
{
    WlDamage *damage = g_new(WlDamage, 1);
    *damage = (WlDamage){pass,
                         repair,
                         NULL,
                         g_ptr_array_new(),
                         g_array_new(FALSE, FALSE, sizeof(WlTokenRef)),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    for (guint i = 0; i < repair->dropped->len; i++) {
        WlDiagnostic *diagnostic = repair->dropped->pdata[i];
        if (wl_pass_is_active(pass, diagnostic->error.used.source, diagnostic->error.used.token))
            g_ptr_array_add(damage->diagnostics, diagnostic);
    }
    g_ptr_array_extend(damage->diagnostics, pass->diagnostics, NULL, NULL);
    if (damage->diagnostics->len > 0)
        damage->outline = wl_outline_new(pass);
    for (guint i = 0; i < damage->diagnostics->len; i++) {
        const WlTokenRef where = affected_by(damage, damage->diagnostics->pdata[i]);
        g_array_append_val(damage->affected, where);
        spare_redefined_name(damage, damage->diagnostics->pdata[i]);
    }
    return damage;
}

void wl_damage_free(WlDamage *damage)
{
    g_clear_pointer(&damage->outline, wl_outline_free);
    g_ptr_array_unref(damage->diagnostics);
    g_array_unref(damage->affected);
    g_hash_table_unref(damage->declarations);
    g_free(damage);
}

const WlDiagnostic *wl_damage_within(const WlDamage *damage, const WlTokenRange *extent)
{
    for (guint i = 0; i < damage->diagnostics->len; i++) {
        if (wl_token_range_holds(extent, g_array_index(damage->affected, WlTokenRef, i)))
            return damage->diagnostics->pdata[i];
    }
    return NULL;
}

static const WlDiagnostic *find_mention(const WlDamage *damage, const char *name)
{
    for (guint i = 0; i < damage->diagnostics->len; i++) {
        const WlDiagnostic *diagnostic = damage->diagnostics->pdata[i];
        const WlTokenRef ref = diagnostic ? diagnostic->error.used : (WlTokenRef){0};
        if (!ref.source)
            continue;
        for (guint k = wl_token_statement_start(ref.source, ref.token); k <= ref.token; k++) {
            if (wl_token_is(ref.source, k, name))
                return diagnostic;
        }
    }
    return damage->diagnostics->pdata[0];
}

const WlDiagnostic *wl_damage_of(const WlDamage *damage, const WlTokenRange *function)
{
    const WlDiagnostic *diagnostic = wl_damage_within(damage, function);
    GHashTable *invalid = damage->outline->invalid_names;
    for (guint i = function->first; !diagnostic && i <= function->last; i++) {
        if (g_hash_table_size(invalid) == 0 || !wl_token_is_name(function->source, i) ||
            !wl_pass_is_active(damage->pass, function->source, i))
            continue;
        g_autofree char *name = wl_token_text(function->source, i);
        if (g_hash_table_contains(invalid, name))
            diagnostic = find_mention(damage, name);
    }
    return diagnostic;
}

WlTokenRef wl_token_of_place(const WlIncludeGraph *graph, const WlModule *module, WlPlace place)
{
    const WlSource *source = wl_graph_find(graph, wl_module_string(module, place.file));
    if (!source)
        return (WlTokenRef){NULL, WL_NO_TOKEN};
    return (WlTokenRef){source, wl_token_at_position(source, place.line, place.column)};
}

gboolean wl_damage_is_within_functions(const WlDamage *damage)
{
    for (guint i = 0; i < damage->diagnostics->len; i++)
        if (!wl_diagnostic_says(damage->diagnostics->pdata[i], WL_SAYS_MISSING_HEADER) &&
            !wl_outline_find(damage->outline, g_array_index(damage->affected, WlTokenRef, i)))
            return FALSE;
    return TRUE;
}

guint wl_damage_mark(const WlDamage *damage, WlModule *module)
{
    guint count = 0;
    if (!damage->outline)
        return count;
    WL_FOR_EACH(WlFunction, function, module->functions, wl_span_all(module->functions)) {
        const WlTokenRef name = wl_token_of_place(damage->pass->graph, module, function->place);
        const WlFunctionExtent *extent =
            name.source ? wl_outline_find(damage->outline, name) : NULL;
        if (extent && wl_damage_of(damage, &extent->tokens)) {
            function->flags |= WL_FUNCTION_DAMAGED;
            count++;
        }
    }
    return count;
}
