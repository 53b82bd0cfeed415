#include "base/name_set.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

static int compare_names(const void *left, const void *right) {
    return strcmp(left, right);
}

bool name_set_add(name_set *set, const char *name) {
    char *copy = strdup(name);
    char **node = copy != NULL ? tsearch(copy, &set->root, compare_names) : NULL;
    if (node == NULL || *node != copy) {
        free(copy);
    }
    return node != NULL;
}

bool name_set_has(const name_set *set, const char *name) {
    return tfind(name, &set->root, compare_names) != NULL;
}

void name_set_free(name_set *set) {
    tdestroy(set->root, free);
    set->root = NULL;
}
