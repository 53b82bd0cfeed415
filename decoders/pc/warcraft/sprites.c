/* The sprites of Warcraft and Warcraft II: a count, the sides of a cell, and for each frame its box
 * in the cell and its offset. The first game has a byte for a side, and never packs. */
#include "shared/part.h"
#include "warcraft/entries.h"

enum { FIRST_HEADER_SIZE = 4, SECOND_HEADER_SIZE = 6, ROW_SIZE = 8, SIDE_MAX = 640 };
enum { IS_SKIP = 0x80, IS_RUN = 0x40, WIDE_EXTRA = 256 };

#define OFFSET_MASK UINT32_C(0x7FFFFFFF) /* the top bit adds WIDE_EXTRA to the width */

typedef struct bank {
    uint32_t header_size, count, width, height;
} bank;

typedef struct frame {
    uint32_t x, y, width, height, offset;
} frame;

static frame parse_frame(const uint8_t *row) {
    uint32_t offset = rd_le32(row + 4);
    uint32_t width = row[2] + (offset > OFFSET_MASK ? (uint32_t)WIDE_EXTRA : 0);
    return (frame){row[0], row[1], width, row[3], offset & OFFSET_MASK};
}

static bool lies_in(frame box, bank sprites) {
    return box.x + box.width <= sprites.width && box.y + box.height <= sprites.height;
}

/* The first frame follows the table, which tells the games apart. */
static bool parse_bank(rd_span head, bank *sprites) {
    if (head.size < SECOND_HEADER_SIZE + ROW_SIZE) {
        return false;
    }
    const uint8_t *at = head.data;
    uint32_t count = rd_le16(at);
    *sprites = (bank){FIRST_HEADER_SIZE, count, at[2], at[3]};
    if (parse_frame(at + FIRST_HEADER_SIZE).offset != FIRST_HEADER_SIZE + ROW_SIZE * count) {
        *sprites = (bank){SECOND_HEADER_SIZE, count, rd_le16(at + 2), rd_le16(at + 4)};
    }
    frame first = parse_frame(at + sprites->header_size);
    return count > 0 && first.offset == sprites->header_size + ROW_SIZE * count &&
           rd_min(sprites->width, sprites->height) > 0 &&
           rd_max(sprites->width, sprites->height) <= SIDE_MAX;
}

static rd_grade probe(const rd_glimpse *file) {
    bank sprites;
    if (!parse_bank((rd_span){file->head, file->head_size}, &sprites) ||
        sprites.header_size + ROW_SIZE * sprites.count >= file->head_size ||
        warcraft_number(file->name) == WARCRAFT_NO_NUMBER) {
        return RD_NO;
    }
    for (size_t i = 0; i < sprites.count; i++) {
        if (!lies_in(parse_frame(file->head + sprites.header_size + ROW_SIZE * i), sprites)) {
            return RD_NO;
        }
    }
    return RD_BY_STRUCTURE;
}

static frame read_frame(const rd_reader *in, bank sprites, uint32_t number) {
    uint8_t row[ROW_SIZE];
    rd_reader table = rd_at(in, sprites.header_size + ROW_SIZE * number);
    rd_bytes(&table, row, sizeof row);
    return parse_frame(row);
}

/* No flag tells. A packed frame starts with its rows' offsets, the first just behind them. */
static bool is_packed(const rd_reader *in, bank sprites) {
    if (sprites.header_size == FIRST_HEADER_SIZE) {
        return false;
    }
    for (uint32_t i = 0; i < sprites.count && rd_ok(in); i++) {
        frame box = read_frame(in, sprites, i);
        if (box.height > 0 && box.offset + UINT64_C(2) <= rd_size(in)) {
            rd_reader start = rd_at(in, box.offset);
            if (rd_u16le(&start) != 2 * box.height) {
                return false;
            }
        }
    }
    return true;
}

static void unpack_row(rd_reader *in, uint8_t *pixels, size_t width) {
    for (size_t x = 0; x < width && rd_ok(in);) {
        uint8_t code = rd_u8(in);
        size_t count = code >= IS_SKIP ? code % IS_SKIP : code % IS_RUN;
        if (count > width - x) {
            rd_fail(in, RD_CORRUPT, "a run does not fit its row");
        } else if (code < IS_RUN) {
            rd_bytes(in, pixels + x, count);
        } else if (code < IS_SKIP) {
            memset(pixels + x, rd_u8(in), count);
        }
        x += count;
    }
}

static void draw(const rd_reader *in, bank sprites, frame box, bool has_runs, uint8_t *cell) {
    if (!lies_in(box, sprites)) {
        rd_fail(in, RD_CORRUPT, "it lies outside its cell");
    }
    memset(cell, WARCRAFT_CLEAR, (size_t)sprites.width * sprites.height);
    rd_reader rows = rd_from(in, box.offset);
    for (size_t y = box.y; y < box.y + box.height && rd_ok(in); y++) {
        uint8_t *pixels = cell + y * sprites.width + box.x;
        if (has_runs) {
            rd_reader runs = rd_at(&rows, rd_u16le(&rows));
            unpack_row(&runs, pixels, box.width);
        } else {
            rd_bytes(&rows, pixels, box.width);
        }
    }
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    bank sprites;
    if (!parse_bank(rd_window(&in, SECOND_HEADER_SIZE + ROW_SIZE), &sprites)) {
        rd_fail(&in, RD_CORRUPT, "the file does not start with a table of sprites");
        return;
    }
    palette_poll poll;
    if (palette_poll_open(job, &poll)) {
        warcraft_poll(job, &poll);
    }
    rd_palette palette = palette_keyed(&poll.palette, WARCRAFT_CLEAR);
    rd_picture picture = {.width = sprites.width, .height = sprites.height, .palette = &palette};
    picture.aspect = sprites.header_size == FIRST_HEADER_SIZE ? ASPECT_320X200 : (rd_aspect){0};
    uint8_t *cell = rd_allocate(job, (uint64_t)sprites.width * sprites.height);
    bool has_runs = is_packed(&in, sprites);
    for (uint32_t i = 0; i < sprites.count && rd_ok(&in); i++) {
        rd_fault fault;
        rd_reader attempt = rd_attempt(&in, &fault);
        draw(&attempt, sprites, read_frame(&in, sprites, i), has_runs, cell);
        if (rd_ok(&in) && part_settle(&attempt, "sprite %u", i)) {
            warcraft_save(job, &poll, picture, cell, rd_print("sprites/%03u.png", i).chars);
        }
    }
    warcraft_close_poll(job, &poll);
}

RD_FORMAT(warcraft_sprites_format, .id = "warcraft-sprites",
          .description = "Warcraft or Warcraft II sprites",
          .recognition = "NNN.bin, whose frames fit their cell and start right behind their table",
          .artifacts = "sprites/NNN.png", RD_OPTIONS(palette_options),
          .memory = (uint64_t)SIDE_MAX * SIDE_MAX, .probe = probe, .decode = decode);
