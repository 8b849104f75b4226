#include "engine/terms/arena.h"

/* Under glibc's threshold for mmap, so that one kernel's chunks are reused by the next. */
enum {
    CHUNK_BYTES = 32 * 1024,
    ALIGNMENT = 16
};

gpointer wl_arena_alloc(WlArena *arena, gsize size)
{
    size = (MAX(size, 1) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size > arena->left) {
        arena->left = MAX(size, CHUNK_BYTES);
        arena->next = g_malloc0(arena->left);
        arena->chunks = g_slist_prepend(arena->chunks, arena->next);
    }
    gpointer piece = arena->next;
    arena->next += size;
    arena->left -= size;
    arena->used += size;
    return piece;
}

void wl_arena_clear(WlArena *arena)
{
    g_slist_free_full(arena->chunks, g_free);
    *arena = (WlArena){0};
}
