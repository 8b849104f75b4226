/* Recording launches. */
#include "engine/interp/escape.h"
#include "engine/models/models.h"
#include "engine/trace/usage.h"

WlMoment wl_moment(const WlMachine *m, const WlNode *node)
{
    return (WlMoment){m->frame->routine, node, m->frame->context, m->state.path};
}

void wl_load_dim3(WlMachine *m, WlValue address, WlValue axes[3])
{
    for (guint axis = 0; axis < 3; axis++) {
        axes[axis] =
            wl_load(m, wl_affine(m->terms, address.term, 1, 4 * axis), &wl_unsigned_type, NULL);
        axes[axis].origin = wl_origin_both(m->terms, axes[axis].origin, address.origin);
    }
}

void wl_record_launch(WlMachine *m, const WlNode *node, WlLaunchEvent launch)
{
    WlLoopRun *loop = m->around.loop;
    if (!m->state.path || m->trace)
        return;
    if (loop) {
        loop->does_more |= loop->launch && loop->launch != node;
        loop->launch = node;
    }
    wl_note_fallback(m, wl_add(m->terms, launch.kernel.term, launch.bytes.term));
    wl_heap_snapshot(&m->heap);
    launch.at = wl_moment(m, node);
    /* A call returns the launch's own error. */
    launch.checked = node->kind == WL_NODE_CALL && node != m->frame->statement;
    launch.around = m->around;
    launch.has_device = m->selects_device;
    launch.memory = m->state.memory;
    WlLaunchEvent *event = wl_arena_new(&m->terms->arena, WlLaunchEvent, 1);
    *event = launch;
    g_ptr_array_add(m->launches, event);

    WlUnchecked *unchecked = wl_arena_new(&m->terms->arena, WlUnchecked, 1);
    *unchecked = (WlUnchecked){event, {m->state.unchecked}};
    m->state.unchecked = unchecked;
    wl_hand_to_kernel(m, launch.arguments, launch.argument_count);
}

/* In a template that nothing instantiates, the operand may not have been converted to a dim3. */
static void evaluate_dim3(WlMachine *m, const WlNode *node, WlValue axes[3])
{
    const WlType *type = wl_type_of(m, node);
    const WlValue value = wl_evaluate(m, node);
    if (type->kind == WL_TYPE_INTEGER) {
        axes[0] = wl_convert(m, value, type, &wl_unsigned_type);
        axes[1] = axes[2] = wl_number(m, 1);
    } else {
        wl_load_dim3(m, value, axes);
    }
}

/* `parameter` is NULL if the kernel is not known. */
static WlValue address_of_argument(WlMachine *m, const WlNode *node, const WlType *parameter)
{
    const gboolean is_pointer_parameter = parameter && parameter->kind == WL_TYPE_POINTER;
    const WlValue value = wl_evaluate(m, node);
    if (m->trace && value.term->roles & WL_ROLE_OBJECT)
        wl_observe_passed(m, value.term, WL_PASSED_TO_READER, node, NULL);
    const WlType *type = wl_type_of(m, node);
    if ((type->kind == WL_TYPE_RECORD && !is_pointer_parameter) ||
        (type->kind == WL_TYPE_POINTER && parameter && parameter->kind == WL_TYPE_RECORD))
        return value;
    const WlObject *copy = wl_temporary(
        m, is_pointer_parameter || type->kind == WL_TYPE_ARRAY ? &wl_pointer_type : type);
    wl_store(m, copy->address, copy->type, value, NULL);
    return wl_plain(copy->address);
}

/* The address of a record may have the type of the record or of a pointer, so only the kernel can
 * tell which of the two it is given. */
static const WlType *parameter_of(WlTerm *kernel, guint index)
{
    while (kernel->kind == WL_TERM_SELECT)
        kernel = kernel->operands[kernel->operands[1]->roles & WL_ROLE_FUNCTION ? 1 : 2];
    const WlCall call = {.callee = kernel->roles == WL_ROLE_FUNCTION ? kernel->data : NULL};
    const WlType *pointee;
    return wl_parameter_type(&call, index, &pointee);
}

void wl_evaluate_launch(WlMachine *m, const WlNode *node)
{
    WlLaunchEvent launch = {.argument_count = MAX(node->children.count, WL_OPERANDS) - WL_OPERANDS};
    for (guint i = 0; i < WL_OPERANDS; i++)
        launch.operands[i] = wl_child(m, node, i);
    launch.kernel = wl_evaluate(m, launch.operands[WL_KERNEL_OPERAND]);
    evaluate_dim3(m, launch.operands[WL_GRID_OPERAND], launch.grid);
    evaluate_dim3(m, launch.operands[WL_BLOCK_OPERAND], launch.block);
    launch.bytes = wl_evaluate(m, launch.operands[WL_BYTES_OPERAND]);
    launch.stream = wl_evaluate(m, launch.operands[WL_STREAM_OPERAND]);
    launch.arguments = wl_arena_new(&m->terms->arena, WlValue, launch.argument_count);
    for (guint i = 0; i < launch.argument_count; i++)
        launch.arguments[i] = address_of_argument(m, wl_child(m, node, WL_OPERANDS + i),
                                                  parameter_of(launch.kernel.term, i));
    wl_record_launch(m, node, launch);
}

static void mark_checked(WlUnchecked *list)
{
    for (; list; list = g_steal_pointer(&list->earlier[0])) {
        if (list->launch)
            list->launch->checked = TRUE;
        mark_checked(g_steal_pointer(&list->earlier[1]));
    }
}

void wl_mark_checked(WlMachine *m)
{
    mark_checked(g_steal_pointer(&m->state.unchecked));
}
