#include "launch/samples.h"

#include "engine/terms/rewrite.h"
#include "engine/terms/witness.h"

#include <xxhash.h>

static const guint32 ADDRESSES = WL_ROLE_POINTER | WL_ROLE_OBJECT | WL_ROLE_FUNCTION;

static const WlArgumentPart *part_at(const WlLaunchCase *c, guint index)
{
    return &g_array_index(c->summary->parts, WlArgumentPart, index);
}

static WlPointee pointee_on(const WlLaunchCase *c, const WlPath *path, WlTerm *pointer)
{
    pointer = wl_settle(c->terms, path, pointer);
    const WlPointee at = wl_is_constant(pointer) ? (WlPointee){0} : wl_pointee(c->machine, pointer);
    return at.object && at.object->address->kind == WL_TERM_SYMBOL ? at : (WlPointee){0};
}

static void add_inputs(WlLaunchCase *c, WlTerm *term)
{
    if (!term || wl_is_float(term) || !term->symbols)
        return;
    const guint first = c->inputs->len;
    wl_term_symbols(c->terms, wl_settle(c->terms, c->alternative->path, term), WL_ROLE_SYMBOLS,
                    c->inputs);
    for (guint i = c->inputs->len; i-- > first;)
        if (((const WlTerm *)c->inputs->pdata[i])->roles & ADDRESSES)
            g_ptr_array_remove_index(c->inputs, i);
}

const GPtrArray *wl_inputs_of(WlLaunchCase *c)
{
    if (c->inputs)
        return c->inputs;
    c->inputs = g_ptr_array_new();
    for (guint axis = 0; axis < 3; axis++) {
        add_inputs(c, c->grid[axis]);
        add_inputs(c, c->block[axis]);
    }
    add_inputs(c, c->bytes);
    for (guint i = 0; i < c->summary->parts->len; i++) {
        WlTerm *term = wl_argument_value(c, part_at(c, i)).term;
        add_inputs(c, term);
        const WlObject *buffer = term && part_at(c, i)->type->kind == WL_TYPE_POINTER
                                     ? pointee_on(c, c->alternative->path, term).object
                                     : NULL;
        add_inputs(c, buffer ? buffer->allocation.bytes.term : NULL);
    }
    return c->inputs;
}

gboolean wl_shapes_launch(const WlLaunchCase *c, const WlTerm *input)
{
    for (guint axis = 0; axis < 3; axis++)
        if (wl_term_contains(c->terms, c->grid[axis], (WlTerm *)input) ||
            wl_term_contains(c->terms, c->block[axis], (WlTerm *)input))
            return TRUE;
    return FALSE;
}

static gboolean number_on(const WlLaunchCase *c, const WlPath *path, WlTerm *term, gint64 *number)
{
    const WlInterval range = wl_path_range(c->terms, path, term);
    *number = (gint64)range.min;
    return wl_is_point(range) && range.min == *number;
}

gint64 wl_value_in(const WlLaunchCase *c, const WlSample *sample, WlTerm *term)
{
    gint64 number;
    return term && !wl_is_float(term) && number_on(c, sample->path, term, &number) ? number
                                                                                   : WL_UNKNOWN;
}

/* A pointer that the host does not know to be null is taken not to be. */
static void sample_pointer(const WlLaunchCase *c, WlSample *sample, guint index, WlTerm *pointer)
{
    WlSampledValue *value = &sample->values[index];
    value->is_known = TRUE;
    if (wl_path_range(c->terms, sample->path, pointer).max == 0)
        return;
    const WlPointee at = pointee_on(c, sample->path, pointer);
    value->buffer = index + 1;
    sample->buffers[index] = at.object;
    if (!at.object || !number_on(c, sample->path, at.offset, &value->value)) {
        value->value = 0;
        return;
    }
    for (guint i = index; i-- > 0;)
        if (sample->buffers[i] == at.object && sample->values[i].buffer_bytes != WL_UNKNOWN)
            value->buffer = sample->values[i].buffer;
    value->buffer_bytes = MAX(wl_value_in(c, sample, at.object->allocation.bytes.term), WL_UNKNOWN);
    value->value = value->buffer_bytes == WL_UNKNOWN ? 0 : value->value;
}

