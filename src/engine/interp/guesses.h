/* Everything that the analysis takes from a name. A guess never proves a fault: it only keeps quiet
 * about a value that it may concern, or settles a piece of advice. */
#pragma once

#include <glib.h>

typedef enum {
    WL_GUESS_ENDS_PROGRAM, /* an unseen function, such as `die` */
    WL_GUESS_CHECKS_ERROR, /* an unseen function that reads the last error */
    WL_GUESS_SETS_DEVICE,  /* an unseen function that calls cudaSetDevice */
    WL_GUESS_DEVICE_LIMIT, /* an unknown value that is a cached limit of the device */
    WL_GUESS_CAPABILITY,   /* an unknown value that tells which GPU is in use */
    WL_GUESS_SM_COUNT,     /* an unknown value that is the device's count of multiprocessors */
} WlGuess;

/* `name` may be NULL. */
gboolean wl_name_suggests(const char *name, WlGuess guess);
