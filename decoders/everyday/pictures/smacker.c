/* RAD's Smacker films: a header, the size and contents of each frame, trees, and the frames. A
 * frame holds a change of palette, a piece of each sound track, and its picture, in that order. */
#include "pictures/animation.h"
#include "pictures/smacker_codecs.h"
#include "shared/aspect.h"
#include "shared/palette.h"
#include "shared/part.h"

enum {
    VERSION_AT = 3,
    WIDTH_AT = 4,
    HEIGHT_AT = 8,
    FRAME_COUNT_AT = 12,
    PACE_AT = 16,
    FLAGS_AT = 20,
    TREES_SIZE_AT = 52,
    TRACKS_AT = 72,
    HEADER_SIZE = 104
};
enum { HAS_RING_FRAME = 1, HALF_HEIGHT = 6, SIZE_FLAGS = 3, SIDE_MAX = 2048 };
enum { HAS_PALETTE = 1, HAS_FIRST_TRACK = 2, TRACK_COUNT = 7 };
enum { BINK_CODED = 0x0C, STEREO = 0x10, WIDE = 0x20, PACKED = 0x80 };
enum { COPY_COLORS = 0x40, KEEP_COLORS = 0x80 };

/* A place among the frames. Copy it to walk them again. */
typedef struct reel {
    rd_reader sizes, contents, frames;
} reel;

typedef struct frame_parts {
    rd_reader palette, tracks[TRACK_COUNT], picture; /* empty if absent */
} frame_parts;

static bool is_signature(const uint8_t *head) {
    return memcmp(head, RD_LITERAL("SMK2")) == 0 || memcmp(head, RD_LITERAL("SMK4")) == 0;
}

/* Text may start with these letters, but has no zeros in the width. */
static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, WIDTH_AT + 2, RD_LITERAL("\0\0")) && is_signature(file->head)
               ? RD_BY_MAGIC
               : RD_NO;
}

/* The size of each part counts its own field. */
static frame_parts next_frame(reel *film) {
    rd_reader frame = rd_take(&film->frames, rd_u32le(&film->sizes) & ~(uint32_t)SIZE_FLAGS);
    unsigned contents = rd_u8(&film->contents);
    frame_parts parts;
    parts.palette = rd_take(&frame, (contents & HAS_PALETTE) != 0 ? 4U * rd_u8(&frame) - 1 : 0);
    for (unsigned track = 0; track < TRACK_COUNT; track++) {
        bool is_present = (contents >> track & HAS_FIRST_TRACK) != 0;
        parts.tracks[track] = rd_take(&frame, is_present ? rd_u32le(&frame) - 4 : 0);
    }
    parts.picture = frame;
    return parts;
}

static reel with_fault(reel film, rd_fault *fault) {
    return (reel){rd_attempt(&film.sizes, fault), rd_attempt(&film.contents, fault),
                  rd_attempt(&film.frames, fault)};
}

static void change_palette(rd_palette *palette, rd_reader *in) {
    const rd_palette old = *palette;
    for (size_t at = 0; at < PALETTE_COLORS && rd_more(in);) {
        uint8_t code = rd_u8(in);
        if (code >= KEEP_COLORS) {
            at += code - KEEP_COLORS + 1U;
        } else if (code >= COPY_COLORS) {
            size_t from = rd_u8(in);
            size_t count = (size_t)rd_min(code - COPY_COLORS + 1U, PALETTE_COLORS - at);
            if (from + count > PALETTE_COLORS) {
                rd_fail(in, RD_CORRUPT, "a frame copies colours from beyond the palette");
                return;
            }
            memcpy(&palette->colors[at], &old.colors[from], count * sizeof(rd_color));
            at += count;
        } else {
            uint8_t levels[3] = {code};
            rd_bytes(in, levels + 1, 2);
            palette->colors[at++] = color_from_vga(levels);
        }
    }
}

/* Milliseconds, or hundredths of them if negative. */
static uint32_t delay_of(uint32_t pace) {
    return pace > INT32_MAX ? (50 - pace) / 100 : pace;
}

