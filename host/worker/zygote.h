/* The process that loads what workers need, never sees input, and forks them on demand. */
#ifndef HOST_WORKER_ZYGOTE_H
#define HOST_WORKER_ZYGOTE_H

#include "sandbox/filters.h"
#include "worker/serve.h"

typedef struct worker_program {
    /* Does whatever needs the file system, before the sandbox closes. */
    bool (*prepare)(rd_fault *fault);
    /* Takes a vetted plugin. May be NULL. */
    bool (*load)(int file, rd_fault *fault);
    job_function *run;
    const struct sock_fprog *filter;
} worker_program;

/* Takes orders on CHANNEL_FD until that is closed. */
int zygote_main(int argc, char **argv, const worker_program *program);

#endif
