/* A kernel's summary, filled in with what one launch gives it. */
#include "engine/terms/rewrite.h"
#include "launch/launch.h"

typedef struct {
    WlLaunchCase *c;
    WlTurn turn;
} Binding;

WlValue wl_argument_value(const WlLaunchCase *c, const WlArgumentPart *part)
{
    WlMachine *m = c->machine;
    const WlLaunchEvent *event = c->event;
    if (part->parameter >= event->argument_count)
        return (WlValue){0};
    const WlPointee at = wl_pointee(m, event->arguments[part->parameter].term);
    if (!at.object || !wl_is_constant(at.offset))
        return (WlValue){0};
    /* cudaLaunchKernelEx converts each argument to its parameter's type. */
    const WlType *held = at.object->type;
    const gboolean converts = held && held->kind == WL_TYPE_INTEGER && part->offset == 0;
    const WlValue value = wl_memory_read(&m->heap, event->memory, at.object,
                                         (gint64)at.offset->range.min + part->offset,
                                         converts ? held : part->type, NULL);
    return wl_is_float(value.term) == (part->type->kind == WL_TYPE_FLOAT) ? value : (WlValue){0};
}

/* All that a kernel can learn from a pointer of the host's is whether it is null. */
static WlTerm *argument(const WlLaunchCase *c, const WlArgumentPart *part)
{
    WlTerm *term = wl_argument_value(c, part).term;
    if (!term || part->type->kind != WL_TYPE_POINTER)
        return term ? wl_plain_integer(c, term) : NULL;
    return wl_range_in(c->alternative, term).max == 0 ? wl_constant(c->terms, 0) : NULL;
}

static WlTerm *index_symbol(WlLaunchCase *c, WlTerm **slot, const WlTerm *symbol)
{
    if (!*slot)
        *slot = wl_symbol(c->terms, symbol->roles, symbol->range, NULL);
    return *slot;
}

static WlTerm *bind_symbol(WlLaunchCase *c, const WlTerm *symbol)
{
    const guint axis = symbol->tag % 3;
    switch (symbol->roles) {
    case WL_ROLE_THREAD:
        return index_symbol(c, &c->thread[axis], symbol);
    case WL_ROLE_BLOCK:
        return index_symbol(c, &c->block_index[axis], symbol);
    case WL_ROLE_BLOCK_SIZE:
        return wl_ideal(c->terms, c->block[axis]);
    case WL_ROLE_GRID_SIZE:
        return wl_ideal(c->terms, c->grid[axis]);
    case WL_ROLE_STATUS:
        return wl_constant(c->terms, 1);
    case WL_ROLE_TURN:
        return wl_constant(c->terms, 0);
    default: {
        WlTerm *value = symbol->roles == WL_ROLE_ARGUMENT ? argument(c, symbol->data) : NULL;
        return value ? value : wl_symbol(c->terms, WL_ROLE_DEVICE_DATA, symbol->range, NULL);
    }
    }
}

static WlTerm *bound_symbol(WlLaunchCase *c, WlTerm *symbol)
{
    WlTerm *value = g_hash_table_lookup(c->bound, symbol);
    if (!value)
        g_hash_table_insert(c->bound, symbol, value = bind_symbol(c, symbol));
    return value;
}

static WlTerm *replace(gpointer data, WlTerm *part)
{
    const Binding *binding = data;
    if (part->kind != WL_TERM_SYMBOL)
        return NULL;
    if (part->roles == WL_ROLE_TURN && binding->turn != WL_LAST_TURN)
        return wl_constant(binding->c->terms, binding->turn == WL_SECOND_TURN);
    return bound_symbol(binding->c, part);
}

/* One walk cannot start within another, so the last turns are bound first. */
static void bind_last_turns(WlLaunchCase *c, WlTerm *term)
{
    g_autoptr(GPtrArray) turns = g_ptr_array_new();
    wl_term_symbols(c->summary->terms, term, WL_ROLE_TURN, turns);
    for (guint i = 0; i < turns->len; i++) {
        WlTerm *turn = turns->pdata[i];
        if (!turn->data || g_hash_table_contains(c->bound, turn))
            continue;
        bound_symbol(c, turn);
        g_hash_table_insert(c->bound, turn, wl_bind(c, turn->data, WL_LAST_TURN));
    }
}

WlTerm *wl_bind(WlLaunchCase *c, WlTerm *term, WlTurn turn)
{
    /* Reading an argument walks the host's terms, which is safe: these are the summary's. */
    if (turn == WL_LAST_TURN)
        bind_last_turns(c, term);
    return wl_rewrite(c->summary->terms, c->terms, term, replace, &(Binding){c, turn});
}
