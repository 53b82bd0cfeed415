/* Runs the jobs for one file: our formats first, then archives, then carving. */
#ifndef HOST_ENGINE_EXAMINE_H
#define HOST_ENGINE_EXAMINE_H

#include "engine/finding.h"
#include "engine/inquiry.h"

/* Gives the scope of the files that it holds, or NULL. Sets `fatal` if the run cannot go on.
 * `ahead` is NULL, or a job that has been run on these bytes. */
scope *examine(const examiner *self, item *subject, const input *bytes, const convoy_job *ahead,
               finding *found, rd_fault *fatal);

/* The first job of a small file, unless a limit of its totals is passed before its turn. */
void examine_foresee(const examiner *self, const scope *within, const entry *file, uint64_t size,
                     job_request *request);

#endif
