#include "project/hints/python/interpreter.h"

/* No key is spelt so, since keys that are not known are never entered. */
#define ITEMS WL_UNKNOWN_TEXT

const WlPyValue wl_py_unknown = {.type = WL_PY_IS_UNKNOWN}, wl_py_none = {.type = WL_PY_IS_NONE};
static const WlPyValue unknown_item = {.type = WL_PY_IS_UNKNOWN, .maybe = TRUE};

const WlPyValue *wl_py_new(WlEvaluation *evaluation, WlPyValue value)
{
    return memcpy(wl_eval_alloc(evaluation, sizeof value), &value, sizeof value);
}

const WlPyValue *wl_py_string(WlEvaluation *evaluation, const char *text)
{
    return wl_py_new(evaluation, (WlPyValue){.type = WL_PY_IS_STRING, .text = text});
}

const WlPyValue *wl_py_number(WlEvaluation *evaluation, gint64 number)
{
    return wl_py_new(evaluation, (WlPyValue){.type = WL_PY_IS_NUMBER, .number = number});
}

const WlPyValue *wl_py_boolean(WlAnswer truth)
{
    static const WlPyValue values[] = {[WL_ANSWER_NO] = {.type = WL_PY_IS_BOOLEAN},
                                       [WL_ANSWER_UNKNOWN] = {.type = WL_PY_IS_UNKNOWN},
                                       [WL_ANSWER_YES] = {.type = WL_PY_IS_BOOLEAN, .number = 1}};
    return &values[truth];
}

static const WlPyValue *new_container(WlEvaluation *evaluation, WlPyType type,
                                      const GPtrArray *items)
{
    const WlPyValue *value =
        wl_py_new(evaluation, (WlPyValue){.type = type, .scope = wl_scope_new(evaluation, NULL)});
    wl_py_set_items(evaluation, value, items);
    return value;
}

const WlPyValue *wl_py_list(WlEvaluation *evaluation, const GPtrArray *items)
{
    return new_container(evaluation, WL_PY_IS_LIST, items);
}

const WlPyValue *wl_py_dict(WlEvaluation *evaluation)
{
    return new_container(evaluation, WL_PY_IS_DICT, wl_eval_list(evaluation));
}

/* Text with an unknown part may stand for any number of items. */
const WlPyValue *wl_py_strings(WlEvaluation *evaluation, const GPtrArray *texts)
{
    GPtrArray *items = wl_eval_list(evaluation);
    for (guint i = 0; i < texts->len; i++)
        wl_eval_append(evaluation, items,
                       wl_py_marked(evaluation, wl_py_string(evaluation, texts->pdata[i]),
                                    !wl_text_is_known(texts->pdata[i])));
    return wl_py_list(evaluation, items);
}

const WlPyValue *wl_py_marked(WlEvaluation *evaluation, const WlPyValue *value, gboolean maybe)
{
    WlPyValue marked = *value;
    marked.maybe = maybe;
    return value->maybe == maybe ? value : wl_py_new(evaluation, marked);
}

static gboolean is_container(const WlPyValue *value)
{
    return value->type == WL_PY_IS_LIST || value->type == WL_PY_IS_DICT;
}

const GPtrArray *wl_py_items(WlEvaluation *evaluation, const WlPyValue *value)
{
    if (is_container(value))
        return ((const WlPyValue *)wl_scope_get(value->scope, ITEMS))->items;
    GPtrArray *items = wl_eval_list(evaluation);
    wl_eval_append(evaluation, items, &unknown_item);
    return items;
}

gboolean wl_py_all_present(const GPtrArray *items)
{
    for (guint i = 0; i < items->len; i++)
        if (((const WlPyValue *)items->pdata[i])->maybe)
            return FALSE;
    return TRUE;
}

void wl_py_set_items(WlEvaluation *evaluation, const WlPyValue *list, const GPtrArray *items)
{
    wl_scope_set(evaluation, list->scope, ITEMS,
                 wl_py_new(evaluation, (WlPyValue){.type = WL_PY_IS_ITEMS, .items = items}));
}

const GPtrArray *wl_py_concat(WlEvaluation *evaluation, const GPtrArray *a, const GPtrArray *b)
{
    GPtrArray *items = wl_eval_list(evaluation);
    wl_eval_extend(evaluation, items, a);
    wl_eval_extend(evaluation, items, b);
    return items;
}

static WlAnswer holds(WlEvaluation *evaluation, const GPtrArray *items, guint first,
                      const WlPyValue *value)
{
    WlAnswer found = WL_ANSWER_NO;
    for (guint i = first; i < items->len && found != WL_ANSWER_YES; i++) {
        const WlPyValue *item = items->pdata[i];
        const WlAnswer equal = wl_py_equal(evaluation, item, value);
        found = MAX(found, item->maybe ? MIN(equal, WL_ANSWER_UNKNOWN) : equal);
    }
    return found;
}

WlAnswer wl_py_contains(WlEvaluation *evaluation, const WlPyValue *container,
                        const WlPyValue *value)
{
    return holds(evaluation, wl_py_items(evaluation, container), 0, value);
}

