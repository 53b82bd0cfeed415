/* A set of names, each with a number. It is a balanced tree, so no choice of names slows it. */
#ifndef HOST_BASE_NAME_SET_H
#define HOST_BASE_NAME_SET_H

#include <stdbool.h>
#include <stdint.h>

/* A zeroed set is empty. */
typedef struct name_set {
    void *root;
} name_set;

/* Adds a name with this number, unless it is there already. Gives the number that the name has,
 * or NULL if memory ran out. */
const uint64_t *name_set_add(name_set *set, const char *name, uint64_t number, bool *is_new);

void name_set_free(name_set *set);

#endif
