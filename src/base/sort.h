#pragma once

#include <glib.h>

static inline int wl_compare_guint32(gconstpointer a, gconstpointer b)
{
    const guint32 left = *(const guint32 *)a, right = *(const guint32 *)b;
    return (left > right) - (left < right);
}

/* Sorts, and removes each item that equals the one before it. */
static inline void wl_sort_unique(GPtrArray *items, GCompareFunc compare)
{
    g_ptr_array_sort(items, compare);
    for (guint i = items->len; i-- > 1;)
        if (compare(&items->pdata[i], &items->pdata[i - 1]) == 0)
            g_ptr_array_remove_index(items, i);
}
