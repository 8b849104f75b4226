/* How a kernel divides its shared memory. */

#include "engine/terms/rewrite.h"
#include "launch/execution.h"
#include "rules/core/rule.h"

enum {
    /* Beyond this many accesses to `extern` arrays, a kernel has shown how it means them. */
    MOST_EXTERN_ACCESSES = 200,
    EXTERN_ALIGN = 16, /* the start of such an array is aligned to this at least */
};

typedef struct {
    WlTerms *terms;
    const WlTerm *second; /* the axis of threadIdx that is 1, or NULL */
    guint32 zeroed;       /* the roles that are 0 */
} Thread;

static WlTerm *at_thread(gpointer data, WlTerm *part)
{
    const Thread *thread = data;
    if (!(part->roles & thread->zeroed))
        return part;
    return part->kind == WL_TERM_SYMBOL ? wl_constant(thread->terms, part == thread->second) : NULL;
}

static WlTerm *for_thread(Thread thread, WlTerm *term)
{
    return wl_rewrite(thread.terms, thread.terms, term, at_thread, &thread);
}

/* Where an access begins: with all but the kernel's sizes at 0. */
static WlTerm *start_of(WlMachine *m, const WlEvent *access)
{
    const guint32 sizes = WL_ROLE_ARGUMENT | WL_ROLE_BLOCK_SIZE | WL_ROLE_GRID_SIZE;
    return for_thread((Thread){m->terms, NULL, WL_ROLE_SYMBOLS & ~sizes}, access->offset);
}

/* Some thread may do each: only conditions that are the same for all threads can keep them apart.
 */
static gboolean can_both_happen(WlMachine *m, const WlEvent *a, const WlEvent *b)
{
    const WlPath *both = a->path;
    for (const WlPath *step = b->path; step && both; step = step->parent)
        if (step->condition && !(step->condition->roles & WL_ROLE_THREAD))
            both = wl_path_assume(m->terms, both, step->condition);
    return both != NULL;
}

static const char *name_of(const WlObject *object)
{
    return wl_module_string(object->module, object->variable->name);
}

static gboolean is_read_later(const GPtrArray *accesses, guint after, const WlObject *array)
{
    for (guint i = after + 1; i < accesses->len; i++) {
        const WlEvent *access = accesses->pdata[i];
        if (access->object == array)
            return access->kind == WL_EVENT_READ;
    }
    return FALSE;
}

static void report_alias(WlVerdicts *verdicts, const WlObject *a, const WlObject *b)
{
    const gboolean in_order = a->variable->order <= b->variable->order;
    const WlObject *first = in_order ? a : b, *second = in_order ? b : a;
    const WlNode declaration = {.place = second->variable->place};
    WlVerdict *verdict =
        wl_verdict(verdicts, WL_LEVEL_WARNING, (WlSite){second->module, &declaration},
                   "extern __shared__ arrays '%s' and '%s' start at the same address, and "
                   "overwrite each other",
                   name_of(first), name_of(second));
    wl_verdict_note(verdicts, verdict,
                    wl_record_place(verdicts->facts, first->module, first->variable->place), FALSE,
                    "'%s' is declared here", name_of(first));
    wl_verdict_cure(verdicts, verdict,
                    "declare one array, and make '%s' a pointer past the end of '%s'",
                    name_of(second), name_of(first));
}

/* A buffer may be cleared in wide elements, and then be used in narrow ones. */
static gboolean clears_for(const WlEvent *first, const WlEvent *second)
{
    return first->value && wl_is_constant(first->value) && first->size > second->size;
}

