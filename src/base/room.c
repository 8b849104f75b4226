#include "base/room.h"

#include <sys/resource.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define ROOM_BYTES (128 << 20)

gboolean wl_folder_has_room(const char *folder)
{
    struct statvfs disk;
    struct rlimit file_size;
    /* A file system of no blocks at all does not keep count. */
    return access(folder, W_OK) == 0 && statvfs(folder, &disk) == 0 &&
           (disk.f_blocks == 0 || (guint64)disk.f_bavail * disk.f_frsize >= ROOM_BYTES) &&
           getrlimit(RLIMIT_FSIZE, &file_size) == 0 && file_size.rlim_cur >= ROOM_BYTES;
}
