#include "support/contents.h"

#include "project/plan/slice.h"

static void add_place(GString *out, const WlModule *module, WlPlace place)
{
    const char *file = strrchr(wl_module_string(module, place.file), '/');
    g_string_append_printf(out, " %s:%u:%u", file ? file : "", place.line, place.column);
}

static void add_type(GString *out, const WlModule *module, WlTypeId id)
{
    const WlType *type = wl_module_type(module, id);
    g_string_append_printf(out, " <%s %u %u %" G_GINT64_FORMAT " %u %u>",
                           wl_module_string(module, type->name), type->kind, type->flags,
                           type->size, type->align, type->fields.count);
}

static void add_variable(GString *out, const WlModule *module, WlVariableId id)
{
    const WlVariable *variable = wl_module_variable(module, id);
    g_string_append_printf(out, " $%s %u %u %u %u %d", wl_module_string(module, variable->name),
                           variable->storage, variable->flags, variable->align, variable->slot,
                           variable->initialiser != 0);
    add_place(out, module, variable->place);
    add_type(out, module, variable->type);
}

static void add_name(GString *out, const WlModule *module, WlFunctionId id)
{
    const WlFunction *function = wl_module_function(module, id);
    g_string_append_printf(out, " @%s %u", wl_module_string(module, function->symbol),
                           function->signature);
    add_place(out, module, function->place);
}

static void add_node(GString *out, const WlModule *module, WlNodeId id)
{
    const WlNode *node = wl_module_node(module, id);
    g_string_append_printf(out, " (%u %u %u %s %s", node->kind, node->op, node->flags,
                           wl_module_string(module, node->name),
                           wl_module_string(module, node->text));
    add_place(out, module, node->place);
    add_type(out, module, node->type);
    switch (wl_node_referent(node)) {
    case WL_REFERENT_STRING:
        g_string_append(out, wl_module_string(module, node->value));
        break;
    case WL_REFERENT_VARIABLE:
        add_variable(out, module, node->value);
        break;
    case WL_REFERENT_FUNCTION:
        add_name(out, module, node->value);
        break;
    case WL_REFERENT_TYPE:
        add_type(out, module, node->value);
        break;
    default:
        g_string_append_printf(out, " %" G_GINT64_FORMAT, node->value);
    }
    for (guint i = 0; i < node->children.count; i++)
        add_node(out, module, wl_module_item(module, node->children, i));
    g_string_append_c(out, ')');
}

static char *describe_function(const WlModule *module, WlFunctionId id)
{
    const WlFunction *function = wl_module_function(module, id);
    GString *out = g_string_new(NULL);
    add_name(out, module, id);
    g_string_append_printf(out, " %u %u %u %d", function->flags, function->ties, function->slots,
                           function->max_threads);
    add_type(out, module, function->result);
    for (guint i = 0; i < function->parameters.count; i++)
        add_variable(out, module, wl_module_item(module, function->parameters, i));
    add_node(out, module, function->body);
    return g_string_free(out, FALSE);
}

static gint by_text(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static gint by_order(gconstpointer a, gconstpointer b)
{
    const WlVariable *left = *(WlVariable *const *)a, *right = *(WlVariable *const *)b;
    return (left->order > right->order) - (left->order < right->order);
}

static void add_layout(GString *out, const WlModule *module)
{
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    WL_FOR_EACH(WlVariable, variable, module->variables, wl_span_all(module->variables))
        if (wl_variable_is_shared(variable) || variable->storage == WL_STORAGE_CONSTANT)
            g_ptr_array_add(variables, variable);
    g_ptr_array_sort(variables, by_order);
    for (guint i = 0; i < variables->len; i++)
        if (i == 0 || by_order(&variables->pdata[i - 1], &variables->pdata[i]))
            add_place(out, module, ((const WlVariable *)variables->pdata[i])->place);
}

static void add_module(GString *out, const WlModule *module)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    g_autofree WlSliceRow *slice = wl_slice(module);
    g_string_append_printf(out, "%u gaps; in order:", module->gaps->len);
    for (WlFunctionId id = 1; id < module->functions->len; id++) {
        g_ptr_array_add(lines, describe_function(module, id));
        if (slice[id].flags & WL_SLICE_LAUNCHES ||
            wl_module_function(module, id)->flags & WL_FUNCTION_KERNEL)
            add_name(out, module, id);
    }
    for (WlVariableId id = 1; id < module->variables->len; id++) {
        if (wl_module_variable(module, id)->storage == WL_STORAGE_LOCAL)
            continue;
        GString *line = g_string_new(NULL);
        add_variable(line, module, id);
        add_node(line, module, wl_module_variable(module, id)->initialiser);
        g_ptr_array_add(lines, g_string_free(line, FALSE));
    }
    add_layout(out, module);
    g_ptr_array_sort(lines, by_text);
    for (guint i = 0; i < lines->len; i++)
        g_string_append_printf(out, "\n%s", (char *)lines->pdata[i]);
    g_string_append_c(out, '\n');
}

char *wl_translation_contents(const WlTranslation *translation)
{
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < translation->modules->len; i++)
        add_module(out, translation->modules->pdata[i]);
    return g_string_free(out, FALSE);
}
