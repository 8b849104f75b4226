/* Random kernels, both checked and run thread by thread, to confirm what each message says. Set
 * WL_KERNEL_ROUNDS for a longer run. */
#include "base/regex.h"
#include "support/random_kernel.h"
#include "support/tree.h"

enum {
    KERNELS_PER_ROUND = 150,
    MOST_NUMBERS = 5
};

/* A finding, and the launch that it speaks of. */
typedef struct {
    const WlRandomKernel *kernel;
    guint line;
    gint64 count, blocks;
    const char *text; /* its line, and those of its notes */
} Claim;

/* The numbers that the groups of `pattern` match, with `reads` and `writes` as their WlDeedKinds.
 */
static void read_numbers(const Claim *claim, const char *pattern, gint64 numbers[MOST_NUMBERS],
                         guint count)
{
    g_autoptr(WlRegexSearch) match = wl_regex_first(pattern, claim->text);
    ck_assert_msg(match, "cannot read: %s", claim->text);
    for (guint i = 0; i < count; i++) {
        g_autofree char *text = wl_regex_text(match, i + 1);
        numbers[i] = g_str_equal(text, "writes")  ? WL_DEED_WRITE
                     : g_str_equal(text, "reads") ? WL_DEED_READ
                                                  : g_ascii_strtoll(text, NULL, 10);
    }
}

/* Bit n is set if the thread does that after n barriers. `line` 0 and `index` -1 stand for any. */
static guint64 phases_of(const Claim *claim, gint64 block, gint64 thread, WlDeed wanted)
{
    g_autoptr(GArray) deeds = wl_run_thread(claim->kernel, claim->count, block, thread);
    guint64 phases = 0;
    for (guint i = 0; i < deeds->len; i++) {
        const WlDeed *deed = &g_array_index(deeds, WlDeed, i);
        if (deed->kind == wanted.kind && (!wanted.line || deed->line == wanted.line) &&
            (wanted.index == -1 || deed->index == wanted.index))
            phases |= (guint64)1 << deed->barriers;
    }
    return phases;
}

static gboolean races(const Claim *claim, gint64 block)
{
    gint64 later[MOST_NUMBERS], earlier[MOST_NUMBERS];
    read_numbers(claim, "thread (\\d+) (reads|writes) s\\[(\\d+)\\], which", later, 3);
    read_numbers(claim, "which thread (\\d+) (reads|writes) at line (\\d+)", earlier, 3);
    return later[0] != earlier[0] && (later[1] == WL_DEED_WRITE || earlier[1] == WL_DEED_WRITE) &&
           phases_of(claim, block, later[0], (WlDeed){later[1], claim->line, 0, later[2]}) &
               phases_of(claim, block, earlier[0], (WlDeed){earlier[1], earlier[2], 0, later[2]});
}

/* A write in the same phase is a race, and need not come first. */
static gboolean reads_unwritten(const Claim *claim, gint64 block)
{
    gint64 read[MOST_NUMBERS];
    read_numbers(claim, "thread (\\d+) reads s\\[(\\d+)\\], which no", read, 2);
    const guint64 phases =
        phases_of(claim, block, read[0], (WlDeed){WL_DEED_READ, claim->line, 0, read[1]});
    guint64 writes = 0;
    for (gint64 thread = 0; thread < claim->kernel->threads; thread++)
        writes |= phases_of(claim, block, thread, (WlDeed){WL_DEED_WRITE, 0, 0, read[1]});
    return phases && !(writes & ((phases & -phases) - 1));
}

static gboolean diverges(const Claim *claim, gint64 block)
{
    gint64 threads[MOST_NUMBERS];
    read_numbers(claim, "thread (\\d+) waits at this barrier, while thread (\\d+)", threads, 2);
    const WlDeed barrier = {WL_DEED_BARRIER, claim->line, 0, -1};
    return __builtin_popcountll(phases_of(claim, block, threads[0], barrier)) >
           __builtin_popcountll(phases_of(claim, block, threads[1], barrier));
}

static gboolean overruns_shared(const Claim *claim, gint64 block)
{
    gint64 deed[MOST_NUMBERS];
    read_numbers(claim, "a.cu:(\\d+):\\d+: note: thread (\\d+) (reads|writes) s\\[(\\d+)\\]", deed,
                 4);
    return deed[3] >= claim->kernel->shared_size &&
           phases_of(claim, block, deed[1], (WlDeed){deed[2], deed[0], 0, deed[3]});
}

