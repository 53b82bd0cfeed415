/* The files that one job can read: its input, and the companions that it asks for by name. */
#ifndef HOST_INPUT_COMPANIONS_H
#define HOST_INPUT_COMPANIONS_H

#include "input/folder.h"
#include "protocol/port.h"

typedef struct companion {
    const entry *listed;
    input bytes;
} companion;

/* Zero all but the first three. */
typedef struct companions {
    const input *subject;
    folder *home;     /* NULL: it has no neighbours */
    const char *name; /* the subject's, within its home */

    size_t count;
    companion found[COMPANIONS_MAX];
    rd_fault read_fault; /* why a read failed */
} companions;

job_files companions_files(companions *self);

/* Closes those found so far. The set can be used again. */
void companions_close(companions *self);

#endif