static void sample_arguments(const WlLaunchCase *c, WlSample *sample)
{
    for (guint i = 0; i < c->summary->parts->len; i++) {
        WlSampledValue *value = &sample->values[i];
        WlTerm *term = wl_argument_value(c, part_at(c, i)).term;
        value->buffer_bytes = WL_UNKNOWN;
        if (term && part_at(c, i)->type->kind == WL_TYPE_POINTER) {
            sample_pointer(c, sample, i, term);
        } else if (term && wl_is_float(term)) {
            value->is_known = term->kind == WL_TERM_REAL;
            value->real = value->is_known ? wl_real_value(term) : 0;
        } else if (term) {
            value->is_known = number_on(c, sample->path, term, &value->value);
            value->value = value->is_known ? value->value : 0;
        }
    }
}

static gboolean is_argument(const WlLaunchCase *c, const WlSample *sample, gint64 count,
                            guint64 symbols, WlTerm **term)
{
    for (guint i = 0; i < c->summary->parts->len + c->event->argument_count; i++) {
        WlTerm *given = i < c->event->argument_count
                            ? wl_launch_argument(c->event, i).term
                            : wl_argument_value(c, part_at(c, i - c->event->argument_count)).term;
        given = given && !wl_is_float(given) && !(given->roles & ADDRESSES)
                    ? wl_plain_integer(c, given)
                    : NULL;
        if (given && !(symbols & ~given->symbols) && (symbols || !given->symbols) &&
            wl_value_in(c, sample, given) == count) {
            *term = given;
            return TRUE;
        }
    }
    return FALSE;
}

/* `n / d + 1` has one where `n` divides, and `n / d + (n % d != 0)` has not. */
static gboolean has_spare_block(const WlLaunchCase *c, guint axis, WlTerm *count, WlTerm *unit)
{
    WlTerms *terms = c->terms;
    WlTerm *divides =
        wl_equal(terms, wl_operate(terms, WL_TERM_REMAINDER, count, unit), wl_constant(terms, 0));
    WlTerm *is_exact = wl_equal(terms, wl_ideal(terms, c->grid[axis]),
                                wl_operate(terms, WL_TERM_QUOTIENT, count, unit));
    return wl_can_hold(c, wl_both(terms, divides, wl_not(terms, is_exact)), 2048);
}

/* Of `(n + d - 1) / d`, `(n - 1) / d + 1`, `n / d + 1` and `ceil(n / (float)d)`. */
static void find_rounding(const WlLaunchCase *c, WlSample *sample, guint axis)
{
    g_autoptr(GPtrArray) divisions = wl_divisions_of(c, c->event->grid[axis]);
    for (guint k = 0; k < divisions->len; k++) {
        const WlOrigin *division = divisions->pdata[k];
        WlTerm *dividend = wl_plain_integer(c, division->operands[0]),
               *divisor = wl_plain_integer(c, division->operands[1]);
        const gint64 unit = wl_value_in(c, sample, divisor),
                     padded = wl_value_in(c, sample, dividend);
        const gint64 paddings[] = {unit - 1, -1, 0, unit};
        for (guint i = 0; i < G_N_ELEMENTS(paddings) && unit > 1 && padded > 0; i++) {
            WlRounding rounding = {padded - paddings[i], unit,
                                   wl_affine(c->terms, dividend, 1, -paddings[i]), FALSE,
                                   i < 2 || wl_is_float(division->term)};
            if (rounding.count % unit == 0 || rounding.count / unit + 1 != sample->grid[axis])
                continue;
            rounding.is_tight |=
                i == 2 && dividend->symbols && !has_spare_block(c, axis, dividend, divisor);
            rounding.is_given = is_argument(c, sample, rounding.count,
                                            dividend->symbols & ~divisor->symbols, &rounding.term);
            if (rounding.is_given ||
                (rounding.term->symbols && wl_linear(rounding.term).offset == 0)) {
                sample->rounding[axis] = rounding;
                return;
            }
        }
    }
}

