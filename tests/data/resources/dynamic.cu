// One kernel's dynamic array rounds up the totals of all.
#include "kernels.cuh"

KERNEL(uses_it) { extern __shared__ float a[]; a[TID] = *p; __syncthreads(); p[TID] = a[j]; } // shared 0, frame 0
KERNEL(beside_it) { __shared__ char a[17]; a[TID] = *p; __syncthreads(); p[TID] = a[j]; } // shared 32, frame 0
