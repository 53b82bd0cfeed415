/* Carries out a run that has no output folder, and sends each file's artifacts with its line. */
#ifndef HOST_DAEMON_COURIER_H
#define HOST_DAEMON_COURIER_H

#include "daemon/runner.h"

run_result courier_run(runner *hands, task *next);

#endif
