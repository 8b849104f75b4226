#include "fuzz.h"
#include "project/flags.h"
#include "project/hints/hints.h"

/* Each reader gets every input, since a file may hold anything whatever its name. */
int LLVMFuzzerTestOneInput(const guint8 *data, gsize size)
{
    static const char *const paths[] = {"/absent/Makefile", "/absent/CMakeLists.txt",
                                        "/absent/setup.py", "/absent/meson.build"};
    g_autoptr(GBytes) text = g_bytes_new_static(data, size);
    for (guint i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autoptr(GHashTable) unsaved = g_hash_table_new(g_str_hash, g_str_equal);
        g_hash_table_insert(unsaved, (gpointer)paths[i], text);
        g_autoptr(WlDisk) disk = wl_disk_new(unsaved);
        g_autoptr(WlUnit) unit = wl_unit_new("/absent/a.cu");
        WlHints *hints = wl_hints_new(disk, WL_ASSUMED_TOOLKIT);
        g_auto(WlHint) hint = wl_hints_find(hints, unit, "/absent");
        for (guint k = 0; k < hint.commands->len; k++) {
            const WlBuildCommand *command = hint.commands->pdata[k];
            g_assert(g_str_equal(command->file, paths[i]));
            wl_flags_report_free(wl_flags_apply(
                unit, disk,
                &(WlCommandLine){command->folder, (const char *const *)command->words, NULL}));
        }
        wl_hints_free(hints);
    }
    return 0;
}
