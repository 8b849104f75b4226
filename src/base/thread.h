/* Threads for the parser and the interpreter, which recurse as deep as the source nests. */
#pragma once

#include <glib.h>
#include <pthread.h>

/* The caller joins it. Unlike a GThread, it has a large stack. */
gboolean wl_thread_start(pthread_t *thread, void *(*run)(void *data), void *data);
