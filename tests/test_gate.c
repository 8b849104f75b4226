/* Which changes make a known finding new, for a baseline and for --since alike. */
#include "support/tree.h"

#define WIDE WL_SOURCE("2048")
#define LAUNCHER WL_KERNEL "void start(float *out, int n) { fill<<<64, n>>>(out); }\n"
#define TEMPLATE WL_KERNEL "template <int N> void start(float *out) { fill<<<64, N>>>(out); }\n"
#define SETTINGS                                                                                   \
    WL_KERNEL "struct S { int n; }; void start(float *out, S s) { fill<<<64, s.n>>>(out); }\n"
#define CALL(function, call) "void " function "(float *out) { " call "; }\n"
#define TEST_MACRO                                                                                 \
    "#define JOIN(a, b) a##b\n#define NAMED(line) JOIN(test_, line)\n"                             \
    "#define TEST void NAMED(__LINE__)(float *out)\n"
#define MEDIAN(name, length)                                                                       \
    "__global__ void " name "(float *x, int n) { float window[" length "]; "                       \
    "for (int i = 0; i < n; i++) window[i] = x[i]; x[threadIdx.x] = window[n / 2]; }\n"

#define SIZED(lengths)                                                                             \
    "template <int N> " MEDIAN("median", "N") "void run(float *x, int n) { " lengths " }\n"
#define USE(length) "median<" length "><<<n, 256>>>(x, n); "

static const struct {
    const char *before, *after;
    const char *findings; /* that are new */
    const char *words;    /* that they hold, or NULL */
} changes[] = {
    {LAUNCHER CALL("old", "start(out, 2048)"),
     LAUNCHER CALL("old", "start(out, 2048)") CALL("good", "start(out, 256)"), "", NULL},
    {LAUNCHER CALL("old", "start(out, 2048)"),
     LAUNCHER CALL("old", "start(out, 2048)") CALL("bad", "start(out, 4096)"), "a.cu:2:block-limit",
     "4096 threads"},
    {LAUNCHER CALL("old", "start(out, 2048)"),
     LAUNCHER CALL("old", "start(out, 2048)") CALL("copy", "start(out, 2048)"),
     "a.cu:2:block-limit", NULL},
    {LAUNCHER CALL("old", "start(out, 2048)"),
     LAUNCHER CALL("old", "start(out, 256)") CALL("bad", "start(out, 4096)"), "a.cu:2:block-limit",
     NULL},
    {TEMPLATE CALL("old", "start<2048>(out)"),
     TEMPLATE CALL("old", "start<2048>(out)") CALL("bad", "start<4096>(out)"), "a.cu:2:block-limit",
     "4096 threads"},
    {SETTINGS CALL("old", "S s; s.n = 2048; start(out, s)"),
     SETTINGS CALL("old", "S s; s.n = 2048; start(out, s)")
         CALL("bad", "S s; s.n = 4096; start(out, s)"),
     "a.cu:2:block-limit", "4096 threads"},
    /* The launch is at fault whoever calls it. */
    {WL_SOURCE("48") CALL("old", "run(out)"),
     WL_SOURCE("48") CALL("old", "run(out)") CALL("more", "run(out)"), "", NULL},

    {MEDIAN("median", "100"), MEDIAN("median", "96"), "", NULL},
    {MEDIAN("median", "100"), MEDIAN("median", "120"), "", NULL},
    {MEDIAN("median", "100"), MEDIAN("median", "9000"), "a.cu:1:local-spill", "from 400 bytes"},
    {SIZED(USE("100")), SIZED(USE("100") USE("9000")), "a.cu:1:local-spill",
     "total is 36000 bytes"},
    {MEDIAN("median", "100"), MEDIAN("middle", "100"), "", NULL},
    {MEDIAN("median", "100"), MEDIAN("median", "100") MEDIAN("copy", "100"), "a.cu:2:local-spill",
     NULL},

    {WIDE,
     "__global__ void clear(float *out) { out[blockIdx.x + threadIdx.x] = 0; }\n"
     "void start(float *out) { clear<<<64, 2048>>>(out); }\n",
     "", NULL},
    {WIDE, WL_KERNEL WL_LAUNCH("helper", "2048") CALL("run", "helper(out)"), "", NULL},
    {WIDE, WL_SOURCE("256") WL_LAUNCH("other", "2048"), "a.cu:3:block-limit", NULL},
    {TEST_MACRO WL_KERNEL "TEST { fill<<<64, 2048>>>(out); }\n",
     TEST_MACRO WL_KERNEL "// A comment.\nTEST { fill<<<64, 2048>>>(out); }\n", "", NULL},
};

