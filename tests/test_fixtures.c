/* Holds the program to the labels of every file in fixtures/, as fixtures/README.md describes. */
#include "support/tree.h"

#define ARGS "// args:"

/* The files of one folder that have the same options, which one run checks together. */
typedef struct {
    char *folder, *options;
    GPtrArray *names;
} Batch;

static GPtrArray *batches;

static Batch *batch_for(const char *folder, const char *options)
{
    for (guint i = 0; i < batches->len; i++) {
        Batch *batch = batches->pdata[i];
        if (g_str_equal(batch->folder, folder) && g_str_equal(batch->options, options))
            return batch;
    }
    Batch *batch = g_new(Batch, 1);
    *batch = (Batch){g_strdup(folder), g_strdup(options), g_ptr_array_new()};
    g_ptr_array_add(batches, batch);
    return batch;
}

static void find_fixtures(const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *text = NULL;
        if (!g_file_get_contents(path, &text, NULL, NULL)) {
            find_fixtures(path);
        } else if (g_str_has_prefix(text, ARGS)) {
            text[strcspn(text, "\r\n")] = '\0';
            g_ptr_array_add(batch_for(folder, text + strlen(ARGS))->names, g_strdup(name));
        }
    }
}

static char *label_of(const char *file, gint64 line, const char *rule)
{
    return g_strdup_printf("%s:%" G_GINT64_FORMAT ": %s", file, line, rule);
}

static void add_labels(GHashTable *labels, const GRegex *mark, const char *file, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (int i = 0; lines[i]; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(mark, lines[i], 0, &match))
            continue;
        g_autofree char *list = g_match_info_fetch(match, 1);
        g_auto(GStrv) rules = g_strsplit(list, ",", -1);
        for (char **rule = rules; *rule; rule++)
            g_hash_table_add(labels, label_of(file, i + 1, g_strstrip(*rule)));
    }
}

static GHashTable *read_labels(const Batch *batch, const char *word)
{
    g_autofree char *pattern = g_strdup_printf("//\\s*%s:([a-z0-9, -]+)", word);
    g_autoptr(GRegex) mark = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    GHashTable *labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < batch->names->len; i++) {
        g_autofree char *text = wl_test_read(batch->folder, batch->names->pdata[i]);
        add_labels(labels, mark, batch->names->pdata[i], text);
    }
    return labels;
}

static const char *text_of(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static void list_labels(GString *problems, const char *complaint, GHashTable *labels)
{
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, labels);
    for (gpointer label = NULL; g_hash_table_iter_next(&iterator, &label, NULL);)
        g_string_append_printf(problems, "\n  %s %s", complaint, (const char *)label);
}

static void check_batch(const Batch *batch, const char *more_options)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < batch->names->len; i++)
        g_string_append_printf(names, " %s", (const char *)batch->names->pdata[i]);
    g_autoptr(WlOutcome) outcome =
        wl_test_run(batch->folder, "warplint check --format json %s %s%s", batch->options,
                    more_options, names->str);
    g_autoptr(json_t) findings = wl_test_findings(outcome);
    g_autoptr(GHashTable) expected = read_labels(batch, "expect");
    g_autoptr(GHashTable) allowed = read_labels(batch, "allow");
    g_autoptr(GHashTable) gaps = read_labels(batch, "gap");
    g_autoptr(GHashTable) false_alarms = read_labels(batch, "false");
    g_autoptr(GString) problems = g_string_new(NULL);

    gsize index = 0;
    json_t *finding = NULL;
    json_array_foreach(findings, index, finding) {
        g_autofree char *label =
            label_of(text_of(finding, "file"), json_integer_value(json_object_get(finding, "line")),
                     text_of(finding, "rule"));
        if (g_hash_table_contains(gaps, label))
            g_string_append_printf(problems, "\n  found, so turn `gap` into `expect`: %s", label);
        else if (!g_hash_table_remove(expected, label) &&
                 !g_hash_table_remove(false_alarms, label) &&
                 !g_hash_table_contains(allowed, label))
            g_string_append_printf(problems, "\n  unexpected %s", label);
        if (json_array_size(json_object_get(finding, "notes")) == 0)
            g_string_append_printf(problems, "\n  no cure for %s", label);
    }
    list_labels(problems, "missed", expected);
    list_labels(problems, "gone, so remove `false`:", false_alarms);

    ck_assert_msg(problems->len == 0, "in %s:%.3000s", batch->folder, problems->str);
    ck_assert_int_eq(outcome->status, json_array_size(findings) > 0);
}

START_TEST(there_are_fixtures)
{
    ck_assert_uint_gt(batches->len, 0);
}
END_TEST

START_TEST(labels_hold)
{
    check_batch(batches->pdata[_i], "");
}
END_TEST

START_TEST(labels_hold_without_the_toolkit)
{
    check_batch(batches->pdata[_i], "--no-toolkit");
}
END_TEST

Suite *wl_test_suite(void)
{
    g_autofree char *root = g_build_filename(g_getenv("WL_SOURCE_ROOT"), "fixtures", NULL);
    batches = g_ptr_array_new();
    find_fixtures(root);

    TCase *labels = tcase_create("labels");
    /* One cache for all, so that the headers are precompiled once. */
    tcase_add_unchecked_fixture(labels, wl_tree_enter, wl_tree_leave);
    tcase_add_test(labels, there_are_fixtures);
    tcase_add_loop_test(labels, labels_hold, 0, (int)batches->len);
    tcase_add_loop_test(labels, labels_hold_without_the_toolkit, 0, (int)batches->len);
    Suite *suite = suite_create("fixtures");
    suite_add_tcase(suite, labels);
    return suite;
}