static gboolean is_valid(const WlLaunchCase *c, const WlSample *sample)
{
    const WlTarget *target = c->target;
    for (guint axis = 0; axis < 3; axis++)
        if (sample->grid[axis] < 1 || sample->grid[axis] > target->grid[axis] ||
            sample->block[axis] < 1 || sample->block[axis] > target->block[axis])
            return FALSE;
    const gint64 bound = c->kernel->function->max_threads;
    return wl_sample_threads(sample) <= (bound > 0 ? MIN(bound, target->max_threads_per_block)
                                                   : target->max_threads_per_block) &&
           sample->bytes >= 0 &&
           (sample->bytes <= target->smem_per_block_optin || wl_is_constant(c->bytes));
}

/* Inputs that are each modest can multiply to sizes at which 32-bit offsets wrap, which is a limit
 * and no ordinary input. */
static gboolean is_modest(const WlLaunchCase *c, const WlSample *sample)
{
    enum {
        MOST_ITEMS = 1 << 28
    };
    double threads = (double)wl_sample_threads(sample);
    for (guint axis = 0; axis < 3; axis++)
        threads *= c->grid[axis]->symbols ? (double)sample->grid[axis] : 1;
    for (guint i = 0; i < c->summary->parts->len; i++) {
        const WlSampledValue *value = &sample->values[i];
        WlTerm *size = value->buffer_bytes > 0 ? sample->buffers[i]->allocation.bytes.term
                       : part_at(c, i)->type->kind == WL_TYPE_INTEGER && value->is_known
                           ? wl_argument_value(c, part_at(c, i)).term
                           : NULL;
        const WlInterval range = size ? wl_range_in(c->alternative, size) : wl_point(0);
        if (range.min <= MOST_ITEMS && size &&
            (value->buffer ? value->buffer_bytes / 4
                           : wl_value_in(c, sample, wl_ideal(c->terms, size))) > MOST_ITEMS)
            return FALSE;
    }
    return threads <= MOST_ITEMS ||
           (double)c->row->blocks.min * (double)c->row->threads.range.min > MOST_ITEMS / 2;
}

static WlSample *new_sample(WlLaunchCase *c)
{
    const guint parts = c->summary->parts->len;
    WlSample *sample =
        g_malloc0(sizeof *sample + parts * (sizeof *sample->values + sizeof *sample->buffers));
    sample->values = (WlSampledValue *)(sample + 1);
    sample->buffers = (const WlObject **)(sample->values + parts);
    g_ptr_array_add(c->samples, sample);
    return sample;
}

WlSample *wl_sample_copy(WlLaunchCase *c, const WlSample *sample)
{
    const guint parts = c->summary->parts->len;
    WlSample *copy = new_sample(c);
    const WlSample empty = *copy;
    *copy = *sample;
    copy->values = memcpy(empty.values, sample->values, parts * sizeof *sample->values);
    copy->buffers = memcpy(empty.buffers, sample->buffers, parts * sizeof *sample->buffers);
    return copy;
}

/* `path` may be NULL. */
static const WlSample *sample_on(WlLaunchCase *c, const WlPath *path, WlPreference preference)
{
    g_autoptr(GPtrArray) symbols = g_ptr_array_copy((GPtrArray *)wl_inputs_of(c), NULL, NULL);
    g_autoptr(GPtrArray) conditions =
        c->samples_loosely ? g_ptr_array_new()
                           : wl_conditions_about(c->terms, c->alternative->conditions, symbols);

    path = path && c->inputs->len > 0
               ? wl_witness(c->terms, path, conditions, c->inputs, preference)
               : path;
    if (!path)
        return NULL;
    WlSample *sample = new_sample(c);
    sample->path = path;
    sample->bytes = wl_value_in(c, sample, c->bytes);
    for (guint axis = 0; axis < 3; axis++) {
        sample->grid[axis] = wl_value_in(c, sample, c->grid[axis]);
        sample->block[axis] = wl_value_in(c, sample, c->block[axis]);
    }
    if (!is_valid(c, sample))
        return NULL;
    sample_arguments(c, sample);
    if (c->inputs->len > 0 && !is_modest(c, sample))
        return NULL;
    for (guint axis = 0; axis < 3; axis++)
        find_rounding(c, sample, axis);
    return sample;
}

