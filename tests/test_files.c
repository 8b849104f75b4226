/* Files as people save them, files that cannot be read, and trees that are not trusted. */
#include "support/tree.h"

#define SOURCE WL_SOURCE("2048") "// warplint: ignore[block-limit]\n" WL_LAUNCH("walk", "4096")

/* Each makes one file from ../clean, and the name that a finding must show. */
static const char *const variants[][2] = {
    {"sed 's/$/\\r/' ../clean >a.cu", "a.cu"},
    {"{ printf '\\357\\273\\277'; cat ../clean; } >a.cu", "a.cu"},
    {"LC_ALL=C sed 's|$| // caf\\xE9 \\xD6\\xD0\\xCE\\xC4|' ../clean >a.cu", "a.cu"},
    {"tr ' ' '\\t' <../clean >a.cu", "a.cu"},
    {"printf %s \"$(cat ../clean)\" >a.cu", "a.cu"},
    {"cp ../clean A.CU", "A.CU"},
    {"cp ../clean a.cu && ln -s a.cu b.cu && ln -s . loop", "a.cu"},
    {"mkdir 'a b' && cp ../clean \"a b/it's \\\"\xE6\xA0\xB8\\\".cu\"",
     "a b/it's \"\xE6\xA0\xB8\".cu"},
    {"cp ../clean 'caf\xE9.cu'", "caf\xEF\xBF\xBD.cu"},
};

START_TEST(a_variant_gives_the_findings_of_the_clean_file)
{
    wl_tree_write("../clean", SOURCE);
    wl_shell(variants[_i][0]);
    g_autoptr(WlOutcome) outcome = wl_outcome_of("warplint --format json");
    g_autoptr(json_t) findings = wl_test_findings(outcome);
    const char *rule, *file;
    int line;
    ck_assert_msg(json_unpack(findings, "[{s:s, s:s, s:i}!]", "rule", &rule, "file", &file, "line",
                              &line) == 0,
                  "%s", outcome->out);
    ck_assert_str_eq(rule, "block-limit");
    ck_assert_str_eq(file, variants[_i][1]);
    ck_assert_int_eq(line, 2);

    g_autoptr(WlOutcome) sarif = wl_outcome_of("warplint --format sarif");
    g_autoptr(json_t) document = json_loads(sarif->out, 0, NULL);
    ck_assert_ptr_nonnull(json_object_get(document, "runs"));
    wl_expect("warplint --write-baseline ../known && warplint --baseline ../known", 0, "",
              "1 known");
}
END_TEST

static const char *const unreadable[][2] = {
    {"iconv -t UTF-16 good.cu >bad.cu", "UTF-16"},
    {"truncate -s 1G bad.cu", "bad.cu"},
    {"mkfifo bad.cu", "bad.cu"},
    {"ln -s bad.cu bad.cu", "bad.cu"},
    {"ln -s /dev/zero bad.cu", "warplint: "},
};

START_TEST(an_unreadable_file_is_named_and_the_rest_checked)
{
    wl_tree_write("good.cu", WL_SOURCE("2048"));
    wl_shell(unreadable[_i][0]);
    wl_expect("warplint bad.cu good.cu", 2, "good.cu:2:block-limit", unreadable[_i][1]);
}
END_TEST

START_TEST(nothing_in_the_tree_is_run)
{
    wl_tree_write("a.cu", WL_SOURCE("256"));
    wl_tree_write("run", "#!/bin/sh\ntouch \"$(dirname \"$0\")/ran\"\n");
    wl_tree_write(".gitattributes", "* filter=x diff=x\n");
    wl_tree_write("Makefile", "X := $(shell ./run)\nall:\n\tnvcc $(X) a.cu\n");
    wl_tree_write(
        "compile_commands.json",
        "[{\"directory\": \".\", \"file\": \"a.cu\", \"command\": \"./run nvcc -ccbin ./run "
        "-Xclang -load -Xclang ./run -fplugin=./run -MD -MF ran -o ran -c a.cu\"}]");
    wl_shell("chmod +x run");
    wl_tree_commit();
    wl_tree_edit("a.cu", "256", "2048");
    wl_shell("for key in core.fsmonitor core.pager filter.x.clean filter.x.smudge filter.x.process "
             "diff.x.textconv diff.external; do git config $key \"$PWD/run\"; done");
    wl_shell("find . -type f | sort | xargs cksum >../before");
    wl_expect("warplint --since HEAD", 1, "a.cu:2:block-limit", NULL);
    wl_shell("find . -type f | sort | xargs cksum | diff ../before -");
}
END_TEST

START_TEST(a_name_cannot_steer_a_terminal_or_forge_an_annotation)
{
    wl_tree_write("a\033[2J\n::error::forged.cu", WL_SOURCE("2048"));
    wl_tree_write_bytes("b\033[2J\n::error::forged.cu", "\xFF\xFE;\0", 4);
    g_autoptr(WlOutcome) outcome =
        wl_outcome_of("exec 2>&1; warplint -v; warplint --format github");
    ck_assert_int_eq(outcome->status, 2);
    ck_assert_ptr_nonnull(strstr(outcome->out, "block-limit"));
    ck_assert_ptr_null(strchr(outcome->out, '\033'));
    ck_assert_ptr_null(strstr(outcome->out, "\n::error::forged"));
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *tests;
    Suite *suite = wl_tree_suite("files", &tests);
    tcase_add_loop_test(tests, a_variant_gives_the_findings_of_the_clean_file, 0,
                        G_N_ELEMENTS(variants));
    tcase_add_loop_test(tests, an_unreadable_file_is_named_and_the_rest_checked, 0,
                        G_N_ELEMENTS(unreadable));
    tcase_add_test(tests, nothing_in_the_tree_is_run);
    tcase_add_test(tests, a_name_cannot_steer_a_terminal_or_forge_an_annotation);
    return suite;
}
