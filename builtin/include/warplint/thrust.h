/* Thrust. Its headers lead here, and bring the standard headers that programs expect of them. */
#pragma once
#include <algorithm>
#include <chrono>
#include <cuda_runtime.h>
#include <iostream>
#include <limits>
#include <memory>
#include <stdexcept>
#include <vector>
#include <warplint/libcu/libc.h>
#include <warplint/thrust/algorithms.h>
#include <warplint/thrust/functional.h>
#include <warplint/thrust/random.h>
#include <warplint/thrust/vectors.h>

#define THRUST_VERSION 300001
#define THRUST_MAJOR_VERSION 3
#define THRUST_MINOR_VERSION 0
#define THRUST_SUBMINOR_VERSION 1
#define THRUST_DEVICE_SYSTEM_CUDA 1
#define THRUST_DEVICE_SYSTEM_OMP 2
#define THRUST_DEVICE_SYSTEM_TBB 3
#define THRUST_DEVICE_SYSTEM_CPP 4
#ifndef THRUST_DEVICE_SYSTEM
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CUDA
#endif

namespace thrust {
namespace system {
struct __WL_INEXACT system_error : std::runtime_error {
    template <class... Arguments> system_error(Arguments...);
};
int cuda_category();
}
using system::cuda_category;
using system::system_error;
}
