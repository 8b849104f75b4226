/* A log's figures in a unit's facts. A kernel's row is split by target, and so is each case and
 * opt-in that refers to it. */
#include "resources/ptxas_log.h"

static const WlPtxasRecord *find_record(const GArray *records, const WlTarget *target,
                                        gboolean linked)
{
    const WlPtxasRecord *found = NULL;
    WL_FOR_EACH(const WlPtxasRecord, record, (GArray *)records, wl_span_all(records)) {
        WlTarget built = {0};
        if (record->linked != linked ||
            (*record->target &&
             (!wl_target_parse_arch(record->target, &built, NULL) || built.arch != target->arch)))
            continue;
        if (*record->target && built.variant == target->code_variant)
            return record;
        found = record;
    }
    return found;
}

/* With one target, nvlink names none; it is then the one that ptxas named. */
static const WlPtxasRecord *find_linked(const GArray *records, const WlTarget *target,
                                        gboolean compiled)
{
    const WlPtxasRecord *linked = find_record(records, target, TRUE);
    return linked && (*linked->target || compiled || records->len == 1) ? linked : NULL;
}

static void take_record(WlKernel *kernel, const WlPtxasRecord *record)
{
    if (record->registers != WL_UNKNOWN)
        kernel->registers = (gint32)record->registers;
    if (record->shared != WL_UNKNOWN)
        kernel->static_shared = kernel->sure_static_shared = record->shared;
    if (record->frame != WL_UNKNOWN)
        kernel->frame = record->frame;
    if (record->spill_stores != WL_UNKNOWN)
        kernel->spill_stores = (gint32)record->spill_stores;
    if (record->spill_loads != WL_UNKNOWN)
        kernel->spill_loads = (gint32)record->spill_loads;
}

static void measure(WlKernel *kernel, const GArray *records, const WlTarget *target)
{
    const WlPtxasRecord *compiled = find_record(records, target, FALSE);
    const WlPtxasRecord *linked = find_linked(records, target, compiled != NULL);
    if (compiled)
        take_record(kernel, compiled);
    if (linked) {
        WlPtxasRecord record = *linked;
        /* From sm_90 on, nvlink counts the bytes that the driver reserves. */
        if (target->arch >= 900 && record.shared >= target->smem_reserved_per_block)
            record.shared -= target->smem_reserved_per_block;
        take_record(kernel, &record);
    }
}

static gboolean have_same_figures(const WlKernel *a, const WlKernel *b)
{
    return a->registers == b->registers && a->static_shared == b->static_shared &&
           a->sure_static_shared == b->sure_static_shared && a->frame == b->frame &&
           a->spill_stores == b->spill_stores && a->spill_loads == b->spill_loads;
}

/* Appends the rows that stand for `kernel`. */
static void split_kernel(const WlKernel *kernel, const GArray *records, const GArray *targets,
                         GArray *rows)
{
    const guint first = rows->len;
    for (guint i = 0; records && i < targets->len; i++) {
        if (!(kernel->targets >> i & 1))
            continue;
        WlKernel part = *kernel;
        part.targets = 0;
        measure(&part, records, &g_array_index(targets, WlTarget, i));
        guint row = first;
        while (row < rows->len && !have_same_figures(&g_array_index(rows, WlKernel, row), &part))
            row++;
        if (row == rows->len)
            g_array_append_val(rows, part);
        g_array_index(rows, WlKernel, row).targets |= (WlTargetSet)1 << i;
    }
    if (rows->len == first)
        g_array_append_val(rows, *kernel);
}

/* Appends a copy of `row`, a WlCase or a WlOptIn, for each part of its kernel that it meets.
 * `targets` and `kernel` point into `row`. */
