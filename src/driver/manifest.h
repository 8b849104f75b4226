/* What the cache knows about a unit: its last few translations, each with the inputs that it was
 * made from. The IR itself is another entry, which a run of hits never reads. */
#pragma once

#include "base/cache.h"
#include "base/disk.h"
#include "frontend/parse.h"
#include "project/plan/dependencies.h"
#include "text/sources.h"

/* A saved WlInput. The value of a WL_INPUT_STAMP is its wl_sources_stamp(). */
typedef struct {
    guint64 value, kind;
    WlString path, target;
} WlFingerprint;

/* A saved WlInactiveCode. */
typedef struct {
    guint32 kind, has_obstacle;
    WlPlace place;
    WlString callee, options, reason;
} WlInactiveRow;

typedef struct {
    WlDigest ir;
    WlDigest archs; /* that it was made for */
    WlParseTraits traits;
    /* Booleans, which say what to expect of the next translation. */
    guint8 has_device_pass, has_errors, padding[5];
    WlString root; /* the tree that it was made in; see wl_movable_root() */
} WlManifestHead;

typedef struct {
    WlTables tables;
    union {
        struct {
            GArray *head;               /* one WlManifestHead */
            GArray *fingerprints;       /* of WlFingerprint */
            GArray *inactive;           /* of WlInactiveRow */
            GArray *saved_dependencies; /* bytes */
        };
        GArray *arrays[4];
    };
    WlDependencies *dependencies;
} WlManifestEntry;

/* `inputs` are WlInputs, and `inactive` WlInactiveCodes. It lacks a translation until it is saved.
 */
WlManifestEntry *wl_manifest_entry_new(WlManifestHead head, const char *root, const GArray *inputs,
                                       const GArray *inactive);

/* As the entry of `translation`, whose key is `ir`. */
GBytes *wl_manifest_entry_save(WlManifestEntry *entry, WlDigest ir,
                               const WlTranslation *translation);

/* Its paths are moved to the tree at `root`. NULL if `bytes` are not a saved entry. */
WlManifestEntry *wl_manifest_entry_load(GBytes *bytes, const char *root);
void wl_manifest_entry_free(WlManifestEntry *entry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlManifestEntry, wl_manifest_entry_free)

static inline const WlManifestHead *wl_manifest_entry_head(const WlManifestEntry *entry)
{
    return &g_array_index(entry->head, WlManifestHead, 0);
}

static inline const char *wl_manifest_string(const WlManifestEntry *entry, WlString id)
{
    return wl_tables_string(&entry->tables, id);
}

/* `root`, if the unit's results also hold for a copy of that tree at another path; else "". */
const char *wl_movable_root(const WlUnit *unit, const char *root);

/* Of all that a unit's translation depends on, but for its text, its archs and its inputs. */
WlDigest wl_unit_key(const WlUnit *unit, const char *root, const char *environment);

/* What an entry must hold for. */
typedef struct {
    WlDigest archs;
    const char *root;
    WlSources *sources;
    WlDisk *disk;
    gboolean is_for_host; /* no device pass is wanted */
} WlManifestQuery;

gboolean wl_fingerprint_holds(const WlManifestEntry *entry, const WlFingerprint *row,
                              const WlManifestQuery *query);

gboolean wl_manifest_entry_holds(const WlManifestEntry *entry, const WlManifestQuery *query);

/* The entry whose inputs are as they were, or NULL. The caller frees it. */
WlManifestEntry *wl_manifest_find(const WlCache *cache, WlDigest key, const WlManifestQuery *query);

void wl_manifest_add(const WlCache *cache, WlDigest key, GBytes *entry);
