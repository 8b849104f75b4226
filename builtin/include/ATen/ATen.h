/* ATen and c10. Their headers lead here, and bring the standard headers that programs expect. */
#pragma once
#include <algorithm>
#include <iostream>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <warplint/libcu/libc.h>
#include <warplint/torch/cuda.h>
#include <warplint/torch/dispatch.h>
