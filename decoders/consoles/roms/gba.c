/* A Game Boy Advance cartridge. */
#include "roms/lz77.h"
#include "roms/rom.h"
#include "shared/codecs/crc.h"

enum {
    LOGO_AT = 4,
    TITLE_AT = 0xA0,
    GAME_CODE_AT = 0xAC,
    MAKER_CODE_AT = 0xB0,
    FIXED_AT = 0xB2,
    VERSION_AT = 0xBC,
    HEADER_CHECKSUM_AT = 0xBD,
    HEADER_END = 0xC0
};

enum { LOGO_SIZE = TITLE_AT - LOGO_AT, FIXED_VALUE = 0x96 };

static bool has_logo(const uint8_t *header) {
    return crc32_add(0, header + LOGO_AT, LOGO_SIZE) == UINT32_C(0xD0BEB55E);
}

/* The first instruction is an ARM branch. In homebrew without the logo, it leads just past the
 * header. */
static rd_grade probe(const rd_glimpse *file) {
    enum { BRANCH = 0xEA, LEAST_STEPS = HEADER_END / 4 - 2 };
    static const uint8_t no_logo[LOGO_SIZE] = {0};
    const uint8_t *head = file->head;
    if (file->size < HEADER_END || head[3] != BRANCH) {
        return RD_NO;
    }
    if (has_logo(head)) {
        return RD_BY_MAGIC;
    }
    bool is_near = head[0] >= LEAST_STEPS && rd_le16(head + 1) == 0;
    bool is_header =
        head[FIXED_AT] == FIXED_VALUE || memcmp(head + LOGO_AT, no_logo, LOGO_SIZE) == 0;
    return is_near && is_header ? RD_BY_STRUCTURE : RD_NO;
}

static void describe(rd_node info, const uint8_t *header) {
    rd_put_string(info, "console", "gba");
    roms_put_text(info, "title", header + TITLE_AT, GAME_CODE_AT - TITLE_AT);
    roms_put_text(info, "game_code", header + GAME_CODE_AT, MAKER_CODE_AT - GAME_CODE_AT);
    roms_put_text(info, "maker_code", header + MAKER_CODE_AT, FIXED_AT - MAKER_CODE_AT);
    rd_put_number(info, "version", header[VERSION_AT]);
    rd_put_bool(info, "logo", has_logo(header));
    roms_put_check(info, "header_checksum", header[HEADER_CHECKSUM_AT],
                   roms_header_checksum(header + TITLE_AT, HEADER_CHECKSUM_AT - TITLE_AT));
}

static void decode(rd_job *job) {
    uint8_t header[HEADER_END];
    cartridge_image image = cartridge_behind(job, 0, CARTRIDGE_PLAIN);
    rd_node info;
    if (!cartridge_read(&image, 0, header, sizeof header) || !roms_begin_info(&info, &image)) {
        return;
    }
    describe(info, header);
    roms_save_lz77_streams(rd_at(&image.stored, HEADER_END), rd_put_list(info, "lz77"));
    rd_save_facts(info, "info.json");
    roms_save_sheets(&image, TILES_GBA);
}

RD_FORMAT(
    roms_gba_format, .id = "gba-rom", .flags = RD_WHOLE_GAME,
    .description = "Game Boy Advance cartridge image",
    .recognition = "a branch over the header, and the logo, zeros in its place, or 0x96 at 0xB2",
    .artifacts = "info.json, tiles/OFFSET.png, lz77/OFFSET.bin and .png", RD_OPTIONS(roms_options),
    .memory = ROMS_LZ77_SIZE_MAX, .probe = probe, .decode = decode);
