/* PKWARE's PKLITE: a stub, the stream, the relocations and the registers.
 *
 * The version word that should give the mode is often forged or wiped, and the stub may be
 * scrambled. So every start and mode is tried, and the right one is that which uses up the body.
 * A wrong one dies within a few codes, on a copy from before the start. */
#include "programs/flag_stream.h"
#include "shared/padding.h"

#define COM_STUB "\x3B\xC4\x73"

enum {
    PUSH_AX = 0x50,
    MOV_AX = 0xB8,
    MOV_DX = 0xBA,
    MOVE_SIZE = 3,
    ENTRY_CS = 0xFFF0,
    ENTRY_IP = 0x100,
    OWN_RELOCATIONS_MAX = 2,
    COM_SIZE_MAX = 0x10000,
    FIRST_START = 0x100,
    STARTS_END = 0x400,
    EXTRA_GROUP_PARAGRAPHS = 0x0FFF
};

/* Extra scrambles the literals and packs the relocations; large has longer codes for lengths. */
enum { MODE_EXTRA = 1, MODE_LARGE = 2 };

/* Only the relocations tell extra from plain, and a short extra table can pass for a plain one.
 * The reverse takes a chance FFFF in just the right place, so extra is tried first. */
static const uint8_t modes[] = {MODE_EXTRA, 0, MODE_LARGE | MODE_EXTRA, MODE_LARGE};

/* After the code for LENGTH_LONG comes a byte, which is added to a base or is one of these. */
enum { LENGTH_LONG, SMALL_LONG_BASE = 10, LARGE_LONG_BASE = 25 };
enum { LONG_STORED = 253, LONG_NOTHING, LONG_END };

/* The codes `first` to `last`, of so many bits, stand for `value` and those that follow it. */
typedef struct code_range {
    uint8_t bits, first, last, value;
} code_range;

/* Each of these codes is complete, so that any bits match one of its ranges. */
static const code_range small_lengths[] = {
    {2, 0, 0, 3}, {3, 2, 2, 2}, {3, 3, 3, LENGTH_LONG}, {3, 4, 5, 4}, {4, 12, 15, 6}};
static const code_range large_lengths[] = {
    {2, 2, 3, 2},    {3, 0, 0, 4},      {4, 2, 4, 5},
    {5, 10, 12, 8},  {6, 26, 27, 11},   {6, 28, 28, LENGTH_LONG},
    {7, 58, 60, 13}, {8, 122, 124, 16}, {9, 250, 255, 19}};
static const code_range high_distances[] = {
    {1, 1, 1, 0}, {4, 0, 1, 1}, {5, 4, 7, 3}, {6, 16, 22, 7}, {7, 46, 63, 14}};

/* ---- The stream ----------------------------------------------------------------------------- */

typedef enum progress { GOES_ON, ENDED, BROKEN } progress;

CODEC_INLINE unsigned read_code(flag_stream *in, const code_range *range) {
    unsigned code = stream_append(in, 0, range->bits);
    for (; code < range->first || code > range->last; range++) {
        code = stream_append(in, code, (unsigned)(range[1].bits - range->bits));
    }
    return range->value + code - range->first;
}

CODEC_INLINE progress obey_code(flag_stream *in, lz_cursor *out, unsigned mode) {
    if (!stream_flag(in)) {
        unsigned key = mode & MODE_EXTRA ? in->left : 0;
        return lz_literal(out, (uint8_t)(stream_byte(in) ^ key)) ? GOES_ON : BROKEN;
    }
    bool is_large = (mode & MODE_LARGE) != 0;
    unsigned length = read_code(in, is_large ? large_lengths : small_lengths);
    if (length == LENGTH_LONG) {
        unsigned more = stream_byte(in);
        if (more == LONG_END) {
            return ENDED;
        }
        if (more >= LONG_STORED) {
            return is_large && more == LONG_NOTHING ? GOES_ON : BROKEN;
        }
        length = more + (is_large ? LARGE_LONG_BASE : SMALL_LONG_BASE);
    }
    unsigned high = length == 2 ? 0 : read_code(in, high_distances);
    return lz_match(out, high << 8 | stream_byte(in), length) ? GOES_ON : BROKEN;
}

/* The size of the stream that these bytes start with, or 0 if there is none. */
static size_t unpack(program *self, rd_span bytes, unsigned mode) {
    flag_stream in = stream_open(bytes);
    lz_window window = stream_open_image(self);
    lz_cursor out = lz_begin(&window);
    progress state = GOES_ON;
    while (state == GOES_ON && !stream_is_spent(&in)) {
        state = obey_code(&in, &out, mode);
    }
    self->image_size = (size_t)lz_tell(&out);
    bool is_affordable = rd_spend(self->body.job, in.used + self->image_size);
    return is_affordable && state == ENDED && !stream_is_spent(&in) ? in.used : 0;
}

/* ---- What follows it ------------------------------------------------------------------------ */

