/* A cartridge of the Game Boy or the Game Boy Color. */
#include "roms/regions.h"
#include "roms/rom.h"
#include "shared/codecs/crc.h"
#include "shared/names.h"

enum {
    ENTRY_AT = 0x100,
    LOGO_AT = 0x104,
    TITLE_AT = 0x134,
    COLOR_AT = 0x143, /* before there was colour, the title's last letter */
    SUPER_GAME_BOY_AT = 0x146,
    CART_TYPE_AT = 0x147,
    ROM_SIZE_AT = 0x148,
    RAM_SIZE_AT = 0x149,
    VERSION_AT = 0x14C,
    HEADER_CHECKSUM_AT = 0x14D,
    CHECKSUM_AT = 0x14E,
    HEADER_END = 0x150
};

/* The Game Boy Color checks only the logo's top half. */
enum { LOGO_SIZE = TITLE_AT - LOGO_AT, LOGO_CRC = 0x46195417, LOGO_TOP_CRC = 0x776B6F9F };

bool roms_is_game_boy(const rd_glimpse *file) {
    return file->size >= HEADER_END &&
           crc32_add(0, file->head + LOGO_AT, LOGO_SIZE / 2) == LOGO_TOP_CRC &&
           !roms_has_sega_name(file->name);
}

static uint8_t header_checksum(const uint8_t *header) {
    return roms_header_checksum(header + TITLE_AT, HEADER_CHECKSUM_AT - TITLE_AT);
}

static bool starts_with_jump(const uint8_t *code) {
    enum { NOP = 0x00, DI = 0xF3, JP = 0xC3 };
    return (code[0] == NOP || code[0] == DI) && code[1] == JP;
}

/* Less than a signature's grade leaves single games to their own formats. */
static rd_grade probe(const rd_glimpse *file) {
    static const char *const patterns[] = {"*.GB", "*.GBC", "*.CGB", "*.SGB"};
    if (roms_is_game_boy(file)) {
        return RD_BY_STRUCTURE;
    }
    bool is_likely = file->size >= HEADER_END &&
                     (header_checksum(file->head) == file->head[HEADER_CHECKSUM_AT] ||
                      starts_with_jump(file->head + ENTRY_AT));
    return is_likely && name_is_among(file->name, patterns, RD_COUNT(patterns)) ? RD_BY_NAME
                                                                                : RD_NO;
}

static const char *mapper_name(unsigned cart_type) {
    static const struct {
        uint8_t first, last;
        char name[sizeof "camera"];
    } mappers[] = {{0x00, 0x00, "none"},   {0x01, 0x03, "mbc1"},  {0x05, 0x06, "mbc2"},
                   {0x08, 0x09, "none"},   {0x0B, 0x0D, "mmm01"}, {0x0F, 0x13, "mbc3"},
                   {0x19, 0x1E, "mbc5"},   {0x20, 0x20, "mbc6"},  {0x22, 0x22, "mbc7"},
                   {0xFC, 0xFC, "camera"}, {0xFD, 0xFD, "tama5"}, {0xFE, 0xFE, "huc3"},
                   {0xFF, 0xFF, "huc1"}};
    for (size_t i = 0; i < RD_COUNT(mappers); i++) {
        if (cart_type >= mappers[i].first && cart_type <= mappers[i].last) {
            return mappers[i].name;
        }
    }
    return "unknown";
}

static void describe(rd_node info, const uint8_t *header) {
    enum { SUPER_GAME_BOY_MARK = 3, ROM_SIZE_MAX = 8, ROM_UNIT = 32 * 1024 };
    static const char *const colors[] = {"no", "no", "supported", "required"};
    static const uint8_t ram_kib[] = {0, 2, 8, 32, 128, 64};
    bool has_color = header[COLOR_AT] >> 7;
    unsigned rom = header[ROM_SIZE_AT];
    unsigned ram = header[RAM_SIZE_AT];
    rd_put_string(info, "console", has_color ? "gbc" : "gb");
    roms_put_text(info, "title", header + TITLE_AT,
                  has_color ? COLOR_AT - TITLE_AT : COLOR_AT + 1 - TITLE_AT);
    rd_put_string(info, "color", colors[header[COLOR_AT] >> 6]);
    rd_put_bool(info, "sgb", header[SUPER_GAME_BOY_AT] == SUPER_GAME_BOY_MARK);
    rd_put_number(info, "cart_type", header[CART_TYPE_AT]);
    rd_put_string(info, "mapper", mapper_name(header[CART_TYPE_AT]));
    roms_put_number(info, "declared_size", rom <= ROM_SIZE_MAX ? ROM_UNIT << rom : ROMS_UNKNOWN);
    roms_put_number(info, "ram_size", ram < sizeof ram_kib ? ram_kib[ram] << 10 : ROMS_UNKNOWN);
    rd_put_number(info, "version", header[VERSION_AT]);
    rd_put_bool(info, "logo", crc32_add(0, header + LOGO_AT, LOGO_SIZE) == LOGO_CRC);
    roms_put_check(info, "header_checksum", header[HEADER_CHECKSUM_AT], header_checksum(header));
}

static void decode(rd_job *job) {
    uint8_t header[HEADER_END];
    cartridge_image image = cartridge_behind(job, 0, CARTRIDGE_PLAIN);
    rd_node info;
    if (!cartridge_read(&image, 0, header, sizeof header) || !roms_begin_info(&info, &image)) {
        return;
    }
    describe(info, header);
    uint32_t sum = roms_sum(&image, 0, UINT64_MAX) - header[CHECKSUM_AT] - header[CHECKSUM_AT + 1];
    roms_put_check(info, "checksum", rd_be16(header + CHECKSUM_AT), (uint16_t)sum);
    rd_save_facts(info, "info.json");
    roms_save_sheets(&image, TILES_GB);
    roms_save_regions(&image.stored, 0, TILES_GB, roms_draws(job));
}

RD_FORMAT(roms_gb_format, .id = "gb-rom", .flags = RD_WHOLE_GAME,
          .description = "Game Boy or Game Boy Color cartridge image",
          .recognition = "the logo at 0x104; or the name *.gb, *.gbc, *.cgb or *.sgb, and a right "
                         "header checksum or a jump at 0x100",
          .artifacts = "info.json, tiles/OFFSET.png, regions.json, regions/NNN.png",
          RD_OPTIONS(roms_options), .memory = ROMS_SHEET_MEMORY, .probe = probe, .decode = decode);
