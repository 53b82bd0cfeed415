/* A Mega Drive cartridge, plain or as the Super Magic Drive copier interleaves it. */
#include "roms/rom.h"

enum {
    RESET_AT = 4,
    SYSTEM_AT = 0x100,
    CHECKSUM_AT = 0x18E,
    ROM_END_AT = 0x1A4,
    SAVE_RAM_AT = 0x1B0,
    HEADER_END = 0x200
};

enum { TEXT_MAX = 48, SIGNED_SIZE = SYSTEM_AT + sizeof " SEGA" };

/* The processor starts at an even address of 24 bits. */
static bool has_header(const uint8_t start[SIGNED_SIZE]) {
    return start[RESET_AT] == 0 && start[RESET_AT + 3] % 2 == 0 &&
           (memcmp(start + SYSTEM_AT, RD_LITERAL("SEGA")) == 0 ||
            memcmp(start + SYSTEM_AT + 1, RD_LITERAL("SEGA")) == 0);
}

/* `head` is the file's start, up to the end of the copier's first block. */
static bool is_interleaved(const uint8_t *head, uint64_t file_size) {
    if (file_size < CARTRIDGE_BLOCK_SIZE ||
        file_size % CARTRIDGE_BLOCK_SIZE != CARTRIDGE_COPIER_HEADER || has_header(head)) {
        return false;
    }
    const uint8_t *block = head + CARTRIDGE_COPIER_HEADER;
    uint8_t start[SIGNED_SIZE];
    for (size_t i = 0; i < sizeof start; i++) {
        start[i] = block[i / 2 + (i % 2 == 0 ? CARTRIDGE_BLOCK_SIZE / 2 : 0)];
    }
    return has_header(start);
}

static rd_grade probe(const rd_glimpse *file) {
    bool is_rom = file->size >= HEADER_END &&
                  (has_header(file->head) || is_interleaved(file->head, file->size));
    return is_rom ? RD_BY_STRUCTURE : RD_NO;
}

static cartridge_image find_image(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_span head = rd_window(&in, CARTRIDGE_COPIER_HEADER + CARTRIDGE_BLOCK_SIZE);
    if (head.size > 0 && is_interleaved(head.data, rd_size(&in))) {
        return cartridge_behind(job, CARTRIDGE_COPIER_HEADER, CARTRIDGE_INTERLEAVED);
    }
    return cartridge_behind(job, 0, CARTRIDGE_PLAIN);
}

/* Titles are spread over their fields with runs of spaces. */
static void put_squeezed(rd_node info, const char *key, const uint8_t *field, size_t room) {
    uint8_t text[TEXT_MAX] = {0};
    uint8_t length = 0;
    for (size_t i = 0; i < room; i++) {
        if (i == 0 || field[i] != ' ' || field[i - 1] != ' ') {
            text[length++] = field[i];
        }
    }
    roms_put_text(info, key, text, length);
}

static uint16_t checksum(const cartridge_image *image) {
    uint8_t spare[CARTRIDGE_BLOCK_SIZE];
    uint32_t sum = 0;
    for (cartridge_walk walk = cartridge_start(image); cartridge_next(&walk, spare);) {
        for (size_t at = walk.offset == 0 ? HEADER_END : 0; at + 2 <= walk.block.size; at += 2) {
            sum += rd_be16(walk.block.data + at);
        }
    }
    return (uint16_t)sum;
}

static void describe(rd_node info, const uint8_t *header, const cartridge_image *image) {
    static const struct {
        const char *key;
        uint16_t offset, size;
    } texts[] = {
        {"system", SYSTEM_AT, 16},  {"copyright", 0x110, 16}, {"domestic_title", 0x120, TEXT_MAX},
        {"title", 0x150, TEXT_MAX}, {"serial", 0x180, 14},    {"regions", 0x1F0, 3}};
    rd_put_string(info, "console", "megadrive");
    rd_put_bool(info, "interleaved", image->order == CARTRIDGE_INTERLEAVED);
    for (size_t i = 0; i < RD_COUNT(texts); i++) {
        put_squeezed(info, texts[i].key, header + texts[i].offset, texts[i].size);
    }
    rd_put_number(info, "rom_end", rd_be32(header + ROM_END_AT));
    rd_put_bool(info, "save_ram", memcmp(header + SAVE_RAM_AT, RD_LITERAL("RA")) == 0);
    roms_put_check(info, "checksum", rd_be16(header + CHECKSUM_AT), checksum(image));
}

static void decode(rd_job *job) {
    uint8_t header[HEADER_END];
    cartridge_image image = find_image(job);
    rd_node info;
    if (!cartridge_read(&image, 0, header, sizeof header) || !roms_begin_info(&info, &image)) {
        return;
    }
    describe(info, header, &image);
    rd_save_facts(info, "info.json");
    roms_save_image(&image);
    roms_save_sheets(&image, TILES_MEGADRIVE);
}

RD_FORMAT(roms_megadrive_format, .id = "megadrive-rom", .flags = RD_WHOLE_GAME,
          .description = "Mega Drive or Genesis cartridge image, plain or interleaved (SMD)",
          .recognition = "SEGA at 0x100 or 0x101 of the image, and a credible reset vector",
          .artifacts = "info.json, rom.bin, tiles/OFFSET.png", RD_OPTIONS(roms_options),
          .memory = ROMS_SHEET_MEMORY, .probe = probe, .decode = decode);
