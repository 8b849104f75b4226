/* Prints the IR of one file, for work on the parser:
 *   dump-ir FILE [-IFOLDER] [-DMACRO] [-std=STANDARD] [-arch=800] [--toolkit] */
#include "frontend/parse.h"
#include "ir/dump.h"

#include <stdio.h>

static void apply_flag(WlUnit *unit, WlArch *arch, const char *flag)
{
    if (g_str_has_prefix(flag, "-I"))
        g_ptr_array_add(unit->include_folders, g_canonicalize_filename(flag + 2, NULL));
    else if (g_str_has_prefix(flag, "-std="))
        unit->standard = g_strdup(flag + strlen("-std="));
    else if (g_str_has_prefix(flag, "-arch="))
        arch->number = g_ascii_strtoull(flag + strlen("-arch="), NULL, 10);
    else if (g_str_equal(flag, "--toolkit"))
        unit->use_toolkit = TRUE;
    else
        g_ptr_array_add(unit->macros, g_strdup(flag));
}

int main(int argc, char **argv)
{
    if (argc < 2)
        return 2;
    g_autofree char *path = g_canonicalize_filename(argv[1], NULL);
    g_autoptr(WlUnit) unit = wl_unit_new(path);
    WlArch arch = {0};
    unit->use_toolkit = FALSE;
    if (g_str_has_suffix(path, ".c"))
        unit->language = WL_LANGUAGE_C;
    for (int i = 2; i < argc; i++)
        apply_flag(unit, &arch, argv[i]);

    g_autoptr(GError) error = NULL;
    g_autofree char *cache = g_build_filename(g_get_user_cache_dir(), "warplint", "dump-ir", NULL);
    g_autoptr(WlParser) parser = wl_parser_new(cache, &error);
    g_autoptr(GArray) inputs = wl_inputs_new();
    const WlParseRequest request = {.unit = unit, .archs = &arch, .arch_count = arch.number != 0};
    g_autoptr(WlTranslation) translation =
        parser ? wl_parser_translate(parser, &request, inputs, &error) : NULL;
    if (!translation) {
        fprintf(stderr, "%s\n", error->message);
        return 2;
    }
    g_autofree char *text = wl_module_dump(wl_translation_device(translation, arch));
    fputs(text, stdout);
    return 0;
}
