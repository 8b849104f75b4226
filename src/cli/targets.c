#include "cli/arguments.h"
#include "cli/console.h"
#include "report/listings.h"

#include <unistd.h>

static const WlSyntax syntax = {
    .operands = "[TARGET...]",
    .summary = "List the compute capabilities and GPUs, or show the limits of some.",
    .groups = WL_TAKES_TABLES | WL_TAKES_TARGETS,
};

static gboolean add_capability_or_gpu(GArray *targets, const char *name, GError **error)
{
    if (wl_targets_add_archs(targets, name, NULL) || wl_targets_add_gpus(targets, name, NULL))
        return TRUE;
    /* For the error, whose hint should be of the kind that was meant. */
    const gboolean like_capability = g_ascii_isdigit(*name) || g_str_has_prefix(name, "sm");
    return (like_capability ? wl_targets_add_archs : wl_targets_add_gpus)(targets, name, error);
}

static gboolean add_device(GArray *targets, const char *path, GError **error)
{
    return wl_targets_add_device(targets, NULL, path, error);
}

static gboolean add_all(GArray *targets, char **names,
                        gboolean (*add)(GArray *, const char *, GError **), GError **error)
{
    for (; names && *names; names++) {
        if (!add(targets, *names, error))
            return FALSE;
    }
    return TRUE;
}

WlExit wl_command_targets(char **argv)
{
    g_auto(WlArguments) arguments = {0};
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(WlTarget));
    if (!wl_arguments_parse(&arguments, &syntax, argv, &error) ||
        !add_all(targets, arguments.operands, add_capability_or_gpu, &error) ||
        !add_all(targets, arguments.options.archs, wl_targets_add_archs, &error) ||
        !add_all(targets, arguments.options.gpus, wl_targets_add_gpus, &error) ||
        !add_all(targets, arguments.options.devices, add_device, &error))
        return wl_console_fail(error);

    g_autoptr(GString) text = g_string_new(NULL);
    const WlOutput output = wl_output_for(STDOUT_FILENO, arguments.colour);
    if (targets->len)
        wl_print_limits(text, targets, arguments.table_format, &output);
    else
        wl_print_catalogue(text, arguments.table_format, &output);
    return wl_console_print(text, WL_EXIT_CLEAN);
}
