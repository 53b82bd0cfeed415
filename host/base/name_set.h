/* A set of names. It is a balanced tree, so no choice of names slows it. */
#ifndef HOST_BASE_NAME_SET_H
#define HOST_BASE_NAME_SET_H

#include <stdbool.h>

/* A zeroed set is empty. */
typedef struct name_set {
    void *root;
} name_set;

/* False if memory ran out. */
bool name_set_add(name_set *set, const char *name);
bool name_set_has(const name_set *set, const char *name);

void name_set_free(name_set *set);

#endif
