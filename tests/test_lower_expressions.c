/* Expressions, calls and launches. */
#include "support/lowered.h"
#include "support/suite.h"

static const WlLoweredCase operators[] = {
    {"void f(int n, short s) { s = n + 1; s++; n <<= 2; }",
     "{(store &s (convert <short> (+ n 1))) (update post+ &s 1) (update << &n 2)}"},
    {"int f(int a, int b) { return a < b ? a : b; }", "{(return (select (< a b) a b))}"},
    {"void f(int a, int b) { (a ? a : b) = 1; (a++, b) = 2; }",
     "{(store (select (convert <bool> a) &a &b) 1) (store (comma (update post+ &a 1) &b) 2)}"},
    {"int f(int n) { return n ?: 2; }",
     "{(return (statements (declare $ n) (select (convert <bool> $) $ 2)))}"},
    {"long f(double *p, double *q) { return (p - 1) - q; }",
     "{(return (/ (- (index -8 p 1) q) 8))}"},
    {"void f(int a[4], int (&r)[3]) { a[1] = r[2]; }",
     "{(store (index 4 a 1) (load (index 4 r 2)))}"},
    {"void f(int n) { int &r = ++n; const long &t = n; }",
     "{(declare r (statements (update + &n 1) &n)) (declare t (temporary (convert <long> n)))}"},
    {"void f(char *p, int n) { (float &)n = *(float *)p; }",
     "{(store (convert <float *> &n) (load (convert <float *> p)))}"},
    {"int f(int n) { return ({ int t = n; t + 1; }); }",
     "{(return (statements (declare t n) (+ t 1)))}"},
    {"struct B { int a : 3; };\n"
     "int f(B b) { return b.a; }",
     "{(return (statements &b (unknown)))}"},
    {"#include <cstdarg>\n"
     "char *f(va_list list) { return va_arg(list, char *); }",
     "{(return (unknown (unknown &list)))}"},
};

START_TEST(operators_are_explicit)
{
    wl_lowered_expect("a.cu", &operators[_i]);
}
END_TEST

static const WlLoweredCase constants[] = {
    {"template <int N> constexpr int twice = 2 * N;\n"
     "template <class T> struct Traits { static const int size = sizeof(T); enum { e = 7 }; };\n"
     "int f() { return twice<4> + Traits<double>::size + Traits<int>::e; }",
     "{(return (+ (+ 8 8) 7))}"},
    {"constexpr int id(int x) { return x; }\n"
     "int f(int n) { return id(3) + id((n++, 3)); }",
     "{(return (+ 3 (call id (comma (update post+ &n 1) 3))))}"},
    {"struct C { int t; };\n"
     "constexpr C table[] = {{64}, {128}};\n"
     "int f() { return table[1].t; }",
     "{(return 128)}"},
    {"int f(const int n = 3) { return n; }", "{(return n)}"},
    {"int f() { const int blocks = 1000 / 256; return blocks; }",
     "{(declare blocks (/ 1000 256)) (return blocks)}"},
    {"__device__ int f() { const int n = 1000 / 256; return n + warpSize + threadIdx.y; }",
     "{(declare n 3) (return (convert <int> (+ (convert <unsigned int> (+ 3 warpSize)) (load "
     "(field 4 &threadIdx)))))}"},
    {"template <int N> int f() { if constexpr (N > 1) return N; else return 0; }\n"
     "template int f<2>();\n"
     "template int f<1>();",
     "{(if (> 2 1) (return (convert <int> 2)) {})} {(if (> 1 1) {} (return 0))}"},
    {"struct __attribute__((annotate(\"wl_inexact\"))) S { int x; };\n"
     "struct T { S s[2]; };\n"
     "constexpr size_t N = sizeof(T);\n"
     "template <class U> size_t f() { return N + sizeof(U); }\n"
     "template size_t f<S>();",
     "{(return (+ N (unknown)))}"},
};

START_TEST(constants_are_folded_and_effects_are_not)
{
    wl_lowered_expect("a.cu", &constants[_i]);
}
END_TEST

