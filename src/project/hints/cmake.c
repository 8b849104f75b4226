/* The properties of folders and targets are kept as variables, under names that no CMake file can
 * spell: `flags` and `sources` after a target's name and a newline, or after a newline alone for
 * the folder. So a folder inherits them as it does the others. */
#include "project/hints/cmake.h"

#include "project/flags.h"
#include "project/hints/cmake_syntax.h"

struct WlCMakeScope {
    WlCMakeVariables variables;
};

typedef struct {
    WlDisk *disk;
    const char *folder;
    WlCMakeVariables *variables;
    GPtrArray *targets; /* the names of those that this folder makes or changes */
    guint nesting;
} Reader;

static void read_file(Reader *reader, const char *path);

static const char *get_property(const Reader *reader, const char *target, const char *property)
{
    g_autofree char *name = g_strconcat(target, "\n", property, NULL);
    return wl_cmake_get(reader->variables, name);
}

static void append_to(Reader *reader, const char *name, const char *separator, const char *text)
{
    const char *old = wl_cmake_get(reader->variables, name);
    if (reader->variables->budget > 0)
        wl_cmake_set(reader->variables, name,
                     old && *old ? g_strconcat(old, separator, text, NULL) : g_strdup(text));
}

static void set_property(Reader *reader, const char *target, const char *property,
                         const char *value, gboolean append)
{
    g_autofree char *name = g_strconcat(target, "\n", property, NULL);
    if (append)
        append_to(reader, name, ";", value);
    else
        wl_cmake_set(reader->variables, name, g_strdup(value));
    reader->variables->budget -= reader->targets->len / 8;
    if (*target && !g_ptr_array_find_with_equal_func(reader->targets, target, g_str_equal, NULL))
        g_ptr_array_add(reader->targets, g_strdup(target));
}

static char *as_flag(const Reader *reader, const char *prefix, const char *item)
{
    if (g_str_equal(prefix, "-I") || g_str_equal(prefix, "/")) {
        g_autofree char *path = g_canonicalize_filename(item, reader->folder);
        return g_strconcat(*prefix == '/' ? "" : prefix, path, NULL);
    }
    return g_strconcat(g_str_has_prefix(item, prefix) ? "" : prefix, item, NULL);
}

/* `prefix` is the flag that each item is the value of, or `/` for a source's path. */
static void add_items(Reader *reader, const char *target, const char *prefix, char **arguments)
{
    static const char *const keywords[] = {"PRIVATE", "PUBLIC", "INTERFACE", "SYSTEM",
                                           "BEFORE",  "AFTER",  NULL};
    const char *reach = "PRIVATE";
    g_autoptr(GString) own = g_string_new(NULL);
    g_autoptr(GString) passed_on = g_string_new(NULL);
    /* A generator expression may span arguments. */
    g_autofree char *joined = g_strjoinv(";", arguments);
    g_autofree char *list = wl_cmake_generate(joined);
    g_auto(GStrv) items = g_strsplit(list, ";", -1);
    for (char **item = items; *item; item++) {
        if (g_strv_contains(keywords, *item)) {
            reach = *item;
        } else if (**item) {
            g_autofree char *flag = as_flag(reader, prefix, *item);
            if (!g_str_equal(reach, "INTERFACE"))
                g_string_append_printf(own, "%s;", flag);
            if (g_str_equal(reach, "INTERFACE") || g_str_equal(reach, "PUBLIC"))
                g_string_append_printf(passed_on, "%s;", flag);
        }
    }
    set_property(reader, target, *prefix == '/' ? "sources" : "flags", own->str, TRUE);
    if (*prefix != '/' && passed_on->len > 0)
        set_property(reader, target, "interface", passed_on->str, TRUE);
}

