/* Which functions of a module lead to which. A set of functions is a flag for each WlFunctionId. */
#pragma once

#include "ir/ir.h"

/* Adds to `set` all that use one of it, but not those that use a function for which `stops` holds.
 * `stops` may be NULL. */
void wl_reach_users(const WlModule *module, guint8 *set, gboolean (*stops)(const WlFunction *));

/* Those that lead to a kernel, a launch, an opt-in or another unit. The caller frees the set. */
guint8 *wl_reach_launches(const WlModule *module);

/* Whether a root or a variable may have been instantiated for a cause that the IR does not show,
 * such as a table of virtual methods. Any body may then be the cause. */
gboolean wl_reach_has_hidden_instance(const WlModule *module);

static inline gboolean wl_is_written_root(const WlFunction *function)
{
    return (function->ties & (WL_TIE_ROOT | WL_TIE_IMPLICIT)) == WL_TIE_ROOT;
}

/* It is in the module, whoever uses it. */
static inline gboolean wl_is_plain_root(const WlFunction *function)
{
    return function->ties & WL_TIE_ROOT && !(function->flags & WL_FUNCTION_INLINE);
}

static inline gboolean wl_is_project_instance(const WlVariable *variable)
{
    return (variable->flags & (WL_VARIABLE_INSTANCE | WL_VARIABLE_SYSTEM)) == WL_VARIABLE_INSTANCE;
}
