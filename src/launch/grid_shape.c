/* What the form of the grid's terms says: that it was swapped with the block, may be empty, or is
 * huge. */
#include "engine/terms/real.h"
#include "engine/terms/rewrite.h"
#include "facts/record.h"
#include "hardware/occupancy.h"
#include "launch/draft.h"

/* The block counts pieces of the size that the grid has. */
static gboolean is_swapped(WlDraft *draft)
{
    const WlCase *row = draft->row;
    const gboolean grid_like_a_block =
        row->blocks.min != row->blocks.max || (row->blocks.min >= 32 && row->blocks.min <= 1024);
    const gboolean odd_constant = row->threads.range.min == row->threads.range.max &&
                                  row->threads.range.min % WL_WARP_SIZE != 0 &&
                                  row->blocks.min % WL_WARP_SIZE == 0 && row->elements > 0;
    if (row->threads.range.max <= draft->target->max_threads_per_block && !odd_constant)
        return FALSE;
    WlTerm *size = wl_ideal(draft->terms, draft->grid[0]);
    g_autoptr(GPtrArray) origins =
        wl_origins_on_path(draft->terms, draft->alternative->path, draft->event->block[0].origin);
    for (guint i = 0; i < origins->len && grid_like_a_block; i++) {
        const WlOrigin *origin = origins->pdata[i];
        WlTerm *divisor = origin->kind == WL_ORIGIN_DIVISION ? origin->operands[1] : NULL;
        divisor = divisor && wl_is_float(divisor) ? wl_real_whole(draft->terms, divisor) : divisor;
        if (divisor && !wl_equals(divisor, 1) &&
            wl_ideal(draft->terms, wl_settle(draft->terms, draft->alternative->path, divisor)) ==
                size &&
            (wl_is_constant(size) ||
             (size->kind == WL_TERM_SYMBOL && origin->operands[0]->symbols & size->symbols &&
              origin->operands[0]->symbols & ~size->symbols)))
            return TRUE;
    }
    return FALSE;
}

static const char *name_of_input(WlDraft *draft, guint axis, const WlTerm *input)
{
    const char *name = input->roles & WL_ROLE_POINTER ? NULL : input->name;
    g_autoptr(GPtrArray) origins =
        wl_origins_on_path(draft->terms, draft->alternative->path, draft->event->grid[axis].origin);
    for (guint i = origins->len; i-- > 0 && !name;) {
        const WlOrigin *origin = origins->pdata[i];
        if (origin->kind == WL_ORIGIN_VALUE && origin->term->symbols & input->symbols)
            name = origin->name;
    }
    return name;
}

static gboolean is_empty_without(WlDraft *draft, WlTerm *grid, WlTerm *const *inputs, guint count)
{
    const WlPath *path = draft->alternative->path;
    for (guint i = 0; i < count && path; i++)
        path = wl_path_narrow(draft->terms, path, inputs[i], wl_point(0));
    path = path ? wl_path_narrow(draft->terms, path, grid, wl_path_range(draft->terms, path, grid))
                : NULL;
    path = path ? wl_path_assume_all(draft->terms, path, draft->alternative->related) : NULL;
    const WlInterval range = path ? wl_path_range(draft->terms, path, grid) : wl_point(1);
    return range.min == 0 && range.max == 0;
}

static void find_empty_input(WlDraft *draft, guint axis)
{
    WlTerm *grid = draft->grid[axis];
    if (draft->row->grid[axis].range.min > 0 || draft->row->grid[axis].range.max <= 0 ||
        grid->roles & (WL_ROLE_LOST | WL_ROLE_KERNEL_QUERY))
        return;
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    wl_term_symbols(draft->terms, grid, WL_ROLE_INPUT, inputs);
    WlTerm *const *all = (WlTerm *const *)inputs->pdata;
    for (guint i = 0; i < inputs->len && !draft->row->empty_input; i++) {
        const char *name = name_of_input(draft, axis, all[i]);
        const gboolean is_dim3_parameter =
            grid == all[i] && grid->operands[0] && (!name || !name[0] || !name[1]);
        if (name && !is_dim3_parameter &&
            (is_empty_without(draft, grid, &all[i], 1) ||
             (i == 0 && inputs->len > 1 && is_empty_without(draft, grid, all, inputs->len)))) {
            draft->row->flags |= WL_CASE_MAYBE_EMPTY;
            draft->row->empty_input = wl_record_text(draft->facts, name);
        }
    }
}

/* A count of blocks that was divided out of an int stands for fewer than 2^31 threads. */
static gboolean may_pass_31_bits(WlDraft *draft)
{
    enum {
        ROUNDING = 1 << 20
    };
    WlTerm *threads = wl_multiply(draft->terms, wl_ideal(draft->terms, draft->grid[0]),
                                  wl_ideal(draft->terms, draft->block[0]));
    if (draft->row->block[0].range.max == WL_UNBOUNDED ||
        threads->roles & (WL_ROLE_LOST | WL_ROLE_HARDWARE) ||
        wl_range_in(draft->alternative, threads).max <=
            (WlWide)G_MAXINT32 + (wl_is_constant(threads) ? 1 : ROUNDING) ||
        (draft->grid[0]->kind == WL_TERM_SYMBOL && draft->grid[0]->operands[0]))
        return FALSE;
    g_autoptr(GPtrArray) origins =
        wl_origins_on_path(draft->terms, draft->alternative->path, draft->event->grid[0].origin);
    for (guint i = 0; i < origins->len; i++) {
        const WlOrigin *origin = origins->pdata[i];
        const WlType *type = origin->kind == WL_ORIGIN_DIVISION && origin->site.node
                                 ? wl_module_type(origin->site.module, origin->site.node->type)
                                 : NULL;
        if (type && type->kind == WL_TYPE_INTEGER)
            return type->size > 4 || !(type->flags & WL_TYPE_SIGNED)
                       ? wl_range_in(draft->alternative,
                                     wl_ideal(draft->terms, origin->operands[0]))
                                 .max > (WlWide)G_MAXINT32 + ROUNDING
                       : FALSE;
    }
    return TRUE;
}

void wl_describe_grid(WlDraft *draft)
{
    WlCase *row = draft->row;
    if (is_swapped(draft))
        row->flags |= WL_CASE_SWAPPED;
    for (guint axis = 0; axis < 3 && !row->empty_input; axis++)
        find_empty_input(draft, axis);
    if (draft->summary && draft->summary->narrow_index.node && may_pass_31_bits(draft)) {
        row->flags |= WL_CASE_INDEX_OVERFLOW;
        row->narrow_index = wl_record_site(draft->facts, draft->summary->narrow_index);
    }
}
