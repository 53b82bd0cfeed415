#include "output/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/file.h"
#include "base/path.h"

enum { FOLDER_MODE = 0777, FILE_MODE = 0666 };

int tree_open_root(int base, const char *path, rd_fault *fault) {
    int root = file_make_folders(base, path, FOLDER_MODE, 0);
    if (root < 0) {
        fault_from_errno(fault, "cannot make the output folder %s", path);
    }
    return root;
}

int tree_create_file(int folder, const char *name) {
    const int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
    int file = -1;
    do { /* another run into the same folder may be doing just the same */
        file = openat(folder, name, flags, FILE_MODE);
    } while (file < 0 && errno == EEXIST && (unlinkat(folder, name, 0) == 0 || errno == ENOENT));
    return file;
}

void tree_start(tree_writer *writer, int root) {
    writer->root = root;
    writer->parent.file = writer->leaf.file = writer->file = -1;
    writer->is_stuck = false;
}

void tree_stop(tree_writer *writer) {
    file_close(&writer->parent.file);
    file_close(&writer->leaf.file);
}

static bool is_open_at(const open_folder *folder, const char *path) {
    return folder->file >= 0 && strcmp(folder->path, path) == 0;
}

static void replace(open_folder *folder, int file, const char *path) {
    file_close(&folder->file);
    folder->file = file;
    memcpy(folder->path, path, strlen(path) + 1);
}

static bool open_leaf(tree_writer *writer, const char *path) {
    if (is_open_at(&writer->leaf, path)) {
        return true;
    }
    char parent[PATH_MAX];
    path_folder(parent, path);
    if (!is_open_at(&writer->parent, parent)) {
        replace(&writer->parent, file_make_folders(writer->root, parent, FOLDER_MODE, O_NOFOLLOW),
                parent);
    }
    int above = writer->parent.file;
    replace(&writer->leaf,
            above >= 0 ? file_make_folder(above, path_name(path), FOLDER_MODE, O_NOFOLLOW) : -1,
            path);
    return writer->leaf.file >= 0;
}

static bool fail(tree_writer *writer, rd_fault *fault) {
    writer->is_stuck =
        errno == ENOSPC || errno == EDQUOT || errno == EROFS || errno == EFBIG || errno == EIO;
    if (errno == ENOTDIR || errno == ELOOP) {
        return fault_set(fault, RD_IO, "a file or a link is in the way of its output folder");
    }
    return fault_from_errno(fault, "cannot write %s", writer->name);
}

bool tree_begin(tree_writer *writer, const char *folder, const char *artifact, rd_fault *fault) {
    char path[PATH_MAX];
    char leaf[PATH_MAX];
    snprintf(writer->name, sizeof writer->name, "%s", path_name(artifact));
    if (!path_join(path, folder, artifact)) {
        return fail(writer, fault);
    }
    path_folder(leaf, path);
    writer->file = open_leaf(writer, leaf) ? tree_create_file(writer->leaf.file, writer->name) : -1;
    return writer->file >= 0 || fail(writer, fault);
}

bool tree_write(tree_writer *writer, uint64_t offset, const void *bytes, size_t size,
                rd_fault *fault) {
    return file_write_at(writer->file, offset, bytes, size) || fail(writer, fault);
}

/* A network file system may report a full disk only now. */
bool tree_end(tree_writer *writer, rd_fault *fault) {
    bool is_whole = close(writer->file) == 0;
    writer->file = -1;
    if (!is_whole) {
        fail(writer, fault);
        tree_abandon(writer);
    }
    return is_whole;
}

/* Its folder goes too, if that is left empty. */
void tree_abandon(tree_writer *writer) {
    file_close(&writer->file);
    unlinkat(writer->leaf.file, writer->name, 0);
    if (unlinkat(writer->parent.file, path_name(writer->leaf.path), AT_REMOVEDIR) == 0) {
        file_close(&writer->leaf.file);
    }
}
