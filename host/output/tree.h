/* Creates artifacts beneath the output folder. Paths are opened a part at a time and no link is
 * followed, so nothing can be written anywhere else. Each is a draft until it is whole. */
#ifndef HOST_OUTPUT_TREE_H
#define HOST_OUTPUT_TREE_H

#include <limits.h>
#include <retrodec/abi.h>

#include "output/caseless.h"
#include "output/draft.h"

typedef struct tree_root {
    int folder;
    uint32_t shard;
    bool folds_case;
} tree_root;

typedef struct open_folder {
    int file;
    char path[PATH_MAX];
} open_folder;

/* For one thread. The last two folders and their parent stay open, since the next artifact is
 * seldom far away, and an archive often writes a member and its picture by turns. */
typedef struct tree_writer {
    tree_root root;
    open_folder parent, leaf, sibling;
    draft open;
    char artifact[PATH_MAX]; /* the name that the last one is stored under */
    bool is_stuck; /* the last failure was the disk's, so that other files would fare no better */

    /* For a root that folds case. */
    char home[PATH_MAX]; /* the folder of the last artifact's file */
    caseless_names in_home;
    char wanted[PATH_MAX];
    uint32_t number;
} tree_writer;

/* Opens the output folder, making it and its parents as needed. -1 on failure. */
int tree_open_root(int base, const char *path, rd_fault *fault);

void tree_start(tree_writer *writer, tree_root root);
void tree_stop(tree_writer *writer);

bool tree_begin(tree_writer *writer, const char *folder, const char *artifact, rd_fault *fault);
bool tree_write(tree_writer *writer, uint64_t offset, const void *bytes, size_t size,
                rd_fault *fault);
bool tree_end(tree_writer *writer, rd_fault *fault);
void tree_abandon(tree_writer *writer);

#endif
