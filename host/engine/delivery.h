/* Takes one file's artifacts where they belong: into the output folder, and those that are to be
 * decoded in turn also into a packed folder. All count against the totals of the file on disk. */
#ifndef HOST_ENGINE_DELIVERY_H
#define HOST_ENGINE_DELIVERY_H

#include <jansson.h>

#include "engine/picture_notes.h"
#include "engine/scope.h"
#include "input/packer.h"
#include "output/tree.h"
#include "protocol/reply.h"

/* Zero what follows `keeps_members`. */
typedef struct delivery {
    tree_writer *tree; /* NULL: nothing is written */
    const char *folder;
    const limits *limits;
    tally *totals;
    bool is_nested; /* the file came out of another */
    bool keeps_members;

    json_t *artifacts; /* names */
    picture_notes pictures;
    bool has_members;
    packer inner;

    artifact_shape shape; /* this and the rest are of the open artifact */
    char name[RD_TEXT_MAX];
    bool is_written, is_packed;
} delivery;

artifact_sink delivery_sink(delivery *self);

/* Hands over what is to be decoded in turn. False if its hard links, which count as copies, pass
 * the limit of output. */
bool delivery_finish(delivery *self, folder *packed, rd_fault *fault);
void delivery_free(delivery *self);

#endif
