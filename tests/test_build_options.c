/* Code under an #if is checked with the options that it needs, and only with those. */
#include "support/tree.h"

#define BAD WL_LAUNCH("wide", "2048")
#define GOOD WL_LAUNCH("narrow", "256")

static char *message_of(const char *arguments, gsize index)
{
    g_autoptr(WlOutcome) outcome = wl_test_run(".", "warplint --format json %s", arguments);
    g_autoptr(json_t) findings = wl_test_findings(outcome);
    ck_assert_msg(index < json_array_size(findings), "%s%s", outcome->out, outcome->err);
    return g_strdup(json_string_value(json_object_get(json_array_get(findings, index), "message")));
}

static void assert_found_with(const char *arguments, gsize index, const char *options)
{
    g_autofree char *message = message_of(arguments, index);
    g_autofree char *ending = g_strdup_printf(" (with %s)", options);
    ck_assert_msg(g_str_has_suffix(message, ending), "%s", message);
}

static guint count_trials(const char *arguments)
{
    g_autoptr(WlOutcome) outcome = wl_test_run(".", "warplint -v %s", arguments);
    guint count = 0;
    for (const char *at = outcome->err; (at = strstr(at, "checking again with")); at++)
        count++;
    return count;
}

static const struct {
    const char *text, *options;
} reached[] = {
    {"#ifdef USE_MPI\n" BAD "#endif\n", "-DUSE_MPI"},
    {"#ifndef NO_MAIN\n" GOOD "#else\n" BAD "#endif\n", "-DNO_MAIN"},
    {"#if HAVE_CUDA == 1\n" BAD "#endif\n", "-DHAVE_CUDA=1"},
    {"#if 2 == MODE\n" BAD "#endif\n", "-DMODE=2"},
    {"#if LEVEL > 2\n" BAD "#endif\n", "-DLEVEL=3"},
    {"#if defined A && (defined(B) || C)\n" BAD "#endif\n", "-DA -DB"},
    {"#ifdef A\n#ifdef B\n" BAD "#endif\n#endif\n", "-DA -DB"},
    {"#if defined(A)\n" GOOD "#elif defined(B)\n" BAD "#endif\n", "-DB"},
    {"#ifndef GRAPH\n#define GRAPH 1\n#endif\n#if GRAPH\n" GOOD "#else\n" BAD "#endif\n",
     "-DGRAPH=0"},
    {"#define FAST 2\n#if MODE == FAST\n" BAD "#endif\n", "-DMODE=FAST"},
    {"#ifdef A\n#ifdef __CUDACC__\n#define HAS_A\n#endif\n#endif\n#ifdef HAS_A\n" BAD "#endif\n",
     "-DA"},
    {"#if defined(A) && CUDART_VERSION >= 11000\n" BAD "#endif\n", "-DA"},
    {"#if defined(A) && !defined(B)\n#error A needs B\n#endif\n#ifdef A\n" BAD "#endif\n",
     "-DA -DB"},
    {"#ifdef __MPI\n" BAD "#endif\n", "-D__MPI"},
    {"#ifdef A\n#include <absent.h>\nabsent::Handle handle;\n" BAD "#endif\n", "-DA"},
    {"#ifdef TILE\nint tile = TILE;\n" BAD "#endif\n", "-DTILE"},
    {"#ifdef A\n#define RUN(x) fill<<<64, 2048>>>(x)\n#else\n#define RUN(x)\n#endif\n"
     "void run(float *x) { RUN(x); }\n",
     "-DA"},
    {"#ifdef A\n#define ONLY(...) __VA_ARGS__\n#else\n#define ONLY(...)\n#endif\n"
     "void run(float *x) { ONLY(fill<<<64, 2048>>>(x)); }\n",
     "-DA"},
    {"#ifdef A\n#define CASE(n, body) case n: body();\n#else\n#define CASE(n, body)\n#endif\n"
     "#define DISPATCH(n, body) switch (n) { CASE(1, body) default: break; }\n"
     "void run(float *x, int n) { DISPATCH(n, ([&] { fill<<<64, 2048>>>(x); })); }\n",
     "-DA"},
    {"#ifdef A\n#define ONLY(...) __VA_ARGS__\n#else\n#define ONLY(...) (void)0\n#endif\n"
     "#define RUN(x) ONLY(fill<<<64, 2048>>>(x))\nvoid run(float *x) { RUN(x); }\n",
     "-DA"},
    {"#define RUN(x) fill<<<64, 2048>>>(x)\nvoid run(float *x) {\n#ifdef A\nRUN(x);\n#endif\n}\n",
     "-DA"},
    {"static void run(float *x, int n) { fill<<<64, n>>>(x); }\n"
     "void all(float *x) {\nrun(x, 256);\n#ifdef A\nrun(x, 2048);\n#endif\n}\n",
     "-DA"},
    {"template <int N> void run(float *x) { fill<<<64, N>>>(x); }\n"
     "void all(float *x) {\n#ifdef A\nrun<2048>(x);\n#endif\n}\n",
     "-DA"},
    {"#ifdef A\n__global__ void big(float *x) {\n__shared__ float s[20000];\n"
     "s[threadIdx.x] = x[0]; __syncthreads(); x[1] = s[(int)x[2]];\n}\n#endif\n",
     "-DA"},
};

