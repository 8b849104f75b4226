#include "engine/interp/program.h"

#include "engine/models/models.h"

/* Marks an entry of `node_effects` as computed. */
enum {
    EFFECTS_KNOWN = 1 << 7
};

WlRoutine *wl_code_callee(const WlCode *code, const WlNode *node)
{
    while (node && node->kind == WL_NODE_CONVERT)
        node = wl_module_child(code->module, node, 0);
    return node && node->kind == WL_NODE_FUNCTION && node->value
               ? code->routines[node->value].definition
               : NULL;
}

WlVariableId wl_root_variable(const WlModule *module, const WlNode *address)
{
    while (address && (address->kind == WL_NODE_FIELD || address->kind == WL_NODE_INDEX))
        address = wl_module_child(module, address, 0);
    return address && address->kind == WL_NODE_VARIABLE ? address->value : 0;
}

static gboolean only_reads(const WlCode *code, const WlNode *parent, guint index)
{
    const WlModule *module = code->module;
    if (parent->kind != WL_NODE_CALL && parent->kind != WL_NODE_CONSTRUCT)
        return parent->kind == WL_NODE_LOAD ||
               (parent->kind == WL_NODE_STORE && index == 1 &&
                wl_is_aggregate(wl_module_type(module, parent->type))) ||
               (parent->kind == WL_NODE_LAUNCH && index < 3);
    const WlRoutine *callee = wl_code_callee(code, wl_module_child(module, parent, 0));
    const guint parameter = index - (parent->kind == WL_NODE_CALL);
    if (!callee || parameter >= callee->function->parameters.count)
        return FALSE;
    const WlType *type =
        wl_module_type(callee->code->module, wl_routine_parameter(callee, parameter)->type);
    return type->kind != WL_TYPE_POINTER ||
           wl_module_type(callee->code->module, type->element)->flags & WL_TYPE_CONST;
}

static void find_changed_variables(WlCode *code)
{
    const WlModule *module = code->module;
    code->variable_uses = g_new0(guint8, module->variables->len);
    WL_FOR_EACH(const WlNode, node, module->nodes, wl_span_all(module->nodes)) {
        code->has_parallel_region |= node->kind == WL_NODE_PARALLEL;
        if (node->kind == WL_NODE_FIELD || node->kind == WL_NODE_INDEX)
            continue;
        for (guint i = 0; i < node->children.count; i++) {
            const WlVariableId id = wl_root_variable(module, wl_module_child(module, node, i));
            const gboolean is_assigned =
                i == 0 && (node->kind == WL_NODE_STORE || node->kind == WL_NODE_UPDATE);
            if (id && wl_module_variable(module, id)->storage != WL_STORAGE_LOCAL &&
                !only_reads(code, node, i))
                code->variable_uses[id] |=
                    WL_USE_CHANGED | (is_assigned ? 0 : WL_USE_ADDRESS_TAKEN);
        }
    }
}

/* The first round gathers the uses of each external variable, and the second hands them out. */
static void link_variable_uses(WlProgram *program)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint round = 0; round < 2 * program->code_count && program->code_count > 1; round++) {
        const WlCode *code = &program->codes[round % program->code_count];
        for (WlVariableId id = 1; id < code->module->variables->len; id++) {
            const WlVariable *variable = wl_module_variable(code->module, id);
            if (!wl_is_linked(variable))
                continue;
            gpointer name = (gpointer)wl_module_string(code->module, variable->name);
            code->variable_uses[id] |= GPOINTER_TO_UINT(g_hash_table_lookup(by_name, name));
            g_hash_table_insert(by_name, name, GUINT_TO_POINTER(code->variable_uses[id]));
        }
    }
}

static gboolean calls_project(const WlCode *code, const WlNode *node)
{
    const WlRoutine *callee = wl_code_callee(code, node);
    if (callee && !wl_routine_is(callee, WL_FUNCTION_SYSTEM | WL_FUNCTION_KERNEL))
        return TRUE;
    for (guint i = 0; node && i < node->children.count; i++)
        if (calls_project(code, wl_module_child(code->module, node, i)))
            return TRUE;
    return FALSE;
}

