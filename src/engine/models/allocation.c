/* Allocators, which say where a buffer lies and how large it is. */
#include "engine/interp/escape.h"
#include "engine/models/models.h"

static const WlValue declined;

static const char *name_of(const WlCall *call)
{
    return wl_routine_string(call->callee, call->callee->function->base_name);
}

enum {
    SIZE_UNKNOWN,
    SIZE_SECOND
};

/* (&pointer, bytes, ...) */
static WlValue allocate_for_device(WlMachine *m, const WlCall *call, int size)
{
    if (call->count < 2 || m->trace)
        return declined;
    const WlValue bytes = size == SIZE_SECOND && !wl_is_float(call->arguments[1].term)
                              ? call->arguments[1]
                              : declined;
    /* The pitch, for those that have one. */
    if (size == SIZE_UNKNOWN)
        wl_store(m, call->arguments[1].term, &wl_size_type,
                 wl_unknown(m, &wl_size_type, WL_ROLE_LOST, NULL), NULL);
    const WlObject *buffer = wl_allocate(m, WL_HOME_DEVICE, bytes, call->node, name_of(call));
    wl_store(m, call->arguments[0].term, &wl_pointer_type, wl_plain(buffer->address), NULL);
    return wl_status(m);
}

static WlValue allocate_on_host(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    return m->trace
               ? declined
               : wl_plain(
                     wl_allocate(m, WL_HOME_HOST, declined, call->node, name_of(call))->address);
}

static WlValue register_with_device(WlMachine *m, const WlCall *call, G_GNUC_UNUSED int variant)
{
    WlObject *object = wl_pointee(m, wl_argument(m, call, 0).term).object;
    if (object)
        object->allocation =
            (WlAllocation){WL_HOME_DEVICE, declined, wl_site(m, call->node), name_of(call)};
    wl_mark_escaped(m, wl_argument(m, call, 0).term, WL_REACH_LIBRARIES);
    return wl_status(m);
}

const WlModel wl_allocation_models[] = {
    {"cudaMalloc", allocate_for_device, SIZE_SECOND, 0},
    {"cudaMallocAsync", allocate_for_device, SIZE_SECOND, 0},
    {"cudaMallocFromPoolAsync", allocate_for_device, SIZE_SECOND, 0},
    {"cudaMallocManaged", allocate_for_device, SIZE_SECOND, 0},
    {"cudaMallocHost", allocate_for_device, SIZE_SECOND, 0},
    {"cudaHostAlloc", allocate_for_device, SIZE_SECOND, 0},
    {"cudaMallocPitch", allocate_for_device, SIZE_UNKNOWN, 0},
    {"cudaHostRegister", register_with_device, 0, 0},
    {"malloc", allocate_on_host, 0, 0},
    {"calloc", allocate_on_host, 0, 0},
    {"aligned_alloc", allocate_on_host, 0, 0},
    {0},
};
