#include "base/regex.h"
#include "project/hints/python/interpreter.h"

/* Sets `order` as strcmp() would, if the two can be ordered. */
static gboolean compare(WlEvaluation *evaluation, const WlPyValue *a, const WlPyValue *b,
                        int *order)
{
    if (wl_py_is_number(a) && wl_py_is_number(b))
        *order = (a->number > b->number) - (a->number < b->number);
    else if (a->type == WL_PY_IS_VERSION && (b->type == a->type || wl_py_known_text(b)))
        *order = wl_version_compare(a->text, b->text);
    else if (wl_py_known_text(a) && wl_py_known_text(b))
        *order = strcmp(a->text, b->text);
    else if (a->type != WL_PY_IS_LIST || b->type != a->type)
        return FALSE;
    if (a->type != WL_PY_IS_LIST)
        return TRUE;
    const GPtrArray *left = wl_py_items(evaluation, a), *right = wl_py_items(evaluation, b);
    if (!wl_py_all_present(left) || !wl_py_all_present(right) || !wl_eval_enter(evaluation))
        return FALSE;
    gboolean known = TRUE;
    *order = 0;
    for (guint i = 0; i < MIN(left->len, right->len) && known && *order == 0; i++)
        known = compare(evaluation, left->pdata[i], right->pdata[i], order);
    wl_eval_leave(evaluation);
    *order = *order ? *order : (int)left->len - (int)right->len;
    return known;
}

static WlAnswer is_in(WlPython *python, const WlPyValue *part, const WlPyValue *whole)
{
    if (whole == python->environment)
        return wl_answer_not(
            wl_py_equal(python->evaluation, wl_py_getenv(python, part, &wl_py_none), &wl_py_none));
    if (whole->type != WL_PY_IS_STRING)
        return wl_py_contains(python->evaluation, whole, part);
    if (wl_py_known_text(part) && strstr(whole->text, part->text))
        return WL_ANSWER_YES;
    return wl_py_known_text(part) && wl_py_known_text(whole) ? WL_ANSWER_NO : WL_ANSWER_UNKNOWN;
}

static WlAnswer relate(WlPython *python, const char *symbol, const WlPyValue *a, const WlPyValue *b)
{
    if (g_str_equal(symbol, "in"))
        return is_in(python, a, b);
    if (*symbol != '<' && *symbol != '>') {
        const WlAnswer equal = wl_py_equal(python->evaluation, a, b);
        return *symbol == '!' ? wl_answer_not(equal) : equal;
    }
    int order = 0;
    if (!compare(python->evaluation, a, b, &order))
        return WL_ANSWER_UNKNOWN;
    return wl_answer(order ? (order < 0) == (*symbol == '<') : symbol[1] == '=');
}

/* Numbers stay within 32 bits, so that no step overflows. */
static const WlPyValue *calculate(WlPython *python, const char *symbol, gint64 a, gint64 b)
{
    const gboolean divides = g_str_equal(symbol, python->is_meson ? "/" : "//");
    if (a != (gint32)a || b != (gint32)b)
        return &wl_py_unknown;
    if (*symbol == '+' || *symbol == '-')
        return wl_py_number(python->evaluation, *symbol == '+' ? a + b : a - b);
    if (g_str_equal(symbol, "*"))
        return wl_py_number(python->evaluation, a * b);
    if ((divides || *symbol == '%') && a >= 0 && b > 0)
        return wl_py_number(python->evaluation, divides ? a / b : a % b);
    if ((g_str_equal(symbol, "<<") || (g_str_equal(symbol, "**") && a == 2)) && a >= 0 && b >= 0 &&
        b < 31)
        return wl_py_number(python->evaluation, (*symbol == '<' ? a : 1) << b);
    return &wl_py_unknown;
}

const WlPyValue *wl_py_format(WlPython *python, const char *text, const char *field,
                              const WlPyCall *call)
{
    WlEvaluation *evaluation = python->evaluation;
    g_autoptr(WlRegexSearch) search = wl_regex_search(field, text, strlen(text));
    GString *out = g_string_new(NULL);
    gsize copied = 0;
    for (guint next = 0; (gssize)out->len < evaluation->budget && wl_regex_next(search); next++) {
        g_autofree char *name = wl_regex_text(search, 1);
        const guint64 index = !*name                   ? next
                              : g_ascii_isdigit(*name) ? g_ascii_strtoull(name, NULL, 10)
                                                       : G_MAXUINT;
        const WlPyValue *value = wl_py_argument(call, MIN(index, G_MAXUINT), name);
        g_string_append_len(out, text + copied, (gssize)(wl_regex_range(search, 0).start - copied));
        g_string_append(out, value == &wl_py_none || wl_regex_has(search, 2)
                                 ? WL_UNKNOWN_TEXT
                                 : wl_py_text(evaluation, value));
        copied = wl_regex_range(search, 0).end;
    }
    return wl_py_string(
        evaluation,
        wl_eval_take(evaluation, g_string_free(g_string_append(out, text + copied), FALSE)));
}

