/* Finds the folder that holds the worker programs and the plugins. */
#ifndef HOST_POOL_HELPERS_H
#define HOST_POOL_HELPERS_H

#include <limits.h>
#include <retrodec/abi.h>

#define DECODER_PROGRAM "retrodec-worker"
#define ARCHIVE_PROGRAM "retrodec-unpack"
#define DAT_PROGRAM "retrodec-dat"
#define MUSIC_PROGRAM "retrodec-music"

/* Looks beside the library or the program that holds this code, so that a tree can be moved, and
 * then where the project was configured to be installed. */
bool helpers_find(char folder[PATH_MAX], rd_fault *fault);

#endif