static void run_set(Reader *reader, char **arguments)
{
    guint count = 1;
    while (arguments[count] && !g_str_equal(arguments[count], "CACHE") &&
           !g_str_equal(arguments[count], "PARENT_SCOPE"))
        count++;
    if (arguments[count] && wl_cmake_get(reader->variables, arguments[0]) &&
        !g_strv_contains((const char *const *)arguments + count, "FORCE"))
        return;
    char *keyword = g_steal_pointer(&arguments[count]);
    wl_cmake_set(reader->variables, arguments[0], g_strjoinv(";", arguments + 1));
    arguments[count] = keyword;
}

static void run_option(Reader *reader, char **arguments)
{
    if (!wl_cmake_get(reader->variables, arguments[0]))
        wl_cmake_set(reader->variables, arguments[0],
                     g_strdup(arguments[1] && arguments[2] ? arguments[2] : "OFF"));
}

static void append_or_forget(Reader *reader, char **arguments, const char *separator)
{
    static const char *const changes[] = {"REMOVE_ITEM", "REMOVE_AT", "FILTER", "TRANSFORM", NULL};
    if (!arguments[1])
        return;
    g_autofree char *text = g_strjoinv(separator, arguments + 2);
    if (g_str_equal(arguments[0], "APPEND") || g_str_equal(arguments[0], "PREPEND"))
        append_to(reader, arguments[1], separator, text);
    else if (g_strv_contains(changes, arguments[0]) && strstr(arguments[1], "ARCH"))
        wl_cmake_set(reader->variables, arguments[1], g_strdup(WL_UNKNOWN_TEXT));
}

static void run_list(Reader *reader, char **arguments)
{
    append_or_forget(reader, arguments, ";");
}

static void run_string(Reader *reader, char **arguments)
{
    append_or_forget(reader, arguments, "");
}

/* A glob stays a pattern, which sources are matched against later. */
static void run_file(Reader *reader, char **arguments)
{
    if (g_str_has_prefix(arguments[0], "GLOB") && arguments[1])
        wl_cmake_set(reader->variables, arguments[1], g_strjoinv(";", arguments + 2));
}

static void run_source_directory(Reader *reader, char **arguments)
{
    if (arguments[1])
        wl_cmake_set(reader->variables, arguments[1], g_strconcat(arguments[0], "/*", NULL));
}

static void run_project(Reader *reader, char **arguments)
{
    g_autofree char *name = g_strconcat(arguments[0], "_SOURCE_DIR", NULL);
    wl_cmake_set(reader->variables, name, g_strdup(reader->folder));
    wl_cmake_set(reader->variables, "PROJECT_SOURCE_DIR", g_strdup(reader->folder));
    wl_cmake_set(reader->variables, "PROJECT_NAME", g_strdup(arguments[0]));
}

static void run_include(Reader *reader, char **arguments)
{
    g_autofree char *module = g_strconcat("cmake/", arguments[0], ".cmake", NULL);
    const char *path = wl_disk_file(reader->disk, reader->folder, arguments[0]);
    if (path || (path = wl_disk_file(reader->disk, reader->folder, module)))
        read_file(reader, path);
}

static void run_link(Reader *reader, char **arguments)
{
    for (char **library = arguments + 1; *library; library++) {
        const char *flags = get_property(reader, *library, "interface");
        if (flags)
            set_property(reader, arguments[0], "flags", flags, TRUE);
    }
}

static void run_target_properties(Reader *reader, char **arguments)
{
    char **pairs = arguments;
    while (*pairs && !g_str_equal(*pairs, "PROPERTIES"))
        pairs++;
    for (char **target = arguments; *pairs && target < pairs; target++)
        for (char **pair = pairs + 1; pair[0] && pair[1] && reader->variables->budget > 0;
             pair += 2)
            set_property(reader, *target, pair[0], pair[1], FALSE);
}

static void run_set_property(Reader *reader, char **arguments)
{
    char **property = arguments;
    while (*property && !g_str_equal(*property, "PROPERTY"))
        property++;
    if (!property[0] || !property[1] || !g_str_equal(arguments[0], "TARGET"))
        return;
    g_autofree char *value = g_strjoinv(";", property + 2);
    for (char **target = arguments + 1; target < property && reader->variables->budget > 0;
         target++)
        set_property(reader, *target, property[1], value, g_str_equal(property[-1], "APPEND"));
}

