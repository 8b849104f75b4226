#include "resources/kernels.h"

#include "base/timer.h"
#include "facts/record.h"
#include "hardware/occupancy.h"
#include "resources/resources.h"

#include <xxhash.h>

enum {
    KERNEL_STEPS = 3000000,
    /* Once an instantiation has used those up, its kernel is reported as not analysed anyway. */
    LATER_INSTANTIATION_STEPS = KERNEL_STEPS / 8,
    /* From this capability on, nvcc totals shared memory by other rules. */
    NEWER_SHARED_RULES = 1000,
    RESERVED_TILE_MEMORY = 800,
};

/* A kernel in one view. */
typedef struct {
    WlResources resources;
    WlKernelSummary *summary;
} Instance;

struct WlKernels {
    WlRunContext setting;
    const WlViews *views;
    WlFacts *facts;
    WlExamineKernel examine;
    WlTerms *terms;
    GHashTable *instances; /* WlRoutine to Instance */
    GHashTable *too_large; /* set of the keys of kernels in the source */
    GHashTable *variants;  /* WlRoutine of any view to the variants of all views */
    WlExternAligns aligns;
};

static void free_instance(gpointer data)
{
    Instance *instance = data;
    g_clear_pointer(&instance->summary, wl_kernel_summary_free);
    g_array_unref(instance->resources.selected);
    g_free(instance);
}

static void describe(WlFacts *facts, const WlRoutine *kernel, WlKernel *row)
{
    const WlModule *module = kernel->code->module;
    const WlFunction *function = kernel->function;
    row->name = wl_record_string(facts, module, function->name);
    row->symbol = wl_record_string(facts, module, function->symbol);
    row->place = wl_record_place(facts, module, function->place);
    row->flags = (kernel->code->own ? 0 : WL_KERNEL_FOREIGN) |
                 (wl_routine_is(kernel, WL_FUNCTION_DAMAGED) ? WL_KERNEL_PARTIAL : 0);
    row->max_threads = function->max_threads;
    row->min_blocks = function->min_blocks;
    row->max_cluster_blocks = function->max_cluster_blocks;
    row->max_registers = function->max_registers;
    row->registers = row->spill_stores = row->spill_loads = WL_UNKNOWN;

    const guint first = facts->pieces->len;
    for (guint i = 0; i < function->parameters.count && row->parameter_bytes >= 0; i++) {
        const WlVariable *parameter = wl_routine_parameter(kernel, i);
        const WlType *type = wl_module_type(module, parameter->type);
        const WlPiece piece = {wl_align_up(row->parameter_bytes, type->align), type->size,
                               wl_record_place(facts, module, parameter->place),
                               wl_record_string(facts, module, parameter->name)};
        g_array_append_val(facts->pieces, piece);
        row->parameter_bytes = type->size < 0 ? WL_UNKNOWN : piece.offset + type->size;
    }
    row->parameters = wl_rows_since(facts->pieces, first);
}

/* Under a test of the thread or of the block's size, it is meant for part of the block, or for
 * another. */
static gboolean is_for_whole_block(const WlEvent *collective)
{
    for (const WlPath *path = collective->path; path; path = path->parent)
        if (path->condition && path->condition->roles & (WL_ROLE_THREAD | WL_ROLE_BLOCK_SIZE) &&
            !(path->condition->roles & (WL_ROLE_BLOCK | WL_ROLE_TURN)))
            return FALSE;
    return !(collective->flags & WL_EVENT_PARTIAL);
}

static WlSpan list_collectives(const WlMachine *m, WlFacts *facts)
{
    const guint first = facts->collectives->len;
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    WL_FOR_EACH(const WlEvent, event, m->trace->events, wl_span_all(m->trace->events)) {
        if (event->kind != WL_EVENT_COLLECTIVE || !is_for_whole_block(event) ||
            !g_hash_table_add(listed, (gpointer)event->site.node))
            continue;
        const WlFunction *method = event->callee->function;
        WlCollective collective = {
            .place = wl_record_site(facts, event->site),
            .name = wl_record_string(facts, event->callee->code->module, method->base_name)};
        memcpy(collective.block, method->collective_block, sizeof collective.block);
        g_array_append_val(facts->collectives, collective);
    }
    return wl_rows_since(facts->collectives, first);
}

