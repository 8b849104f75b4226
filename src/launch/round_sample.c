/* Chooses the sample from which the others follow: equal powers of two that suit the launch. */

#include "launch/samples.h"

#include "engine/terms/rewrite.h"

/* The power of two that is nearest to `usual`, if the range has one. */
static const WlPath *fix_near(const WlLaunchCase *c, const WlPath *path, WlTerm *input,
                              WlWide usual)
{
    const WlInterval range = path ? wl_path_range(c->terms, path, input) : WL_EVERYTHING;
    while (usual > MAX(range.max, 1))
        usual /= 2;
    while (usual > 0 && usual < MIN(range.min, G_MAXINT64))
        usual *= 2;
    return wl_fix_input(c, path, input, usual);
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

static WlWide wanted_value(const WlLaunchCase *c, WlTerm *input, WlWide small, WlWide usual)
{
    for (guint axis = 0; axis < 3; axis++)
        if ((wl_unwrapped(c->block[axis]) == input && axis > 0 &&
             !wl_reads_axis(c, WL_THREAD_INDEX, axis)) ||
            (wl_unwrapped(c->grid[axis]) == input && axis > 0 &&
             !wl_reads_axis(c, WL_BLOCK_INDEX, axis) && wl_is_stored(input)))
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
    return wl_sample_on(c, path, (WlPreference){.usual = usual});
}

/* Among many checks the search may fall back on 1, with which no loop turns twice. */
static gboolean is_degenerate(WlLaunchCase *c, const WlSample *sample, const WlSample *loose)
{
    enum {
        TANGLED_CONDITIONS = 12
    };
    if (!loose || !c->summary->threads_interact ||
        c->alternative->conditions->len < TANGLED_CONDITIONS)
        return FALSE;
    for (guint i = 0; i < c->inputs->len; i++) {
        WlTerm *input = c->inputs->pdata[i];
        if (wl_value_in(c, sample, input) == 1 && wl_value_in(c, loose, input) > 2 &&
            wl_shapes_launch(c, input))
            return TRUE;
    }
    return FALSE;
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
    c->samples_loosely = !sample || is_degenerate(c, sample, loose);
    return c->samples_loosely ? loose : sample;
}

static gboolean is_passed(const WlLaunchCase *c, WlTerm *input)
{
    for (guint i = 0; i < c->summary->parts->len; i++) {
        WlTerm *argument = wl_argument_value(c, wl_part_at(c, i)).term;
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
    return is_open && (axis == 0 || wl_reads_axis(c, WL_THREAD_INDEX, axis)) && !is_passed(c, size)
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

const WlSample *wl_choose_round_sample(WlLaunchCase *c)
{
    return c->row->flags & WL_CASE_FEASIBLE && has_known_shape(c) ? round_sample(c) : NULL;
}
