/* `warplint check`. */
#include "base/error.h"
#include "base/journal.h"
#include "base/paths.h"
#include "cli/console.h"
#include "cli/fixing.h"
#include "cli/since.h"
#include "driver/coverage.h"
#include "driver/scope.h"
#include "gate/baseline.h"
#include "report/fix.h"

#include <unistd.h>

/* One fix can uncover or make room for another. */
#define MAX_FIX_ROUNDS 5

typedef struct {
    WlArguments arguments;
    char *since, *write_baseline;
    gboolean fix, diff, unsafe_fixes, no_baseline, statistics;

    WlFormat format;
    WlDriver *driver;
    WlRevision *revision;
    WlResults *results;
} Check;

static void check_clear(Check *check)
{
    wl_results_free(check->results);
    wl_revision_free(check->revision);
    wl_driver_free(check->driver);
    wl_arguments_clear(&check->arguments);
    g_free(check->since);
    g_free(check->write_baseline);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Check, check_clear)

static gboolean parse(Check *check, char **argv, GError **error)
{
    WlArguments *arguments = &check->arguments;
    const GOptionEntry rules[] = {
        {"fail-on", 0, 0, G_OPTION_ARG_FILENAME, &arguments->options.fail_on,
         "error, warning (the default) or never", "LEVEL"},
        {"fail-on-unchecked", 0, 0, G_OPTION_ARG_FILENAME_ARRAY,
         &arguments->options.fail_on_unchecked, "Fail on these gaps in coverage, or on all",
         "KINDS"},
        {0},
    };
    const GOptionEntry gate[] = {
        {"no-baseline", 0, 0, G_OPTION_ARG_NONE, &check->no_baseline,
         "Ignore the configured baseline", NULL},
        {"write-baseline", 0, 0, G_OPTION_ARG_FILENAME, &check->write_baseline,
         "Store the findings, to accept them for now", "FILE"},
        {"since", 0, 0, G_OPTION_ARG_FILENAME, &check->since,
         "Report only what is new against a git revision", "REV"},
        {0},
    };
    const GOptionEntry fixes[] = {
        {"fix", 0, 0, G_OPTION_ARG_NONE, &check->fix, "Apply the fixes that are certainly safe",
         NULL},
        {"diff", 0, 0, G_OPTION_ARG_NONE, &check->diff, "Print them as a diff instead", NULL},
        {"unsafe-fixes", 0, 0, G_OPTION_ARG_NONE, &check->unsafe_fixes,
         "Take the suggested edits too", NULL},
        {0},
    };
    const GOptionEntry output[] = {
        {"statistics", 0, 0, G_OPTION_ARG_NONE, &check->statistics,
         "Count the findings of each rule instead", NULL},
        {"quiet", 'q', 0, G_OPTION_ARG_NONE, &arguments->quiet, "Print only findings and failures",
         NULL},
        {0},
    };
    const GOptionEntry sources[] = {
        {"affected", 0, 0, G_OPTION_ARG_NONE, &arguments->options.affected,
         "Also check what the files call or configure", NULL},
        {0},
    };
    const WlOptionSection sections[] = {{"Rules", rules},     {"Only new findings", gate},
                                        {"Fixes", fixes},     {"Output", output},
                                        {"Sources", sources}, {0}};
    const WlSyntax syntax = {"[PATH...]", "Report faults in the CUDA launches of files or folders.",
                             WL_TAKES_FORMAT | WL_TAKES_TARGETS | WL_TAKES_SOURCES | WL_TAKES_RULES,
                             sections};
    if (!wl_arguments_parse(&check->arguments, &syntax, argv, error))
        return FALSE;
    if (check->write_baseline && (check->since || check->fix || check->diff)) {
        g_set_error_literal(error, WL_ERROR, WL_ERROR_USAGE,
                            "--write-baseline stores every finding as it is, so it cannot go with "
                            "--since, --fix or --diff");
        return FALSE;
    }
    return TRUE;
}

static gboolean prepare(Check *check, GError **error)
{
    WlDriver *driver = check->driver = wl_driver_new(&check->arguments, error);
    if (!driver || (driver->settings->format &&
                    !wl_format_parse(driver->settings->format, &check->format, error)))
        return FALSE;
    if (check->statistics && check->format != WL_FORMAT_CONCISE &&
        !wl_format_parse_tabular(driver->settings->format, &check->format, error)) {
        g_prefix_error(error, "--statistics: ");
        return FALSE;
    }
    if (check->since || check->fix || check->write_baseline)
        wl_journal_abandon();
    if (check->since)
        check->revision = wl_revision_open(driver->root, check->since, error);
    return !check->since || check->revision;
}

/* Sets `results` to what is new. */
static gboolean find(Check *check, GError **error)
{
    WlDriver *driver = check->driver;
    check->results = wl_driver_run(driver, &driver->request, error);
    const char *baseline =
        check->no_baseline || check->write_baseline ? NULL : driver->settings->baseline;
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    if (!check->results ||
        (baseline && !wl_baseline_match(baseline, check->results, known, error)) ||
        (check->revision &&
         !wl_compare_with_revision(driver, check->revision, check->results, known, error)))
        return FALSE;
    wl_results_drop_known(check->results, known);
    wl_confine_edits(driver, check->results);
    return !(check->fix || check->diff) || check->unsafe_fixes ||
           wl_try_edits(driver, check->results, error);
}