static const WlPath *fix(const WlLaunchCase *c, const WlPath *path, WlTerm *input, WlWide value)
{
    const WlInterval range = path ? wl_path_range(c->terms, path, input) : WL_EVERYTHING;
    return path
               ? wl_path_narrow(c->terms, path, input, wl_point(CLAMP(value, range.min, range.max)))
               : NULL;
}

const WlSample *wl_sample_near(WlLaunchCase *c, WlWide usual)
{
    return sample_on(c, c->alternative->path, (WlPreference){.usual = usual});
}

const WlSample *wl_sample_changing(WlLaunchCase *c, const WlSample *base, WlTerm *input,
                                   WlWide value)
{
    const WlPath *path = c->alternative->path;
    for (guint i = 0; i < c->inputs->len; i++)
        if (c->inputs->pdata[i] != input)
            path = fix(c, path, c->inputs->pdata[i], wl_value_in(c, base, c->inputs->pdata[i]));
    return sample_on(c, path, (WlPreference){value, input, value});
}

const WlSample *wl_sample_scaled(WlLaunchCase *c, const WlSample *base, WlWide factor)
{
    const WlPath *path = c->alternative->path;
    for (guint i = 0; i < c->inputs->len; i++) {
        WlTerm *input = c->inputs->pdata[i];
        const gint64 value = wl_value_in(c, base, input);
        path = fix(c, path, input,
                   value == wl_value_in(c, wl_sample(c, WL_SAMPLE_ROUND), input) ? value * factor
                                                                                 : value);
    }
    return sample_on(c, path, (WlPreference){.usual = 2048});
}

/* The power of two that is nearest to `usual`, if the range has one. */
static const WlPath *fix_near(const WlLaunchCase *c, const WlPath *path, WlTerm *input,
                              WlWide usual)
{
    const WlInterval range = path ? wl_path_range(c->terms, path, input) : WL_EVERYTHING;
    while (usual > MAX(range.max, 1))
        usual /= 2;
    while (usual > 0 && usual < MIN(range.min, G_MAXINT64))
        usual *= 2;
    return fix(c, path, input, usual);
}

static gboolean sizes_block(const WlLaunchCase *c, WlTerm *input)
{
    return wl_term_contains(c->terms, c->block[0], input) ||
           wl_term_contains(c->terms, c->block[1], input) ||
           wl_term_contains(c->terms, c->block[2], input) ||
           wl_term_contains(c->terms, c->bytes, input);
}

typedef struct {
    const WlTerm *input;
    WlWide value;
} Role;

/* An input that is taken away, or that divides, would cancel another that is as large. */
static gboolean cancels(gpointer data, WlTerm *part)
{
    Role *role = data;
    if (part->kind == WL_TERM_QUOTIENT && wl_unwrapped(part->operands[1]) == role->input) {
        role->value = 2;
        return TRUE;
    }
    const WlLinear form = wl_linear(part);
    for (guint i = 0; form.core && form.core->kind == WL_TERM_SUM && i < form.core->addend_count;
         i++) {
        const WlAddend *addend = &form.core->addends[i];
        if ((addend->factor < 0) != (form.scale < 0) &&
            addend->term->symbols & role->input->symbols && addend->term->weight < 8) {
            role->value = wl_unwrapped(addend->term) != role->input;
            return TRUE;
        }
    }
    /* The sum within has the other sign, and says nothing. */
    role->value = -1;
    return form.scale < 0 && form.core && form.core->kind == WL_TERM_SUM;
}

static gboolean is_read(const WlLaunchCase *c, guint builtin, guint axis)
{
    return c->summary->axes_read[builtin] >> axis & 1;
}

