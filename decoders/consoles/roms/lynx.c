/* An Atari Lynx cartridge behind the header of the emulator Handy. */
#include "roms/rom.h"

#define SIGNATURE "LYNX"

enum {
    PAGE_SIZES_AT = 4,
    VERSION_AT = 8,
    TITLE_AT = 0xA,
    MAKER_AT = 0x2A,
    ROTATION_AT = 0x3A,
    HEADER_SIZE = 64
};
enum { BANK_PAGES = 256 };

static rd_grade probe(const rd_glimpse *file) {
    bool has_header = file->size > HEADER_SIZE && rd_head_has(file, 0, RD_LITERAL(SIGNATURE));
    return has_header && rd_le16(file->head + VERSION_AT) == 1 ? RD_BY_MAGIC : RD_NO;
}

static void describe(rd_node info, const uint8_t *header) {
    static const char *const rotations[] = {"none", "left", "right"};
    unsigned rotation = header[ROTATION_AT];
    int64_t page_sizes = rd_le16(header + PAGE_SIZES_AT) + rd_le16(header + PAGE_SIZES_AT + 2);
    rd_put_string(info, "console", "lynx");
    roms_put_text(info, "title", header + TITLE_AT, MAKER_AT - TITLE_AT);
    roms_put_text(info, "maker", header + MAKER_AT, ROTATION_AT - MAKER_AT);
    rd_put_number(info, "declared_size", BANK_PAGES * page_sizes);
    rd_put_string(info, "rotation", rotations[rotation < RD_COUNT(rotations) ? rotation : 0]);
}

static void decode(rd_job *job) {
    uint8_t header[HEADER_SIZE];
    rd_reader in = rd_input(job);
    if (rd_bytes(&in, header, sizeof header) && memcmp(header, RD_LITERAL(SIGNATURE)) != 0) {
        in = rd_input(job);
        rd_fail(&in, RD_CORRUPT, "the file does not start with " SIGNATURE);
    }
    cartridge_image image = cartridge_behind(job, HEADER_SIZE, CARTRIDGE_PLAIN);
    rd_node info;
    if (!rd_need(&in, 1) || !roms_begin_info(&info, &image)) {
        return;
    }
    describe(info, header);
    rd_save_facts(info, "info.json");
    roms_save_image(&image);
}

RD_FORMAT(roms_lynx_format, .id = "lynx-rom", .flags = RD_WHOLE_GAME,
          .description = "Atari Lynx cartridge image",
          .recognition = "the signature LYNX and version 1", .artifacts = "info.json, rom.bin",
          .probe = probe, .decode = decode);
