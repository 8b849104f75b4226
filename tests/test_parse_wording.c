/* The clang in use still words its diagnostics as src/frontend/clang/wording.c expects. */
#include "frontend/clang/environment.h"
#include "frontend/clang/invocation.h"
#include "frontend/clang/wording.h"
#include "support/suite.h"

#define ELSEWHERE "only another version of clang says this"
#define SINCE(version) "#if __clang_major__ < " #version "\n#error " ELSEWHERE "\n#endif\n"
#define BEFORE(version) "#if __clang_major__ >= " #version "\n#error " ELSEWHERE "\n#endif\n"

static const struct {
    const char *wording, *source;
} examples[] = {
    {"' file not found$", "#include \"absent.h\""},
    {"use of undeclared identifier '", "int a = b;"},
    {"^unknown type name '", "T a;"},
    {"no template named '", "T<int> a;"},
    {"unknown template name '", "int B; struct A : B<int> {};"},
    {"no type named '", "struct A {}; A::T a;"},
    {"no member named '", "struct A {} a; int b = a.c;"},
    {" in ", "namespace n {} int a = n::b;"},
    {"^a type specifier is required", "F(1);"},
    {"^variable has incomplete type", "void EXPORT f();"},
    {"^expected ';' after top level", "int EXPORT f();"},
    {"expected", "int a = ;"},
    {"^expected class name$", "struct A : B {};"},
    {"^expected ')'$", "int a = (1 2);"},
    {"^expected expression$", "int a = ;"},
    {"^expected '(' for function-style cast", "int a = int + 1;"},
    {"^member reference base type 'unsigned int'", "unsigned a; int b = a.c;"},
    {"must be a type$", "template <class> struct A; A<1> *a;"},
    {"does not refer to a value$", "struct A {}; int a = A;"},
    {"must be an expression$", "template <int> struct A; A<int> *a;"},
    {"^case value is not a constant", "void f(int a) { switch (a) { case a:; } }"},
    {"^statement requires expression of integer type", "void f(float a) { switch (a) {} }"},
    {"redefinition", "int a; int a;"},
    {"redeclar", "struct A { void f(); void f(); };"},
    {"conflict", "extern \"C\" void f(int); extern \"C\" void f(float);"},
    {"is ambiguous", "void f(long); void f(short); void g() { f(1); }"},
    {"different", "void f(); extern \"C\" void f();"},
    {"cannot overload", "__device__ void f(); __global__ void f();"},
    {"different kind of symbol", "int a; void a();"},
    {"incomplete type", "struct A; A a;"},
    {"undefined template", "template <int> struct A; A<1> a;"},
    {"invalid operands", "struct A {} a; int b = a + 1;"},
    {"not viable: call to __global__",
     BEFORE(22) "template <int> __global__ void k() {} __device__ void f() { k<1><<<1, 1>>>(); }"},
    {"identifier cudaLaunchDevice$",
     SINCE(22) "__global__ void k() {} __device__ void f() { k<<<1, 1>>>(); }"},
    {"not viable: call to __",
     "__device__ int g(int); __device__ int g(float); int f() { return g(1); }"},
    {"is not supported for __shared__",
     "struct A { int a = 1; }; __global__ void k() { __shared__ A a; }"},
    {"^variable-sized object may not", "void f(int n) { int a[n] = {0}; }"},
    {"^missing 'template' keyword",
     "template <class> struct A { template <int> static int g(int); }; template <class T> int f() "
     "{ return A<T>::g<1>(2); } int a = f<int>();"},
    {"^reference to overloaded function could not", "void g(int); void g(float); void f() { g; }"},
    {"^reference to non-static member function must", "struct A { int g(); } a; int b = a.g < 1;"},
    {"^arithmetic on a pointer to void", "void *f(void *p) { return p + 1; }"},
    {"^out-of-line definition of '", "struct A {}; void A::f() {}"},
    {"' is ambiguous (with operand types",
     "struct A { operator int(); } a; int operator%(int, A); int b = 1L % a;"},
    {"^candidate function", "void f(long); void f(short); void g() { f(1); }"},
    {"bracket nesting level exceeded",
     "#define A(x) ((((x))))\n#define B(x) A(A(A(A(x))))\n#define C(x) B(B(B(B(x))))\nint a = "
     "C(C(C(C(C(1)))));"},
    {"#include nested too deeply", "#include __FILE__"},
    {"template instantiation exceeded maximum depth",
     "template <int N> struct A : A<N + 1> {}; A<0> a;"},
    {"^unterminated /* comment", "/* a"},
    {"^unterminated conditional directive", "#if 1"},
    {"^version control conflict marker",
     "int a;\n<<<<<<< ours\nint b;\n=======\nint c;\n>>>>>>> theirs"},
    {"^static assertion failed", "static_assert(sizeof(int) == 1);"},
    {"of the same name$", "typedef int A; struct A {};"},
    {"different language linkage$", "void f(); extern \"C\" void f();"},
    {"^in file included from ", "#define size_t 1\n#include <stddef.h>"},
    {"previous ", "int a; int a;"},
    {"found by name lookup", "namespace n { int a; } int a; using namespace n; int b = a;"},
    {"^in instantiation of", "template <class T> struct A { T::B b; }; A<int> a;"},
    {" function ", "template <class T> void f() { T::b(); } template void f<int>();"},
    {"is used but not defined in this translation unit",
     "template <class T> void g(T); void f() { g([] {}); }"},
    {"in asm", "void f(int a) { asm(\"\" : \"=?\"(a)); }"},
    {"in inline asm", "void f() { asm(\"%9\" :); }"},
    {"in __host__ __device__ function",
     "__device__ void g(); __host__ __device__ void f() { g(); }"},
    {"is not supported for __device__", "__host__ __device__ int g(); __device__ int a = g();"},
    {"local variables not allowed in __host__", "void f() { __shared__ int a; }"},
    {"use 'template' keyword to treat", "template <class T> void f(T a) { a.g<int>(); }"},
    {"missing 'typename' prior to", "template <class T> void f() { T::A a; }"},
    {"explicit qualification required",
     "template <class> struct A { void g(int); }; template <class T> struct B : A<T> { void f() { "
     "g(T()); } }; template struct B<int>;"},
    {"is neither visible in the template definition",
     "template <class T> void f() { g(T()); } void g(int); template void f<int>();"},
    {"file not found with <angled> include",
     "#ifndef AGAIN\n#define AGAIN\n#include <a.cu>\n#endif"},
    {"expected namespace name", "using namespace n;"},
    {"does not support variadic functions", BEFORE(22) "__device__ void f(int, ...) {}"},
    {"loop to follow '#pragma", "void f(int a) {\n#pragma unroll\na++; }"},
    {"extra qualification on member", "struct A { void A::f(); };"},
    {"function '__assert_fail' cannot overload",
     "void __assert_fail(int);\n__host__ __device__ void __assert_fail(int);"},

};

