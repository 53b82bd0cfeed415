/* The files that one job can read: its input, and the companions that it asks for. */
#ifndef HOST_INPUT_COMPANIONS_H
#define HOST_INPUT_COMPANIONS_H

#include "input/search.h"
#include "protocol/reply.h"

typedef struct companion {
    char *name; /* as the manifest lists it */
    input bytes;
    spill unpacked; /* of one that came out of a container, unless its region keeps it */
} companion;

/* Zero what follows `base`. */
typedef struct companions {
    const input *subject;
    const standpoint *place;
    const scout *opener;  /* may be NULL */
    const char *options;  /* the request's, if they may name files; else NULL */
    const own_files *own; /* may be NULL */
    int base;             /* where their relative paths start */

    size_t count;
    uint64_t size; /* of all that were found */
    companion found[COMPANIONS_MAX];
    rd_fault read_fault; /* why a read failed */
    rd_fault open_fault; /* why the job was denied a companion that is there, or may be */
} companions;

job_files companions_files(companions *self);

/* A job takes a companion that cannot be opened for absent. This puts its finished reply right. */
void companions_amend(const companions *self, reply *answer);

/* Closes all but the first few that were found. The set can be used again. */
void companions_keep(companions *self, size_t count);

static inline void companions_close(companions *self) {
    companions_keep(self, 0);
}

#endif
