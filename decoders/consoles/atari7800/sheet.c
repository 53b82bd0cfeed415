#include "atari7800/sheet.h"

#include "shared/rows.h"

/* An item's row is often just two bytes, so rows are gathered and then unpacked together. */
enum { STAGE_SIZE = 2048 };

typedef struct stage {
    const rd_reader *rom;
    const maria_unpacker *unpacker;
    uint64_t reach; /* the end of the highest row that was asked for */
    size_t size;
    uint8_t bytes[STAGE_SIZE];
} stage;

static void flush(stage *rows) {
    _Alignas(32) uint8_t pixels[STAGE_SIZE * MARIA_PIXELS_MAX];
    atari7800_unpack(rows->unpacker, rows->bytes, rows->size, pixels);
    rd_write(rows->rom->job, pixels, rows->size * rows->unpacker->pixels_per_byte);
    rows->size = 0;
}

static void gather(stage *rows, uint64_t offset, size_t size) {
    if (rows->size + size > STAGE_SIZE) {
        flush(rows);
    }
    rows_read_at(rows->rom, offset, rows->bytes + rows->size, size);
    rows->size += size;
    rows->reach = rd_max(rows->reach, offset + size);
}

/* Gathers row y of the items from `first` to before `end`. Paged neighbours are read as one. */
static void gather_row(stage *rows, const maria_items *items, uint32_t first, uint32_t end,
                       uint64_t y) {
    uint32_t across = items->layout == MARIA_PAGED ? maria_items_across(items) : 1;
    for (uint32_t item = first; item < end;) {
        uint64_t block_row = (uint64_t)(item / across) * items->height;
        uint32_t place = item % across;
        uint32_t run = (uint32_t)rd_min(across - place, end - item);
        uint64_t start = items->layout == MARIA_PAGED
                             ? (block_row + items->height - 1 - y) * MARIA_PAGE
                             : (block_row + y) * items->width;
        gather(rows, items->offset + start + place * items->width, run * items->width);
        item += run;
    }
}

static void draw_band(stage *rows, const maria_items *items, uint32_t first, uint8_t blank) {
    rd_job *job = rows->rom->job;
    uint32_t count = (uint32_t)rd_min(items->columns, items->count - first);
    uint64_t spare_bytes = (uint64_t)(items->columns - count) * items->width;
    for (uint32_t y = 0; y < items->height && !job->halted; y++) {
        gather_row(rows, items, first, first + count, y);
        if (spare_bytes > 0) {
            flush(rows);
            rd_fill(job, blank, spare_bytes * rows->unpacker->pixels_per_byte);
        }
    }
}

void atari7800_save_sheet(const rd_reader *rom, const maria_items *items, const maria_style *style,
                          const char *name) {
    rd_picture picture = {.width = items->columns * items->width * style->unpacker.pixels_per_byte,
                          .height =
                              (uint32_t)rd_groups(items->count, items->columns) * items->height,
                          .palette = &style->palette,
                          .aspect = style->aspect};
    stage rows = {.rom = rom, .unpacker = &style->unpacker};
    rd_begin_picture(rom->job, picture, "%s", name);
    for (uint32_t first = 0; first < items->count && rd_ok(rom); first += items->columns) {
        draw_band(&rows, items, first, style->blank);
    }
    flush(&rows);
    rd_end(rom->job);
    if (rows.reach > rd_size(rom)) {
        rd_reader end = rd_at(rom, rd_size(rom));
        rd_damage(&end, RD_TRUNCATED, "the sheet needs %llu bytes of data but there are only %llu",
                  (unsigned long long)rows.reach, (unsigned long long)rd_size(rom));
    }
}
