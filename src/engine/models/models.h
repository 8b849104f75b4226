/* What the machine knows about library functions, by their base names. */
#pragma once

#include "engine/interp/machine.h"

struct WlModel {
    const char *name;
    /* Gives a value without a term to decline the call. */
    WlValue (*run)(WlMachine *m, const WlCall *call, int variant);
    int variant;
    guint effects; /* WlEffects */
};

/* NULL if there is none. */
const WlModel *wl_model_find(const char *base_name);

/* Each table ends with a row without a name. */
extern const WlModel wl_standard_models[], wl_warp_models[], wl_callable_models[],
    wl_allocation_models[], wl_container_models[], wl_launch_models[], wl_opt_in_models[],
    wl_query_models[], wl_group_models[], wl_tensor_models[], wl_async_copy_models[];

/* In a bound run, a statement of inline PTX that is one `cp.async`. FALSE for any other. */
gboolean wl_run_async_copy_assembly(WlMachine *m, const WlNode *node, const char *text);

/* The declared type of argument `index`; for a reference or pointer, `*pointee` is what it leads
 * to. */
const WlType *wl_parameter_type(const WlCall *call, guint index, const WlType **pointee);

/* The value of a scalar argument, read through a reference if it is passed as one. */
WlValue wl_argument(WlMachine *m, const WlCall *call, guint index);

/* `value` as the result, in a temporary if the function returns a reference. */
WlValue wl_result(WlMachine *m, const WlCall *call, WlValue value);

/* The call as a user would write it, such as `input.size(0)`. It lives as long as the terms. */
const char *wl_name_of_call(WlMachine *m, const WlCall *call);

/* Of the running thread: its rank in its block, and in its warp. */
WlTerm *wl_rank_of_thread(WlMachine *m);
WlTerm *wl_lane_of_thread(WlMachine *m);

/* `value` was read from `address`. If that is a field of a cudaDeviceProp that was filled out of
 * sight, the value is the device's, and no input. */
WlValue wl_as_device_property(WlMachine *m, WlValue value, const WlNode *address);

/* The tensors that the object at `address` holds may be resized, even if it is const. */
void wl_expose_tensors(WlMachine *m, WlTerm *address);

/* An unknown cudaError_t. */
WlValue wl_status(WlMachine *m);

/* A symbol that is `values[i]` on target i; a constant if they all agree. `values` is kept. */
WlTerm *wl_per_target(WlMachine *m, gint64 *values);

/* The comma expression that `construction` turns into a dim3, or NULL. */
const WlNode *wl_dim3_comma(const WlCode *code, const WlNode *construction);
