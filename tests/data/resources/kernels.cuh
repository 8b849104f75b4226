#pragma once

#define KERNEL(name) __global__ void name(float *p, int *q, int j, int k)
#define UNROLLED _Pragma("unroll")
#define ROLLED _Pragma("unroll 1")
#define FILL(array, length) UNROLLED for (int i = 0; i < (length); i++) array[i] = p[i]
#define MULTIPLY(times) UNROLLED for (int turn = 0; turn < (times); turn++) s *= p0
#define TID threadIdx.x
