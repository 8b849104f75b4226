/* What clang refuses or lacks, and what must come of it in the IR. */
#include "frontend/attempt.h"
#include "frontend/clang/environment.h"
#include "support/parsing.h"
#include "support/program.h"
#include "support/suite.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

typedef struct {
    const char *source, *summary;
} Case;

#define KERNEL "__global__ void k(int n) {}\n"
#define TEMPLATE "template <class T> __global__ void k(T n) {}\n"

/* nvcc accepts all of these. */
static const Case dialect[] = {
    {"__global__ void k(void *p, int n) { p += n; ++p; p--; *(int *)(n + p - 2 * n) = 0; }\n"
     "template <int N> __global__ void t(const void *p, int *q) { *q = *(int *)(p + N); }\n"
     "void f() { t<4><<<1, 2>>>(0, 0); }",
     "launches 3:12; kernels k t<4>"},
    {"namespace n { template <class T> struct A { __host__ __device__ A(); __device__ T g(); }; }\n"
     "template <class T> n::A<T>::A() {}\ntemplate <class T> T n::A<T>::g() { return 1; }\n"
     "__global__ void k(int *p) { *p = n::A<int>().g(); }",
     "kernels k"},
    {"struct D { __device__ operator int() const; __device__ int operator<<(int) const; };\n"
     "__device__ int operator%(int, const D &);\n"
     "__global__ void k(int *p, long i, D d) { *p = 1 + i * 2 % d + (d << i + 1); }",
     "kernels k"},
    {KERNEL "void f() { k << <1, 2 >> > (0); k< < <1, 2> > >(0); }",
     "launches 2:12 2:33; kernels k"},
    {KERNEL "#define GO k << <1, \\\n 2>> >(0)\nvoid f() { GO; }", "launches 4:12; kernels k"},
    {TEMPLATE "__global__ void p() { k<<<1, 2>>>(1); k<float><<<1, 2>>>(1); }",
     "launches 2:23 2:39; kernels k<float> k<int> p"},
    {KERNEL "__device__ void d() { k<<<1, 2>>>(1); }", "launches 2:23; kernels k"},
    {"struct V { int x; __device__ V() : x(1) {} };\n"
     "__shared__ V outer[2];\n"
     "__global__ void k(int *p) { static __shared__ V v[4]; *p = v[*p].x + outer[*p].x; }",
     "kernels k; shared outer=8 v=16"},
    {"__global__ void k(char *p) { __shared__ alignas(16) char t[48]; *p = t[*p]; }",
     "kernels k; shared t=48"},
    {KERNEL "__device__ int two(int) { return 2; }\n__device__ int two(float) { return 2; }\n"
            "void f() { k<<<1, sizeof(two(1))>>>(0); }",
     "launches 4:12; kernels k"},
    {KERNEL "void f(int n) { k<<<min(n, 2), max(n, 3u)>>>(0); }", "launches 2:17; kernels k"},
    {"__global__ void k(cudaSurfaceObject_t s) { surf2Dwrite(1.f, s, 0, 0); }", "kernels k"},
    {"#include <vector>\nusing namespace std;\nstruct array { int n; };\n" KERNEL
     "void f() { array a{3}; k<<<a.n, 2>>>(0); }",
     "launches 5:24; kernels k"},
    {"#include <memory>\n" TEMPLATE "template <class T> struct W { W() { k<<<1, 2>>>(T()); } };\n"
     "auto w = std::make_unique<W<char>>();",
     "launches 3:37; kernels k<char>"},
    {"template <class T> concept Any = true;\ntemplate <Any T> __global__ void k(T) {}\n"
     "void f() { k<<<1, 2>>>(1); }",
     "launches 3:12; kernels k<int>"},
    {"template <class T> struct A;\ntemplate <class T> int operator<<(A<T>, int);\n"
     "template <class T> struct A { friend int operator<< <>(A, int); };\n"
     "// k<<<1, 2>>>()\nconst char *s = R\"(\n__global__ void k() { k<<<1, 2>>>(); })\";\n"
     "#if 0\ndon't k<<<1, 2>>>();\n#endif",
     ""},
    {"__global__ void k(int *p) { asm(\"st [%1], %0;\" ::\"r\"(1) \"l\"(p)); }", "kernels k"},
    {"#define UNROLL #pragma unroll 2\n"
     "template <class T> __global__ void k(T *p) { UNROLL for (int i = 0; i < 4; i++) p[i] = 0; }\n"
     "void f(int *p) { k<<<1, 2>>>(p); }",
     "launches 3:18; kernels k<int>"},
    {KERNEL "void f(int n) { int a[n] = {0}; k<<<1, 2>>>(a[0]); }", "launches 2:33; kernels k"},
    {"#include <cuda_fp16.h>\nstruct half { int v; };\n"
     "__global__ void k() { __shared__ half s[2]; __shared__ char t[sizeof s[0].v]; }",
     "kernels k; shared s=8 t=4"},
    {KERNEL "#ifdef _OPENMP\nint k;\n#endif\nvoid f() { k<<<1, 2>>>(0); }",
     "launches 5:12; kernels k"},
    {"template <class T> struct C { template <int N> __device__ static void to(T) {} };\n"
     "template <class T> __global__ void k(T x) { C<T>::to<4>(x); }\nvoid f() { k<<<1, 2>>>(1); }",
     "launches 3:12; kernels k<int>"},
    {KERNEL "void f() { k<<<{2, 2}, {32, 8}>>>(0); k<<<1, {4}>>>(0); }",
     "launches 2:12 2:39; kernels k"},
    {KERNEL "#define GO(n, kernel) kernel<<<1, n>>>(0)\nvoid f() { GO(2,\nk); }",
     "launches 3:12; kernels k"},
    {KERNEL "#define DEBUG(x)\nvoid f() { DEBUG((k<<<1, 2>>>(0))); }", "kernels k"},
};

