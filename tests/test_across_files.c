/* The whole program on trees whose faults span files. */
#include "support/suite.h"
#include "support/tree.h"

#define CHECK "warplint --arch sm_80 "

static void write_library(void)
{
    wl_tree_write("include/api.h",
                  "void sized(float *p, int n);\nvoid single(float *p);\nint pick();\n");
    wl_tree_write(
        "lib/k.cu",
        "#include <api.h>\n"
        "__global__ void __launch_bounds__(128) bounded(float *p) { p[threadIdx.x] = 0; }\n"
        "__global__ void big(float *p) { extern __shared__ float s[]; s[0] = p[1]; p[0] = s[1]; }\n"
        "static __global__ void k(float *p) { p[blockIdx.x * blockDim.x + threadIdx.x] = 0; }\n"
        "void sized(float *p, int n) { k<<<4, n>>>(p); }\n"
        "void single(float *p) { k<<<1, 256>>>(p); }\n");
}

START_TEST(a_launch_is_judged_with_definitions_from_other_files)
{
    write_library();
    wl_tree_write("app/pick.cpp", "int pick() { return 4096; }\n");
    wl_tree_write("app/main.cu", "#include \"api.h\"\n"
                                 "__global__ void bounded(float *p);\n"
                                 "int main() {\n"
                                 "    bounded<<<1, 256>>>(0);\n"
                                 "    bounded<<<1, pick()>>>(0);\n"
                                 "}\n");
    const char *findings = "app/main.cu:4:launch-bounds app/main.cu:5:block-limit";
    wl_expect(CHECK, 1, findings, NULL);
    wl_expect(CHECK "app/main.cu", 1, findings, NULL);
}
END_TEST

START_TEST(callers_of_callers_supply_values_and_openmp_loops)
{
    write_library();
    wl_tree_write("app/middle.cpp", "#include \"api.h\"\n"
                                    "void twice(float *p, int n) { sized(p, n * 2); }\n"
                                    "void step(float *p) { single(p); }\n");
    wl_tree_write("app/top.cpp", "void twice(float *p, int n);\n"
                                 "void step(float *p);\n"
                                 "void top(float *p) {\n"
                                 "    twice(p, 1024);\n"
                                 "#pragma omp parallel for\n"
                                 "    for (int i = 0; i < 64; i++) step(p + i);\n"
                                 "}\n");
    wl_expect(CHECK "--disable omp-default-stream lib/k.cu", 1,
              "lib/k.cu:5:block-limit lib/k.cu:6:omp-single-block", NULL);
}
END_TEST

START_TEST(another_program_with_the_same_names_changes_nothing)
{
    write_library();
    wl_tree_write("other/sized.cpp", "void sized(float *p, int n) {}\n");
    wl_tree_write("other/main.cpp",
                  "void sized(float *p, int n);\nint main() { sized(0, 4096); }\n");
    wl_expect(CHECK, 0, "", NULL);
    wl_shell("rm other/sized.cpp");
    wl_expect(CHECK, 1, "lib/k.cu:5:block-limit", NULL);
}
END_TEST

START_TEST(an_opt_in_in_a_third_file_counts)
{
    write_library();
    wl_tree_write("app/main.cu",
                  "__global__ void big(float *p);\nint main() { big<<<1, 32, 65536>>>(0); }\n");
    wl_expect(CHECK, 1, "app/main.cu:2:shared-opt-in", NULL);
    wl_tree_write(
        "lib/start.cu",
        "__global__ void big(float *p);\n"
        "void start() {\n"
        "    cudaFuncSetAttribute(big, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536);\n"
        "}\n");
    wl_expect(CHECK, 0, "", NULL);
}
END_TEST

static void write_caller(int number, const char *callee, const char *threads)
{
    g_autofree char *name = g_strdup_printf("use%02d.cpp", number);
    g_autofree char *text =
        g_strdup_printf("void %s(float *, int);\nvoid use%d(float *p, int n) { %s(p, %s); }\n",
                        callee, number, callee, threads);
    wl_tree_write(name, text);
}

