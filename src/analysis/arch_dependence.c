#include "analysis/arch_dependence.h"

#include "facts/record.h"

enum {
    BLOCK,
    GRID,
    BYTES,
    KERNEL,
    OPERANDS,
    MOST_DEPTH = 12
};

/* A launch's operands, in a form that two runs can be compared by. */
typedef struct {
    WlPlace written;
    guint64 shapes[OPERANDS];
    gint64 values[OPERANDS];
    guint unknowns[OPERANDS]; /* a sum of the hashes of their names */
} Signature;

typedef struct {
    WlFacts *facts;
    GArray *signatures;
} Signing;

/* Unknowns are all alike, and sums and products do not depend on the order of their parts. */
static guint64 shape_of(const WlTerm *term, guint depth, guint *unknowns)
{
    if (wl_is_constant(term))
        return (guint64)term->range.min;
    if (term->kind == WL_TERM_SYMBOL && term->roles & WL_ROLE_FUNCTION)
        return g_str_hash(
            wl_routine_string(term->data, ((const WlRoutine *)term->data)->function->name));
    if (term->kind == WL_TERM_SYMBOL || depth == MOST_DEPTH || term->weight > 200) {
        *unknowns += term->kind == WL_TERM_SYMBOL && term->name ? g_str_hash(term->name) : 1;
        return G_MAXUINT32;
    }
    guint64 shape = term->kind == WL_TERM_LINEAR
                        ? (guint64)ABS(term->scale) * 31 + (guint64)term->offset
                        : term->kind;
    for (guint i = term->kind == WL_TERM_SELECT; i < wl_term_part_count(term); i++)
        shape += G_GUINT64_CONSTANT(0x9e3779b97f4a7c15) *
                 shape_of(wl_term_part(term, i), depth + 1, unknowns);
    return shape;
}

static void sign_operand(Signature *signature, guint operand, const WlValue *axes, guint count)
{
    signature->values[operand] = 1;
    for (guint axis = 0; axis < count; axis++) {
        const WlTerm *term = axes[axis].term;
        signature->shapes[operand] =
            signature->shapes[operand] * 1000003 + shape_of(term, 0, &signature->unknowns[operand]);
        const gboolean known = signature->values[operand] >= 0 && wl_is_constant(term) &&
                               term->range.min >= 0 && term->range.min < 1 << 20;
        signature->values[operand] =
            known ? signature->values[operand] * (gint64)term->range.min : WL_UNKNOWN;
    }
}

static void sign_run(WlMachine *m, G_GNUC_UNUSED gconstpointer root, gpointer data)
{
    const Signing *signing = data;
    for (guint i = 0; i < m->launches->len; i++) {
        const WlLaunchEvent *event = m->launches->pdata[i];
        Signature signature = {
            .written = wl_record_site(signing->facts,
                                      (WlSite){event->at.routine->code->module, event->at.node})};
        sign_operand(&signature, BLOCK, event->block, 3);
        sign_operand(&signature, GRID, event->grid, 3);
        sign_operand(&signature, BYTES, &event->bytes, 1);
        sign_operand(&signature, KERNEL, &event->kernel, 1);
        g_array_append_val(signing->signatures, signature);
    }
}

static GArray *signatures_of(WlRuns runs, WlFacts *facts, const WlRoutine *routine)
{
    Signing signing = {facts, g_array_new(FALSE, FALSE, sizeof(Signature))};
    runs.visit = sign_run;
    runs.data = &signing;
    wl_run_one(&runs, routine, WL_FOLLOW_ALL);
    return signing.signatures;
}

/* A device pass lacks the host functions that launch nothing, so it may know more or less of a
 * value than the host's. That is no disagreement, and it shows in what the value rests on. */
static gboolean differs(const Signature *host, const Signature *device, guint operand)
{
    return host->shapes[operand] != device->shapes[operand] &&
           host->unknowns[operand] == device->unknowns[operand];
}

static void mark(WlFacts *facts, const Signature *host, const Signature *device,
                 WlTargetSet targets)
{
    static const char *const names[] = {"block", "grid", "dynamic shared size", "kernel"};
    guint operand = 0;
    while (operand < OPERANDS && !differs(host, device, operand))
        operand++;
    WL_FOR_EACH(WlLaunch, launch, facts->launches, wl_span_all(facts->launches)) {
        if (operand == OPERANDS || memcmp(&launch->written, &host->written, sizeof(WlPlace)) != 0)
            continue;
        if (!launch->arch_dependent) {
            launch->host_value = host->values[operand];
            launch->device_value = device->values[operand];
            launch->arch_operand = wl_record_text(facts, names[operand]);
        }
        launch->arch_dependent |= targets;
    }
}

/* Runs that take different launches differ in their paths, which is what `__CUDA_ARCH__` is for. */
static void compare(WlFacts *facts, const GArray *host, const GArray *device, WlTargetSet targets)
{
    for (guint i = 0; i < host->len && host->len == device->len; i++) {
        const Signature *a = &g_array_index(host, Signature, i),
                        *b = &g_array_index(device, Signature, i);
        if (memcmp(&a->written, &b->written, sizeof(WlPlace)) == 0)
            mark(facts, a, b, targets);
    }
}

void wl_find_arch_dependence(WlRuns runs, const WlViews *views, WlFacts *facts)
{
    g_autoptr(GHashTable) on_host =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    for (const WlView *view = views->views + 1; view < views->views + views->count; view++) {
        const WlCode *code = &view->program->codes[0];
        for (guint i = 0; i < runs.part->routines->len &&
                          code->module != wl_translation_host(runs.request->unit);
             i++) {
            const WlRoutine *routine = runs.part->routines->pdata[i];
            const gboolean starts =
                routine->code == code && routine->effects & WL_EFFECT_OWN_LAUNCH &&
                !routine->callers &&
                !wl_routine_is(routine, WL_FUNCTION_DEVICE | WL_FUNCTION_KERNEL);
            const WlRoutine *host = starts ? wl_view_find(&views->views[0], routine) : NULL;
            if (!host)
                continue;
            if (!g_hash_table_contains(on_host, host))
                g_hash_table_insert(on_host, (gpointer)host, signatures_of(runs, facts, host));
            g_autoptr(GArray) device = signatures_of(runs, facts, routine);
            compare(facts, g_hash_table_lookup(on_host, host), device, view->targets);
        }
    }
}
