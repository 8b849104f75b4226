/* A file sees the macros that its own compiler would define. */
#include "support/tree.h"

#include <jansson.h>

static const struct {
    const char *command, *condition;
} rows[] = {
    {"nvcc", "__GNUC__ >= 6 && __GNUG__ == __GNUC__ && defined __GNUC_MINOR__"},
    {"nvcc", "!defined __clang__ && !defined __clang_major__ && !defined __CUDA__"},
    {"nvcc", "__CUDACC__ && __NVCC__ && __CUDA_API_VER_MAJOR__ == 13 && CUDART_VERSION == 13000"},
    {"nvcc", "!defined __CUDACC_DEBUG__ && !defined __CUDACC_RDC__"},
    {"nvcc -G -dc", "defined __CUDACC_DEBUG__ && defined __CUDACC_RDC__"},
    {"nvcc --default-stream per-thread", "CUDA_API_PER_THREAD_DEFAULT_STREAM"},
    {"nvcc", "!defined __CUDACC_EXTENDED_LAMBDA__ && !defined __CUDACC_RELAXED_CONSTEXPR__"},
    {"nvcc --extended-lambda --expt-relaxed-constexpr",
     "defined __CUDACC_EXTENDED_LAMBDA__ && defined __CUDACC_RELAXED_CONSTEXPR__"},
    {"nvcc -ccbin /usr/bin/clang++-17",
     "defined __clang__ && defined __NVCC__ && !defined __CUDA__"},
    {"clang++ -x cuda", "defined __clang__ && defined __CUDA__ && !defined __NVCC__"},
    {"/absent/cuda-11.8/bin/nvcc", "CUDART_VERSION == 11080 && CUDA_VERSION == 11080 && "
                                   "__CUDACC_VER_MAJOR__ == 11 && __CUDACC_VER_MINOR__ == 8"},
};

START_TEST(each_condition_holds_under_its_command)
{
    g_autofree char *source =
        g_strdup_printf(WL_KERNEL "#include <cuda.h>\n#if %s\n" WL_LAUNCH("run", "2048") "#endif\n",
                        rows[_i].condition);
    wl_tree_write("a.cu", source);
    json_t *database = json_pack("[{ssss}]", "file", "a.cu", "command", rows[_i].command);
    json_dump_file(database, "compile_commands.json", 0);
    json_decref(database);
    wl_expect("warplint --no-toolkit", 1, "a.cu:4:block-limit", NULL);
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = wl_tree_suite("compiler_macros", &tests);
    tcase_add_loop_test(tests, each_condition_holds_under_its_command, 0, G_N_ELEMENTS(rows));
    return suite;
}
