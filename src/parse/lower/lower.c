/* Picks the roots, and lowers all that they lead to. With an index that excludes precompiled
 * declarations, the unit's children include every instantiated function. */
#include "parse/lower/lowering.h"

typedef struct {
    Lowering *lowering;
    Cursors *functions;
} Outline;

static enum CXChildVisitResult outline(CXCursor cursor, CXCursor parent G_GNUC_UNUSED, void *data)
{
    const Outline *found = data;
    Lowering *lowering = found->lowering;
    if (cursor.kind != CXCursor_MacroDefinition && !clang.isDeclaration(cursor.kind))
        return CXChildVisit_Continue;
    if (cursor_is_system(cursor))
        return CXChildVisit_Continue;
    if (cursor.kind == CXCursor_MacroDefinition) {
        g_array_append_val(lowering->macro_definitions, cursor);
        return CXChildVisit_Continue;
    }
    if (!cursor_is_function(cursor) && !cursor_is_variable(cursor)) {
        const gboolean is_scope = cursor.kind == CXCursor_Namespace || cursor_is_record(cursor) ||
                                  cursor.kind == CXCursor_LinkageSpec ||
                                  cursor.kind == CXCursor_FriendDecl;
        return is_scope ? CXChildVisit_Recurse : CXChildVisit_Continue;
    }
    if (!g_hash_table_contains(lowering->orders, location_key(cursor)))
        table_set(lowering->orders, location_key(cursor), g_hash_table_size(lowering->orders) + 1);
    if (cursor.kind == CXCursor_Constructor)
        note_constructor(lowering, cursor);
    g_array_append_val(cursor_is_function(cursor) ? found->functions : lowering->global_variables,
                       cursor);
    return CXChildVisit_Continue;
}

/* Other units may call what is not inline; that includes explicit instantiations. */
static gboolean is_root(Lowering *lowering, CXCursor function, const WlLowerOptions *options)
{
    if (function_is_kernel(function))
        return TRUE;
    const gboolean is_instance = location_key(cursor_pattern(function)) == location_key(function) &&
                                 cursor_exists(clang.getSpecializedCursorTemplate(function));
    const gboolean is_entry =
        !clang.Cursor_isFunctionInlined(function) &&
        (!is_instance || clang.getCursorLinkage(function) == CXLinkage_External);
    if (is_entry && (!options->device_pass ||
                     (!is_instance && cursor_has_attribute(function, CXCursor_CUDADeviceAttr))))
        return TRUE;
    return holds_launch(lowering, function);
}

static void add_function_roots(Lowering *lowering, const Cursors *functions,
                               const WlLowerOptions *options)
{
    for (guint i = 0; i < functions->len; i++) {
        const CXCursor function = cursor_at(functions, i);
        if (!clang.isCursorDefinition(function))
            continue;
        if (function_is_dependent(function))
            g_array_append_val(lowering->patterns, function);
        else if (is_root(lowering, function, options))
            lower_function(lowering, function);
    }
}

/* Constants that are only ever folded need no row, unless another unit can name them. */
static void add_variable_roots(Lowering *lowering, const WlLowerOptions *options)
{
    for (guint i = 0; i < lowering->global_variables->len; i++) {
        const CXCursor variable = cursor_at(lowering->global_variables, i);
        if (function_is_dependent(variable))
            continue;
        WlVariable row = {0};
        read_variable_attributes(lowering, variable, &row);
        const gboolean is_defined = clang.isCursorDefinition(variable) ||
                                    clang.Cursor_hasVarDeclExternalStorage(variable) == 0;
        const WlTypeId type = type_of(lowering, variable);
        const gboolean is_folded =
            type_is_arithmetic(lowering, type) && type_row(lowering, type)->flags & WL_TYPE_CONST &&
            clang.Cursor_hasVarDeclExternalStorage(clang.getCanonicalCursor(variable)) == 0 &&
            fold_declaration(lowering, variable, variable, type);
        if (row.storage == WL_STORAGE_CONSTANT ||
            (!options->device_pass && is_defined && !is_folded))
            lower_global(lowering, variable);
    }
}

static void drain_queue(Lowering *lowering)
{
    for (guint i = 0; i < lowering->queue->len; i++)
        lower_work(lowering, g_array_index(lowering->queue, Work, i));
    g_array_set_size(lowering->queue, 0);
}

