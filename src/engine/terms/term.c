#include "engine/terms/term.h"

/* Bounds the recursion of everything that walks terms. */
enum {
    MAX_DEPTH = 160
};

WlTerms *wl_terms_new(void)
{
    WlTerms *terms = g_new0(WlTerms, 1);
    terms->bucket_count = 512;
    terms->buckets = g_new0(WlBucket, terms->bucket_count);
    terms->derived = g_ptr_array_new();
    terms->path_clock = 1;

    return terms;
}

void wl_terms_free(WlTerms *terms)
{
    wl_arena_clear(&terms->arena);
    g_free(terms->buckets);
    g_ptr_array_unref(terms->derived);
    g_free(terms);
}

void wl_term_inherit(WlTerm *term, const WlTerm *part)
{
    term->roles |= part->roles;
    term->symbols |= part->symbols;
    term->depth = MAX(term->depth, part->depth + 1);
    term->weight = MIN(term->weight + part->weight, G_MAXINT32 / 2);
}

static WlInterval truth(gboolean can_be_false, gboolean can_be_true)
{
    return (WlInterval){!can_be_false, can_be_true};
}

static WlInterval scaled(WlInterval a, gint64 scale)
{
    return scale == 1 ? a : wl_interval_multiply(a, wl_point(scale));
}

static WlInterval binary_range(WlTermKind kind, WlInterval a, WlInterval b)
{
    switch (kind) {
    case WL_TERM_PRODUCT:
        return wl_interval_multiply(a, b);
    case WL_TERM_QUOTIENT:
        return wl_interval_divide(a, b);
    case WL_TERM_REMAINDER:
        return wl_interval_remainder(a, b);
    case WL_TERM_SHIFT_LEFT:
        return wl_interval_shift_left(a, b);
    case WL_TERM_SHIFT_RIGHT:
        return wl_interval_shift_right(a, b);
    case WL_TERM_AND:
        return wl_interval_and(a, b);
    case WL_TERM_OR:
        return wl_interval_or(a, b);
    case WL_TERM_XOR:
        return wl_interval_xor(a, b);
    case WL_TERM_MAX:
        return (WlInterval){MAX(a.min, b.min), MAX(a.max, b.max)};
    default:
        return (WlInterval){MIN(a.min, b.min), MIN(a.max, b.max)};
    }
}

typedef WlInterval (*RangeOf)(gpointer, WlTerm *);

/* The most that `count * size` can be, where `count` says how often `size` fits a budget. */
static WlWide most_that_fits(WlTerm *count, WlTerm *size, RangeOf range_of, gpointer data)
{
    const WlInterval sizes = range_of(data, size);
    if (count->kind == WL_TERM_QUOTIENT) {
        const WlLinear divisor = wl_linear(count->operands[1]);
        if (divisor.core == size && divisor.offset == 0 && divisor.scale > 0)
            return MAX(range_of(data, count->operands[0]).max, 0) / divisor.scale;
    } else if ((count->kind == WL_TERM_MIN || count->kind == WL_TERM_MAX) && count->weight < 32) {
        const WlWide a = most_that_fits(count->operands[0], size, range_of, data),
                     b = most_that_fits(count->operands[1], size, range_of, data);
        if (count->kind == WL_TERM_MIN && (sizes.min >= 0 || range_of(data, count).min >= 0))
            return MAX(MIN(a, b), 0);
        return MAX(a, b);
    }
    return wl_interval_multiply(range_of(data, count), sizes).max;
}

static WlInterval product_range(const WlTerm *product, WlInterval range, RangeOf range_of,
                                gpointer data)
{
    WlTerm *a = product->operands[0], *b = product->operands[1];
    /* The count is made from the size, so it is the younger. */
    if (a->symbols & b->symbols)
        range.max = MIN(range.max, most_that_fits(b, a, range_of, data));
    return range;
}