static guint apply_fixes(Check *check, GPtrArray *failures)
{
    const char *path = check->driver->stdin_path;
    g_autoptr(GPtrArray) findings = wl_findings_to_fix(check->results, check->unsafe_fixes);
    if (!path)
        return wl_fix_apply(findings, check->results->sources, failures);
    guint fixed = 0;
    GHashTable *unsaved = check->driver->request.unsaved;
    GString *text = wl_fix_text(findings, path, g_hash_table_lookup(unsaved, path), &fixed);
    g_hash_table_insert(unsaved, g_strdup(path), g_string_free_to_bytes(text));
    return fixed;
}

/* Leaves in `results` what remains afterwards. */
static gboolean fix(Check *check, GError **error)
{
    g_autoptr(GPtrArray) failures = g_ptr_array_new_with_free_func(g_free);
    guint total = 0;
    for (guint round = 0; round < MAX_FIX_ROUNDS && failures->len == 0; round++) {
        const guint fixed = apply_fixes(check, failures);
        if (fixed == 0)
            break;
        total += fixed;
        g_clear_pointer(&check->results, wl_results_free);
        if (!wl_driver_reload(check->driver, error) || !find(check, error))
            return FALSE;
    }
    g_ptr_array_extend_and_steal(check->results->failures, g_steal_pointer(&failures));
    if (total > 0 && !check->arguments.quiet)
        wl_console_say("fixed %u finding%s", total, total == 1 ? "" : "s");
    return TRUE;
}

static WlOutput output_on(const Check *check, int descriptor)
{
    WlOutput output = wl_output_for(descriptor, check->arguments.colour);
    output.root = check->driver->root;
    return output;
}

static WlExit say_shortfalls(const Check *check)
{
    g_autoptr(GPtrArray) shortfalls =
        wl_coverage_shortfalls(check->results, check->driver->request.project);
    for (guint i = 0; i < shortfalls->len; i++) {
        const WlOmission *shortfall = shortfalls->pdata[i];
        g_autofree char *file = wl_display_path(shortfall->where.file);
        wl_console_say("%s:%u: unchecked (%s): %s", file, shortfall->where.line,
                       wl_coverage_names[shortfall->kind], shortfall->text);
    }
    return shortfalls->len ? WL_EXIT_FINDINGS : WL_EXIT_CLEAN;
}

/* Says all that belongs on standard error, and gives the worse of `status` and the run's own. */
static WlExit close_run(const Check *check, WlExit status)
{
    if (check->arguments.quiet)
        g_ptr_array_set_size(check->results->notes, 0);
    const WlExit problems = wl_driver_say_problems(check->results);
    const WlExit shortfalls = check->write_baseline ? WL_EXIT_CLEAN : say_shortfalls(check);
    const WlOutput output = output_on(check, STDERR_FILENO);
    g_autoptr(GString) line = g_string_new(NULL);
    wl_print_closing_line(line, check->results, &output);
    wl_print_coverage_line(line, check->results);
    if (!check->arguments.quiet)
        wl_console_print_aside(line);
    return MAX(status, MAX(problems, shortfalls));
}

static WlExit print_diff(const Check *check)
{
    const WlOutput output = output_on(check, STDOUT_FILENO);
    g_autoptr(GString) diff = g_string_new(NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GPtrArray) findings = wl_findings_to_fix(check->results, check->unsafe_fixes);
    wl_fix_diff(diff, findings, check->results->sources, check->results->failures);
    wl_print_diff(text, diff, &output);
    const gboolean fails =
        diff->len > 0 || wl_findings_fail(check->driver->request.project, check->results->findings);
    return wl_console_print(text, fails ? WL_EXIT_FINDINGS : WL_EXIT_CLEAN);
}

static WlExit print_findings(const Check *check)
{
    /* The fixed text of standard input takes standard output, so its findings step aside. */
    const char *piped = check->fix ? check->driver->stdin_path : NULL;
    const WlOutput output = output_on(check, piped ? STDERR_FILENO : STDOUT_FILENO);
    g_autoptr(GString) text = g_string_new(NULL);
    if (check->statistics)
        wl_print_statistics(text, check->results, check->format, &output);
    else
        wl_print_findings(text, check->results, check->format, &output);
    if (piped) {
        gsize size;
        const char *fixed = g_bytes_get_data(wl_results_source(check->results, piped), &size);
        wl_console_print_aside(text);
        g_string_append_len(g_string_truncate(text, 0), fixed, (gssize)size);
    }
    g_autoptr(GError) error = NULL;
    if (check->format == WL_FORMAT_GITHUB &&
        !wl_write_step_summary(check->results, &output, &error))
        g_ptr_array_add(check->results->failures, g_strdup(error->message));
    const gboolean fails =
        wl_findings_fail(check->driver->request.project, check->results->findings);
    return wl_console_print(text, fails ? WL_EXIT_FINDINGS : WL_EXIT_CLEAN);
}

static WlExit write_baseline(const Check *check)
{
    g_autoptr(GError) error = NULL;
    if (!wl_baseline_write(check->write_baseline, check->results, &error))
        return wl_console_fail(error);
    if (!check->arguments.quiet)
        wl_console_say("wrote %s", check->write_baseline);
    return WL_EXIT_CLEAN;
}

WlExit wl_command_check(char **argv)
{
    g_autoptr(GError) error = NULL;
    g_auto(Check) check = {0};
    if (!parse(&check, argv, &error) || !prepare(&check, &error) || !find(&check, &error) ||
        (check.fix && !check.diff && !fix(&check, &error)))
        return wl_console_fail(error);
    if (check.write_baseline)
        return close_run(&check, write_baseline(&check));
    return close_run(&check, check.diff ? print_diff(&check) : print_findings(&check));
}
