/* The closing summary of a run, made from its manifest lines. */
#ifndef HOST_CLI_SUMMARY_H
#define HOST_CLI_SUMMARY_H

#include "cli/leftovers.h"
#include "engine/settings.h"

typedef struct summary {
    double start;
    uint64_t files, bytes, cached, artifacts, lacking_companions, with_unread;
    uint64_t leftovers[LEFTOVER_KINDS];
    json_t *formats;    /* for each, a count by status */
    json_t *statuses;   /* a count for each */
    json_t *extensions; /* of unknown data, a count for each */
    json_t *options;    /* of the keys that were used, a count for each */
} summary;

void summary_start(summary *self);
void summary_add(summary *self, const json_t *line);
void summary_print(const summary *self, const run_settings *settings, bool has_gallery);
void summary_free(summary *self);

#endif
