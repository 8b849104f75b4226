/* Initialisation, constructors, lambdas and the library's value types. */
#include "support/lowered.h"
#include "support/suite.h"

static const WlLoweredCase initialisers[] = {
    {"struct Plan { dim3 grid; int unset; };\n"
     "void f() { Plan p; Plan q{}; }",
     "{(declare p (aggregate (part 0 (dim3 1 1 1)) (part 12 (unknown)))) (declare q (aggregate "
     "(part 0 (dim3 1 1 1))))}"},
    {"struct Plain { int a; };\n"
     "void f() { Plain p; Plain q = Plain(); p = q; }",
     "{(declare p) (declare q (aggregate)) (store &p &q)}"},
    {"struct C { int a, b = 5; };\n"
     "void f() { C c{64}; }",
     "{(declare c (aggregate (part 0 64) (part 4 5)))}"},
    {"struct C { int a, b = a * 2; };\n"
     "void f() { C c{3}; }",
     "{(declare c (aggregate (part 0 3) (part 4 (* (load (field 0 (aggregate (part 0 3)))) 2))))}"},
    {"void f() { cudaLaunchConfig_t c = {2, {3, 4}}; }",
     "{(declare c (aggregate (part 0 (dim3 2 1 1)) (part 12 (dim3 3 4 1))))}"},
    {"struct C { int a = 1, b, c = 3; };\n"
     "void f() { C c{.b = 2}; }",
     "{(declare c (aggregate (part 0 1) (part 4 2) (part 8 3)))}"},
    {"struct C { int a[2]; char name[4]; int z; };\n"
     "void f() { C c = {1, 2, \"ab\", 3}; }",
     "{(declare c (aggregate (part 0 (aggregate (part 0 1) (part 4 2))) (part 8 (string)) (part 12 "
     "3)))}"},
    {"template <int N, class T = int> __global__ void t(int) {}\n"
     "__global__ void k(float);\n"
     "void f() { void (*a[])(int) = {t<1>, &t<2, float>, t<2, dim3>, k}; }",
     "{(declare a (aggregate (part 0 t<1, int>) (part 8 t<2, float>) (part 16 t<2, dim3>) (part 24 "
     "k)))}"},
    {"template <int N, int M = 0> __global__ void t() {}\n"
     "void f() { void (*a[])() = {t<1>, t<1, 2>}; }",
     "{(declare a (aggregate (part 0 (unknown)) (part 8 t<1, 2>)))}"},
    {"void f() { dim3 d[2] = {5}; }",
     "{(declare d (aggregate (part 0 (dim3 5 1 1)) (part 12 (dim3 1 1 1))))}"},
    {"struct U { int a; union { int b; float c; }; };\n"
     "float f(U u) { return u.c; }",
     "{(return (load (field 4 &u)))}"},
    {"void f(int n) { new int(3); new int[n]; }", "{(new 3) (new)}"},
};

START_TEST(initialisers_fill_in_what_is_not_written)
{
    wl_lowered_expect("a.cu", &initialisers[_i]);
}
END_TEST

static const WlLoweredCase constructors[] = {
    {"struct f { int a, b = 2; dim3 d; int c; f(); };\n"
     "f::f() : c(3), a(1) {}",
     "{(store (field 0 this) 1) (store (field 4 this) 2) (store (field 8 this) (dim3 1 1 1)) "
     "(store (field 20 this) 3)}"},
    {"struct f { int a; f(int); f(); };\n"
     "f::f() : f(2) {}",
     "{(store (field 0 this) (construct f::f 2))}"},
    {"struct A { int a = 1; };\n"
     "struct B { B(int); long b; };\n"
     "struct f : A, B { int z; f(); };\n"
     "f::f() : B(2), z() {}",
     "{(store (field 0 this) (aggregate (part 0 1))) (store (field 8 this) (construct B::B 2)) "
     "(store (field 16 this) 0)}"},
    {"struct B { int t; B(); B(int); };\n"
     "struct f : B { using B::B; int z = 4; };\n"
     "f made(5);",
     "{(store (field 0 this) (construct B::B $)) (store (field 4 this) 4)}"},
    {"template <class T> struct A { virtual ~A(); T a; };\n"
     "template <class T> struct B : A<T> { long b[4]; };\n"
     "template <class T> struct C : B<T> { virtual void g(); };\n"
     "int f(C<int> *c) { return c->a; }",
     "{(return (load (field 8 c)))}"},
    {"template <class T> struct Base { T v; };\n"
     "template <class T> struct D : Base<T> { int n; };\n"
     "int f(D<int> d) { return d.v + d.n; }",
     "{(return (+ (load (field 0 (field 0 &d))) (load (field 4 &d))))}"},
};

START_TEST(constructors_initialise_every_member_in_order)
{
    wl_lowered_expect("a.cu", &constructors[_i]);
}
END_TEST

