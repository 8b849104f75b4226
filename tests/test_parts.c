/* After an edit, only the parts of a file that it concerns are analysed, and no finding differs. */
#include "support/mutate.h"
#include "support/tree.h"

#define FILES_PER_ROUND 40

#define ALL_OUTPUT                                                                                 \
    "(warplint --advice --format=json; warplint report --format=json; warplint limits)"

/* Leaves the log of the first in ../log. */
static void compare_with_empty_cache(void)
{
    wl_shell("G_MESSAGES_DEBUG=warplint-time warplint --advice >/dev/null 2>../log; " ALL_OUTPUT
             " >../reused 2>&1; rm -r \"$XDG_CACHE_HOME\"/warplint/entries; " ALL_OUTPUT
             " >../anew 2>&1; grep -q launches ../anew && diff ../reused ../anew");
}

static const char program[] =
    "enum { WIDE = 256 };\n"
    "static int narrow = 128;\n"
    "static int twice(int n) { return 2 * n; }\n"
    "struct Cell { char bytes[4]; };\n"
    "__global__ void tiled(char *x) {\n"
    "__shared__ char tile[131]; tile[threadIdx.x] = *x; __syncthreads(); x[threadIdx.x] = tile[0]; "
    "}\n"
    "__global__ void sliced(Cell *x) { x[blockIdx.x * blockDim.x + threadIdx.x] = Cell{}; }\n"
    "__global__ void plain(float *x) { x[blockIdx.x * blockDim.x + threadIdx.x] = 0; }\n"
    "void first(char *x) { tiled<<<256, narrow>>>(x); }\n"
    "void second(Cell *x) { sliced<<<256, twice(WIDE), 65536>>>(x); }\n"
    "void third(float *x, int n) { plain<<<256, n>>>(x); }\n";

/* An edit for sed, and how many parts it has analysed. */
static const struct {
    const char *edit;
    int parts;
} edits[] = {
    {"1i int unrelated(int n) { return n + 1; }", 0},
    {"$a __global__ void more() {} void fourth() { more<<<1, 2048>>>(); }", 1},
    {"s/131/100/", 1},
    {"s/WIDE = 256/WIDE = 1024/", 1},
    {"s/2 \\* n/8 * n/", 1},
    {"s/bytes.4./bytes[12]/", 1},
    {"$a void widen(int n) { narrow = n; }", 1},
    {"$a void outer(float *x) { third(x, 2048); }", 1},
    {"$a void allow(void *k) { cudaFuncSetAttribute(k, "
     "cudaFuncAttributeMaxDynamicSharedMemorySize, 65536); }",
     1},
    {"$a __global__ void more(int *x) { extern __shared__ int all[]; *x = all[1]; }", 4},
};

START_TEST(an_edit_costs_only_its_parts)
{
    wl_tree_write(".warplint.yaml", "arch: sm_80\n");
    wl_tree_write("a.cu", program);
    wl_expect("warplint", 1, "a.cu:10:shared-opt-in", NULL);
    g_autofree char *edit = g_strdup_printf("sed -i '%s' a.cu", edits[_i].edit);
    wl_shell(edit);
    compare_with_empty_cache();
    g_autofree char *count =
        g_strdup_printf("cat ../log; test $(grep -c 'time: part ' ../log) = %d", edits[_i].parts);
    wl_shell(count);
}
END_TEST

/* Adds to one of its numbers, or has a random change of another kind. */
static void change(GString *text, GRand *random)
{
    const gsize start = g_rand_int_range(random, 0, (gint32)text->len),
                digit = start + strcspn(text->str + start, "0123456789");
    if (digit < text->len && g_rand_int_range(random, 0, 3))
        g_string_insert_c(text, (gssize)digit, '1');
    else
        wl_mutate(text, random);
}

START_TEST(a_changed_fixture_gives_what_it_would_anew)
{
    g_autofree char *folder = g_build_filename(g_getenv("WL_SOURCE_ROOT"), "fixtures", NULL);
    g_autoptr(GPtrArray) fixtures = wl_tree_list(folder);
    wl_tree_write(".warplint.yaml", "arch: sm_80\n");
    for (guint version = 0; version < 2; version++) {
        g_autoptr(GRand) choices = g_rand_new_with_seed(_i), changes = g_rand_new_with_seed(~_i);
        for (guint made = 0; made < FILES_PER_ROUND;) {
            const char *path = fixtures->pdata[g_rand_int_range(choices, 0, (gint32)fixtures->len)];
            if (!g_str_has_suffix(path, ".cu"))
                continue;
            g_autofree char *original = wl_tree_read(path);
            g_autoptr(GString) text = g_string_new(original);
            if (version > 0) {
                change(text, changes);
                g_string_prepend(text, "\n");
            }
            g_autofree char *name = g_strdup_printf("%u/a.cu", made++);
            wl_tree_write_bytes(name, text->str, text->len);
        }
        if (version == 0)
            wl_shell(ALL_OUTPUT " | grep -c launches");
    }
    compare_with_empty_cache();
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *tests;
    Suite *suite = wl_tree_suite("parts", &tests);
    tcase_add_loop_test(tests, an_edit_costs_only_its_parts, 0, G_N_ELEMENTS(edits));
    tcase_add_loop_test(tests, a_changed_fixture_gives_what_it_would_anew, 0,
                        wl_test_setting("WL_MUTATION_ROUNDS", 1));
    return suite;
}
