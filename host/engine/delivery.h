/* Takes one file's artifacts where they belong: into the outlet, and those that are to be
 * decoded in turn also into a packed folder. All count against the totals of the file on disk. */
#ifndef HOST_ENGINE_DELIVERY_H
#define HOST_ENGINE_DELIVERY_H

#include <jansson.h>

#include "engine/outlet.h"
#include "engine/picture_notes.h"
#include "engine/scope.h"
#include "engine/selection.h"
#include "input/packer.h"
#include "protocol/reply.h"

/* Zero what follows `keeps_members`. */
typedef struct delivery {
    outlet *target; /* NULL: nothing is written */
    const char *folder;
    const char *path; /* of the file, in the manifest */
    const selection *wanted;
    const limits *limits;
    tally *totals;
    const uint64_t *companion_size; /* of those that the file has opened so far */
    const input *subject;           /* the file */
    uint32_t depth;                 /* of the file */
    bool keeps_members;

    json_t *artifacts; /* names */
    picture_notes pictures;
    bool has_members;
    packer inner;
    rd_fault fatal; /* why the run cannot go on */

    artifact_shape shape; /* this and the rest are of the open artifact */
    char name[RD_TEXT_MAX];
    bool is_written, is_packed;
} delivery;

artifact_sink delivery_sink(delivery *self);

/* Whether entries may stay where they lie in the file. A small one is not worth a descriptor. */
bool delivery_takes_extents(const delivery *self);

/* What the limits of the totals grow with: the file on disk and its companions. */
uint64_t delivery_input_size(const delivery *self);

/* Each is false, with the cause, once the file on disk has passed such a limit. */
bool delivery_may_unpack(const delivery *self, rd_fault *fault);
bool delivery_may_write(const delivery *self, rd_fault *fault);

/* Hands over what is to be decoded in turn. Hard links count as copies: those that pass the limit
 * of output cannot be opened, and make it false. */
bool delivery_finish(delivery *self, folder *packed, rd_fault *fault);
void delivery_free(delivery *self);

#endif
