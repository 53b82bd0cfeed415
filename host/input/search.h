/* Finds a companion: beside the file that asks, then ever farther off, within its game. */
#ifndef HOST_INPUT_SEARCH_H
#define HOST_INPUT_SEARCH_H

#include <limits.h>

#include "input/region.h"
#include "protocol/port.h"

/* Where a file stands, and what it may reach from there. A zeroed one reaches nothing. */
typedef struct standpoint {
    region *home;     /* which holds its neighbours */
    const char *name; /* its own, within that */

    region *around;   /* which holds the rest; may be the same, or NULL */
    const char *path; /* in the manifest */
    size_t start;     /* where in that path its name within `around` starts */
    size_t fence;     /* what is found shares this much of that name */

    const struct standpoint *outer; /* of the file that it came out of, or NULL */
} standpoint;

typedef struct search_hit {
    const standpoint *from;
    region *within;
    const entry *file;
    sighting *held; /* NULL if it is that file itself */
} search_hit;

/* Without a scout, containers stay shut. */
bool search_companion(const standpoint *from, const scout *opener, const companion_query *query,
                      search_hit *hit);

/* What the manifest calls it: the name of a neighbour of `asker`, and else its whole path. */
void search_describe(const search_hit *hit, const standpoint *asker, char text[PATH_MAX]);

#endif
