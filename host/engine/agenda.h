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

/* What each thread does: it calls agenda_take until that is false. Threads are numbered from 0. */
typedef void agenda_shift(agenda *work, size_t thread, void *context);

/* Works through a scope and all that is added, on the calling thread and up to `threads` - 1 more.
 * It takes the reference. False if the agenda was closed before its end. */
bool agenda_run(scope *first, size_t threads, agenda_shift *shift, void *context);

/* Waits for a file. The caller gets a reference to its scope, and gives it to agenda_done. */
bool agenda_take(agenda *work, scope **within, const entry **file);
void agenda_done(agenda *work, scope *within);

/* Takes the reference. */
void agenda_add(agenda *work, scope *more);

/* No more files are handed out. */
void agenda_close(agenda *work);

#endif
