#pragma once

#include <glib.h>

/* Every GError of warplint. Its message is one line for the user: the file, the cause, the cure. */
#define WL_ERROR wl_error_quark()
GQuark wl_error_quark(void);

typedef enum {
    WL_ERROR_USAGE, /* an option or a configuration value */
    WL_ERROR_INPUT, /* a file that cannot be read or understood */
    WL_ERROR_LIMIT, /* input past a stated limit */
    WL_ERROR_SYSTEM,
} WlErrorCode;
