/* The folders that a run itself writes to, and which every walk passes over. */
#ifndef HOST_INPUT_OWN_FOLDERS_H
#define HOST_INPUT_OWN_FOLDERS_H

#include <stdbool.h>
#include <sys/stat.h>

#include "base/reserved.h"

/* Those of the caches are not the run's, but reserved by the process. */
typedef struct own_folders {
    struct stat output; /* zeroed if the run has none */
} own_folders;

static inline bool is_same_file(const struct stat *left, const struct stat *right) {
    return left->st_dev == right->st_dev && left->st_ino == right->st_ino;
}

static inline bool is_own_folder(const own_folders *own, const struct stat *facts) {
    return is_same_file(&own->output, facts) || is_reserved(facts);
}

#endif
