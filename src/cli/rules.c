/* `warplint rules` and `warplint explain`. */
#include "base/spelling.h"
#include "cli/arguments.h"
#include "cli/console.h"
#include "report/listings.h"

#include <unistd.h>

WlExit wl_command_rules(char **argv)
{
    static const WlSyntax syntax = {
        .summary = "List the rules.",
        .groups = WL_TAKES_TABLES,
    };
    g_auto(WlArguments) arguments = {0};
    g_autoptr(GError) error = NULL;
    if (!wl_arguments_parse(&arguments, &syntax, argv, &error))
        return wl_console_fail(error);
    g_autoptr(GString) text = g_string_new(NULL);
    const WlOutput output = wl_output_for(STDOUT_FILENO, arguments.colour);
    wl_print_rules(text, arguments.table_format, &output);
    return wl_console_print(text, WL_EXIT_CLEAN);
}

static void say_unknown(const char *id)
{
    g_autofree char *hint = wl_spelling_hint(id, wl_rule_catalogue()->ids);
    wl_console_say("unknown rule '%s'%s", id, *hint ? hint : "; `warplint rules` lists them");
}

WlExit wl_command_explain(char **argv)
{
    static const WlSyntax syntax = {
        .operands = "RULE...",
        .summary = "Show a rule's reason, examples and cure.",
    };
    g_auto(WlArguments) arguments = {0};
    g_autoptr(GError) error = NULL;
    if (!wl_arguments_parse(&arguments, &syntax, argv, &error))
        return wl_console_fail(error);
    if (!*arguments.operands) {
        wl_console_say("name a rule to explain; `warplint rules` lists them");
        return WL_EXIT_FAILURE;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    const WlOutput output = wl_output_for(STDOUT_FILENO, WL_COLOUR_AUTO);
    WlExit status = WL_EXIT_CLEAN;
    for (char **id = arguments.operands; *id; id++) {
        const int rule = wl_rule_find(*id);
        if (rule < 0) {
            say_unknown(*id);
            status = WL_EXIT_FAILURE;
            continue;
        }
        g_string_append(text, text->len ? "\n" : "");
        wl_print_rule_page(text, wl_rule_at(rule), &output);
    }
    return wl_console_print(text, status);
}
