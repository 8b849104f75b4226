/* The runtime's calls that launch, and those that bear on a launch. */
#include "engine/models/models.h"

/* The runtime's ABI, from driver_types.h. */
enum {
    NODE_KERNEL = 0, /* cudaKernelNodeParams, and the driver's, which is laid out alike */
    NODE_GRID = 8,
    NODE_BLOCK = 20,
    NODE_BYTES = 32,
    NODE_ARGUMENTS = 40,
    CONFIG_GRID = 0, /* cudaLaunchConfig_t, and the driver's, whose bytes are narrower */
    CONFIG_BLOCK = 12,
    CONFIG_BYTES = 24,
    CONFIG_STREAM = 32,
    CONFIG_ATTRIBUTES = 40,
    CONFIG_ATTRIBUTE_COUNT = 48,
    ATTRIBUTE_BYTES = 72,
    ATTRIBUTE_VALUE = 8,
    ATTRIBUTE_COOPERATIVE = 2,
    ATTRIBUTE_CLUSTER = 4,
};

enum {
    MOST_ARGUMENTS = 64,
    MOST_ATTRIBUTES = 8
};

static WlValue part_of(WlMachine *m, WlValue record, gint64 offset)
{
    return wl_offset(m, record, wl_number(m, offset), 1);
}

static WlValue load_part(WlMachine *m, WlValue record, gint64 offset, const WlType *type)
{
    return wl_load(m, part_of(m, record, offset).term, type, NULL);
}

static void read_argument_array(WlMachine *m, WlValue array, WlLaunchEvent *launch)
{
    const WlObject *object = array.term->object;
    launch->argument_count =
        object && object->size > 0 ? MIN(object->size / sizeof(gpointer), MOST_ARGUMENTS) : 0;
    launch->arguments = wl_arena_new(&m->terms->arena, WlValue, launch->argument_count);
    for (guint i = 0; i < launch->argument_count; i++)
        launch->arguments[i] = load_part(m, array, i * sizeof(gpointer), &wl_pointer_type);
}

/* (kernel, grid, block, arguments, bytes, stream) */
static WlValue launch_with_operands(WlMachine *m, const WlCall *call, int cooperative)
{
    if (call->count < 4)
        return (WlValue){0};
    WlLaunchEvent launch = {.kernel = call->arguments[0],
                            .bytes = wl_argument(m, call, 4),
                            .stream = wl_argument(m, call, 5),
                            .cooperative = wl_constant(m->terms, cooperative)};
    for (guint i = 0; i < WL_OPERANDS; i++)
        launch.operands[i] = wl_child(m, call->node, 1 + i + (i >= WL_BYTES_OPERAND));
    wl_load_dim3(m, call->arguments[1], launch.grid);
    wl_load_dim3(m, call->arguments[2], launch.block);
    read_argument_array(m, call->arguments[3], &launch);
    wl_record_launch(m, call->node, launch);
    return wl_status(m);
}

static void read_attributes(WlMachine *m, WlValue config, WlLaunchEvent *launch)
{
    WlTerms *terms = m->terms;
    const WlValue attributes = load_part(m, config, CONFIG_ATTRIBUTES, &wl_pointer_type);
    WlTerm *count = load_part(m, config, CONFIG_ATTRIBUTE_COUNT, &wl_unsigned_type).term;
    const WlWide most = wl_range_of(m, count).max;
    launch->unknown_attributes = most > MOST_ATTRIBUTES;
    launch->cooperative = wl_constant(terms, 0);
    for (gint64 i = 0; i < most && !launch->unknown_attributes; i++) {
        const WlValue attribute = part_of(m, attributes, i * ATTRIBUTE_BYTES);
        WlTerm *id = load_part(m, attribute, 0, &wl_int_type).term;
        WlTerm *present = wl_at_least(terms, count, wl_constant(terms, i + 1));
        launch->unknown_attributes = !wl_is_constant(id);
        if (wl_equals(id, ATTRIBUTE_COOPERATIVE)) {
            WlTerm *value =
                wl_truth(terms, load_part(m, attribute, ATTRIBUTE_VALUE, &wl_int_type).term);
            launch->cooperative =
                wl_either(terms, launch->cooperative, wl_both(terms, present, value));
        }
        for (guint axis = 0; axis < 3 && wl_equals(id, ATTRIBUTE_CLUSTER); axis++)
            launch->cluster[axis] = wl_select(
                terms, present,
                load_part(m, attribute, ATTRIBUTE_VALUE + 4 * axis, &wl_unsigned_type).term,
                wl_constant(terms, 0), FALSE);
    }
}

