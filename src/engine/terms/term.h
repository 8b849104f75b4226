/* Symbolic values. A term is an expression over symbols, in mathematical integers: C's widths
 * appear as explicit wraps, and signed arithmetic is taken not to overflow. Terms are simplified as
 * they are made and stored once, so equal pointers mean equal values. A condition is a term that is
 * 0 or 1.
 *
 * All terms belong to a WlTerms and are freed with it. */
#pragma once

#include "engine/terms/arena.h"
#include "engine/terms/interval.h"

typedef struct WlTerm WlTerm;
typedef struct WlPath WlPath;

typedef enum {
    WL_TERM_CONSTANT, /* `offset` */
    WL_TERM_SYMBOL,
    WL_TERM_LINEAR, /* `scale` * a + `offset`, where a is neither constant nor linear */
    WL_TERM_SUM, /* of two or more `addends`: by id, without a common factor, the first positive */
    WL_TERM_PRODUCT,
    WL_TERM_QUOTIENT,
    WL_TERM_REMAINDER,
    WL_TERM_SHIFT_LEFT,
    WL_TERM_SHIFT_RIGHT,
    WL_TERM_AND,
    WL_TERM_OR,
    WL_TERM_XOR,
    WL_TERM_MIN,
    WL_TERM_MAX,
    WL_TERM_WRAP, /* a, converted to `bits` bits, signed if `offset`. Kept even around a constant
                   */
    /* a ? b : c. If `is_soft`, the source supplies neither arm for sure. */
    WL_TERM_SELECT,
    WL_TERM_NATURAL, /* a >= 0 */
    WL_TERM_ZERO,    /* a == 0 */
    WL_TERM_BOTH,    /* conditions a and b */
    WL_TERM_NOT,

    /* Floats matter only on their way back to an integer, as in `ceil(n / 256.0)`. */
    WL_TERM_REAL,  /* the double with these `bits` */
    WL_TERM_RATIO, /* a / b, exactly */
    /* Any other float. Its operands and `tag` only say what it was made from, so that two such
     * floats can be told apart. */
    WL_TERM_OPAQUE,
} WlTermKind;

/* What a symbol stands for. A term has the roles of all its parts. */
typedef enum {
    /* A value that whoever runs the program is free to choose: a parameter of an entry point, or
     * what a known source such as a file or the command line gives. */
    WL_ROLE_INPUT = 1 << 0,
    /* A value that the program computes, but that was forgotten or is not modelled. */
    WL_ROLE_LOST = 1 << 1,
    WL_ROLE_KERNEL_QUERY = 1 << 2, /* the runtime's answer to what a kernel may be given */
    WL_ROLE_DECLARED = 1 << 3,     /* an input that takes every value of its range */
    WL_ROLE_TURN = 1 << 4,         /* the number of a loop's turn */
    WL_ROLE_UNROLLED = 1 << 5,     /* the same, in a loop that the compiler unrolls */
    WL_ROLE_STATUS = 1 << 6,       /* what a call of the CUDA runtime returned */
    WL_ROLE_TARGET = 1 << 7,       /* a device's limit: `data` holds a gint64 for each target */
    WL_ROLE_HARDWARE = 1 << 8,     /* a figure of the device that the targets do not give */
    WL_ROLE_LEGAL_BLOCK = 1 << 9,  /* a block size that the runtime chose */
    WL_ROLE_HOST_THREAD = 1 << 10, /* OpenMP's thread number */
    WL_ROLE_EARLIER_OPT_IN = 1 << 11,
    WL_ROLE_POINTER = 1 << 12,
    WL_ROLE_OBJECT = 1 << 13,   /* the address of the WlObject `object` */
    WL_ROLE_FUNCTION = 1 << 14, /* the address of the WlRoutine `data` */
    WL_ROLE_THREAD = 1 << 15,   /* an axis of threadIdx */
    WL_ROLE_BLOCK = 1 << 16,
    WL_ROLE_BLOCK_SIZE = 1 << 17,
    WL_ROLE_GRID_SIZE = 1 << 18,
    WL_ROLE_ARGUMENT = 1 << 19,    /* a kernel's parameter, or a scalar that was read from one */
    WL_ROLE_DEVICE_DATA = 1 << 20, /* what a kernel reads or loses track of, seen from its launch */
    WL_ROLE_CUT_SHORT = 1 << 21,   /* it would be known but for a budget */
    WL_ROLE_COMMAND_LINE = 1 << 22, /* an input from the program's arguments */
    WL_ROLE_FIRST_CALL = 1 << 23,   /* whether a function's statics still have their first values */
    WL_ROLE_EXCHANGED = 1 << 24,    /* what another thread gave, through shared memory or a warp */

    WL_ROLE_TENSOR_DATA = 1 << 25, /* the address of a PyTorch tensor's elements */
    WL_ROLE_SELECT = 1 << 26,      /* not a symbol's: the term has a WL_TERM_SELECT in it */
    WL_ROLE_WRAP = 1 << 27,
    WL_ROLE_SYMBOLS = WL_ROLE_SELECT - 1,
    WL_ROLE_ADDRESSES = WL_ROLE_POINTER | WL_ROLE_OBJECT | WL_ROLE_FUNCTION,
} WlRole;

