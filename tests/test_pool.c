/* Workers that misbehave on request. */
#include "driver/pool.h"
#include "support/suite.h"

#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

static guint descend(guint depth)
{
    volatile char frame[1024] = {1};
    return depth ? descend(depth - 1) + frame[0] : 0;
}

static GVariant *obey(gpointer data G_GNUC_UNUSED, GVariant *request)
{
    const char *order = g_variant_get_string(request, NULL);
    static void *volatile hoard;
    if (g_str_equal(order, "crash"))
        (void)raise(SIGUSR1);
    if (g_str_equal(order, "exit"))
        _exit(3);
    if (g_str_equal(order, "hoard"))
        memset(hoard = g_malloc(400 << 20), 1, 400 << 20);
    if (g_str_equal(order, "hang") || g_str_equal(order, "hoard"))
        pause();
    if (g_str_equal(order, "recurse"))
        return g_variant_new_printf("%u", descend(50000));
    for (guint i = 0; g_str_equal(order, "go in stages") && i < 40; i++) {
        g_usleep(G_USEC_PER_SEC / 25);
        wl_worker_begin_stage();
    }
    if (g_str_equal(order, "who"))
        return g_variant_new_printf("%d", getpid());
    return g_variant_new_string(order);
}

static void record(gpointer answers, GVariant *reply, const char *fault)
{
    g_ptr_array_add(answers, g_strdup(reply ? g_variant_get_string(reply, NULL) : fault));
}

static WlPool *pool;
static GPtrArray *answers;

static void open_pool(void)
{
    pool = wl_pool_new((WlPoolLimits){1, 1, 300}, obey, NULL);
    answers = g_ptr_array_new_with_free_func(g_free);
}

static void close_pool(void)
{
    wl_pool_free(pool);
    g_ptr_array_unref(answers);
    ck_assert_msg(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD, "a worker is left");
}

static void submit(const char *order, gsize weight)
{
    wl_pool_submit(pool, g_variant_new_string(order), weight, record, answers);
}

static const char *answer(guint index)
{
    while (answers->len <= index)
        wl_pool_step(pool, -1, TRUE);
    return answers->pdata[index];
}

static const char *const faults[][2] = {
    {"crash", "crashed"},
    {"exit", "status 3"},
    {"hang", "--timeout"},
    {"hoard", "--max-memory"},
};

START_TEST(a_fault_costs_only_its_job)
{
    if (g_str_equal(faults[_i][0], "hoard")) {
        wl_pool_free(pool);
        pool = wl_pool_new((WlPoolLimits){1, 600, 300}, obey, NULL);
    }
    submit(faults[_i][0], 0);
    submit("next", 0);
    ck_assert_msg(strstr(answer(0), faults[_i][1]), "%s", answer(0));
    ck_assert_str_eq(answer(1), "next");
}
END_TEST

START_TEST(each_stage_has_the_whole_time)
{
    submit("go in stages", 0);
    ck_assert_str_eq(answer(0), "go in stages");
}
END_TEST

START_TEST(heavy_jobs_go_first)
{
    submit("light", 1);
    submit("heavy", 9);
    submit("also light", 1);
    ck_assert_str_eq(answer(0), "heavy");
    ck_assert_str_eq(answer(1), "light");
    ck_assert_str_eq(answer(2), "also light");
}
END_TEST

START_TEST(a_worker_has_a_large_stack)
{
    submit("recurse", 0);
    ck_assert_str_eq(answer(0), "50000");
}
END_TEST

START_TEST(a_worker_stays_and_is_replaced_if_it_dies_idle)
{
    submit("who", 0);
    submit("who", 0);
    ck_assert_str_eq(answer(0), answer(1));

    const pid_t worker = (pid_t)g_ascii_strtoll(answer(0), NULL, 10);
    siginfo_t ended;
    kill(worker, SIGKILL);
    ck_assert_int_eq(waitid(P_PID, worker, &ended, WEXITED | WNOWAIT), 0);
    submit("next", 0);
    ck_assert_str_eq(answer(2), "next");
}
END_TEST

START_TEST(cancelled_jobs_are_never_heard_of)
{
    submit("hang", 0);
    submit("waiting", 0);
    wl_pool_step(pool, -1, FALSE);
    wl_pool_cancel(pool);
    submit("fresh", 0);
    ck_assert_str_eq(answer(0), "fresh");
}
END_TEST

START_TEST(the_wake_descriptor_ends_a_wait)
{
    int bell[2];
    ck_assert_int_eq(pipe(bell), 0);
    submit("hang", 0);
    ck_assert(!wl_pool_step(pool, bell[0], FALSE));
    ck_assert_int_eq(write(bell[1], "", 1), 1);
    ck_assert(wl_pool_step(pool, bell[0], TRUE));
}
END_TEST

Suite *wl_test_suite(void)
{
    Suite *suite = suite_create("pool");
    TCase *tests = tcase_create("pool");
    tcase_add_checked_fixture(tests, open_pool, close_pool);
    tcase_add_loop_test(tests, a_fault_costs_only_its_job, 0, G_N_ELEMENTS(faults));
    tcase_add_test(tests, each_stage_has_the_whole_time);
    tcase_add_test(tests, heavy_jobs_go_first);
    tcase_add_test(tests, a_worker_has_a_large_stack);
    tcase_add_test(tests, a_worker_stays_and_is_replaced_if_it_dies_idle);
    tcase_add_test(tests, cancelled_jobs_are_never_heard_of);
    tcase_add_test(tests, the_wake_descriptor_ends_a_wait);
    suite_add_tcase(suite, tests);
    return suite;
}