static const char *const gates[] = {"warplint", "warplint --since HEAD --no-baseline",
                                    "warplint --since HEAD"};

static void accept(const char *text)
{
    wl_tree_write("a.cu", text);
    wl_shell("warplint init --arch sm_80");
    wl_tree_commit();
}

START_TEST(only_a_change_for_the_worse_is_blamed)
{
    accept(changes[_i].before);
    wl_expect("warplint", 0, "", "1 known");
    wl_tree_write("a.cu", changes[_i].after);
    for (guint i = 0; i < G_N_ELEMENTS(gates); i++) {
        wl_expect(gates[i], *changes[_i].findings != '\0', changes[_i].findings, NULL);
        g_autoptr(WlOutcome) outcome = changes[_i].words ? wl_outcome_of(gates[i]) : NULL;
        ck_assert(!outcome || strstr(outcome->out, changes[_i].words));
    }
}
END_TEST

START_TEST(a_moved_file_keeps_its_findings_and_a_copy_does_not)
{
    accept(WIDE);
    wl_shell("cp a.cu b.cu");
    wl_expect("warplint b.cu", 1, "b.cu:2:block-limit", NULL);
    wl_shell("rm a.cu");
    wl_expect("warplint b.cu", 0, "", "1 known");
    for (guint i = 0; i < G_N_ELEMENTS(gates); i++)
        wl_expect(gates[i], 0, "", "1 known");
}
END_TEST

START_TEST(accepted_gaps_are_never_passed_over_in_silence)
{
    wl_tree_write("a.cu", "\n" WL_SOURCE("256, "));
    wl_expect("warplint init >../out", 0, "", "accepts not-analysed in 1 place (a.cu:3)");
    wl_expect("warplint", 0, "", "accepts not-analysed");
}
END_TEST

START_TEST(a_host_file_or_the_configuration_stands_for_what_it_affects)
{
    wl_tree_write("a.cu", LAUNCHER);
    wl_tree_write("other.cu", WIDE);
    wl_tree_write("size.h", "#define SIZE 2048\n");
    wl_tree_write("middle.cpp", "void start(float *, int);\nvoid go(int n) { start(0, n); }\n");
    wl_tree_write("main.cpp", "#include \"size.h\"\nvoid go(int);\nint main() { go(SIZE); }\n");
    wl_tree_write(".warplint.yaml", "arch: [sm_80]\n");
    wl_tree_commit();
    wl_expect("warplint main.cpp", 0, "", "not CUDA source");
    wl_expect("warplint --affected main.cpp", 1, "a.cu:2:block-limit", NULL);
    wl_expect("warplint --affected size.h", 1, "a.cu:2:block-limit", NULL);
    wl_expect("warplint --affected .warplint.yaml", 1, "a.cu:2:block-limit other.cu:2:block-limit",
              NULL);
}
END_TEST

START_TEST(a_file_affects_only_its_own_program)
{
    wl_tree_write("one/solver.h", "struct Solver { void step(int); };\nint threads();\n");
    wl_tree_write("one/step.cu", "#include \"solver.h\"\n" WL_KERNEL
                                 "void Solver::step(int n) { fill<<<64, n>>>(0); }\n");
    wl_tree_write("one/sized.cu", "#include \"solver.h\"\n" WL_SOURCE("threads()"));
    wl_tree_write("one/sizes.cpp", "int threads() { return 2048; }\n");
    wl_tree_write("one/main.cpp", "#include \"solver.h\"\nint main() { Solver().step(2048); }\n");
    wl_tree_write("two/step.cu", WL_KERNEL WL_LAUNCH("step", "2048"));
    wl_tree_commit();
    wl_expect("warplint --affected one/main.cpp", 1, "one/step.cu:3:block-limit", NULL);
    wl_expect("warplint --affected one/sizes.cpp", 1, "one/sized.cu:3:block-limit", NULL);
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *tests;
    Suite *suite = wl_tree_suite("gate", &tests);
    tcase_add_loop_test(tests, only_a_change_for_the_worse_is_blamed, 0, G_N_ELEMENTS(changes));
    tcase_add_test(tests, a_moved_file_keeps_its_findings_and_a_copy_does_not);
    tcase_add_test(tests, accepted_gaps_are_never_passed_over_in_silence);
    tcase_add_test(tests, a_host_file_or_the_configuration_stands_for_what_it_affects);
    tcase_add_test(tests, a_file_affects_only_its_own_program);
    return suite;
}
