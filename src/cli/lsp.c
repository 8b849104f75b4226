#include "cli/arguments.h"
#include "cli/console.h"
#include "lsp/server.h"

#include <unistd.h>

WlExit wl_command_lsp(char **argv)
{
    gboolean stdio = FALSE;
    int client = 0;
    const GOptionEntry entries[] = {
        /* The server needs no watch on the editor's process: it ends with its standard input. */
        {"clientProcessId", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_INT, &client, NULL, NULL},
        {"stdio", 0, 0, G_OPTION_ARG_NONE, &stdio, "Changes nothing; some editors pass it", NULL},
        G_OPTION_ENTRY_NULL,
    };
    const WlSyntax syntax = {
        .summary = "Serve the Language Server Protocol on standard input and output.",
        .groups = WL_TAKES_TARGETS | WL_TAKES_SOURCES | WL_TAKES_RULES,
        .sections = (const WlOptionSection[]){{"Protocol", entries}, {0}},
    };
    g_auto(WlArguments) arguments = {0};
    g_autoptr(GError) error = NULL;
    if (!wl_arguments_parse(&arguments, &syntax, argv, &error))
        return wl_console_fail(error);
    /* So that a bad option is refused now, not at each edit. */
    g_autoptr(WlProject) project =
        wl_project_new(&arguments.options, wl_rule_catalogue(), NULL, NULL, &error);
    const WlSettings *settings = project ? wl_project_settings(project, "/", &error) : NULL;
    if (!settings)
        return wl_console_fail(error);
    arguments.session.jobs = settings->jobs;
    arguments.session.no_cache = settings->no_cache;
    g_autoptr(WlSession) session = wl_session_new(&arguments.session);
    const gboolean orderly =
        wl_lsp_serve(&arguments.options, session, STDIN_FILENO, STDOUT_FILENO, &error);
    /* The protocol asks for status 1 after an exit without a shutdown. */
    return error ? wl_console_fail(error) : orderly ? WL_EXIT_CLEAN : WL_EXIT_FINDINGS;
}
