#include "base/descriptors.h"

#include <dirent.h>
#include <limits.h>
#include <retrodec/bytes.h>
#include <sys/resource.h>

static size_t count_open(void) {
    DIR *listed = opendir("/proc/self/fd");
    if (listed == NULL) {
        return 0;
    }
    size_t count = 0;
    while (readdir(listed) != NULL) {
        count++;
    }
    closedir(listed);
    return count;
}

size_t descriptors_spare(void) {
    struct rlimit allowed = {0};
    getrlimit(RLIMIT_NOFILE, &allowed);
    size_t most = (size_t)rd_min(allowed.rlim_cur, INT_MAX);
    size_t open = count_open();
    return most > open ? most - open : 0;
}
