#include "driver/worker.h"

#include "base/journal.h"
#include "base/thread.h"
#include "base/timer.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    int socket;
    WlServe serve;
    gpointer data;
    gboolean is_early;
} Service;

static gboolean transfer(int socket, void *data, gsize size, gboolean sending)
{
    for (char *at = data; size > 0;) {
        const gssize moved =
            sending ? send(socket, at, size, MSG_NOSIGNAL) : recv(socket, at, size, 0);
        if (moved < 0 && errno == EINTR)
            continue;
        if (moved <= 0)
            return FALSE;
        at += moved;
        size -= moved;
    }
    return TRUE;
}

/* A message is its size, then a variant that boxes it. */
static gboolean send_message(int socket, GVariant *message)
{
    g_autoptr(GVariant) boxed = g_variant_ref_sink(g_variant_new_variant(message));
    gsize size = g_variant_get_size(boxed);
    return transfer(socket, &size, sizeof size, TRUE) &&
           transfer(socket, (void *)g_variant_get_data(boxed), size, TRUE);
}

static GVariant *receive_message(int socket)
{
    gsize size = 0;
    if (!transfer(socket, &size, sizeof size, FALSE))
        return NULL;
    void *data = g_malloc(size);
    g_autoptr(GBytes) bytes = g_bytes_new_take(data, size);
    if (!transfer(socket, data, size, FALSE))
        return NULL;
    g_autoptr(GVariant) boxed = g_variant_new_from_bytes(G_VARIANT_TYPE_VARIANT, bytes, TRUE);
    return g_variant_get_variant(boxed);
}

static int socket_to_parent = -1;

void wl_worker_begin_stage(void)
{
    send_message(socket_to_parent, g_variant_new("()"));
}

static GVariant *serve_request(const Service *service, GVariant *request)
{
    g_auto(WlTimer) timer = wl_timer_start("job");
    return service->serve(service->data, request);
}

static void *serve_requests(void *data)
{
    const Service *service = data;
    if (service->is_early)
        serve_request(service, NULL);
    for (;;) {
        g_autoptr(GVariant) request = receive_message(service->socket);
        if (!request || !send_message(service->socket, serve_request(service, request)))
            return NULL;
    }
}

/* The parent's standard streams may carry a protocol, and it handles signals for its workers. */
static void detach_from_parent(void)
{
    const int null = open("/dev/null", O_RDWR);
    if (null >= 0) {
        dup2(null, STDIN_FILENO);
        dup2(null, STDOUT_FILENO);
        close(null);
    }
    (void)signal(SIGINT, SIG_IGN);
    (void)signal(SIGHUP, SIG_IGN);
    (void)signal(SIGTERM, SIG_DFL);
    (void)signal(SIGXFSZ, SIG_IGN);
    /* A core file would land in the checked tree. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

G_NORETURN static void become_worker(Service *service, pid_t parent)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(EXIT_FAILURE);
    wl_journal_abandon();
    detach_from_parent();
    socket_to_parent = service->socket;
    /* Without this, libclang parses on a thread of its own, with a small stack. */
    g_setenv("LIBCLANG_NOTHREADS", "1", TRUE);

    pthread_t thread;
    const gboolean served =
        wl_thread_start(&thread, serve_requests, service) && pthread_join(thread, NULL) == 0;
    _exit(served ? EXIT_SUCCESS : EXIT_FAILURE);
}

gboolean wl_worker_start(WlWorker *worker, WlServe serve, gpointer data, gboolean is_early)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return FALSE;
    const pid_t parent = getpid();
    *worker = (WlWorker){fork(), ends[0]};
    if (worker->pid == 0) {
        close(ends[0]);
        become_worker(&(Service){ends[1], serve, data, is_early}, parent);
    }
    const int cause = errno;
    close(ends[1]);
    if (worker->pid < 0)
        close(ends[0]);
    errno = cause;
    return worker->pid > 0;
}

int wl_worker_stop(WlWorker *worker)
{
    int status = 0;
    kill(worker->pid, SIGKILL);
    close(worker->socket);
    while (waitpid(worker->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}

gboolean wl_worker_send(const WlWorker *worker, GVariant *request)
{
    return send_message(worker->socket, request);
}

GVariant *wl_worker_receive(const WlWorker *worker)
{
    return receive_message(worker->socket);
}

guint64 wl_worker_megabytes(const WlWorker *worker)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/statm", worker->pid);
    g_autofree char *pages = NULL;
    const char *resident =
        g_file_get_contents(path, &pages, NULL, NULL) ? strchr(pages, ' ') : NULL;
    return resident ? (g_ascii_strtoull(resident, NULL, 10) * sysconf(_SC_PAGESIZE)) >> 20 : 0;
}
