/* Suppression comments in whole runs, and when one counts as unused. */
#include "support/tree.h"

#define IGNORE(ids) "// warplint: ignore[" ids "]\n"

START_TEST(a_comment_that_silences_nothing_is_reported)
{
    wl_tree_write(
        "a.cu",
        WL_KERNEL "void run(float *out)\n{\n" IGNORE(
            "block-limit") "fill<<<64, "
                           "2048>>>(out);\n" IGNORE(
                               "block"
                               "-limi"
                               "t") "fill<<<64, 256>>>(out);\n" IGNORE("block-limit, "
                                                                       "unused-suppression") "fill"
                                                                                             "<<<"
                                                                                             "64, "
                                                                                             "256>"
                                                                                             ">>("
                                                                                             "out)"
                                                                                             ";\n"
                                                                                             "}\n/"
                                                                                             "/ "
                                                                                             "warp"
                                                                                             "lint"
                                                                                             ": "
                                                                                             "igno"
                                                                                             "re-"
                                                                                             "file"
                                                                                             "[gri"
                                                                                             "d-"
                                                                                             "limi"
                                                                                             "t]"
                                                                                             "\n");
    wl_expect("warplint", 1, "a.cu:6:unused-suppression a.cu:11:unused-suppression", NULL);
    wl_expect("warplint a.cu", 1, "a.cu:6:unused-suppression a.cu:11:unused-suppression", NULL);
    wl_expect("warplint --disable block-limit,grid-limit", 0, "", NULL);
    wl_expect("warplint --disable unused-suppression", 0, "", NULL);
}
END_TEST

START_TEST(a_wrong_id_gets_the_right_one)
{
    wl_tree_write("a.cu",
                  WL_KERNEL IGNORE("block-limt") WL_LAUNCH("run", "256") "// warplint: ignore\n");
    wl_expect("warplint", 1, "a.cu:2:unused-suppression a.cu:4:unused-suppression", NULL);
    wl_shell("warplint | grep -q 'did you mean block-limit?'");
}
END_TEST

START_TEST(a_rule_or_code_that_did_not_run_proves_nothing)
{
    wl_tree_write("a.cu", WL_KERNEL "void run(float *out)\n{\n" IGNORE(
                              "register-limit, grid-underfill, "
                              "occupancy-regression") "fill<<<64, "
                                                      "256>>>(out);\n#ifdef "
                                                      "LARGE\n" IGNORE("block-limit") "fi"
                                                                                      "ll"
                                                                                      "<<"
                                                                                      "<6"
                                                                                      "4,"
                                                                                      " L"
                                                                                      "AR"
                                                                                      "GE"
                                                                                      ">>"
                                                                                      ">("
                                                                                      "ou"
                                                                                      "t)"
                                                                                      ";"
                                                                                      "\n"
                                                                                      "#e"
                                                                                      "nd"
                                                                                      "if"
                                                                                      "\n"
                                                                                      "}"
                                                                                      "\n");
    wl_expect("warplint", 0, "", NULL);
    wl_expect("warplint -DLARGE=2048", 0, "", NULL);
    wl_expect("warplint -DLARGE=256", 1, "a.cu:7:unused-suppression", NULL);
}
END_TEST

START_TEST(a_header_is_judged_over_all_its_units)
{
    wl_tree_write("launch.cuh", WL_KERNEL "static void run(float *out)\n{\n" IGNORE(
                                    "block-limit") "fill<<<64, SIZE>>>(out);\n}\n");
    wl_tree_write("a.cu", "#define SIZE 256\n#include \"launch.cuh\"\nvoid a() { run(0); }\n");
    wl_tree_write("b.cu", "#define SIZE 2048\n#include \"launch.cuh\"\nvoid b() { run(0); }\n");
    wl_expect("warplint && warplint a.cu", 0, "", NULL);
    wl_tree_edit("b.cu", "2048", "512");
    wl_expect("warplint", 1, "launch.cuh:4:unused-suppression", NULL);
}
END_TEST

START_TEST(a_comment_at_a_call_serves_a_launch_in_another_file)
{
    wl_tree_write("launch.cu", WL_KERNEL "void run(float *out, int n) { fill<<<64, n>>>(out); }\n");
    wl_tree_write("main.cu", "void run(float *out, int n);\nint main()\n{\n" IGNORE(
                                 "block-limit") "run(0, 2048);\n}\n");
    wl_expect("warplint && warplint main.cu && warplint launch.cu", 0, "", NULL);
    wl_tree_edit("main.cu", IGNORE("block-limit"), "");
    wl_expect("warplint", 1, "launch.cu:2:block-limit", NULL);
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *tests;
    Suite *suite = wl_tree_suite("unused", &tests);
    tcase_add_test(tests, a_comment_that_silences_nothing_is_reported);
    tcase_add_test(tests, a_wrong_id_gets_the_right_one);
    tcase_add_test(tests, a_rule_or_code_that_did_not_run_proves_nothing);
    tcase_add_test(tests, a_header_is_judged_over_all_its_units);
    tcase_add_test(tests, a_comment_at_a_call_serves_a_launch_in_another_file);
    return suite;
}