enum {
    ARGUMENT_PACK,
    ARGUMENT_ARRAY,
    DRIVER_ARGUMENT_ARRAY
};

/* (configuration, kernel, arguments...) */
static WlValue launch_with_config(WlMachine *m, const WlCall *call, int arguments)
{
    if (call->count < 2)
        return (WlValue){0};
    const WlValue config = call->arguments[0];
    WlLaunchEvent launch = {
        .kernel = call->arguments[1],
        .bytes = load_part(m, config, CONFIG_BYTES,
                           arguments == DRIVER_ARGUMENT_ARRAY ? &wl_unsigned_type : &wl_size_type),
        .stream = load_part(m, config, CONFIG_STREAM, &wl_pointer_type),
        .operands = {wl_child(m, call->node, 2)},
        .arguments = call->arguments + 2,
        .argument_count = call->count - 2};
    wl_load_dim3(m, part_of(m, config, CONFIG_GRID), launch.grid);
    wl_load_dim3(m, part_of(m, config, CONFIG_BLOCK), launch.block);
    read_attributes(m, config, &launch);
    if (arguments != ARGUMENT_PACK)
        read_argument_array(m, wl_argument(m, call, 2), &launch);
    wl_record_launch(m, call->node, launch);
    return wl_status(m);
}

/* (kernel, three of the grid, three of the block, bytes, stream, arguments) */
static WlValue launch_by_driver(WlMachine *m, const WlCall *call, int cooperative)
{
    enum {
        GRID = 1,
        BLOCK = 4,
        BYTES = 7,
        STREAM,
        ARGUMENTS
    };
    if (call->count <= ARGUMENTS)
        return (WlValue){0};
    WlLaunchEvent launch = {
        .kernel = call->arguments[0],
        .bytes = call->arguments[BYTES],
        .stream = call->arguments[STREAM],
        .cooperative = wl_constant(m->terms, cooperative),
        .operands = {[WL_KERNEL_OPERAND] = wl_child(m, call->node, 1),
                     [WL_BYTES_OPERAND] = wl_child(m, call->node, 1 + BYTES),
                     [WL_STREAM_OPERAND] = wl_child(m, call->node, 1 + STREAM)}};
    for (guint axis = 0; axis < 3; axis++) {
        launch.grid[axis] =
            wl_convert(m, call->arguments[GRID + axis], &wl_long_type, &wl_unsigned_type);
        launch.block[axis] =
            wl_convert(m, call->arguments[BLOCK + axis], &wl_long_type, &wl_unsigned_type);
    }
    read_argument_array(m, call->arguments[ARGUMENTS], &launch);
    wl_record_launch(m, call->node, launch);
    return wl_status(m);
}

/* The last argument points to the node's parameters. Its attributes are set by later calls, and
 * its stream is that of the graph's launch. */
static WlValue launch_as_node(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    if (call->count < 2)
        return (WlValue){0};
    const WlValue node = call->arguments[call->count - 1];
    WlLaunchEvent launch = {.kernel = load_part(m, node, NODE_KERNEL, &wl_pointer_type),
                            .bytes = load_part(m, node, NODE_BYTES, &wl_unsigned_type),
                            .stream = wl_unknown(m, &wl_pointer_type, WL_ROLE_LOST, NULL),
                            .unknown_attributes = TRUE};
    wl_load_dim3(m, part_of(m, node, NODE_GRID), launch.grid);
    wl_load_dim3(m, part_of(m, node, NODE_BLOCK), launch.block);
    read_argument_array(m, load_part(m, node, NODE_ARGUMENTS, &wl_pointer_type), &launch);
    wl_record_launch(m, call->node, launch);
    if (call->count == 5)
        wl_forget(m, call->arguments[0].term, sizeof(gpointer), WL_ROLE_LOST);
    return wl_status(m);
}

