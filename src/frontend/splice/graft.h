/* One module of the last translation, brought up to date with the changed bodies. */
#pragma once

#include "frontend/splice/changes.h"

typedef struct WlGraft WlGraft;

/* Takes the old bodies out of `module`, and moves the rest to its new lines. Borrows both. NULL,
 * with the module spoilt, if other code may depend on what those bodies said. */
WlGraft *wl_graft_begin(WlModule *module, const WlChanges *changes);
void wl_graft_free(WlGraft *graft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlGraft, wl_graft_free)

/* Puts in the new bodies and functions from `partial`, a pass over the hollowed text. FALSE if a
 * whole pass may have given something else. */
gboolean wl_graft_finish(WlGraft *graft, const WlModule *partial);

/* The text of a function's body in the old or new `text`, or NULL. */
const WlBodyText *wl_body_text_of(const WlChanges *changes, const WlSource *text,
                                  const WlModule *module, const WlFunction *function);
