/* ATen and c10. Their headers lead here, and bring the standard headers that programs expect. */
#pragma once
#include <algorithm>
#include <deque>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <numeric>
#include <sstream>
#include <stdexcept>
#include <unistd.h>
#include <unordered_map>
#include <unordered_set>
#include <warplint/libcu/libc.h>
#include <warplint/torch/cuda.h>
#include <warplint/torch/dispatch.h>
#include <warplint/torch/runtime.h>
