/* Accesses of shared memory beyond what there is.
 *
 * Unknown inputs favour the code, so an overrun must happen whatever they are. It is tried for a
 * spread of them: all small, all large, and each one large or small alone. Each time an actual
 * thread must be found, and the first inputs without one clear the launch. */
#include "engine/terms/rewrite.h"
#include "engine/terms/witness.h"
#include "facts/record.h"
#include "launch/draft.h"

enum {
    MOST_INPUTS = 8,
    /* Once a run has spent this much on its cases, only overruns by constants are still sought. */
    SPREAD_WORK = 3000000,
    LARGE_INPUT = 1 << 20
};

/* The roles of what differs between the threads and turns of a launch. */
static const guint32 PER_THREAD = WL_ROLE_THREAD | WL_ROLE_BLOCK | WL_ROLE_UNROLLED;

typedef struct {
    const WlKept *kept;
    WlTerm *end, *size;
    GPtrArray *conditions;
} Access;

static void clear_access(gpointer data)
{
    g_ptr_array_unref(((Access *)data)->conditions);
}

/* Of the form `blockIdx * size + ... < bound`. */
static gboolean limits_block_index(const WlTerm *condition)
{
    if (condition->kind != WL_TERM_NATURAL)
        return FALSE;
    const WlLinear margin = wl_linear(condition->operands[0]);
    const WlTerm *sum = wl_core(condition->operands[0]);
    gboolean limits = FALSE;
    for (guint i = 0; i < sum->addend_count; i++) {
        const WlAddend *addend = &sum->addends[i];
        if (!(addend->term->roles & WL_ROLE_BLOCK))
            continue;
        if ((addend->factor < 0) == (margin.scale < 0) || addend->term->roles & WL_ROLE_SELECT ||
            addend->term->kind == WL_TERM_REMAINDER || addend->term->kind == WL_TERM_AND)
            return FALSE;
        limits = TRUE;
    }
    return limits;
}

/* `i < n` lets whole blocks through for all but the smallest inputs, unless the sizes or the index
 * follow it too. */
static gboolean is_global_guard(WlDraft *draft, const Access *access, WlTerm *condition,
                                const GPtrArray *size_symbols)
{
    if (!limits_block_index(condition) || !(condition->roles & WL_ROLE_SYMBOLS & ~PER_THREAD) ||
        draft->row->blocks.max <= 1)
        return FALSE;
    g_autoptr(GPtrArray) related = g_ptr_array_copy((GPtrArray *)size_symbols, NULL, NULL);
    wl_term_symbols(draft->terms, access->end, WL_ROLE_SYMBOLS & ~WL_ROLE_THREAD, related);
    return !wl_term_mentions(draft->terms, condition, related);
}

/* FALSE if nothing can be proven under `condition`. */
static gboolean add_condition(WlDraft *draft, Access *access, WlTerm *condition,
                              const GPtrArray *size_symbols)
{
    if (condition->kind == WL_TERM_BOTH)
        return add_condition(draft, access, condition->operands[0], size_symbols) &&
               add_condition(draft, access, condition->operands[1], size_symbols);
    if (is_global_guard(draft, access, condition, size_symbols))
        return TRUE;
    g_ptr_array_add(access->conditions, condition);
    return !(condition->roles & WL_ROLE_DEVICE_DATA) && !wl_equals(condition, 0);
}

static gboolean bind_access(WlDraft *draft, Access *access, gboolean first_turn,
                            const GPtrArray *size_symbols)
{
    access->end = wl_bind(draft, access->kept->term, first_turn);
    gboolean provable = !(access->end->roles & WL_ROLE_DEVICE_DATA);
    g_ptr_array_set_size(access->conditions, 0);
    for (guint i = 0; i < access->kept->condition_count && provable; i++) {
        WlTerm *condition = wl_bind(draft, access->kept->conditions[i], first_turn);
        provable = add_condition(draft, access, wl_truth(draft->terms, condition), size_symbols);
    }
    return provable;
}

/* The first block stands for all, unless the index depends on which it is. */
static const WlPath *within_launch(WlDraft *draft, const WlPath *path, gboolean any_block)
{
    for (guint axis = 0; axis < 3 && path; axis++) {
        const WlInterval size =
            wl_path_range(draft->terms, path, wl_ideal(draft->terms, draft->block[axis]));
        if (draft->thread[axis])
            path = wl_path_narrow(draft->terms, path, draft->thread[axis],
                                  (WlInterval){0, size.max - 1});
        if (draft->block_index[axis] && path) {
            const WlWide blocks =
                any_block
                    ? wl_path_range(draft->terms, path, wl_ideal(draft->terms, draft->grid[axis]))
                          .max
                    : 1;
            path = wl_path_narrow(draft->terms, path, draft->block_index[axis],
                                  (WlInterval){0, blocks - 1});
        }
    }
    return path;
}

