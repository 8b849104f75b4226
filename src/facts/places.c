#include "facts/places.h"

#include "base/regex.h"

static gboolean quotes_a_line(const WlFacts *facts)
{
    const GString *text = facts->tables.text;
    g_autoptr(WlRegexSearch) search = wl_regex_search("\\blines? \\d", text->str, text->len);
    return wl_regex_next(search);
}

static gboolean follow(const WlFacts *facts, const WlLineMap *map, WlPlace *place)
{
    if (!place->line)
        return TRUE;
    place->line = wl_line_map_follow(map, wl_facts_string(facts, place->file), place->line);
    return place->line != 0;
}

gboolean wl_facts_follow_lines(WlFacts *facts, const WlLineMap *map)
{
    const struct {
        GArray *rows;
        gsize offset;
    } columns[] = {
        {facts->steps, offsetof(WlStep, place)},
        {facts->pieces, offsetof(WlPiece, place)},
        {facts->spills, offsetof(WlSpill, place)},
        {facts->spills, offsetof(WlSpill, cause_place)},
        {facts->verdict_notes, offsetof(WlVerdictNote, place)},
        {facts->verdicts, offsetof(WlVerdict, place)},
        {facts->verdicts, offsetof(WlVerdict, division.place)},
        {facts->verdicts, offsetof(WlVerdict, guard)},
        {facts->limits, offsetof(WlInputLimit, place)},
        {facts->collectives, offsetof(WlCollective, place)},
        {facts->kernels, offsetof(WlKernel, place)},
        {facts->cases, offsetof(WlCase, opt_in_place)},
        {facts->cases, offsetof(WlCase, doubt)},
        {facts->cases, offsetof(WlCase, entry_place)},
        {facts->cases, offsetof(WlCase, region)},
        {facts->cases, offsetof(WlCase, loop)},
        {facts->cases, offsetof(WlCase, unused_stream_place)},
        {facts->launches, offsetof(WlLaunch, place)},
        {facts->launches, offsetof(WlLaunch, written)},
        {facts->launches, offsetof(WlLaunch, kernel.place)},
        {facts->launches, offsetof(WlLaunch, grid.place)},
        {facts->launches, offsetof(WlLaunch, block.place)},
        {facts->launches, offsetof(WlLaunch, bytes.place)},
        {facts->opt_ins, offsetof(WlOptIn, place)},
        {facts->commas, offsetof(WlComma, expression.place)},
        {facts->not_analysed, offsetof(WlNotAnalysed, place)},
    };
    for (guint i = 0; i < G_N_ELEMENTS(columns); i++) {
        GArray *rows = columns[i].rows;
        for (guint row = 0; row < rows->len; row++) {
            char *start = wl_span_row(rows, wl_span_all(rows), row);
            if (!follow(facts, map, (WlPlace *)(start + columns[i].offset)))
                return FALSE;
        }
    }
    return !quotes_a_line(facts);
}
