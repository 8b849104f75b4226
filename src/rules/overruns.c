/* An overrun in an ordinary block is only a candidate. Other inputs are then tried: it is an error
 * if all of them overrun, and it is dropped if one input sizes the object and another the index. */

#include "rules/overruns.h"

#include "engine/terms/rewrite.h"

enum {
    MOST_VARIED = 10,
    MOST_NOTES = 8,
    HUGE_INPUT = 1 << 20
};

enum {
    BEFORE_START = 1,
    PAST_END = 2
};

/* From the best for the code to the worst. */
typedef enum {
    FITS,
    UNTESTED,
    IDLE,
    NO_SUCH_LAUNCH,
    OVERRUNS
} Outcome;

static WlMemoryKind kind_of(const WlObject *object)
{
    if (wl_is_shared(object))
        return wl_is_extern_shared(object) ? WL_IN_DYNAMIC_SHARED : WL_IN_STATIC_SHARED;
    return object->kind == WL_OBJECT_LOCAL ? WL_IN_LOCAL_ARRAY : WL_IN_GLOBAL_BUFFER;
}

static gint64 capacity_of(const WlExecution *x, const WlObject *object)
{
    if (wl_is_extern_shared(object))
        return x->sample->bytes;
    return object->size > 0 && (object->variable || wl_part_of_buffer(x, object) >= 0)
               ? object->size
               : WL_UNKNOWN;
}

/* How far it lies outside, in bytes. */
static gint64 excess_of(const WlOverrun *overrun)
{
    return !overrun->access      ? 0
           : overrun->offset < 0 ? -overrun->offset
                                 : overrun->offset + overrun->access->size - overrun->capacity;
}

/* Replaces `*furthest` if `access` goes further. */
static void check_access(WlExecution *x, const WlEvent *access, guint sides, WlOverrun *furthest)
{
    const gint64 capacity = capacity_of(x, access->object);
    if (capacity < 0 || access->flags & WL_EVENT_UNSURE ||
        wl_interval_within(access->offset->range, (WlInterval){0, capacity - access->size}))
        return;
    const WlActivity *activity = wl_activity_of(x, access);
    if (!activity->yes)
        return;
    const WlOffsets offsets = wl_offsets_of(x, access);
    for (guint t = 0; t < x->threads; t++) {
        /* Where there are no bytes at all, any index is at fault. */
        WlOverrun here = {x, access, t, 0, capacity, WL_LEVEL_ERROR, FALSE};
        if (activity->threads[t] == WL_YES &&
            (wl_offset_of(&offsets, t, &here.offset) || capacity == 0) &&
            sides & (here.offset < 0 ? BEFORE_START : PAST_END) &&
            excess_of(&here) > excess_of(furthest))
            *furthest = here;
    }
}

/* Whether two objects of different runs are the same in the source. */
static gboolean is_counterpart(const WlExecution *x, const WlObject *object, const WlOverrun *of)
{
    const WlObject *other = of->access->object;
    if (wl_is_extern_shared(other))
        return wl_is_extern_shared(object);
    return other->variable ? object->variable == other->variable
                           : wl_part_of_buffer(x, object) == wl_part_of_buffer(of->x, other);
}

/* What becomes of `candidate` under `sample`. */
static Outcome try_sample(const WlOverrun *candidate, const WlSample *sample, WlOverrun *found)
{
    WlLaunchCase *c = candidate->x->c;
    gboolean is_reached = FALSE;
    *found = (WlOverrun){0};
    for (int block = 0; sample && block < 2 && !found->access; block++) {
        const gboolean was_first = !(candidate->x->block_index[0] | candidate->x->block_index[1] |
                                     candidate->x->block_index[2]);
        WlExecution *x = (block == was_first ? wl_execute_last : wl_execute_first)(c, sample);
        if (!x)
            return UNTESTED;
        WL_FOR_EACH_EVENT(event, x) {
            if (event->site.node != candidate->access->site.node || !wl_is_access(event) ||
                !is_counterpart(x, event->object, candidate))
                continue;
            check_access(x, event, candidate->offset < 0 ? BEFORE_START : PAST_END, found);
            is_reached |= wl_activity_of(x, event)->yes > 0;
        }
    }
    return !sample ? NO_SUCH_LAUNCH : found->access ? OVERRUNS : is_reached ? FITS : IDLE;
}

static Outcome outcome_of(const WlOverrun *candidate, const WlSample *sample)
{
    WlOverrun found;
    return try_sample(candidate, sample, &found);
}

