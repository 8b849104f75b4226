#include "base/git.h"
#include "support/suite.h"
#include "support/workspace.h"

#include <unistd.h>

START_TEST(a_folder_means_its_sources_then_its_lone_headers)
{
    g_autoptr(WlWorkspace) tree =
        WL_WORKSPACE("a.cu", "#include \"used.cuh\"\n", "used.cuh", "", "sub/B.CU", "", "outer.cuh",
                     "#include \"inner.cuh\"\n", "inner.cuh", "", "host.cpp", "", "plain.h", "",
                     ".hidden/c.cu", "", "out/CMakeFiles/id.cu", "");
    ck_assert_str_eq(wl_workspace_discover(tree, ""), "a.cu outer.cuh sub/B.CU");
    ck_assert_str_eq(wl_workspace_discover(tree, "sub|./sub/../sub/B.CU"), "sub/B.CU");
}
END_TEST

START_TEST(headers_that_include_each_other_are_checked_once)
{
    g_autoptr(WlWorkspace) tree =
        WL_WORKSPACE("a.cuh", "#include \"b.cuh\"\n", "b.cuh", "#include \"a.cuh\"\n");
    ck_assert_str_eq(wl_workspace_discover(tree, ""), "a.cuh");
}
END_TEST

START_TEST(a_header_brings_the_sources_that_reach_it)
{
    g_autoptr(WlWorkspace) tree =
        WL_WORKSPACE("one/a.cu", "#include \"mid.cuh\"\n", "one/mid.cuh", "#include <size.h>\n",
                     "one/inc/size.h", "", "one/host.cpp", "#include <size.h>\n", "two/b.cu",
                     "#include \"size.h\"\n", "two/size.h", "", "lone.cuh", "", "lone.h", "",
                     "kernels.hpp", "__global__ void k() {}");
    ck_assert_str_eq(wl_workspace_discover(tree, "one/inc/size.h"), "one/a.cu");
    ck_assert_str_eq(wl_workspace_discover(tree, "lone.cuh|kernels.hpp"), "kernels.hpp lone.cuh");
    ck_assert_str_eq(wl_workspace_discover(tree, "lone.h"),
                     "| lone.h: skipped: no CUDA file includes it");
}
END_TEST

START_TEST(an_included_source_is_checked_in_its_includer)
{
    g_autoptr(WlWorkspace) tree =
        WL_WORKSPACE("main.cu",
                     "#define TILE 8\nint count;\n#include \"part.cu\"\n#include \"whole.cu\"\n"
                     "#ifdef EXTRA\n#include \"maybe.cu\"\n#endif\nint main() {}",
                     "part.cu", "int size() { return TILE; }", "whole.cu",
                     "int f() { int count = 1; return count; }", "maybe.cu", "", "test.cu",
                     "#include \"main.cu\"\n");
    ck_assert_str_eq(wl_workspace_discover(tree, ""), "main.cu maybe.cu test.cu");
    ck_assert_str_eq(wl_workspace_discover(tree, "part.cu"), "main.cu test.cu");
    ck_assert_str_eq(wl_workspace_discover(tree, "whole.cu"), "main.cu test.cu whole.cu");
    tree->options.keeps_fragments = TRUE;
    ck_assert_str_eq(wl_workspace_discover(tree, "part.cu"), "main.cu part.cu test.cu");
}
END_TEST

START_TEST(hip_is_skipped_unless_it_is_one_of_two_choices)
{
    g_autoptr(WlWorkspace) tree =
        WL_WORKSPACE("hip.cu", "#include \"common.h\"\n", "common.h",
                     "#ifndef COMMON\n#define COMMON\n#include <hip/hip_runtime.h>\n#endif\n",
                     "both.cu", "#ifdef USE_HIP\n#include <hip/hip_runtime.h>\n#endif\n");
    ck_assert_str_eq(wl_workspace_discover(tree, ""),
                     "both.cu | hip.cu: skipped: it is HIP, not CUDA");
}
END_TEST

START_TEST(bad_paths_cost_only_themselves)
{
    g_autoptr(WlWorkspace) tree = WL_WORKSPACE("a.cu", "", "notes.txt", "", "host.cpp", "",
                                               "cuda.cpp", "void f() { k<<<1, 1>>>(); }");
    wl_shell("mkfifo pipe.cu");
    ck_assert_str_eq(
        wl_workspace_discover(tree, "gone.cu|pipe.cu|a.cu|notes.txt|host.cpp|cuda.cpp"),
        "a.cu cuda.cpp | failure gone.cu: No such file or directory | failure pipe.cu: not a "
        "regular file"
        " | notes.txt: skipped: it is not CUDA source | host.cpp: skipped: it is not CUDA source");
}
END_TEST

