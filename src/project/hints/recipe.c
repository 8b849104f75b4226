#include "project/hints/recipe.h"

#include "base/files.h"
#include "project/flags.h"

#define MAX_FILE_BYTES (4 << 20)

static void free_recipe(gpointer data)
{
    WlRecipe *recipe = data;
    g_ptr_array_unref(recipe->sources);
    g_ptr_array_unref(recipe->words);
    g_free(recipe);
}

GPtrArray *wl_recipes_new(void)
{
    return g_ptr_array_new_with_free_func(free_recipe);
}

WlRecipe *wl_recipe_add(GPtrArray *recipes)
{
    WlRecipe *recipe = g_new0(WlRecipe, 1);
    recipe->sources = g_ptr_array_new_with_free_func(g_free);
    recipe->words = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(recipes, recipe);
    return recipe;
}

void wl_words_add_line(GPtrArray *words, const char *line)
{
    g_autofree char **split = NULL;
    int count = 0;
    g_shell_parse_argv(line, &count, &split, NULL);
    for (int i = 0; i < count; i++)
        g_ptr_array_add(words, split[i]);
}

void wl_words_add_archs(GPtrArray *words, const char *list)
{
    g_autoptr(GArray) targets = g_array_new(FALSE, TRUE, sizeof(WlTarget));
    wl_flags_add_archs(targets, list);
    for (guint i = 0; i < targets->len; i++) {
        const char *name = g_array_index(targets, WlTarget, i).name;
        g_ptr_array_add(words, g_strdup_printf("-gencode=arch=%s,code=%s", name, name));
    }
}

char *wl_hint_text(WlDisk *disk, const char *path)
{
    GBytes *unsaved = wl_disk_unsaved(disk, path);
    char *text = unsaved ? g_strndup(g_bytes_get_data(unsaved, NULL), g_bytes_get_size(unsaved))
                         : wl_file_read_text(path, MAX_FILE_BYTES, NULL, NULL);
    if (!text)
        return g_strdup("");
    char *out = text;
    for (const char *at = text; *at; at++)
        if (*at != '\r')
            *out++ = *at;
    *out = '\0';
    return text;
}

gboolean wl_hint_is_cuda_switch(const char *name)
{
    static const char *const endings[] = {
        "CUDA",         "GPU",          "CUDA_FOUND",  "CUDATOOLKIT_FOUND",
        "CUDA_ENABLED", "CUDA_SUPPORT", "GPU_SUPPORT", "CUDA_COMPILER"};
    g_autofree char *upper = g_strdelimit(g_ascii_strup(name, -1), "-", '_');
    g_autofree char *spaced = g_strconcat("_", upper, NULL);
    static const char *const others[] = {"_NO_",    "_DISABLE_", "_WITHOUT_", "_SKIP_",
                                         "_MULTI_", "_DEBUG_",   "_MAX_",     "_NUM_"};
    for (guint i = 0; i < G_N_ELEMENTS(others); i++)
        if (strstr(spaced, others[i]))
            return FALSE;
    for (guint i = 0; i < G_N_ELEMENTS(endings); i++)
        if (g_str_has_suffix(spaced, endings[i]) &&
            spaced[strlen(spaced) - strlen(endings[i]) - 1] == '_')
            return TRUE;
    return FALSE;
}