/* A header is missing from each of these. */
static const Case repairs[] = {
    /* libclang crashes if it is asked for this array's alignment. */
    {KERNEL "static const struct Entry table[] = {{1}};\nvoid f() { k<<<1, 2>>>(0); }",
     "launches 3:12; kernels k"},
    {"#include <mpi.h>\n" TEMPLATE
     "template <class T> void f() { MPI_Status s; MPI_Recv(MPI_INT, &s);\n"
     "k<<<s.count * 2, 2>>>(T()); }\ntemplate void f<int>();",
     "launches 4:1; kernels k<int>"},
    {KERNEL "void f(lib::Tensor<float> &t) { dim3 grid(t.shape().at<0>(1)); k<<<grid, 2>>>(t.n); }",
     "launches 2:64; kernels k"},
    {KERNEL "void f() { cudaDeviceProp p; k<<<p.noSuchField, 2>>>(0); }",
     "launches 2:30; kernels k"},
    {KERNEL "EXPORT void f() { k<<<1, 2>>>(0); }\nvoid EXPORT2 g() { k<<<1, 2>>>(0); }",
     "launches 2:19 3:20; kernels k"},
    {KERNEL "REGISTER(k);\nTEST(suite, name) { k<<<1, 2>>>(0); }", "launches 3:21; kernels k"},
    {"#include <iostream>\n" KERNEL
     "void f() { LOG(INFO) << 1 << std::endl; k<<<1, 2>>>(0); std::cout << name() << std::endl; }",
     "launches 3:41; kernels k"},
    {"template <class T> __global__ void k(T *p, int n) { EACH(i, n) { p[i] = 0; } }\n"
     "void f(float *p) { k<<<1, 2>>>(p, 3); }",
     "launches 2:20; kernels k<float>"},
    {KERNEL "void f(Op &op) { DISPATCH(op.type, T, { k<<<1, 2>>>(op.get<T>()); }); }",
     "launches 2:41; kernels k"},
    {KERNEL "void f(Op &op) { switch (op.kind) { case A: k<<<1, 2>>>(0); case ns::B: break; } }",
     "launches 2:45; kernels k"},
    {TEMPLATE "void f(void *p) { SWITCH(0, T, { k<T *><<<1, 2>>>((T *)p); }); }",
     "launches 2:34; kernels k<T *>"},
    {"__device__ auto unit(lib::Vec v) -> lib::Vec { return v; }\n"
     "struct P { __device__ auto at() const -> Point { return {}; } };\n"
     "__global__ void k(P p, lib::Vec v) { p.at(); unit(v); }",
     "kernels k"},
    {"__global__ void k(lib::Vec v, float *p) { *p = abs(v.x) + max(v.y, 1.f) + sqrt(norm2(v)); }",
     "kernels k"},
    {"#include <ATen/ops/some_operation.h>\n" KERNEL
     "void f(at::Tensor t) { TORCH_CHECK(t.is_cuda()) k<<<t.size(0), 2>>>(0); }",
     "launches 3:49; kernels k"},
    {"void f() { elsewhere<8><<<1, 2>>>(0); }", "launches 1:12"},
    {KERNEL "struct Op : framework::Base { void run() { k<<<1, 2, 0, stream()>>>(0); } };",
     "launches 2:44; kernels k"},
    {"__global__ void k(Cell *p) { __shared__ Cell t[8]; *p = t[1]; }",
     "kernels k; shared t=-1; gaps 1"},
    {KERNEL "void f(Set *s, real x) { x = 0; x = s->at(1).y > 0 ? x : other(); k<<<1, 2>>>(0); }",
     "launches 2:67; kernels k"},
    {"#include <map>\n" KERNEL
     "std::map<int, lib::Hash<int>, LESS> m;\nvoid f() { k<<<m.size(), 2>>>(0); }",
     "launches 4:12; kernels k"},
    {"struct float3 { float v[4]; };\n"
     "__global__ void k(float3 *p) { __shared__ float3 t[2]; *p = t[1]; }",
     "kernels k; shared t=32"},
    {TEMPLATE "template <class T> void f() { unknown({1, 2});\nk<<<1, 2>>>(T()); }\n"
              "template void f<int>();",
     "launches 3:1; kernels k<int>; damaged f<int>"},
    {KERNEL "void f() { int n = 1; n = \"text\";\nk<<<1, n>>>(0); }",
     "launches 3:1; kernels k; damaged f"},
};

