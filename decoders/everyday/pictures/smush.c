/* LucasArts' SMUSH: a palette, then frames of tagged chunks. Films, fonts and sets of sprites all
 * have this shape, and their extensions do not tell them apart. */
#include "pictures/animation.h"
#include "pictures/smush_chunks.h"
#include "pictures/smush_codecs.h"
#include "pictures/smush_sounds.h"
#include "shared/aspect.h"
#include "shared/palette.h"

enum { PALETTE_AT = 6, TIMED_VERSION = 2, DEFAULT_PACE = 10, DEFAULT_RATE = 22050 };
enum { FADE_STEP = 1, FADE_WITH_PALETTE = 2, FADE_BITS = 7 };

typedef struct player {
    rd_palette palette;
    int32_t fine_levels[PALETTE_BYTES]; /* during a fade, with FADE_BITS more bits */
    int16_t fade[PALETTE_BYTES];
    smush_canvas canvas;
    smush_blocks blocks;
    uint8_t *stored;
} player;

/* What a first pass learns. */
typedef struct survey {
    uint32_t width, height;               /* of a canvas for all objects */
    uint32_t blocks_width, blocks_height; /* of the largest in codec 37 */
    bool is_film;                         /* not just a transparent object in each frame */
} survey;

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL("ANIM")) &&
                   rd_head_has(file, CHUNK_HEAD_SIZE, RD_LITERAL("AHDR"))
               ? RD_BY_MAGIC
               : RD_NO;
}

static uint32_t side_holding(uint32_t side, int32_t start, uint32_t size) {
    uint64_t end = (start > 0 ? (uint32_t)start : 0) + size;
    return (uint32_t)rd_min(rd_max(side, end), SMUSH_SIDE_MAX);
}

static survey look_ahead(smush_walk walk) {
    rd_fault fault;
    walk = smush_attempt(walk, &fault);
    survey found = {0};
    uint32_t last_frame = 0;
    smush_chunk chunk;
    while (smush_next_chunk(&walk, &chunk)) {
        if (!chunk_is(&chunk.head, "FOBJ")) {
            found.is_film = true;
            continue;
        }
        smush_object object = smush_read_object(&chunk.body);
        found.width = side_holding(found.width, object.x, object.width);
        found.height = side_holding(found.height, object.y, object.height);
        if (object.codec == SMUSH_BLOCKS) {
            found.blocks_width = side_holding(found.blocks_width, 0, object.width);
            found.blocks_height = side_holding(found.blocks_height, 0, object.height);
        }
        found.is_film |= object.codec == SMUSH_BLOCKS || walk.frame_count == last_frame;
        last_frame = walk.frame_count;
    }
    /* Objects that stray over the edge of a full picture do not widen the screen. */
    if (found.blocks_width > 0) {
        found.width = found.blocks_width;
        found.height = found.blocks_height;
    }
    return found;
}

/* ---- Films ---------------------------------------------------------------------------------- */

static void read_palette(rd_palette *palette, rd_reader *in) {
    uint8_t triples[PALETTE_BYTES];
    rd_bytes(in, triples, sizeof triples);
    palette_from_rgb(palette, triples, PALETTE_COLORS);
}

static void step_fade(player *film) {
    enum { FINE_MAX = (256 << FADE_BITS) - 1 };
    uint8_t triples[PALETTE_BYTES];
    for (size_t i = 0; i < PALETTE_BYTES; i++) {
        int32_t level = film->fine_levels[i] + film->fade[i];
        film->fine_levels[i] = level < 0 ? 0 : (int32_t)rd_min((uint32_t)level, FINE_MAX);
        triples[i] = (uint8_t)(film->fine_levels[i] >> FADE_BITS);
    }
    palette_from_rgb(&film->palette, triples, PALETTE_COLORS);
}

static void read_fade(player *film, rd_reader *in) {
    unsigned command = rd_u32be(in) & 0xFF;
    if (command == FADE_STEP) {
        step_fade(film);
        return;
    }
    for (size_t i = 0; i < PALETTE_BYTES; i++) {
        film->fade[i] = rd_s16le(in);
    }
    if (command == FADE_WITH_PALETTE) {
        read_palette(&film->palette, in);
    }
    for (size_t i = 0; i < PALETTE_COLORS; i++) {
        rd_color color = film->palette.colors[i];
        film->fine_levels[3 * i] = color.red << FADE_BITS;
        film->fine_levels[3 * i + 1] = color.green << FADE_BITS;
        film->fine_levels[3 * i + 2] = color.blue << FADE_BITS;
    }
}

