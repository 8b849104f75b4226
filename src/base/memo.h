/* The answers to costly questions, by a hash of the question. An answer must follow from its
 * question alone, so that finding it here changes nothing but the time. */
#pragma once

#include "base/cache.h"

typedef struct WlMemo WlMemo;

/* `saved` is from wl_memo_save(), or NULL. */
WlMemo *wl_memo_new(GBytes *saved);
void wl_memo_free(WlMemo *memo);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlMemo, wl_memo_free)

/* The answer and its size, or NULL. It is aligned for any type, and lasts until it is replaced. */
gconstpointer wl_memo_find(WlMemo *memo, WlDigest question, gsize *size);

/* Copies `answer`, in the place of any other. */
void wl_memo_keep(WlMemo *memo, WlDigest question, gconstpointer answer, gsize size);

/* NULL if no answer is new. One that has lain unused through a few saves is left out, so that stale
 * ones do not pile up. */
GBytes *wl_memo_save(const WlMemo *memo);
