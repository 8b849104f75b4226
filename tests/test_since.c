#include "support/tree.h"

#define TILED(floats, threads)                                                                     \
    "__global__ void fill(float *out) { __shared__ float tile[" floats "]; "                       \
    "tile[threadIdx.x] = *out; __syncthreads(); out[blockIdx.x + 1] = tile[1]; }\n" WL_LAUNCH(     \
        "run", threads)

START_TEST(an_edited_constant_blames_the_launch_that_it_breaks)
{
    wl_tree_write("size.h", "#define SIZE 1024\n");
    wl_tree_write("a.cu", "#include \"size.h\"\n" WL_SOURCE("SIZE"));
    wl_tree_write("old.cu", WL_SOURCE("4096"));
    wl_tree_commit();
    wl_expect("warplint --since HEAD", 0, "", "1 known");
    wl_tree_edit("size.h", "1024", "2048");
    wl_expect("warplint --since HEAD", 1, "a.cu:3:block-limit", NULL);
    wl_expect("warplint --since HEAD size.h", 1, "a.cu:3:block-limit", NULL);
    wl_tree_commit();
    wl_expect("warplint --since HEAD~ --verbose 2>../log", 1, "a.cu:3:block-limit", NULL);
    wl_shell("! grep parsing ../log");
}
END_TEST

START_TEST(an_old_fault_stays_old_when_it_moves_and_a_copy_is_new)
{
    wl_tree_write("a.cu", WL_SOURCE("2048"));
    wl_tree_commit();
    wl_tree_edit("a.cu", "out", "result");
    wl_expect("warplint --since HEAD", 0, "", "1 known");
    wl_shell("mkdir src && git mv a.cu src/b.cu");
    wl_tree_write("src/b.cu", "\n\n" WL_SOURCE("2048"));
    wl_expect("warplint --since HEAD", 0, "", "1 known");
    wl_expect("cd src && warplint --since HEAD b.cu", 0, "", "1 known");
    wl_tree_write("src/c.cu", WL_SOURCE("2048"));
    wl_expect("warplint --since HEAD", 1, "src/c.cu:2:block-limit", "1 known");
}
END_TEST

START_TEST(a_baseline_and_a_revision_do_not_excuse_a_copy_each)
{
    wl_tree_write("a.cu", WL_SOURCE("2048"));
    wl_shell("warplint init");
    wl_tree_commit();
    wl_shell("warplint --since HEAD 2>../said && ! grep 'no longer' ../said");
    wl_tree_edit("a.cu", "(out);", "(out);\nfill<<<64, 2048>>>(out);");
    wl_expect("warplint --since HEAD", 1, "a.cu:3:block-limit", "1 known");
}
END_TEST

START_TEST(a_deleted_header_is_read_from_the_revision)
{
    wl_tree_write("gone/size.h", "#define SIZE 2048\n");
    wl_tree_write("a.cu", "#include \"gone/size.h\"\n" WL_SOURCE("SIZE"));
    wl_tree_commit();
    wl_shell("git rm -qr gone");
    wl_tree_write("a.cu", "#define SIZE 2048\n" WL_SOURCE("SIZE"));
    wl_expect("warplint --since HEAD", 0, "", "1 known");
}
END_TEST

START_TEST(a_branch_is_compared_with_where_it_began)
{
    wl_tree_write("a.cu", WL_SOURCE("2048"));
    wl_tree_commit();
    wl_shell("git branch topic");
    wl_tree_write("a.cu", WL_SOURCE("256"));
    wl_tree_commit();
    wl_expect("git checkout -q topic && warplint --since main", 0, "", "1 known");
}
END_TEST

