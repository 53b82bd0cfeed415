/* Truevision TGA: a header, a text, a colour map, the pixels, and in version 2 a footer. */
#include "pictures/raster.h"
#include "shared/aspect.h"
#include "shared/padding.h"
#include "shared/palette.h"

#define FOOTER_SIGNATURE "TRUEVISION-XFILE."

enum {
    AT_TEXT_SIZE = 0,
    AT_HAS_MAP = 1,
    AT_TYPE = 2,
    AT_MAP_FIRST = 3,
    AT_MAP_COUNT = 5,
    AT_MAP_BITS = 7,
    AT_WIDTH = 12,
    AT_HEIGHT = 14,
    AT_BITS = 16,
    AT_DESCRIPTOR = 17,
    HEADER_SIZE = 18,
};

enum { MAPPED = 1, TRUE_COLOR = 2, GREY = 3, PACKED = 8 };
enum { ALPHA_BITS = 0x0F, RIGHT_TO_LEFT = 0x10, TOP_DOWN = 0x20, INTERLEAVED = 0xC0 };
enum { UNMARKED_SIDE_MIN = 8, UNMARKED_SIDE_MAX = 16384 };

typedef struct tga_header {
    unsigned text_size, type, kind, bits, descriptor;
    unsigned map_type, map_first, map_count, map_bits;
    uint32_t width, height;
} tga_header;

static tga_header parse_header(const uint8_t *bytes) {
    return (tga_header){.text_size = bytes[AT_TEXT_SIZE],
                        .type = bytes[AT_TYPE],
                        .kind = bytes[AT_TYPE] & ~(unsigned)PACKED,
                        .bits = bytes[AT_BITS],
                        .descriptor = bytes[AT_DESCRIPTOR],
                        .map_type = bytes[AT_HAS_MAP],
                        .map_first = rd_le16(bytes + AT_MAP_FIRST),
                        .map_count = bytes[AT_HAS_MAP] ? rd_le16(bytes + AT_MAP_COUNT) : 0U,
                        .map_bits = bytes[AT_MAP_BITS],
                        .width = rd_le16(bytes + AT_WIDTH),
                        .height = rd_le16(bytes + AT_HEIGHT)};
}

