#include "cli/arguments.h"
#include "cli/console.h"
#include "report/calculator.h"

#include <math.h>
#include <unistd.h>

typedef struct {
    char *block, *registers, *shared;
} Sizes;

static void clear_sizes(Sizes *sizes)
{
    g_free(sizes->block);
    g_free(sizes->registers);
    g_free(sizes->shared);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sizes, clear_sizes)

static gboolean parse_number(const char *text, gint64 least, gint64 *value)
{
    return g_ascii_string_to_signed(text, 10, least, G_MAXUINT32, value, NULL);
}

static gboolean parse_block(const char *text, gint64 *threads)
{
    g_auto(GStrv) dimensions = g_strsplit_set(text, "xX*", 3);
    *threads = *dimensions ? 1 : 0;
    for (GStrv dimension = dimensions; *dimension; dimension++) {
        gint64 size;
        if (!parse_number(g_strstrip(*dimension), 1, &size) || size > G_MAXUINT32 / *threads)
            return FALSE;
        *threads *= size;
    }
    return *threads > 0;
}

static gboolean parse_bytes(const char *text, gint64 *bytes)
{
    static const char *const kibibytes[] = {"k", "kb", "kib", NULL};
    g_autofree char *lower = g_ascii_strdown(text, -1);
    char *unit;
    const double count = g_ascii_strtod(lower, &unit);
    if (unit == lower || !g_strv_contains(kibibytes, g_strchug(unit)))
        return parse_number(text, 0, bytes);
    *bytes = llround(count * 1024);
    return count >= 0 && count * 1024 <= G_MAXUINT32;
}

static gboolean parse_sizes(const Sizes *sizes, WlBlockUse *use, GError **error)
{
    if (sizes->block && !parse_block(sizes->block, &use->threads))
        return wl_refuse_value(
            error, "--block must give the threads per block, such as 256 or 16x16", sizes->block);
    if (sizes->registers && !parse_number(sizes->registers, 0, &use->registers))
        return wl_refuse_value(error, "--registers must be a whole number", sizes->registers);
    if (sizes->shared && !parse_bytes(sizes->shared, &use->shared))
        return wl_refuse_value(error, "--shared must be a size such as 49152 or 48K",
                               sizes->shared);
    return TRUE;
}

WlExit wl_command_occupancy(char **argv)
{
    g_auto(Sizes) sizes = {0};
    const GOptionEntry entries[] = {
        {"block", 0, 0, G_OPTION_ARG_FILENAME, &sizes.block, "Threads per block: 256, or 16x16",
         "N"},
        {"registers", 0, 0, G_OPTION_ARG_FILENAME, &sizes.registers, "Registers per thread", "N"},
        {"shared", 0, 0, G_OPTION_ARG_FILENAME, &sizes.shared,
         "Static plus dynamic shared bytes per block: 49152, or 48K", "BYTES"},
        G_OPTION_ENTRY_NULL,
    };
    const WlSyntax syntax = {
        .summary = "Calculate how many blocks an SM holds, and what limits them. "
                   "Without --block, recommend block sizes.",
        .groups = WL_TAKES_TABLES | WL_TAKES_TARGETS,
        .sections = (const WlOptionSection[]){{"The block", entries}, {0}},
    };
    g_auto(WlArguments) arguments = {0};
    g_autoptr(GError) error = NULL;
    WlBlockUse use = {0};
    if (!wl_arguments_parse(&arguments, &syntax, argv, &error) ||
        !parse_sizes(&sizes, &use, &error))
        return wl_console_fail(error);

    /* The targets are those that a new file in the working folder would get. */
    g_autoptr(WlProject) project =
        wl_project_new(&arguments.options, wl_rule_catalogue(), NULL, NULL, &error);
    const WlUnit *unit = project ? wl_project_unit(project, "new.cu", &error) : NULL;
    if (!unit)
        return wl_console_fail(error);
    g_autoptr(GString) text = g_string_new(NULL);
    const WlOutput output = wl_output_for(STDOUT_FILENO, arguments.colour);
    wl_print_calculation(text, unit, use, arguments.table_format, &output);
    return wl_console_print(text, WL_EXIT_CLEAN);
}
