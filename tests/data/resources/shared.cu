#include "kernels.cuh"

#define SYNC __syncthreads()

KERNEL(indexed) { __shared__ float a[100]; a[TID] = *p; SYNC; p[TID] = a[3]; } // shared 400, frame 0
KERNEL(padded) { __shared__ char c; __shared__ double d; __shared__ char e; if (!TID) c = j, d = k, e = j + k; SYNC; q[TID] = c + d + e; } // shared 17, frame 0
KERNEL(never_read) { __shared__ float a[64]; a[TID] = *p; } // shared 0, frame 0
KERNEL(never_written) { __shared__ float a[64]; p[TID] = a[j]; } // shared 256, frame 0
KERNEL(dead_read) { __shared__ float a[64]; a[TID] = *p; SYNC; float x = a[j]; x *= 2; } // shared 0, frame 0
KERNEL(read_reaches_a_later_turn) { __shared__ float a[64]; a[TID] = *p; SYNC; float x = 0, y = 0; for (int i = 0; i < j; i++) { p[i] = y; y = x; x = a[i]; } } // shared 256, frame 0
KERNEL(read_back_at_once) { __shared__ float a; a = *p; p[TID] = a; } // shared 0, frame 0
KERNEL(read_back_after_a_barrier) { __shared__ float a; a = *p; SYNC; p[TID] = a; } // shared 4, frame 0
KERNEL(volatile_written) { __shared__ float a[64]; volatile float *v = a; v[TID] = 1; } // shared 256, frame 0
KERNEL(atomic_only) { __shared__ int a[100]; atomicAdd(a + j, 1); } // shared 400, frame 0
KERNEL(one_constant_stored) { __shared__ int a; if (!TID) a = 5; SYNC; q[TID] = a; } // shared 0, frame 0
KERNEL(two_constants_stored) { __shared__ int a; if (!TID) a = 0; SYNC; if (TID == j) a = 1; SYNC; q[TID] = a; } // shared 4, frame 0

// Splitting.
struct Mixed { char c; double d; float v[10]; int n; };
KERNEL(two_elements) { __shared__ float a[1000]; if (!TID) a[3] = *p, a[7] = p[1], a[9] = p[2]; SYNC; p[TID] = a[3] + a[7]; } // shared 8, frame 0
KERNEL(unrolled_too_late) { __shared__ float a[100]; if (!TID) { FILL(a, 2); } SYNC; p[TID] = a[0] + a[1]; } // shared 400, frame 0
KERNEL(through_a_cast) { __shared__ float a[64]; if (!TID) a[1] = *p; SYNC; q[TID] = ((int *)a)[1]; } // shared 256, frame 0
KERNEL(atomic_on_one_element) { __shared__ int a[100]; if (!TID) a[0] = 0; SYNC; atomicAdd(a, 1); SYNC; q[TID] = a[0]; } // shared 400, frame 0
KERNEL(two_fields) { __shared__ Mixed m; if (!TID) m.c = j, m.d = *p; SYNC; p[TID] = m.c + m.d; } // shared 16, frame 0
KERNEL(indexed_field) { __shared__ Mixed m; m.v[TID] = *p; SYNC; p[TID] = m.v[j]; } // shared 64, frame 0
KERNEL(parts_come_last) { __shared__ Mixed m; __shared__ char z; if (!TID) m.c = j, m.d = *p, z = k; SYNC; p[TID] = m.c + m.d + z; } // shared 24, frame 0
KERNEL(copied_record) { __shared__ float3 a; if (!TID) a = *(float3 *)p; SYNC; p[TID] = a.x + a.z; } // shared 8, frame 0

// Order.
__shared__ char at_file_scope[3];
template <class T, int Length> __device__ float exchange(int j) { __shared__ T a[Length]; a[TID] = j; SYNC; return a[j]; }
KERNEL(file_scope_first) { __shared__ double a[3]; a[TID] = j; at_file_scope[TID] = k; SYNC; p[TID] = a[k] + at_file_scope[j]; } // shared 32, frame 0
KERNEL(templates_last) { __shared__ char a[3]; a[TID] = j; SYNC; p[TID] = a[k] + exchange<double, 3>(j); } // shared 32, frame 0
KERNEL(templates_by_first_use) { p[TID] = exchange<char, 5>(j); p[j] = exchange<double, 5>(j); } // shared 48, frame 0
KERNEL(called_twice) { p[TID] = exchange<double, 7>(j); p[j] = exchange<double, 7>(k); } // shared 56, frame 0
