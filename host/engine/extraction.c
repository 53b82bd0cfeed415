#include "engine/extraction.h"

#include <inttypes.h>
#include <retrodec/text.h>
#include <strings.h>

#include "base/fault.h"
#include "base/path.h"

#define HOME "files"

enum { PIECE_SIZE = 64 * 1024 };

static bool starts_a_name(const listing *entries, const char *start) {
    size_t place = listing_place(entries, start);
    return place < listing_count(entries) &&
           strncasecmp(listing_at(entries, place)->name, start, strlen(start)) == 0;
}

static bool is_taken(const listing *entries, const char *name) {
    return listing_find(entries, name) != NULL ||
           starts_a_name(entries, rd_print("%s/", name).chars);
}

/* It gives way to the entries' own folders. A twin is numbered with a tilde, so this is not. */
static rd_text choose_home(const listing *entries) {
    rd_text home = rd_print(HOME);
    for (uint32_t number = 2; is_taken(entries, home.chars); number++) {
        home = rd_print(HOME "-%" PRIu32, number);
    }
    return home;
}

static bool copy_bytes(const examiner *tools, const input *bytes, rd_fault *fault) {
    uint8_t piece[PIECE_SIZE];
    for (uint64_t offset = 0; offset < bytes->size; offset += PIECE_SIZE) {
        size_t size = (size_t)rd_min(PIECE_SIZE, bytes->size - offset);
        if (atomic_load(tools->cancelled)) {
            return fault_set(fault, RD_IO, "the run was cancelled");
        }
        if (!input_read(bytes, offset, piece, size)) {
            return fault_from_errno(fault, "an entry cannot be read");
        }
        if (!outlet_write(tools->target, offset, piece, size, fault)) {
            return false;
        }
    }
    return true;
}

static bool write_copy(const examiner *tools, const item *archive, const char *artifact,
                       const input *bytes, rd_fault *fault) {
    const artifact_head head = {.shape = {.kind = RD_DATA}, .name = artifact};
    if (!outlet_begin(tools->target, archive->output, &head, fault)) {
        return false;
    }
    if (!copy_bytes(tools, bytes, fault)) {
        outlet_abandon(tools->target);
        return false;
    }
    return outlet_end(tools->target, fault);
}

static bool list_artifact(finding *found, const char *name, rd_fault *fault) {
    found->artifacts = found->artifacts != NULL ? found->artifacts : json_array();
    return json_array_append_new(found->artifacts, json_string(name)) == 0 ||
           fault_out_of_memory(fault);
}

static bool name_copy(char artifact[PATH_MAX], const char *home, const entry *file,
                      rd_fault *fault) {
    char name[PATH_MAX];
    path_number(name, file->name, file->twin);
    return path_join(artifact, home, name) ||
           fault_from_errno(fault, "cannot name an entry's copy");
}

bool extract_entries(const examiner *tools, const item *archive, const folder *entries,
                     finding *found, rd_fault *halt) {
    const rd_text home = choose_home(&entries->files);
    for (size_t i = 0; i < listing_count(&entries->files); i++) {
        const entry *file = listing_at(&entries->files, i);
        if (selection_excludes(&tools->settings->wanted, archive->path, file->name)) {
            continue;
        }
        char artifact[PATH_MAX];
        input bytes = {0};
        rd_fault fault = {0};
        bool is_copied = name_copy(artifact, home.chars, file, &fault) &&
                         folder_open(entries, file, &bytes, &fault) &&
                         write_copy(tools, archive, artifact, &bytes, &fault) &&
                         list_artifact(found, outlet_name(tools->target), &fault);
        input_close(&bytes);
        if (!is_copied && (outlet_is_stuck(tools->target) || atomic_load(tools->cancelled))) {
            *halt = fault;
            return false;
        }
        /* A damaged entry has a line of its own to say so, unless the depth ends here. */
        if (!is_copied && (file->fault == NULL || found->is_unopened)) {
            finding_add_fault(found, &fault, STATUS_PARTIAL);
        }
    }
    return true;
}