/* STOR keeps the screen as the next object leaves it, for FTCH to bring back. */
static void play_frame(player *film, rd_reader *frame) {
    size_t size = (size_t)film->canvas.width * film->canvas.height;
    bool stores = false;
    while (rd_ok(frame) && rd_left(frame) >= CHUNK_HEAD_SIZE) {
        smush_chunk chunk = smush_read_chunk(frame);
        if (chunk_is(&chunk.head, "FOBJ")) {
            smush_object object = smush_read_object(&chunk.body);
            smush_draw(&film->canvas, &film->blocks, object, &chunk.body);
            if (stores && rd_spend(frame->job, size)) {
                memcpy(film->stored, film->canvas.pixels, size);
            }
            stores = false;
        } else if (chunk_is(&chunk.head, "NPAL")) {
            read_palette(&film->palette, &chunk.body);
        } else if (chunk_is(&chunk.head, "XPAL")) {
            read_fade(film, &chunk.body);
        } else if (chunk_is(&chunk.head, "STOR")) {
            stores = true;
        } else if (chunk_is(&chunk.head, "FTCH") && rd_spend(frame->job, size / 4)) {
            memcpy(film->canvas.pixels, film->stored, size);
        } else if (chunk_is(&chunk.head, "ZFOB")) {
            rd_fail(frame, RD_UNSUPPORTED, "objects that ScummVM has packed are not supported");
        }
    }
}

static void save_film(smush_walk *walk, const rd_palette *palette, survey found, uint16_t pace) {
    rd_job *job = walk->file.job;
    size_t size = (size_t)found.width * found.height;
    player film = {.palette = *palette, .canvas = {NULL, found.width, found.height}};
    film.canvas.pixels = rd_allocate(job, size + 1);
    film.stored = rd_allocate(job, size + 1);
    film.blocks = smush_blocks_begin(job, found.blocks_width, found.blocks_height);
    rd_picture screen = {.width = found.width,
                         .height = found.height,
                         .palette = &film.palette,
                         .aspect = aspect_if_320x200(found.width, found.height)};
    animation shown = animation_begin(job, screen, film.canvas.pixels);
    while (smush_next_frame(walk)) {
        play_frame(&film, &walk->frame);
        if (size > 0) {
            animation_add(&shown, &walk->file, animation_ms(1, pace));
        }
    }
    animation_end(&shown);
}

/* ---- Sprites -------------------------------------------------------------------------------- */

/* Each has the number of its frame, which in a font is its character's. */
static void save_sprites(smush_walk *walk, const rd_palette *palette) {
    rd_job *job = walk->file.job;
    rd_palette keyed = palette_keyed(palette, 0);
    smush_chunk chunk;
    while (smush_next_chunk(walk, &chunk)) {
        smush_object object = smush_read_object(&chunk.body);
        rd_picture picture = {.width = object.width,
                              .height = object.height,
                              .palette = &keyed,
                              .has_origin = true,
                              .origin_x = -object.x,
                              .origin_y = -object.y};
        size_t size = (size_t)object.width * object.height;
        if (size == 0 || !rd_ok(&chunk.body)) {
            continue;
        }
        smush_canvas canvas = {rd_allocate(job, size), object.width, object.height};
        object.x = object.y = 0;
        smush_draw(&canvas, NULL, object, &chunk.body);
        if (rd_ok(&chunk.body)) {
            rd_save_picture(job, picture, canvas.pixels, "sprites/%03u.png", walk->frame_count - 1);
        }
        rd_release(job, canvas.pixels);
    }
    if (rd_ok(&walk->file)) {
        palette_save_swatch(job, palette, 8, "palette.png");
    }
}

static void decode(rd_job *job) {
    smush_walk walk = {.file = rd_input(job)};
    chunk_head form = chunk_read_be(&walk.file);
    smush_chunk header = smush_read_chunk(&walk.file);
    if (!chunk_is(&form, "ANIM") || !chunk_is(&header.head, "AHDR")) {
        rd_fail(&walk.file, RD_CORRUPT, "the file does not start with ANIM and AHDR");
    }
    walk.end = (uint64_t)CHUNK_HEAD_SIZE + form.size;
    walk.frame = rd_take(&walk.file, 0);
    bool is_timed = rd_u8(&header.body) >= TIMED_VERSION;
    rd_palette palette;
    rd_seek(&header.body, PALETTE_AT);
    read_palette(&palette, &header.body);
    uint16_t pace = is_timed ? (uint16_t)rd_u32le(&header.body) : DEFAULT_PACE;
    rd_skip(&header.body, is_timed ? 4 : 0);
    uint32_t rate = is_timed ? rd_u32le(&header.body) : 0;
    if (!rd_ok(&walk.file)) {
        return;
    }
    survey found = look_ahead(walk);
    if (found.is_film) {
        smush_save_sounds(walk, rate != 0 ? rate : DEFAULT_RATE);
        save_film(&walk, &palette, found, pace);
    } else {
        save_sprites(&walk, &palette);
    }
    rd_extent(job, rd_tell(&walk.file));
}

RD_FORMAT(pictures_smush_format, .id = "smush", .description = "LucasArts SMUSH film or sprites",
          .recognition = "the tags ANIM and AHDR",
          .artifacts = "frames/NNNN.png, info.json, sounds/NNN.wav, sounds.json; or "
                       "sprites/NNN.png, palette.png, palette.gpl",
          .memory = SMUSH_MEMORY, .probe = probe, .decode = decode);
