/* The views (V56) and pictures (P56) of SCI1.1. Both hold cels of 256 colours, and a palette that
 * is laid over the game's own. */
#include "resource.h"
#include "shared/names.h"
#include "shared/palette.h"

#define COMMON_PALETTE "999.PAL"

enum {
    VIEW_LOOP_COUNT_AT = 2,
    VIEW_PALETTE_AT = 8,
    VIEW_ROW_SIZES_AT = 12,
    LOOP_CELS_AT = 12,
    OWN_CELS = 0xFF, /* in place of the loop that it mirrors */

    PICTURE_CEL_COUNT_AT = 4,
    PICTURE_PALETTE_AT = 28,
    PICTURE_CEL_AT = 32,

    CEL_KEY_AT = 8,
    CEL_RUNS_AT = 24,
    FILLS = 0x80,
    SKIPS = 0xC0,
    COUNT_BITS = 0x3F,

    PALETTE_FIRST_AT = 25,
    PALETTE_COUNT_AT = 29,
    PALETTE_ALL_USED_AT = 32,
    PALETTE_HEADER_SIZE = 37,
};

typedef struct artwork {
    rd_reader in;
    rd_palette palette;
    bool has_color[PALETTE_COLORS];
    bool lacks_color;
    sierra_cel cel;
} artwork;

static uint32_t offset_at(const rd_reader *in, uint64_t place) {
    rd_reader field = rd_at(in, place);
    return rd_u32le(&field);
}

static void lay_palette(artwork *art, rd_reader in) {
    uint8_t header[PALETTE_HEADER_SIZE];
    rd_bytes(&in, header, sizeof header);
    unsigned first = header[PALETTE_FIRST_AT];
    uint64_t end = rd_min(first + rd_le16(header + PALETTE_COUNT_AT), PALETTE_COLORS);
    for (unsigned i = first; i < end; i++) {
        bool is_used = header[PALETTE_ALL_USED_AT] != 0 || rd_u8(&in) != 0;
        const uint8_t *color = rd_field(&in, 3);
        if (is_used && rd_ok(&in)) {
            art->palette.colors[i] = (rd_color){color[0], color[1], color[2], UINT8_MAX};
            art->has_color[i] = true;
        }
    }
}

static artwork *open_artwork(rd_job *job) {
    artwork *art = rd_allocate(job, sizeof *art);
    if (art == NULL) {
        return NULL;
    }
    rd_reader patch = sierra_open_patch(job);
    art->in = rd_take(&patch, rd_left(&patch));
    palette_grey(&art->palette);
    rd_reader common;
    if (rd_companion(job, &common, COMMON_PALETTE)) {
        lay_palette(art, rd_at(&common, 2));
        rd_report(&common);
    }
    return art;
}

static void lay_own_palette(artwork *art, unsigned at_palette) {
    uint32_t own = offset_at(&art->in, at_palette);
    if (own != 0) {
        lay_palette(art, rd_at(&art->in, own));
    }
}

/* Runs and their colours are two streams. With only the first, that is the bare pixels. */
static void unpack(sierra_cel *cel, size_t area, rd_reader runs, rd_reader colors) {
    if (rd_tell(&colors) == 0) {
        rd_bytes(&runs, cel->pixels, area);
        return;
    }
    for (size_t done = 0; done < area && rd_ok(&runs);) {
        unsigned run = rd_u8(&runs);
        size_t count = (size_t)rd_min(run < FILLS ? run : run & COUNT_BITS, area - done);
        if (run < FILLS) {
            rd_bytes(&colors, cel->pixels + done, count);
        } else {
            memset(cel->pixels + done, run < SKIPS ? rd_u8(&colors) : cel->key, count);
        }
        done += count;
    }
}

/* False if it is empty or damaged. */
static bool read_cel(artwork *art, uint64_t offset) {
    sierra_cel *cel = &art->cel;
    rd_reader header = rd_at(&art->in, offset);
    cel->width = rd_u16le(&header);
    cel->height = rd_u16le(&header);
    rd_seek(&header, offset + CEL_KEY_AT);
    cel->key = rd_u8(&header);
    size_t area = (size_t)cel->width * cel->height;
    if (area > SIERRA_CEL_MAX) {
        return rd_fail(&header, RD_CORRUPT, "a cel is larger than the screen");
    }
    rd_reader runs = rd_at(&art->in, offset_at(&art->in, offset + CEL_RUNS_AT));
    unpack(cel, area, runs, rd_at(&art->in, offset_at(&art->in, offset + CEL_RUNS_AT + 4)));
    for (size_t i = 0; i < area; i++) {
        art->lacks_color |= !art->has_color[cel->pixels[i]] && cel->pixels[i] != cel->key;
    }
    return area > 0 && rd_ok(&header);
}

