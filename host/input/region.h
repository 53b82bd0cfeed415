/* Files among which companions are looked for, and the members of those that are containers. Each
 * list is made when it is first needed, once for all threads. */
#ifndef HOST_INPUT_REGION_H
#define HOST_INPUT_REGION_H

#include <pthread.h>
#include <retrodec/bytes.h>

#include "input/folder.h"
#include "input/own_files.h"
#include "input/scout.h"

/* A file of a region, or one that such a file holds. */
typedef struct sighting {
    const char *name; /* without folders */
    const entry *file;
    char *inner;     /* its clean name within that file, or NULL if it is that file */
    uint32_t number; /* within that file, from 1 */
    spill *kept;     /* its bytes, once they have been unpacked */
} sighting;

/* Sorted by name, whatever the letter case. */
typedef struct sightings {
    pthread_mutex_t lock;
    bool is_made;
    buffer all;
} sightings;

struct region {
    folder *files;
    const own_files *flattening; /* not NULL: it includes the folders below, but for these */
    bool is_game;                /* else the archives in it are other games, and stay shut */
    pthread_mutex_t listing_lock;
    sightings loose, held;
    uint64_t kept_cost;
};

/* The folder must outlive it. */
void region_init(region *self, folder *files, bool is_game, const own_files *flattening);
void region_free(region *self);

/* NULL if the folder cannot be listed. */
const listing *region_listing(region *self);

typedef struct sighting_range {
    sighting *first, *end;
} sighting_range;

/* Its own files, and then what they hold, whose names start with these bytes in any letter case. */
sighting_range region_loose(region *self, const char *start);
sighting_range region_held(region *self, const scout *opener, const char *start);

/* The bytes of a file that another holds. They may lie in `spare`, which the caller frees. */
bool region_open_held(region *self, const scout *opener, sighting *held, spill *spare,
                      input *opened);

#endif
