/* What the IR says about functions, variables and the source's text; and its limits. */
#include "ir/dump.h"
#include "support/lowered.h"
#include "support/suite.h"

static const char *string(const WlTrial *trial, WlString id)
{
    return wl_module_string(wl_translation_host(trial->translation), id);
}

static const WlNode *child(const WlTrial *trial, const WlNode *node, guint index)
{
    return wl_module_child(wl_translation_host(trial->translation), node, index);
}

static gint64 size_of(const WlTrial *trial, const char *variable)
{
    return wl_module_type(wl_translation_host(trial->translation),
                          wl_lowered_variable(trial, variable)->type)
        ->size;
}

START_TEST(kernels_carry_their_names_and_bounds)
{
    g_autoptr(WlTrial) trial = wl_lowered(
        "a.cu", "namespace ns { inline namespace v1 { template <class T, int N>\n"
                "__global__ __launch_bounds__(N * 2, 3) __cluster_dims__(2) void scan(T *) {} } }\n"
                "template __global__ void ns::scan<float, 64>(float *);\n"
                "extern \"C\" __global__ __maxnreg__(40) void plain() {}\n"
                "static __global__ void hidden(int) {}");
    const WlFunction *scan = wl_lowered_function(trial, "ns::scan<float, 64>");
    ck_assert_str_eq(string(trial, scan->base_name), "ns::scan");
    ck_assert_str_eq(string(trial, scan->symbol), "_ZN2ns2v14scanIfLi64EEEvPT_");
    ck_assert_int_eq(scan->max_threads, 128);
    ck_assert_int_eq(scan->min_blocks, 3);
    ck_assert_mem_eq(scan->cluster, ((gint32[]){2, 1, 1}), sizeof scan->cluster);
    ck_assert_uint_eq(scan->place.line, 3);
    ck_assert_str_eq(string(trial, wl_lowered_function(trial, "plain")->symbol), "plain");
    ck_assert_int_eq(wl_lowered_function(trial, "plain")->max_registers, 40);
    ck_assert_uint_eq(wl_lowered_function(trial, "hidden")->flags, WL_FUNCTION_KERNEL);
}
END_TEST

START_TEST(kernels_carry_their_block_size)
{
    g_autoptr(WlTrial) trial = wl_lowered(
        "a.cu", "#define SHAPE (64, 2, 1)\n"
                "__global__ void __block_size__(SHAPE, (2, 1, 1)) both() {}\n"
                "__global__ void __cluster_dims__(4) __block_size__((32, 1, 1)) apart() {}\n"
                "template <int N> __global__ void __block_size__((N * 2, 1, 1)) sized() {}\n"
                "template <int N> __global__ void __block_size__((N * 2, 1, 1)) unused() {}\n"
                "template __global__ void sized<48>();");
    const WlFunction *both = wl_lowered_function(trial, "both");
    ck_assert_mem_eq(both->block_size, ((gint32[]){64, 2, 1}), sizeof both->block_size);
    ck_assert_mem_eq(both->cluster, ((gint32[]){2, 1, 1}), sizeof both->cluster);
    ck_assert_int_eq(wl_lowered_function(trial, "apart")->block_size[0], 32);
    ck_assert_int_eq(wl_lowered_function(trial, "apart")->cluster[0], 4);
    ck_assert_int_eq(wl_lowered_function(trial, "sized<48>")->block_size[0], 96);
    ck_assert_int_eq(wl_lowered_function(trial, "sized<48>")->cluster[0], 0);
    ck_assert_int_eq(wl_lowered_function(trial, "unused")->block_size[0], WL_SIZE_UNKNOWN);
}
END_TEST

START_TEST(patterns_stand_only_for_what_is_not_instantiated)
{
    g_autoptr(WlTrial) trial =
        wl_lowered("a.cu", "template <int N> __global__ __launch_bounds__(N, 2) void unused() {}\n"
                           "template <int N> __global__ __launch_bounds__(64) void fixed() {}\n"
                           "template <int N> __global__ void used() {}\n"
                           "template <int N> void run() { used<N><<<1, 1>>>(); }\n"
                           "template void run<1>();");
    ck_assert(wl_lowered_function(trial, "unused")->flags & WL_FUNCTION_PATTERN);
    ck_assert_int_eq(wl_lowered_function(trial, "unused")->max_threads, WL_SIZE_UNKNOWN);
    ck_assert_int_eq(wl_lowered_function(trial, "fixed")->max_threads, 64);
    g_autofree char *text = wl_module_dump(wl_translation_host(trial->translation));
    ck_assert_ptr_null(strstr(text, " used("));
    ck_assert_ptr_null(strstr(text, " run("));
}
END_TEST

