/* Projects, packages and directories, and a reading from its first file to its commands. */
#include "base/paths.h"
#include "project/hints/cmake/interpreter.h"

/* A collection of programs adds hundreds of directories, and most runs need one. Those past these
 * counts are read when a file in them is checked. */
#define MAX_SUBDIRECTORIES 24
#define MAX_DIRECTORIES 96

/* It stands for the build folder. CMake keeps the name for itself, and no search enters it. */
#define BINARY_FOLDER "CMakeFiles"

static const char *const built_ins[][2] = {
    {"UNIX", "1"},
    {"LINUX", "1"},
    {"CMAKE_HOST_UNIX", "1"},
    {"CMAKE_HOST_WIN32", ""},
    {"CMAKE_HOST_APPLE", ""},
    {"CMAKE_SYSTEM_NAME", "Linux"},
    {"CMAKE_HOST_SYSTEM_NAME", "Linux"},
    {"CMAKE_SYSTEM_PROCESSOR", "x86_64"},
    {"CMAKE_HOST_SYSTEM_PROCESSOR", "x86_64"},
    {"CMAKE_SIZEOF_VOID_P", "8"},
    {"CMAKE_C_BYTE_ORDER", "LITTLE_ENDIAN"},
    {"CMAKE_CXX_BYTE_ORDER", "LITTLE_ENDIAN"},
    {"CMAKE_CUDA_BYTE_ORDER", "LITTLE_ENDIAN"},
    {"CMAKE_VERSION", "3.31.0"},
    {"CMAKE_MAJOR_VERSION", "3"},
    {"CMAKE_MINOR_VERSION", "31"},
    {"CMAKE_GENERATOR", "Unix Makefiles"},
    {"CMAKE_C_COMPILER_ID", "GNU"},
    {"CMAKE_CXX_COMPILER_ID", "GNU"},
    {"CMAKE_COMPILER_IS_GNUCC", "1"},
    {"CMAKE_COMPILER_IS_GNUCXX", "1"},
    {"CMAKE_CUDA_COMPILER_ID", "NVIDIA"},
};

static void enable_language(WlCMake *cmake, const char *language)
{
    static const char *const defaults[][2] = {{"", ""},
                                              {"_DEBUG", "-g"},
                                              {"_RELEASE", "-O3 -DNDEBUG"},
                                              {"_RELWITHDEBINFO", "-O2 -g -DNDEBUG"},
                                              {"_MINSIZEREL", "-Os -DNDEBUG"}};
    for (guint i = 0; i < G_N_ELEMENTS(defaults); i++) {
        const char *name =
            wl_eval_printf(cmake->evaluation, "CMAKE_%s_FLAGS%s", language, defaults[i][0]);
        if (!wl_scope_get(cmake->cache, name))
            wl_scope_set(cmake->evaluation, cmake->cache, name, defaults[i][1]);
    }
}

static gboolean run_enable_language(WlCMake *cmake, const GPtrArray *arguments)
{
    for (guint i = 0; i < arguments->len; i++)
        if (g_strv_contains((const char *[]){"CXX", "CUDA", NULL},
                            wl_text_without_doubt(arguments->pdata[i])))
            enable_language(cmake, wl_text_without_doubt(arguments->pdata[i]));
    return TRUE;
}

/* Sets PROJECT_`suffix`, and the same under the project's name. */
static void set_of_project(WlCMake *cmake, const char *project, const char *suffix,
                           const char *value)
{
    wl_cmake_set(cmake, wl_eval_printf(cmake->evaluation, "PROJECT_%s", suffix), value);
    wl_scope_set(cmake->evaluation, cmake->cache,
                 wl_eval_printf(cmake->evaluation, "%s_%s", project, suffix), value);
}

