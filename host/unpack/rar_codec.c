#include "unpack/rar_codec.h"

#include <stdio.h>

#include "base/fault.h"
#include "unpack/causes.h"

static size_t read_shown(void *context, void *target, size_t size) {
    rar_codec *self = context;
    size_t count = 0;
    if (self->position == 0 && size == sizeof RAR_SIGNATURE) {
        memcpy(target, RAR_SIGNATURE, size);
        count = size;
    } else if (self->position >= self->shown_start && self->position < self->shown_end) {
        self->from->position = self->real_start + (self->position - self->shown_start);
        count =
            cursor_read(self->from, target, (size_t)rd_min(size, self->shown_end - self->position));
    }
    self->position += count;
    return count;
}

static bool seek_shown(void *context, off64_t offset, int origin) {
    rar_codec *self = context;
    self->position = (origin == SEEK_CUR ? self->position : 0) + (uint64_t)offset;
    return origin != SEEK_END;
}

static off64_t tell_shown(void *context) {
    return (off64_t)((const rar_codec *)context)->position;
}

void rar_codec_stop(rar_codec *self) {
    ar_close_archive(self->archive);
    self->archive = NULL;
}

static bool show(rar_codec *self, const rar_header *header) {
    if (self->archive == NULL || (header->flags & RAR_FILE_SOLID) == 0) {
        rar_codec_stop(self);
        self->shown = (ar_stream){NULL, read_shown, seek_shown, tell_shown, self};
        self->shown_end = sizeof RAR_SIGNATURE;
        self->archive = ar_open_rar_archive(&self->shown);
    }
    self->real_start = header->start;
    self->shown_start = self->shown_end;
    self->shown_end += header->data_start - header->start + header->data_size;
    return self->archive != NULL && ar_parse_entry(self->archive);
}

static bool copy_unpacked(rar_codec *self, uint64_t size, entry_writer *out) {
    static uint8_t piece[STREAM_PIECE];
    for (size_t step = 0; size > 0; size -= step) {
        step = (size_t)rd_min(size, sizeof piece);
        if (!ar_entry_uncompress(self->archive, piece, step) ||
            (out != NULL && !entry_write(out, piece, step))) {
            return false;
        }
    }
    return true;
}

/* libunarr tells its causes only to stderr, where a worker may not write. */
static bool unpack_overheard(rar_codec *self, const rar_header *header, entry_writer *out,
                             rd_fault *fault) {
    char said[1024] = "";
    FILE *listener = fmemopen(said, sizeof said - 1, "w");
    if (listener == NULL) {
        return fault_set(fault, RD_LIMIT, CAUSE_MEMORY);
    }
    FILE *usual = stderr;
    stderr = listener;
    bool is_whole = show(self, header) && copy_unpacked(self, header->size, out);
    stderr = usual;
    fclose(listener);
    if (!is_whole && strstr(said, "OOM") != NULL) {
        return fault_set(fault, RD_LIMIT, CAUSE_MEMORY);
    }
    return is_whole || fault_set(fault, RD_CORRUPT, CAUSE_DAMAGED);
}

static bool can_unpack(const rar_codec *self, const rar_header *header, rd_fault *fault) {
    unsigned version = header->version;
    if (version != 20 && version != 26 && version != 29 && version != 36) {
        return fault_set(fault, RD_UNSUPPORTED, "the packing of RAR %u.%u is not supported",
                         version / 10, version % 10);
    }
    if (header->size > UINT32_MAX || header->data_size > UINT32_MAX) {
        return fault_set(fault, RD_UNSUPPORTED,
                         "packed entries of 4 GiB are supported only in RAR 5");
    }
    return !self->has_failed || (header->flags & RAR_FILE_SOLID) == 0 ||
           fault_set(fault, RD_CORRUPT, CAUSE_CHAINED);
}

bool rar_codec_unpack(rar_codec *self, const rar_header *header, entry_writer *out,
                      rd_fault *fault) {
    return can_unpack(self, header, fault) && unpack_overheard(self, header, out, fault);
}
