/* The commands that make targets and set properties. */
#include "base/regex.h"
#include "project/hints/cmake/interpreter.h"

typedef enum {
    PLAIN,
    PATHS,       /* relative ones start at the current directory */
    DEFINITIONS, /* a leading -D is dropped */
} ItemKind;

typedef struct {
    const char *name, *property;
    ItemKind kind;
    gboolean of_target;
} Adder;

static const Adder adders[] = {
    {"include_directories", "INCLUDE_DIRECTORIES", PATHS, FALSE},
    {"cuda_include_directories", "INCLUDE_DIRECTORIES", PATHS, FALSE},
    {"add_compile_definitions", "COMPILE_DEFINITIONS", DEFINITIONS, FALSE},
    {"add_compile_options", "COMPILE_OPTIONS", PLAIN, FALSE},
    {"add_definitions", "COMPILE_FLAGS", PLAIN, FALSE},
    {"link_libraries", "LINK_LIBRARIES", PLAIN, FALSE},
    {"target_include_directories", "INCLUDE_DIRECTORIES", PATHS, TRUE},
    {"target_compile_definitions", "COMPILE_DEFINITIONS", DEFINITIONS, TRUE},
    {"target_compile_options", "COMPILE_OPTIONS", PLAIN, TRUE},
    {"target_compile_features", "COMPILE_FEATURES", PLAIN, TRUE},
    {"target_link_libraries", "LINK_LIBRARIES", PLAIN, TRUE},
    {"target_sources", "SOURCES", PATHS, TRUE},
};

static void extend(WlCMake *cmake, WlScope *properties, const char *name, const char *items,
                   gboolean before)
{
    const char *old = wl_scope_get(properties, name);
    if (*items)
        wl_scope_set(cmake->evaluation, properties, name,
                     before && old ? wl_cmake_appended(cmake, items, old)
                                   : wl_cmake_appended(cmake, old, items));
}

/* `depth` counts the generator expressions that are open, since one may span several items. */
static const char *normalised(WlCMake *cmake, const char *item, ItemKind kind, int *depth)
{
    const char *plain = wl_text_without_doubt(item);
    const gboolean literal = *depth <= 0 && !g_str_has_prefix(plain, "$<");
    for (const char *at = item; *at; at++)
        *depth += g_str_has_prefix(at, "$<") - (*at == '>' && *depth > 0);
    if (kind == PATHS && literal && !strstr(item, "$<"))
        return wl_eval_path(cmake->evaluation, cmake->directory->folder, item);
    return kind == DEFINITIONS && g_str_has_prefix(item, "-D") ? item + 2 : item;
}

/* Without a keyword, a target's items are public. */
static void add_items(WlCMake *cmake, WlScope *properties, const Adder *adder,
                      const GPtrArray *arguments)
{
    WlEvaluation *evaluation = cmake->evaluation;
    const GPtrArray *items = wl_eval_split(
        evaluation, wl_eval_concat(evaluation, arguments, adder->of_target, ";"), ";");
    GPtrArray *own = wl_eval_list(evaluation), *passed_on = wl_eval_list(evaluation);
    const char *reach = adder->of_target ? "PUBLIC" : "PRIVATE";
    int depth = 0;
    for (guint i = 0; i < items->len; i++) {
        const char *item = items->pdata[i];
        if (g_strv_contains((const char *[]){"PRIVATE", "PUBLIC", "INTERFACE", NULL},
                            wl_text_without_doubt(item))) {
            reach = wl_text_without_doubt(item);
        } else if (!g_strv_contains((const char *[]){"SYSTEM", "BEFORE", "AFTER", NULL}, item)) {
            item = normalised(cmake, item, adder->kind, &depth);
            if (!g_str_equal(reach, "INTERFACE"))
                wl_eval_append(evaluation, own, item);
            if (!g_str_equal(reach, "PRIVATE"))
                wl_eval_append(evaluation, passed_on, item);
        }
    }
    const gboolean before = wl_cmake_find(items, 0, "BEFORE") < items->len;
    extend(cmake, properties, adder->property, wl_eval_concat(evaluation, own, 0, ";"), before);
    extend(cmake, properties, wl_eval_printf(evaluation, "INTERFACE_%s", adder->property),
           wl_eval_concat(evaluation, passed_on, 0, ";"), before);
}

static WlScope *properties_of(const GPtrArray *targets, guint index)
{
    return ((WlCMakeTarget *)targets->pdata[index])->properties;
}

