#include "cli/console.h"

#include "report/output.h"

#include <errno.h>
#include <stdio.h>

/* Of whether each text is for standard error, and the text. NULL while none is kept. */
static GVariantBuilder *transcript;

static void transcribe(gboolean is_aside, const GString *text)
{
    if (transcript)
        g_variant_builder_add(
            transcript, "(b@ay)", is_aside,
            g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, text->str, text->len, 1));
}

void wl_console_begin_transcript(void)
{
    transcript = g_variant_builder_new(G_VARIANT_TYPE("a(bay)"));
}

GVariant *wl_console_end_transcript(void)
{
    g_autoptr(GVariantBuilder) builder = g_steal_pointer(&transcript);
    return g_variant_builder_end(builder);
}

WlExit wl_console_replay(GVariant *texts, WlExit status)
{
    for (gsize i = 0; i < g_variant_n_children(texts); i++) {
        gboolean is_aside;
        g_autoptr(GVariant) bytes = NULL;
        g_variant_get_child(texts, i, "(b@ay)", &is_aside, &bytes);
        g_autoptr(GString) text =
            g_string_new_len(g_variant_get_data(bytes), (gssize)g_variant_get_size(bytes));
        if (is_aside)
            wl_console_print_aside(text);
        else
            status = wl_console_print(text, status);
    }
    return status;
}

void wl_console_print_aside(const GString *text)
{
    transcribe(TRUE, text);
    (void)fputs(text->str, stderr);
}

WlExit wl_console_print(const GString *text, WlExit status)
{
    transcribe(FALSE, text);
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
    wl_console_print_aside(g_string_append_c(line, '\n'));
}

WlExit wl_console_fail(const GError *error)
{
    wl_console_say("%s", error->message);
    return WL_EXIT_FAILURE;
}
