/* Goes through the entries of an archive that libarchive has opened. */
#ifndef HOST_UNPACK_LIBARCHIVE_WALK_H
#define HOST_UNPACK_LIBARCHIVE_WALK_H

#include <archive_entry.h>

#include "unpack/disc.h"
#include "unpack/entries.h"

typedef struct walk {
    stream *in;
    entry_writer *out;
    const disc *medium;           /* not NULL: `in` is its view */
    struct archive *reader;       /* the walk may put another in its place */
    struct archive_entry *header; /* of the entry at hand */
} walk;

/* False if the reader has no entry to give. */
bool walk_begin(walk *self);
void walk_entries(walk *self);

/* Writes the bytes of the entry at hand, or fails it. Gives libarchive's last result. */
int walk_copy_data(walk *self);

/* As that, but it also begins the entry, and leaves it in place if it can. */
int walk_take_data(walk *self, const char *name, uint64_t size);

/* libarchive starts a disc afresh whenever it stands at its first byte, as it does once it has
 * passed over a file that begins there. Call this before the next header. */
void walk_leave_start_of_disc(const walk *self);

#endif
