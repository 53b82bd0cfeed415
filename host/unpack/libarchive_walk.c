#include "unpack/libarchive_walk.h"

#include "base/fault.h"
#include "unpack/causes.h"
#include "unpack/libarchive_fault.h"
#include "unpack/rar5_header.h"

typedef struct progress {
    int format;       /* libarchive's, without its variant */
    uint64_t headers; /* that have been taken */
    uint32_t reopenings;
    bool needs_reopening;
    rd_fault damage;   /* that the walk has got past */
    rd_fault obstacle; /* why the last entry of a RAR 5 may be one that cannot be passed */
    cursor *rar5;      /* behind the last header that was taken */
} progress;

static bool is_header(int result) {
    return result == ARCHIVE_OK || result == ARCHIVE_WARN;
}

static int read_header(walk *self) {
    libarchive_expect_names();
    int result = archive_read_next_header(self->reader, &self->header);
    libarchive_expect_names(); /* some are converted only when they are asked for */
    return result;
}

bool walk_begin(walk *self) {
    return stream_feed(self->in, self->reader) && is_header(read_header(self));
}

/* libarchive overlooks a closing backslash in a name that is not UTF-8. */
static bool is_folder(struct archive_entry *header) {
    const char *name = archive_entry_pathname(header);
    const char *backslash = name != NULL ? strrchr(name, '\\') : NULL;
    return archive_entry_filetype(header) == AE_IFDIR ||
           (backslash != NULL && backslash[1] == '\0' && archive_entry_size(header) == 0);
}

/* The name under which its bytes have come already, or NULL. */
static const char *original_of(struct archive_entry *header, const rar5_facts *facts) {
    if (facts->original[0] != '\0') {
        return facts->original;
    }
    return archive_entry_size(header) == 0 ? archive_entry_hardlink(header) : NULL;
}

static bool can_unpack(struct archive_entry *header, const rar5_facts *facts, rd_fault *fault) {
    const char *target = archive_entry_symlink(header);
    if (target != NULL) {
        return fault_set(fault, RD_UNSUPPORTED, "it is only a symbolic link to %.120s", target);
    }
    if (archive_entry_filetype(header) != AE_IFREG) {
        return fault_set(fault, RD_UNSUPPORTED, "it is not a regular file");
    }
    if (archive_entry_is_data_encrypted(header) || facts->is_locked) {
        return fault_set(fault, RD_UNSUPPORTED, CAUSE_PASSWORD);
    }
    return !facts->is_split || fault_set(fault, RD_TRUNCATED, CAUSE_SPLIT);
}

/* After a disc's header the reader stands at the file's first sector. */
static bool has_plain_sectors(const walk *self, uint64_t size, rd_fault *fault) {
    byte_range file = {(uint64_t)archive_filter_bytes(self->reader, -1), size};
    return self->medium == NULL || !disc_has_form_2(self->medium, file) ||
           fault_set(
               fault, RD_UNSUPPORTED,
               "it has sectors in Mode 2 Form 2 (XA audio or video), which are not supported");
}

/* A reader is of no more use after data that it could not undo. In 7z and RAR 5 a new one can pass
 * over that entry. */
static void note_failure(walk *self, progress *state, int result) {
    bool can_pass =
        state->format == ARCHIVE_FORMAT_7ZIP ||
        (state->format == ARCHIVE_FORMAT_RAR_V5 && self->out->entry_fault.kind != RD_TRUNCATED);
    state->needs_reopening = can_pass && result <= ARCHIVE_FAILED;
    if (result == ARCHIVE_FATAL && !can_pass) {
        self->out->fault = self->out->entry_fault;
    }
}

