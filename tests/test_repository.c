/* The repository's own files agree with each other. */
#include "support/suite.h"
#include "support/tree.h"

START_TEST(every_suite_is_registered)
{
    wl_shell("cd \"$WL_SOURCE_ROOT/tests\" && for file in test_*.c; do name=${file#test_}; "
             "grep -q \"^[^#]*'${name%.c}'\" meson.build || "
             "{ echo $file is not in tests/meson.build; status=1; }; done; exit ${status:-0}");
}
END_TEST

START_TEST(the_changelog_and_the_snippets_have_this_version)
{
    wl_shell(
        "cd \"$WL_SOURCE_ROOT\" && grep '^## " WL_VERSION " ' CHANGELOG.md && "
        "test \"$(grep -oE 'v[0-9]+[.][0-9.]+' docs/integrations.md | sort -u)\" = v" WL_VERSION);
}
END_TEST

START_TEST(the_example_has_its_three_faults)
{
    wl_shell("cp \"$WL_SOURCE_ROOT/examples/blur.cu\" .");
    wl_expect("warplint", 1,
              "blur.cu:38:block-limit blur.cu:41:grid-truncated blur.cu:43:shared-opt-in", NULL);
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *tests = tcase_create("repository");
    tcase_add_checked_fixture(tests, wl_tree_enter, wl_tree_leave);
    tcase_add_test(tests, every_suite_is_registered);
    tcase_add_test(tests, the_changelog_and_the_snippets_have_this_version);
    tcase_add_test(tests, the_example_has_its_three_faults);

    Suite *suite = suite_create("repository");
    suite_add_tcase(suite, tests);
    return suite;
}
