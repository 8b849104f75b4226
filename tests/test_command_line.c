/* Options, exit statuses, standard input, --fix and `init`. */
#include "support/tree.h"

#define COMMA_SOURCE                                                                               \
    WL_KERNEL "void run(float *out) { dim3 block = (16, 16); fill<<<64, block>>>(out); }\n"

static const char *const misuses[][2] = {
    {"warplint --arc sm_80", "did you mean --arch?"},
    {"warplint -Z", "unknown option -Z"},
    {"warplint chekc", "did you mean check?"},
    {"warplint --arch", "--arch"},
    {"warplint --arch sm_81", "sm_81"},
    {"warplint --format jsn", "json"},
    {"warplint --enable block-limt", "block-limit"},
    {"warplint --timeout 0", "--timeout"},
    {"warplint --color pink", "--color"},
    {"warplint --ptxas-log none.log", "none.log"},
    {"warplint --baseline none.json", "--write-baseline"},
    {"warplint -", "--stdin-filename"},
    {"warplint --stdin-filename a.cu b.cu", "no other path"},
    {"warplint --write-baseline b.json --since main", "--write-baseline"},
    {"warplint init a.cu", "a.cu"},
};

START_TEST(misuse_gets_one_line)
{
    g_autoptr(WlOutcome) outcome = wl_outcome_of(misuses[_i][0]);
    ck_assert_int_eq(outcome->status, 2);
    ck_assert_msg(strstr(outcome->err, misuses[_i][1]), "%s", outcome->err);
    ck_assert_str_eq(strchr(outcome->err, '\n'), "\n");
}
END_TEST

START_TEST(help_and_version_are_printed)
{
    wl_shell("warplint --help | grep -q occupancy && warplint check --help | grep -q -e --since");
    wl_shell("LC_ALL=C warplint check --help >../help && grep -qF '[OPTION...]' ../help && "
             "grep -A1 '^Fixes:' ../help | grep -q -e --fix");
    wl_shell("warplint help report | grep -q -e --arch");
    wl_shell("test \"$(warplint --version)\" = 'warplint " WL_VERSION "'");
}
END_TEST

START_TEST(the_status_tells_findings_from_failures)
{
    wl_expect("warplint", 0, "", "0 files");
    wl_tree_write("bad.cu", WL_SOURCE("2048"));
    wl_tree_write("good.cu", WL_SOURCE("256"));
    wl_tree_write("slow.cu", WL_SOURCE("16"));
    wl_expect("warplint good.cu", 0, "", "every capability");
    wl_expect("warplint check bad.cu --arch 8.0", 1, "bad.cu:2:block-limit", "sm_80");
    wl_expect("warplint slow.cu", 1, "slow.cu:2:partial-warp", NULL);
    wl_expect("warplint slow.cu --fail-on error", 0, "slow.cu:2:partial-warp", NULL);
    wl_expect("warplint bad.cu --fail-on never", 0, "bad.cu:2:block-limit", NULL);
    wl_expect("warplint --advice good.cu", 0, "good.cu:2:unchecked-launch", NULL);
    wl_expect("warplint none.cu bad.cu --fail-on never", 2, "bad.cu:2:block-limit", "none.cu");
}
END_TEST

START_TEST(findings_can_be_brief_counted_or_alone)
{
    wl_tree_write("a.cu", WL_SOURCE("2048") WL_LAUNCH("more", "4096") WL_LAUNCH("slow", "16"));
    wl_expect("warplint --format concise -q host.cpp a.cu", 2,
              "a.cu:2:block-limit a.cu:3:block-limit a.cu:4:partial-warp", "host.cpp");
    wl_shell(
        "touch host.cpp && test $(warplint --format concise -q host.cpp a.cu 2>&1 | wc -l) = 3");
    wl_expect("warplint --statistics >../counts", 1, "", "2 errors");
    wl_shell("sed -n 2p ../counts | grep -qE '^block-limit +error +2 +1 +0$'");
    wl_shell("warplint --statistics --format json | jq -e '.statistics | map(.count) == [2, 1]'");
    wl_expect("warplint --statistics --format sarif", 2, "", "use text, json or markdown");
}
END_TEST

START_TEST(options_are_spelt_as_for_nvcc)
{
    wl_tree_write("one/size.h", "#define SIZE (FACTOR * 256)\n");
    wl_tree_write("two/size.h", "#define SIZE 256\n");
    wl_tree_write("-a.cu", "#include <size.h>\n" WL_SOURCE("SIZE"));
    wl_expect("warplint -Ione -DFACTOR=8 -std=c++17 -maxrregcount=32 -arch=sm_80 -j2 -- -a.cu", 1,
              "-a.cu:3:block-limit", NULL);
    wl_expect("warplint -I=one -D FACTOR=8 -UFACTOR -DFACTOR=2 -std c++17 -arch sm_80", 0, "",
              NULL);
    wl_expect("warplint -I two -DFACTOR=8", 0, "", NULL);
}
END_TEST

