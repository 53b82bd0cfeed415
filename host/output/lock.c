#include "output/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <retrodec/bytes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/file.h"

#define LOCK_NAME_IN_CAPITALS ".RETRODEC-LOCK"

enum { FILE_MODE = 0666, WHOLE_FILE = 0 };

/* False only if another has it. */
static bool set_lock(int lock, short type, uint32_t shard) {
    struct flock range = {
        .l_type = type, .l_whence = SEEK_SET, .l_start = shard, .l_len = shard != WHOLE_FILE};
    return TEMP_FAILURE_RETRY(fcntl(lock, F_OFD_SETLK, &range)) == 0 ||
           (errno != EAGAIN && errno != EACCES);
}

/* Its last holder may have removed it since it was opened. */
static bool is_current(int root, int lock) {
    struct stat held;
    struct stat named;
    return fstat(lock, &held) == 0 && fstatat(root, LOCK_NAME, &named, AT_SYMLINK_NOFOLLOW) == 0 &&
           held.st_ino == named.st_ino;
}

/* -1 with no fault if another run has it. */
static int try_to_take(int root, uint32_t shard, rd_fault *fault) {
    int lock = openat(root, LOCK_NAME, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, FILE_MODE);
    if (lock < 0) {
        fault_from_errno(fault, "cannot write " LOCK_NAME " in the output folder");
    } else if (!set_lock(lock, F_WRLCK, shard) || !is_current(root, lock)) {
        file_close(&lock);
    }
    return lock;
}

/* It asks again and again, since no wait for a lock could be cancelled. */
int lock_take(int root, uint32_t shard, lock_waiter waiter, rd_fault *fault) {
    enum { FIRST_PAUSE = 200, LONGEST_PAUSE = 20000 }; /* microseconds */
    useconds_t pause = FIRST_PAUSE;
    while (waiter.gives_up == NULL || !waiter.gives_up(waiter.context)) {
        int lock = try_to_take(root, shard, fault);
        if (lock >= 0 || fault->kind != RD_OK) {
            return lock;
        }
        if (pause == FIRST_PAUSE) {
            waiter.on_wait(waiter.context);
        }
        usleep(pause);
        pause = (useconds_t)rd_min(pause + pause / 2, LONGEST_PAUSE);
    }
    return -1;
}

/* It lets go first, or two shards that end together would each leave the file to the other. */
void lock_release(int root, int *lock) {
    if (*lock >= 0 && set_lock(*lock, F_UNLCK, WHOLE_FILE) &&
        set_lock(*lock, F_WRLCK, WHOLE_FILE) && is_current(root, *lock)) {
        unlinkat(root, LOCK_NAME, 0);
    }
    file_close(lock);
}

bool lock_folder_folds_case(int root) {
    struct stat facts;
    return fstatat(root, LOCK_NAME_IN_CAPITALS, &facts, AT_SYMLINK_NOFOLLOW) == 0;
}