typedef struct {
    const char *source;
    guint line;
    const char *reason, *cure;
} Gap;

static const Gap gaps[] = {
    {KERNEL "void f() { dim3 block(BLOCK);\nk<<<1, block>>>(0); }", 3, "'BLOCK'", "-DBLOCK="},
    {"\n__global__ void k() { __shared__ int t[TILE]; }", 2, "'TILE'", "-DTILE="},
    {"#include \"config.h\"\ntemplate <int N> __global__ void k() {}\n"
     "void f() { k<WIDTH><<<1, 2>>>(); }",
     3, "'WIDTH'", "'config.h'"},
    {KERNEL "#define GO() k<<<1, 2>>>(0, 0)\n#define TWICE GO(); GO()\nvoid f() {\nTWICE; }", 5,
     "too many arguments", "correct the error"},
    {KERNEL "void f() {\ncudaLaunchKernel(k, \"grid\"); }", 3, "cudaLaunchKernel", "correct"},
    {KERNEL "void f() {\nk<<<1, 2>>(0); }", 3, "expected", "correct the error"},
    /* The first cause, and the likeliest cure for it. */
    {"#include \"sizes.inc\"\ntemplate <int ROWS> __global__ void k() {}\n"
     "void f() { k<ROWS><<<1, 2>>>(); }",
     3, "'ROWS'", "of 'sizes.inc', which"},
    {"#include <Python.h.in>\n#if BITS == 32\ntypedef float Real;\n#endif\n"
     "__global__ void k() { __shared__ Real t[4]; }",
     5, "'Real'", "pass -DBITS=32,"},
    {"#include \"fmt/absent.h\"\n#include <tile/absent.h>\n"
     "struct Shape { static constexpr int rows = tile::Traits<int>::rows; };\n"
     "__global__ void k() { __shared__ int t[Shape::rows]; }",
     4, "'tile::Traits::rows'", "of 'tile/absent.h', which"},
    {"template <int N> __global__ void k() {}\nvoid f() {\nconstexpr int WARPS = THREADS / 32;\n"
     "constexpr int ROWS = WARPS * 2;\nk<ROWS><<<1, 2>>>(); }",
     5, "'THREADS'", "-DTHREADS="},
    {"#include <one/absent.h>\n#include <two/absent.h>\n__global__ void k() { __shared__ Tile t; }",
     3, "'Tile'", "'one/absent.h' or 'two/absent.h'"},
    {"#include <cub/absent.cuh>\n__global__ void k() { __shared__ cub::Absent t; }", 2,
     "'cub::Absent'", "install a CUDA toolkit"},
    /* Text that vanishes. */
    {KERNEL "/* to do\nvoid f() { k<<<1, 2>>>(0); }", 2, "unterminated", "correct it"},
    {KERNEL "#ifdef TRACE\nvoid f() { k<<<1, 2>>>(0); }", 2, "unterminated", "correct it"},
    {KERNEL "void f() {\nputs(\"\x95\x5c\"); k<<<1, 2>>>(0);\n}", 3, "not closed", "Shift-JIS"},
    {"#include \"config.h\"\n#if AT_LEAST(1, 2)\n" KERNEL "#endif", 2, "AT_LEAST", "'config.h'"},
};