static gboolean runs_code_before_main(const WlCode *code)
{
    GArray *variables = code->module->variables;
    WL_FOR_EACH(const WlVariable, variable, variables, wl_span_all(variables))
        if (variable->storage == WL_STORAGE_GLOBAL && variable->initialiser &&
            calls_project(code, wl_module_node(code->module, variable->initialiser)))
            return TRUE;
    return FALSE;
}

static void append(GPtrArray **array, gpointer item)
{
    if (!*array)
        *array = g_ptr_array_new();
    if ((*array)->len == 0 || (*array)->pdata[(*array)->len - 1] != item)
        g_ptr_array_add(*array, item);
}

static guint launch_effects(const WlCode *code)
{
    return WL_EFFECT_LAUNCHES | (code->own ? WL_EFFECT_OWN_LAUNCH : 0);
}

static gboolean is_launch(const WlCode *code, const WlNode *node)
{
    if (node->kind != WL_NODE_CALL)
        return node->kind == WL_NODE_LAUNCH;
    const WlRoutine *callee = wl_code_callee(code, wl_module_child(code->module, node, 0));
    return callee && callee->model && callee->model->effects & WL_EFFECT_LAUNCHES;
}

/* The function whose code can run because of `node`. A kernel's runs apart from its launcher's. */
static WlRoutine *named_routine(const WlCode *code, const WlNode *node)
{
    if ((node->kind != WL_NODE_FUNCTION && node->kind != WL_NODE_AGGREGATE) || !node->value)
        return NULL;
    WlRoutine *routine = code->routines[node->value].definition;
    return wl_routine_is(routine, WL_FUNCTION_KERNEL) ? NULL : routine;
}

/* The functions that the binding macros define, in the built-in headers and in the real ones. */
static gboolean is_python_module(const WlRoutine *routine)
{
    const char *name = wl_routine_string(routine, routine->function->base_name);
    return strstr(name, "__wl_module_") || strstr(name, "pybind11_init_") ||
           (strstr(name, "TORCH_LIBRARY") && strstr(name, "_init_"));
}

/* It does not call the functions that it names, but makes them entry points. */
static void bind_callees(WlRoutine *module)
{
    for (guint i = module->callees ? module->callees->len : 0; i-- > 0;) {
        WlRoutine *callee = module->callees->pdata[i];
        if (!callee->address_taken)
            continue;
        callee->is_bound_to_python = TRUE;
        g_ptr_array_remove_index(module->callees, i);
        if (callee->callers && g_ptr_array_remove(callee->callers, module) &&
            callee->callers->len == 0)
            g_clear_pointer(&callee->callers, g_ptr_array_unref);
    }
}

static guint passed_effects(const WlRoutine *callee)
{
    if (callee->model)
        return callee->model->effects;
    const gboolean is_own_opt_in = callee->code->own && callee->effects & WL_EFFECT_OPTS_IN;
    return (callee->effects & ~(callee->is_entry_point ? WL_EFFECT_OWN_LAUNCH : 0)) |
           (is_own_opt_in ? WL_EFFECT_OWN_OPT_IN : 0);
}

