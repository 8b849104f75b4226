/* Each run says how far its launches were checked, and can be made to fail for a shortfall. */
#include "support/tree.h"

#define BAD WL_LAUNCH("wide", "2048")

/* The kind and the line of each place, and the reason of the first in `reason`. */
static char *list_places(const char *arguments, char **reason)
{
    g_autoptr(WlOutcome) outcome = wl_test_run(".", "warplint --format json %s", arguments);
    g_autoptr(json_t) root = json_loads(outcome->out, 0, NULL);
    const json_t *places = json_object_get(json_object_get(root, "coverage"), "places");
    GString *text = g_string_new(NULL);
    for (gsize i = 0; i < json_array_size(places); i++) {
        const json_t *place = json_array_get(places, i);
        g_string_append_printf(text, "%s%s:%d:%s", i ? " " : "",
                               json_string_value(json_object_get(place, "file")),
                               (int)json_integer_value(json_object_get(place, "line")),
                               json_string_value(json_object_get(place, "kind")));
        if (reason && i == 0)
            *reason = g_strdup(json_string_value(json_object_get(place, "reason")));
    }
    return g_string_free(text, FALSE);
}

static const struct {
    const char *text, *places, *reason, *line;
} cases[] = {
    {WL_LAUNCH("run", "256") "#if 0\n" BAD "#endif\n", "", NULL,
     "\nCoverage: 1 launch checked in full.\n"},
    {"__global__ void scale(float *x, int n) {\n"
     "int i = blockIdx.x * blockDim.x + threadIdx.x; if (i < n) x[i] *= 2; }\n"
     "void run(float *x, int n) { scale<<<(n + 255) / 256, 256>>>(x, n); }\n",
     "a.cu:4:run-time", "its grid", "0 launches checked in full, 1 with run-time sizes.\n"},
    {"__global__ void other();\nvoid run() { other<<<64, 256>>>(); }\n", "a.cu:3:sizes-only",
     "definition is not known", ", 1 by sizes alone.\n"},
    {"template <int N>\n" WL_LAUNCH("run", "N"), "a.cu:3:template", "nothing instantiates",
     ", 1 in templates that nothing instantiates (--verbose"},
    {"template <int N>\n" WL_LAUNCH("run", "N") "template void run<256>(float *);\n", "", NULL,
     "1 launch checked in full.\n"},
    {"template <int N> int run(float *x) { fill<<<64, N>>>(x); return 0; }\n"
     "void go(float *x) { if constexpr (false) { int status = run<2048>(x); } }\n",
     "a.cu:2:template", "nothing instantiates", ", 1 in templates that nothing instantiates"},
    {"int deep(int n) { return n ? deep(n - 1) + 1 : 0; }\n" WL_LAUNCH("run", "deep(2048)"),
     "a.cu:3:cut-short", "before its block", ", 1 cut short by a budget"},
    {"bool fits(int);\nvoid run(float *x) {\nint n = 2048;\nif (fits(n))\nfill<<<64, n>>>(x); }\n",
     "a.cu:6:unproven", "block-limit, but the condition at a.cu:5:", ", 1 with an unproven fault"},
    {WL_LAUNCH("run", "THREADS"), "a.cu:2:not-analysed", "'THREADS'",
     "0 launches checked in full; not read: 1 not analysed"},
    {"#ifdef A\n#error no\n" BAD "#endif\n", "a.cu:4:option", "-DA, which leads to '#error no'",
     "; not read: 1 under options that could not be checked"},
    {"#ifdef N\n" WL_LAUNCH("run", "N") "#endif\n", "a.cu:3:option", "-DN=VALUE",
     "1 under options"},
    {"#if N > 64\n" WL_LAUNCH("run", "N") "#endif\n", "a.cu:3:option", "-DN=VALUE",
     "1 under options"},
    {"#ifdef A\nint 3;\n" BAD "#endif\n", "a.cu:4:option", "with -DA, it does not parse",
     "1 under options"},
    {"#ifdef A\n" WL_LAUNCH("run", "256") "#endif\n", "", NULL, "1 launch checked in full.\n"},
    {"#ifdef USE_ROCM\n#ifdef A\n" BAD "#endif\n#endif\n", "a.cu:4:inactive",
     "under '#ifdef USE_ROCM' (a.cu:2)", "; not read: 1 inactive"},
    {"#ifdef __CUDACC__\n#else\n" BAD "#endif\n", "a.cu:4:inactive",
     "another branch of '#ifdef __CUDACC__'", "1 inactive"},
    {"#include <hip/hip_runtime.h>\n" BAD "void go() { hipLaunchKernelGGL(fill, 1, 1, 0, 0); }\n",
     "a.cu:3:hip a.cu:4:hip", "HIP", "; not read: 2 in HIP"},
    {"#include \"absent.h\"\n", "a.cu:2:missing-header", "absent.h", "; not found: 'absent.h'"},
};