START_TEST(a_finding_names_the_options_that_it_needs)
{
    g_autofree char *text = g_strconcat(WL_KERNEL, reached[_i].text, NULL);
    wl_tree_write("a.cu", text);
    assert_found_with("a.cu", 0, reached[_i].options);
}
END_TEST

static const struct {
    const char *text, *arguments;
} left_alone[] = {
    {GOOD "#ifdef VERBOSE\nvoid say(const char *text) { puts(text); }\n#endif\n", ""},
    {"#if 0\n#ifdef A\n" BAD "#endif\n#endif\n", ""},
    {"#ifdef NEVER\n" BAD "#endif\n", ""},
    {"#ifdef __HIP_PLATFORM_AMD__\n" BAD "#endif\n", ""},
    {"#if defined(GGML_USE_MUSA) || defined(USE_ROCM)\n" BAD "#endif\n", ""},
    {"#ifdef _WIN32\n" BAD "#endif\n", ""},
    {"#ifdef __clang__\n" BAD "#endif\n", ""},
    {"#ifndef __CUDACC__\n" BAD "#endif\n", ""},
    {"#if CUDART_VERSION == 9000\n" BAD "#endif\n", ""},
    {"#include <cmath>\n#ifndef M_PI\n" BAD "#endif\n", ""},
    {"#ifdef A\n" BAD "#endif\n", "-UA"},
    {"#if A\n" BAD "#endif\n", "-DA=0"},
    {"#if defined(A)\n" GOOD "#elif defined(B)\n" BAD "#endif\n", "-DA"},
    {"#define SIMPLE 0\n#if SIMPLE\n" BAD "#endif\n", ""},
    {"#undef A\n#ifdef A\n" BAD "#endif\n", ""},
    {"#ifdef USE_HIP\n#define WIDE\n#endif\n#ifdef WIDE\n" BAD "#endif\n", ""},
    {"#ifdef A\n#error not yet\n" BAD "#endif\n", ""},
    {"#define N 256\n#ifdef A\n#define N 2048\n" WL_LAUNCH("run", "N") "#endif\n", ""},
    {"#if BLOCK > 1024\n" WL_LAUNCH("run", "BLOCK") "#endif\n", ""},
    {"#if BLOCK\n" WL_LAUNCH("run", "BLOCK / 2") "#endif\n", ""},
};

START_TEST(code_that_no_option_should_reach_costs_no_parse)
{
    g_autofree char *text = g_strconcat(WL_KERNEL, left_alone[_i].text, NULL);
    g_autofree char *line = g_strconcat("warplint ", left_alone[_i].arguments, NULL);
    wl_tree_write("a.cu", text);
    wl_expect(line, 0, "", NULL);
    ck_assert_uint_eq(count_trials(left_alone[_i].arguments), 0);
}
END_TEST

START_TEST(a_value_is_never_made_up)
{
    wl_tree_write("a.cu", WL_KERNEL "#ifdef BLOCK\n" WL_LAUNCH("run", "BLOCK / 2") "#endif\n");
    wl_expect("warplint", 0, "", NULL);
    wl_expect("warplint -DBLOCK", 1, "a.cu:3:launch-empty", NULL);
}
END_TEST

static const char *const broken[] = {
    "int 3 x = ;\n",
    "static_assert(sizeof(long) == 1);\n",
    "void narrow(float *) {}\n",
};

START_TEST(options_that_do_not_parse_fail_nothing_and_hide_nothing)
{
    g_autofree char *text =
        g_strconcat(WL_KERNEL GOOD "#ifdef OLD\n" BAD, broken[_i], "#endif\n", NULL);
    wl_tree_write("a.cu", text);
    wl_expect("warplint", 0, "", "a.cu:4: the code under -DOLD was not checked: it does not parse");
    wl_tree_edit("a.cu", "#endif\n", "#endif\n#ifdef NEW\n" WL_LAUNCH("later", "4096") "#endif\n");
    wl_expect("warplint", 1, "a.cu:8:block-limit", "-DOLD was not checked");
    assert_found_with("", 0, "-DNEW");
}
END_TEST

