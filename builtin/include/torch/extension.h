/* The header of PyTorch extensions. */
#pragma once
#include <ATen/ATen.h>
#include <warplint/torch/bindings.h>
#include <warplint/torch/stable.h>
