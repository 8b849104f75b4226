/* Which opt-in a launch has. Within its own run the order is known; any other run can have come
 * first. */
#include "engine/terms/rewrite.h"
#include "facts/record.h"
#include "launch/launch.h"
#include "launch/proof.h"

typedef struct {
    gconstpointer root;
    const WlRoutine *kernel; /* NULL if it could be any */
    gboolean allows_large_clusters;
    WlTargetSet targets; /* on which it may be accepted */
    gint64 bytes;
    WlPlace place;
} Setting;

struct WlEarlierOptIns {
    const WlAnalysisRequest *request;
    GArray *settings;
    void (*gather_others)(gpointer data); /* NULL once it was called */
    gpointer data;
};

WlEarlierOptIns *wl_earlier_opt_ins_new(const WlAnalysisRequest *request,
                                        void (*gather_others)(gpointer data), gpointer data)
{
    WlEarlierOptIns *earlier = g_new(WlEarlierOptIns, 1);
    *earlier =
        (WlEarlierOptIns){request, g_array_new(FALSE, FALSE, sizeof(Setting)), gather_others, data};
    return earlier;
}

void wl_earlier_opt_ins_free(WlEarlierOptIns *earlier)
{
    g_array_unref(earlier->settings);
    g_free(earlier);
}

typedef struct {
    WlEarlierOptIns *earlier;
    WlFacts *facts;
    gconstpointer root;
    const WlAttributeEvent *event;
} Collecting;

static gboolean is_recorded(const WlFacts *facts, const WlOptIn *row)
{
    WL_FOR_EACH(const WlOptIn, known, facts->opt_ins, wl_span_all(facts->opt_ins))
        if (known->kernel == row->kernel && known->targets == row->targets &&
            known->has_fallback == row->has_fallback &&
            memcmp(&known->place, &row->place, sizeof row->place) == 0 &&
            memcmp(&known->bytes.range, &row->bytes.range, sizeof(WlRange)) == 0)
            return TRUE;
    return FALSE;
}

static gboolean is_proven(const WlAlternative *alternative, const WlAttributeEvent *event)
{
    g_autoptr(WlDoubts) doubts = wl_doubts_new(alternative, &event->at, event->kernel);
    WlSite where;
    return !wl_doubts_concern(doubts, WL_OPERAND_BYTES, &event->bytes, 1, &where) &&
           wl_is_feasible(alternative);
}

static void record_opt_in(const Collecting *c, const WlAlternative *alternative, WlRange bytes)
{
    const WlAttributeEvent *event = c->event;
    const WlMoment blamed = wl_blame(alternative, event->at, event->kernel_origin, event->kernel);
    const gboolean may_be_refused =
        wl_range_in(alternative, event->accepted).min == 0 && bytes.min > 0;
    if (!blamed.routine->code->own ||
        (wl_range_in(alternative, event->accepted).min == 0 && !is_proven(alternative, event)))
        return;
    const WlModule *module = blamed.routine->code->module;
    GArray *variants = wl_kernels_variants(alternative->machine->setting->kernels, event->kernel);
    WL_FOR_EACH(const WlVariant, variant, variants, wl_span_all(variants)) {
        WlOptIn row;
        memset(&row, 0, sizeof row);
        row.targets = variant->targets & alternative->targets;
        row.bytes.range = bytes;
        row.kernel = variant->row;
        row.has_fallback = event->has_fallback;
        row.maybe_by_capability = may_be_refused && wl_may_depend_on_capability(alternative);
        row.place = wl_record_site(c->facts, (WlSite){module, blamed.node});
        row.function = wl_record_string(c->facts, module, blamed.routine->function->name);
        if (!row.targets || is_recorded(c->facts, &row))
            continue;
        row.bytes.trail = wl_record_trail(c->facts, alternative, event->bytes.origin);
        row.calls = wl_record_calls(c->facts, blamed.context);
        g_array_append_val(c->facts->opt_ins, row);
    }
}

static void collect(const WlAlternative *alternative, gpointer data)
{
    const Collecting *c = data;
    const WlAttributeEvent *event = c->event;
    const WlRange bytes =
        wl_operand_range(alternative, wl_operand_term(alternative, event->bytes.term, FALSE));
    const Setting setting = {
        c->root,
        event->kernel,
        FALSE,
        alternative->targets,
        bytes.min == bytes.max ? bytes.max : WL_UNBOUNDED,
        wl_record_site(c->facts, (WlSite){event->at.routine->code->module, event->at.node})};
    if (wl_range_in(alternative, event->accepted).max == 1)
        g_array_append_val(c->earlier->settings, setting);
    record_opt_in(c, alternative, bytes);
}

void wl_collect_opt_ins(WlEarlierOptIns *earlier, WlFacts *facts, WlMachine *m, gconstpointer root,
                        WlTargetSet targets)
{
    for (guint i = 0; i < m->attributes->len; i++) {
        const WlAttributeEvent *event = m->attributes->pdata[i];
        const Setting clusters = {.kernel = event->kernel, .allows_large_clusters = TRUE};
        const WlWanted bytes = {.term = event->bytes.term};
        if (event->allows_large_clusters)
            g_array_append_val(earlier->settings, clusters);
        else
            wl_each_alternative(m, &event->at, targets, &bytes, 1, 0, collect,
                                &(Collecting){earlier, facts, root, event});
    }
}

