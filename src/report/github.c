/* Findings as the workflow commands that make GitHub Actions annotate a pull request. */
#include "base/paths.h"
#include "report/escape.h"
#include "report/formats.h"

/* GitHub cuts a message at this many characters. */
enum {
    LONGEST_MESSAGE = 4096
};

static void append_encoded(GString *out, const char *text, const char *reserved)
{
    for (; *text; text++) {
        if (strchr(reserved, *text))
            g_string_append_printf(out, "%%%02X", (guchar)*text);
        else
            g_string_append_c(out, *text);
    }
}

static void print_annotation(GString *out, const WlFinding *finding, const WlOutput *output)
{
    const WlLocation *where = &finding->where;
    g_autofree char *path = wl_relative_path(where->file, output->root);
    g_autofree char *file = wl_printable(path);
    g_autofree char *story = wl_finding_story(finding, output);
    /* The job's log shows only the message, so that names the place too. */
    g_autofree char *message =
        g_strdup_printf("%s:%u:%u: %s", file, where->line, where->column, story);
    if (g_utf8_strlen(message, -1) > LONGEST_MESSAGE)
        *g_utf8_offset_to_pointer(message, LONGEST_MESSAGE) = '\0';

    g_string_append_printf(
        out,
        "::%s file=", finding->level == WL_LEVEL_ADVICE ? "notice" : wl_level_name(finding->level));
    append_encoded(out, file, "%:,");
    g_string_append_printf(out, ",line=%u,col=%u,title=warplint (%s)::", where->line, where->column,
                           finding->rule);
    append_encoded(out, message, "%\n");
    g_string_append_c(out, '\n');
}

void wl_print_github(GString *out, const WlResults *results, const WlOutput *output)
{
    g_autoptr(GPtrArray) findings = wl_findings_worst_first(results);
    for (guint i = 0; i < findings->len; i++)
        print_annotation(out, findings->pdata[i], output);
}
