#include "kernels.cuh"
#include <cstdio>

KERNEL(indexed) { double a[10]; FILL(a, 10); *p = a[j]; } // shared 0, frame 80
KERNEL(one_of_two_indexes) { double a[10]; FILL(a, 10); *p = a[j ? 3 : 7]; } // shared 0, frame 80
KERNEL(one_of_two_arrays) { double a[10], b[10]; FILL(a, 10); FILL(b, 10); (j ? a : b)[2] = 4; *p = a[2] - b[2]; } // shared 0, frame 160
KERNEL(only_written) { double a[10]; a[j] = *p; } // shared 0, frame 0
KERNEL(only_read) { double a[10]; *p = a[j]; } // shared 0, frame 0
KERNEL(read_back_at_once) { double a[10]; a[j] = *p; p[1] = a[j]; } // shared 0, frame 0
KERNEL(read_back_in_each_turn) { double a[500], s = 0; for (int i = 0; i < j; i++) { a[i] = p[i]; if (k) s += a[i]; } *p = s; } // shared 0, frame 0
KERNEL(read_in_the_next_turn) { double a[500], s = 0; a[0] = 1; for (int i = 1; i < j; i++) { s += a[i / 2]; a[i] = p[i]; } *p = s; } // shared 0, frame 4000
KERNEL(volatile_array) { volatile double a[10]; FILL(a, 10); *p = a[3]; } // shared 0, frame 0
KERNEL(constant_table) { const double t[10] = {1, 5, 2, 7, 8, 3, 4, 6, 1, 5}; *p = t[j]; } // shared 0, frame 80
KERNEL(static_table) { static const double t[10] = {1, 5, 2, 7, 8, 3, 4, 6, 1, 5}; *p = t[j]; } // shared 0, frame 0
KERNEL(text) { const char t[] = "abcdefghijklmnopqrstuvwxyz0123456789"; *q = t[j]; } // shared 0, frame 40

// Selects.
KERNEL(words_read_once) { float a[32]; FILL(a, 32); *p = a[j]; } // shared 0, frame 0
KERNEL(too_many_words) { float a[100]; FILL(a, 100); *p = a[j]; } // shared 0, frame 400
KERNEL(bytes_read_once) { char a[16]; FILL(a, 16); *p = a[j]; } // shared 0, frame 16
KERNEL(beside_doubles) { float a[16]; double b[4]; FILL(a, 16); FILL(b, 4); *p = a[k] + b[j]; } // shared 0, frame 96
KERNEL(few_words_in_a_loop) { float a[4], s = 0; FILL(a, 4); ROLLED for (int i = 0; i < j; i++) s += a[q[i]]; *p = s; } // shared 0, frame 0
KERNEL(histogram) { int a[16] = {}; for (int i = 0; i < j; i++) a[q[i] & 15]++; UNROLLED for (int i = 0; i < 16; i++) q[i] = a[i]; } // shared 0, frame 64
KERNEL(in_a_heavy_loop) { float a[16], s = j, p0 = k; FILL(a, 16); ROLLED for (int i = 0; i < j; i++) { s += a[q[i]]; MULTIPLY(100); } *p = s; } // shared 0, frame 0
__global__ void __maxnreg__(32) without_registers(float *p, int j) { float a[64], p0 = j; FILL(a, 64); float s = a[j]; MULTIPLY(100); *p = s; } // shared 0, frame 256
KERNEL(beside_a_heavy_loop) { float a[48], s = 0, p0 = k; FILL(a, 48); UNROLLED for (int i = 0; i < 20; i++) s += a[q[i]]; ROLLED for (int t = 0; t < k; t++) ROLLED for (int u = t; u < j; u++) { MULTIPLY(100); } *p = s; } // shared 0, frame 192
KERNEL(shuffled_index) { float a[16], s = 0, p0 = k; FILL(a, 16); ROLLED for (int t = 0; t < k; t++) { s += a[__shfl_xor_sync(~0u, q[t], 1)]; MULTIPLY(100); } *p = s; } // shared 0, frame 64