static WlTerm *overruns(WlDraft *draft, const Access *access)
{
    return wl_not(draft->terms, wl_at_least(draft->terms, access->size, access->end));
}

/* The path of a thread that overruns, or NULL. With `only_ranges`, of all that may. */
static const WlPath *find_thread(WlDraft *draft, const WlPath *inputs, const Access *access,
                                 gboolean only_ranges)
{
    const WlPath *path = within_launch(draft, inputs, access->end->roles & WL_ROLE_BLOCK);
    if (!path || wl_path_range(draft->terms, path, overruns(draft, access)).max == 0)
        return NULL;
    g_autoptr(GPtrArray) conditions = g_ptr_array_copy(access->conditions, NULL, NULL);
    g_ptr_array_add(conditions, overruns(draft, access));
    if (only_ranges)
        return wl_path_assume_all(draft->terms, path, conditions);
    return wl_witness(draft->terms, path, conditions, NULL, (WlPreference){.usual = LARGE_INPUT});
}

static void describe(WlDraft *draft, const Access *access, const WlPath *thread, WlOverrun *overrun)
{
    const WlKept *kept = access->kept;
    memset(overrun, 0, sizeof *overrun);
    overrun->element_bytes = kept->element_bytes;
    overrun->place = wl_record_site(draft->facts, kept->site);
    overrun->array = wl_record_text(draft->facts, kept->array);
    overrun->element_type = wl_record_text(draft->facts, kept->element_type);
    overrun->end =
        thread ? (gint64)MIN(wl_path_range(draft->terms, thread, access->end).min, G_MAXINT64)
               : kept->element_bytes;
    overrun->size = thread ? (gint64)wl_path_range(draft->terms, thread, access->size).min : 0;
    for (guint axis = 0; axis < 3 && thread; axis++)
        overrun->thread[axis] =
            draft->thread[axis]
                ? (guint32)wl_path_range(draft->terms, thread, draft->thread[axis]).min
                : 0;
    overrun->elements_for_bytes =
        overrun->size > 0 && overrun->end == (WlWide)overrun->size * kept->element_bytes;
}

/* Describes the furthest overrun for these inputs; FALSE if there is none. */
static gboolean overruns_for(WlDraft *draft, const WlPath *inputs, GArray *accesses,
                             WlOverrun *overrun)
{
    WlWide furthest = 0;
    WL_FOR_EACH(const Access, access, accesses, wl_span_all(accesses)) {
        const WlPath *thread = find_thread(draft, inputs, access, FALSE);
        if (thread && !overrun)
            return TRUE;
        const WlWide end = thread ? wl_path_range(draft->terms, thread, access->end).min : 0;
        if (end > furthest) {
            furthest = end;
            describe(draft, access, thread, overrun);
        }
    }
    return furthest > 0;
}

static gboolean always_overruns(WlDraft *draft, const WlPath *path, const GPtrArray *conditions,
                                GArray *accesses, WlOverrun *overrun)
{
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    WL_FOR_EACH(const Access, access, accesses, wl_span_all(accesses)) {
        wl_term_symbols(draft->terms, overruns(draft, access), WL_ROLE_SYMBOLS & ~PER_THREAD,
                        inputs);
        for (guint i = 0; i < access->conditions->len; i++)
            wl_term_symbols(draft->terms, access->conditions->pdata[i],
                            WL_ROLE_SYMBOLS & ~PER_THREAD, inputs);
    }
    for (guint axis = 0; axis < 3; axis++)
        wl_term_symbols(draft->terms, draft->block[axis], WL_ROLE_SYMBOLS, inputs);
    WL_FOR_EACH(const Access, access, accesses, wl_span_all(accesses))
        for (guint axis = 0; axis < 3 && access->end->roles & WL_ROLE_BLOCK; axis++)
            wl_term_symbols(draft->terms, draft->grid[axis], WL_ROLE_SYMBOLS, inputs);
    if (inputs->len > MOST_INPUTS || (inputs->len > 0 && draft->machine->case_work > SPREAD_WORK))
        return FALSE;

    static const WlWide spread[] = {1, 2, 32, 33, 1000, LARGE_INPUT, 256};
    for (guint i = inputs->len ? 0 : G_N_ELEMENTS(spread) - 1;
         i < G_N_ELEMENTS(spread) + 3 * inputs->len; i++) {
        const guint odd = i - G_N_ELEMENTS(spread);
        WlPreference preference = {.usual = i < G_N_ELEMENTS(spread) ? spread[i]
                                            : odd % 3 == 0           ? 1
                                                                     : 1000};
        if (i >= G_N_ELEMENTS(spread))
            preference = (WlPreference){preference.usual, inputs->pdata[odd / 3],
                                        odd % 3 == 0 ? LARGE_INPUT : odd % 3 - 1};
        const WlPath *fixed = wl_witness(draft->terms, path, conditions, inputs, preference);
        /* An input of 0 may leave the kernel nothing to do, which clears nothing unless it is a
         * flag. */
        if (preference.odd && preference.odd_value == 0 && preference.odd->range.max > 1)
            continue;
        if (fixed ? !overruns_for(draft, fixed, accesses,
                                  i == G_N_ELEMENTS(spread) - 1 ? overrun : NULL)
                  : i < G_N_ELEMENTS(spread))
            return FALSE;
    }
    overrun->example = inputs->len > 0;
    return TRUE;
}

