/* What goes on around a launch: its stream, OpenMP, loops, and its attributes. */
#include "facts/record.h"
#include "launch/launch.h"

/* A loop with fewer turns gains too little from one grid. */
enum {
    FEWEST_SLICES = 8,
    LEGACY_STREAM = 1
};

WlValue wl_launch_argument(const WlLaunchEvent *event, guint index)
{
    const WlObject *object = event->arguments[index].term->object;
    guint count = 0;
    const WlCell *cells = object ? wl_memory_cells(event->memory, object, &count) : NULL;
    return count > 0 && cells->type ? cells->value : (WlValue){0};
}

/* The loop's counter tells the kernel which slice to work on, in arrays that are distinct. */
static gboolean passes_slice_index(WlLaunchCase *c)
{
    const WlLaunchEvent *event = c->event;
    g_autoptr(GHashTable) arrays = g_hash_table_new(NULL, NULL);
    gboolean passes = FALSE;
    for (guint i = 0; i < MIN(event->argument_count, 32) && c->summary; i++) {
        const WlValue argument = wl_launch_argument(event, i);
        if (argument.term && argument.term->roles & (WL_ROLE_POINTER | WL_ROLE_OBJECT) &&
            (wl_is_from(argument, WL_FROM_COUNTER) || !g_hash_table_add(arrays, argument.term)))
            return FALSE;
        passes |= c->summary->slice_parameters >> i & 1 && wl_is_from(argument, WL_FROM_COUNTER);
    }
    return passes;
}

/* Each turn writes other memory, and none of it is another turn's input. */
static gboolean passes_slices(WlLaunchCase *c)
{
    const WlLaunchEvent *event = c->event;
    const WlLoopRun *loop = event->around.loop;
    if (!loop || !c->kernel || loop->does_more ||
        (loop->turns != WL_UNKNOWN && loop->turns < FEWEST_SLICES) ||
        wl_is_from(event->stream, WL_FROM_COUNTER))
        return FALSE;
    if (passes_slice_index(c))
        return TRUE;
    g_autoptr(GHashTable) bases = g_hash_table_new(NULL, NULL);
    const WlModule *module = c->kernel->code->module;
    for (guint i = 0; i < MIN(event->argument_count, c->kernel->function->parameters.count); i++) {
        const WlType *type = wl_module_type(module, wl_routine_parameter(c->kernel, i)->type);
        const WlValue argument = wl_launch_argument(event, i);
        WlTerm *pointer = argument.term;
        if (type->kind != WL_TYPE_POINTER || !pointer)
            continue;
        const gboolean moves = wl_is_from(argument, WL_FROM_COUNTER) &&
                               (pointer->kind != WL_TERM_SYMBOL || loop->turns != WL_UNKNOWN);
        const gboolean is_input = wl_module_type(module, type->element)->flags & WL_TYPE_CONST ||
                                  (c->summary && i < 32 && c->summary->input_parameters >> i & 1);
        if (moves ? !g_hash_table_add(bases, wl_pointee(c->machine, pointer).object) : !is_input)
            return FALSE;
    }
    return g_hash_table_size(bases) > 0;
}

static gboolean is_written_as_constant(const WlModule *module, const WlNode *node)
{
    while (node && node->kind == WL_NODE_CONVERT)
        node = wl_module_child(module, node, 0);
    return node && node->kind == WL_NODE_INTEGER;
}

/* As in `if (stream) ... else`, where the default stream is the one that the function has. */
static gboolean is_tested_for_null(WlLaunchCase *c, const WlObject *stream)
{
    WlTerm *held =
        wl_memory_read(&c->machine->heap, c->event->memory, stream, 0, &wl_pointer_type, NULL).term;
    return !wl_is_constant(held) && wl_range_in(c->alternative, held).max == 0;
}

static void describe_stream(WlLaunchCase *c)
{
    const WlLaunchEvent *event = c->event;
    const WlSurroundings *around = &event->around;
    const WlInterval stream = wl_range_in(c->alternative, event->stream.term);
    if (!wl_is_point(stream) || stream.min > LEGACY_STREAM)
        return;
    if (stream.min == LEGACY_STREAM || !c->machine->setting->request->per_thread_stream)
        c->row->flags |= WL_CASE_DEFAULT_STREAM;
    const WlNode *operand = event->operands[WL_STREAM_OPERAND];
    if (around->stream && stream.min == 0 && !is_tested_for_null(c, around->stream) &&
        (operand ? is_written_as_constant(event->at.routine->code->module, operand)
                 : !event->stream.origin)) {
        c->row->unused_stream =
            wl_record_string(c->facts, around->stream_module, around->stream->variable->name);
        c->row->unused_stream_place =
            wl_record_place(c->facts, around->stream_module, around->stream->variable->place);
    }
}

static gboolean is_for_one_thread(const WlAlternative *alternative)
{
    for (guint i = 0; i < alternative->conditions->len; i++) {
        const WlTerm *condition = alternative->conditions->pdata[i];
        if (condition->kind == WL_TERM_ZERO && condition->roles & WL_ROLE_HOST_THREAD &&
            wl_core(condition->operands[0])->kind == WL_TERM_SYMBOL)
            return TRUE;
    }
    return FALSE;
}

static void describe_cluster(WlLaunchCase *c)
{
    WlCase *row = c->row;
    const gboolean has_attribute = row->cluster[0].max != 0;
    for (guint axis = 0; axis < 3 && c->kernel && c->kernel->function->cluster[0]; axis++) {
        const gint32 declared = c->kernel->function->cluster[axis];
        row->declared_cluster[axis] = MAX(declared, 0);
        if (!has_attribute)
            row->cluster[axis] =
                declared > 0 ? (WlRange){declared, declared} : (WlRange){1, WL_UNBOUNDED};
    }
}

static void describe_cooperation(WlLaunchCase *c)
{
    const WlLaunchEvent *event = c->event;
    const WlInterval cooperative =
        event->cooperative ? wl_range_in(c->alternative, event->cooperative) : wl_point(0);
    if (cooperative.min == 1)
        c->row->flags |= WL_CASE_COOPERATIVE;
    else if (cooperative.max == 1 || event->unknown_attributes)
        c->row->flags |= WL_CASE_MAYBE_COOPERATIVE;
}

void wl_describe_surroundings(WlLaunchCase *c)
{
    const WlLaunchEvent *event = c->event;
    const WlSurroundings *around = &event->around;
    WlCase *row = c->row;
    describe_stream(c);
    describe_cluster(c);
    describe_cooperation(c);
    if (around->region.node && !around->serial && !is_for_one_thread(c->alternative)) {
        row->flags |=
            WL_CASE_PARALLEL | (around->device_per_thread ? WL_CASE_DEVICE_PER_THREAD : 0);
        row->region = wl_record_site(c->facts, around->region);
    }
    if (row->blocks.max == 1 && passes_slices(c)) {
        row->flags |= WL_CASE_LOOP_OVER_SLICES;
        row->loop = wl_record_site(c->facts, around->loop->site);
    }
    for (guint axis = 0; axis < 3; axis++)
        if (wl_is_from(event->grid[axis], WL_FROM_COMMA) ||
            wl_is_from(event->block[axis], WL_FROM_COMMA))
            row->flags |= WL_CASE_COMMA;
    row->flags |= event->checked ? WL_CASE_CHECKED : 0;
}
