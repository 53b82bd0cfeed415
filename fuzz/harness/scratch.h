/* A temporary folder, for the targets whose code reads files. */
#ifndef FUZZ_HARNESS_SCRATCH_H
#define FUZZ_HARNESS_SCRATCH_H

#include <retrodec/bytes.h>
#include <retrodec/text.h>

typedef struct scratch {
    rd_text path;
    int folder;
} scratch;

scratch scratch_make(void);

/* Makes a folder in it, and opens that. */
int scratch_add_folder(const scratch *self, const char *path);
void scratch_add_file(int folder, const char *name, rd_span bytes);

/* Removes it, with all that it holds. */
void scratch_remove(scratch *self);

#endif
