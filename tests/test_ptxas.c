#include "resources/ptxas.h"
#include "support/suite.h"
#include "support/workspace.h"

#define ENTRY(name, target) "ptxas info    : Compiling entry function '" name "' for '" target "'\n"
#define FRAME(name, bytes)                                                                         \
    "ptxas info    : Function properties for " name "\n    " bytes                                 \
    " bytes stack frame, 8 bytes spill stores, 4 bytes spill loads\n"
#define USED(rest) "ptxas info    : Used " rest "\n"

static GArray *targets_of(const char *list)
{
    GArray *targets = g_array_new(FALSE, TRUE, sizeof(WlTarget));
    ck_assert(wl_targets_add_archs(targets, list, NULL));
    return targets;
}

static void add_kernel(WlFacts *facts, const char *symbol, WlTargetSet targets)
{
    const WlKernel kernel = {.targets = targets,
                             .static_shared = 7,
                             .frame = 9,
                             .registers = WL_UNKNOWN,
                             .spill_stores = WL_UNKNOWN,
                             .symbol = wl_tables_intern(&facts->tables, symbol)};
    g_array_append_val(facts->kernels, kernel);
}

/* Registers, shared bytes, frame and spill stores on sm_90; the estimates are -1 7 9 -1. */
static const struct {
    const char *symbol, *log, *figures;
} logs[] = {
    {"_Z1kPf",
     "[ 5%] Building\r\n" ENTRY("_Z1kPf", "sm_90") FRAME("_Z1kPf", "160")
         USED("32 registers, used 1 barriers, 256 bytes smem\r"),
     "32 256 160 8"},
    {"k", ENTRY("k", "sm_90a") FRAME("k", "0") USED("8 registers") FRAME("callee", "64"),
     "8 0 0 8"},
    {"k", ENTRY("k", "sm_80") USED("8 registers"), "-1 7 9 -1"},
    {"k",
     "ptxas info    : Compiling entry function 'k'\n" USED(
         "47 registers, 60+0 bytes lmem, 28+16 bytes smem"),
     "47 7 60 -1"},
    {"k", ENTRY("j", "sm_90") ENTRY("k", "sm_90") USED("8 registers") USED("9 registers"),
     "-1 7 9 -1"},
    {"k",
     ENTRY("i", "sm_90") ENTRY("j", "sm_90") USED("8 registers") USED("9 registers")
         ENTRY("k", "sm_90") USED("10 registers"),
     "10 0 9 -1"},
    {"k", ENTRY("k", "sm_90") USED("8 registers") ENTRY("k", "sm_90") USED("9 registers"),
     "-1 0 9 -1"},
    {"_ZN2nsL1kEPf", ENTRY("_ZN2ns1kEPf", "sm_90") USED("8 registers"), "8 0 9 -1"},
    {"_ZN12_GLOBAL__N_14anonEPf",
     ENTRY("__nv_static_22__084405d5_4_a_cu__Z1fv__ZN33_GLOBAL__N__084405d5_4_a_cu__Z1fv4anonEPf",
           "sm_90") USED("8 registers"),
     "8 0 9 -1"},
    {"k",
     ENTRY("k", "sm_90") FRAME("k", "0")
         USED("24 registers") "nvlink info    : Function properties for 'k':\n"
                              "nvlink info    : used 54 registers, used 1 barriers, 168 stack, "
                              "1280 bytes smem, 0 bytes lmem (target: sm_90)\n",
     "54 256 168 8"},
    {"_Z1kPN3cub12KeyValuePairIifEE",
     ENTRY("_Z1kPN3cub17CUB_300001_SM_90012KeyValuePairIifEE", "sm_90") USED("8 registers"),
     "8 0 9 -1"},
    {"_Z1kIiEvPNSt11conditionalIX9is_same_vIT_iEEifE4typeE",
     ENTRY("_Z1kIiEvPNSt11conditionalIL_ZSt9is_same_vEifE4typeE", "sm_90") USED("8 registers"),
     "8 0 9 -1"},
    {"_Z1kIiEvPT_", ENTRY("_Z1kIfEvPT_", "sm_90") USED("8 registers"), "-1 7 9 -1"},
    {"_Z1kPi", ENTRY("_Z1kPf", "sm_90") USED("8 registers"), "-1 7 9 -1"},
};

START_TEST(a_log_replaces_the_estimates_that_it_is_sure_of)
{
    g_autoptr(WlPtxasLog) log = wl_ptxas_log_parse(logs[_i].log, strlen(logs[_i].log));
    g_autoptr(GArray) targets = targets_of("sm_90");
    g_autoptr(WlFacts) facts = wl_facts_new();
    add_kernel(facts, logs[_i].symbol, 1);
    wl_ptxas_log_apply(log, facts, targets);
    const WlKernel *kernel = wl_facts_kernel(facts, 0);
    g_autofree char *figures =
        g_strdup_printf("%d %d %d %d", kernel->registers, (int)kernel->static_shared,
                        (int)kernel->frame, kernel->spill_stores);
    ck_assert_str_eq(figures, logs[_i].figures);
}
END_TEST

