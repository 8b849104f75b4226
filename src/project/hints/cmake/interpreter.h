/* The inside of the CMake interpreter. Every value is a string, and a list has `;` between items.
 */
#pragma once

#include "project/hints/branches.h"
#include "project/hints/cmake/cmake.h"
#include "project/hints/files.h"

typedef struct {
    const char *text; /* as written, less its quotes */
    char quote;       /* `"`, `[` or 0 */
} WlCMakeArgument;

typedef struct {
    const char *name;     /* in lower case */
    GPtrArray *arguments; /* of WlCMakeArgument */
    GPtrArray *body;      /* of WlCMakeCommand, if it opens a block */
    GPtrArray *arms;      /* of an `if`: itself, each `elseif`, and the `else` */
} WlCMakeCommand;

typedef struct {
    const char *file, *folder, *binary_folder;
    WlScope *variables;
    /* Its own, and those of its source files under `PATH\nPROPERTY`. */
    WlScope *properties;
    guint subdirectories; /* how many it has added */
} WlCMakeDirectory;

typedef struct {
    const WlCMakeDirectory *directory;
    WlScope *properties;
    gboolean optional; /* as for WlBuildCommand */
} WlCMakeTarget;

struct WlCMake {
    WlEvaluation *evaluation;
    const WlCMake *outer;
    WlScope *cache;
    /* Under `KIND\nNAME`: global properties, packages, and indexes of `objects`. Indexes are kept
     * as text so that they are joined as variables are. */
    WlScope *globals;
    GPtrArray *objects;      /* of WlCMakeTarget, and of WlCMakeCommand for functions and macros */
    GPtrArray *targets;      /* those that this reading made */
    GHashTable *directories; /* by folder: those that it added, or NULL for those left for later */
    guint directory_count;
    gboolean cache_keeps_variables; /* policy CMP0126 */

    WlCMakeDirectory *directory;
    WlScope *variables, *caller_variables;
    GHashTable *macro_arguments; /* of the macro that is running, or NULL */
};

/* A command, or one mode of it. FALSE if these arguments are not understood. */
typedef struct {
    const char *name;
    gboolean (*run)(WlCMake *cmake, const GPtrArray *arguments);
} WlCMakeHandler;

/* Each ends with an empty row. */
extern const WlCMakeHandler wl_cmake_variable_commands[], wl_cmake_file_commands[],
    wl_cmake_project_commands[], wl_cmake_target_commands[];

/* Empty past the last. */
static inline const char *wl_cmake_word(const GPtrArray *words, guint index)
{
    return index < words->len ? words->pdata[index] : "";
}

static inline gboolean wl_cmake_word_is(const GPtrArray *words, guint index, const char *text)
{
    return g_str_equal(wl_cmake_word(words, index), text);
}

/* parser.c */

/* Of WlCMakeCommand. A syntax error ends the file. */
GPtrArray *wl_cmake_parse(WlEvaluation *evaluation, const char *text);

/* interpreter.c */

WlFlow wl_cmake_run(WlCMake *cmake, const GPtrArray *commands);

/* Runs a parsed file in the current scope. */
void wl_cmake_run_file(WlCMake *cmake, const char *path, const GPtrArray *commands);

/* Runs the handler that the first argument names. */
gboolean wl_cmake_run_mode(WlCMake *cmake, const WlCMakeHandler *modes, const GPtrArray *arguments);

const char *wl_cmake_global(WlCMake *cmake, const char *kind, const char *name);
void wl_cmake_set_global(WlCMake *cmake, const char *kind, const char *name, const char *value);
void wl_cmake_declare(WlCMake *cmake, const char *kind, const char *name, gconstpointer object);

/* The objects that a name may stand for. There are several if undecided arms declared it. */
GPtrArray *wl_cmake_objects(WlCMake *cmake, const char *kind, const char *name);

/* expansion.c */

gconstpointer wl_cmake_join(WlEvaluation *evaluation, gconstpointer a, gconstpointer b);

/* NULL if it is not set; unknown text if CMake or a package may have set it. */
const char *wl_cmake_get(WlCMake *cmake, const char *name);

/* The same, but empty if it is not set. */
const char *wl_cmake_value(WlCMake *cmake, const char *name);

void wl_cmake_set(WlCMake *cmake, const char *name, const char *value);

/* Makes unknown each variable that `words` name. */
void wl_cmake_forget(WlCMake *cmake, const GPtrArray *words);

/* One argument with its references and escapes replaced. */
const char *wl_cmake_expand(WlCMake *cmake, const WlCMakeArgument *argument);

/* All of a command's arguments, with the unquoted lists split. */
GPtrArray *wl_cmake_arguments(WlCMake *cmake, const WlCMakeCommand *command);

/* A list's items, the empty ones too. */
GPtrArray *wl_cmake_items(WlCMake *cmake, const char *list);

/* `list`, which may be NULL, and then `more`. */
const char *wl_cmake_appended(WlCMake *cmake, const char *list, const char *more);

/* The index of `word` from `first` on, or the number of words. */
guint wl_cmake_find(const GPtrArray *words, guint first, const char *word);

gboolean wl_cmake_all_known(const GPtrArray *words, guint first);

/* conditions.c */

WlAnswer wl_cmake_condition(WlCMake *cmake, const WlCMakeCommand *command);

/* Whether a value counts as true. It may be NULL. */
WlAnswer wl_cmake_truth(const char *value);

/* A test such as STREQUAL or VERSION_LESS; unknown for any other. */
WlAnswer wl_cmake_compare(const char *test, const char *left, const char *right);

/* lists.c, strings.c and math.c */

gboolean wl_cmake_run_list(WlCMake *cmake, const GPtrArray *arguments);
gboolean wl_cmake_run_string(WlCMake *cmake, const GPtrArray *arguments);
gboolean wl_cmake_run_math(WlCMake *cmake, const GPtrArray *arguments);

/* These take CMake's regular expressions. A match sets CMAKE_MATCH_0 and the others. */
WlAnswer wl_cmake_match(WlCMake *cmake, const char *pattern, const char *text);
const char *wl_cmake_regex_replace(WlCMake *cmake, const char *pattern, const char *replacement,
                                   const char *text);

/* file_commands.c */

/* A template with its variables filled in, as configure_file() does it. */
const char *wl_cmake_configure(WlCMake *cmake, const char *text, gboolean at_only);

/* targets.c */

/* Makes a target of the current directory, and names it if `name` is not NULL. */
WlCMakeTarget *wl_cmake_add_target(WlCMake *cmake, const char *name);

/* The commands that add to one property, and those of packages that make a target. */
gboolean wl_cmake_run_property_adder(WlCMake *cmake, const char *name, const GPtrArray *arguments);
gboolean wl_cmake_run_target_maker(WlCMake *cmake, const char *name, const GPtrArray *arguments);
gboolean wl_cmake_makes_target(const char *name);

/* The flags of a language that the variables now hold, for the current build type. */
const char *wl_cmake_language_flags(WlCMake *cmake, const char *language);

/* generator_expressions.c */

/* `text`, which may be NULL, as it is for the sources of `target` in `language`. */
const char *wl_cmake_evaluate(WlCMake *cmake, const WlCMakeTarget *target, const char *language,
                              const char *text);

/* generate.c */

/* Adds the commands of all targets to the build. */
void wl_cmake_generate(WlCMake *cmake);
