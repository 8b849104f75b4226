#include "frontend/splice/import.h"

#include <xxhash.h>

/* In an index: several rows have this key. */
#define AMBIGUOUS G_MAXUINT32

struct WlImport {
    WlModule *to;
    const WlModule *from;
    WlMayCopy may_copy;
    guint32 *types, *variables, *functions; /* ids in `to` by those in `from`; 0 until known */
    GHashTable *type_index, *variable_index, *function_index; /* of `to`, by key */
    GArray *bodies; /* the WlFunctionIds of `from` whose bodies are to be copied */
    gboolean has_failed;
};

#define KEY_OF(...)                                                                                \
    GSIZE_TO_POINTER(                                                                              \
        XXH3_64bits((const gint64[]){__VA_ARGS__}, sizeof((const gint64[]){__VA_ARGS__})))

/* Keys are made of the strings and types of `to`. A class template may be complete in only one of
 * the modules, so a type's key leaves out its layout. */
static gpointer key_of_type(const WlType *type)
{
    return KEY_OF(type->kind, type->flags & ~WL_TYPE_EMPTY, type->count, type->name, type->element);
}

static gpointer key_of_variable(const WlVariable *variable)
{
    return KEY_OF(variable->name, variable->place.file, variable->place.line,
                  variable->place.column, variable->type);
}

static gpointer key_of_function(const WlFunction *function)
{
    return KEY_OF(function->symbol, function->signature, function->flags);
}

static void add_to_index(GHashTable *index, gpointer key, guint32 id)
{
    g_hash_table_insert(index, key,
                        GUINT_TO_POINTER(g_hash_table_contains(index, key) ? AMBIGUOUS : id));
}

static guint32 look_up(WlImport *import, GHashTable *index, gconstpointer key)
{
    const guint32 id = GPOINTER_TO_UINT(g_hash_table_lookup(index, key));
    import->has_failed |= id == AMBIGUOUS;
    return id == AMBIGUOUS ? 0 : id;
}

static void make_indexes(const WlImport *import)
{
    const WlModule *to = import->to;
    for (WlTypeId id = 1; id < to->types->len; id++) {
        const WlType *type = wl_module_type(to, id);
        /* Lowering may list a pointer twice, but two records of one name are different types. */
        if (type->kind == WL_TYPE_RECORD ||
            !g_hash_table_contains(import->type_index, key_of_type(type)))
            add_to_index(import->type_index, key_of_type(type), id);
    }
    for (WlVariableId id = 1; id < to->variables->len; id++)
        if (wl_module_variable(to, id)->storage != WL_STORAGE_LOCAL)
            add_to_index(import->variable_index, key_of_variable(wl_module_variable(to, id)), id);
    for (WlFunctionId id = 1; id < to->functions->len; id++)
        add_to_index(import->function_index, key_of_function(wl_module_function(to, id)), id);
}

WlImport *wl_import_new(WlModule *to, const WlModule *from, WlMayCopy may_copy)
{
    WlImport *import = g_new(WlImport, 1);
    *import = (WlImport){to,
                         from,
                         may_copy,
                         g_new0(guint32, from->types->len),
                         g_new0(guint32, from->variables->len),
                         g_new0(guint32, from->functions->len),
                         g_hash_table_new(NULL, NULL),
                         g_hash_table_new(NULL, NULL),
                         g_hash_table_new(NULL, NULL),
                         .bodies = g_array_new(FALSE, FALSE, sizeof(WlFunctionId))};
    wl_tables_reopen(&to->tables);
    make_indexes(import);
    return import;
}

void wl_import_free(WlImport *import)
{
    g_free(import->types);
    g_free(import->variables);
    g_free(import->functions);
    g_hash_table_unref(import->type_index);
    g_hash_table_unref(import->variable_index);
    g_hash_table_unref(import->function_index);
    g_array_unref(import->bodies);
    g_free(import);
}

static WlString import_string(const WlImport *import, WlString id)
{
    return wl_tables_intern(&import->to->tables, wl_module_string(import->from, id));
}

