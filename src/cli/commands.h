/* The commands. Each has a file and a row in main.c; `argv` starts at the command's name. */
#pragma once

typedef enum {
    WL_EXIT_CLEAN,
    WL_EXIT_FINDINGS,
    WL_EXIT_FAILURE,
} WlExit;

WlExit wl_command_check(char **argv);
WlExit wl_command_init(char **argv);
