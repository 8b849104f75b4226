#include "tree.h"

#include "base/paths.h"

#include <check.h>
#include <glib/gstdio.h>

/* Check refuses messages much longer than these make. */
#define SHOWN "%.1500s"

static WlScratch *top, *shared_cache;

static void point_at(const char *variable, const char *name)
{
    g_autofree char *path = g_build_filename(top, name, NULL);
    ck_assert_int_eq(g_mkdir(path, 0700), 0);
    g_setenv(variable, path, TRUE);
}

void wl_tree_enter(void)
{
    top = wl_scratch_new();
    point_at("XDG_CACHE_HOME", "cache");
    if (shared_cache)
        g_setenv("XDG_CACHE_HOME", shared_cache, TRUE);
    point_at("TMPDIR", "temporary");
    point_at("PWD", "tree");
    ck_assert_int_eq(g_chdir(g_getenv("PWD")), 0);

    static const char *const foreign[] = {"GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE",
                                          "GITHUB_STEP_SUMMARY"};
    for (gsize i = 0; i < G_N_ELEMENTS(foreign); i++)
        g_unsetenv(foreign[i]);
    g_autofree char *settings = g_build_filename(top, "gitconfig", NULL);
    wl_test_write(top, "gitconfig",
                  "[user]\nname = test\nemail = test@example.invalid\n"
                  "[init]\ndefaultBranch = main\n");
    g_setenv("GIT_CONFIG_GLOBAL", settings, TRUE);
    g_setenv("GIT_CONFIG_NOSYSTEM", "1", TRUE);
}

void wl_tree_leave(void)
{
    ck_assert_int_eq(g_chdir("/"), 0);
    g_clear_pointer(&top, wl_scratch_free);
}

void wl_tree_write_bytes(const char *path, const void *data, gsize size)
{
    wl_test_write_bytes(g_path_is_absolute(path) ? "/" : ".", path, data, size);
}

void wl_tree_write(const char *path, const char *text)
{
    wl_test_write(".", path, text);
}

char *wl_tree_read(const char *path)
{
    return wl_test_read(g_path_is_absolute(path) ? "/" : ".", path);
}

void wl_tree_edit(const char *path, const char *from, const char *to)
{
    g_autofree char *before = wl_tree_read(path);
    g_autoptr(GString) text = g_string_new(before);
    ck_assert_msg(g_string_replace(text, from, to, 0) > 0, "%s has no %s", path, from);
    wl_tree_write(path, text->str);
}

static void list_into(GPtrArray *paths, const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(paths, g_steal_pointer(&path));
        else if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            list_into(paths, path);
    }
}

GPtrArray *wl_tree_list(const char *folder)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    list_into(paths, folder);
    g_ptr_array_sort(paths, wl_path_compare);
    return paths;
}

void wl_tree_commit(void)
{
    wl_shell("git init -q && git add -A && git commit -q --allow-empty -m change");
}

WlOutcome *wl_outcome_of(const char *line)
{
    g_autofree char *script = g_strconcat("PATH=\"${WL_PROGRAM%/*}:$PATH\"; ", line, NULL);
    g_autofree char *quoted = g_shell_quote(script);
    WlOutcome *outcome = wl_test_run(".", "sh -c %s", quoted);
    ck_assert_msg(!strstr(outcome->err, "Sanitizer") && !strstr(outcome->err, "runtime error:") &&
                      !strstr(outcome->err, "-CRITICAL"),
                  "%s\n" SHOWN, line, outcome->err);
    return outcome;
}

void wl_shell(const char *line)
{
    g_autoptr(WlOutcome) outcome = wl_outcome_of(line);
    ck_assert_msg(outcome->status == 0, "%s: status %d\n" SHOWN SHOWN, line, outcome->status,
                  outcome->out, outcome->err);
}

static char *list_findings(const char *text)
{
    g_autoptr(GRegex) finding = g_regex_new("^(.+:\\d+):\\d+: \\w+: .* \\[([a-z0-9-]+)\\]$",
                                            G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GString *list = g_string_new(NULL);
    for (g_regex_match(finding, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *entry = g_match_info_expand_references(match, "\\1:\\2", NULL);
        g_string_append_printf(list, "%s%s", list->len ? " " : "", entry);
    }
    return g_string_free(list, FALSE);
}

void wl_expect(const char *line, int status, const char *findings, const char *said)
{
    g_autoptr(WlOutcome) outcome = wl_outcome_of(line);
    g_autofree char *found = list_findings(outcome->out);
    ck_assert_msg(outcome->status == status && g_str_equal(found, findings) &&
                      (!said || strstr(outcome->err, said)),
                  "%s: expected status %d, [%s] and [%s]; got status %d and\n" SHOWN SHOWN, line,
                  status, findings, said ? said : "", outcome->status, outcome->out, outcome->err);
}

static void make_shared_cache(void)
{
    shared_cache = wl_scratch_new();
}

static void remove_shared_cache(void)
{
    g_clear_pointer(&shared_cache, wl_scratch_free);
}

Suite *wl_tree_suite(const char *name, TCase **tests)
{
    Suite *suite = suite_create(name);
    *tests = tcase_create(name);
    tcase_add_unchecked_fixture(*tests, make_shared_cache, remove_shared_cache);
    tcase_add_checked_fixture(*tests, wl_tree_enter, wl_tree_leave);
    suite_add_tcase(suite, *tests);
    return suite;
}