static const WlLoweredCase calls[] = {
    {"int limit;\n"
     "void g(int a, int b = limit + 1);\n"
     "void f() { g(1); }",
     "{(call g 1 (+ limit 1))}"},
    {"void f(void (*g)(int &, int), int n) { (*g)(n, n); }", "{(call g &n n)}"},
    {"struct A { int a; };\n"
     "struct B { int b; int get(); int operator()(int); operator int(); };\n"
     "struct D : A, B {};\n"
     "int f(D *d) { return d->get() + (*d)(1) + *d; }",
     "{(return (+ (+ (call B::get (field 4 d)) (call B::operator() (field 4 d) 1)) (call "
     "B::operator int (field 4 d))))}"},
    {"struct V { virtual int n(); };\n"
     "int f(V *v) { return v->n() + v->V::n(); }",
     "{(return (+ (call virtual V::n v) (call V::n v)))}"},
    {"template <int... N> int f() { return (N + ... + 0); }\n"
     "template int f<1, 2>();",
     "{(return (+ 1 (+ 2 0)))}"},
    {"int (*pick())(int);\n"
     "int f() { return pick()(1); }",
     "{(return (call (call pick) 1))}"},
};

START_TEST(calls_have_every_argument)
{
    wl_lowered_expect("a.cu", &calls[_i]);
}
END_TEST

static const WlLoweredCase launches[] = {
    {"void f(int n) { k<<<2, dim3(3, 4)>>>(n); }", "{(launch k (dim3 2 1 1) (dim3 3 4 1) 0 0 n)}"},
    {"template <class T> __global__ void t(T, int = 7) {}\n"
     "void f(dim3 g, cudaStream_t s) { t<<<g, g, 8, s>>>(1.5); }",
     "{(launch t<double> &g &g 8 s 1.5f 7)}"},
    {"__global__ void k(float);\n"
     "void f() { void (*p)(float) = k; p<<<1, 1>>>(0.5f); }",
     "{(declare p k) (launch p (dim3 1 1 1) (dim3 1 1 1) 0 0 0.5f)}"},
    {"template <class T> __global__ void t(T *) {}\n"
     "template <class T> void f(T *p, T n) { t<T><<<n, 2048>>>(p); }",
     "{(launch t (unknown &n) (dim3 2048 1 1) 0 0 p)}"},
    {"template <int N> void f() { k<<<1, 1>>>(1); if constexpr (N) k<<<1, 1>>>(2); }\n"
     "template void f<0>();",
     "{(launch k (dim3 1 1 1) (dim3 1 1 1) 0 0 1) (if 0 {})} {(unknown) (if (convert <bool> "
     "(unknown)) (launch k (dim3 1 1 1) (dim3 1 1 1) 0 0 2))}"},
    {"void f() { struct Local { static void run() { k<<<1, 1>>>(0); } }; }",
     "{} {(launch k (dim3 1 1 1) (dim3 1 1 1) 0 0 0)}"},
    {"inline void f() { cudaLaunchKernel((void *)k, 1, 1, nullptr); }",
     "{(call cudaLaunchKernel (convert <void *> k) (dim3 1 1 1) (dim3 1 1 1) 0 0 0)}"},
};

START_TEST(launches_have_every_operand)
{
    wl_lowered_expect("a.cu", &launches[_i]);
}
END_TEST

static const WlLoweredCase in_c[] = {
    {"int f(int n, int *p) { return p && n < 3; }",
     "{(return (convert <int> (&& (convert <bool> p) (< n 3))))}"},
    {"float f(int n) { return (float)(n = 2); }",
     "{(return (convert <float> (load (store &n 2))))}"},
    {"struct S { int a, b[2]; };\n"
     "struct S g();\n"
     "void f(struct S s) { s = (struct S){.b[1] = 5, .a = 1}; s.a = g().a; }",
     "{(store &s (aggregate (part 8 5) (part 0 1))) (store (field 0 &s) (load (field 0 (call "
     "g))))}"},
};

START_TEST(c_has_the_same_form)
{
    wl_lowered_expect("a.c", &in_c[_i]);
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("lower_expressions");
    TCase *tests = tcase_create("lower_expressions");
    tcase_add_loop_test(tests, operators_are_explicit, 0, G_N_ELEMENTS(operators));
    tcase_add_loop_test(tests, constants_are_folded_and_effects_are_not, 0,
                        G_N_ELEMENTS(constants));
    tcase_add_loop_test(tests, calls_have_every_argument, 0, G_N_ELEMENTS(calls));
    tcase_add_loop_test(tests, launches_have_every_operand, 0, G_N_ELEMENTS(launches));
    tcase_add_loop_test(tests, c_has_the_same_form, 0, G_N_ELEMENTS(in_c));
    suite_add_tcase(suite, tests);
    return suite;
}