gboolean wl_cmake_run_property_adder(WlCMake *cmake, const char *name, const GPtrArray *arguments)
{
    const Adder *adder = adders;
    while (adder < adders + G_N_ELEMENTS(adders) && !g_str_equal(adder->name, name))
        adder++;
    if (adder == adders + G_N_ELEMENTS(adders))
        return FALSE;
    if (!adder->of_target) {
        add_items(cmake, cmake->directory->properties, adder, arguments);
        return TRUE;
    }
    const GPtrArray *targets = wl_cmake_objects(cmake, "target", wl_cmake_word(arguments, 0));
    for (guint i = 0; i < targets->len; i++)
        add_items(cmake, properties_of(targets, i), adder, arguments);
    return TRUE;
}

static gboolean run_remove_definitions(WlCMake *cmake, const GPtrArray *arguments)
{
    WlEvaluation *evaluation = cmake->evaluation;
    WlScope *properties = cmake->directory->properties;
    const GPtrArray *flags =
        wl_eval_split(evaluation, wl_scope_get(properties, "COMPILE_FLAGS"), "; ");
    const GPtrArray *removed =
        wl_eval_split(evaluation, wl_eval_concat(evaluation, arguments, 0, ";"), "; ");
    GPtrArray *kept = wl_eval_list(evaluation);
    for (guint i = 0; i < flags->len && wl_eval_spend(evaluation, removed->len); i++)
        if (wl_cmake_find(removed, 0, wl_text_without_doubt(flags->pdata[i])) == removed->len)
            wl_eval_append(evaluation, kept, flags->pdata[i]);
    const char *rest = wl_eval_concat(evaluation, kept, 0, ";");
    wl_scope_set(evaluation, properties, "COMPILE_FLAGS",
                 wl_cmake_all_known(removed, 0) ? rest : wl_eval_doubt(evaluation, rest, ";"));
    return TRUE;
}

const char *wl_cmake_language_flags(WlCMake *cmake, const char *language)
{
    g_autofree char *type = g_ascii_strup(wl_cmake_value(cmake, "CMAKE_BUILD_TYPE"), -1);
    g_autofree char *general = g_strdup_printf("CMAKE_%s_FLAGS", language);
    g_autofree char *special = g_strdup_printf("%s_%s", general, type);
    return wl_eval_printf(cmake->evaluation, "%s %s", wl_cmake_value(cmake, general),
                          wl_cmake_value(cmake, special));
}

/* What a directory gives a target in an undecided arm is certain for that target. */
static const char *flags_in_force(WlCMake *cmake)
{
    static const char *const names[] = {"COMPILE_DEFINITIONS", "INCLUDE_DIRECTORIES",
                                        "COMPILE_FLAGS"};
    const char *flags = wl_cmake_appended(cmake, wl_cmake_language_flags(cmake, "CUDA"),
                                          wl_cmake_language_flags(cmake, "CXX"));
    for (guint i = 0; i < G_N_ELEMENTS(names); i++)
        flags =
            wl_cmake_appended(cmake, wl_scope_get(cmake->directory->properties, names[i]), flags);
    return flags;
}

/* FindCUDA's flags go only to the targets of its own commands. */
static void add_find_cuda_flags(WlCMake *cmake, const WlCMakeTarget *target, const char *options)
{
    wl_scope_set(cmake->evaluation, target->properties, "NVCC_FLAGS",
                 wl_cmake_appended(cmake, wl_cmake_get(cmake, "CUDA_NVCC_FLAGS"), options));
    if (wl_cmake_get(cmake, "CUDA_SEPARABLE_COMPILATION"))
        wl_scope_set(cmake->evaluation, target->properties, "CUDA_SEPARABLE_COMPILATION",
                     wl_cmake_get(cmake, "CUDA_SEPARABLE_COMPILATION"));
}

WlCMakeTarget *wl_cmake_add_target(WlCMake *cmake, const char *name)
{
    static const char *const from_variables[] = {"CMAKE_CUDA_ARCHITECTURES", "CMAKE_CUDA_STANDARD",
                                                 "CMAKE_CXX_STANDARD",
                                                 "CMAKE_CUDA_SEPARABLE_COMPILATION"};
    static const char *const from_directory[] = {"COMPILE_OPTIONS", "LINK_LIBRARIES"};
    WlEvaluation *evaluation = cmake->evaluation;
    WlCMakeTarget *target = wl_eval_alloc(evaluation, sizeof *target);
    *target =
        (WlCMakeTarget){cmake->directory, wl_scope_new(evaluation, NULL), evaluation->optional > 0};
    for (guint i = 0; i < G_N_ELEMENTS(from_variables); i++)
        wl_scope_set(evaluation, target->properties, from_variables[i] + strlen("CMAKE_"),
                     wl_cmake_get(cmake, from_variables[i]));
    for (guint i = 0; i < G_N_ELEMENTS(from_directory); i++)
        wl_scope_set(evaluation, target->properties, from_directory[i],
                     wl_scope_get(cmake->directory->properties, from_directory[i]));
    if (evaluation->undecided)
        wl_scope_set(evaluation, target->properties, "FLAGS_IN_FORCE", flags_in_force(cmake));
    wl_scope_set(evaluation, target->properties, "NAME", name);
    wl_eval_append(evaluation, cmake->targets, target);
    if (name)
        wl_cmake_declare(cmake, "target", name, target);
    else
        add_find_cuda_flags(cmake, target, "");
    return target;
}