START_TEST(a_fall_in_occupancy_is_reported)
{
    wl_tree_write("a.cu", TILED("1024", "256"));
    wl_tree_commit();
    wl_tree_write("a.cu", "\n" TILED("10000", "256"));
    wl_expect("warplint --arch sm_80", 0, "", NULL);
    wl_expect("warplint --arch sm_80 --since HEAD", 1, "a.cu:3:occupancy-regression", NULL);
    wl_expect("warplint --since HEAD", 1, "a.cu:3:occupancy-regression", NULL);
    wl_expect("warplint --since HEAD --disable occupancy-regression", 0, "", NULL);
    wl_tree_edit("a.cu", "(out); }", "(out); } // warplint: ignore[occupancy-regression]");
    wl_expect("warplint --since HEAD", 0, "", NULL);

    /* Fewer blocks, but as many warps. */
    wl_tree_write("a.cu", TILED("1024", "512"));
    wl_expect("warplint --arch sm_80 --since HEAD", 0, "", NULL);
    /* A fall on sm_86, but not on sm_80. */
    wl_tree_write("a.cu", TILED("4500", "256"));
    wl_expect("warplint --arch sm_80,sm_86 --since HEAD", 1, "a.cu:2:occupancy-regression", NULL);
    wl_expect("warplint --since HEAD", 0, "", NULL);
}
END_TEST

#define FAULT "a.cu:2:block-limit"

START_TEST(a_changed_makefile_is_blamed_whatever_its_name)
{
    wl_tree_write("a.cu", WL_SOURCE("THREADS"));
    wl_tree_write("sizes", "THREADS = 256\n");
    wl_tree_write("Makefile", "include sizes\na.o: a.cu\n\tnvcc -DTHREADS=$(THREADS) -c a.cu\n");
    wl_tree_commit();
    wl_tree_edit("sizes", "256", "2048");
    wl_expect("warplint --since HEAD", 1, FAULT, NULL);

    /* Only the old Makefile names the old file. */
    wl_tree_commit();
    wl_shell("git mv sizes settings && sed -i s/sizes/settings/ Makefile");
    wl_expect("warplint --since HEAD", 0, "", "1 known");
}
END_TEST

START_TEST(a_change_of_cmake_is_taken_back_out_of_the_compile_command)
{
    wl_tree_write("a.cu", WL_SOURCE("THREADS"));
    wl_tree_write("CMakeLists.txt", "project(demo CUDA)\nadd_library(a a.cu)\n"
                                    "target_compile_definitions(a PRIVATE THREADS=256)\n");
    wl_tree_commit();
    wl_tree_edit("CMakeLists.txt", "256", "2048");
    wl_tree_write("build/compile_commands.json",
                  "[{\"directory\": \".\", \"file\": \"../a.cu\", "
                  "\"command\": \"nvcc -DTHREADS=2048 -c ../a.cu\"}]");
    wl_expect("warplint --since HEAD", 1, FAULT, NULL);
    wl_shell("git commit -qam wider && echo 'install(TARGETS a)' >>CMakeLists.txt");
    wl_expect("warplint --since HEAD", 0, "", "1 known");
}
END_TEST

START_TEST(a_new_target_is_blamed_and_a_new_rule_is_not)
{
    wl_tree_write("a.cu", WL_KERNEL
                  "void run(float *out) { cudaFuncSetAttribute(fill, "
                  "cudaFuncAttributeMaxDynamicSharedMemorySize, 80000); }\n" WL_LAUNCH("odd", "48")
                      WL_LAUNCH("wide", "2048"));
    wl_tree_write(".warplint.yaml", "arch: [sm_80]\ndisable: [partial-warp]\n");
    wl_tree_commit();
    wl_tree_write(".warplint.yaml", "arch: [sm_80, sm_90]\n");
    wl_expect("warplint --since HEAD", 0, "", "2 known");
    wl_tree_write(".warplint.yaml", "arch: [sm_75, sm_80]\n");
    wl_expect("warplint --since HEAD", 1, "a.cu:2:shared-dynamic-limit", "2 known");
}
END_TEST

START_TEST(a_broken_old_configuration_gives_way_to_the_new)
{
    wl_tree_write("a.cu", WL_SOURCE("2048"));
    wl_tree_write(".warplint.yaml", "arch: [sm_80\n");
    wl_tree_commit();
    wl_tree_write(".warplint.yaml", "arch: [sm_80]\n");
    wl_expect("warplint --since HEAD", 0, "", "1 known");
}
END_TEST

START_TEST(a_link_leads_where_it_led_then)
{
    wl_tree_write("a.cu", "#include \"size.h\"\n" WL_SOURCE("SIZE"));
    wl_tree_write("narrow.h", "#define SIZE 256\n");
    wl_tree_write("wide.h", "#define SIZE 2048\n");
    wl_shell("ln -s narrow.h size.h");
    wl_tree_commit();
    wl_expect("ln -sf wide.h size.h && warplint --since HEAD", 1, "a.cu:3:block-limit", NULL);
}
END_TEST