static WlWide wanted_value(const WlLaunchCase *c, WlTerm *input, WlWide small, WlWide usual)
{
    for (guint axis = 0; axis < 3; axis++)
        if ((wl_unwrapped(c->block[axis]) == input && axis > 0 &&
             !is_read(c, WL_THREAD_INDEX, axis)) ||
            (wl_unwrapped(c->grid[axis]) == input && axis > 0 &&
             !is_read(c, WL_BLOCK_INDEX, axis) && wl_is_stored(input)))
            return 1;
    if (sizes_block(c, input))
        return small;
    Role role = {input, -1};
    for (guint axis = 0; axis < 3 && role.value < 0; axis++)
        if (!wl_term_find(c->terms, wl_ideal(c->terms, c->grid[axis]), WL_ROLE_SYMBOLS, cancels,
                          &role))
            role.value = -1;
    return role.value < 0 ? usual : role.value;
}

/* The inputs of the block and its shared memory are near `small`, and the others near `usual`. */
static const WlSample *sample_of_sizes(WlLaunchCase *c, WlWide small, WlWide usual)
{
    const WlPath *path = c->alternative->path;
    for (guint i = 0; i < c->inputs->len; i++) {
        WlTerm *input = c->inputs->pdata[i];
        const WlWide wanted = wanted_value(c, input, small, usual);
        const gboolean is_within =
            path && wl_interval_within(wl_point(usual), wl_path_range(c->terms, path, input));
        path = wanted != usual || !is_within ? fix_near(c, path, input, wanted) : path;
    }
    return sample_on(c, path, (WlPreference){.usual = usual});
}

static const WlSample *round_sample(WlLaunchCase *c)
{
    static const WlWide sizes[][2] = {{2048, 2048}, {256, 2048}, {256, 256}, {32, 2048}, {64, 64},
                                      {32, 256},    {32, 32},    {16, 16},   {8, 64},    {8, 8}};
    const GPtrArray *inputs = wl_inputs_of(c);
    gboolean has_small = FALSE;
    for (guint i = 0; i < inputs->len; i++)
        has_small |= sizes_block(c, inputs->pdata[i]);
    /* Meeting the host's checks is the costly part, so it is only tried for sizes that are valid.
     */
    const WlSample *loose = NULL, *sample = NULL;
    for (guint i = 0, tried = 0;
         i < (inputs->len ? G_N_ELEMENTS(sizes) : 1) && !sample && tried < 2; i++) {
        c->samples_loosely = TRUE;
        const WlSample *valid = has_small || sizes[i][0] == sizes[i][1]
                                    ? sample_of_sizes(c, sizes[i][0], sizes[i][1])
                                    : NULL;
        c->samples_loosely = FALSE;
        sample = !valid || c->alternative->conditions->len == 0
                     ? valid
                     : sample_of_sizes(c, sizes[i][0], sizes[i][1]);
        loose = loose ? loose : valid;
        tried += valid != NULL;
    }
    sample = sample || !inputs->len ? sample : wl_sample_near(c, 64);
    c->samples_loosely = !sample;
    return sample ? sample : loose;
}

static gboolean is_passed(const WlLaunchCase *c, WlTerm *input)
{
    for (guint i = 0; i < c->summary->parts->len; i++) {
        WlTerm *argument = wl_argument_value(c, part_at(c, i)).term;
        if (argument && !wl_is_float(argument) && wl_term_contains(c->terms, argument, input))
            return TRUE;
    }
    return FALSE;
}

/* NULL unless the axis is a bare unknown that the kernel reads along, and is not told. */
static WlTerm *guessed_axis(const WlLaunchCase *c, guint axis)
{
    WlTerm *size = wl_unwrapped(c->block[axis]);
    const gboolean is_open =
        size->kind == WL_TERM_SYMBOL && !wl_is_point(wl_range_in(c->alternative, size));
    return is_open && (axis == 0 || is_read(c, WL_THREAD_INDEX, axis)) && !is_passed(c, size)
               ? size
               : NULL;
}

