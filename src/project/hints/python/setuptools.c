/* The extension modules of a setup.py, compiled as PyTorch's cpp_extension does it. */
#include "project/hints/python/interpreter.h"
#include "project/hints/python/python.h"

typedef struct {
    WlPyCall call;
    gboolean optional;
    GPtrArray *sources, *words[2]; /* for host files, and for CUDA; NULL until the call is read */
} Extension;

static const WlPyValue *keyword(const Extension *extension, const char *name)
{
    return wl_py_argument(&extension->call, G_MAXUINT, name);
}

/* Each is `(NAME, VALUE)` or `(NAME, None)`. */
static void add_macros(WlEvaluation *evaluation, const WlPyValue *macros, GPtrArray *words)
{
    const GPtrArray *items = wl_py_items(evaluation, macros);
    for (guint i = 0; i < items->len; i++) {
        const WlPyValue *macro = items->pdata[i];
        const GPtrArray *pair = wl_py_items(evaluation, macro);
        if (pair->len != 2)
            continue;
        const gboolean has_value = ((const WlPyValue *)pair->pdata[1])->type != WL_PY_IS_NONE;
        wl_eval_append(evaluation, words,
                       wl_eval_printf(evaluation, "%s-D%s%s%s", macro->maybe ? WL_MAYBE_TEXT : "",
                                      wl_py_text(evaluation, pair->pdata[0]), has_value ? "=" : "",
                                      has_value ? wl_py_text(evaluation, pair->pdata[1]) : ""));
    }
}

static GPtrArray *own_flags(WlEvaluation *evaluation, const Extension *extension, gboolean for_cuda)
{
    const WlPyValue *flags = keyword(extension, "extra_compile_args");
    if (flags->type == WL_PY_IS_DICT)
        flags = wl_py_get(evaluation, flags, wl_py_string(evaluation, for_cuda ? "nvcc" : "cxx"),
                          &wl_py_none);
    GPtrArray *items = wl_eval_list(evaluation), *words = wl_eval_list(evaluation);
    wl_py_flatten(evaluation, flags, "", items);
    for (guint i = 0; i < items->len; i++) {
        const char *item = items->pdata[i], *plain = wl_text_without_doubt(item);
        if (*plain == '-' && g_ascii_islower(plain[1]) && strchr(plain, ' '))
            wl_eval_add_line(evaluation, words,
                             plain == item ? item : wl_eval_doubt(evaluation, item, " "));
        else
            wl_eval_append(evaluation, words, item);
    }
    return words;
}

static void read_arguments(WlPython *python, Extension *extension)
{
    WlEvaluation *evaluation = python->evaluation;
    GPtrArray *names = wl_eval_list(evaluation);
    wl_py_flatten(evaluation, wl_py_argument(&extension->call, 1, "sources"), "", names);
    extension->sources = wl_eval_list(evaluation);
    wl_eval_add_sources(evaluation, python->folder, names, extension->sources);
    for (guint for_cuda = FALSE; for_cuda <= TRUE; for_cuda++) {
        GPtrArray *words = extension->words[for_cuda] = wl_eval_list(evaluation);
        wl_eval_append(evaluation, words, for_cuda ? "nvcc" : "c++");
        add_macros(evaluation, keyword(extension, "define_macros"), words);
        wl_py_flatten(evaluation, keyword(extension, "undef_macros"), "-U", words);
        wl_py_flatten(evaluation, keyword(extension, "include_dirs"), "-I", words);
        if (for_cuda)
            wl_eval_append(evaluation, words, "--expt-relaxed-constexpr");
        wl_eval_extend(evaluation, words, own_flags(evaluation, extension, for_cuda));
    }
}

/* A script may change the lists of an extension after it has made it, so they are read at the end.
 * What an undecided arm did is undone by then, so one that is made there is read at once. */
static const WlPyValue *call_extension(WlPython *python, const WlPyCall *call)
{
    const gboolean looks_like_one = g_hash_table_contains(call->keywords, "sources") &&
                                    g_hash_table_contains(call->keywords, "extra_compile_args");
    if (!looks_like_one &&
        (!wl_py_makes_target(call->name) || !g_str_has_suffix(call->name, "Extension")))
        return NULL;
    Extension *extension = wl_eval_alloc(python->evaluation, sizeof *extension);
    *extension = (Extension){.call = *call, .optional = python->evaluation->optional > 0};
    if (python->evaluation->undecided)
        read_arguments(python, extension);
    g_ptr_array_add(python->data, extension);
    return &wl_py_unknown;
}

/* PyTorch ignores TORCH_CUDA_ARCH_LIST once a flag of the extension's own holds `arch`. */
static void add_listed_archs(WlPython *python, GPtrArray *words)
{
    WlEvaluation *evaluation = python->evaluation;
    const WlPyValue *list = wl_py_getenv(python, wl_py_string(evaluation, "TORCH_CUDA_ARCH_LIST"),
                                         wl_py_string(evaluation, ""));
    const char *archs = list->type == WL_PY_IS_STRING ? list->text : "";
    for (guint i = 0; i < words->len; i++) {
        const char *word = words->pdata[i];
        if (!strstr(word, "arch") || g_str_has_prefix(wl_text_without_doubt(word), "-I"))
            continue;
        if (*word != *WL_MAYBE_TEXT)
            return;
        archs = wl_eval_doubt(evaluation, archs, "; ");
    }
    wl_eval_add_archs(evaluation, words, archs);
}

/* Sources are often found in ways that are not followed, so the first extension also stands for
 * the files that none lists. */
static void add_commands(WlPython *python, Extension *extension)
{
    if (!extension->sources)
        read_arguments(python, extension);
    add_listed_archs(python, extension->words[TRUE]);
    for (guint for_cuda = FALSE; for_cuda <= TRUE; for_cuda++) {
        const WlBuildCommand command = {.file = python->file,
                                        .folder = python->folder,
                                        .for_cuda = for_cuda,
                                        .for_host = !for_cuda,
                                        .optional = extension->optional};
        const WlBuildCommand *added = wl_eval_add_command(
            python->evaluation, command, extension->words[for_cuda], extension->sources);
        if (!for_cuda || !g_str_equal(extension->call.name, "CppExtension"))
            wl_build_add_default(python->evaluation->request.build, added, python->folder);
    }
}

void wl_python_read(const WlBuildRequest *request)
{
    g_autoptr(GPtrArray) extensions = g_ptr_array_new();
    WlPython python = {.call_build_function = call_extension, .data = extensions};
    wl_py_begin(&python, request);
    g_autoptr(WlEvaluation) evaluation = python.evaluation;
    wl_py_run_file(&python, request->file);
    for (guint i = 0; i < extensions->len && evaluation->budget > 0; i++)
        add_commands(&python, extensions->pdata[i]);
    wl_evaluation_finish(evaluation);
}
