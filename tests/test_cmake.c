/* The CMake package, in the project of docs/cmake.md. CMake needs nvcc to configure that. */
#include "support/delivery.h"
#include "support/suite.h"

#define CONFIGURE "PATH=$PWD/../usr/bin:$PATH cmake -B build "
#define CHECK(target) "cmake --build build --target " target " 2>&1"

/* The page's last block in that language. The caller frees it. */
static char *snippet(const char *language)
{
    g_autofree char *page = wl_test_read(g_getenv("WL_SOURCE_ROOT"), "docs/cmake.md");
    g_autofree char *fence = g_strdup_printf("```%s\n", language);
    const char *start = g_strrstr(page, fence);
    ck_assert_ptr_nonnull(start);
    start += strlen(fence);
    return g_strndup(start, strstr(start, "```") - start);
}

static void write_project(const char *more)
{
    g_autofree char *start = snippet("cmake");
    g_autofree char *text = g_strconcat(start, more, NULL);
    wl_tree_write("CMakeLists.txt", text);
}

static void enter(void)
{
    wl_tree_enter();
    wl_install_project();
    write_project("");
    wl_tree_write("kernels.cu", WL_SOURCE("256"));
}

static void expect_output(const char *line, gboolean passes, const char *text)
{
    g_autoptr(WlOutcome) outcome = wl_outcome_of(line);
    ck_assert_msg((outcome->status == 0) == passes && strstr(outcome->out, text),
                  "%s: status %d\n%.2000s%.1000s", line, outcome->status, outcome->out,
                  outcome->err);
}

START_TEST(the_target_and_the_test_fail_on_a_fault)
{
    wl_shell(CONFIGURE);
    expect_output(CHECK("warplint"), TRUE, "sm_80, sm_90");
    expect_output("ctest --test-dir build -L warplint", TRUE, "0 tests failed out of 1");
    wl_tree_edit("kernels.cu", "256", "2048");
    expect_output(CHECK("warplint"), FALSE, "block has 2048 threads");
    expect_output("ctest --test-dir build --output-on-failure", FALSE, "block has 2048 threads");
    wl_shell("test -z \"$(find build -name 'kernels.cu.o')\"");
}
END_TEST

static const struct {
    const char *options, *configuration;
} generators[] = {
    {"-DCMAKE_BUILD_TYPE=Release", ""},
    {"-G 'Ninja Multi-Config'", " --config Release"},
};

START_TEST(each_target_has_its_own_flags)
{
    wl_tree_write("kernels.cu", "#include <sizes.h>\n" WL_SOURCE("ROWS * COLUMNS * LAYERS"));
    wl_tree_write("../far away/sizes.h", "#define COLUMNS 32\n");
    wl_tree_write("sub folder/CMakeLists.txt",
                  "string(APPEND CMAKE_CUDA_FLAGS \" '-DODD=a[;'\")\n"
                  "add_library(large)\n"
                  "warplint_check(large ARGS --gpu \"RTX 4090\" --disable unchecked-launch)\n"
                  "target_sources(large PRIVATE ../kernels.cu)\n"
                  "target_link_libraries(large sizes)\n"
                  "target_compile_definitions(large PRIVATE\n"
                  "    $<$<COMPILE_LANGUAGE:CUDA>:ROWS=$<IF:$<CONFIG:Release>,20,1>>)\n"
                  "set_source_files_properties(../kernels.cu\n"
                  "    PROPERTIES COMPILE_DEFINITIONS LAYERS=3)\n");
    write_project("add_library(sizes INTERFACE)\n"
                  "target_include_directories(sizes INTERFACE \"../far away\")\n"
                  "target_link_libraries(kernels sizes)\n"
                  "target_compile_definitions(kernels PRIVATE ROWS=8 LAYERS=1)\n"
                  "add_subdirectory(\"sub folder\")\n");
    g_setenv("OPTIONS", generators[_i].options, TRUE);
    g_setenv("CONFIGURATION", generators[_i].configuration, TRUE);
    wl_shell("eval '" CONFIGURE "'\"$OPTIONS\"");
    expect_output(CHECK("warplint-kernels $CONFIGURATION"), TRUE, "1 launch");
    expect_output(CHECK("warplint-large $CONFIGURATION"), FALSE, "1920 threads; rtx4090");
}
END_TEST

START_TEST(a_target_without_cuda_does_not_pass)
{
    write_project("add_library(headers INTERFACE)\nwarplint_check(headers)\n");
    wl_shell(CONFIGURE);
    expect_output(CHECK("warplint-headers"), FALSE, "CUDA source");
}
END_TEST

START_TEST(the_page_captures_a_log_that_gives_registers)
{
    g_autofree char *commands = snippet("sh");
    wl_tree_write("../capture.sh", commands);
    wl_shell("PATH=$PWD/../usr/bin:$PATH sh -e ../capture.sh");
    wl_shell("warplint report --ptxas-log build/ptxas.log --format json | "
             "jq -e '[.. | .registers? | numbers] | length > 0 and min > 0'");
}
END_TEST

START_TEST(versions_are_compared)
{
    wl_tree_write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.20)\nproject(app NONE)\n"
                                    "find_package(warplint ${WANTED} REQUIRED)\n");
    wl_shell(CONFIGURE "-DWANTED=" WL_VERSION);
    expect_output(CONFIGURE "-DWANTED=999 2>&1", FALSE, "version: " WL_VERSION);
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *tests = tcase_create("cmake");
    tcase_add_checked_fixture(tests, enter, wl_tree_leave);
    tcase_add_test(tests, versions_are_compared);
    g_autofree char *nvcc = g_find_program_in_path("nvcc");
    if (wl_test_requires(nvcc != NULL, "nvcc", 3 + G_N_ELEMENTS(generators))) {
        tcase_add_test(tests, the_target_and_the_test_fail_on_a_fault);
        tcase_add_loop_test(tests, each_target_has_its_own_flags, 0, G_N_ELEMENTS(generators));
        tcase_add_test(tests, a_target_without_cuda_does_not_pass);
        tcase_add_test(tests, the_page_captures_a_log_that_gives_registers);
    }
    Suite *suite = suite_create("cmake");
    suite_add_tcase(suite, tests);
    return suite;
}
