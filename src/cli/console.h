/* Standard output and standard error. */
#pragma once

#include "cli/commands.h"

#include <glib.h>

/* Writes to standard output. Returns `status`, or WL_EXIT_FAILURE if the text was lost. */
WlExit wl_console_print(const GString *text, WlExit status);

/* One line on standard error, after the program's name. What it holds cannot steer a terminal. */
void wl_console_say(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Says the error, and returns WL_EXIT_FAILURE. */
WlExit wl_console_fail(const GError *error);
