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
    wl_shell("cd \"$WL_SOURCE_ROOT\" && grep -w '^## " WL_VERSION "' CHANGELOG.md && "
             "test \"$(grep -ohE 'warplint-[0-9][0-9.]*' README.md docs/*.md | sort -u)\" = "
             "warplint-" WL_VERSION);
}
END_TEST

START_TEST(the_example_has_its_three_faults)
{
    wl_shell("cp \"$WL_SOURCE_ROOT/examples/blur.cu\" .");
    wl_expect("warplint", 1,
              "blur.cu:38:block-limit blur.cu:41:grid-truncated blur.cu:43:shared-opt-in", NULL);
}
END_TEST

/* A folder may include only those before it. */
static const char *const folders[] = {
    "base",      "text",   "ir",    "hardware", "facts",  "index", "project", "frontend", "engine",
    "resources", "launch", "rules", "analysis", "driver", "gate",  "report",  "lsp",      "cli",
};

static guint rank_of(const char *folder)
{
    guint rank = 0;
    while (rank < G_N_ELEMENTS(folders) && !g_str_equal(folders[rank], folder))
        rank++;
    ck_assert_msg(rank < G_N_ELEMENTS(folders), "src/%s has no place in the order", folder);
    return rank;
}

START_TEST(folders_include_only_those_before_them)
{
    g_autoptr(WlOutcome) outcome =
        wl_outcome_of("cd \"$WL_SOURCE_ROOT/src\" && grep -roE '^#include \"[a-z_]+/' | "
                      "sed -E 's|/.*\"| |; s|/$||' | sort -u");
    g_auto(GStrv) pairs = g_strsplit(g_strchomp(outcome->out), "\n", -1);
    ck_assert_uint_gt(g_strv_length(pairs), G_N_ELEMENTS(folders));
    for (char **pair = pairs; *pair; pair++) {
        g_auto(GStrv) names = g_strsplit(*pair, " ", 2);
        ck_assert_msg(rank_of(names[0]) >= rank_of(names[1]),
                      "src/%s includes src/%s, which comes later", names[0], names[1]);
    }
}
END_TEST

START_TEST(only_the_front_end_uses_libclang)
{
    wl_shell(
        "cd \"$WL_SOURCE_ROOT/src\" && ! grep -rlE 'clang[.][a-zA-Z_]+[(]' | grep -v ^frontend/");
}
END_TEST

/* Exempt is what only workers, the server or the cache run, what writes files, and what asks again
 * about a path that the journal has. */
START_TEST(whoever_reads_the_file_system_tells_the_journal)
{
    wl_shell(
        "cd \"$WL_SOURCE_ROOT/src\" && ! grep -rlE --include=*.c "
        "'\\b(g_file_(get_contents|test|read_link)|"
        "g_dir_open|g_mapped_file_new|opendir|scandir|glob|l?stat|g_l?stat|f?open|access)[(]' | "
        "xargs grep -L base/journal.h | grep -vE '^(frontend|lsp)/|^base/(cache|prune|room|git)|"
        "^cli/(init|main)|^gate/(baseline|snapshot)|^report/fix|^index/root|"
        "^project/(discovery|build_flags)|^driver/run'");
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *tests = tcase_create("repository");
    tcase_add_checked_fixture(tests, wl_tree_enter, wl_tree_leave);
    tcase_add_test(tests, every_suite_is_registered);
    tcase_add_test(tests, folders_include_only_those_before_them);
    tcase_add_test(tests, only_the_front_end_uses_libclang);
    tcase_add_test(tests, whoever_reads_the_file_system_tells_the_journal);
    tcase_add_test(tests, the_changelog_and_the_snippets_have_this_version);
    tcase_add_test(tests, the_example_has_its_three_faults);

    Suite *suite = suite_create("repository");
    suite_add_tcase(suite, tests);
    return suite;
}
