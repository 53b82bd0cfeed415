/* Autodesk Animator's FLI, and Animator Pro's FLC and CEL: a header, and a block for each frame. */
#include "pictures/animation.h"
#include "pictures/flic_chunks.h"
#include "shared/aspect.h"
#include "shared/palette.h"

/* The header. */
enum {
    FILE_SIZE_AT = 0,
    KIND_AT = 4,
    FRAME_COUNT_AT = 6,
    WIDTH_AT = 8,
    HEIGHT_AT = 10,
    DEPTH_AT = 12,
    SPEED_AT = 16,
    SQUARE_WIDTH_AT = 38, /* FLC: a rectangle of so many pixels looks square */
    SQUARE_HEIGHT_AT = 40,
    HEADER_SIZE = 128
};

enum { FLI = 0xAF11, FLC = 0xAF12, FLI_TICKS_A_SECOND = 70, SIDE_MAX = 4096 };
enum { FRAME = 0xF1FA, SETTINGS = 0xF100, BLOCK_TYPE_AT = 4, BLOCK_HEADER_SIZE = 6 };
enum { FRAME_HEADER_SIZE = 16 };

typedef struct block {
    uint16_t type;
    uint64_t start, end;
} block;

static bool is_header(const uint8_t *header) {
    uint16_t kind = rd_le16(header + KIND_AT);
    return (kind == FLI || kind == FLC) && rd_le16(header + FRAME_COUNT_AT) != 0 &&
           rd_le16(header + WIDTH_AT) - 1U < SIDE_MAX &&
           rd_le16(header + HEIGHT_AT) - 1U < SIDE_MAX;
}

static rd_grade probe(const rd_glimpse *file) {
    if (file->head_size < HEADER_SIZE + BLOCK_HEADER_SIZE || !is_header(file->head)) {
        return RD_NO;
    }
    uint16_t first = rd_le16(file->head + HEADER_SIZE + BLOCK_TYPE_AT);
    return first == FRAME || first == SETTINGS ? RD_BY_MAGIC : RD_NO;
}

static bool read_header(rd_reader *in, uint8_t header[HEADER_SIZE]) {
    if (!rd_bytes(in, header, HEADER_SIZE) || !is_header(header)) {
        return rd_fail(in, RD_CORRUPT, "the header is not that of a FLI or FLC");
    }
    uint16_t depth = rd_le16(header + DEPTH_AT);
    return depth == 8 || depth == 0 ||
           rd_fail(in, RD_UNSUPPORTED, "pixels of %u bits are not supported", depth);
}

/* Leaves the reader behind the block's size and type. */
static block open_block(rd_reader *in) {
    block next = {.start = rd_tell(in)};
    uint32_t size = rd_u32le(in);
    next.type = rd_u16le(in);
    if (size < (next.type == FRAME ? FRAME_HEADER_SIZE : BLOCK_HEADER_SIZE)) {
        rd_fail(in, RD_CORRUPT, "a block of %u bytes is impossible", size);
    }
    next.end = next.start + size;
    /* Some writers count a last byte of padding that they do not write. */
    next.end -= next.end == rd_size(in) + 1;
    return next;
}

/* Gives the frame's own delay, or 0. */
static uint16_t draw_frame(flic_screen *screen, rd_reader *in, block frame) {
    unsigned chunks = rd_u16le(in);
    uint16_t delay_ms = rd_u16le(in);
    rd_seek(in, frame.start + FRAME_HEADER_SIZE);
    for (; chunks > 0 && rd_ok(in); chunks--) {
        flic_apply_chunk(screen, in, frame.end);
    }
    rd_seek(in, rd_max(frame.end, rd_tell(in)));
    return delay_ms;
}

static void play(animation *film, flic_screen *screen, rd_reader *in, const uint8_t *header) {
    bool is_flc = rd_le16(header + KIND_AT) == FLC;
    uint32_t usual_ms = is_flc ? rd_le32(header + SPEED_AT)
                               : animation_ms(rd_le16(header + SPEED_AT), FLI_TICKS_A_SECOND);
    while (rd_ok(in) && film->frames.count < rd_le16(header + FRAME_COUNT_AT)) {
        block next = open_block(in);
        if (next.type == FRAME) {
            uint16_t own_ms = draw_frame(screen, in, next);
            animation_add(film, in, is_flc && own_ms != 0 ? own_ms : usual_ms);
        } else {
            rd_seek(in, next.end);
        }
    }
}