/* A template that nothing instantiates stands for all its instantiations. */
static gboolean is_same_kernel(const WlRoutine *a, const WlRoutine *b)
{
    if (wl_routine_is(a, WL_FUNCTION_PATTERN) || wl_routine_is(b, WL_FUNCTION_PATTERN))
        return g_str_equal(wl_routine_string(a, a->function->base_name),
                           wl_routine_string(b, b->function->base_name));
    return a == b ||
           (a->function->symbol && g_str_equal(wl_routine_string(a, a->function->symbol),
                                               wl_routine_string(b, b->function->symbol)));
}

static gboolean is_named_elsewhere(const WlAnalysisRequest *request, const WlRoutine *kernel)
{
    const char *name = wl_routine_string(kernel, kernel->function->base_name);
    return request->named_elsewhere && g_strv_contains(request->named_elsewhere, name);
}

/* Raises the case's opt-in to what each undecided arm of `value` allows. TRUE if one is not set in
 * this run. */
static gboolean read_opt_in(WlLaunchCase *c, WlTerm *value, guint *budget)
{
    const WlAlternative *alternative = c->alternative;
    if (value->kind == WL_TERM_SELECT && *budget > 0) {
        --*budget;
        const WlInterval condition = wl_range_in(alternative, value->operands[0]);
        const gboolean first = condition.max == 1 && read_opt_in(c, value->operands[1], budget);
        return (condition.min == 0 && read_opt_in(c, value->operands[2], budget)) || first;
    }
    if (value->roles == WL_ROLE_EARLIER_OPT_IN && value->kind == WL_TERM_SYMBOL)
        return TRUE;
    const WlInterval bytes = wl_range_in(alternative, value);
    c->row->opt_in = MAX(c->row->opt_in, wl_is_point(bytes) ? (gint64)bytes.max : WL_UNBOUNDED);
    return FALSE;
}

static gboolean read_own_run(WlLaunchCase *c)
{
    enum {
        MOST_CHOICES = 64
    };
    WlMachine *m = c->machine;
    const WlObject *object = g_hash_table_lookup(m->globals, c->kernel);
    if (!object)
        return TRUE;
    const WlValue value =
        wl_memory_read(&m->heap, c->event->memory, object, 0, &wl_long_type, NULL);
    g_autoptr(GPtrArray) calls = wl_origins_on_path(c->terms, c->alternative->path, value.origin);
    if (calls->len > 0)
        c->row->opt_in_place = wl_record_site(c->facts, ((const WlOrigin *)calls->pdata[0])->site);
    guint budget = MOST_CHOICES;
    return read_opt_in(c, wl_in_first_calls(c->alternative, value.term), &budget);
}

static gboolean may_need_opt_in(const WlLaunchCase *c)
{
    const WlInterval bytes = wl_range_in(c->alternative, c->bytes);
    return bytes.max > c->target->smem_per_block_static - c->static_shared ||
           c->event->cluster[0] || c->kernel->function->cluster[0];
}

void wl_describe_opt_in(WlLaunchCase *c, WlEarlierOptIns *earlier, gconstpointer root)
{
    WlCase *row = c->row;
    const gboolean is_known = c->kernel && !(wl_routine_is(c->kernel, WL_FUNCTION_PATTERN) &&
                                             c->machine->has_unresolved_call);
    /* Whoever defines a kernel that was not seen may opt it in there. */
    if (!is_known ||
        !(c->kernel->function->body || wl_routine_is(c->kernel, WL_FUNCTION_PATTERN)) ||
        is_named_elsewhere(earlier->request, c->kernel) ||
        wl_routine_is(c->event->at.routine, WL_FUNCTION_DAMAGED)) {
        row->opt_in = WL_UNBOUNDED;
        row->flags |= WL_CASE_NONPORTABLE_CLUSTER;
        return;
    }
    if (earlier->gather_others && may_need_opt_in(c)) {
        earlier->gather_others(earlier->data);
        earlier->gather_others = NULL;
    }
    row->opt_in = WL_UNKNOWN;
    const gboolean may_be_unset = read_own_run(c);
    WL_FOR_EACH(const Setting, setting, earlier->settings, wl_span_all(earlier->settings)) {
        if (setting->kernel && !is_same_kernel(setting->kernel, c->kernel))
            continue;
        if (setting->allows_large_clusters) {
            row->flags |= WL_CASE_NONPORTABLE_CLUSTER;
        } else if (!setting->kernel) {
            row->opt_in = WL_UNBOUNDED;
        } else if (may_be_unset && setting->targets & row->targets) {
            const gboolean raises = setting->root != root && setting->bytes > row->opt_in;
            row->opt_in = raises ? setting->bytes : row->opt_in;
            row->opt_in_place =
                raises || !row->opt_in_place.line ? setting->place : row->opt_in_place;
        }
    }
    if (may_be_unset && row->opt_in < c->target->smem_per_block_static - c->static_shared)
        row->opt_in = WL_UNKNOWN;
}
