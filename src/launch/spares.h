/* Runs of kernels whose case is over. Another caller of the same launch mostly comes to the same
 * samples, and takes them over with all that has been worked out about them. */
#pragma once

#include "launch/execution.h"

typedef struct WlSpares WlSpares;

WlSpares *wl_spares_new(void);
void wl_spares_free(WlSpares *spares);

/* Takes `execution`, and frees the oldest ones if they hold too much memory. */
void wl_spares_add(WlSpares *spares, WlExecution *execution);

/* Hands over the one with this `likeness`, or gives NULL. */
WlExecution *wl_spares_take(WlSpares *spares, guint64 likeness);
