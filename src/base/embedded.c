#include "base/embedded.h"

#include <stdlib.h>

static int compare_name(const void *name, const void *file)
{
    return strcmp(name, ((const WlEmbeddedFile *)file)->name);
}

const WlEmbeddedFile *wl_embedded_find(const WlEmbedded *embedded, const char *name)
{
    return bsearch(name, embedded->files, embedded->count, sizeof *embedded->files, compare_name);
}
