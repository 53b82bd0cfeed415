/* A Super NES cartridge. Its header has no signature and three places, so each is given points. */
#include "roms/rom.h"
#include "shared/names.h"
#include "shared/text.h"

enum {
    TITLE_SIZE = 21,
    MAP_MODE_AT = 0x15,
    CART_TYPE_AT = 0x16,
    ROM_SIZE_AT = 0x17,
    RAM_SIZE_AT = 0x18,
    REGION_AT = 0x19,
    VERSION_AT = 0x1B,
    COMPLEMENT_AT = 0x1C,
    CHECKSUM_AT = 0x1E,
    RESET_AT = 0x3C,
    HEADER_SIZE = 0x40
};

enum { ROM_SIZE_MAX = 0x0D, RAM_SIZE_MAX = 8, REGION_MAX = 0x14 };
enum { BANK_SIZE = 0x8000, FILE_SIZE_MAX = 8 * 1024 * 1024 + CARTRIDGE_COPIER_HEADER };
enum { NO_HEADER = -1, POINTS_WITH_NAME = 3, POINTS_ALONE = 6 };

/* The header ends the bank that the processor starts in. */
typedef struct mapping {
    uint32_t bank;
    uint16_t modes; /* a bit for each low nibble of the map mode that means it */
    char name[sizeof "exhirom"];
} mapping;

static const mapping mappings[] = {{0, 1 << 0 | 1 << 2 | 1 << 3, "lorom"},
                                   {0x8000, 1 << 1 | 1 << 0xA, "hirom"},
                                   {0x408000, 1 << 5, "exhirom"}};

static size_t copier_header_size(uint64_t file_size) {
    return file_size % RD_KIB == CARTRIDGE_COPIER_HEADER ? CARTRIDGE_COPIER_HEADER : 0;
}

/* SEI, CLC, SEC, STZ, JMP, JML, REP or SEP. */
static bool is_usual_start(uint8_t opcode) {
    return opcode == 0x78 || opcode == 0x18 || opcode == 0x38 || opcode == 0x9C || opcode == 0x4C ||
           opcode == 0x5C || opcode == 0xC2 || opcode == 0xE2;
}

static int count_points(const uint8_t *bank, const mapping *map) {
    const uint8_t *header = bank + BANK_SIZE - HEADER_SIZE;
    unsigned reset = rd_le16(header + RESET_AT);
    if (reset < BANK_SIZE) {
        return NO_HEADER;
    }
    unsigned mode = header[MAP_MODE_AT];
    unsigned sum = rd_le16(header + CHECKSUM_AT);
    unsigned complement = rd_le16(header + COMPLEMENT_AT);
    bool mode_fits = (mode & 0xE0) == 0x20 && (map->modes >> (mode & 0xF) & 1) != 0;
    bool sums_agree = (sum ^ complement) == UINT16_MAX && sum != 0 && complement != 0;
    bool codes_exist = header[ROM_SIZE_AT] <= ROM_SIZE_MAX && header[RAM_SIZE_AT] <= RAM_SIZE_MAX &&
                       header[REGION_AT] <= REGION_MAX;
    return 2 * (is_usual_start(bank[reset - BANK_SIZE]) + mode_fits + sums_agree) +
           is_all_printable(header, TITLE_SIZE) + codes_exist;
}

static bool has_rom_name(const char *name) {
    static const char *const patterns[] = {"*.SFC", "*.SMC", "*.SWC", "*.FIG"};
    return name_is_among(name, patterns, RD_COUNT(patterns));
}

/* Less than a signature's grade leaves single games to their own formats. */
static rd_grade probe(const rd_glimpse *file) {
    if (file->size < BANK_SIZE || file->size > FILE_SIZE_MAX) {
        return RD_NO;
    }
    bool has_unseen_place = false;
    for (size_t i = 0; i < RD_COUNT(mappings); i++) {
        size_t bank = copier_header_size(file->size) + mappings[i].bank;
        if (bank + BANK_SIZE > file->head_size) {
            has_unseen_place |= bank + BANK_SIZE <= file->size;
        } else if (count_points(file->head + bank, &mappings[i]) >= POINTS_ALONE) {
            return RD_BY_STRUCTURE;
        }
    }
    if (has_unseen_place) {
        return RD_BY_GUESS;
    }
    return has_rom_name(file->name) ? RD_BY_NAME : RD_NO;
}

static cartridge_image find_image(rd_job *job) {
    return cartridge_behind(job, copier_header_size(job->input->size), CARTRIDGE_PLAIN);
}