START_TEST(functions_that_do_not_return_are_marked)
{
    g_autoptr(WlTrial) trial =
        wl_lowered("a.cu", "[[noreturn]] void a(); void b() __attribute__((noreturn));\n"
                           "void c(void (*)() __attribute__((noreturn)));\n"
                           "void f() { c(b); a(); abort(); }");
    ck_assert(wl_lowered_function(trial, "a")->flags & WL_FUNCTION_NORETURN);
    ck_assert(wl_lowered_function(trial, "b")->flags & WL_FUNCTION_NORETURN);
    ck_assert(wl_lowered_function(trial, "abort")->flags & WL_FUNCTION_NORETURN);
    ck_assert(!(wl_lowered_function(trial, "c")->flags & WL_FUNCTION_NORETURN));
}
END_TEST

START_TEST(collectives_know_their_block)
{
    g_autoptr(WlTrial) trial = wl_lowered(
        "a.cu", "#include <cub/cub.cuh>\n"
                "using R = cub::BlockReduce<int, 32, cub::BLOCK_REDUCE_RAKING, 4>;\n"
                "__global__ void f(int *p) { __shared__ R::TempStorage t; *p = R(t).Sum(*p); }");
    ck_assert_mem_eq(wl_lowered_function(trial, "cub::BlockReduce::Sum")->collective_block,
                     ((gint32[]){32, 4, 1}), 3 * sizeof(gint32));
}
END_TEST

START_TEST(collectives_without_storage_declare_their_own)
{
    g_autoptr(WlTrial) trial = wl_lowered(
        "a.cu", "#include <cub/cub.cuh>\n"
                "using R = cub::BlockReduce<int, 256>;\n"
                "__global__ void f(int *p) { __shared__ R::TempStorage t; *p = R().Sum(*p); }");
    ck_assert_int_eq(wl_lowered_variable(trial, "private_storage")->storage, WL_STORAGE_SHARED);
    ck_assert_int_gt(size_of(trial, "t"), 0);
    ck_assert_int_eq(size_of(trial, "private_storage"), size_of(trial, "t"));
}
END_TEST

START_TEST(inexactness_reaches_all_that_holds_it)
{
    g_autoptr(WlTrial) trial = wl_lowered(
        "a.cu", "#include <array>\n"
                "struct __attribute__((annotate(\"wl_inexact\"))) S { int x; };\n"
                "struct B; struct A { B *b; S s; }; struct B { A a; };\n"
                "template <class T> struct Box { T t; S s; };\n"
                "A a; B b; S *pointer; char c[sizeof(std::array<S, 2>)], d[sizeof(Box<int>)];");
    const char *const names[] = {"a", "b", "c", "d"};
    for (guint i = 0; i < G_N_ELEMENTS(names); i++)
        ck_assert_int_eq(size_of(trial, names[i]), WL_SIZE_UNKNOWN);
    ck_assert_int_eq(size_of(trial, "pointer"), sizeof(void *));
}
END_TEST

START_TEST(what_only_a_library_calls_is_kept_for_its_opt_in)
{
    g_autoptr(WlTrial) trial =
        wl_lowered("a.cu", "#include <memory>\n"
                           "struct P { P() { cudaFuncSetAttribute(k, "
                           "cudaFuncAttributeMaxDynamicSharedMemorySize, 1); } };\n"
                           "void f() { std::make_unique<P>(); }");
    ck_assert_uint_ne(wl_lowered_function(trial, "P::P")->body, 0);
}
END_TEST

