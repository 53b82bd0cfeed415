/* What earlier runs have left in an output folder: the lines of its manifests, shards' too. */
#ifndef HOST_OUTPUT_RESULTS_H
#define HOST_OUTPUT_RESULTS_H

#include "output/manifest.h"

typedef struct results {
    int base;         /* where their paths start; borrowed */
    buffer manifests; /* strings: their paths, the oldest first */
    json_t *places;   /* for each path, the number of the last line that has it */
    json_t *inputs;   /* what shows the games of lines that name none: see output/old_games.h */
} results;

/* False stops the walk, and sets the fault. The line is borrowed. */
typedef bool result_visitor(void *context, json_t *line, rd_fault *fault);

/* Fails if there is no manifest, or a line is not one of ours. Close it either way. */
bool results_open(results *self, const char *folder, rd_fault *fault);
/* The same for the manifest of a run that is not split, alone. */
bool results_open_unsplit(results *self, int root, rd_fault *fault);
void results_close(results *self);

/* Each path comes once, as its latest line, which has `path` and `game` for certain. */
bool results_walk(const results *self, result_visitor *visit, void *context, rd_fault *fault);

/* Whether an artifact of this line is a file with a line of its own. */
bool results_is_member(const results *self, const json_t *line, const char *artifact);

#endif
