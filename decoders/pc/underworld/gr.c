/* Ultima Underworld's GR: pictures behind a table of their offsets. Those of 4 bits name one of the
 * lists of 16 colours in ALLPALS.DAT. */
#include "shared/bits.h"
#include "shared/names.h"
#include "shared/part.h"
#include "underworld/colors.h"

enum { TYPE = 1, COUNT_AT = 1, HEADER_SIZE = 3, OFFSET_SIZE = 4 };
enum { BYTES = 4, NIBBLE_RUNS = 8, NIBBLES = 10 };
enum { NO_REPEAT = 1, MANY_REPEATS = 2 }; /* in place of a repeat's count */
enum { LIST_SIZE = 16, CLEAR = 0, AREA_MAX = UINT8_MAX * UINT8_MAX };

/* The pictures of PANELS.GR have no header: both games' panels, and the edge of one that turns. */
static const struct { uint8_t width, height; } panels[] = {{83, 114}, {79, 112}, {3, 120}};

typedef struct brush {
    bit_reader nibbles;
    uint8_t colors[LIST_SIZE];
    uint8_t *at, *end;
} brush;

static rd_grade probe(const rd_glimpse *file) {
    if (file->head_size < HEADER_SIZE + OFFSET_SIZE || file->head[0] != TYPE) {
        return RD_NO;
    }
    uint32_t count = rd_le16(file->head + COUNT_AT);
    bool fits = count > 0 &&
                rd_le32(file->head + HEADER_SIZE) == HEADER_SIZE + OFFSET_SIZE * (count + 1) &&
                name_ends_with(file->name, ".GR");
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

static bool has_work(const brush *pen) {
    return pen->at < pen->end && rd_ok(pen->nibbles.in);
}

/* One nibble; if that is 0, two; if they are 0, three. */
static uint32_t read_count(brush *pen) {
    uint32_t count = 0;
    for (unsigned width = 4; width <= 12 && count == 0; width += 4) {
        count = bits_read(&pen->nibbles, width);
    }
    return count;
}

static void paint_repeat(brush *pen, uint32_t count) {
    size_t size = (size_t)rd_min(count, (size_t)(pen->end - pen->at));
    memset(pen->at, pen->colors[bits_read(&pen->nibbles, 4)], size);
    pen->at += size;
}

static void paint_literals(brush *pen, size_t count) {
    for (; count > 0 && has_work(pen); count--) {
        *pen->at++ = pen->colors[bits_read(&pen->nibbles, 4)];
    }
}

/* Repeats and literals take turns. */
static void paint_runs(brush *pen) {
    while (has_work(pen)) {
        uint32_t count = read_count(pen);
        if (count == MANY_REPEATS) {
            for (uint32_t left = read_count(pen); left > 0 && has_work(pen); left--) {
                paint_repeat(pen, read_count(pen));
            }
        } else if (count != NO_REPEAT) {
            paint_repeat(pen, count);
        }
        if (has_work(pen)) {
            paint_literals(pen, read_count(pen));
        }
    }
}

typedef struct gallery {
    rd_palette palette;
    rd_reader lists;
    bool has_lists;
    uint8_t pixels[AREA_MAX];
} gallery;

static void read_nibbles(rd_reader *in, gallery *show, uint8_t type, size_t area) {
    brush pen = {.nibbles = {.in = in}, .at = show->pixels, .end = show->pixels + area};
    uint64_t list_at = (uint64_t)LIST_SIZE * rd_u8(in);
    rd_skip(in, 2); /* the size */
    if (!show->has_lists) {
        rd_fail(in, RD_MISSING_COMPANION, "its colours are in ALLPALS.DAT, which is absent");
    } else if (list_at + LIST_SIZE > rd_size(&show->lists)) {
        rd_fail(in, RD_CORRUPT, "it names a list of colours that ALLPALS.DAT lacks");
    } else {
        rd_seek(&show->lists, list_at);
        rd_bytes(&show->lists, pen.colors, LIST_SIZE);
    }
    if (type == NIBBLE_RUNS) {
        paint_runs(&pen);
    } else {
        paint_literals(&pen, area);
    }
}

static void read_picture(rd_reader *in, gallery *show, rd_picture *picture) {
    for (size_t i = 0; i < RD_COUNT(panels); i++) {
        size_t area = (size_t)panels[i].width * panels[i].height;
        if (rd_size(in) == area && rd_name_matches(rd_name(in->job), "PANELS.GR")) {
            picture->width = panels[i].width;
            picture->height = panels[i].height;
            rd_bytes(in, show->pixels, area);
            return;
        }
    }
    uint8_t type = rd_u8(in);
    picture->width = rd_u8(in);
    picture->height = rd_u8(in);
    size_t area = (size_t)picture->width * picture->height;
    if (type == BYTES) {
        rd_skip(in, 2); /* the size */
        rd_bytes(in, show->pixels, area);
    } else if (type == NIBBLE_RUNS || type == NIBBLES) {
        read_nibbles(in, show, type, area);
    } else {
        rd_fail(in, RD_UNSUPPORTED, "it is of type %u", type);
    }
}

static void save_picture(rd_reader *in, gallery *show, uint32_t number) {
    rd_picture picture = {.palette = &show->palette, .aspect = ASPECT_320X200};
    read_picture(in, show, &picture);
    if (rd_ok(in) && picture.width * picture.height > 0) {
        rd_save_picture(in->job, picture, show->pixels, "sprites/%03u.png", number);
    }
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    gallery *show = rd_allocate(job, sizeof *show);
    if (show == NULL) {
        return;
    }
    underworld_choose_palette(job, &show->palette);
    show->palette = palette_keyed(&show->palette, CLEAR);
    show->has_lists = rd_companion(job, &show->lists, "ALLPALS.DAT");
    rd_skip(&in, COUNT_AT);
    uint32_t count = rd_u16le(&in);
    uint32_t offset = rd_u32le(&in);
    for (uint32_t i = 0; i < count && rd_need(&in, OFFSET_SIZE); i++) {
        uint32_t end = rd_u32le(&in);
        if (end != offset) {
            rd_fault fault;
            rd_reader attempt = rd_attempt(&in, &fault);
            rd_reader stored = rd_slice(&attempt, offset, rd_max(offset, end) - offset);
            save_picture(&stored, show, i);
            part_settle(&attempt, "picture %u", i);
        }
        offset = end;
    }
    rd_extent(job, rd_min(offset, rd_size(&in)));
}

RD_FORMAT(underworld_gr_format, .id = "underworld-gr",
          .description = "Ultima Underworld pictures (GR)",
          .recognition = "*.GR of type 1, whose first picture follows the table",
          .artifacts = "sprites/NNN.png", RD_OPTIONS(palette_options), .memory = sizeof(gallery),
          .probe = probe, .decode = decode);
