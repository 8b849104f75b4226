/* Fixtures, cut and changed at random, through the whole program. Set WL_MUTATION_ROUNDS for a
 * longer run. */
#include "support/mutate.h"
#include "support/tree.h"

#define FILES_PER_ROUND 40

START_TEST(no_broken_file_crashes_or_hangs_a_worker)
{
    g_autofree char *folder = g_build_filename(g_getenv("WL_SOURCE_ROOT"), "fixtures", NULL);
    g_autoptr(GPtrArray) fixtures = wl_tree_list(folder);
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    for (guint made = 0; made < FILES_PER_ROUND;) {
        const char *path = fixtures->pdata[g_rand_int_range(random, 0, (gint32)fixtures->len)];
        if (!g_str_has_suffix(path, ".cu"))
            continue;
        g_autofree char *original = wl_tree_read(path);
        g_autoptr(GString) text = g_string_new(original);
        for (guint change = 0; change <= made % 4; change++)
            wl_mutate(text, random);
        g_autofree char *name = g_strdup_printf("%u-%s", made++, strrchr(path, '/') + 1);
        wl_tree_write_bytes(name, text->str, text->len);
    }

    /* A file may be refused as no text at all, but a worker's fault says what became of it. */
    g_autoptr(WlOutcome) outcome =
        wl_outcome_of("warplint --arch sm_75,sm_90 --advice --format json");
    ck_assert_msg(outcome->status <= 2 && !strstr(outcome->err, ": the parser ") &&
                      !strstr(outcome->err, ": the analysis "),
                  "%.3000s", outcome->err);
    g_autoptr(json_t) document = json_loads(outcome->out, 0, NULL);
    ck_assert_int_gt(
        json_integer_value(json_object_get(json_object_get(document, "summary"), "files")),
        FILES_PER_ROUND / 2);

    /* The report fails for the same refused files as the check, and for nothing else. */
    g_autoptr(WlOutcome) report = wl_outcome_of("warplint report --arch sm_75,sm_90");
    ck_assert_msg(report->status == (outcome->status == 2 ? 2 : 0) &&
                      strstr(report->out, "Launch of") && !strstr(report->err, ": the parser ") &&
                      !strstr(report->err, ": the analysis "),
                  "status %d: %.3000s", report->status, report->err);
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *tests;
    Suite *suite = wl_tree_suite("mutations", &tests);
    tcase_add_loop_test(tests, no_broken_file_crashes_or_hangs_a_worker, 0,
                        wl_test_setting("WL_MUTATION_ROUNDS", 1));
    return suite;
}
