/* list(MODE NAME ...) */
#include "base/paths.h"
#include "project/hints/cmake/interpreter.h"

static GPtrArray *items_of(WlCMake *cmake, const GPtrArray *arguments)
{
    return wl_cmake_items(cmake, wl_cmake_value(cmake, wl_cmake_word(arguments, 1)));
}

static gboolean store(WlCMake *cmake, const char *name, const GPtrArray *items)
{
    wl_cmake_set(cmake, name, wl_eval_concat(cmake->evaluation, items, 0, ";"));
    return TRUE;
}

/* For the modes whose last argument gets a result that rests on the place of every item. */
static gboolean store_result(WlCMake *cmake, const GPtrArray *arguments, const char *result)
{
    const gboolean known = wl_cmake_all_known(arguments, 0) &&
                           wl_text_is_known(wl_cmake_value(cmake, wl_cmake_word(arguments, 1)));
    wl_cmake_set(cmake, arguments->pdata[arguments->len - 1], known ? result : WL_UNKNOWN_TEXT);
    return TRUE;
}

/* One that is negative counts from the end. G_MAXUINT if it lies outside. */
static guint index_of(const char *word, guint count)
{
    gint64 index = 0;
    if (!g_ascii_string_to_signed(word, 10, -(gint64)count, count, &index, NULL))
        return G_MAXUINT;
    return index < 0 ? index + count : index;
}

static gboolean run_append(WlCMake *cmake, const GPtrArray *arguments)
{
    const char *name = wl_cmake_word(arguments, 1), *old = wl_cmake_value(cmake, name);
    const char *more = wl_eval_concat(cmake->evaluation, arguments, 2, ";");
    if (arguments->len > 2)
        wl_cmake_set(cmake, name,
                     wl_cmake_word_is(arguments, 0, "APPEND")
                         ? wl_cmake_appended(cmake, old, more)
                         : wl_cmake_appended(cmake, more, old));
    return TRUE;
}

static gboolean run_insert(WlCMake *cmake, const GPtrArray *arguments)
{
    GPtrArray *items = items_of(cmake, arguments);
    const guint index = index_of(wl_cmake_word(arguments, 2), items->len);
    if (index > items->len)
        return FALSE;
    g_ptr_array_insert(items, (int)index,
                       (gpointer)wl_eval_concat(cmake->evaluation, arguments, 3, ";"));
    return store(cmake, arguments->pdata[1], items);
}

static gboolean run_length(WlCMake *cmake, const GPtrArray *arguments)
{
    return store_result(cmake, arguments,
                        wl_eval_printf(cmake->evaluation, "%u", items_of(cmake, arguments)->len));
}

static gboolean run_get(WlCMake *cmake, const GPtrArray *arguments)
{
    const GPtrArray *items = items_of(cmake, arguments);
    const char *result = "";
    for (guint i = 2; i + 1 < arguments->len; i++) {
        const guint index = index_of(arguments->pdata[i], items->len);
        result = wl_cmake_appended(cmake, result,
                                   index < items->len ? items->pdata[index] : WL_UNKNOWN_TEXT);
    }
    return store_result(cmake, arguments, result);
}

static gboolean run_find(WlCMake *cmake, const GPtrArray *arguments)
{
    const GPtrArray *items = items_of(cmake, arguments);
    const guint index = wl_cmake_find(items, 0, wl_cmake_word(arguments, 2));
    return store_result(cmake, arguments,
                        index < items->len ? wl_eval_printf(cmake->evaluation, "%u", index) : "-1");
}

static gboolean run_join(WlCMake *cmake, const GPtrArray *arguments)
{
    wl_cmake_set(cmake, wl_cmake_word(arguments, 3),
                 wl_eval_concat(cmake->evaluation, items_of(cmake, arguments), 0,
                                wl_cmake_word(arguments, 2)));
    return TRUE;
}

static void keep_item(WlCMake *cmake, GPtrArray *kept, const char *item, WlAnswer keeps)
{
    if (keeps != WL_ANSWER_NO)
        wl_eval_append(cmake->evaluation, kept,
                       keeps == WL_ANSWER_YES ? item : wl_eval_doubt(cmake->evaluation, item, " "));
}

static gboolean run_remove_item(WlCMake *cmake, const GPtrArray *arguments)
{
    g_autoptr(GHashTable) removed = g_hash_table_new(g_str_hash, g_str_equal);
    WlAnswer others_stay = WL_ANSWER_YES;
    for (guint i = 2; i < arguments->len; i++) {
        g_hash_table_add(removed, arguments->pdata[i]);
        if (strstr(arguments->pdata[i], WL_UNKNOWN_TEXT))
            others_stay = WL_ANSWER_UNKNOWN;
    }
    const GPtrArray *items = items_of(cmake, arguments);
    GPtrArray *kept = wl_eval_list(cmake->evaluation);
    for (guint i = 0; i < items->len; i++) {
        const char *item = wl_text_without_doubt(items->pdata[i]);
        g_autofree char *doubted = g_strconcat(WL_MAYBE_TEXT, item, NULL);
        keep_item(cmake, kept, items->pdata[i],
                  wl_text_is_known(item) && g_hash_table_contains(removed, item) ? WL_ANSWER_NO
                  : g_hash_table_contains(removed, doubted)                      ? WL_ANSWER_UNKNOWN
                                                                                 : others_stay);
    }
    return store(cmake, wl_cmake_word(arguments, 1), kept);
}

