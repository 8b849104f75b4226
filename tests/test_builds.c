/* What compile commands, build files and build logs change in a whole run. */
#include "support/tree.h"

#include <jansson.h>

#define BY_MACRO WL_SOURCE("THREADS")
#define WITH_DEFAULT "#ifndef THREADS\n#define THREADS 256\n#endif\n" BY_MACRO

/* Pairs of a file and its command, as if they ran in `folder`. */
G_GNUC_NULL_TERMINATED static void write_commands(const char *folder, ...)
{
    json_t *database = json_array();
    va_list pairs;
    va_start(pairs, folder);
    for (const char *file; (file = va_arg(pairs, const char *));)
        json_array_append_new(database, json_pack("{ssssss}", "directory", folder, "file", file,
                                                  "command", va_arg(pairs, const char *)));
    va_end(pairs);
    json_dump_file(database, "compile_commands.json", 0);
    json_decref(database);
}

static void expect_output(const char *line, const char *part)
{
    g_autoptr(WlOutcome) outcome = wl_outcome_of(line);
    ck_assert_msg(strstr(outcome->out, part), "%s", outcome->out);
}

START_TEST(every_command_of_a_file_is_checked)
{
    wl_tree_write("a.cu", BY_MACRO);
    write_commands(".", "a.cu", "nvcc -DTHREADS=256", "a.cu", "nvcc -DTHREADS=2048", NULL);
    wl_expect("warplint", 1, "a.cu:2:block-limit", NULL);
    expect_output("warplint", "command 2 of 2, with -DTHREADS=2048");
    expect_output("warplint 2>&1", " 1 file");

    write_commands(".", "a.cu", "nvcc -DTHREADS=256 -DX -arch=sm_80", "a.cu",
                   "nvcc -DTHREADS=256 -DY -arch=sm_90", NULL);
    expect_output("warplint -v 2>&1", "targets sm_80 sm_90:");

    wl_shell("rm compile_commands.json");
    wl_tree_write("CMakeLists.txt",
                  "foreach(n 256 2048)\nadd_library(a${n} a.cu)\n"
                  "target_compile_definitions(a${n} PRIVATE THREADS=${n})\nendforeach()");
    wl_expect("warplint", 1, "a.cu:2:block-limit", NULL);
}
END_TEST

START_TEST(a_command_is_linked_with_its_like)
{
    wl_tree_write("k.cu", "__global__ void __launch_bounds__(THREADS) fill(float *x) { "
                          "x[blockIdx.x + threadIdx.x] = 0; }");
    wl_tree_write("a.cu", "__global__ void fill(float *x);\n" WL_LAUNCH("run", "THREADS"));
    write_commands(".", "a.cu", "nvcc -DTHREADS=256", "a.cu", "nvcc -DTHREADS=512", "k.cu",
                   "nvcc -DTHREADS=256", "k.cu", "nvcc -DTHREADS=512", NULL);
    wl_expect("warplint", 0, "", NULL);
    write_commands(".", "a.cu", "nvcc -DTHREADS=256", "a.cu", "nvcc -DTHREADS=512", "k.cu",
                   "nvcc -DTHREADS=256", NULL);
    wl_expect("warplint", 1, "a.cu:2:launch-bounds", NULL);
}
END_TEST

START_TEST(flags_that_cannot_be_read_get_a_note)
{
    wl_tree_write("a.cu", WITH_DEFAULT);
    write_commands(".", "a.cu", "nvcc -optf flags.rsp", NULL);
    wl_expect("warplint", 0, "", "the response file flags.rsp");
    wl_shell("echo -DTHREADS=2048 | iconv -t UTF-16 >flags.rsp");
    wl_expect("warplint", 1, "a.cu:5:block-limit", NULL);
    wl_tree_write("flags.rsp", "'-DTHREADS=2048");
    wl_expect("warplint", 0, "", "a quote that does not close");
    write_commands(".", "a.cu", "nvcc '-DTHREADS=2048", NULL);
    wl_expect("warplint", 0, "", "a quote that does not close");
    write_commands(".", "a.cu", "nvcc -include sizes.h", NULL);
    wl_expect("warplint", 0, "", "sizes.h, which -include names");
    write_commands("/absent", "other.cu", "nvcc -DTHREADS=2048", NULL);
    wl_expect("warplint", 0, "", "no command for any file of this tree");
}
END_TEST

START_TEST(a_database_from_a_container_is_moved_here)
{
    wl_tree_write("src/a.cu", "#include <sizes.h>\n" BY_MACRO);
    wl_tree_write("near/sizes.h", "#define THREADS 256");
    wl_tree_write("far/away/sizes.h", "#define THREADS 2048");
    wl_tree_write("flags.rsp", "-I/absent/project/far/away");
    write_commands("/absent/build", "/absent/project/src/a.cu", "nvcc -optf flags.rsp", NULL);
    wl_expect("warplint", 1, "src/a.cu:3:block-limit", NULL);
}
END_TEST

