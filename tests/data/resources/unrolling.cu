// Arrays of doubles never become selects, so a frame here means that a loop stayed a loop.
#include "kernels.cuh"

#define SUM(length, loop) double a[length], s = 0; FILL(a, length); loop s += a[i]; *p = s
#define HEAVY(length, work, pragma) \
    double a[length]; FILL(a, length); float s = j, p0 = k; \
    pragma for (int i = 0; i < length; i++) { ((double *)q)[i] = a[i]; work; } *p = s

KERNEL(constant_bound) { SUM(100, for (int i = 0; i < 100; i++)); } // shared 0, frame 0
KERNEL(run_time_bound) { SUM(20, for (int i = 0; i < j; i++)); } // shared 0, frame 160
KERNEL(pragma_without_a_bound) { SUM(20, UNROLLED for (int i = 0; i < j; i++)); } // shared 0, frame 160
KERNEL(pragma_forbids) { SUM(20, ROLLED for (int i = 0; i < 20; i++)); } // shared 0, frame 160
KERNEL(count_too_small) { SUM(20, _Pragma("unroll 4") for (int i = 0; i < 20; i++)); } // shared 0, frame 160
KERNEL(count_suffices) { SUM(20, _Pragma("unroll 32") for (int i = 0; i < 20; i++)); } // shared 0, frame 0
KERNEL(two_bounds) { SUM(40, for (int i = 0; i < j && i < 40; i++)); } // shared 0, frame 0
KERNEL(clamped_bound) { SUM(20, for (int i = 0; i < min(j, 16); i++)); } // shared 0, frame 0
KERNEL(masked_bound) { SUM(20, for (int i = 0; i < (j & 15); i++)); } // shared 0, frame 0
KERNEL(bound_from_a_branch) { SUM(20, if (j <= 6) for (int i = 0; i < j; i++)); } // shared 0, frame 160
KERNEL(starts_at_the_thread) { SUM(20, for (int t = TID, i = 0; t < 1024; t += 128, i++)); } // shared 0, frame 160
KERNEL(early_exit) { SUM(20, for (int i = 0; i < 20; i++) if (i >= j) break; else); } // shared 0, frame 0
KERNEL(triangle) { SUM(20, for (int l = 0; l < 20; l++) for (int i = 0; i < l; i++)); } // shared 0, frame 0
KERNEL(index_found_equal) { SUM(20, UNROLLED for (int i = 0; i < 20; i++) if (j == i)); } // shared 0, frame 160
KERNEL(each_index_tested_apart) { SUM(20, UNROLLED for (int i = 0; i < 20; i++) if (q[i] == i)); } // shared 0, frame 0

KERNEL(under_the_threshold) { HEAVY(20, MULTIPLY(100), ); } // shared 0, frame 0
KERNEL(over_the_threshold) { HEAVY(20, MULTIPLY(130), ); } // shared 0, frame 160
KERNEL(over_it_with_a_pragma) { HEAVY(20, MULTIPLY(130), UNROLLED); } // shared 0, frame 0
KERNEL(short_array_has_a_lower_one) { HEAVY(3, MULTIPLY(450), ); } // shared 0, frame 24
KERNEL(library_call_counts) { HEAVY(20, s = powf(s, p0); s = powf(s, p0); s = powf(s, p0), ); } // shared 0, frame 160

__device__ void scale(double *values, int count, float by)
{
    for (int i = 0; i < count; i++)
        values[i] *= by;
}
KERNEL(callee_with_a_constant) { double a[60]; FILL(a, 60); scale(a, 60, j); *p = a[7] + a[59]; } // shared 0, frame 0
KERNEL(callee_with_a_variable) { double a[60]; FILL(a, 60); scale(a, k, j); *p = a[7] + a[59]; } // shared 0, frame 480
