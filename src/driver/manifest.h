/* What the cache knows about a unit: the last few versions of its translation, each with the files
 * that it was made from. The IR itself is another entry, which a run of hits never reads. */
#pragma once

#include "base/cache.h"
#include "project/plan/dependencies.h"
#include "text/sources.h"

typedef enum {
    WL_FINGERPRINT_CONTENTS, /* wl_sources_hash() */
    WL_FINGERPRINT_STAMP, /* wl_sources_stamp(): a system header, or with 0 a file that is absent */
} WlFingerprintKind;

typedef struct {
    guint64 value;
    WlString path;
    guint32 kind;
} WlFingerprint;

typedef struct {
    WlDigest ir;
    WlDigest archs;   /* that it was made for */
    guint64 any_arch; /* a boolean: others would give the same */
} WlManifestHead;

typedef struct {
    WlTables tables;
    union {
        struct {
            GArray *head;         /* one WlManifestHead */
            GArray *fingerprints; /* of WlFingerprint */
            GArray *dependencies; /* the bytes of saved WlDependencies */
        };
        GArray *arrays[3];
    };
} WlManifestEntry;

/* A saved version. `inputs` are WlInputs. */
GBytes *wl_manifest_entry_save(const WlManifestHead *head, const GArray *inputs,
                               const WlDependencies *dependencies);

/* NULL if `bytes` are not a saved version. */
WlManifestEntry *wl_manifest_entry_load(GBytes *bytes);
void wl_manifest_entry_free(WlManifestEntry *version);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlManifestEntry, wl_manifest_entry_free)

static inline const WlManifestHead *wl_manifest_entry_head(const WlManifestEntry *version)
{
    return &g_array_index(version->head, WlManifestHead, 0);
}

/* The caller frees them; NULL if they are damaged. */
WlDependencies *wl_manifest_entry_dependencies(const WlManifestEntry *version);

/* The version for `archs` whose files are as they were, or NULL. The caller frees it. */
WlManifestEntry *wl_manifest_find(const WlCache *cache, WlDigest key, WlDigest archs,
                                  WlSources *sources);

void wl_manifest_add(const WlCache *cache, WlDigest key, GBytes *version);
