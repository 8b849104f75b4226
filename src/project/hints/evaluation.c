#include "project/hints/evaluation.h"

#include "base/regex.h"

#define BUDGET_BYTES (64 << 20)
#define MAX_NESTING 200
/* About what GLib takes for an empty array or table. */
#define CONTAINER_BYTES 64

WlEvaluation *wl_evaluation_new(const WlBuildRequest *request, WlJoin join)
{
    WlEvaluation *evaluation = g_new(WlEvaluation, 1);
    *evaluation = (WlEvaluation){
        .request = *request,
        .budget = BUDGET_BYTES,
        .strings = g_string_chunk_new(4096),
        .blocks = g_ptr_array_new_with_free_func(g_free),
        .lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
        .tables = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref),
        .join = join,
    };
    return evaluation;
}

void wl_evaluation_free(WlEvaluation *evaluation)
{
    g_string_chunk_free(evaluation->strings);
    g_ptr_array_unref(evaluation->blocks);
    g_ptr_array_unref(evaluation->lists);
    g_ptr_array_unref(evaluation->tables);
    g_clear_pointer(&evaluation->journal, g_array_unref);
    g_free(evaluation);
}

void wl_evaluation_finish(WlEvaluation *evaluation)
{
    if (evaluation->budget <= 0)
        wl_build_abandon(evaluation->request.build);
}

gboolean wl_eval_enter(WlEvaluation *evaluation)
{
    if (evaluation->nesting >= MAX_NESTING)
        evaluation->budget = 0;
    const gboolean entered = wl_eval_spend(evaluation, 16);
    evaluation->nesting += entered;
    return entered;
}

void wl_eval_leave(WlEvaluation *evaluation)
{
    evaluation->nesting--;
}

static gpointer keep(WlEvaluation *evaluation, GPtrArray *owner, gpointer object, gsize size)
{
    wl_eval_spend(evaluation, size);
    g_ptr_array_add(owner, object);
    return object;
}

gpointer wl_eval_alloc(WlEvaluation *evaluation, gsize size)
{
    return keep(evaluation, evaluation->blocks, g_malloc0(size), size + 16);
}

GPtrArray *wl_eval_list(WlEvaluation *evaluation)
{
    return keep(evaluation, evaluation->lists, g_ptr_array_new(), CONTAINER_BYTES);
}

GHashTable *wl_eval_table(WlEvaluation *evaluation)
{
    return keep(evaluation, evaluation->tables, g_hash_table_new(g_str_hash, g_str_equal),
                4 * CONTAINER_BYTES);
}

void wl_eval_append(WlEvaluation *evaluation, GPtrArray *list, gconstpointer item)
{
    wl_eval_spend(evaluation, sizeof item);
    g_ptr_array_add(list, (gpointer)item);
}

GPtrArray *wl_eval_list_of(WlEvaluation *evaluation, gconstpointer item)
{
    GPtrArray *list = wl_eval_list(evaluation);
    wl_eval_append(evaluation, list, item);
    return list;
}

GPtrArray *wl_eval_slice(WlEvaluation *evaluation, const GPtrArray *list, guint first, guint end)
{
    GPtrArray *slice = wl_eval_list(evaluation);
    for (guint i = first; i < MIN(end, list->len) && evaluation->budget > 0; i++)
        wl_eval_append(evaluation, slice, list->pdata[i]);
    return slice;
}

void wl_eval_extend(WlEvaluation *evaluation, GPtrArray *list, const GPtrArray *more)
{
    if (wl_eval_spend(evaluation, more->len * sizeof(gpointer)))
        g_ptr_array_extend(list, (GPtrArray *)more, NULL, NULL);
}

const char *wl_eval_copy(WlEvaluation *evaluation, const char *text, gsize length)
{
    return wl_eval_spend(evaluation, length + 1)
               ? g_string_chunk_insert_len(evaluation->strings, text, (gssize)length)
               : WL_UNKNOWN_TEXT;
}

const char *wl_eval_take(WlEvaluation *evaluation, char *text)
{
    const char *copy = wl_eval_copy(evaluation, text, strlen(text));
    g_free(text);
    return copy;
}

const char *wl_eval_printf(WlEvaluation *evaluation, const char *format, ...)
{
    if (evaluation->budget <= 0)
        return WL_UNKNOWN_TEXT;
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return wl_eval_take(evaluation, text);
}

const char *wl_eval_replace(WlEvaluation *evaluation, const char *text, const char *from,
                            const char *to)
{
    GString *out = g_string_new(NULL);
    for (const char *found;
         *from && (gssize)out->len < evaluation->budget && (found = strstr(text, from));
         text = found + strlen(from))
        g_string_append(g_string_append_len(out, text, found - text), to);
    return wl_eval_take(evaluation, g_string_free(g_string_append(out, text), FALSE));
}