static gboolean run_remove_duplicates(WlCMake *cmake, const GPtrArray *arguments)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    const GPtrArray *items = items_of(cmake, arguments);
    GPtrArray *kept = wl_eval_list(cmake->evaluation);
    for (guint i = 0; i < items->len; i++)
        keep_item(cmake, kept, items->pdata[i], wl_answer(g_hash_table_add(seen, items->pdata[i])));
    return store(cmake, wl_cmake_word(arguments, 1), kept);
}

static gboolean run_filter(WlCMake *cmake, const GPtrArray *arguments)
{
    const GPtrArray *items = items_of(cmake, arguments);
    GPtrArray *kept = wl_eval_list(cmake->evaluation);
    for (guint i = 0; i < items->len; i++) {
        const WlAnswer matches = wl_cmake_match(cmake, wl_cmake_word(arguments, 4),
                                                wl_text_without_doubt(items->pdata[i]));
        keep_item(cmake, kept, items->pdata[i],
                  wl_cmake_word_is(arguments, 2, "INCLUDE") ? matches : wl_answer_not(matches));
    }
    return store(cmake, wl_cmake_word(arguments, 1), kept);
}

/* REMOVE_AT with one index, POP_BACK and POP_FRONT with at most one variable. */
static gboolean run_remove_at(WlCMake *cmake, const GPtrArray *arguments)
{
    GPtrArray *items = items_of(cmake, arguments);
    const gboolean pops = !wl_cmake_word_is(arguments, 0, "REMOVE_AT");
    const guint index = index_of(!pops ? wl_cmake_word(arguments, 2)
                                 : wl_cmake_word_is(arguments, 0, "POP_BACK") ? "-1"
                                                                              : "0",
                                 items->len);
    if (index >= items->len || arguments->len > 3 || !wl_cmake_all_known(items, 0))
        return FALSE;
    const char *item = g_ptr_array_remove_index(items, index);
    if (pops && arguments->len == 3)
        wl_cmake_set(cmake, arguments->pdata[2], item);
    return store(cmake, arguments->pdata[1], items);
}

static int compare_naturally(gconstpointer a, gconstpointer b)
{
    const int order = wl_version_compare(*(char *const *)a, *(char *const *)b);
    return order ? order : wl_path_compare(a, b);
}

static gboolean run_reorder(WlCMake *cmake, const GPtrArray *arguments)
{
    GPtrArray *items = items_of(cmake, arguments), *reversed = wl_eval_list(cmake->evaluation);
    const gboolean sorts = wl_cmake_word_is(arguments, 0, "SORT");
    if (sorts)
        g_ptr_array_sort(items, wl_cmake_find(arguments, 2, "NATURAL") < arguments->len
                                    ? compare_naturally
                                    : wl_path_compare);
    for (guint i = items->len; i-- > 0;)
        wl_eval_append(cmake->evaluation, reversed, items->pdata[i]);
    const gboolean ascends = sorts && wl_cmake_find(arguments, 2, "DESCENDING") == arguments->len;
    return store(cmake, wl_cmake_word(arguments, 1), ascends ? items : reversed);
}

/* NULL for an action that is not understood, or that has a selector other than AT. */
static const char *transformed(WlCMake *cmake, const GPtrArray *arguments, guint end,
                               const char *item)
{
    const char *operand = wl_cmake_word(arguments, 3);
    if (end == 4 && wl_cmake_word_is(arguments, 2, "APPEND"))
        return wl_eval_printf(cmake->evaluation, "%s%s", item, operand);
    if (end == 4 && wl_cmake_word_is(arguments, 2, "PREPEND"))
        return wl_eval_printf(cmake->evaluation, "%s%s", operand, item);
    if (end == 5 && wl_cmake_word_is(arguments, 2, "REPLACE"))
        return wl_cmake_regex_replace(cmake, operand, arguments->pdata[4], item);
    return NULL;
}

static gboolean run_transform(WlCMake *cmake, const GPtrArray *arguments)
{
    const guint end = wl_cmake_find(arguments, 2, "OUTPUT_VARIABLE");
    const guint selector = MIN(wl_cmake_find(arguments, 4, "AT"), end);
    const GPtrArray *items = items_of(cmake, arguments);
    if (selector < end && (selector + 2 != end || !wl_cmake_all_known(items, 0)))
        return FALSE;
    GPtrArray *results = wl_eval_list(cmake->evaluation);
    for (guint i = 0; i < items->len; i++) {
        const char *item = wl_text_without_doubt(items->pdata[i]);
        const gboolean selected =
            selector == end || index_of(arguments->pdata[end - 1], items->len) == i;
        const char *result = selected ? transformed(cmake, arguments, selector, item) : item;
        if (!result)
            return FALSE;
        keep_item(cmake, results, result,
                  item == items->pdata[i] ? WL_ANSWER_YES : WL_ANSWER_UNKNOWN);
    }
    return store(cmake, wl_cmake_word(arguments, end < arguments->len ? end + 1 : 1), results);
}

gboolean wl_cmake_run_list(WlCMake *cmake, const GPtrArray *arguments)
{
    static const WlCMakeHandler modes[] = {
        {"APPEND", run_append},
        {"PREPEND", run_append},
        {"INSERT", run_insert},
        {"LENGTH", run_length},
        {"GET", run_get},
        {"FIND", run_find},
        {"JOIN", run_join},
        {"REMOVE_ITEM", run_remove_item},
        {"REMOVE_DUPLICATES", run_remove_duplicates},
        {"FILTER", run_filter},
        {"REMOVE_AT", run_remove_at},
        {"POP_BACK", run_remove_at},
        {"POP_FRONT", run_remove_at},
        {"SORT", run_reorder},
        {"REVERSE", run_reorder},
        {"TRANSFORM", run_transform},
        {0},
    };
    return arguments->len > 1 && wl_cmake_run_mode(cmake, modes, arguments);
}
