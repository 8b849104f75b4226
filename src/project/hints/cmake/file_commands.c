/* The commands that read files, name them or write headers. Nothing is written to the disk. */
#include "base/paths.h"
#include "base/regex.h"
#include "project/hints/cmake/interpreter.h"

static const char *source_path(WlCMake *cmake, const char *path)
{
    return wl_eval_path(cmake->evaluation, cmake->directory->folder, path);
}

static const char *binary_path(WlCMake *cmake, const char *path)
{
    return wl_eval_path(cmake->evaluation, cmake->directory->binary_folder, path);
}

/* The text of a file of the tree, or NULL. */
static const char *read_source(WlCMake *cmake, const char *path)
{
    const char *file = wl_eval_tree_file(cmake->evaluation, cmake->directory->folder, path);
    return file ? wl_eval_read(cmake->evaluation, file) : NULL;
}

/* The word after `keyword`, or NULL. */
static const char *value_after(const GPtrArray *arguments, const char *keyword)
{
    const guint index = wl_cmake_find(arguments, 0, keyword) + 1;
    return index < arguments->len ? arguments->pdata[index] : NULL;
}

/* An unknown value is written as its variable's name, which the parser then finds undeclared. */
static void add_filled(WlCMake *cmake, GString *out, const char *line, gboolean at_only)
{
    g_autoptr(WlRegexSearch) search =
        wl_regex_search(at_only ? "@([\\w./+-]++)@" : "(?|@([\\w./+-]++)@|\\$\\{([\\w./+-]++)\\})",
                        line, strlen(line));
    gsize copied = 0;
    while ((gssize)out->len < cmake->evaluation->budget && wl_regex_next(search)) {
        g_autofree char *name = wl_regex_text(search, 1);
        const char *value = wl_cmake_value(cmake, name);
        g_string_append_len(out, line + copied, (gssize)(wl_regex_range(search, 0).start - copied));
        g_string_append(out, wl_text_is_known(value) ? value : name);
        copied = wl_regex_range(search, 0).end;
    }
    g_string_append(out, line + copied);
}

static void add_configured(WlCMake *cmake, GString *out, const char *line, gboolean at_only)
{
    g_autoptr(WlRegexSearch) match =
        wl_regex_first("#[ \\t]*+cmakedefine(01)?[ \\t]++(\\w++)", line);
    if (!match) {
        add_filled(cmake, out, line, at_only);
        return;
    }
    g_autofree char *name = wl_regex_text(match, 2);
    const WlAnswer truth =
        wl_is_cuda_switch(name) ? WL_ANSWER_YES : wl_cmake_truth(wl_cmake_get(cmake, name));
    if (wl_regex_has(match, 1) && truth != WL_ANSWER_UNKNOWN) {
        g_string_append_printf(out, "#define %s %d", name, truth == WL_ANSWER_YES);
    } else if (truth == WL_ANSWER_YES) {
        g_string_append_printf(out, "#define %s", name);
        add_filled(cmake, out, line + wl_regex_range(match, 0).end, at_only);
    } else {
        g_string_append_printf(out, "/* #undef %s */", name);
    }
}

const char *wl_cmake_configure(WlCMake *cmake, const char *text, gboolean at_only)
{
    GString *out = g_string_new(NULL);
    while (*text && wl_eval_spend(cmake->evaluation, 64)) {
        g_autofree char *line = g_strndup(text, strcspn(text, "\n"));
        add_configured(cmake, out, line, at_only);
        text += strlen(line);
        if (*text)
            g_string_append_c(out, *text++);
    }
    return wl_eval_take(cmake->evaluation, g_string_free(out, FALSE));
}

static gboolean write_configured(WlCMake *cmake, const GPtrArray *arguments, const char *text,
                                 const char *output)
{
    if (!text || !output || !wl_eval_generates(cmake->evaluation, binary_path(cmake, output)))
        return TRUE;
    if (wl_cmake_find(arguments, 0, "COPYONLY") == arguments->len)
        text =
            wl_cmake_configure(cmake, text, wl_cmake_find(arguments, 0, "@ONLY") < arguments->len);
    wl_eval_generate(cmake->evaluation, binary_path(cmake, output), text);
    return TRUE;
}

static gboolean run_configure_file(WlCMake *cmake, const GPtrArray *arguments)
{
    return write_configured(cmake, arguments, read_source(cmake, wl_cmake_word(arguments, 0)),
                            wl_cmake_word(arguments, 1));
}

static gboolean run_configure(WlCMake *cmake, const GPtrArray *arguments)
{
    return write_configured(cmake, arguments, value_after(arguments, "CONTENT"),
                            value_after(arguments, "OUTPUT"));
}