typedef struct {
    gint64 factor;
    WlTerm *term;
} WlAddend;

struct WlTerm {
    WlInterval range; /* on any path */
    WlWide offset;
    union {
        gint64 scale;           /* of WL_TERM_LINEAR */
        gint64 bits;            /* of WL_TERM_WRAP and WL_TERM_REAL */
        gint64 is_soft;         /* of WL_TERM_SELECT */
        gint64 tag;             /* of WL_TERM_OPAQUE, and of a symbol from wl_symbol_of() */
        gint64 every_turn_runs; /* of a turn: each one that passes the loop's test is reached */
        gint64 event;       /* of what another thread gave: the index of that event in the trace */
        gint64 is_too_deep; /* of a symbol that stands for a term with too many levels to keep */
        gint64 parameter;   /* of the bytes of a kernel's parameter: its index */
    };
    WlTerm *operands[3];
    WlAddend *addends;
    guint16 kind, addend_count;
    guint32 roles, id;
    guint32 weight; /* its size as a tree, saturated */
    guint32 depth;
    guint32 newest;     /* the id of the youngest symbol that it was made from, or read through */
    guint64 symbols;    /* a bit per symbol, shared by many: no common bit, no common symbol */
    WlTerm *first_user; /* the first term of which it is the youngest part */

    /* Of symbols. */
    const char *name;
    gconstpointer birth; /* the terms' `birth` when it was made */
    guint32 first_read;  /* of a value in memory: one more than the count of unseen calls by then */
    /* A variable that held it, or held a copy of what it points to, was lost to an unseen call. */
    gboolean has_lost_copy;
    gpointer data;
    gpointer object; /* what it points to, once that is needed */

    /* Scratch of path.c, rewrite.c and problem.c. */
    WlInterval known, narrowed;
    guint32 narrowed_at, visited_at;
    union {
        WlTerm *image;
        guint32 listed_as;
    };
    WlTerm **leaves; /* its symbols, once they were asked for */
};

typedef struct {
    WlTerm *term; /* NULL if it is free */
    guint32 hash;
} WlBucket;

typedef struct {
    WlArena arena;
    WlBucket *buckets;
    guint32 bucket_count, filled, count;
    GPtrArray *derived; /* the symbols of wl_symbol_of() */
    WlTerm *small[257];
    WlTerm *any_float;   /* if not NULL, it stands for every float that is not known */
    gconstpointer birth; /* the call that is under way, which new symbols remember */
    const WlPath *active_path;
    WlTerm *spare_term; /* one that turned out to be a constant */
    WlPath *spare_step; /* one that turned out to narrow nothing */
    guint32 path_clock, visit_clock, origin_clock;
    /* The terms whose bounds changed last, by the clock of the change. */
    struct {
        guint64 symbols;
        guint32 id;
    } changes[64];
    guint64 work;             /* how many ranges were computed and terms rebuilt, for budgets */
    struct WlMemo *witnesses; /* shared with other runs; may be NULL */
} WlTerms;

