/* The parts of the C library that programs get through any header built on libcu++. */
#pragma once
#include <cassert>
#include <cfloat>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
