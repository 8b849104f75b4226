#include "engine/terms/problem.h"

#include <xxhash.h>

/* A term. The symbols come first, and any other term after its parts. It is hashed as bytes, and
 * so has no padding. */
typedef struct {
    WlInterval range, known;
    WlWide offset;
    gint64 scale;
    guint32 kind, link_count;
} Part;

/* The links of each part follow those of the one before. Last come those to the conditions. */
typedef struct {
    gint64 factor, part;
} Link;

typedef struct {
    WlProblem *problem;
    guint32 clock;
} Listing;

static void add_part(const Listing *l, WlTerm *term, WlWide offset, gint64 scale)
{
    const Part part = {term->range, term->known, offset,
                       scale,       term->kind,  wl_term_part_count(term)};
    term->visited_at = l->clock;
    term->listed_as = l->problem->parts->len;
    g_array_append_val(l->problem->parts, part);
}

static void add_link(const Listing *l, const WlTerm *to, gint64 factor)
{
    g_array_append_vals(l->problem->links, &(Link){factor, to->listed_as}, 1);
}

static void add_term(const Listing *l, WlTerm *term)
{
    if (term->visited_at == l->clock)
        return;
    const guint count = wl_term_part_count(term);
    for (guint i = 0; i < count; i++)
        add_term(l, wl_term_part(term, i));
    for (guint i = 0; i < count; i++)
        add_link(l, wl_term_part(term, i), term->addends ? term->addends[i].factor : 0);
    add_part(l, term, term->offset, term->scale);
}

WlProblem wl_problem_new(WlTerms *terms, const WlPath *path, const GPtrArray *conditions,
                         const GPtrArray *symbols, const WlWide *wishes)
{
    WlProblem problem = {g_array_sized_new(FALSE, FALSE, sizeof(Part), 64),
                         g_array_sized_new(FALSE, FALSE, sizeof(Link), 64), symbols->len,
                         conditions->len};
    wl_path_activate(terms, path);
    const Listing listing = {&problem, ++terms->visit_clock};
    for (guint i = 0; i < symbols->len; i++)
        add_part(&listing, symbols->pdata[i], wishes[i], 0);
    for (guint i = 0; i < conditions->len; i++)
        add_term(&listing, conditions->pdata[i]);
    for (guint i = 0; i < conditions->len; i++)
        add_link(&listing, conditions->pdata[i], 0);
    return problem;
}

void wl_problem_clear(WlProblem *problem)
{
    g_array_unref(problem->parts);
    g_array_unref(problem->links);
}

WlDigest wl_problem_digest(const WlProblem *problem)
{
    const XXH128_hash_t hash =
        XXH3_128bits(problem->parts->data, problem->parts->len * sizeof(Part));
    return (WlDigest){hash.low64 ^
                          XXH3_64bits(problem->links->data, problem->links->len * sizeof(Link)),
                      hash.high64};
}

static void link_parts(WlTerms *terms, WlTerm *term, WlTerm *all, const Link *links, guint count)
{
    if (term->kind == WL_TERM_SUM) {
        term->addends = wl_arena_new(&terms->arena, WlAddend, count);
        term->addend_count = count;
    }
    for (guint i = 0; i < count; i++) {
        WlTerm *part = &all[links[i].part];
        if (term->addends)
            term->addends[i] = (WlAddend){links[i].factor, part};
        else
            term->operands[i] = part;
        wl_term_inherit(term, part);
    }
}

const WlPath *wl_problem_build(const WlProblem *problem, WlTerms *terms, GPtrArray *conditions,
                               GPtrArray *symbols)
{
    WlTerm *all = wl_arena_new(&terms->arena, WlTerm, problem->parts->len);
    const Link *links = (const Link *)problem->links->data;
    for (guint i = 0; i < problem->parts->len; i++) {
        const Part *part = &g_array_index(problem->parts, Part, i);
        all[i] = (WlTerm){.range = part->range,
                          .known = part->known,
                          .offset = part->offset,
                          .scale = part->scale,
                          .kind = part->kind,
                          .id = ++terms->count,
                          .weight = 1};
        link_parts(terms, &all[i], all, links, part->link_count);
        links += part->link_count;
        if (i < problem->symbol_count) {
            all[i].symbols = G_GUINT64_CONSTANT(1) << i % 64;
            g_ptr_array_add(symbols, &all[i]);
        }
    }
    for (guint i = 0; i < problem->condition_count; i++)
        g_ptr_array_add(conditions, &all[links[i].part]);
    /* The bounds already stand in the terms, so the path has only to say that there are some. */
    WlPath *path = wl_arena_new(&terms->arena, WlPath, 1);
    path->symbols = G_MAXUINT64;
    return terms->active_path = path;
}
