/* Each kernel in tests/data/resources carries the figures that ptxas 13.0 printed for sm_80. */
#include "support/tree.h"

static const char *const files[] = {"collectives.cu", "dynamic.cu", "locals.cu", "shared.cu",
                                    "unrolling.cu"};

static char *data_folder(void)
{
    return g_build_filename(g_getenv("WL_SOURCE_ROOT"), "tests", "data", "resources", NULL);
}

static json_t *report(const char *folder, const char *arguments)
{
    g_autoptr(WlOutcome) outcome =
        wl_test_run(folder, "warplint report --no-toolkit --format json %s", arguments);
    json_t *document = json_loads(outcome->out, 0, NULL);
    ck_assert_msg(outcome->status == 0 && document, "%s", outcome->err);
    return document;
}

static gint64 figure(const json_t *kernel, const char *name)
{
    ck_assert(json_is_integer(json_object_get(kernel, name)));
    return json_integer_value(json_object_get(kernel, name));
}

START_TEST(figures_match_ptxas)
{
    g_autofree char *folder = data_folder(), *text = wl_test_read(folder, files[_i]);
    g_autofree char *arguments = g_strconcat("--arch sm_80 ", files[_i], NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1), labels = g_strsplit(text, "// shared ", -1);
    g_autoptr(json_t) document = report(folder, arguments);
    const json_t *kernels = json_object_get(document, "kernels");
    ck_assert_uint_eq(json_array_size(kernels), g_strv_length(labels) - 1);

    g_autoptr(GString) wrong = g_string_new(NULL);
    for (gsize i = 0; i < json_array_size(kernels); i++) {
        const json_t *kernel = json_array_get(kernels, i);
        g_autofree char *label =
            g_strdup_printf("// shared %" G_GINT64_FORMAT ", frame %" G_GINT64_FORMAT,
                            figure(kernel, "static_shared"), figure(kernel, "local_memory"));
        if (!g_str_has_suffix(lines[figure(kernel, "line") - 1], label))
            g_string_append_printf(wrong, "\n%s %s",
                                   json_string_value(json_object_get(kernel, "name")), label);
    }
    ck_assert_msg(wrong->len == 0, "%s gives%s", files[_i], wrong->str);
}
END_TEST

static const struct {
    const char *flags, *file, *kernel, *figure;
    gint64 bytes;
} settings[] = {
    {"-arch=sm_120", "shared.cu", "never_written", "static_shared", 0},
    {"-arch=sm_120", "shared.cu", "parts_come_last", "static_shared", 17},
    {"-arch=sm_75", "collectives.cu", "tile_of_two_warps", "static_shared", 96},
    {"-arch=sm_80 -G", "shared.cu", "never_read", "static_shared", 256},
    {"-arch=sm_80 -G", "shared.cu", "padded", "static_shared", 10},
    {"-arch=sm_80 -G", "locals.cu", "branches_share", "local_memory", 200},
    {"-arch=sm_80 -rdc=true", "locals.cu", "frames_add_up", "local_memory", 40},
    {"-arch=sm_80 -rdc=true", "locals.cu", "in_a_heavy_loop", "local_memory", 64},
};

START_TEST(flags_change_figures)
{
    g_autofree char *folder = data_folder();
    g_autoptr(WlScratch) build = wl_scratch_new();
    g_autofree char *command = g_strjoin(" ", "nvcc", settings[_i].flags, settings[_i].file, NULL);
    g_autoptr(json_t) commands = json_pack("[{ss ss ss}]", "directory", folder, "file",
                                           settings[_i].file, "command", command);
    g_autofree char *database = g_build_filename(build, "compile_commands.json", NULL);
    ck_assert_int_eq(json_dump_file(commands, database, 0), 0);

    g_autofree char *quoted = g_shell_quote(build);
    g_autofree char *arguments = g_strjoin(" ", "-p", quoted, settings[_i].file, NULL);
    g_autoptr(json_t) document = report(folder, arguments);
    const json_t *kernels = json_object_get(document, "kernels");
    gint64 bytes = -1;
    for (gsize i = 0; i < json_array_size(kernels); i++) {
        const json_t *kernel = json_array_get(kernels, i);
        if (g_str_equal(json_string_value(json_object_get(kernel, "name")), settings[_i].kernel))
            bytes = figure(kernel, settings[_i].figure);
    }
    ck_assert_int_eq(bytes, settings[_i].bytes);
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *figures = tcase_create("figures");
    tcase_add_unchecked_fixture(figures, wl_tree_enter, wl_tree_leave);
    tcase_add_loop_test(figures, figures_match_ptxas, 0, G_N_ELEMENTS(files));
    tcase_add_loop_test(figures, flags_change_figures, 0, G_N_ELEMENTS(settings));
    Suite *suite = suite_create("resources");
    suite_add_tcase(suite, figures);
    return suite;
}
