/* The logic that all rules share, on facts that are written by hand. */
#include "rules/core/checks.h"
#include "support/suite.h"

#define FILE_NAME "/src/a.cu"

static WlFacts *facts;
static WlUnit *unit;
static WlCheckSettings settings;
static GPtrArray *findings;
static GString *asked;
static guint suppressed_line;

static void set_up(void)
{
    facts = wl_facts_new();
    unit = wl_unit_new(FILE_NAME);
    settings = wl_check_settings_default();
    findings = g_ptr_array_new_with_free_func((GDestroyNotify)wl_finding_free);
    asked = g_string_new(NULL);
    suppressed_line = 0;
}

static void tear_down(void)
{
    wl_facts_free(facts);
    wl_unit_free(unit);
    g_ptr_array_unref(findings);
    g_string_free(asked, TRUE);
}

static void use_targets(const char *archs, WlTargetOrigin origin)
{
    g_array_set_size(unit->targets, 0);
    unit->target_origin = origin;
    if (archs)
        ck_assert(wl_targets_add_archs(unit->targets, archs, NULL));
    else
        wl_targets_add_defaults(unit->targets);
}

static WlTargetSet all_targets(void)
{
    return ((WlTargetSet)1 << unit->targets->len) - 1;
}

static WlString intern(const char *text)
{
    return wl_tables_intern(&facts->tables, text);
}

static WlPlace at(guint line)
{
    return (WlPlace){intern(FILE_NAME), line, 5};
}

static WlOperand exactly(gint64 value)
{
    return (WlOperand){.range = {value, value}};
}

#define LAST(array, Type) (&g_array_index(array, Type, (array)->len - 1))

static WlKernel *add_kernel(const char *name, gint64 static_shared)
{
    const WlKernel kernel = {
        .targets = all_targets(),
        .static_shared = static_shared,
        .sure_static_shared = static_shared,
        .name = intern(name),
        .place = at(1),
        .registers = WL_UNKNOWN,
        .spill_stores = WL_UNKNOWN,
        .spill_loads = WL_UNKNOWN,
    };
    g_array_append_val(facts->kernels, kernel);
    return LAST(facts->kernels, WlKernel);
}

static void add_launch(guint line)
{
    const WlLaunch launch = {
        .place = at(line), .written = at(line), .cases = {facts->cases->len, 0}};
    g_array_append_val(facts->launches, launch);
}

/* Of the last launch and the last kernel. */
static WlCase *add_case(gint64 threads, gint64 bytes)
{
    const WlCase way = {
        .targets = all_targets(),
        .grid = {exactly(1024), exactly(1), exactly(1)},
        .block = {exactly(threads), exactly(1), exactly(1)},
        .threads = exactly(threads),
        .dynamic_shared = exactly(bytes),
        .blocks = {1024, 1024},
        .opt_in = WL_UNKNOWN,
        .elements = WL_UNKNOWN,
        .kernel = (gint32)facts->kernels->len - 1,
        .kernel_name = LAST(facts->kernels, WlKernel)->name,
        .flags = WL_CASE_FEASIBLE,
    };
    g_array_append_val(facts->cases, way);
    LAST(facts->launches, WlLaunch)->cases.count++;
    return LAST(facts->cases, WlCase);
}

static WlSpan add_step(WlStep step)
{
    g_array_append_val(facts->steps, step);
    return (WlSpan){facts->steps->len - 1, 1};
}

static WlSpan called_from(guint line)
{
    return add_step((WlStep){.kind = WL_STEP_CALL, .place = at(line), .name = intern("start")});
}

static void start_launch(const char *archs)
{
    use_targets(archs, archs ? WL_TARGETS_OPTIONS : WL_TARGETS_DEFAULT);
    add_kernel("k", 0);
    add_launch(10);
}

static gboolean is_suppressed(gpointer data, const char *rule, const char *file, guint line)
{
    (void)data;
    ck_assert_str_eq(file, FILE_NAME);
    g_string_append_printf(asked, "%u:%s ", line, rule);
    return line == suppressed_line;
}

