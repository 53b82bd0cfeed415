/* The folder on disk that roots lie in. Roots come folder by folder, so those of one share it. */
#ifndef HOST_ENGINE_NEIGHBOURHOOD_H
#define HOST_ENGINE_NEIGHBOURHOOD_H

#include "engine/inquiry.h"

typedef struct neighbourhood {
    atomic_uint references;
    folder home, tree;
    region beside; /* all that a file may reach which was named alone */
    region below;  /* for a folder such as `.`, which was named itself and is one game */

    pthread_mutex_t lock; /* of the rest */
    bool is_judged;
    uint32_t levels;
} neighbourhood;

/* The last one that a run has used. Thread-safe. */
typedef struct neighbourhoods {
    pthread_mutex_t lock;
    const own_files *own;
    neighbourhood *last;
} neighbourhoods;

/* Gives a reference, or NULL if memory ran out. */
neighbourhood *neighbourhood_find(neighbourhoods *known, int base, const char *root_path);

/* These two take NULL too. */
neighbourhood *neighbourhood_hold(neighbourhood *self);
void neighbourhood_release(neighbourhood *self);

/* As shelf_levels, asked once. */
uint32_t neighbourhood_levels(neighbourhood *self, const examiner *tools);

#endif
