/* PyTorch's names for the warp intrinsics. */
#pragma once
#include <ATen/ATen.h>

#define __WL_TORCH_SHUFFLE(name) \
    template <class T> __WL_FN T name(T, int, int width = 32, unsigned mask = 0xffffffff);
__WL_TORCH_SHUFFLE(WARP_SHFL) __WL_TORCH_SHUFFLE(WARP_SHFL_XOR) __WL_TORCH_SHUFFLE(WARP_SHFL_UP)
__WL_TORCH_SHUFFLE(WARP_SHFL_DOWN)
__WL_FN unsigned ACTIVE_MASK(), WARP_BALLOT(int, unsigned mask = 0xffffffff);
__WL_FN void WARP_SYNC(unsigned mask = 0xffffffff);