/* `expected` is `LINE:RULE ` for each finding. */
static void assert_findings(const char *expected)
{
    const WlCheckRequest request = {facts, unit, &settings, is_suppressed, NULL, NULL, NULL, NULL};
    g_ptr_array_set_size(findings, 0);
    wl_check(&request, findings);
    wl_findings_merge(findings);
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < findings->len; i++) {
        const WlFinding *finding = findings->pdata[i];
        g_string_append_printf(found, "%u:%s ", finding->where.line, finding->rule);
    }
    ck_assert_str_eq(found->str, expected);
}

static const WlFinding *first(void)
{
    return findings->pdata[0];
}

static void assert_note(const char *message)
{
    for (guint i = 0; i < first()->notes->len; i++)
        if (g_str_equal(((const WlNote *)first()->notes->pdata[i])->message, message))
            return;
    ck_abort_msg("no note says: %s", message);
}

START_TEST(an_error_needs_a_witness_and_the_favourable_end)
{
    start_launch("sm_80");
    add_case(2048, 0)->flags = 0;
    add_case(2048, 0)->flags = WL_CASE_UNREACHED;
    add_case(2048, 0)->doubted = WL_OPERAND_BLOCK;
    WlCase *way = add_case(2048, 0);
    way->threads.range.min = way->block[0].range.min = 1024;
    assert_findings("");

    way->threads.range.min = way->block[0].range.min = 1025;
    assert_findings("10:block-limit ");
    ck_assert_str_eq(first()->message, "block has at least 1025 threads; sm_80 allows 1024");
}
END_TEST

START_TEST(one_finding_names_targets_and_instantiations)
{
    start_launch("sm_80,sm_86,sm_89,sm_90");
    add_kernel("k<1>", 64);
    add_case(256, 131072)->opt_in = WL_UNBOUNDED;
    add_kernel("k<2>", 0);
    add_case(256, 120000)->opt_in = WL_UNBOUNDED;

    assert_findings("10:shared-dynamic-limit ");
    ck_assert_str_eq(first()->message, "launch needs 131136 bytes of shared memory per block "
                                       "(64 static + 131072 dynamic); sm_86 allows 101376");
    ck_assert_uint_eq(first()->targets->len, 2);
    assert_note("fails on sm_86 and sm_89; passes on sm_80 and sm_90");
    assert_note("for k<1> and k<2>");
    const WlNote *cure = first()->notes->pdata[first()->notes->len - 1];
    ck_assert(g_str_has_prefix(cure->message, "for sm_86, use 29760 bytes less"));
}
END_TEST

START_TEST(default_targets_must_all_fail_by_some_rule)
{
    start_launch(NULL);
    add_case(256, 200000)->opt_in = WL_UNBOUNDED;
    add_launch(11);
    add_case(256, 200000);
    assert_findings("11:shared-opt-in ");
    ck_assert_uint_eq(first()->targets->len, unit->targets->len);
    ck_assert_str_eq(asked->str, "11:shared-opt-in ");
}
END_TEST

START_TEST(a_path_by_capability_must_fail_on_every_target)
{
    start_launch("sm_75,sm_80");
    WlCase *way = add_case(256, 131072);
    way->opt_in = WL_UNBOUNDED;
    way->flags |= WL_CASE_MAYBE_BY_CAPABILITY;
    assert_findings("");

    way->targets = 1;
    WlCase *rest = add_case(256, 200000);
    rest->targets = 2;
    rest->flags |= WL_CASE_MAYBE_BY_CAPABILITY;
    assert_findings("10:shared-dynamic-limit ");
    ck_assert_uint_eq(first()->targets->len, 2);
}
END_TEST

START_TEST(a_slow_shape_is_needed_on_every_path_and_arm)
{
    start_launch("sm_80");
    add_case(16, 0);
    add_case(128, 0);
    add_launch(11);
    add_case(16, 0)->dispatch = 1;
    add_launch(12);
    add_case(128, 0)->dispatch = 1;
    add_launch(13);
    add_case(16, 0)->dispatch = 2;
    add_case(8, 0)->dispatch = 2;
    add_case(128, 0)->flags = WL_CASE_UNREACHED;
    assert_findings("13:partial-warp ");
}
END_TEST

START_TEST(a_launch_that_cannot_run_is_not_slow)
{
    start_launch("sm_80");
    add_case(16, 200000);
    add_kernel("large", 60000);
    add_launch(11);
    add_case(16, 200000);
    assert_findings("1:shared-static-limit 10:shared-dynamic-limit ");

    settings.enabled &= ~((WlRuleSet)1 << wl_rule_find("shared-dynamic-limit"));
    assert_findings("1:shared-static-limit ");
}
END_TEST