static gboolean run_project(WlCMake *cmake, const GPtrArray *arguments)
{
    static const char *const parts[] = {"VERSION_MAJOR", "VERSION_MINOR", "VERSION_PATCH"};
    const char *name = wl_cmake_word(arguments, 0), *folder = cmake->directory->folder;
    const gboolean is_top = g_str_equal(wl_cmake_value(cmake, "CMAKE_SOURCE_DIR"), folder);
    wl_cmake_set(cmake, "PROJECT_NAME", name);
    if (is_top)
        wl_cmake_set(cmake, "CMAKE_PROJECT_NAME", name);
    set_of_project(cmake, name, "IS_TOP_LEVEL", is_top ? "ON" : "OFF");
    set_of_project(cmake, name, "SOURCE_DIR", folder);
    set_of_project(cmake, name, "BINARY_DIR", cmake->directory->binary_folder);
    const char *version = wl_cmake_word(arguments, wl_cmake_find(arguments, 1, "VERSION") + 1);
    const GPtrArray *numbers = wl_eval_split(cmake->evaluation, version, ".");
    for (guint i = 0; *version && i < G_N_ELEMENTS(parts); i++)
        set_of_project(cmake, name, parts[i],
                       wl_text_is_known(version) ? wl_cmake_word(numbers, i) : WL_UNKNOWN_TEXT);
    if (*version)
        set_of_project(cmake, name, "VERSION", version);
    enable_language(cmake, "CXX");
    return run_enable_language(cmake, arguments);
}

static gboolean run_minimum_required(WlCMake *cmake, const GPtrArray *arguments)
{
    const char *range = wl_cmake_word(arguments, 1), *dots = strstr(range, "...");
    cmake->cache_keeps_variables = wl_version_compare(dots ? dots + 3 : range, "3.21") >= 0;
    return TRUE;
}

static void add_package(WlCMake *cmake, const char *name)
{
    wl_cmake_set_global(cmake, "package", wl_eval_take(cmake->evaluation, g_ascii_strup(name, -1)),
                        "1");
}

static gboolean run_find_package(WlCMake *cmake, const GPtrArray *arguments)
{
    const char *name = wl_cmake_word(arguments, 0);
    const char *found = wl_eval_printf(cmake->evaluation, "%s_FOUND", name);
    add_package(cmake, name);
    if (wl_cmake_find(arguments, 1, "REQUIRED") == arguments->len && !wl_is_cuda_switch(found))
        return TRUE;
    wl_cmake_set(cmake, found, "TRUE");
    wl_cmake_set(cmake, wl_eval_take(cmake->evaluation, g_ascii_strup(found, -1)), "TRUE");
    return TRUE;
}

/* The first argument is the prefix of the variables that these commands set. */
static gboolean run_fetch(WlCMake *cmake, const GPtrArray *arguments)
{
    add_package(cmake, wl_cmake_word(arguments, 0));
    return TRUE;
}

static WlCMakeDirectory *add_directory(WlCMake *cmake, const char *file,
                                       const WlCMakeDirectory *parent, const WlScope *variables)
{
    static const char *const inherited[] = {"COMPILE_DEFINITIONS", "INCLUDE_DIRECTORIES",
                                            "COMPILE_OPTIONS", "COMPILE_FLAGS", "LINK_LIBRARIES"};
    WlEvaluation *evaluation = cmake->evaluation;
    const char *folder = wl_disk_parent(evaluation->request.disk, file);
    const char *below = parent ? wl_path_below(parent->folder, folder) : BINARY_FOLDER;
    WlCMakeDirectory *directory = wl_eval_alloc(evaluation, sizeof *directory);
    *directory = (WlCMakeDirectory){
        .file = file,
        .folder = folder,
        .binary_folder = wl_eval_path(evaluation, parent ? parent->binary_folder : folder,
                                      below ? below : wl_path_name(folder)),
        .variables = wl_scope_new(evaluation, variables),
        .properties = wl_scope_new(evaluation, NULL),
    };
    for (guint i = 0; parent && i < G_N_ELEMENTS(inherited); i++)
        wl_scope_set(evaluation, directory->properties, inherited[i],
                     wl_scope_get(parent->properties, inherited[i]));
    g_hash_table_insert(cmake->directories, (gpointer)folder, directory);
    cmake->directory_count++;
    return directory;
}

