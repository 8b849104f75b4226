#include "cli/arguments.h"

#include "base/error.h"
#include "base/spelling.h"

/* File names and macros need not be in the locale's encoding, so all text is taken as it is. */
#define ONE G_OPTION_ARG_FILENAME
#define MANY G_OPTION_ARG_FILENAME_ARRAY
#define SWITCH G_OPTION_ARG_NONE
#define CALL(name, letter, function, help, value)                                                  \
    {name, letter, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, function, help, value}

static gboolean take_macro(const char *option, const char *value, gpointer data,
                           GError **error G_GNUC_UNUSED)
{
    const gboolean undefine = g_str_equal(option, "-U") || g_str_has_prefix(option, "--undefine");
    wl_options_add_macro(&((WlArguments *)data)->options, undefine ? 'U' : 'D', value);
    return TRUE;
}

static gboolean take_colour(const char *option, const char *value, gpointer data, GError **error)
{
    static const char *const names[] = {
        [WL_COLOUR_AUTO] = "auto", [WL_COLOUR_ALWAYS] = "always", [WL_COLOUR_NEVER] = "never"};
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        if (g_ascii_strcasecmp(value, names[i]) == 0) {
            ((WlArguments *)data)->colour = i;
            return TRUE;
        }
    }
    g_set_error(error, WL_ERROR, WL_ERROR_USAGE, "%s must be auto, always or never, not %s", option,
                value);
    return FALSE;
}

static gboolean take_limit(const char *option, const char *value, gpointer data, GError **error)
{
    WlSessionOptions *session = &((WlArguments *)data)->session;
    guint *limit = g_str_equal(option, "--timeout")      ? &session->timeout_seconds
                   : g_str_equal(option, "--max-memory") ? &session->memory_megabytes
                                                         : &session->cache_megabytes;
    guint64 number;
    if (!g_ascii_string_to_unsigned(value, 10, 1, G_MAXINT, &number, NULL)) {
        g_set_error(error, WL_ERROR, WL_ERROR_USAGE, "%s must be a whole number above 0, not %s",
                    option, value);
        return FALSE;
    }
    *limit = number;
    return TRUE;
}

static void add_entries(GArray *all, const GOptionEntry *entries)
{
    for (; entries && entries->long_name; entries++)
        g_array_append_vals(all, entries, 1);
}

static void add_target_entries(GArray *all, WlOptions *options)
{
    const GOptionEntry entries[] = {
        {"arch", 0, 0, MANY, &options->archs, "Compute capabilities, such as sm_80,sm_90a", "LIST"},
        {"gpu", 0, 0, MANY, &options->gpus, "Named GPUs, such as a100,rtx4090", "LIST"},
        {"device", 0, 0, MANY, &options->devices, "A GPU of your own, in YAML", "FILE"},
        {0},
    };
    add_entries(all, entries);
}

static void add_rule_entries(GArray *all, WlOptions *options)
{
    const GOptionEntry entries[] = {
        {"enable", 0, 0, MANY, &options->enable, "Run these rules; advice becomes a warning",
         "IDS"},
        {"disable", 0, 0, MANY, &options->disable, "Do not run these rules", "IDS"},
        {"advice", 0, 0, SWITCH, &options->advice, "Show advice, which never fails a run", NULL},
        {"spill-bytes", 0, 0, ONE, &options->spill_bytes, "The least spill that is a warning (256)",
         "N"},
        {"min-occupancy", 0, 0, ONE, &options->min_occupancy, "The bar for low-occupancy (25%)",
         "PERCENT"},
        {"check-macros", 0, 0, MANY, &options->check_macros, "Names of calls that check a launch",
         "REGEX"},
        {"baseline", 0, 0, ONE, &options->baseline, "Leave out the findings listed here", "FILE"},
        {0},
    };
    add_entries(all, entries);
}

static void add_source_entries(GArray *all, WlArguments *arguments)
{
    WlOptions *options = &arguments->options;
    const GOptionEntry entries[] = {
        {"include-path", 'I', 0, MANY, &options->include_folders, "Look for headers here", "DIR"},
        CALL("define-macro", 'D', take_macro, "Define a macro", "NAME[=VALUE]"),
        CALL("undefine-macro", 'U', take_macro, "Undefine a macro", "NAME"),
        {"std", 0, 0, ONE, &options->standard, "The C++ standard (c++17)", "STANDARD"},
        {"maxrregcount", 0, 0, ONE, &options->max_registers, "Registers a thread may use", "N"},
        {"default-stream", 0, 0, ONE, &options->default_stream, "legacy or per-thread", "KIND"},
        {"compile-commands", 'p', 0, ONE, &options->compile_commands,
         "The folder of compile_commands.json", "DIR"},
        {"no-toolkit", 0, 0, SWITCH, &options->no_toolkit, "Ignore an installed CUDA toolkit",
         NULL},
        {"ptxas-log", 0, 0, ONE, &options->ptxas_log,
         "Real figures from a build log, or - for stdin", "FILE"},
        {"exclude", 0, 0, MANY, &options->exclude, "Skip these files, as in .gitignore", "PATTERN"},
        {"stdin-filename", 0, 0, ONE, &arguments->stdin_filename,
         "Read this file's text from standard input", "NAME"},
        {"jobs", 'j', 0, ONE, &options->jobs, "Workers (one per processor)", "N"},
        {"no-cache", 0, 0, SWITCH, &options->no_cache, "Neither read nor write the cache", NULL},
        CALL("cache-size", 0, take_limit,
             "The cache's size (" G_STRINGIFY(WL_DEFAULT_CACHE_MEGABYTES) ")", "MB"),
        CALL("timeout", 0, take_limit,
             "Time to parse or analyse a file (" G_STRINGIFY(WL_DEFAULT_TIMEOUT_SECONDS) ")",
             "SECONDS"),
        CALL("max-memory", 0, take_limit,
             "A worker's memory (" G_STRINGIFY(WL_DEFAULT_MEMORY_MEGABYTES) ")", "MB"),
        {"verbose", 'v', 0, SWITCH, &arguments->verbose, "Say what was chosen, and why", NULL},
        {0},
    };
    add_entries(all, entries);
}

