/* A folder whose files a run is going through, and one such file. */
#ifndef HOST_ENGINE_SCOPE_H
#define HOST_ENGINE_SCOPE_H

#include <limits.h>
#include <sys/types.h>

#include "engine/neighbourhood.h"

typedef struct account {
    atomic_uint_fast64_t bytes, files;
} account;

/* All that has come out of one file on disk, at any depth. Entries are counted apart from
 * artifacts, so that those that came before a limit can still be decoded. */
typedef struct tally {
    uint64_t input_size;
    account entries, artifacts;
    atomic_uint_fast64_t nested_files, nested_weight;
} tally;

typedef enum scope_kind { SCOPE_ROOTS, SCOPE_DISK, SCOPE_ARCHIVE, SCOPE_MEMBERS } scope_kind;

/* Where a file or a folder stands among the games. */
typedef struct game_place {
    bool is_inside;  /* it lies in a game's folder or archive */
    uint32_t levels; /* if not: how many folders below it games begin; 0 if it can be one */
    size_t length;   /* of the start of its path that names its game; 0 for `.` */
    region *on_disk; /* the files of that game, if it is a folder on disk */
} game_place;

/* It lives while the agenda, an item or an inner scope holds it. */
typedef struct scope {
    atomic_uint references;
    struct scope *parent;
    const entry *owner; /* the parent's file or folder that it is the inside of */
    scope_kind kind;
    folder home;
    char *path, *output; /* its files' start with these */
    bool is_renamed;     /* its path is not the one on disk */
    uint32_t depth;      /* of its files */
    tally *totals;       /* NULL on disk, where each file starts its own */
    tally own_totals;
    dev_t device; /* with the inode, to notice a link that loops */
    ino_t inode;
    bool is_behind_link;
    uint32_t *case_numbers; /* NULL, or what keeps each file's output apart from the others' */

    /* For the games, and the search for companions. */
    game_place game; /* its files are inside if its levels are 0 */
    region own;      /* of its home */
    folder tree;     /* with `whole`: all of a game on disk that starts here */
    region whole;
    standpoint origin;   /* of the file that it came out of */
    bool reaches_origin; /* or else its game ends with it */
    neighbourhood *roots_home;
} scope;

typedef struct item {
    scope *within;
    const entry *file;
    char path[PATH_MAX];   /* in the manifest */
    char output[PATH_MAX]; /* its folder beneath the output folder */
    game_place game;
    standpoint place;
    neighbourhood *roots_home; /* of a root; a reference */
} item;

/* False, with errno, if a path had to be cut. */
bool item_make(item *self, scope *within, const entry *file);

/* Whether its path hides the name that it is stored under. */
bool item_is_renamed(const item *self);

/* The path that opens it, or the outermost file that it came out of. False if there is none. */
bool item_on_disk(const item *self, char path[PATH_MAX]);

/* The scope of what is in an item, or of the roots if that is NULL. It takes the folder, which must
 * be listed, even if memory runs out and it gives NULL. */
scope *scope_make(const item *owner, scope_kind kind, folder *home);

/* For an output folder that folds case, before any of its files is visited. False if memory ran
 * out. */
bool scope_number_cases(scope *self);

scope *scope_hold(scope *self);
void scope_release(scope *self);

#endif
