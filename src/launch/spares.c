#include "launch/spares.h"

enum {
    MOST_BYTES = 24 << 20,
    MOST_SPARES = 256
};

struct WlSpares {
    GQueue executions; /* the newest first */
    gsize bytes;
};

static gsize bytes_of(const WlExecution *execution)
{
    return execution->machine->terms->arena.used + execution->event_count * sizeof(WlEvent);
}

WlSpares *wl_spares_new(void)
{
    return g_new0(WlSpares, 1);
}

void wl_spares_free(WlSpares *spares)
{
    g_queue_clear_full(&spares->executions, (GDestroyNotify)wl_execution_free);
    g_free(spares);
}

static WlExecution *remove_link(WlSpares *spares, GList *link)
{
    WlExecution *execution = link->data;
    g_queue_delete_link(&spares->executions, link);
    spares->bytes -= bytes_of(execution);
    return execution;
}

void wl_spares_add(WlSpares *spares, WlExecution *execution)
{
    g_queue_push_head(&spares->executions, execution);
    spares->bytes += bytes_of(execution);
    while (spares->bytes > MOST_BYTES || spares->executions.length > MOST_SPARES)
        wl_execution_free(remove_link(spares, spares->executions.tail));
}

WlExecution *wl_spares_take(WlSpares *spares, guint64 likeness)
{
    for (GList *link = spares->executions.head; link; link = link->next)
        if (((const WlExecution *)link->data)->likeness == likeness)
            return remove_link(spares, link);
    return NULL;
}