/* `input` may be NULL, for all of them. */
static const WlSample *raised(const WlOverrun *candidate, WlTerm *input)
{
    WlLaunchCase *c = candidate->x->c;
    const WlSample *base = candidate->x->sample, *sample = NULL;
    const gint64 value = input ? wl_value_in(c, base, input) : 0;
    if (input && value != wl_value_in(c, wl_sample(c, WL_SAMPLE_ROUND), input))
        return NULL;
    for (WlWide factor = 8; factor > 1 && !sample; factor /= 4)
        sample = input ? wl_sample_changing(c, base, input, MAX(value, 1) * factor)
                       : wl_sample_scaled(c, base, factor);
    return sample;
}

/* Sets `*grows` if the index follows an input and the capacity does not. */
static gboolean survives_raising(const WlOverrun *candidate, WlTerm *input, gboolean *grows)
{
    WlOverrun found;
    const Outcome outcome = try_sample(candidate, raised(candidate, input), &found);
    if (outcome != OVERRUNS)
        return outcome == NO_SUCH_LAUNCH;
    /* The input only enlarges the buffer, and the block that overran now fits. */
    if (input && !wl_shapes_launch(candidate->x->c, input) &&
        memcmp(found.x->block_index, candidate->x->block_index, sizeof found.x->block_index) != 0)
        return FALSE;
    *grows |= excess_of(&found) > excess_of(candidate) && found.capacity == candidate->capacity;
    return excess_of(&found) >= excess_of(candidate);
}

/* The kernel may test a pointer that was only taken not to be null. */
static const WlSample *without_unknown_buffers(const WlOverrun *candidate)
{
    WlLaunchCase *c = candidate->x->c;
    const WlSample *base = candidate->x->sample;
    WlSample *sample = NULL;
    for (guint i = 0; i < c->summary->parts->len; i++) {
        const WlObject *buffer = base->buffers[i];
        if (!base->values[i].buffer ||
            (buffer && (buffer->kind != WL_OBJECT_OUTSIDE || buffer->allocation.home)))
            continue;
        sample = sample ? sample : wl_sample_copy(c, base);
        sample->values[i].buffer = 0;
    }
    return sample;
}

static gboolean has_stale_argument(const WlLaunchCase *c)
{
    WL_FOR_EACH(const WlArgumentPart, part, c->summary->parts, wl_span_all(c->summary->parts))
        if (wl_is_from(wl_argument_value(c, part), WL_FROM_STALE_READ))
            return TRUE;
    return FALSE;
}

static gboolean has_constant_capacity(const WlOverrun *candidate)
{
    const WlExecution *x = candidate->x;
    const int part = wl_part_of_buffer(x, candidate->access->object);
    WlTerm *bytes = part >= 0 ? x->sample->buffers[part]->allocation.bytes.term : x->c->bytes;
    return kind_of(candidate->access->object) != WL_IN_DYNAMIC_SHARED && part < 0
               ? TRUE
               : wl_is_point(wl_range_in(x->c->alternative, bytes));
}

/* A buffer of a fixed size, under a grid that grows with `input` and has no cap. */
static gboolean outgrows_buffer(const WlOverrun *candidate, WlTerm *input)
{
    WlLaunchCase *c = candidate->x->c;
    return kind_of(candidate->access->object) == WL_IN_GLOBAL_BUFFER &&
           has_constant_capacity(candidate) && wl_term_contains(c->terms, c->grid[0], input) &&
           !wl_minimum_in(c->terms, c->grid[0]);
}

/* Sets `*spares` if a small value of `input` does not overrun. FALSE if a lost one may always be
 * such. */
static gboolean survives_lowering(const WlOverrun *candidate, WlTerm *input, gboolean *spares,
                                  gboolean *grows)
{
    WlLaunchCase *c = candidate->x->c;
    const gboolean is_flag = input->range.max <= 1, shapes = wl_shapes_launch(c, input);
    const Outcome outcome =
        outcome_of(candidate, wl_sample_changing(c, candidate->x->sample, input, !is_flag));
    /* As under `if (threadIdx.x < used)`, where only the block keeps the index from growing on. */
    *grows |= outcome == FITS && (!shapes || outgrows_buffer(candidate, input));
    *spares |= outcome < NO_SUCH_LAUNCH ||
               (!is_flag && !shapes && !*spares &&
                outcome_of(candidate, wl_sample_changing(c, candidate->x->sample, input, 0)) <
                    NO_SUCH_LAUNCH);
    return outcome >= NO_SUCH_LAUNCH || shapes ||
           !(input->roles & (WL_ROLE_LOST | WL_ROLE_CUT_SHORT));
}

