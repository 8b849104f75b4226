#include "analysis/declarations.h"

#include "engine/models/models.h"
#include "facts/record.h"

static void find_commas(WlFacts *facts, const WlRoutine *routine, const WlNode *node)
{
    const WlModule *module = routine->code->module;
    const WlNode *comma =
        node && node->kind == WL_NODE_CONSTRUCT ? wl_dim3_comma(routine->code, node) : NULL;
    if (comma) {
        const WlComma row = {wl_record_excerpt(facts, (WlSite){module, comma}),
                             wl_record_string(facts, module, routine->function->name)};
        g_array_append_val(facts->commas, row);
    }
    for (guint i = 0; node && i < node->children.count; i++)
        find_commas(facts, routine, wl_module_child(module, node, i));
}

static gint by_declaration(gconstpointer a, gconstpointer b)
{
    const WlVariable *left = *(WlVariable *const *)a, *right = *(WlVariable *const *)b;
    return (left->order > right->order) - (left->order < right->order);
}

static void record_constants(WlFacts *facts, const WlModule *module, WlTargetSet targets)
{
    g_autoptr(GPtrArray) constants = g_ptr_array_new();
    WL_FOR_EACH(WlVariable, variable, module->variables, wl_span_all(module->variables))
        if (variable->storage == WL_STORAGE_CONSTANT && variable->flags & WL_VARIABLE_DEFINED &&
            wl_module_type(module, variable->type)->size > 0)
            g_ptr_array_add(constants, variable);
    g_ptr_array_sort(constants, by_declaration);

    const guint first = facts->pieces->len;
    gint64 end = 0;
    for (guint i = 0; i < constants->len; i++) {
        const WlVariable *variable = constants->pdata[i];
        const WlPiece piece = {wl_align_up(end, variable->align),
                               wl_module_type(module, variable->type)->size,
                               wl_record_place(facts, module, variable->place),
                               wl_record_string(facts, module, variable->name)};
        g_array_append_val(facts->pieces, piece);
        end = piece.offset + piece.bytes;
    }
    const WlConstantBank bank = {targets, wl_rows_since(facts->pieces, first)};
    g_array_append_vals(facts->constant_banks, &bank, constants->len > 0);
}

void wl_record_declarations(const WlViews *views, WlFacts *facts)
{
    const WlCode *host = &views->views[0].program->codes[0];
    for (WlFunctionId id = 1; id < host->module->functions->len; id++) {
        const WlRoutine *routine = &host->routines[id];
        if (routine->function->body && !wl_routine_is(routine, WL_FUNCTION_SYSTEM))
            find_commas(facts, routine, wl_module_node(host->module, routine->function->body));
    }
    WL_FOR_EACH(const WlVariable, variable, host->module->variables,
                wl_span_all(host->module->variables))
        if (variable->initialiser && variable->storage == WL_STORAGE_GLOBAL)
            find_commas(facts, &host->routines[0],
                        wl_module_node(host->module, variable->initialiser));

    for (const WlView *view = views->views; view < views->views + views->count; view++) {
        const WlModule *module = view->program->codes[0].module;
        if (view->targets)
            record_constants(facts, module, view->targets);
        WL_FOR_EACH(const WlGap, gap, module->gaps, wl_span_all(module->gaps))
            wl_record_not_analysed(facts, wl_record_place(facts, module, gap->place),
                                   wl_module_string(module, gap->reason),
                                   wl_module_string(module, gap->cure));
    }
}
