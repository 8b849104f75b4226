#include "cli/interrupt.h"

#include <errno.h>
#include <glib-unix.h>

static volatile sig_atomic_t caught;
static int bell[2] = {-1, -1};

static void ring(int number)
{
    const int before = errno;
    caught = number;
    if (write(bell[1], "", 1) < 0)
        errno = before;
}

int wl_interrupt_watch(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    if (bell[0] >= 0 || !g_unix_open_pipe(bell, FD_CLOEXEC, NULL))
        return bell[0];
    const struct sigaction action = {.sa_handler = ring, .sa_flags = (int)SA_RESETHAND};
    for (gsize i = 0; i < G_N_ELEMENTS(signals); i++) {
        struct sigaction inherited;
        if (sigaction(signals[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
            sigaction(signals[i], &action, NULL);
    }
    return bell[0];
}

void wl_interrupt_resume(void)
{
    if (caught)
        (void)raise(caught);
}
