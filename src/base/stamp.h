/* Tells that a file is as it was, without reading it. */
#pragma once

#include <glib.h>
#include <sys/stat.h>

/* Of its inode, size and times. 0 if it changed so lately that another change might not show. */
guint64 wl_stamp(const struct stat *status);
