/* Gathers an archive's entries, or a file's members, into a packed folder as they arrive. */
#ifndef HOST_INPUT_PACKER_H
#define HOST_INPUT_PACKER_H

#include "input/folder.h"
#include "protocol/reply.h"

/* A zeroed packer is ready. */
typedef struct packer {
    folder packed;
    uint64_t end;         /* of the last whole file in the store */
    uint64_t stated_size; /* of the open file */
    size_t list_bytes;
} packer;

/* What is written to a link is the name of an earlier file, whose bytes it gets in the end. */
bool packer_begin(packer *self, const artifact_head *head, rd_fault *fault);
bool packer_write(packer *self, uint64_t offset, const void *bytes, size_t size, rd_fault *fault);
void packer_end(packer *self);
/* With a cause the file stays in the folder, as one that cannot be opened. */
void packer_abandon(packer *self, const rd_fault *cause);

/* A whole file at once. */
bool packer_add(packer *self, const char *name, const void *bytes, size_t size, rd_fault *fault);

/* Hands over the folder, and makes the packer ready again. */
folder packer_finish(packer *self);

#endif
