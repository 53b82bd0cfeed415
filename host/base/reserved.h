/* Files and folders that this process never takes as input: those of its caches. Closing any
 * descriptor of a file drops all of a process's POSIX locks on it, SQLite's too, so the list is the
 * process's and not a run's. Thread-safe. */
#ifndef HOST_BASE_RESERVED_H
#define HOST_BASE_RESERVED_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/stat.h>

enum { RESERVATION_MAX = 8 };

/* A zeroed one is empty. It must stay in its place until it is ended. */
typedef struct reservation {
    struct {
        dev_t device;
        ino_t inode;
        char *path;
    } files[RESERVATION_MAX];
    size_t count;
    struct reservation *next;
} reservation;

/* Passes over a path that leads nowhere. */
void reservation_add(reservation *self, const char *path);
void reservation_end(reservation *self);

bool is_reserved(const struct stat *facts);
/* Follows links, and opens nothing. */
bool is_reserved_path(int base, const char *path);

#endif
