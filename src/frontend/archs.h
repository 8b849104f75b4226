/* Which device passes a unit needs. */
#pragma once

#include "frontend/clang/invocation.h"
#include "frontend/clang/pass.h"
#include "ir/translation.h"

/* Whether what the host pass read may differ in a device pass. */
gboolean wl_archs_matter(const WlPass *host);

/* Equal texts mean that no test in the unit tells two archs apart. */
char *wl_arch_signature(const WlIncludeGraph *graph, WlArch arch);

/* Defines what nvcc would for `arch`, which is NULL in the host pass. */
void wl_arch_define(WlInvocation *invocation, const WlArch *arch, const WlArch *all, guint count);

/* Whether each test of the arch that the host pass read is sure to come out the same for `arch`. */
gboolean wl_arch_reads_as_host(const WlPass *host, WlArch arch);