WlTerm *wl_guessed_block(WlLaunchCase *c)
{
    WlTerm *guessed = NULL;
    for (guint axis = 0; axis < 3 && !guessed; axis++)
        guessed = guessed_axis(c, axis);
    return guessed;
}

/* Of a block with two such axes, too little is known to run it. */
static gboolean has_known_shape(const WlLaunchCase *c)
{
    return !!guessed_axis(c, 0) + !!guessed_axis(c, 1) + !!guessed_axis(c, 2) <= 1;
}

static const WlSample *sample_of_mode(WlLaunchCase *c, const WlSample *round, guint wanted)
{
    WL_FOR_EACH(const WlTestedArgument, test, c->summary->tested, wl_span_all(c->summary->tested)) {
        WlTerm *input = wl_argument_value(c, &test->part).term;
        input = input && !wl_is_float(input) ? wl_plain_integer(c, input) : NULL;
        if (input && input->kind == WL_TERM_SYMBOL && input->roles & WL_ROLE_INPUT &&
            !(input->roles & ADDRESSES) && !wl_shapes_launch(c, input) &&
            wl_value_in(c, round, input) != test->value && wanted-- == 0)
            return wl_sample_changing(c, round, input, test->value);
    }
    return NULL;
}

/* The round sample, with the inputs of `count` at `value` and the others as they are. */
static const WlPath *vary(WlLaunchCase *c, const WlSample *round, const GPtrArray *counts,
                          const GArray *values)
{
    const WlPath *path = c->alternative->path;
    for (guint i = 0; i < c->inputs->len; i++) {
        guint index;
        const gboolean is_count =
            g_ptr_array_find((GPtrArray *)counts, c->inputs->pdata[i], &index);
        path = fix(c, path, c->inputs->pdata[i],
                   is_count ? g_array_index(values, gint64, index)
                            : wl_value_in(c, round, c->inputs->pdata[i]));
    }
    return path;
}

/* A value that was lost may have been padded or checked, unless the kernel's own guard expects any.
 */
static gboolean is_ordinary(const WlLaunchCase *c, WlTerm *count)
{
    gboolean is_guarded = FALSE;
    for (guint axis = 0; axis < 3; axis++) {
        const WlGuard *guard = &c->guards[axis];
        is_guarded |= guard->count && !wl_equals(guard->per_block, 0) &&
                      wl_equals(guard->per_turn, 0) &&
                      !(count->symbols & ~(guard->count->symbols | guard->per_block->symbols));
    }
    return is_guarded || !(count->roles & (WL_ROLE_LOST | WL_ROLE_CUT_SHORT));
}

static void add_counts(const WlLaunchCase *c, WlTerm *count, const WlTerm *unit, gint64 value,
                       GPtrArray *counts, GArray *values)
{
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    if (is_ordinary(c, count))
        wl_term_symbols(c->terms, count, WL_ROLE_INPUT | WL_ROLE_LOST | WL_ROLE_DECLARED, symbols);
    /* A product of such numbers is still ragged, and still a multiple of any packet. */
    const gint64 each = symbols->len > 1 ? 20 : value;
    for (guint i = 0; i < symbols->len; i++) {
        WlTerm *symbol = symbols->pdata[i];
        if (!(symbol->roles & ADDRESSES) && !g_ptr_array_find(counts, symbol, NULL) &&
            !(unit && wl_term_contains(c->terms, (WlTerm *)unit, symbol))) {
            g_ptr_array_add(counts, symbol);
            g_array_append_val(values, each);
        }
    }
}

static gboolean is_minimum(G_GNUC_UNUSED gpointer data, WlTerm *part)
{
    return part->kind == WL_TERM_MIN && !(part->roles & WL_ROLE_LEGAL_BLOCK);
}

