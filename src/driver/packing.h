/* The parts of jobs as GVariants, which are floating. What is unpacked, the caller frees. */
#pragma once

#include "project/unit.h"

/* NULL and empty bytes are the same. */
GVariant *wl_pack_bytes(GBytes *bytes);
GBytes *wl_unpack_bytes(GVariant *packed);

/* Plain rows. They are unpacked into a copy, which is aligned as they need. */
GVariant *wl_pack_rows(gconstpointer rows, gsize size);
gpointer wl_unpack_rows(GVariant *packed, gsize row_size, guint *count);

/* What the parser reads of a unit: not its targets, of which it only sees the archs. */
GVariant *wl_pack_unit(const WlUnit *unit);
WlUnit *wl_unpack_unit(GVariant *packed);

/* `unsaved` may be NULL. */
GVariant *wl_pack_unsaved(GHashTable *unsaved);
GHashTable *wl_unpack_unsaved(GVariant *packed);
