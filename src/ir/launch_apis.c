#include "ir/launch_apis.h"

const WlLaunchApi wl_launch_apis[] = {
    {"cudaLaunchKernel", WL_API_LAUNCH},
    {"cudaLaunchKernelEx", WL_API_LAUNCH},
    {"cudaLaunchKernelExC", WL_API_LAUNCH},
    {"cudaLaunchCooperativeKernel", WL_API_LAUNCH},
    {"cudaLaunchCooperativeKernelMultiDevice", WL_API_LAUNCH},
    {"cudaFuncSetAttribute", WL_API_OPT_IN},
    {0},
};

WlApiRole wl_api_role(const char *name)
{
    const WlLaunchApi *api = wl_launch_apis;
    while (api->name && !g_str_equal(api->name, name))
        api++;
    return api->role;
}
