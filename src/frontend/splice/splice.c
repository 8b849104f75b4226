#include "frontend/splice/splice.h"

#include "frontend/splice/graft.h"
#include "frontend/splice/reach.h"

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

/* FALSE if the module does not show what the changed bodies instantiate, or if most of it would
 * have to be made again. */
static gboolean choose_bodies(const WlSplice *splice, const WlModule *module)
{
    const WlChanges *changes = splice->changes;
    g_autofree guint8 *is_needed = g_new0(guint8, module->functions->len);
    guint changed_nodes = 0;
    for (WlFunctionId id = 1; id < module->functions->len; id++) {
        const WlFunction *function = wl_module_function(module, id);
        const WlBodyText *body = wl_body_text_of(changes, changes->before, module, function);
        is_needed[id] = body && body->is_changed;
        changed_nodes += is_needed[id] ? wl_function_nodes(function).count : 0;
    }
    /* A device pass lacks most host code, and with it the causes of its kernels. */
    if (changed_nodes > module->nodes->len / 2 ||
        (changed_nodes > 0 && module == wl_translation_host(splice->base) &&
         wl_reach_has_hidden_instance(module)))
        return FALSE;

    /* An inline function or an instantiation is only in the parse along with its users. */
    if (changed_nodes > 0)
        wl_reach_users(module, is_needed, wl_is_plain_root);
    for (WlFunctionId id = 1; id < module->functions->len; id++) {
        const WlFunction *function = wl_module_function(module, id);
        const WlBodyText *body = wl_body_text_of(changes, changes->before, module, function);
        /* A lambda goes or stays with the body around it. */
        const gboolean is_evaluated =
            function->ties & WL_TIE_EVALUATED &&
            !wl_changes_body_at(changes, changes->before, module, function->place);
        if (body && (is_needed[id] || is_evaluated))
            splice->is_hollow[body - (const WlBodyText *)changes->bodies->data] = FALSE;
    }
    return TRUE;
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