#define LAUNCHER WL_KERNEL "void use0(float *p, int n) { fill<<<64, n>>>(p); }\n"
#define CUT_SHORT "k.cu:2: the search for the callers of 'use0' was cut short"

START_TEST(a_folder_has_every_caller_read_and_a_file_admits_its_budget)
{
    wl_tree_write("k.cu", LAUNCHER);
    for (int i = 1; i <= 80; i++)
        write_caller(i, "use0", i < 80 ? "256" : "2048");
    wl_expect(CHECK, 1, "k.cu:2:block-limit", NULL);
    wl_expect(CHECK "k.cu", 0, "", CUT_SHORT);
}
END_TEST

START_TEST(a_folder_has_a_chain_of_callers_read_to_its_end)
{
    wl_tree_write("k.cu", LAUNCHER);
    for (int i = 1; i <= 12; i++) {
        g_autofree char *callee = g_strdup_printf("use%d", i - 1);
        write_caller(i, callee, i < 12 ? "n" : "2048");
    }
    wl_expect(CHECK, 1, "k.cu:2:block-limit", NULL);
    wl_expect(CHECK "k.cu", 0, "", CUT_SHORT);
}
END_TEST

START_TEST(a_size_is_followed_to_every_caller_of_a_caller_and_an_object_to_the_nearest)
{
    wl_tree_write("k.cu", LAUNCHER);
    write_caller(1, "use0", "n");
    for (int i = 2; i <= 80; i++)
        write_caller(i, "use1", i < 80 ? "256" : "2048");
    wl_expect(CHECK, 1, "k.cu:2:block-limit", NULL);
    wl_tree_edit("use01.cpp", "use0(p, n)", "use0(p, *(int *)p)");
    wl_expect(CHECK, 0, "", CUT_SHORT ": many files pass it objects");
}
END_TEST

START_TEST(rival_definitions_of_a_kernel_are_admitted)
{
    wl_tree_write("main.cu", "__global__ void k();\nvoid run() { k<<<64, 256>>>(); }\n");
    wl_shell("for i in 1 2 3 4; do echo '__global__ void k() {}' >k$i.cu; done");
    wl_expect(CHECK, 0, "",
              "main.cu:1: the search for the definition of 'k' was cut short: several");
}
END_TEST

START_TEST(a_caller_is_repaired_only_until_its_own_text_is_whole)
{
    write_library();
    g_autoptr(GString) header = g_string_new("#include <absent/graph.h>\n");
    for (guint i = 0; i < 150; i++)
        g_string_append_printf(
            header, "template <class T> int walk%u(T t) { int *p = 1.5; return *p; }\n", i);
    wl_tree_write("app/walks.h", header->str);
    wl_tree_write("app/main.cpp", "#include \"api.h\"\n#include \"walks.h\"\n"
                                  "int main() { Graph g; sized(0, 4096); }\n");
    wl_expect(CHECK "lib/k.cu", 1, "lib/k.cu:5:block-limit", NULL);
    wl_shell("G_MESSAGES_DEBUG=warplint-parse " CHECK "--no-cache lib/k.cu 2>&1 | "
             "grep -c 'main.cpp: .* errors for' | grep -x 2");
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("across_files");
    TCase *tests = tcase_create("across_files");
    tcase_add_checked_fixture(tests, wl_tree_enter, wl_tree_leave);
    tcase_add_test(tests, a_launch_is_judged_with_definitions_from_other_files);
    tcase_add_test(tests, callers_of_callers_supply_values_and_openmp_loops);
    tcase_add_test(tests, another_program_with_the_same_names_changes_nothing);
    tcase_add_test(tests, an_opt_in_in_a_third_file_counts);
    tcase_add_test(tests, a_folder_has_every_caller_read_and_a_file_admits_its_budget);
    tcase_add_test(tests, a_folder_has_a_chain_of_callers_read_to_its_end);
    tcase_add_test(tests,
                   a_size_is_followed_to_every_caller_of_a_caller_and_an_object_to_the_nearest);
    tcase_add_test(tests, rival_definitions_of_a_kernel_are_admitted);
    tcase_add_test(tests, a_caller_is_repaired_only_until_its_own_text_is_whole);
    suite_add_tcase(suite, tests);
    return suite;
}