static void run_features(Reader *reader, char **arguments)
{
    for (char **feature = arguments + 1; *feature; feature++)
        if (g_str_has_prefix(*feature, "cuda_std_"))
            set_property(reader, arguments[0], "CUDA_STANDARD", *feature + strlen("cuda_std_"),
                         FALSE);
}

static const struct {
    const char *name;
    void (*run)(Reader *reader, char **arguments); /* there is at least one */
} commands[] = {
    {"set", run_set},
    {"option", run_option},
    {"list", run_list},
    {"string", run_string},
    {"file", run_file},
    {"aux_source_directory", run_source_directory},
    {"project", run_project},
    {"include", run_include},
    {"target_link_libraries", run_link},
    {"set_target_properties", run_target_properties},
    {"set_property", run_set_property},
    {"target_compile_features", run_features},
};

static const struct {
    const char *name, *prefix;
    gboolean names_target;
} adders[] = {
    {"include_directories", "-I", FALSE},
    {"target_include_directories", "-I", TRUE},
    {"add_compile_definitions", "-D", FALSE},
    {"target_compile_definitions", "-D", TRUE},
    {"add_compile_options", "", FALSE},
    {"target_compile_options", "", TRUE},
    {"add_definitions", "", FALSE},
    {"cuda_include_directories", "-I", FALSE},
    {"add_executable", "/", TRUE},
    {"add_library", "/", TRUE},
    {"cuda_add_executable", "/", TRUE},
    {"cuda_add_library", "/", TRUE},
    {"pybind11_add_module", "/", TRUE},
    {"target_sources", "/", TRUE},
};

static void run(Reader *reader, const char *name, char **arguments)
{
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(name, commands[i].name))
            commands[i].run(reader, arguments);
    for (guint i = 0; i < G_N_ELEMENTS(adders); i++)
        if (g_str_equal(name, adders[i].name))
            add_items(reader, adders[i].names_target ? arguments[0] : "", adders[i].prefix,
                      arguments + adders[i].names_target);
}

static void read_file(Reader *reader, const char *path)
{
    static const char *const blocks[] = {"function", "macro", "foreach", "while", NULL};
    if (reader->nesting >= WL_HINT_MAX_NESTING)
        return;
    g_autofree char *text = wl_hint_text(reader->disk, path);
    reader->variables->budget -= (gssize)strlen(text) + 4096;
    reader->nesting++;
    WlBranches branches = {0};
    const char *at = text;
    for (char **words = NULL; (words = wl_cmake_next_command(reader->variables, &at));
         g_strfreev(words)) {
        const char *name = words[0];
        if (g_str_equal(name, "if"))
            wl_branches_if(&branches, wl_cmake_condition(reader->variables, words + 1));
        else if (g_str_equal(name, "elseif"))
            wl_branches_else(&branches, wl_cmake_condition(reader->variables, words + 1));
        else if (g_str_equal(name, "else"))
            wl_branches_else(&branches, WL_ANSWER_YES);
        else if (g_strv_contains(blocks, name))
            wl_branches_if(&branches, WL_ANSWER_UNKNOWN);
        else if (g_str_equal(name, "endif") ||
                 (g_str_has_prefix(name, "end") && g_strv_contains(blocks, name + 3)))
            wl_branches_end(&branches);
        else if (!branches.skipping && words[1])
            run(reader, name, words + 1);
    }
    reader->nesting--;
}

/* A target's property, which the variable of the same name seeds. Empty if neither is set. */
static const char *setting(const Reader *reader, const char *target, const char *property)
{
    g_autofree char *variable = g_strconcat("CMAKE_", property, NULL);
    const char *value = get_property(reader, target, property);
    if (!value)
        value = wl_cmake_get(reader->variables, variable);
    return value ? value : "";
}