START_TEST(each_launch_is_counted_once_with_its_reason)
{
    g_autofree char *text = g_strconcat(WL_KERNEL, cases[_i].text, NULL);
    wl_tree_write("a.cu", text);
    g_autofree char *reason = NULL;
    g_autofree char *places = list_places("", &reason);
    ck_assert_str_eq(places, cases[_i].places);
    ck_assert_msg(!reason || strstr(reason, cases[_i].reason), "%s", reason);
    g_autoptr(WlOutcome) outcome = wl_test_run(".", "warplint -v");
    ck_assert_msg(strstr(outcome->err, cases[_i].line), "%s", outcome->err);
    ck_assert_msg(!reason || strstr(outcome->err, reason), "%s", outcome->err);
}
END_TEST

static const struct {
    const char *macros, *findings, *line;
} macros[] = {
    {"#define BOTH fill<<<64, 2000>>>(x); fill<<<64, 3000>>>(x);",
     "a.cu:3:block-limit a.cu:3:block-limit", "(1 kernel, 2 launches)"},
    {"#define BOTH fill<<<64, 2000>>>(x); fill<<<64, 2000>>>(x);", "a.cu:3:block-limit",
     ", 2 by sizes alone"},
    {"#define BOTH fill<<<64, 256>>>(x); return; fill<<<64, 3000>>>(x);", "a.cu:3:block-limit",
     "1 launch checked in full, 1 by sizes alone"},
    {"__global__ void __launch_bounds__(64) small(float *) {}\n"
     "#define ONE(k, n) k<<<64, n>>>(x);\n#define BOTH ONE(fill, 256) ONE(small, 64)",
     "", "2 launches checked in full.\n"},
    {"#define ONE(n) fill<<<64, n>>>(x);\n#define BOTH ONE(2000) ONE(3000) ONE(256)",
     "a.cu:4:block-limit", "(1 kernel, 1 launch)"},
};

START_TEST(each_launch_that_a_macro_writes_counts_by_itself)
{
    g_autofree char *text =
        g_strconcat(WL_KERNEL, macros[_i].macros, "\nvoid run(float *x) { BOTH }\n", NULL);
    wl_tree_write("a.cu", text);
    wl_expect("warplint --arch 80", *macros[_i].findings != 0, macros[_i].findings,
              macros[_i].line);
}
END_TEST

START_TEST(like_launches_of_one_macro_share_a_line_of_the_list)
{
    wl_tree_write("a.cu", "__global__ void other();\n"
                          "#define BOTH other<<<64, 128>>>(); other<<<64, 256>>>();\n"
                          "void run() { BOTH }\n");
    wl_shell("warplint -v 2>&1 | grep 'line 3: sizes-only' >../listed; "
             "test $(wc -l <../listed) = 1 && grep -q '(2 launches)$' ../listed");
}
END_TEST

START_TEST(a_file_that_nothing_includes_is_admitted)
{
    wl_tree_write("a.cu", WL_SOURCE("256"));
    wl_tree_write("spare.inl", WL_SOURCE("2048") "#if 0\n" BAD "#endif\n");
    g_autofree char *places = list_places("", NULL);
    ck_assert_str_eq(places, "spare.inl:2:not-included");
    wl_expect("warplint spare.inl", 1, "spare.inl:2:block-limit", NULL);
    wl_expect("warplint --exclude '*.inl'", 0, "", "1 launch checked in full.\n");
}
END_TEST

