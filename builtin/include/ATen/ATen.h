/* ATen and c10. Their headers lead here, and bring the standard headers that programs expect. */
#pragma once
#include <algorithm>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cstring>
#include <iostream>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <warplint/torch/cuda.h>
#include <warplint/torch/dispatch.h>
