#include "driver/omissions.h"

#include "base/paths.h"
#include "base/sort.h"

#define MAX_NAMED_HEADERS 4

static void omission_free(gpointer data)
{
    WlOmission *omission = data;
    g_free(omission->where.file);
    g_free(omission->text);
    g_free(omission);
}

GPtrArray *wl_omissions_new(void)
{
    return g_ptr_array_new_with_free_func(omission_free);
}

WlOmission *wl_omissions_add(GPtrArray *omissions, const char *file, guint line, guint column,
                             char *text)
{
    const WlOmission omission = {{g_strdup(file), line, column}, text, WL_COVERAGE_FULL, 0};
    g_ptr_array_add(omissions, g_memdup2(&omission, sizeof omission));
    return omissions->pdata[omissions->len - 1];
}

static int compare_omissions(gconstpointer first, gconstpointer second)
{
    const WlOmission *a = *(WlOmission *const *)first, *b = *(WlOmission *const *)second;
    int order = wl_location_compare(&a->where, &b->where);
    order = order ? order : (int)a->ordinal - (int)b->ordinal;
    return order ? order : g_strcmp0(a->text, b->text);
}

void wl_omissions_sort(GPtrArray *omissions)
{
    wl_sort_unique(omissions, compare_omissions);
}

char *wl_describe_first(const GPtrArray *omissions)
{
    const WlOmission *first = omissions->pdata[0];
    g_autofree char *shown = wl_display_path(first->where.file);
    g_autofree char *more = g_strdup_printf(" (--verbose lists %u more)", omissions->len - 1);
    return g_strdup_printf("%s:%u: %s%s", shown, first->where.line, first->text,
                           omissions->len > 1 ? more : "");
}

/* One header stands for all those in the same top folder, which are one library. */
char *wl_describe_missing_headers(const GPtrArray *headers)
{
    g_autoptr(GHashTable) libraries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    GString *text = g_string_new("code that needs a header which was not found may be unchecked: ");
    guint named = 0;
    for (guint i = 0; i < headers->len; i++) {
        const WlOmission *header = headers->pdata[i];
        g_hash_table_add(names, header->text);
        if (named == MAX_NAMED_HEADERS ||
            !g_hash_table_add(libraries, g_strndup(header->text, strcspn(header->text, "/"))))
            continue;
        g_autofree char *shown = wl_display_path(header->where.file);
        g_string_append_printf(text, "%s'%s' (%s:%u)", named++ ? ", " : "", header->text, shown,
                               header->where.line);
    }
    if (g_hash_table_size(names) > named)
        g_string_append_printf(text, " and %u more (see --verbose)",
                               g_hash_table_size(names) - named);
    return g_string_free(g_string_append(text, "; check out the submodules, or pass -I"), FALSE);
}
