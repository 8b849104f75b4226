/* All the passes over one unit. */
#pragma once

#include "ir/ir.h"

/* What a device pass defines: `number` is `__CUDA_ARCH__`, `variant` is 0, 'a' or 'f'. */
typedef struct {
    guint32 number, variant;
} WlArch;

typedef struct {
    WlArch arch;
    guint32 module; /* index in `modules`; shared by archs that the code does not tell apart */
} WlDevicePass;

typedef struct {
    char *path;
    /* Of WlModule. The first is the host pass, which is also every arch's pass if the unit never
     * tests `__CUDA_ARCH__`. The others hold at least the kernels, the functions that launch them,
     * and what those call. */
    GPtrArray *modules;
    GArray *passes; /* of WlDevicePass */
    guint errors;   /* how many clang gave in the host pass, before any repair */
} WlTranslation;

WlTranslation *wl_translation_new(const char *path);
void wl_translation_free(WlTranslation *translation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlTranslation, wl_translation_free)

const WlModule *wl_translation_host(const WlTranslation *translation);

/* The host pass stands in for an arch that was not asked for. */
const WlModule *wl_translation_device(const WlTranslation *translation, WlArch arch);

GBytes *wl_translation_save(const WlTranslation *translation);

/* As wl_tables_move(), for a loaded translation. */
void wl_translation_move(WlTranslation *translation, const char *from, const char *to);

/* NULL if `bytes` are not a saved translation. */
WlTranslation *wl_translation_load(GBytes *bytes);