static gboolean is_quotient(G_GNUC_UNUSED gpointer data, WlTerm *part)
{
    return (part->kind == WL_TERM_QUOTIENT || part->kind == WL_TERM_SHIFT_RIGHT) &&
           wl_is_constant(part->operands[1]) &&
           wl_interval_within(part->operands[1]->range,
                              (WlInterval){1, part->kind == WL_TERM_QUOTIENT ? 4096 : 12});
}

/* What a count of packets divides by, which is taken to be exact. */
static gint64 packet_of(const WlLaunchCase *c, WlTerm *count)
{
    const WlTerm *inner = wl_term_find(c->terms, count, WL_ROLE_SYMBOLS, is_quotient, NULL);
    const gint64 by = inner ? (gint64)inner->operands[1]->range.min : 1;
    return inner && inner->kind == WL_TERM_SHIFT_RIGHT ? (gint64)1 << by : by;
}

/* Of a sum, such as `last - first`, only the largest input moves. */
static void add_ragged_counts(WlLaunchCase *c, const WlSample *round, WlTerm *dividend,
                              WlTerm *divisor, GPtrArray *counts, GArray *values)
{
    const gint64 unit = wl_value_in(c, round, divisor), packet = packet_of(c, dividend);
    const WlTerm *sum = wl_core(dividend);
    WlTerm *largest = NULL;
    for (guint i = 0; sum->kind == WL_TERM_SUM && i < sum->addend_count; i++) {
        WlTerm *addend = sum->addends[i].term;
        if (!(addend->symbols & divisor->symbols) &&
            (!largest || wl_value_in(c, round, addend) > wl_value_in(c, round, largest)))
            largest = addend;
    }
    if (is_ordinary(c, dividend))
        add_counts(c, largest ? largest : dividend, divisor, (unit + unit / 2) * packet, counts,
                   values);
}

static const WlSample *ragged_sample(WlLaunchCase *c, const WlSample *round)
{
    g_autoptr(GPtrArray) counts = g_ptr_array_new();
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(gint64));
    for (guint axis = 0; axis < 3; axis++) {
        /* Three quarters of a cap and a little: no power of two, and no whole warps. */
        WlTerm *capped = wl_term_find(c->terms, c->block[axis], WL_ROLE_SYMBOLS, is_minimum, NULL);
        if (capped && !(capped->roles & WL_ROLE_SELECT))
            add_counts(c, capped, NULL, round->block[axis] * 9 / 32 + 12, counts, values);
    }
    for (guint axis = 0; axis < 3; axis++) {
        g_autoptr(GPtrArray) divisions = wl_divisions_of(c, c->event->grid[axis]);
        for (guint i = 0; i < divisions->len; i++) {
            const WlOrigin *division = divisions->pdata[i];
            WlTerm *dividend = wl_plain_integer(c, division->operands[0]),
                   *divisor = wl_plain_integer(c, division->operands[1]);
            const gint64 unit = wl_value_in(c, round, divisor),
                         padded = wl_value_in(c, round, dividend);
            const gboolean rounds_up =
                unit > 1 && padded > 0 &&
                ((padded + 1) % unit == 0 || wl_is_float(division->term) ||
                 round->grid[axis] > padded / unit ||
                 wl_core(wl_ideal(c->terms, c->grid[axis]))->kind == WL_TERM_SUM);
            if (rounds_up && dividend->symbols)
                add_ragged_counts(c, round, dividend, divisor, counts, values);
        }
    }
    return counts->len ? sample_on(c, vary(c, round, counts, values), (WlPreference){.usual = 2048})
                       : NULL;
}

static const WlSample *sample_past_cap(WlLaunchCase *c, const WlSample *round)
{
    for (guint axis = 0; axis < 3; axis++) {
        const WlTerm *capped =
            wl_term_find(c->terms, c->grid[axis], WL_ROLE_SYMBOLS, is_minimum, NULL);
        if (!capped)
            continue;
        const gint64 a = wl_value_in(c, round, capped->operands[0]),
                     b = wl_value_in(c, round, capped->operands[1]);
        WlTerm *wanted = capped->operands[a > b];
        g_autoptr(GPtrArray) counts = g_ptr_array_new();
        g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(gint64));
        const gint64 factor =
            MIN(a, b) > 0 ? (gint64)1 << g_bit_storage(2 * (MAX(a, b) / MIN(a, b))) : 0;
        if (factor == 0 || factor > 1 << 19)
            continue;
        add_counts(c, wanted, NULL, 2048 * factor, counts, values);
        if (counts->len == 1)
            return sample_on(c, vary(c, round, counts, values), (WlPreference){.usual = 2048});
    }
    return NULL;
}

