/* An Atari 7800 cartridge: its header if it has one, its banks, and the graphics found in them. */
#include "atari7800/header.h"
#include "atari7800/regions.h"
#include "atari7800/sheet.h"
#include "shared/cartridge.h"
#include "shared/names.h"
#include "shared/padding.h"

enum {
    BANK_SIZE = 0x4000,
    CHIP_SIZE = 0x1000,       /* a ROM without a header is a multiple of this */
    LINEAR_SIZE_MAX = 0xD000, /* all that the processor can address */
    BARE_SIZE_MIN = 0x2000,
    BARE_SIZE_MAX = 0x100000
};

/* Counted back from the ROM's end: what the console's boot check reads. */
enum { TRAILER_REGIONS = 8, TRAILER_START = 7, TRAILER_RESET = 4 };

enum { OPTION_MODE };

static const rd_option options[] = {
    [OPTION_MODE] = {.name = "mode",
                     .description = "the graphics mode of the sheets",
                     .type = RD_CHOICE,
                     .choices = MARIA_MODE_CHOICES,
                     .fallback = "160a"},
};

/* The trailer names the first page that the console is to check, which must be in the cartridge
 * and not above the reset vector. `end` is the end of a ROM of this size. */
static bool has_trailer(const uint8_t *end, uint64_t size) {
    enum { REGION_BITS = 0xF1, START_BITS = 0x0B, START_MARK = 0x03, LOWEST_PAGE = 0x40 };
    unsigned start_page = end[-TRAILER_START] & 0xF0;
    unsigned reset_page = rd_le16(end - TRAILER_RESET) / MARIA_PAGE;
    return (end[-TRAILER_REGIONS] & REGION_BITS) == REGION_BITS &&
           (end[-TRAILER_START] & START_BITS) == START_MARK && start_page >= LOWEST_PAGE &&
           start_page + size / MARIA_PAGE >= 0x100 && start_page <= reset_page;
}

/* Whether a file's last bytes are a ROM's trailer, and then nothing but padding. */
static bool ends_like_a_rom(rd_span tail, uint64_t file_size) {
    size_t padding = file_size % CHIP_SIZE;
    uint64_t size = file_size - padding;
    if (size < BARE_SIZE_MIN || size > BARE_SIZE_MAX || padding + TRAILER_REGIONS > tail.size) {
        return false;
    }
    const uint8_t *end = tail.data + tail.size - padding;
    return has_trailer(end, size) && is_all_padding(end, padding);
}

/* The console lets so many trailers pass that now and then a picture ends in one. Nearly all
 * cartridges are for every region and show the logo, and the others need a ROM's name. */
static bool is_likely_rom(const rd_glimpse *file) {
    enum { ALL_REGIONS = 0xFF, SHOWS_LOGO = 0x04 };
    static const char *const patterns[] = {"*.A78", "*.BIN", "*.ROM"};
    const uint8_t *end = file->tail + file->tail_size - file->size % CHIP_SIZE;
    bool is_usual = end[-TRAILER_REGIONS] == ALL_REGIONS && (end[-TRAILER_START] & SHOWS_LOGO) != 0;
    return is_usual || name_is_among(file->name, patterns, RD_COUNT(patterns));
}

static rd_grade probe(const rd_glimpse *file) {
    if (rd_head_has(file, A78_MAGIC_OFFSET, RD_LITERAL(A78_MAGIC))) {
        return RD_BY_MAGIC;
    }
    rd_span tail = {file->tail, file->tail_size};
    return ends_like_a_rom(tail, file->size) && is_likely_rom(file) ? RD_BY_GUESS : RD_NO;
}

/* 0 if the file is not whole chips, and no trailer shows where those end. */
static uint64_t bare_size(const rd_reader *in) {
    uint64_t padding = rd_size(in) % CHIP_SIZE;
    rd_reader tail = rd_from(in, rd_size(in) - rd_min(rd_size(in), RD_TAIL_SIZE));
    bool is_valid = padding == 0 || ends_like_a_rom(rd_window(&tail, RD_TAIL_SIZE), rd_size(in));
    return is_valid ? rd_size(in) - padding : 0;
}

/* Leaves the reader at the ROM. Without a header the mapper is a guess. */
static a78_board read_board(rd_reader *in, rd_node info) {
    bool has_header = atari7800_has_header(in);
    rd_put_bool(info, "has_header", has_header);
    if (has_header) {
        uint8_t header[A78_HEADER_SIZE];
        rd_bytes(in, header, sizeof header);
        return atari7800_describe_header(header, info);
    }
    uint64_t size = bare_size(in);
    if (size == 0) {
        rd_fail(in, RD_CORRUPT, "it has no A78 header, and its size is not a multiple of 4 KiB");
    }
    *in = rd_slice(in, 0, size);
    return (a78_board){.mapper = size <= LINEAR_SIZE_MAX ? A78_LINEAR : A78_SUPERGAME};
}

static uint64_t part_size(const rd_reader *rom, const a78_board *board) {
    return board->is_bankset ? rd_size(rom) / 2 : rd_size(rom);
}

