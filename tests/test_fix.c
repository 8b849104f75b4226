#include "report/fix.h"
#include "support/suite.h"
#include "support/tree.h"
#include "text/sources.h"

#include <stdlib.h>

static GPtrArray *findings, *failures;
static WlSources *analysed;

static void set_up(void)
{
    wl_tree_enter();
    analysed = wl_sources_new();
    findings = g_ptr_array_new_with_free_func((GDestroyNotify)wl_finding_free);
    failures = g_ptr_array_new_with_free_func(g_free);
}

static void tear_down(void)
{
    g_ptr_array_unref(findings);
    g_ptr_array_unref(failures);
    wl_sources_free(analysed);
    wl_tree_leave();
}

static void add_edit(const char *file, WlPosition at, const char *old_text, const char *new_text)
{
    WlEdit *edit = g_new(WlEdit, 1);
    *edit = (WlEdit){
        {realpath(file, NULL), at.line, at.column}, g_strdup(old_text), g_strdup(new_text)};
    wl_sources_text(analysed, edit->where.file);
    g_ptr_array_add(((WlFinding *)findings->pdata[findings->len - 1])->edits, edit);
}

static void add_fix(const char *file, WlPosition at, const char *old_text, const char *new_text)
{
    g_ptr_array_add(findings,
                    wl_finding_new("dim3-comma", WL_LEVEL_WARNING, "/a.cu", 1, 1, g_strdup("")));
    add_edit(file, at, old_text, new_text);
}

static void assert_text(const char *file, const char *expected)
{
    g_autofree char *text = wl_tree_read(file);
    ck_assert_str_eq(text, expected);
}

START_TEST(a_fixed_file_keeps_its_mode_links_and_other_bytes)
{
    wl_tree_write("real.cu", "\xEF\xBB\xBF// caf\xE9\r\n\tb = (1, 2);");
    wl_shell("chmod 751 real.cu && ln -s real.cu link.cu");
    add_fix("link.cu", (WlPosition){2, 6}, "", "dim3");
    ck_assert_uint_eq(wl_fix_apply(findings, analysed, failures), 1);
    assert_text("link.cu", "\xEF\xBB\xBF// caf\xE9\r\n\tb = dim3(1, 2);");
    wl_shell("test -L link.cu && test $(stat -c %a real.cu) = 751 && test $(ls -A | wc -l) = 2");
}
END_TEST

START_TEST(a_finding_is_fixed_whole_or_not_at_all)
{
    wl_tree_write("a.cu", "one two three\n");
    add_fix("a.cu", (WlPosition){1, 5}, "two", "2");
    add_fix("a.cu", (WlPosition){1, 1}, "one", "overlaps");
    add_edit("a.cu", (WlPosition){1, 6}, "wo t", "");
    add_fix("a.cu", (WlPosition){1, 9}, "three", "is stale");
    add_edit("a.cu", (WlPosition){1, 1}, "uno", "");
    add_fix("a.cu", (WlPosition){9, 1}, "", "is past the end");
    ck_assert_uint_eq(wl_fix_apply(findings, analysed, failures), 1);
    assert_text("a.cu", "one 2 three\n");
}
END_TEST

START_TEST(an_edit_that_two_findings_share_is_made_once)
{
    wl_tree_write("a.cu", "(1, 2)");
    add_fix("a.cu", (WlPosition){1, 1}, "", "dim3");
    add_fix("a.cu", (WlPosition){1, 1}, "", "dim3");
    ck_assert_uint_eq(wl_fix_apply(findings, analysed, failures), 2);
    assert_text("a.cu", "dim3(1, 2)");
}
END_TEST

START_TEST(a_file_that_has_changed_is_left_and_the_rest_are_fixed)
{
    wl_tree_write("a.cu", "x");
    wl_tree_write("b.cu", "x");
    add_fix("a.cu", (WlPosition){1, 1}, "x", "y");
    add_fix("b.cu", (WlPosition){1, 1}, "x", "y");
    wl_tree_write("a.cu", "x, and more");
    ck_assert_uint_eq(wl_fix_apply(findings, analysed, failures), 1);
    ck_assert_uint_eq(failures->len, 1);
    ck_assert_str_eq(failures->pdata[0], "a.cu: not fixed: it changed while it was being checked");
    assert_text("a.cu", "x, and more");
    assert_text("b.cu", "y");
}
END_TEST

static GString *random_text(GRand *random, int most_pieces)
{
    static const char *const pieces[] = {"a", "bc", "\n", "\n", "\r\n", " ", "\xE9"};
    GString *text = g_string_new(NULL);
    for (int count = g_rand_int_range(random, 1, most_pieces); count > 0; count--)
        g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
    return text;
}

/* Returns the text as it should be afterwards. */
static GString *add_random_fixes(GRand *random, const char *file, const GString *text)
{
    GString *expected = g_string_new(NULL);
    for (gsize done = 0; done < text->len;) {
        const gsize kept = g_rand_int_range(random, 1, 40), cut = g_rand_int_range(random, 0, 5);
        gsize start = MIN(done + kept, text->len);
        start += text->str[start - 1] == '\r';
        g_autofree char *before = g_strndup(text->str, start);
        g_autofree char *old_text = g_strndup(text->str + start, cut);
        g_autoptr(GString) new_text = random_text(random, 4);
        g_string_append_c(new_text, 'N');
        add_fix(file, wl_position_after((WlPosition){1, 1}, before), old_text, new_text->str);
        g_string_append(g_string_append(expected, before + done), new_text->str);
        done = start + strlen(old_text);
    }
    return expected;
}

START_TEST(git_applies_the_diff_with_the_same_result_as_a_fix)
{
    static const char *const names[] = {"a.cu", "with space.cu", "\"\xC3\xA9\n.cu"};
    const char *file = names[_i % G_N_ELEMENTS(names)];
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_autoptr(GString) text = random_text(random, 300);
    wl_tree_write(file, text->str);
    g_autoptr(GString) expected = add_random_fixes(random, file, text);

    g_autoptr(GString) diff = g_string_new(NULL);
    ck_assert_uint_eq(wl_fix_diff(diff, findings, analysed, failures), findings->len);
    wl_tree_write("../fix.diff", diff->str);
    wl_shell("git apply --whitespace=nowarn ../fix.diff");
    assert_text(file, expected->str);

    wl_tree_write(file, text->str);
    ck_assert_uint_eq(wl_fix_apply(findings, analysed, failures), findings->len);
    assert_text(file, expected->str);
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("fix");
    TCase *tests = tcase_create("fix");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_fixed_file_keeps_its_mode_links_and_other_bytes);
    tcase_add_test(tests, a_finding_is_fixed_whole_or_not_at_all);
    tcase_add_test(tests, an_edit_that_two_findings_share_is_made_once);
    tcase_add_test(tests, a_file_that_has_changed_is_left_and_the_rest_are_fixed);
    tcase_add_loop_test(tests, git_applies_the_diff_with_the_same_result_as_a_fix, 0, 30);
    suite_add_tcase(suite, tests);
    return suite;
}
