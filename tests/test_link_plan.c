#include "project/plan/plan.h"
#include "support/suite.h"
#include "support/workspace.h"

#define MAIN(body) "int main() { " body " }\n"
#define WRAPPER "void wrap(int n) { k<<<1, n>>>(); }\n"
#define CALLER(name, argument) "void wrap(int);\nvoid " name "(int n) { wrap(" argument "); }\n"

/* The plan of a unit with one dependency, as `others; named NAMES; called NAMES`. */
static const char *plan_of(WlWorkspace *tree, const char *path, WlDependencyKind kind,
                           guint16 flags, const char *name)
{
    g_autoptr(WlTranslation) empty = wl_translation_new(path);
    g_autoptr(WlDependencies) dependencies = wl_dependencies_new(empty);
    WlProject *project = wl_workspace_open(tree);
    g_autofree char *header = g_canonicalize_filename("t.cuh", NULL);
    const WlDependency dependency = {kind,
                                     flags,
                                     wl_tables_intern(&dependencies->tables, name),
                                     {wl_tables_intern(&dependencies->tables, header), 1, 1},
                                     0};
    g_array_append_val(dependencies->rows, dependency);
    g_autoptr(WlLinkPlan) plan = wl_link_plan_new(project, wl_project_unit(project, path, NULL),
                                                  dependencies, WL_LINK_NEAREST);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < plan->others->len; i++)
        g_string_append_printf(text, " %s",
                               ((const WlUnit *)g_ptr_array_index(plan->others, i))->path);
    for (char **named = plan->named_elsewhere; *named; named++)
        g_string_append_printf(text, "; named %s", *named);
    for (char **called = plan->called_elsewhere; *called; called++)
        g_string_append_printf(text, "; called %s", *called);
    return wl_workspace_relative(tree, g_string_free(text, FALSE));
}

START_TEST(the_nearest_definition_of_the_same_program_wins)
{
    g_autoptr(WlWorkspace) tree = WL_WORKSPACE(
        "a/main.cu", MAIN("k<<<1, 1>>>();"), "a/other.cu", "void k() {}\n" MAIN(""), "a/private.cu",
        "static void k() {}", "a/lib/k.cu", "void k() {}", "b/k.cu", "void k() {}");
    ck_assert_str_eq(plan_of(tree, "a/main.cu", WL_DEPENDENCY_DEVICE_CODE, 0, "k"), "a/lib/k.cu");
    ck_assert_str_eq(plan_of(tree, "a/main.cu", WL_DEPENDENCY_DEVICE_CODE, 0, "absent"), "");
}
END_TEST

START_TEST(a_name_that_many_programs_define_is_unknown)
{
    g_autoptr(WlWorkspace) tree =
        WL_WORKSPACE("main.cu", "", "a/k.cu", "void k() {}", "b/k.cu", "void k() {}", "c/k.cu",
                     "void k() {}", "d/k.cu", "void k() {}");
    ck_assert_str_eq(plan_of(tree, "main.cu", WL_DEPENDENCY_DEVICE_CODE, 0, "k"), "");
}
END_TEST

START_TEST(a_definition_is_found_by_its_scope_and_through_includes)
{
    g_autoptr(WlWorkspace) tree =
        WL_WORKSPACE("a.cu", "", "box.cpp", "int Box::size() const {}", "list.cpp",
                     "int List::size() const {}", "tile.h", "namespace ns { int tile() {} }",
                     "tile.c", "#include \"tile.h\"", "plain.cpp", "int tile() {}");
    ck_assert_str_eq(
        plan_of(tree, "a.cu", WL_DEPENDENCY_VALUE, WL_DEPENDENCY_METHOD, "ns::Box::size"),
        "box.cpp");
    ck_assert_str_eq(plan_of(tree, "a.cu", WL_DEPENDENCY_VALUE, 0, "ns::tile"), "tile.c");
}
END_TEST

START_TEST(a_caller_counts_only_for_its_nearest_definition)
{
    g_autoptr(WlWorkspace) tree =
        WL_WORKSPACE("a/k.cu", WRAPPER, "a/use.cpp", CALLER("f", "1"), "b/k.cu", WRAPPER, "b/use.c",
                     CALLER("f", "1"), "a/own.cu", "static " WRAPPER MAIN("wrap(1);"),
                     "a/member.cpp", MAIN("x.wrap(1);"), "a/variable.cpp", MAIN("int wrap = 1;"));
    ck_assert_str_eq(plan_of(tree, "a/k.cu", WL_DEPENDENCY_CALLERS, 0, "wrap"), "a/use.cpp");
    wl_tree_write("c/tie.cpp", CALLER("f", "1"));
    ck_assert_str_eq(plan_of(tree, "b/k.cu", WL_DEPENDENCY_CALLERS, 0, "wrap"),
                     "b/use.c; called wrap");
}
END_TEST

