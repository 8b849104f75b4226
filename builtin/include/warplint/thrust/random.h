/* Thrust's random numbers. */
#pragma once
#include <warplint/base.h>

namespace thrust {
namespace random {
struct __WL_INEXACT default_random_engine {
    typedef unsigned result_type;
    static constexpr unsigned min = 1, max = 2147483646;
    __WL_FN explicit default_random_engine(unsigned = 1);
    __WL_FN unsigned operator()();
    __WL_FN void seed(unsigned = 1), discard(unsigned long long);
};
typedef default_random_engine minstd_rand, minstd_rand0, ranlux24, ranlux48, taus88;

#define __WL_DISTRIBUTION(name, Default) \
    template <class T = Default> struct __WL_INEXACT name { \
        __WL_FN explicit name(T = 0, T = 1); \
        template <class Engine> __WL_FN T operator()(Engine &); \
    };
__WL_DISTRIBUTION(uniform_int_distribution, int)
__WL_DISTRIBUTION(uniform_real_distribution, double)
__WL_DISTRIBUTION(normal_distribution, double)
}
using namespace random;
}
