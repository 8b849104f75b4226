/* Which CUDA toolkit a build names. Nothing of it is run. */
#pragma once

#include "hardware/target.h"

/* The version in a path such as /usr/local/cuda-11.8, as CUDART_VERSION spells it; or 0. */
guint wl_toolkit_version_by_name(const char *folder);

/* The version that the headers in `folder` state, or else that in its name; or 0. */
guint wl_toolkit_version(const char *folder);

/* Whether the limit on parameters is the toolkit's, and not the hardware's. */
gboolean wl_toolkit_limits_parameters(guint version, const WlTarget *target);

/* Lowers the limits of WlTargets to those of a toolkit. `version` may be 0. */
void wl_toolkit_limit(guint version, GArray *targets);
