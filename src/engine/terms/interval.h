/* Intervals of mathematical integers. Every operation holds all results, and is exact on points. */
#pragma once

#include <glib.h>

typedef __int128 WlWide;

/* An end that reaches this is open. */
#define WL_INFINITY ((WlWide)1 << 100)

/* Empty if min > max. */
typedef struct {
    WlWide min, max;
} WlInterval;

#define WL_EVERYTHING ((WlInterval){-WL_INFINITY, WL_INFINITY})

static inline WlInterval wl_point(WlWide value)
{
    return (WlInterval){value, value};
}

static inline gboolean wl_is_point(WlInterval a)
{
    return a.min == a.max;
}

static inline gboolean wl_is_empty(WlInterval a)
{
    return a.min > a.max;
}

static inline gboolean wl_interval_within(WlInterval inner, WlInterval outer)
{
    return inner.min >= outer.min && inner.max <= outer.max;
}

static inline WlInterval wl_interval_meet(WlInterval a, WlInterval b)
{
    return (WlInterval){MAX(a.min, b.min), MIN(a.max, b.max)};
}

static inline WlInterval wl_interval_hull(WlInterval a, WlInterval b)
{
    return (WlInterval){MIN(a.min, b.min), MAX(a.max, b.max)};
}

WlInterval wl_interval_of_type(guint bits, gboolean is_signed);

/* Rounding towards minus infinity; `divisor` is not 0. */
WlWide wl_floor_divide(WlWide dividend, WlWide divisor);

WlInterval wl_interval_add(WlInterval a, WlInterval b);
WlInterval wl_interval_multiply(WlInterval a, WlInterval b);
/* As in C. A divisor of 0 ends the program, so it adds nothing to the result. */
WlInterval wl_interval_divide(WlInterval a, WlInterval b);
WlInterval wl_interval_remainder(WlInterval a, WlInterval b);
WlInterval wl_interval_shift_left(WlInterval a, WlInterval count);
WlInterval wl_interval_shift_right(WlInterval a, WlInterval count);
WlInterval wl_interval_and(WlInterval a, WlInterval b);
WlInterval wl_interval_or(WlInterval a, WlInterval b);
WlInterval wl_interval_xor(WlInterval a, WlInterval b);
/* Conversion to the integer type whose values are `type`. */
WlInterval wl_interval_wrap(WlInterval a, WlInterval type);

/* The x for which `factor` * x lies in `product`; `factor` is not 0. */
WlInterval wl_interval_unscale(WlInterval product, WlWide factor);