static gboolean passes_count(const Claim *claim, gint64 block)
{
    gint64 deed[MOST_NUMBERS];
    read_numbers(claim,
                 "a.cu:(\\d+):\\d+: note: thread (\\d+) of block (\\d+) writes out\\[(\\d+)\\]",
                 deed, 4);
    return block == deed[2] && deed[3] >= claim->count &&
           phases_of(claim, block, deed[1], (WlDeed){WL_DEED_OUTPUT, deed[0], 0, deed[3]});
}

static const struct {
    const char *rule;
    gboolean (*holds)(const Claim *claim, gint64 block);
} judges[] = {
    {"[shared-race]", races},           {"[shared-uninitialised]", reads_unwritten},
    {"[barrier-divergence]", diverges}, {"[shared-index-overflow]", overruns_shared},
    {"[global-overrun]", passes_count}, {"[guard-missing]", passes_count},
};

static void confirm(const GPtrArray *kernels, const char *text, guint *confirmed)
{
    Claim claim = {.line = (guint)g_ascii_strtoull(text + strlen("a.cu:"), NULL, 10), .text = text};
    for (guint i = 0; i < kernels->len && !claim.kernel; i++)
        claim.kernel = ((const WlRandomKernel *)kernels->pdata[i])->last_line >= claim.line
                           ? kernels->pdata[i]
                           : NULL;
    ck_assert_ptr_nonnull(claim.kernel);
    gint64 count[MOST_NUMBERS] = {claim.kernel->count};
    if (!count[0] && strstr(text, "with n = "))
        read_numbers(&claim, "with n = (\\d+)", count, 1);
    /* A finding that names no count must hold where the blocks are full. */
    claim.count = count[0] ? count[0] : 2 * (gint64)claim.kernel->threads;
    claim.blocks = (claim.count - 1) / claim.kernel->threads + 1;
    for (guint i = 0; i < G_N_ELEMENTS(judges); i++) {
        if (!strstr(text, judges[i].rule))
            continue;
        ck_assert_msg(judges[i].holds(&claim, 0) || judges[i].holds(&claim, claim.blocks - 1),
                      "not so: %s", text);
        confirmed[i]++;
    }
}

/* With a count that the source supplies, no write past the buffer goes unreported. */
static void expect_overrun(const WlRandomKernel *kernel, const char *output)
{
    const Claim claim = {.kernel = kernel, .count = kernel->count};
    gboolean overruns = FALSE;
    for (gint64 i = kernel->count; kernel->has_size && i % kernel->threads; i++)
        overruns |= phases_of(&claim, i / kernel->threads, i % kernel->threads,
                              (WlDeed){WL_DEED_OUTPUT, 0, 0, i}) != 0;
    g_autofree char *pattern =
        g_strdup_printf("a.cu:%u:1: error: .*global-overrun", kernel->last_line);
    ck_assert_msg(!kernel->count || overruns == wl_regex_matches(pattern, output), "line %u",
                  kernel->last_line);
}

START_TEST(every_counter_example_happens)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1200 + _i);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GPtrArray) kernels =
        g_ptr_array_new_with_free_func((GDestroyNotify)wl_random_kernel_free);
    for (guint i = 0, lines = 0; i < KERNELS_PER_ROUND; i++)
        g_ptr_array_add(kernels, wl_random_kernel(random, text, &lines));
    wl_tree_write("a.cu", text->str);
    g_autoptr(WlOutcome) outcome = wl_outcome_of("warplint --arch sm_80 --no-toolkit");
    ck_assert_int_eq(outcome->status, 1);

    g_autofree char *parted =
        wl_regex_replace("\\n(?=a.cu:\\d+:\\d+: (?:error|warning):)", outcome->out, "\f");
    g_auto(GStrv) findings = g_strsplit(parted, "\f", -1);
    guint confirmed[G_N_ELEMENTS(judges)] = {0};
    for (char **finding = findings; *finding; finding++)
        confirm(kernels, *finding, confirmed);
    for (guint i = 0; i < G_N_ELEMENTS(judges); i++)
        ck_assert_msg(confirmed[i] > 0, "no kernel had %s", judges[i].rule);
    for (guint i = 0; i < kernels->len; i++)
        expect_overrun(kernels->pdata[i], outcome->out);
}
END_TEST

Suite *wl_test_suite(void)
{
    TCase *tests;
    Suite *suite = wl_tree_suite("counter_examples", &tests);
    const char *rounds = g_getenv("WL_KERNEL_ROUNDS");
    tcase_add_loop_test(tests, every_counter_example_happens, 0,
                        rounds ? (int)g_ascii_strtoll(rounds, NULL, 10) : 3);
    return suite;
}