static void note_lacking_colors(const artwork *art) {
    if (art->lacks_color && rd_ok(&art->in)) {
        rd_missing(art->in.job, COMMON_PALETTE,
                   "colours that it, or a room's picture, would give: they are grey");
    }
}

/* ---- Views ---------------------------------------------------------------------------------- */

static rd_grade probe_view(const rd_glimpse *file) {
    bool fits = rd_head_has(file, 0, RD_LITERAL("\x80\0")) && name_ends_with(file->name, ".V56");
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

static void decode_view(rd_job *job) {
    artwork *art = open_artwork(job);
    if (art == NULL) {
        return;
    }
    lay_own_palette(art, VIEW_PALETTE_AT);
    uint8_t header[VIEW_ROW_SIZES_AT + 2];
    rd_bytes(&art->in, header, sizeof header);
    unsigned loops = rd_le16(header) + 2U;
    unsigned loop_size = header[VIEW_ROW_SIZES_AT];
    uint64_t cel_size = header[VIEW_ROW_SIZES_AT + 1];
    art->cel.aspect = ASPECT_320X200;
    for (unsigned number = 0; number < header[VIEW_LOOP_COUNT_AT]; number++) {
        rd_reader loop = rd_at(&art->in, loops + number * loop_size);
        unsigned mirrored = rd_u8(&loop);
        art->cel.is_mirrored = mirrored != OWN_CELS;
        loop = rd_from(&art->in, loops + (art->cel.is_mirrored ? mirrored : number) * loop_size);
        unsigned count = rd_u24le(&loop) >> 16;
        for (unsigned i = 0; i < count && rd_ok(&loop); i++) {
            if (read_cel(art, offset_at(&loop, LOOP_CELS_AT) + i * cel_size)) {
                sierra_save_cel(&loop, &art->cel, &art->palette, number, i);
            }
        }
    }
    note_lacking_colors(art);
}

RD_FORMAT(sierra_sci11_view_format, .id = "sci11-view", .description = "Sierra SCI1.1 view",
          .recognition = "80 00, in a file named *.V56", .artifacts = "loopNN/NNN.png",
          .memory = 2 * sizeof(artwork), .probe = probe_view, .decode = decode_view);

/* ---- Pictures ------------------------------------------------------------------------------- */

static rd_grade probe_picture(const rd_glimpse *file) {
    bool fits = rd_head_has(file, 0, RD_LITERAL("\x81\0\x26\0")) && /* the header's size */
                (name_ends_with(file->name, ".P56") || rd_name_matches(file->name, "PIC.###"));
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

static void decode_picture(rd_job *job) {
    artwork *art = open_artwork(job);
    if (art == NULL) {
        return;
    }
    /* This comes before the palette, of which a picture without a cel has only a stub. */
    rd_seek(&art->in, PICTURE_CEL_COUNT_AT);
    bool has_cel = rd_u8(&art->in) != 0;
    if (has_cel) {
        lay_own_palette(art, PICTURE_PALETTE_AT);
    }
    if (!has_cel || !read_cel(art, offset_at(&art->in, PICTURE_CEL_AT))) {
        rd_fail(&art->in, RD_UNSUPPORTED,
                "a picture of nothing but drawing commands is not supported");
        return;
    }
    rd_picture picture = {.width = art->cel.width,
                          .height = art->cel.height,
                          .palette = &art->palette,
                          .aspect = ASPECT_320X200};
    rd_save_picture(job, picture, art->cel.pixels, "image.png");
    note_lacking_colors(art);
}

RD_FORMAT(sierra_sci11_picture_format, .id = "sci11-picture",
          .description = "Sierra SCI1.1 picture",
          .recognition = "81 00 26 00, in a file named *.P56 or PIC.nnn", .artifacts = "image.png",
          .memory = 2 * sizeof(artwork), .probe = probe_picture, .decode = decode_picture);
