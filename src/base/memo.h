/* The answers to costly questions, by a hash of the question. An answer must follow from its
 * question alone, so that finding it here changes nothing but the time. */
#pragma once

#include "base/cache.h"

typedef struct WlMemo WlMemo;

/* `saved` is from wl_memo_save(), or NULL. */
WlMemo *wl_memo_new(GBytes *saved);
void wl_memo_free(WlMemo *memo);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlMemo, wl_memo_free)

/* The answer, if it has exactly `size` bytes; else NULL. It is aligned for any type, and lasts as
 * long as the memo. */
gconstpointer wl_memo_find(WlMemo *memo, WlDigest question, gsize size);

/* Copies `answer`. */
void wl_memo_keep(WlMemo *memo, WlDigest question, gconstpointer answer, gsize size);

/* The answers that were found or kept, so that stale ones do not pile up. NULL if none is new. */
GBytes *wl_memo_save(const WlMemo *memo);