static gboolean run_generate(WlCMake *cmake, const GPtrArray *arguments)
{
    const char *output = value_after(arguments, "OUTPUT"),
               *text = value_after(arguments, "CONTENT");
    if (output && text && !strstr(text, "$<"))
        wl_eval_generate(cmake->evaluation, binary_path(cmake, output), text);
    return TRUE;
}

/* The text so far is kept as a variable is, so that a write in an undecided arm makes it unknown.
 */
static gboolean run_write(WlCMake *cmake, const GPtrArray *arguments)
{
    const char *path = source_path(cmake, wl_cmake_word(arguments, 1));
    if (!wl_eval_generates(cmake->evaluation, path))
        return TRUE;
    const char *old =
        wl_cmake_word_is(arguments, 0, "APPEND") ? wl_cmake_global(cmake, "file", path) : NULL;
    const char *text = wl_eval_printf(cmake->evaluation, "%s%s", old ? old : "",
                                      wl_eval_concat(cmake->evaluation, arguments, 2, ""));
    wl_cmake_set_global(cmake, "file", path, text);
    wl_eval_generate(cmake->evaluation, path,
                     cmake->evaluation->undecided && old ? WL_UNKNOWN_TEXT : text);
    return TRUE;
}

static gboolean run_read(WlCMake *cmake, const GPtrArray *arguments)
{
    const char *text = arguments->len == 3 ? read_source(cmake, arguments->pdata[1]) : NULL;
    if (text)
        wl_cmake_set(cmake, arguments->pdata[2], text);
    return text != NULL;
}

static gboolean run_strings(WlCMake *cmake, const GPtrArray *arguments)
{
    const char *pattern = value_after(arguments, "REGEX");
    const char *text =
        arguments->len == (pattern ? 5 : 3) ? read_source(cmake, arguments->pdata[1]) : NULL;
    if (!text || (pattern && !wl_text_is_known(pattern)))
        return FALSE;
    const GPtrArray *lines = wl_eval_split(cmake->evaluation, text, "\n");
    GPtrArray *kept = wl_eval_list(cmake->evaluation);
    for (guint i = 0; i < lines->len; i++)
        if (!pattern || wl_cmake_match(cmake, pattern, lines->pdata[i]) == WL_ANSWER_YES)
            wl_eval_append(cmake->evaluation, kept, lines->pdata[i]);
    wl_cmake_set(cmake, arguments->pdata[2], wl_eval_concat(cmake->evaluation, kept, 0, ";"));
    return TRUE;
}

static const char *relative_to(WlCMake *cmake, const char *folder, const char *path)
{
    const char *below =
        wl_text_is_known(path) ? wl_path_below(source_path(cmake, folder), path) : NULL;
    return below ? below : WL_UNKNOWN_TEXT;
}

static gboolean run_glob(WlCMake *cmake, const GPtrArray *arguments)
{
    WlEvaluation *evaluation = cmake->evaluation;
    GPtrArray *paths = wl_eval_list(evaluation);
    for (guint i = 2; i < arguments->len; i++) {
        const char *pattern = arguments->pdata[i], *name = wl_path_name(pattern);
        if (g_str_equal(pattern, "RELATIVE") || g_str_equal(pattern, "LIST_DIRECTORIES")) {
            i++;
            continue;
        }
        if (wl_cmake_word_is(arguments, 0, "GLOB_RECURSE"))
            pattern = wl_eval_printf(evaluation, "%.*s**/%s", (int)(name - pattern), pattern, name);
        if (!g_str_equal(name, "CONFIGURE_DEPENDS") && !g_str_equal(name, "FOLLOW_SYMLINKS"))
            wl_eval_glob(evaluation, cmake->directory->folder, pattern, paths);
    }
    const char *base = value_after(arguments, "RELATIVE");
    for (guint i = 0; base && i < paths->len; i++)
        paths->pdata[i] = (gpointer)relative_to(cmake, base, paths->pdata[i]);
    wl_cmake_set(cmake, wl_cmake_word(arguments, 1), wl_eval_concat(evaluation, paths, 0, ";"));
    return TRUE;
}

static gboolean run_relative_path(WlCMake *cmake, const GPtrArray *arguments)
{
    wl_cmake_set(cmake, wl_cmake_word(arguments, 1),
                 relative_to(cmake, wl_cmake_word(arguments, 2), wl_cmake_word(arguments, 3)));
    return TRUE;
}

