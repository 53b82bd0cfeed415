/* Earthworm Jim's EWJn.DAT: all members end to end, cut into blocks that are packed one by one.
 * EWJn.DIR has a row for each member, the offsets of the blocks, and the names. */
#include "shared/names.h"
#include "singles/ewj_block.h"

#define SIGNATURE "This is a MGPA-file"

enum { SIGNATURE_AT = 10, LAST_INDEX_AT = 4, ROW_SIZE = 8, OFFSET_SIZE = 4, NAME_SIZE = 12 };

typedef struct archive {
    rd_reader data, rows, offsets, names;
    uint64_t held_block;
    size_t held_size; /* 0 if no block is held */
    uint8_t *held;
} archive;

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, SIGNATURE_AT, RD_LITERAL(SIGNATURE)) ? RD_BY_MAGIC : RD_NO;
}

static void read_directory(archive *pack, rd_reader *file) {
    rd_seek(file, LAST_INDEX_AT);
    uint64_t count = (uint64_t)rd_u32le(file) + 1;
    if (rd_u32le(file) != EWJ_BLOCK_SIZE) {
        rd_fail(file, RD_UNSUPPORTED, "its blocks do not have %d bytes", EWJ_BLOCK_SIZE);
    }
    pack->rows = rd_take(file, count * ROW_SIZE);
    pack->offsets = rd_take(file, rd_u32le(file));
    pack->names = rd_take(file, count * NAME_SIZE);
}

/* Its faults are those of `attempt`. */
static bool hold_block(archive *pack, const rd_reader *attempt, uint64_t number) {
    if (pack->held_size > 0 && pack->held_block == number) {
        return true;
    }
    if (number >= rd_size(&pack->offsets) / OFFSET_SIZE) {
        return rd_fail(attempt, RD_CORRUPT, "a member lies beyond the last block");
    }
    rd_reader offset = rd_at(&pack->offsets, number * OFFSET_SIZE);
    rd_reader block = rd_at(attempt, rd_u32le(&offset));
    pack->held_block = number;
    pack->held_size = singles_unpack_ewj_block(&block, pack->held);
    return rd_ok(attempt) && rd_spend(attempt->job, pack->held_size);
}

static void write_range(archive *pack, const rd_reader *attempt, uint64_t at, uint64_t end) {
    while (at < end && hold_block(pack, attempt, at / EWJ_BLOCK_SIZE)) {
        size_t start = (size_t)(at % EWJ_BLOCK_SIZE);
        size_t size = (size_t)rd_min(end - at, EWJ_BLOCK_SIZE - start);
        if (start + size > pack->held_size) {
            rd_fail(attempt, RD_CORRUPT, "a member lies beyond the end of its block");
            return;
        }
        rd_write(attempt->job, pack->held + start, size);
        at += size;
    }
}

static void save_member(archive *pack, uint32_t index) {
    uint64_t start = (uint64_t)rd_u16le(&pack->rows) * EWJ_BLOCK_SIZE;
    start += rd_u16le(&pack->rows);
    char name[NAME_SIZE + 1] = {0};
    rd_bytes(&pack->names, name, NAME_SIZE);
    rd_member member = {
        .index = index, .name = name, .name_size = rd_length(name), .size = rd_u32le(&pack->rows)};
    if (rd_open_member(pack->data.job, member)) {
        rd_fault fault;
        rd_reader attempt = rd_attempt(&pack->data, &fault);
        write_range(pack, &attempt, start, start + member.size);
        rd_close_member(&attempt);
    }
}

static void decode(rd_job *job) {
    archive pack = {.data = rd_input(job), .held = rd_allocate(job, EWJ_BLOCK_SIZE)};
    rd_text name = name_with_extension(job, "DIR");
    rd_reader file;
    if (!rd_companion(job, &file, "%s", name.chars)) {
        rd_missing(job, name.chars, "all members");
        rd_fail(&pack.data, RD_MISSING_COMPANION, "its directory %s is missing", name.chars);
        return;
    }
    read_directory(&pack, &file);
    for (uint32_t i = 0; rd_more(&pack.rows); i++) {
        save_member(&pack, i);
    }
    rd_report(&file);
}

RD_FORMAT(singles_ewj_dat_format, .id = "ewj-dat", .flags = RD_HAS_MEMBERS,
          .description = "Earthworm Jim archive (MGPA)",
          .recognition = "the words \"" SIGNATURE "\" at offset 10",
          .artifacts = "files/NAME (members)", .memory = EWJ_BLOCK_SIZE + EWJ_PACKED_MAX,
          .probe = probe, .decode = decode);
