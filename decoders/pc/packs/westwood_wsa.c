/* Westwood's WSA: frames that are each a packed XOR delta on the one before. */
#include "packs/westwood.h"
#include "shared/frames.h"
#include "shared/padding.h"
#include "shared/palette_option.h"
#include "shared/run_delta.h"

enum { WIDTH_MAX = 640, HEIGHT_MAX = 480, VGA_WIDTH = 320, VGA_HEIGHT = 200 };
enum { OFFSET_SIZE = 4, FLAG_PALETTE = 1 };

/* The header's own figure for this has 16 bits, and games differ in what they count. */
enum { DELTA_MAX = 128 * RD_KIB };

/* The header grew twice, and nothing in it tells which it is. */
enum { HEADER_FIRST = 8, HEADER_WITH_FLAGS = 10, HEADER_WITH_PLACE = 14 };
static const uint8_t header_sizes[] = {HEADER_WITH_PLACE, HEADER_WITH_FLAGS, HEADER_FIRST};

typedef struct layout {
    uint32_t frame_count, x, y, width, height;
    uint32_t table, table_end;
    uint32_t palette_size; /* it follows the table, and the offsets do not count it */
    uint64_t end;
} layout;

typedef struct stage {
    uint8_t canvas[WIDTH_MAX * HEIGHT_MAX];
    uint8_t delta[DELTA_MAX];
} stage;

static layout parse_header(const uint8_t *header, uint32_t size) {
    layout found = {.frame_count = rd_le16(header), .table = size};
    const uint8_t *sides = header + 2;
    if (size == HEADER_WITH_PLACE) {
        found.x = rd_le16(header + 2);
        found.y = rd_le16(header + 4);
        sides += 4;
    }
    found.width = rd_le16(sides);
    found.height = rd_le16(sides + 2);
    found.table_end = size + OFFSET_SIZE * (found.frame_count + 2);
    if (size != HEADER_FIRST && rd_le16(header + size - 2) & FLAG_PALETTE) {
        found.palette_size = PALETTE_BYTES;
    }
    return found;
}

/* The table has an offset for each frame, one for a delta back to the first, and the end. The first
 * is 0 if the film goes on from another's last frame, and the last is 0 if it does not loop. */
static bool parse_layout(rd_span head, uint32_t header_size, layout *found) {
    if (head.size < header_size) {
        return false;
    }
    *found = parse_header(head.data, header_size);
    if (found->frame_count == 0 || found->width == 0 || found->width > WIDTH_MAX ||
        found->height == 0 || found->height > HEIGHT_MAX || found->table_end > head.size) {
        return false;
    }
    uint32_t reached = found->table_end;
    for (uint32_t at = found->table; at < found->table_end; at += OFFSET_SIZE) {
        uint32_t offset = rd_le32(head.data + at);
        bool may_be_absent = at == found->table || at + OFFSET_SIZE == found->table_end;
        if (offset >= reached) {
            reached = offset;
        } else if (offset != 0 || !may_be_absent) {
            return false;
        }
    }
    found->end = (uint64_t)reached + found->palette_size;
    return true;
}

static rd_grade probe(const rd_glimpse *file) {
    for (size_t i = 0; i < RD_COUNT(header_sizes); i++) {
        layout found;
        if (parse_layout((rd_span){file->head, file->head_size}, header_sizes[i], &found) &&
            fills_file(file, found.end)) {
            return RD_BY_STRUCTURE;
        }
    }
    return RD_NO;
}

/* Takes the layout that ends nearest to the file's end, so that a cut file still has one. */
static bool choose_layout(const rd_reader *in, layout *best) {
    rd_span head = rd_window(in, RD_HEAD_SIZE);
    uint64_t least_gap = UINT64_MAX;
    for (size_t i = 0; i < RD_COUNT(header_sizes); i++) {
        layout found;
        if (!parse_layout(head, header_sizes[i], &found)) {
            continue;
        }
        uint64_t gap = rd_max(found.end, rd_size(in)) - rd_min(found.end, rd_size(in));
        if (gap < least_gap) {
            least_gap = gap;
            *best = found;
        }
    }
    return least_gap != UINT64_MAX;
}

static void draw_frame(rd_reader packed, stage *scene, size_t canvas_size) {
    size_t size = westwood_unpack(&packed, scene->delta, sizeof scene->delta);
    rd_source storage;
    rd_reader delta = rd_over(&packed, &storage, scene->delta, size);
    run_delta_apply(&delta, RUN_DELTA_XOR, scene->canvas, canvas_size);
}

static void decode_frames(const rd_reader *in, const layout *film, stage *scene,
                          const rd_palette *palette) {
    frame_writer frames = {
        .picture = {.width = film->width, .height = film->height, .palette = palette},
        .canvas = scene->canvas};
    if (film->width <= VGA_WIDTH && film->height <= VGA_HEIGHT) {
        frames.picture.aspect = ASPECT_320X200;
    }
    rd_reader table = rd_at(in, film->table);
    uint32_t start = rd_u32le(&table);
    rd_node info = rd_facts(in->job);
    rd_put_number(info, "x", film->x);
    rd_put_number(info, "y", film->y);
    rd_put_number(info, "width", film->width);
    rd_put_number(info, "height", film->height);
    rd_put_bool(info, "continues", start == 0);
    do {
        uint32_t end = rd_u32le(&table);
        if (start != 0 && end > start) {
            draw_frame(rd_slice(in, (uint64_t)start + film->palette_size, end - start), scene,
                       (size_t)film->width * film->height);
        }
        start = end;
    } while (frames_add(&frames, in, FRAME_UNTIMED) && frames.count < film->frame_count);
    frames_save_info(&frames, info);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    layout film = {0};
    if (!choose_layout(&in, &film)) {
        rd_fail(&in, RD_CORRUPT, "no valid table of frames follows the header");
        return;
    }
    stage *scene = rd_allocate(job, sizeof *scene);
    if (scene == NULL) {
        return;
    }
    rd_palette palette;
    rd_seek(&in, film.table_end);
    westwood_read_palette(&in, film.palette_size != 0, &palette);
    decode_frames(&in, &film, scene, &palette);
    if (rd_seek(&in, film.end)) {
        rd_extent(job, film.end);
    }
}

RD_FORMAT(packs_westwood_wsa_format, .id = "westwood-wsa",
          .description = "Westwood animation (Dune II, Command & Conquer)",
          .recognition = "a table of frames that ends at the file's size",
          .artifacts = "frames/NNN.png; info.json", RD_OPTIONS(palette_options),
          .memory = sizeof(stage), .probe = probe, .decode = decode);
