#include "shared/picture_palette.h"

#include "shared/chunk.h"
#include "shared/pcx_header.h"
#include "shared/pcx_runs.h"

static bool from_png(rd_reader in, rd_palette *palette) {
    enum { CHECKSUM_SIZE = 4 };
    if (!rd_accept(&in, RD_LITERAL("\x89PNG\r\n\x1A\n"))) {
        return false;
    }
    while (rd_more(&in)) {
        uint32_t size = rd_u32be(&in);
        if (rd_accept(&in, RD_LITERAL("PLTE"))) {
            return palette_read_colors(&in, palette, size / 3, 3) > 0;
        }
        rd_skip(&in, CHUNK_TAG_SIZE + (uint64_t)size + CHECKSUM_SIZE);
    }
    return false;
}

static bool from_iff(rd_reader in, rd_palette *palette) {
    if (!rd_accept(&in, RD_LITERAL("FORM"))) {
        return false;
    }
    rd_skip(&in, sizeof(uint32_t) + CHUNK_TAG_SIZE);
    while (rd_more(&in)) {
        chunk_head chunk = chunk_read_be(&in);
        if (chunk_is(&chunk, "CMAP")) {
            return palette_read_colors(&in, palette, chunk.size / 3, 3) > 0;
        }
        rd_skip(&in, rd_min(chunk_padded_size(&chunk), rd_left(&in)));
    }
    return false;
}

static bool from_gif(rd_reader in, rd_palette *palette) {
    enum { FLAGS_AT = 10, COLORS_AT = 13, HAS_COLORS = 0x80, DEPTH_MASK = 7 };
    if (!rd_accept(&in, RD_LITERAL("GIF8"))) {
        return false;
    }
    rd_seek(&in, FLAGS_AT);
    unsigned flags = rd_u8(&in);
    rd_seek(&in, COLORS_AT);
    return (flags & HAS_COLORS) != 0 &&
           palette_read_colors(&in, palette, 2U << (flags & DEPTH_MASK), 3) > 0;
}

/* The colours fill the room between the header and the pixels, and have blue first. */
static bool from_bmp(rd_reader in, rd_palette *palette) {
    enum { PIXELS_AT = 10, HEADER_AT = 14, DEPTH_AT = 28, OS2_DEPTH_AT = 24 };
    enum { OS2_HEADER_SIZE = 12, HEADER_MAX = 124, DEPTH_MAX = 8 };
    if (!rd_accept(&in, RD_LITERAL("BM")) || rd_size(&in) < DEPTH_AT + sizeof(uint16_t)) {
        return false;
    }
    rd_seek(&in, PIXELS_AT);
    uint32_t pixels_at = rd_u32le(&in);
    uint32_t header_size = rd_u32le(&in);
    bool is_os2 = header_size == OS2_HEADER_SIZE;
    rd_seek(&in, is_os2 ? OS2_DEPTH_AT : DEPTH_AT);
    unsigned depth = rd_u16le(&in);
    if (header_size > HEADER_MAX || depth > DEPTH_MAX || pixels_at < HEADER_AT + header_size) {
        return false;
    }
    uint32_t color_size = is_os2 ? 3 : 4;
    uint32_t room = (pixels_at - HEADER_AT - header_size) / color_size;
    rd_seek(&in, HEADER_AT + header_size);
    return palette_read_bgr(&in, palette, (uint32_t)rd_min(room, 1U << depth), color_size) > 0;
}

/* A trailer follows the pixels, or else it ends the file. */
static bool from_pcx(rd_reader in, rd_palette *palette) {
    pcx_header header;
    const uint8_t *bytes = rd_left(&in) > PCX_HEADER_SIZE ? rd_borrow(&in, PCX_HEADER_SIZE) : NULL;
    if (bytes == NULL || pcx_parse_header(&header, bytes) != NULL ||
        pcx_pixels(&header) != RD_INDEXED) {
        return false;
    }
    if (!pcx_has_256_colors(&header)) {
        palette_from_rgb(palette, header.colors, PCX_HEADER_COLORS);
        return true;
    }
    pcx_skip_pixels(&in, &header);
    if (rd_left(&in) < PCX_TRAILER_SIZE) {
        return false;
    }
    const uint8_t mark = PCX_TRAILER_MARK;
    bool is_found = rd_accept(&in, &mark, 1) ||
                    (rd_seek(&in, rd_size(&in) - PCX_TRAILER_SIZE) && rd_accept(&in, &mark, 1));
    return is_found && palette_read_colors(&in, palette, PALETTE_COLORS, 3) > 0;
}

bool palette_of_picture(rd_reader in, rd_palette *palette) {
    return from_png(in, palette) || from_iff(in, palette) || from_gif(in, palette) ||
           from_bmp(in, palette) || from_pcx(in, palette);
}