/* One more frame usually follows, which leads back to the first. Nothing is lost if it is cut. */
static uint64_t end_with_ring_frame(const rd_reader *in) {
    rd_fault fault;
    rd_reader rest = rd_attempt(in, &fault);
    block ring = open_block(&rest);
    return ring.type == FRAME && rd_ok(&rest) ? rd_min(ring.end, rd_size(in)) : rd_tell(in);
}

static rd_aspect aspect_of(const uint8_t *header) {
    rd_aspect stated = {rd_le16(header + SQUARE_HEIGHT_AT), rd_le16(header + SQUARE_WIDTH_AT)};
    bool is_stated = rd_le16(header + KIND_AT) == FLC && stated.width != 0 && stated.height != 0;
    return is_stated ? stated
                     : aspect_if_320x200(rd_le16(header + WIDTH_AT), rd_le16(header + HEIGHT_AT));
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t header[HEADER_SIZE];
    if (!read_header(&in, header)) {
        return;
    }
    flic_screen screen = {.width = rd_le16(header + WIDTH_AT),
                          .height = rd_le16(header + HEIGHT_AT)};
    screen.pixels = rd_allocate(job, (uint64_t)screen.width * screen.height);
    palette_black(&screen.palette);
    rd_picture picture = {.width = screen.width,
                          .height = screen.height,
                          .palette = &screen.palette,
                          .aspect = aspect_of(header)};
    animation film = animation_begin(job, picture, screen.pixels);
    rd_put_string(film.info, "kind", rd_le16(header + KIND_AT) == FLC ? "flc" : "fli");
    play(&film, &screen, &in, header);
    animation_end(&film);
    rd_extent(job, end_with_ring_frame(&in));
}

RD_FORMAT(pictures_flic_format, .id = "flic",
          .description = "Autodesk Animator animation (FLI, FLC, CEL)",
          .recognition = "the mark AF11 or AF12, a possible size, and a first block",
          .artifacts = "frames/NNNN.png, info.json", .memory = (uint64_t)SIDE_MAX * SIDE_MAX,
          .probe = probe, .decode = decode);

/* ---- Carving -------------------------------------------------------------------------------- */

/* The blocks must fill the stated size, and hold the stated frames and perhaps the ring frame. */
static uint64_t measure(rd_job *job, uint64_t offset) {
    rd_reader input = rd_input(job);
    rd_reader in = rd_from(&input, offset);
    uint8_t header[HEADER_SIZE];
    if (!read_header(&in, header)) {
        return 0;
    }
    uint32_t size = rd_le32(header + FILE_SIZE_AT);
    uint32_t frames = 0;
    while (rd_ok(&in) && rd_tell(&in) < size) {
        block next = open_block(&in);
        if (next.type != FRAME && next.type != SETTINGS) {
            return 0;
        }
        frames += next.type == FRAME;
        rd_seek(&in, next.end);
    }
    bool has_its_frames = frames - rd_le16(header + FRAME_COUNT_AT) <= 1;
    return rd_ok(&in) && rd_tell(&in) == size && has_its_frames ? size : 0;
}

/* Of the header's first bytes, these count: a size below 256 MiB, the kind, a depth of 8 or 0. */
#define SIGNATURE_MASK "\0\0\0\xF0\xFF\xFF\0\0\0\0\0\0\xF7\xFF"

RD_CARVER(pictures_fli_carver, RD_SIGNATURE("\0\0\0\0\x11\xAF\0\0\0\0\0\0\0\0"),
          .mask = SIGNATURE_MASK, .extension = "fli", .format = "flic", .measure = measure);
RD_CARVER(pictures_flc_carver, RD_SIGNATURE("\0\0\0\0\x12\xAF\0\0\0\0\0\0\0\0"),
          .mask = SIGNATURE_MASK, .extension = "flc", .format = "flic", .measure = measure);