START_TEST(links_are_followed_once_and_never_upwards)
{
    g_autoptr(WlWorkspace) tree = WL_WORKSPACE("top/a.cu", "", "beside/b.cu", "", "other/c.cu", "");
    const char *const links[][2] = {{"a.cu", "top/same.cu"},
                                    {".", "top/loop"},
                                    {"..", "top/up"},
                                    {"../beside", "top/side"},
                                    {"self.cu", "top/self.cu"}};
    for (guint i = 0; i < G_N_ELEMENTS(links); i++)
        ck_assert_int_eq(symlink(links[i][0], links[i][1]), 0);
    ck_assert_str_eq(wl_workspace_discover(tree, "top"),
                     "beside/b.cu top/a.cu | failure top/self.cu: the link leads to no file");
}
END_TEST

START_TEST(exclude_holds_for_named_files_and_includers)
{
    g_autoptr(WlWorkspace) tree =
        WL_WORKSPACE(".warplint.yaml", "exclude: [vendor/, '*_gen.cu', '!keep_gen.cu']\n", "a.cu",
                     "#include \"a.h\"\n", "a.h", "", "x/vendor/v.cu", "#include \"a.h\"\n",
                     "b_gen.cu", "", "keep_gen.cu", "");
    ck_assert_str_eq(wl_workspace_discover(tree, ""), "a.cu keep_gen.cu");
    ck_assert_str_eq(wl_workspace_discover(tree, "x/vendor/v.cu|b_gen.cu|a.h"), "a.cu");
}
END_TEST

START_TEST(git_decides_what_is_ignored)
{
    g_autoptr(WlWorkspace) tree =
        WL_WORKSPACE(".gitignore", "build*\n", "build/gen.cu", "", "build_tree.cu", "",
                     "build_tmp.cu", "", "src/new é.cu", "", "src/build.cu", "");
    wl_shell("git init -q");
    wl_shell("git add -f build_tree.cu");
    g_setenv("GIT_INDEX_FILE", "another-index", TRUE);
    ck_assert_str_eq(wl_workspace_discover(tree, ""), "build_tree.cu src/new é.cu");
    g_unsetenv("GIT_INDEX_FILE");
    ck_assert_str_eq(wl_workspace_discover(tree, "src"), "src/new é.cu");
    ck_assert_str_eq(wl_workspace_discover(tree, "build|build_tmp.cu"),
                     "build/gen.cu build_tmp.cu");
}
END_TEST

