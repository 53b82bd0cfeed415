/* Sets up the workers and the cache that the command line asks for. */
#ifndef HOST_CLI_SESSION_H
#define HOST_CLI_SESSION_H

#include "cli/arguments.h"
#include "engine/run.h"

/* A plugin that is refused, or a cache that cannot be used, only earns a warning. */
bool session_open(crew *team, const arguments *given, bool wants_cache, rd_fault *fault);
/* After a run: says what would have made it much faster. */
void session_advise(const crew *team, const arguments *given);
void session_close(crew *team);

#endif