const WlPyValue *wl_py_get(WlEvaluation *evaluation, const WlPyValue *dict, const WlPyValue *key,
                           const WlPyValue *fallback)
{
    const WlAnswer present = wl_py_contains(evaluation, dict, key);
    const char *name = wl_py_text(evaluation, key);
    const WlPyValue *value = wl_text_is_known(name) ? wl_scope_get(dict->scope, name) : NULL;
    if (present == WL_ANSWER_NO)
        return fallback;
    if (!value)
        return &wl_py_unknown;
    return present == WL_ANSWER_YES || fallback == &wl_py_unknown
               ? value
               : wl_py_join(evaluation, value, fallback);
}

void wl_py_put(WlEvaluation *evaluation, const WlPyValue *dict, const WlPyValue *key,
               const WlPyValue *value)
{
    const char *name = wl_py_text(evaluation, key);
    if (!wl_text_is_known(name)) {
        wl_py_forget(evaluation, dict);
        return;
    }
    if (wl_py_contains(evaluation, dict, key) != WL_ANSWER_YES)
        wl_py_set_items(evaluation, dict,
                        wl_py_concat(evaluation, wl_py_items(evaluation, dict),
                                     wl_eval_list_of(evaluation, key)));
    wl_scope_set(evaluation, dict->scope, name, value);
}

static const GPtrArray *join_items(WlEvaluation *evaluation, const GPtrArray *a, const GPtrArray *b)
{
    GPtrArray *items = wl_eval_list(evaluation);
    guint common = 0;
    while (common < MIN(a->len, b->len) && a->pdata[common] == b->pdata[common])
        wl_eval_append(evaluation, items, a->pdata[common++]);
    for (guint i = common; i < a->len && evaluation->budget > 0; i++)
        wl_eval_append(evaluation, items,
                       holds(evaluation, b, common, a->pdata[i]) == WL_ANSWER_YES
                           ? a->pdata[i]
                           : wl_py_marked(evaluation, a->pdata[i], TRUE));
    for (guint i = common; i < b->len; i++)
        wl_eval_append(evaluation, items, wl_py_marked(evaluation, b->pdata[i], TRUE));
    return items;
}

void wl_py_forget(WlEvaluation *evaluation, const WlPyValue *value)
{
    if (!is_container(value) || !wl_eval_enter(evaluation))
        return;
    const GPtrArray *items = wl_py_items(evaluation, value);
    for (guint i = 0; value->type == WL_PY_IS_DICT && i < items->len; i++) {
        const char *key = wl_py_text(evaluation, items->pdata[i]);
        if (wl_text_is_known(key))
            wl_scope_set(evaluation, value->scope, key,
                         wl_py_join(evaluation, wl_scope_get(value->scope, key), &wl_py_unknown));
    }
    wl_py_set_items(evaluation, value,
                    join_items(evaluation, items, wl_py_items(evaluation, &wl_py_unknown)));
    wl_eval_leave(evaluation);
}

static const WlPyValue *join_containers(WlEvaluation *evaluation, const WlPyValue *a,
                                        const WlPyValue *b)
{
    const GPtrArray *others =
        b->type == WL_PY_IS_NONE ? wl_eval_list(evaluation)
                                 : wl_py_items(evaluation, b->type == a->type ? b : &wl_py_unknown);
    const GPtrArray *items = join_items(evaluation, wl_py_items(evaluation, a), others);
    const WlPyValue *joined = new_container(evaluation, a->type, items);
    for (guint i = 0; a->type == WL_PY_IS_DICT && i < items->len; i++) {
        const char *key = wl_py_text(evaluation, items->pdata[i]);
        if (wl_text_is_known(key))
            wl_scope_set(
                evaluation, joined->scope, key,
                wl_py_join(evaluation, wl_scope_get(a->scope, key),
                           b->type == a->type ? wl_scope_get(b->scope, key) : &wl_py_unknown));
    }
    return joined;
}

static const WlPyValue *join_values(WlEvaluation *evaluation, const WlPyValue *a,
                                    const WlPyValue *b)
{
    if (a->items && b->items)
        return wl_py_new(
            evaluation,
            (WlPyValue){.type = a->type, .items = join_items(evaluation, a->items, b->items)});
    if (is_container(a) || is_container(b))
        return is_container(a) ? join_containers(evaluation, a, b)
                               : join_containers(evaluation, b, a);
    if (wl_py_equal(evaluation, a, b) == WL_ANSWER_YES)
        return a;
    /* Only the CUDA kind of extension compiles the files in question. */
    if (a->type == WL_PY_IS_EXTERNAL && b->type == a->type && wl_py_makes_target(a->text) &&
        wl_py_makes_target(b->text))
        return a;
    if (a->type != WL_PY_IS_STRING || b->type != a->type)
        return &wl_py_unknown;
    int common = 0;
    while (a->text[common] && a->text[common] == b->text[common])
        common++;
    return wl_py_string(evaluation,
                        wl_eval_printf(evaluation, "%.*s" WL_UNKNOWN_TEXT, common, a->text));
}