/* The last target is a stand-in for the files that no other lists. */
static void finish_directory(WlCMake *cmake)
{
    static const char *const variables[] = {"CMAKE_BUILD_TYPE", "CMAKE_INCLUDE_CURRENT_DIR",
                                            "CMAKE_CUDA_COMPILER"};
    WlEvaluation *evaluation = cmake->evaluation;
    WlScope *properties = cmake->directory->properties;
    wl_scope_set(evaluation, properties, "CUDA_FLAGS", wl_cmake_language_flags(cmake, "CUDA"));
    wl_scope_set(evaluation, properties, "CXX_FLAGS", wl_cmake_language_flags(cmake, "CXX"));
    for (guint i = 0; i < G_N_ELEMENTS(variables); i++)
        wl_scope_set(evaluation, properties, variables[i], wl_cmake_value(cmake, variables[i]));
    wl_cmake_add_target(cmake, NULL);
}

static void run_directory(WlCMake *cmake, WlCMakeDirectory *directory, const GPtrArray *commands)
{
    WlCMakeDirectory *outer = cmake->directory;
    WlScope *variables = cmake->variables, *caller = cmake->caller_variables;
    cmake->directory = directory;
    cmake->caller_variables = variables;
    cmake->variables = directory->variables;
    wl_cmake_set(cmake, "CMAKE_CURRENT_SOURCE_DIR", directory->folder);
    wl_cmake_set(cmake, "CMAKE_CURRENT_BINARY_DIR", directory->binary_folder);
    wl_cmake_run_file(cmake, directory->file, commands);
    finish_directory(cmake);
    cmake->directory = outer;
    cmake->variables = variables;
    cmake->caller_variables = caller;
}

/* Such a target is forgotten after its arm, so the directory cannot be left for later. */
static gboolean fills_optional_target(WlCMake *cmake, const GPtrArray *commands)
{
    for (guint i = 0; i < commands->len; i++) {
        const WlCMakeCommand *command = commands->pdata[i];
        if (!g_str_equal(command->name, "target_sources"))
            continue;
        const char *name = wl_cmake_word(wl_cmake_arguments(cmake, command), 0);
        const GPtrArray *targets = wl_cmake_objects(cmake, "target", name);
        if (targets->len == 1 && ((const WlCMakeTarget *)targets->pdata[0])->optional)
            return TRUE;
    }
    return FALSE;
}

static gboolean run_add_subdirectory(WlCMake *cmake, const GPtrArray *arguments)
{
    WlEvaluation *evaluation = cmake->evaluation;
    const char *name = wl_text_without_doubt(wl_cmake_word(arguments, 0));
    const char *folder = wl_eval_path(evaluation, cmake->directory->folder, name);
    if (g_hash_table_contains(cmake->directories, folder))
        return TRUE;
    if (!evaluation->optional && (cmake->directory->subdirectories++ >= MAX_SUBDIRECTORIES ||
                                  cmake->directory_count >= MAX_DIRECTORIES)) {
        g_hash_table_insert(cmake->directories, (gpointer)folder, NULL);
        return TRUE;
    }
    const char *file = wl_eval_tree_file(evaluation, folder, "CMakeLists.txt");
    if (!file || wl_cmake_reading_of(cmake, wl_disk_parent(evaluation->request.disk, file)))
        return TRUE;
    const GPtrArray *commands = wl_cmake_parse(evaluation, wl_eval_read(evaluation, file));
    if (!evaluation->optional || fills_optional_target(cmake, commands))
        run_directory(cmake, add_directory(cmake, file, cmake->directory, cmake->variables),
                      commands);
    return TRUE;
}

