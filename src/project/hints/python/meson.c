/* Meson's own functions. A dependency is the list of the flags that it brings. */
#include "project/hints/python/interpreter.h"
#include "project/hints/python/python.h"

typedef struct {
    GHashTable *options;
    /* The project's flags, for host files and for CUDA. They are variables, so that undecided arms
     * are joined. */
    const WlPyValue *flags[2];
} Project;

static const WlPyValue *keyword(const WlPyCall *call, const char *name)
{
    return wl_py_argument(call, G_MAXUINT, name);
}

static GPtrArray *words_of(WlEvaluation *evaluation, const WlPyValue *value, const char *prefix)
{
    GPtrArray *words = wl_eval_list(evaluation);
    wl_py_flatten(evaluation, value, prefix, words);
    return words;
}

/* The arguments from `first` on, as one list. */
static const WlPyValue *rest_of(WlEvaluation *evaluation, const WlPyCall *call, guint first)
{
    return wl_py_list(evaluation, wl_eval_slice(evaluation, call->arguments, first, G_MAXUINT));
}

static const WlPyValue *absolute_paths(WlPython *python, const WlPyValue *paths)
{
    GPtrArray *words = words_of(python->evaluation, paths, "");
    for (guint i = 0; i < words->len; i++)
        words->pdata[i] =
            (gpointer)wl_eval_path(python->evaluation, python->folder, words->pdata[i]);
    return wl_py_strings(python->evaluation, words);
}

static void add_project_flags(WlPython *python, gboolean for_cuda, const WlPyValue *more)
{
    const WlPyValue *flags = ((Project *)python->data)->flags[for_cuda];
    wl_py_set_items(python->evaluation, flags,
                    wl_py_items(python->evaluation, wl_py_operate(python, "+", flags, more)));
}

static void run_project(WlPython *python, const WlPyCall *call)
{
    WlEvaluation *evaluation = python->evaluation;
    const GPtrArray *options = words_of(evaluation, keyword(call, "default_options"), "");
    for (guint i = 0; i < options->len; i++) {
        const char *option = options->pdata[i];
        const gboolean for_cuda = g_str_has_prefix(option, "cuda_std=");
        if (for_cuda || g_str_has_prefix(option, "cpp_std="))
            add_project_flags(python, for_cuda,
                              wl_py_string(evaluation, wl_eval_printf(evaluation, "-std%s",
                                                                      strchr(option, '='))));
    }
}

static void run_add_arguments(WlPython *python, const WlPyCall *call)
{
    const GPtrArray *languages = words_of(python->evaluation, keyword(call, "language"), "");
    for (guint i = 0; i < languages->len; i++)
        if (g_str_equal(languages->pdata[i], "cuda") || g_str_equal(languages->pdata[i], "cpp"))
            add_project_flags(python, g_str_equal(languages->pdata[i], "cuda"),
                              rest_of(python->evaluation, call, 0));
}

static GPtrArray *usage_flags(WlPython *python, const WlPyCall *call, const char *flags)
{
    GPtrArray *words = words_of(python->evaluation,
                                absolute_paths(python, keyword(call, "include_directories")), "-I");
    wl_py_flatten(python->evaluation, keyword(call, "dependencies"), "", words);
    wl_py_flatten(python->evaluation, keyword(call, flags), "", words);
    return words;
}

