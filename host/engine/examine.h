/* Runs the jobs for one file: our formats first, then archives, then carving. */
#ifndef HOST_ENGINE_EXAMINE_H
#define HOST_ENGINE_EXAMINE_H

#include "engine/finding.h"
#include "engine/inquiry.h"

/* Gives the scope of the files that it holds, or NULL. Sets `fatal` if the run cannot go on. */
scope *examine(const examiner *self, item *subject, const input *bytes, finding *found,
               rd_fault *fatal);

#endif
