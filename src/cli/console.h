/* Standard output and standard error. */
#pragma once

#include "cli/commands.h"

#include <glib.h>

/* Writes to standard output. Returns `status`, or WL_EXIT_FAILURE if the text was lost. */
WlExit wl_console_print(const GString *text, WlExit status);

/* Writes to standard error. */
void wl_console_print_aside(const GString *text);

/* One line on standard error, after the program's name. What it holds cannot steer a terminal. */
void wl_console_say(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Says the error, and returns WL_EXIT_FAILURE. */
WlExit wl_console_fail(const GError *error);

/* The second gives all that was written since the first, as a floating `a(bay)`. */
void wl_console_begin_transcript(void);
GVariant *wl_console_end_transcript(void);
/* Writes such a transcript again. Returns what wl_console_print() does. */
WlExit wl_console_replay(GVariant *texts, WlExit status);
