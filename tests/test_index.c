#include "index/index.h"
#include "support/suite.h"
#include "support/workspace.h"

enum {
    DECLARED = WL_NAME_DECLARED,
    DEFINED = DECLARED | WL_NAME_DEFINED,
    PRIVATE = DECLARED | WL_NAME_PRIVATE,
    ABSENT = -1
};

/* What each text says of the name `f`. */
static const struct {
    const char *text;
    int flags;
} texts[] = {
    {"void f(int);", DECLARED},
    {"\xEF\xBB\xBF"
     "extern \"C\" {\r\nvoid f() {}\r\n}",
     DEFINED},
    {"template <class T = int> __global__ void __launch_bounds__(32) f(T x = {}) {}", DEFINED},
    {"REGISTER(x)\nauto f() noexcept(true) -> std::pair<int, int> {}", DEFINED},
    {"template void f<int>(int);", DEFINED},
    {"extern template void f<int>(int);", DECLARED},
    {"static struct s *f() {}", PRIVATE},
    {"namespace { void f() {} }", PRIVATE},
    {"struct A : B<C> { A() : x{1}, y(2) {} bool operator==(A) {} private: int x; }; void f() {}",
     DEFINED},
    {"#if A\nvoid g() {\n#else\nvoid g(int) {\n#endif\n}\nvoid f() {}", DEFINED},
    {"int t[] = {1'000, '}'}; auto s = R\"x(\")x\"; void f() {}", DEFINED},
    {"void g() { if (f(1)) {} }", WL_NAME_CALLED},
    {"void g() { f<a<1>> << <1, 1>> >(); }", WL_NAME_CALLED},
    {"#define G(x) \\\n f(x)\n", WL_NAME_CALLED},
    {"void g() { float *f = 0; }", WL_NAME_LOCAL},
    {"void g() { p->f(); }", WL_NAME_MEMBER},
    {"void g() { set(f<int>, 1); }", WL_NAME_TAKEN},
    {"// f() \\\n f()\n/* f() */ \"f()\"", ABSENT},
    {"#if 0\nvoid f() {}\n#endif", 0},
    {"#if f\n#endif", 0},
};

START_TEST(a_name_is_known_by_its_place)
{
    g_autofree WlSummary *summary = wl_summary_new(texts[_i].text, strlen(texts[_i].text));
    const WlName *name = wl_summary_find(summary, wl_name_key("f"));
    ck_assert_int_eq(name ? (int)name->flags : ABSENT, texts[_i].flags);
}
END_TEST

START_TEST(calls_know_their_caller_and_its_parameters)
{
    static const char text[] =
        "namespace ns { void A::run(int n) {\n int m = n / 2; sized(p, m); fixed(4);\n"
        "#pragma omp parallel for\n for (;;) looped(); } }";
    g_autofree WlSummary *summary = wl_summary_new(text, strlen(text));
    const WlCallEdge expected[] = {{wl_name_key("sized"), 1, WL_CALL_FORWARDS, 0, 0},
                                   {wl_name_key("sized"), 1, 0, 1, 2},
                                   {wl_name_key("fixed"), 1, 0, 0, 0},
                                   {wl_name_key("looped"), 1, WL_CALL_PARALLEL, 0, 0}};
    ck_assert_uint_eq(summary->call_count, 4);
    ck_assert_mem_eq(wl_summary_calls(summary), expected, sizeof expected);
    ck_assert_str_eq(wl_summary_text(summary, 1), "ns::A::run");
    ck_assert(wl_summary_has(summary, wl_scoped_key(wl_name_key("A"), wl_name_key("run")),
                             WL_NAME_DEFINED));
}
END_TEST

static guint count_mentions(const WlWorkspace *tree, const char *name)
{
    g_autoptr(WlDisk) disk = wl_disk_new(NULL);
    g_autoptr(WlIndex) index = wl_index_new(disk, wl_disk_working_folder(disk), tree->cache);
    return wl_index_mentions(index, wl_name_key(name))->len;
}

START_TEST(the_saved_index_never_gives_a_stale_answer)
{
    g_autoptr(WlWorkspace) tree = WL_WORKSPACE("a.cu", "void one();", "b.c", "void one();");
    tree->cache = ".cache";
    /* Until then the files are too young for their timestamps to be trusted. */
    g_usleep(2 * G_USEC_PER_SEC);
    ck_assert_uint_eq(count_mentions(tree, "one"), 2);
    ck_assert_uint_eq(count_mentions(tree, "one"), 2);
    wl_shell("sh -c 'cp -p a.cu old; printf \"void two();\" >a.cu; touch -r old a.cu'");
    ck_assert_uint_eq(count_mentions(tree, "two"), 1);
    wl_shell("rm b.c");
    ck_assert_uint_eq(count_mentions(tree, "one"), 0);
    wl_shell("sh -c 'truncate -s -9 .cache/index/*'");
    ck_assert_uint_eq(count_mentions(tree, "two"), 1);
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("index");
    TCase *tests = tcase_create("index");
    tcase_add_loop_test(tests, a_name_is_known_by_its_place, 0, G_N_ELEMENTS(texts));
    tcase_add_test(tests, calls_know_their_caller_and_its_parameters);
    tcase_add_test(tests, the_saved_index_never_gives_a_stale_answer);
    suite_add_tcase(suite, tests);
    return suite;
}
