#include "pictures/gif_blocks.h"

enum { SIGNATURE_SIZE = 6 };
enum { FILLER = 0, EXTENSION = '!', IMAGE = ',', TRAILER = ';' };
enum { PLAIN_TEXT = 0x01, CONTROL = 0xF9, APPLICATION = 0xFF };
enum { HAS_COLORS = 0x80, IS_INTERLACED = 0x40, COLOR_BITS_MASK = 7 };
enum { HAS_TRANSPARENCY = 1, DISPOSAL_SHIFT = 2, DISPOSAL_MASK = 7, CONTROL_SIZE = 4 };

#define NO_CONTROL ((gif_control){.transparent_index = GIF_NONE})

/* Road Warrior's pictures are GIFs in all but their signature, IMAGEX. */
bool gif_has_signature(const uint8_t *head, size_t size) {
    return size >= SIGNATURE_SIZE &&
           (memcmp(head, RD_LITERAL("GIF87a")) == 0 || memcmp(head, RD_LITERAL("GIF89a")) == 0 ||
            memcmp(head, RD_LITERAL("IMAGEX")) == 0);
}

static rd_reader take_colors(rd_reader *in, uint8_t flags) {
    return rd_take(in, (flags & HAS_COLORS) != 0 ? 3U * (2U << (flags & COLOR_BITS_MASK)) : 0);
}

gif_walk gif_open(rd_reader in) {
    const uint8_t *signature = rd_borrow(&in, SIGNATURE_SIZE);
    if (signature == NULL || !gif_has_signature(signature, SIGNATURE_SIZE)) {
        rd_fail(&in, RD_CORRUPT, "the file does not start with GIF87a or GIF89a");
    }
    gif_walk walk = {.loops = GIF_NONE};
    walk.width = rd_u16le(&in);
    walk.height = rd_u16le(&in);
    uint8_t flags = rd_u8(&in);
    rd_skip(&in, 1); /* the background colour, which browsers ignore */
    uint8_t ratio = rd_u8(&in);
    walk.aspect = ratio != 0 ? (rd_aspect){(uint16_t)(ratio + 15), 64} : (rd_aspect){0};
    walk.colors = take_colors(&in, flags);
    walk.in = in;
    return walk;
}

/* Stops at the file's end without a fault, and then gives the least number of bytes that lack. */
static uint64_t skip_sub_blocks(rd_reader *in) {
    while (rd_more(in)) {
        uint64_t size = rd_u8(in);
        if (size == 0) {
            return 0;
        }
        uint64_t present = rd_min(size, rd_left(in));
        rd_skip(in, present);
        if (present < size) {
            return size - present;
        }
    }
    return 1;
}

static gif_control read_control(rd_reader in) {
    if (rd_u8(&in) < CONTROL_SIZE) {
        return NO_CONTROL;
    }
    uint8_t flags = rd_u8(&in);
    uint32_t hundredths = rd_u16le(&in);
    uint8_t index = rd_u8(&in);
    return (gif_control){.delay_ms = 10 * hundredths,
                         .disposal = flags >> DISPOSAL_SHIFT & DISPOSAL_MASK,
                         .transparent_index = (flags & HAS_TRANSPARENCY) != 0 ? index : GIF_NONE};
}

static void read_extension(gif_walk *walk, gif_control *control) {
    uint8_t label = rd_u8(&walk->in);
    rd_reader body = walk->in;
    if (label == CONTROL) {
        *control = read_control(body);
    } else if (label == PLAIN_TEXT) {
        *control = NO_CONTROL; /* it was meant for the text, which is not drawn */
    } else if (label == APPLICATION && rd_accept(&body, RD_LITERAL("\13NETSCAPE2.0\3\1"))) {
        walk->loops = rd_u16le(&body);
    }
    rd_need(&walk->in, skip_sub_blocks(&walk->in));
}

static bool read_image(gif_walk *walk, gif_image *image) {
    rd_reader *in = &walk->in;
    image->x = rd_u16le(in);
    image->y = rd_u16le(in);
    image->width = rd_u16le(in);
    image->height = rd_u16le(in);
    uint8_t flags = rd_u8(in);
    image->is_interlaced = (flags & IS_INTERLACED) != 0;
    image->colors = (flags & HAS_COLORS) != 0 ? take_colors(in, flags) : walk->colors;
    image->literal_width = rd_u8(in);
    if (image->literal_width == 0 || image->literal_width >= GIF_WIDEST_CODE) {
        return rd_fail(in, RD_CORRUPT, "an LZW code size of %u is impossible",
                       image->literal_width);
    }
    uint64_t start = rd_tell(in);
    walk->lacking = skip_sub_blocks(in);
    image->is_cut = walk->lacking > 0;
    image->data = rd_slice(in, start, rd_tell(in) - start);
    return rd_ok(in);
}

bool gif_next_image(gif_walk *walk, gif_image *image) {
    rd_reader *in = &walk->in;
    rd_need(in, walk->lacking);
    image->control = NO_CONTROL;
    while (rd_more(in) && !walk->has_met_trailer) {
        uint8_t kind = rd_u8(in);
        if (kind == IMAGE) {
            return read_image(walk, image);
        }
        if (kind == EXTENSION) {
            read_extension(walk, &image->control);
        } else if (kind == TRAILER) {
            walk->has_met_trailer = true;
        } else if (kind != FILLER) {
            rd_fail(in, RD_CORRUPT, "a block starts with the unknown byte 0x%02X", kind);
        }
    }
    return false;
}

/* ---- Carving -------------------------------------------------------------------------------- */

/* The blocks must hold an image and lead to the trailer. */
static uint64_t measure(rd_job *job, uint64_t offset) {
    rd_reader input = rd_input(job);
    gif_walk walk = gif_open(rd_from(&input, offset));
    bool has_pixels = false;
    for (gif_image image; gif_next_image(&walk, &image);) {
        has_pixels |= image.width > 0 && image.height > 0 && rd_size(&image.data) > 1;
    }
    return has_pixels && walk.has_met_trailer ? rd_tell(&walk.in) : 0;
}

RD_CARVER(pictures_gif_carver, RD_SIGNATURE("GIF8\0a"), .mask = "\xFF\xFF\xFF\xFF\0\xFF",
          .extension = "gif", .format = "gif", .measure = measure);
