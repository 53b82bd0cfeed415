#include "output/removal.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/file.h"
#include "base/path.h"

static int open_parent(int root, const char *path) {
    char parent[PATH_MAX];
    path_folder(parent, path);
    return file_open_beneath(root, parent[0] != '\0' ? parent : ".", O_PATH | O_DIRECTORY);
}

static bool remove_if_regular(int root, const char *path) {
    int parent = open_parent(root, path);
    struct stat facts;
    bool is_done = parent >= 0 &&
                   fstatat(parent, path_name(path), &facts, AT_SYMLINK_NOFOLLOW) == 0 &&
                   (!S_ISREG(facts.st_mode) || unlinkat(parent, path_name(path), 0) == 0);
    file_close(&parent);
    return is_done;
}

static void remove_empty_folders(int root, const char *path) {
    char folder[PATH_MAX];
    path_folder(folder, path);
    for (bool is_removed = true; is_removed && folder[0] != '\0';) {
        int parent = open_parent(root, folder);
        is_removed = parent >= 0 && unlinkat(parent, path_name(folder), AT_REMOVEDIR) == 0;
        file_close(&parent);
        char *slash = strrchr(folder, '/');
        *(slash != NULL ? slash : folder) = '\0';
    }
}

bool remove_artifact(int root, const char *path, rd_fault *fault) {
    if (!path_stays_beneath(path)) {
        return true;
    }
    if (remove_if_regular(root, path)) {
        remove_empty_folders(root, path);
        return true;
    }
    return errno == ENOENT || errno == ENOTDIR || errno == ELOOP || errno == ENAMETOOLONG ||
           fault_from_errno(fault, "cannot remove %s from the output folder", path);
}