WlInterval wl_term_range(const WlTerm *term, WlInterval (*range_of)(gpointer, WlTerm *),
                         gpointer data)
{
    if (term->kind == WL_TERM_CONSTANT)
        return wl_point(term->offset);
    if (term->kind == WL_TERM_SYMBOL)
        return term->range;
    if (wl_is_float(term))
        return WL_EVERYTHING;
    WlInterval a = range_of(data, wl_term_part(term, 0));
    if (wl_is_empty(a))
        return a;

    switch (term->kind) {
    case WL_TERM_LINEAR:
        return wl_interval_add(scaled(a, term->scale), wl_point(term->offset));
    case WL_TERM_SUM:
        a = scaled(a, term->addends[0].factor);
        for (guint i = 1; i < term->addend_count; i++) {
            const WlInterval next = range_of(data, term->addends[i].term);
            if (wl_is_empty(next))
                return next;
            a = wl_interval_add(a, scaled(next, term->addends[i].factor));
        }
        return a;
    case WL_TERM_WRAP:
        return wl_interval_wrap(a, wl_interval_of_type(term->scale, term->offset != 0));
    case WL_TERM_SELECT:
        if (wl_is_point(a))
            return range_of(data, term->operands[a.min ? 1 : 2]);
        return wl_interval_hull(range_of(data, term->operands[1]),
                                range_of(data, term->operands[2]));
    case WL_TERM_NATURAL:
        return truth(a.min < 0, a.max >= 0);
    case WL_TERM_ZERO:
    case WL_TERM_NOT:
        return truth(a.min != 0 || a.max != 0, a.min <= 0 && a.max >= 0);
    default: {
        const WlInterval b = range_of(data, term->operands[1]);
        if (wl_is_empty(b))
            return b;
        a = binary_range(term->kind, a, b);
        return term->kind == WL_TERM_PRODUCT ? product_range(term, a, range_of, data) : a;
    }
    }
}

static WlInterval range_anywhere(G_GNUC_UNUSED gpointer data, WlTerm *term)
{
    return term->range;
}

static guint64 mix(guint64 hash, guint64 value)
{
    hash = (hash ^ value) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
    return hash ^ (hash >> 29);
}

/* What tells a term from the others. Most are looked up far more often than they are made, and a
 * whole term takes long to clear. */
typedef struct {
    WlWide offset;
    gint64 scale;
    WlTerm *operands[3];
    WlAddend *addends;
    guint16 kind, addend_count;
} Shape;

/* Of ids, never of addresses, so that every run makes the same terms in the same order. */
static guint32 hash_shape(const Shape *shape)
{
    guint64 hash = mix(mix(shape->kind, (guint64)shape->scale), (guint64)shape->offset);
    for (guint i = 0; i < 3 && shape->operands[i]; i++)
        hash = mix(hash, shape->operands[i]->id);
    for (guint i = 0; i < shape->addend_count; i++)
        hash = mix(mix(hash, shape->addends[i].term->id), (guint64)shape->addends[i].factor);
    return (guint32)hash;
}

static gboolean has_shape(const WlTerm *a, const Shape *b)
{
    if (a->kind != b->kind || a->scale != b->scale || a->offset != b->offset ||
        a->addend_count != b->addend_count)
        return FALSE;
    for (guint i = 0; i < a->addend_count; i++)
        if (a->addends[i].term != b->addends[i].term ||
            a->addends[i].factor != b->addends[i].factor)
            return FALSE;
    return a->operands[0] == b->operands[0] && a->operands[1] == b->operands[1] &&
           a->operands[2] == b->operands[2];
}

static WlTerm *youngest_part(const Shape *shape)
{
    WlTerm *part = shape->addend_count ? shape->addends[shape->addend_count - 1].term : NULL;
    for (guint i = 0; i < 3 && shape->operands[i]; i++)
        if (!part || shape->operands[i]->id > part->id)
            part = shape->operands[i];
    return part;
}

/* The table of a long run outgrows the CPU's cache. So a term's first user hangs on the term
 * itself, and buckets hold hashes, which spares a look at the terms that differ. */