static void split_user(gconstpointer row, WlTargetSet *targets, gint32 *kernel,
                       const WlFacts *facts, const WlSpan *parts, GArray *rows)
{
    const WlSpan span = *kernel < 0 ? (WlSpan){0} : parts[*kernel];
    const WlTargetSet all = *targets;
    if (span.count == 0)
        g_array_append_vals(rows, row, 1);
    for (guint i = 0; i < span.count; i++) {
        *kernel = (gint32)(span.first + i);
        *targets = span.count == 1 ? all : all & wl_facts_kernel(facts, *kernel)->targets;
        if (*targets || span.count == 1)
            g_array_append_vals(rows, row, 1);
    }
}

/* Empties a table, and returns what it held. */
static GArray *take_rows(GArray *table)
{
    GArray *rows = g_array_copy(table);
    g_array_set_size(table, 0);
    return rows;
}

/* Appends the names of the targets for which the log has no record, and returns how many it has. */
static guint list_unlogged(const WlKernel *kernel, const GArray *records, const GArray *targets,
                           GString *names)
{
    guint logged = 0;
    for (guint i = 0; i < targets->len; i++) {
        const WlTarget *target = &g_array_index(targets, WlTarget, i);
        if (!(kernel->targets >> i & 1))
            continue;
        if (find_record(records, target, FALSE) || find_linked(records, target, FALSE))
            logged++;
        else
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", target->name);
    }
    return logged;
}

char *wl_ptxas_log_explain(const WlPtxasLog *log, const WlFacts *facts, const WlKernel *kernel,
                           const GArray *targets)
{
    if (kernel->registers != WL_UNKNOWN || (kernel->flags & WL_KERNEL_PATTERN))
        return NULL;
    const char *name = wl_facts_string(facts, kernel->name);
    const GArray *records = wl_ptxas_log_find(log, wl_facts_string(facts, kernel->symbol));
    if (!records)
        return g_strdup_printf("the ptxas log lacks kernel '%s', so its registers are not checked",
                               name);
    if (records->len == 0)
        return g_strdup_printf(
            "the ptxas log's record of kernel '%s' is cut short or mixed with another, so its "
            "registers are not checked; build with make -O, Ninja or one job",
            name);
    g_autoptr(GString) unlogged = g_string_new(NULL);
    if (list_unlogged(kernel, records, targets, unlogged) > 0)
        return g_strdup_printf(
            "the ptxas log has records of kernel '%s' that disagree, so its registers are not "
            "checked; keep one build of one such kernel in the log",
            name);
    return g_strdup_printf("the ptxas log lacks kernel '%s' for %s, so its registers are not "
                           "checked there; name the log's targets with --arch",
                           name, unlogged->str);
}

void wl_ptxas_log_apply(const WlPtxasLog *log, WlFacts *facts, const GArray *targets)
{
    g_autoptr(GArray) kernels = take_rows(facts->kernels);
    WlSpan *parts = g_new0(WlSpan, kernels->len + 1);
    for (guint i = 0; i < kernels->len; i++) {
        const WlKernel *kernel = &g_array_index(kernels, WlKernel, i);
        const GArray *records = wl_ptxas_log_find(log, wl_facts_string(facts, kernel->symbol));
        parts[i].first = facts->kernels->len;
        split_kernel(kernel, records, targets, facts->kernels);
        parts[i].count = facts->kernels->len - parts[i].first;
    }

    g_autoptr(GArray) cases = take_rows(facts->cases);
    WL_FOR_EACH(WlLaunch, launch, facts->launches, wl_span_all(facts->launches)) {
        const guint first = facts->cases->len;
        WL_FOR_EACH(const WlCase, old, cases, launch->cases) {
            WlCase copy = *old;
            split_user(&copy, &copy.targets, &copy.kernel, facts, parts, facts->cases);
        }
        launch->cases = (WlSpan){first, facts->cases->len - first};
    }
    g_autoptr(GArray) opt_ins = take_rows(facts->opt_ins);
    WL_FOR_EACH(WlOptIn, opt_in, opt_ins, wl_span_all(opt_ins))
        split_user(opt_in, &opt_in->targets, &opt_in->kernel, facts, parts, facts->opt_ins);
    g_free(parts);
}
