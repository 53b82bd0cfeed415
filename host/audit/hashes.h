/* What DATs know a dump by. */
#ifndef HOST_AUDIT_HASHES_H
#define HOST_AUDIT_HASHES_H

#include <nettle/sha1.h>
#include <stdatomic.h>

#include "input/input.h"
#include "protocol/dat_records.h"
#include "protocol/reply.h"

typedef struct hashes {
    uint64_t size;
    uint32_t crc;
    uint8_t sha1[DAT_SHA1_SIZE];
} hashes;

/* False, with errno, if it cannot be read to its end or the run is cancelled. */
bool hashes_of_input(hashes *result, const input *bytes, const atomic_bool *cancelled);

/* Zero it. `result` stays that of no bytes until an artifact has ended whole. */
typedef struct hasher {
    hashes result;
    uint64_t size;
    uint32_t crc;
    struct sha1_ctx sha1;
} hasher;

/* Hashes what a job of TASK_IMAGE writes. */
artifact_sink hasher_sink(hasher *self);

#endif
