/* Microsoft's EXEPACK: runs, which are expanded backwards and in place, and then a stub with the
 * registers and the relocations. */
#include "programs/program.h"
#include "shared/search.h"

#define SIGNATURE "RB"
#define STUB_END "\xCD\x21\xB8\xFF\x4C\xCD\x21"

enum {
    SHORT_RECORD = 16,
    LONG_RECORD = 18, /* it also has a number of paragraphs to skip */
    STUB_SIZE_MAX = 300,
    MESSAGE_SIZE = 22, /* "Packed file is corrupt", or a translation */
    PADDING = 0xFF,
    COMMAND_SIZE = 3,
    FILL = 0xB0,
    COPY = 0xB2,
    LAST = 1
};

static bool has_its_header(const mz_header *header) {
    return header->relocation_count == 0 &&
           (header->start.ip == SHORT_RECORD || header->start.ip == LONG_RECORD);
}

static rd_grade probe(const rd_glimpse *file) {
    mz_header header;
    bool is_likely = mz_parse(file->head, file->head_size, &header) && has_its_header(&header);
    return is_likely ? RD_BY_STRUCTURE : RD_NO;
}

static bool recognise(rd_job *job, program *self) {
    if (!programs_open(job, self) || !has_its_header(&self->header)) {
        return false;
    }
    mz_registers start = self->header.start;
    return programs_body_has(self, mz_address(start.cs, (uint16_t)(start.ip - 2)),
                             RD_LITERAL(SIGNATURE));
}

static bool confirm(rd_job *job) {
    program self;
    return recognise(job, &self);
}

/* Byte by byte from the top, as the stub does it: the target may lie below the source. */
static void copy_down(uint8_t *target, const uint8_t *source, size_t count) {
    while (count-- > 0) {
        target[count] = source[count];
    }
}

/* What lies below the last command is in its place already. */
static bool expand(const program *self, size_t packed_size) {
    uint8_t *image = self->image;
    size_t from = packed_size;
    size_t to = self->image_size;
    while (from > 0 && image[from - 1] == PADDING) {
        from--;
    }
    for (unsigned command = 0; (command & LAST) == 0;) {
        if (from < COMMAND_SIZE) {
            return rd_fail(&self->body, RD_CORRUPT, "the packed data has no last command");
        }
        from -= COMMAND_SIZE;
        command = image[from + 2];
        size_t count = rd_le16(image + from);
        bool is_fill = (command | LAST) == (FILL | LAST);
        if (!is_fill && (command | LAST) != (COPY | LAST)) {
            return rd_fail(&self->body, RD_CORRUPT, "the packed data has the unknown command %02x",
                           command);
        }
        size_t stored = is_fill ? 1 : count;
        if (stored > from || count > to) {
            return rd_fail(&self->body, RD_CORRUPT, "a run reaches before the program's start");
        }
        from -= stored;
        to -= count;
        if (is_fill) {
            memset(image + to, image[from], count);
        } else {
            copy_down(image + to, image + from, count);
        }
    }
    return true;
}

/* Stubs have several lengths, but all end alike. */
static void read_relocations(program *self, rd_reader *stub) {
    rd_reader code = rd_slice(stub, rd_tell(stub), rd_min(rd_left(stub), STUB_SIZE_MAX));
    search_pattern end = search_prepare((const uint8_t *)STUB_END, sizeof STUB_END - 1);
    if (!search_next(&end, &code)) {
        rd_fail(stub, RD_UNSUPPORTED, "its stub is of an unknown version of EXEPACK, or damaged");
        return;
    }
    rd_skip(stub, rd_tell(&code) + end.size + MESSAGE_SIZE);
    programs_read_banked_relocations(self, stub);
    if (rd_left(stub) > 0) {
        rd_fail(stub, RD_CORRUPT, "the relocations end before their stated size");
    }
}

static void unpack(program *self) {
    uint32_t packed_paragraphs = self->header.start.cs;
    rd_reader record = rd_from(&self->body, (uint64_t)packed_paragraphs * MZ_PARAGRAPH);
    self->start.ip = rd_u16le(&record);
    self->start.cs = rd_u16le(&record);
    rd_skip(&record, 2);
    uint16_t stub_size = rd_u16le(&record);
    self->start.sp = rd_u16le(&record);
    self->start.ss = rd_u16le(&record);
    uint32_t image_paragraphs = rd_u16le(&record);
    uint32_t skipped = self->header.start.ip == LONG_RECORD ? rd_u16le(&record) - 1U : 0;
    if (skipped > rd_min(packed_paragraphs, image_paragraphs)) {
        rd_fail(&record, RD_CORRUPT, "it skips more paragraphs than it has");
        return;
    }
    rd_reader stub = rd_slice(&record, 0, stub_size);
    rd_seek(&stub, self->header.start.ip);
    read_relocations(self, &stub);

    size_t packed_size = (size_t)(packed_paragraphs - skipped) * MZ_PARAGRAPH;
    self->image_size = (size_t)(image_paragraphs - skipped) * MZ_PARAGRAPH;
    if (rd_bytes(&self->body, self->image, packed_size)) {
        expand(self, packed_size);
    }
}

static void decode(rd_job *job) {
    program self;
    if (!recognise(job, &self)) {
        rd_fail(&self.body, RD_CORRUPT, "it is not a program that starts with EXEPACK's stub");
    } else if (programs_allocate(&self)) {
        unpack(&self);
        programs_save(&self);
    }
}

RD_FORMAT(programs_exepack_format, .id = "exepack", .flags = PROGRAM_FLAGS,
          .description = "DOS program packed with Microsoft's EXEPACK",
          .recognition = "an EXE without relocations that has RB just before its entry point",
          .artifacts = PROGRAM_ARTIFACTS, .memory = PROGRAM_MEMORY, .probe = probe,
          .confirm = confirm, .decode = decode);
