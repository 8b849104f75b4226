/* Findings as Markdown, for a comment on a pull request or a job's summary. */
#include "base/error.h"
#include "base/journal.h"
#include "base/paths.h"
#include "report/escape.h"
#include "report/formats.h"
#include "report/style.h"

#include <errno.h>
#include <stdio.h>

/* GitHub drops a step's summary of more than 1 MiB; the rest is room for other writers. */
enum {
    STEP_SUMMARY_BYTES = 900 * 1024
};

static void append_place(GString *out, const WlLocation *where, const WlOutput *output)
{
    g_autofree char *path = wl_relative_path(where->file, output->root);
    wl_append_markdown(out, path);
    g_string_append_printf(out, ":%u", where->line);
}

static void append_finding(GString *out, const WlFinding *finding, const WlOutput *output)
{
    g_string_append_printf(out, "| %s | `%s` | ", wl_level_name(finding->level), finding->rule);
    append_place(out, &finding->where, output);
    g_string_append(out, " | ");
    wl_append_markdown(out, finding->message);
    for (guint i = 0; i < finding->notes->len; i++) {
        const WlNote *note = finding->notes->pdata[i];
        g_string_append(out, "<br>&bull; ");
        if (note->where.line != finding->where.line ||
            strcmp(note->where.file, finding->where.file) != 0) {
            append_place(out, &note->where, output);
            g_string_append(out, ": ");
        }
        wl_append_markdown(out, note->message);
    }
    g_string_append(out, " |\n");
}

static void append_summary(GString *out, const WlResults *results, const WlOutput *output,
                           gsize most_bytes)
{
    g_autoptr(GString) closing = g_string_new(NULL);
    wl_print_closing_line(closing, results, &(WlOutput){0});
    g_string_append(out, "## warplint\n\n");
    wl_append_markdown(out, g_strchomp(closing->str));
    wl_print_coverage_line(g_string_truncate(closing, 0), results);
    g_string_append(out, "\n\n");
    wl_append_markdown(out, g_strchomp(closing->str));
    g_string_append(out, "\n");

    for (guint i = 0; i < results->failures->len && out->len < most_bytes; i++) {
        g_string_append(out, i ? "- Failed: " : "\n- Failed: ");
        wl_append_markdown(out, results->failures->pdata[i]);
        g_string_append_c(out, '\n');
    }
    g_autoptr(GPtrArray) findings = wl_findings_worst_first(results);
    if (findings->len)
        g_string_append(out, "\n| Level | Rule | Place | Finding |\n|---|---|---|---|\n");
    for (guint i = 0; i < findings->len; i++) {
        const gsize before = out->len;
        append_finding(out, findings->pdata[i], output);
        if (out->len > most_bytes) {
            g_string_append_printf(g_string_truncate(out, before), "\nThe log has %s.\n",
                                   wl_count(findings->len - i, "more finding").text);
            break;
        }
    }
}

void wl_print_markdown(GString *out, const WlResults *results, const WlOutput *output)
{
    append_summary(out, results, output, G_MAXSIZE);
}

gboolean wl_write_step_summary(const WlResults *results, const WlOutput *output, GError **error)
{
    const char *path = g_getenv("GITHUB_STEP_SUMMARY");
    if (!path || !*path)
        return TRUE;
    wl_journal_abandon();
    g_autoptr(GString) summary = g_string_new("\n");
    append_summary(summary, results, output, STEP_SUMMARY_BYTES);
    FILE *file = fopen(path, "ae");
    const gboolean written = file && fputs(summary->str, file) != EOF;
    if (file && fclose(file) == 0 && written)
        return TRUE;
    g_set_error(error, WL_ERROR, WL_ERROR_SYSTEM, "%s: cannot write the step summary: %s", path,
                g_strerror(errno));
    return FALSE;
}
