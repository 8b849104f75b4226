#include "cli/console.h"

#include "report/output.h"

#include <errno.h>
#include <stdio.h>

WlExit wl_console_print(const GString *text, WlExit status)
{
    /* A reader that left, as `head` does, has had all that it wanted. */
    if ((fwrite(text->str, 1, text->len, stdout) == text->len && fflush(stdout) == 0) ||
        errno == EPIPE)
        return status;
    wl_console_say("cannot write the output: %s", g_strerror(errno));
    return WL_EXIT_FAILURE;
}

/* The library names files by their absolute paths. */
static void shorten_paths(GString *line)
{
    g_autofree char *working = realpath(".", NULL);
    if (!working || g_str_equal(working, "/"))
        return;
    g_autofree char *prefix = g_strconcat(" ", working, "/", NULL);
    g_string_replace(line, prefix, " ", 0);
}

void wl_console_say(const char *format, ...)
{
    g_autoptr(GString) text = g_string_new("warplint: ");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(text, format, arguments);
    va_end(arguments);
    shorten_paths(text);

    g_autoptr(GString) line = g_string_new(NULL);
    wl_append_printable(line, text->str);
    (void)fputs(g_string_append_c(line, '\n')->str, stderr);
}

WlExit wl_console_fail(const GError *error)
{
    wl_console_say("%s", error->message);
    return WL_EXIT_FAILURE;
}
