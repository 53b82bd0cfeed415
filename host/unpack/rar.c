/* RAR 1.5 to 4, also behind a program. libarchive reads neither RAR 2's packing nor solid archives
 * nor old comments, and fails on some large entries. */
#include <isa-l/crc.h>

#include "base/fault.h"
#include "unpack/causes.h"
#include "unpack/rar_codec.h"
#include "unpack/readers.h"

typedef struct rar {
    cursor *from;
    entry_writer *out;
    rar_header header;
    rar_codec codec;
    bool is_solid;
} rar;

static bool is_start(const uint8_t *bytes) {
    return memcmp(bytes, RAR_SIGNATURE, sizeof RAR_SIGNATURE) == 0 &&
           bytes[sizeof RAR_SIGNATURE + 2] == RAR_MAIN;
}

static bool is_cut(const rar *self) {
    return self->header.data_size > self->from->in->size - self->header.data_start;
}

static bool can_unpack(const rar *self, rd_fault *fault) {
    const rar_header *header = &self->header;
    if (header->is_damaged) {
        return fault_set(fault, RD_CORRUPT, "its header is damaged");
    }
    if ((header->flags & RAR_FILE_LOCKED) != 0) {
        return fault_set(fault, RD_UNSUPPORTED, CAUSE_PASSWORD);
    }
    if ((header->flags & (RAR_FILE_BEGAN_EARLIER | RAR_FILE_GOES_ON)) != 0) {
        return fault_set(fault, RD_TRUNCATED, CAUSE_SPLIT);
    }
    if (header->is_symbolic_link) {
        return fault_set(fault, RD_UNSUPPORTED, "it is only a symbolic link");
    }
    return !is_cut(self) || fault_set(fault, RD_TRUNCATED, CAUSE_CUT);
}

static void copy_stored(rar *self) {
    uint8_t piece[CURSOR_WINDOW];
    uint32_t crc = 0;
    uint64_t left = rd_min(self->header.size, self->header.data_size);
    self->from->position = self->header.data_start;
    for (size_t size = 0;
         (size = cursor_read(self->from, piece, (size_t)rd_min(left, sizeof piece))) > 0 &&
         entry_write(self->out, piece, size);
         left -= size) {
        crc = crc32_gzip_refl(crc, piece, size);
    }
    if (crc != self->header.crc) {
        fault_set(&self->out->entry_fault, RD_CORRUPT, "its CRC is wrong");
    }
}

static bool is_packed(const rar_header *header) {
    return !header->is_stored && header->size > 0;
}

/* This and the next are false if the entry was not unpacked. */
static bool copy_file(rar *self) {
    entry_writer *out = self->out;
    if (entry_begin(out, self->header.name, self->header.size) &&
        can_unpack(self, &out->entry_fault)) {
        if (is_packed(&self->header)) {
            rar_codec_unpack(&self->codec, &self->header, out, &out->entry_fault);
        } else {
            copy_stored(self);
        }
    }
    entry_end(out);
    return out->entry_fault.kind == RD_OK;
}

static bool pass_file(rar *self) {
    rd_fault ignored = {0};
    bool is_needed = self->is_solid && self->out->request->wanted != 0 && is_packed(&self->header);
    return is_needed && self->header.size <= entries_output_limit(self->out) &&
           can_unpack(self, &ignored) &&
           rar_codec_unpack(&self->codec, &self->header, NULL, &ignored);
}

static void take_file(rar *self) {
    bool is_unpacked =
        entry_is_wanted(self->out, self->header.name) ? copy_file(self) : pass_file(self);
    if (is_packed(&self->header)) {
        self->codec.has_failed = !is_unpacked;
    }
}

/* False after the last block. */
static bool take_block(rar *self) {
    enum { MAIN_SOLID = 0x08 };
    const rar_header *header = &self->header;
    rd_fault *fault = &self->out->fault;
    if (header->type == RAR_MAIN) {
        self->is_solid = (header->flags & MAIN_SOLID) != 0;
        return (header->flags & RAR_MAIN_LOCKED) == 0 ||
               fault_set(fault, RD_UNSUPPORTED, CAUSE_PASSWORD);
    }
    if (header->type == RAR_END) {
        return (header->flags & RAR_END_GOES_ON) != 0 &&
               fault_set(fault, RD_TRUNCATED, "the archive goes on in another volume");
    }
    if (header->type == RAR_FILE && (!header->is_folder || header->is_damaged)) {
        take_file(self);
    }
    return !is_cut(self) || fault_set(fault, RD_TRUNCATED, CAUSE_CUT);
}

/* Before RAR 3 no block ends an archive, so padding may stand where a header would. */
static bool is_at_end(cursor *from, uint64_t position) {
    enum { DOS_END_OF_FILE = 0x1A };
    uint8_t next = 0;
    from->position = position;
    while (cursor_read(from, &next, 1) == 1) {
        if (next != 0 && next != DOS_END_OF_FILE) {
            return false;
        }
    }
    return true;
}

static void take_blocks(rar *self, uint64_t position) {
    entry_writer *out = self->out;
    while (entries_want_more(out) && !is_at_end(self->from, position) &&
           rar_header_read(self->from, position, &self->header, &out->fault) && take_block(self)) {
        position = self->header.data_start + self->header.data_size;
    }
    out->fault.offset = position;
}

bool unpack_rar(stream *in, entry_writer *out) {
    static cursor from;
    cursor_start(&from, in);
    if (!cursor_find_archive(&from, 'R', is_start)) {
        return false;
    }
    if (entries_announce(out)) {
        rar self = {.from = &from, .out = out, .codec = {.from = &from}};
        take_blocks(&self, from.position + sizeof RAR_SIGNATURE);
        rar_codec_stop(&self.codec);
    }
    return true;
}
