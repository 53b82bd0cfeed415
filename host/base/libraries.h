/* Tells one set of shared libraries from another, since their versions can change a result. */
#ifndef HOST_BASE_LIBRARIES_H
#define HOST_BASE_LIBRARIES_H

#include <stdint.h>

/* Of all that this process has loaded. Never 0. It needs the file system, but reads no file. */
uint64_t libraries_fingerprint(void);

/* The path of the one with this number, from 0, or NULL after the last. It makes no system call. */
const char *libraries_path(uint32_t number);

#endif