static const WlLoweredCase lambdas[] = {
    {"void f(int n) { auto l = [m = n * 3] { return m; }; }",
     "{(declare l (aggregate (part 0 (* n 3))))} {(return (load (field 0 this)))}"},
    {"void f(int a, int b) { [&, b] { a = b; }(); }",
     "{(call f::lambda::operator() (aggregate (part 0 b) (part 8 &a)))} {(store (load (field 8 "
     "this)) (load (field 0 this)))}"},
    {"struct f { int pad, n; int g(); };\n"
     "int f::g() { return [=] { return n; }(); }",
     "{(return (call f::g::lambda::operator() (aggregate (part 0 this))))} {(return (load (field 4 "
     "(load (field 0 this)))))}"},
    {"void f(int n) { auto l = [=](auto x) { return x + n; }; l(1); }",
     "{(declare l (aggregate (part 0 n))) (call f::lambda::operator()<int> &l 1)} {(return (+ x "
     "(load (field 0 this))))}"},
    {"void f(int n) { auto l = [=] { return [=] { return n; }; }; }",
     "{(declare l (aggregate (part 0 n)))} {(return (aggregate (part 0 (load (field 0 this)))))} "
     "{(return (load (field 0 this)))}"},
    {"template <class... A> void f(A... a) { auto l = [=] { return (a - ...); }; }\n"
     "template void f(int, int);",
     "{(declare l (aggregate (part 0 a) (part 4 a)))} {(return (- (load (field 0 this)) (load "
     "(field 4 this))))}"},
    {"void f() { int (*p)(int) = [](int x) { return x; }; }",
     "{(declare p f::lambda::operator())} {(return x)} {(return (call f::lambda::operator() 0 "
     "x))}"},
};

START_TEST(lambdas_read_captures_through_this)
{
    wl_lowered_expect("a.cu", &lambdas[_i]);
}
END_TEST

static const WlLoweredCase library[] = {
    {"int f(dim3 d) { auto &[x, y, z] = d; return y; }",
     "{(declare [x, y, z] &d) (declare x (field 0 [x, y, z])) (declare y (field 4 [x, y, z])) "
     "(declare z (field 8 [x, y, z])) (return (convert <int> (load y)))}"},
    {"#include <tuple>\n"
     "void f(int n) { auto [a, b] = std::make_tuple(n, 2L); }",
     "{(declare [a, b] (aggregate (part 0 n) (part 8 2))) (declare a (field 0 &[a, b])) (declare b "
     "(field 8 &[a, b]))}"},
    {"#include <tuple>\n"
     "void f(int a, std::tuple<int> t) { std::tie(a) = t; }",
     "{(statements (declare $ &t) (declare $ (aggregate (part 0 &a))) (store (load (field 0 $)) "
     "(load (field 0 $))) $)}"},
    {"#include <utility>\n"
     "int f(std::pair<long, int> p) { return p.second + std::get<1>(std::move(p)); }",
     "{(return (+ (load (field 8 &p)) (load (field 8 &p))))}"},
    {"#include <utility>\n"
     "std::pair<dim3, int> f() { return {256, 1}; }",
     "{(return (aggregate (part 0 (dim3 256 1 1)) (part 12 1)))}"},
    {"#include <array>\n"
     "int f(std::array<int, 3> &a, int i) { return a[i] + a.back(); }",
     "{(return (+ (load (index 4 a (convert <unsigned long> i))) (load (index 4 a 2))))}"},
    {"#include <iterator>\n"
     "void f(int (&a)[3]) { int *p = std::begin(a), *q = std::end(a); }",
     "{(declare p (index 4 a 0)) (declare q (index 4 a 3))}"},
    {"#include <memory>\n"
     "struct P { int pad, n; P(int); };\n"
     "int f() { auto p = std::make_unique<P>(5); return p->n + (*p).n; }",
     "{(declare p (aggregate (part 0 (new (construct P::P 5))))) (return (+ (load (field 4 p)) "
     "(load (field 4 p))))}"},
    {"#include <vector>\n"
     "void f() { std::vector<int> v; }",
     "{(declare v (construct std::vector::vector))}"},
};

START_TEST(pairs_tuples_and_arrays_need_no_calls)
{
    wl_lowered_expect("a.cu", &library[_i]);
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("lower_objects");
    TCase *tests = tcase_create("lower_objects");
    tcase_add_loop_test(tests, initialisers_fill_in_what_is_not_written, 0,
                        G_N_ELEMENTS(initialisers));
    tcase_add_loop_test(tests, constructors_initialise_every_member_in_order, 0,
                        G_N_ELEMENTS(constructors));
    tcase_add_loop_test(tests, lambdas_read_captures_through_this, 0, G_N_ELEMENTS(lambdas));
    tcase_add_loop_test(tests, pairs_tuples_and_arrays_need_no_calls, 0, G_N_ELEMENTS(library));
    suite_add_tcase(suite, tests);
    return suite;
}
