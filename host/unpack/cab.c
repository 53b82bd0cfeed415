/* Microsoft's cabinets, also behind a program, read by libmspack. libarchive lacks Quantum, and
 * hands out a block's bytes before it has checked them. */
#include <mspack.h>
#include <stdlib.h>

#include "base/fault.h"
#include "unpack/causes.h"
#include "unpack/cursor.h"
#include "unpack/readers.h"

/* libmspack reaches its files through the first member. */
typedef struct cabinet {
    struct mspack_system system;
    cursor *from;
    uint64_t start; /* in the input */
    entry_writer *out;
    struct mscab_decompressor *unpacker;
    struct mscabd_cabinet *listed;
    const struct mscabd_folder *failed; /* the last folder in which an entry has failed */
} cabinet;

/* The input from the cabinet's start, or the open entry. */
typedef struct handle {
    cabinet *owner;
    uint64_t position;
} handle;

static struct mspack_file *open_file(struct mspack_system *system, const char *name, int mode) {
    (void)name;
    (void)mode;
    handle *file = malloc(sizeof *file);
    if (file != NULL) {
        *file = (handle){.owner = (cabinet *)system};
    }
    return (struct mspack_file *)file;
}

static void close_file(struct mspack_file *file) {
    free(file);
}

static int read_file(struct mspack_file *file, void *target, int size) {
    handle *self = (handle *)file;
    self->owner->from->position = self->owner->start + self->position;
    size_t count = cursor_read(self->owner->from, target, (size_t)size);
    self->position += count;
    return (int)count;
}

static int write_file(struct mspack_file *file, void *bytes, int size) {
    return entry_write(((handle *)file)->owner->out, bytes, (size_t)size) ? size : -1;
}

static int seek_file(struct mspack_file *file, off_t offset, int origin) {
    handle *self = (handle *)file;
    uint64_t size = self->owner->from->in->size - self->owner->start;
    uint64_t base = origin == MSPACK_SYS_SEEK_CUR ? self->position : size;
    self->position = (origin == MSPACK_SYS_SEEK_START ? 0 : base) + (uint64_t)offset;
    return 0;
}

static off_t tell_file(struct mspack_file *file) {
    return (off_t)((handle *)file)->position;
}

static void ignore_message(struct mspack_file *file, const char *format, ...) {
    (void)file;
    (void)format;
}

static void *allocate(struct mspack_system *system, size_t size) {
    (void)system;
    return calloc(1, size);
}

static void copy_bytes(void *from, void *to, size_t size) {
    memcpy(to, from, size);
}

static bool is_start(const uint8_t *bytes) {
    enum { AT_VERSION = 24, VERSION = 0x0103 };
    return memcmp(bytes, "MSCF\0\0\0", 8) == 0 && rd_le16(bytes + AT_VERSION) == VERSION;
}

static void explain(int error, rd_fault *fault) {
    if (error == MSPACK_ERR_READ) {
        fault_set(fault, RD_TRUNCATED, CAUSE_CUT);
    } else if (error == MSPACK_ERR_NOMEMORY) {
        fault_set(fault, RD_LIMIT, CAUSE_MEMORY);
    } else {
        fault_set(fault, RD_CORRUPT, CAUSE_DAMAGED);
    }
}

/* A folder is a run of files that are packed as one. Only the outer ones can cross volumes. */
static bool may_be_split(const struct mscabd_cabinet *listed, const struct mscabd_folder *folder) {
    return (listed->prevname != NULL && folder == listed->folders) ||
           (listed->nextname != NULL && folder->next == NULL);
}

static void extract(cabinet *self, struct mscabd_file *file, rd_fault *fault) {
    int method = MSCABD_COMP_METHOD(file->folder->comp_type);
    if (method > MSCAB_COMP_LZX) {
        fault_set(fault, RD_UNSUPPORTED, "the packing method %d of CAB is not supported", method);
        return;
    }
    /* After a failure libmspack has lost its place in the folder. */
    bool is_chained = file->folder == self->failed && file->length > 0;
    int error =
        is_chained ? MSPACK_ERR_DECRUNCH : self->unpacker->extract(self->unpacker, file, "");
    if (error == MSPACK_ERR_OK) {
        return;
    }
    self->failed = file->folder;
    if (error != MSPACK_ERR_CHECKSUM && may_be_split(self->listed, file->folder)) {
        fault_set(fault, RD_TRUNCATED, CAUSE_SPLIT);
    } else if (is_chained) {
        fault_set(fault, RD_CORRUPT, CAUSE_CHAINED);
    }
    explain(error, fault);
}

static void copy_files(cabinet *self) {
    entry_writer *out = self->out;
    for (struct mscabd_file *file = self->listed->files; file != NULL && entries_want_more(out);
         file = file->next) {
        if (entry_is_wanted(out, file->filename)) {
            if (entry_begin(out, file->filename, file->length)) {
                extract(self, file, &out->entry_fault);
            }
            entry_end(out);
        }
    }
    if (self->listed->length > self->from->in->size - self->start) {
        fault_set(&out->fault, RD_TRUNCATED, CAUSE_CUT);
    } else if (self->listed->nextname != NULL) {
        fault_set(&out->fault, RD_TRUNCATED, "the archive goes on in the volume %.100s",
                  self->listed->nextname);
    }
    out->fault.offset = self->from->in->size;
}

static void read_cabinet(cabinet *self) {
    enum { READ_AHEAD = 256 }; /* a bad block also costs the files that end this near to it */
    struct mscab_decompressor *unpacker = self->unpacker;
    unpacker->set_param(unpacker, MSCABD_PARAM_DECOMPBUF, READ_AHEAD);
    self->listed = unpacker->open(unpacker, "");
    if (self->listed == NULL) {
        explain(unpacker->last_error(unpacker), &self->out->fault);
        return;
    }
    copy_files(self);
    unpacker->close(unpacker, self->listed);
}

bool unpack_cab(stream *in, entry_writer *out) {
    static cursor from;
    cursor_start(&from, in);
    if (!cursor_find_archive(&from, 'M', is_start)) {
        return false;
    }
    if (!entries_announce(out)) {
        return true;
    }
    cabinet self = {.system = {open_file, close_file, read_file, write_file, seek_file, tell_file,
                               ignore_message, allocate, free, copy_bytes, NULL},
                    .from = &from,
                    .start = from.position,
                    .out = out};
    self.unpacker = mspack_create_cab_decompressor(&self.system);
    if (self.unpacker == NULL) {
        explain(MSPACK_ERR_NOMEMORY, &out->fault);
        return true;
    }
    read_cabinet(&self);
    mspack_destroy_cab_decompressor(self.unpacker);
    return true;
}
