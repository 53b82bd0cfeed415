/* Makes the runs into one output folder take turns. A shard locks the byte of its number in a
 * hidden file, and any other run all of it. Unlike a lock on the folder, that reaches other
 * machines over NFS; unlike the file's mere presence, it ends with a killed process. */
#ifndef HOST_OUTPUT_LOCK_H
#define HOST_OUTPUT_LOCK_H

#include <retrodec/abi.h>

#define LOCK_NAME ".retrodec-lock"

#define LOCK_WAIT_WORDS "another run is writing to the output folder: waiting for it to end"

typedef struct lock_waiter {
    void *context;
    void (*on_wait)(void *context);  /* is told once that another run has the lock */
    bool (*gives_up)(void *context); /* may be NULL */
} lock_waiter;

/* Waits for its turn: -1 with no fault means that the waiter gave up. Two threads exclude each
 * other as two processes do. A file system that has no locks lets every run in. */
int lock_take(int root, uint32_t shard, lock_waiter waiter, rd_fault *fault);

/* Takes -1 too. The last to leave removes the file. */
void lock_release(int root, int *lock);

/* While the lock is held: whether the folder takes names in two letter cases for one. */
bool lock_folder_folds_case(int root);

#endif
