/* The findings of a run, counted by rule and level. */
#include "report/escape.h"
#include "report/table.h"

typedef struct {
    const char *rule;
    WlLevel level;
    guint count, files, fixable;
    const char *last_file;
} Tally;

static Tally *tally_for(GArray *tallies, const WlFinding *finding)
{
    WL_FOR_EACH(Tally, tally, tallies, wl_span_all(tallies))
        if (g_str_equal(tally->rule, finding->rule) && tally->level == finding->level)
            return tally;
    g_array_append_vals(tallies, &(Tally){.rule = finding->rule, .level = finding->level}, 1);
    return &g_array_index(tallies, Tally, tallies->len - 1);
}

static int commonest_first(gconstpointer first, gconstpointer second)
{
    const Tally *a = first, *b = second;
    return a->count != b->count ? (a->count < b->count ? 1 : -1) : strcmp(a->rule, b->rule);
}

/* The findings are sorted by file. */
static GArray *count_findings(const GPtrArray *findings)
{
    GArray *tallies = g_array_new(FALSE, FALSE, sizeof(Tally));
    for (guint i = 0; i < findings->len; i++) {
        const WlFinding *finding = findings->pdata[i];
        Tally *tally = tally_for(tallies, finding);
        tally->count++;
        tally->fixable += wl_finding_has_safe_fix(finding);
        tally->files += g_strcmp0(tally->last_file, finding->where.file) != 0;
        tally->last_file = finding->where.file;
    }
    g_array_sort(tallies, commonest_first);
    return tallies;
}

static void print_json(GString *out, GArray *tallies)
{
    json_t *rows = json_array();
    WL_FOR_EACH(const Tally, tally, tallies, wl_span_all(tallies))
        json_array_append_new(rows, json_pack("{ss ss si si si}", "rule", tally->rule, "level",
                                              wl_level_name(tally->level), "count", tally->count,
                                              "files", tally->files, "fixable", tally->fixable));
    wl_append_json(out, json_pack("{si so}", "version", 1, "statistics", rows));
}

static void print_table(const WlPage *page, GArray *tallies)
{
    static const char *const titles[] = {"Rule", "Level", "Findings", "Files", "Fixable"};
    g_autoptr(WlTable) table = wl_table_new(1);
    for (guint column = 0; column < G_N_ELEMENTS(titles); column++) {
        wl_table_column(table, titles[column], column < 2 ? WL_ALIGN_LEFT : WL_ALIGN_RIGHT);
        WL_FOR_EACH(const Tally, tally, tallies, wl_span_all(tallies)) {
            const WlFigure figures[] = {wl_figure(tally->count), wl_figure(tally->files),
                                        wl_figure(tally->fixable)};
            const char *const cells[] = {tally->rule, wl_level_name(tally->level), figures[0].text,
                                         figures[1].text, figures[2].text};
            wl_table_cell(table, column == 1 ? wl_level_style(tally->level) : WL_STYLE_PLAIN,
                          cells[column]);
        }
    }
    wl_page_table(page, table);
}

void wl_print_statistics(GString *out, const WlResults *results, WlFormat format,
                         const WlOutput *output)
{
    g_autoptr(GArray) tallies = count_findings(results->findings);
    if (format == WL_FORMAT_JSON)
        print_json(out, tallies);
    else
        print_table(&(WlPage){out, output, format == WL_FORMAT_MARKDOWN}, tallies);
}
