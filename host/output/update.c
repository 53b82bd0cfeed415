#include "output/update.h"

#include <fcntl.h>
#include <retrodec/text.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/path.h"
#include "output/manifest_lines.h"
#include "output/removal.h"

typedef struct merger {
    tree_root root;
    const name_set *inputs;
    name_set met;        /* the paths of the journal, but for the next */
    name_set unreadable; /* those whose lines say nothing of what they hold */
    name_set held;       /* and of those, the ones whose earlier line stays in their place */
    name_set listed;     /* the artifacts of the lines that stay */
    caseless_names listed_caseless; /* the same, for a root that folds case */
    manifest merged;
} merger;

/* It has the form of a draft's name, which no input can take. */
static rd_text journal_name(tree_root root) {
    return rd_print(".update.retrodec-draft%u", root.shard);
}

static bool find_artifact(char path[PATH_MAX], const json_t *line, size_t index) {
    const char *name = json_string_value(json_array_get(json_object_get(line, "artifacts"), index));
    return name != NULL && path_join(path, json_text(line, "output"), name);
}

static size_t count_artifacts(const json_t *line) {
    return json_array_size(json_object_get(line, "artifacts"));
}

static bool list_artifacts(merger *self, const json_t *line) {
    for (size_t i = 0; i < count_artifacts(line); i++) {
        char path[PATH_MAX];
        if (find_artifact(path, line, i) &&
            !(self->root.folds_case ? caseless_take(&self->listed_caseless, path, 0)
                                    : name_set_add(&self->listed, path))) {
            return false;
        }
    }
    return true;
}

static bool is_listed(const merger *self, const char *path) {
    return self->root.folds_case ? caseless_number(&self->listed_caseless, path) != 0
                                 : name_set_has(&self->listed, path);
}

/* Whether the set has the path, or a folder or file that it lies in. */
static bool lies_in(const name_set *set, const char *path) {
    char above[PATH_MAX];
    for (bool has_more = path_join(above, "", path); has_more;) {
        if (name_set_has(set, above)) {
            return true;
        }
        char *slash = strrchr(above, '/');
        has_more = slash != NULL;
        *(has_more ? slash : above) = '\0';
    }
    return false;
}

/* A mistyped path or a drive that is not mounted must not cost a game its results. */
static bool is_unreadable(const json_t *line) {
    return strcmp(json_text(json_object_get(line, "error"), "kind"), fault_kind_name(RD_IO)) == 0 &&
           count_artifacts(line) == 0 && json_object_get(line, "contents") == NULL;
}

static bool note_new_line(void *context, const char *path, json_t *line, rd_fault *fault) {
    merger *self = context;
    return (name_set_add(is_unreadable(line) ? &self->unreadable : &self->met, path) &&
            list_artifacts(self, line)) ||
           fault_out_of_memory(fault);
}

static bool gives_way(const merger *self, const char *path, const json_t *line) {
    if (name_set_has(&self->met, path)) {
        return true;
    }
    if (lies_in(&self->unreadable, path)) {
        return is_unreadable(line) && name_set_has(&self->unreadable, path);
    }
    return lies_in(self->inputs != NULL ? self->inputs : &self->met, path);
}

static bool keep_old_line(void *context, const char *path, json_t *line, rd_fault *fault) {
    merger *self = context;
    if (gives_way(self, path, line)) {
        return true;
    }
    bool is_noted = list_artifacts(self, line) &&
                    (!name_set_has(&self->unreadable, path) || name_set_add(&self->held, path));
    return is_noted ? manifest_add(&self->merged, line, fault) : fault_out_of_memory(fault);
}

static bool keep_new_line(void *context, const char *path, json_t *line, rd_fault *fault) {
    merger *self = context;
    return name_set_has(&self->held, path) || manifest_add(&self->merged, line, fault);
}

/* A file's output is its path, but that each part may have gained `~NUMBER` and `.d`. No line can
 * then speak for files outside the folder of its own input. */
static bool is_output_of(const char *path, const char *output) {
    for (;; path++, output++) {
        size_t length = strcspn(path, "/");
        if (length == 0 || strncmp(path, output, length) != 0) {
            return false;
        }
        path += length;
        output += length;
        output += *output == '~' ? 1 + strspn(output + 1, "0123456789") : 0;
        output += strncmp(output, ".d", 2) == 0 ? 2 : 0;
        if (*path != '/' || *output != '/') {
            return *path == *output;
        }
    }
}

static bool remove_stale(void *context, const char *path, json_t *line, rd_fault *fault) {
    const merger *self = context;
    if (!gives_way(self, path, line) || !is_output_of(path, json_text(line, "output"))) {
        return true;
    }
    for (size_t i = 0; i < count_artifacts(line); i++) {
        char artifact[PATH_MAX];
        if (find_artifact(artifact, line, i) && !is_listed(self, artifact) &&
            !remove_artifact(self->root.folder, artifact, fault)) {
            return false;
        }
    }
    return true;
}

/* What is stale goes before the lines that list it, so that a failure can be made good. */
static bool merge(merger *self, const char *name, rd_fault *fault) {
    int root = self->root.folder;
    const rd_text journal = journal_name(self->root);
    return manifest_read(root, journal.chars, note_new_line, self, fault) &&
           manifest_read(root, name, keep_old_line, self, fault) &&
           manifest_read(root, journal.chars, keep_new_line, self, fault) &&
           manifest_read(root, name, remove_stale, self, fault);
}

static bool replace_manifest(merger *self, rd_fault *fault) {
    const rd_text name = manifest_name(self->root.shard);
    draft whole;
    if (!draft_begin(&whole, self->root.folder, name.chars, self->root.shard)) {
        return fault_from_errno(fault, "cannot write %s in the output folder", name.chars);
    }
    self->merged.file = whole.file;
    if (!merge(self, name.chars, fault)) {
        draft_discard(&whole);
        return false;
    }
    return draft_finish(&whole) || fault_from_errno(fault, "cannot write the manifest");
}

bool update_finish(tree_root root, const name_set *inputs, rd_fault *fault) {
    merger self = {.root = root, .inputs = inputs};
    rd_fault cause = {0};
    bool is_joined = replace_manifest(&self, &cause);
    name_set_free(&self.met);
    name_set_free(&self.unreadable);
    name_set_free(&self.held);
    name_set_free(&self.listed);
    caseless_free(&self.listed_caseless);
    if (is_joined) {
        update_forget(root);
    }
    return is_joined || fault_set(fault, cause.kind, "%s", cause.message);
}

static bool ignore_line(void *context, const char *path, json_t *line, rd_fault *fault) {
    (void)context;
    (void)path;
    (void)line;
    (void)fault;
    return true;
}

bool update_begin(manifest *journal, tree_root root, rd_fault *fault) {
    const rd_text name = journal_name(root);
    struct stat facts;
    bool is_ready =
        fstatat(root.folder, name.chars, &facts, AT_SYMLINK_NOFOLLOW) == 0
            ? update_finish(root, &(name_set){0}, fault)
            : manifest_read(root.folder, manifest_name(root.shard).chars, ignore_line, NULL, fault);
    return is_ready && manifest_create(journal, root.folder, name.chars, root.shard, fault);
}

void update_forget(tree_root root) {
    unlinkat(root.folder, journal_name(root).chars, 0);
}
