/* The output of `warplint rules` and `warplint explain`. */
#include "report/escape.h"
#include "report/listings.h"
#include "report/table.h"

enum {
    CODE_INDENT = 4
};

static void print_rules_json(GString *out)
{
    json_t *rules = json_array();
    for (guint i = 0; i < wl_rule_count(); i++) {
        const WlRuleInfo *rule = wl_rule_at(i);
        json_array_append_new(rules, json_pack("{ss ss ss ss}", "id", rule->id, "level",
                                               wl_level_name(rule->level), "summary", rule->summary,
                                               "page", rule->page));
    }
    wl_append_json(out, json_pack("{si so}", "version", 1, "rules", rules));
}

void wl_print_rules(GString *out, WlFormat format, const WlOutput *output)
{
    if (format == WL_FORMAT_JSON) {
        print_rules_json(out);
        return;
    }
    g_autoptr(WlTable) table = wl_table_new(1);
    wl_table_column(table, "Rule", WL_ALIGN_LEFT);
    for (guint i = 0; i < wl_rule_count(); i++)
        wl_table_cell(table, WL_STYLE_BOLD, wl_rule_at(i)->id);
    wl_table_column(table, "Level", WL_ALIGN_LEFT);
    for (guint i = 0; i < wl_rule_count(); i++)
        wl_table_cell(table, wl_level_style(wl_rule_at(i)->level),
                      wl_level_name(wl_rule_at(i)->level));
    wl_table_column(table, "Finds", WL_ALIGN_PROSE);
    for (guint i = 0; i < wl_rule_count(); i++)
        wl_table_cell(table, WL_STYLE_PLAIN, wl_rule_at(i)->summary);
    const WlPage page = {out, output, format == WL_FORMAT_MARKDOWN};
    wl_page_table(&page, table);
    wl_page_remark(&page, "Advice needs --advice. For one rule in full: warplint explain RULE");
}

void wl_print_rule_page(GString *out, const WlRuleInfo *rule, const WlOutput *output)
{
    if (!output->terminal) {
        g_string_append(out, rule->page);
        return;
    }
    g_auto(GStrv) lines = g_strsplit(rule->page, "\n", -1);
    gboolean in_code = FALSE;
    for (GStrv line = lines; line[0] && line[1]; line++) {
        const gboolean is_heading = !in_code && **line == '#';
        if (g_str_has_prefix(*line, "```")) {
            in_code = !in_code;
            continue;
        }
        wl_append_repeated(out, " ", in_code && **line ? CODE_INDENT : 0);
        if (is_heading)
            wl_append_styled(out, output, WL_STYLE_BOLD, *line + strspn(*line, "# "));
        else
            wl_append_styled(out, output, in_code ? WL_STYLE_CYAN : WL_STYLE_PLAIN, *line);
        g_string_append_c(out, '\n');
    }
}
