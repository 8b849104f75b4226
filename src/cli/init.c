/* `warplint init`. */
#include "base/paths.h"
#include "cli/console.h"
#include "cli/driver.h"
#include "gate/baseline.h"
#include "report/escape.h"

#include <glib/gstdio.h>

#define CONFIGURATION ".warplint.yaml"
#define BASELINE ".warplint-baseline.json"

/* As in .pre-commit-hooks.yaml. */
#define HOOK_FILES                                                                                 \
    "(?i)(\\.(cu|cuh|hcu|c|cc|cpp|cxx|c\\+\\+|h|hh|hpp|hxx|h\\+\\+|inc|inl|ipp|tcc|tpp|cmake|mk)"  \
    "|(^|/)(\\.warplint[^/]*|CMakeLists\\.txt|(GNU)?makefile[^/]*|meson\\.build|setup\\.py))$"

static gboolean exists(const char *path)
{
    GStatBuf status;
    return g_lstat(path, &status) == 0;
}

/* JSON is YAML too. Takes `value`. */
static void append_setting(GString *out, const char *key, json_t *value)
{
    g_autoptr(json_t) owned = value;
    g_autofree char *text = json_dumps(owned, JSON_ENCODE_ANY);
    g_string_append_printf(out, "%s: %s\n", key, text);
}

static void append_one(GString *out, const char *key, const char *value)
{
    if (value)
        append_setting(out, key, wl_json_text(value));
}

/* Those of `values` that start with `prefix`, without it. */
static void append_list(GString *out, const char *key, char **values, const char *prefix)
{
    g_autoptr(json_t) list = json_array();
    for (; values && *values; values++) {
        if (g_str_has_prefix(*values, prefix))
            json_array_append_new(list, wl_json_text(*values + strlen(prefix)));
    }
    if (json_array_size(list) > 0)
        append_setting(out, key, g_steal_pointer(&list));
}

/* The options that shaped the baseline are kept, so that later runs find what it holds. */
static void append_options(GString *out, const WlOptions *options)
{
    append_list(out, "arch", options->archs, "");
    append_list(out, "gpu", options->gpus, "");
    append_list(out, "device", options->devices, "");
    append_list(out, "include-path", options->include_folders, "");
    append_list(out, "define-macro", options->macros, "-D");
    append_list(out, "undefine-macro", options->macros, "-U");
    append_one(out, "std", options->standard);
    append_one(out, "maxrregcount", options->max_registers);
    append_one(out, "default-stream", options->default_stream);
    append_one(out, "compile-commands", options->compile_commands);
    append_list(out, "exclude", options->exclude, "");
    if (options->no_toolkit)
        append_setting(out, "no-toolkit", json_true());
}

/* A line for each different choice. */
static void append_targets(GString *out, const WlResults *results)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < results->units->len; i++) {
        char *choice = wl_describe_targets(((const WlUnitResult *)results->units->pdata[i])->unit);
        if (g_hash_table_add(seen, choice)) {
            g_string_append(out, "Targets: ");
            wl_append_printable(out, choice);
            g_string_append_c(out, '\n');
        }
    }
}

/* Targets from build files are not copied, so that they follow those files. */
static gboolean write_configuration(const WlOptions *options, GError **error)
{
    g_autoptr(GString) text = g_string_new("# Keys are the long options of `warplint check`.\n"
                                           "version: 1\n"
                                           "baseline: " BASELINE "\n");
    append_options(text, options);
    if (!options->archs && !options->gpus && !options->devices)
        g_string_append(text, "\n# Targets come from the compile commands or the build files, "
                              "unless they are named here.\n"
                              "# arch: [sm_80, sm_90]\n"
                              "# gpu: [a100, rtx4090]\n");
    if (!options->exclude)
        g_string_append(text, "\n# exclude: [third_party/]\n");
    return g_file_set_contents(CONFIGURATION, text->str, (gssize)text->len, error);
}

static gboolean write_files(GString *out, const WlDriver *driver, WlResults *results,
                            GError **error)
{
    const gboolean configured = exists(CONFIGURATION);
    const gboolean has_baseline = configured && driver->settings->baseline;
    g_autofree char *baseline =
        has_baseline ? wl_display_path(driver->settings->baseline) : g_strdup(BASELINE);
    g_autofree char *shown = wl_printable(baseline);
    if (exists(baseline)) {
        g_string_append_printf(out, "Kept %s, which exists.\n", shown);
    } else if (has_baseline && !g_str_equal(baseline, BASELINE)) {
        /* The checked tree does not get to choose where we write. */
        g_string_append_printf(out, "To make %s, run warplint --write-baseline with that name.\n",
                               shown);
    } else if (wl_baseline_write(baseline, results, error)) {
        g_string_append_printf(out, "Wrote %s, which accepts today's %u finding%s.\n", shown,
                               results->findings->len, results->findings->len == 1 ? "" : "s");
    } else {
        return FALSE;
    }
    if (!configured && !write_configuration(&driver->arguments->options, error))
        return FALSE;
    g_string_append(out, !configured    ? "Wrote " CONFIGURATION ".\n"
                         : has_baseline ? "Kept " CONFIGURATION ", which exists.\n"
                                        : "Kept " CONFIGURATION ", which exists; add to it:\n\n"
                                          "baseline: " BASELINE "\n");
    return TRUE;
}

WlExit wl_command_init(char **argv)
{
    static const WlSyntax syntax = {
        .summary = "Write " CONFIGURATION " and a baseline in the working folder. "
                   "Nothing is overwritten.",
        .groups = WL_TAKES_TARGETS | WL_TAKES_SOURCES,
    };
    g_autoptr(GError) error = NULL;
    g_auto(WlArguments) arguments = {0};
    if (!wl_arguments_parse(&arguments, &syntax, argv, &error))
        return wl_console_fail(error);
    g_autoptr(WlDriver) driver = wl_driver_new(&arguments, &error);
    if (!driver)
        return wl_console_fail(error);
    if (driver->settings->configuration && !exists(CONFIGURATION)) {
        wl_console_say("%s already configures this folder; run warplint init beside it",
                       driver->settings->configuration);
        return WL_EXIT_FAILURE;
    }
    g_autoptr(WlResults) results = wl_driver_run(driver, &driver->request, &error);
    if (!results)
        return wl_console_fail(error);

    g_autoptr(GString) text = g_string_new(NULL);
    append_targets(text, results);
    if (!write_files(text, driver, results, &error))
        return wl_console_fail(error);
    g_string_append(text, "\nTo check each commit, add to the repos of .pre-commit-config.yaml:\n\n"
                          "  - repo: local\n"
                          "    hooks:\n"
                          "      - id: warplint\n"
                          "        name: warplint\n"
                          "        entry: warplint check --affected\n"
                          "        language: system\n"
                          "        files: '" HOOK_FILES "'\n"
                          "        require_serial: true\n");
    return wl_console_print(text, wl_driver_say_problems(results));
}
