#include "hardware/catalogue.h"
#include "hardware/occupancy.h"
#include "support/suite.h"

#include <glib/gstdio.h>

typedef gboolean Adder(GArray *targets, const char *text, GError **error);

static WlTarget arch(const char *name)
{
    WlTarget target;
    ck_assert(wl_target_parse_arch(name, &target, NULL));
    return target;
}

static gint64 blocks(WlTarget target, gint64 threads, gint64 registers, gint64 shared)
{
    return wl_occupancy(&target, (WlBlockUse){threads, registers, shared}).blocks_per_sm;
}

static GArray *new_targets(void)
{
    return g_array_new(FALSE, FALSE, sizeof(WlTarget));
}

static gboolean add_device_text(GArray *targets, const char *text, GError **error)
{
    g_autofree char *path = NULL;
    g_close(g_file_open_tmp("device.XXXXXX", &path, NULL), NULL);
    ck_assert(g_file_set_contents(path, text, -1, NULL));
    const gboolean added = wl_targets_add_device(targets, NULL, path, error);
    g_unlink(path);
    return added;
}

static WlTarget only_target(Adder *add, const char *text)
{
    g_autoptr(GArray) targets = new_targets();
    ck_assert(add(targets, text, NULL));
    ck_assert_uint_eq(targets->len, 1);
    return g_array_index(targets, WlTarget, 0);
}

static const struct {
    Adder *add;
    const char *text, *names;
} spellings[] = {
    {wl_targets_add_archs, "sm_80,sm_90a", "sm_80 sm_90a"},
    {wl_targets_add_archs, "80 8.0;compute_80, 80-real 8.0+PTX SM80 lto_80", "sm_80"},
    {wl_targets_add_archs, "9.0a+PTX;100f-virtual;12.0;sm_13", "sm_90a sm_100f sm_120 sm_13"},
    {wl_targets_add_archs, "[compute_86,\"sm_89\"]", "sm_86 sm_89"},
    {wl_targets_add_archs, "all-major", "sm_75 sm_80 sm_90 sm_100 sm_110 sm_120"},
    {wl_targets_add_archs, "Ampere+PTX sm_101", "sm_80 sm_86 sm_101"},
    {wl_targets_add_gpus, "RTX 4090,H100;h100_pcie", "rtx4090 h100-sxm h100-pcie"},
    {wl_targets_add_gpus, "4090,3090 Ti,Tesla K40m,NVIDIA A100 80GB PCIe",
     "rtx4090 rtx3090ti k40 a100"},
    {wl_targets_add_gpus, "NVIDIA RTX PRO 6000 Blackwell Server Edition", "rtx-pro-6000"},
    {wl_targets_add_gpus, "GPU 0: NVIDIA GeForce RTX 5090 (UUID: GPU-5b1c)", "rtx5090"},
    {wl_targets_add_gpus, "NVIDIA RTX A6000,NVIDIA GeForce RTX 4090 Laptop GPU,NVIDIA H100 NVL",
     "sm_86 sm_89 sm_90"},
    {wl_targets_add_gpus, "NVIDIA RTX 6000 Ada Generation,NVIDIA GH200 480GB", "sm_89 sm_90"},
    {wl_targets_add_gpus, "a100 t4, RTX 3090 Ti", "a100 t4 rtx3090ti"},
    {wl_targets_add_gpus, "NVIDIA A100-PCIE-40GB,Tesla V100-SXM2-16GB,NVIDIA H100 80GB HBM3",
     "a100 v100 h100-sxm"},
    {add_device_text, "\xEF\xBB\xBF# caf\xE9\r\nname: mine\r\nbase: 8.6\r\n", "mine"},
};

START_TEST(targets_are_read_as_people_spell_them)
{
    g_autoptr(GArray) targets = new_targets();
    ck_assert(spellings[_i].add(targets, spellings[_i].text, NULL));
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < targets->len; i++)
        g_string_append_printf(names, i ? " %s" : "%s", g_array_index(targets, WlTarget, i).name);
    ck_assert_str_eq(names->str, spellings[_i].names);
}
END_TEST

