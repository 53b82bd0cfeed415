/* The progress bar on standard error. A second walk, beside the run, finds how much there is. */
#ifndef HOST_CLI_PROGRESS_H
#define HOST_CLI_PROGRESS_H

#include <pthread.h>

#include "cli/arguments.h"
#include "engine/run.h"

typedef struct amount {
    uint64_t files, bytes;
} amount;

typedef struct progress {
    bool is_on, has_surveyor;
    pthread_t painter, surveyor;
    run_settings survey;
    run_control survey_control;
    double start;

    pthread_mutex_t lock; /* of the rest, and of the terminal */
    pthread_cond_t stopping;
    bool is_stopping, is_surveyed, is_drawn;
    amount done, total;
} progress;

/* If it is not wanted, the other functions do nothing. */
void progress_start(progress *self, const arguments *given, bool is_wanted);
void progress_stop(progress *self);

void progress_add(progress *self, const json_t *line);

/* Between these two the terminal is free for a message. */
void progress_hide(progress *self);
void progress_show(progress *self);

#endif
