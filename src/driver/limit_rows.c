#include "driver/limit_rows.h"

#include "base/paths.h"
#include "rules/core/checks.h"

static WlLocation location_of(const WlFacts *facts, WlPlace place)
{
    return (WlLocation){place.line ? (char *)wl_facts_string(facts, place.file) : NULL, place.line,
                        place.column};
}

static char *identity_of(const WlLimitRow *row, gboolean with_function)
{
    return g_strjoin("\n", row->rule, row->quantity, row->effect, row->is_empty_input ? "0" : "",
                     with_function ? row->function : NULL, row->entry.file, NULL);
}

/* Of the same limit on several paths or instantiations, the nearest is kept. `known` holds indexes.
 */
static void add_row(GArray *rows, GHashTable *known, WlLimitRow row, gboolean with_function)
{
    char *identity = identity_of(&row, with_function);
    gpointer index;
    if (!g_hash_table_lookup_extended(known, identity, NULL, &index)) {
        g_hash_table_insert(known, identity, GUINT_TO_POINTER(rows->len));
        g_array_append_val(rows, row);
        return;
    }
    WlLimitRow *kept = &g_array_index(rows, WlLimitRow, GPOINTER_TO_UINT(index));
    if ((guint64)row.fails_from < (guint64)kept->fails_from)
        *kept = row;
    g_free(identity);
}

static void add_launch(GArray *rows, GHashTable *known, const WlFacts *facts,
                       const WlLaunch *launch, gboolean with_function)
{
    WL_FOR_EACH(const WlCase, way, facts->cases, launch->cases) {
        WL_FOR_EACH(const WlInputLimit, limit, facts->limits, way->limits) {
            const WlLimitRow row = {
                .function = wl_facts_string(facts, way->entry),
                .entry =
                    location_of(facts, way->entry_place.line ? way->entry_place : launch->place),
                .launch = location_of(facts, launch->place),
                .cause = location_of(facts, limit->place),
                .rule = wl_rule_at(limit->rule)->id,
                .quantity = wl_facts_string(facts, limit->quantity),
                .condition = wl_facts_string(facts, limit->condition),
                .effect = wl_facts_string(facts, limit->effect),
                .inputs = wl_facts_string(facts, limit->inputs),
                .fails_from = limit->fails_from,
                .is_empty_input = limit->is_empty_input,
            };
            add_row(rows, known, row, with_function);
        }
    }
}

/* Those without a number follow all that have one, and an empty input comes last. */
static guint64 distance_of(const WlLimitRow *row)
{
    return row->fails_from != WL_UNKNOWN ? (guint64)row->fails_from
                                         : G_MAXUINT64 - !row->is_empty_input;
}

static int compare(guint64 a, guint64 b)
{
    return (a > b) - (a < b);
}

static gint by_distance(gconstpointer a, gconstpointer b)
{
    const WlLimitRow *left = a, *right = b;
    int order = compare(distance_of(left), distance_of(right));
    order = order ? order : wl_location_compare(&left->entry, &right->entry);
    return order ? order : strcmp(left->condition, right->condition);
}

static gint by_rank(gconstpointer a, gconstpointer b, gpointer ranks)
{
    guint rank[2];
    for (guint i = 0; i < 2; i++) {
        const WlLimitRow *row = i ? b : a;
        g_autofree char *function = g_strjoin("\n", row->function, row->entry.file, NULL);
        rank[i] = GPOINTER_TO_UINT(g_hash_table_lookup(ranks, function));
    }
    return compare(rank[0], rank[1]);
}

GArray *wl_limit_rows(const WlResults *results)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(WlLimitRow));
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < results->units->len; i++) {
        const WlFacts *facts = ((const WlUnitResult *)results->units->pdata[i])->facts;
        for (guint k = 0; facts && k < facts->launches->len; k++)
            add_launch(rows, known, facts, &g_array_index(facts->launches, WlLaunch, k), TRUE);
    }
    g_array_sort(rows, by_distance);
    g_autoptr(GHashTable) ranks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = rows->len; i-- > 0;) {
        const WlLimitRow *row = &g_array_index(rows, WlLimitRow, i);
        g_hash_table_insert(ranks, g_strjoin("\n", row->function, row->entry.file, NULL),
                            GUINT_TO_POINTER(i));
    }
    g_array_sort_with_data(rows, by_rank, ranks);
    return rows;
}

void wl_add_limits_of_launch(GArray *rows, const WlFacts *facts, WlPlace place)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    WL_FOR_EACH(const WlLaunch, launch, facts->launches, wl_span_all(facts->launches))
        if (memcmp(&launch->written, &place, sizeof place) == 0)
            add_launch(rows, known, facts, launch, FALSE);
    g_array_sort(rows, by_distance);
}

char *wl_limit_effect(const WlLimitRow *row)
{
    g_autofree char *file = row->cause.file ? g_path_get_basename(row->cause.file) : NULL;
    return file ? g_strdup_printf("%s at %s:%u", row->effect, file, row->cause.line)
                : g_strdup(row->effect);
}
