#include "engine/visit.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/file.h"
#include "base/path.h"
#include "engine/games.h"

/* FNV-1a, folded so that its low bits depend on every byte. Shards of one run may be on different
 * machines and releases, so this never changes. */
static uint32_t stable_hash(const char *path) {
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (const char *next = path; *next != '\0'; next++) {
        hash = (hash ^ (uint8_t)*next) * UINT64_C(0x100000001B3);
    }
    return (uint32_t)(hash ^ hash >> 32);
}

static bool is_in_shard(const run_settings *settings, const item *subject) {
    return settings->shard == 0 || subject->within->depth > 0 ||
           stable_hash(subject->path) % settings->shard_count == settings->shard - 1;
}

static bool is_inside(const scope *within, const struct stat *facts) {
    while (within != NULL && (within->device != facts->st_dev || within->inode != facts->st_ino)) {
        within = within->parent;
    }
    return within != NULL;
}

static scope *enter_folder(const visitor *self, item *subject, const char *path,
                           const struct stat *facts, rd_fault *fault) {
    folder home = {0};
    bool is_link = subject->file->is_link;
    if (is_link && subject->within->is_behind_link &&
        !link_counts_add(self->linked, facts, fault)) {
        return NULL;
    }
    if (!folder_on_disk(&home, subject->within->home.base, path, fault) ||
        folder_files(&home, fault) == NULL) {
        folder_free(&home);
        return NULL;
    }
    scope *inner = scope_make(subject, SCOPE_DISK, &home);
    if (inner == NULL || !games_enter_folder(inner, subject, &self->tools)) {
        scope_release(inner);
        fault_out_of_memory(fault);
        return NULL;
    }
    inner->device = facts->st_dev;
    inner->inode = facts->st_ino;
    inner->is_behind_link = is_link || subject->within->is_behind_link;
    return inner;
}

static void examine_input(visitor *self, item *subject, const input *bytes, visit_result *result) {
    result->inner = examine(&self->tools, subject, bytes, NULL, &result->found, &result->fatal);
}

static void visit_file(visitor *self, item *subject, visit_result *result) {
    input bytes = {0};
    if (folder_open(&subject->within->home, subject->file, &bytes, &result->found.fault)) {
        examine_input(self, subject, &bytes, result);
    }
    input_close(&bytes);
}

static void visit_stream(visitor *self, item *subject, int stream, visit_result *result) {
    input bytes = {0};
    spill store = {0};
    if (input_borrow(&bytes, stream)) {
        examine_input(self, subject, &bytes, result);
    } else if (spill_drain(&store, stream, self->tools.cancelled, &result->found.fault)) {
        bytes = spill_view(&store, 0, store.size);
        examine_input(self, subject, &bytes, result);
    } else if (store.is_stuck) {
        result->fatal = result->found.fault;
    }
    spill_free(&store);
}

