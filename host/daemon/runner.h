/* Carries out the requests that need workers, one after another, and keeps its workers warm. */
#ifndef HOST_DAEMON_RUNNER_H
#define HOST_DAEMON_RUNNER_H

#include "daemon/replies.h"
#include "daemon/request.h"
#include "daemon/service.h"

typedef struct task {
    client_request asked;
    int descriptor; /* sent with it as its standard input, or -1 */
    run_control control;
    bool has_given_up; /* it cancelled its own run, for the fault in its result */
} task;

/* For one thread, and one client. Zero what follows `client`. */
typedef struct runner {
    service *shared;
    replies *client;
    generation *plugins;
    crew team;
    bool has_lane, has_idle_place; /* of the stock */
} runner;

/* The first sends a line for each file, and the second the answer's last line. */
run_result runner_perform(runner *self, task *next);
void runner_conclude(runner *self, const task *done, const run_result *result);

/* Ends its workers. It can be used again. */
void runner_rest(runner *self);

#endif