const char *wl_py_join_paths(WlPython *python, const char *folder, const char *path)
{
    if (*path == '/' || !*folder)
        return path;
    return wl_eval_printf(python->evaluation, "%s%s%s", folder,
                          g_str_has_suffix(folder, "/") ? "" : "/", path);
}

static const WlPyValue *operate_on_text(WlPython *python, char symbol, const WlPyValue *a,
                                        const WlPyValue *b)
{
    WlEvaluation *evaluation = python->evaluation;
    const char *left = wl_py_text(evaluation, a), *right = wl_py_text(evaluation, b);
    if (symbol == '+')
        return wl_py_string(evaluation, wl_eval_printf(evaluation, "%s%s", left, right));
    if (symbol == '/')
        return wl_py_string(evaluation, wl_py_join_paths(python, left, right));
    if (symbol != '%')
        return &wl_py_unknown;
    const WlPyCall call = {"",
                           b->type == WL_PY_IS_LIST ? (GPtrArray *)wl_py_items(evaluation, b)
                                                    : wl_eval_list_of(evaluation, b),
                           NULL};
    return wl_py_format(python, left, "%(?:[sdi]|()([^a-z%]*+[a-z]))", &call);
}

const WlPyValue *wl_py_operate(WlPython *python, const char *symbol, const WlPyValue *a,
                               const WlPyValue *b)
{
    WlEvaluation *evaluation = python->evaluation;
    if (g_strv_contains((const char *[]){"==", "!=", "<", "<=", ">", ">=", "in", "is", NULL},
                        symbol))
        return wl_py_boolean(relate(python, symbol, a, b));
    if (*symbol == '+' && (a->type == WL_PY_IS_LIST || b->type == WL_PY_IS_LIST)) {
        const gboolean adds_one = python->is_meson && b->type != WL_PY_IS_LIST;
        return wl_py_list(evaluation, wl_py_concat(evaluation, wl_py_items(evaluation, a),
                                                   adds_one ? wl_eval_list_of(evaluation, b)
                                                            : wl_py_items(evaluation, b)));
    }
    if (wl_py_is_number(a) && wl_py_is_number(b))
        return calculate(python, symbol, a->number, b->number);
    if (a->type == WL_PY_IS_STRING || b->type == WL_PY_IS_STRING)
        return operate_on_text(python, *symbol, a, b);
    return &wl_py_unknown;
}

/* The number of characters or items, or -1 if their places are not known. */
static gint64 length_of(WlEvaluation *evaluation, const WlPyValue *value)
{
    if (wl_py_known_text(value))
        return (gint64)strlen(value->text);
    const GPtrArray *items = wl_py_items(evaluation, value);
    return value->type == WL_PY_IS_LIST && wl_py_all_present(items) ? (gint64)items->len : -1;
}

const WlPyValue *wl_py_index(WlPython *python, const WlPyValue *object, const WlPyValue *index)
{
    WlEvaluation *evaluation = python->evaluation;
    if (object == python->environment)
        return wl_py_getenv(python, index, &wl_py_unknown);
    if (object->type == WL_PY_IS_DICT)
        return wl_py_get(evaluation, object, index, &wl_py_unknown);
    const gint64 length = length_of(evaluation, object);
    const gint64 at = index->number + (index->number < 0 ? length : 0);
    if (index->type != WL_PY_IS_NUMBER || at < 0 || at >= length)
        return &wl_py_unknown;
    return object->type == WL_PY_IS_LIST
               ? wl_py_items(evaluation, object)->pdata[at]
               : wl_py_string(evaluation, wl_eval_copy(evaluation, object->text + at, 1));
}

/* -1 if it is not known. */
static gint64 bound(const WlPyValue *index, gint64 length, gint64 if_none)
{
    if (index->type == WL_PY_IS_NONE)
        return if_none;
    if (index->type != WL_PY_IS_NUMBER || length < 0)
        return -1;
    return index->number < 0 ? MAX(index->number + length, 0) : MIN(index->number, length);
}

const WlPyValue *wl_py_slice(WlPython *python, const WlPyValue *object, const WlPyValue *start,
                             const WlPyValue *stop)
{
    WlEvaluation *evaluation = python->evaluation;
    if (object->type == WL_PY_IS_LIST && start == &wl_py_none && stop == &wl_py_none)
        return wl_py_list(evaluation, wl_py_items(evaluation, object));
    const gint64 length = length_of(evaluation, object);
    const gint64 first = bound(start, length, 0), end = bound(stop, length, length);
    if (first < 0 || end < 0)
        return &wl_py_unknown;
    if (object->type == WL_PY_IS_STRING)
        return wl_py_string(evaluation,
                            wl_eval_copy(evaluation, object->text + first, MAX(end - first, 0)));
    return wl_py_list(evaluation,
                      wl_eval_slice(evaluation, wl_py_items(evaluation, object), first, end));
}
