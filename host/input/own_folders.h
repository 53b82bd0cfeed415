/* The folders that a run itself writes to, and which every walk passes over. */
#ifndef HOST_INPUT_OWN_FOLDERS_H
#define HOST_INPUT_OWN_FOLDERS_H

#include <stdbool.h>
#include <sys/stat.h>

/* Each is zeroed if the run has none. */
typedef struct own_folders {
    struct stat output, cache;
} own_folders;

static inline bool is_same_file(const struct stat *left, const struct stat *right) {
    return left->st_dev == right->st_dev && left->st_ino == right->st_ino;
}

static inline bool is_own_folder(const own_folders *own, const struct stat *facts) {
    return is_same_file(&own->output, facts) || is_same_file(&own->cache, facts);
}

#endif
