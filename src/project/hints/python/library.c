/* The built-ins, and what setup scripts use of the standard library, packaging and PyTorch. */
#include "base/paths.h"
#include "base/regex.h"
#include "project/hints/python/interpreter.h"

static const WlPyValue *string(WlPython *python, const char *text)
{
    return wl_py_string(python->evaluation, text);
}

static const char *text_argument(WlPython *python, const WlPyCall *call, guint index)
{
    return wl_py_text(python->evaluation, wl_py_argument(call, index, NULL));
}

const WlPyValue *wl_py_external(WlPython *python, const char *name)
{
    static const char *const texts[][2] = {
        {"__name__", "__main__"}, {"sys.platform", "linux"},
        {"os.name", "posix"},     {"os.sep", "/"},
        {"os.path.sep", "/"},     {"torch.utils.cpp_extension.CUDA_HOME", "/usr/local/cuda"}};
    for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
        if (g_str_equal(name, texts[i][0]))
            return string(python, texts[i][1]);
    if (g_strv_contains((const char *[]){"True", "true", "False", "false", NULL}, name))
        return wl_py_boolean(wl_answer(g_ascii_tolower(*name) == 't'));
    if (g_str_equal(name, "__file__"))
        return string(python, python->file);
    if (g_str_equal(name, "os.environ"))
        return python->environment;
    if (g_str_equal(name, "sys.argv"))
        return wl_py_strings(python->evaluation,
                             wl_eval_split(python->evaluation, "setup.py build_ext", " "));
    if (g_str_equal(name, "torch.version.cuda"))
        return string(python, wl_eval_toolkit(python->evaluation));
    if (wl_regex_matches(
            "^None\\z|^torch\\..*\\.(hip|(ROCM|HIP)_HOME|IS_HIP_EXTENSION|IS_WINDOWS)\\z", name))
        return &wl_py_none;
    return wl_py_new(python->evaluation, (WlPyValue){.type = WL_PY_IS_EXTERNAL, .text = name});
}

const WlPyValue *wl_py_getenv(WlPython *python, const WlPyValue *name, const WlPyValue *fallback)
{
    const char *text = wl_py_known_text(name);
    if (!text || wl_is_machine_variable(text))
        fallback = &wl_py_unknown;
    else if (wl_is_cuda_switch(text))
        fallback = string(python, "1");
    return wl_py_get(python->evaluation, python->environment, name, fallback);
}

const WlPyValue *wl_py_glob(WlPython *python, const char *pattern)
{
    GPtrArray *paths = wl_eval_list(python->evaluation);
    wl_eval_glob(python->evaluation, python->folder, pattern, paths);
    wl_eval_respell(python->evaluation, python->folder, pattern, paths);
    return wl_py_strings(python->evaluation, paths);
}

static const WlPyValue *call_getenv(WlPython *python, const WlPyCall *call)
{
    return wl_py_getenv(python, wl_py_argument(call, 0, "key"), wl_py_argument(call, 1, "default"));
}

static const WlPyValue *call_glob(WlPython *python, const WlPyCall *call)
{
    const char *pattern = text_argument(python, call, 0);
    const gboolean recursive = wl_py_argument(call, G_MAXUINT, "recursive")->number;
    return wl_py_glob(python, recursive ? pattern
                                        : wl_eval_replace(python->evaluation, pattern, "**", "*"));
}

static const WlPyValue *call_join(WlPython *python, const WlPyCall *call)
{
    const char *path = "";
    for (guint i = 0; i < call->arguments->len; i++)
        path = wl_py_join_paths(python, path, text_argument(python, call, i));
    return string(python, path);
}

/* The functions of os.path that pathlib has as methods or attributes. */
static const WlPyValue *call_on_path(WlPython *python, const WlPyCall *call)
{
    const WlPyValue *path = string(python, text_argument(python, call, 0));
    if (g_str_equal(call->name, "dirname") || g_str_equal(call->name, "basename"))
        return wl_py_attribute(python, path, *call->name == 'd' ? "parent" : "name");
    const char *method =
        g_strv_contains((const char *[]){"exists", "isdir", "isfile", NULL}, call->name)
            ? "exists"
            : "resolve";
    return call->arguments->len == 1 || g_str_equal(call->name, "relpath")
               ? wl_py_call_method(python, path, &(WlPyCall){method, call->arguments, NULL})
               : NULL;
}