static void give_verdict(WlCase *way, const char *id)
{
    const int rule = wl_rule_find(id);
    const WlVerdict verdict = {.rule = rule,
                               .level = wl_rule_at(rule)->level,
                               .message = intern(id),
                               .cure = intern("mend it")};
    way->verdicts = (WlSpan){facts->verdicts->len, 1};
    g_array_append_val(facts->verdicts, verdict);
}

START_TEST(a_cause_replaces_its_symptoms_while_it_is_enabled)
{
    start_launch("sm_80");
    give_verdict(add_case(16, 0), "launch-swapped");
    add_launch(11);
    give_verdict(add_case(64, 0), "launch-swapped");
    give_verdict(add_case(4096, 0), "launch-swapped");
    add_launch(12);
    add_case(8, 0)->flags |= WL_CASE_COMMA;
    assert_findings("10:launch-swapped 11:block-limit ");

    settings.enabled &= ~((WlRuleSet)1 << wl_rule_find("launch-swapped"));
    assert_findings("10:partial-warp 11:block-limit ");
}
END_TEST

START_TEST(a_suppressed_caller_leaves_the_others)
{
    start_launch("sm_80");
    suppressed_line = 20;
    add_case(2048, 0)->calls = called_from(20);
    add_case(256, 0)->calls = called_from(21);
    assert_findings("");
    ck_assert_str_eq(asked->str, "10:block-limit 20:block-limit ");

    add_case(4096, 0)->calls = called_from(22);
    assert_findings("10:block-limit ");
    ck_assert_str_eq(first()->message, "block has 4096 threads; sm_80 allows 1024");
}
END_TEST

static void add_call_with_threads(guint line, gint64 threads)
{
    WlCase *way = add_case(threads, 0);
    way->calls = called_from(line);
    way->block[0].trail = add_step((WlStep){.kind = WL_STEP_ARGUMENT,
                                            .value = {threads, threads},
                                            .place = at(line),
                                            .name = intern("threads")});
}

START_TEST(only_a_caller_that_supplies_the_fault_is_blamed)
{
    start_launch("sm_80");
    add_call_with_threads(20, 2048);
    add_call_with_threads(21, 256);
    add_call_with_threads(22, 4096);
    assert_findings("10:block-limit ");
    ck_assert_uint_eq(first()->by_caller->len, 2);
    const WlFinding *last = first()->by_caller->pdata[1];
    ck_assert_uint_eq(last->caller.line, 22);
    ck_assert_str_eq(last->message, "block has 4096 threads; sm_80 allows 1024");

    add_case(2048, 0)->calls = called_from(23);
    assert_findings("10:block-limit ");
    ck_assert_uint_eq(first()->by_caller->len, 0);
}
END_TEST

START_TEST(a_refused_opt_in_is_reported_once)
{
    start_launch("sm_86");
    const WlOptIn opt_in = {.targets = 1, .bytes = exactly(131072), .place = at(9)};
    g_array_append_val(facts->opt_ins, opt_in);
    WlCase *way = add_case(1024, 65536);
    assert_findings("9:shared-dynamic-limit ");

    way->dynamic_shared = exactly(131072);
    assert_findings("10:shared-dynamic-limit ");

    LAST(facts->opt_ins, WlOptIn)->has_fallback = TRUE;
    assert_findings("");
}
END_TEST

START_TEST(a_foreign_kernel_is_reported_by_its_own_unit)
{
    start_launch("sm_80");
    WlKernel *kernel = add_kernel("foreign", 60000);
    kernel->flags = WL_KERNEL_FOREIGN;
    kernel->max_threads = 128;
    add_case(256, 0);
    assert_findings("10:launch-bounds ");
}
END_TEST