static gboolean run_file(WlCMake *cmake, const GPtrArray *arguments)
{
    static const WlCMakeHandler modes[] = {
        {"GLOB", run_glob},
        {"GLOB_RECURSE", run_glob},
        {"READ", run_read},
        {"STRINGS", run_strings},
        {"WRITE", run_write},
        {"APPEND", run_write},
        {"CONFIGURE", run_configure},
        {"GENERATE", run_generate},
        {"RELATIVE_PATH", run_relative_path},
        {0},
    };
    return wl_cmake_run_mode(cmake, modes, arguments);
}

static gboolean run_source_directory(WlCMake *cmake, const GPtrArray *arguments)
{
    WlEvaluation *evaluation = cmake->evaluation;
    const char *name = wl_cmake_word(arguments, 1);
    GPtrArray *paths = wl_eval_list(evaluation);
    wl_eval_glob(evaluation, cmake->directory->folder,
                 wl_eval_printf(evaluation, "%s/*.c*", wl_cmake_word(arguments, 0)), paths);
    wl_cmake_set(cmake, name,
                 wl_cmake_appended(cmake, wl_cmake_get(cmake, name),
                                   wl_eval_concat(evaluation, paths, 0, ";")));
    return TRUE;
}

/* NULL for a part that is not understood. */
static const char *path_part(WlCMake *cmake, const char *path, const char *part)
{
    WlEvaluation *evaluation = cmake->evaluation;
    const char *name = wl_path_name(path), *last_dot = strrchr(name, '.');
    if (g_str_equal(part, "ABSOLUTE") || g_str_equal(part, "REALPATH"))
        return source_path(cmake, path);
    if (g_str_equal(part, "DIRECTORY") || g_str_equal(part, "PATH"))
        return wl_eval_copy(evaluation, path, MAX(name - path - 1, *path == '/'));
    if (g_str_equal(part, "NAME_WE"))
        return wl_eval_copy(evaluation, name, strcspn(name, "."));
    if (g_str_equal(part, "NAME_WLE"))
        return last_dot ? wl_eval_copy(evaluation, name, last_dot - name) : name;
    if (g_str_equal(part, "EXT"))
        return name + strcspn(name, ".");
    if (g_str_equal(part, "LAST_EXT"))
        return last_dot ? last_dot : "";
    return g_str_equal(part, "NAME") ? name : NULL;
}

static gboolean run_filename_component(WlCMake *cmake, const GPtrArray *arguments)
{
    const char *value = arguments->len == 3 && wl_cmake_all_known(arguments, 0)
                            ? path_part(cmake, arguments->pdata[1], arguments->pdata[2])
                            : NULL;
    wl_cmake_set(cmake, wl_cmake_word(arguments, 0), value ? value : WL_UNKNOWN_TEXT);
    return TRUE;
}

/* CMake's own modules are not read: they only define commands, which then count as unknown. */
static gboolean run_include(WlCMake *cmake, const GPtrArray *arguments)
{
    WlEvaluation *evaluation = cmake->evaluation;
    const char *name = wl_cmake_word(arguments, 0), *path = NULL;
    const GPtrArray *folders = wl_cmake_items(cmake, wl_cmake_value(cmake, "CMAKE_MODULE_PATH"));
    for (guint i = 0; !path && i < folders->len; i++)
        path = wl_eval_tree_file(evaluation, cmake->directory->folder,
                                 wl_eval_printf(evaluation, "%s/%s.cmake",
                                                wl_text_without_doubt(folders->pdata[i]), name));
    if (!path)
        path = wl_eval_tree_file(evaluation, cmake->directory->folder, name);
    if (path && !wl_cmake_global(cmake, "guard", path))
        wl_cmake_run_file(cmake, path, wl_cmake_parse(evaluation, wl_eval_read(evaluation, path)));
    if (value_after(arguments, "RESULT_VARIABLE"))
        wl_cmake_set(cmake, value_after(arguments, "RESULT_VARIABLE"),
                     path ? path : WL_UNKNOWN_TEXT);
    return TRUE;
}

static gboolean run_include_guard(WlCMake *cmake, const GPtrArray *arguments)
{
    if (wl_cmake_word_is(arguments, 0, "GLOBAL"))
        wl_cmake_set_global(cmake, "guard", wl_cmake_value(cmake, "CMAKE_CURRENT_LIST_FILE"), "1");
    return TRUE;
}

const WlCMakeHandler wl_cmake_file_commands[] = {
    {"file", run_file},
    {"configure_file", run_configure_file},
    {"aux_source_directory", run_source_directory},
    {"get_filename_component", run_filename_component},
    {"include", run_include},
    {"include_guard", run_include_guard},
    {0},
};
