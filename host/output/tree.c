#include "output/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/file.h"
#include "base/path.h"
#include "base/string_copy.h"

enum { FOLDER_MODE = 0777 };

int tree_open_root(int base, const char *path, rd_fault *fault) {
    int root = file_make_folders(base, path, FOLDER_MODE, 0);
    if (root < 0) {
        fault_from_errno(fault, "cannot make the output folder %s", path);
    }
    return root;
}

void tree_start(tree_writer *writer, tree_root root) {
    *writer = (tree_writer){
        .root = root, .parent.file = -1, .leaf.file = -1, .sibling.file = -1, .open.file = -1};
}

void tree_stop(tree_writer *writer) {
    file_close(&writer->parent.file);
    file_close(&writer->leaf.file);
    file_close(&writer->sibling.file);
    caseless_free(&writer->in_home);
}

static bool is_open_at(const open_folder *folder, const char *path) {
    return folder->file >= 0 && strcmp(folder->path, path) == 0;
}

static void replace(open_folder *folder, int file, const char *path) {
    file_close(&folder->file);
    folder->file = file;
    memcpy(folder->path, path, strlen(path) + 1);
}

static void move(open_folder *target, open_folder *origin) {
    replace(target, origin->file, origin->path);
    origin->file = -1;
}

static bool open_leaf(tree_writer *writer, const char *path) {
    if (is_open_at(&writer->leaf, path)) {
        return true;
    }
    int known = -1;
    if (is_open_at(&writer->sibling, path)) {
        known = writer->sibling.file;
        writer->sibling.file = -1;
    }
    move(&writer->sibling, &writer->leaf);
    if (known >= 0) {
        replace(&writer->leaf, known, path);
        return true;
    }
    char parent[PATH_MAX];
    path_folder(parent, path);
    if (!is_open_at(&writer->parent, parent)) {
        file_close(&writer->sibling.file);
        replace(&writer->parent,
                file_make_folders(writer->root.folder, parent, FOLDER_MODE, O_NOFOLLOW), parent);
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
    return fault_from_errno(fault, "cannot write %s", path_name(writer->artifact));
}

static void choose_name(tree_writer *writer, const char *folder, const char *artifact) {
    if (writer->root.folds_case) {
        if (strcmp(writer->home, folder) != 0) {
            caseless_free(&writer->in_home);
            string_copy(writer->home, sizeof writer->home, folder);
        }
        string_copy(writer->wanted, sizeof writer->wanted, artifact);
        writer->number = caseless_number(&writer->in_home, artifact);
    }
    path_number(writer->artifact, artifact, writer->number);
}

bool tree_begin(tree_writer *writer, const char *folder, const char *artifact, rd_fault *fault) {
    char path[PATH_MAX];
    char leaf[PATH_MAX];
    choose_name(writer, folder, artifact);
    if (!path_join(path, folder, writer->artifact)) {
        return fail(writer, fault);
    }
    path_folder(leaf, path);
    return (open_leaf(writer, leaf) &&
            draft_begin(&writer->open, writer->leaf.file, path_name(path), writer->root.shard)) ||
           fail(writer, fault);
}

bool tree_write(tree_writer *writer, uint64_t offset, const void *bytes, size_t size,
                rd_fault *fault) {
    return file_write_at(writer->open.file, offset, bytes, size) || fail(writer, fault);
}

static void remove_leaf_if_empty(tree_writer *writer) {
    if (unlinkat(writer->parent.file, path_name(writer->leaf.path), AT_REMOVEDIR) == 0) {
        file_close(&writer->leaf.file);
    }
}

bool tree_end(tree_writer *writer, rd_fault *fault) {
    if (!draft_finish(&writer->open)) {
        fail(writer, fault);
        remove_leaf_if_empty(writer);
        return false;
    }
    return !writer->root.folds_case ||
           caseless_take(&writer->in_home, writer->wanted, writer->number) ||
           fault_out_of_memory(fault);
}

void tree_abandon(tree_writer *writer) {
    draft_discard(&writer->open);
    remove_leaf_if_empty(writer);
}