/* Packages wrap the two commands under names such as pybind11_add_module. */
gboolean wl_cmake_makes_target(const char *name)
{
    return g_str_has_suffix(name, "add_library") || g_str_has_suffix(name, "add_executable") ||
           g_str_has_suffix(name, "_add_module") || g_str_equal(name, "cuda_compile");
}

gboolean wl_cmake_run_target_maker(WlCMake *cmake, const char *name, const GPtrArray *arguments)
{
    if (!wl_cmake_makes_target(name) || arguments->len == 0)
        return FALSE;
    if (wl_cmake_word_is(arguments, 1, "ALIAS")) {
        wl_cmake_set_global(cmake, "target", arguments->pdata[0],
                            wl_cmake_global(cmake, "target", wl_cmake_word(arguments, 2)));
        return TRUE;
    }
    const guint first = wl_cmake_word_is(arguments, 0, "NAME");
    const guint options = wl_cmake_find(arguments, 1, "OPTIONS");
    const WlCMakeTarget *target = wl_cmake_add_target(cmake, wl_cmake_word(arguments, first));
    if (!wl_cmake_word_is(arguments, 1, "INTERFACE"))
        wl_scope_set(cmake->evaluation, target->properties, "SOURCES",
                     wl_eval_concat(cmake->evaluation,
                                    wl_eval_slice(cmake->evaluation, arguments, first + 1, options),
                                    0, ";"));
    if (g_str_has_prefix(name, "cuda_"))
        add_find_cuda_flags(cmake, target,
                            wl_eval_concat(cmake->evaluation, arguments, options + 1, ";"));
    return !g_str_equal(name, "cuda_compile");
}

/* Where one property of one thing is kept. */
typedef struct {
    WlScope *scope;
    const char *key;
} Property;

static void add_source_property(WlCMake *cmake, const char *source, const char *name, GArray *found)
{
    const char *path =
        wl_eval_path(cmake->evaluation, cmake->directory->folder, wl_text_without_doubt(source));
    const Property property = {cmake->directory->properties,
                               wl_eval_printf(cmake->evaluation, "%s\n%s", path, name)};
    g_array_append_val(found, property);
}

/* `things` are the names that follow a kind such as TARGET. NULL if the kind is not understood. */
static GArray *find_properties(WlCMake *cmake, const char *kind, const GPtrArray *things,
                               const char *name)
{
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Property));
    const gboolean is_here =
        things->len == 0 ||
        g_str_equal(wl_eval_path(cmake->evaluation, cmake->directory->folder, things->pdata[0]),
                    cmake->directory->folder);
    if (g_str_equal(kind, "GLOBAL"))
        g_array_append_vals(found, &(Property){cmake->globals, name}, 1);
    else if (g_str_equal(kind, "DIRECTORY") && is_here)
        g_array_append_vals(found, &(Property){cmake->directory->properties, name}, 1);
    else if (!g_str_equal(kind, "SOURCE") && !g_str_equal(kind, "TARGET"))
        return NULL;
    for (guint i = 0; i < things->len && *kind == 'S'; i++)
        add_source_property(cmake, things->pdata[i], name, found);
    for (guint i = 0; i < things->len && *kind == 'T'; i++) {
        const GPtrArray *targets =
            wl_cmake_objects(cmake, "target", wl_text_without_doubt(things->pdata[i]));
        for (guint k = 0; k < targets->len; k++)
            g_array_append_vals(found, &(Property){properties_of(targets, k), name}, 1);
    }
    return g_steal_pointer(&found);
}

