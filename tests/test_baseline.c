#include "support/tree.h"

#define CHECK "warplint --baseline known.json"
#define WRITE "warplint --write-baseline known.json"

START_TEST(it_survives_moves_and_reformatting_but_not_a_copy)
{
    wl_tree_write("src/a.cu", WL_SOURCE("2048"));
    wl_expect(WRITE, 0, "", "wrote known.json");
    wl_tree_write("src/a.cu", "\n\n" WL_KERNEL "void run(float *out)\n{\n"
                              "\tfill <<< 64, // blocks\n\t\t2048 >>> (out);\n}\n");
    wl_expect(CHECK, 0, "", "1 known");
    wl_expect("cd src && warplint --baseline ../known.json", 0, "", "1 known");
    wl_expect(CHECK " --no-baseline", 1, "src/a.cu:6:block-limit", NULL);
    wl_tree_edit("src/a.cu", "(out);\n", "(out);\nfill<<<64, 2048>>>(out);\n");
    wl_expect(CHECK, 1, "src/a.cu:8:block-limit", "1 known");
}
END_TEST

START_TEST(its_format_is_fixed)
{
    wl_tree_write("b.cu", WL_SOURCE("4096"));
    wl_tree_write("a.cu", "\n" WL_SOURCE("2048"));
    wl_shell(WRITE);
    g_autoptr(json_t) written = json_load_file("known.json", 0, NULL);
    g_autofree char *text = json_dumps(written, JSON_COMPACT);
    ck_assert_str_eq(text, "{\"version\":1,\"baseline\":["
                           "{\"file\":\"a.cu\",\"function\":\"run\",\"rule\":\"block-limit\","
                           "\"code\":\"fill<<<64,2048>>>(out)\",\"count\":1},"
                           "{\"file\":\"b.cu\",\"function\":\"run\",\"rule\":\"block-limit\","
                           "\"code\":\"fill<<<64,4096>>>(out)\",\"count\":1}]}");
    wl_expect("{ printf '\\357\\273\\277'; sed 's/$/\\r/' known.json; } >saved && "
              "warplint --baseline saved",
              0, "", "2 known");
}
END_TEST

START_TEST(only_checked_files_have_dead_entries)
{
    wl_tree_write("a.cu", WL_SOURCE("2048"));
    wl_tree_write("b.cu", WL_SOURCE("2048"));
    wl_shell(WRITE);
    wl_shell(CHECK " b.cu 2>../said && ! grep 'no longer' ../said");
    wl_shell(WRITE " --disable block-limit && grep -q a.cu known.json");
    wl_tree_write("a.cu", WL_SOURCE("256"));
    wl_expect(CHECK, 0, "", "1 entry is no longer found (block-limit in a.cu)");
    wl_shell(WRITE " a.cu && grep -q b.cu known.json && ! grep a.cu known.json");
    wl_expect("rm b.cu && " CHECK, 0, "", "in b.cu");
}
END_TEST

START_TEST(it_is_written_through_a_link)
{
    wl_tree_write("a.cu", WL_SOURCE("2048"));
    wl_shell("mkdir ci && touch ci/real.json && ln -s ci/real.json known.json && " WRITE);
    wl_expect("test -L known.json && warplint --baseline ci/real.json", 0, "", "1 known");
    wl_expect(CHECK, 0, "", "1 known");
}
END_TEST

START_TEST(an_entry_without_the_optional_keys_accepts_any_caller_and_size)
{
    wl_tree_write("a.cu",
                  WL_KERNEL "void start(float *out, int n) { fill<<<64, n>>>(out); }\n"
                            "void run(float *out) { start(out, 2048); start(out, 4096); }\n");
    wl_tree_write("known.json",
                  "{\"version\": 1, \"baseline\": [{\"file\": \"a.cu\", \"function\": \"start\", "
                  "\"rule\": \"block-limit\", \"code\": \"fill<<<64,n>>>(out)\", \"count\": 1}]}");
    wl_expect(CHECK, 0, "", "1 known");
}
END_TEST

static const char *const bad_files[][2] = {
    {"{\n<<<<<<< HEAD\n", "known.json:2: not a baseline"},
    {"{\"version\": 2, \"baseline\": []}", "newer warplint"},
    {"{\"version\": 1, \"findings\": []}", "not a baseline"},
    {"{\"version\": 1, \"baseline\": [{\"file\": \"a.cu\"}]}", "bad baseline entry"},
};

START_TEST(a_bad_file_is_neither_used_nor_replaced)
{
    wl_tree_write("known.json", bad_files[_i][0]);
    wl_expect(CHECK, 2, "", bad_files[_i][1]);
    wl_expect(WRITE, 2, "", bad_files[_i][1]);
    g_autofree char *text = wl_tree_read("known.json");
    ck_assert_str_eq(text, bad_files[_i][0]);
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *tests;
    Suite *suite = wl_tree_suite("baseline", &tests);
    tcase_add_loop_test(tests, a_bad_file_is_neither_used_nor_replaced, 0, G_N_ELEMENTS(bad_files));
    tcase_add_test(tests, it_survives_moves_and_reformatting_but_not_a_copy);
    tcase_add_test(tests, it_is_written_through_a_link);
    tcase_add_test(tests, an_entry_without_the_optional_keys_accepts_any_caller_and_size);
    tcase_add_test(tests, its_format_is_fixed);
    tcase_add_test(tests, only_checked_files_have_dead_entries);
    return suite;
}
