#include "cache/place.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "base/path.h"
#include "cache/frames.h"

static const struct {
    const char *name;
    bool is_mapped;
} database_files[] = {{DATABASE_NAME, false},
                      {DATABASE_NAME "-wal", false},
                      {DATABASE_NAME "-journal", false},
                      {DATABASE_NAME "-shm", true}};

bool place_choose(char folder[PATH_MAX], const char *chosen) {
    const char *caches = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (chosen != NULL) {
        return path_join(folder, "", chosen);
    }
    if (caches != NULL && caches[0] == '/') {
        return path_join(folder, caches, "retrodec");
    }
    return home != NULL && home[0] == '/' && path_join(folder, home, ".cache/retrodec");
}

static void reserve(own_files *files, const char *folder, const char *name) {
    char path[PATH_MAX];
    if (path_join(path, folder, name)) {
        own_files_add(files, AT_FDCWD, path);
    }
}

void place_reserve(own_files *files, const char *folder) {
    size_t count_before = files->count;
    for (size_t i = 0; i < RD_COUNT(database_files); i++) {
        reserve(files, folder, database_files[i].name);
    }
    if (files->count > count_before) {
        reserve(files, folder, ".");
        reserve(files, folder, FRAMES_FOLDER);
    }
}

bool place_is_remote(int home) {
    static const uint32_t remote_types[] = {
        0x00006969, /* NFS */
        0x0000517B, /* SMB */
        0xFE534D42, /* SMB 2 */
        0xFF534D42, /* CIFS */
        0x01021997, /* 9P */
        0x00C36400, /* Ceph */
        0x5346414F, /* OpenAFS */
        0x6B414653, /* kAFS */
        0x0BD00BD0, /* Lustre */
        0x47504653, /* GPFS */
        0x19830326, /* BeeGFS */
        0xAAD7AAEA, /* PanFS */
        0x01161970, /* GFS2 */
        0x7461636F, /* OCFS2 */
        0x786F4256, /* VirtualBox */
        0x65735546, /* FUSE, which does not tell: sshfs, GlusterFS, virtiofs */
    };
    struct statfs facts;
    bool is_told = fstatfs(home, &facts) == 0;
    for (size_t i = 0; i < RD_COUNT(remote_types) && is_told; i++) {
        if ((uint32_t)facts.f_type == remote_types[i]) {
            return true;
        }
    }
    return false;
}

/* An open file keeps its room when it is unlinked, so it is emptied first; but not one that is
 * mapped, which would raise SIGBUS. */
void place_wipe(int home, const char *folder) {
    for (size_t i = 0; i < RD_COUNT(database_files); i++) {
        char path[PATH_MAX];
        if (path_join(path, folder, database_files[i].name) &&
            (database_files[i].is_mapped || truncate(path, 0) == 0)) {
            unlink(path);
        }
    }
    frames_sweep_drafts(home);
    frames_remove_all_but(home, &(name_set){0});
}
