#include <ATen/ATen.h>
#include <warplint/torch/atomics.h>