static void add_list(GPtrArray *words, const char *list, gboolean splits_at_spaces)
{
    g_auto(GStrv) items = g_strsplit(list ? list : "", ";", -1);
    for (char **item = items; *item; item++) {
        if (g_str_has_prefix(*item, "SHELL:"))
            wl_words_add_line(words, *item + strlen("SHELL:"));
        else if (splits_at_spaces)
            wl_words_add_line(words, *item);
        else if (**item)
            g_ptr_array_add(words, g_strdup(*item));
    }
}

static void add_recipe(Reader *reader, const char *target, GPtrArray *recipes)
{
    WlRecipe *recipe = wl_recipe_add(recipes);
    GPtrArray *words = recipe->words;
    recipe->for_cuda = recipe->for_host = TRUE;
    add_list(recipe->sources, get_property(reader, target, "sources"), FALSE);
    g_ptr_array_add(words, g_strdup("nvcc"));
    g_ptr_array_add(words, g_strconcat("-std=", setting(reader, target, "CXX_STANDARD"), NULL));
    g_ptr_array_add(words, g_strconcat("-std=", setting(reader, target, "CUDA_STANDARD"), NULL));
    add_list(words, wl_cmake_get(reader->variables, "CMAKE_CUDA_FLAGS"), TRUE);
    add_list(words, wl_cmake_get(reader->variables, "CUDA_NVCC_FLAGS"), TRUE);
    add_list(words, get_property(reader, "", "flags"), FALSE);
    if (*target)
        add_list(words, get_property(reader, target, "flags"), FALSE);
    wl_words_add_archs(words, setting(reader, target, "CUDA_ARCHITECTURES"));
    if (wl_cmake_constant(setting(reader, target, "CUDA_SEPARABLE_COMPILATION")) == WL_ANSWER_YES)
        g_ptr_array_add(words, g_strdup("-rdc=true"));
    for (guint i = 0; i < words->len; i++)
        reader->variables->budget -= (gssize)strlen(g_ptr_array_index(words, i)) + 32;
}

static void set_builtins(Reader *reader)
{
    static const char *const absent[] = {"WIN32", "MSVC", "APPLE", "MINGW", "CYGWIN", "ANDROID"};
    WlCMakeVariables *variables = reader->variables;
    wl_cmake_set(variables, "CMAKE_CURRENT_SOURCE_DIR", g_strdup(reader->folder));
    wl_cmake_set(variables, "CMAKE_CURRENT_LIST_DIR", g_strdup(reader->folder));
    if (variables->parent)
        return;
    wl_cmake_set(variables, "CMAKE_SOURCE_DIR", g_strdup(reader->folder));
    wl_cmake_set(variables, "UNIX", g_strdup("1"));
    for (guint i = 0; i < G_N_ELEMENTS(absent); i++)
        wl_cmake_set(variables, absent[i], g_strdup(""));
}

WlCMakeScope *wl_cmake_read(WlDisk *disk, const char *path, const WlCMakeScope *parent,
                            GPtrArray *recipes)
{
    WlCMakeScope *scope = g_new0(WlCMakeScope, 1);
    scope->variables = (WlCMakeVariables){
        parent ? &parent->variables : NULL,
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free), WL_HINT_BUDGET};
    g_autoptr(GPtrArray) targets = g_ptr_array_new_with_free_func(g_free);
    Reader reader = {disk, wl_disk_parent(disk, path), &scope->variables, targets, 0};
    set_builtins(&reader);
    read_file(&reader, path);

    /* What no target lists is most likely part of the only one, if there is only one. */
    add_recipe(&reader, targets->len == 1 ? g_ptr_array_index(targets, 0) : "", recipes);
    g_ptr_array_set_size(((WlRecipe *)g_ptr_array_index(recipes, recipes->len - 1))->sources, 0);
    for (guint i = 0; i < targets->len && scope->variables.budget > 0; i++)
        if (get_property(&reader, g_ptr_array_index(targets, i), "sources"))
            add_recipe(&reader, g_ptr_array_index(targets, i), recipes);
    return scope;
}

void wl_cmake_scope_free(WlCMakeScope *scope)
{
    g_hash_table_unref(scope->variables.values);
    g_free(scope);
}
