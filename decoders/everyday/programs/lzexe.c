/* Fabrice Bellard's LZEXE: the stream, and then a stub with the registers and the relocations. */
#include "programs/flag_stream.h"

#define STUB_START "\x06\x0E\x1F\x8B\x0E\x0C\x00"
#define PUSH_AX "\x50" /* comes first in 0.91e */

enum {
    ENTRY_090 = 18,
    ENTRY_091 = 14,
    RELOCATIONS_090_AT = 413,
    RELOCATIONS_091_AT = 344,
    NEAR_REACH = 256,
    FAR_REACH = 8192,
    LONG_STEP = 0xFFF0
};

enum { LENGTH_END, LENGTH_NOTHING };
enum { STEP_ONWARD, STEP_END };

static bool has_its_entry(const mz_header *header) {
    return header->start.ip == ENTRY_090 || header->start.ip == ENTRY_091;
}

static rd_grade probe(const rd_glimpse *file) {
    mz_header header;
    bool is_likely = mz_parse(file->head, file->head_size, &header) && has_its_entry(&header);
    return is_likely ? RD_BY_STRUCTURE : RD_NO;
}

static bool recognise(rd_job *job, program *self) {
    if (!programs_open(job, self) || !has_its_entry(&self->header)) {
        return false;
    }
    uint32_t entry = mz_address(self->header.start.cs, self->header.start.ip);
    return programs_body_has(self, entry, RD_LITERAL(STUB_START)) ||
           programs_body_has(self, entry, RD_LITERAL(PUSH_AX STUB_START));
}

static bool confirm(rd_job *job) {
    program self;
    return recognise(job, &self);
}

/* False at the end code, or if the output refuses. */
CODEC_INLINE bool obey_code(flag_stream *in, lz_cursor *out) {
    if (stream_flag(in)) {
        return lz_literal(out, (uint8_t)stream_byte(in));
    }
    if (!stream_flag(in)) {
        unsigned length = stream_append(in, 0, 2) + 2;
        return lz_match(out, NEAR_REACH - stream_byte(in), length);
    }
    unsigned low = stream_byte(in);
    unsigned high = stream_byte(in);
    unsigned distance = FAR_REACH - (high >> 3 << 8 | low);
    if ((high & 7) != 0) {
        return lz_match(out, distance, (high & 7) + 2);
    }
    unsigned length = stream_byte(in);
    return length > LENGTH_NOTHING ? lz_match(out, distance, length + 1) : length != LENGTH_END;
}

static void unpack(program *self, rd_reader packed) {
    flag_stream in = stream_open(stream_load(packed));
    lz_window window = stream_open_image(self);
    lz_cursor out = lz_begin(&window);
    while (!stream_is_spent(&in) && obey_code(&in, &out)) {
    }
    lz_end(&out);
    stream_close(in, &window, &packed);
    self->image_size = (size_t)lz_size(&window);
}

/* The table of 0.91 gives the step from each relocation to the next. */
static void read_steps(program *self, rd_reader *table) {
    for (uint32_t address = 0; rd_ok(table);) {
        unsigned step = rd_u8(table);
        if (step == 0) {
            step = rd_u16le(table);
            if (step == STEP_END) {
                return;
            }
        }
        address += step == STEP_ONWARD ? LONG_STEP : step;
        if (address >= PROGRAM_SIZE_MAX) {
            rd_fail(table, RD_CORRUPT, "a relocation lies beyond 1 MiB");
        } else if (step != STEP_ONWARD) {
            programs_add_relocation(self, table, (uint16_t)(address / MZ_PARAGRAPH),
                                    address % MZ_PARAGRAPH);
        }
    }
}

static void read_relocations(program *self, rd_reader *stub) {
    if (self->header.start.ip == ENTRY_090) {
        rd_seek(stub, RELOCATIONS_090_AT);
        programs_read_banked_relocations(self, stub);
    } else {
        rd_seek(stub, RELOCATIONS_091_AT);
        read_steps(self, stub);
    }
}

static void decode(rd_job *job) {
    program self;
    if (!recognise(job, &self)) {
        rd_fail(&self.body, RD_CORRUPT, "it is not a program that starts with LZEXE's stub");
        return;
    }
    uint32_t stub_at = mz_address(self.header.start.cs, 0);
    rd_reader stub = rd_from(&self.body, stub_at);
    self.start.ip = rd_u16le(&stub);
    self.start.cs = rd_u16le(&stub);
    self.start.sp = rd_u16le(&stub);
    self.start.ss = rd_u16le(&stub);
    uint32_t packed_size = (uint32_t)rd_u16le(&stub) * MZ_PARAGRAPH;
    if (packed_size > stub_at) {
        rd_fail(&stub, RD_CORRUPT, "the packed data would start before the program does");
    } else if (programs_allocate(&self)) {
        unpack(&self, rd_slice(&self.body, stub_at - packed_size, packed_size));
        read_relocations(&self, &stub);
        programs_save(&self);
    }
}

RD_FORMAT(programs_lzexe_format, .id = "lzexe", .flags = PROGRAM_FLAGS,
          .description = "DOS program packed with LZEXE 0.90 or 0.91",
          .recognition = "an EXE whose entry point has the first instructions of LZEXE's stub",
          .artifacts = PROGRAM_ARTIFACTS, .memory = PROGRAM_MEMORY, .probe = probe,
          .confirm = confirm, .decode = decode);
