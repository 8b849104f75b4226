/* Statements, and the pragmas and comments that apply to them. */
#include "support/lowered.h"
#include "support/suite.h"

static const WlLoweredCase traps[] = {
    {"void f(bool a) { for (a = 1;;) ; for (; a = 1;) ; for (;; a = 1) ; }",
     "{{(store &a (convert <bool> 1)) (loop _ _ {})} (loop (load (store &a (convert <bool> 1))) _ "
     "{}) (loop _ (store &a (convert <bool> 1)) {})}"},
    {"#define STEPS(x) for (; /* ; */ ; x++)\n"
     "void f(int n) { STEPS(n) ; }",
     "{(loop _ (update post+ &n 1) {})}"},
    {"void g(int);\n"
     "void f(bool a, bool b) { if (g(1); b) g(2); if (a) b = a; else g(3); }",
     "{{(call g 1) (if b (call g 2))} (if a (store &b a) (call g 3))}"},
    {"void f(int n) { if (int a = n; int b = a) n = b; }",
     "{{(declare a n) (declare b a) (if (convert <bool> b) (store &n b))}}"},
    {"void f(int n) { switch (int m = n * 2; m) { case 1: break; } }",
     "{{(declare m (* n 2)) (switch m (case 1) (break))}}"},
    {"void f(int n) { switch (int a = n, b = a; b) {} }",
     "{{(declare a n) (declare b a) (switch b {})}}"},
    {"void f(int n) { switch (n = 2; n) {} }", "damaged {(switch (unknown &n) {})}"},
    {"void f(int n) { switch (n) { case 1: case 1 + 1: { n++; case 3 ... 5: ; } default: ; } }",
     "{(switch n (case 1) (case 2) (update post+ &n 1) (case 3 5) (default))}"},
    {"void f(int n) { switch (n) { case 0: do { case 1: ; } while (false); } }",
     "damaged {(switch n (case 0) (loop do 0 _ {(case 1)}))}"},
    {"void f(int n) { while (int m = n) ; }",
     "{(loop (statements (declare m n) (convert <bool> m)) _ {})}"},
    {"void f() { int a[2]; for (int &x : a) ; }",
     "{(declare a) {(declare $ 0) (loop (< $ 2) (update + &$ 1) (declare x (index 4 &a $)))}}"},
    {"#include <vector>\n"
     "void f(std::vector<int> v) { for (int s = 1; int x : v) s += x; }",
     "{{(declare s 1) (for-each x &v (update + &s x))}}"},
    {"void f() { goto end; try { throw 1; } catch (int e) {} end: return; }",
     "{(goto end) (try {(throw)} {(declare e (unknown)) {}}) (label end) (return)}"},
    {"__device__ void f(int a, int b) { asm(\"mov %0, %1;\" : \"=r\"(a) : \"r\"(b)); }",
     "{(asm 1 &a b)}"},
};

START_TEST(hidden_parts_of_statements_are_found)
{
    wl_lowered_expect("a.cu", &traps[_i]);
}
END_TEST

static const WlLoweredCase unrolling[] = {
    {"__device__ void f() {\n"
     "#pragma unroll // all\n"
     "for (;;) ;\n"
     "#pragma unroll 4\n"
     "for (;;) ;\n"
     "#pragma nounroll\n"
     "for (;;) ;\n"
     "#pragma unroll (2)\n"
     "for (;;) ; }",
     "{(loop unroll=-1 _ _ {}) (loop unroll=4 _ _ {}) (loop unroll=1 _ _ {}) (loop unroll=2 _ _ "
     "{})}"},
    {"#define TWO 2\n"
     "#define UNROLL _Pragma(\"unroll 3\")\n"
     "constexpr int five = 5;\n"
     "template <int N> __device__ void f() {\n"
     "#pragma unroll TWO\n"
     "for (;;) ;\n"
     "UNROLL for (;;) ;\n"
     "#pragma unroll N\n"
     "for (;;) ;\n"
     "#pragma unroll five\n"
     "for (;;) ;\n"
     "#pragma unroll N + 1\n"
     "for (;;) ; }\n"
     "template __device__ void f<4>();",
     "{(loop unroll=2 _ _ {}) (loop unroll=3 _ _ {}) (loop unroll=4 _ _ {}) (loop unroll=5 _ _ {}) "
     "(loop unroll=-1 _ _ {})}"},
    {"#define PRAGMA(x) _Pragma(#x)\n"
     "__device__ void f() { PRAGMA(unroll 1) for (;;) ; }",
     "{(loop unroll=1 _ _ {})}"},
};

