/* What a run itself writes to, and never takes as input. Closing any descriptor of a file drops all
 * of a process's POSIX locks on it, SQLite's too, so a cache's files are not even opened. */
#ifndef HOST_INPUT_OWN_FILES_H
#define HOST_INPUT_OWN_FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/stat.h>

#define OWN_FILE_WORDS "a file of retrodec's own cache"

enum { OWN_FILES_MAX = 8 };

/* Files and folders, as they were when the run began. A zeroed set is empty. */
typedef struct own_files {
    size_t count;
    struct stat facts[OWN_FILES_MAX];
} own_files;

static inline bool is_same_file(const struct stat *left, const struct stat *right) {
    return left->st_dev == right->st_dev && left->st_ino == right->st_ino;
}

/* Passes over a path that leads nowhere. */
void own_files_add(own_files *own, int base, const char *path);

bool is_own_file(const own_files *own, const struct stat *facts);

/* Follows links, and opens nothing. The set may be NULL. */
bool leads_to_own(const own_files *own, int base, const char *path);

#endif
