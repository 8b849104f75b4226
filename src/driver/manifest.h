/* What the cache knows about a unit: the last few versions of its translation, each with the files
 * that it was made from. The IR itself is another entry, which a run of hits never reads. */
#pragma once

#include "base/cache.h"
#include "driver/sources.h"
#include "index/wants.h"

typedef enum {
    WL_MARK_CONTENTS, /* wl_sources_hash() */
    WL_MARK_STAMP,    /* wl_sources_stamp(): a system header, or with 0 a file that is absent */
} WlMarkKind;

typedef struct {
    guint64 value;
    WlString path;
    guint32 kind;
} WlMark;

typedef struct {
    WlDigest ir;
    WlDigest archs;   /* that it was made for */
    guint64 any_arch; /* a boolean: others would give the same */
} WlVersionHead;

typedef struct {
    WlTables tables;
    union {
        struct {
            GArray *head;  /* one WlVersionHead */
            GArray *marks; /* of WlMark */
            GArray *wants; /* the bytes of saved WlWants */
        };
        GArray *arrays[3];
    };
} WlVersion;

/* A saved version. `inputs` are WlInputs. */
GBytes *wl_version_save(const WlVersionHead *head, const GArray *inputs, const WlWants *wants);

/* NULL if `bytes` are not a saved version. */
WlVersion *wl_version_load(GBytes *bytes);
void wl_version_free(WlVersion *version);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlVersion, wl_version_free)

static inline const WlVersionHead *wl_version_head(const WlVersion *version)
{
    return &g_array_index(version->head, WlVersionHead, 0);
}

/* The caller frees them; NULL if they are damaged. */
WlWants *wl_version_wants(const WlVersion *version);

/* The version for `archs` whose files are as they were, or NULL. The caller frees it. */
WlVersion *wl_manifest_find(const WlCache *cache, WlDigest key, WlDigest archs, WlSources *sources);

void wl_manifest_add(const WlCache *cache, WlDigest key, GBytes *version);
