/* Stands in for libFuzzer in ordinary builds: runs each file of a folder of seeds as it is, and
 * then with the same random changes every time. */
#include "../support/mutate.h"
#include "fuzz.h"

#define ROUNDS 300
#define CHANGES_PER_ROUND 6

/* A copy of the exact size, so that the sanitizers see a read past its end. */
static void try_input(const GString *text)
{
    g_autofree guint8 *copy = memcpy(g_malloc(MAX(text->len, 1)), text->str, text->len);
    LLVMFuzzerTestOneInput(copy, text->len);
}

static void try_seed(const char *seed, gsize size)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(size);
    for (guint round = 0; round < ROUNDS; round++) {
        g_autoptr(GString) text = g_string_new_len(seed, (gssize)size);
        for (guint change = 0; change < CHANGES_PER_ROUND; change++) {
            if (change > 0 || round == 0)
                try_input(text);
            wl_mutate(text, random);
        }
    }
}

int main(int argc, char **argv)
{
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    g_autoptr(GDir) folder = argc == 2 ? g_dir_open(argv[1], 0, NULL) : NULL;
    guint seeds = 0;
    for (const char *name; folder && (name = g_dir_read_name(folder)); seeds++) {
        g_autofree char *path = g_build_filename(argv[1], name, NULL);
        g_autofree char *seed = NULL;
        gsize size;
        if (!g_file_get_contents(path, &seed, &size, NULL))
            return EXIT_FAILURE;
        try_seed(seed, size);
    }
    return seeds > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
