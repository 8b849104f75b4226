/* The CPU time of each stage, for the benchmark and for reports of slow files. It is shown by
 * G_MESSAGES_DEBUG=warplint-time. */
#pragma once

#include <glib.h>

typedef struct {
    const char *stage; /* NULL if nobody listens */
    gint64 start;
} WlTimer;

/* Declare the result with g_auto(WlTimer), and the stage lasts until the end of the scope. */
WlTimer wl_timer_start(const char *stage);
void wl_timer_stop(const WlTimer *timer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WlTimer, wl_timer_stop)
