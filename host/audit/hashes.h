/* What DATs know a dump by. */
#ifndef HOST_AUDIT_HASHES_H
#define HOST_AUDIT_HASHES_H

#include <nettle/sha1.h>
#include <retrodec/abi.h>
#include <stdatomic.h>

#include "input/input.h"
#include "protocol/dat_records.h"
#include "protocol/reply.h"

typedef struct hashes {
    uint64_t size;
    uint32_t crc;
    uint8_t sha1[DAT_SHA1_SIZE];
} hashes;

typedef struct hasher {
    uint64_t size;
    uint32_t crc;
    struct sha1_ctx sha1;
} hasher;

/* What a format has said of its image. Zeroed, it has said nothing, and the image has no bytes. */
typedef struct plain_image {
    rd_image_place place;
    hashes result; /* unless it has a place: then only after hashes_of_input */

    bool is_place; /* this and the rest are of the open artifact */
    rd_image_place partial_place;
    hasher partial;
} plain_image;

/* Takes what a job of TASK_IMAGE writes. */
artifact_sink image_sink(plain_image *self);

/* Hashes a file and, in the same pass, an image that is a smaller part of it. False, with errno, if
 * it cannot be read to its end or the run is cancelled. */
bool hashes_of_input(hashes *file, plain_image *image, const input *bytes,
                     const atomic_bool *cancelled);

#endif