static const struct {
    Adder *add;
    const char *text, *complaint;
} mistakes[] = {
    {wl_targets_add_archs, "sm_85", "unknown target 'sm_85'; did you mean sm_86?"},
    {wl_targets_add_archs, "sn_80", "did you mean sm_80?"},
    {wl_targets_add_archs, "800", "did you mean sm_80?"},
    {wl_targets_add_archs, "sm_80a", "did you mean sm_80?"},
    {wl_targets_add_archs, "A100", "use --gpu a100"},
    {wl_targets_add_archs, "native", "name its capability"},
    {wl_targets_add_archs, " ,", "empty"},
    {wl_targets_add_archs, "\xFF", "`warplint targets` lists"},
    {wl_targets_add_gpus, "rtx 4900", "did you mean rtx4090?"},
    {wl_targets_add_gpus, "8.6", "use --arch sm_86"},
    {add_device_text, "", ":1: a device needs a base"},
    {add_device_text, "base: 80\nwarps_per_ms: 4",
     ":2: unknown key 'warps_per_ms'; did you mean warps_per_sm?"},
    {add_device_text, "base: 80\n\nsmem_alloc_unit: 0",
     ":3: smem_alloc_unit must be a whole number"},
    {add_device_text, "base: 80\nsms: 1\nsms: 2", ":3: sms is given twice"},
    {add_device_text, "base: 80\nversion: 2", ":2: this warplint reads devices of version 1"},
    {add_device_text, "sms: 1\nbase: 8.5", ":2: unknown target '8.5'"},
    {add_device_text, "base: [80\n", ":2: not valid YAML"},
    {add_device_text, "base: 80\n---\nbase: 90", ":3: a second document"},
    {add_device_text, "name: *x", "put text that starts with * in quotes"},
    {add_device_text, "[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "nested more than 32 deep"},
};

START_TEST(a_mistake_is_named_with_its_cure)
{
    g_autoptr(GArray) targets = new_targets();
    g_autoptr(GError) error = NULL;
    ck_assert(!mistakes[_i].add(targets, mistakes[_i].text, &error));
    ck_assert_msg(strstr(error->message, mistakes[_i].complaint), "%s", error->message);
}
END_TEST

START_TEST(every_row_of_the_tables_is_found_by_its_names)
{
    guint count;
    const WlCapability *capabilities = wl_capabilities(&count);
    ck_assert_uint_ge(count, 30);
    for (guint i = 0; i < count; i++)
        ck_assert_uint_eq(arch(capabilities[i].target.name).arch, capabilities[i].target.arch);
    const WlGpu *gpus = wl_gpus(&count);
    ck_assert_uint_ge(count, 41);
    for (guint i = 0; i < count; i++) {
        const WlTarget by_id = only_target(wl_targets_add_gpus, gpus[i].target.name);
        const WlTarget by_title = only_target(wl_targets_add_gpus, gpus[i].title);
        ck_assert_mem_eq(&by_id, &gpus[i].target, sizeof by_id);
        ck_assert_mem_eq(&by_title, &by_id, sizeof by_id);
    }
}
END_TEST

START_TEST(the_defaults_start_with_the_most_capable)
{
    g_autoptr(GArray) targets = new_targets();
    wl_targets_add_defaults(targets);
    ck_assert_uint_eq(targets->len, 12);
    ck_assert_str_eq(g_array_index(targets, WlTarget, 0).name, "sm_90");
    ck_assert_str_eq(g_array_index(targets, WlTarget, 11).name, "sm_75");
}
END_TEST

START_TEST(only_an_a_target_raises_static_shared_memory)
{
    const WlTarget plain = arch("90"), specific = arch("90a"), family = arch("120f");
    ck_assert_int_eq(wl_target_static_shared_limit(&plain), 49152);
    ck_assert_int_eq(wl_target_static_shared_limit(&specific), 232448);
    ck_assert_int_eq(wl_target_static_shared_limit(&family), 49152);
}
END_TEST

START_TEST(an_inherited_shared_limit_gives_way)
{
    const WlTarget small = only_target(add_device_text, "base: 8.0\nsmem_per_sm: 9216");
    ck_assert_int_eq(small.smem_per_block_optin, 8192);
    ck_assert_int_eq(small.smem_per_block_static, 8192);
}
END_TEST

START_TEST(textbook_figures_come_out)
{
    ck_assert_int_eq(blocks(arch("1.0"), 256, 10, 0), 3);
    ck_assert_int_eq(blocks(arch("1.0"), 256, 11, 0), 2);
    ck_assert_int_eq(blocks(only_target(wl_targets_add_gpus, "C1060"), 256, 0, 6144), 2);
    const WlTarget core = only_target(
        add_device_text, "base: '3.5'\nsms: 2\nmax_threads_per_block: 384\nwarps_per_sm: 12\n"
                         "smem_per_sm: 1536\nsmem_alloc_unit: 4");
    ck_assert_int_eq(blocks(core, 128, 0, 520), 2);
    ck_assert_int_eq(blocks(core, 128, 0, 0), 3);
}
END_TEST

START_TEST(register_budgets_match_the_largest_blocks_of_an_h100)
{
    const WlTarget target = arch("90");
    static const int largest[][2] = {{1024, 64}, {896, 72},  {768, 80}, {640, 96},
                                     {512, 128}, {384, 168}, {256, 255}};
    for (guint i = 0; i < G_N_ELEMENTS(largest); i++)
        ck_assert_int_eq(wl_register_budget(&target, largest[i][0], 1), largest[i][1]);
    ck_assert_int_eq(wl_register_budget(&target, 256, 8), 32);
}
END_TEST

START_TEST(occupancy_equals_the_measurements_on_an_h100)
{
    static const char *const limiters[] = {"warps", "reg", "shared", "blocks"};
    g_autofree char *path =
        g_build_filename(g_getenv("WL_SOURCE_ROOT"), "tests/data/h100-occupancy.tsv", NULL);
    g_autofree char *text = NULL;
    ck_assert(g_file_get_contents(path, &text, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    const WlTarget target = arch("90");
    guint compared = 0;
    for (GStrv line = lines + 1; *line; line++) {
        g_auto(GStrv) cells = g_strsplit(*line, "\t", -1);
        enum {
            REGISTERS,
            THREADS,
            STATIC,
            DYNAMIC,
            OPT_IN,
            BLOCKS,
            LIMITED_BY = 7
        };
        gint64 row[BLOCKS + 1];
        for (guint i = 0; i <= BLOCKS; i++)
            row[i] = g_ascii_strtoll(cells[i], NULL, 10);
        if (row[DYNAMIC] > row[OPT_IN])
            continue;
        const WlOccupancy occupancy = wl_occupancy(
            &target, (WlBlockUse){row[THREADS], row[REGISTERS], row[STATIC] + row[DYNAMIC]});
        ck_assert_msg(occupancy.blocks_per_sm == row[BLOCKS], "%s", *line);
        for (guint i = 0; i < G_N_ELEMENTS(limiters); i++)
            ck_assert_msg((occupancy.limited_by >> i & 1) ==
                              !!strstr(cells[LIMITED_BY], limiters[i]),
                          "%s", *line);
        compared++;
    }
    ck_assert_uint_gt(compared, 250);
}
END_TEST

START_TEST(advice_gains_a_block_and_asks_no_more_than_it_must)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    guint count, gains = 0;
    const WlCapability *capabilities = wl_capabilities(&count);
    for (guint turn = 0; turn < 2000; turn++) {
        const WlTarget target = capabilities[turn % count].target;
        const WlBlockUse use = {g_rand_int_range(random, 1, 1025), g_rand_int_range(random, 0, 130),
                                g_rand_int_range(random, 0, 60000)};
        const gint64 before = blocks(target, use.threads, use.registers, use.shared);
        const WlBlockUse cut = wl_use_for_one_more_block(&target, use);
        const gboolean possible = blocks(target, use.threads, MIN(use.registers, 1), 0) > before;
        ck_assert(possible == (blocks(target, cut.threads, cut.registers, cut.shared) > before));
        if (cut.shared < use.shared)
            ck_assert_int_le(blocks(target, cut.threads, cut.registers, cut.shared + 1), before);
        if (cut.registers < use.registers)
            ck_assert_int_le(blocks(target, cut.threads, cut.registers + 1, cut.shared), before);
        gains += possible;
    }
    ck_assert_uint_gt(gains, 1000);
}
END_TEST

START_TEST(the_best_block_size_is_the_nearest_that_does_better)
{
    const WlTarget target = arch("86");
    ck_assert_int_eq(wl_best_block_size(&target, (WlBlockUse){1024, 0, 0}), 768);
    ck_assert_int_eq(wl_best_block_size(&target, (WlBlockUse){32, 0, 0}), 96);
    ck_assert_int_eq(wl_best_block_size(&target, (WlBlockUse){250, 0, 0}), 250);
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("hardware");
    TCase *tests = tcase_create("hardware");
    tcase_add_loop_test(tests, targets_are_read_as_people_spell_them, 0, G_N_ELEMENTS(spellings));
    tcase_add_loop_test(tests, a_mistake_is_named_with_its_cure, 0, G_N_ELEMENTS(mistakes));
    tcase_add_test(tests, every_row_of_the_tables_is_found_by_its_names);
    tcase_add_test(tests, the_defaults_start_with_the_most_capable);
    tcase_add_test(tests, only_an_a_target_raises_static_shared_memory);
    tcase_add_test(tests, an_inherited_shared_limit_gives_way);
    tcase_add_test(tests, textbook_figures_come_out);
    tcase_add_test(tests, register_budgets_match_the_largest_blocks_of_an_h100);
    tcase_add_test(tests, occupancy_equals_the_measurements_on_an_h100);
    tcase_add_test(tests, advice_gains_a_block_and_asks_no_more_than_it_must);
    tcase_add_test(tests, the_best_block_size_is_the_nearest_that_does_better);
    suite_add_tcase(suite, tests);
    return suite;
}
