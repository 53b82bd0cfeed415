/* A Nintendo 64 cartridge, in any of the three byte orders that copiers wrote. */
#include "roms/rom.h"
#include "shared/codecs/crc.h"

enum {
    ENTRY_POINT_AT = 8,
    CHECKSUM_AT = 0x10,
    TITLE_AT = 0x20,
    GAME_CODE_AT = 0x3B,
    VERSION_AT = 0x3F,
    BOOT_CODE_AT = 0x40,
    BOOT_TABLE_AT = 0x750, /* 64 words that the 6105 mixes in */
    PROGRAM_AT = 0x1000
};

enum { TITLE_SIZE = 20, CHECKSUM_SIZE = 8, CHECKED_SIZE = 1024 * 1024, PAGE_SIZE = 16 * 1024 };

static const struct {
    uint32_t first_word;
    char name[sizeof "z64"];
} orders[] = {[CARTRIDGE_PLAIN] = {0x80371240, "z64"},
              [CARTRIDGE_SWAPPED] = {0x37804012, "v64"},
              [CARTRIDGE_REVERSED] = {0x40123780, "n64"}};

/* Each lockout chip has its own boot code, which has its own checksum. */
typedef struct lockout_chip {
    uint32_t number, boot_code_crc, seed;
} lockout_chip;

static const lockout_chip chips[] = {
    {6101, 0x6170A4A1, 0xF8CA4DDC}, {6102, 0x90BB6CB5, 0xF8CA4DDC}, {6103, 0x0B050EE0, 0xA3886759},
    {6105, 0x98BC2C86, 0xDF26F436}, {6106, 0xACC8580A, 0x1FEA617A}, {7102, 0x009E9EA3, 0xF8CA4DDC}};

typedef struct sums {
    uint32_t total, carries, parity, rotated, mixed, chained;
} sums;

static bool find_order(uint32_t first_word, cartridge_order *order) {
    for (size_t i = 0; i < RD_COUNT(orders); i++) {
        if (orders[i].first_word == first_word) {
            *order = (cartridge_order)i;
            return true;
        }
    }
    return false;
}

static rd_grade probe(const rd_glimpse *file) {
    cartridge_order order;
    return file->size >= PROGRAM_AT && find_order(rd_be32(file->head), &order) ? RD_BY_MAGIC
                                                                               : RD_NO;
}

static const lockout_chip *find_chip(const uint8_t *boot) {
    uint32_t crc = crc32_add(0, boot + BOOT_CODE_AT, PROGRAM_AT - BOOT_CODE_AT);
    for (size_t i = 0; i < RD_COUNT(chips); i++) {
        if (chips[i].boot_code_crc == crc) {
            return &chips[i];
        }
    }
    return NULL;
}

/* `table` is NULL but for the 6105. */
static sums add_page(sums sum, const uint8_t page[PAGE_SIZE], const uint8_t *table) {
    for (size_t at = 0; at < PAGE_SIZE; at += 4) {
        uint32_t word = rd_be32(page + at);
        uint32_t rotated = word << (word & 31) | word >> (-word & 31);
        sum.total += word;
        sum.carries += sum.total < word;
        sum.parity ^= word;
        sum.rotated += rotated;
        sum.mixed ^= sum.mixed > word ? rotated : sum.total ^ word;
        sum.chained += (table != NULL ? rd_be32(table + at % 256) : sum.rotated) ^ word;
    }
    return sum;
}

static uint32_t combine(const lockout_chip *chip, uint32_t first, uint32_t second, uint32_t third) {
    if (chip->number == 6106) {
        return first * second + third;
    }
    return chip->number == 6103 ? (first ^ second) + third : first ^ second ^ third;
}

static uint64_t checksum(const cartridge_image *image, const uint8_t *boot,
                         const lockout_chip *chip) {
    const uint64_t size = cartridge_size(image);
    sums sum = {chip->seed, chip->seed, chip->seed, chip->seed, chip->seed, chip->seed};
    for (uint64_t offset = PROGRAM_AT; offset < PROGRAM_AT + CHECKED_SIZE; offset += PAGE_SIZE) {
        uint8_t page[PAGE_SIZE] = {0};
        if (offset < size) {
            cartridge_read(image, offset, page, (size_t)rd_min(PAGE_SIZE, size - offset));
        }
        sum = add_page(sum, page, chip->number == 6105 ? boot + BOOT_TABLE_AT : NULL);
    }
    return (uint64_t)combine(chip, sum.total, sum.carries, sum.parity) << 32 |
           combine(chip, sum.rotated, sum.mixed, sum.chained);
}

static void put_checksum(rd_node info, const cartridge_image *image, const uint8_t *boot) {
    const lockout_chip *chip = find_chip(boot);
    roms_put_number(info, "cic", chip != NULL ? (int64_t)chip->number : ROMS_UNKNOWN);
    rd_node check = rd_put_record(info, "checksum");
    rd_put_hex(check, "stored", boot + CHECKSUM_AT, CHECKSUM_SIZE);
    if (chip == NULL) {
        rd_put_null(check, "computed");
        rd_put_null(check, "ok");
        return;
    }
    unsigned long long computed = checksum(image, boot, chip);
    rd_text digits = rd_print("%016llx", computed);
    rd_put_string(check, "computed", digits.chars);
    rd_put_bool(check, "ok", computed == __builtin_bswap64(rd_le64(boot + CHECKSUM_AT)));
}

static bool find_image(rd_job *job, cartridge_image *image) {
    *image = cartridge_behind(job, 0, CARTRIDGE_PLAIN);
    rd_reader in = image->stored;
    return find_order(rd_u32be(&in), &image->order) ||
           rd_fail(&image->stored, RD_CORRUPT,
                   "the file does not start with 80371240 in any byte order");
}

static void decode(rd_job *job) {
    uint8_t boot[PROGRAM_AT];
    cartridge_image image;
    rd_node info;
    if (!find_image(job, &image) || !cartridge_read(&image, 0, boot, sizeof boot) ||
        !roms_begin_info(&info, &image)) {
        return;
    }
    rd_put_string(info, "console", "n64");
    rd_put_string(info, "byte_order", orders[image.order].name);
    roms_put_text(info, "title", boot + TITLE_AT, TITLE_SIZE);
    roms_put_text(info, "game_code", boot + GAME_CODE_AT, VERSION_AT - GAME_CODE_AT);
    rd_put_number(info, "version", boot[VERSION_AT]);
    rd_put_number(info, "entry_point", rd_be32(boot + ENTRY_POINT_AT));
    put_checksum(info, &image, boot);
    rd_save_facts(info, "info.json");
    roms_save_image(&image);
}

RD_FORMAT(roms_n64_format, .id = "n64-rom", .flags = RD_WHOLE_GAME,
          .description = "Nintendo 64 cartridge image, in any byte order",
          .recognition = "the first word 80371240, 37804012 or 40123780",
          .artifacts = "info.json, rom.bin", .probe = probe, .decode = decode);