START_TEST(variables_have_storage_alignment_and_order)
{
    g_autoptr(WlTrial) trial = wl_lowered(
        "a.cu",
        "__constant__ float unused[8];\n"
        "extern __shared__ int first[];\n"
        "struct __attribute__((annotate(\"wl_inexact\"))) S { int x; };\n"
        "__global__ void f(const __grid_constant__ int p) {\n"
        "  extern __shared__ float second[];\n"
        "  __shared__ alignas(16) char a[3]; __shared__ __attribute__((aligned(32))) char b;\n"
        "  __shared__ char guessed[sizeof(S)]; __shared__ S held[2];\n"
        "  first[0] = 0; }");
    ck_assert_int_eq(wl_lowered_variable(trial, "unused")->storage, WL_STORAGE_CONSTANT);
    ck_assert_int_eq(wl_lowered_variable(trial, "second")->storage, WL_STORAGE_EXTERN_SHARED);
    ck_assert_uint_lt(wl_lowered_variable(trial, "first")->order,
                      wl_lowered_variable(trial, "second")->order);
    ck_assert_uint_eq(wl_lowered_variable(trial, "a")->align, 16);
    ck_assert_uint_eq(wl_lowered_variable(trial, "b")->align, 32);
    ck_assert(wl_lowered_variable(trial, "p")->flags & WL_VARIABLE_GRID_CONSTANT);
    ck_assert_int_eq(size_of(trial, "a"), 3);
    ck_assert_int_eq(size_of(trial, "guessed"), WL_SIZE_UNKNOWN);
    ck_assert_int_eq(size_of(trial, "held"), WL_SIZE_UNKNOWN);
}
END_TEST

START_TEST(static_initialisers_are_kept)
{
    g_autoptr(WlTrial) trial =
        wl_lowered("a.cu", "int opt_in();\nstatic const int done = (opt_in(), 1);\nstatic const "
                           "bool ok = opt_in() || true;");
    g_autofree char *text = wl_node_dump(wl_translation_host(trial->translation),
                                         wl_lowered_variable(trial, "done")->initialiser);
    ck_assert_str_eq(text, "(convert <int> (comma (call opt_in) 1))");
    const WlNodeId either = wl_lowered_variable(trial, "ok")->initialiser;
    ck_assert_int_eq(wl_module_node(wl_translation_host(trial->translation), either)->kind,
                     WL_NODE_OR);
}
END_TEST

START_TEST(closures_name_their_call_operator)
{
    g_autoptr(WlTrial) trial =
        wl_lowered("a.cu", "void f() { auto l = [](auto x) { return x; }; l(1); }");
    ck_assert_ptr_eq(wl_module_function(wl_translation_host(trial->translation),
                                        wl_lowered_node(trial, WL_NODE_AGGREGATE)->value),
                     wl_lowered_function(trial, "f::lambda::operator()<int>"));
}
END_TEST

START_TEST(operands_keep_their_text_and_names)
{
    g_autoptr(WlTrial) trial =
        wl_lowered("a.cu", "#define BLOCK 256\n"
                           "void f(int n) { k<<<n / BLOCK, (16, 16), BLOCK>>>(n + 1); }");
    const WlNode *launch = wl_lowered_node(trial, WL_NODE_LAUNCH);
    const char *const texts[] = {"k", "n / BLOCK", "(16, 16)", "BLOCK", "", "n + 1"};
    for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
        ck_assert_str_eq(string(trial, child(trial, launch, i)->text), texts[i]);
    ck_assert_uint_eq(child(trial, launch, 3)->place.column, 42);
    ck_assert(child(trial, launch, 1)->flags & child(trial, launch, 4)->flags & WL_NODE_IMPLICIT);
    const WlNode *block = child(trial, child(trial, launch, 3), 0);
    ck_assert_str_eq(string(trial, block->name), "BLOCK");
    ck_assert_uint_eq(block->place.line, 2);
    ck_assert_str_eq(string(trial, wl_lowered_node(trial, WL_NODE_COMMA)->text), "16, 16");
    ck_assert_str_eq(string(trial, child(trial, wl_lowered_node(trial, WL_NODE_BINARY), 1)->text),
                     "BLOCK");
}
END_TEST

