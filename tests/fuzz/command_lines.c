#include "fuzz.h"
#include "project/flags.h"

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size)
{
    /* Without slashes, no path leaves the absent folder. */
    g_autofree char *text = g_strdelimit(g_strndup((const char *)data, size), "/", '_');
    g_auto(GStrv) words = g_strsplit(text, "\n", -1);
    g_autoptr(WlDisk) disk = wl_disk_new(NULL);
    g_autoptr(WlUnit) unit = wl_unit_new("/absent/a.cu");
    g_autoptr(WlFlagsReport) report = wl_flags_apply(
        unit, disk, &(WlCommandLine){"/absent/build", (const char *const *)words, NULL});

    for (guint i = 0; i < unit->macros->len; i++)
        g_assert(g_regex_match_simple("^-[DU][A-Za-z_]", g_ptr_array_index(unit->macros, i),
                                      G_REGEX_RAW, 0));
    for (guint i = 0; i < unit->include_folders->len; i++)
        g_assert(g_path_is_absolute(g_ptr_array_index(unit->include_folders, i)));
    g_assert(unit->targets->len <= WL_MAX_TARGETS);
    return 0;
}