/* Each module numbers its lambdas and unnamed classes in its own way. */
static void refuse_unnamed(WlImport *import, WlString name)
{
    const char *text = wl_module_string(import->from, name);
    import->has_failed |= strstr(text, "(lambda") || strstr(text, "(unnamed") ||
                          strstr(text, "(anonymous struct") || strstr(text, "(anonymous union");
}

static WlTypeId import_type(WlImport *import, WlTypeId id);

static WlSpan import_fields(WlImport *import, WlSpan fields)
{
    const WlSpan copies = {import->to->fields->len, fields.count};
    g_array_append_vals(import->to->fields, wl_span_row(import->from->fields, fields, 0),
                        fields.count);
    for (guint i = 0; i < fields.count; i++) {
        const WlField *field = wl_span_row(import->from->fields, fields, i);
        const WlField copy = {field->offset, import_string(import, field->name),
                              import_type(import, field->type)};
        g_array_index(import->to->fields, WlField, copies.first + i) = copy;
    }
    return copies;
}

static WlTypeId import_type(WlImport *import, WlTypeId id)
{
    WlType type = *wl_module_type(import->from, id);
    if (id == 0 || import->types[id] || import->has_failed)
        return import->types[id];
    refuse_unnamed(import, type.name);
    type.name = import_string(import, type.name);
    type.element = import_type(import, type.element);
    const WlTypeId known = look_up(import, import->type_index, key_of_type(&type));
    if (known) {
        const WlType *own = wl_module_type(import->to, known);
        import->has_failed |= type.size != WL_SIZE_UNKNOWN &&
                              (type.size != own->size || type.fields.count != own->fields.count);
        return import->types[id] = known;
    }
    import->types[id] = g_array_append_val(import->to->types, type)->len - 1;
    add_to_index(import->type_index, key_of_type(&type), import->types[id]);
    const WlSpan fields = import_fields(import, type.fields);
    g_array_index(import->to->types, WlType, import->types[id]).fields = fields;
    return import->types[id];
}

/* One that the body declares is new, though another instantiation has its like. */
static WlVariableId import_variable(WlImport *import, WlVariableId id, gboolean is_declared)
{
    if (id == 0 || import->variables[id])
        return import->variables[id];
    WlVariable variable = *wl_module_variable(import->from, id);
    variable.name = import_string(import, variable.name);
    variable.place.file = import_string(import, variable.place.file);
    variable.type = import_type(import, variable.type);
    if (!is_declared && variable.storage != WL_STORAGE_LOCAL) {
        import->variables[id] = look_up(import, import->variable_index, key_of_variable(&variable));
        import->has_failed |=
            !import->variables[id] && (variable.initialiser || wl_variable_is_shared(&variable));
    }
    if (!import->variables[id])
        import->variables[id] = g_array_append_val(import->to->variables, variable)->len - 1;
    return import->variables[id];
}

static WlFunction with_own_strings(const WlImport *import, WlFunctionId id)
{
    WlFunction function = *wl_module_function(import->from, id);
    function.name = import_string(import, function.name);
    function.base_name = import_string(import, function.base_name);
    function.symbol = import_string(import, function.symbol);
    function.place.file = import_string(import, function.place.file);
    return function;
}

WlFunctionId wl_import_find(WlImport *import, WlFunctionId id)
{
    if (!import->functions[id]) {
        const WlFunction function = with_own_strings(import, id);
        import->functions[id] = look_up(import, import->function_index, key_of_function(&function));
        /* One without a body is placed at whichever declaration was used first. */
        import->has_failed |= import->functions[id] &&
                              memcmp(&wl_module_function(import->to, import->functions[id])->place,
                                     &function.place, sizeof function.place) != 0;
    }
    return import->functions[id];
}

void wl_import_body(WlImport *import, WlFunctionId id)
{
    g_array_append_val(import->bodies, id);
}

