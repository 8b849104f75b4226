/* --fix --unsafe-fixes turns tests/data/cures/NAME.cu into NAME.fixed, where only the lines that
 * say `no fix` still have findings. */
#include "support/tree.h"

static const char *const names[] = {"comma", "elements", "opt-in", "round-up", "swap"};

static char *read_data(const char *name, const char *extension, const char *line_end)
{
    g_autofree char *path = g_strconcat("tests/data/cures/", name, extension, NULL);
    g_autofree char *text = wl_test_read(g_getenv("WL_SOURCE_ROOT"), path);
    GString *converted = g_string_new(text);
    g_string_replace(converted, "\n", line_end, 0);
    return g_string_free(converted, FALSE);
}

static void assert_only_marked_lines_remain(const char *text)
{
    g_autoptr(WlOutcome) outcome =
        wl_test_run(".", "warplint --arch sm_80 --disable grid-excess --format json a.cu");
    g_autoptr(json_t) findings = wl_test_findings(outcome);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    gsize marked = 0;
    for (int i = 0; lines[i]; i++)
        if (strstr(lines[i], "// no fix"))
            ck_assert_int_eq(
                json_integer_value(json_object_get(json_array_get(findings, marked++), "line")),
                i + 1);
    ck_assert_uint_eq(json_array_size(findings), marked);
}

static void assert_fixed(const char *name, const char *line_end)
{
    g_autofree char *before = read_data(name, ".cu", line_end);
    g_autofree char *expected = read_data(name, ".fixed", line_end);
    wl_tree_write("a.cu", before);
    g_autoptr(WlOutcome) outcome =
        wl_test_run(".", "warplint --arch sm_80 --fix --unsafe-fixes a.cu");
    ck_assert_int_le(outcome->status, 1);

    g_autofree char *after = wl_tree_read("a.cu");
    g_auto(GStrv) got = g_strsplit(after, "\n", -1);
    g_auto(GStrv) wanted = g_strsplit(expected, "\n", -1);
    ck_assert_uint_gt(g_strv_length(got), 0);
    for (int i = 0; got[i] || wanted[i]; i++)
        ck_assert_pstr_eq(got[i], wanted[i]);
    assert_only_marked_lines_remain(after);
}

START_TEST(a_fix_changes_only_what_it_must)
{
    assert_fixed(names[_i], "\n");
}
END_TEST

START_TEST(a_fix_keeps_windows_line_ends)
{
    assert_fixed(names[_i], "\r\n");
}
END_TEST

START_TEST(a_fixed_file_compiles)
{
    g_autofree char *fixed = read_data(names[_i], ".fixed", "\n");
    wl_tree_write("a.cu", fixed);
    wl_shell("nvcc -arch=sm_80 -ptx a.cu");
}
END_TEST

Suite *wl_test_suite(void)
{
    g_autofree char *nvcc = g_find_program_in_path("nvcc");
    TCase *cures = tcase_create("cures");
    /* One cache for all, so that the headers are precompiled once. */
    tcase_add_unchecked_fixture(cures, wl_tree_enter, wl_tree_leave);
    tcase_add_loop_test(cures, a_fix_changes_only_what_it_must, 0, G_N_ELEMENTS(names));
    tcase_add_loop_test(cures, a_fix_keeps_windows_line_ends, 0, G_N_ELEMENTS(names));
    if (wl_test_requires(nvcc != NULL, "nvcc", G_N_ELEMENTS(names)))
        tcase_add_loop_test(cures, a_fixed_file_compiles, 0, G_N_ELEMENTS(names));
    Suite *suite = suite_create("cures");
    suite_add_tcase(suite, cures);
    return suite;
}
