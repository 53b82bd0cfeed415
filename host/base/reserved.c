#include "base/reserved.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static reservation *_Atomic first; /* of those that are not empty */

void reservation_add(reservation *self, const char *path) {
    struct stat facts;
    if (self->count == RESERVATION_MAX || stat(path, &facts) != 0) {
        return;
    }
    pthread_mutex_lock(&lock);
    if (self->count == 0) {
        self->next = first;
        first = self;
    }
    self->files[self->count].path = strdup(path);
    self->files[self->count].device = facts.st_dev;
    self->files[self->count++].inode = facts.st_ino;
    pthread_mutex_unlock(&lock);
}

void reservation_end(reservation *self) {
    pthread_mutex_lock(&lock);
    if (first == self) {
        first = self->next;
    }
    for (reservation *other = first; other != NULL; other = other->next) {
        other->next = other->next == self ? self->next : other->next;
    }
    while (self->count > 0) {
        free(self->files[--self->count].path);
    }
    pthread_mutex_unlock(&lock);
}

/* The number of a file that has been deleted soon passes to another. */
static bool still_leads_to(const char *path, const struct stat *facts) {
    struct stat now;
    return path == NULL ||
           (stat(path, &now) == 0 && now.st_dev == facts->st_dev && now.st_ino == facts->st_ino);
}

bool is_reserved(const struct stat *facts) {
    bool is_found = false;
    pthread_mutex_lock(&lock);
    for (const reservation *each = first; each != NULL; each = each->next) {
        for (size_t i = 0; i < each->count; i++) {
            is_found |= each->files[i].device == facts->st_dev &&
                        each->files[i].inode == facts->st_ino &&
                        still_leads_to(each->files[i].path, facts);
        }
    }
    pthread_mutex_unlock(&lock);
    return is_found;
}

bool is_reserved_path(int base, const char *path) {
    struct stat facts;
    return first != NULL && fstatat(base, path, &facts, 0) == 0 && is_reserved(&facts);
}