GPtrArray *wl_eval_split(WlEvaluation *evaluation, const char *text, const char *separators)
{
    GPtrArray *words = wl_eval_list(evaluation);
    while (text && evaluation->budget > 0 && *(text += strspn(text, separators))) {
        const gsize length = strcspn(text, separators);
        wl_eval_append(evaluation, words, wl_eval_copy(evaluation, text, length));
        text += length;
    }
    return words;
}

const char *wl_eval_concat(WlEvaluation *evaluation, const GPtrArray *words, guint first,
                           const char *separator)
{
    GString *text = g_string_new(NULL);
    for (guint i = first; i < words->len && (gssize)text->len < evaluation->budget; i++)
        g_string_append(g_string_append(text, i > first ? separator : ""), words->pdata[i]);
    return wl_eval_take(evaluation, g_string_free(text, FALSE));
}

const char *wl_eval_doubt(WlEvaluation *evaluation, const char *text, const char *separators)
{
    GString *out = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        if (!strchr(separators, *at) && *at != *WL_MAYBE_TEXT &&
            (at == text || strchr(separators, at[-1])))
            g_string_append(out, WL_MAYBE_TEXT);
        g_string_append_c(out, *at);
    }
    return wl_eval_take(evaluation, g_string_free(out, FALSE));
}

void wl_eval_add_line(WlEvaluation *evaluation, GPtrArray *words, const char *line)
{
    g_auto(GStrv) split = NULL;
    int count = 0;
    g_shell_parse_argv(line, &count, &split, NULL);
    for (int i = 0; i < count; i++)
        wl_eval_append(evaluation, words, wl_eval_copy(evaluation, split[i], strlen(split[i])));
}

void wl_eval_add_archs(WlEvaluation *evaluation, GPtrArray *words, const char *list)
{
    const GPtrArray *archs = wl_eval_split(evaluation, list, "; ,");
    for (guint i = 0; i < archs->len; i++)
        wl_eval_append(evaluation, words,
                       wl_eval_printf(evaluation, "--offload-arch=%s", (char *)archs->pdata[i]));
}

const WlBuildCommand *wl_eval_add_command(WlEvaluation *evaluation, WlBuildCommand command,
                                          const GPtrArray *words, const GPtrArray *sources)
{
    WlBuild *build = evaluation->request.build;
    for (guint i = 0; i < words->len && evaluation->budget > 0; i++)
        wl_eval_spend(evaluation, strlen(words->pdata[i]) + 32);
    if (evaluation->budget <= 0)
        words = wl_eval_list(evaluation);
    const WlBuildCommand *added = wl_build_add(build, command, words);
    for (guint i = 0; sources && i < sources->len && wl_eval_spend(evaluation, 128); i++)
        wl_build_list_source(build, added, sources->pdata[i]);
    return added;
}

const char *wl_eval_toolkit(WlEvaluation *evaluation)
{
    const guint version = evaluation->request.toolkit;
    evaluation->request.build->depends_on_toolkit = TRUE;
    return wl_eval_printf(evaluation, "%u.%u", version / 1000, version % 1000 / 10);
}

const char *wl_eval_nvcc_banner(WlEvaluation *evaluation)
{
    const char *version = wl_eval_toolkit(evaluation);
    return wl_eval_printf(evaluation,
                          "nvcc: NVIDIA (R) Cuda compiler driver\n"
                          "Copyright (c) 2005-2025 NVIDIA Corporation\n"
                          "Built on Wed_Jan_01_00:00:00_PST_2025\n"
                          "Cuda compilation tools, release %s, V%s.0\n"
                          "Build cuda_%s.r%s/compiler.0_0\n",
                          version, version, version, version);
}

int wl_version_compare(const char *a, const char *b)
{
    while (g_ascii_isdigit(*a) || g_ascii_isdigit(*b)) {
        const guint64 left = g_ascii_isdigit(*a) ? g_ascii_strtoull(a, (char **)&a, 10) : 0;
        const guint64 right = g_ascii_isdigit(*b) ? g_ascii_strtoull(b, (char **)&b, 10) : 0;
        if (left != right)
            return left < right ? -1 : 1;
        a += *a == '.';
        b += *b == '.';
    }
    return 0;
}

gboolean wl_is_cuda_switch(const char *name)
{
    return wl_regex_matches(
               "(?i)(^|[-_])(CUDA|GPU|CUDA(TOOLKIT)?_FOUND|USE_CUDA_TOOLKIT|CUDA[-_]ENABLED|"
               "(CUDA|GPU)[-_]SUPPORT|CUDA_COMPILER)\\z",
               name) &&
           !wl_regex_matches("(?i)(^|[-_])(NO|DISABLE|WITHOUT|SKIP|MULTI|DEBUG|MAX|NUM)[-_]", name);
}

gboolean wl_is_machine_variable(const char *name)
{
    return wl_regex_matches("^(HOME|PATH|PWD|USER|SHELL|CUDA_?(HOME|PATH|ROOT))\\z", name);
}
