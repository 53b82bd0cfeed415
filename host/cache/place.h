/* Where a cache lies, and what lies there. */
#ifndef HOST_CACHE_PLACE_H
#define HOST_CACHE_PLACE_H

#include <limits.h>

#include "input/own_files.h"

/* The names hold the format's version, so that releases with different ones can share a folder. */
#define DATABASE_NAME "records-1.sqlite"

/* `chosen` may be NULL, for the default. False if there is none. */
bool place_choose(char folder[PATH_MAX], const char *chosen);

/* Keeps the cache in this folder, if there is one, from being taken as input. */
void place_reserve(own_files *files, const char *folder);

/* Whether other machines may use the folder too. */
bool place_is_remote(int home);

/* Frees all that a cache takes up, with no need of free space, even if a process has it open. */
void place_wipe(int home, const char *folder);

#endif
