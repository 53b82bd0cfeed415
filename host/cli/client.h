/* Has the daemon make a run. */
#ifndef HOST_CLI_CLIENT_H
#define HOST_CLI_CLIENT_H

#include "cli/arguments.h"
#include "engine/run.h"

/* As run_files. The daemon drops the request if this ends early. */
run_result client_run(const arguments *given, const run_control *control, run_observer observer);

#endif
