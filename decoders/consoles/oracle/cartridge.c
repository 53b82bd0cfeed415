#include "oracle/cartridge.h"

#include "shared/cartridge.h"

enum {
    TITLE_AT = 0x134,
    TITLE_SIZE = 11,
    REGION_AT = 0x142,
    SIZE_CODE_AT = 0x148, /* the image has two banks, doubled this many times */
    SIZE_CODE_MAX = 8,
    GAME_SIZE_MIN = 1024 * 1024, /* a header that declares less is wrong */
    HEADER_END = 0x150
};

static const char titles[][TITLE_SIZE + 1] = {
    [ORACLE_SEASONS] = "ZELDA DIN", [ORACLE_AGES] = "ZELDA NAYRU"};

/* Tells the game, and where in the file its image starts. */
static bool find_title(rd_span file, oracle_game *game, size_t *start) {
    for (*start = 0; *start <= CARTRIDGE_COPIER_HEADER; *start += CARTRIDGE_COPIER_HEADER) {
        for (size_t i = 0; i < RD_COUNT(titles); i++) {
            if (file.size >= *start + TITLE_AT + TITLE_SIZE &&
                memcmp(file.data + *start + TITLE_AT, titles[i], TITLE_SIZE) == 0) {
                *game = (oracle_game)i;
                return true;
            }
        }
    }
    return false;
}

bool oracle_has_title(const rd_glimpse *file) {
    oracle_game game;
    size_t start;
    return find_title((rd_span){file->head, file->head_size}, &game, &start);
}

static oracle_region region_of(uint8_t letter) {
    switch (letter) {
    case 'E':
        return ORACLE_US;
    case 'J':
        return ORACLE_JP;
    case 'P':
        return ORACLE_EU;
    default:
        return ORACLE_NO_REGION;
    }
}

/* Said first, since it is the cause of whatever cannot be read afterwards. */
static void check_size(const rd_reader *image, unsigned size_code) {
    unsigned declared = size_code <= SIZE_CODE_MAX ? 2U * ORACLE_BANK_SIZE << size_code : 0;
    if (declared >= GAME_SIZE_MIN) {
        rd_extent(image->job, image->start + declared);
    }
    if (rd_size(image) < declared) {
        rd_reader end = rd_at(image, rd_size(image));
        rd_damage(&end, RD_TRUNCATED, "the header declares %u bytes but the image has only %u",
                  declared, (unsigned)rd_size(image));
    }
}

/* A decoding follows some hundred thousand pointers, too many to ask the host for each. */
bool oracle_open(oracle_cartridge *rom, rd_job *job) {
    rd_reader in = rd_input(job);
    size_t start = 0;
    if (!find_title(rd_window(&in, CARTRIDGE_COPIER_HEADER + HEADER_END), &rom->game, &start)) {
        return rd_fail(&in, RD_CORRUPT, "its title is neither ZELDA DIN nor ZELDA NAYRU");
    }
    size_t size = (size_t)rd_min(rd_size(&in), start + ORACLE_IMAGE_MAX);
    const uint8_t *file = rd_need(&in, start + HEADER_END) ? rd_load(&in, size) : NULL;
    if (file == NULL) {
        return false;
    }
    rd_span image = {file + start, size - start};
    rd_reader whole = rd_input(job);
    whole = rd_from(&whole, start);
    check_size(&whole, image.data[SIZE_CODE_AT]);
    rom->source = (rd_source){.size = size, .window_size = size, .window = file, .name = ""};
    rd_reader loaded = rd_read_source(job, &rom->source);
    rom->image = rd_from(&loaded, start);
    rom->region = region_of(image.data[REGION_AT]);
    oracle_find_tables(image, rom->game, rom->region, rom->places);
    return true;
}

uint32_t oracle_locate(const oracle_cartridge *rom, oracle_table table) {
    if (rom->places[table].offset == 0) {
        rd_fail(&rom->image, RD_UNSUPPORTED,
                "no code names the table %s, and its place in this region's game is not known",
                oracle_table_name(table));
    }
    return rom->places[table].offset;
}

rd_reader oracle_read_table(const oracle_cartridge *rom, oracle_table table, uint32_t offset) {
    uint32_t start = oracle_locate(rom, table);
    rd_reader rest = rd_from(&rom->image, start - start % ORACLE_BANK_SIZE);
    rd_reader bank = rd_take(&rest, rd_min(ORACLE_BANK_SIZE, rd_left(&rest)));
    rd_seek(&bank, start % ORACLE_BANK_SIZE);
    rd_skip(&bank, offset);
    return bank;
}

rd_reader oracle_follow(rd_reader *bank) {
    rd_reader pointer = *bank;
    unsigned address = rd_u16le(bank);
    if (address / ORACLE_BANK_SIZE != 1) {
        rd_fail(&pointer, RD_CORRUPT, "the pointer %04X leads out of its bank", address);
    }
    return rd_at(bank, address % ORACLE_BANK_SIZE);
}

rd_reader oracle_read_list(const oracle_cartridge *rom, oracle_table table, uint32_t index) {
    rd_reader pointer = oracle_read_table(rom, table, 2 * index);
    return oracle_follow(&pointer);
}

rd_reader oracle_read_far(const oracle_cartridge *rom, const rd_reader *pointer, uint32_t bank,
                          uint32_t address) {
    uint32_t offset = oracle_offset(bank, address);
    if (offset == 0 || offset >= rd_size(&rom->image)) {
        rd_fail(pointer, RD_CORRUPT, "the pointer %02X:%04X leads out of the image's banks", bank,
                address);
    }
    return rd_from(&rom->image, offset);
}

rd_reader oracle_follow_into(const oracle_cartridge *rom, rd_reader *in, oracle_table table) {
    rd_reader pointer = *in;
    uint32_t bank = oracle_locate(rom, table) / ORACLE_BANK_SIZE;
    return oracle_read_far(rom, &pointer, bank, rd_u16le(in));
}
