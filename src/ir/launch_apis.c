#include "ir/launch_apis.h"

const WlLaunchApi wl_launch_apis[] = {
    {"cudaLaunchKernel", WL_API_LAUNCH},
    {"cudaLaunchKernelEx", WL_API_LAUNCH},
    {"cudaLaunchKernelExC", WL_API_LAUNCH},
    {"cudaLaunchCooperativeKernel", WL_API_LAUNCH},
    {"cudaLaunchCooperativeKernelMultiDevice", WL_API_LAUNCH},
    {"cudaGraphAddKernelNode", WL_API_LAUNCH},
    {"cudaGraphKernelNodeSetParams", WL_API_LAUNCH},
    {"cudaGraphExecKernelNodeSetParams", WL_API_LAUNCH},
    {"cuLaunchKernel", WL_API_LAUNCH},
    {"cuLaunchKernelEx", WL_API_LAUNCH},
    {"cuLaunchCooperativeKernel", WL_API_LAUNCH},
    {"cuGraphAddKernelNode", WL_API_LAUNCH},
    {"cuGraphKernelNodeSetParams", WL_API_LAUNCH},
    {"cuGraphExecKernelNodeSetParams", WL_API_LAUNCH},
    {"cudaFuncSetAttribute", WL_API_OPT_IN},
    {"cudaKernelSetAttributeForDevice", WL_API_OPT_IN},
    {"cuFuncSetAttribute", WL_API_OPT_IN},
    {"cuKernelSetAttribute", WL_API_OPT_IN},
    {0},
};

WlApiRole wl_api_role(const char *name)
{
    const WlLaunchApi *api = wl_launch_apis;
    while (api->name && !g_str_equal(api->name, name))
        api++;
    return api->role;
}
