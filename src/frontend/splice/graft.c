#include "frontend/splice/graft.h"

#include "frontend/lower.h"
#include "frontend/splice/import.h"
#include "frontend/splice/reach.h"

#define UNFIT_FLAGS                                                                                \
    (WL_FUNCTION_LAMBDA | WL_FUNCTION_PATTERN | WL_FUNCTION_DAMAGED | WL_FUNCTION_DISCARDED)

/* The ids that a body names, each once, in order. Its own variables are not among them. */
typedef struct {
    GArray *functions, *variables;
    /* Three numbers for each `extern __shared__` array. To clang, those of one name are one
     * variable, so a change in one body can reach the others. */
    GArray *externs;
} Uses;

struct WlGraft {
    WlModule *module;
    const WlChanges *changes;
    GHashTable *old_uses;    /* the WlFunctionId of each changed function, to its Uses */
    const WlModule *partial; /* while it is finished */
};

static void uses_free(Uses *uses)
{
    g_array_unref(uses->functions);
    g_array_unref(uses->variables);
    g_array_unref(uses->externs);
    g_free(uses);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Uses, uses_free)

void wl_graft_free(WlGraft *graft)
{
    g_hash_table_unref(graft->old_uses);
    g_free(graft);
}

static Uses *uses_of(const WlModule *module, const WlFunction *function)
{
    Uses *uses = g_new(Uses, 1);
    *uses = (Uses){g_array_new(FALSE, FALSE, sizeof(guint32)),
                   g_array_new(FALSE, FALSE, sizeof(guint32)),
                   g_array_new(FALSE, FALSE, sizeof(guint32))};
    g_autoptr(GHashTable) functions = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) variables = g_hash_table_new(NULL, NULL);
    WL_FOR_EACH(const WlNode, node, module->nodes, wl_function_nodes(function)) {
        const guint32 id = node->value;
        if (node->kind == WL_NODE_FUNCTION && g_hash_table_add(functions, GUINT_TO_POINTER(id)))
            g_array_append_val(uses->functions, id);
        const WlVariable *variable =
            wl_module_variable(module, wl_node_referent(node) == WL_REFERENT_VARIABLE ? id : 0);
        if (variable->storage == WL_STORAGE_LOCAL ||
            !g_hash_table_add(variables, GUINT_TO_POINTER(id)))
            continue;
        if (node->kind != WL_NODE_DECLARE)
            g_array_append_val(uses->variables, id);
        else if (variable->storage == WL_STORAGE_EXTERN_SHARED)
            g_array_append_vals(uses->externs,
                                (guint32[]){variable->name,
                                            wl_module_type(module, variable->type)->name,
                                            variable->align},
                                3);
    }
    return uses;
}

const WlBodyText *wl_body_text_of(const WlChanges *changes, const WlSource *text,
                                  const WlModule *module, const WlFunction *function)
{
    return wl_changes_body_at(changes, text, module, wl_module_node(module, function->body)->place);
}

static gboolean stands_alone(const WlFunction *function)
{
    return !(function->flags & UNFIT_FLAGS) && !(function->ties & WL_TIE_ENTANGLED);
}

static gboolean clear_body(WlModule *module, const WlFunction *function)
{
    WL_FOR_EACH(WlNode, node, module->nodes, wl_function_nodes(function)) {
        if (node->kind == WL_NODE_DECLARE || node->kind == WL_NODE_FOR_EACH) {
            WlVariable *variable = &g_array_index(module->variables, WlVariable, node->value);
            if (!wl_variable_may_be_private(variable))
                return FALSE;
            *variable = (WlVariable){0};
        }
        *node = (WlNode){0};
    }
    return TRUE;
}

