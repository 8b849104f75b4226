/* A kernel's summary, filled in with what one launch gives it. */
#include "engine/terms/rewrite.h"
#include "engine/terms/witness.h"
#include "launch/draft.h"

typedef struct {
    WlDraft *draft;
    gboolean first_turn;
} Binding;

/* All that a kernel can learn from a pointer of the host's is whether it is null. */
static WlTerm *as_seen_by_kernel(WlDraft *draft, WlTerm *term, const WlType *type)
{
    if (type->kind != WL_TYPE_POINTER)
        return wl_ideal(draft->terms, wl_settle(draft->terms, draft->alternative->path, term));
    return wl_range_in(draft->alternative, term).max == 0 ? wl_constant(draft->terms, 0) : NULL;
}

static WlTerm *argument(WlDraft *draft, const WlArgumentPart *part)
{
    WlMachine *m = draft->machine;
    const WlLaunchEvent *event = draft->event;
    if (part->parameter >= event->argument_count)
        return NULL;
    const WlPointee at = wl_pointee(m, event->arguments[part->parameter].term);
    if (!at.object || !wl_is_constant(at.offset))
        return NULL;
    /* cudaLaunchKernelEx converts each argument to its parameter's type. */
    const WlType *held = at.object->type;
    const gboolean converts = held && held->kind == WL_TYPE_INTEGER && part->offset == 0;
    WlTerm *term = wl_memory_read(&m->heap, event->memory, at.object,
                                  (gint64)at.offset->range.min + part->offset,
                                  converts ? held : part->type, NULL)
                       .term;
    return wl_is_float(term) ? NULL : as_seen_by_kernel(draft, term, part->type);
}

static WlTerm *index_symbol(WlDraft *draft, WlTerm **slot, const WlTerm *symbol)
{
    if (!*slot)
        *slot = wl_symbol(draft->terms, symbol->roles, symbol->range, NULL);
    return *slot;
}

static WlTerm *bind_symbol(WlDraft *draft, const WlTerm *symbol)
{
    const guint axis = symbol->scale % 3;
    switch (symbol->roles) {
    case WL_ROLE_THREAD:
        return index_symbol(draft, &draft->thread[axis], symbol);
    case WL_ROLE_BLOCK:
        return index_symbol(draft, &draft->block_index[axis], symbol);
    case WL_ROLE_BLOCK_SIZE:
        return wl_ideal(draft->terms, draft->block[axis]);
    case WL_ROLE_GRID_SIZE:
        return wl_ideal(draft->terms, draft->grid[axis]);
    case WL_ROLE_STATUS:
        return wl_constant(draft->terms, 1);
    case WL_ROLE_TURN:
        return symbol->scale ? wl_symbol(draft->terms, WL_ROLE_UNROLLED, symbol->range, NULL)
                             : wl_constant(draft->terms, 0);
    default: {
        WlTerm *value = symbol->roles == WL_ROLE_ARGUMENT ? argument(draft, symbol->data) : NULL;
        return value ? value : wl_symbol(draft->terms, WL_ROLE_DEVICE_DATA, symbol->range, NULL);
    }
    }
}

static WlTerm *replace(gpointer data, WlTerm *part)
{
    const Binding *binding = data;
    WlDraft *draft = binding->draft;
    if (part->kind != WL_TERM_SYMBOL)
        return NULL;
    if (binding->first_turn && part->roles == WL_ROLE_TURN)
        return wl_constant(draft->terms, 0);
    WlTerm *value = g_hash_table_lookup(draft->bound, part);
    if (!value)
        g_hash_table_insert(draft->bound, part, value = bind_symbol(draft, part));
    return value;
}

WlTerm *wl_bind(WlDraft *draft, WlTerm *term, gboolean first_turn)
{
    Binding binding = {draft, first_turn};
    return wl_rewrite(draft->summary->terms, draft->terms, term, replace, &binding);
}

const WlPath *wl_path_of_threads(WlDraft *draft, GPtrArray *conditions)
{
    WlTerms *terms = draft->terms;
    WlTerm *one = wl_constant(terms, 1), *threads = one;
    for (guint axis = 0; axis < 3; axis++) {
        WlTerm *size = wl_ideal(terms, draft->block[axis]);
        threads = wl_multiply(terms, threads, size);
        g_ptr_array_add(conditions, wl_at_least(terms, size, one));
        g_ptr_array_add(conditions, wl_at_least(terms, wl_ideal(terms, draft->grid[axis]), one));
    }
    g_ptr_array_add(
        conditions,
        wl_at_least(terms, wl_constant(terms, draft->target->max_threads_per_block), threads));
    g_ptr_array_extend(conditions, draft->alternative->related, NULL, NULL);
    return wl_path_assume_all(terms, draft->alternative->path, conditions);
}

gboolean wl_may_happen(WlDraft *draft, const WlKept *kept)
{
    g_autoptr(GPtrArray) conditions = g_ptr_array_new();
    for (guint i = 0; i < kept->condition_count; i++)
        g_ptr_array_add(conditions,
                        wl_truth(draft->terms, wl_bind(draft, kept->conditions[i], TRUE)));
    for (guint axis = 0; axis < 3; axis++)
        if (draft->thread[axis])
            g_ptr_array_add(
                conditions,
                wl_not(draft->terms, wl_at_least(draft->terms, draft->thread[axis],
                                                 wl_ideal(draft->terms, draft->block[axis]))));
    for (guint axis = 0; axis < 3; axis++)
        if (draft->block_index[axis])
            g_ptr_array_add(
                conditions,
                wl_not(draft->terms, wl_at_least(draft->terms, draft->block_index[axis],
                                                 wl_ideal(draft->terms, draft->grid[axis]))));
    const WlPath *path = wl_path_of_threads(draft, conditions);
    return path && wl_witness(draft->terms, path, conditions, NULL, (WlPreference){.usual = 1});
}
