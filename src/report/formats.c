#include "report/formats.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/spelling.h"
#include "report/escape.h"

#include <sys/ioctl.h>
#include <unistd.h>

static const char *const names[] = {"text",   "concise", "json",     "sarif",
                                    "github", "gitlab",  "markdown", NULL};

static WlPrinter *const printers[] = {wl_print_text,    wl_print_concise, wl_print_json,
                                      wl_print_sarif,   wl_print_github,  wl_print_gitlab,
                                      wl_print_markdown};

gboolean wl_format_parse(const char *name, WlFormat *format, GError **error)
{
    for (guint i = 0; names[i]; i++) {
        if (g_ascii_strcasecmp(name, names[i]) == 0) {
            *format = i;
            return TRUE;
        }
    }
    g_autofree char *hint = wl_spelling_hint(name, names);
    g_autofree char *all = g_strjoinv(", ", (GStrv)names);
    g_set_error(error, WL_ERROR, WL_ERROR_USAGE, "unknown format '%s'%s%s", name,
                *hint ? hint : "; use one of ", *hint ? "" : all);
    return FALSE;
}

gboolean wl_format_parse_tabular(const char *name, WlFormat *format, GError **error)
{
    *format = WL_FORMAT_TEXT;
    if (name && !wl_format_parse(name, format, error))
        return FALSE;
    if (*format == WL_FORMAT_TEXT || *format == WL_FORMAT_JSON || *format == WL_FORMAT_MARKDOWN)
        return TRUE;
    g_set_error(error, WL_ERROR, WL_ERROR_USAGE,
                "format '%s' is for findings; use text, json or markdown", name);
    return FALSE;
}

WlOutput wl_output_for(int descriptor, WlColourChoice colour)
{
    const char *no_colour = g_getenv("NO_COLOR");
    /* Emacs compiles on a dumb terminal, and reads the output as it would a pipe's. */
    WlOutput output = {.terminal = isatty(descriptor) && g_strcmp0(g_getenv("TERM"), "dumb") != 0};
    output.colour = colour == WL_COLOUR_ALWAYS ||
                    (colour == WL_COLOUR_AUTO && output.terminal && !(no_colour && *no_colour));
    struct winsize size;
    if (output.terminal && ioctl(descriptor, TIOCGWINSZ, &size) == 0)
        output.width = size.ws_col;
    return output;
}

void wl_print_findings(GString *out, const WlResults *results, WlFormat format,
                       const WlOutput *output)
{
    printers[format](out, results, output);
}

const char *wl_level_word(WlLevel level)
{
    return level == WL_LEVEL_ADVICE ? "note" : wl_level_name(level);
}

static gint worst_first(gconstpointer a, gconstpointer b)
{
    return (gint)(*(WlFinding *const *)b)->level - (gint)(*(WlFinding *const *)a)->level;
}

GPtrArray *wl_findings_worst_first(const WlResults *results)
{
    GPtrArray *sorted = g_ptr_array_new();
    g_ptr_array_extend(sorted, results->findings, NULL, NULL);
    g_ptr_array_sort(sorted, worst_first);
    return sorted;
}

char *wl_finding_story(const WlFinding *finding, const WlOutput *output)
{
    GString *story = g_string_new(NULL);
    wl_append_printable(story, finding->message);
    for (guint i = 0; i < finding->notes->len; i++) {
        const WlNote *note = finding->notes->pdata[i];
        g_autofree char *path = wl_relative_path(note->where.file, output->root);
        g_string_append_c(story, '\n');
        wl_append_printable(story, path);
        g_string_append_printf(story, ":%u: ", note->where.line);
        wl_append_printable(story, note->message);
    }
    return g_string_free(story, FALSE);
}

static char *identity_of(const WlFinding *finding, WlSources *sources, const char *root)
{
    g_autofree char *path = wl_relative_path(finding->where.file, root);
    g_autofree char *line =
        wl_lines_text(wl_lines_of(sources, finding->where.file), finding->where.line);
    g_auto(GStrv) words = g_strsplit_set(line, " \t", -1);
    g_autofree char *code = g_strjoinv("", words);
    return g_strjoin("\n", finding->rule, path, code, finding->function, NULL);
}

GHashTable *wl_fingerprints(const WlResults *results, WlSources *sources, const char *root)
{
    GHashTable *fingerprints = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) copies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < results->findings->len; i++) {
        WlFinding *finding = results->findings->pdata[i];
        char *identity = identity_of(finding, sources, root);
        const guint copy = GPOINTER_TO_UINT(g_hash_table_lookup(copies, identity)) + 1;
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
        g_hash_table_insert(fingerprints, finding, g_strdup_printf("%.32s:%u", digest, copy));
        g_hash_table_replace(copies, identity, GUINT_TO_POINTER(copy));
    }
    return fingerprints;
}
