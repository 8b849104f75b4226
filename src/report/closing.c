/* The line that sums up a run. */
#include "base/paths.h"
#include "report/escape.h"
#include "report/formats.h"
#include "report/style.h"

enum {
    MOST_GROUPS = 3
};

static void append_counts(GString *out, const WlResults *results, const WlOutput *output)
{
    guint by_level[WL_LEVEL_ERROR + 1] = {0}, fixable = 0, suggested = 0;
    for (guint i = 0; i < results->findings->len; i++) {
        const WlFinding *finding = results->findings->pdata[i];
        by_level[finding->level]++;
        fixable += wl_finding_has_safe_fix(finding);
        suggested += finding->edits->len > 0 && !finding->edits_are_safe;
    }
    const char *separator = "";
    for (int level = WL_LEVEL_ERROR; level >= 0; level--) {
        if (!by_level[level])
            continue;
        g_string_append(out, separator);
        g_autofree char *count =
            level == WL_LEVEL_ADVICE
                ? g_strconcat(wl_count(by_level[level], "piece").text, " of advice", NULL)
                : g_strdup(wl_count(by_level[level], wl_level_word(level)).text);
        wl_append_styled(out, output, wl_level_style(level), count);
        separator = ", ";
    }
    if (results->findings->len == 0)
        wl_append_styled(out, output, results->failures->len ? WL_STYLE_PLAIN : WL_STYLE_GREEN,
                         results->known ? "No new findings" : "No findings");
    if (results->known)
        g_string_append_printf(out, " (%s known)", wl_figure(results->known).text);
    if (fixable)
        g_string_append_printf(out, " (%s fixable with --fix)", wl_figure(fixable).text);
    if (suggested)
        g_string_append_printf(out, " (%s; see --diff --unsafe-fixes)",
                               wl_count(suggested, "suggested edit").text);
}

char *wl_describe_targets(const WlUnit *unit)
{
    if (unit->target_origin == WL_TARGETS_DEFAULT)
        return g_strdup("every capability from 7.5 on (none was named; see --arch)");
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < unit->targets->len; i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "",
                               g_array_index(unit->targets, WlTarget, i).name);
    static const char *const origins[] = {
        [WL_TARGETS_BUILD_LOG] = "the build log",
        [WL_TARGETS_BUILD_FILE] = "a build file",
        [WL_TARGETS_COMPILE_COMMAND] = "the compile commands",
        [WL_TARGETS_CONFIGURATION] = ".warplint.yaml",
        [WL_TARGETS_OPTIONS] = "the command line",
    };
    g_autofree char *file = unit->target_file ? wl_display_path(unit->target_file) : NULL;
    g_string_append_printf(text, " (from %s)", file ? file : origins[unit->target_origin]);
    return g_string_free(text, FALSE);
}

static void append_targets(GString *out, const WlResults *results)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < results->units->len; i++) {
        const WlUnitResult *result = results->units->pdata[i];
        char *group = wl_describe_targets(result->unit);
        if (g_hash_table_add(seen, group) && g_hash_table_size(seen) <= MOST_GROUPS) {
            g_string_append(out, i ? "; " : " Targets: ");
            wl_append_printable(out, group);
        }
    }
    const guint groups = g_hash_table_size(seen);
    if (groups > MOST_GROUPS)
        g_string_append_printf(out, "; and %s (see --verbose)",
                               wl_count(groups - MOST_GROUPS, "other choice").text);
    if (groups)
        g_string_append_c(out, '.');
}

void wl_print_closing_line(GString *out, const WlResults *results, const WlOutput *output)
{
    append_counts(out, results, output);
    g_string_append_printf(out, " in %s (%s, %s", wl_count(results->files, "file").text,
                           wl_count(results->kernels, "kernel").text,
                           wl_count(results->launches, "launch").text);
    if (results->not_analysed)
        g_string_append_printf(out, ", %s not analysed", wl_figure(results->not_analysed).text);
    g_string_append_c(out, ')');
    if (results->failures->len) {
        g_string_append(out, ", but the run had ");
        wl_append_styled(out, output, WL_STYLE_RED,
                         wl_count(results->failures->len, "failure").text);
    }
    g_string_append_c(out, '.');
    append_targets(out, results);
    g_string_append_c(out, '\n');
}
