/* A run of bytes to decode: in memory, a part of a file, or a view of another input. Files are read
 * and never mapped, since a mapped file that shrinks raises SIGBUS. */
#ifndef HOST_INPUT_INPUT_H
#define HOST_INPUT_INPUT_H

#include <retrodec/abi.h>
#include <time.h>

#include "protocol/records.h"

/* With a place in it, this tells bytes from all others. Zeros if nothing does. */
typedef struct store_id {
    uint64_t device, number;
} store_id;

/* A random one, for bytes that are no file's on disk. */
store_id store_id_make(void);

typedef struct input {
    const uint8_t *memory; /* NULL: it is in the file */
    int file;
    bool owns_file;
    char *parked_at; /* not NULL: the file is closed, and `file` is where this path starts */
    store_id store;
    const struct input *whole; /* not NULL: it is a view of that, which must outlive it */
    uint64_t start, size;
    uint64_t stride;         /* of a view, as in an extent */
    struct timespec changed; /* when it was opened; zero for bytes that are our own */
} input;

/* Opens a regular file. A relative path starts at the folder `base`. */
bool input_open(input *opened, int base, const char *path, rd_fault *fault);

/* Gives up the descriptor of a file that was opened by this path. Each read then opens it anew. */
void input_park(input *opened, int base, const char *path);

/* What is left of a regular file that is already open. False if it is a pipe or the like. */
bool input_borrow(input *borrowed, int file);

/* Gives an input a descriptor of its own for a file that it shares. False with errno. */
bool input_own_file(input *shared);

/* The bytes at this place in another input. `store` tells that input from all others. */
input input_view(const input *whole, store_id store, const extent *place);

/* False, with errno, if the bytes lie outside the input or cannot be read. A view fails with ESTALE
 * once its file has changed, since what said where it lies and vouched for it may hold no longer.
 */
bool input_read(const input *from, uint64_t offset, void *target, size_t size);

/* Whether somebody has written to its file since it was opened. */
bool input_has_changed(const input *opened);

/* A zeroed input may be closed too. */
void input_close(input *opened);

#endif