static void scan(WlRoutine *routine, const WlNode *node, gboolean is_callee, GArray *labels)
{
    WlCode *code = routine->code;
    WlRoutine *named = named_routine(code, node);
    if (named && named->model) {
        routine->effects |= named->model->effects;
    } else if (named && named != routine) {
        append(&named->callers, routine);
        append(&routine->callees, named);
        named->address_taken |= !is_callee;
    }
    for (guint i = 0; named && named->overriders && i < named->overriders->len; i++) {
        WlRoutine *overrider = named->overriders->pdata[i];
        append(&overrider->callers, routine);
        append(&routine->callees, overrider);
    }
    if (is_launch(code, node)) {
        routine->effects |= launch_effects(code);
        append(&routine->launches, (gpointer)node);
    }
    if (node->kind == WL_NODE_LABEL)
        g_array_append_val(labels, node->name);
    for (guint i = 0; node->kind == WL_NODE_GOTO && i < labels->len; i++)
        routine->jumps_back |= g_array_index(labels, WlString, i) == node->name;

    if (node->kind == WL_NODE_DECLARE) {
        const WlNodeId initialiser = wl_module_variable(code->module, node->value)->initialiser;
        if (initialiser && !wl_module_child(code->module, node, 0))
            scan(routine, wl_module_node(code->module, initialiser), FALSE, labels);
    }
    const gboolean calls = node->kind == WL_NODE_CALL || node->kind == WL_NODE_CONSTRUCT;
    for (guint i = 0; i < node->children.count; i++) {
        const WlNode *child = wl_module_child(code->module, node, i);
        if (child)
            scan(routine, child, calls && i == 0, labels);
    }
}

static void spread_effects(WlRoutine *start, GPtrArray *work)
{
    g_ptr_array_add(work, start);
    while (work->len > 0) {
        const WlRoutine *routine = g_ptr_array_steal_index(work, work->len - 1);
        for (guint i = 0; routine->callers && i < routine->callers->len; i++) {
            WlRoutine *caller = routine->callers->pdata[i];
            if (passed_effects(routine) & ~caller->effects) {
                caller->effects |= passed_effects(routine);
                g_ptr_array_add(work, caller);
            }
        }
    }
}

static void add_routines(WlProgram *program, WlCode *code)
{
    const WlModule *module = code->module;
    code->routines = g_new0(WlRoutine, module->functions->len);
    for (WlFunctionId id = 0; id < module->functions->len; id++) {
        WlRoutine *routine = &code->routines[id];
        const WlFunction *function = wl_module_function(module, id);
        *routine = (WlRoutine){.code = code, .function = function, .definition = routine};
        code->has_main |=
            function->body && g_str_equal(wl_module_string(module, function->name), "main");
        code->defines_new |=
            function->body && !(function->flags & WL_FUNCTION_SYSTEM) &&
            g_str_has_prefix(wl_module_string(module, function->base_name), "operator new");
        if (function->flags & WL_FUNCTION_SYSTEM)
            routine->model = wl_model_find(wl_module_string(module, function->base_name));
        if (!function->body || !function->symbol ||
            (!code->own && !(function->flags & WL_FUNCTION_EXTERNAL)))
            continue;

        gpointer symbol = (gpointer)wl_module_string(module, function->symbol);
        WlRoutine *earlier = NULL;
        if (!g_hash_table_lookup_extended(program->definitions, symbol, NULL, (gpointer *)&earlier))
            g_hash_table_insert(program->definitions, symbol, routine);
        else if (earlier && !earlier->code->own && !(function->flags & WL_FUNCTION_INLINE))
            g_hash_table_insert(program->definitions, symbol, NULL);
    }
}

