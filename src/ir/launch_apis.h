/* The functions of CUDA that launch a kernel, or that opt one in to more shared memory. The index,
 * the parser and the lowering all go by this list; src/engine/models says what each call does. */
#pragma once

#include <glib.h>

typedef enum {
    WL_API_NONE,
    WL_API_LAUNCH,
    WL_API_OPT_IN,
} WlApiRole;

typedef struct {
    const char *name; /* exact, and at global scope */
    WlApiRole role;
} WlLaunchApi;

/* A row without a name ends it. */
extern const WlLaunchApi wl_launch_apis[];

WlApiRole wl_api_role(const char *name);

/* HIP's macro for a launch. Such launches are only counted. */
#define WL_HIP_LAUNCH "hipLaunchKernelGGL"