static void collect(CXDiagnosticSet set, GPtrArray *messages)
{
    for (guint i = 0; set && i < clang.getNumDiagnosticsInSet(set); i++) {
        CXDiagnostic diagnostic = clang.getDiagnosticInSet(set, i);
        g_ptr_array_add(messages, wl_clang_take_string(clang.getDiagnosticSpelling(diagnostic)));
        collect(clang.getChildDiagnostics(diagnostic), messages);
    }
}

/* Only the qualifiers are declared, which spares each example the time of the prelude. */
static GPtrArray *messages_for(const char *source)
{
    ck_assert(wl_libclang_load(NULL));
    CXIndex index = clang.createIndex(0, 0);
    g_autoptr(WlUnit) unit = wl_unit_new("/example/a.cu");
    g_autoptr(WlInvocation) invocation =
        wl_invocation_new(&(WlDialect){.unit = unit, .standard = 17});
    static const char *const qualifiers[] = {"host", "device", "global", "shared"};
    for (guint i = 0; i < G_N_ELEMENTS(qualifiers); i++)
        wl_invocation_add(invocation, "-D__%s__=__attribute__((%s))", qualifiers[i], qualifiers[i]);
    g_autofree char *text =
        g_strconcat("int __cudaPushCallConfiguration(int, int);\n", source, "\n", NULL);
    CXTranslationUnit parsed = wl_invocation_run(invocation, index, unit->path, text, 0);
    ck_assert_ptr_nonnull(parsed);
    GPtrArray *messages = g_ptr_array_new_with_free_func(g_free);
    collect(clang.getDiagnosticSetFromTU(parsed), messages);
    clang.disposeTranslationUnit(parsed);
    clang.disposeIndex(index);
    return messages;
}

START_TEST(every_row_has_an_example)
{
    for (guint i = 0; i < G_N_ELEMENTS(examples); i++)
        ck_assert_pstr_eq(wl_wordings[i].text, examples[i].wording);
    ck_assert_ptr_null(wl_wordings[G_N_ELEMENTS(examples)].text);
}
END_TEST

START_TEST(clang_says_it)
{
    g_autoptr(GPtrArray) messages = messages_for(examples[_i].source);
    for (guint i = 0; i < messages->len; i++)
        if (wl_wording_matches(&wl_wordings[_i], messages->pdata[i]) ||
            g_str_equal(messages->pdata[i], ELSEWHERE))
            return;
    ck_abort_msg("no \"%s\", but \"%s\"", examples[_i].wording,
                 messages->len ? (char *)messages->pdata[0] : "");
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *tests = tcase_create("wording");
    tcase_add_test(tests, every_row_has_an_example);
    tcase_add_loop_test(tests, clang_says_it, 0, G_N_ELEMENTS(examples));
    Suite *suite = suite_create("wording");
    suite_add_tcase(suite, tests);
    return suite;
}