static const char *method_name(const WlRoutine *routine)
{
    const char *name = wl_routine_string(routine, routine->function->base_name),
               *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

static void find_overriders(WlCode *code)
{
    g_autoptr(GHashTable) by_name =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (WlFunctionId id = 1; id < code->module->functions->len; id++) {
        WlRoutine *routine = &code->routines[id];
        if (!wl_routine_is(routine, WL_FUNCTION_VIRTUAL))
            continue;
        GPtrArray *alike = g_hash_table_lookup(by_name, method_name(routine));
        if (!alike)
            g_hash_table_insert(by_name, (gpointer)method_name(routine), alike = g_ptr_array_new());
        g_ptr_array_add(alike, routine);
        routine->overriders = g_ptr_array_ref(alike);
    }
}

static void link_routines(const WlProgram *program, WlCode *code)
{
    for (WlFunctionId id = 1; id < code->module->functions->len; id++) {
        WlRoutine *routine = &code->routines[id];
        if (routine->function->body || wl_routine_is(routine, WL_FUNCTION_SYSTEM))
            continue;
        WlRoutine *definition = g_hash_table_lookup(
            program->definitions, wl_routine_string(routine, routine->function->symbol));
        if (definition && wl_routine_is(definition, WL_FUNCTION_EXTERNAL))
            routine->definition = definition;
    }
}

static gboolean takes_values(const WlRoutine *routine)
{
    for (guint i = 0; i < routine->function->parameters.count; i++) {
        const WlType *pointee, *type = wl_parameter_type(&(WlCall){.callee = routine}, i, &pointee);
        if (!pointee || (type->flags & WL_TYPE_REFERENCE && pointee->flags & WL_TYPE_CONST))
            return TRUE;
    }
    return wl_routine_is(routine, WL_FUNCTION_METHOD);
}

WlProgram *wl_program_new(const WlModule *const *modules, guint count)
{
    WlProgram *program = g_new0(WlProgram, 1);
    *program =
        (WlProgram){g_new0(WlCode, count), count, g_hash_table_new(g_str_hash, g_str_equal), FALSE};
    for (guint i = 0; i < count; i++) {
        program->codes[i] = (WlCode){.program = program, .module = modules[i], .own = i == 0};
        add_routines(program, &program->codes[i]);
        find_overriders(&program->codes[i]);
    }
    gboolean has_parallel_region = FALSE;
    for (guint i = 0; i < count; i++) {
        link_routines(program, &program->codes[i]);
        find_changed_variables(&program->codes[i]);
        has_parallel_region |= program->codes[i].has_parallel_region;
        program->runs_code_before_main |= runs_code_before_main(&program->codes[i]);
    }
    link_variable_uses(program);

    g_autoptr(GArray) labels = g_array_new(FALSE, FALSE, sizeof(WlString));
    g_autoptr(GPtrArray) work = g_ptr_array_new();
    for (WlCode *code = program->codes; code < program->codes + count; code++) {
        for (WlFunctionId id = 1; id < code->module->functions->len; id++) {
            WlRoutine *routine = &code->routines[id];
            if (!routine->function->body || routine->model)
                continue;
            routine->is_entry_point = !code->own && !has_parallel_region && !takes_values(routine);
            g_array_set_size(labels, 0);
            scan(routine, wl_module_node(code->module, routine->function->body), FALSE, labels);
            if (is_python_module(routine))
                bind_callees(routine);
            for (guint i = 0; routine->callees && i < routine->callees->len; i++)
                routine->effects |= passed_effects(routine->callees->pdata[i]);
            spread_effects(routine, work);
        }
    }
    return program;
}

void wl_program_free(WlProgram *program)
{
    for (WlCode *code = program->codes; code < program->codes + program->code_count; code++) {
        for (WlFunctionId id = 0; id < code->module->functions->len; id++) {
            g_clear_pointer(&code->routines[id].callers, g_ptr_array_unref);
            g_clear_pointer(&code->routines[id].callees, g_ptr_array_unref);
            g_clear_pointer(&code->routines[id].overriders, g_ptr_array_unref);
            g_clear_pointer(&code->routines[id].launches, g_ptr_array_unref);
        }
        g_free(code->routines);
        g_free(code->variable_uses);
        g_free(code->node_effects);
    }
    g_hash_table_unref(program->definitions);
    g_free(program->codes);
    g_free(program);
}

guint wl_code_effects(WlCode *code, const WlNode *node)
{
    if (!node)
        return 0;
    if (!code->node_effects)
        code->node_effects = g_new0(guint8, code->module->nodes->len);
    guint8 *effects = &code->node_effects[node - wl_module_node(code->module, 0)];
    if (!*effects) {
        const WlRoutine *named = named_routine(code, node);
        *effects = EFFECTS_KNOWN | (named ? passed_effects(named) : 0) |
                   (is_launch(code, node) ? launch_effects(code) : 0);
        for (guint i = 0; i < node->children.count; i++)
            *effects |= wl_code_effects(code, wl_module_child(code->module, node, i));
    }
    return *effects & ~EFFECTS_KNOWN;
}
