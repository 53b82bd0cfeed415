/* Where one thread's artifacts go: into the output folder, or to a program that keeps them. */
#ifndef HOST_ENGINE_OUTLET_H
#define HOST_ENGINE_OUTLET_H

#include "output/tree.h"
#include "protocol/reply.h"

typedef struct outlet {
    tree_writer *tree; /* NULL: they go to the sink */
    artifact_sink sink;
    char name[PATH_MAX]; /* of the sink's last artifact */
} outlet;

bool outlet_begin(outlet *self, const char *folder, const artifact_head *head, rd_fault *fault);
bool outlet_write(outlet *self, uint64_t offset, const uint8_t *bytes, size_t size,
                  rd_fault *fault);
bool outlet_end(outlet *self, rd_fault *fault);
void outlet_abandon(outlet *self);

/* The name that the last artifact is kept under. */
const char *outlet_name(const outlet *self);

/* Whether its last failure was such that other files would fare no better. It may be NULL. */
bool outlet_is_stuck(const outlet *self);

#endif
