/* Sends small files to a worker together, ahead of their visits, to spare round trips.
 *
 * It only guesses each file's first job. The visit goes as always, and finds that job done if the
 * guess was right. A convoy is as long as the run of files before it that took one message each, so
 * little is wasted among files that need companions, hold members or are in the cache. */
#ifndef HOST_ENGINE_CONVOY_H
#define HOST_ENGINE_CONVOY_H

#include "engine/agenda.h"
#include "engine/visit.h"

/* For one thread. Zero it. */
typedef struct convoy {
    size_t streak;     /* plain files in a row */
    uint64_t messages; /* the lane's, before the next visit */
    size_t count, visited;
    bool is_lost;       /* its worker crashed or hung */
    struct cargo *load; /* NULL until one is sent */
} convoy;

/* How many files the next should have. */
size_t convoy_length(const convoy *self);

/* Gives how many of the files it reaches over: one at the least. */
size_t convoy_send(convoy *self, const visitor *guest, const stretch *files);

/* For each file in turn. NULL if it was not opened. */
const convoy_job *convoy_job_for(convoy *self, const entry *file);

/* Follows each visit, once its line is written. */
void convoy_note(convoy *self, const visitor *guest, const visit_result *done);

/* Whether the rest of its files should be visited now. */
bool convoy_holds(const convoy *self, const visitor *guest);

void convoy_free(convoy *self);

#endif