START_TEST(git_runs_no_program_that_the_tree_names)
{
    g_autoptr(WlWorkspace) tree = WL_WORKSPACE("a.cu", "");
    wl_shell("git init -q");
    wl_shell("git add a.cu");
    wl_shell("git config core.fsmonitor 'touch ran; false'");
    ck_assert_str_eq(wl_workspace_discover(tree, ""), "a.cu");
    ck_assert(!g_file_test("ran", G_FILE_TEST_EXISTS));
    wl_shell("git ls-files --others --ignored --exclude-standard");
    ck_assert(g_file_test("ran", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(no_entry_of_path_finds_a_git_in_the_tree)
{
    g_autoptr(WlWorkspace) tree =
        WL_WORKSPACE("a.cu", "", "ignored.cu", "", ".gitignore", "ignored.cu", "git",
                     "#!/bin/sh\n: >ran\n", "bin/git", "#!/bin/sh\n: >ran\n");
    wl_shell("git init -q && chmod +x git bin/git");
    g_autofree char *usual = g_strdup(g_getenv("PATH"));
    g_autofree char *inside = g_strconcat(tree->folder, "/bin", NULL);
    const char *const entries[] = {"", ".", "bin", inside};
    for (guint i = 0; i < G_N_ELEMENTS(entries); i++) {
        g_autofree char *path = g_strconcat(entries[i], ":", usual, NULL);
        g_setenv("PATH", path, TRUE);
        ck_assert_str_eq(wl_workspace_discover(tree, ""), "a.cu");
        g_setenv("PATH", entries[i], TRUE);
        ck_assert_ptr_nonnull(strstr(wl_workspace_discover(tree, ""), "git was not run"));
    }
    g_setenv("PATH", usual, TRUE);
    ck_assert(!g_file_test("ran", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(git_takes_input_and_reports_its_complaint)
{
    g_autoptr(WlWorkspace) tree = WL_WORKSPACE("a.cu", "");
    wl_shell("git init -q");
    g_autoptr(GBytes) input = g_bytes_new_static("HEAD\n", 5);
    g_autoptr(GBytes) output =
        wl_git_run(tree->folder, (const char *[]){"cat-file", "--batch", NULL}, input, NULL);
    ck_assert_mem_eq(g_bytes_get_data(output, NULL), "HEAD missing\n", 13);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(
        wl_git_run(tree->folder, (const char *[]){"ls-tree", "HEAD", NULL}, NULL, &error));
    ck_assert_ptr_nonnull(strstr(error->message, "HEAD"));
}
END_TEST

START_TEST(the_root_is_the_same_from_anywhere)
{
    g_autoptr(WlWorkspace) tree =
        WL_WORKSPACE("all/CMakeLists.txt", "", "all/src/one/Makefile", "", "all/src/one/a.cu", "",
                     "bare/src/b.cu", "", "bare/include/b.h", "", "loose/c.cu", "");
    g_autofree char *top = g_strconcat(tree->folder, "/", NULL);
    ck_assert_int_eq(chdir("/"), 0);
    const char *const roots[][2] = {
        {"all/src/one/a.cu", "all"}, {"bare/src/b.cu", "bare"}, {"loose/c.cu", "loose"}};
    for (guint i = 0; i < G_N_ELEMENTS(roots); i++) {
        g_autofree char *path = g_strconcat(top, roots[i][0], NULL);
        ck_assert_str_eq(wl_project_root(wl_workspace_open(tree), path) + strlen(top), roots[i][1]);
    }
}
END_TEST

START_TEST(a_shared_folder_is_never_searched)
{
    g_autoptr(WlWorkspace) tree = WL_WORKSPACE("a.cu", "#include \"far.h\"\n", "deep/far.h", "");
    ck_assert_str_eq(wl_workspace_flags(tree, "a.cu"), "-Ideep");
    wl_shell("chmod +t .");
    ck_assert_str_eq(wl_workspace_flags(tree, "a.cu"), "");
}
END_TEST

START_TEST(an_unsaved_file_need_not_exist)
{
    g_autoptr(WlWorkspace) tree = WL_WORKSPACE("inc/a.h", "");
    static const char text[] = "#include <a.h>";
    g_hash_table_insert(tree->unsaved, g_build_filename(tree->folder, "new.cu", NULL),
                        g_bytes_new_static(text, strlen(text)));
    ck_assert_str_eq(wl_workspace_discover(tree, "new.cu"), "new.cu");
    ck_assert_str_eq(wl_workspace_flags(tree, "new.cu"), "-Iinc");
}
END_TEST

START_TEST(the_nearest_header_gives_the_folder)
{
    g_autoptr(WlWorkspace) tree = WL_WORKSPACE(
        "p/src/a.cu", "#include \"util/log.h\"\n#include <math.h>\n#include <cub/cub.cuh>\n",
        "p/lib/util/log.h", "#include <deep.h>\n", "q/util/log.h", "", "common/deep.h", "",
        "q/math.h", "", "old/cub/cub.cuh", "");
    ck_assert_str_eq(wl_workspace_flags(tree, "p/src/a.cu"), "-Ip/lib -Icommon");
    ck_assert_ptr_nonnull(
        strstr(wl_workspace_reasons(tree, "p/src/a.cu"),
               "-I common: the nearest folder with deep.h, which p/lib/util/log.h includes"));
}
END_TEST

START_TEST(a_tie_between_different_headers_is_not_guessed)
{
    g_autoptr(WlWorkspace) tree = WL_WORKSPACE(
        "sort-cuda/a.cu", "#include \"size.h\"\n#include \"copy.h\"\n#include \"kin.h\"\n",
        "b/size.h", "#define N 1", "c/size.h", "#define N 2", "d/copy.h", "//", "e/copy.h", "//",
        "scan-omp/kin.h", "1", "sort-omp/kin.h", "2");
    ck_assert_str_eq(wl_workspace_flags(tree, "sort-cuda/a.cu"), "-Ie -Isort-omp");
    ck_assert_ptr_nonnull(strstr(wl_workspace_reasons(tree, "sort-cuda/a.cu"),
                                 "c/size.h and b/size.h are equally near"));
}
END_TEST

START_TEST(no_folder_hides_a_system_header)
{
    g_autoptr(WlWorkspace) tree =
        WL_WORKSPACE("a.cu", "#include \"mine.h\"\n", "b.cu", "#include <mine.h>\n", "lib/mine.h",
                     "", "lib/cuda.h", "");
    ck_assert_str_eq(wl_workspace_flags(tree, "a.cu"), "-iquote lib");
    ck_assert_str_eq(wl_workspace_flags(tree, "b.cu"), "");
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("discovery");
    TCase *tests = tcase_create("discovery");
    tcase_add_test(tests, a_folder_means_its_sources_then_its_lone_headers);
    tcase_add_test(tests, headers_that_include_each_other_are_checked_once);
    tcase_add_test(tests, a_header_brings_the_sources_that_reach_it);
    tcase_add_test(tests, an_included_source_is_checked_in_its_includer);
    tcase_add_test(tests, hip_is_skipped_unless_it_is_one_of_two_choices);
    tcase_add_test(tests, bad_paths_cost_only_themselves);
    tcase_add_test(tests, links_are_followed_once_and_never_upwards);
    tcase_add_test(tests, exclude_holds_for_named_files_and_includers);
    tcase_add_test(tests, git_decides_what_is_ignored);
    tcase_add_test(tests, git_runs_no_program_that_the_tree_names);
    tcase_add_test(tests, no_entry_of_path_finds_a_git_in_the_tree);
    tcase_add_test(tests, git_takes_input_and_reports_its_complaint);
    tcase_add_test(tests, the_root_is_the_same_from_anywhere);
    tcase_add_test(tests, a_shared_folder_is_never_searched);
    tcase_add_test(tests, an_unsaved_file_need_not_exist);
    tcase_add_test(tests, the_nearest_header_gives_the_folder);
    tcase_add_test(tests, a_tie_between_different_headers_is_not_guessed);
    tcase_add_test(tests, no_folder_hides_a_system_header);
    suite_add_tcase(suite, tests);
    return suite;
}
