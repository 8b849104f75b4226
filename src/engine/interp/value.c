#include "engine/interp/value.h"

#include "engine/terms/algebra.h"
#include "engine/terms/rewrite.h"
#include "engine/trace/trace.h"

/* More than anyone reads, and than any wrapper chain needs. */
enum {
    MAX_ORIGINS = 200
};

const WlOrigin *wl_origin_new(WlTerms *terms, WlOrigin origin)
{
    WlOrigin *copy = wl_arena_new(&terms->arena, WlOrigin, 1);
    *copy = origin;
    for (guint i = 0; i < 2; i++)
        copy->marks |= origin.sources[i] ? origin.sources[i]->marks : 0;
    return copy;
}

const WlOrigin *wl_origin_both(WlTerms *terms, const WlOrigin *a, const WlOrigin *b)
{
    if (!a || !b || a == b)
        return a ? a : b;
    return wl_origin_new(terms, (WlOrigin){.kind = WL_ORIGIN_BOTH, .sources = {a, b}});
}

const WlOrigin *wl_origin_mark(WlTerms *terms, const WlOrigin *origin, guint marks)
{
    return wl_origin_new(terms,
                         (WlOrigin){.kind = WL_ORIGIN_BOTH, .marks = marks, .sources = {origin}});
}

static gboolean is_shared_address(G_GNUC_UNUSED gpointer data, WlTerm *part)
{
    return part->kind == WL_TERM_SYMBOL && part->object && wl_is_shared(part->object);
}

/* Two places in one shared array make one address. As a choice, a cursor that only some turns of a
 * loop advance would double the paths of every later access. */
static WlTerm *select_term(WlTerms *terms, WlTerm *condition, WlTerm *then, WlTerm *otherwise,
                           gboolean soft)
{
    if (then->roles & otherwise->roles & WL_ROLE_OBJECT &&
        wl_term_find(terms, then, WL_ROLE_OBJECT, is_shared_address, NULL)) {
        WlTerm *distance = wl_subtract(terms, then, otherwise);
        if (!(distance->roles & WL_ROLE_OBJECT))
            return wl_add(terms, otherwise,
                          wl_select(terms, condition, distance, wl_constant(terms, 0), soft));
    }
    return wl_select(terms, condition, then, otherwise, soft);
}

WlValue wl_value_select(WlTerms *terms, WlTerm *condition, WlValue then, WlValue otherwise,
                        gboolean soft)
{
    WlValue value = {select_term(terms, condition, then.term, otherwise.term, soft), then.origin};
    if (then.origin != otherwise.origin)
        value.origin = wl_origin_new(terms, (WlOrigin){.kind = WL_ORIGIN_CHOICE,
                                                       .operands = {condition},
                                                       .sources = {then.origin, otherwise.origin}});
    return value;
}

GPtrArray *wl_origins_on_path(WlTerms *terms, const WlPath *path, const WlOrigin *origin)
{
    GPtrArray *found = g_ptr_array_new();
    const WlOrigin *queue[MAX_ORIGINS];
    const guint32 clock = ++terms->origin_clock;
    guint count = origin != NULL;
    queue[0] = origin;
    for (guint next = 0; next < count; next++) {
        origin = queue[next];
        WlInterval choice = {0, 1};
        if (origin->kind == WL_ORIGIN_CHOICE)
            choice = wl_path_range(terms, path, origin->operands[0]);
        else if (origin->kind != WL_ORIGIN_BOTH)
            g_ptr_array_add(found, (gpointer)origin);

        for (guint i = 0; i < 2; i++) {
            WlOrigin *source = (WlOrigin *)origin->sources[i];
            if (source && source->queued_at != clock && count < MAX_ORIGINS &&
                (i == 0 ? choice.max == 1 : choice.min == 0)) {
                source->queued_at = clock;
                queue[count++] = source;
            }
        }
    }
    return found;
}