const WlCMakeHandler wl_cmake_project_commands[] = {
    {"project", run_project},
    {"enable_language", run_enable_language},
    {"cmake_minimum_required", run_minimum_required},
    {"find_package", run_find_package},
    {"pkg_check_modules", run_fetch},
    {"pkg_search_module", run_fetch},
    {"fetchcontent_declare", run_fetch},
    {"add_subdirectory", run_add_subdirectory},
    {0},
};

const WlCMake *wl_cmake_reading_of(const WlCMake *cmake, const char *folder)
{
    while (cmake && !g_hash_table_lookup(cmake->directories, folder))
        cmake = cmake->outer;
    return cmake;
}

const char *wl_cmake_file(const WlCMake *cmake)
{
    return cmake->evaluation->request.file;
}

static gboolean calls(const GPtrArray *commands, const char *name)
{
    for (guint i = 0; i < commands->len; i++)
        if (g_str_equal(((WlCMakeCommand *)commands->pdata[i])->name, name))
            return TRUE;
    return FALSE;
}

/* The directory that would add the file's, or NULL if that is a project of its own. */
static const WlCMakeDirectory *find_parent(const WlBuildRequest *request, const WlCMake *outer,
                                           const GPtrArray *commands)
{
    const char *folder = wl_disk_parent(request->disk, request->file);
    if (!outer || (!g_hash_table_contains(outer->directories, folder) &&
                   calls(commands, "cmake_minimum_required") && calls(commands, "project")))
        return NULL;
    const WlCMakeDirectory *parent = NULL;
    while (!parent && (folder = wl_disk_parent(request->disk, folder)))
        parent = g_hash_table_lookup(outer->directories, folder);
    return parent;
}

static void set_built_ins(WlCMake *cmake, const WlCMakeDirectory *top)
{
    for (guint i = 0; i < G_N_ELEMENTS(built_ins); i++)
        wl_scope_set(cmake->evaluation, top->variables, built_ins[i][0], built_ins[i][1]);
    wl_scope_set(cmake->evaluation, top->variables, "CMAKE_SOURCE_DIR", top->folder);
    wl_scope_set(cmake->evaluation, top->variables, "CMAKE_BINARY_DIR", top->binary_folder);
}

static void inherit(WlCMake *cmake, const WlCMake *outer)
{
    const WlBuild *from = outer->evaluation->request.build;
    cmake->outer = outer;
    cmake->cache_keeps_variables = outer->cache_keeps_variables;
    cmake->evaluation->request.build->depends_on_toolkit = from->depends_on_toolkit;
    wl_eval_extend(cmake->evaluation, cmake->objects, outer->objects);
    if (from->cut_short)
        cmake->evaluation->budget = 0;
}

WlCMake *wl_cmake_read(const WlBuildRequest *request, const WlCMake *outer)
{
    WlEvaluation *evaluation = wl_evaluation_new(request, wl_cmake_join);
    const GPtrArray *commands = wl_cmake_parse(evaluation, wl_eval_read(evaluation, request->file));
    const WlCMakeDirectory *parent = find_parent(request, outer, commands);
    WlCMake *cmake = wl_eval_alloc(evaluation, sizeof *cmake);
    *cmake = (WlCMake){.evaluation = evaluation,
                       .cache = wl_scope_new(evaluation, parent ? outer->cache : NULL),
                       .globals = wl_scope_new(evaluation, parent ? outer->globals : NULL),
                       .objects = wl_eval_list(evaluation),
                       .targets = wl_eval_list(evaluation),
                       .directories = wl_eval_table(evaluation)};
    WlCMakeDirectory *top =
        add_directory(cmake, request->file, parent, parent ? parent->variables : NULL);
    if (parent)
        inherit(cmake, outer);
    else
        set_built_ins(cmake, top);
    run_directory(cmake, top, commands);
    wl_cmake_generate(cmake);
    wl_evaluation_finish(evaluation);
    return cmake;
}

void wl_cmake_free(WlCMake *cmake)
{
    wl_evaluation_free(cmake->evaluation);
}