/* A template stands for itself if it is a kernel that nothing instantiates, or if it holds a launch
 * that no instantiation does. */
static void lower_patterns(Lowering *lowering)
{
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < lowering->patterns->len; i++) {
        const CXCursor pattern = cursor_at(lowering->patterns, i);
        if (!g_hash_table_add(done, location_key(pattern)))
            continue;
        const gboolean is_unused_kernel =
            function_is_kernel(pattern) &&
            !g_hash_table_contains(lowering->instantiated, location_key(pattern));
        if (is_unused_kernel || holds_new_launch(lowering, pattern)) {
            lower_work(lowering, (Work){.declaration = pattern,
                                        .function = lower_function(lowering, pattern)});
            drain_queue(lowering);
        }
    }
}

static GHashTable *new_table(Lowering *lowering, GDestroyNotify free_value)
{
    GHashTable *table = g_hash_table_new_full(NULL, NULL, NULL, free_value);
    g_ptr_array_add(lowering->tables, table);
    return table;
}

static GHashTable *new_name_table(Lowering *lowering, GDestroyNotify free_value)
{
    GHashTable *table = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
    g_ptr_array_add(lowering->tables, table);
    return table;
}

static GArray *new_array(Lowering *lowering, gsize element_size)
{
    GArray *array = g_array_new(FALSE, FALSE, element_size);
    g_ptr_array_add(lowering->arrays, array);
    return array;
}

static void add_containers(Lowering *lowering)
{
    GHashTable **plain[] = {
        &lowering->types,          &lowering->functions,       &lowering->globals,
        &lowering->exactness,      &lowering->callees,         &lowering->orders,
        &lowering->headers,        &lowering->launches,        &lowering->instantiated,
        &lowering->launch_holders, &lowering->parameter_names, &lowering->frame->locals,
    };
    for (guint i = 0; i < G_N_ELEMENTS(plain); i++)
        *plain[i] = new_table(lowering, NULL);
    lowering->files = new_table(lowering, (GDestroyNotify)source_file_free);
    lowering->constants = new_table(lowering, g_free);
    lowering->library_names = new_table(lowering, g_free);
    lowering->closures = new_table(lowering, (GDestroyNotify)g_array_unref);
    lowering->constructors = new_table(lowering, (GDestroyNotify)g_array_unref);
    lowering->macros = new_name_table(lowering, NULL);
    lowering->pragma_macros = new_name_table(lowering, g_free);
    lowering->stack = new_array(lowering, sizeof(WlNodeId));
    lowering->queue = new_array(lowering, sizeof(Work));
    lowering->patterns = new_array(lowering, sizeof(CXCursor));
    lowering->macro_definitions = new_array(lowering, sizeof(CXCursor));
    lowering->global_variables = new_array(lowering, sizeof(CXCursor));
    lowering->frame->variables = new_array(lowering, sizeof(WlVariableId));
    lowering->frame->undeclared = new_array(lowering, sizeof(CXCursor));
}

WlModule *wl_lower(CXTranslationUnit unit, const WlLowerOptions *options)
{
    g_autoptr(GPtrArray) tables =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    g_autoptr(GPtrArray) arrays = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GPtrArray) types = g_ptr_array_new_with_free_func((GDestroyNotify)type_details_free);
    Frame frame = {.declaration = clang.getNullCursor()};
    Lowering lowering = {
        .unit = unit,
        .module = wl_module_new(),
        .frame = &frame,
        .tables = tables,
        .arrays = arrays,
        .type_details = types,
    };
    add_containers(&lowering);
    types_begin(&lowering);

    g_autoptr(Cursors) functions = cursors_new();
    clang.visitChildren(clang.getTranslationUnitCursor(unit), outline,
                        &(Outline){&lowering, functions});
    find_pragma_macros(&lowering);
    add_variable_roots(&lowering, options);
    add_function_roots(&lowering, functions, options);
    drain_queue(&lowering);
    lower_generic_lambdas(&lowering, functions);
    drain_queue(&lowering);
    lower_patterns(&lowering);
    name_call_operators(&lowering);
    types_finish(&lowering);
    return lowering.module;
}