START_TEST(what_a_macro_spells_has_no_text)
{
    g_autoptr(WlTrial) trial = wl_lowered("a.cu", "#define RUN(a, b) k<<<a / b, 256, b>>>(0)\n"
                                                  "void f(int n) { RUN(n, 4); }");
    const WlNode *launch = wl_lowered_node(trial, WL_NODE_LAUNCH);
    ck_assert(launch->flags & WL_NODE_IN_MACRO);
    ck_assert_uint_eq(launch->place.line, 3);
    ck_assert_uint_eq(launch->place.column, 17);
    ck_assert_uint_eq(child(trial, launch, 1)->text | child(trial, launch, 2)->text, 0);
    ck_assert_uint_eq(wl_lowered_node(trial, WL_NODE_BINARY)->text, 0);
    ck_assert_str_eq(string(trial, child(trial, launch, 3)->text), "4");
}
END_TEST

static const char *const unusable_ranges[] = {"rows = 1..2", "n = 2..1", "n = 1..", "x = 1..2"};

START_TEST(a_range_that_cannot_apply_is_reported)
{
    g_autofree char *source =
        g_strdup_printf("// warplint: range[%s]\nvoid f(int n, float x) {}", unusable_ranges[_i]);
    g_autoptr(WlTrial) trial = wl_lowered("a.cu", source);
    wl_trial_expect(trial, "gaps 2");
}
END_TEST

START_TEST(deep_nesting_is_a_gap)
{
    const guint terms[] = {900, 1500};
    g_autoptr(GString) source = g_string_new("int f(int n) { return n");
    for (guint i = 0; i < terms[_i]; i++)
        g_string_append(source, " + n");
    g_autoptr(WlTrial) trial = wl_lowered("a.cu", g_string_append(source, "; }")->str);
    wl_trial_expect(trial, _i ? "damaged f; gaps 2" : "");
}
END_TEST

START_TEST(translations_survive_saving)
{
    g_autoptr(WlTrial) trial = wl_lowered(
        "a.cu", "__global__ void f(int *p) {\n#if __CUDA_ARCH__ >= 800\n*p = 1;\n#endif\n}");
    g_autoptr(GBytes) bytes = wl_translation_save(trial->translation);
    g_autoptr(WlTranslation) loaded = wl_translation_load(bytes);
    const WlArch arch = {800, 0};
    g_autofree char *before = wl_module_dump(wl_translation_device(trial->translation, arch));
    g_autofree char *after = wl_module_dump(wl_translation_device(loaded, arch));
    ck_assert_str_eq(after, before);
    ck_assert_ptr_nonnull(strstr(after, "(store p 1)"));
    ck_assert_str_eq(loaded->path, trial->translation->path);
    ck_assert_ptr_eq(wl_translation_device(loaded, (WlArch){900, 0}), wl_translation_host(loaded));

    g_autoptr(GBytes) cut = g_bytes_new_from_bytes(bytes, 0, g_bytes_get_size(bytes) / 2);
    ck_assert_ptr_null(wl_translation_load(cut));
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("lower_rows");
    TCase *tests = tcase_create("lower_rows");
    tcase_add_test(tests, kernels_carry_their_names_and_bounds);
    tcase_add_test(tests, kernels_carry_their_block_size);
    tcase_add_test(tests, patterns_stand_only_for_what_is_not_instantiated);
    tcase_add_test(tests, functions_that_do_not_return_are_marked);
    tcase_add_test(tests, collectives_know_their_block);
    tcase_add_test(tests, collectives_without_storage_declare_their_own);
    tcase_add_test(tests, inexactness_reaches_all_that_holds_it);
    tcase_add_test(tests, what_only_a_library_calls_is_kept_for_its_opt_in);
    tcase_add_test(tests, variables_have_storage_alignment_and_order);
    tcase_add_test(tests, static_initialisers_are_kept);
    tcase_add_test(tests, closures_name_their_call_operator);
    tcase_add_test(tests, operands_keep_their_text_and_names);
    tcase_add_test(tests, what_a_macro_spells_has_no_text);
    tcase_add_loop_test(tests, a_range_that_cannot_apply_is_reported, 0,
                        G_N_ELEMENTS(unusable_ranges));
    tcase_add_loop_test(tests, deep_nesting_is_a_gap, 0, 2);
    tcase_add_test(tests, translations_survive_saving);
    suite_add_tcase(suite, tests);
    return suite;
}