static void check_case(const Case *test, gboolean use_toolkit)
{
    g_autoptr(WlTrial) trial = wl_trial_new("a.cu", test->source);
    trial->unit->use_toolkit = use_toolkit;
    wl_trial_expect(trial, test->summary);
}

START_TEST(valid_cuda_is_read_whole)
{
    check_case(&dialect[_i], FALSE);
}
END_TEST

START_TEST(unknown_names_cost_no_launch)
{
    check_case(&repairs[_i], FALSE);
}
END_TEST

START_TEST(what_is_lost_is_admitted)
{
    g_autoptr(WlTrial) trial = wl_trial_new("a.cu", gaps[_i].source);
    ck_assert(wl_trial_translate(trial));
    const WlModule *module = wl_translation_host(trial->translation);
    ck_assert_uint_ge(module->gaps->len, 1);
    const WlGap *gap = &g_array_index(module->gaps, WlGap, 0);
    const char *reason = wl_module_string(module, gap->reason);
    const char *cure = wl_module_string(module, gap->cure);
    ck_assert_uint_eq(gap->place.line, gaps[_i].line);
    ck_assert_msg(strstr(reason, gaps[_i].reason), "%s", reason);
    ck_assert_msg(strstr(cure, gaps[_i].cure), "%s", cure);
}
END_TEST

/* Only the toolkit has this type. */
START_TEST(toolkit_supplies_what_is_not_built_in)
{
    g_autofree char *toolkit = wl_toolkit_find();
    const Case test = {
        "#include <cuda_occupancy.h>\n"
        "__global__ void k(int *p) { __shared__ cudaOccError t[3]; *p = t[*p]; }\n"
        "void f(int n) { k<<<1, min(n, 2)>>>(0); }",
        toolkit ? "launches 3:17; kernels k; shared t=12"
                : "launches 3:17; kernels k; shared t=-1; gaps 2",
    };
    check_case(&test, TRUE);
}
END_TEST

/* libclang 19 loses a few kilobytes of its own while it reads the toolkit's headers. Each test has
 * a process of its own, so the others are still checked. */
static void overlook_leaks_of_libclang(void)
{
#ifdef __SANITIZE_ADDRESS__
    __lsan_disable();
#endif
}

