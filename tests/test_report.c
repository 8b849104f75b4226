#include "report/calculator.h"
#include "report/report.h"
#include "support/suite.h"

#define BOTH 3

static WlUnit *unit;
static WlResults *results;
static WlFacts *facts;

static void set_up(void)
{
    unit = wl_unit_new("/src/a.cu");
    ck_assert(wl_targets_add_archs(unit->targets, "80 86", NULL));
    unit->target_origin = WL_TARGETS_OPTIONS;
    results = wl_results_new();
    facts = wl_results_add_unit(results, unit)->facts = wl_facts_new();
}

static void tear_down(void)
{
    wl_results_free(results);
    wl_unit_free(unit);
}

static WlPlace line_of(guint line)
{
    return (WlPlace){wl_tables_intern(&facts->tables, unit->path), line, 1};
}

static gint32 add_kernel(const char *name, WlTargetSet targets, gint64 shared, guint flags)
{
    const WlKernel kernel = {
        .targets = targets,
        .static_shared = shared,
        .name = wl_tables_intern(&facts->tables, name),
        .place = line_of(1),
        .flags = flags,
        .registers = WL_UNKNOWN,
    };
    g_array_append_val(facts->kernels, kernel);
    return (gint32)facts->kernels->len - 1;
}

static void add_launch(guint line, gint32 row, WlRange threads, gint64 dynamic, guint flags)
{
    const WlOperand one = {.range = {1, 1}}, many = {.range = {1, WL_UNBOUNDED}};
    const WlKernel *kernel = wl_facts_kernel(facts, row);
    const WlCase way = {
        .targets = kernel->targets,
        .grid = {many, one, one},
        .block = {{.range = threads}, one, one},
        .threads = {.range = threads},
        .dynamic_shared = {.range = {dynamic, dynamic}},
        .blocks = many.range,
        .kernel = row,
        .kernel_name = kernel->name,
        .flags = flags,
    };
    const WlLaunch launch = {.written = line_of(line), .cases = {facts->cases->len, 1}};
    g_array_append_val(facts->cases, way);
    if (flags & WL_CASE_SAMPLE)
        g_array_index(facts->launches, WlLaunch, facts->launches->len - 1).cases.count++;
    else
        g_array_append_val(facts->launches, launch);
}

static json_t *report_json(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    wl_print_report_json(text, results, &(WlSelection){0});
    return json_loads(text->str, 0, NULL);
}

static char *report_tables(gboolean markdown)
{
    GString *text = g_string_new(NULL);
    wl_print_report_tables(&(WlPage){text, &(WlOutput){0}, markdown}, results, &(WlSelection){0});
    return g_string_free(text, FALSE);
}

static void assert_holds(const char *text, const char *part)
{
    ck_assert_msg(strstr(text, part), "no %s in\n%.2000s", part, text);
}

START_TEST(kernels_have_a_row_per_target_unless_foreign_or_patterns)
{
    add_kernel("own", BOTH, 16, 0);
    add_kernel("foreign", BOTH, 0, WL_KERNEL_FOREIGN);
    add_kernel("pattern", BOTH, WL_UNKNOWN, WL_KERNEL_PATTERN);
    g_autoptr(json_t) report = report_json();
    const char *name, *target;
    int shared;
    ck_assert_int_eq(json_unpack(report, "{s[{} {ss ss si sn} !]}", "kernels", "name", &name,
                                 "target", &target, "static_shared", &shared, "registers"),
                     0);
    ck_assert_str_eq(name, "own");
    ck_assert_str_eq(target, "sm_86");
    ck_assert_int_eq(shared, 16);
}
END_TEST

START_TEST(cases_join_to_their_span_and_lowest_occupancy)
{
    const gint32 kernel = add_kernel("k", 1, 0, 0);
    add_launch(5, kernel, (WlRange){256, 256}, 0, 0);
    add_launch(5, kernel, (WlRange){32, 32}, 0, 0);
    add_launch(5, kernel, (WlRange){4096, 4096}, 0, WL_CASE_SAMPLE);
    add_launch(6, kernel, (WlRange){1, WL_UNBOUNDED}, 0, 0);
    g_autoptr(json_t) report = report_json();
    int least, most;
    double occupancy;
    ck_assert_int_eq(json_unpack(report, "{s[{s{si si} sf} {s{sn} sn} !]}", "launches", "threads",
                                 "min", &least, "max", &most, "occupancy", &occupancy, "threads",
                                 "max", "occupancy"),
                     0);
    ck_assert_int_eq(least, 32);
    ck_assert_int_eq(most, 256);
    ck_assert_double_eq(occupancy, 0.5);
}
END_TEST

START_TEST(targets_stand_side_by_side_with_advice)
{
    add_launch(5, add_kernel("k", 1, 1024, 0), (WlRange){256, 256}, 33024, 0);
    add_launch(5, add_kernel("k", 2, 1120, 0), (WlRange){256, 256}, 33024, 0);
    g_autofree char *text = report_tables(FALSE);
    assert_holds(text, "Kernel  Line  Shared sm_80  Shared sm_86  Local\n"
                       "k          1         1,024         1,120      0\n");
    assert_holds(text, "k             5    256   1..   33,024   4  ≤50% shared   2  ≤33% shared\n");
    assert_holds(text, "    sm_86: 1,120 bytes less gives 3 blocks per SM; blocks of 768 threads");
    assert_holds(text, "upper bound");
    g_autofree char *markdown = report_tables(TRUE);
    assert_holds(markdown,
                 "| k | 5 | 256 | 1.. | 33,024 | 4  ≤50% shared | 2  ≤33% shared | sm_80");
}
END_TEST

START_TEST(long_names_and_many_targets_fit_the_page)
{
    ck_assert(wl_targets_add_archs(unit->targets, "all", NULL));
    ((WlUnitResult *)results->units->pdata[0])->target_count = unit->targets->len;
    g_autoptr(GString) name = g_string_new("k<");
    wl_append_repeated(name, "argument, ", 30);
    add_launch(5, add_kernel(name->str, G_MAXUINT64, 0, 0), (WlRange){32, 64}, 0, 0);
    g_autofree char *text = report_tables(FALSE);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (GStrv line = lines; *line; line++)
        ck_assert_msg(wl_text_width(*line) <= 100, "%s", *line);
    assert_holds(text, "sm_80,90,100,103");
    assert_holds(text, "sm_75");
    assert_holds(text, "warps+blocks*");
}
END_TEST

START_TEST(a_chart_marks_the_current_point)
{
    g_autoptr(GString) text = g_string_new(NULL);
    wl_print_calculation(text, unit, (WlBlockUse){256, 64, 0}, WL_FORMAT_TEXT, &(WlOutput){0});
    assert_holds(text->str, "sm_80               4            32        50%  registers\n"
                            "    16 registers less gives 5 blocks per SM\n");
    assert_holds(text->str,
                 "     └───────────────▲───────────────┬───────────────┬───────────────┬\n"
                 "     0             256             512             768           1,024\n");
    assert_holds(text->str, "100% ┤████████\n");
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("report");
    TCase *tests = tcase_create("report");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, kernels_have_a_row_per_target_unless_foreign_or_patterns);
    tcase_add_test(tests, cases_join_to_their_span_and_lowest_occupancy);
    tcase_add_test(tests, targets_stand_side_by_side_with_advice);
    tcase_add_test(tests, long_names_and_many_targets_fit_the_page);
    tcase_add_test(tests, a_chart_marks_the_current_point);
    suite_add_tcase(suite, tests);
    return suite;
}
