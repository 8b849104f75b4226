/* PyTorch's numeric limits, whose bounds may be infinite. */
#pragma once
#include <ATen/ATen.h>

namespace at {
template <class T> struct numeric_limits : std::numeric_limits<T> {
    static __WL_FN T lower_bound(), upper_bound();
};
}
