/* Teddy Matsumoto's DIET. A program unpacks to its image followed by its own header; a data file
 * has the same record and stream behind a signature. */
#include "programs/diet_stream.h"
#include "programs/flag_stream.h"
#include "shared/codecs/crc.h"

#define STUB_MARK "\x8E\xDB\x8E\xC0\x33\xF6\x33\xFF\xB9"
#define DATA_MARK \
    "\x9D\x89" \
    "dlz"
#define EXIT_TO_DOS "\xB4\x4C\xCD\x21" /* some data files start so, in case they are run */

enum {
    RECORD_LABEL_SIZE = 3, /* "dlz", which is sometimes wiped */
    PACKED_SIZE_MASK = 0xFFFFF,
    OLDEST_STREAM_AT = 58,
    LAST_PAGE_HIGH_AT = 3,
    IS_STEP = 0x8000,
    STEP_SIGN = 0x4000
};

typedef struct version {
    uint8_t mark_at, record_at; /* in the body; the oldest has no record */
    uint8_t paragraphs_at;      /* from the entry point: the image's size, as an operand */
} version;

static const version versions[] = {
    {23, 0, 53},  /* 1.00 */
    {20, 55, 53}, /* 1.02 to 1.20 */
    {40, 75, 73}, /* 1.44 */
    {45, 76, 26}, /* 1.45f */
};

typedef struct record {
    rd_reader stream;
    uint16_t crc;
    uint32_t unpacked_size;
} record;

/* The reader stands behind the label. */
static record read_record(rd_reader in) {
    record found;
    uint32_t packed_size = (uint32_t)rd_u8(&in) << 16 & PACKED_SIZE_MASK;
    packed_size |= rd_u16le(&in);
    found.crc = rd_u16le(&in);
    found.unpacked_size = (uint32_t)rd_u8(&in) >> 2 << 16;
    found.unpacked_size |= rd_u16le(&in);
    found.stream = rd_take(&in, packed_size);
    return found;
}

static bool check_crc(const record *packed) {
    uint16_t crc = 0;
    for (rd_reader in = packed->stream; rd_more(&in);) {
        rd_span chunk = rd_chunk(&in, rd_left(&in));
        crc = crc16_add(crc, chunk.data, chunk.size);
    }
    if (crc != packed->crc) {
        rd_fail(&packed->stream, RD_CORRUPT, "the packed data does not match its CRC");
    }
    return rd_ok(&packed->stream);
}

/* ---- Programs ------------------------------------------------------------------------------- */

static const version *find_version(rd_job *job, program *self) {
    if (!programs_open(job, self)) {
        return NULL;
    }
    for (size_t i = 0; i < RD_COUNT(versions); i++) {
        if (programs_body_has(self, versions[i].mark_at, RD_LITERAL(STUB_MARK))) {
            return &versions[i];
        }
    }
    return NULL;
}

static record find_record(const program *self, const version *stub) {
    rd_reader in = self->body;
    if (stub->record_at != 0) {
        return read_record(rd_at(&in, stub->record_at + (uint64_t)RECORD_LABEL_SIZE));
    }
    uint32_t packed_size = rd_u32le(&in) & PACKED_SIZE_MASK;
    return (record){.stream = rd_slice(&in, OLDEST_STREAM_AT, packed_size),
                    .crc = self->header.checksum};
}

/* Where the original header starts in the output. The stub has that to within a paragraph. */
static size_t find_header(const program *self, const version *stub, const record *packed) {
    uint32_t entry = mz_address(self->header.start.cs, self->header.start.ip);
    rd_reader operand = rd_at(&self->body, (uint64_t)entry + stub->paragraphs_at);
    size_t place = (size_t)rd_u16le(&operand) * MZ_PARAGRAPH;
    if (stub->record_at != 0) {
        return place + packed->unpacked_size % MZ_PARAGRAPH;
    }
    size_t last = place + MZ_PARAGRAPH - 1;
    while (place < last && memcmp(self->image + place, RD_LITERAL("MZ")) != 0) {
        place++;
    }
    return place;
}

/* A word is either a segment, which an offset follows, or a step of 15 bits with a sign. */
static void read_relocations(program *self, rd_reader table, unsigned count) {
    uint16_t segment = 0;
    uint16_t offset = 0;
    for (unsigned i = 0; i < count && rd_ok(&table); i++) {
        uint16_t word = rd_u16le(&table);
        if (word < IS_STEP) {
            segment = word;
            offset = rd_u16le(&table);
        } else {
            offset = (uint16_t)(offset + (word & STEP_SIGN ? word : word - IS_STEP));
        }
        programs_add_relocation(self, &table, segment, offset);
    }
}

