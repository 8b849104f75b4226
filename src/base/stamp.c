#include "base/stamp.h"

#include <xxhash.h>

/* A tick of the file system's clock lasts up to two seconds where it keeps whole ones. */
#define COARSE_SETTLING (2 * G_TIME_SPAN_SECOND)
#define FINE_SETTLING (100 * G_TIME_SPAN_MILLISECOND)

guint64 wl_stamp(const struct stat *status)
{
    const struct timespec changed = status->st_ctim;
    const gint64 age =
        g_get_real_time() - (changed.tv_sec * G_USEC_PER_SEC + changed.tv_nsec / 1000);
    if (age < (changed.tv_nsec ? FINE_SETTLING : COARSE_SETTLING))
        return 0;
    const gint64 marks[] = {(gint64)status->st_dev, (gint64)status->st_ino,  status->st_size,
                            status->st_mtim.tv_sec, status->st_mtim.tv_nsec, changed.tv_sec,
                            changed.tv_nsec};
    return XXH3_64bits(marks, sizeof marks) | 1;
}
