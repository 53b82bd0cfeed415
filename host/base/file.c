#include "base/file.h"
#include "base/string_copy.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <retrodec/text.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FOLDER_FLAGS = O_PATH | O_DIRECTORY | O_CLOEXEC };

/* Through its descriptor, so that nothing can take the file's place once its type is known. */
static int open_leased(int base, const char *path) {
    int place = openat(base, path, O_PATH | O_CLOEXEC);
    int file = -1;
    struct stat facts;
    if (place >= 0 && fstat(place, &facts) == 0) {
        int flags = O_RDONLY | O_CLOEXEC | O_NOCTTY | (S_ISREG(facts.st_mode) ? 0 : O_NONBLOCK);
        file = open(rd_print("/proc/self/fd/%d", place).chars, flags);
    }
    file_close(&place);
    return file;
}

int file_open_to_read(int base, const char *path) {
    int file = openat(base, path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    return file < 0 && errno == EWOULDBLOCK ? open_leased(base, path) : file;
}

bool file_read_at(int file, uint64_t offset, void *target, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = TEMP_FAILURE_RETRY(
            pread(file, (char *)target + done, size - done, (off_t)(offset + done)));
        if (count <= 0) {
            errno = count == 0 ? ENODATA : errno;
            return false;
        }
        done += (size_t)count;
    }
    return true;
}

bool file_write_at(int file, uint64_t offset, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = TEMP_FAILURE_RETRY(
            pwrite(file, (const char *)bytes + done, size - done, (off_t)(offset + done)));
        if (count < 0) {
            return false;
        }
        done += (size_t)count;
    }
    return true;
}

bool file_read_rest(int file, buffer *bytes, size_t most) {
    enum { STEP = 64 * 1024 };
    while (bytes->size <= most) {
        if (!buffer_reserve(bytes, STEP)) {
            errno = ENOMEM;
            return false;
        }
        ssize_t count = TEMP_FAILURE_RETRY(
            read(file, bytes->data + bytes->size, bytes->capacity - bytes->size));
        if (count <= 0) {
            return count == 0;
        }
        bytes->size += (size_t)count;
    }
    errno = EFBIG;
    return false;
}

int file_make_folder(int parent, const char *name, mode_t mode, int flags) {
    int cause = mkdirat(parent, name, mode) == 0 ? 0 : errno;
    int folder = openat(parent, name, FOLDER_FLAGS | flags);
    errno = folder < 0 && errno == ENOENT && cause != 0 ? cause : errno;
    return folder;
}

int file_make_folders(int start, const char *path, mode_t mode, int flags) {
    char parts[PATH_MAX];
    if (snprintf(parts, sizeof parts, "%s", path) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return -1;
    }
    int folder = openat(start, path[0] == '/' ? "/" : ".", FOLDER_FLAGS);
    char *rest = NULL;
    for (const char *part = strtok_r(parts, "/", &rest); part != NULL && folder >= 0;
         part = strtok_r(NULL, "/", &rest)) {
        int parent = folder;
        folder = file_make_folder(parent, part, mode, flags);
        file_close(&parent);
    }
    return folder;
}

int file_open_beneath(int start, const char *path, int flags) {
    char parts[PATH_MAX];
    string_copy(parts, sizeof parts, path);
    int opened = -1;
    for (char *rest = parts; rest != NULL;) {
        const char *part = strsep(&rest, "/");
        int how = rest != NULL ? O_PATH | O_DIRECTORY : flags;
        int next = openat(start, part, how | O_NOFOLLOW | O_CLOEXEC);
        file_close(&opened);
        if (next < 0) {
            return -1;
        }
        start = opened = next;
    }
    return opened;
}

void file_close(int *file) {
    int number = errno;
    if (*file >= 0) {
        close(*file);
    }
    *file = -1;
    errno = number;
}
