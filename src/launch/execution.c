#include "launch/execution.h"

#include "engine/terms/real.h"
#include "launch/spares.h"

#include <xxhash.h>

enum {
    BLOCK_STEPS = 60000,
    /* For all the instantiations and launches of one kernel in the source, in steps. */
    KERNEL_WORK = 500000,
    CUT_SHORT_WORK = 20000, /* the same for cases that a stand-in covers too */
    RANGES_PER_STEP = 8,
    LANES_PER_STEP = 48, /* evaluating that many costs about as much as a step */
};

typedef struct {
    GArray *verdicts;
    gboolean was_run;
} Outcome;

struct WlReplays {
    GHashTable *work; /* a hash of a kernel's place to the work spent on it */
    GHashTable *outcomes;
    WlSpares *spares;
};

static void free_outcome(gpointer outcome)
{
    g_array_unref(((Outcome *)outcome)->verdicts);
    g_free(outcome);
}

WlReplays *wl_replays_new(void)
{
    WlReplays *replays = g_new(WlReplays, 1);
    *replays = (WlReplays){g_hash_table_new(NULL, NULL),
                           g_hash_table_new_full(NULL, NULL, NULL, free_outcome), wl_spares_new()};
    return replays;
}

void wl_replays_free(WlReplays *replays)
{
    g_hash_table_unref(replays->work);
    g_hash_table_unref(replays->outcomes);
    wl_spares_free(replays->spares);
    g_free(replays);
}

const GArray *wl_replays_find(const WlReplays *replays, guint64 hash, gboolean *was_run)
{
    const Outcome *outcome = g_hash_table_lookup(replays->outcomes, GSIZE_TO_POINTER(hash));
    *was_run = outcome && outcome->was_run;
    return outcome ? outcome->verdicts : NULL;
}

void wl_replays_keep(WlReplays *replays, guint64 hash, const WlVerdict *verdicts, guint count,
                     gboolean was_run)
{
    const Outcome outcome = {
        g_array_append_vals(g_array_new(FALSE, FALSE, sizeof *verdicts), verdicts, count), was_run};
    g_hash_table_insert(replays->outcomes, GSIZE_TO_POINTER(hash),
                        g_memdup2(&outcome, sizeof outcome));
}

/* Adds to the work on the case's kernel, and gives the total. Grids that follow an input show other
 * faults than fixed ones, and so have a budget of their own. So has each target that is judged
 * apart, since a fault may have to show on all of them. */
static gsize spend(const WlLaunchCase *c, gsize work)
{
    const WlRoutine *kernel = c->summary->kernel;
    const guint identity[] = {g_str_hash(wl_routine_string(kernel, kernel->function->place.file)),
                              kernel->function->place.line, c->grid[0]->symbols != 0,
                              __builtin_ctzll(c->row->targets),
                              c->row->flags & (WL_CASE_STAND_IN | WL_CASE_CUT_SHORT)};
    gpointer key = GSIZE_TO_POINTER(XXH3_64bits(identity, sizeof identity));
    work += GPOINTER_TO_SIZE(g_hash_table_lookup(c->replays->work, key));
    g_hash_table_insert(c->replays->work, key, GSIZE_TO_POINTER(work));
    return work;
}

gboolean wl_charge_kernel(const WlLaunchCase *c, guint64 term_work)
{
    return spend(c, term_work / RANGES_PER_STEP) <= KERNEL_WORK;
}

static WlTerm *pointer_for(WlExecution *x, guint part)
{
    WlMachine *m = x->machine;
    const WlSampledValue *value = &x->sample->values[part];
    if (!value->buffer)
        return wl_constant(m->terms, 0);
    const WlObject **first = &x->buffers[value->buffer - 1];
    if (!*first) {
        WlObject *buffer = wl_new_buffer(m);
        buffer->size = value->buffer_bytes;
        *first = buffer;
    }
    x->buffers[part] = *first;
    return wl_affine(m->terms, (*first)->address, 1, value->value);
}

