/* PyTorch's atomics, for every element type. */
#pragma once
#include <warplint/torch/scalars.h>

#define __WL_TORCH_ATOMIC(name) template <class T, class U> __WL_FN T gpuAtomic##name(T *, U);
__WL_TORCH_ATOMIC(Add) __WL_TORCH_ATOMIC(AddNoReturn) __WL_TORCH_ATOMIC(Mul) __WL_TORCH_ATOMIC(Min)
__WL_TORCH_ATOMIC(Max)
#define __WL_TORCH_ADD(T) __WL_WEAK T atomicAdd(T *, T);
__WL_TORCH_ADD(c10::Half) __WL_TORCH_ADD(c10::BFloat16) __WL_TORCH_ADD(uint8_t)
__WL_TORCH_ADD(int8_t) __WL_TORCH_ADD(int16_t) __WL_TORCH_ADD(int64_t) __WL_TORCH_ADD(bool)
namespace at::native {
template <class T, class Index> __WL_FN void fastAtomicAdd(T *, Index, Index count, T, bool fast);
}
