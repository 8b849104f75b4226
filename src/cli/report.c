#include "report/report.h"
#include "base/regex.h"
#include "cli/console.h"
#include "cli/driver.h"

#include <unistd.h>

#define SORT_KEYS "file, occupancy, shared, local or registers"

/* As the user spelt it. */
typedef struct {
    char *sort, *kernel, *max_occupancy, *min_local;
} Choice;

static void clear_choice(Choice *choice)
{
    g_free(choice->sort);
    g_free(choice->kernel);
    g_free(choice->max_occupancy);
    g_free(choice->min_local);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Choice, clear_choice)

static gboolean parse_sort(const char *name, WlSortKey *key)
{
    static const char *const names[] = {"file", "occupancy", "shared", "local", "registers"};
    for (*key = 0; *key < G_N_ELEMENTS(names); ++*key)
        if (g_ascii_strcasecmp(name, names[*key]) == 0)
            return TRUE;
    return FALSE;
}

static gboolean parse_percent(const char *text, double *fraction)
{
    char *end;
    *fraction = g_ascii_strtod(text, &end) / 100;
    return (!*end || g_str_equal(end, "%")) && *fraction > 0 && *fraction <= 1;
}

static gboolean parse_choice(const Choice *choice, WlSelection *selection, GError **error)
{
    selection->kernel = choice->kernel;
    if (choice->sort && !parse_sort(choice->sort, &selection->sort))
        return wl_refuse_value(error, "--sort must be " SORT_KEYS, choice->sort);
    if (choice->kernel && !wl_regex_is_valid(choice->kernel))
        return wl_refuse_value(error, "--kernel must be a regular expression", choice->kernel);
    if (choice->max_occupancy && !parse_percent(choice->max_occupancy, &selection->max_occupancy))
        return wl_refuse_value(error, "--max-occupancy must be a percentage such as 50%",
                               choice->max_occupancy);
    if (choice->min_local && !g_ascii_string_to_signed(choice->min_local, 10, 0, G_MAXINT64,
                                                       &selection->min_local, NULL))
        return wl_refuse_value(error, "--min-local must be a number of bytes", choice->min_local);
    return TRUE;
}

static gboolean parse(WlArguments *arguments, Choice *choice, char **argv, GError **error)
{
    const GOptionEntry entries[] = {
        {"sort", 0, 0, G_OPTION_ARG_FILENAME, &choice->sort, SORT_KEYS, "KEY"},
        {"kernel", 0, 0, G_OPTION_ARG_FILENAME, &choice->kernel, "Only kernels whose name matches",
         "REGEX"},
        {"max-occupancy", 0, 0, G_OPTION_ARG_FILENAME, &choice->max_occupancy,
         "Only launches with at most this occupancy", "PERCENT"},
        {"min-local", 0, 0, G_OPTION_ARG_FILENAME, &choice->min_local,
         "Only kernels with this much local memory", "BYTES"},
        {0},
    };
    const WlSyntax syntax = {
        .operands = "[PATH...]",
        .summary = "List every kernel and launch with its memory, shape and occupancy.",
        .groups = WL_TAKES_TABLES | WL_TAKES_TARGETS | WL_TAKES_SOURCES,
        .sections = (const WlOptionSection[]){{"Rows", entries}, {0}},
    };
    return wl_arguments_parse(arguments, &syntax, argv, error);
}

WlExit wl_command_report(char **argv)
{
    g_auto(WlArguments) arguments = {0};
    g_auto(Choice) choice = {0};
    WlSelection selection = {0};
    g_autoptr(GError) error = NULL;
    if (!parse(&arguments, &choice, argv, &error) || !parse_choice(&choice, &selection, &error))
        return wl_console_fail(error);
    arguments.options.keeps_fragments = TRUE;
    g_autoptr(WlDriver) driver = wl_driver_new(&arguments, &error);
    if (!driver)
        return wl_console_fail(error);
    driver->request.facts_only = TRUE;
    driver->request.all_targets = arguments.table_format == WL_FORMAT_JSON;
    g_autoptr(WlResults) results = wl_driver_run(driver, &driver->request, &error);
    if (!results)
        return wl_console_fail(error);

    g_autoptr(GString) text = g_string_new(NULL);
    const WlOutput output = wl_output_for(STDOUT_FILENO, arguments.colour);
    if (arguments.table_format == WL_FORMAT_JSON)
        wl_print_report_json(text, results, &selection);
    else
        wl_print_report_tables(
            &(WlPage){text, &output, arguments.table_format == WL_FORMAT_MARKDOWN}, results,
            &selection);
    return wl_console_print(text, wl_driver_say_problems(results));
}
