#include "facts/merge.h"

#include "facts/record.h"

typedef enum {
    PLACE,
    STRING,
    SPAN,
    KERNEL_ROW,
} Kind;

/* A member of a row that refers to something outside it. */
typedef struct {
    Kind kind;
    gsize table, offset;
    gsize target; /* the table of a span */
} Column;

#define TABLE(name) offsetof(WlFacts, name)
#define COLUMN(kind, table, Row, member) {kind, TABLE(table), offsetof(Row, member), 0}
#define SPAN_OF(target, table, Row, member)                                                        \
    {SPAN, TABLE(table), offsetof(Row, member), TABLE(target)}
#define EXCERPT(table, Row, member)                                                                \
    COLUMN(PLACE, table, Row, member.place), COLUMN(STRING, table, Row, member.text)

static const Column columns[] = {
    COLUMN(PLACE, steps, WlStep, place),
    COLUMN(STRING, steps, WlStep, name),
    COLUMN(STRING, steps, WlStep, text),
    COLUMN(PLACE, pieces, WlPiece, place),
    COLUMN(STRING, pieces, WlPiece, name),
    COLUMN(PLACE, spills, WlSpill, place),
    COLUMN(PLACE, spills, WlSpill, cause_place),
    COLUMN(STRING, spills, WlSpill, name),
    COLUMN(STRING, spills, WlSpill, callee),
    COLUMN(PLACE, verdict_notes, WlVerdictNote, place),
    COLUMN(STRING, verdict_notes, WlVerdictNote, text),
    COLUMN(PLACE, verdicts, WlVerdict, place),
    COLUMN(STRING, verdicts, WlVerdict, message),
    COLUMN(STRING, verdicts, WlVerdict, cure),
    SPAN_OF(verdict_notes, verdicts, WlVerdict, notes),
    EXCERPT(verdicts, WlVerdict, division),
    COLUMN(PLACE, verdicts, WlVerdict, guard),
    COLUMN(STRING, verdicts, WlVerdict, element_type),
    COLUMN(STRING, limits, WlInputLimit, quantity),
    COLUMN(STRING, limits, WlInputLimit, condition),
    COLUMN(STRING, limits, WlInputLimit, inputs),
    COLUMN(STRING, limits, WlInputLimit, effect),
    COLUMN(PLACE, limits, WlInputLimit, place),
    COLUMN(PLACE, collectives, WlCollective, place),
    COLUMN(STRING, collectives, WlCollective, name),
    COLUMN(STRING, kernels, WlKernel, name),
    COLUMN(STRING, kernels, WlKernel, symbol),
    COLUMN(PLACE, kernels, WlKernel, place),
    SPAN_OF(pieces, kernels, WlKernel, shared),
    SPAN_OF(pieces, kernels, WlKernel, parameters),
    SPAN_OF(spills, kernels, WlKernel, spills),
    SPAN_OF(collectives, kernels, WlKernel, collectives),
    SPAN_OF(verdicts, kernels, WlKernel, verdicts),
    SPAN_OF(steps, cases, WlCase, grid[0].trail),
    SPAN_OF(steps, cases, WlCase, grid[1].trail),
    SPAN_OF(steps, cases, WlCase, grid[2].trail),
    SPAN_OF(steps, cases, WlCase, block[0].trail),
    SPAN_OF(steps, cases, WlCase, block[1].trail),
    SPAN_OF(steps, cases, WlCase, block[2].trail),
    SPAN_OF(steps, cases, WlCase, threads.trail),
    SPAN_OF(steps, cases, WlCase, dynamic_shared.trail),
    COLUMN(PLACE, cases, WlCase, opt_in_place),
    COLUMN(KERNEL_ROW, cases, WlCase, kernel),
    COLUMN(STRING, cases, WlCase, kernel_name),
    COLUMN(PLACE, cases, WlCase, doubt),
    SPAN_OF(steps, cases, WlCase, calls),
    SPAN_OF(verdicts, cases, WlCase, verdicts),
    SPAN_OF(limits, cases, WlCase, limits),
    COLUMN(STRING, cases, WlCase, entry),
    COLUMN(PLACE, cases, WlCase, entry_place),
    COLUMN(PLACE, cases, WlCase, region),
    COLUMN(PLACE, cases, WlCase, loop),
    COLUMN(STRING, cases, WlCase, unused_stream),
    COLUMN(PLACE, cases, WlCase, unused_stream_place),
    COLUMN(PLACE, launches, WlLaunch, place),
    COLUMN(PLACE, launches, WlLaunch, written),
    COLUMN(STRING, launches, WlLaunch, function),
    EXCERPT(launches, WlLaunch, kernel),
    EXCERPT(launches, WlLaunch, grid),
    EXCERPT(launches, WlLaunch, block),
    EXCERPT(launches, WlLaunch, bytes),
    SPAN_OF(cases, launches, WlLaunch, cases),
    COLUMN(STRING, launches, WlLaunch, arch_operand),
    SPAN_OF(steps, opt_ins, WlOptIn, bytes.trail),
    COLUMN(KERNEL_ROW, opt_ins, WlOptIn, kernel),
    COLUMN(PLACE, opt_ins, WlOptIn, place),
    COLUMN(STRING, opt_ins, WlOptIn, function),
    SPAN_OF(steps, opt_ins, WlOptIn, calls),
    EXCERPT(commas, WlComma, expression),
    COLUMN(STRING, commas, WlComma, function),
    SPAN_OF(pieces, constant_banks, WlConstantBank, pieces),
    COLUMN(PLACE, not_analysed, WlNotAnalysed, place),
    {STRING, TABLE(matched_ranges), 0, 0},
};

