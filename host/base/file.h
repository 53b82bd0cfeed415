/* Whole reads and writes on descriptors. On failure errno says why. */
#ifndef HOST_BASE_FILE_H
#define HOST_BASE_FILE_H

#include <sys/types.h>

#include "base/buffer.h"

/* Never waits for a FIFO's writer, but does wait while another program gives up its lease on a
 * regular file, which the kernel bounds. -1 on failure. */
int file_open_to_read(int base, const char *path);

/* A file that ends early gives ENODATA. */
bool file_read_at(int file, uint64_t offset, void *target, size_t size);
bool file_write_at(int file, uint64_t offset, const void *bytes, size_t size);

/* Appends all that is left to read. More than `most` bytes gives EFBIG. */
bool file_read_rest(int file, buffer *bytes, size_t most);

/* Each makes a folder unless it is there, the second its parents too, and opens it for use as the
 * start of paths. `flags` is 0 or O_NOFOLLOW. -1 on failure. */
int file_make_folder(int parent, const char *name, mode_t mode, int flags);
int file_make_folders(int start, const char *path, mode_t mode, int flags);

/* Opens a path that has passed path_stays_beneath, a part at a time, so that no link is followed.
 * -1 on failure. */
int file_open_beneath(int start, const char *path, int flags);

/* Closes a descriptor unless it is -1, and makes it -1. errno is left as it was. */
void file_close(int *file);

#endif
