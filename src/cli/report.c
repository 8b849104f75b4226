#include "report/report.h"
#include "cli/console.h"
#include "cli/driver.h"

#include <unistd.h>

static const WlSyntax syntax = {
    .operands = "[PATH...]",
    .summary = "List every kernel and launch with its memory, shape and occupancy.",
    .formats = WL_TABULAR_FORMATS,
    .groups = WL_TAKES_FORMAT | WL_TAKES_TARGETS | WL_TAKES_SOURCES,
};

WlExit wl_command_report(char **argv)
{
    g_auto(WlArguments) arguments = {0};
    g_autoptr(GError) error = NULL;
    WlFormat format;
    if (!wl_arguments_parse(&arguments, &syntax, argv, &error) ||
        !wl_format_parse_tabular(arguments.options.format, &format, &error))
        return wl_console_fail(error);
    arguments.options.keeps_fragments = TRUE;
    g_autoptr(WlDriver) driver = wl_driver_new(&arguments, &error);
    if (!driver)
        return wl_console_fail(error);
    driver->request.facts_only = TRUE;
    driver->request.all_targets = format == WL_FORMAT_JSON;
    g_autoptr(WlResults) results = wl_driver_run(driver, &driver->request, &error);
    if (!results)
        return wl_console_fail(error);

    g_autoptr(GString) text = g_string_new(NULL);
    const WlOutput output = wl_output_for(STDOUT_FILENO, arguments.colour);
    if (format == WL_FORMAT_JSON)
        wl_print_report_json(text, results);
    else
        wl_print_report_tables(&(WlPage){text, &output, format == WL_FORMAT_MARKDOWN}, results);
    return wl_console_print(text, wl_driver_say_problems(results));
}
