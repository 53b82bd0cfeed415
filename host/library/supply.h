/* The files that a caller supplies to one job: its input, and companions through a callback. */
#ifndef HOST_LIBRARY_SUPPLY_H
#define HOST_LIBRARY_SUPPLY_H

#include <retrodec.h>

#include "input/lone_file.h"

typedef struct supplied_file {
    char name[RD_TEXT_MAX]; /* of a companion, as it was asked for */
    input bytes;
    spill drained; /* what a pipe gave */
} supplied_file;

/* Zero all but the first two. */
typedef struct supply {
    const retrodec_request *request;
    const atomic_bool *cancelled;

    lone_file on_disk; /* the input, if it is a path and the companions are those beside it */
    bool is_on_disk;
    size_t count;
    uint64_t companion_size;
    supplied_file files[1 + COMPANIONS_MAX]; /* otherwise: the input, then the companions */
    rd_fault fault;                          /* why one of those could not be opened or read */
} supply;

/* Gives the input's size. Close the supply even if this fails. */
bool supply_open(supply *self, const retrodec_input *given, uint64_t *size, rd_fault *fault);

job_files supply_files(supply *self);

/* Where the bytes of the companions that the job has opened are counted. */
const uint64_t *supply_companion_size(const supply *self);

/* Why the job did not get a file's bytes, if it did not. */
const rd_fault *supply_fault(const supply *self);

void supply_close(supply *self);

#endif
