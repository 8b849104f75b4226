/* The attributes and methods of strings, paths, versions, lists and dictionaries. */
#include "base/paths.h"
#include "project/hints/python/interpreter.h"

static gboolean is(const WlPyCall *call, const char *name)
{
    return g_str_equal(call->name, name);
}

static const WlPyValue *version_part(WlEvaluation *evaluation, const char *version,
                                     const char *name)
{
    const GPtrArray *parts = wl_eval_split(evaluation, version, ".");
    const guint index = g_str_equal(name, "major")   ? 0
                        : g_str_equal(name, "minor") ? 1
                                                     : parts->len;
    return index < parts->len
               ? wl_py_number(evaluation, (gint32)g_ascii_strtoll(parts->pdata[index], NULL, 10))
               : &wl_py_unknown;
}

const WlPyValue *wl_py_attribute(WlPython *python, const WlPyValue *object, const char *name)
{
    WlEvaluation *evaluation = python->evaluation;
    if (object->type == WL_PY_IS_EXTERNAL)
        return wl_py_external(python, wl_eval_printf(evaluation, "%s.%s", object->text, name));
    if (object->type == WL_PY_IS_VERSION)
        return version_part(evaluation, object->text, name);
    const char *path = wl_py_known_text(object), *last = path ? wl_path_name(path) : NULL;
    if (path && g_str_equal(name, "parent"))
        return wl_py_string(evaluation,
                            wl_eval_copy(evaluation, path, MAX(last - path - 1, *path == '/')));
    return path && g_str_equal(name, "name") ? wl_py_string(evaluation, last) : &wl_py_unknown;
}

static const WlPyValue *call_on_path(WlPython *python, const char *path, const WlPyCall *call)
{
    WlEvaluation *evaluation = python->evaluation;
    const char *operand = wl_py_text(evaluation, wl_py_argument(call, 0, NULL));
    if (is(call, "resolve") || is(call, "absolute") || is(call, "relative_to"))
        return wl_py_string(evaluation, wl_eval_path(evaluation, python->folder, path));
    if (is(call, "exists") || is(call, "is_dir") || is(call, "is_file"))
        return wl_py_boolean(wl_eval_exists(evaluation, python->folder, path));
    if (is(call, "joinpath"))
        return wl_py_string(evaluation, wl_py_join_paths(python, path, operand));
    if (is(call, "glob") || is(call, "rglob"))
        return wl_py_glob(
            python,
            wl_py_join_paths(python, path,
                             wl_py_join_paths(python, is(call, "rglob") ? "**" : "", operand)));
    return NULL;
}

static const WlPyValue *split(WlEvaluation *evaluation, const char *text, const WlPyCall *call)
{
    const char *separator = wl_py_known_text(wl_py_argument(call, 0, "sep"));
    if (call->arguments->len == 0)
        return wl_py_strings(evaluation, wl_eval_split(evaluation, text, " \t\n"));
    if (!separator || !*separator || call->arguments->len > 1)
        return &wl_py_unknown;
    GPtrArray *parts = wl_eval_list(evaluation);
    for (const char *end; evaluation->budget > 0 && (end = strstr(text, separator));
         text = end + strlen(separator))
        wl_eval_append(evaluation, parts, wl_eval_copy(evaluation, text, end - text));
    wl_eval_append(evaluation, parts, text);
    return wl_py_strings(evaluation, parts);
}

/* The parts may be any of several, as in `endswith((".cu", ".cpp"))`. */
static const WlPyValue *test_ends(WlEvaluation *evaluation, const char *text, const WlPyCall *call)
{
    GPtrArray *parts = wl_eval_list(evaluation);
    wl_py_flatten(evaluation, wl_py_argument(call, 0, NULL), "", parts);
    gboolean known = wl_text_is_known(text);
    for (guint i = 0; i < parts->len; i++) {
        const char *part = parts->pdata[i];
        if (wl_text_is_known(part) &&
            (is(call, "startswith") ? g_str_has_prefix(text, part) : g_str_has_suffix(text, part)))
            return wl_py_boolean(WL_ANSWER_YES);
        known &= wl_text_is_known(part);
    }
    return wl_py_boolean(known ? WL_ANSWER_NO : WL_ANSWER_UNKNOWN);
}

/* NULL for any other method. */
static const char *convert_text(WlEvaluation *evaluation, const char *text, const WlPyCall *call)
{
    const WlPyValue *first = wl_py_argument(call, 0, NULL);
    if (is(call, "decode") || is(call, "encode") || is(call, "as_posix"))
        return text;
    if (is(call, "lower") || is(call, "upper"))
        return wl_eval_take(evaluation, is(call, "lower") ? g_ascii_strdown(text, -1)
                                                          : g_ascii_strup(text, -1));
    if (is(call, "strip") && first == &wl_py_none)
        return wl_eval_take(evaluation, g_strstrip(g_strdup(text)));
    if (is(call, "replace") && wl_py_known_text(first) && call->arguments->len == 2)
        return wl_eval_replace(evaluation, text, first->text,
                               wl_py_text(evaluation, call->arguments->pdata[1]));
    if (!is(call, "join"))
        return NULL;
    GPtrArray *words = wl_eval_list(evaluation);
    wl_py_flatten(evaluation, first, "", words);
    return wl_eval_concat(evaluation, words, 0, text);
}