START_TEST(callers_of_callers_count_where_they_supply_something)
{
    g_autoptr(WlWorkspace) tree =
        WL_WORKSPACE("k.cu", WRAPPER, "fixed.cpp", CALLER("fixed", "64"), "passes.cpp",
                     CALLER("passes", "n * 2"), "one.cpp", "void fixed(int);" MAIN("fixed(1);"),
                     "two.cpp", "void passes(int);" MAIN("passes(1);"));
    ck_assert_str_eq(
        plan_of(tree, "k.cu", WL_DEPENDENCY_CALLERS, WL_DEPENDENCY_TAKES_VALUES, "wrap"),
        "fixed.cpp passes.cpp two.cpp; called fixed");
}
END_TEST

START_TEST(a_parallel_loop_is_found_through_plain_callers)
{
    g_autoptr(WlWorkspace) tree =
        WL_WORKSPACE("k.cu", WRAPPER, "near.cpp", CALLER("near", "1"), "far.c",
                     "void near(int);\nstatic void step() { near(1); }\nvoid far() { step(); }",
                     "loop.c", "void far();\n" MAIN("\n#pragma omp parallel for\nfor (;;) far();"));
    ck_assert(g_str_has_prefix(plan_of(tree, "k.cu", WL_DEPENDENCY_CALLERS, 0, "wrap"),
                               "far.c loop.c near.cpp"));
}
END_TEST

START_TEST(a_method_is_called_only_where_its_class_is_known)
{
    g_autoptr(WlWorkspace) tree =
        WL_WORKSPACE("sim.h", "struct Sim { void step(); };", "sim.cu",
                     "#include \"sim.h\"\nvoid Sim::step() {}", "use.cpp",
                     "#include \"sim.h\"\n" MAIN("s.step();"), "other.cpp",
                     "struct B { void step(); };" MAIN("b.step();"));
    ck_assert_str_eq(
        plan_of(tree, "sim.cu", WL_DEPENDENCY_CALLERS, WL_DEPENDENCY_METHOD, "Sim::step"),
        "use.cpp");
    ck_assert_str_eq(plan_of(tree, "sim.cu", WL_DEPENDENCY_CALLERS,
                             WL_DEPENDENCY_METHOD | WL_DEPENDENCY_VIRTUAL, "Sim::step"),
                     "; called Sim::step");
}
END_TEST

START_TEST(callers_that_are_left_out_are_admitted)
{
    g_autoptr(WlWorkspace) tree =
        WL_WORKSPACE("k.cu", WRAPPER, "table.cpp", "void wrap(int);\nauto entry = &wrap;");
    ck_assert_str_eq(plan_of(tree, "k.cu", WL_DEPENDENCY_CALLERS, 0, "wrap"), "; called wrap");
    for (char name[] = "a.cpp"; name[0] < 'n'; name[0]++)
        wl_tree_write(name, CALLER("f", "1"));
    wl_tree_write("table.cpp", "");
    ck_assert(g_str_has_suffix(plan_of(tree, "k.cu", WL_DEPENDENCY_CALLERS, 0, "wrap"),
                               "k.cpp l.cpp; called wrap"));
    wl_tree_write("z.cpp", "void wrap(int);" MAIN("\n#pragma omp parallel\nwrap(1);"));
    ck_assert_ptr_nonnull(strstr(plan_of(tree, "k.cu", WL_DEPENDENCY_CALLERS, 0, "wrap"), "z.cpp"));
}
END_TEST

START_TEST(an_instantiation_is_called_from_where_it_is_only_declared)
{
    g_autoptr(WlWorkspace) tree =
        WL_WORKSPACE("t.cuh", "template <int N> void run() {}\nextern template void run<1>();",
                     "instances/one.cu", "#include \"../t.cuh\"\nINSTANTIATE(1);", "pick.cu",
                     "#include \"t.cuh\"\nvoid pick() { run<1>(); }");
    ck_assert_str_eq(plan_of(tree, "instances/one.cu", WL_DEPENDENCY_CALLERS,
                             WL_DEPENDENCY_INLINE | WL_DEPENDENCY_INSTANCE, "run"),
                     "pick.cu");
}
END_TEST