START_TEST(a_configured_header_needs_no_build)
{
    wl_tree_write("CMakeLists.txt",
                  "set(THREADS 2048)\nset(WIDE ON)\nconfigure_file(config.h.in gen/config.h)\n"
                  "add_library(a a.cu)\ntarget_include_directories(a PRIVATE ${CMAKE_BINARY_DIR})");
    wl_tree_write("config.h.in", "#cmakedefine01 WIDE\n#cmakedefine NARROW\n#if WIDE && !defined "
                                 "NARROW\n#cmakedefine THREADS @THREADS@\n#endif\n");
    wl_tree_write("a.cu", "#include \"gen/config.h\"\n" BY_MACRO);
    wl_expect("warplint", 1, "a.cu:3:block-limit", NULL);
    expect_output("warplint -v 2>&1", "cached");
    wl_tree_commit();
    wl_tree_edit("CMakeLists.txt", "2048", "256");
    wl_expect("warplint", 0, "", NULL);
    wl_tree_commit();
    wl_tree_edit("config.h.in", "@THREADS@", "(8 * ${THREADS})");
    wl_expect("warplint --since HEAD", 1, "a.cu:3:block-limit", NULL);
    write_commands(".", "a.cu", "nvcc -arch=sm_80 -Ibuild", NULL);
    wl_expect("warplint", 1, "a.cu:3:block-limit", NULL);
    wl_tree_edit("CMakeLists.txt", "set(WIDE", "mystery(THREADS)\nset(WIDE");
    wl_expect("warplint", 1, "a.cu:3:not-analysed", NULL);
    ck_assert(!g_file_test("CMakeFiles", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(parameters_have_the_limit_of_the_named_toolkit)
{
    wl_tree_write("a.cu", "struct Curve { float knot[2048]; };\n__global__ void k(Curve curve, "
                          "float *x) { *x = curve.knot[0]; }");
    write_commands(".", "a.cu", "../kit/bin/nvcc -arch=sm_80", NULL);
    wl_tree_write("../kit/include/cuda_runtime_api.h", "#define CUDART_VERSION  12010\n");
    wl_expect("warplint", 0, "", NULL);
    wl_tree_write("../kit/include/cuda_runtime_api.h", "#define CUDART_VERSION  12000\n");
    wl_expect("warplint", 1, "a.cu:2:param-limit", NULL);
}
END_TEST

START_TEST(the_virtual_architecture_decides_the_macros)
{
    wl_tree_write("a.cu", "__global__ void k(float *x) {\n#ifdef __CUDA_ARCH_FAMILY_SPECIFIC__\n"
                          "__shared__ float s[99999]; s[threadIdx.x] = *x; __syncthreads(); *x = "
                          "s[(int)x[1]];\n#endif\n}");
    write_commands(".", "a.cu", "nvcc -gencode arch=compute_90,code=sm_90a", NULL);
    wl_expect("warplint", 0, "", NULL);
    write_commands(".", "a.cu", "nvcc -gencode arch=compute_100f,code=sm_103", NULL);
    wl_expect("warplint", 1, "a.cu:1:shared-static-limit", NULL);
}
END_TEST

#define ENTRY(target)                                                                              \
    "ptxas info    : Compiling entry function '_Z1kILi2ELi0EEvPf' for '" target "'\n"
#define USED(registers) "ptxas info    : Used " registers " registers\n"
#define OTHER "ptxas info    : Compiling entry function 'other' for 'sm_80'\n"

START_TEST(a_kernel_without_figures_gets_a_note)
{
    static const char *const logs[][2] = {
        {OTHER USED("8"), "a.cu:3: the ptxas log lacks kernel 'k<2, 0>',"},
        {ENTRY("sm_90") USED("8"), "lacks kernel 'k<2, 0>' for sm_80"},
        {OTHER USED("8") ENTRY("sm_80") OTHER USED("128") USED("8"), "cut short or mixed"},
        {ENTRY("sm_80") USED("32") ENTRY("sm_80") USED("128"), "that disagree"},
    };
    wl_tree_write("a.cu",
                  "#include <type_traits>\ntemplate <int N, std::enable_if_t<(N > 1), int> = 0>\n"
                  "__global__ void k(float *x) { x[blockIdx.x + threadIdx.x] = N; }\nvoid "
                  "run(float *x) { k<2><<<64, 1024>>>(x); }");
    for (guint i = 0; i < G_N_ELEMENTS(logs); i++) {
        wl_tree_write("build.log", logs[i][0]);
        wl_expect("warplint --arch sm_80 --ptxas-log build.log", 0, "", logs[i][1]);
    }
    wl_tree_write("build.log", ENTRY("sm_80") USED("128"));
    wl_expect("warplint --arch sm_80 --ptxas-log build.log", 1, "a.cu:4:register-limit", NULL);
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = wl_tree_suite("builds", &tests);
    tcase_add_test(tests, every_command_of_a_file_is_checked);
    tcase_add_test(tests, a_command_is_linked_with_its_like);
    tcase_add_test(tests, flags_that_cannot_be_read_get_a_note);
    tcase_add_test(tests, a_database_from_a_container_is_moved_here);
    tcase_add_test(tests, a_configured_header_needs_no_build);
    tcase_add_test(tests, parameters_have_the_limit_of_the_named_toolkit);
    tcase_add_test(tests, the_virtual_architecture_decides_the_macros);
    tcase_add_test(tests, a_kernel_without_figures_gets_a_note);
    suite_add_tcase(suite, tests);
    return suite;
}