static void run_kernel(WlKernels *kernels, const WlRoutine *kernel, Instance *instance)
{
    g_auto(WlTimer) timer = wl_timer_start("kernels");
    WlFacts *facts = kernels->facts;
    WlKernel *row = &instance->resources.row;
    gpointer source = GSIZE_TO_POINTER(XXH3_64bits(&row->place, sizeof row->place));
    g_autoptr(WlMachine) m =
        wl_machine_new(&kernels->setting, WL_FOLLOW_ALL,
                       g_hash_table_contains(kernels->too_large, source) ? LATER_INSTANTIATION_STEPS
                                                                         : KERNEL_STEPS);
    m->trace = wl_trace_new(FALSE);
    m->observations = wl_observations_new();
    m->terms->any_float = wl_term_make(m->terms, WL_TERM_OPAQUE, NULL, NULL, NULL, 0, 0);
    wl_run_routine(m, kernel, WL_ROLE_INPUT);

    wl_tally_uses(m);
    wl_measure_shared(m, facts, &instance->resources);
    wl_measure_frame(m, facts, &instance->resources);
    row->collectives = list_collectives(m, facts);
    g_auto(WlVerdicts) verdicts;
    wl_verdicts_init(&verdicts, facts);
    kernels->examine(m, row, &verdicts);
    row->verdicts = wl_append_rows(facts->verdicts, verdicts.rows);
    instance->summary = wl_kernel_summary_new(m, kernel, kernels->terms);
    row->block_axes = m->trace->axes_read[WL_THREAD_INDEX];
    row->grid_axes = m->trace->axes_read[WL_BLOCK_INDEX];
    row->flags |= instance->summary->is_partial ? WL_KERNEL_PARTIAL : 0;
    if (m->exhausted)
        g_hash_table_add(kernels->too_large, source);
    if (m->exhausted && kernel->code->own)
        wl_record_not_analysed(facts, row->place, "the kernel is too large to follow to its end",
                               "check it by hand, then suppress this warning");
    wl_observations_free(m->observations);
}

static Instance *instance_of(WlKernels *kernels, const WlRoutine *kernel)
{
    Instance *instance = g_hash_table_lookup(kernels->instances, kernel->function);
    if (instance)
        return instance;
    instance = g_new0(Instance, 1);
    instance->resources.selected = g_array_new(FALSE, FALSE, sizeof(WlSpill));
    g_hash_table_insert(kernels->instances, (gpointer)kernel->function, instance);
    WlKernel *row = &instance->resources.row;
    describe(kernels->facts, kernel, row);
    if (wl_routine_is(kernel, WL_FUNCTION_PATTERN)) {
        row->flags |= WL_KERNEL_PATTERN | WL_KERNEL_PARTIAL;
        row->static_shared = row->frame = WL_UNKNOWN;
        row->block_axes = row->grid_axes = 7;
    } else {
        run_kernel(kernels, kernel, instance);
    }
    return instance;
}

static gint64 register_budget(const WlKernels *kernels, const WlKernel *row, const WlTarget *target)
{
    if (row->max_registers > 0)
        return CLAMP(row->max_registers, 24, target->regs_per_thread);
    const gint64 warps = (row->max_threads + WL_WARP_SIZE - 1) / WL_WARP_SIZE;
    const gboolean honoured =
        row->min_blocks <= target->blocks_per_sm && warps * row->min_blocks <= target->warps_per_sm;
    if (row->max_threads > 0 && row->max_threads <= target->max_threads_per_block)
        return wl_register_budget(target, row->max_threads, honoured ? MAX(row->min_blocks, 1) : 1);
    const gint64 option = kernels->setting.request->max_registers;
    return option ? MIN(option, target->regs_per_thread) : target->regs_per_thread;
}

static WlKernel row_for_target(WlKernels *kernels, const WlResources *resources, guint view,
                               const WlTarget *target)
{
    WlKernel row;
    memcpy(&row, &resources->row, sizeof row);
    const guint align =
        row.flags & WL_KERNEL_FOREIGN ? resources->extern_align : kernels->aligns.by_view[view];
    if (row.static_shared > 0 && target->arch >= NEWER_SHARED_RULES)
        row.static_shared = row.sure_static_shared = resources->newer_shared;
    if (row.static_shared >= 0 && resources->tile_memory &&
        target->compiled_arch < RESERVED_TILE_MEMORY)
        row.static_shared = wl_align_up(row.static_shared, 8) + resources->tile_memory;
    if (row.static_shared > 0)
        row.static_shared = wl_align_up(row.static_shared, align);
    row.sure_static_shared = wl_align_up(row.sure_static_shared, align);
    wl_spill_registers(kernels->facts, resources, register_budget(kernels, &row, target), &row);
    return row;
}