START_TEST(occupancy_is_quiet_for_guessed_targets_and_follows_its_threshold)
{
    start_launch("sm_80");
    add_case(64, 40960);
    assert_findings("10:low-occupancy ");
    ck_assert_str_eq(first()->message,
                     "40960 bytes of shared memory per block hold occupancy on "
                     "sm_80 to at most 12%: 4 blocks of 64 threads, 8 of 64 warps");
    const WlNote *cure = first()->notes->pdata[first()->notes->len - 1];
    ck_assert(g_str_has_prefix(cure->message, "to reach 25%, cut to 19968 bytes"));

    settings.min_occupancy = 0.125;
    assert_findings("");
    settings.min_occupancy = 0.25;
    unit->target_origin = WL_TARGETS_BUILD_FILE;
    assert_findings("");
}
END_TEST

START_TEST(source_text_becomes_one_line_with_no_double_quotes)
{
    start_launch("sm_80");
    const WlSpan trail = add_step((WlStep){
        {2048, 2048}, WL_STEP_VALUE, at(7), intern("threads"), intern("pick(\"wide\",\r\n\t  2)")});
    add_case(2048, 0)->block[0].trail = trail;
    assert_findings("10:block-limit ");
    assert_note("threads = pick('wide', 2), which is 2048");
}
END_TEST

START_TEST(advice_is_off_until_enabled_and_may_be_promoted)
{
    start_launch("sm_80");
    give_verdict(add_case(256, 0), "grid-maybe-empty");
    assert_findings("");

    const WlRuleSet rule = (WlRuleSet)1 << wl_rule_find("grid-maybe-empty");
    settings.enabled |= rule;
    assert_findings("10:grid-maybe-empty ");
    ck_assert_int_eq(first()->level, WL_LEVEL_ADVICE);
    settings.promoted = rule;
    assert_findings("10:grid-maybe-empty ");
    ck_assert_int_eq(first()->level, WL_LEVEL_WARNING);
}
END_TEST

static void add_copy(guint line, const char *target, const char *edit)
{
    WlFinding *finding =
        wl_finding_new("block-limit", WL_LEVEL_ERROR, FILE_NAME, line, 1, g_strdup(target));
    g_ptr_array_add(finding->targets, g_strdup(target));
    wl_finding_add_edit(finding, FILE_NAME, line, 1, "", g_strdup(edit));
    g_ptr_array_add(findings, finding);
}

START_TEST(copies_from_several_units_merge)
{
    add_copy(9, "sm_90", "a");
    add_copy(3, "sm_90", "a");
    add_copy(3, "sm_80", "a");
    add_copy(9, "sm_90", "b");
    wl_findings_merge(findings);

    ck_assert_uint_eq(findings->len, 2);
    ck_assert_str_eq(first()->message, "sm_80");
    ck_assert_uint_eq(first()->targets->len, 2);
    ck_assert_uint_eq(first()->edits->len, 1);
    const WlFinding *disputed = findings->pdata[1];
    ck_assert_uint_eq(disputed->targets->len, 1);
    ck_assert_uint_eq(disputed->edits->len, 0);
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *logic = tcase_create("logic");
    tcase_add_checked_fixture(logic, set_up, tear_down);
    tcase_add_test(logic, an_error_needs_a_witness_and_the_favourable_end);
    tcase_add_test(logic, one_finding_names_targets_and_instantiations);
    tcase_add_test(logic, default_targets_must_all_fail_by_some_rule);
    tcase_add_test(logic, a_path_by_capability_must_fail_on_every_target);
    tcase_add_test(logic, a_slow_shape_is_needed_on_every_path_and_arm);
    tcase_add_test(logic, a_launch_that_cannot_run_is_not_slow);
    tcase_add_test(logic, a_cause_replaces_its_symptoms_while_it_is_enabled);
    tcase_add_test(logic, a_suppressed_caller_leaves_the_others);
    tcase_add_test(logic, only_a_caller_that_supplies_the_fault_is_blamed);
    tcase_add_test(logic, a_refused_opt_in_is_reported_once);
    tcase_add_test(logic, a_foreign_kernel_is_reported_by_its_own_unit);
    tcase_add_test(logic, occupancy_is_quiet_for_guessed_targets_and_follows_its_threshold);
    tcase_add_test(logic, source_text_becomes_one_line_with_no_double_quotes);
    tcase_add_test(logic, advice_is_off_until_enabled_and_may_be_promoted);
    tcase_add_test(logic, copies_from_several_units_merge);

    Suite *suite = suite_create("checks");
    suite_add_tcase(suite, logic);
    return suite;
}