WlTerms *wl_terms_new(void);
void wl_terms_free(WlTerms *terms);

WlTerm *wl_constant(WlTerms *terms, WlWide value);
WlTerm *wl_real(WlTerms *terms, double value);
double wl_real_value(const WlTerm *term);

/* A float that is only known by what it was made from; `b` and `c` may be NULL. */
WlTerm *wl_real_of(WlTerms *terms, gint64 tag, WlTerm *a, WlTerm *b, WlTerm *c);
WlTerm *wl_real_unknown(WlTerms *terms, guint32 roles);

/* The tags of wl_real_of() that are no WlOperator. */
enum {
    WL_REAL_SELECT = 100,
    WL_REAL_OTHER
};

/* A symbol unlike any other. `name` is borrowed, and may be NULL. */
WlTerm *wl_symbol(WlTerms *terms, guint32 roles, WlInterval range, const char *name);

/* The same symbol for the same `first`, `second` (either may be NULL), `tag` and range. */
WlTerm *wl_symbol_of(WlTerms *terms, WlTerm *first, WlTerm *second, gint64 tag, guint32 roles,
                     WlInterval range, const char *name);

static inline gboolean wl_is_float(const WlTerm *term)
{
    return term->kind >= WL_TERM_REAL;
}

static inline gboolean wl_is_constant(const WlTerm *term)
{
    return wl_is_point(term->range);
}

static inline gboolean wl_equals(const WlTerm *term, WlWide value)
{
    return term->range.min == value && term->range.max == value;
}

/* A term as `scale` * `core` + `offset`; a constant has no core. */
typedef struct {
    WlWide offset;
    gint64 scale;
    WlTerm *core;
} WlLinear;

static inline WlLinear wl_linear(WlTerm *term)
{
    if (wl_is_constant(term))
        return (WlLinear){.offset = term->range.min};
    if (term->kind == WL_TERM_LINEAR)
        return (WlLinear){term->offset, term->scale, term->operands[0]};
    return (WlLinear){.scale = 1, .core = term};
}

/* The `core` of a term that is not constant, such as the operand of a condition. */
static inline WlTerm *wl_core(WlTerm *term)
{
    return term->kind == WL_TERM_LINEAR ? term->operands[0] : term;
}

/* The parts of a term: its operands, or the terms of its addends. A symbol has none. */
static inline guint wl_term_part_count(const WlTerm *term)
{
    if (term->kind == WL_TERM_SUM)
        return term->addend_count;
    if (term->kind == WL_TERM_SYMBOL)
        return 0;
    return !!term->operands[0] + !!term->operands[1] + !!term->operands[2];
}

static inline WlTerm *wl_term_part(const WlTerm *term, guint index)
{
    return term->kind == WL_TERM_SUM ? term->addends[index].term : term->operands[index];
}

/* Gives a new term what it has from one of its parts. */
void wl_term_inherit(WlTerm *term, const WlTerm *part);

/* The range of `term`, from the range that `range_of` gives for each part. */
WlInterval wl_term_range(const WlTerm *term, WlInterval (*range_of)(gpointer, WlTerm *),
                         gpointer data);

/* For algebra.c: the stored term of this shape, with no simplification but folding. One that is too
 * deep to follow becomes a lost symbol with its range. */
WlTerm *wl_term_make(WlTerms *terms, WlTermKind kind, WlTerm *a, WlTerm *b, WlTerm *c, gint64 scale,
                     WlWide offset);
WlTerm *wl_term_make_sum(WlTerms *terms, WlAddend *addends, guint count);
