#include "pictures/ilbm_form.h"

#include "shared/aspect.h"
#include "shared/palette.h"

enum {
    AT_WIDTH = 0,
    AT_HEIGHT = 2,
    AT_PLANES = 8,
    AT_MASKING = 9,
    AT_COMPRESSION = 10,
    AT_FLAGS = 11,
    AT_TRANSPARENT = 12,
    AT_X_ASPECT = 14,
    AT_Y_ASPECT = 15,
    BMHD_SIZE = 20,
};

enum { CRNG_AT_RATE = 2, CRNG_AT_FLAGS = 4, CRNG_AT_LOW = 6, CRNG_AT_HIGH = 7, CRNG_SIZE = 8 };
enum { CAMG_SIZE = 4, CAMG_EHB = 0x80, CAMG_HAM = 0x800 };
enum { FLAG_FULL_LEVELS = 0x80, OLD_PLANES_MAX = 6, HAM6_COLORS = 16, EHB_COLORS = 32 };

/* The chunks that count, of which each is the first of its kind. */
enum { BMHD, CMAP, CAMG, GRAB, BODY, ABIT, SHAM, PCHG, CTBL, KINDS };

static const char tags[KINDS][CHUNK_TAG_SIZE + 1] = {"BMHD", "CMAP", "CAMG", "GRAB", "BODY",
                                                     "ABIT", "SHAM", "PCHG", "CTBL"};

typedef struct chunk_index {
    bool has[KINDS];
    rd_reader data[KINDS];
} chunk_index;

ilbm_layout pictures_ilbm_layout(const uint8_t *head) {
    static const char types[][CHUNK_TAG_SIZE + 1] = {"ILBM", "PBM ", "ACBM"};
    if (memcmp(head, RD_LITERAL("FORM")) == 0) {
        for (ilbm_layout layout = 0; layout < ILBM_NO_PICTURE; layout++) {
            if (memcmp(head + FORM_TYPE_AT, types[layout], CHUNK_TAG_SIZE) == 0) {
                return layout;
            }
        }
    }
    return ILBM_NO_PICTURE;
}

static void put_cycle(rd_node cycles, rd_reader *data) {
    const uint8_t *range = rd_size(data) >= CRNG_SIZE ? rd_borrow(data, CRNG_SIZE) : NULL;
    if (range != NULL && rd_be16(range + CRNG_AT_RATE) != 0 &&
        range[CRNG_AT_LOW] < range[CRNG_AT_HIGH]) {
        rd_node cycle = rd_put_record(cycles, NULL);
        rd_put_number(cycle, "low", range[CRNG_AT_LOW]);
        rd_put_number(cycle, "high", range[CRNG_AT_HIGH]);
        rd_put_number(cycle, "rate", rd_be16(range + CRNG_AT_RATE));
        rd_put_number(cycle, "flags", rd_be16(range + CRNG_AT_FLAGS));
    }
}

static void note_chunk(chunk_index *index, const chunk_head *chunk, rd_reader data) {
    for (size_t kind = 0; kind < KINDS; kind++) {
        if (!index->has[kind] && chunk_is(chunk, tags[kind])) {
            index->has[kind] = true;
            index->data[kind] = data;
        }
    }
}

/* Writers get the FORM's size wrong, so the chunks go on for as long as they look like chunks. */
static void walk_chunks(ilbm_form *form, chunk_index *index, rd_reader *in, const rd_node *cycles) {
    while (rd_ok(in) && rd_left(in) >= CHUNK_HEAD_SIZE) {
        const bool is_expected =
            rd_tell(in) < form->stated_end || !(index->has[BODY] || index->has[ABIT]);
        const chunk_head chunk = chunk_read_be(in);
        const uint64_t held = rd_min(chunk.size, rd_left(in));
        if (!chunk_is_printable(&chunk) ||
            (!is_expected && (held < chunk.size || chunk_is(&chunk, "FORM")))) {
            return;
        }
        rd_reader data = rd_take(in, held);
        note_chunk(index, &chunk, data);
        if (cycles != NULL && chunk_is(&chunk, "CRNG")) {
            put_cycle(*cycles, &data);
        }
        rd_skip(in, rd_min(chunk.size % 2, rd_left(in)));
        form->lacking = chunk.size - held;
        form->end = rd_tell(in);
    }
    if (form->lacking == 0 && rd_left(in) > 0 && form->stated_end > rd_size(in)) {
        form->lacking = CHUNK_HEAD_SIZE - rd_left(in);
    }
}

