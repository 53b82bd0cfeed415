/* A file that is written under a hidden name, and takes its own in one step once it is whole.
 *
 * The hidden name is the same in every run, so a killed run's draft goes when its file is next
 * written. The lock in output/lock.h keeps two runs from using one at once. */
#ifndef HOST_OUTPUT_DRAFT_H
#define HOST_OUTPUT_DRAFT_H

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

#define DRAFT_PATTERN ".*.retrodec-draft*"

/* On failure errno says why. */
typedef struct draft {
    int folder; /* borrowed */
    int file;
    char name[NAME_MAX + 1];
    char hidden_name[NAME_MAX + 1];
} draft;

/* Shard 0 is a run that is not split. */
bool draft_begin(draft *self, int folder, const char *name, uint32_t shard);

/* Closes it and gives it its name. What had that name is not written to, so its other links keep
 * their bytes. A failure discards the draft. */
bool draft_finish(draft *self);

/* The same, but it stays open, for a file that is whole after every write. */
bool draft_publish(draft *self);

/* errno is left as it was. */
void draft_discard(draft *self);

#endif
