/* From targets to compile commands, with flags in the order that CMake's generators give them. */
#include "base/paths.h"
#include "index/file_kind.h"
#include "project/hints/cmake/interpreter.h"

/* The sources of one target in one language. */
typedef struct {
    WlCMake *cmake;
    WlEvaluation *evaluation;
    const WlCMakeTarget *target;
    const char *language;
    GPtrArray *linked, *doubted; /* targets whose usage requirements apply, and that may apply */
    const char *source;          /* the one whose own properties count, or NULL */
} Generator;

static const char *evaluated(const Generator *generator, const WlScope *properties,
                             const char *name)
{
    return wl_cmake_evaluate(generator->cmake, generator->target, generator->language,
                             wl_scope_get(properties, name));
}

static GPtrArray *split(const Generator *generator, const char *list)
{
    return wl_eval_split(generator->evaluation, list, ";");
}

static void follow_links(const Generator *generator, const char *libraries, gboolean certain)
{
    const GPtrArray *names = split(generator, libraries);
    if (!wl_eval_enter(generator->evaluation))
        return;
    for (guint i = 0; i < names->len; i++) {
        const char *name = wl_text_without_doubt(names->pdata[i]);
        const GPtrArray *targets = wl_cmake_objects(generator->cmake, "target", name);
        const gboolean applies = certain && name == names->pdata[i] && targets->len == 1;
        GPtrArray *list = applies ? generator->linked : generator->doubted;
        for (guint k = 0; k < targets->len && wl_eval_spend(generator->evaluation, list->len);
             k++) {
            const WlCMakeTarget *target = targets->pdata[k];
            if (g_ptr_array_find(list, target, NULL))
                continue;
            g_ptr_array_add(list, (gpointer)target);
            follow_links(generator,
                         evaluated(generator, target->properties, "INTERFACE_LINK_LIBRARIES"),
                         applies);
        }
    }
    wl_eval_leave(generator->evaluation);
}

/* A directory's flags, without the marks of those that were certain where the target was made. */
static const char *of_directory(const Generator *generator, const char *name)
{
    const char *text = evaluated(generator, generator->target->directory->properties, name);
    const GPtrArray *certain =
        wl_eval_split(generator->evaluation,
                      evaluated(generator, generator->target->properties, "FLAGS_IN_FORCE"), "; ");
    GString *out = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        g_autofree char *word =
            *at == *WL_MAYBE_TEXT && wl_eval_spend(generator->evaluation, certain->len)
                ? g_strndup(at + 1, strcspn(at + 1, "; "))
                : NULL;
        if (!word || wl_cmake_find(certain, 0, word) == certain->len)
            g_string_append_c(out, *at);
    }
    return wl_eval_take(generator->evaluation, g_string_free(out, FALSE));
}

static const char *of_source(const Generator *generator, const char *source, const char *name)
{
    g_autofree char *key = source ? g_strconcat(source, "\n", name, NULL) : NULL;
    return key ? evaluated(generator, generator->target->directory->properties, key) : "";
}

/* The target's own items, then those of the targets that it links. */
static GPtrArray *of_target(const Generator *generator, const char *name)
{
    WlEvaluation *evaluation = generator->evaluation;
    g_autofree char *interface = g_strconcat("INTERFACE_", name, NULL);
    GPtrArray *items = split(generator, evaluated(generator, generator->target->properties, name));
    const guint certain = generator->linked->len;
    for (guint i = 0; i < certain + generator->doubted->len; i++) {
        const WlCMakeTarget *linked =
            i < certain ? generator->linked->pdata[i] : generator->doubted->pdata[i - certain];
        const char *list = evaluated(generator, linked->properties, interface);
        if (*list)
            wl_eval_extend(
                evaluation, items,
                split(generator, i < certain ? list : wl_eval_doubt(evaluation, list, "; ")));
    }
    return items;
}

static void add_flags(const Generator *generator, GPtrArray *words, const char *flag,
                      const GPtrArray *values)
{
    for (guint i = 0; i < values->len; i++) {
        const char *value = wl_text_without_doubt(values->pdata[i]);
        wl_eval_append(generator->evaluation, words,
                       wl_eval_printf(generator->evaluation, "%s%s%s",
                                      value == values->pdata[i] ? "" : WL_MAYBE_TEXT,
                                      g_str_has_prefix(value, flag) ? "" : flag, value));
    }
}

