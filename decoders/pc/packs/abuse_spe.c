/* Abuse's SPE files: a table of typed, named entries, some of which are pictures. */
#include "shared/directory.h"
#include "shared/palette_option.h"

#define MAGIC "SPEC1.0\0"
/* The file whose palette the game loads at its start. */
#define GAME_PALETTE_FILE "BACKGRND.SPE"

enum { PALETTE = 2, IMAGE = 4, FORE_TILE = 5, BACK_TILE = 6, CHARACTER = 7, CHARACTER_2 = 21 };
enum { COLOR_COUNT_SIZE = 2, SIDES_SIZE = 4 };

static bool read_row(directory *table, directory_entry *entry) {
    entry->method = rd_u8(&table->rows);
    directory_read_name(table, entry, rd_u8(&table->rows));
    rd_skip(&table->rows, 1); /* flags */
    entry->stored_size = rd_u32le(&table->rows);
    entry->offset = rd_u32le(&table->rows);
    return true;
}

static const directory_layout layout = {.member_flags = RD_NO_FOLDERS, .read_row = read_row};

static directory open_table(rd_reader file) {
    directory table = {&layout, .rows = file, .data = file};
    if (!rd_accept(&table.rows, RD_LITERAL(MAGIC))) {
        rd_fail(&file, RD_CORRUPT, "it does not start with SPEC1.0");
    }
    table.count = rd_u16le(&table.rows);
    return table;
}

/* Damage is no fault here: it is met again when its entry is saved. */
static bool find_palette(const rd_reader *file, rd_palette *palette) {
    rd_fault fault;
    directory table = open_table(rd_attempt(file, &fault));
    directory_entry entry;
    while (directory_next(&table, &entry)) {
        if (entry.method == PALETTE && entry.stored_size == COLOR_COUNT_SIZE + PALETTE_BYTES) {
            rd_reader colors = rd_at(&table.data, entry.offset + COLOR_COUNT_SIZE);
            return palette_read_colors(&colors, palette, PALETTE_COLORS, 3) == PALETTE_COLORS;
        }
    }
    return false;
}

static void choose_palette(rd_job *job, rd_palette *palette) {
    rd_reader file = rd_input(job);
    bool is_found = find_palette(&file, palette) || palette_from_option(job, palette) ||
                    (rd_companion(job, &file, GAME_PALETTE_FILE) && find_palette(&file, palette));
    if (!is_found) {
        palette_grey(palette);
        rd_missing(job, GAME_PALETTE_FILE, "colours");
    }
}

/* Moves to the pixels if the entry has any. The game's cache profiles (CPF) are typed as images. */
static bool accept_picture(rd_reader *stored, uint32_t type, rd_picture *picture) {
    bool has_picture_type = (type >= IMAGE && type <= CHARACTER) || type == CHARACTER_2;
    if (!has_picture_type || rd_left(stored) < SIDES_SIZE) {
        return false;
    }
    rd_reader ahead = *stored;
    picture->width = rd_u16le(&ahead);
    picture->height = rd_u16le(&ahead);
    uint64_t area = (uint64_t)picture->width * picture->height;
    return area > 0 && area <= rd_left(&ahead) && rd_skip(stored, SIDES_SIZE);
}

/* The palette is empty until a picture needs it, so that levels ask for no companion. */
static void save_entry(const directory *table, const directory_entry *entry, rd_palette *palette) {
    rd_job *job = table->data.job;
    rd_member name = directory_member(table, entry);
    rd_reader stored = rd_slice(&table->data, entry->offset, entry->stored_size);
    rd_picture picture = {0};
    if (accept_picture(&stored, entry->method, &picture)) {
        if (palette->count == 0) {
            choose_palette(job, palette);
        }
        rd_palette keyed = palette_keyed(palette, 0);
        picture.palette = entry->method == IMAGE || entry->method == BACK_TILE ? palette : &keyed;
        rd_begin_picture(job, picture, "%s", rd_choose_name(job, name, "images", ".png").chars);
        rd_copy(&stored, (uint64_t)picture.width * picture.height);
    } else {
        rd_begin_data(job, "%s", rd_choose_name(job, name, "data", ".bin").chars);
        rd_copy(&stored, rd_left(&stored));
    }
    rd_end_if_ok(&stored);
}

static void decode(rd_job *job) {
    directory table = open_table(rd_input(job));
    rd_palette palette = {0};
    directory_entry entry;
    while (directory_next(&table, &entry)) {
        if (directory_accept(&table, &entry)) {
            save_entry(&table, &entry, &palette);
        }
    }
    if (rd_ok(&table.rows)) {
        rd_extent(job, rd_tell(&table.rows));
        rd_node info = rd_facts(job);
        rd_put_number(info, "entry_count", table.count);
        rd_save_facts(info, "info.json");
    }
}

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL(MAGIC)) ? RD_BY_MAGIC : RD_NO;
}

RD_FORMAT(packs_abuse_spe_format, .id = "abuse-spe",
          .description = "Abuse pictures, tiles and levels (SPE, LVL, CPF)",
          .recognition = "starts with SPEC1.0",
          .artifacts = "images/NAME.png, data/NAME.bin, info.json", RD_OPTIONS(palette_options),
          .probe = probe, .decode = decode);
