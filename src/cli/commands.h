/* The commands. Each has a file and a row in main.c; `argv` starts at the command's name. */
#pragma once

typedef enum {
    WL_EXIT_CLEAN,
    WL_EXIT_FINDINGS,
    WL_EXIT_FAILURE,
} WlExit;

WlExit wl_command_check(char **argv);
WlExit wl_command_init(char **argv);
WlExit wl_command_report(char **argv);
WlExit wl_command_limits(char **argv);
WlExit wl_command_occupancy(char **argv);
WlExit wl_command_targets(char **argv);
WlExit wl_command_rules(char **argv);
WlExit wl_command_explain(char **argv);
WlExit wl_command_lsp(char **argv);