static void add_line(const Generator *generator, GPtrArray *words, const char *line)
{
    wl_eval_add_line(generator->evaluation, words,
                     wl_eval_replace(generator->evaluation, line, ";", " "));
}

static void add_options(const Generator *generator, GPtrArray *words, const GPtrArray *options)
{
    for (guint i = 0; i < options->len; i++) {
        const char *option = wl_text_without_doubt(options->pdata[i]);
        if (!g_str_has_prefix(option, "SHELL:"))
            wl_eval_append(generator->evaluation, words, options->pdata[i]);
        else if (option == options->pdata[i])
            add_line(generator, words, option + strlen("SHELL:"));
        else
            add_line(generator, words,
                     wl_eval_doubt(generator->evaluation, option + strlen("SHELL:"), " "));
    }
}

/* CMake sorts the definitions of a target. */
static void add_preprocessor_flags(const Generator *generator, GPtrArray *words)
{
    const WlCMakeDirectory *directory = generator->target->directory;
    GPtrArray *definitions = of_target(generator, "COMPILE_DEFINITIONS");
    wl_eval_extend(generator->evaluation, definitions,
                   split(generator, of_directory(generator, "COMPILE_DEFINITIONS")));
    g_ptr_array_sort(definitions, wl_path_compare);
    add_flags(generator, words, "-D", definitions);
    add_flags(generator, words, "-D",
              split(generator, of_source(generator, generator->source, "COMPILE_DEFINITIONS")));
    add_flags(generator, words, "-I",
              split(generator, of_source(generator, generator->source, "INCLUDE_DIRECTORIES")));
    if (wl_cmake_truth(wl_scope_get(directory->properties, "CMAKE_INCLUDE_CURRENT_DIR")) ==
        WL_ANSWER_YES)
        add_flags(generator, words, "-I",
                  split(generator, wl_cmake_appended(generator->cmake, directory->binary_folder,
                                                     directory->folder)));
    add_flags(generator, words, "-I",
              split(generator, of_directory(generator, "INCLUDE_DIRECTORIES")));
    add_flags(generator, words, "-I", of_target(generator, "INCLUDE_DIRECTORIES"));
}

/* The highest that is asked for. That of C++ serves CUDA files that have none of their own. */
static const char *standard_of(const Generator *generator)
{
    const WlScope *properties = generator->target->properties;
    const char *standard = g_str_equal(generator->language, "CUDA")
                               ? evaluated(generator, properties, "CUDA_STANDARD")
                               : "";
    if (!*standard)
        standard = evaluated(generator, properties, "CXX_STANDARD");
    const GPtrArray *features = of_target(generator, "COMPILE_FEATURES");
    for (guint i = 0; i < features->len; i++) {
        const char *year = strstr(features->pdata[i], "_std_");
        if (year && wl_text_is_known(features->pdata[i]) &&
            !g_str_has_prefix(features->pdata[i], "c_") && !g_str_has_suffix(year, "98") &&
            strcmp(year + strlen("_std_"), standard) > 0)
            standard = year + strlen("_std_");
    }
    return standard;
}

static void add_cuda_flags(const Generator *generator, GPtrArray *words)
{
    const WlScope *properties = generator->target->properties;
    add_line(generator, words, evaluated(generator, properties, "NVCC_FLAGS"));
    wl_eval_add_archs(generator->evaluation, words,
                      evaluated(generator, properties, "CUDA_ARCHITECTURES"));
    if (wl_cmake_truth(evaluated(generator, properties, "CUDA_SEPARABLE_COMPILATION")) ==
        WL_ANSWER_YES)
        wl_eval_append(generator->evaluation, words, "-rdc=true");
}

