/* An NES cartridge behind a header of iNES or NES 2.0: a trainer, the program, the tiles. */
#include "roms/regions.h"
#include "roms/rom.h"

#define SIGNATURE "NES\x1A"

enum { HEADER_SIZE = 16, TRAINER_SIZE = 512, PRG_UNIT = 16 * 1024, CHR_UNIT = 8 * 1024 };

enum {
    PRG_COUNT_AT = 4,
    CHR_COUNT_AT,
    FLAGS_AT,
    MAPPER_HIGH_AT,
    SUBMAPPER_AT,
    HIGH_COUNTS_AT,
    PRG_RAM_AT,
    CHR_RAM_AT,
    TV_AT
};
enum { INES_TV_AT = 9, INES_UNUSED_AT = 12 };

enum { IS_VERTICAL = 1, HAS_BATTERY = 2, HAS_TRAINER = 4, HAS_FOUR_SCREENS = 8 };
enum { VERSION_BITS = 0x0C, VERSION_2 = 0x08 };

/* A dirty header has text, such as "DiskDude!", from its eighth byte on. */
typedef enum header_kind { INES, NES2, DIRTY } header_kind;

typedef struct board {
    header_kind kind;
    uint64_t trainer_size, prg_size, chr_size;
} board;

static rd_grade probe(const rd_glimpse *file) {
    return file->size > HEADER_SIZE && rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) ? RD_BY_MAGIC
                                                                                   : RD_NO;
}

static uint64_t nes2_size(unsigned low, unsigned high, uint64_t unit) {
    enum { HAS_EXPONENT = 0xF, EXPONENT_MAX = 56 /* more than any file has, and no overflow */ };
    if (high == HAS_EXPONENT) {
        return (uint64_t)(2 * (low & 3) + 1) << rd_min(low >> 2, EXPONENT_MAX);
    }
    return (high << 8 | low) * unit;
}

static uint64_t declared_size(const board *parts) {
    return parts->trainer_size + parts->prg_size + parts->chr_size;
}

/* Text can look like the mark of NES 2.0, but then its sizes are far too large. */
static board read_board(const uint8_t *header, uint64_t image_size) {
    unsigned version = header[MAPPER_HIGH_AT] & VERSION_BITS;
    unsigned high = header[HIGH_COUNTS_AT];
    board parts = {.kind = NES2,
                   .trainer_size = header[FLAGS_AT] & HAS_TRAINER ? TRAINER_SIZE : 0,
                   .prg_size = nes2_size(header[PRG_COUNT_AT], high & 0xF, PRG_UNIT),
                   .chr_size = nes2_size(header[CHR_COUNT_AT], high >> 4, CHR_UNIT)};
    if (version != VERSION_2 || (high != 0 && declared_size(&parts) > image_size)) {
        parts.kind = version != 0 || rd_le32(header + INES_UNUSED_AT) != 0 ? DIRTY : INES;
        parts.prg_size = (uint64_t)header[PRG_COUNT_AT] * PRG_UNIT;
        parts.chr_size = (uint64_t)header[CHR_COUNT_AT] * CHR_UNIT;
    }
    return parts;
}

static void put_ram_size(rd_node info, const char *key, unsigned shift) {
    rd_put_number(info, key, shift != 0 ? INT64_C(64) << shift : 0);
}

static void describe(rd_node info, const uint8_t *header, const board *parts) {
    static const char *const kinds[] = {"ines", "nes2", "dirty"};
    static const char *const televisions[] = {"ntsc", "pal", "multi", "dendy"};
    unsigned flags = header[FLAGS_AT];
    const char *two_screens = flags & IS_VERTICAL ? "vertical" : "horizontal";
    unsigned mapper = flags >> 4 | (parts->kind != DIRTY ? header[MAPPER_HIGH_AT] & 0xF0U : 0);
    rd_put_string(info, "console", "nes");
    rd_put_string(info, "header", kinds[parts->kind]);
    rd_put_number(info, "prg_size", (int64_t)parts->prg_size);
    rd_put_number(info, "chr_size", (int64_t)parts->chr_size);
    rd_put_bool(info, "trainer", flags & HAS_TRAINER);
    rd_put_bool(info, "battery", flags & HAS_BATTERY);
    rd_put_string(info, "mirroring", flags & HAS_FOUR_SCREENS ? "four-screen" : two_screens);
    if (parts->kind == NES2) {
        mapper |= (header[SUBMAPPER_AT] & 0xFU) << 8;
        rd_put_number(info, "submapper", header[SUBMAPPER_AT] >> 4);
        put_ram_size(info, "prg_ram_size", header[PRG_RAM_AT] & 0xF);
        put_ram_size(info, "prg_nvram_size", header[PRG_RAM_AT] >> 4);
        put_ram_size(info, "chr_ram_size", header[CHR_RAM_AT] & 0xF);
        put_ram_size(info, "chr_nvram_size", header[CHR_RAM_AT] >> 4);
        rd_put_string(info, "tv", televisions[header[TV_AT] & 3]);
    } else if (parts->kind == INES) {
        rd_put_string(info, "tv", televisions[header[INES_TV_AT] & 1]);
    }
    rd_put_number(info, "mapper", mapper);
}