static void read_plain_relocations(program *self, rd_reader *table) {
    for (unsigned count = rd_u8(table); count > 0; count = rd_u8(table)) {
        programs_read_offsets(self, table, rd_u16le(table), count);
    }
}

static void read_extra_relocations(program *self, rd_reader *table) {
    uint16_t segment = 0;
    for (unsigned count = rd_u16le(table); count != UINT16_MAX && rd_ok(table);
         count = rd_u16le(table)) {
        programs_read_offsets(self, table, segment, count);
        segment = (uint16_t)(segment + EXTRA_GROUP_PARAGRAPHS);
    }
}

static bool ends_as_exe(program *self, size_t stream_end, unsigned mode) {
    rd_fault fault;
    rd_reader rest = rd_attempt(&self->body, &fault);
    rd_seek(&rest, stream_end);
    self->relocation_count = 0;
    if (mode & MODE_EXTRA) {
        read_extra_relocations(self, &rest);
    } else {
        read_plain_relocations(self, &rest);
    }
    self->start.ss = rd_u16le(&rest);
    self->start.sp = rd_u16le(&rest);
    self->start.cs = rd_u16le(&rest);
    self->start.ip = rd_u16le(&rest);
    return rd_ok(&rest) && rd_left(&rest) < MZ_PARAGRAPH &&
           mz_address(self->start.cs, self->start.ip) < self->image_size;
}

/* ---- The trials ----------------------------------------------------------------------------- */

static rd_span bytes_from(rd_span body, size_t start) {
    return (rd_span){body.data + start, body.size - start};
}

static bool try_as_exe(program *self, rd_span body) {
    for (size_t start = FIRST_START; start < rd_min(STARTS_END, body.size); start += MZ_PARAGRAPH) {
        for (size_t i = 0; i < RD_COUNT(modes) && rd_ok(&self->body); i++) {
            size_t size = unpack(self, bytes_from(body, start), modes[i]);
            if (size > 0 && ends_as_exe(self, start + size, modes[i])) {
                return true;
            }
        }
    }
    return false;
}

/* A COM program does not state its size, so padding would count as a part of it. */
static bool try_as_com(program *self, rd_span body) {
    uint64_t end = rd_min(unpadded_size(&self->body), body.size);
    for (size_t start = FIRST_START; start < rd_min(STARTS_END, end) && rd_ok(&self->body);
         start += 2) {
        size_t size = unpack(self, bytes_from(body, start), 0);
        if (size > 0 && self->image_size > 0 && start + size + MZ_PARAGRAPH > end) {
            return true;
        }
    }
    return false;
}

static bool unpack_by_trial(rd_job *job, program *self) {
    if (!programs_open(job, self)) {
        programs_open_com(job, self);
    }
    if ((self->is_com && rd_size(&self->body) > COM_SIZE_MAX) || !programs_allocate(self)) {
        return false;
    }
    rd_span body = stream_load(self->body);
    return self->is_com ? try_as_com(self, body) : try_as_exe(self, body);
}

/* ---- The format ----------------------------------------------------------------------------- */

/* Every stub starts by loading AX and DX. The offset behind that, or 0. */
static size_t skip_moves(const rd_glimpse *file, size_t at) {
    if (at + 1 + 2 * (size_t)MOVE_SIZE > file->head_size) {
        return 0;
    }
    at += file->head[at] == PUSH_AX;
    bool has_moves = file->head[at] == MOV_AX && file->head[at + MOVE_SIZE] == MOV_DX;
    return has_moves ? at + 2 * (size_t)MOVE_SIZE : 0;
}

static bool starts_as_exe(const rd_glimpse *file) {
    mz_header header;
    return mz_parse(file->head, file->head_size, &header) && header.start.cs == ENTRY_CS &&
           header.start.ip == ENTRY_IP && header.relocation_count <= OWN_RELOCATIONS_MAX &&
           skip_moves(file, header.body) > 0;
}

static bool starts_as_com(const rd_glimpse *file) {
    size_t behind = skip_moves(file, 0);
    return behind > 0 && rd_head_has(file, behind, RD_LITERAL(COM_STUB));
}

static rd_grade probe(const rd_glimpse *file) {
    return starts_as_exe(file) || starts_as_com(file) ? RD_BY_STRUCTURE : RD_NO;
}

static bool confirm(rd_job *job) {
    program self;
    return unpack_by_trial(job, &self);
}

static void decode(rd_job *job) {
    program self;
    if (unpack_by_trial(job, &self)) {
        programs_save(&self);
    } else {
        rd_fail(&self.body, RD_CORRUPT, "it holds no whole stream of a known version of PKLITE");
    }
}

RD_FORMAT(programs_pklite_format, .id = "pklite", .flags = PROGRAM_FLAGS,
          .description = "DOS program packed with PKLITE",
          .recognition = "an EXE or COM program that starts like PKLITE's stub, and whose body is "
                         "used up by unpacking it",
          .artifacts = PROGRAM_ARTIFACTS "; of a COM program, image.bin and unpacked.com",
          .memory = PROGRAM_MEMORY, .probe = probe, .confirm = confirm, .decode = decode);
