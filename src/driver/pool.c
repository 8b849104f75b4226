#include "driver/pool.h"

#include "base/journal.h"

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
    gint64 microseconds; /* of its present stage */
} Job;

typedef struct {
    WlWorker worker;
    Job *job; /* NULL while idle */
} Slot;

struct WlPool {
    WlPoolLimits limits;
    WlServe serve;
    gpointer data;
    GQueue waiting;
    GPtrArray *slots; /* the one that finished last comes first */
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
    if (fault)
        wl_journal_abandon();
    if (job->done)
        job->done(job->data, reply, fault);
    job_free(job);
}

/* Returns the worker's wait status. Its job is the caller's to finish. */
static int stop_worker(WlPool *pool, Slot *slot)
{
    const int status = wl_worker_stop(&slot->worker);
    g_ptr_array_remove(pool->slots, slot);
    g_free(slot);
    return status;
}

WlPool *wl_pool_new(WlPoolLimits limits, WlServe serve, gpointer data)
{
    WlPool *pool = g_new0(WlPool, 1);
    *pool = (WlPool){.limits = limits, .serve = serve, .data = data, .slots = g_ptr_array_new()};
    return pool;
}

static void discard_worker(WlPool *pool, Slot *slot)
{
    g_clear_pointer(&slot->job, job_free);
    stop_worker(pool, slot);
}

static gint compare_data(gconstpointer job, gconstpointer data)
{
    return ((const Job *)job)->data != data;
}

void wl_pool_abort(WlPool *pool, gconstpointer data)
{
    GList *waiting = g_queue_find_custom(&pool->waiting, data, compare_data);
    if (waiting) {
        job_free(waiting->data);
        g_queue_delete_link(&pool->waiting, waiting);
    }
    for (guint i = pool->slots->len; i-- > 0;) {
        Slot *slot = pool->slots->pdata[i];
        if (slot->job && slot->job->data == data)
            discard_worker(pool, slot);
    }
}

void wl_pool_free(WlPool *pool)
{
    if (!pool)
        return;
    wl_pool_cancel(pool);
    while (pool->slots->len > 0)
        discard_worker(pool, pool->slots->pdata[0]);
    g_ptr_array_unref(pool->slots);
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

guint wl_pool_idle_workers(const WlPool *pool)
{
    guint jobs = pool->waiting.length;
    for (guint i = 0; i < pool->slots->len; i++)
        jobs += ((const Slot *)pool->slots->pdata[i])->job != NULL;
    return pool->limits.workers - MIN(jobs, pool->limits.workers);
}

void wl_pool_cancel(WlPool *pool)
{
    g_queue_clear_full(&pool->waiting, job_free);
    for (guint i = 0; i < pool->slots->len; i++) {
        const Slot *slot = pool->slots->pdata[i];
        if (slot->job)
            slot->job->done = NULL;
    }
}

static Slot *find_idle_slot(WlPool *pool)
{
    for (guint i = 0; i < pool->slots->len; i++) {
        Slot *slot = pool->slots->pdata[i];
        if (!slot->job)
            return slot;
    }
    return NULL;
}

static Slot *add_slot(WlPool *pool, gboolean is_early)
{
    Slot slot = {0};
    if (pool->slots->len >= pool->limits.workers ||
        !wl_worker_start(&slot.worker, pool->serve, pool->data, is_early))
        return NULL;
    if (pool->slots->len == 0)
        pool->last_tick = g_get_monotonic_time();
    g_ptr_array_add(pool->slots, g_memdup2(&slot, sizeof slot));
    return pool->slots->pdata[pool->slots->len - 1];
}

void wl_pool_start_early(WlPool *pool)
{
    if (pool->slots->len == 0)
        add_slot(pool, TRUE);
}

static void start_jobs(WlPool *pool)
{
    while (pool->waiting.head) {
        Slot *idle = find_idle_slot(pool);
        Slot *slot = idle ? idle : add_slot(pool, FALSE);
        if (!slot && pool->slots->len > 0)
            return;
        Job *job = pool->waiting.head->data;
        if (!slot) {
            g_autofree char *fault = g_strdup_printf("could not start: %s", g_strerror(errno));
            finish(g_queue_pop_head(&pool->waiting), NULL, fault);
        } else if (!wl_worker_send(&slot->worker, job->request) && idle) {
            stop_worker(pool, slot); /* it died while idle, which is not this job's fault */
        } else {
            slot->job = g_queue_pop_head(&pool->waiting);
        }
    }
}

static char *describe_death(int status)
{
    if (!WIFSIGNALED(status))
        return g_strdup_printf("ended with status %d", WEXITSTATUS(status));
    if (WTERMSIG(status) == SIGKILL)
        return g_strdup("was killed, perhaps for lack of memory; try a lower -j");
    return g_strdup_printf(WL_CRASHED " (%s)", g_strsignal(WTERMSIG(status)));
}

static void take_reply(WlPool *pool, Slot *slot)
{
    g_assert(slot->job);
    g_autoptr(GVariant) reply = wl_worker_receive(&slot->worker);
    if (reply && g_variant_is_of_type(reply, WL_NEW_STAGE)) {
        slot->job->microseconds = 0;
        return;
    }
    Job *job = g_steal_pointer(&slot->job);
    g_autofree char *fault = NULL;
    if (!reply) {
        fault = describe_death(stop_worker(pool, slot));
    } else if (wl_worker_megabytes(&slot->worker) >
               MIN(RETIRE_MEGABYTES, pool->limits.memory_megabytes / 2)) {
        stop_worker(pool, slot);
    } else {
        g_ptr_array_remove(pool->slots, slot);
        g_ptr_array_insert(pool->slots, 0, slot);
    }
    finish(job, reply, fault);
}

static char *describe_excess(const WlPool *pool, const Slot *slot)
{
    if (slot->job->microseconds > (gint64)pool->limits.timeout_seconds * G_USEC_PER_SEC)
        return g_strdup_printf("took more than %u s; raise --timeout, or exclude the file",
                               pool->limits.timeout_seconds);
    if (wl_worker_megabytes(&slot->worker) > pool->limits.memory_megabytes)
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
    for (guint i = pool->slots->len; i-- > 0;) {
        Slot *slot = pool->slots->pdata[i];
        Job *job = slot->job;
        if (!job)
            continue;
        job->microseconds += elapsed;
        g_autofree char *fault = describe_excess(pool, slot);
        if (fault) {
            stop_worker(pool, slot);
            finish(job, NULL, fault);
        }
    }
}

gboolean wl_pool_step(WlPool *pool, int wake, gboolean block)
{
    start_jobs(pool);
    const guint count = pool->slots->len;
    struct pollfd *watched = g_new0(struct pollfd, count + 1);
    for (guint i = 0; i < count; i++) {
        const Slot *slot = pool->slots->pdata[i];
        watched[i] = (struct pollfd){.fd = slot->job ? slot->worker.socket : -1, .events = POLLIN};
    }
    watched[count] = (struct pollfd){.fd = wake, .events = POLLIN};
    poll(watched, count + 1, block ? TICK_MILLISECONDS : 0);

    for (guint i = count; i-- > 0;) {
        if (watched[i].revents) {
            take_reply(pool, pool->slots->pdata[i]);
            break;
        }
    }
    enforce_limits(pool);
    const gboolean woken = watched[count].revents != 0;
    g_free(watched);
    return woken;
}
