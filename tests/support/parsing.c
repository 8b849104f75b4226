#include "parsing.h"

#include "program.h"
#include "text/sources.h"

#include <check.h>

char *wl_trial_path(const WlTrial *trial, const char *name)
{
    return g_build_filename(trial->folder, name, NULL);
}

WlTrial *wl_trial_new(const char *name, const char *text)
{
    WlTrial *trial = g_new0(WlTrial, 1);
    trial->folder = wl_scratch_new();
    trial->cache = g_canonicalize_filename("precompiled-for-tests", NULL);
    g_autofree char *path = wl_trial_path(trial, name);
    trial->unit = wl_unit_new(path);
    trial->unit->use_toolkit = FALSE;
    trial->archs = g_array_new(FALSE, FALSE, sizeof(WlArch));
    g_array_append_vals(trial->archs, &(WlArch){800, 0}, 1);
    trial->unsaved = wl_unsaved_new();
    wl_test_write(trial->folder, name, text);
    return trial;
}

static void clear_results(WlTrial *trial)
{
    g_clear_pointer(&trial->translation, wl_translation_free);
    g_clear_pointer(&trial->inputs, g_array_unref);
    g_clear_error(&trial->error);
}

void wl_trial_free(WlTrial *trial)
{
    clear_results(trial);
    wl_scratch_free(trial->folder);
    g_free(trial->cache);
    wl_unit_free(trial->unit);
    g_array_unref(trial->archs);
    g_hash_table_unref(trial->unsaved);
    g_free(trial);
}

gboolean wl_trial_translate(WlTrial *trial)
{
    clear_results(trial);
    g_autoptr(WlParser) parser = wl_parser_new(trial->cache, NULL);
    ck_assert_ptr_nonnull(parser);
    const WlParseRequest request = {
        .unit = trial->unit,
        .archs = (const WlArch *)(gpointer)trial->archs->data,
        .arch_count = trial->unit->language == WL_LANGUAGE_CUDA ? trial->archs->len : 0,
        .unsaved = trial->unsaved,
        .base = trial->base,
        .traits = &trial->traits,
    };
    trial->inputs = wl_inputs_new();
    trial->translation = wl_parser_translate(parser, &request, trial->inputs, &trial->error);
    return trial->translation != NULL;
}

static gint compare_items(gconstpointer left, gconstpointer right)
{
    return strverscmp(*(char *const *)left, *(char *const *)right);
}

/* Empties `items`. */
static void append_list(GString *summary, const char *title, GPtrArray *items)
{
    if (items->len > 0)
        g_string_append_printf(summary, "%s%s", summary->len ? "; " : "", title);
    g_ptr_array_sort(items, compare_items);
    for (guint i = 0; i < items->len; i++) {
        if (i == 0 || !g_str_equal(items->pdata[i], items->pdata[i - 1]))
            g_string_append_printf(summary, " %s", (char *)items->pdata[i]);
    }
    g_ptr_array_set_size(items, 0);
}

static void list_functions(const WlModule *module, WlFunctionFlags flag, GPtrArray *items)
{
    WL_FOR_EACH(const WlFunction, function, module->functions, wl_span_all(module->functions)) {
        if ((function->flags & flag) &&
            !(function->flags & (WL_FUNCTION_SYSTEM | WL_FUNCTION_PATTERN | WL_FUNCTION_LAMBDA)))
            g_ptr_array_add(items, g_strdup(wl_module_string(module, function->name)));
    }
}

char *wl_trial_summarise(const WlModule *module)
{
    GString *summary = g_string_new(NULL);
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);
    WL_FOR_EACH(const WlNode, node, module->nodes, wl_span_all(module->nodes)) {
        if (node->kind == WL_NODE_LAUNCH)
            g_ptr_array_add(items, g_strdup_printf("%u:%u", node->place.line, node->place.column));
    }
    append_list(summary, "launches", items);
    list_functions(module, WL_FUNCTION_KERNEL, items);
    append_list(summary, "kernels", items);
    WL_FOR_EACH(const WlVariable, variable, module->variables, wl_span_all(module->variables)) {
        if (variable->storage == WL_STORAGE_SHARED)
            g_ptr_array_add(items, g_strdup_printf("%s=%" G_GINT64_FORMAT,
                                                   wl_module_string(module, variable->name),
                                                   wl_module_type(module, variable->type)->size));
    }
    append_list(summary, "shared", items);
    list_functions(module, WL_FUNCTION_DAMAGED, items);
    append_list(summary, "damaged", items);
    WL_FOR_EACH(const WlGap, gap, module->gaps, wl_span_all(module->gaps))
        g_ptr_array_add(items, g_strdup_printf("%u", gap->place.line));
    append_list(summary, "gaps", items);
    return g_string_free(summary, FALSE);
}

void wl_trial_expect(WlTrial *trial, const char *summary)
{
    const gboolean translated = wl_trial_translate(trial);
    ck_assert_msg(translated, "%s", trial->error ? trial->error->message : "");
    g_autofree char *actual = wl_trial_summarise(wl_translation_host(trial->translation));
    ck_assert_str_eq(actual, summary);
}

const WlInput *wl_trial_input(const WlTrial *trial, const char *name)
{
    g_autofree char *path = wl_trial_path(trial, name);
    WL_FOR_EACH(const WlInput, input, trial->inputs, wl_span_all(trial->inputs)) {
        if (g_str_equal(input->path, path))
            return input;
    }
    return NULL;
}