START_TEST(a_unit_with_its_own_instantiation_is_no_caller)
{
    g_autoptr(WlWorkspace) tree =
        WL_WORKSPACE("t.h", "template <int N> void run(int);", "t.cuh",
                     "#include \"t.h\"\ntemplate <int N> void run(int) {}", "a.cu",
                     "#include \"t.cuh\"\nvoid a() { run<1>(1); }", "own.cu",
                     "#include \"t.cuh\"\nvoid own() { run<1>(2); }", "borrows.cu",
                     "#include \"t.h\"\nvoid borrows() { run<1>(3); }");
    ck_assert_str_eq(plan_of(tree, "a.cu", WL_DEPENDENCY_CALLERS,
                             WL_DEPENDENCY_IMPLICIT | WL_DEPENDENCY_INSTANCE, "run"),
                     "borrows.cu");
}
END_TEST

START_TEST(an_opt_in_may_lie_beside_a_kernel_in_another_folder)
{
    g_autoptr(WlWorkspace) tree =
        WL_WORKSPACE("app/main.cu", "void k();" MAIN("k<<<1, 1>>>();"), "lib/k.cu", "void k() {}",
                     "lib/set.cu", "void k();\nvoid g() { cudaFuncSetAttribute(k, 0, 0); }");
    ck_assert_str_eq(plan_of(tree, "app/main.cu", WL_DEPENDENCY_OPT_INS, 0, "k"), "lib/set.cu");
}
END_TEST

START_TEST(the_nearest_of_very_many_callers_is_among_those_taken)
{
    g_autoptr(WlWorkspace) tree =
        WL_WORKSPACE("z/k.cu", WRAPPER, "z/deep/use.cpp", CALLER("f", "1"));
    for (guint i = 0; i < 100; i++) {
        g_autofree char *name = g_strdup_printf("far%u.cpp", i);
        wl_tree_write(name, CALLER("f", "1"));
    }
    const char *plan = plan_of(tree, "z/k.cu", WL_DEPENDENCY_CALLERS, 0, "wrap");
    ck_assert_msg(g_str_has_prefix(plan, "far0.cpp far1.cpp far10.cpp") &&
                      g_str_has_suffix(plan, " z/deep/use.cpp; called wrap"),
                  "%s", plan);
}
END_TEST

START_TEST(a_file_that_takes_a_kernel_may_opt_in)
{
    g_autoptr(WlWorkspace) tree =
        WL_WORKSPACE("k.cu", "void k() {}", "launch.cu", "void k();\nvoid f() { k<<<1, 1>>>(); }",
                     "set.cu", "void k();\nvoid g() { cudaFuncSetAttribute(k, 0, 0); }");
    ck_assert_str_eq(plan_of(tree, "k.cu", WL_DEPENDENCY_OPT_INS, 0, "k"), "set.cu");
    wl_tree_write("set.cu", "void k();\nvoid g() { helper((void *)k); }");
    ck_assert_str_eq(plan_of(tree, "k.cu", WL_DEPENDENCY_OPT_INS, 0, "k"), "; named k");
    ck_assert_str_eq(plan_of(tree, "launch.cu", WL_DEPENDENCY_OPT_INS, 0, "k"), "; named k");
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("link_plan");
    TCase *tests = tcase_create("link_plan");
    tcase_add_test(tests, the_nearest_definition_of_the_same_program_wins);
    tcase_add_test(tests, a_name_that_many_programs_define_is_unknown);
    tcase_add_test(tests, a_definition_is_found_by_its_scope_and_through_includes);
    tcase_add_test(tests, a_caller_counts_only_for_its_nearest_definition);
    tcase_add_test(tests, callers_of_callers_count_where_they_supply_something);
    tcase_add_test(tests, a_parallel_loop_is_found_through_plain_callers);
    tcase_add_test(tests, a_method_is_called_only_where_its_class_is_known);
    tcase_add_test(tests, callers_that_are_left_out_are_admitted);
    tcase_add_test(tests, an_instantiation_is_called_from_where_it_is_only_declared);
    tcase_add_test(tests, a_unit_with_its_own_instantiation_is_no_caller);
    tcase_add_test(tests, an_opt_in_may_lie_beside_a_kernel_in_another_folder);
    tcase_add_test(tests, a_file_that_takes_a_kernel_may_opt_in);
    tcase_add_test(tests, the_nearest_of_very_many_callers_is_among_those_taken);
    suite_add_tcase(suite, tests);
    return suite;
}
