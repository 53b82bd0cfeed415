#include "programs/program.h"

enum { BANKS = 16, BANK_PARAGRAPHS = 0x1000 };

bool programs_open(rd_job *job, program *self) {
    rd_reader file = rd_input(job);
    *self = (program){.body = file};
    const mz_header *header = &self->header;
    if (!mz_read(&file, &self->header) || header->body > rd_size(&file) ||
        mz_body_size(header) > PROGRAM_SIZE_MAX) {
        return false;
    }
    /* DOS also loads a program that is shorter than it says. */
    uint64_t end = rd_min(header->overlay, rd_size(&file));
    self->body = rd_slice(&file, header->body, end - header->body);
    return true;
}

void programs_open_com(rd_job *job, program *self) {
    *self = (program){.is_com = true, .body = rd_input(job)};
}

bool programs_body_has(const program *self, uint32_t offset, const void *bytes, size_t size) {
    rd_reader in = rd_at(&self->body, rd_min(offset, rd_size(&self->body)));
    return rd_accept(&in, bytes, size);
}

bool programs_allocate(program *self) {
    rd_job *job = self->body.job;
    self->image = rd_allocate(job, PROGRAM_SIZE_MAX);
    self->relocations = rd_allocate(job, (uint64_t)PROGRAM_RELOCATIONS_MAX * MZ_RELOCATION_SIZE);
    return rd_ok(&self->body);
}

static uint8_t *put_word(uint8_t *at, uint64_t word) {
    at[0] = (uint8_t)word;
    at[1] = (uint8_t)(word >> 8);
    return at + 2;
}

void programs_add_relocation(program *self, const rd_reader *table, uint16_t segment,
                             uint16_t offset) {
    if (self->relocation_count == PROGRAM_RELOCATIONS_MAX) {
        rd_fail(table, RD_CORRUPT, "it has more than %d relocations", PROGRAM_RELOCATIONS_MAX);
        return;
    }
    uint8_t *entry = self->relocations + (size_t)self->relocation_count++ * MZ_RELOCATION_SIZE;
    put_word(put_word(entry, offset), segment);
}

void programs_read_offsets(program *self, rd_reader *table, uint16_t segment, unsigned count) {
    for (unsigned i = 0; i < count && rd_ok(table); i++) {
        programs_add_relocation(self, table, segment, rd_u16le(table));
    }
}

void programs_read_banked_relocations(program *self, rd_reader *table) {
    for (unsigned bank = 0; bank < BANKS; bank++) {
        programs_read_offsets(self, table, (uint16_t)(bank * BANK_PARAGRAPHS), rd_u16le(table));
    }
}

/* Asks for as much memory as the packed program did, which had to hold the unpacked one. */
static uint64_t extra_paragraphs(const program *self, uint16_t packed_extra) {
    if (packed_extra == UINT16_MAX) {
        return packed_extra;
    }
    uint64_t total = rd_groups(mz_body_size(&self->header), MZ_PARAGRAPH) + packed_extra;
    uint64_t image = rd_groups(self->image_size, MZ_PARAGRAPH);
    return rd_min(total - rd_min(total, image), UINT16_MAX);
}

static void write_header(const program *self) {
    rd_job *job = self->body.job;
    size_t table_size = (size_t)self->relocation_count * MZ_RELOCATION_SIZE;
    uint64_t paragraphs = rd_groups(MZ_HEADER_SIZE + table_size, MZ_PARAGRAPH);
    uint64_t size = paragraphs * MZ_PARAGRAPH + self->image_size;
    const uint64_t words[MZ_HEADER_SIZE / 2] = {'M' | 'Z' << 8,
                                                size % MZ_PAGE,
                                                rd_groups(size, MZ_PAGE),
                                                self->relocation_count,
                                                paragraphs,
                                                extra_paragraphs(self, self->header.least_extra),
                                                extra_paragraphs(self, self->header.most_extra),
                                                self->start.ss,
                                                self->start.sp,
                                                0, /* no checksum */
                                                self->start.ip,
                                                self->start.cs,
                                                MZ_HEADER_SIZE /* where the relocations are */};
    uint8_t header[MZ_HEADER_SIZE];
    for (size_t i = 0; i < RD_COUNT(words); i++) {
        put_word(header + 2 * i, words[i]);
    }
    rd_write(job, header, sizeof header);
    rd_write(job, self->relocations, table_size);
    rd_fill(job, 0, paragraphs * MZ_PARAGRAPH - MZ_HEADER_SIZE - table_size);
}

static void save_member(const program *self) {
    rd_job *job = self->body.job;
    const char *name = self->is_com ? "unpacked.com" : "unpacked.exe";
    if (!rd_open_member(job, (rd_member){.artifact = name})) {
        return;
    }
    if (!self->is_com) {
        write_header(self);
    }
    rd_write(job, self->image, self->image_size);
    if (self->packed_overlay.size > 0) {
        rd_write(job, self->packed_overlay.data, self->packed_overlay.size);
    }
    rd_reader file = rd_input(job);
    rd_seek(&file, self->body.end);
    rd_copy(&file, rd_left(&file));
    rd_end_if_ok(&file);
}

static void save_facts(const program *self) {
    rd_node info = rd_facts(self->body.job);
    rd_put_number(info, "cs", self->start.cs);
    rd_put_number(info, "ip", self->start.ip);
    rd_put_number(info, "ss", self->start.ss);
    rd_put_number(info, "sp", self->start.sp);
    rd_put_number(info, "relocations", self->relocation_count);
    rd_save_facts(info, "info.json");
}

void programs_save(const program *self) {
    rd_job *job = self->body.job;
    if (!rd_ok(&self->body)) {
        return;
    }
    rd_save_data(job, self->image, self->image_size, "image.bin");
    save_member(self);
    if (!self->is_com) {
        save_facts(self);
    }
    /* The overlay went into the member, so that is where it is carved. */
    rd_extent(job, job->input->size);
}
