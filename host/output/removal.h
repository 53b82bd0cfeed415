/* Takes an artifact out of the output folder again. */
#ifndef HOST_OUTPUT_REMOVAL_H
#define HOST_OUTPUT_REMOVAL_H

#include <retrodec/abi.h>

/* Removes a regular file, and the folders that this leaves empty. Anything else is left alone, and
 * is no fault: a path that has a link, `.`, `..` or an empty part in it, or leads to nothing. */
bool remove_artifact(int root, const char *path, rd_fault *fault);

#endif