/* A pipe is read only if the user named it, as the shell's <(command) does. */
static void visit_special(visitor *self, item *subject, mode_t mode, visit_result *result) {
    rd_fault *fault = &result->found.fault;
    if (!S_ISFIFO(mode) || !subject->file->is_named) {
        const char *kind = S_ISFIFO(mode) ? "named pipe" : (S_ISSOCK(mode) ? "socket" : "device");
        fault_set(fault, RD_IO, "it is a %s, not a regular file", kind);
        return;
    }
    int stream = openat(subject->within->home.base, subject->file->source,
                        O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (stream < 0) {
        fault_from_errno(fault, "it cannot be opened");
        return;
    }
    visit_stream(self, subject, stream, result);
    file_close(&stream);
}

static bool look_up(const item *subject, char path[PATH_MAX], struct stat *facts, rd_fault *fault) {
    const folder *home = &subject->within->home;
    if (path_join(path, home->path, subject->file->source) &&
        fstatat(home->base, path, facts, 0) == 0) {
        return true;
    }
    rd_fault cause = {0};
    fault_from_errno(&cause, "it cannot be opened");
    bool is_link = fstatat(home->base, path, facts, AT_SYMLINK_NOFOLLOW) == 0;
    return fault_set(fault, RD_IO, "%s%s", is_link ? "it is a broken link, and " : "",
                     cause.message);
}

static bool is_input_of_shard(const visitor *self, const item *subject) {
    return self->tools.settings->shard != 0 && subject->within->kind == SCOPE_ROOTS &&
           !subject->file->is_spread;
}

/* What it holds may belong to any shard, and the other shards' machines may see it well. */
static void report_in_every_shard(const visitor *self, const item *subject, visit_result *result) {
    result->has_finding = true;
    result->is_lost_input = is_input_of_shard(self, subject);
}

static void visit_folder(const visitor *self, item *subject, const char *path,
                         const struct stat *facts, visit_result *result) {
    if (is_own_file(self->tools.own, facts)) {
        result->has_finding = false;
        return;
    }
    games_promote(subject);
    if (is_inside(subject->within, facts)) {
        fault_set(&result->found.fault, RD_IO, "it is a link to a folder that it is in");
        return;
    }
    result->has_finding = false;
    result->inner = enter_folder(self, subject, path, facts, &result->found.fault);
    if (result->inner == NULL) {
        report_in_every_shard(self, subject, result);
    }
}

static void visit_on_disk(visitor *self, item *subject, visit_result *result) {
    char path[PATH_MAX];
    struct stat facts;
    bool is_input = is_input_of_shard(self, subject);
    if (!look_up(subject, path, &facts, &result->found.fault)) {
        if (is_input || subject->file->is_folder) {
            report_in_every_shard(self, subject, result);
        }
        return;
    }
    if (S_ISDIR(facts.st_mode)) {
        visit_folder(self, subject, path, &facts, result);
        return;
    }
    if (is_input && faccessat(subject->within->home.base, path, R_OK, AT_EACCESS) != 0) {
        fault_from_errno(&result->found.fault, "it cannot be opened");
        report_in_every_shard(self, subject, result);
        return;
    }
    result->found.size = S_ISREG(facts.st_mode) ? (uint64_t)facts.st_size : 0;
    if (!result->has_finding || self->tools.settings->purpose == RUN_SURVEY) {
        return;
    }
    if (is_own_file(self->tools.own, &facts)) {
        fault_set(&result->found.fault, RD_IO, "it is " OWN_FILE_WORDS);
    } else if (S_ISREG(facts.st_mode)) {
        visit_file(self, subject, result);
    } else {
        visit_special(self, subject, facts.st_mode, result);
    }
}

static bool is_excluded(const selection *wanted, const scope *within, const entry *file) {
    const char *on_disk = within->home.path;
    return selection_excludes(wanted, within->path, file->name) ||
           (on_disk != NULL && selection_excludes_source(wanted, on_disk, file->source));
}

bool visit_passes_over(const visitor *self, scope *within, const entry *file) {
    const run_settings *settings = self->tools.settings;
    item subject;
    return is_excluded(&settings->wanted, within, file) ||
           (settings->shard != 0 && item_make(&subject, within, file) &&
            !is_in_shard(settings, &subject));
}

/* Merely opening a pipe or a device has effects. */
static bool is_plain_file(const visitor *self, const folder *home, const entry *file) {
    char path[PATH_MAX];
    struct stat facts;
    return home->path == NULL || (path_join(path, home->path, file->source) &&
                                  fstatat(home->base, path, &facts, 0) == 0 &&
                                  S_ISREG(facts.st_mode) && !is_own_file(self->tools.own, &facts));
}

bool visit_read_ahead(const visitor *self, const scope *within, const entry *file, uint8_t *target,
                      size_t *size) {
    input bytes = {0};
    rd_fault ignored = {0};
    bool is_read = is_plain_file(self, &within->home, file) &&
                   folder_open(&within->home, file, &bytes, &ignored) && bytes.size <= *size &&
                   input_read(&bytes, 0, target, (size_t)bytes.size);
    *size = (size_t)bytes.size;
    input_close(&bytes);
    return is_read;
}

visit_result visit(visitor *self, item *subject, scope *within, const entry *file,
                   const convoy_job *ahead) {
    const run_settings *settings = self->tools.settings;
    if (is_excluded(&settings->wanted, within, file)) {
        return (visit_result){0};
    }
    bool is_standard_input = within->kind == SCOPE_ROOTS && file->source[0] == '\0';
    bool fits = item_make(subject, within, file);
    if (within->kind == SCOPE_ROOTS && !is_standard_input) {
        subject->roots_home = neighbourhood_find(self->roots_homes, settings->base, file->source);
    }
    if (fits) {
        games_place(subject, &self->tools);
    }
    if (is_standard_input) {
        subject->place.home = subject->place.around = settings->input_neighbours;
    }
    /* It has failed unless it gets as far as being examined. */
    visit_result result = {.has_finding = is_in_shard(settings, subject),
                           .found = {.status = STATUS_FAILED, .size = file->size}};
    if (!fits) {
        fault_set(&result.found.fault, RD_LIMIT, "its path is longer than %d bytes", PATH_MAX - 1);
    } else if (ahead != NULL) {
        const input bytes = {.memory = ahead->input.data, .size = ahead->input.size};
        result.inner = examine(&self->tools, subject, &bytes, ahead, &result.found, &result.fatal);
    } else if (within->home.path == NULL) {
        visit_file(self, subject, &result);
    } else if (!is_standard_input) {
        visit_on_disk(self, subject, &result);
    } else if (result.has_finding && settings->purpose != RUN_SURVEY) {
        visit_stream(self, subject, settings->standard_input, &result);
    }
    neighbourhood_release(subject->roots_home);
    return result;
}