static const WlBuildCommand *add_command(const Generator *generator, const GPtrArray *sources)
{
    WlEvaluation *evaluation = generator->evaluation;
    const WlCMakeTarget *target = generator->target;
    const gboolean is_cuda = g_str_equal(generator->language, "CUDA");
    const char *compiler =
        is_cuda ? evaluated(generator, target->directory->properties, "CMAKE_CUDA_COMPILER")
                : "c++";
    GPtrArray *words = wl_eval_list(evaluation);
    wl_eval_append(evaluation, words, *compiler && wl_text_is_known(compiler) ? compiler : "nvcc");
    add_preprocessor_flags(generator, words);
    add_line(generator, words, of_directory(generator, "COMPILE_FLAGS"));
    add_line(generator, words, of_directory(generator, is_cuda ? "CUDA_FLAGS" : "CXX_FLAGS"));
    wl_eval_append(evaluation, words,
                   wl_eval_printf(evaluation, "-std=%s", standard_of(generator)));
    if (is_cuda)
        add_cuda_flags(generator, words);
    add_line(generator, words, evaluated(generator, target->properties, "COMPILE_FLAGS"));
    add_options(generator, words, of_target(generator, "COMPILE_OPTIONS"));
    add_line(generator, words, of_source(generator, generator->source, "COMPILE_FLAGS"));
    add_options(generator, words,
                split(generator, of_source(generator, generator->source, "COMPILE_OPTIONS")));
    return wl_eval_add_command(evaluation,
                               (WlBuildCommand){.file = target->directory->file,
                                                .folder = target->directory->folder,
                                                .for_cuda = is_cuda,
                                                .for_host = !is_cuda,
                                                .optional = target->optional},
                               words, sources);
}

static gboolean has_own_flags(const Generator *generator, const char *source)
{
    static const char *const names[] = {"COMPILE_DEFINITIONS", "INCLUDE_DIRECTORIES",
                                        "COMPILE_FLAGS", "COMPILE_OPTIONS"};
    for (guint i = 0; i < G_N_ELEMENTS(names); i++)
        if (*of_source(generator, source, names[i]))
            return TRUE;
    return FALSE;
}

/* Returns the command for the sources that have no flags of their own, or NULL if there are none.
 */
static const WlBuildCommand *generate_target(WlCMake *cmake, const WlCMakeTarget *target,
                                             const char *language)
{
    WlEvaluation *evaluation = cmake->evaluation;
    Generator generator = {
        cmake, evaluation, target, language, wl_eval_list(evaluation), wl_eval_list(evaluation),
        NULL};
    follow_links(&generator, evaluated(&generator, target->properties, "LINK_LIBRARIES"), TRUE);
    GPtrArray *sources = wl_eval_list(evaluation), *plain = wl_eval_list(evaluation);
    wl_eval_add_sources(evaluation, target->directory->folder, of_target(&generator, "SOURCES"),
                        sources);
    for (guint i = 0; i < sources->len && wl_eval_spend(evaluation, 64); i++) {
        generator.source = sources->pdata[i];
        const char *stated =
            wl_text_without_doubt(of_source(&generator, generator.source, "LANGUAGE"));
        const gboolean is_cuda =
            wl_path_kind(generator.source) == WL_FILE_CUDA || g_str_equal(stated, "CUDA");
        if (is_cuda != g_str_equal(language, "CUDA"))
            continue;
        if (has_own_flags(&generator, generator.source))
            add_command(&generator, wl_eval_list_of(evaluation, generator.source));
        else
            wl_eval_append(evaluation, plain, generator.source);
    }
    generator.source = NULL;
    return plain->len > 0 || !wl_scope_get(target->properties, "NAME")
               ? add_command(&generator, plain)
               : NULL;
}

/* A file that no target lists is most likely part of its directory's only one, if there is only
 * one. The target without a name comes after the others of its directory. */
static void generate_language(WlCMake *cmake, const char *language)
{
    g_autoptr(GHashTable) only = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < cmake->targets->len && cmake->evaluation->budget > 0; i++) {
        const WlCMakeTarget *target = cmake->targets->pdata[i];
        const WlBuildCommand *command = generate_target(cmake, target, language);
        const WlBuildCommand *sole = g_hash_table_lookup(only, target->directory);
        if (!wl_scope_get(target->properties, "NAME"))
            wl_build_add_default(cmake->evaluation->request.build, sole ? sole : command,
                                 target->directory->folder);
        else if (command && !target->optional)
            g_hash_table_insert(only, (gpointer)target->directory,
                                g_hash_table_contains(only, target->directory) ? NULL
                                                                               : (gpointer)command);
    }
}

void wl_cmake_generate(WlCMake *cmake)
{
    generate_language(cmake, "CUDA");
    generate_language(cmake, "CXX");
}
