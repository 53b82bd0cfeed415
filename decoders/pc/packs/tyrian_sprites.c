/* Tyrian's NEWSH?.SHP: cells of 12x14 pixels, which make up ships when laid 19 to a row. */
#include "shared/grid.h"
#include "shared/names.h"
#include "shared/palette_option.h"
#include "shared/part.h"

#define PALETTE_FILE "PALETTE.DAT"

enum { CELL_WIDTH = 12, CELL_HEIGHT = 14, CELL_SIZE = CELL_WIDTH * CELL_HEIGHT, COLUMNS = 19 };
enum { OFFSET_SIZE = 2, CELL_END = 0x0F, CLEAR = 0, GAME_PALETTE_AT = 5 * PALETTE_BYTES };

typedef struct sheet {
    rd_reader in;
    uint32_t count;
    uint8_t cell[CELL_SIZE];
} sheet;

/* The table of offsets ends where the first of them points. */
static rd_grade probe(const rd_glimpse *file) {
    if (file->head_size < OFFSET_SIZE || !name_ends_with(file->name, ".SHP")) {
        return RD_NO;
    }
    size_t table_end = rd_le16(file->head);
    if (table_end < (size_t)COLUMNS * OFFSET_SIZE || table_end % OFFSET_SIZE != 0 ||
        table_end >= file->head_size) {
        return RD_NO;
    }
    for (size_t at = OFFSET_SIZE; at < table_end; at += OFFSET_SIZE) {
        size_t offset = rd_le16(file->head + at);
        if (offset <= rd_le16(file->head + at - OFFSET_SIZE) || offset >= file->head_size ||
            file->head[offset - 1] != CELL_END) {
            return RD_NO;
        }
    }
    return RD_BY_STRUCTURE;
}

/* A command skips as many pixels as its low half says, then copies as many as its high half. */
static void draw_cell(rd_reader *in, uint8_t cell[CELL_SIZE]) {
    memset(cell, CLEAR, CELL_SIZE);
    size_t place = 0;
    for (uint8_t command = rd_u8(in); command != CELL_END && rd_ok(in); command = rd_u8(in)) {
        size_t count = command >> 4;
        const uint8_t *pixels = rd_borrow(in, count);
        place = (size_t)rd_min(place + (command & 0xFU), CELL_SIZE);
        count = (size_t)rd_min(count, CELL_SIZE - place);
        if (pixels != NULL) {
            memcpy(cell + place, pixels, count);
        }
        place += count;
    }
}

static const uint8_t *read_cell(void *context, uint32_t column, uint32_t row) {
    sheet *self = context;
    uint32_t number = row * COLUMNS + column;
    if (number >= self->count) {
        return NULL;
    }
    rd_fault fault;
    rd_reader attempt = rd_attempt(&self->in, &fault);
    rd_reader table = rd_at(&attempt, (uint64_t)OFFSET_SIZE * number);
    uint64_t start = rd_u16le(&table);
    uint64_t end = number + 1 < self->count ? rd_u16le(&table) : rd_size(&attempt);
    rd_reader commands = rd_slice(&attempt, start, rd_max(start, end) - start);
    draw_cell(&commands, self->cell);
    if (!part_settle(&attempt, "cell %u", number)) {
        return NULL;
    }
    rd_extent(attempt.job, start + rd_tell(&commands));
    return self->cell;
}

static rd_palette read_palette(rd_job *job) {
    rd_palette palette;
    if (palette_from_option(job, &palette)) {
        return palette_keyed(&palette, CLEAR);
    }
    rd_reader in;
    if (!rd_companion(job, &in, PALETTE_FILE) || !rd_seek(&in, GAME_PALETTE_AT) ||
        !palette_accept_vga(&in, &palette)) {
        palette_grey(&palette);
        rd_missing(job, PALETTE_FILE, "colours");
    }
    return palette_keyed(&palette, CLEAR);
}

static void decode(rd_job *job) {
    sheet self = {.in = rd_input(job)};
    uint32_t table_end = rd_u16le(&self.in);
    self.count = table_end / OFFSET_SIZE;
    if (self.count == 0 || !rd_seek(&self.in, table_end)) {
        rd_fail(&self.in, RD_CORRUPT, "it has no cells");
        return;
    }
    rd_palette palette = read_palette(job);
    grid picture = {.columns = COLUMNS,
                    .rows = (uint32_t)rd_groups(self.count, COLUMNS),
                    .cell_width = CELL_WIDTH,
                    .cell_height = CELL_HEIGHT,
                    .palette = &palette,
                    .aspect = ASPECT_320X200,
                    .blank = CLEAR,
                    .cell = read_cell,
                    .context = &self};
    grid_save(job, &picture, "sprites.png");
    rd_node info = rd_facts(job);
    rd_put_number(info, "sprite_count", self.count);
    rd_save_facts(info, "info.json");
}

RD_FORMAT(packs_tyrian_sprites_format, .id = "tyrian-sprites", .description = "Tyrian sprite sheet",
          .recognition = "the name *.SHP, and rising offsets of cells that end in 0F",
          .artifacts = "sprites.png, in the colours of PALETTE.DAT; info.json",
          RD_OPTIONS(palette_options), .memory = (uint64_t)COLUMNS * CELL_SIZE, .probe = probe,
          .decode = decode);
