#include "patch.h"

#include "shared/palette.h"

enum {
    COLUMN_END = 0xff,
    GLASS = 0xfe,
    POST_HEADER_SIZE = 2, /* its row and its count */
    ROTT_SIDES_AT = 2,
    ROTT_WIDTH_MAX = 320,
    ROTT_HEIGHT_MAX = 256,
    DRAWN = PALETTE_COLORS,
    BATCH = 2048 /* pixels that are written at once */
};

static const struct {
    uint8_t offsets_at, offset_size;
    uint8_t spare; /* bytes on each side of a post's pixels */
} layouts[] = {
    [DOOM_PATCH] = {8, 4, 1}, [DOOM_ROTT_PATCH] = {10, 2, 0}, [DOOM_ROTT_GLASS_PATCH] = {12, 2, 0}};

/* ---- Columns and posts ---------------------------------------------------------------------- */

static size_t offset_place(const doom_patch *patch, uint32_t column) {
    return layouts[patch->kind].offsets_at + (size_t)layouts[patch->kind].offset_size * column;
}

static size_t column_start(const doom_patch *patch, uint32_t column) {
    const uint8_t *offset = patch->bytes.data + offset_place(patch, column);
    return patch->kind == DOOM_PATCH ? rd_le32(offset) : rd_le16(offset);
}

static bool is_glass(const doom_patch *patch, const uint8_t *post) {
    return patch->kind == DOOM_ROTT_GLASS_PATCH && post[POST_HEADER_SIZE] == GLASS;
}

static size_t post_size(const doom_patch *patch, const uint8_t *post) {
    size_t stored = is_glass(patch, post) ? 1 : post[1];
    return POST_HEADER_SIZE + stored + 2 * (size_t)layouts[patch->kind].spare;
}

/* Columns may share their posts, so walking them is charged for. */
static bool is_column_whole(rd_job *job, const doom_patch *patch, uint32_t column) {
    const rd_span bytes = patch->bytes;
    size_t start = column_start(patch, column);
    if (start < offset_place(patch, patch->width) || start >= bytes.size) {
        return false;
    }
    size_t at = start;
    while (at + POST_HEADER_SIZE < bytes.size && bytes.data[at] != COLUMN_END) {
        at += post_size(patch, bytes.data + at);
    }
    return rd_spend(job, at - start + 1) && at < bytes.size && bytes.data[at] == COLUMN_END;
}

static bool are_columns_whole(rd_job *job, const doom_patch *patch) {
    for (uint32_t column = 0; column < patch->width; column++) {
        if (!is_column_whole(job, patch, column)) {
            return false;
        }
    }
    return true;
}

static bool read_header(rd_span bytes, doom_patch_kind kind, doom_patch *patch) {
    if (bytes.size < layouts[kind].offsets_at) {
        return false;
    }
    const uint8_t *sides = bytes.data + (kind == DOOM_PATCH ? 0 : ROTT_SIDES_AT);
    *patch = (doom_patch){.kind = kind,
                          .bytes = bytes,
                          .width = rd_le16(sides),
                          .height = rd_le16(sides + 2),
                          .left = (int16_t)rd_le16(sides + 4),
                          .top = (int16_t)rd_le16(sides + 6)};
    return doom_are_sides(patch->width, patch->height) &&
           offset_place(patch, patch->width) <= bytes.size;
}

bool doom_parse_patch(rd_job *job, rd_span bytes, doom_patch *patch) {
    return read_header(bytes, DOOM_PATCH, patch) && are_columns_whole(job, patch);
}

static bool parse_rott_kind(rd_job *job, rd_span bytes, doom_patch_kind kind, doom_patch *patch) {
    return read_header(bytes, kind, patch) && patch->width <= ROTT_WIDTH_MAX &&
           patch->height <= ROTT_HEIGHT_MAX &&
           column_start(patch, 0) == offset_place(patch, patch->width) &&
           are_columns_whole(job, patch);
}

bool doom_parse_rott_patch(rd_job *job, rd_span bytes, doom_patch *patch) {
    return parse_rott_kind(job, bytes, DOOM_ROTT_PATCH, patch) ||
           parse_rott_kind(job, bytes, DOOM_ROTT_GLASS_PATCH, patch);
}

/* ---- Drawing -------------------------------------------------------------------------------- */

doom_canvas doom_new_canvas(rd_job *job, uint32_t width, uint32_t height) {
    return (doom_canvas){job, width, height,
                         rd_allocate(job, (uint64_t)width * height * sizeof(uint16_t))};
}

