#include "driver/head_start.h"

#include "driver/packing.h"

/* A unit, its targets and their origin. */
#define GUESS_FORMAT "(v@ayu)"
#define GUESS_TYPE G_VARIANT_TYPE("(vayu)")

static GBytes *save_guess(const WlUnit *unit)
{
    g_autoptr(GVariant) packed = g_variant_ref_sink(
        g_variant_new(GUESS_FORMAT, wl_pack_unit(unit),
                      wl_pack_rows(unit->targets->data, unit->targets->len * sizeof(WlTarget)),
                      unit->target_origin));
    return g_variant_get_data_as_bytes(packed);
}

static WlUnit *load_guess(GBytes *saved)
{
    g_autoptr(GVariant) packed =
        g_variant_ref_sink(g_variant_new_from_bytes(GUESS_TYPE, saved, TRUE));
    g_autoptr(GVariant) flags = NULL;
    g_autoptr(GVariant) targets = NULL;
    guint32 origin = 0;
    g_variant_get(packed, GUESS_FORMAT, &flags, &targets, &origin);
    WlUnit *unit = wl_unpack_unit(flags);
    g_array_append_vals(unit->targets, g_variant_get_data(targets),
                        g_variant_get_size(targets) / sizeof(WlTarget));
    unit->target_origin = origin;
    return unit;
}

static void start_parsing(WlRunContext *context, const WlUnit *unit)
{
    if (unit) {
        wl_task_foresee(context, unit);
        wl_pool_step(context->session->pool, -1, FALSE);
    }
}

/* The parse begins with the flags that the file had last time, and is thrown away if the build now
 * gives others. It is also wasted if the file is only part of another, so it needs a worker to
 * spare. An editor's tree has been searched before. */
void wl_take_head_start(WlRunContext *context)
{
    const WlRunRequest *request = &context->request;
    const char *const *paths = request->paths;
    WlCache *cache = context->session->cache;
    if (!paths || !paths[0] || paths[1] || request->transient ||
        wl_pool_idle_workers(context->session->pool) < 2)
        return;
    g_autofree char *absolute = g_canonicalize_filename(paths[0], NULL);
    const WlDigest key = wl_digest_of_name("guess", absolute);
    g_autoptr(GBytes) before = wl_cache_get(cache, key);
    g_autoptr(WlUnit) guess = before ? load_guess(before) : NULL;
    start_parsing(context, guess);

    const WlUnit *unit = wl_project_likely_unit(request->project, paths[0]);
    /* Only the build can tell what its generated headers hold now. */
    g_autoptr(GBytes) now = unit && !unit->generated ? save_guess(unit) : NULL;
    if (before && now && g_bytes_equal(before, now)) {
        wl_translator_hand_over(context->translator, guess, unit);
        return;
    }
    if (guess)
        wl_translator_abandon(context->translator, guess);
    start_parsing(context, unit);
    if (now) {
        wl_cache_prepare(cache);
        wl_cache_put(cache, key, now);
    }
}
