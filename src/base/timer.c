#include "base/timer.h"

#define DOMAIN "warplint-time"

static gint64 cpu_microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * G_USEC_PER_SEC + now.tv_nsec / 1000;
}

WlTimer wl_timer_start(const char *stage)
{
    if (g_log_writer_default_would_drop(G_LOG_LEVEL_DEBUG, DOMAIN))
        return (WlTimer){0};
    return (WlTimer){stage, cpu_microseconds()};
}

/* GLib would write to standard output, which in a worker leads nowhere. */
void wl_timer_stop(const WlTimer *timer)
{
    if (timer->stage)
        g_printerr(DOMAIN ": %s %" G_GINT64_FORMAT " us\n", timer->stage,
                   cpu_microseconds() - timer->start);
}