START_TEST(default_targets_must_all_fail)
{
    wl_tree_write("a.cu", "__global__ void k(float *out)\n{\n"
                          "#if __CUDA_ARCH__ >= LEAST\n"
                          "    __shared__ float tile[20000];\n"
                          "    tile[threadIdx.x] = *out; __syncthreads(); *out = tile[1];\n"
                          "#endif\n}\n");
    wl_expect("warplint -DLEAST=800", 0, "", NULL);
    wl_expect("warplint -DLEAST=700", 1, "a.cu:1:shared-static-limit", NULL);
}
END_TEST

START_TEST(standard_input_stands_for_a_file)
{
    wl_tree_write("a.cu", WL_SOURCE("256"));
    wl_tree_write("../buffer", WL_SOURCE("2048"));
    wl_expect("warplint --stdin-filename a.cu <../buffer", 1, "a.cu:2:block-limit", NULL);
    wl_expect("warplint --stdin-filename new.cu - <../buffer", 1, "new.cu:2:block-limit", NULL);
    wl_expect("warplint --stdin-filename a.cu </dev/null", 0, "", NULL);
    wl_expect("warplint a.cu", 0, "", NULL);
}
END_TEST

START_TEST(only_fix_changes_a_file)
{
    wl_tree_write("a.cu", COMMA_SOURCE);
    wl_tree_write("../a.cu", COMMA_SOURCE);
    wl_expect("warplint --diff >../patch", 1, "", NULL);
    wl_expect("warplint --fix --stdin-filename a.cu <a.cu >../piped", 0, "", "fixed 1");
    wl_shell("cmp a.cu ../a.cu && grep -q '^+.*dim3' ../patch");
    wl_expect("warplint --fix", 0, "", "fixed 1");
    wl_shell("! cmp a.cu ../a.cu && cmp a.cu ../piped");
}
END_TEST

START_TEST(a_ptxas_log_brings_real_registers)
{
    wl_tree_write(
        "a.cu",
        "extern \"C\" __global__ void fill(float *out) { out[threadIdx.x] = 0; }\n" WL_LAUNCH(
            "run", "1024"));
    wl_tree_write("log", "ptxas info    : Compiling entry function 'fill' for 'sm_80'\n"
                         "ptxas info    : Used 128 registers\n");
    wl_expect("warplint --arch sm_80 --ptxas-log - <log", 1, "a.cu:2:register-limit", NULL);
    wl_expect("warplint --arch sm_80", 0, "", NULL);
    wl_expect("warplint --arch sm_90 --ptxas-log log", 0, "", "for sm_90");
}
END_TEST

START_TEST(init_makes_the_first_run_pass_and_overwrites_nothing)
{
    wl_tree_write("a.cu", WL_SOURCE("SIZE"));
    wl_shell("warplint init --arch sm_86 -DSIZE=2048 >../said && grep -q sm_86 ../said");
    wl_expect("warplint", 0, "", "(1 known)");
    wl_tree_write("b.cu", WL_SOURCE("4096"));
    wl_shell("cat .warplint* >../before && warplint init && cat .warplint* | cmp - ../before");
    wl_expect("warplint", 1, "b.cu:2:block-limit", "sm_86");
}
END_TEST

START_TEST(the_tree_cannot_choose_where_init_writes)
{
    wl_tree_write("a.cu", WL_SOURCE("2048"));
    wl_tree_write(".warplint.yaml", "baseline: ../outside.json\n");
    wl_shell("warplint init && test ! -e ../outside.json");
    wl_shell("rm .warplint.yaml && ln -s ../outside.json .warplint-baseline.json");
    wl_shell("warplint init && test ! -e ../outside.json");
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *tests;
    Suite *suite = wl_tree_suite("command line", &tests);
    tcase_add_loop_test(tests, misuse_gets_one_line, 0, G_N_ELEMENTS(misuses));
    tcase_add_test(tests, help_and_version_are_printed);
    tcase_add_test(tests, the_status_tells_findings_from_failures);
    tcase_add_test(tests, findings_can_be_brief_counted_or_alone);
    tcase_add_test(tests, options_are_spelt_as_for_nvcc);
    tcase_add_test(tests, default_targets_must_all_fail);
    tcase_add_test(tests, standard_input_stands_for_a_file);
    tcase_add_test(tests, only_fix_changes_a_file);
    tcase_add_test(tests, a_ptxas_log_brings_real_registers);
    tcase_add_test(tests, init_makes_the_first_run_pass_and_overwrites_nothing);
    tcase_add_test(tests, the_tree_cannot_choose_where_init_writes);
    return suite;
}