static const WlPyValue *call_on_text(WlPython *python, const char *text, const WlPyCall *call)
{
    WlEvaluation *evaluation = python->evaluation;
    if (is(call, "format"))
        return wl_py_format(python, text,
                            python->is_meson ? "@(\\d++)@" : "\\{(\\w*+)([^{}]++)?\\}", call);
    if (is(call, "isdigit") && wl_text_is_known(text))
        return wl_py_boolean(wl_answer(*text && !text[strspn(text, G_CSET_DIGITS)]));
    if (is(call, "split"))
        return split(evaluation, text, call);
    if (is(call, "startswith") || is(call, "endswith"))
        return test_ends(evaluation, text, call);
    const WlPyValue *of_path = call_on_path(python, text, call);
    const char *converted = of_path ? NULL : convert_text(evaluation, text, call);
    return converted ? wl_py_string(evaluation, converted) : of_path;
}

/* The place of the first item that equals `value`, if that is certain; else -1. */
static int place_of(WlEvaluation *evaluation, const GPtrArray *items, const WlPyValue *value)
{
    for (guint i = 0; i < items->len; i++) {
        const WlAnswer equal = wl_py_equal(evaluation, items->pdata[i], value);
        if (equal != WL_ANSWER_NO)
            return equal == WL_ANSWER_YES ? (int)i : -1;
    }
    return -1;
}

static const WlPyValue *call_on_list(WlEvaluation *evaluation, const WlPyValue *list,
                                     const WlPyCall *call)
{
    const WlPyValue *first = wl_py_argument(call, 0, NULL);
    GPtrArray *items = wl_eval_list(evaluation);
    wl_eval_extend(evaluation, items, wl_py_items(evaluation, list));
    const int place =
        is(call, "index") || is(call, "remove") ? place_of(evaluation, items, first) : -1;
    if (is(call, "copy"))
        return wl_py_list(evaluation, items);
    if (is(call, "index"))
        return place >= 0 && wl_py_all_present(items) ? wl_py_number(evaluation, place)
                                                      : &wl_py_unknown;
    if (is(call, "contains"))
        return wl_py_boolean(wl_py_contains(evaluation, list, first));
    if (is(call, "append") || is(call, "add"))
        wl_eval_append(evaluation, items, first);
    else if (is(call, "extend"))
        wl_eval_extend(evaluation, items, wl_py_items(evaluation, first));
    else if (is(call, "insert") && first->type == WL_PY_IS_NUMBER && first->number >= 0)
        g_ptr_array_insert(items, (int)MIN(first->number, items->len),
                           (gpointer)wl_py_argument(call, 1, NULL));
    else if (place >= 0)
        g_ptr_array_remove_index(items, place);
    else if (!is(call, "sort"))
        return NULL;
    wl_py_set_items(evaluation, list, items);
    return &wl_py_none;
}

static const WlPyValue *view_of(WlEvaluation *evaluation, const WlPyValue *dict, gboolean with_keys)
{
    const GPtrArray *keys = wl_py_items(evaluation, dict);
    GPtrArray *items = wl_eval_list(evaluation);
    for (guint i = 0; i < keys->len; i++) {
        const WlPyValue *key = keys->pdata[i],
                        *value = wl_py_get(evaluation, dict, key, &wl_py_unknown);
        GPtrArray *pair = wl_eval_list(evaluation);
        wl_eval_append(evaluation, pair, wl_py_marked(evaluation, key, FALSE));
        wl_eval_append(evaluation, pair, value);
        wl_eval_append(
            evaluation, items,
            wl_py_marked(evaluation, with_keys ? wl_py_list(evaluation, pair) : value, key->maybe));
    }
    return wl_py_list(evaluation, items);
}

static const WlPyValue *call_on_dict(WlPython *python, const WlPyValue *dict, const WlPyCall *call)
{
    WlEvaluation *evaluation = python->evaluation;
    const WlPyValue *key = wl_py_argument(call, 0, NULL),
                    *fallback = wl_py_argument(call, 1, "default");
    if (is(call, "items") || is(call, "values"))
        return view_of(evaluation, dict, is(call, "items"));
    if (is(call, "keys"))
        return wl_py_list(evaluation, wl_py_items(evaluation, dict));
    if (!is(call, "get") && !is(call, "setdefault"))
        return NULL;
    const WlPyValue *value = dict == python->environment
                                 ? wl_py_getenv(python, key, fallback)
                                 : wl_py_get(evaluation, dict, key, fallback);
    if (is(call, "setdefault"))
        wl_py_put(evaluation, dict, key, value);
    return value;
}

const WlPyValue *wl_py_call_method(WlPython *python, const WlPyValue *object, const WlPyCall *call)
{
    if (object->type == WL_PY_IS_STRING)
        return call_on_text(python, object->text, call);
    if (object->type == WL_PY_IS_LIST)
        return call_on_list(python->evaluation, object, call);
    if (object->type == WL_PY_IS_NUMBER && is(call, "to_string"))
        return wl_py_string(python->evaluation, wl_py_text(python->evaluation, object));
    return object->type == WL_PY_IS_DICT ? call_on_dict(python, object, call) : NULL;
}
