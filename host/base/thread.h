#ifndef HOST_BASE_THREAD_H
#define HOST_BASE_THREAD_H

#include <pthread.h>
#include <stdbool.h>

/* Starts a thread that takes none of the program's signals. Its stack is small, since the usual
 * 8 MiB of every thread would count against `ulimit -v`. */
bool thread_start(pthread_t *thread, void *(*run)(void *context), void *context);

#endif