/* Banks count back from the ROM's end, so one of the wrong size cannot be cut up. */
static bool check_size(const rd_reader *rom, const a78_board *board) {
    rd_reader end = rd_at(rom, rd_size(rom));
    unsigned long long size = rd_size(rom);
    if (size < board->declared_size) {
        return rd_fail(&end, RD_TRUNCATED,
                       "the header declares %u bytes of ROM but only %llu follow",
                       board->declared_size, size);
    }
    if (size == 0) {
        return rd_fail(&end, RD_TRUNCATED, "no ROM follows the header");
    }
    if (size % (board->is_bankset ? 2 * MARIA_PAGE : MARIA_PAGE) != 0) {
        return rd_fail(&end, RD_CORRUPT, "the ROM's %llu bytes do not make whole pages", size);
    }
    return true;
}

/* With the last page on top, a zone is upright whatever its height and wherever it starts. */
static void save_pages(const rd_reader *rom, uint64_t offset, uint64_t size,
                       const maria_style *style, const char *name) {
    maria_items pages = {.layout = MARIA_PAGED,
                         .offset = offset,
                         .width = MARIA_PAGE,
                         .height = (uint32_t)(size / MARIA_PAGE),
                         .count = 1,
                         .columns = 1};
    atari7800_save_sheet(rom, &pages, style, name);
}

/* Only the first bank of a part can be short. Gives the number of banks. */
static uint32_t save_banks(const rd_reader *rom, uint64_t part, const maria_style *style) {
    uint32_t count = 0;
    for (rd_reader in = *rom; rd_more(&in); count++) {
        uint64_t offset = rd_tell(&in);
        uint64_t size = (part - offset % part - 1) % BANK_SIZE + 1;
        rd_begin_data(in.job, "banks/%03u.bin", count);
        rd_copy(&in, size);
        rd_end(in.job);
        rd_text name = rd_print("banks/%03u.png", count);
        save_pages(rom, offset, size, style, name.chars);
    }
    return count;
}

static void save_regions(const rd_reader *rom, const maria_style *style) {
    rd_node document = rd_facts(rom->job);
    rd_node list = rd_put_list(document, "regions");
    maria_region region = {0};
    for (unsigned number = 0; atari7800_next_region(rom, &region); number++) {
        uint64_t offset = (uint64_t)region.first_page * MARIA_PAGE;
        uint64_t size = (uint64_t)region.page_count * MARIA_PAGE;
        rd_text name = rd_print("regions/%03u.png", number);
        save_pages(rom, offset, size, style, name.chars);
        rd_node entry = rd_put_record(list, NULL);
        rd_put_string(entry, "layout", "paged");
        rd_put_number(entry, "offset", (int64_t)offset);
        rd_put_number(entry, "size", (int64_t)size);
        rd_put_number(entry, "zone_height", region.zone_height);
        rd_put_string(entry, "sheet", name.chars);
    }
    rd_save_facts(document, "regions.json");
}

static void save_rom(const rd_reader *rom, const a78_board *board, rd_node info) {
    maria_settings settings = {.mode = (maria_mode)rom->job->options[OPTION_MODE].number,
                               .is_pal = board->is_pal,
                               .colors = MARIA_DEFAULT_COLORS};
    maria_style style;
    atari7800_make_style(&style, &settings, rom->job->cpu);
    rd_put_number(info, "bank_count", save_banks(rom, part_size(rom, board), &style));
    if (board->mapper != A78_ACTIVISION) { /* which puts other bytes at the top of memory */
        rd_reader vector = rd_at(rom, part_size(rom, board) - TRAILER_RESET);
        rd_put_number(info, "reset_vector", rd_u16le(&vector));
    }
    save_regions(rom, &style);
}

static void decode(rd_job *job) {
    static const char *const mapper_names[] = {"linear",   "supergame", "activision",
                                               "absolute", "souper",    "unknown"};
    rd_reader in = rd_input(job);
    rd_node info = rd_facts(job);
    a78_board board = read_board(&in, info);
    if (!rd_ok(&in)) {
        return;
    }
    uint64_t wanted = board.declared_size != 0 ? board.declared_size : rd_left(&in);
    rd_reader rom = rd_take(&in, rd_min(wanted, rd_left(&in)));
    rd_extent(job, rom.end);
    rd_put_string(info, "mapper", mapper_names[board.mapper]);
    if (!cartridge_put_hashes(info, &(cartridge_image){rom, CARTRIDGE_PLAIN})) {
        return;
    }
    if (check_size(&rom, &board)) {
        save_rom(&rom, &board, info);
    }
    rd_save_facts(info, "info.json");
}

RD_FORMAT(atari7800_a78_format, .id = "a78", .flags = RD_WHOLE_GAME,
          .description = "Atari 7800 cartridge image",
          .recognition = "ATARI7800 at offset 1, or without a header the console's boot trailer",
          .artifacts = "info.json, banks/NNN.bin, banks/NNN.png, regions.json, regions/NNN.png",
          RD_OPTIONS(options), .probe = probe, .decode = decode);
