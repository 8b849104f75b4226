#include "project/pattern.h"
#include "support/suite.h"
#include "support/workspace.h"

static WlRuleSet rule(const char *id)
{
    return (WlRuleSet)1 << wl_rule_find(id);
}

START_TEST(options_lie_over_overrides_which_lie_over_the_file)
{
    g_autoptr(WlWorkspace) tree =
        WL_WORKSPACE(".warplint.yaml",
                     "version: 1\narch: [sm_80, 9.0]\ninclude-path: inc\nD: "
                     "[A=1]\nstd: 20\nexclude:\noverrides:\n"
                     "  - paths: [old/**]\n    arch: sm_60\n    maxrregcount: 32\n "
                     "   no-toolkit: true\n    undefine-macro: A\n",
                     "own/.warplint.yaml", "gpu: a100");
    ck_assert_str_eq(wl_workspace_flags(tree, "a.cu"), "-Iinc -DA=1 -std=c++20 sm_80 sm_90");
    ck_assert_str_eq(wl_workspace_flags(tree, "old/x/a.cu"),
                     "-Iinc -DA=1 -UA -std=c++20 -maxrregcount=32 no-toolkit sm_60");
    ck_assert(g_str_has_prefix(wl_workspace_flags(tree, "own/a.cu"), "a100"));
    tree->options.include_folders = g_strsplit("mine", " ", -1);
    tree->options.standard = g_strdup("c++17");
    ck_assert_str_eq(wl_workspace_flags(tree, "a.cu"), "-Imine -Iinc -DA=1 -std=c++17 sm_80 sm_90");
}
END_TEST

START_TEST(settings_hold_rules_and_thresholds)
{
    g_autoptr(WlWorkspace) tree = WL_WORKSPACE(
        "p/.warplint.yaml", "\xEF\xBB\xBF"
                            "disable: [local-spill, partial-warp, axis-unused]\r\nenable: "
                            "grid-unbounded\r\nspill-bytes: 128\r\n"
                            "min-occupancy: 50%\r\ncheck-macros: ['^CHECK']\r\nbaseline: "
                            "old.json\r\nfail-on: error\r\n");
    tree->options.enable = g_strsplit("partial-warp", " ", -1);
    tree->options.advice = TRUE;
    const WlSettings *settings = wl_project_settings(wl_workspace_open(tree), "p/a.cu", NULL);
    const WlRuleSet on = rule("partial-warp") | rule("grid-unbounded") | rule("stream-dropped") |
                         rule("block-limit");
    ck_assert_uint_eq(settings->checks.enabled & (on | rule("local-spill") | rule("axis-unused")),
                      on);
    ck_assert_uint_eq(settings->checks.promoted, rule("grid-unbounded") | rule("partial-warp"));
    ck_assert(settings->checks.advice);
    ck_assert_int_eq(settings->checks.spill_bytes, 128);
    ck_assert_double_eq(settings->checks.min_occupancy, 0.5);
    ck_assert_str_eq(settings->checks.check_macros[0], "^CHECK");
    ck_assert_str_eq(wl_workspace_relative(tree, g_strdup(settings->baseline)), "p/old.json");
    ck_assert_int_eq(settings->fail_on, WL_FAIL_ON_ERROR);
}
END_TEST

static const struct {
    const char *text, *place, *says;
} faults[] = {
    {"arch: 80\nspil-bytes: 3\n", ":2: ", "did you mean spill-bytes?"},
    {"spill_bytes: 3\n", ":1: ", "did you mean spill-bytes?"},
    {"disable:\n  - local-spill\n  - blok-limit\n", ":3: ", "did you mean block-limit?"},
    {"gpu:\n  - a100\n  - rtx409\n", ":3: ", "4090"},
    {"arch: sm_81\n", ":1: ", "sm_8"},
    {"overrides:\n  - path: x\n", ":2: ", "did you mean paths?"},
    {"overrides:\n  - arch: 80\n", ":2: ", "needs paths"},
    {"overrides:\n  - paths: x\n    jobs: 2\n", ":3: ", "top level"},
    {"version: 2\nnew-key: 1\n", ":1: ", "needs a newer warplint"},
    {"min-occupancy: 150\n", ":1: ", "such as 25%"},
    {"fail-on: eror\n", ":1: ", "did you mean error?"},
    {"check-macros: ['(']\n", ":1: ", "regular expression"},
    {"std: [17, 20]\n", ":1: ", "std"},
    {"D: -load\n", ":1: ", "NAME=VALUE"},
    {"- arch\n", ":1: ", "configuration"},
};

START_TEST(a_fault_gets_its_line_and_its_cure)
{
    g_autoptr(WlWorkspace) tree = WL_WORKSPACE(".warplint.yaml", faults[_i].text);
    const char *message = wl_workspace_flags(tree, "a.cu");
    g_autofree char *start = g_strconcat(".warplint.yaml", faults[_i].place, NULL);
    ck_assert_msg(g_str_has_prefix(message, start) && strstr(message, faults[_i].says), "%s",
                  message);
}
END_TEST

START_TEST(a_bad_option_is_refused_at_once)
{
    g_auto(WlOptions) options = {.disable = g_strsplit("local-spill,local-spil", " ", -1)};
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(wl_project_new(&options, wl_rule_catalogue(), NULL, NULL, &error));
    ck_assert_str_eq(error->message, "unknown rule 'local-spil'; did you mean local-spill?");
}
END_TEST

static const struct {
    const char *pattern, *path;
    gboolean matches;
} patterns[] = {
    {"a.cu", "x/a.cu", TRUE},     {"/a.cu", "x/a.cu", FALSE},    {"x", "y/x/a.cu", TRUE},
    {"x/", "y/x", FALSE},         {"x/*.cu", "y/x/a.cu", FALSE}, {"x/*.cu", "x/y/a.cu", FALSE},
    {"./x/**", "x/y/a.cu", TRUE}, {"x/**/a.cu", "x/a.cu", TRUE}, {"**/t/*.cu", "t/u/t/a.cu", TRUE},
    {"*.c[uc]", "a.cu", TRUE},    {"x/**", "xy/a.cu", FALSE},    {"", "a.cu", FALSE},
};

START_TEST(patterns_match_as_in_gitignore)
{
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    g_ptr_array_add(list, (gpointer)patterns[_i].pattern);
    ck_assert_int_eq(wl_patterns_match(list, patterns[_i].path), patterns[_i].matches);
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("configuration");
    TCase *tests = tcase_create("configuration");
    tcase_add_test(tests, options_lie_over_overrides_which_lie_over_the_file);
    tcase_add_test(tests, settings_hold_rules_and_thresholds);
    tcase_add_loop_test(tests, a_fault_gets_its_line_and_its_cure, 0, G_N_ELEMENTS(faults));
    tcase_add_test(tests, a_bad_option_is_refused_at_once);
    tcase_add_loop_test(tests, patterns_match_as_in_gitignore, 0, G_N_ELEMENTS(patterns));
    suite_add_tcase(suite, tests);
    return suite;
}
