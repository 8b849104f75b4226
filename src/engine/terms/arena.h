/* Memory that is handed out in small pieces and freed all at once. */
#pragma once

#include <glib.h>

typedef struct {
    char *next;
    gsize left, used;
    GSList *chunks;
} WlArena;

/* Zeroed, and aligned for any type. */
gpointer wl_arena_alloc(WlArena *arena, gsize size);
void wl_arena_clear(WlArena *arena);

#define wl_arena_new(arena, Type, count) ((Type *)wl_arena_alloc(arena, sizeof(Type) * (count)))
