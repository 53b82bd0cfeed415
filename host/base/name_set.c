#include "base/name_set.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

typedef struct named {
    uint64_t number;
    char name[];
} named;

static int compare_entries(const void *left, const void *right) {
    return strcmp(((const named *)left)->name, ((const named *)right)->name);
}

const uint64_t *name_set_add(name_set *set, const char *name, uint64_t number, bool *is_new) {
    size_t size = strlen(name) + 1;
    named *added = malloc(sizeof *added + size);
    if (added == NULL) {
        return NULL;
    }
    added->number = number;
    memcpy(added->name, name, size);
    named **node = tsearch(added, &set->root, compare_entries);
    *is_new = node != NULL && *node == added;
    if (!*is_new) {
        free(added);
    }
    return node != NULL ? &(*node)->number : NULL;
}

void name_set_free(name_set *set) {
    tdestroy(set->root, free);
    set->root = NULL;
}
