#include "input/own_files.h"

void own_files_add(own_files *own, int base, const char *path) {
    if (own->count < OWN_FILES_MAX && fstatat(base, path, &own->facts[own->count], 0) == 0) {
        own->count++;
    }
}

bool is_own_file(const own_files *own, const struct stat *facts) {
    for (size_t i = 0; i < own->count; i++) {
        if (is_same_file(&own->facts[i], facts)) {
            return true;
        }
    }
    return false;
}

bool leads_to_own(const own_files *own, int base, const char *path) {
    struct stat facts;
    return own != NULL && fstatat(base, path, &facts, 0) == 0 && is_own_file(own, &facts);
}