static WlTerm *find(const WlTerms *terms, const Shape *shape)
{
    const WlTerm *part = youngest_part(shape);
    if (part && (!part->first_user || has_shape(part->first_user, shape)))
        return part->first_user;
    const guint32 hash = hash_shape(shape);
    for (guint32 at = hash;; at++) {
        const WlBucket *bucket = &terms->buckets[at & (terms->bucket_count - 1)];
        if (!bucket->term || (bucket->hash == hash && has_shape(bucket->term, shape)))
            return bucket->term;
    }
}

static void put_in_bucket(WlTerms *terms, WlBucket entry)
{
    guint32 at = entry.hash;
    while (terms->buckets[at & (terms->bucket_count - 1)].term)
        at++;
    terms->buckets[at & (terms->bucket_count - 1)] = entry;
}

static void remember(WlTerms *terms, const Shape *shape, WlTerm *term)
{
    WlTerm *part = youngest_part(shape);
    if (part && !part->first_user) {
        part->first_user = term;
        return;
    }
    if (++terms->filled > terms->bucket_count / 2) {
        g_autofree WlBucket *old = terms->buckets;
        const guint32 old_count = terms->bucket_count;
        terms->bucket_count *= 4;
        terms->buckets = g_new0(WlBucket, terms->bucket_count);
        for (guint32 i = 0; i < old_count; i++)
            if (old[i].term)
                put_in_bucket(terms, old[i]);
    }
    put_in_bucket(terms, (WlBucket){term, hash_shape(shape)});
}

/* A term that is not counted yet. One that is dropped leaves its room to the next. */
static WlTerm *draft(WlTerms *terms, const Shape *shape)
{
    WlTerm *term = terms->spare_term ? g_steal_pointer(&terms->spare_term)
                                     : wl_arena_new(&terms->arena, WlTerm, 1);
    term->offset = shape->offset;
    term->scale = shape->scale;
    memcpy(term->operands, shape->operands, sizeof term->operands);
    term->addends = shape->addends;
    term->kind = shape->kind;
    term->addend_count = shape->addend_count;
    term->weight = 1;
    return term;
}

static WlTerm *admit(WlTerms *terms, WlTerm *term)
{
    term->id = ++terms->count;
    term->known = term->range;
    for (guint i = 0; i < 3 && term->operands[i]; i++)
        term->newest = MAX(term->newest, term->operands[i]->newest);
    for (guint i = 0; i < term->addend_count; i++)
        term->newest = MAX(term->newest, term->addends[i].term->newest);
    if (term->addend_count)
        term->addends = memcpy(wl_arena_new(&terms->arena, WlAddend, term->addend_count),
                               term->addends, sizeof(WlAddend) * term->addend_count);
    return term;
}

static WlTerm *stand_in_for(WlTerms *terms, const WlTerm *too_deep)
{
    /* A long sum of floats still depends on every addend. */
    if (too_deep->kind == WL_TERM_OPAQUE && too_deep->tag < WL_REAL_SELECT && too_deep->operands[1])
        return wl_real_of(terms, WL_REAL_OTHER,
                          wl_symbol_of(terms, too_deep->operands[0], too_deep->operands[1],
                                       too_deep->tag, WL_ROLE_LOST, WL_EVERYTHING, NULL),
                          NULL, NULL);
    if (wl_is_float(too_deep))
        return wl_real_unknown(terms, WL_ROLE_LOST);
    WlTerm *symbol = wl_symbol(terms, WL_ROLE_LOST | WL_ROLE_CUT_SHORT, too_deep->range, NULL);
    symbol->is_too_deep = symbol->kind == WL_TERM_SYMBOL;
    return symbol;
}

