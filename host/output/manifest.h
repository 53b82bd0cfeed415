/* The manifest file: a JSON line for every file that a run meets. */
#ifndef HOST_OUTPUT_MANIFEST_H
#define HOST_OUTPUT_MANIFEST_H

#include <retrodec/abi.h>
#include <retrodec/text.h>

#include "output/json.h"

#define MANIFEST_NAME "manifest.jsonl"
#define MANIFESTS_PATTERN "manifest*.jsonl"
#define GALLERY_NAME "index.html"

/* For one thread at a time. */
typedef struct manifest {
    int file;
    uint64_t size;
} manifest;

/* Shard 0 is a run that is not split. */
rd_text manifest_name(uint32_t shard);

/* Starts it afresh. */
bool manifest_create(manifest *self, int root, const char *name, uint32_t shard, rd_fault *fault);

/* A line goes out in one write, and is taken back if it does not fit: the file never ends in half
 * a line, however the run ends. */
bool manifest_add(manifest *self, const json_t *line, rd_fault *fault);
/* The same for what json_line_append has made, which takes longer than writing it. */
bool manifest_add_text(manifest *self, const buffer *line, rd_fault *fault);

bool manifest_close(manifest *self, rd_fault *fault);

/* Whether a run keeps this name at the top of its output for itself. */
bool manifest_reserves(const char *name);

#endif
