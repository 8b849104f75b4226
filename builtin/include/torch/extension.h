/* The header of PyTorch extensions. */
#pragma once
#include <ATen/ATen.h>
#include <warplint/torch/bindings.h>

#define TORCH_VERSION_MAJOR 2
#define TORCH_VERSION_MINOR 8
#define TORCH_VERSION_PATCH 0
