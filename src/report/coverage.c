/* How far the launches were checked, as a line and as JSON. */
#include "report/escape.h"
#include "report/formats.h"
#include "report/style.h"

#define MAX_NAMED_HEADERS 3

typedef struct {
    guint counts[WL_COVERAGE_KINDS];
    GPtrArray *headers; /* the names of the missing ones, each once */
} Tally;

static Tally tally_of(const WlResults *results)
{
    Tally tally = {.headers = g_ptr_array_new()};
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < results->coverage->len; i++) {
        const WlOmission *entry = results->coverage->pdata[i];
        if (entry->kind != WL_COVERAGE_MISSING_HEADER)
            tally.counts[entry->kind]++;
        else if (g_hash_table_add(named, entry->text))
            g_ptr_array_add(tally.headers, entry->text);
    }
    tally.counts[WL_COVERAGE_MISSING_HEADER] = tally.headers->len;
    return tally;
}

static void append_kinds(GString *out, const Tally *tally, WlCoverageKind first,
                         WlCoverageKind last, const char *separator)
{
    static const char *const words[] = {
        [WL_COVERAGE_RUN_TIME] = "with run-time sizes",
        [WL_COVERAGE_SIZES_ONLY] = "by sizes alone",
        [WL_COVERAGE_TEMPLATE] = "in templates that nothing instantiates",
        [WL_COVERAGE_CUT_SHORT] = "cut short by a budget",
        [WL_COVERAGE_UNPROVEN] = "with an unproven fault",
        [WL_COVERAGE_NOT_ANALYSED] = "not analysed",
        [WL_COVERAGE_OPTION] = "under options that could not be checked",
        [WL_COVERAGE_NOT_INCLUDED] = "in files that nothing includes",
        [WL_COVERAGE_INACTIVE] = "inactive",
        [WL_COVERAGE_HIP] = "in HIP",
    };
    for (WlCoverageKind kind = first; kind <= last; kind++) {
        if (!tally->counts[kind])
            continue;
        g_string_append_printf(out, "%s%s %s", separator, wl_figure(tally->counts[kind]).text,
                               words[kind]);
        separator = ", ";
    }
}

static void append_headers(GString *out, const GPtrArray *headers)
{
    for (guint i = 0; i < MIN(headers->len, MAX_NAMED_HEADERS); i++) {
        g_string_append(out, i ? ", '" : "; not found: '");
        wl_append_printable(out, headers->pdata[i]);
        g_string_append_c(out, '\'');
    }
    if (headers->len > MAX_NAMED_HEADERS)
        g_string_append_printf(out, " and %s",
                               wl_count(headers->len - MAX_NAMED_HEADERS, "more header").text);
}

void wl_print_coverage_line(GString *out, const WlResults *results)
{
    const Tally tally = tally_of(results);
    g_autoptr(GPtrArray) headers = tally.headers;
    g_string_append_printf(out, "Coverage: %s checked in full",
                           wl_count(tally.counts[WL_COVERAGE_FULL], "launch").text);
    append_kinds(out, &tally, WL_COVERAGE_RUN_TIME, WL_COVERAGE_UNPROVEN, ", ");
    append_kinds(out, &tally, WL_COVERAGE_NOT_ANALYSED, WL_COVERAGE_HIP, "; not read: ");
    append_headers(out, headers);
    if (tally.counts[WL_COVERAGE_SEARCH])
        g_string_append_printf(out, "; %s of other files cut short",
                               wl_count(tally.counts[WL_COVERAGE_SEARCH], "search").text);
    if (tally.counts[WL_COVERAGE_FAILED_FILE])
        g_string_append_printf(out, "; %s that could not be checked",
                               wl_count(tally.counts[WL_COVERAGE_FAILED_FILE], "file").text);
    gboolean falls_short = FALSE;
    for (WlCoverageKind kind = WL_COVERAGE_TEMPLATE; kind < WL_COVERAGE_KINDS; kind++)
        falls_short |= tally.counts[kind] > 0;
    g_string_append(out, falls_short ? " (--verbose lists them).\n" : ".\n");
}

json_t *wl_coverage_json(const WlResults *results)
{
    const Tally tally = tally_of(results);
    g_ptr_array_unref(tally.headers);
    json_t *counts = json_object(), *places = json_array();
    for (WlCoverageKind kind = 0; kind < WL_COVERAGE_KINDS; kind++)
        json_object_set_new(counts, wl_coverage_names[kind], json_integer(tally.counts[kind]));
    for (guint i = 0; i < results->coverage->len; i++) {
        const WlOmission *entry = results->coverage->pdata[i];
        if (entry->text)
            json_array_append_new(
                places,
                json_pack("{ss so si si so}", "kind", wl_coverage_names[entry->kind], "file",
                          wl_json_path(entry->where.file, NULL), "line", entry->where.line,
                          "column", entry->where.column, "reason", wl_json_text(entry->text)));
    }
    return json_pack("{so so}", "counts", counts, "places", places);
}