/* Of GOptionEntry, with a zeroed one after them. */
static GArray *gather_entries(WlArguments *arguments, const WlSyntax *syntax)
{
    GArray *all = g_array_new(TRUE, FALSE, sizeof(GOptionEntry));
    const GOptionEntry format_entries[] = {
        {"format", 0, 0, ONE, &arguments->options.format, syntax->formats, "FORMAT"},
        CALL("color", 0, take_colour, "auto, always or never", "WHEN"),
        {0},
    };
    if (syntax->groups & WL_TAKES_TARGETS)
        add_target_entries(all, &arguments->options);
    add_entries(all, syntax->entries);
    if (syntax->groups & WL_TAKES_FORMAT)
        add_entries(all, format_entries);
    if (syntax->groups & WL_TAKES_RULES)
        add_rule_entries(all, &arguments->options);
    if (syntax->groups & WL_TAKES_SOURCES)
        add_source_entries(all, arguments);
    return all;
}

/* GOption does not know nvcc's spellings: `-std=c++17`, `-Idir`, `-I=dir`. */
static char *respell(const char *word, const GOptionEntry *entries)
{
    if (word[0] != '-' || !word[1] || word[1] == '-')
        return g_strdup(word);
    const gsize length = strcspn(word + 1, "=");
    for (const GOptionEntry *entry = entries; entry->long_name; entry++) {
        if (strlen(entry->long_name) == length && strncmp(entry->long_name, word + 1, length) == 0)
            return g_strconcat("-", word, NULL);
    }
    for (const GOptionEntry *entry = entries; entry->long_name; entry++) {
        if (entry->short_name == word[1] && entry->arg != SWITCH && word[2])
            return g_strconcat("--", entry->long_name, word[2] == '=' ? "" : "=", word + 2, NULL);
    }
    return g_strdup(word);
}

static gboolean refuse_option(const char *word, const char *command, const GArray *entries,
                              GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (guint i = 0; i < entries->len; i++) {
        g_autofree char *name =
            g_strconcat("--", g_array_index(entries, GOptionEntry, i).long_name, NULL);
        g_strv_builder_add(builder, name);
    }
    g_auto(GStrv) names = g_strv_builder_end(builder);
    g_autofree char *option = g_strndup(word, strcspn(word, "="));
    g_autofree char *hint = wl_spelling_hint(option, (const char *const *)names);
    if (*hint)
        g_set_error(error, WL_ERROR, WL_ERROR_USAGE, "unknown option %s%s", option, hint);
    else
        g_set_error(error, WL_ERROR, WL_ERROR_USAGE, "unknown option %s; see warplint %s --help",
                    option, command);
    return FALSE;
}

/* `words` is what GOption left: the command, operands, and options that it does not know. */
static gboolean take_operands(WlArguments *arguments, const WlSyntax *syntax, char **words,
                              const GArray *entries, GError **error)
{
    g_autoptr(GStrvBuilder) operands = g_strv_builder_new();
    gboolean separated = FALSE;
    for (char **word = words + 1; *word; word++) {
        if (!separated && g_str_equal(*word, "--")) {
            separated = TRUE;
        } else if (!separated && (*word)[0] == '-' && (*word)[1]) {
            return refuse_option(*word, words[0], entries, error);
        } else if (syntax->operands) {
            g_strv_builder_add(operands, *word);
        } else {
            g_set_error(error, WL_ERROR, WL_ERROR_USAGE, "warplint %s takes only options, not %s",
                        words[0], *word);
            return FALSE;
        }
    }
    arguments->operands = g_strv_builder_end(operands);
    return TRUE;
}

gboolean wl_arguments_parse(WlArguments *arguments, const WlSyntax *syntax, char **argv,
                            GError **error)
{
    g_autoptr(GArray) entries = gather_entries(arguments, syntax);
    g_autofree char *program = g_strconcat("warplint ", argv[0], NULL);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(syntax->operands);
    GOptionGroup *group = g_option_group_new("main", "", "", arguments, NULL);
    g_option_group_add_entries(group, (const GOptionEntry *)entries->data);
    g_option_context_set_main_group(context, group);
    g_option_context_set_summary(context, syntax->summary);
    g_option_context_set_ignore_unknown_options(context, TRUE);

    g_auto(GStrv) words = g_strdupv(argv);
    for (char **word = words + 1; *word && !g_str_equal(*word, "--"); word++) {
        g_autofree char *written = *word;
        *word = respell(written, (const GOptionEntry *)entries->data);
    }
    return g_option_context_parse_strv(context, &words, error) &&
           take_operands(arguments, syntax, words, entries, error);
}

void wl_arguments_clear(WlArguments *arguments)
{
    wl_options_clear(&arguments->options);
    g_free(arguments->stdin_filename);
    g_strfreev(arguments->operands);
}
