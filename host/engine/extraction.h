/* --extract: copies an archive's entries to files/ in its output folder. They cannot lie under
 * their own paths, since those are the folders of their artifacts. */
#ifndef HOST_ENGINE_EXTRACTION_H
#define HOST_ENGINE_EXTRACTION_H

#include "engine/finding.h"
#include "engine/inquiry.h"

/* Adds the copies to the archive's artifacts. A damaged entry is left out, and the first that
 * cannot be copied makes the archive partial. False if the disk has failed or the run was
 * cancelled. */
bool extract_entries(const examiner *tools, const item *archive, const folder *entries,
                     finding *found, rd_fault *halt);

#endif
