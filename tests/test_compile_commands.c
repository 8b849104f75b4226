#include "support/suite.h"
#include "support/workspace.h"

static const struct {
    const char *command, *flags;
} commands[] = {
    {"nvcc -Ia -I=b -I c,d --include-path=e -isystem=f -isystem g",
     "-Ia -Ib -Ic -Id -Ie -isystem f -isystem g"},
    {"ccache /usr/bin/nvcc -DA,B=2 -D C --define-macro=D -UE '-DF(a\\,b)=a' '-DS=\"x,y\"'",
     "-DA -DB=2 -DC -DD -UE -DF(a,b)=a -DS=\"x,y\""},
    {"clang++ -x cuda '-DF(a,b)=a' --cuda-gpu-arch=sm_70 --offload-arch=sm_80,sm_90a "
     "--no-offload-arch=sm_70",
     "-DF(a,b)=a sm_80 sm_90a"},
    {"clang++ -fgpu-rdc -fgpu-default-stream=per-thread -Xcuda-ptxas -maxrregcount=40",
     "-maxrregcount=40 -rdc per-thread"},
    {"nvcc -std=c++14 --std c++20 -arch=sm_70 -arch sm_86", "-std=c++20 sm_86"},
    {"nvcc -gencode arch=compute_80,code=sm_86 "
     "--generate-code=arch=compute_90,code=[compute_90,sm_90]",
     "sm_86/800 sm_90"},
    {"nvcc -gencode 'arch=compute_80,code=\"sm_80,sm_86\"' -gencode=arch=compute_75,code=lto_75",
     "sm_80 sm_86/800 sm_75"},
    {"nvcc -arch=compute_70 -code=sm_75", "sm_75/700"},
    {"nvcc -arch=all-major", "sm_75 sm_80 sm_90 sm_100 sm_110 sm_120"},
    {"nvcc -arch=native -gencode arch=compute_990,code=sm_990", ""},
    {"nvcc -G -dc --default-stream per-thread -Xptxas -v,--maxrregcount=64",
     "-maxrregcount=64 -rdc -G per-thread"},
    {"nvcc -rdc=true -rdc=false -g -maxrregcount 32", "-maxrregcount=32"},
    {"nvcc -Xcompiler '-DA -Ih,-G' --compiler-options=-fopenmp,-DB -Xlinker -G", "-Ih -DA -DB"},
    {"nvcc --options-file outer.rsp -include pre.h", "-Iwith space -include pre.h -DINNER"},
    {"clang++ @inner.rsp", "-DINNER"},
    {"nvcc -Itoolkit -isystem toolkit/cccl", ""},
    {"clang++ -fplugin=x.so -Xclang -load -Xclang x.so -o out -MF deps -D-load -std=-load -include "
     "/dev/null",
     ""},
    {"nvcc -I", ""},
};

START_TEST(flags_are_read_in_every_spelling)
{
    g_autoptr(WlWorkspace) tree = WL_WORKSPACE(
        "a.cu", "", "pre.h", "", "outer.rsp", "-I\"with space\"\r\n-optf inner.rsp\r\n",
        "inner.rsp", "\xEF\xBB\xBF-DINNER", "toolkit/crt/host_defines.h", "",
        "toolkit/cuda_runtime.h", "", "toolkit/cccl/x", "");
    json_t *database = json_pack("[{ssssss}]", "directory", tree->folder, "file", "a.cu", "command",
                                 commands[_i].command);
    json_dump_file(database, "compile_commands.json", 0);
    json_decref(database);
    ck_assert_str_eq(wl_workspace_flags(tree, "a.cu"), commands[_i].flags);
}
END_TEST

static void write_large_database(const char *macro)
{
    g_autoptr(GString) text = g_string_new("[");
    for (guint i = 0; i < 2000; i++)
        g_string_append_printf(text, "{\"file\": \"f%u.c\", \"command\": \"cc -DHOST\"},", i);
    g_string_append_printf(text, "{\"file\": \"link.cu\", \"arguments\": [\"nvcc\", \"%s\"]}]",
                           macro);
    wl_tree_write("compile_commands.json", text->str);
}

START_TEST(a_cached_database_follows_its_text_and_its_links)
{
    g_autoptr(WlScratch) cache = wl_scratch_new();
    g_autoptr(WlWorkspace) tree = WL_WORKSPACE("a.cu", "", "b.cu", "", "f7.c", "");
    tree->cache = cache;
    write_large_database("-DA");
    wl_shell("ln -s a.cu link.cu");
    for (guint run = 0; run < 2; run++) {
        ck_assert_str_eq(wl_workspace_flags(tree, "f7.c"), "host -DHOST");
        ck_assert_str_eq(wl_workspace_flags(tree, "a.cu"), "-DA");
    }
    wl_shell("ln -sf b.cu link.cu");
    ck_assert_ptr_nonnull(strstr(wl_workspace_reasons(tree, "a.cu"), "the command for b.cu"));
    write_large_database("-DB");
    ck_assert_str_eq(wl_workspace_flags(tree, "b.cu"), "-DB");
}
END_TEST