START_TEST(a_new_header_did_not_exist_then)
{
    wl_tree_write("a.cu", "#if __has_include(\"wide.h\")\n#define SIZE 2048\n#else\n"
                          "#define SIZE 256\n#endif\n" WL_SOURCE("SIZE"));
    wl_tree_commit();
    wl_tree_write("wide.h", "\n");
    wl_expect("warplint --since HEAD", 1, "a.cu:7:block-limit", NULL);
}
END_TEST

START_TEST(a_moved_header_and_a_renamed_caller_are_found_where_they_were)
{
    wl_tree_write("src/a.cu", "#include \"size.h\"\n" WL_SOURCE("SIZE"));
    wl_tree_write("include/size.h", "#define SIZE 2048\n");
    wl_tree_write("b.cu", WL_KERNEL "void start(float *out, int n) { fill<<<64, n>>>(out); }\n");
    wl_tree_write("app/main.cpp", "void start(float *, int);\nint main() { start(0, 2048); }\n");
    wl_tree_commit();
    wl_shell("git mv include/size.h src && git mv app tool && rm -rf include");
    wl_expect("warplint --since HEAD", 0, "", "2 known");
}
END_TEST

START_TEST(a_missing_revision_gets_the_cure)
{
    wl_expect("warplint --since HEAD", 2, "", "needs a git checkout");
    wl_tree_commit();
    wl_tree_commit();
    wl_expect("warplint --since nowhere", 2, "", "no such revision");
    wl_expect("warplint --since=--output=../made; test -e ../made", 1, "", "no such revision");
    wl_expect("git clone -q --depth 1 \"file://$PWD\" ../shallow && cd ../shallow && "
              "warplint --since HEAD~",
              2, "", "fetch-depth: 0");
}
END_TEST

START_TEST(a_launcher_has_its_faults_even_while_its_caller_is_cut_short)
{
    wl_tree_write("a.cu", "__global__ void scale(float *x, int n) {\n"
                          "int i = blockIdx.x * 256 + threadIdx.x; x[i] *= 2; }\n"
                          "void run(float *x, int n) { scale<<<(n + 255) / 256, 256>>>(x, n); }\n"
                          "static int deep(int n, int m) { return n ? deep(n - 1, m) : m; }\n"
                          "void go(float *x, int n) { run(x, deep(100, n)); }\n");
    wl_tree_commit();
    wl_expect("warplint", 1, "a.cu:3:guard-missing", NULL);
    wl_tree_edit("a.cu", "deep(100, n)", "n");
    wl_expect("warplint --since HEAD", 0, "", "1 known");
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *tests;
    Suite *suite = wl_tree_suite("since", &tests);
    tcase_add_test(tests, an_edited_constant_blames_the_launch_that_it_breaks);
    tcase_add_test(tests, an_old_fault_stays_old_when_it_moves_and_a_copy_is_new);
    tcase_add_test(tests, a_deleted_header_is_read_from_the_revision);
    tcase_add_test(tests, a_branch_is_compared_with_where_it_began);
    tcase_add_test(tests, a_fall_in_occupancy_is_reported);
    tcase_add_test(tests, a_changed_makefile_is_blamed_whatever_its_name);
    tcase_add_test(tests, a_change_of_cmake_is_taken_back_out_of_the_compile_command);
    tcase_add_test(tests, a_new_target_is_blamed_and_a_new_rule_is_not);
    tcase_add_test(tests, a_broken_old_configuration_gives_way_to_the_new);
    tcase_add_test(tests, a_link_leads_where_it_led_then);
    tcase_add_test(tests, a_new_header_did_not_exist_then);
    tcase_add_test(tests, a_moved_header_and_a_renamed_caller_are_found_where_they_were);
    tcase_add_test(tests, a_launcher_has_its_faults_even_while_its_caller_is_cut_short);
    tcase_add_test(tests, a_missing_revision_gets_the_cure);
    tcase_add_test(tests, a_baseline_and_a_revision_do_not_excuse_a_copy_each);
    return suite;
}
