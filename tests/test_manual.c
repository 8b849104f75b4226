/* The manual is true: its sessions print what they show, its links lead somewhere, and it leaves
 * out no option. docs/internals/contributing.md says how a page marks what is to be run. */
#include "support/tree.h"

#include <glib/gstdio.h>

#define FENCE "```"
#define PROMPT "$ "

static const char *const pages_with_sessions[] = {
    "README.md",        "docs/tutorial.md",     "docs/limits.md",   "docs/usage.md",
    "docs/findings.md", "docs/new-findings.md", "docs/coverage.md", "docs/output.md",
    "docs/reports.md",  "docs/fixes.md",        "docs/projects.md", "docs/configuration.md",
};

typedef struct {
    int status; /* of the last command, for `echo $?` */
    guint commands;
} Session;

/* Each command gets a shell of its own, so the test carries the status and the folder over. */
static void run_command(Session *session, const char *command, GString *transcript)
{
    g_autofree char *line =
        g_strdup_printf("(exit %d); { %s\n} 2>&1; status=$?; pwd >~/.folder; exit $status",
                        session->status, command);
    g_autoptr(WlOutcome) outcome = wl_outcome_of(line);
    g_string_append_printf(transcript, PROMPT "%s\n%s", command, outcome->out);
    session->status = outcome->status;
    session->commands++;
    g_autofree char *folder = wl_test_read(g_getenv("HOME"), ".folder");
    ck_assert_int_eq(g_chdir(g_strchomp(folder)), 0);
}

/* Returns the block with what its commands really print. */
static char *replay(Session *session, char **lines)
{
    GString *transcript = g_string_new("console\n");
    for (char **line = lines; *line; line++)
        if (g_str_has_prefix(*line, PROMPT))
            run_command(session, *line + strlen(PROMPT), transcript);
    return g_string_free(transcript, FALSE);
}

static void apply_diff(const char *path, char **lines)
{
    g_autoptr(GString) before = g_string_new(NULL);
    g_autoptr(GString) after = g_string_new(NULL);
    for (char **line = lines; *line && **line; line++) {
        if (**line != '+')
            g_string_append_printf(before, "%s\n", *line + 1);
        if (**line != '-')
            g_string_append_printf(after, "%s\n", *line + 1);
    }
    wl_tree_edit(path, before->str, after->str);
}

/* The file that a comment such as `// src/plate.cu` names, or NULL. */
static char *file_named_by(const char *line)
{
    g_autoptr(GRegex) comment = g_regex_new("^ ?(?://|#) (\\S*[.]\\w+)$", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(comment, line, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

/* Does what a reader would do with a fenced block, and returns the block as it should be. */
static char *follow(Session *session, const char *block)
{
    g_auto(GStrv) lines = g_strsplit(block, "\n", -1);
    if (g_str_equal(lines[0], "console"))
        return replay(session, lines + 1);
    g_autofree char *path = file_named_by(lines[1]);
    if (path && g_str_equal(lines[0], "diff"))
        apply_diff(path, lines + 2);
    else if (path)
        wl_tree_write(path, strchr(block, '\n') + 1);
    return g_strdup(block);
}

static void enter_checkout(void)
{
    wl_shell("cp -r \"$WL_SOURCE_ROOT/examples\" . && mkdir ../home");
    g_autofree char *home = g_canonicalize_filename("../home", NULL);
    g_setenv("HOME", home, TRUE);
}

START_TEST(a_session_prints_what_its_page_shows)
{
    const char *root = g_getenv("WL_SOURCE_ROOT"), *name = pages_with_sessions[_i];
    const gboolean update = wl_test_setting("WL_UPDATE_GOLDEN", 0);
    enter_checkout();
    g_autofree char *page = wl_test_read(root, name);
    g_auto(GStrv) parts = g_strsplit(page, FENCE, -1);
    Session session = {0};
    for (char **part = parts; part[0] && part[1]; part += 2) {
        g_autofree char *shown = part[1];
        part[1] = follow(&session, shown);
        ck_assert_msg(update || g_str_equal(shown, part[1]),
                      "%s shows\n%.1500s\nbut the commands print\n%.1500s\nIf that is right, run "
                      "this suite with WL_UPDATE_GOLDEN=1",
                      name, shown, part[1]);
    }
    ck_assert_uint_gt(session.commands, 0);
    g_autofree char *replayed = g_strjoinv(FENCE, parts);
    if (!g_str_equal(page, replayed))
        wl_test_write(root, name, replayed);
}
END_TEST

START_TEST(every_page_with_a_session_is_listed)
{
    g_autoptr(WlOutcome) outcome = wl_outcome_of("cd \"$WL_SOURCE_ROOT\" && grep -l '^" FENCE
                                                 "console' README.md docs/*.md | wc -l");
    ck_assert_int_eq(g_ascii_strtoll(outcome->out, NULL, 10), G_N_ELEMENTS(pages_with_sessions));
}
END_TEST

/* GitHub names a heading by its words in lower case, with dashes between. */
static const char check_links[] =
    "cd \"$WL_SOURCE_ROOT\" && for page in *.md docs/*.md docs/internals/*.md rules/*.md; do "
    "grep -oP '(?<=\\]\\()(?!https:)[\\w./#-]+(?=\\))' $page | while IFS='#' read -r file anchor; "
    "do path=${file:+$(dirname $page)/$file}; "
    "test -e ${path:=$page} && { test -z \"$anchor\" || sed -n 's/^##* //p' $path | "
    "tr 'A-Z ' a-z- | tr -cd 'a-z0-9_\\n-' | grep -qxe $anchor; } || "
    "echo \"$page: $file#$anchor\"; done; done";

static void expect_none(const char *what, const char *line)
{
    g_autoptr(WlOutcome) outcome = wl_outcome_of(line);
    ck_assert_msg(!*outcome->out && !*outcome->err, "%s:\n%.1500s%.1500s", what, outcome->out,
                  outcome->err);
}

START_TEST(links_lead_to_a_file_and_a_heading)
{
    expect_none("broken links", check_links);
}
END_TEST

START_TEST(the_readme_lists_every_page)
{
    expect_none("not in the README", "cd \"$WL_SOURCE_ROOT\" && for page in docs/*.md; do "
                                     "grep -qF \"($page)\" README.md || echo $page; done");
}
END_TEST

START_TEST(every_option_has_an_example)
{
    expect_none(
        "no example",
        "for command in check report occupancy; do warplint $command --help; done | "
        "grep -E '^  -' | grep -oE -e '--[a-z-]+' | sort -u >options; test -s options || echo all; "
        "cat \"$WL_SOURCE_ROOT\"/docs/usage.md \"$WL_SOURCE_ROOT\"/docs/reports.md >text && "
        "for option in $(cat options); do "
        "grep -qE -e \"^[|].*$option[^a-z-].*[|] .warplint [^|]*[|]$\" text || echo $option; "
        "done");
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *tests;
    Suite *suite = wl_tree_suite("manual", &tests);
    tcase_add_loop_test(tests, a_session_prints_what_its_page_shows, 0,
                        G_N_ELEMENTS(pages_with_sessions));
    tcase_add_test(tests, every_page_with_a_session_is_listed);
    tcase_add_test(tests, links_lead_to_a_file_and_a_heading);
    tcase_add_test(tests, the_readme_lists_every_page);
    tcase_add_test(tests, every_option_has_an_example);
    return suite;
}
