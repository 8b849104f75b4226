/* Parameters that pick a slice of global memory, as `row` does in `out[row * width + i]`. Launches
 * that differ in one of them do not depend on each other. */
#include "resources/slices.h"

#include "engine/terms/rewrite.h"

/* A kernel with more is not worth the search. */
enum {
    MOST_ACCESSES = 64
};

static gboolean writes(const WlEvent *access)
{
    return access->kind != WL_EVENT_READ;
}

/* Whether `offset` moves by the same step for each step of `index`, in every thread. */
static gboolean steps_with(WlTerms *terms, WlTerm *offset, WlTerm *index)
{
    WlTerm *at[3];
    for (guint i = 0; i < 3; i++)
        at[i] = wl_substitute(terms, offset, index, wl_constant(terms, i + 1));
    WlTerm *step = wl_subtract(terms, at[1], at[0]);
    return !wl_equals(step, 0) && step == wl_subtract(terms, at[2], at[1]) &&
           !(step->roles & WL_ROLE_SYMBOLS & ~(WL_ROLE_ARGUMENT | WL_ROLE_BLOCK_SIZE));
}

/* Every write moves with `index`, and nothing else of what is written is touched. */
static gboolean picks_slice(WlTerms *terms, GArray *accesses, WlTerm *index)
{
    WL_FOR_EACH(const WlEvent, write, accesses, wl_span_all(accesses)) {
        if (!writes(write))
            continue;
        if (!steps_with(terms, write->offset, index))
            return FALSE;
        WL_FOR_EACH(const WlEvent, other, accesses, wl_span_all(accesses))
            if (other->object == write->object && other->offset != write->offset)
                return FALSE;
    }
    return TRUE;
}

/* 0 unless `value` is the first scalar of one of the first 32 parameters. */
static guint32 bit_of_parameter(const WlTerm *value)
{
    const WlTerm *parameter = value->kind == WL_TERM_SYMBOL && value->roles & WL_ROLE_ARGUMENT
                                  ? value->operands[0]
                                  : NULL;
    return parameter && parameter->kind == WL_TERM_SYMBOL && parameter->parameter < 32
               ? 1U << parameter->parameter
               : 0;
}

static guint32 slice_parameters(WlMachine *m, GArray *accesses)
{
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    WL_FOR_EACH(const WlEvent, access, accesses, wl_span_all(accesses))
        if (writes(access) && arguments->len == 0)
            wl_term_symbols(m->terms, access->offset, WL_ROLE_ARGUMENT, arguments);
    guint32 parameters = 0;
    for (guint i = 0; i < arguments->len; i++)
        if (picks_slice(m->terms, accesses, arguments->pdata[i]))
            parameters |= bit_of_parameter(arguments->pdata[i]);
    return parameters;
}

static guint32 input_parameters(GArray *accesses)
{
    guint32 read = 0, written = 0;
    WL_FOR_EACH(const WlEvent, access, accesses, wl_span_all(accesses)) {
        const guint32 parameter = bit_of_parameter(access->object->address);
        if (writes(access))
            written |= parameter ? parameter : G_MAXUINT32;
        else
            read |= parameter;
    }
    return read & ~written;
}

void wl_find_slices(WlMachine *m, guint32 *slices, guint32 *inputs)
{
    g_autoptr(GArray) accesses = g_array_new(FALSE, FALSE, sizeof(WlEvent));
    WL_FOR_EACH(const WlEvent, event, m->trace->events, wl_span_all(m->trace->events))
        if (wl_is_access(event) && wl_is_global(event->object) && accesses->len <= MOST_ACCESSES)
            g_array_append_vals(accesses, event, 1);
    const gboolean is_all_seen = accesses->len <= MOST_ACCESSES && !m->trace->is_partial;
    *slices = is_all_seen ? slice_parameters(m, accesses) : 0;
    *inputs = is_all_seen ? input_parameters(accesses) : 0;
}