START_TEST(a_response_file_may_name_itself)
{
    g_autoptr(WlWorkspace) tree = WL_WORKSPACE("a.cu", "", "r", "@r @r -G", "compile_commands.json",
                                               "[{\"file\": \"a.cu\", \"command\": \"nvcc @r\"}]");
    ck_assert_str_eq(wl_workspace_flags(tree, "a.cu"), "-G");
}
END_TEST

START_TEST(a_file_that_it_lacks_borrows_from_its_kind)
{
    g_autoptr(WlWorkspace) tree = WL_WORKSPACE(
        "x/new.cu", "", "x/new.cpp", "", "x/forced.cpp", "", "builddir/compile_commands.json",
        "[{\"directory\": \".\", \"file\": \"../y/far.cu\", \"arguments\": [\"nvcc\", \"-DFAR\"]},"
        " {\"directory\": \".\", \"file\": \"../x/forced.cpp\", \"arguments\": [\"nvcc\", \"-x\", "
        "\"cu\", \"-DHOST\"]},"
        " {\"directory\": \".\", \"file\": \"../x/sub/near.cu\", \"arguments\": [\"nvcc\", "
        "\"-I..\", \"-arch=sm_89\"]}]");
    ck_assert_str_eq(wl_workspace_flags(tree, "x/new.cu"), "-I. sm_89");
    ck_assert_str_eq(wl_workspace_flags(tree, "x/new.cpp"), "host -DHOST");
    ck_assert_str_eq(wl_workspace_flags(tree, "x/forced.cpp"), "-DHOST");
}
END_TEST

START_TEST(a_folder_holds_the_other_files_that_are_compiled_as_cuda)
{
    g_autoptr(WlWorkspace) tree = WL_WORKSPACE(
        "built.cpp", "__global__ void k();", "stray.cpp", "__global__ void k();",
        "compile_commands.json", "[{\"file\": \"built.cpp\", \"command\": \"nvcc -x cu\"}]");
    ck_assert_str_eq(wl_workspace_discover(tree, ""), "built.cpp");
}
END_TEST

START_TEST(targets_come_from_the_first_that_names_any)
{
    g_autoptr(WlWorkspace) tree = WL_WORKSPACE(
        "a.cu", "X", "Makefile", "NVCCFLAGS = -arch=sm_70 -DX", "b/compile_commands.json",
        "[{\"file\": \"../a.cu\", \"command\": \"nvcc -arch=sm_75\"}]", "compile_commands.json",
        "[{\"file\": \"a.cu\", \"command\": \"nvcc\"}]");
    ck_assert_str_eq(wl_workspace_flags(tree, "a.cu"), "sm_70");
    tree->options.compile_commands = g_strdup("b");
    ck_assert_str_eq(wl_workspace_flags(tree, "a.cu"), "sm_75");
    wl_tree_write(".warplint.yaml", "arch: 8.0");
    ck_assert_str_eq(wl_workspace_flags(tree, "a.cu"), "sm_80");
    tree->options.archs = g_strsplit("90", " ", -1);
    ck_assert_str_eq(wl_workspace_flags(tree, "a.cu"), "sm_90");
}
END_TEST

START_TEST(a_broken_database_is_reported_once)
{
    g_autoptr(WlWorkspace) tree =
        WL_WORKSPACE("a.cu", "", "b.cu", "", "compile_commands.json", "[{\"file\": \"a.cu\"}]");
    ck_assert_str_eq(
        wl_workspace_discover(tree, ""),
        "| failure compile_commands.json: entry 1 needs a file, and a command or arguments");
    wl_tree_write("compile_commands.json", "[\n{\"file\": ");
    ck_assert(g_str_has_prefix(wl_workspace_flags(tree, "a.cu"), "compile_commands.json:2: "));
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("compile_commands");
    TCase *tests = tcase_create("compile_commands");
    tcase_add_loop_test(tests, flags_are_read_in_every_spelling, 0, G_N_ELEMENTS(commands));
    tcase_add_test(tests, a_cached_database_follows_its_text_and_its_links);
    tcase_add_test(tests, a_response_file_may_name_itself);
    tcase_add_test(tests, a_file_that_it_lacks_borrows_from_its_kind);
    tcase_add_test(tests, a_folder_holds_the_other_files_that_are_compiled_as_cuda);
    tcase_add_test(tests, targets_come_from_the_first_that_names_any);
    tcase_add_test(tests, a_broken_database_is_reported_once);
    suite_add_tcase(suite, tests);
    return suite;
}