START_TEST(rows_split_where_targets_differ)
{
    static const char text[] = ENTRY("k", "sm_75") USED("30 registers") ENTRY("k", "sm_80")
        USED("40 registers") ENTRY("k", "sm_90") USED("30 registers");
    g_autoptr(WlPtxasLog) log = wl_ptxas_log_parse(text, strlen(text));
    g_autoptr(GArray) targets = targets_of("75,80,90");
    g_autoptr(WlFacts) facts = wl_facts_new();
    add_kernel(facts, "k", 7);
    add_kernel(facts, "other", 7);
    const WlCase cases[] = {{.targets = 3, .kernel = 0},
                            {.targets = 7, .kernel = 1},
                            {.targets = 7, .kernel = WL_UNKNOWN}};
    const WlLaunch launches[] = {{.cases = {0, 1}}, {.cases = {1, 2}}};
    const WlOptIn opt_in = {.targets = 2, .kernel = 0};
    g_array_append_vals(facts->cases, cases, 3);
    g_array_append_vals(facts->launches, launches, 2);
    g_array_append_val(facts->opt_ins, opt_in);

    wl_ptxas_log_apply(log, facts, targets);
    ck_assert_uint_eq(wl_facts_kernel(facts, 0)->targets, 5);
    g_autoptr(GString) rows = g_string_new(NULL);
    WL_FOR_EACH(const WlLaunch, launch, facts->launches, wl_span_all(facts->launches)) {
        WL_FOR_EACH(const WlCase, row, facts->cases, launch->cases)
            g_string_append_printf(rows, "%d:%d ", (int)row->targets, row->kernel);
        g_string_append_c(rows, '|');
    }
    ck_assert_str_eq(rows->str, "1:0 2:1 |7:2 7:-1 |");
    ck_assert_uint_eq(facts->opt_ins->len, 1);
    ck_assert_int_eq(
        wl_facts_kernel(facts, g_array_index(facts->opt_ins, WlOptIn, 0).kernel)->registers, 40);
}
END_TEST

START_TEST(its_targets_stand_in_where_nothing_names_any)
{
    static const char text[] =
        ENTRY("k", "sm_86") USED("30 registers") ENTRY("j", "sm_86") USED("8 registers");
    g_autoptr(WlPtxasLog) log = wl_ptxas_log_parse(text, strlen(text));
    g_autoptr(WlWorkspace) tree =
        WL_WORKSPACE("a.cu", "", "built/a.cu", "", "built/Makefile", "NVCCFLAGS = -arch=sm_70");
    WlProject *project = wl_workspace_open(tree);
    wl_project_offer_targets(project, wl_ptxas_log_targets(log));
    const WlUnit *unit = wl_project_unit(project, "a.cu", NULL);
    ck_assert_uint_eq(unit->targets->len, 1);
    ck_assert_str_eq(g_array_index(unit->targets, WlTarget, 0).name, "sm_86");
    ck_assert_int_eq(wl_project_unit(project, "built/a.cu", NULL)->target_origin,
                     WL_TARGETS_BUILD_FILE);
}
END_TEST

START_TEST(a_log_without_figures_is_refused)
{
    g_autoptr(WlWorkspace) tree =
        WL_WORKSPACE("plain.log", "[100%] Built\n", "wide.log", "\xFF\xFEp");
    const char *const causes[][2] = {{"plain.log", "-Xptxas -v"},
                                     {"wide.log", "UTF-16"},
                                     {"gone.log", "No such file"},
                                     {".", "directory"}};
    for (guint i = 0; i < G_N_ELEMENTS(causes); i++) {
        g_autoptr(GError) error = NULL;
        ck_assert_ptr_null(wl_ptxas_log_read(causes[i][0], &error));
        ck_assert_msg(strstr(error->message, causes[i][1]), "%s", error->message);
    }
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("ptxas");
    TCase *tests = tcase_create("ptxas");
    tcase_add_loop_test(tests, a_log_replaces_the_estimates_that_it_is_sure_of, 0,
                        G_N_ELEMENTS(logs));
    tcase_add_test(tests, rows_split_where_targets_differ);
    tcase_add_test(tests, its_targets_stand_in_where_nothing_names_any);
    tcase_add_test(tests, a_log_without_figures_is_refused);
    suite_add_tcase(suite, tests);
    return suite;
}
