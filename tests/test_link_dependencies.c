#include "project/plan/dependencies.h"
#include "support/parsing.h"
#include "support/suite.h"

#define KERNEL "static __global__ void k(int *p) {}\n"

static const struct {
    const char *text, *dependencies;
} units[] = {
    {"__global__ void far(); __global__ void unused(); __device__ int helper();\n"
     "static __global__ void k() { helper(); }\nint main() { far<<<1, 1>>>(); }",
     "code far, code helper"},
    {KERNEL "int pick(); int count(); void fill(int *n); void report(int n); void load(int *data); "
            "bool fits();\n"
            "static int twice() { return 2 * pick(); }\n"
            "int main() { int n, *p = 0; fill(&n); load(p); report(count()); if (fits()) k<<<n, "
            "twice()>>>(p); }",
     "value pick, value fill, value fits"},
    {KERNEL "struct Shape { Shape(); int threads() const; int n; };\nint main() { Shape s; k<<<1, "
            "s.threads()>>>(0); }",
     "value Shape::Shape, value Shape::threads"},
    {KERNEL "static void inner(int n) { k<<<1, n>>>(0); }\nvoid sized(int n) { inner(n); }\nvoid "
            "fixed(int *p) { k<<<1, 1>>>(p); }\nvoid idle() {}",
     "callers sized(n), callers fixed"},
    {KERNEL "template <int N> void used() { k<<<1, N>>>(0); }\ntemplate <int N> void offered() { "
            "k<<<1, N>>>(0); }\n"
            "template void offered<1>();\nint main() { used<1>(); }",
     "callers offered"},
    {"__global__ void big() {}\n__global__ void plain() {}\nvoid allow(const void *);\n"
     "int main() { allow((const void *)big); big<<<1, 1, 65536>>>(); plain<<<1, 1>>>(); }",
     "value allow, opt-ins big"},
};

START_TEST(a_unit_depends_only_on_what_bears_on_its_launches)
{
    static const char *const kinds[] = {"code", "value", "callers", "opt-ins"};
    g_autoptr(WlTrial) trial = wl_trial_new("a.cu", units[_i].text);
    ck_assert(wl_trial_translate(trial));
    g_autoptr(WlDependencies) made = wl_dependencies_new(trial->translation);
    g_autoptr(GBytes) bytes = wl_dependencies_save(made);
    g_autoptr(WlDependencies) dependencies = wl_dependencies_load(bytes);

    g_auto(GStrv) expected = g_strsplit(units[_i].dependencies, ", ", -1);
    WL_FOR_EACH(const WlDependency, dependency, dependencies->rows,
                wl_span_all(dependencies->rows)) {
        const gboolean sized = dependency->kind == WL_DEPENDENCY_CALLERS &&
                               (dependency->flags & WL_DEPENDENCY_TAKES_VALUES);
        g_autofree char *text = g_strdup_printf(
            "%s %s%s", kinds[dependency->kind],
            wl_tables_string(&dependencies->tables, dependency->base_name), sized ? "(n)" : "");
        ck_assert_msg(g_strv_contains((const char *const *)expected, text), "unexpected: %s", text);
    }
    ck_assert_uint_eq(dependencies->rows->len, g_strv_length(expected));
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("link_dependencies");
    TCase *tests = tcase_create("link_dependencies");
    tcase_add_loop_test(tests, a_unit_depends_only_on_what_bears_on_its_launches, 0,
                        G_N_ELEMENTS(units));
    suite_add_tcase(suite, tests);
    return suite;
}