/* A variable that only one arm sets is used only after that arm. */
gconstpointer wl_py_join(WlEvaluation *evaluation, gconstpointer a, gconstpointer b)
{
    if (!a || !b || a == b || !wl_eval_enter(evaluation))
        return a ? a : b;
    const WlPyValue *joined = join_values(evaluation, a, b);
    wl_eval_leave(evaluation);
    return joined;
}

WlAnswer wl_py_truth(WlEvaluation *evaluation, const WlPyValue *value)
{
    if (value->type == WL_PY_IS_UNKNOWN || value->type == WL_PY_IS_EXTERNAL)
        return WL_ANSWER_UNKNOWN;
    if (value->type == WL_PY_IS_STRING && value->text[strspn(value->text, WL_UNKNOWN_TEXT)])
        return WL_ANSWER_YES;
    if (value->type == WL_PY_IS_STRING)
        return *value->text ? WL_ANSWER_UNKNOWN : WL_ANSWER_NO;
    if (!is_container(value))
        return wl_answer(value->number || value->type == WL_PY_IS_VERSION ||
                         value->type == WL_PY_IS_FUNCTION);
    const GPtrArray *items = wl_py_items(evaluation, value);
    for (guint i = 0; i < items->len; i++)
        if (!((const WlPyValue *)items->pdata[i])->maybe)
            return WL_ANSWER_YES;
    return items->len > 0 ? WL_ANSWER_UNKNOWN : WL_ANSWER_NO;
}

static WlAnswer equal_lists(WlEvaluation *evaluation, const GPtrArray *a, const GPtrArray *b)
{
    if (!wl_py_all_present(a) || !wl_py_all_present(b) || !wl_eval_enter(evaluation))
        return WL_ANSWER_UNKNOWN;
    WlAnswer all = wl_answer(a->len == b->len);
    for (guint i = 0; i < a->len && all != WL_ANSWER_NO; i++) {
        const WlAnswer equal = wl_py_equal(evaluation, a->pdata[i], b->pdata[i]);
        all = MIN(all, equal);
    }
    wl_eval_leave(evaluation);
    return all;
}

WlAnswer wl_py_equal(WlEvaluation *evaluation, const WlPyValue *a, const WlPyValue *b)
{
    if (!wl_eval_spend(evaluation, 8) || a->type == WL_PY_IS_UNKNOWN || b->type == WL_PY_IS_UNKNOWN)
        return WL_ANSWER_UNKNOWN;
    if (a->type == WL_PY_IS_EXTERNAL || b->type == WL_PY_IS_EXTERNAL)
        return a->type == b->type && g_str_equal(a->text, b->text) ? WL_ANSWER_YES
                                                                   : WL_ANSWER_UNKNOWN;
    if (a->type != b->type)
        return wl_answer(wl_py_is_number(a) && wl_py_is_number(b) && a->number == b->number);
    if (a->type == WL_PY_IS_LIST)
        return equal_lists(evaluation, wl_py_items(evaluation, a), wl_py_items(evaluation, b));
    if (a->type == WL_PY_IS_VERSION)
        return wl_answer(wl_version_compare(a->text, b->text) == 0);
    if (a->type == WL_PY_IS_STRING)
        return wl_text_is_known(a->text) && wl_text_is_known(b->text)
                   ? wl_answer(g_str_equal(a->text, b->text))
                   : WL_ANSWER_UNKNOWN;
    return a->scope ? WL_ANSWER_UNKNOWN : wl_answer(a->number == b->number);
}

const char *wl_py_text(WlEvaluation *evaluation, const WlPyValue *value)
{
    switch (value->type) {
    case WL_PY_IS_NONE:
        return "None";
    case WL_PY_IS_BOOLEAN:
        return value->number ? "True" : "False";
    case WL_PY_IS_NUMBER:
        return wl_eval_printf(evaluation, "%" G_GINT64_FORMAT, value->number);
    case WL_PY_IS_STRING:
    case WL_PY_IS_VERSION:
        return value->text;
    default:
        return WL_UNKNOWN_TEXT;
    }
}

static void flatten(WlEvaluation *evaluation, const WlPyValue *value, const char *prefix,
                    gboolean maybe, GPtrArray *words)
{
    if (value->type == WL_PY_IS_NONE || !wl_eval_enter(evaluation))
        return;
    maybe |= value->maybe;
    const GPtrArray *items = value->type == WL_PY_IS_LIST ? wl_py_items(evaluation, value) : NULL;
    for (guint i = 0; items && i < items->len; i++)
        flatten(evaluation, items->pdata[i], prefix, maybe, words);
    if (!items)
        wl_eval_append(evaluation, words,
                       wl_eval_printf(evaluation, "%s%s%s", maybe ? WL_MAYBE_TEXT : "", prefix,
                                      wl_py_text(evaluation, value)));
    wl_eval_leave(evaluation);
}

void wl_py_flatten(WlEvaluation *evaluation, const WlPyValue *value, const char *prefix,
                   GPtrArray *words)
{
    flatten(evaluation, value, prefix, FALSE, words);
}
