/* The paths that a run starts from, each with the name that it gets in the output. */
#ifndef HOST_ENGINE_ROOTS_H
#define HOST_ENGINE_ROOTS_H

#include "base/name_set.h"
#include "engine/settings.h"
#include "input/folder.h"

/* Gathers them as one folder whose entries' sources are paths on disk, or empty for the standard
 * input. A path that is given twice, or lies in a folder of the same list, is there once. */
bool roots_gather(folder *roots, const run_settings *settings, const own_files *own,
                  const atomic_bool *cancelled, rd_fault *fault);

/* Refuses an output folder that would put results in the place of an input. */
bool roots_check_output(const folder *roots, const char *output, rd_fault *fault);

/* Adds the path that each has in the manifest. False if memory ran out. */
bool roots_name(const folder *roots, name_set *paths);

#endif