/* The second header lies outside the precompiled ones, and must still share their namespace. */
START_TEST(the_toolkits_templates_parse_without_errors)
{
    g_autofree char *toolkit = wl_toolkit_find();
    overlook_leaks_of_libclang();
    g_autoptr(WlTrial) trial =
        wl_trial_new("a.cu", "#include <thrust/sort.h>\n#include <thrust/set_operations.h>\n"
                             "#include <cub/device/dispatch/dispatch_merge_sort.cuh>\n" KERNEL
                             "void f(cudaLaunchConfig_t c) { k<<<c.gridDim, 2>>>(0); }");
    trial->unit->use_toolkit = TRUE;
#ifdef __SANITIZE_ADDRESS__
    __lsan_disable(); /* libclang itself leaks a few objects on these headers */
#endif
    wl_trial_expect(trial, "launches 5:32; kernels k");
#ifdef __SANITIZE_ADDRESS__
    __lsan_enable();
#endif
    ck_assert_int_eq(trial->translation->errors == 0, toolkit != NULL);
}
END_TEST

static void count_parse(const char *domain G_GNUC_UNUSED, GLogLevelFlags level G_GNUC_UNUSED,
                        const char *message, gpointer counts)
{
    if (strstr(message, " errors for arch "))
        ((guint *)counts)[strstr(message, "the toolkit's") != NULL]++;
}

START_TEST(a_host_file_is_repaired_only_for_what_it_uses)
{
    g_autoptr(WlTrial) trial =
        wl_trial_new("a.cpp", _i ? "#include \"a.h\"\nint f() { return logged(); }"
                                 : "#include \"a.h\"\nint f() { return plain(); }");
    trial->unit->language = WL_LANGUAGE_CXX;
    wl_test_write(trial->folder, "a.h",
                  "#include <absent.h>\ninline int plain() { return 1; }\n"
                  "inline int logged() { absent::log(); return 2; }");
    guint parses[2] = {0};
    g_log_set_handler(WL_PARSE_LOG, G_LOG_LEVEL_DEBUG, count_parse, parses);
    wl_trial_expect(trial, "");
    ck_assert_uint_eq(parses[0], _i ? 2 : 1);
}
END_TEST

START_TEST(the_toolkit_is_given_up_if_it_has_the_same_errors)
{
    g_autofree char *toolkit = wl_toolkit_find();
    overlook_leaks_of_libclang();
    g_autoptr(WlTrial) trial = wl_trial_new(
        "a.cu", "#include <absent.h>\n__global__ void k(int *p) { *p = absent::f(); p = 1.5; }");
    trial->unit->use_toolkit = TRUE;
    guint parses[2] = {0};
    g_log_set_handler(WL_PARSE_LOG, G_LOG_LEVEL_DEBUG, count_parse, parses);
    wl_trial_expect(trial, "kernels k; damaged k; gaps 2");
    ck_assert_uint_eq(parses[0], 2);
    ck_assert_uint_eq(parses[1], toolkit != NULL);
}
END_TEST

START_TEST(the_toolkit_may_take_a_placeholder_that_is_refused_here)
{
    g_autofree char *toolkit = wl_toolkit_find();
    overlook_leaks_of_libclang();
    const Case test = {"#include <curand_kernel.h>\n#include <absent.h>\n"
                       "__global__ void k(float *p) { *p = curand_normal4(absent::state()).x; }",
                       toolkit ? "kernels k" : "kernels k; damaged k; gaps 3"};
    check_case(&test, TRUE);
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("parse_repair");
    TCase *tests = tcase_create("parse_repair");
    tcase_add_loop_test(tests, valid_cuda_is_read_whole, 0, G_N_ELEMENTS(dialect));
    tcase_add_loop_test(tests, unknown_names_cost_no_launch, 0, G_N_ELEMENTS(repairs));
    tcase_add_loop_test(tests, what_is_lost_is_admitted, 0, G_N_ELEMENTS(gaps));
    tcase_add_loop_test(tests, a_host_file_is_repaired_only_for_what_it_uses, 0, 2);
    tcase_add_test(tests, the_toolkit_is_given_up_if_it_has_the_same_errors);
    tcase_add_test(tests, the_toolkit_may_take_a_placeholder_that_is_refused_here);
    tcase_add_test(tests, toolkit_supplies_what_is_not_built_in);
    tcase_add_test(tests, the_toolkits_templates_parse_without_errors);
    suite_add_tcase(suite, tests);
    return suite;
}
