/* Parameters that pick a slice of global memory, as `row` does in `out[row * width + i]`. Launches
 * that differ in one of them do not depend on each other. */
#include "resources/slices.h"

#include "engine/terms/rewrite.h"

/* A kernel with more is not worth the search. */
enum {
    MOST_ACCESSES = 64
};

void wl_observe_global_access(WlMachine *m, WlPointee at, gboolean writes)
{
    GArray *accesses = m->observations->global_accesses;
    const WlGlobalAccess access = {at.object, at.offset, writes};
    if (accesses->len <= MOST_ACCESSES)
        g_array_append_val(accesses, access);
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
    WL_FOR_EACH(const WlGlobalAccess, write, accesses, wl_span_all(accesses)) {
        if (!write->writes)
            continue;
        if (!steps_with(terms, write->offset, index))
            return FALSE;
        WL_FOR_EACH(const WlGlobalAccess, other, accesses, wl_span_all(accesses))
            if (other->object == write->object && other->offset != write->offset)
                return FALSE;
    }
    return TRUE;
}

static gboolean is_all_seen(const WlMachine *m)
{
    return m->observations->global_accesses->len <= MOST_ACCESSES && !m->observations->partial;
}

/* 0 unless `value` is the first scalar of one of the first 32 parameters. */
static guint32 bit_of_parameter(const WlTerm *value)
{
    const WlTerm *parameter = value->kind == WL_TERM_SYMBOL && value->roles & WL_ROLE_ARGUMENT
                                  ? value->operands[0]
                                  : NULL;
    return parameter && parameter->kind == WL_TERM_SYMBOL && parameter->scale < 32
               ? 1U << parameter->scale
               : 0;
}

guint32 wl_slice_parameters(WlMachine *m)
{
    GArray *accesses = m->observations->global_accesses;
    if (!is_all_seen(m))
        return 0;
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    WL_FOR_EACH(const WlGlobalAccess, access, accesses, wl_span_all(accesses))
        if (access->writes && arguments->len == 0)
            wl_term_symbols(m->terms, access->offset, WL_ROLE_ARGUMENT, arguments);
    guint32 parameters = 0;
    for (guint i = 0; i < arguments->len; i++)
        if (picks_slice(m->terms, accesses, arguments->pdata[i]))
            parameters |= bit_of_parameter(arguments->pdata[i]);
    return parameters;
}

guint32 wl_input_parameters(const WlMachine *m)
{
    GArray *accesses = m->observations->global_accesses;
    guint32 read = 0, written = 0;
    WL_FOR_EACH(const WlGlobalAccess, access, accesses, wl_span_all(accesses)) {
        const guint32 parameter = bit_of_parameter(access->object->address);
        if (access->writes)
            written |= parameter ? parameter : G_MAXUINT32;
        else
            read |= parameter;
    }
    return is_all_seen(m) ? read & ~written : 0;
}