// Copies, and the kernel's parameters.
struct Block { double v[16]; int n; };
__device__ double by_value(Block block, int j) { return block.v[j]; }
__device__ __noinline__ double indexes_it(const Block &block, int j) { return block.v[j]; }
__device__ __noinline__ double reads_one(const Block &block) { return block.v[3]; }
KERNEL(copy_of_device_data) { Block b = *(Block *)q; *p = b.v[j]; } // shared 0, frame 136
KERNEL(copy_of_a_local) { Block b; FILL(b.v, 16); *p = by_value(b, j); } // shared 0, frame 136
__global__ void parameter_read(Block b, float *p, int j) { *p = b.v[j]; } // shared 0, frame 0
__global__ void parameter_copied(Block b, float *p, int j) { Block c = b; *p = by_value(c, j); } // shared 0, frame 0
__global__ void parameter_written(Block b, float *p, int j) { b.n = j; *p = b.v[j] + b.n; } // shared 0, frame 136
__global__ void parameter_escapes(Block b, float *p, int j) { *p = indexes_it(b, j); } // shared 0, frame 136
__global__ void parameter_barely_used(Block b, float *p) { *p = reads_one(b); } // shared 0, frame 0
__global__ void parameter_is_grid_constant(const __grid_constant__ Block b, float *p, int j) { *p = indexes_it(b, j); } // shared 0, frame 0

// Calls.
__device__ __noinline__ void bump(float *value) { *value += 1; }
__device__ __noinline__ float has_a_frame(float *p, int j) { double a[10]; FILL(a, 10); return a[j]; }
__device__ float recurse(float *p, int n) { double a[10]; FILL(a, 10); return n ? recurse(p + 1, n - 1) * a[n] : 1; }
KERNEL(scalar_escapes) { float x = p[1]; bump(&x); *p = x; } // shared 0, frame 8
KERNEL(frames_add_up) { double a[5]; FILL(a, 5); p[99] = has_a_frame(p, j); *p = a[k]; } // shared 0, frame 128
KERNEL(recursion_is_listed_apart) { *p = recurse(p, j); } // shared 0, frame 0
KERNEL(prints) { printf("%d", j); printf("%d %f %d", j, *p, k); } // shared 0, frame 24
KERNEL(sine_of_a_double) { *p = sin((double)*p); } // shared 0, frame 40
KERNEL(one_angle) { *p = sinf(*p); } // shared 0, frame 0
KERNEL(angle_from_a_root) { *p = cosf(sqrtf(*p)); } // shared 0, frame 32
KERNEL(two_angles) { *p = sinf(*p) + cosf(p[1]); } // shared 0, frame 32

// Slots.
#define USE(length, index) { double a[length]; FILL(a, length); p[index] = a[index]; }
template <int Length> __device__ float pick(float *p, int j) { double a[Length]; FILL(a, Length); return a[j]; }
KERNEL(scopes_do_not_share) { USE(10, j) USE(15, k) } // shared 0, frame 208
KERNEL(branches_share) { if (k) USE(10, j) else USE(15, j) } // shared 0, frame 120
KERNEL(loops_share) { ROLLED for (int t = 0; t < k; t++) USE(10, j) ROLLED for (int t = 0; t < k; t++) USE(15, j) } // shared 0, frame 120
KERNEL(calls_share) { p[j] = pick<10>(p, j); p[k] = pick<15>(p, k); } // shared 0, frame 128
KERNEL(call_beside_a_local) { USE(10, j) p[k] = pick<15>(p, k); } // shared 0, frame 208
KERNEL(aligned_for_wide_accesses) { float a[25], b[28], c[25], d[26]; FILL(a, 25); FILL(b, 28); FILL(c, 25); FILL(d, 26); *p = a[k] + b[k] + c[k] + d[k]; } // shared 0, frame 432
KERNEL(whole_record) { struct { double a[10], b[20]; } s; FILL(s.a, 10); FILL(s.b, 20); *p = s.a[j] + s.b[3]; } // shared 0, frame 240
