#include "driver/pool.h"

#include <errno.h>
#include <poll.h>
#include <sys/wait.h>

#define TICK_MILLISECONDS 50

/* A worker is replaced when it has kept this much, so that a server does not grow. */
#define RETIRE_MEGABYTES 400

typedef struct {
    GVariant *request;
    gsize weight;
    WlJobDone done;
    gpointer data;
    gint64 microseconds;
} Job;

typedef struct {
    WlWorker worker;
    Job *job; /* NULL while idle */
} Seat;

struct WlPool {
    WlPoolLimits limits;
    WlServe serve;
    gpointer data;
    GQueue waiting;
    GPtrArray *seats; /* the one that finished last comes first */
    gint64 last_tick;
};

static void job_free(gpointer data)
{
    Job *job = data;
    g_variant_unref(job->request);
    g_free(job);
}

static void finish(Job *job, GVariant *reply, const char *fault)
{
    if (job->done)
        job->done(job->data, reply, fault);
    job_free(job);
}

/* Returns the worker's wait status. Its job is the caller's to finish. */
static int vacate(WlPool *pool, Seat *seat)
{
    const int status = wl_worker_stop(&seat->worker);
    g_ptr_array_remove(pool->seats, seat);
    g_free(seat);
    return status;
}

WlPool *wl_pool_new(WlPoolLimits limits, WlServe serve, gpointer data)
{
    WlPool *pool = g_new0(WlPool, 1);
    *pool = (WlPool){.limits = limits, .serve = serve, .data = data, .seats = g_ptr_array_new()};
    return pool;
}

void wl_pool_free(WlPool *pool)
{
    if (!pool)
        return;
    wl_pool_cancel(pool);
    while (pool->seats->len > 0) {
        Seat *seat = pool->seats->pdata[0];
        g_clear_pointer(&seat->job, job_free);
        vacate(pool, seat);
    }
    g_ptr_array_unref(pool->seats);
    g_free(pool);
}

void wl_pool_submit(WlPool *pool, GVariant *request, gsize weight, WlJobDone done, gpointer data)
{
    Job *job = g_new(Job, 1);
    *job = (Job){g_variant_ref_sink(request), weight, done, data, 0};
    GList *before = pool->waiting.tail;
    while (before && ((const Job *)before->data)->weight < weight)
        before = before->prev;
    g_queue_insert_after(&pool->waiting, before, job);
}

void wl_pool_cancel(WlPool *pool)
{
    g_queue_clear_full(&pool->waiting, job_free);
    for (guint i = 0; i < pool->seats->len; i++) {
        const Seat *seat = pool->seats->pdata[i];
        if (seat->job)
            seat->job->done = NULL;
    }
}

static Seat *find_idle_seat(WlPool *pool)
{
    for (guint i = 0; i < pool->seats->len; i++) {
        Seat *seat = pool->seats->pdata[i];
        if (!seat->job)
            return seat;
    }
    return NULL;
}

static Seat *add_seat(WlPool *pool)
{
    Seat seat = {0};
    if (pool->seats->len >= pool->limits.workers ||
        !wl_worker_start(&seat.worker, pool->serve, pool->data))
        return NULL;
    if (pool->seats->len == 0)
        pool->last_tick = g_get_monotonic_time();
    g_ptr_array_add(pool->seats, g_memdup2(&seat, sizeof seat));
    return pool->seats->pdata[pool->seats->len - 1];
}

static void start_jobs(WlPool *pool)
{
    while (pool->waiting.head) {
        Seat *idle = find_idle_seat(pool);
        Seat *seat = idle ? idle : add_seat(pool);
        if (!seat && pool->seats->len > 0)
            return;
        Job *job = pool->waiting.head->data;
        if (!seat) {
            g_autofree char *fault = g_strdup_printf("could not start: %s", g_strerror(errno));
            finish(g_queue_pop_head(&pool->waiting), NULL, fault);
        } else if (!wl_worker_send(&seat->worker, job->request) && idle) {
            vacate(pool, seat); /* it died while idle, which is not this job's fault */
        } else {
            seat->job = g_queue_pop_head(&pool->waiting);
        }
    }
}

static char *describe_death(int status)
{
    if (!WIFSIGNALED(status))
        return g_strdup_printf("ended with status %d", WEXITSTATUS(status));
    if (WTERMSIG(status) == SIGKILL)
        return g_strdup("was killed, perhaps for lack of memory; try a lower -j");
    return g_strdup_printf("crashed (%s)", g_strsignal(WTERMSIG(status)));
}

static void take_reply(WlPool *pool, Seat *seat)
{
    Job *job = g_steal_pointer(&seat->job);
    g_autoptr(GVariant) reply = wl_worker_receive(&seat->worker);
    g_autofree char *fault = NULL;
    if (!reply) {
        fault = describe_death(vacate(pool, seat));
    } else if (wl_worker_megabytes(&seat->worker) >
               MIN(RETIRE_MEGABYTES, pool->limits.memory_megabytes / 2)) {
        vacate(pool, seat);
    } else {
        g_ptr_array_remove(pool->seats, seat);
        g_ptr_array_insert(pool->seats, 0, seat);
    }
    finish(job, reply, fault);
}

static char *describe_excess(const WlPool *pool, const Seat *seat)
{
    if (seat->job->microseconds > (gint64)pool->limits.timeout_seconds * G_USEC_PER_SEC)
        return g_strdup_printf("took more than %u s; raise --timeout, or exclude the file",
                               pool->limits.timeout_seconds);
    if (wl_worker_megabytes(&seat->worker) > pool->limits.memory_megabytes)
        return g_strdup_printf("needed more than %u MB; raise --max-memory, or exclude the file",
                               pool->limits.memory_megabytes);
    return NULL;
}

static void enforce_limits(WlPool *pool)
{
    const gint64 now = g_get_monotonic_time();
    if (now - pool->last_tick < TICK_MILLISECONDS * 1000)
        return;
    /* A long gap means that we were suspended, or had no run, and is not held against a job. */
    const gint64 elapsed = MIN(now - pool->last_tick, G_USEC_PER_SEC / 4);
    pool->last_tick = now;
    for (guint i = pool->seats->len; i-- > 0;) {
        Seat *seat = pool->seats->pdata[i];
        Job *job = seat->job;
        if (!job)
            continue;
        job->microseconds += elapsed;
        g_autofree char *fault = describe_excess(pool, seat);
        if (fault) {
            vacate(pool, seat);
            finish(job, NULL, fault);
        }
    }
}

gboolean wl_pool_step(WlPool *pool, int wake, gboolean block)
{
    start_jobs(pool);
    const guint count = pool->seats->len;
    struct pollfd *watched = g_new0(struct pollfd, count + 1);
    for (guint i = 0; i < count; i++) {
        const Seat *seat = pool->seats->pdata[i];
        watched[i] = (struct pollfd){.fd = seat->job ? seat->worker.socket : -1, .events = POLLIN};
    }
    watched[count] = (struct pollfd){.fd = wake, .events = POLLIN};
    poll(watched, count + 1, block ? TICK_MILLISECONDS : 0);

    for (guint i = count; i-- > 0;) {
        if (watched[i].revents) {
            take_reply(pool, pool->seats->pdata[i]);
            break;
        }
    }
    enforce_limits(pool);
    const gboolean woken = watched[count].revents != 0;
    g_free(watched);
    return woken;
}