const WlSample *wl_sample(WlLaunchCase *c, WlSampleKind kind)
{
    if (c->has_sought[kind] || !c->summary || c->is_hurried)
        return c->usual_samples[kind];
    c->has_sought[kind] = TRUE;
    if (kind == WL_SAMPLE_ROUND)
        return c->usual_samples[kind] =
                   c->row->flags & WL_CASE_FEASIBLE && has_known_shape(c) ? round_sample(c) : NULL;
    /* A check that was not followed may let only round sizes through. */
    const WlSample *round = wl_sample(c, WL_SAMPLE_ROUND);
    if (!round || c->inputs->len == 0 || c->samples_loosely ||
        (c->row->doubted && c->row->doubt.line))
        return NULL;
    return c->usual_samples[kind] = kind == WL_SAMPLE_RAGGED        ? ragged_sample(c, round)
                                    : !c->summary->threads_interact ? NULL
                                    : kind == WL_SAMPLE_PAST_CAP
                                        ? sample_past_cap(c, round)
                                        : sample_of_mode(c, round, kind - WL_SAMPLE_FIRST_MODE);
}

void wl_use_round_sample(WlLaunchCase *c, const WlSample *round)
{
    memset(c->has_sought, 0, sizeof c->has_sought);
    memset(c->usual_samples, 0, sizeof c->usual_samples);
    c->has_sought[WL_SAMPLE_ROUND] = TRUE;
    c->usual_samples[WL_SAMPLE_ROUND] = round;
}

static guint64 hash_of_sample(WlLaunchCase *c, const WlSample *sample, guint64 hash)
{
    if (!sample)
        return hash;
    const guint parts = c->summary->parts->len;
    hash = XXH3_64bits_withSeed(sample->grid, offsetof(WlSample, values) - offsetof(WlSample, grid),
                                hash);
    for (guint i = 0; i < parts; i++) {
        const WlObject *buffer = sample->buffers[i];
        const gconstpointer identity[] = {buffer ? buffer->allocation.site.node : NULL,
                                          buffer ? buffer->variable : NULL};
        hash = XXH3_64bits_withSeed(identity, sizeof identity, hash);
    }
    return XXH3_64bits_withSeed(sample->values, parts * sizeof *sample->values, hash);
}

guint64 wl_hash_of_samples(WlLaunchCase *c)
{
    const gconstpointer identity[] = {c->summary, c->event->at.node,
                                      GUINT_TO_POINTER(c->row->flags)};
    guint64 hash = XXH3_64bits(identity, sizeof identity);
    for (WlSampleKind kind = WL_SAMPLE_ROUND; kind <= WL_SAMPLE_SECOND_MODE; kind++)
        hash = hash_of_sample(c, wl_sample(c, kind), hash);
    for (guint i = 0; i < c->inputs->len; i++)
        hash = XXH3_64bits_withSeed(&((const WlTerm *)c->inputs->pdata[i])->roles, sizeof(guint32),
                                    hash);
    return hash;
}

const char *wl_words_for_inputs(WlLaunchCase *c, const WlSample *sample)
{
    return wl_words_for_symbols(c, sample->path, wl_inputs_of(c));
}

const char *wl_words_for_shape(WlLaunchCase *c, const gint64 axes[3])
{
    const char *shape = wl_words(c->verdicts, "%jd", axes[0]);
    for (guint axis = 1; axis < 3 && axes[axis] * axes[2] > 1; axis++)
        shape = wl_words(c->verdicts, "%s x %jd", shape, axes[axis]);
    return shape;
}
