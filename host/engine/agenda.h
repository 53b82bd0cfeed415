/* The files that are still to be done, and the threads that do them.
 *
 * Scopes form a stack, so what was unpacked last is finished first and few archives are open at
 * once. A thread is started only when a file is waiting for it. */
#ifndef HOST_ENGINE_AGENDA_H
#define HOST_ENGINE_AGENDA_H

#include <pthread.h>

#include "engine/scope.h"

enum { LANES_MAX = 256 };

typedef struct agenda agenda;

/* Some files of a scope that follow each other, with a reference to it. */
typedef struct stretch {
    scope *within;
    size_t next, end;
} stretch;

/* What each thread does: it calls agenda_take until that is false. Threads are numbered from 0. */
typedef void agenda_shift(agenda *work, size_t thread, void *context);

/* Works through a scope and all that is added, on the calling thread and up to `threads` - 1 more.
 * It takes the reference. False if the agenda was closed before its end. A fault says that memory
 * ran out. */
bool agenda_run(scope *first, size_t threads, agenda_shift *shift, void *context, rd_fault *fault);

/* Waits for one file, and takes up to so many if that leaves the other threads their share. */
bool agenda_take(agenda *work, size_t most, stretch *taken);

/* Gives back all but the next few files. */
void agenda_keep_only(agenda *work, stretch *taken, size_t count);

/* Gives back the files that were not done. It takes the reference to what the last one held, which
 * may be NULL. */
void agenda_done(agenda *work, stretch *taken, scope *inner);

/* No more files are handed out. */
void agenda_close(agenda *work);

#endif