WlGraft *wl_graft_begin(WlModule *module, const WlChanges *changes)
{
    g_autoptr(WlGraft) graft = g_new(WlGraft, 1);
    *graft =
        (WlGraft){module, changes,
                  .old_uses = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)uses_free)};
    for (WlFunctionId id = 1; id < module->functions->len; id++) {
        const WlFunction *function = wl_module_function(module, id);
        const WlBodyText *body = wl_body_text_of(changes, changes->before, module, function);
        if (function->flags & WL_FUNCTION_DISCARDED)
            return NULL;
        if (!body || !body->is_changed)
            continue;
        g_hash_table_insert(graft->old_uses, GUINT_TO_POINTER(id), uses_of(module, function));
        if (!stands_alone(function) || function->ties & WL_TIE_EVALUATED ||
            wl_changes_body_at(changes, changes->before, module, function->place) ||
            !clear_body(module, function))
            return NULL;
    }
    return module->gaps->len == 0 && wl_line_map_move_module(changes->lines, module)
               ? g_steal_pointer(&graft)
               : NULL;
}

static gboolean is_appended(const WlGraft *graft, const WlFunction *function)
{
    return wl_changes_appended(graft->changes, graft->partial, function->place);
}

static gboolean is_hollow(const WlModule *module, const WlFunction *function)
{
    WL_FOR_EACH(const WlNode, node, module->nodes, wl_function_nodes(function))
        if (node->kind == WL_NODE_LABEL &&
            g_str_equal(wl_module_string(module, node->name), WL_HOLLOW_LABEL))
            return TRUE;
    return FALSE;
}

/* The two passes count declarations differently, so only an appended root has a known place in the
 * order by which shared memory is laid out. */
static gboolean may_copy(const WlModule *partial, const WlFunction *function)
{
    WL_FOR_EACH(const WlNode, node, partial->nodes, wl_function_nodes(function))
        if (node->kind == WL_NODE_DECLARE && !(function->ties & WL_TIE_ROOT) &&
            wl_variable_is_shared(wl_module_variable(partial, node->value)))
            return FALSE;
    return stands_alone(function) && !is_hollow(partial, function);
}

/* Whether the module can take a function of the partial pass. Counts the bodies that it renews. */
static gboolean take_function(const WlGraft *graft, WlImport *import, WlFunctionId id,
                              guint *renewed)
{
    const WlFunction *function = wl_module_function(graft->partial, id);
    const WlBodyText *body =
        wl_body_text_of(graft->changes, graft->changes->after, graft->partial, function);
    const gboolean is_changed = body && body->is_changed, is_root = function->ties & WL_TIE_ROOT;
    if (function->flags & WL_FUNCTION_DISCARDED)
        return FALSE;
    if (is_appended(graft, function))
        return stands_alone(function) && (!is_root || wl_import_function(import, id));
    if (!is_changed && !is_root && !is_hollow(graft->partial, function))
        return TRUE;
    const WlFunctionId own_id = wl_import_find(import, id);
    const WlFunction *own = wl_module_function(graft->module, own_id);
    if (!own_id)
        return is_changed && !is_root && stands_alone(function);
    if (is_changed) {
        wl_import_body(import, id);
        ++*renewed;
    }
    return !is_changed || (own->ties == function->ties &&
                           g_hash_table_contains(graft->old_uses, GUINT_TO_POINTER(own_id)));
}

static guint32 last_order(const WlModule *module)
{
    guint32 last = 0;
    WL_FOR_EACH(const WlVariable, variable, module->variables, wl_span_all(module->variables))
        last = MAX(last, variable->order);
    return last;
}

static gboolean take_functions(const WlGraft *graft)
{
    g_autoptr(WlImport) import = wl_import_new(graft->module, graft->partial, may_copy);
    GArray *functions = graft->module->functions;
    const WlFunctionId first_new = functions->len;
    guint renewed = 0;
    for (WlFunctionId id = 1; id < graft->partial->functions->len; id++)
        if (!take_function(graft, import, id, &renewed))
            return FALSE;
    const guint32 last = last_order(graft->module);
    for (WlFunctionId id = first_new; id < functions->len; id++)
        g_array_index(functions, WlFunction, id).order += last;
    return renewed == g_hash_table_size(graft->old_uses) && wl_import_finish(import);
}

/* Leaves the ids whose places among the functions decide in which order launches are met. */
static void keep_ordered(const WlModule *module, const guint8 *launches, GArray *ids)
{
    guint kept = 0;
    WL_FOR_EACH(const WlFunctionId, id, ids, wl_span_all(ids)) {
        const WlFunction *function = wl_module_function(module, *id);
        if (!wl_is_plain_root(function) && function->body && launches[*id])
            g_array_index(ids, WlFunctionId, kept++) = *id;
    }
    g_array_set_size(ids, kept);
}