static bool parse_header(ilbm_form *form, const rd_reader *in, const uint8_t *header) {
    form->width = rd_be16(header + AT_WIDTH);
    form->height = rd_be16(header + AT_HEIGHT);
    form->planes = header[AT_PLANES];
    form->masking = header[AT_MASKING];
    form->transparent_index = rd_be16(header + AT_TRANSPARENT);
    form->is_packed = header[AT_COMPRESSION] != 0 && form->layout != ILBM_CONTIGUOUS;
    form->aspect = aspect_is_credible(header[AT_X_ASPECT], header[AT_Y_ASPECT])
                       ? (rd_aspect){header[AT_X_ASPECT], header[AT_Y_ASPECT]}
                       : aspect_of_screen(form->width, form->height);
    if (form->width == 0 || form->height == 0 || form->planes == 0) {
        return rd_fail(in, RD_CORRUPT, "the picture has no pixels");
    }
    const bool is_deep = (form->planes == 24 || form->planes == 32) && form->layout != ILBM_CHUNKY;
    if (form->planes > 8 && !is_deep) {
        return rd_fail(in, RD_UNSUPPORTED, "%u planes are not supported", form->planes);
    }
    if (form->is_packed && header[AT_COMPRESSION] != 1) {
        return rd_fail(in, RD_UNSUPPORTED, "compression %u is not supported",
                       header[AT_COMPRESSION]);
    }
    return true;
}

/* Early files have no CAMG, and then too few colours for six planes tell the mode. */
static ilbm_mode mode_of(const ilbm_form *form, chunk_index *index) {
    if (form->planes > 8) {
        return ILBM_RGB;
    }
    if (rd_size(&index->data[CAMG]) >= CAMG_SIZE) {
        uint32_t view = rd_u32be(&index->data[CAMG]);
        if ((view & CAMG_HAM) && form->planes >= 5) {
            return ILBM_HAM;
        }
        return (view & CAMG_EHB) && form->planes == 6 ? ILBM_EHB : ILBM_INDEXED;
    }
    uint64_t colors = form->planes == 6 ? rd_size(&index->data[CMAP]) / 3 : 0;
    if (colors == HAM6_COLORS) {
        return ILBM_HAM;
    }
    return colors == EHB_COLORS ? ILBM_EHB : ILBM_INDEXED;
}

/* The first Amigas had four bits a level, which their programs stored in the high half. */
static void widen_if_nibbles(uint8_t *levels, size_t size) {
    uint8_t all_bits = 0;
    for (size_t i = 0; i < size; i++) {
        all_bits |= levels[i];
    }
    for (size_t i = 0; i < size && all_bits % 16 == 0; i++) {
        levels[i] |= levels[i] >> 4;
    }
}

static void read_palette(ilbm_form *form, rd_reader *cmap, unsigned flags) {
    uint8_t levels[PALETTE_BYTES];
    size_t count = (size_t)rd_min(rd_size(cmap) / 3, PALETTE_COLORS);
    form->has_palette = count > 0;
    rd_bytes(cmap, levels, 3 * count);
    if (form->planes <= OLD_PLANES_MAX && !(flags & FLAG_FULL_LEVELS)) {
        widen_if_nibbles(levels, 3 * count);
    }
    palette_from_rgb(&form->palette, levels, count);
}

/* An absent chunk reads as an empty one. */
static bool index_chunks(ilbm_form *form, chunk_index *index, rd_reader *in,
                         const rd_node *cycles) {
    uint8_t head[FORM_HEAD_SIZE];
    rd_bytes(in, head, sizeof head);
    *form = (ilbm_form){.layout = pictures_ilbm_layout(head),
                        .stated_end = CHUNK_HEAD_SIZE + (uint64_t)rd_be32(head + CHUNK_TAG_SIZE)};
    if (form->layout == ILBM_NO_PICTURE) {
        return rd_fail(in, RD_CORRUPT, "it is no FORM of the type ILBM, PBM or ACBM");
    }
    for (size_t kind = 0; kind < KINDS; kind++) {
        index->has[kind] = false;
        index->data[kind] = rd_take(in, 0);
    }
    walk_chunks(form, index, in, cycles);
    return rd_ok(in);
}

static bool require_chunk(const ilbm_form *form, const chunk_index *index, const rd_reader *in,
                          size_t kind, size_t size) {
    if (rd_size(&index->data[kind]) >= size) {
        return true;
    }
    return form->stated_end > rd_size(in)
               ? rd_fail_short(in, form->stated_end - rd_size(in))
               : rd_fail(in, RD_CORRUPT, "its %s chunk is absent or too short", tags[kind]);
}

bool pictures_ilbm_read_form(ilbm_form *form, rd_reader *in, const rd_node *cycles) {
    chunk_index index;
    uint8_t header[BMHD_SIZE];
    if (!index_chunks(form, &index, in, cycles)) {
        return false;
    }
    const size_t body = form->layout == ILBM_CONTIGUOUS ? ABIT : BODY;
    if (!require_chunk(form, &index, in, BMHD, BMHD_SIZE) ||
        !require_chunk(form, &index, in, body, 1) ||
        !rd_bytes(&index.data[BMHD], header, sizeof header) ||
        !parse_header(form, &index.data[BMHD], header)) {
        return false;
    }
    form->body = index.data[body];
    form->is_brush = index.has[GRAB];
    form->mode = mode_of(form, &index);
    read_palette(form, &index.data[CMAP], header[AT_FLAGS]);
    for (size_t kind = SHAM; kind <= CTBL; kind++) {
        form->line_palettes = index.has[kind] ? tags[kind] : form->line_palettes;
    }
    return rd_ok(in);
}
