/* Lists the declarations, and lowers all that the roots lead to. With an index that excludes
 * precompiled declarations, the unit's children include every instantiated function. */
#include "frontend/lower/lowering.h"

#include "base/timer.h"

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
    if (cursor_is_system(cursor)) {
        lowering->lists_implicit =
            lowering->lists_implicit || (cursor.kind == CXCursor_FunctionDecl &&
                                         cursor_is_named(cursor, "__wl_first_implicit"));
        return CXChildVisit_Continue;
    }
    if (cursor.kind == CXCursor_MacroDefinition) {
        cursors_add(lowering->macro_definitions, cursor);
        return CXChildVisit_Continue;
    }
    /* Another unit may construct the class, and so run an opt-in among its default values. */
    if (cursor.kind == CXCursor_FieldDecl && holds_launch(lowering, cursor))
        cursors_add(lowering->opting_fields, cursor);
    if (!cursor_is_function(cursor) && !cursor_is_variable(cursor)) {
        const gboolean is_scope = cursor.kind == CXCursor_Namespace || cursor_is_record(cursor) ||
                                  cursor.kind == CXCursor_LinkageSpec ||
                                  cursor.kind == CXCursor_FriendDecl;
        return is_scope ? CXChildVisit_Recurse : CXChildVisit_Continue;
    }
    if (!g_hash_table_contains(lowering->orders, location_key(cursor)))
        table_set(lowering->orders, location_key(cursor), g_hash_table_size(lowering->orders) + 1);
    if (!lowering->lists_implicit)
        g_hash_table_add(lowering->early_functions, declaration_key(cursor));
    if (cursor.kind == CXCursor_Constructor)
        note_constructor(lowering, cursor);
    if (cursor.kind == CXCursor_Destructor)
        note_destructor(lowering, cursor);
    cursors_add(cursor_is_function(cursor) ? found->functions : lowering->global_variables, cursor);
    return CXChildVisit_Continue;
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

static void add_tables(Lowering *lowering)
{
    GHashTable **plain[] = {
        &lowering->types,          &lowering->functions,       &lowering->globals,
        &lowering->exactness,      &lowering->callees,         &lowering->orders,
        &lowering->headers,        &lowering->launches,        &lowering->instantiated,
        &lowering->launch_holders, &lowering->parameter_names, &lowering->frame->locals,
        &lowering->discarded_arms, &lowering->made_on_use,     &lowering->early_functions,
        &lowering->getters,        &lowering->unnamed_types,   &lowering->evaluated,
    };
    for (guint i = 0; i < G_N_ELEMENTS(plain); i++)
        *plain[i] = new_table(lowering, NULL);
    lowering->files = new_table(lowering, (GDestroyNotify)source_file_free);
    lowering->macro_files = new_table(lowering, (GDestroyNotify)source_file_free);
    lowering->macro_calls = new_table(lowering, (GDestroyNotify)g_ptr_array_unref);
    lowering->constants = new_table(lowering, g_free);
    lowering->library_names = new_table(lowering, g_free);
    lowering->closures = new_table(lowering, (GDestroyNotify)g_array_unref);
    lowering->constructors = new_table(lowering, (GDestroyNotify)cursors_free);
    lowering->instances = new_table(lowering, (GDestroyNotify)cursors_free);
    lowering->destructors = new_table(lowering, g_free);
    lowering->positions = new_table(lowering, g_free);
    lowering->literals = new_table(lowering, g_free);
    lowering->loop_pragmas = new_table(lowering, g_free);
    lowering->macros = new_name_table(lowering, NULL);
    lowering->pragma_macros = new_name_table(lowering, g_free);
}

WlModule *wl_lower(CXTranslationUnit unit, const WlLowerOptions *options)
{
    g_auto(WlTimer) timer = wl_timer_start("lower");
    g_autoptr(GPtrArray) tables =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(WlNodeId));
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(Work));
    g_autoptr(GArray) claims = g_array_new(FALSE, FALSE, sizeof(Claim));
    g_autoptr(Cursors) in_scope = cursors_new();
    g_autoptr(Cursors) undeclared = cursors_new();
    g_autoptr(Cursors) patterns = cursors_new();
    g_autoptr(Cursors) macros = cursors_new();
    g_autoptr(Cursors) globals = cursors_new();
    g_autoptr(Cursors) fields = cursors_new();
    g_autoptr(GPtrArray) types = g_ptr_array_new_with_free_func((GDestroyNotify)type_details_free);
    Frame frame = {
        .declaration = clang.getNullCursor(), .in_scope = in_scope, .undeclared = undeclared};
    Lowering lowering = {
        .unit = unit,
        .texts = options->texts,
        .module = wl_module_new(),
        .frame = &frame,
        .tables = tables,
        .stack = stack,
        .queue = queue,
        .claims = claims,
        .patterns = patterns,
        .macro_definitions = macros,
        .global_variables = globals,
        .opting_fields = fields,
        .type_details = types,
    };
    add_tables(&lowering);
    types_begin(&lowering);

    g_autoptr(Cursors) functions = cursors_new();
    lowering.unit_functions = functions;
    if (options->preamble.roots)
        clang.visitChildren(options->preamble.block, outline, &(Outline){&lowering, functions});
    const guint precompiled = functions->len, precompiled_variables = globals->len;
    clang.visitChildren(clang.getTranslationUnitCursor(unit), outline,
                        &(Outline){&lowering, functions});
    find_pragma_macros(&lowering);
    add_variable_roots(&lowering, precompiled_variables, options);
    add_function_roots(&lowering, precompiled, options);
    drain_queue(&lowering);
    lower_generic_lambdas(&lowering, functions);
    drain_queue(&lowering);
    drop_discarded_instantiations(&lowering);
    lower_patterns(&lowering);
    name_call_operators(&lowering);
    types_finish(&lowering);
    return lowering.module;
}
