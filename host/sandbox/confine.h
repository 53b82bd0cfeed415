/* Takes rights away from the calling process, for good. */
#ifndef HOST_SANDBOX_CONFINE_H
#define HOST_SANDBOX_CONFINE_H

#include <retrodec/abi.h>

#include "sandbox/filters.h"

/* Leaves what it takes to load plugins from memory and to fork: no privileges, no file system
 * (where the kernel has Landlock) and a short list of system calls. */
bool confine_zygote(rd_fault *fault);

/* Leaves computing, memory up to a bound, and the channel. At any other system call the process
 * puts the call's name in `last_words`, RD_ID_MAX bytes, and exits with EXIT_FORBIDDEN_CALL. */
bool confine_worker(const struct sock_fprog *filter, uint64_t memory, char *last_words);

#endif