static GArray *table_at(const WlFacts *facts, gsize offset)
{
    return G_STRUCT_MEMBER(GArray *, facts, offset);
}

static gpointer cell_at(GArray *rows, guint row, const Column *column)
{
    return (char *)wl_span_row(rows, wl_span_all(rows), row) + column->offset;
}

gboolean wl_facts_move_lines(WlFacts *facts, WlMoveLine move, gconstpointer data)
{
    for (const Column *column = columns; column < columns + G_N_ELEMENTS(columns); column++) {
        GArray *rows = table_at(facts, column->table);
        for (guint row = 0; column->kind == PLACE && row < rows->len; row++) {
            WlPlace *place = cell_at(rows, row, column);
            if (place->line &&
                !(place->line = move(data, wl_facts_string(facts, place->file), place->line)))
                return FALSE;
        }
    }
    return TRUE;
}

typedef struct {
    WlFacts *whole;
    const WlFacts *part;
    WlString *strings; /* those of the whole, by those of the part; 0 until needed */
} Joining;

static void carry_string(const Joining *j, WlString *id)
{
    if (*id && !j->strings[*id])
        j->strings[*id] = wl_record_text(j->whole, wl_facts_string(j->part, *id));
    *id = j->strings[*id];
}

static void carry(const Joining *j, const Column *column, gpointer cell)
{
    if (column->kind == PLACE)
        carry_string(j, &((WlPlace *)cell)->file);
    else if (column->kind == STRING)
        carry_string(j, cell);
    else if (column->kind == SPAN && ((WlSpan *)cell)->count > 0)
        ((WlSpan *)cell)->first += table_at(j->whole, column->target)->len;
    else if (column->kind == KERNEL_ROW && *(gint32 *)cell >= 0)
        *(gint32 *)cell += (gint32)j->whole->kernels->len;
}

void wl_facts_append(WlFacts *whole, WlFacts *part, guint32 *dispatches)
{
    WL_FOR_EACH(const WlNotAnalysed, gap, part->not_analysed, wl_span_all(part->not_analysed)) {
        WlPlace place = gap->place;
        place.file = wl_record_text(whole, wl_facts_string(part, place.file));
        wl_record_not_analysed(whole, place, wl_facts_string(part, gap->reason),
                               wl_facts_string(part, gap->cure));
    }
    g_array_set_size(part->not_analysed, 0);

    const guint32 earlier = *dispatches;
    WL_FOR_EACH(WlCase, way, part->cases, wl_span_all(part->cases)) {
        way->dispatch += way->dispatch ? earlier : 0;
        *dispatches = MAX(*dispatches, way->dispatch);
    }
    g_autofree WlString *strings = g_new0(WlString, part->tables.text->len);
    const Joining joining = {whole, part, strings};
    for (const Column *column = columns; column < columns + G_N_ELEMENTS(columns); column++) {
        GArray *rows = table_at(part, column->table);
        for (guint row = 0; row < rows->len; row++)
            carry(&joining, column, cell_at(rows, row, column));
    }
    for (guint i = 0; i < G_N_ELEMENTS(whole->arrays); i++)
        g_array_append_vals(whole->arrays[i], part->arrays[i]->data, part->arrays[i]->len);
}

static gint compare_places(const WlFacts *facts, WlPlace a, WlPlace b)
{
    if (a.file != b.file)
        return strcmp(wl_facts_string(facts, a.file), wl_facts_string(facts, b.file));
    return a.line != b.line ? (a.line > b.line) - (a.line < b.line)
                            : (a.column > b.column) - (a.column < b.column);
}

gint wl_launch_compare(const WlFacts *facts, const WlLaunch *a, const WlLaunch *b)
{
    const gint order = compare_places(facts, a->place, b->place);
    return order ? order : compare_places(facts, a->written, b->written);
}

static gint by_place(gconstpointer a, gconstpointer b, gpointer facts)
{
    return wl_launch_compare(facts, a, b);
}

void wl_facts_sort_launches(WlFacts *facts)
{
    g_array_sort_with_data(facts->launches, by_place, facts);
}