START_TEST(unroll_counts_are_read)
{
    wl_lowered_expect("a.cu", &unrolling[_i]);
}
END_TEST

static const WlLoweredCase openmp[] = {
    {"void g(int);\n"
     "void f(int n) {\n"
     "#pragma omp parallel \\\n"
     " num_threads(n)\n"
     "{\n"
     "#pragma omp barrier\n"
     "g(0);\n"
     "#pragma omp single\n"
     "#pragma omp task\n"
     "g(1); }\n"
     "g(2); }",
     "{(parallel {(call g 0) (serial (task (call g 1)))} n) (call g 2)}"},
    {"void g(int);\n"
     "void f() {\n"
     "#if 0\n"
     "#pragma omp parallel\n"
     "#endif\n"
     "g(1);\n"
     "#ifdef _OPENMP\n"
     "#pragma omp parallel master taskloop\n"
     "#endif\n"
     "for (;;) ; }",
     "{(call g 1) (parallel (serial (task (loop _ _ {}))))}"},
    {"void g(int);\n"
     "void f(int single) {\n"
     "#pragma omp parallel shared(single) if (0)\n"
     "g(1); }",
     "{(parallel (call g 1) 1)}"},
    {"void g(int);\n"
     "#define PRAGMA(x) _Pragma(#x)\n"
     "#define PARALLEL PRAGMA(omp parallel)\n"
     "void f() { PARALLEL g(1); PRAGMA(omp master) g(2); g(3); }",
     "{(parallel (call g 1)) (serial (call g 2)) (call g 3)}"},
    {"void g(int);\n"
     "#define BOTH(x) { g(0); _Pragma(\"omp parallel\") g(x); }\n"
     "void f() { BOTH(1) BOTH(2) }",
     "{{(call g 0) (parallel (call g 1))} {(call g 0) (parallel (call g 2))}}"},
    {"void g(int);\n"
     "// #pragma omp parallel\n"
     "void f() { const char *s = \"#pragma omp parallel\"; g(1); }",
     "{(declare s (string)) (call g 1)}"},
};

START_TEST(openmp_pragmas_wrap_their_statement)
{
    wl_lowered_expect("a.cu", &openmp[_i]);
}
END_TEST

static const WlLoweredCase ranges[] = {
    {"// warplint: range[rows = 1..100'000] range[columns = -1..0x10]\n"
     "template <class T> void f(T rows, int columns) {}\n"
     "template void f(int, int);",
     "{(range &rows 1 100000) (range &columns -1 16)}"},
    {"// warplint: range[n = 1..2]\n"
     "void f(int n);\n"
     "void f(int n) {}",
     "{(range &n 1 2)}"},
    {"int g();\n"
     "void f() {\n"
     "// warplint: range[n = 1..8]\n"
     "int n = g(); }",
     "{(declare n (call g)) (range &n 1 8)}"},
    {"int g();\n"
     "// warplint: range[n = 1..8]\n"
     "void f() { g(); int n = g(); g(); }",
     "{(call g) (declare n (call g)) (range &n 1 8) (call g)}"},
    {"#define MOST 64\n"
     "void f(dim3 *d) {\n"
     "/* warplint: range[d->y = 2..MOST] */\n"
     "return; }",
     "{(range (field 4 d) 2 64) (return)}"},
    {"void f(int n) {\n"
     "k<<<1, 1>>>(n); // warplint: range[n = 1..8]\n"
     "}\n"
     "void g(int n) {}",
     "{(range &n 1 8) (launch k (dim3 1 1 1) (dim3 1 1 1) 0 0 n)}"},
};

START_TEST(declared_ranges_stand_where_they_apply)
{
    wl_lowered_expect("a.cu", &ranges[_i]);
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("lower_statements");
    TCase *tests = tcase_create("lower_statements");
    tcase_add_loop_test(tests, hidden_parts_of_statements_are_found, 0, G_N_ELEMENTS(traps));
    tcase_add_loop_test(tests, unroll_counts_are_read, 0, G_N_ELEMENTS(unrolling));
    tcase_add_loop_test(tests, openmp_pragmas_wrap_their_statement, 0, G_N_ELEMENTS(openmp));
    tcase_add_loop_test(tests, declared_ranges_stand_where_they_apply, 0, G_N_ELEMENTS(ranges));
    suite_add_tcase(suite, tests);
    return suite;
}