static void bind_parameter(gpointer data, WlObject *parameter, guint index)
{
    WlExecution *x = data;
    WlMachine *m = x->machine;
    GArray *parts = x->c->summary->parts;
    wl_memory_forget(&m->heap, &m->state.memory, parameter, 0, parameter->size, WL_ROLE_LOST);
    for (guint i = 0; i < parts->len; i++) {
        const WlArgumentPart *part = &g_array_index(parts, WlArgumentPart, i);
        const WlSampledValue *value = &x->sample->values[i];
        if (part->parameter != index || !value->is_known)
            continue;
        WlTerm *term =
            part->type->kind == WL_TYPE_POINTER ? pointer_for(x, i)
            : part->type->kind == WL_TYPE_FLOAT
                ? wl_real(m->terms, value->real)
                : wl_constant(
                      m->terms,
                      wl_interval_wrap(wl_point(value->value), wl_type_range(part->type)).min);
        wl_memory_write(&m->heap, &m->state.memory, parameter,
                        (WlCell){part->offset, part->type->size, part->type, wl_plain(term)});
    }
}

static gboolean may_be_cooperative(const WlLaunchCase *c)
{
    return (c->row->flags & (WL_CASE_COOPERATIVE | WL_CASE_MAYBE_COOPERATIVE)) != 0;
}

static void run(WlExecution *x)
{
    const WlSample *sample = x->sample;
    WlMachine *m = x->machine = wl_machine_new(x->c->machine->setting, WL_FOLLOW_ALL, BLOCK_STEPS);
    m->trace = wl_trace_new(TRUE);
    m->trace->is_cooperative = may_be_cooperative(x->c);
    m->trace->mode = sample->mode;
    m->bind_parameter = bind_parameter;
    m->binding = x;
    for (guint axis = 0; axis < 3; axis++) {
        m->builtins[WL_THREAD_INDEX][axis] =
            wl_symbol(m->terms, WL_ROLE_THREAD, (WlInterval){0, sample->block[axis] - 1}, NULL);
        m->builtins[WL_BLOCK_INDEX][axis] = wl_constant(m->terms, x->block_index[axis]);
        m->builtins[WL_BLOCK_SIZE][axis] = wl_constant(m->terms, sample->block[axis]);
        m->builtins[WL_GRID_SIZE][axis] = wl_constant(m->terms, sample->grid[axis]);
    }
    wl_run_routine(m, x->c->summary->kernel, WL_ROLE_LOST);
    x->events = (const WlEvent *)m->trace->events->data;
    x->event_count = m->trace->events->len;
    x->is_complete = !m->exhausted && !m->trace->is_partial &&
                     !wl_routine_is(x->c->summary->kernel, WL_FUNCTION_DAMAGED);
    x->values = g_new0(WlLanes, m->terms->count + 1);
    x->writers = g_new0(const WlWriter *, x->event_count + 1);
}

static guint64 likeness_of(const WlLaunchCase *c, const WlSample *sample,
                           const gint64 block_index[3])
{
    const guint64 setting[] = {GPOINTER_TO_SIZE(c->summary),
                               sample->mode,
                               may_be_cooperative(c),
                               block_index[0],
                               block_index[1],
                               block_index[2]};
    return wl_hash_of_values(c, sample, XXH3_64bits(setting, sizeof setting));
}

static WlExecution *execution_new(WlLaunchCase *c, const WlSample *sample,
                                  const gint64 block_index[3], guint64 likeness)
{
    WlExecution *x = g_new0(WlExecution, 1);
    *x = (WlExecution){.c = c,
                       .sample = sample,
                       .likeness = likeness,
                       .threads = (guint)wl_sample_threads(sample),
                       .buffers = g_new0(const WlObject *, c->summary->parts->len + 1),
                       .activities = g_hash_table_new(NULL, NULL)};
    memcpy(x->block_index, block_index, sizeof x->block_index);
    run(x);
    return x;
}

WlExecution *wl_execute_block(WlLaunchCase *c, const WlSample *sample, const gint64 block_index[3])
{
    for (guint i = 0; sample && i < c->executions->len; i++) {
        WlExecution *known = c->executions->pdata[i];
        if (known->sample == sample &&
            memcmp(known->block_index, block_index, sizeof known->block_index) == 0)
            return known;
    }
    /* A case that has begun may finish, so that it can confirm what it has found. */
    const gsize budget = c->executions->len ? 4 * KERNEL_WORK
                         : c->has_stand_in  ? CUT_SHORT_WORK
                                            : KERNEL_WORK;
    if (!sample || spend(c, 0) > budget)
        return NULL;
    const guint64 likeness = likeness_of(c, sample, block_index);
    WlExecution *x = wl_spares_take(c->replays->spares, likeness);
    if (x) {
        x->c = c;
        x->sample = sample;
    } else {
        x = execution_new(c, sample, block_index, likeness);
    }
    /* A spare is charged too, since the budget also bounds the work around the runs. */
    spend(c, x->machine->steps + (gsize)x->event_count * x->threads / LANES_PER_STEP);
    g_ptr_array_add(c->executions, x);
    return x;
}

