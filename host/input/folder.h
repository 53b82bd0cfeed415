/* Files that lie together, and so can be each other's companions: a folder on disk, or what was
 * unpacked from one file. Once it is listed a folder does not change, so threads can share it. */
#ifndef HOST_INPUT_FOLDER_H
#define HOST_INPUT_FOLDER_H

#include "input/listing.h"
#include "input/own_files.h"
#include "input/spill.h"

/* A zeroed folder is a packed one without files. */
typedef struct folder {
    listing files;
    spill store;    /* the bytes of packed files */
    input *archive; /* NULL, or what holds the packed files that lie in place */
    store_id views; /* of those */

    char *path; /* NULL if it is packed; empty for `base` itself */
    int base;
    bool is_listed;
    rd_fault listing_fault;
} folder;

/* It is not read until its files are asked for. */
bool folder_on_disk(folder *self, int base, const char *path, rd_fault *fault);

/* Lets the packed files that lie in place be read from their archive. One that is `lasting`
 * outlives the folder. Any other must be in a file, and the folder then takes a descriptor for it.
 */
bool folder_keep_archive(folder *self, const input *archive, bool is_lasting, rd_fault *fault);

void folder_free(folder *self);

/* NULL if it cannot be listed. */
const listing *folder_files(folder *self, rd_fault *fault);

/* Whether a file of it is one that the run must leave alone. */
bool folder_holds_own(const folder *self, const entry *file, const own_files *own);

bool folder_open(const folder *self, const entry *file, input *opened, rd_fault *fault);

#endif
