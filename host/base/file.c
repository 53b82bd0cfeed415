#include "base/file.h"

#include <errno.h>
#include <unistd.h>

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

void file_close(int *file) {
    int number = errno;
    if (*file >= 0) {
        close(*file);
    }
    *file = -1;
    errno = number;
}
