#include "program.h"

#include <check.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/wait.h>

void wl_outcome_free(WlOutcome *outcome)
{
    g_free(outcome->out);
    g_free(outcome->err);
    g_free(outcome);
}

WlOutcome *wl_test_run(const char *folder, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_auto(GStrv) words = NULL;
    ck_assert_msg(g_shell_parse_argv(command, NULL, &words, NULL), "cannot split: %s", command);
    if (g_str_equal(words[0], "warplint")) {
        g_free(words[0]);
        words[0] = g_strdup(g_getenv("WL_PROGRAM"));
    }

    WlOutcome *outcome = g_new0(WlOutcome, 1);
    int status = 0;
    const gboolean ran = g_spawn_sync(folder, words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                                      &outcome->out, &outcome->err, &status, NULL);
    ck_assert_msg(ran, "cannot run: %s", command);
    outcome->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return outcome;
}

json_t *wl_test_findings(const WlOutcome *outcome)
{
    ck_assert_msg(outcome->status <= 1, "exit status %d: %.2000s", outcome->status, outcome->err);
    g_autoptr(json_t) document = json_loads(outcome->out, 0, NULL);
    json_t *findings = json_object_get(document, "findings");
    ck_assert_msg(json_is_array(findings), "no findings in: %.500s%.1500s", outcome->out,
                  outcome->err);
    return json_incref(findings);
}

WlScratch *wl_scratch_new(void)
{
    g_autofree char *folder = g_dir_make_tmp("warplint-test-XXXXXX", NULL);
    ck_assert_ptr_nonnull(folder);
    return realpath(folder, NULL);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void wl_scratch_free(WlScratch *scratch)
{
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(scratch);
}

void wl_test_write_bytes(const char *folder, const char *name, const void *data, gsize size)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    ck_assert_int_eq(g_mkdir_with_parents(parent, 0755), 0);
    ck_assert(
        g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0644, NULL));
    /* In place, GLib 2.74 leaves the end of a longer file. */
    ck_assert_int_eq(truncate(path, (off_t)size), 0);
}

void wl_test_write(const char *folder, const char *name, const char *text)
{
    wl_test_write_bytes(folder, name, text, strlen(text));
}

char *wl_test_read(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    ck_assert_msg(g_file_get_contents(path, &text, NULL, NULL), "cannot read %s", path);
    return text;
}
