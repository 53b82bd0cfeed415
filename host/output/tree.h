/* Creates artifacts beneath the output folder. Paths are opened a part at a time and no link is
 * followed, so nothing can be written anywhere else. */
#ifndef HOST_OUTPUT_TREE_H
#define HOST_OUTPUT_TREE_H

#include <limits.h>
#include <retrodec/abi.h>

typedef struct open_folder {
    int file;
    char path[PATH_MAX];
} open_folder;

/* For one thread. The last two folders stay open, since the next artifact is seldom far away. */
typedef struct tree_writer {
    int root;
    open_folder parent, leaf;
    int file;
    char name[NAME_MAX + 1];
    bool is_stuck; /* the last failure was the disk's, so that other files would fare no better */
} tree_writer;

/* Opens the output folder, making it and its parents as needed. -1 on failure. */
int tree_open_root(int base, const char *path, rd_fault *fault);

/* Makes a new, empty file. One of that name is unlinked first, so that its other links keep their
 * bytes. -1, with errno, on failure. */
int tree_create_file(int folder, const char *name);

void tree_start(tree_writer *writer, int root);
void tree_stop(tree_writer *writer);

bool tree_begin(tree_writer *writer, const char *folder, const char *artifact, rd_fault *fault);
bool tree_write(tree_writer *writer, uint64_t offset, const void *bytes, size_t size,
                rd_fault *fault);
bool tree_end(tree_writer *writer, rd_fault *fault);
void tree_abandon(tree_writer *writer);

#endif