static void save_frames(reel film, const smacker_screen *screen, const uint8_t *header) {
    rd_palette palette;
    palette_black(&palette);
    rd_picture picture = {.width = screen->width,
                          .height = screen->height,
                          .palette = &palette,
                          .aspect = (header[FLAGS_AT] & HALF_HEIGHT) != 0
                                        ? (rd_aspect){1, 2}
                                        : aspect_if_320x200(screen->width, screen->height)};
    animation shown = animation_begin(film.frames.job, picture, screen->pixels);
    for (uint32_t left = rd_le32(header + FRAME_COUNT_AT); left > 0 && rd_ok(&film.frames);
         left--) {
        frame_parts parts = next_frame(&film);
        change_palette(&palette, &parts.palette);
        smacker_draw(screen, &parts.picture);
        animation_add(&shown, &film.frames, delay_of(rd_le32(header + PACE_AT)));
    }
    animation_end(&shown);
    if (rd_more(&film.contents)) {
        next_frame(&film); /* the ring frame, which only leads back to the first */
    }
    rd_extent(film.frames.job, rd_tell(&film.frames));
}

/* A track is kept up to the frame that is cut, which the pictures report. */
static void save_track(reel film, unsigned track, const uint8_t *header) {
    const uint8_t *field = header + TRACKS_AT + (size_t)4 * track;
    unsigned flags = field[3];
    rd_sound sound = {.rate = rd_le24(field),
                      .channels = (flags & STEREO) != 0 ? 2 : 1,
                      .bits = (flags & WIDE) != 0 ? 16 : 8};
    rd_fault fault;
    rd_reader attempt = rd_attempt(&film.frames, &fault);
    bool is_open = false;
    for (uint32_t left = rd_le32(header + FRAME_COUNT_AT);
         left > 0 && sound.rate > 0 && rd_ok(&attempt) && rd_ok(&film.frames); left--) {
        rd_reader piece = next_frame(&film).tracks[track];
        if (!rd_more(&piece)) {
            continue;
        }
        piece.fault = &fault;
        if (!is_open) {
            rd_begin_sound(attempt.job, sound, "track%u.wav", track);
            is_open = true;
        }
        if ((flags & BINK_CODED) != 0) {
            rd_fail(&piece, RD_UNSUPPORTED, "Bink's sound codec is not supported");
        } else if ((flags & PACKED) != 0) {
            smacker_unpack_sound(&piece, sound);
        } else {
            rd_copy(&piece, rd_size(&piece) - rd_size(&piece) % (sound.channels * sound.bits / 8));
        }
    }
    if (is_open) {
        rd_end_if_ok(&attempt);
        part_settle(&attempt, "track %u", track);
    }
}

static bool is_side(uint32_t side) {
    return side - 1 < SIDE_MAX && side % SMACKER_BLOCK_SIDE == 0;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t header[HEADER_SIZE];
    rd_bytes(&in, header, sizeof header);
    smacker_screen screen = {.width = rd_le32(header + WIDTH_AT),
                             .height = rd_le32(header + HEIGHT_AT),
                             .has_doubled_blocks = header[VERSION_AT] == '4'};
    if (!is_signature(header) || rd_le32(header + FRAME_COUNT_AT) == 0) {
        rd_fail(&in, RD_CORRUPT, "the header is not that of a film with frames");
    } else if (!is_side(screen.width) || !is_side(screen.height)) {
        rd_fail(&in, RD_UNSUPPORTED, "the sides must be multiples of 4, up to %u", SIDE_MAX);
    }
    uint64_t count =
        (uint64_t)rd_le32(header + FRAME_COUNT_AT) + (header[FLAGS_AT] & HAS_RING_FRAME);
    reel film;
    film.sizes = rd_take(&in, 4 * count);
    film.contents = rd_take(&in, count);
    rd_reader trees = rd_take(&in, rd_le32(header + TREES_SIZE_AT));
    film.frames = in;
    if (!smacker_read_trees(&screen, &trees)) {
        return;
    }
    screen.pixels = rd_allocate(job, (uint64_t)screen.width * screen.height);
    for (unsigned track = 0; track < TRACK_COUNT; track++) {
        rd_fault fault;
        save_track(with_fault(film, &fault), track, header);
    }
    save_frames(film, &screen, header);
}

RD_FORMAT(pictures_smacker_format, .id = "smacker", .description = "Smacker film",
          .recognition = "the signature SMK2 or SMK4",
          .artifacts = "frames/NNNN.png, trackN.wav, info.json",
          .memory = SMACKER_CODECS_MEMORY + SIDE_MAX * SIDE_MAX, .probe = probe, .decode = decode);