/* Gives the points of the best header. */
static int choose_mapping(const cartridge_image *image, const mapping **best) {
    int most = NO_HEADER;
    for (const mapping *map = mappings; map < mappings + RD_COUNT(mappings); map++) {
        if (map->bank + BANK_SIZE > cartridge_size(image)) {
            break;
        }
        rd_reader in = rd_at(&image->stored, map->bank);
        const uint8_t *bank = rd_borrow(&in, BANK_SIZE);
        int points = bank != NULL ? count_points(bank, map) : NO_HEADER;
        if (points > most) {
            most = points;
            *best = map;
        }
    }
    return most;
}

static bool confirm(rd_job *job) {
    cartridge_image image = find_image(job);
    const mapping *map = mappings;
    return choose_mapping(&image, &map) >=
           (has_rom_name(rd_name(job)) ? POINTS_WITH_NAME : POINTS_ALONE);
}

static uint64_t largest_power_of_two(uint64_t most) {
    return UINT64_C(1) << (63 - __builtin_clzll(most));
}

/* A ROM is made of chips whose sizes are falling powers of two. What follows each is seen over and
 * over until it is as large, and counts that often. The two sums count as FFFF and 0. */
static uint16_t checksum(const cartridge_image *image, uint64_t sums_offset) {
    uint64_t size = rd_groups(cartridge_size(image), BANK_SIZE) * BANK_SIZE;
    uint64_t seen = largest_power_of_two(2 * size - 1);
    uint64_t total = 0;
    for (uint64_t offset = 0; offset < size;) {
        uint64_t chip = largest_power_of_two(size - offset);
        uint32_t sum = roms_sum(image, offset, chip);
        if (sums_offset - offset < chip) {
            sum += 2 * UINT8_MAX - roms_sum(image, sums_offset, 4);
        }
        offset += chip;
        seen /= offset < size ? 2 : 1;
        total += seen / chip * sum;
    }
    return (uint16_t)total;
}

static void describe(rd_node info, const uint8_t *header, const mapping *map) {
    unsigned rom = header[ROM_SIZE_AT];
    unsigned ram = header[RAM_SIZE_AT];
    int ram_size = ram <= RAM_SIZE_MAX ? 1024 << ram : ROMS_UNKNOWN;
    rd_put_string(info, "console", "snes");
    roms_put_text(info, "title", header, TITLE_SIZE);
    rd_put_string(info, "mapper", map->name);
    rd_put_number(info, "map_mode", header[MAP_MODE_AT]);
    rd_put_number(info, "cart_type", header[CART_TYPE_AT]);
    roms_put_number(info, "declared_size",
                    rom != 0 && rom <= ROM_SIZE_MAX ? 1024 << rom : ROMS_UNKNOWN);
    roms_put_number(info, "ram_size", ram != 0 ? ram_size : 0);
    rd_put_number(info, "region_code", header[REGION_AT]);
    rd_put_number(info, "version", header[VERSION_AT]);
    rd_put_number(info, "complement", rd_le16(header + COMPLEMENT_AT));
    rd_put_number(info, "reset_vector", rd_le16(header + RESET_AT));
}

static void decode(rd_job *job) {
    cartridge_image image = find_image(job);
    const mapping *map = mappings;
    if (choose_mapping(&image, &map) == NO_HEADER) {
        rd_fail(&image.stored, RD_CORRUPT, "no place for a header has a reset vector into ROM");
        return;
    }
    uint8_t header[HEADER_SIZE];
    uint64_t offset = map->bank + BANK_SIZE - HEADER_SIZE;
    rd_node info;
    if (!cartridge_read(&image, offset, header, sizeof header) || !roms_begin_info(&info, &image)) {
        return;
    }
    describe(info, header, map);
    roms_put_check(info, "checksum", rd_le16(header + CHECKSUM_AT),
                   checksum(&image, offset + COMPLEMENT_AT));
    rd_save_facts(info, "info.json");
    roms_save_image(&image);
    roms_save_sheets(&image, TILES_SNES);
}

RD_FORMAT(roms_snes_format, .id = "snes-rom", .flags = RD_WHOLE_GAME,
          .description = "Super NES cartridge image",
          .recognition = "a credible LoROM, HiROM or ExHiROM header, with or without a copier's; "
                         "a poor one will do in *.sfc, *.smc, *.swc and *.fig",
          .artifacts = "info.json, rom.bin, tiles/OFFSET.png", RD_OPTIONS(roms_options),
          .memory = ROMS_SHEET_MEMORY, .probe = probe, .confirm = confirm, .decode = decode);
