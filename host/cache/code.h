/* The code that makes results. Its bytes stand for its version, so that no change is forgotten. */
#ifndef HOST_CACHE_CODE_H
#define HOST_CACHE_CODE_H

#include "cache/digest.h"
#include "pool/pool.h"

/* Of the worker programs and the plugins. `home` is the cache's folder. */
bool code_digest(digest *code, const pool *workers, int home, rd_fault *fault);

#endif
