#include "cli/arguments.h"

#include "base/error.h"
#include "base/spelling.h"
#include "cli/console.h"
#include "cli/help.h"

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

static void add_target_entries(WlHelp *help, WlOptions *options)
{
    const GOptionEntry entries[] = {
        {"arch", 0, 0, MANY, &options->archs, "Compute capabilities, such as sm_80,sm_90a", "LIST"},
        {"gpu", 0, 0, MANY, &options->gpus, "Named GPUs, such as a100,rtx4090", "LIST"},
        {"device", 0, 0, MANY, &options->devices, "A GPU of your own, in YAML", "FILE"},
        {0},
    };
    wl_help_add(help, "Targets", entries);
}

static void add_rule_entries(WlHelp *help, WlOptions *options)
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
        {0},
    };
    const GOptionEntry gate_entries[] = {
        {"baseline", 0, 0, ONE, &options->baseline, "Leave out the findings listed here", "FILE"},
        {0},
    };
    wl_help_add(help, "Rules", entries);
    wl_help_add(help, "Only new findings", gate_entries);
}

static void add_source_entries(WlHelp *help, WlArguments *arguments)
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
        {0},
    };
    wl_help_add(help, "Sources", entries);
}

static void add_run_entries(WlHelp *help, WlArguments *arguments)
{
    WlOptions *options = &arguments->options;
    const GOptionEntry entries[] = {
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
    wl_help_add(help, "The run", entries);
}

static WlHelp *gather_entries(WlArguments *arguments, const WlSyntax *syntax, gboolean *wants_help)
{
    WlHelp *help = wl_help_new();
    const char *formats = syntax->groups & WL_TAKES_TABLES
                              ? "text, json or markdown"
                              : "text, concise, json, sarif, github, gitlab or markdown";
    const GOptionEntry format_entries[] = {
        {"format", 0, 0, ONE, &arguments->options.format, formats, "FORMAT"},
        CALL("color", 0, take_colour, "auto, always or never", "WHEN"),
        {0},
    };
    const GOptionEntry help_entries[] = {
        {"help", 'h', 0, SWITCH, wants_help, "Show this text", NULL},
        {0},
    };
    if (syntax->groups & WL_TAKES_TARGETS)
        add_target_entries(help, &arguments->options);
    if (syntax->groups & WL_TAKES_RULES)
        add_rule_entries(help, &arguments->options);
    for (const WlOptionSection *own = syntax->sections; own && own->title; own++)
        wl_help_add(help, own->title, own->entries);
    if (syntax->groups & (WL_TAKES_FORMAT | WL_TAKES_TABLES))
        wl_help_add(help, "Output", format_entries);
    if (syntax->groups & WL_TAKES_SOURCES) {
        add_source_entries(help, arguments);
        add_run_entries(help, arguments);
    }
    wl_help_add(help, "Help", help_entries);
    return help;
}

static G_NORETURN void print_help(const WlHelp *help, const WlSyntax *syntax, const char *command)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Usage: warplint %s [OPTION...]%s%s\n\n%s\n", command,
                    syntax->operands ? " " : "", syntax->operands ? syntax->operands : "",
                    syntax->summary);
    wl_help_print(text, help);
    const WlExit status = wl_console_print(text, WL_EXIT_CLEAN);
    g_string_free(text, TRUE);
    exit(status);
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
    gboolean wants_help = FALSE;
    g_autoptr(WlHelp) help = gather_entries(arguments, syntax, &wants_help);
    const GArray *entries = wl_help_entries(help);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    GOptionGroup *group = g_option_group_new("main", "", "", arguments, NULL);
    g_option_group_add_entries(group, (const GOptionEntry *)entries->data);
    g_option_context_set_main_group(context, group);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_set_ignore_unknown_options(context, TRUE);

    g_auto(GStrv) words = g_strdupv(argv);
    for (char **word = words + 1; *word && !g_str_equal(*word, "--"); word++) {
        g_autofree char *written = *word;
        *word = respell(written, (const GOptionEntry *)entries->data);
    }
    if (!g_option_context_parse_strv(context, &words, error))
        return FALSE;
    if (wants_help)
        print_help(help, syntax, argv[0]);
    return take_operands(arguments, syntax, words, entries, error) &&
           (!(syntax->groups & WL_TAKES_TABLES) ||
            wl_format_parse_tabular(arguments->options.format, &arguments->table_format, error));
}

gboolean wl_refuse_value(GError **error, const char *need, const char *given)
{
    g_set_error(error, WL_ERROR, WL_ERROR_USAGE, "%s, not '%s'", need, given);
    return FALSE;
}

void wl_arguments_clear(WlArguments *arguments)
{
    wl_options_clear(&arguments->options);
    g_free(arguments->stdin_filename);
    g_strfreev(arguments->operands);
}