START_TEST(a_mix_of_options_that_nothing_asks_for_proves_nothing)
{
    wl_tree_write(
        "a.cu",
        WL_KERNEL "#ifdef WIDE\n#define X 64\n" WL_LAUNCH(
            "wide", "X") "#else\n#define X 16\n#endif\n"
                         "#ifdef TALL\n#define Y 64\n" WL_LAUNCH(
                             "tall", "Y") "#else\n#define Y 16\n#endif\n" WL_LAUNCH("both",
                                                                                    "X * Y"));
    wl_expect("warplint", 0, "", "3 launches");
    wl_expect("warplint -DWIDE -DTALL", 1, "a.cu:14:block-limit", NULL);
}
END_TEST

static void write_many_options(guint count, guint faulty)
{
    g_autoptr(GString) text = g_string_new(WL_KERNEL);
    for (guint i = 0; i < count; i++)
        g_string_append_printf(text, "#ifdef OPTION_%u\n" WL_LAUNCH("run%u", "%u") "#endif\n", i, i,
                               i == faulty ? 2048 : 256);
    wl_tree_write("a.cu", text->str);
}

START_TEST(many_options_take_few_parses)
{
    write_many_options(40, G_MAXUINT);
    wl_expect("warplint", 0, "", "40 launches");
    ck_assert_uint_eq(count_trials(""), 1);
    write_many_options(40, 17);
    wl_expect("warplint", 1, "a.cu:54:block-limit", "40 launches");
    assert_found_with("", 0, "-DOPTION_17");
    ck_assert_uint_le(count_trials(""), 13);
}
END_TEST

START_TEST(options_past_the_limit_are_admitted)
{
    g_autoptr(GString) text = g_string_new(WL_KERNEL);
    for (guint i = 1; i <= 33; i++)
        g_string_append_printf(text, "#if MODE == %u\n" GOOD "#endif\n", i);
    wl_tree_write("a.cu", text->str);
    wl_expect("warplint", 0, "", "-DMODE=33 was not checked: its file is past the limit of 32");
}
END_TEST

START_TEST(a_header_under_an_option_is_checked_and_never_stale)
{
    wl_tree_write("a.cu", WL_KERNEL "#ifdef EXTRA\n#include \"extra.h\"\n#endif\n");
    wl_expect("warplint a.cu", 0, "", NULL);
    wl_tree_write("extra.h", "#pragma once\n");
    wl_expect("warplint a.cu", 0, "", "0 launches");
    wl_tree_write("extra.h", "#pragma once\n" BAD);
    wl_expect("warplint a.cu", 1, "extra.h:2:block-limit", NULL);
    assert_found_with("a.cu", 0, "-DEXTRA");
}
END_TEST

START_TEST(a_call_under_an_option_in_another_file_counts)
{
    wl_tree_write("a.cu", WL_KERNEL "void run(float *x, int n) { fill<<<64, n>>>(x); }\n");
    wl_tree_write("main.cpp", "void run(float *, int);\nint main() {\nrun(0, 256);\n"
                              "#ifdef BIG\nrun(0, 2048);\n#endif\n}\n");
    assert_found_with("", 0, "-DBIG");
}
END_TEST

START_TEST(other_files_get_the_options_too)
{
    wl_tree_write("a.cu", WL_KERNEL
                  "int threads();\n#ifdef SMALL\n" WL_LAUNCH("run", "threads()") "#endif\n");
    wl_tree_write("b.cpp",
                  "int threads() {\n#ifdef SMALL\nreturn 256;\n#else\nreturn 2048;\n#endif\n}\n");
    wl_expect("warplint", 0, "", "1 launch");
    wl_tree_edit("b.cpp", "256", "4096");
    assert_found_with("", 0, "-DSMALL");
}
END_TEST

START_TEST(a_caller_that_does_not_parse_costs_only_its_own_calls)
{
    wl_tree_write("a.cu", WL_KERNEL "#ifdef A\n" BAD "#endif\n"
                                    "void run(float *x, int n) { fill<<<64, n>>>(x); }\n");
    wl_tree_write("main.cpp", "void run(float *, int), wide(float *);\nint main() {\nrun(0, 256);\n"
                              "#ifdef A\nstatic_assert(sizeof(long) == 1);\n#endif\n"
                              "#ifdef B\nint 3;\nrun(0, 2048);\n#endif\n}\n");
    wl_expect("warplint", 1, "a.cu:3:block-limit",
              "main.cpp:9: the code under -DB was not checked");
}
END_TEST

