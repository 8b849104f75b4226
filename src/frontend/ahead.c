#include "frontend/ahead.h"

#include "base/thread.h"
#include "frontend/pch/preamble.h"

struct WlAhead {
    WlInvocation *invocation;
    CXIndex index;
    const char *path;
    GBytes *preamble_notes;
    WlLowerOptions options;

    pthread_t thread;
    gint is_unwanted; /* atomic */
    CXTranslationUnit unit;
    WlModule *module;
};

static void *parse_and_lower(void *data)
{
    WlAhead *ahead = data;
    ahead->unit = wl_invocation_parse(ahead->invocation, ahead->index, ahead->path);
    if (!ahead->unit || g_atomic_int_get(&ahead->is_unwanted))
        return NULL;
    if (ahead->preamble_notes)
        ahead->options.preamble = wl_preamble_open(ahead->unit, ahead->preamble_notes);
    ahead->module = wl_lower(ahead->unit, &ahead->options);
    g_bytes_unref(ahead->options.preamble.roots);
    return NULL;
}

static void ahead_free(WlAhead *ahead)
{
    wl_invocation_free(ahead->invocation);
    g_hash_table_unref(ahead->options.texts);
    g_free(ahead);
}

WlAhead *wl_ahead_start(WlInvocation *invocation, CXIndex index, const char *path,
                        GBytes *preamble_notes, WlLowerOptions options)
{
    WlAhead *ahead = g_new(WlAhead, 1);
    *ahead = (WlAhead){.invocation = invocation,
                       .index = index,
                       .path = path,
                       .preamble_notes = preamble_notes,
                       .options = options};
    if (!wl_thread_start(&ahead->thread, parse_and_lower, ahead))
        g_clear_pointer(&ahead, ahead_free);
    return ahead;
}

CXTranslationUnit wl_ahead_finish(WlAhead *ahead, WlModule **module)
{
    pthread_join(ahead->thread, NULL);
    CXTranslationUnit unit = ahead->unit;
    *module = ahead->module;
    ahead_free(ahead);
    return unit;
}

void wl_ahead_discard(WlAhead *ahead)
{
    g_atomic_int_set(&ahead->is_unwanted, TRUE);
    g_autoptr(WlModule) module = NULL;
    clang.disposeTranslationUnit(wl_ahead_finish(ahead, &module));
}
