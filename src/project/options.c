#include "project/options.h"

void wl_options_clear(WlOptions *options)
{
    char **vectors[] = {options->archs,   options->gpus,
                        options->devices, options->include_folders,
                        options->macros,  options->enable,
                        options->disable, options->check_macros,
                        options->exclude, options->fail_on_unchecked};
    char *strings[] = {options->standard,         options->max_registers, options->default_stream,
                       options->compile_commands, options->spill_bytes,   options->min_occupancy,
                       options->fail_on,          options->format,        options->baseline,
                       options->ptxas_log,        options->jobs};
    for (guint i = 0; i < G_N_ELEMENTS(vectors); i++)
        g_strfreev(vectors[i]);
    for (guint i = 0; i < G_N_ELEMENTS(strings); i++)
        g_free(strings[i]);
    *options = (WlOptions){0};
}

void wl_options_add_macro(WlOptions *options, char letter, const char *text)
{
    const guint count = options->macros ? g_strv_length(options->macros) : 0;
    options->macros = g_renew(char *, options->macros, count + 2);
    options->macros[count] = g_strdup_printf("-%c%s", letter, text);
    options->macros[count + 1] = NULL;
}
