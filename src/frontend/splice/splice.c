#include "frontend/splice/splice.h"

#include "frontend/splice/graft.h"

struct WlSplice {
    WlTranslation *base;
    WlSource *before;
    WlChanges *changes;
    guint8 *is_hollow; /* by body */
    GPtrArray *grafts; /* by module */
    guint completed;
};

void wl_splice_free(WlSplice *splice)
{
    g_ptr_array_unref(splice->grafts);
    g_free(splice->is_hollow);
    g_clear_pointer(&splice->changes, wl_changes_free);
    wl_source_unref(splice->before);
    wl_translation_free(splice->base);
    g_free(splice);
}

static void mark_bodies(const WlModule *module, const WlSource *source, guint8 *opens_body)
{
    WL_FOR_EACH(const WlFunction, function, module->functions, wl_span_all(module->functions)) {
        const WlPlace place = wl_module_node(module, function->body)->place;
        if (!g_str_equal(wl_module_string(module, place.file), source->path))
            continue;
        const guint token = wl_token_at_position(source, place.line, place.column);
        if (wl_token_is(source, token, "{") && !wl_token(source, token)->in_directive)
            opens_body[token] = TRUE;
    }
}

/* Notes that the parse needs this body, which may be NULL. */
static void keep(const WlSplice *splice, const WlBodyText *body)
{
    if (body)
        splice->is_hollow[body - (const WlBodyText *)splice->changes->bodies->data] = FALSE;
}

static GSList **list_users(const WlModule *module)
{
    GSList **users = g_new0(GSList *, module->functions->len);
    for (WlFunctionId id = 1; id < module->functions->len; id++)
        WL_FOR_EACH(const WlNode, node, module->nodes,
                    wl_function_nodes(wl_module_function(module, id)))
            if (wl_node_referent(node) == WL_REFERENT_FUNCTION && node->value)
                users[node->value] = g_slist_prepend(users[node->value], GUINT_TO_POINTER(id));
    return users;
}

/* An inline function or an instantiation is only in the parse along with its users. */
static void keep_users(const WlSplice *splice, const WlModule *module, GArray *needed)
{
    g_autofree GSList **users = NULL;
    for (guint i = 0; i < needed->len; i++) {
        const WlFunctionId id = g_array_index(needed, WlFunctionId, i);
        const WlFunction *function = wl_module_function(module, id);
        keep(splice, wl_body_text_of(splice->changes, splice->before, module, function));
        if (function->ties & WL_TIE_ROOT && !(function->flags & WL_FUNCTION_INLINE))
            continue;
        users = users ? users : list_users(module);
        for (const GSList *user = users[id]; user; user = user->next)
            g_array_append_vals(needed, (WlFunctionId[]){GPOINTER_TO_UINT(user->data)}, 1);
        g_clear_pointer(&users[id], g_slist_free);
    }
    for (WlFunctionId id = 0; users && id < module->functions->len; id++)
        g_slist_free(users[id]);
}

/* FALSE if most of the module would have to be made again. */
static gboolean choose_bodies(const WlSplice *splice, const WlModule *module)
{
    g_autoptr(GArray) changed = g_array_new(FALSE, FALSE, sizeof(WlFunctionId));
    guint changed_nodes = 0;
    for (WlFunctionId id = 1; id < module->functions->len; id++) {
        const WlFunction *function = wl_module_function(module, id);
        const WlBodyText *body = wl_body_text_of(splice->changes, splice->before, module, function);
        /* A lambda goes or stays with the body around it. */
        if (function->ties & WL_TIE_EVALUATED &&
            !wl_changes_body_at(splice->changes, splice->before, module, function->place))
            keep(splice, body);
        if (body && body->is_changed) {
            g_array_append_val(changed, id);
            changed_nodes += wl_function_nodes(function).count;
        }
    }
    keep_users(splice, module, changed);
    return changed_nodes <= module->nodes->len / 2;
}

static gboolean plan(WlSplice *splice, const WlIncludeGraph *graph)
{
    GPtrArray *modules = splice->base->modules;
    g_autofree guint8 *opens_body = g_new0(guint8, splice->before->tokens->len + 1);
    for (guint i = 0; i < modules->len; i++)
        mark_bodies(modules->pdata[i], splice->before, opens_body);
    if (!(splice->changes = wl_changes_find(splice->before, opens_body, graph)))
        return FALSE;
    const guint count = splice->changes->bodies->len;
    splice->is_hollow = memset(g_malloc(count + 1), TRUE, count);
    for (guint i = 0; i < modules->len; i++) {
        WlGraft *graft = choose_bodies(splice, modules->pdata[i])
                             ? wl_graft_begin(modules->pdata[i], splice->changes)
                             : NULL;
        if (!graft)
            return FALSE;
        g_ptr_array_add(splice->grafts, graft);
    }
    return TRUE;
}

WlSplice *wl_splice_new(const WlParseBase *base, const WlIncludeGraph *graph)
{
    g_autoptr(WlSplice) splice = g_new(WlSplice, 1);
    *splice = (WlSplice){wl_translation_load(base->translation),
                         wl_source_new(graph->main->path, base->text),
                         .grafts = g_ptr_array_new_with_free_func((GDestroyNotify)wl_graft_free)};
    return splice->base && plan(splice, graph) ? g_steal_pointer(&splice) : NULL;
}

void wl_splice_hollow(const WlSplice *splice, WlEdits *edits)
{
    GArray *bodies = splice->changes->bodies;
    for (guint i = 0; i < bodies->len; i++)
        if (splice->is_hollow[i])
            wl_body_hollow(&g_array_index(bodies, WlBodyText, i).after, edits);
}

WlModule *wl_splice_complete(WlSplice *splice, const WlModule *partial)
{
    const guint index = splice->completed++;
    return index < splice->grafts->len && wl_graft_finish(splice->grafts->pdata[index], partial)
               ? g_steal_pointer(&splice->base->modules->pdata[index])
               : NULL;
}

gboolean wl_splice_fits(const WlSplice *splice, const WlTranslation *translation)
{
    return wl_rows_equal(splice->base->passes, translation->passes);
}
