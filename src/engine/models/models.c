#include "engine/models/models.h"

/* libcu++ and Thrust repeat the standard library's names. */
static const char *without_library_prefix(const char *name)
{
    static const char *const prefixes[] = {"cuda::std::", "std::", "thrust::", "cuda::"};
    for (guint i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(name, prefixes[i]))
            return name + strlen(prefixes[i]);
    return name;
}

const WlModel *wl_model_find(const char *base_name)
{
    static GHashTable *models;
    if (!models) {
        const WlModel *const tables[] = {
            wl_standard_models,  wl_warp_models,   wl_callable_models,  wl_allocation_models,
            wl_container_models, wl_launch_models, wl_opt_in_models,    wl_query_models,
            wl_group_models,     wl_tensor_models, wl_async_copy_models};
        models = g_hash_table_new(g_str_hash, g_str_equal);
        for (guint i = 0; i < G_N_ELEMENTS(tables); i++)
            for (const WlModel *model = tables[i]; model->name; model++)
                g_hash_table_insert(models, (gpointer)model->name, (gpointer)model);
    }
    const WlModel *model = g_hash_table_lookup(models, without_library_prefix(base_name));
    if (model || !g_str_has_prefix(base_name, "cu") || !g_str_has_suffix(base_name, "_v2"))
        return model;
    /* The toolkit's headers give some functions a version. */
    g_autofree char *unversioned = g_strndup(base_name, strlen(base_name) - strlen("_v2"));
    return g_hash_table_lookup(models, unversioned);
}

const WlType *wl_parameter_type(const WlCall *call, guint index, const WlType **pointee)
{
    *pointee = NULL;
    if (!call->callee || index >= call->callee->function->parameters.count)
        return NULL;
    const WlModule *module = call->callee->code->module;
    const WlType *type = wl_module_type(module, wl_routine_parameter(call->callee, index)->type);
    if (type->kind == WL_TYPE_POINTER)
        *pointee = wl_module_type(module, type->element);
    return type;
}

WlValue wl_argument(WlMachine *m, const WlCall *call, guint index)
{
    if (index >= call->count)
        return wl_number(m, 0);
    const WlType *pointee, *type = wl_parameter_type(call, index, &pointee);
    const WlValue argument = call->arguments[index];
    if (!type || !(type->flags & WL_TYPE_REFERENCE) || !pointee || wl_is_aggregate(pointee) ||
        argument.term->roles & WL_ROLE_FUNCTION)
        return argument;
    WlValue value = wl_load(m, argument.term, pointee, wl_child(m, call->node, index + 1));
    value.origin = wl_origin_both(m->terms, value.origin, argument.origin);
    return value;
}

WlValue wl_result(WlMachine *m, const WlCall *call, WlValue value)
{
    const WlModule *module = call->callee->code->module;
    const WlType *type = wl_module_type(module, call->callee->function->result);
    if (!(type->flags & WL_TYPE_REFERENCE))
        return value;
    const WlObject *temporary = wl_temporary(m, wl_module_type(module, type->element));
    wl_store(m, temporary->address, temporary->type, value, NULL);
    return wl_plain(temporary->address);
}

static void append_argument(const WlMachine *m, GString *text, const WlCall *call, guint index)
{
    const WlNode *node = wl_argument_node(m, call, index);
    const WlTerm *term = call->arguments[index].term;
    const char *name = node && node->kind != WL_NODE_INTEGER ? wl_name_of(m, node) : NULL;
    if (name || !wl_is_constant(term))
        g_string_append(text, name ? name : term->name ? term->name : "...");
    else
        g_string_append_printf(text, "%" G_GINT64_FORMAT, (gint64)term->range.min);
}

const char *wl_name_of_call(WlMachine *m, const WlCall *call)
{
    const char *name = wl_routine_string(call->callee, call->callee->function->base_name);
    const guint first = wl_routine_is(call->callee, WL_FUNCTION_METHOD) && call->count > 0;
    g_autoptr(GString) text = g_string_new(NULL);
    if (first) {
        append_argument(m, text, call, 0);
        g_string_append_c(text, '.');
    }
    if (g_str_equal(text->str, "this."))
        g_string_truncate(text, 0);
    g_string_append_printf(text, "%s(", strrchr(name, ':') ? strrchr(name, ':') + 1 : name);
    for (guint i = first; i < call->count; i++) {
        g_string_append(text, i > first ? ", " : "");
        append_argument(m, text, call, i);
    }
    g_string_append_c(text, ')');
    return memcpy(wl_arena_alloc(&m->terms->arena, text->len + 1), text->str, text->len);
}

WlValue wl_status(WlMachine *m)
{
    return wl_plain(wl_symbol(m->terms, WL_ROLE_STATUS, (WlInterval){0, 999}, NULL));
}

WlTerm *wl_per_target(WlMachine *m, gint64 *values)
{
    WlInterval range = wl_point(values[0]);
    guint64 tag = 0;
    for (guint i = 0; i < m->setting->request->target_count; i++) {
        range = wl_interval_hull(range, wl_point(values[i]));
        tag = tag * G_GUINT64_CONSTANT(0x100000001b3) + (guint64)values[i];
    }
    if (wl_is_point(range))
        return wl_constant(m->terms, range.min);
    WlTerm *symbol = wl_symbol_of(m->terms, NULL, NULL, (gint64)tag, WL_ROLE_TARGET, range, NULL);
    symbol->data = values;
    return symbol;
}