static void prove(WlDraft *draft, gboolean dynamic, WlOverrun *result)
{
    WlTerms *terms = draft->terms;
    WlTerm *bytes = wl_ideal(terms, draft->bytes);
    g_autoptr(GPtrArray) size_symbols = g_ptr_array_new();
    for (guint i = 0; i < 3 + (guint)dynamic; i++)
        wl_term_symbols(terms, i < 3 ? draft->block[i] : bytes, WL_ROLE_SYMBOLS, size_symbols);

    g_autoptr(GPtrArray) conditions = NULL;
    g_autoptr(GArray) accesses = g_array_new(FALSE, FALSE, sizeof(Access));
    g_array_set_clear_func(accesses, clear_access);
    const WlPath *path = NULL;
    WL_FOR_EACH(const WlKept, kept, draft->summary->kept, wl_span_all(draft->summary->kept)) {
        if (kept->kind != WL_SEEN_ACCESS || dynamic != (kept->array_bytes == 0))
            continue;
        if (!conditions) {
            conditions = g_ptr_array_new();
            g_ptr_array_add(conditions, wl_at_least(terms, bytes, wl_constant(terms, dynamic)));
            path = wl_path_of_threads(draft, conditions);
        }
        Access access = {kept, NULL, dynamic ? bytes : wl_constant(terms, kept->array_bytes),
                         g_ptr_array_new()};
        if (path &&
            (bind_access(draft, &access, FALSE, size_symbols) ||
             bind_access(draft, &access, TRUE, size_symbols)) &&
            find_thread(draft, path, &access, TRUE))
            g_array_append_val(accesses, access);
        else
            clear_access(&access);
    }
    WlOverrun overrun;
    if (accesses->len > 0 && always_overruns(draft, path, conditions, accesses, &overrun))
        memcpy(result, &overrun, sizeof overrun);
}

static gboolean has_unknown_condition(WlDraft *draft, const WlKept *kept)
{
    for (guint i = 0; i < kept->condition_count; i++)
        if (wl_bind(draft, kept->conditions[i], TRUE)->roles & WL_ROLE_DEVICE_DATA)
            return TRUE;
    return FALSE;
}

static void find_any_access(WlDraft *draft)
{
    /* A host that picks 0 at run time may do so by the very test that the kernel makes. */
    const gboolean is_picked = !wl_is_constant(draft->event->bytes.term);
    WL_FOR_EACH(const WlKept, kept, draft->summary->kept, wl_span_all(draft->summary->kept)) {
        if (kept->kind == WL_SEEN_ACCESS && kept->array_bytes == 0 &&
            !(is_picked && has_unknown_condition(draft, kept)) && wl_may_happen(draft, kept)) {
            describe(draft, &(Access){.kept = kept}, NULL, &draft->row->dynamic_overrun);
            return;
        }
    }
}

void wl_prove_overruns(WlDraft *draft)
{
    const WlRange bytes = draft->row->dynamic_shared.range;
    prove(draft, FALSE, &draft->row->static_overrun);
    if (bytes.min == 0 && bytes.max == 0)
        find_any_access(draft);
    else
        prove(draft, TRUE, &draft->row->dynamic_overrun);
}