START_TEST(a_launch_that_one_unit_reads_is_not_unread)
{
    wl_tree_write("shared.cuh", WL_KERNEL "#if WIDE\ninline " WL_LAUNCH("run", "256") "#endif\n");
    wl_tree_write("a.cu", "#define WIDE 0\n#include \"shared.cuh\"\n");
    wl_expect("warplint", 0, "", "0 launches checked in full; not read: 1 inactive");
    wl_tree_write("b.cu", "#define WIDE 1\n#include \"shared.cuh\"\n");
    wl_expect("warplint", 0, "", "1 launch checked in full.\n");
}
END_TEST

START_TEST(only_the_chosen_shortfalls_fail_a_run)
{
    wl_tree_write("a.cu", WL_KERNEL "#ifdef USE_ROCM\n" BAD "#endif\n");
    wl_expect("warplint --fail-on-unchecked all", 0, "", NULL);
    wl_expect("warplint -q --fail-on-unchecked hip,inactive", 1, "",
              "a.cu:3: unchecked (inactive)");
    wl_tree_write("vendor/b.cu", "#include \"absent.h\"\n");
    wl_expect("warplint", 0, "", NULL);
    wl_tree_write(".warplint.yaml", "fail-on-unchecked: [all]\n");
    wl_expect("warplint", 1, "", "vendor/b.cu:1: unchecked (missing-header): absent.h");
    wl_expect("warplint --fail-on-unchecked none", 0, "", NULL);
    wl_tree_write(".warplint.yaml", "fail-on-unchecked: all\n"
                                    "overrides: [{paths: [vendor], fail-on-unchecked: none}]\n");
    wl_expect("warplint", 0, "", NULL);
    wl_expect("warplint --fail-on-unchecked templat", 2, "", "template");
}
END_TEST

START_TEST(a_suppression_accepts_an_unproven_fault)
{
    wl_tree_write("a.cu", WL_KERNEL "bool fits(int);\nvoid run(float *x) {\nint n = 2048;\n"
                                    "if (fits(n))\nfill<<<64, n>>>(x);\n}\n");
    wl_expect("warplint --fail-on-unchecked unproven", 1, "", "unchecked (unproven)");
    wl_tree_edit("a.cu", "(x);", "(x); // warplint: ignore[block-limit]");
    wl_expect("warplint --fail-on-unchecked unproven", 0, "", NULL);
}
END_TEST

START_TEST(a_caller_that_repair_gives_up_on_is_admitted)
{
    wl_tree_write("a.cu", "__global__ void fill(float *x) { x[threadIdx.x] = 0; }\n"
                          "void run(float *x, int n) { fill<<<1, n>>>(x); }\n");
    g_autoptr(GString) header = g_string_new("#include <absent.h>\n");
    for (guint i = 0; i < 1200; i++)
        g_string_append_printf(header, "int broken_%u = ;\n", i);
    wl_tree_write("library.h", header->str);
    wl_tree_write("main.cpp", "#include \"library.h\"\nvoid run(float *x, int n);\n"
                              "int main() { run(absent::data(), 2048); int y = ; }\n");
    wl_expect("warplint --fail-on never --fail-on-unchecked search", 1, "a.cu:2:block-limit",
              "main.cpp:1: unchecked (search)");
}
END_TEST

START_TEST(the_job_summary_has_the_line)
{
    wl_tree_write("a.cu", WL_SOURCE("256"));
    wl_shell("GITHUB_STEP_SUMMARY=summary.md warplint --format github");
    g_autofree char *summary = wl_tree_read("summary.md");
    ck_assert_msg(strstr(summary, "1 launch checked in full"), "%s", summary);
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *tests;
    Suite *suite = wl_tree_suite("coverage", &tests);
    tcase_add_loop_test(tests, each_launch_is_counted_once_with_its_reason, 0, G_N_ELEMENTS(cases));
    tcase_add_loop_test(tests, each_launch_that_a_macro_writes_counts_by_itself, 0,
                        G_N_ELEMENTS(macros));
    tcase_add_test(tests, like_launches_of_one_macro_share_a_line_of_the_list);
    tcase_add_test(tests, a_file_that_nothing_includes_is_admitted);
    tcase_add_test(tests, a_launch_that_one_unit_reads_is_not_unread);
    tcase_add_test(tests, only_the_chosen_shortfalls_fail_a_run);
    tcase_add_test(tests, a_suppression_accepts_an_unproven_fault);
    tcase_add_test(tests, a_caller_that_repair_gives_up_on_is_admitted);
    tcase_add_test(tests, the_job_summary_has_the_line);
    return suite;
}
