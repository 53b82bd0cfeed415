/* A cartridge of the Master System or the Game Gear. Japanese consoles ask for no header. */
#include "roms/rom.h"
#include "shared/names.h"

enum {
    CHECKSUM_AT = 0xA,
    PRODUCT_AT = 0xC,
    VERSION_AT = 0xE,
    REGION_AND_SIZE_AT = 0xF,
    HEADER_SIZE = 0x10
};
enum { LAST_PLACE = 0x7FF0, FIRST_PLACE = 0x1FF0, NO_HEADER = 0 };
enum { SEARCHED_SIZE = CARTRIDGE_COPIER_HEADER + LAST_PLACE + HEADER_SIZE };

/* The header that homebrew adds before Sega's. */
enum { SDSC_AT = 0x7FE0, SDSC_TEXTS_AT = 0xA };

typedef struct place {
    size_t image;  /* in the file */
    size_t header; /* in the image, or NO_HEADER */
} place;

static size_t find_signature(rd_span head, size_t image) {
    for (size_t at = LAST_PLACE; at >= FIRST_PLACE; at = (at - HEADER_SIZE) / 2) {
        if (image + at + HEADER_SIZE <= head.size &&
            memcmp(head.data + image + at, RD_LITERAL("TMR SEGA")) == 0) {
            return at;
        }
    }
    return NO_HEADER;
}

static place find_header(rd_span head, uint64_t file_size) {
    place plain = {0, find_signature(head, 0)};
    if (plain.header != NO_HEADER || file_size % CARTRIDGE_BLOCK_SIZE != CARTRIDGE_COPIER_HEADER) {
        return plain;
    }
    place copied = {CARTRIDGE_COPIER_HEADER, find_signature(head, CARTRIDGE_COPIER_HEADER)};
    return copied.header != NO_HEADER ? copied : plain;
}

bool roms_has_sega_name(const char *name) {
    return name_ends_with(name, ".SMS") || name_ends_with(name, ".GG");
}

/* DI, JP, LD SP or IM. */
static bool is_usual_start(uint8_t opcode) {
    return opcode == 0xF3 || opcode == 0xC3 || opcode == 0x31 || opcode == 0xED;
}

static rd_grade probe(const rd_glimpse *file) {
    if (find_header((rd_span){file->head, file->head_size}, file->size).header != NO_HEADER) {
        return roms_is_game_boy(file) ? RD_NO : RD_BY_STRUCTURE;
    }
    bool is_likely = file->size >= RD_KIB && is_usual_start(file->head[0]);
    return is_likely && roms_has_sega_name(file->name) ? RD_BY_NAME : RD_NO;
}

static const char *console_name(const char *file_name, unsigned region) {
    enum { FIRST_GAME_GEAR = 5, LAST_GAME_GEAR = 7 };
    bool is_game_gear = roms_has_sega_name(file_name)
                            ? rd_name_matches(file_name, "*.GG")
                            : region >= FIRST_GAME_GEAR && region <= LAST_GAME_GEAR;
    return is_game_gear ? "gamegear" : "sms";
}

static int64_t checksum(const cartridge_image *image, uint32_t size) {
    enum { UNBANKED_MAX = 48 * 1024 };
    uint32_t end = size <= UNBANKED_MAX ? size - HEADER_SIZE : size;
    if (size == 0 || end > cartridge_size(image)) {
        return ROMS_UNKNOWN;
    }
    uint32_t left_out = size <= UNBANKED_MAX ? 0 : roms_sum(image, LAST_PLACE, HEADER_SIZE);
    return (uint16_t)(roms_sum(image, 0, end) - left_out);
}

static void describe(rd_node info, const uint8_t *header, const cartridge_image *image) {
    static const uint16_t kib[16] = {256, 512, 1024, [0xA] = 8, 16, 32, 48, 64, 128};
    uint32_t size = kib[header[REGION_AND_SIZE_AT] & 0xF] * 1024U;
    unsigned high = header[VERSION_AT] >> 4;
    unsigned low = rd_le16(header + PRODUCT_AT);
    rd_text product = high != 0 ? rd_print("%u%04X", high, low) : rd_print("%04X", low);
    rd_put_number(info, "region_code", header[REGION_AND_SIZE_AT] >> 4);
    rd_put_number(info, "version", header[VERSION_AT] & 0xF);
    rd_put_string(info, "product_code", product.chars);
    roms_put_number(info, "declared_size", size != 0 ? (int64_t)size : ROMS_UNKNOWN);
    roms_put_check(info, "checksum", rd_le16(header + CHECKSUM_AT), checksum(image, size));
}

static void describe_homebrew(rd_node info, const cartridge_image *image) {
    static const char *const keys[] = {"author", "title", "notes"};
    uint8_t header[HEADER_SIZE];
    uint64_t size = cartridge_size(image);
    if (size < SDSC_AT + HEADER_SIZE || !cartridge_read(image, SDSC_AT, header, sizeof header) ||
        memcmp(header, RD_LITERAL("SDSC")) != 0) {
        return;
    }
    for (size_t i = 0; i < RD_COUNT(keys); i++) {
        unsigned offset = rd_le16(header + SDSC_TEXTS_AT + 2 * i);
        if (offset != 0 && offset != UINT16_MAX && offset < size) {
            uint8_t text[UINT8_MAX];
            uint8_t room = (uint8_t)rd_min(sizeof text, size - offset);
            cartridge_read(image, offset, text, room);
            roms_put_text(info, keys[i], text, room);
        }
    }
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    place found = find_header(rd_window(&in, SEARCHED_SIZE), rd_size(&in));
    cartridge_image image = cartridge_behind(job, found.image, CARTRIDGE_PLAIN);
    rd_node info;
    if (!rd_need(&in, RD_KIB) || !roms_begin_info(&info, &image)) {
        return;
    }
    uint8_t header[HEADER_SIZE] = {0};
    if (found.header == NO_HEADER) {
        rd_put_null(info, "header_offset");
    } else {
        cartridge_read(&image, found.header, header, sizeof header);
        rd_put_number(info, "header_offset", (int64_t)found.header);
        describe(info, header, &image);
    }
    rd_put_string(info, "console", console_name(rd_name(job), header[REGION_AND_SIZE_AT] >> 4));
    describe_homebrew(info, &image);
    rd_save_facts(info, "info.json");
    roms_save_image(&image);
    roms_save_sheets(&image, TILES_SMS);
}

RD_FORMAT(roms_sms_format, .id = "sms-rom", .flags = RD_WHOLE_GAME,
          .description = "Master System or Game Gear cartridge image",
          .recognition = "TMR SEGA at 0x7FF0, 0x3FF0 or 0x1FF0, with or without a copier's header; "
                         "or the name *.sms or *.gg, and a usual first instruction",
          .artifacts = "info.json, rom.bin, tiles/OFFSET.png", RD_OPTIONS(roms_options),
          .memory = ROMS_SHEET_MEMORY, .probe = probe, .decode = decode);
