#include "base/spelling.h"
#include "cli/console.h"
#include "cli/replay.h"

#include <malloc.h>
#include <signal.h>

typedef struct {
    const char *name;
    WlExit (*run)(char **argv);
    gboolean can_be_replayed;
    const char *summary;
} Command;

static const Command commands[] = {
    {"check", wl_command_check, TRUE,
     "Report faults in the launches of files or folders (the default)"},
    {"report", wl_command_report, TRUE, "Show each kernel's memory and each launch's occupancy"},
    {"limits", wl_command_limits, TRUE,
     "Show the largest input that each function's launches survive"},
    {"occupancy", wl_command_occupancy, FALSE,
     "Calculate the occupancy of a block, or recommend a size"},
    {"rules", wl_command_rules, FALSE, "List the rules"},
    {"explain", wl_command_explain, FALSE, "Show a rule's reason, example and cure"},
    {"targets", wl_command_targets, FALSE, "List the capabilities and GPUs, or show their limits"},
    {"init", wl_command_init, FALSE,
     "Write a configuration and a baseline, so that the first commit passes"},
    {"lsp", wl_command_lsp, FALSE, "Run a language server on standard input and output"},
};

static WlExit print_help(void)
{
    g_autoptr(GString) text = g_string_new("Usage: warplint [COMMAND] [OPTION...] [PATH...]\n\n"
                                           "Checks CUDA launch configurations from the source.\n\n"
                                           "Commands:\n");
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        g_string_append_printf(text, "  %-11s%s\n", commands[i].name, commands[i].summary);
    g_string_append(text, "\nExamples:\n"
                          "  warplint                       Check the working folder\n"
                          "  warplint --gpu a100 src        Check a folder for one GPU\n"
                          "  warplint --since origin/main   Report only what this branch adds\n"
                          "\nwarplint COMMAND --help lists a command's options, and\n"
                          "warplint --version prints the version.\n");
    return wl_console_print(text, WL_EXIT_CLEAN);
}

static WlExit print_version(void)
{
    g_autoptr(GString) text = g_string_new("warplint " WL_VERSION "\n");
    return wl_console_print(text, WL_EXIT_CLEAN);
}

static const Command *find_command(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_strcmp0(commands[i].name, name) == 0)
            return &commands[i];
    }
    return NULL;
}

/* The command that `word` misspells, if it is neither an option nor a path. */
static const char *intended_command(const char *word)
{
    const char *names[G_N_ELEMENTS(commands) + 1] = {0};
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        names[i] = commands[i].name;
    if (word[0] == '-' || strpbrk(word, "./") || g_file_test(word, G_FILE_TEST_EXISTS))
        return NULL;
    return wl_spelling_nearest(word, names);
}

int main(int argc, char **argv)
{
    /* A write that fails must return, so that the workers and temporary files are cleaned up. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);

#ifdef __GLIBC__
    /* One heap that grows in large steps spares many system calls, in the workers too. */
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_TOP_PAD, 16 << 20);
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
#endif

    const char *word = argc > 1 ? argv[1] : "";
    const Command *command = find_command(word);
    if (command)
        return command->can_be_replayed ? wl_run_or_replay(command->run, argv + 1)
                                        : command->run(argv + 1);
    if (g_str_equal(word, "help") && (command = find_command(argv[2])))
        return command->run((char *[]){argv[2], (char[]){"--help"}, NULL});
    if (g_strv_contains((const char *const[]){"help", "--help", "-h", NULL}, word))
        return print_help();
    if (g_strv_contains((const char *const[]){"version", "--version", "-V", NULL}, word))
        return print_version();

    const char *intended = *word ? intended_command(word) : NULL;
    if (intended) {
        wl_console_say("%s: no such command or file; did you mean %s?", word, intended);
        return WL_EXIT_FAILURE;
    }
    argv[0] = (char[]){"check"};
    return wl_run_or_replay(wl_command_check, argv);
}