WlFunctionId wl_import_function(WlImport *import, WlFunctionId id)
{
    const WlFunction *original = wl_module_function(import->from, id);
    refuse_unnamed(import, original->name);
    if (id == 0)
        return 0;
    const WlFunctionId known = wl_import_find(import, id);
    if (known) {
        import->has_failed |= original->body && !wl_module_function(import->to, known)->body;
        return known;
    }
    import->has_failed |= !import->may_copy(import->from, original);
    WlFunction function = with_own_strings(import, id);
    function.result = import_type(import, function.result);
    function.parameters.first = import->to->lists->len;
    for (guint i = 0; i < function.parameters.count; i++) {
        const WlVariableId parameter =
            import_variable(import, wl_module_item(import->from, original->parameters, i), TRUE);
        g_array_append_val(import->to->lists, parameter);
    }
    if (function.body)
        wl_import_body(import, id);
    return import->functions[id] = g_array_append_val(import->to->functions, function)->len - 1;
}

static gint64 import_value(WlImport *import, const WlNode *node)
{
    switch (wl_node_referent(node)) {
    case WL_REFERENT_STRING:
        return import_string(import, node->value);
    case WL_REFERENT_VARIABLE:
        return import_variable(import, node->value, FALSE);
    case WL_REFERENT_FUNCTION:
        return wl_import_function(import, node->value);
    case WL_REFERENT_TYPE:
        return import_type(import, node->value);
    default:
        return node->value;
    }
}

/* The id that a node of the function is about to get, if its first gets `first`. */
static WlNodeId moved_node(WlImport *import, const WlFunction *function, WlNodeId first,
                           WlNodeId id)
{
    import->has_failed |= id && (id < function->first_node || id > function->body);
    return id ? id - function->first_node + first : 0;
}

static void import_locals(WlImport *import, const WlFunction *function, WlFunction own)
{
    WlModule *to = import->to;
    const WlSpan parameters = own.parameters;
    for (guint i = 0; i < parameters.count; i++)
        import->variables[wl_module_item(import->from, function->parameters, i)] =
            wl_module_item(to, parameters, i);
    WL_FOR_EACH(const WlNode, node, import->from->nodes, wl_function_nodes(function)) {
        if (node->kind != WL_NODE_DECLARE)
            continue;
        const WlVariable *original = wl_module_variable(import->from, node->value);
        const WlVariableId id = import_variable(import, node->value, TRUE);
        import->has_failed |= !wl_variable_may_be_private(original);
        WlVariable *copy = &g_array_index(to->variables, WlVariable, id);
        if (wl_variable_is_shared(copy))
            copy->order = own.order + (original->order - function->order);
        copy->initialiser = moved_node(import, function, to->nodes->len, original->initialiser);
    }
}

static void copy_body(WlImport *import, WlFunctionId id)
{
    WlModule *to = import->to;
    const WlFunction *function = wl_module_function(import->from, id);
    const WlNodeId first = to->nodes->len;
    refuse_unnamed(import, function->name);
    import_locals(import, function, *wl_module_function(to, import->functions[id]));
    WL_FOR_EACH(const WlNode, node, import->from->nodes, wl_function_nodes(function)) {
        WlNode copy = *node;
        copy.type = import_type(import, node->type);
        copy.value = import_value(import, node);
        copy.place.file = import_string(import, node->place.file);
        copy.name = import_string(import, node->name);
        copy.text = import_string(import, node->text);
        copy.children.first = to->lists->len;
        for (guint i = 0; i < node->children.count; i++) {
            const WlNodeId child = moved_node(import, function, first,
                                              wl_module_item(import->from, node->children, i));
            g_array_append_val(to->lists, child);
        }
        g_array_append_val(to->nodes, copy);
    }
    WlFunction *own = &g_array_index(to->functions, WlFunction, import->functions[id]);
    own->first_node = first;
    own->body = to->nodes->len - 1;
    own->slots = function->slots;
}

gboolean wl_import_finish(WlImport *import)
{
    for (guint i = 0; i < import->bodies->len && !import->has_failed; i++)
        copy_body(import, g_array_index(import->bodies, WlFunctionId, i));
    return !import->has_failed;
}