/* One array is written, then another over the same start, and then the first is read again. */
static void examine_aliases(WlMachine *m, G_GNUC_UNUSED const WlKernel *row, WlVerdicts *verdicts)
{
    g_autoptr(GPtrArray) accesses = g_ptr_array_new();
    WL_FOR_EACH(WlEvent, event, m->trace->events, wl_span_all(m->trace->events))
        if (wl_is_access(event) && wl_is_extern_shared(event->object) &&
            !(event->flags & WL_EVENT_UNSURE) && accesses->len < MOST_EXTERN_ACCESSES)
            g_ptr_array_add(accesses, event);
    for (guint later = 0; later < accesses->len; later++) {
        const WlEvent *second = accesses->pdata[later];
        for (guint earlier = 0; second->kind != WL_EVENT_READ && earlier < later; earlier++) {
            const WlEvent *first = accesses->pdata[earlier];
            if (first->kind != WL_EVENT_READ && first->object != second->object &&
                !g_str_equal(name_of(first->object), name_of(second->object)) &&
                !clears_for(first, second) && is_read_later(accesses, later, first->object) &&
                start_of(m, first) == start_of(m, second) && can_both_happen(m, first, second))
                report_alias(verdicts, first->object, second->object);
        }
    }
}

const WlRule wl_rule_shared_extern_alias = {
    .id = "shared-extern-alias",
    .level = WL_LEVEL_WARNING,
    .examine_kernel = examine_aliases,
};

static void report_misalignment(WlVerdicts *verdicts, const WlEvent *cast, WlWide offset,
                                const char *setting)
{
    const guint align = cast->type->align, past = (guint)((offset % align + align) % align);
    WlVerdict *verdict = wl_verdict(
        verdicts, WL_LEVEL_WARNING, cast->site,
        "%sshared address cast to '%s' is %u byte%s past a multiple of %u, which that type needs",
        setting, wl_module_string(cast->site.module, cast->type->name), past, past == 1 ? "" : "s",
        align);
    wl_verdict_cure(
        verdicts, verdict,
        "round the offset up to a multiple of %u, or carve the most strictly aligned type first",
        align);
}

/* Whether `thread` surely reaches the cast, and does not test the address first. */
static gboolean is_reached(Thread thread, const WlEvent *cast)
{
    for (const WlPath *step = cast->path; step; step = step->parent)
        if (step->condition && (step->condition->roles & WL_ROLE_OBJECT ||
                                wl_equals(for_thread(thread, step->condition), 0)))
            return FALSE;
    return TRUE;
}

static void examine_casts(WlMachine *m, const WlKernel *row, WlVerdicts *verdicts)
{
    WL_FOR_EACH(const WlEvent, cast, m->trace->events, wl_span_all(m->trace->events)) {
        if (cast->kind != WL_EVENT_CAST)
            continue;
        const guint32 base = MAX(cast->object->variable->align,
                                 wl_is_extern_shared(cast->object) ? EXTERN_ALIGN : 1);
        /* An array that comes first starts at 0, whatever its own alignment. */
        const guint32 align =
            row->shared.count == 1 ? cast->type->align : MIN(cast->type->align, base);
        for (int axis = -1; axis < 2; axis++) {
            const Thread thread = {m->terms, axis < 0 ? NULL : m->builtins[WL_THREAD_INDEX][axis],
                                   WL_ROLE_THREAD | WL_ROLE_TURN | WL_ROLE_UNROLLED};
            const WlLinear offset = wl_linear(for_thread(thread, cast->offset));
            if (offset.scale % align == 0 && offset.offset % align != 0 && is_reached(thread, cast))
                report_misalignment(verdicts, cast, offset.offset, "");
        }
    }
}

/* Dynamic shared memory is carved by the sizes of one launch. */
static void examine_carving(WlLaunchCase *c)
{
    const WlSample *sample = wl_sample(c, WL_SAMPLE_ROUND);
    WlExecution *x =
        c->summary->threads_interact && sample->bytes > 0 ? wl_execute_first(c, sample) : NULL;
    for (guint i = 0; x && i < x->event_count; i++) {
        const WlEvent *cast = &x->events[i];
        if (cast->kind == WL_EVENT_CAST && wl_is_extern_shared(cast->object) &&
            cast->type->align <= EXTERN_ALIGN && wl_is_constant(cast->offset) &&
            wl_activity_of(x, cast)->yes)
            report_misalignment(c->verdicts, cast, cast->offset->range.min,
                                wl_words_for_inputs(c, sample));
    }
}

const WlRule wl_rule_shared_misaligned = {
    .id = "shared-misaligned",
    .level = WL_LEVEL_WARNING,
    .examine = examine_carving,
    .examine_kernel = examine_casts,
    .runs_kernel = TRUE,
};