static const WlPyValue *call_folder(WlPython *python, const WlPyCall *call G_GNUC_UNUSED)
{
    return string(python, python->folder);
}

static const WlPyValue *call_str(WlPython *python, const WlPyCall *call)
{
    return string(python, text_argument(python, call, 0));
}

static const WlPyValue *call_int(WlPython *python, const WlPyCall *call)
{
    const WlPyValue *value = wl_py_argument(call, 0, NULL);
    gint64 number = value->number;
    return wl_py_is_number(value) || g_ascii_string_to_signed(text_argument(python, call, 0), 10,
                                                              G_MININT32, G_MAXINT32, &number, NULL)
               ? wl_py_number(python->evaluation, number)
               : &wl_py_unknown;
}

static const WlPyValue *call_bool(WlPython *python, const WlPyCall *call)
{
    return wl_py_boolean(wl_py_truth(python->evaluation, wl_py_argument(call, 0, NULL)));
}

static const WlPyValue *call_len(WlPython *python, const WlPyCall *call)
{
    const GPtrArray *items = wl_py_items(python->evaluation, wl_py_argument(call, 0, NULL));
    return wl_py_all_present(items) ? wl_py_number(python->evaluation, items->len) : &wl_py_unknown;
}

/* Also for a copy that is sorted or has no duplicates, since the order of files does not matter. */
static const WlPyValue *call_list(WlPython *python, const WlPyCall *call)
{
    WlEvaluation *evaluation = python->evaluation;
    const WlPyValue *source = wl_py_argument(call, 0, NULL);
    if (source->type == WL_PY_IS_DICT && g_str_has_suffix(call->name, "copy"))
        return NULL;
    return wl_py_list(evaluation, source == &wl_py_none ? wl_eval_list(evaluation)
                                                        : wl_py_items(evaluation, source));
}

static const WlPyValue *call_dict(WlPython *python, const WlPyCall *call)
{
    const WlPyValue *dict = wl_py_dict(python->evaluation);
    GHashTableIter keywords;
    g_hash_table_iter_init(&keywords, call->keywords);
    for (gpointer name, value; g_hash_table_iter_next(&keywords, &name, &value);)
        wl_py_put(python->evaluation, dict, string(python, name), value);
    return call->arguments->len == 0 ? dict : &wl_py_unknown;
}

static const WlPyValue *call_map(WlPython *python, const WlPyCall *call)
{
    WlEvaluation *evaluation = python->evaluation;
    const WlPyValue *function = wl_py_argument(call, 0, NULL);
    const GPtrArray *source = wl_py_items(evaluation, wl_py_argument(call, 1, NULL));
    GPtrArray *items = wl_eval_list(evaluation);
    const gboolean to_number =
        function->type == WL_PY_IS_EXTERNAL && g_str_equal(function->text, "int");
    if (!to_number && (function->type != WL_PY_IS_EXTERNAL || !g_str_equal(function->text, "str")))
        return &wl_py_unknown;
    for (guint i = 0; i < source->len; i++) {
        const WlPyCall each = {"", wl_eval_list_of(evaluation, source->pdata[i]), NULL};
        wl_eval_append(evaluation, items,
                       wl_py_marked(evaluation, (to_number ? call_int : call_str)(python, &each),
                                    ((WlPyValue *)source->pdata[i])->maybe));
    }
    return wl_py_list(evaluation, items);
}

