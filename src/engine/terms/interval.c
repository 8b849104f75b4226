#include "engine/terms/interval.h"

static gboolean is_open(WlWide end)
{
    return end >= WL_INFINITY || end <= -WL_INFINITY;
}

/* An end beyond the far side stays a true bound just inside it, so no open interval is a point. */
static WlInterval bounded(WlWide min, WlWide max)
{
    return (WlInterval){CLAMP(min, -WL_INFINITY, WL_INFINITY - 1),
                        CLAMP(max, 1 - WL_INFINITY, WL_INFINITY)};
}

static WlWide magnitude(WlInterval a)
{
    return MAX(ABS(a.min), ABS(a.max));
}

static WlInterval corners(WlInterval a, WlInterval b, WlWide (*operation)(WlWide, WlWide))
{
    const WlWide first = operation(a.min, b.min), second = operation(a.max, b.min);
    WlWide min = MIN(first, second), max = MAX(first, second);
    if (!wl_is_point(b)) {
        const WlWide third = operation(a.min, b.max), fourth = operation(a.max, b.max);
        min = MIN(min, MIN(third, fourth));
        max = MAX(max, MAX(third, fourth));
    }
    return bounded(min, max);
}

WlInterval wl_interval_of_type(guint bits, gboolean is_signed)
{
    const WlWide count = (WlWide)1 << MIN(bits, 96);
    return is_signed ? (WlInterval){-count / 2, count / 2 - 1} : (WlInterval){0, count - 1};
}

WlWide wl_floor_divide(WlWide dividend, WlWide divisor)
{
    const WlWide quotient = dividend / divisor;
    return quotient - (quotient * divisor != dividend && (dividend < 0) != (divisor < 0));
}

WlInterval wl_interval_add(WlInterval a, WlInterval b)
{
    return bounded(is_open(a.min) || is_open(b.min) ? -WL_INFINITY : a.min + b.min,
                   is_open(a.max) || is_open(b.max) ? WL_INFINITY : a.max + b.max);
}

static WlWide product(WlWide a, WlWide b)
{
    WlWide result;
    if (__builtin_mul_overflow(a, b, &result))
        return (a < 0) != (b < 0) ? -WL_INFINITY : WL_INFINITY;
    return result;
}

WlInterval wl_interval_multiply(WlInterval a, WlInterval b)
{
    return corners(a, b, product);
}

static WlWide quotient(WlWide a, WlWide b)
{
    if (is_open(a))
        return b < 0 ? -a : a;
    return a / b;
}

WlInterval wl_interval_divide(WlInterval a, WlInterval b)
{
    const WlInterval negative = {b.min, MIN(b.max, -1)}, positive = {MAX(b.min, 1), b.max};
    if (wl_is_empty(negative) && wl_is_empty(positive))
        return WL_EVERYTHING;
    WlInterval result = corners(a, wl_is_empty(positive) ? negative : positive, quotient);
    if (!wl_is_empty(negative))
        result = wl_interval_hull(result, corners(a, negative, quotient));
    /* The stand-in for an open end divides to less than the values beyond it would. */
    return magnitude(b) >= WL_INFINITY ? wl_interval_hull(result, wl_point(0)) : result;
}

WlInterval wl_interval_remainder(WlInterval a, WlInterval b)
{
    const WlWide largest = magnitude(b);
    if (largest == 0)
        return WL_EVERYTHING;
    if (wl_is_point(b) && magnitude(a) < WL_INFINITY && a.min / largest == a.max / largest)
        return (WlInterval){a.min % largest, a.max % largest};
    if (a.min >= 0 && a.max < b.min)
        return a;
    return (WlInterval){CLAMP(a.min, 1 - largest, 0), CLAMP(a.max, 0, largest - 1)};
}

/* A count outside the type is undefined, so any result will do. */
static WlInterval powers_of_two(WlInterval count)
{
    return (WlInterval){(WlWide)1 << CLAMP(count.min, 0, 63), (WlWide)1 << CLAMP(count.max, 0, 63)};
}

WlInterval wl_interval_shift_left(WlInterval a, WlInterval count)
{
    return wl_interval_multiply(a, powers_of_two(count));
}

static WlWide floor_quotient(WlWide a, WlWide b)
{
    return is_open(a) ? quotient(a, b) : wl_floor_divide(a, b);
}

WlInterval wl_interval_shift_right(WlInterval a, WlInterval count)
{
    return corners(a, powers_of_two(count), floor_quotient);
}

/* All the values with no more bits than those of `a` and `b`. */
static WlInterval same_width(WlInterval a, WlInterval b)
{
    const WlInterval both = wl_interval_hull(a, b);
    WlWide power = 1;
    while (power <= magnitude(both))
        power *= 2;
    return bounded(both.min < 0 ? -power : 0, power - 1);
}

WlInterval wl_interval_and(WlInterval a, WlInterval b)
{
    if (wl_is_point(a) && wl_is_point(b))
        return wl_point(a.min & b.min);
    /* A mask of the high bits rounds down, which keeps order. */
    if (wl_is_point(b) && b.min < 0 && (-b.min & (-b.min - 1)) == 0 && magnitude(a) < WL_INFINITY)
        return (WlInterval){a.min & b.min, a.max & b.min};
    if (a.min < 0 && b.min < 0)
        return (WlInterval){same_width(a, b).min, MAX(a.max, b.max)};
    return (WlInterval){0, MIN(a.min < 0 ? b.max : a.max, b.min < 0 ? a.max : b.max)};
}

WlInterval wl_interval_or(WlInterval a, WlInterval b)
{
    if (wl_is_point(a) && wl_is_point(b))
        return wl_point(a.min | b.min);
    const gboolean natural = a.min >= 0 && b.min >= 0;
    return (WlInterval){natural ? MAX(a.min, b.min) : MIN(a.min, b.min), same_width(a, b).max};
}

WlInterval wl_interval_xor(WlInterval a, WlInterval b)
{
    return wl_is_point(a) && wl_is_point(b) ? wl_point(a.min ^ b.min) : same_width(a, b);
}

WlInterval wl_interval_wrap(WlInterval a, WlInterval type)
{
    if (wl_interval_within(a, type))
        return a;
    if (magnitude(a) >= WL_INFINITY)
        return type;
    const WlWide period = type.max - type.min + 1;
    const WlWide shift = wl_floor_divide(a.min - type.min, period) * period;
    return a.max - shift <= type.max ? (WlInterval){a.min - shift, a.max - shift} : type;
}

WlInterval wl_interval_unscale(WlInterval product, WlWide factor)
{
    if (factor < 0)
        return wl_interval_unscale((WlInterval){-product.max, -product.min}, -factor);
    return (WlInterval){-floor_quotient(-product.min, factor), floor_quotient(product.max, factor)};
}