static void take_entry(walk *self, progress *state) {
    entry_writer *out = self->out;
    const char *name = archive_entry_pathname(self->header);
    rar5_facts facts =
        state->format == ARCHIVE_FORMAT_RAR_V5 ? rar5_next_entry(state->rar5) : (rar5_facts){0};
    state->headers++;
    state->obstacle = (rd_fault){0};
    if (facts.is_locked || facts.is_split) {
        can_unpack(self->header, &facts, &state->obstacle);
    }
    if (self->medium != NULL && name == NULL) {
        fault_set(&state->damage, RD_CORRUPT,
                  "a folder leads back to one that has been read, and its files are lost");
        return;
    }
    if (is_folder(self->header) || !entry_is_wanted(out, name)) {
        return;
    }
    const char *original = original_of(self->header, &facts);
    if (original != NULL) {
        entry_link(out, name, original);
        return;
    }
    uint64_t size = (uint64_t)archive_entry_size(self->header);
    rd_fault refusal = {0};
    if (can_unpack(self->header, &facts, &refusal) && has_plain_sectors(self, size, &refusal)) {
        note_failure(self, state, walk_take_data(self, name, size));
    } else if (entry_begin(out, name, size)) {
        out->entry_fault = refusal;
    }
    entry_end(out);
}

/* In a solid archive every later entry fails at the same place, each after the same work. */
static bool may_reopen(const walk *self, const progress *state) {
    enum { REOPENINGS_MAX = 200, PASSES_MAX = 2, SPARE_MIB = 32 };
    return state->reopenings < REOPENINGS_MAX &&
           self->in->total_read <= PASSES_MAX * self->in->size + SPARE_MIB * RD_MIB;
}

/* Leads a new reader to where the old one was. The data of a tar's entry whose header is damaged
 * may hold zeros, which must then not pass for the archive's end. */
static int reopen(walk *self, progress *state) {
    state->needs_reopening = false;
    state->reopenings++;
    archive_read_free(self->reader);
    stream_rewind(self->in);
    self->reader = archive_read_new();
    archive_read_support_format_by_code(self->reader, state->format);
    archive_read_set_options(self->reader, "tar:read_concatenated_archives");
    int result = walk_begin(self) ? ARCHIVE_OK : ARCHIVE_FATAL;
    for (uint64_t i = 0; i < state->headers && is_header(result); i++) {
        result = read_header(self);
    }
    return result;
}

/* A tar's reader asks for another try at each block that is no header. */
static int pass_damage(walk *self, progress *state) {
    int result = ARCHIVE_RETRY;
    if (state->damage.kind == RD_OK) {
        fault_set(&state->damage, RD_CORRUPT, "a header is damaged, and its entry is lost");
        state->damage.offset = (uint64_t)archive_read_header_position(self->reader);
        result = reopen(self, state);
    }
    while (result == ARCHIVE_RETRY &&
           (uint64_t)archive_filter_bytes(self->reader, -1) <= entries_output_limit(self->out)) {
        result = read_header(self);
    }
    return result;
}

static int next_header(walk *self, progress *state) {
    if (state->needs_reopening) {
        return may_reopen(self, state) ? reopen(self, state) : ARCHIVE_FATAL;
    }
    walk_leave_start_of_disc(self);
    int result = read_header(self);
    return result == ARCHIVE_RETRY && state->format == ARCHIVE_FORMAT_TAR ? pass_damage(self, state)
                                                                          : result;
}

void walk_entries(walk *self) {
    static cursor rar5;
    cursor_start(&rar5, self->in);
    progress state = {.format = archive_format(self->reader) & ARCHIVE_FORMAT_BASE_MASK,
                      .rar5 = &rar5};
    entry_writer *out = self->out;
    int result = ARCHIVE_OK;
    while (is_header(result)) {
        take_entry(self, &state);
        result = entries_want_more(out) ? next_header(self, &state) : ARCHIVE_EOF;
    }
    if (result != ARCHIVE_EOF) {
        out->fault = state.obstacle;
        libarchive_fault(&out->fault, self->reader, "the rest of the archive cannot be read");
        if (state.format == ARCHIVE_FORMAT_RAR_V5 && out->entry_fault.kind == RD_OK &&
            !rar5_next_entry(&rar5).is_damaged) {
            libarchive_clear_of_damage(&out->fault, "RAR 5");
        }
    }
    out->fault.offset = (uint64_t)archive_filter_bytes(self->reader, -1);
    if (state.damage.kind != RD_OK) {
        out->fault = state.damage;
    }
}
