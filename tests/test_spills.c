/* One finding for each kernel's local memory, at the level of its total. */
#include "support/tree.h"

/* An array of floats that is indexed at run time, on a line of its own. */
#define ARRAY(name, length)                                                                        \
    "float " name "[" length "]; for (int i = 0; i < n; i++) " name "[i] = x[i]; "                 \
    "x[threadIdx.x] += " name "[n / 2];"
#define KERNEL(arrays) "extern \"C\" __global__ void k(double *x, int n) {\n" arrays "\n}\n"
#define IGNORE " // warplint: ignore[local-spill]"
#define CHECK "warplint --arch sm_80 --disable unchecked-launch "

static void expect_level(const char *options, const char *level)
{
    g_autoptr(WlOutcome) outcome = wl_test_run(".", CHECK "--format json %s", options);
    g_autoptr(json_t) findings = wl_test_findings(outcome);
    ck_assert_uint_eq(json_array_size(findings), level != NULL);
    ck_assert_pstr_eq(json_string_value(json_object_get(json_array_get(findings, 0), "level")),
                      level);
}

START_TEST(a_small_spill_is_advice_and_hidden)
{
    wl_tree_write("a.cu", KERNEL(ARRAY("a", "48")));
    expect_level("", NULL);
    expect_level("--advice", "advice");
    expect_level("--enable local-spill", "warning");
    expect_level("--spill-bytes 192", "warning");
    wl_tree_write("a.cu", KERNEL(ARRAY("a", "15")));
    expect_level("--advice", NULL);
}
END_TEST

START_TEST(the_total_counts_and_the_largest_array_gets_the_finding)
{
    wl_tree_write("a.cu", KERNEL(ARRAY("a", "30") "\n" ARRAY("b", "50")));
    wl_expect(CHECK, 1, "a.cu:3:local-spill", NULL);
    wl_shell(CHECK "| grep -q \"^a.cu:2:.* note: so does 'a' (120 bytes)\"");
}
END_TEST

START_TEST(a_suppression_takes_one_array_out)
{
    wl_tree_write("a.cu", KERNEL(ARRAY("a", "100") "\n" ARRAY("b", "200") IGNORE));
    wl_expect(CHECK, 1, "a.cu:2:local-spill", NULL);
    /* Neither comment is unused, though what they silence is only advice. */
    wl_tree_write("a.cu", KERNEL(ARRAY("a", "20") IGNORE "\n" ARRAY("b", "24") IGNORE));
    wl_expect(CHECK, 0, "", NULL);
    wl_tree_write("a.cu", IGNORE "\n" KERNEL(ARRAY("a", "100") "\n" ARRAY("b", "200")));
    wl_expect(CHECK, 0, "", NULL);
}
END_TEST

START_TEST(a_baseline_with_an_entry_for_each_array_still_holds)
{
    wl_tree_write("a.cu", KERNEL(ARRAY("a", "100") "\n" ARRAY("b", "200")));
    wl_tree_write("old.json",
                  "{\"version\": 1, \"baseline\": ["
                  "{\"file\": \"a.cu\", \"function\": \"k\", \"rule\": \"local-spill\", "
                  "\"code\": \"a[100]\", \"count\": 1},"
                  "{\"file\": \"a.cu\", \"function\": \"k\", \"rule\": \"local-spill\", "
                  "\"code\": \"b[200]\", \"count\": 1}]}");
    wl_expect(CHECK "--baseline old.json", 0, "", "1 known");
}
END_TEST

START_TEST(only_the_compiler_proves_a_frame_too_large)
{
    wl_tree_write("a.cu", KERNEL(ARRAY("a", "200000")));
    wl_tree_write("log", "ptxas info    : Compiling entry function 'k' for 'sm_80'\n"
                         "ptxas info    : Function properties for k\n"
                         "    800000 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads\n"
                         "ptxas info    : Used 32 registers\n");
    wl_expect(CHECK, 1, "a.cu:1:local-limit", NULL);
    expect_level("", "warning");
    expect_level("--ptxas-log log", "error");
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *tests;
    Suite *suite = wl_tree_suite("spills", &tests);
    tcase_add_test(tests, a_small_spill_is_advice_and_hidden);
    tcase_add_test(tests, the_total_counts_and_the_largest_array_gets_the_finding);
    tcase_add_test(tests, a_suppression_takes_one_array_out);
    tcase_add_test(tests, a_baseline_with_an_entry_for_each_array_still_holds);
    tcase_add_test(tests, only_the_compiler_proves_a_frame_too_large);
    return suite;
}