/* `separator` goes between the old value and the new; NULL replaces the old. */
static void set_properties(WlCMake *cmake, const char *kind, const GPtrArray *things,
                           const char *name, const char *value, const char *separator)
{
    g_autoptr(GArray) found = find_properties(cmake, kind, things, name);
    for (guint i = 0; found && i < found->len; i++) {
        const Property *property = &g_array_index(found, Property, i);
        const char *old = separator ? wl_scope_get(property->scope, property->key) : NULL;
        wl_scope_set(cmake->evaluation, property->scope, property->key,
                     old && *old
                         ? wl_eval_printf(cmake->evaluation, "%s%s%s", old, separator, value)
                         : value);
    }
}

static gboolean set_pairs(WlCMake *cmake, const char *kind, const GPtrArray *arguments)
{
    const GPtrArray *things =
        wl_eval_slice(cmake->evaluation, arguments, 0, wl_cmake_find(arguments, 0, "PROPERTIES"));
    for (guint i = things->len + 1; i + 1 < arguments->len && cmake->evaluation->budget > 0; i += 2)
        set_properties(cmake, kind, things, arguments->pdata[i], arguments->pdata[i + 1], NULL);
    return TRUE;
}

static gboolean run_target_properties(WlCMake *cmake, const GPtrArray *arguments)
{
    return set_pairs(cmake, "TARGET", arguments);
}

static gboolean run_source_properties(WlCMake *cmake, const GPtrArray *arguments)
{
    return set_pairs(cmake, "SOURCE", arguments);
}

static gboolean run_directory_properties(WlCMake *cmake, const GPtrArray *arguments)
{
    return set_pairs(cmake, "DIRECTORY", arguments);
}

/* Of a cache entry, only VALUE is the variable itself. */
static gboolean run_set_property(WlCMake *cmake, const GPtrArray *arguments)
{
    const guint keyword = wl_cmake_find(arguments, 1, "PROPERTY");
    if (keyword + 1 >= arguments->len)
        return FALSE;
    const char *separator = wl_cmake_word_is(arguments, keyword - 1, "APPEND")          ? ";"
                            : wl_cmake_word_is(arguments, keyword - 1, "APPEND_STRING") ? ""
                                                                                        : NULL;
    const GPtrArray *things =
        wl_eval_slice(cmake->evaluation, arguments, 1, keyword - (separator != NULL));
    set_properties(cmake, arguments->pdata[0], things, arguments->pdata[keyword + 1],
                   wl_eval_concat(cmake->evaluation, arguments, keyword + 2, ";"), separator);
    return !wl_cmake_word_is(arguments, keyword + 1, "VALUE");
}

/* CMake sets many properties by itself, so one that the project did not set is unknown, unless it
 * is one that is followed here. */
static const char *get_property(WlCMake *cmake, const char *kind, const GPtrArray *things,
                                const char *name, const char *if_unset)
{
    g_autoptr(GArray) found = find_properties(cmake, kind, things, name);
    if (!found || found->len != 1)
        return WL_UNKNOWN_TEXT;
    const char *value = wl_scope_get(g_array_index(found, Property, 0).scope,
                                     g_array_index(found, Property, 0).key);
    if (value)
        return value;
    return wl_regex_matches(
               "^(INTERFACE_)?(COMPILE_(OPTIONS|FEATURES)|LINK_LIB)|^CUDA_ARCH|MULTI_CONFIG", name)
               ? if_unset
               : WL_UNKNOWN_TEXT;
}

static gboolean run_get_property(WlCMake *cmake, const GPtrArray *arguments)
{
    const guint keyword = wl_cmake_find(arguments, 2, "PROPERTY");
    wl_cmake_set(cmake, wl_cmake_word(arguments, 0),
                 keyword + 2 == arguments->len
                     ? get_property(cmake, arguments->pdata[1],
                                    wl_eval_slice(cmake->evaluation, arguments, 2, keyword),
                                    arguments->pdata[keyword + 1], NULL)
                     : WL_UNKNOWN_TEXT);
    return TRUE;
}

static gboolean run_get_target_property(WlCMake *cmake, const GPtrArray *arguments)
{
    if (arguments->len == 3)
        wl_cmake_set(cmake, arguments->pdata[0],
                     get_property(cmake, "TARGET",
                                  wl_eval_list_of(cmake->evaluation, arguments->pdata[1]),
                                  arguments->pdata[2], "NOTFOUND"));
    return arguments->len == 3;
}

const WlCMakeHandler wl_cmake_target_commands[] = {
    {"remove_definitions", run_remove_definitions},
    {"set_target_properties", run_target_properties},
    {"set_source_files_properties", run_source_properties},
    {"set_directory_properties", run_directory_properties},
    {"set_property", run_set_property},
    {"get_property", run_get_property},
    {"get_target_property", run_get_target_property},
    {0},
};
