/* Which lines a comment silences, and how a statement is quoted. */
#include "gate/quotes.h"
#include "support/suite.h"
#include "text/suppressions.h"

#define IGNORE "// warplint: ignore[r]"

static WlSources *sources_with(const char *text)
{
    g_autoptr(GHashTable) unsaved = wl_unsaved_new();
    g_hash_table_insert(unsaved, g_strdup("/a.cu"), g_bytes_new(text, strlen(text)));
    WlSources *sources = wl_sources_new();
    wl_sources_overlay(sources, unsaved);
    return sources;
}

/* A text, and the digits of the lines on which it silences the rule `r`. */
static const char *const scopes[][2] = {
    {"a();\nb(); " IGNORE "\nc();\n", "2"},
    {"a();\n" IGNORE " with a reason\nb();\nc();\n", "3"},
    {"a();\nk<<<1,\n  2>>>(x,\n  y); " IGNORE "\nc();\n", "234"},
    {"a();\nk<<<1, " IGNORE "\n  2>>>(x);\nc();\n", "23"},
    {IGNORE "\nk<<<dim3{1, 2},\n  dim3{3}>>>(x);\nc();\n", "23"},
    {"a();\nk<<<dim3{1, 2},\n  3>>>(x); " IGNORE "\n", "23"},
    {IGNORE "\nint t[2][1] = {{1},\n  {2}};\nc();\n", "23"},
    {IGNORE "\n// more\n#pragma unroll\nb();\nc();\n", "4"},
    {IGNORE "\n__global__ void\nk()\n{\n  b();\n}\n", "234"},
    {IGNORE "\nvoid f() {}\nvoid g() { b(); }\n", "2"},
    {IGNORE "\nfor (i = 0; i < n; i++)\n  b();\nc();\n", "23"},
    {"D(t, [&] {\n  a();\n  b(); " IGNORE "\n  c();\n});\n", "3"},
    {"z();\nD(t, [&] {\n  a();\n}); " IGNORE "\nc();\n", "234"},
    {"a();\n/* warplint: ignore[r] */ b();\nc();\n", "2"},
    {"/*\n * warplint: ignore[r]\n */\nb();\nc();\n", "4"},
    {"a(); //warplint:ignore[ q , r ]\n", "1"},
    {"a(); // warplint: ignore[q]\n", ""},
    {"a(); // warplint: ignore\n", ""},
    {"a();\n// warplint: ignore-file[r]\n", "123456789"},
    {"puts(\"" IGNORE "\");\nb();\n", ""},
    {"puts(\"\\\" " IGNORE "\");\nb();\n", ""},
    {"puts(R\"x(\n)\"\n" IGNORE "\n)x\");\nb();\n", ""},
    {"a('\"'); " IGNORE "\n", "1"},
    {"a(1'000); " IGNORE " it's\nb();\n", "1"},
    {"a(\";\",\n  '}'); " IGNORE "\n", "12"},
    {"a();\r\n" IGNORE "\r\nb();\r\nc();\r\n", "3"},
    {"a();\r" IGNORE "\rb();\rc();\r", "3"},
    {"\xEF\xBB\xBF" IGNORE " caf\xE9\nb();\nc();", "2"},
    {"a();\n" IGNORE, ""},
    {"{\nGO(1)\nGO(2) " IGNORE "\nGO(3)\nb();\n}\n", "3"},
    {"{\nGO(1)\n" IGNORE "\nGO(2,\n3)\ngo(4)\n}\n", "45"},
    {"{\nFIRST " IGNORE "\nSECOND\n}\n", "2"},
    {"{\nGO(1)\nb(); " IGNORE "\n}\n", "3"},
    {IGNORE "\nBOUNDS(256)\n__global__ void k()\n{\n}\n", "234"},
    {IGNORE "\nif (a)\n  b();\nc();\n", "23"},
    {"// a(); " IGNORE "\nb();\n", ""},
    {"// " IGNORE "\n// a();\nb();\n", ""},
    {"/*\n  " IGNORE "\n  a();\n*/\nb();\n", ""},
    {"// NOLINTNEXTLINE " IGNORE "\nb();\n", "2"},
    {"a(); // was b(); " IGNORE "\nc();\n", "1"},
};

START_TEST(a_comment_silences_its_statement)
{
    g_autoptr(WlSources) sources = sources_with(scopes[_i][0]);
    g_autoptr(WlSuppressions) suppressions = wl_suppressions_new(sources);
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint line = 1; line <= 9; line++) {
        if (wl_suppressions_cover(suppressions, "r", "/a.cu", line))
            g_string_append_printf(lines, "%u", line);
    }
    ck_assert_str_eq(lines->str, scopes[_i][1]);
}
END_TEST

START_TEST(an_include_guard_is_no_condition)
{
    g_autoptr(WlSources) sources = sources_with("#ifndef A_H\n#define A_H\na(); " IGNORE "\n"
                                                "#ifdef X\nb(); " IGNORE "\n#endif\n"
                                                "c(); " IGNORE "\n#endif\n");
    g_autoptr(WlSuppressions) suppressions = wl_suppressions_new(sources);
    const GArray *list = wl_suppressions_in(suppressions, "/a.cu");
    ck_assert_uint_eq(list->len, 3);
    for (guint i = 0; i < list->len; i++)
        ck_assert_int_eq(g_array_index(list, WlSuppression, i).conditional, i == 1);
}
END_TEST

static const char *const formattings[] = {
    "k<<<n,(unsigned int)b>>>(\"s\");x();",
    "k <<< n , (unsigned  int) b >>> ( \"s\" ) ;",
    "k<<<n, // caf\xE9; \r\n\t(unsigned /* } */\r\nint)b>>>(\"s\");",
};

START_TEST(a_quote_ignores_formatting)
{
    g_autoptr(WlSources) sources = sources_with(formattings[_i]);
    g_autofree char *quote = wl_quote(sources, "/a.cu", 1, 1);
    ck_assert_str_eq(quote, "k<<<n,(unsigned int)b>>>(\"s\")");
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("suppressions");
    TCase *tests = tcase_create("suppressions");
    tcase_add_loop_test(tests, a_comment_silences_its_statement, 0, G_N_ELEMENTS(scopes));
    tcase_add_test(tests, an_include_guard_is_no_condition);
    tcase_add_loop_test(tests, a_quote_ignores_formatting, 0, G_N_ELEMENTS(formattings));
    suite_add_tcase(suite, tests);
    return suite;
}
