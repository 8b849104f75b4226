/* `warplint limits`. */

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/driver.h"
#include "report/formats.h"
#include "report/input_limits.h"

#include <unistd.h>

WlExit wl_command_limits(char **argv)
{
    g_auto(WlArguments) arguments = {0};
    g_autoptr(GError) error = NULL;
    const WlSyntax syntax = {
        .operands = "[PATH...]",
        .summary = "List the inputs from which each function's launches stop working.",
        .groups = WL_TAKES_TABLES | WL_TAKES_TARGETS | WL_TAKES_SOURCES,
        .sections = (const WlOptionSection[]){{0}},
    };
    g_autoptr(WlDriver) driver = wl_arguments_parse(&arguments, &syntax, argv, &error)
                                     ? wl_driver_new(&arguments, &error)
                                     : NULL;
    if (!driver)
        return wl_console_fail(error);
    driver->request.facts_only = TRUE;
    g_autoptr(WlResults) results = wl_driver_run(driver, &driver->request, &error);
    if (!results)
        return wl_console_fail(error);

    g_autoptr(GArray) rows = wl_limit_rows(results);
    g_autoptr(GString) text = g_string_new(NULL);
    const WlOutput output = wl_output_for(STDOUT_FILENO, arguments.colour);
    if (arguments.table_format == WL_FORMAT_JSON)
        wl_print_limit_json(text, rows, results);
    else
        wl_print_limit_table(&(WlPage){text, &output, arguments.table_format == WL_FORMAT_MARKDOWN},
                             rows);
    /* A list that leaves code out must say so. */
    if (results->not_analysed > 0)
        wl_console_say("note: %u place%s could not be analysed; warplint check names them",
                       results->not_analysed, results->not_analysed == 1 ? "" : "s");
    return wl_console_print(text, wl_driver_say_problems(results));
}