static gboolean settle_level(WlOverrun *candidate)
{
    static const WlWide spread[] = {1, 2, 33, 256, 1000, HUGE_INPUT};
    WlLaunchCase *c = candidate->x->c;
    const GPtrArray *inputs = wl_inputs_of(c);
    gboolean grows = FALSE, spares = FALSE;
    if (inputs->len > 0 && !survives_raising(candidate, NULL, &grows))
        return FALSE;
    for (guint i = 0; i < G_N_ELEMENTS(spread) && inputs->len > 0 && !spares; i++)
        spares = outcome_of(candidate, wl_sample_near(c, spread[i])) < NO_SUCH_LAUNCH;
    for (guint i = 0; i < inputs->len && !(grows && spares); i++)
        if (i == MOST_VARIED ||
            (inputs->len > 1 && !survives_raising(candidate, inputs->pdata[i], &grows)) ||
            (!survives_lowering(candidate, inputs->pdata[i], &spares, &grows) && !grows))
            return FALSE;
    if (grows && spares) {
        candidate->level = WL_LEVEL_ADVICE;
        return has_constant_capacity(candidate);
    }
    if (spares || candidate->access->flags & WL_EVENT_ASSUMED || has_stale_argument(c) ||
        outcome_of(candidate, without_unknown_buffers(candidate)) < NO_SUCH_LAUNCH)
        candidate->level = WL_LEVEL_WARNING;
    WlOverrun least;
    candidate->is_fixed = candidate->level == WL_LEVEL_ERROR && inputs->len > 0 &&
                          try_sample(candidate, wl_sample_near(c, 1), &least) == OVERRUNS &&
                          least.offset == candidate->offset &&
                          least.capacity == candidate->capacity;
    return TRUE;
}

typedef struct {
    WlMemoryKind kind;
    WlOverrun *overrun;
} Search;

static gboolean search_block(WlExecution *x, gpointer data)
{
    const Search *search = data;
    WL_FOR_EACH_EVENT(event, x)
        if (wl_is_access(event) && kind_of(event->object) == search->kind)
            check_access(x, event, BEFORE_START | PAST_END, search->overrun);
    return search->overrun->access != NULL;
}

/* Data that could end the block early makes it no proof. A loop's bound expects nothing. */
static gboolean find_onwards(WlLaunchCase *c, Search *search)
{
    WlExecution *x = wl_execute_onwards(c);
    if (!x || !search_block(x, search) || search->overrun->access->loop)
        return FALSE;
    c->run_mode = WL_RUN_ONWARDS;
    const gboolean stands = settle_level(search->overrun);
    c->run_mode = WL_RUN_BRIEFLY;
    search->overrun->level = MIN(search->overrun->level, WL_LEVEL_WARNING);
    return stands;
}

gboolean wl_find_overrun(WlLaunchCase *c, WlMemoryKind kind, WlOverrun *overrun)
{
    *overrun = (WlOverrun){0};
    Search search = {kind, overrun};
    if (wl_each_ordinary_block(c, search_block, &search))
        return settle_level(overrun);
    return (kind == WL_IN_STATIC_SHARED || kind == WL_IN_DYNAMIC_SHARED) &&
           find_onwards(c, &search);
}

const char *wl_words_for_overrun_inputs(const WlOverrun *overrun)
{
    return overrun->is_fixed ? "" : wl_words_for_block_inputs(overrun->x);
}

const char *wl_words_for_overrun(const WlOverrun *overrun)
{
    const WlExecution *x = overrun->x;
    return wl_words(x->c->verdicts, "%s%s", wl_words_for_overrun_inputs(overrun),
                    wl_words_for_deed(x, overrun->access, overrun->thread, overrun->offset));
}

void wl_note_overruns(const WlOverrun *overrun, WlVerdict *verdict)
{
    WlExecution *x = overrun->x;
    WlOverrun by_site[MOST_NOTES] = {0};
    WL_FOR_EACH_EVENT(event, x) {
        guint i = 0;
        while (i < MOST_NOTES && by_site[i].access &&
               by_site[i].access->site.node != event->site.node)
            i++;
        if (i < MOST_NOTES && wl_is_access(event) &&
            kind_of(event->object) == kind_of(overrun->access->object))
            check_access(x, event, BEFORE_START | PAST_END, &by_site[i]);
    }
    for (const WlOverrun *each = by_site; each < by_site + MOST_NOTES && each->access; each++)
        wl_verdict_note(x->c->verdicts, verdict, wl_place_of(x->c->verdicts, each->access->site),
                        TRUE, "%s here",
                        wl_words_for_deed(x, each->access, each->thread, each->offset));
}
