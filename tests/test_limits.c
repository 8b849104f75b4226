/* `warplint limits`, ranges in the configuration, and limits as news. */
#include "support/tree.h"

#define NORM                                                                                       \
    "#include <torch/extension.h>\n"                                                               \
    "__global__ void norm(float *x, int hidden) { int row = blockIdx.y, k = threadIdx.x;\n"        \
    "x[row * hidden + k] *= 2; }\n"                                                                \
    "void rms_norm(at::Tensor input, cudaStream_t s) { const int hidden = input.size(1);\n"        \
    "/* checks */\n"                                                                               \
    "norm<<<dim3(1, input.size(0)), hidden, 0, s>>>(input.data_ptr<float>(), hidden); }\n"
#define ROWS(grid)                                                                                 \
    "__global__ void clear(float *x) { x[(size_t)blockIdx.y * 256 + threadIdx.x] = 0; }\n"         \
    "void run(float *x, int num_rows) {\n"                                                         \
    "clear<<<dim3(1, " grid "), 256>>>(x); }\n"

static void expect_rows(const char *filter, const char *rows)
{
    g_autofree char *line = g_strdup_printf(
        "warplint limits --format json | jq -r '.limits[] | %s' | paste -sd';'", filter);
    g_autoptr(WlOutcome) outcome = wl_outcome_of(line);
    ck_assert_str_eq(g_strchomp(outcome->out), rows);
}

START_TEST(the_nearest_limit_comes_first_in_the_names_that_the_user_wrote)
{
    wl_tree_write("a.cu", NORM);
    expect_rows(
        ".condition",
        "hidden > 1,024;input.size(0) > 65,535;hidden * input.size(0) > 2^31;input.size(0) == 0");
    expect_rows("\"\\(.function) \\(.line) \\(.rule) \\(.fails_from) \\(.inputs | length)\"",
                "rms_norm 6 block-unbounded 1025 1;rms_norm 6 grid-unbounded 65536 1;rms_norm 6 "
                "index-overflow 2147483649 2;rms_norm 6 grid-maybe-empty null 1");
    wl_shell(
        "warplint limits | grep -q '^  hidden . input.size(0) > 2^31 *offset wraps at a.cu:3$'");
    wl_shell("warplint limits --format markdown | grep -q '^| rms.*a.cu:6.* | hidden .*1,024'");
}
END_TEST

START_TEST(a_check_clears_its_limit)
{
    wl_tree_write("a.cu", NORM);
    wl_tree_edit("a.cu", "/* checks */",
                 "TORCH_CHECK(input.numel() > 0 && input.numel() < INT_MAX); /* checks */");
    expect_rows(".condition", "hidden > 1,024;input.size(0) > 65,535");
    wl_tree_edit("a.cu", "/* checks */",
                 "if (input.size(0) > USHRT_MAX) return; assert(hidden <= 1024);");
    expect_rows(".condition", "");
    wl_shell(
        "warplint limits | grep -qx 'No limits were found within the inputs that are allowed.'");
}
END_TEST

START_TEST(limits_are_carried_up_to_callers_and_past_main)
{
    wl_tree_write("a.cu", ROWS("num_rows") "void batch(float *x, int items, int heads) {\nrun(x, "
                                           "items * heads + 1); }\n");
    expect_rows("select(.rule == \"grid-unbounded\") | \"\\(.function):\\(.line) \\(.condition)\"",
                "batch:5 items * heads > 65,534");
    wl_tree_write("a.cu", ROWS("num_rows") "int main() { run(nullptr, 100); }\n");
    expect_rows("select(.rule == \"grid-unbounded\") | \"\\(.function) \\(.condition)\"",
                "run num_rows > 65,535");
    wl_expect("warplint --enable grid-unbounded", 1, "a.cu:3:grid-unbounded", NULL);
}
END_TEST

START_TEST(a_property_of_the_device_is_no_input)
{
    wl_tree_write("a.cu", "extern cudaDeviceProp device;\n" ROWS("device.multiProcessorCount * 2"));
    expect_rows(".condition", "");
}
END_TEST