WlExecution *wl_execute_again(const WlExecution *x, WlRunMode mode)
{
    WlSample *sample = wl_sample_copy(x->c, x->sample);
    sample->mode = mode;
    return wl_execute_block(x->c, sample, x->block_index);
}

WlExecution *wl_execute_first(WlLaunchCase *c, const WlSample *sample)
{
    return wl_execute_block(c, sample, (const gint64[3]){0});
}

WlExecution *wl_execute_last(WlLaunchCase *c, const WlSample *sample)
{
    gint64 last[3] = {0};
    for (guint axis = 0; sample && axis < 3; axis++)
        last[axis] = wl_reads_axis(c, WL_BLOCK_INDEX, axis) ? sample->grid[axis] - 1 : 0;
    return wl_execute_block(c, sample, last);
}

void wl_execution_retire(WlExecution *x)
{
    spend(x->c, x->work / LANES_PER_STEP);
    x->work = 0;
    wl_spares_add(x->c->replays->spares, x);
}

void wl_execution_free(WlExecution *x)
{
    g_clear_pointer(&x->shared, wl_shared_memory_free);
    g_hash_table_unref(x->activities);
    g_free(x->values);
    g_free(x->writers);
    g_free(x->buffers);
    wl_machine_free(x->machine);
    g_free(x);
}

static gboolean has_sized_buffer(const WlLaunchCase *c, const WlSample *sample)
{
    for (guint i = 0; i < c->summary->parts->len; i++)
        if (sample->values[i].buffer && sample->values[i].buffer_bytes != WL_UNKNOWN)
            return TRUE;
    return FALSE;
}

gboolean wl_is_understood(WlExecution *x)
{
    WL_FOR_EACH_EVENT(event, x)
        if (event->kind == WL_EVENT_UNKNOWN_SYNC)
            return FALSE;
    return x->is_complete;
}

WlExecution *wl_execute_onwards(WlLaunchCase *c)
{
    WlExecution *x = wl_execute_first(c, wl_sample(c, WL_SAMPLE_ROUND));
    for (guint i = 0; x && i < c->executions->len; i++)
        if (((WlExecution *)c->executions->pdata[i])->sample->mode == WL_RUN_ONWARDS)
            return c->executions->pdata[i];
    for (guint i = 0; x && i < x->event_count; i++) {
        const WlEvent *event = &x->events[i];
        const gboolean matters =
            wl_is_access(event) ? wl_is_shared(event->object) : event->kind == WL_EVENT_BARRIER;
        if (matters && wl_activity_of(x, event)->maybe == x->threads)
            return wl_is_understood(x) ? wl_execute_again(x, WL_RUN_ONWARDS) : NULL;
    }
    return NULL;
}

gboolean wl_each_ordinary_block(WlLaunchCase *c, gboolean (*visit)(WlExecution *x, gpointer data),
                                gpointer data)
{
    const WlSample *round = wl_sample(c, WL_SAMPLE_ROUND), *ragged = wl_sample(c, WL_SAMPLE_RAGGED);
    WlExecution *first = wl_execute_first(c, round);
    if (!first)
        return FALSE;
    const gboolean has_other_block = ragged && ragged->block[0] != round->block[0];
    /* Where a ragged block is run, a whole one at the end adds only the ends of buffers. */
    WlExecution *all[] = {first,
                          !ragged || has_sized_buffer(c, round) ? wl_execute_last(c, round) : NULL,
                          wl_execute_last(c, ragged),
                          has_other_block ? wl_execute_first(c, ragged) : NULL,
                          wl_execute_last(c, wl_sample(c, WL_SAMPLE_PAST_CAP)),
                          wl_execute_first(c, wl_sample(c, WL_SAMPLE_FIRST_MODE)),
                          wl_execute_first(c, wl_sample(c, WL_SAMPLE_SECOND_MODE))};
    for (guint i = 0; i < G_N_ELEMENTS(all); i++)
        if (all[i] && (i == 0 || all[i] != first) && visit(all[i], data))
            return TRUE;
    return FALSE;
}
