/* Reads back a manifest that lies in the output folder. Anybody may have written it. */
#ifndef HOST_OUTPUT_MANIFEST_LINES_H
#define HOST_OUTPUT_MANIFEST_LINES_H

#include <jansson.h>
#include <retrodec/abi.h>

/* The line is an object, and `path` its path. False, with a fault, ends the reading. */
typedef bool line_taker(void *context, const char *path, json_t *line, rd_fault *fault);

/* A file that is absent has no lines, and a link is refused. What is no object with a path is
 * passed over. */
bool manifest_read(int root, const char *name, line_taker *take, void *context, rd_fault *fault);

/* The same, but that what is neither blank nor such an object is a fault. */
bool manifest_read_strictly(int root, const char *name, line_taker *take, void *context,
                            rd_fault *fault);

#endif
