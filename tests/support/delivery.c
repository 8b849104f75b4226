#include "delivery.h"

void wl_publish_project(void)
{
    wl_shell("mkdir ../project && cd ../project && "
             "tar -C \"$WL_SOURCE_ROOT\" --exclude=./.git --exclude='./build*' "
             "--exclude=node_modules -c . | tar -x --no-same-owner && "
             "git init -q && git add -A && git commit -q -m release");
}

void wl_install_project(void)
{
    wl_shell("meson install -C \"${WL_PROGRAM%/*}\" --no-rebuild --destdir \"$PWD/../staged\" && "
             "mv \"$(dirname \"$(find ../staged -name bin)\")\" ../usr");
}

void wl_write_program(guint threads)
{
    g_autofree char *header = g_strdup_printf("#define THREADS %u\n", threads);
    wl_tree_write("sizes.h", header);
    wl_tree_write("fill.cu", "#include \"sizes.h\"\n"
                             "__global__ void fill(int *out) { out[blockIdx.x] = threadIdx.x; }\n"
                             "void run(int *out)\n"
                             "{\n"
                             "    fill<<<64, THREADS>>>(out);\n"
                             "}\n");
}
