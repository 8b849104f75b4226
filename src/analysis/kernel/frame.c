/* The stack frame: which locals the compiler cannot keep in registers. */
#include "analysis/kernel/resources.h"
#include "analysis/record.h"

enum {
    /* An array of up to this many bytes that is indexed at run time becomes a chain of selects. */
    SELECT_BYTES = 16,
    /* Addresses, counters and operands, beside the arrays. */
    WORKING_REGISTERS = 8,
};

static gboolean is_kernel_parameter(const WlUse *use)
{
    return use->object->variable && use->object->variable->flags & WL_VARIABLE_PARAMETER &&
           use->constant_start;
}

/* A copy that is never changed is read in the original's place. */
static void pass_to_originals(const GPtrArray *uses)
{
    for (guint i = uses->len; i-- > 0;) {
        WlUse *use = uses->pdata[i], *original = use->copy_of ? use->copy_of->use : NULL;
        if (!original || use->changed || use->escape.module || original->indexed.module)
            continue;
        original->indexed = use->indexed;
        original->indexing_loop = use->indexing_loop;
    }
}

static gboolean needs_memory(const WlUse *use)
{
    const WlVariable *variable = use->object->variable;
    if (variable && variable->flags & WL_VARIABLE_GRID_CONSTANT)
        return FALSE;
    if (use->escape.module)
        return TRUE;
    if (!use->read || (use->initialised && !use->changed && (use->constant_start || use->copy_of)))
        return FALSE;
    return use->is_volatile || (use->indexed.module && use->object->size > SELECT_BYTES);
}

static WlSpill describe(WlFacts *facts, const WlUse *use, WlSpillCause cause)
{
    const WlObject *object = use->object;
    const WlType *element = object->type;
    while (object->module && element->kind == WL_TYPE_ARRAY)
        element = wl_module_type(object->module, element->element);
    WlSpill spill = {.bytes = object->size,
                     .cause = cause,
                     .parameter = is_kernel_parameter(use),
                     .library = TRUE};
    if (object->variable) {
        spill.place = wl_record_place(facts, object->module, object->variable->place);
        spill.name = wl_record_string(facts, object->module, object->variable->name);
        spill.library = object->variable->flags & WL_VARIABLE_SYSTEM ||
                        (element == object->type && element->flags & WL_TYPE_SYSTEM &&
                         !strstr(wl_module_string(object->module, element->name), "array<"));
    }
    if (cause == WL_SPILL_ESCAPES && use->escapes_to)
        spill.callee = wl_record_text(
            facts, wl_routine_string(use->escapes_to, use->escapes_to->function->base_name));
    spill.cause_place = wl_record_site(facts, cause == WL_SPILL_ESCAPES ? use->escape
                                              : cause == WL_SPILL_LOOP  ? use->indexing_loop
                                                                        : use->indexed);
    return spill;
}

static gint largest_first(gconstpointer a, gconstpointer b)
{
    const WlSpill *left = a, *right = b;
    return (left->bytes < right->bytes) - (left->bytes > right->bytes);
}

void wl_measure_frame(const WlMachine *m, WlFacts *facts, WlResources *resources)
{
    const GPtrArray *uses = m->observations->uses;
    WlKernel *row = &resources->row;
    /* A function's locals share their slots between its calls. */
    g_autoptr(GHashTable) counted = g_hash_table_new(NULL, NULL);
    const guint first = facts->spills->len;
    pass_to_originals(uses);
    for (guint i = 0; i < uses->len; i++) {
        const WlUse *use = uses->pdata[i];
        const WlObject *object = use->object;
        const gboolean debug =
            m->setting->request->device_debug && object->variable && !is_kernel_parameter(use);
        const gboolean in_memory = needs_memory(use);
        if (object->kind != WL_OBJECT_LOCAL || object->size <= 0 ||
            !(in_memory || debug || (use->carried && use->read)) ||
            !g_hash_table_add(counted, object->variable ? (gpointer)object->variable
                                                        : (gpointer)object->type))
            continue;
        if (!in_memory && !debug) {
            const WlSpill array = describe(facts, use, WL_SPILL_REGISTERS);
            g_array_append_val(resources->in_registers, array);
            continue;
        }
        const WlSpillCause cause = !in_memory                ? WL_SPILL_DEBUG
                                   : use->escape.module      ? WL_SPILL_ESCAPES
                                   : use->indexing_loop.node ? WL_SPILL_LOOP
                                                             : WL_SPILL_INDEXED;
        const WlSpill spill = describe(facts, use, cause);
        g_array_append_val(facts->spills, spill);
        row->frame = wl_align_up(row->frame,
                                 object->variable ? object->variable->align : object->type->align) +
                     object->size;
        row->sure_frame += use->written && use->read ? object->size : 0;
    }
    row->frame = wl_align_up(row->frame, 8);
    row->spills = wl_rows_since(facts->spills, first);
    g_array_sort(resources->in_registers, largest_first);
}

void wl_spill_registers(WlFacts *facts, const WlResources *resources, gint64 budget, WlKernel *row)
{
    gint64 excess = 4 * (WORKING_REGISTERS - budget);
    WL_FOR_EACH(const WlSpill, array, resources->in_registers, wl_span_all(resources->in_registers))
        excess += array->bytes;
    if (excess <= 4 * WORKING_REGISTERS || resources->in_registers->len == 0)
        return;

    const guint first = facts->spills->len;
    for (guint i = 0; i < row->spills.count; i++) {
        const WlSpill spill = g_array_index(facts->spills, WlSpill, row->spills.first + i);
        g_array_append_val(facts->spills, spill);
    }
    WlSpill largest = g_array_index(resources->in_registers, WlSpill, 0);
    largest.register_budget = budget;
    g_array_append_val(facts->spills, largest);
    row->spills = wl_rows_since(facts->spills, first);
    row->frame += wl_align_up(excess, 8);
}
