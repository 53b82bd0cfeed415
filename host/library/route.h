/* Turns a caller's route into the settings of a run that needs none of the caller's memory. */
#ifndef HOST_LIBRARY_ROUTE_H
#define HOST_LIBRARY_ROUTE_H

#include <retrodec.h>

#include "input/enclosures.h"
#include "library/run.h"

/* What those settings point to. A zeroed one holds nothing. */
typedef struct route_copy {
    bool is_taken;
    buffer options, option_list; /* strings, and pointers to them */
    char name[NAME_MAX + 1];
    char cache_folder[PATH_MAX];
    enclosures companions;
} route_copy;

/* Also finds wrong usage. The run must have its session. Free the copy even if this fails. */
bool route_take(route_copy *self, const retrodec_route *route, library_run *run, rd_fault *fault);

/* Frees the run's settings too. */
void route_free(route_copy *self, library_run *run);

#endif