static WlValue read_last_error(WlMachine *m, G_GNUC_UNUSED const WlCall *call,
                               G_GNUC_UNUSED int variant)
{
    wl_mark_checked(m);
    return wl_status(m);
}

/* In a section, or in a branch on the thread's number. */
static gboolean is_for_some_threads(const WlMachine *m)
{
    for (const WlPath *step = m->state.path; step; step = step->parent)
        if (step->condition && step->condition->roles & WL_ROLE_HOST_THREAD)
            return TRUE;
    return m->around.region.node->value != 0;
}

static WlValue set_device(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    m->selects_device = TRUE;
    if (m->around.region.node)
        m->around.device_per_thread =
            !wl_is_constant(wl_argument(m, call, 0).term) || is_for_some_threads(m);
    return wl_status(m);
}

static WlValue transfer(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    if (m->around.loop)
        m->around.loop->does_more = TRUE;
    return wl_call_unseen(m, call);
}

static WlValue create_stream(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    WlTerm *stream =
        wl_symbol(m->terms, WL_ROLE_INPUT | WL_ROLE_POINTER, (WlInterval){4096, G_MAXINT64}, NULL);
    wl_store(m, wl_argument(m, call, 0).term, &wl_pointer_type, wl_plain(stream), NULL);
    return wl_status(m);
}

/* Both pointers lead to one object, or both handles to one kernel. */
static WlValue map_pointer(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    wl_store(m, wl_argument(m, call, 0).term, &wl_pointer_type, wl_argument(m, call, 1), NULL);
    return wl_status(m);
}

const WlModel wl_launch_models[] = {
    {"cudaLaunchKernel", launch_with_operands, FALSE, WL_EFFECT_LAUNCHES},
    {"cudaLaunchCooperativeKernel", launch_with_operands, TRUE, WL_EFFECT_LAUNCHES},
    {"cudaLaunchKernelEx", launch_with_config, ARGUMENT_PACK, WL_EFFECT_LAUNCHES},
    {"cudaLaunchKernelExC", launch_with_config, ARGUMENT_ARRAY, WL_EFFECT_LAUNCHES},
    {"cudaGraphAddKernelNode", launch_as_node, 0, WL_EFFECT_LAUNCHES},
    {"cudaGraphKernelNodeSetParams", launch_as_node, 0, WL_EFFECT_LAUNCHES},
    {"cudaGraphExecKernelNodeSetParams", launch_as_node, 0, WL_EFFECT_LAUNCHES},
    {"cuLaunchKernel", launch_by_driver, FALSE, WL_EFFECT_LAUNCHES},
    {"cuLaunchCooperativeKernel", launch_by_driver, TRUE, WL_EFFECT_LAUNCHES},
    {"cuLaunchKernelEx", launch_with_config, DRIVER_ARGUMENT_ARRAY, WL_EFFECT_LAUNCHES},
    {"cuGraphAddKernelNode", launch_as_node, 0, WL_EFFECT_LAUNCHES},
    {"cuGraphKernelNodeSetParams", launch_as_node, 0, WL_EFFECT_LAUNCHES},
    {"cuGraphExecKernelNodeSetParams", launch_as_node, 0, WL_EFFECT_LAUNCHES},
    {"cudaGetKernel", map_pointer, 0, 0},
    {"cudaGetFuncBySymbol", map_pointer, 0, 0},
    {"cudaGetLastError", read_last_error, 0, WL_EFFECT_CHECKS},
    {"cudaPeekAtLastError", read_last_error, 0, WL_EFFECT_CHECKS},
    {"cudaSetDevice", set_device, 0, WL_EFFECT_SETS_DEVICE},
    {"cudaMemcpy", transfer, 0, 0},
    {"cudaMemcpyAsync", transfer, 0, 0},
    {"cudaHostGetDevicePointer", map_pointer, 0, 0},
    {"cudaStreamCreate", create_stream, 0, 0},
    {"cudaStreamCreateWithFlags", create_stream, 0, 0},
    {"cudaStreamCreateWithPriority", create_stream, 0, 0},
    {0},
};
