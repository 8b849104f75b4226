/* Files that are read for the sake of another are parsed no further than it needs. */
#include "support/tree.h"

#define ON_DEVICE(text) "#ifdef __CUDA_ARCH__\n" text "\n#endif\n"
#define LOGGED "G_MESSAGES_DEBUG=warplint-parse warplint --arch 80 2>../log "

START_TEST(a_caller_that_is_not_checked_needs_no_device_pass)
{
    wl_tree_write("a.cu", WL_KERNEL "void run(float *x, int n) { fill<<<64, n>>>(x); }\n");
    wl_tree_write("b.cu",
                  ON_DEVICE("#define ON_DEVICE") "void run(float *x, int n);\n"
                                                 "void start(float *x) { run(x, 2048); }\n");
    wl_expect(LOGGED "a.cu", 1, "a.cu:2:block-limit", NULL);
    wl_shell("grep -q 'b.cu: 0 errors for arch 0' ../log && ! grep 'arch 800' ../log");
    wl_shell("rm -r " WL_TREE_CACHE "/entries");
    wl_expect(LOGGED, 1, "a.cu:2:block-limit", NULL);
    wl_shell("grep -q 'b.cu: 0 errors for arch 800' ../log");
    wl_expect(LOGGED "a.cu", 1, "a.cu:2:block-limit", NULL);
    wl_shell("! grep 'errors for arch' ../log");
}
END_TEST

START_TEST(a_kernel_of_another_file_is_read_as_the_device_sees_it)
{
    wl_tree_write("a.cu",
                  "__global__ void k(float *x);\nvoid run(float *x) { k<<<64, 512>>>(x); }\n");
    wl_tree_write("b.cu",
                  "__global__ void\n" ON_DEVICE("__launch_bounds__(256)") "k(float *x) {}\n");
    wl_expect("warplint --arch 80 a.cu", 1, "a.cu:2:launch-bounds", NULL);
}
END_TEST

/* As the host sees it, the kernel that b.cu passes in would refuse the block. */
START_TEST(a_callers_own_kernel_is_not_judged_by_the_host_pass)
{
    wl_tree_write("a.cu", "void run(void (*k)(float *), float *x) { k<<<64, 512>>>(x); }\n");
    wl_tree_write("b.cu", "__global__ void\n#ifndef __CUDA_ARCH__\n__launch_bounds__(256)\n#endif\n"
                          "k(float *x) {}\nvoid run(void (*k)(float *), float *x);\n"
                          "void start(float *x) { run(k, x); }\n");
    wl_expect("warplint --arch 80 a.cu", 0, "", "by sizes alone");
    wl_expect("warplint --arch 80", 0, "", NULL);
    wl_expect("warplint --arch 80 a.cu", 0, "", "by sizes alone");
}
END_TEST

/* Callers in C, with what their precompiled library could get wrong. */
static const char *const c_openings[] = {
    "#include <math.h>\n#include <stdio.h>\nenum { SIZE = 2048 };\n",
    "#define _GNU_SOURCE\n#include <stdio.h>\nenum { SIZE = 2047 + RENAME_NOREPLACE };\n",
    "#ifdef _WIN32\n#include <math.h>\n#endif\nenum { y1 = 2048, SIZE = y1 };\n",
};

START_TEST(the_c_library_is_read_as_its_file_asks)
{
    wl_tree_write("a.cu",
                  WL_KERNEL "extern \"C\" void run(float *x, int n) { fill<<<64, n>>>(x); }\n");
    g_autofree char *text =
        g_strconcat(c_openings[_i],
                    "void run(float *x, int n);\nvoid start(float *x) { run(x, SIZE); }\n", NULL);
    wl_tree_write("main.c", text);
    wl_expect("warplint", 1, "a.cu:2:block-limit", NULL);
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("callers");
    TCase *tests = tcase_create("callers");
    suite_add_tcase(suite, tests);
    tcase_add_checked_fixture(tests, wl_tree_enter, wl_tree_leave);
    tcase_add_test(tests, a_caller_that_is_not_checked_needs_no_device_pass);
    tcase_add_test(tests, a_kernel_of_another_file_is_read_as_the_device_sees_it);
    tcase_add_test(tests, a_callers_own_kernel_is_not_judged_by_the_host_pass);
    tcase_add_loop_test(tests, the_c_library_is_read_as_its_file_asks, 0, G_N_ELEMENTS(c_openings));
    return suite;
}
