/* A launch with a number for every input, under which its kernel can be run. */
#pragma once

#include "engine/terms/witness.h"
#include "engine/trace/trace.h"
#include "launch/launch.h"

/* What the kernel gets for one of its summary's parts. */
typedef struct {
    gboolean is_known;
    union {
        gint64 value; /* of a pointer: its offset in the buffer, or 0 for null */
        double real;
    };
    gint64 buffer;       /* numbered from 1, in the order of the parts; 0 for any other value */
    gint64 buffer_bytes; /* WL_UNKNOWN unless the source shows them */
} WlSampledValue;

/* A grid axis that is a count, divided by `unit` and rounded up. */
typedef struct {
    gint64 count, unit; /* both 0 if the axis is no such thing */
    WlTerm *term;       /* of the count */
    gboolean is_given;  /* the count is one of the kernel's arguments */
    gboolean is_tight;  /* a count that divides gets no spare block */
} WlRounding;

struct WlSample {
    const WlPath *path; /* on which every input is one number */
    gint64 grid[3], block[3], bytes;
    WlSampledValue *values;
    const WlObject **buffers; /* by part; NULL for those that are no pointer to a known object */
    WlRounding rounding[3];
    WlRunMode mode;
};

typedef enum {
    /* The values that the source supplies. Other inputs are equal powers of two, which suits any
     * tile and any relation between them. */
    WL_SAMPLE_ROUND,
    /* The same, but with a count that does not divide where the grid rounds up, and that stays
     * below a cap on the block. */
    WL_SAMPLE_RAGGED,
    WL_SAMPLE_PAST_CAP, /* the same, but with a count that passes a cap on the grid twice over */
    /* The same, but with an argument at the first or second constant that the kernel tests for. */
    WL_SAMPLE_FIRST_MODE,
    WL_SAMPLE_SECOND_MODE,
} WlSampleKind;

/* NULL if there is no valid launch of that kind, or it would be the round one. Borrowed. */
const WlSample *wl_sample(WlLaunchCase *c, WlSampleKind kind);

/* The inputs that `path` leaves open are chosen by `preference`. NULL if `path` is, or if no valid
 * launch has such inputs. */
const WlSample *wl_sample_on(WlLaunchCase *c, const WlPath *path, WlPreference preference);
/* `path`, which may be NULL, with `input` as near to `value` as its range allows. */
const WlPath *wl_fix_input(const WlLaunchCase *c, const WlPath *path, WlTerm *input, WlWide value);

/* These three give NULL if no valid launch has such inputs. In the first, all are near `usual`. */
const WlSample *wl_sample_near(WlLaunchCase *c, WlWide usual);
/* `base`, with one input near `value`. */
const WlSample *wl_sample_changing(WlLaunchCase *c, const WlSample *base, WlTerm *input,
                                   WlWide value);
/* `base`, with all the inputs multiplied that have the values of the round sample. */
const WlSample *wl_sample_scaled(WlLaunchCase *c, const WlSample *base, WlWide factor);

/* The input that is the block's only unknown size, if the kernel is not given it too; else NULL.
 * Nothing then shows which sizes the kernel expects. */
WlTerm *wl_guessed_block(WlLaunchCase *c);
/* For wl_sample(), which keeps the result. */
const WlSample *wl_choose_round_sample(WlLaunchCase *c);
/* Makes `round` the round sample, from which the others follow. */
void wl_use_round_sample(WlLaunchCase *c, const WlSample *round);
/* A copy to change, which belongs to `c`. */
WlSample *wl_sample_copy(WlLaunchCase *c, const WlSample *sample);

/* The unknown symbols of the launch's sizes and arguments. Borrowed. */
const GPtrArray *wl_inputs_of(WlLaunchCase *c);

gboolean wl_shapes_launch(const WlLaunchCase *c, const WlTerm *input);

/* The cap in a size, such as `min(n, 1024)`, or NULL. */
WlTerm *wl_minimum_in(WlTerms *terms, WlTerm *term);

/* WL_UNKNOWN if `term` is not one number there. */
gint64 wl_value_in(const WlLaunchCase *c, const WlSample *sample, WlTerm *term);

/* Of all that the runs of the kernel under the usual samples depend on, and that describes them. */
guint64 wl_hash_of_samples(WlLaunchCase *c);

/* `with n = 300, `, or nothing if the source supplies every value. */
const char *wl_words_for_inputs(WlLaunchCase *c, const WlSample *sample);

/* `32 x 8` */
const char *wl_words_for_shape(WlLaunchCase *c, const gint64 axes[3]);

static inline gint64 wl_sample_threads(const WlSample *sample)
{
    return sample->block[0] * sample->block[1] * sample->block[2];
}

/* Of the sizes and the arguments, as the kernel sees them. */
guint64 wl_hash_of_values(const WlLaunchCase *c, const WlSample *sample, guint64 seed);
