#include "launch/samples.h"

#include "engine/terms/rewrite.h"
#include "engine/terms/witness.h"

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
        if (((const WlTerm *)c->inputs->pdata[i])->roles & WL_ROLE_ADDRESSES)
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
        WlTerm *term = wl_argument_value(c, wl_part_at(c, i)).term;
        add_inputs(c, term);
        const WlObject *buffer = term && wl_part_at(c, i)->type->kind == WL_TYPE_POINTER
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
        WlTerm *term = wl_argument_value(c, wl_part_at(c, i)).term;
        value->buffer_bytes = WL_UNKNOWN;
        if (term && wl_part_at(c, i)->type->kind == WL_TYPE_POINTER) {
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
        WlTerm *given =
            i < c->event->argument_count
                ? wl_launch_argument(c->event, i).term
                : wl_argument_value(c, wl_part_at(c, i - c->event->argument_count)).term;
        given = given && !wl_is_float(given) && !(given->roles & WL_ROLE_ADDRESSES)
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

/* Whether a record that is passed whole holds `count`, even in a member that the kernel ignores. */
static gboolean is_member_of_argument(const WlLaunchCase *c, const WlTerm *count)
{
    if (count->kind != WL_TERM_SYMBOL || !wl_is_stored(count))
        return FALSE;
    const WlObject *record = wl_pointee(c->machine, count->operands[0]).object;
    for (guint i = 0; record && i < c->event->argument_count; i++)
        if (c->event->arguments[i].term->object == record)
            return TRUE;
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
            rounding.is_given =
                is_argument(c, sample, rounding.count, dividend->symbols & ~divisor->symbols,
                            &rounding.term) ||
                is_member_of_argument(c, rounding.term);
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
                       : wl_part_at(c, i)->type->kind == WL_TYPE_INTEGER && value->is_known
                           ? wl_argument_value(c, wl_part_at(c, i)).term
                           : NULL;
        const WlInterval range = size ? wl_range_in(c->alternative, size) : wl_point(0);
        if (range.min <= MOST_ITEMS && size &&
            (value->buffer ? value->buffer_bytes / 4
                           : wl_value_in(c, sample, wl_ideal(c->terms, size))) > MOST_ITEMS)
            return FALSE;
    }
    return threads <= MOST_ITEMS ||
           (double)c->row->blocks.min * (double)c->row->threads.range.min > MOST_ITEMS / 2.0;
}

static WlSample *new_sample(WlLaunchCase *c)
{
    const guint parts = c->summary->parts->len;
    WlSample *sample =
        g_malloc0(sizeof *sample + parts * (sizeof *sample->values + sizeof *sample->buffers));
    sample->mode = c->run_mode;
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

const WlSample *wl_sample_on(WlLaunchCase *c, const WlPath *path, WlPreference preference)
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

const WlPath *wl_fix_input(const WlLaunchCase *c, const WlPath *path, WlTerm *input, WlWide value)
{
    const WlInterval range = path ? wl_path_range(c->terms, path, input) : WL_EVERYTHING;
    return path
               ? wl_path_narrow(c->terms, path, input, wl_point(CLAMP(value, range.min, range.max)))
               : NULL;
}

const WlSample *wl_sample_near(WlLaunchCase *c, WlWide usual)
{
    return wl_sample_on(c, c->alternative->path, (WlPreference){.usual = usual});
}

const WlSample *wl_sample_changing(WlLaunchCase *c, const WlSample *base, WlTerm *input,
                                   WlWide value)
{
    const WlPath *path = c->alternative->path;
    for (guint i = 0; i < c->inputs->len; i++)
        if (c->inputs->pdata[i] != input)
            path = wl_fix_input(c, path, c->inputs->pdata[i],
                                wl_value_in(c, base, c->inputs->pdata[i]));
    return wl_sample_on(c, path, (WlPreference){value, input, value});
}

const WlSample *wl_sample_scaled(WlLaunchCase *c, const WlSample *base, WlWide factor)
{
    const WlPath *path = c->alternative->path;
    for (guint i = 0; i < c->inputs->len; i++) {
        WlTerm *input = c->inputs->pdata[i];
        const gint64 value = wl_value_in(c, base, input);
        path = wl_fix_input(
            c, path, input,
            value == wl_value_in(c, wl_sample(c, WL_SAMPLE_ROUND), input) ? value * factor : value);
    }
    return wl_sample_on(c, path, (WlPreference){.usual = 2048});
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
