#include "cli/help.h"

enum {
    USAGE_WIDTH = 31
};

struct WlHelp {
    GArray *entries;
    GPtrArray *titles; /* of each entry */
};

WlHelp *wl_help_new(void)
{
    WlHelp *help = g_new(WlHelp, 1);
    *help = (WlHelp){g_array_new(TRUE, FALSE, sizeof(GOptionEntry)), g_ptr_array_new()};
    return help;
}

void wl_help_free(WlHelp *help)
{
    g_array_unref(help->entries);
    g_ptr_array_unref(help->titles);
    g_free(help);
}

void wl_help_add(WlHelp *help, const char *title, const GOptionEntry *entries)
{
    guint at = help->titles->len;
    for (guint i = 0; i < help->titles->len; i++)
        if (g_str_equal(help->titles->pdata[i], title))
            at = i + 1;
    for (; entries->long_name; entries++, at++) {
        g_array_insert_vals(help->entries, at, entries, 1);
        g_ptr_array_insert(help->titles, (int)at, (gpointer)title);
    }
}

const GArray *wl_help_entries(const WlHelp *help)
{
    return help->entries;
}

static void print_entry(GString *out, const GOptionEntry *entry)
{
    g_autoptr(GString) usage = g_string_new(NULL);
    if (entry->short_name)
        g_string_printf(usage, "-%c, ", entry->short_name);
    g_string_append_printf(usage, "--%s", entry->long_name);
    if (entry->arg_description)
        g_string_append_printf(usage, "=%s", entry->arg_description);
    g_string_append_printf(out, "  %-*s  %s\n", USAGE_WIDTH, usage->str, entry->description);
}

void wl_help_print(GString *out, const WlHelp *help)
{
    const char *title = "";
    for (guint i = 0; i < help->entries->len; i++) {
        const GOptionEntry *entry = &g_array_index(help->entries, GOptionEntry, i);
        if (entry->flags & G_OPTION_FLAG_HIDDEN)
            continue;
        if (!g_str_equal(title, help->titles->pdata[i])) {
            title = help->titles->pdata[i];
            g_string_append_printf(out, "\n%s:\n", title);
        }
        print_entry(out, entry);
    }
}
