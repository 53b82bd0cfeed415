/* Looks into the containers that may hold a companion. Only a worker can read one, so whoever has
 * workers provides this. */
#ifndef HOST_INPUT_SCOUT_H
#define HOST_INPUT_SCOUT_H

#include "input/spill.h"

typedef struct region region;
typedef struct entry entry;

/* Neither call fails: a container that cannot be read holds nothing. */
typedef struct scout {
    const void *context;
    /* Appends the stored name of each entry or member of a region's file, as strings. */
    void (*list)(const void *context, region *home, const entry *file, buffer *names);
    /* Unpacks the one with this number, counted from 1, and says whether it came whole. */
    bool (*extract)(const void *context, region *home, const entry *file, uint32_t number,
                    spill *bytes);
} scout;

#endif