/* min() and max(), with no key or with `key=int`. */
static const WlPyValue *call_extreme(WlPython *python, const WlPyCall *call)
{
    WlEvaluation *evaluation = python->evaluation;
    const GPtrArray *items = call->arguments->len == 1
                                 ? wl_py_items(evaluation, call->arguments->pdata[0])
                                 : call->arguments;
    const WlPyValue *key = wl_py_argument(call, G_MAXUINT, "key"), *best = &wl_py_unknown,
                    *best_rank = NULL;
    const gboolean by_number = key->type == WL_PY_IS_EXTERNAL && g_str_equal(key->text, "int");
    if (!wl_py_all_present(items) || (!by_number && key != &wl_py_none))
        return &wl_py_unknown;
    for (guint i = 0; i < items->len; i++) {
        const WlPyCall each = {"", wl_eval_list_of(evaluation, items->pdata[i]), NULL};
        const WlPyValue *rank = by_number ? call_int(python, &each) : items->pdata[i];
        const WlAnswer wins =
            i == 0 ? WL_ANSWER_YES
                   : wl_py_truth(evaluation,
                                 wl_py_operate(python, g_str_equal(call->name, "max") ? ">" : "<",
                                               rank, best_rank));
        if (wins == WL_ANSWER_UNKNOWN)
            return &wl_py_unknown;
        if (wins == WL_ANSWER_YES) {
            best = items->pdata[i];
            best_rank = rank;
        }
    }
    return best;
}

static const WlPyValue *call_version(WlPython *python, const WlPyCall *call)
{
    const char *text = text_argument(python, call, 0);
    return wl_text_is_known(text) && g_ascii_isdigit(*text)
               ? wl_py_new(python->evaluation, (WlPyValue){.type = WL_PY_IS_VERSION, .text = text})
               : &wl_py_unknown;
}

/* The only output that is known is that of `nvcc --version`. */
static const WlPyValue *call_check_output(WlPython *python, const WlPyCall *call)
{
    GPtrArray *words = wl_eval_list(python->evaluation);
    wl_py_flatten(python->evaluation, wl_py_argument(call, 0, NULL), "", words);
    return wl_regex_matches("nvcc (-V|--version)\\z",
                            wl_eval_concat(python->evaluation, words, 0, " "))
               ? string(python, wl_eval_nvcc_banner(python->evaluation))
               : &wl_py_unknown;
}

static const WlPyValue *call_exit(WlPython *python, const WlPyCall *call G_GNUC_UNUSED)
{
    python->evaluation->aborted = TRUE;
    return &wl_py_none;
}

static const WlPyValue *call_platform(WlPython *python, const WlPyCall *call)
{
    if (g_str_equal(call->name, "is_available"))
        return wl_py_boolean(WL_ANSWER_YES);
    return string(python, g_str_equal(call->name, "system") ? (python->is_meson ? "linux" : "Linux")
                                                            : "x86_64");
}

static const WlPyValue *call_harmless(WlPython *python G_GNUC_UNUSED,
                                      const WlPyCall *call G_GNUC_UNUSED)
{
    return &wl_py_unknown;
}

const WlPyValue *wl_py_call_external(WlPython *python, const char *name, const WlPyCall *call)
{
    static const struct {
        const char *names; /* a pattern */
        const WlPyValue *(*call)(WlPython *python, const WlPyCall *call);
    } functions[] = {
        {"^os\\.getenv$", call_getenv},
        {"^glob\\.i?glob$", call_glob},
        {"^(os\\.path\\.join|(pathlib\\.)?Path|join_paths)$", call_join},
        {"^os\\.path\\.(dirname|basename|(abs|real|rel|norm)path|exists|isdir|isfile)$",
         call_on_path},
        {"^(os\\.getcwd|pathlib\\.Path\\.cwd|meson\\.current_source_dir)$", call_folder},
        {"^(str|os\\.fspath)$", call_str},
        {"^int$", call_int},
        {"^bool$", call_bool},
        {"^len$", call_len},
        {"^(list|tuple|set|sorted|copy\\.(deep)?copy)$", call_list},
        {"^dict$", call_dict},
        {"^map$", call_map},
        {"^(min|max)$", call_extreme},
        {"(version\\.parse|parse_version|\\b(Loose)?Version)$", call_version},
        {"^subprocess\\.(check_output|getoutput)$", call_check_output},
        {"^(sys\\.exit|exit|error)$", call_exit},
        {"^(platform\\.(system|machine)|\\w+_machine\\.system|torch\\.cuda\\.is_available)$",
         call_platform},
        {"^(print|any|all|isinstance|enumerate|zip|repr|(setuptools\\.)?setup)$|^(logging|"
         "warnings)\\.",
         call_harmless},
    };
    for (guint i = 0; i < G_N_ELEMENTS(functions); i++)
        if (wl_regex_matches(functions[i].names, name))
            return functions[i].call(python, call);
    return NULL;
}