static WlTerm *add(WlTerms *terms, const Shape *shape)
{
    WlTerm *term = draft(terms, shape);
    term->range = wl_term_range(term, range_anywhere, NULL);
    const gboolean shows_a_cut =
        term->kind == WL_TERM_WRAP && term->operands[0]->kind == WL_TERM_CONSTANT;
    if (wl_is_constant(term) && term->kind != WL_TERM_CONSTANT && !shows_a_cut) {
        terms->spare_term = term;
        return wl_constant(terms, term->range.min);
    }

    term->roles = (term->kind == WL_TERM_SELECT ? WL_ROLE_SELECT : 0) |
                  (term->kind == WL_TERM_WRAP ? WL_ROLE_WRAP : 0);
    for (guint i = 0, count = wl_term_part_count(term); i < count; i++)
        wl_term_inherit(term, wl_term_part(term, i));
    if (term->depth > MAX_DEPTH)
        return stand_in_for(terms, term);
    remember(terms, shape, admit(terms, term));
    return term;
}

static WlTerm *intern(WlTerms *terms, const Shape *shape)
{
    WlTerm *term = find(terms, shape);
    return term ? term : add(terms, shape);
}

WlTerm *wl_term_make(WlTerms *terms, WlTermKind kind, WlTerm *a, WlTerm *b, WlTerm *c, gint64 scale,
                     WlWide offset)
{
    return intern(terms, &(Shape){offset, scale, {a, b, c}, .kind = kind});
}

WlTerm *wl_term_make_sum(WlTerms *terms, WlAddend *addends, guint count)
{
    return intern(terms, &(Shape){.addends = addends, .kind = WL_TERM_SUM, .addend_count = count});
}

WlTerm *wl_constant(WlTerms *terms, WlWide value)
{
    const gboolean small = value >= 0 && value < (WlWide)G_N_ELEMENTS(terms->small);
    if (small && terms->small[value])
        return terms->small[value];
    WlTerm *term = wl_term_make(terms, WL_TERM_CONSTANT, NULL, NULL, NULL, 0, value);
    if (small)
        terms->small[value] = term;
    return term;
}

WlTerm *wl_real(WlTerms *terms, double value)
{
    gint64 bits;
    memcpy(&bits, &value, sizeof bits);
    return wl_term_make(terms, WL_TERM_REAL, NULL, NULL, NULL, bits, 0);
}

WlTerm *wl_real_of(WlTerms *terms, gint64 tag, WlTerm *a, WlTerm *b, WlTerm *c)
{
    return terms->any_float ? terms->any_float
                            : wl_term_make(terms, WL_TERM_OPAQUE, a, b, c, tag, 0);
}

WlTerm *wl_real_unknown(WlTerms *terms, guint32 roles)
{
    return terms->any_float ? terms->any_float
                            : wl_real_of(terms, WL_REAL_OTHER,
                                         wl_symbol(terms, roles, WL_EVERYTHING, NULL), NULL, NULL);
}

double wl_real_value(const WlTerm *term)
{
    double value;
    memcpy(&value, &term->scale, sizeof value);
    return value;
}

static WlTerm *add_symbol(WlTerms *terms, const Shape *shape, guint32 roles, WlInterval range,
                          const char *name)
{
    WlTerm *symbol = draft(terms, shape);
    symbol->range = range;
    admit(terms, symbol);
    symbol->roles = roles;
    symbol->name = name;
    symbol->symbols = G_GUINT64_CONSTANT(1) << (mix(0, symbol->id) % 64);
    symbol->birth = terms->birth;
    return symbol;
}

WlTerm *wl_symbol(WlTerms *terms, guint32 roles, WlInterval range, const char *name)
{
    if (wl_is_point(range))
        return wl_constant(terms, range.min);
    WlTerm *symbol = add_symbol(terms, &(Shape){.kind = WL_TERM_SYMBOL}, roles, range, name);
    symbol->newest = symbol->id;
    return symbol;
}

WlTerm *wl_symbol_of(WlTerms *terms, WlTerm *first, WlTerm *second, gint64 tag, guint32 roles,
                     WlInterval range, const char *name)
{
    const Shape shape = {range.max, tag, {first, second}, .kind = WL_TERM_SYMBOL};
    WlTerm *term = find(terms, &shape);
    if (term)
        return term;
    term = add_symbol(terms, &shape, roles, range, name);
    remember(terms, &shape, term);
    g_ptr_array_add(terms->derived, term);
    return term;
}