/* Writes as much of the next part as there is, and gives that. */
static rd_reader save_part(rd_reader *in, uint64_t size, const char *name) {
    rd_reader part = rd_take(in, rd_min(size, rd_left(in)));
    if (rd_more(&part)) {
        rd_reader copied = part;
        rd_begin_data(in->job, "%s", name);
        rd_copy(&copied, rd_size(&part));
        rd_end_if_ok(&copied);
    }
    return part;
}

static void save_chr_sheets(rd_reader chr) {
    for (unsigned bank = 0; rd_more(&chr) && roms_draws(chr.job); bank++) {
        rd_text name = rd_print("chr/%03u.png", bank);
        tiles_save(rd_take(&chr, rd_min(CHR_UNIT, rd_left(&chr))), TILES_NES, name.chars);
    }
}

static void save_parts(const cartridge_image *image, const board *parts) {
    rd_reader in = image->stored;
    save_part(&in, parts->trainer_size, "trainer.bin");
    cartridge_image prg = {save_part(&in, parts->prg_size, "prg.bin"), CARTRIDGE_PLAIN};
    save_chr_sheets(save_part(&in, parts->chr_size, "chr.bin"));
    save_part(&in, rd_left(&in), "extra.bin");
    if (parts->chr_size == 0 || in.job->options[ROMS_OPTION_TILES].given) {
        roms_save_sheets(&prg, TILES_NES);
    }
    if (parts->chr_size == 0) {
        roms_save_regions(&prg.stored, parts->trainer_size, TILES_NES, roms_draws(in.job));
    }
    if (rd_size(&in) < declared_size(parts)) {
        rd_damage(&in, RD_TRUNCATED, "the header declares %llu bytes of ROM but only %llu follow",
                  (unsigned long long)declared_size(parts), (unsigned long long)rd_size(&in));
    } else if (parts->prg_size == 0) {
        rd_damage(&prg.stored, RD_CORRUPT, "the header declares no program ROM");
    }
}

static bool find_image(rd_job *job, cartridge_image *image, uint8_t header[HEADER_SIZE]) {
    rd_reader in = rd_input(job);
    if (rd_bytes(&in, header, HEADER_SIZE) && memcmp(header, RD_LITERAL(SIGNATURE)) != 0) {
        in = rd_input(job);
        rd_fail(&in, RD_CORRUPT, "the file does not start with NES and 0x1A");
    }
    *image = cartridge_behind(job, HEADER_SIZE, CARTRIDGE_PLAIN);
    return rd_ok(&in);
}

static void decode(rd_job *job) {
    uint8_t header[HEADER_SIZE];
    cartridge_image image;
    rd_node info;
    if (!find_image(job, &image, header) || !roms_begin_info(&info, &image)) {
        return;
    }
    board parts = read_board(header, cartridge_size(&image));
    describe(info, header, &parts);
    rd_save_facts(info, "info.json");
    save_parts(&image, &parts);
}

RD_FORMAT(roms_nes_format, .id = "nes-rom", .flags = RD_WHOLE_GAME,
          .description = "NES cartridge image, in iNES or NES 2.0",
          .recognition = "the signature NES and 0x1A",
          .artifacts = "info.json, prg.bin, chr.bin, trainer.bin, extra.bin, chr/NNN.png; without "
                       "CHR, tiles/OFFSET.png, regions.json and regions/NNN.png",
          RD_OPTIONS(roms_options), .memory = ROMS_SHEET_MEMORY, .probe = probe, .decode = decode);