START_TEST(an_option_that_one_command_sets_is_not_added_to_another)
{
    wl_tree_write("a.cu", WL_KERNEL "#ifdef WIDE\n" WL_LAUNCH("run", "4 * N") "#endif\n");
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *commands = g_strdup_printf(
        "[{\"directory\": \"%s\", \"file\": \"a.cu\", \"command\": \"nvcc -DWIDE -DN=256 a.cu\"},"
        " {\"directory\": \"%s\", \"file\": \"a.cu\", \"command\": \"nvcc -DN=1024 a.cu\"}]",
        folder, folder);
    wl_tree_write("compile_commands.json", commands);
    wl_expect("warplint", 0, "", "1 launch checked in full.\n");
}
END_TEST

START_TEST(a_fault_of_the_plain_build_names_no_option)
{
    wl_tree_write("a.cu", WL_KERNEL BAD);
    g_autofree char *plain = message_of("", 0);
    wl_shell("warplint --write-baseline accepted.json");
    wl_tree_write("a.cu", WL_KERNEL BAD "#ifdef A\n" GOOD "#endif\n");
    g_autofree char *message = message_of("", 0);
    ck_assert_str_eq(message, plain);
    wl_expect("warplint --baseline accepted.json", 0, "", "1 known");
}
END_TEST

START_TEST(baselines_and_revisions_know_findings_under_options)
{
    wl_tree_write("a.cu", WL_KERNEL "#ifdef A\n" BAD "#endif\n");
    wl_shell("warplint -DA --write-baseline accepted.json");
    wl_tree_commit();
    wl_expect("warplint --baseline accepted.json", 0, "", "1 known");
    wl_tree_edit("a.cu", "#endif", WL_LAUNCH("later", "4096") "#endif");
    wl_expect("warplint --since HEAD", 1, "a.cu:4:block-limit", "1 known");
}
END_TEST

START_TEST(suppressions_under_options_work_and_are_never_called_unused)
{
    wl_tree_write("a.cu", WL_KERNEL "void run(float *x) {\n#ifdef A\n"
                                    "fill<<<64, 2048>>>(x); // warplint: ignore[block-limit]\n"
                                    "fill<<<64, 256>>>(x); // warplint: ignore[block-limit]\n"
                                    "#endif\n}\n");
    wl_expect("warplint", 0, "", "2 launches");
}
END_TEST

START_TEST(every_format_names_the_options)
{
    static const char *const formats[] = {"text",   "concise", "json",    "sarif",
                                          "github", "gitlab",  "markdown"};
    wl_tree_write("a.cu", WL_KERNEL "#ifdef MPI\n" BAD "#endif\n");
    for (guint i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autoptr(WlOutcome) outcome = wl_test_run(".", "warplint --format %s", formats[i]);
        ck_assert_msg(strstr(outcome->out, "with -DMPI"), "%s", outcome->out);
    }
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *tests;
    Suite *suite = wl_tree_suite("build options", &tests);
    tcase_add_loop_test(tests, a_finding_names_the_options_that_it_needs, 0, G_N_ELEMENTS(reached));
    tcase_add_loop_test(tests, code_that_no_option_should_reach_costs_no_parse, 0,
                        G_N_ELEMENTS(left_alone));
    tcase_add_test(tests, a_value_is_never_made_up);
    tcase_add_loop_test(tests, options_that_do_not_parse_fail_nothing_and_hide_nothing, 0,
                        G_N_ELEMENTS(broken));
    tcase_add_test(tests, a_mix_of_options_that_nothing_asks_for_proves_nothing);
    tcase_add_test(tests, many_options_take_few_parses);
    tcase_add_test(tests, options_past_the_limit_are_admitted);
    tcase_add_test(tests, a_header_under_an_option_is_checked_and_never_stale);
    tcase_add_test(tests, a_call_under_an_option_in_another_file_counts);
    tcase_add_test(tests, other_files_get_the_options_too);
    tcase_add_test(tests, a_caller_that_does_not_parse_costs_only_its_own_calls);
    tcase_add_test(tests, an_option_that_one_command_sets_is_not_added_to_another);
    tcase_add_test(tests, a_fault_of_the_plain_build_names_no_option);
    tcase_add_test(tests, baselines_and_revisions_know_findings_under_options);
    tcase_add_test(tests, suppressions_under_options_work_and_are_never_called_unused);
    tcase_add_test(tests, every_format_names_the_options);
    return suite;
}