static bool is_color_depth(unsigned bits) {
    return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

static bool has_known_pixels(const tga_header *header) {
    switch (header->kind) {
    case MAPPED:
        return header->bits == 8 && header->map_count > 0 &&
               header->map_first + header->map_count <= PALETTE_COLORS;
    case TRUE_COLOR:
        return is_color_depth(header->bits);
    case GREY:
        return header->bits == 8 || header->bits == 16;
    default:
        return false;
    }
}

/* What is wrong with a header, or NULL. */
static const char *flaw_of(const tga_header *header) {
    const unsigned alpha_bits = header->descriptor & ALPHA_BITS;
    if (!has_known_pixels(header)) {
        return "its image type, depth and colour map do not fit together";
    }
    if (header->map_type > 1 ||
        (header->map_type == 1 && (header->map_count == 0 || !is_color_depth(header->map_bits)))) {
        return "its colour map is not valid";
    }
    if (header->width == 0 || header->height == 0) {
        return "the picture has no pixels";
    }
    if ((header->descriptor & INTERLEAVED) || (alpha_bits > 1 && alpha_bits != 8)) {
        return "its rows are interleaved, or its alpha has an unknown depth";
    }
    return NULL;
}

static rd_grade probe(const rd_glimpse *file) {
    if (file->head_size <= HEADER_SIZE) {
        return RD_NO;
    }
    tga_header header = parse_header(file->head);
    return flaw_of(&header) == NULL ? RD_BY_STRUCTURE : RD_NO;
}

static bool read_header(rd_reader *in, tga_header *header) {
    const rd_reader start = *in;
    uint8_t bytes[HEADER_SIZE];
    rd_bytes(in, bytes, sizeof bytes);
    *header = parse_header(bytes);
    const char *flaw = flaw_of(header);
    return flaw == NULL ? rd_skip(in, header->text_size) : rd_fail(&start, RD_CORRUPT, "%s", flaw);
}

static void read_map(rd_reader *in, const tga_header *header, rd_palette *palette) {
    const size_t entry_size = (size_t)rd_groups(header->map_bits, 8);
    rd_reader map = rd_take(in, header->map_count * entry_size);
    if (header->kind != MAPPED) {
        palette_grey(palette);
        return;
    }
    uint8_t stored[RD_RGBA * PALETTE_COLORS];
    uint8_t triples[PALETTE_BYTES + ROW_SPARE] = {0};
    true_color color;
    rd_bytes(&map, stored, header->map_count * entry_size);
    pictures_true_color_init(&color, header->map_bits, pictures_usual_masks(header->map_bits));
    pictures_true_color_row(&color, triples + (size_t)RD_RGB * header->map_first, stored,
                            header->map_count, in->job->cpu);
    palette_from_rgb(palette, triples, header->map_first + header->map_count);
}

/* Reads all that precedes the pixels. */
static bool read_front(rd_reader *in, tga_header *header, raster *image) {
    if (!read_header(in, header)) {
        return false;
    }
    *image = (raster){.width = header->width,
                      .height = header->height,
                      .bits = 8 * (unsigned)rd_groups(header->bits, 8),
                      .coding = header->type & PACKED ? RASTER_TGA_PACKETS : RASTER_PLAIN,
                      .is_top_down = header->descriptor & TOP_DOWN,
                      .is_right_to_left = header->descriptor & RIGHT_TO_LEFT,
                      .aspect = aspect_of_screen(header->width, header->height)};
    read_map(in, header, &image->palette);
    return rd_need(in, 1);
}

/* The offset behind the footer, or 0 if there is none. Its closing zero looks like padding. */
static uint64_t footer_end(const rd_reader *file) {
    const uint64_t end = unpadded_size(file);
    if (end < HEADER_SIZE + sizeof FOOTER_SIGNATURE) {
        return 0;
    }
    rd_reader footer = rd_at(file, end - (sizeof FOOTER_SIGNATURE - 1));
    return rd_accept(&footer, FOOTER_SIGNATURE, sizeof FOOTER_SIGNATURE) ? end + 1 : 0;
}

/* The header has no signature: without the name or the footer, the pixels must fill the file. */
static bool confirm(rd_job *job) {
    rd_reader in = rd_input(job);
    if (rd_name_matches(rd_name(job), "*.TGA") || footer_end(&in) != 0) {
        return true;
    }
    tga_header header;
    raster image;
    return read_front(&in, &header, &image) &&
           rd_min(image.width, image.height) >= UNMARKED_SIDE_MIN &&
           rd_max(image.width, image.height) <= UNMARKED_SIDE_MAX &&
           pictures_raster_skip(&image, &in) && rd_left(&in) == 0;
}

/* Many writers declare alpha and leave it all zeros. */
static color_masks masks_of(const tga_header *header, const raster *image, const rd_reader *in) {
    const bool declares_alpha = (header->descriptor & ALPHA_BITS) == 8;
    color_masks masks = pictures_usual_masks(image->bits);
    if (header->kind == GREY) {
        uint32_t level = declares_alpha ? 0x00FF : 0xFF00;
        masks = (color_masks){level, level, level, 0};
    }
    const bool has_room = image->bits == (header->kind == GREY ? 16 : 32);
    if (declares_alpha && has_room && pictures_raster_any_alpha(image, in)) {
        masks.alpha = UINT32_C(0xFF) << (image->bits - 8);
    }
    return masks;
}

static void save_facts(rd_job *job, const tga_header *header) {
    rd_node facts = rd_facts(job);
    rd_put_number(facts, "width", header->width);
    rd_put_number(facts, "height", header->height);
    rd_put_number(facts, "bits", header->bits);
    rd_put_number(facts, "image_type", header->type);
    rd_save_facts(facts, "info.json");
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    tga_header header;
    raster image;
    if (read_front(&in, &header, &image)) {
        image.masks = masks_of(&header, &image, &in);
        rd_extent(job, pictures_raster_save(&image, &in));
        rd_extent(job, footer_end(&in));
        save_facts(job, &header);
    }
}

RD_FORMAT(pictures_tga_format, .id = "tga",
          .description = "Truevision TGA picture: indexed, grey, RGB or RGBA",
          .recognition = "a valid header, and the name *.TGA, the footer of version 2, or pixels "
                         "that end with the file",
          .artifacts = "image.png, info.json", .memory = RASTER_MEMORY, .probe = probe,
          .confirm = confirm, .decode = decode);