static void add_variants(WlKernels *kernels, const Instance *instance, guint view, GArray *variants)
{
    const WlAnalysisRequest *request = kernels->setting.request;
    GArray *rows = kernels->facts->kernels;
    for (guint target = 0; target < request->target_count; target++) {
        if (!(kernels->views->views[view].targets & wl_target_bit(target)))
            continue;
        WlKernel row = instance ? row_for_target(kernels, &instance->resources, view,
                                                 &request->targets[target])
                                : (WlKernel){0};
        WlVariant *same = NULL;
        WL_FOR_EACH(WlVariant, variant, variants, wl_span_all(variants)) {
            const WlKernel *known = wl_facts_kernel(kernels->facts, variant->row);
            if (instance
                    ? known && variant->summary == instance->summary &&
                          known->static_shared == row.static_shared && known->frame == row.frame
                    : !known)
                same = variant;
        }
        if (!same) {
            const WlVariant variant = {0, instance ? (gint32)rows->len : WL_UNKNOWN,
                                       instance ? instance->summary : NULL};
            g_array_append_val(variants, variant);
            same = &g_array_index(variants, WlVariant, variants->len - 1);
            g_array_append_vals(rows, &row, instance != NULL);
        }
        same->targets |= wl_target_bit(target);
        if (instance)
            g_array_index(rows, WlKernel, same->row).targets = same->targets;
    }
}

GArray *wl_kernels_variants(WlKernels *kernels, const WlRoutine *kernel)
{
    const WlViews *views = kernels->views;
    gconstpointer key = kernel ? kernel->function : NULL;
    GArray *variants = g_hash_table_lookup(kernels->variants, key);
    if (variants)
        return variants;
    variants = g_array_new(FALSE, FALSE, sizeof(WlVariant));
    g_hash_table_insert(kernels->variants, (gpointer)key, variants);
    for (guint view = 0; view < views->count; view++) {
        const WlRoutine *there = kernel && wl_routine_is(kernel, WL_FUNCTION_KERNEL)
                                     ? wl_view_find(&views->views[view], kernel)
                                     : NULL;
        if (there && there->function != key)
            g_hash_table_insert(kernels->variants, (gpointer)there->function,
                                g_array_ref(variants));
        if (views->views[view].targets)
            add_variants(kernels, there ? instance_of(kernels, there) : NULL, view, variants);
    }
    return variants;
}

gint64 wl_kernels_static_shared(WlKernels *kernels, const WlRoutine *kernel, guint target)
{
    GArray *variants = wl_kernels_variants(kernels, kernel);
    WL_FOR_EACH(const WlVariant, variant, variants, wl_span_all(variants))
        if (variant->targets & wl_target_bit(target) && variant->row >= 0)
            return wl_facts_kernel(kernels->facts, variant->row)->sure_static_shared;
    return 0;
}

static gboolean is_own_kernel(const WlView *view, const WlRoutine *routine)
{
    return view->targets && routine->code == &view->program->codes[0] &&
           wl_routine_is(routine, WL_FUNCTION_KERNEL) && routine->function->body &&
           !wl_routine_is(routine, WL_FUNCTION_SYSTEM);
}

WlExternAligns wl_kernels_run(WlKernels *kernels, const GPtrArray *routines)
{
    for (guint view = 0; view < kernels->views->count; view++) {
        guint64 *most = &kernels->aligns.by_view[view];
        for (guint i = 0; i < routines->len; i++) {
            if (!is_own_kernel(&kernels->views->views[view], routines->pdata[i]))
                continue;
            const guint align = instance_of(kernels, routines->pdata[i])->resources.extern_align;
            *most = MAX(*most, align);
        }
    }
    return kernels->aligns;
}

void wl_kernels_list(WlKernels *kernels, const GPtrArray *routines, const WlExternAligns *aligns)
{
    kernels->aligns = *aligns;
    for (guint view = 0; view < kernels->views->count; view++)
        for (guint i = 0; i < routines->len; i++)
            if (is_own_kernel(&kernels->views->views[view], routines->pdata[i]))
                wl_kernels_variants(kernels, routines->pdata[i]);
}

WlKernels *wl_kernels_new(const WlAnalysisRequest *request, const WlViews *views, WlFacts *facts,
                          WlExamineKernel examine)
{
    WlKernels *kernels = g_new0(WlKernels, 1);
    *kernels = (WlKernels){
        .setting = {.request = request,
                    .kernels = kernels,
                    .static_shared = wl_kernels_static_shared},
        .examine = examine,
        .views = views,
        .facts = facts,
        .terms = wl_terms_new(),
        .instances = g_hash_table_new_full(NULL, NULL, NULL, free_instance),
        .too_large = g_hash_table_new(NULL, NULL),
        .variants = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref)};
    return kernels;
}

void wl_kernels_free(WlKernels *kernels)
{
    g_hash_table_unref(kernels->variants);
    g_hash_table_unref(kernels->instances);
    g_hash_table_unref(kernels->too_large);
    wl_terms_free(kernels->terms);
    g_free(kernels);
}