START_TEST(a_test_against_a_cached_property_clears_its_limit)
{
    wl_tree_write("a.cu", "const cudaDeviceProp &device();\n" ROWS("num_rows"));
    wl_tree_edit("a.cu", "clear<<<", "if (num_rows > device().maxGridSize[1]) return;\nclear<<<");
    expect_rows(".condition", "num_rows == 0");
}
END_TEST

START_TEST(sizes_that_must_divide_and_fixed_grids_are_limits)
{
    wl_tree_write(
        "a.cu",
        "__global__ void tiles(float *x) { x[(size_t)blockIdx.x * 256 + threadIdx.x] = 0; }\n"
        "__global__ void few(float *x, int n) { int i = blockIdx.x * 256 + threadIdx.x; if (i < n) "
        "x[i] = 0; }\n"
        "void run(float *x, int n) { if (n < 1) return; tiles<<<n / 256, 256>>>(x); few<<<64, "
        "256>>>(x, n); }\n");
    expect_rows(".condition", "n > 16,384;n % 256 != 0;n < 256");
}
END_TEST

START_TEST(a_limit_within_a_configured_range_is_an_error)
{
    wl_tree_write("a.cu", ROWS("num_rows"));
    wl_tree_write("small/b.cu", ROWS("num_rows"));
    wl_expect("warplint", 0, "", NULL);
    wl_tree_write(".warplint.yaml", "ranges:\n  \"*rows\": 1..1,000,000\noverrides:\n  - paths: "
                                    "[small]\n    ranges:\n      num_rows: 1 .. 65535\n");
    wl_expect("warplint", 1, "a.cu:3:grid-limit", NULL);
    wl_shell("warplint | grep -qF \"num_rows is declared to be 1 to 1000000\"");
    wl_tree_edit(".warplint.yaml", "1,000,000", "1000");
    wl_expect("warplint", 0, "", NULL);

    wl_tree_write("a.cu", NORM);
    wl_tree_write(".warplint.yaml", "ranges:\n  input.size(0): 1..70000\n");
    wl_expect("warplint a.cu", 1, "a.cu:6:grid-limit", NULL);
}
END_TEST

START_TEST(a_range_that_is_wrong_or_matches_nothing_is_reported)
{
    wl_tree_write("a.cu", ROWS("num_rows"));
    wl_tree_write("b.cu", "void nothing() {}\n");
    wl_tree_write(".warplint.yaml", "ranges:\n  num_rows: 1..8\n  num_row: 1..8\n");
    wl_expect("warplint", 1, ".warplint.yaml:3:unused-suppression", NULL);
    wl_shell("warplint | grep -qF \"'num_row' matches no input\"");
    wl_expect("warplint b.cu", 0, "", NULL);
    wl_tree_write(".warplint.yaml", "ranges:\n  num_rows: 8..1\n");
    wl_expect("warplint", 2, "", "must be LOWEST..HIGHEST");
}
END_TEST

static const char *const comments[] = {"range [num_rows = 1..99999]", "range(num_rows = 1..99999)",
                                       "ranges[num_rows = 1..99999]"};

START_TEST(a_comment_that_is_nearly_a_range_is_reported)
{
    g_autofree char *comment = g_strdup_printf("num_rows) {\n// warplint: %s", comments[_i]);
    wl_tree_write("a.cu", ROWS("num_rows"));
    wl_tree_edit("a.cu", "num_rows) {", comment);
    wl_expect("warplint", 1, "a.cu:3:not-analysed", NULL);
    wl_shell("warplint | grep -qF \"write range[name = lowest..highest]\"");
}
END_TEST

START_TEST(a_range_at_the_end_of_a_line_is_about_that_line)
{
    wl_tree_write("a.cu", ROWS("num_rows"));
    wl_tree_edit("a.cu", "(x); }", "(x); // warplint: range[num_rows = 1..99999]\n}");
    wl_expect("warplint", 1, "a.cu:3:grid-limit", NULL);
}
END_TEST