/* Without `call`, it is the default for the files that no target lists. */
static void add_commands(WlPython *python, const WlPyCall *call)
{
    WlEvaluation *evaluation = python->evaluation;
    GPtrArray *sources = wl_eval_list(evaluation);
    if (call) {
        wl_eval_add_sources(evaluation, python->folder,
                            words_of(evaluation, rest_of(evaluation, call, 1), ""), sources);
        wl_eval_add_sources(evaluation, python->folder,
                            words_of(evaluation, keyword(call, "sources"), ""), sources);
    }
    for (guint for_cuda = FALSE; for_cuda <= TRUE; for_cuda++) {
        GPtrArray *words = words_of(evaluation, ((Project *)python->data)->flags[for_cuda], "");
        if (!call && words->len == 0)
            continue;
        g_ptr_array_insert(words, 0, (gpointer)(for_cuda ? "nvcc" : "c++"));
        if (call)
            wl_eval_extend(evaluation, words,
                           usage_flags(python, call, for_cuda ? "cuda_args" : "cpp_args"));
        const WlBuildCommand command = {.file = python->file,
                                        .folder = python->folder,
                                        .for_cuda = for_cuda,
                                        .for_host = !for_cuda,
                                        .optional = evaluation->optional > 0};
        const WlBuildCommand *added = wl_eval_add_command(evaluation, command, words, sources);
        if (!call)
            wl_build_add_default(evaluation->request.build, added, python->folder);
    }
}

static const WlPyValue *get_option(WlPython *python, const WlPyCall *call)
{
    const char *name = wl_py_text(python->evaluation, wl_py_argument(call, 0, NULL));
    const WlPyValue *value = g_hash_table_lookup(((Project *)python->data)->options, name);
    if (value && value->type == WL_PY_IS_BOOLEAN && wl_is_cuda_switch(name))
        return wl_py_boolean(WL_ANSWER_YES);
    return value && value != &wl_py_none ? value : &wl_py_unknown;
}

static void run_file(WlPython *python, const char *path)
{
    const char *file = wl_eval_tree_file(python->evaluation, python->folder, path);
    if (file)
        wl_py_run_file(python, file);
}

/* Returns whether it is a function that is called for its effect. */
static gboolean run_procedure(WlPython *python, const WlPyCall *call)
{
    const char *first = wl_py_text(python->evaluation, wl_py_argument(call, 0, NULL));
    if (g_str_equal(call->name, "project"))
        run_project(python, call);
    else if (g_str_equal(call->name, "add_project_arguments") ||
             g_str_equal(call->name, "add_global_arguments"))
        run_add_arguments(python, call);
    else if (g_str_equal(call->name, "option"))
        g_hash_table_insert(((Project *)python->data)->options, (gpointer)first,
                            (gpointer)keyword(call, "value"));
    else if (g_str_equal(call->name, "subdir"))
        run_file(python, wl_py_join_paths(python, first, "meson.build"));
    else if (wl_py_makes_target(call->name))
        add_commands(python, call);
    else
        return FALSE;
    return TRUE;
}

static const WlPyValue *call_meson(WlPython *python, const WlPyCall *call)
{
    WlEvaluation *evaluation = python->evaluation;
    if (run_procedure(python, call))
        return &wl_py_unknown;
    if (g_str_equal(call->name, "get_option"))
        return get_option(python, call);
    if (g_str_equal(call->name, "files") || g_str_equal(call->name, "include_directories"))
        return absolute_paths(python, rest_of(evaluation, call, 0));
    if (g_str_equal(call->name, "declare_dependency"))
        return wl_py_strings(evaluation, usage_flags(python, call, "compile_args"));
    if (g_str_equal(call->name, "nvcc_arch_flags"))
        return wl_py_strings(evaluation,
                             words_of(evaluation, rest_of(evaluation, call, 1), "--offload-arch="));
    return NULL;
}

void wl_meson_read(const WlBuildRequest *request)
{
    Project project;
    WlPython python = {.is_meson = TRUE, .call_build_function = call_meson, .data = &project};
    wl_py_begin(&python, request);
    g_autoptr(WlEvaluation) evaluation = python.evaluation;
    project.options = wl_eval_table(evaluation);
    for (guint i = 0; i < G_N_ELEMENTS(project.flags); i++)
        project.flags[i] = wl_py_list(evaluation, wl_eval_list(evaluation));
    run_file(&python, "meson.options");
    run_file(&python, "meson_options.txt");
    wl_py_run_file(&python, request->file);
    add_commands(&python, NULL);
    wl_evaluation_finish(evaluation);
}