static bool restore_header(program *self, size_t place, size_t output_size) {
    /* The zeros at the header's end were dropped. */
    memset(self->image + output_size, 0, PROGRAM_SIZE_MAX - output_size);
    uint8_t *bytes = self->image + place;
    size_t room = PROGRAM_SIZE_MAX - place;
    if (room < MZ_HEADER_SIZE) {
        return false;
    }
    bytes[LAST_PAGE_HIGH_AT] &= 1;
    mz_header original;
    if (!mz_parse(bytes, room, &original) || mz_body_size(&original) > place) {
        return false;
    }
    self->start = original.start;
    self->image_size = mz_body_size(&original);
    self->packed_overlay = (rd_span){self->image + self->image_size, place - self->image_size};
    rd_source storage;
    rd_reader header = rd_over(&self->body, &storage, bytes, (size_t)rd_min(room, original.body));
    if (original.relocation_count > 0) {
        read_relocations(self, rd_at(&header, original.relocation_table),
                         original.relocation_count);
    }
    return true;
}

static void decode_program(rd_job *job) {
    program self;
    const version *stub = find_version(job, &self);
    if (stub == NULL) {
        rd_fail(&self.body, RD_CORRUPT, "it has neither the stub nor the signature of DIET");
        return;
    }
    record packed = find_record(&self, stub);
    if (!check_crc(&packed) || !programs_allocate(&self)) {
        return;
    }
    lz_window window = stream_open_image(&self);
    if (programs_diet_unpack(packed.stream, &window) &&
        !restore_header(&self, find_header(&self, stub, &packed), (size_t)lz_size(&window))) {
        rd_fail(&self.body, RD_CORRUPT, "the unpacked image is not followed by its header");
    }
    programs_save(&self);
}

/* ---- Data files ----------------------------------------------------------------------------- */

static bool accept_data_mark(rd_reader *in) {
    return rd_accept(in, RD_LITERAL(DATA_MARK)) || rd_accept(in, RD_LITERAL(EXIT_TO_DOS DATA_MARK));
}

static void decode_data(rd_reader in) {
    rd_job *job = in.job;
    record packed = read_record(in);
    rd_member member = {
        .name = rd_name(job), .name_size = rd_length(rd_name(job)), .encoding = RD_UTF8};
    if (check_crc(&packed) && rd_open_member(job, member)) {
        lz_target target = {.to = LZ_TO_ARTIFACT, .size = packed.unpacked_size};
        lz_window window = lz_open(job, target);
        programs_diet_unpack(packed.stream, &window);
        rd_end_if_ok(&in);
        rd_extent(job, packed.stream.end);
    }
}

/* ---- The format ----------------------------------------------------------------------------- */

static rd_grade probe(const rd_glimpse *file) {
    mz_header header;
    if (!mz_parse(file->head, file->head_size, &header)) {
        bool is_data = rd_head_has(file, 0, RD_LITERAL(DATA_MARK)) ||
                       rd_head_has(file, 0, RD_LITERAL(EXIT_TO_DOS DATA_MARK));
        return is_data ? RD_BY_MAGIC : RD_NO;
    }
    for (size_t i = 0; i < RD_COUNT(versions); i++) {
        if (rd_head_has(file, header.body + versions[i].mark_at, RD_LITERAL(STUB_MARK))) {
            return RD_BY_STRUCTURE;
        }
    }
    return RD_NO;
}

static bool confirm(rd_job *job) {
    program self;
    const version *stub = find_version(job, &self);
    if (stub == NULL) {
        rd_reader in = rd_input(job);
        return accept_data_mark(&in);
    }
    record packed = find_record(&self, stub);
    return check_crc(&packed);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    if (accept_data_mark(&in)) {
        decode_data(in);
    } else {
        decode_program(job);
    }
}

RD_FORMAT(programs_diet_format, .id = "diet", .flags = PROGRAM_FLAGS,
          .description = "DOS program or data file packed with DIET",
          .recognition = "an EXE with DIET's stub whose packed data matches its CRC, or the "
                         "signature 9D 89 dlz",
          .artifacts = PROGRAM_ARTIFACTS "; of a data file, files/NAME", .memory = PROGRAM_MEMORY,
          .probe = probe, .confirm = confirm, .decode = decode);