/* `module` is given for functions: a root that is written stays, whoever uses it. */
static gboolean holds_all(GArray *ids, GArray *wanted, const WlModule *module)
{
    g_autoptr(GHashTable) held = g_hash_table_new(NULL, NULL);
    WL_FOR_EACH(const guint32, id, ids, wl_span_all(ids))
        g_hash_table_add(held, GUINT_TO_POINTER(*id));
    WL_FOR_EACH(const guint32, id, wanted, wl_span_all(wanted)) {
        const WlFunction *function = module ? wl_module_function(module, *id) : NULL;
        if (!g_hash_table_contains(held, GUINT_TO_POINTER(*id)) &&
            !(function && wl_is_plain_root(function)))
            return FALSE;
    }
    return TRUE;
}

/* A whole pass would lack what only the old body used, and may list launchers in another order.
 * `old` is NULL for a new function. The set `launches` is made when it is first needed. */
static gboolean uses_the_same(const WlModule *module, WlFunctionId id, const Uses *old,
                              guint8 **launches)
{
    g_autoptr(Uses) none = uses_of(module, wl_module_function(module, 0));
    g_autoptr(Uses) uses = uses_of(module, wl_module_function(module, id));
    old = old ? old : none;
    if (!wl_rows_equal(uses->externs, old->externs) ||
        !holds_all(uses->variables, old->variables, NULL) ||
        !holds_all(uses->functions, old->functions, module))
        return FALSE;
    if (wl_rows_equal(uses->functions, old->functions))
        return TRUE;
    *launches = *launches ? *launches : wl_reach_launches(module);
    keep_ordered(module, *launches, uses->functions);
    keep_ordered(module, *launches, old->functions);
    return wl_rows_equal(uses->functions, old->functions);
}

/* Moves the appended roots, which begin at `first`, to where a whole pass would list them. */
static void place_appended(WlModule *module, WlFunctionId first)
{
    GArray *functions = module->functions;
    WlFunctionId place = first, end = first;
    while (end < functions->len && wl_module_function(module, end)->ties & WL_TIE_ROOT)
        end++;
    while (place > 1 && !wl_is_written_root(wl_module_function(module, place - 1)))
        place--;
    const guint count = end - first;
    if (count == 0)
        return;
    g_autofree WlFunction *rows =
        g_memdup2(wl_module_function(module, first), count * sizeof *rows);
    g_array_insert_vals(g_array_remove_range(functions, first, count), place, rows, count);
    WL_FOR_EACH(WlNode, node, module->nodes, wl_span_all(module->nodes))
        if (wl_node_referent(node) == WL_REFERENT_FUNCTION && node->value >= place &&
            node->value < end)
            node->value += node->value < first ? count : (gint64)place - first;
}

static gboolean may_add_global(const WlGraft *graft)
{
    GArray *variables = graft->partial->variables;
    WL_FOR_EACH(const WlVariable, variable, variables, wl_span_all(variables))
        if (wl_is_project_instance(variable) ||
            (!wl_variable_may_be_private(variable) &&
             wl_changes_appended(graft->changes, graft->partial, variable->place)))
            return TRUE;
    return FALSE;
}

gboolean wl_graft_finish(WlGraft *graft, const WlModule *partial)
{
    WlModule *module = graft->module;
    const WlFunctionId first_new = module->functions->len;
    graft->partial = partial;
    if (partial->gaps->len > 0 || may_add_global(graft) || !take_functions(graft))
        return FALSE;
    g_autofree guint8 *launches = NULL;
    for (WlFunctionId id = 1; id < module->functions->len; id++) {
        const Uses *old = g_hash_table_lookup(graft->old_uses, GUINT_TO_POINTER(id));
        if ((old || id >= first_new) && !uses_the_same(module, id, old, &launches))
            return FALSE;
    }
    place_appended(module, first_new);
    return TRUE;
}
