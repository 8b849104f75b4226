/* Copies functions from one module into another that was made from nearly the same text. What the
 * two have in common is shared. */
#pragma once

#include "ir/ir.h"

typedef struct WlImport WlImport;

/* Whether a function of `from` that `to` lacks may be copied. */
typedef gboolean (*WlMayCopy)(const WlModule *from, const WlFunction *function);

/* Borrows its arguments. */
WlImport *wl_import_new(WlModule *to, const WlModule *from, WlMayCopy may_copy);
void wl_import_free(WlImport *import);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlImport, wl_import_free)

/* The function of `to` that is the same as `id` of `from`, or 0. */
WlFunctionId wl_import_find(WlImport *import, WlFunctionId id);

/* The same, but a function that is not there is added. */
WlFunctionId wl_import_function(WlImport *import, WlFunctionId id);

/* Has the function that wl_import_find() gives take the body of `id`. */
void wl_import_body(WlImport *import, WlFunctionId id);

/* Copies those bodies, and all that they need. FALSE, with `to` spoilt, if any of it could not be
 * told from something else, or may not be copied. */
gboolean wl_import_finish(WlImport *import);
