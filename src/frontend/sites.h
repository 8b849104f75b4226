/* The launches and kernels that the active text spells, directly or through macros. */
#pragma once

#include "frontend/outline.h"

typedef enum {
    WL_SITE_LAUNCH, /* `<<<` */
    WL_SITE_KERNEL, /* `__global__`, on a definition */
    WL_SITE_CALL,   /* cudaLaunchKernel and its kin */
} WlSiteKind;

typedef struct {
    WlSiteKind kind;
    WlExtent head; /* the tokens among which the IR places it */
    guint token;   /* where to report it */
    gboolean through_macro;
} WlSite;

/* Of WlSite. */
GArray *wl_sites_find(const WlPass *pass);

/* Whether a macro or `if constexpr` may keep it from being compiled at all. */
gboolean wl_site_may_be_discarded(const WlSite *site);