START_TEST(a_new_or_lower_limit_is_a_note_in_review)
{
    wl_tree_write("a.cu", ROWS("8"));
    wl_tree_commit();
    wl_tree_write("a.cu", ROWS("(num_rows + 3) / 4"));
    wl_shell("warplint --since HEAD | grep -q \"^a.cu:3:1: advice: new limit: 'run' fails when "
             "num_rows > 262,140\"");
    wl_shell("! warplint --since HEAD | grep -q '== 0'");
    wl_shell("warplint --since HEAD --advice | grep -q 'num_rows == 0'");
    wl_shell("for format in json sarif github gitlab markdown concise; do warplint --since HEAD "
             "--format $format | grep -q '262,140' || exit 1; done");
    wl_shell("test -z \"$(warplint --since HEAD --disable grid-unbounded)\"");
    wl_tree_commit();

    wl_tree_write("a.cu", ROWS("(num_rows + 1) / 2"));
    wl_shell("warplint --since HEAD | grep -q 'lower limit: .* num_rows > 131,070, not when "
             "num_rows > 262,140'");
    wl_tree_write("a.cu", "\n" ROWS("(num_rows + 7) / 8"));
    wl_shell("test -z \"$(warplint --since HEAD)\"");
    wl_tree_write("a.cu", ROWS("(num_rows + 3) / 4"));
    wl_shell("sed -i s/num_rows/height/g a.cu && test -z \"$(warplint --since HEAD)\"");
}
END_TEST

START_TEST(advice_has_one_entry_for_each_function_and_rule)
{
    wl_tree_write("a.cu", ROWS("num_rows"));
    wl_tree_edit("a.cu", "(x); }", "(x);\nclear<<<dim3(1, num_rows), 256>>>(x); }");
    wl_shell("test \"$(warplint --advice | grep -c ' advice: .*grid-unbounded')\" = 1");
    wl_shell("warplint --advice | grep -q 'note: likewise at line 4'");
    wl_shell("test \"$(warplint --advice --format concise | grep -c grid-unbounded)\" = 2");
}
END_TEST

START_TEST(the_report_says_which_kernels_were_not_run)
{
    wl_tree_write("a.cu", ROWS("8"));
    wl_shell("! warplint report | grep -q 'was not run'");
    wl_tree_edit("a.cu", "= 0; }", "= 0; asm volatile(\"bar.sync 1, 64;\"); }");
    wl_shell("warplint report | grep -q 'was not run'");
    wl_shell("warplint report --format json | jq -e '.launches | all(.kernel_run == false)'");
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *tests;
    Suite *suite = wl_tree_suite("limits", &tests);
    tcase_add_test(tests, the_nearest_limit_comes_first_in_the_names_that_the_user_wrote);
    tcase_add_test(tests, a_check_clears_its_limit);
    tcase_add_test(tests, a_test_against_a_cached_property_clears_its_limit);
    tcase_add_test(tests, a_property_of_the_device_is_no_input);
    tcase_add_test(tests, limits_are_carried_up_to_callers_and_past_main);
    tcase_add_test(tests, sizes_that_must_divide_and_fixed_grids_are_limits);
    tcase_add_test(tests, a_limit_within_a_configured_range_is_an_error);
    tcase_add_test(tests, a_range_that_is_wrong_or_matches_nothing_is_reported);
    tcase_add_loop_test(tests, a_comment_that_is_nearly_a_range_is_reported, 0,
                        G_N_ELEMENTS(comments));
    tcase_add_test(tests, a_range_at_the_end_of_a_line_is_about_that_line);
    tcase_add_test(tests, a_new_or_lower_limit_is_a_note_in_review);
    tcase_add_test(tests, advice_has_one_entry_for_each_function_and_rule);
    tcase_add_test(tests, the_report_says_which_kernels_were_not_run);
    return suite;
}
