/* Every rule has a page, and its examples do what the page says. */
#include "rules/core/checks.h"
#include "support/tree.h"

#define COMMAND "// warplint check "

/* The first block fenced as `language` under `heading`, or NULL. */
static char *block_of(const WlRuleInfo *rule, const char *heading, const char *language)
{
    g_autofree char *pattern =
        g_strdup_printf("\n## %s\n(?:(?!\n## ).)*?```%s\n(.*?)```", heading, language);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, rule->page, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

/* Runs the command on an example's first line. */
static json_t *check_example(const char *example)
{
    wl_tree_write("example.cu", example);
    ck_assert(g_str_has_prefix(example, COMMAND));
    const char *options = example + strlen(COMMAND);
    g_autoptr(WlOutcome) outcome = wl_test_run(".", "warplint check --format json %.*s example.cu",
                                               (int)strcspn(options, "\n"), options);
    return wl_test_findings(outcome);
}

START_TEST(a_page_has_the_fixed_headings)
{
    const WlRuleInfo *rule = wl_rule_at(_i);
    g_autofree char *pattern = g_strdup_printf("^# %s\n\n[^\n]+\\.\n\n## Why\n.+\n## When it "
                                               "fires\n.+\n## Bad\n.+\n## Good\n.+\n## Cure\n.+",
                                               rule->id);
    ck_assert_msg(g_regex_match_simple(pattern, rule->page, G_REGEX_DOTALL, 0),
                  "rules/%s.md is missing, or lacks a heading", rule->id);
    ck_assert_uint_gt(strlen(rule->summary), 0);
    ck_assert_int_eq(wl_rule_find(rule->id), _i);
}
END_TEST

START_TEST(the_bad_example_fires_and_the_good_one_is_quiet)
{
    const WlRuleInfo *rule = wl_rule_at(_i);
    g_autofree char *bad = block_of(rule, "Bad", "cuda");
    g_autofree char *good = block_of(rule, "Good", "cuda");
    g_autofree char *log = block_of(rule, "Bad", "text");
    ck_assert_msg(bad && good, "%s lacks an example", rule->id);
    if (log)
        wl_tree_write("build.log", log);
    if (strstr(bad, "--since")) {
        wl_tree_write("example.cu", good);
        wl_tree_commit();
    }

    g_autoptr(json_t) of_good = check_example(good);
    ck_assert_msg(json_array_size(of_good) == 0, "the good example of %s has findings", rule->id);
    g_autoptr(json_t) of_bad = check_example(bad);
    ck_assert_msg(json_array_size(of_bad) == 1, "the bad example of %s has %zu findings", rule->id,
                  json_array_size(of_bad));
    ck_assert_str_eq(json_string_value(json_object_get(json_array_get(of_bad, 0), "rule")),
                     rule->id);
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *pages = tcase_create("pages");
    /* One cache for all, so that the headers are precompiled once. */
    tcase_add_unchecked_fixture(pages, wl_tree_enter, wl_tree_leave);
    tcase_add_loop_test(pages, a_page_has_the_fixed_headings, 0, (int)wl_rule_count());
    tcase_add_loop_test(pages, the_bad_example_fires_and_the_good_one_is_quiet, 0,
                        (int)wl_rule_count());
    Suite *suite = suite_create("pages");
    suite_add_tcase(suite, pages);
    return suite;
}