static int32_t lesser(int32_t left, int32_t right) {
    return left < right ? left : right;
}

static void paste_column(const doom_canvas *canvas, const doom_patch *patch, const uint8_t *post,
                         int32_t x, int32_t y) {
    const size_t stride = canvas->width;
    const int32_t bottom = lesser((int32_t)canvas->height, y + (int32_t)patch->height);
    uint16_t *column = canvas->cells + x;
    for (int32_t row = -1; *post != COLUMN_END; post += post_size(patch, post)) {
        /* A byte cannot name the rows of a tall patch, so one that does not advance is added. */
        row = patch->kind == DOOM_PATCH && post[0] <= row ? lesser(row + post[0], DOOM_SIDE_MAX)
                                                          : post[0];
        const uint8_t *pixels = post + POST_HEADER_SIZE + layouts[patch->kind].spare;
        int32_t top = y + row;
        int32_t end = is_glass(patch, post) ? 0 : lesser(top + post[1], bottom);
        for (int32_t at = top < 0 ? 0 : top; at < end; at++) {
            column[(size_t)at * stride] = DRAWN | pixels[at - top];
        }
    }
}

void doom_paste(const doom_canvas *canvas, const doom_patch *patch, int32_t x, int32_t y) {
    int32_t end = lesser(x + (int32_t)patch->width, (int32_t)canvas->width);
    for (int32_t at = x < 0 ? 0 : x; at < end && canvas->cells != NULL; at++) {
        const uint8_t *posts = patch->bytes.data + column_start(patch, (uint32_t)(at - x));
        paste_column(canvas, patch, posts, at, y);
    }
}

/* ---- Saving --------------------------------------------------------------------------------- */

static bool has_holes(const uint16_t *cells, size_t count) {
    uint16_t common_bits = DRAWN;
    for (size_t i = 0; i < count; i++) {
        common_bits &= cells[i];
    }
    return common_bits == 0;
}

/* Finds the highest index that no cell has. */
static bool find_spare_index(const uint16_t *cells, size_t count, uint8_t *spare) {
    bool is_used[DRAWN + PALETTE_COLORS] = {0};
    for (size_t i = 0; i < count; i++) {
        is_used[cells[i]] = true;
    }
    *spare = UINT8_MAX;
    while (*spare > 0 && is_used[DRAWN | *spare]) {
        --*spare;
    }
    return !is_used[DRAWN | *spare];
}

static void write_indices(rd_job *job, const uint16_t *cells, size_t count, uint8_t hole) {
    uint8_t batch[BATCH];
    for (size_t done = 0; done < count; done += BATCH) {
        size_t size = (size_t)rd_min(count - done, BATCH);
        for (size_t i = 0; i < size; i++) {
            batch[i] = cells[done + i] == 0 ? hole : (uint8_t)cells[done + i];
        }
        rd_write(job, batch, size);
    }
}

static void write_colors(rd_job *job, const uint16_t *cells, size_t count,
                         const rd_palette *palette) {
    rd_color batch[BATCH];
    for (size_t done = 0; done < count; done += BATCH) {
        size_t size = (size_t)rd_min(count - done, BATCH);
        for (size_t i = 0; i < size; i++) {
            uint16_t cell = cells[done + i];
            batch[i] = cell == 0 ? (rd_color){0} : palette->colors[(uint8_t)cell];
        }
        rd_write(job, batch, size * sizeof *batch);
    }
}

void doom_save_canvas(const doom_canvas *canvas, rd_picture style, const char *name) {
    if (canvas->cells == NULL) {
        return;
    }
    rd_job *job = canvas->job;
    size_t count = (size_t)canvas->width * canvas->height;
    rd_palette palette = *style.palette;
    uint8_t hole = 0;
    bool is_indexed = true;
    if (has_holes(canvas->cells, count)) {
        is_indexed = find_spare_index(canvas->cells, count, &hole);
        palette = is_indexed ? palette_keyed(&palette, hole) : palette;
    }
    style.width = canvas->width;
    style.height = canvas->height;
    style.palette = is_indexed ? &palette : NULL;
    style.pixels = is_indexed ? RD_INDEXED : RD_RGBA;
    rd_begin_picture(job, style, "%s", name);
    if (is_indexed) {
        write_indices(job, canvas->cells, count, hole);
    } else {
        write_colors(job, canvas->cells, count, &palette);
    }
    rd_end(job);
}
