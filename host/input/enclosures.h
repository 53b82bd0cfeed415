/* What a caller brings in memory: a file, and the companions that lie beside it. */
#ifndef HOST_INPUT_ENCLOSURES_H
#define HOST_INPUT_ENCLOSURES_H

#include "input/packer.h"
#include "input/region.h"

/* A copy of the file, as a descriptor for a run's standard input. -1 on failure. */
int enclosed_file_open(const void *bytes, size_t size, rd_fault *fault);

/* Its companions. A zeroed one has none. It must not be moved once it is finished. */
typedef struct enclosures {
    packer incoming;
    folder files;
    region neighbours; /* where to find them, once it is finished */
} enclosures;

/* A name with folders in it is wrong usage. */
bool enclosures_check_name(const char *name, rd_fault *fault);

/* Copies a companion, if its name passes that check. */
bool enclosures_add(enclosures *self, const char *name, const void *bytes, size_t size,
                    rd_fault *fault);

/* Takes the name of the file that they came with, or NULL, and its descriptor, which must last. */
bool enclosures_finish(enclosures *self, const char *name, int file, rd_fault *fault);

void enclosures_free(enclosures *self);

#endif
