#include "encoders/hocus/encode.h"

#include "support/layouts.h"
#include "support/pcx.h"
#include "support/variants.h"

enum { GROUP = 4, SCREEN_WIDTH = 320, SCREEN_HEIGHT = 200, SIDE = 16, HALF_PALETTE = 384 };

buffer hocus_encode_image(const uint8_t *pixels, unsigned width, unsigned height) {
    buffer member = {0};
    put_le16(&member, width / GROUP);
    put_le16(&member, height);
    put_byte_planes(&member, pixels, width * height);
    return member;
}

typedef struct sprite_data {
    buffer commands, pixels;
} sprite_data;

static unsigned mask_of(const uint8_t *group) {
    unsigned mask = 0;
    for (unsigned i = 0; i < GROUP; i++) {
        mask |= (group[i] != 0 ? 1U : 0U) << i;
    }
    return mask;
}

/* Draws the groups that have this mask. What it hides is not 0, so that it would show. */
static void put_pass(sprite_data *data, const sprite_plan *plan, const uint8_t *corner,
                     unsigned mask) {
    enum { SET_MASK, MOVE, DRAW, HIDDEN = 0xEE };
    unsigned position = 0;
    put_u8(&data->commands, SET_MASK);
    put_u8(&data->commands, mask);
    for (unsigned at = 0; at < plan->width * plan->height; at += GROUP) {
        unsigned x = at % plan->width;
        unsigned y = at / plan->width;
        const uint8_t *group = corner + y * plan->width * plan->frame_count + x;
        unsigned place = (y * SCREEN_WIDTH + x) / GROUP;
        if (mask_of(group) != mask) {
            continue;
        }
        if (place != position) {
            put_u8(&data->commands, MOVE);
            put_le16(&data->commands, place - position);
        }
        put_u8(&data->commands, DRAW);
        position = place + 1;
        for (unsigned i = 0; i < GROUP; i++) {
            put_u8(&data->pixels, group[i] != 0 ? group[i] : HIDDEN);
        }
    }
}

/* Frames are all of walking. Every unused slot is -1, or rubbish if it is taken as an offset. */
static void put_sprite(buffer *member, size_t header, const sprite_plan *plan) {
    enum { NAME = 4, WIDTH = 26, HEIGHT = 28, WALK = 34, SIZES = 56, STARTS = 60, PIXELS = 140 };
    enum { SLOTS = 20, END_OF_FRAME = 3 };
    sprite_data data = {0};
    for (unsigned facing = 0; facing < 2; facing++) {
        for (unsigned frame = 0; frame < plan->frame_count; frame++) {
            size_t slot = header + 2 * (facing * SLOTS + frame);
            size_t corner = (facing * plan->height * plan->frame_count + frame) * plan->width;
            set_le16(member, slot + STARTS, data.commands.size);
            set_le16(member, slot + PIXELS, data.pixels.size / GROUP);
            for (unsigned mask = 15; mask > 0; mask--) {
                put_pass(&data, plan, plan->sheet + corner, mask);
            }
            put_u8(&data.commands, END_OF_FRAME);
        }
    }
    set_le32(member, header, member->size);
    memcpy(member->data + header + NAME, plan->name, strlen(plan->name) + 1);
    set_le16(member, header + WIDTH, plan->width / GROUP);
    set_le16(member, header + HEIGHT, plan->height);
    set_le16(member, header + WALK + 2, plan->frame_count - 1);
    set_le16(member, header + SIZES, data.commands.size);
    set_le16(member, header + SIZES + 2, data.pixels.size);
    put_and_free(member, data.commands);
    put_and_free(member, data.pixels);
}

buffer hocus_encode_sprites(const sprite_plan *sprites, size_t count) {
    buffer member = {0};
    put_fill(&member, 0xFF, count * SPRITE_HEADER_SIZE);
    for (size_t i = 0; i < count; i++) {
        put_sprite(&member, i * SPRITE_HEADER_SIZE, &sprites[i]);
    }
    return member;
}

/* Without tiles it is a screen of one colour. */
static void put_pcx(buffer *member, const uint8_t *tiles, unsigned added, const uint8_t *levels) {
    buffer pixels = filled(added, SCREEN_WIDTH * SCREEN_HEIGHT);
    for (size_t i = 0; tiles != NULL && i < SHEET_TILES * SHEET_TILE_PIXELS; i++) {
        size_t x = i % SCREEN_WIDTH;
        size_t y = i / SCREEN_WIDTH;
        size_t tile = y / SIDE * (SCREEN_WIDTH / SIDE) + x / SIDE;
        pixels.data[i] += tiles[tile * SHEET_TILE_PIXELS + y % SIDE * SIDE + x % SIDE];
    }
    *member = pcx_encode((pcx_picture){.version = 5,
                                       .bits = 8,
                                       .planes = 1,
                                       .width = SCREEN_WIDTH,
                                       .height = SCREEN_HEIGHT,
                                       .pixels = pixels.data});
    buffer_free(&pixels);
    uint8_t colors[2 * HALF_PALETTE];
    for (size_t i = 0; i < sizeof colors; i++) {
        colors[i] = (uint8_t)(4 * levels[i]);
    }
    pcx_put_trailer(member, colors);
}

static buffer *add_member(archive *game) {
    game->members[game->count] = (buffer){0};
    return &game->members[game->count++];
}

/* The parts that are not decoded are shorter than in the game, except the one that is sought. */
static void put_level_part(buffer *member, const level_plan *level, unsigned number,
                           unsigned part) {
    enum { START, ANIMATIONS, BACKGROUND = 9, EVENTS = 12, ANIMATIONS_SIZE = 724 };
    const uint8_t *const layers[] = {level->background, level->solid, level->hidden};
    if (part == START) {
        put_le16(member, 0);
        put_le16(member, (uint16_t)level->start_x + number);
        put_le16(member, (uint16_t)level->start_y);
        put_le16(member, 0);
    } else if (part < BACKGROUND) {
        put_fill(member, 0, part == ANIMATIONS ? ANIMATIONS_SIZE : 40);
    } else if (part < EVENTS) {
        put_bytes(member, layers[part - BACKGROUND], LEVEL_CELLS);
    } else {
        for (size_t i = 0; i < LEVEL_CELLS; i++) {
            put_le16(member, level->events[i]);
        }
    }
}

static void add_opening(archive *game, const game_plan *plan, const uint8_t *levels) {
    enum { FONT_SIZE = 720, SETTINGS_SIZE = 956, SCREEN_COLOR = 0x8D };
    buffer *font = add_member(game);
    put_bytes(font, RD_LITERAL("\x07\x07\x07\x07\x07\x00\x07\x00\x33\x33\x33"));
    put_until(font, 0, FONT_SIZE);
    if (plan->is_beta) {
        put_fill(add_member(game), 0, SETTINGS_SIZE);
    }
    put_pcx(add_member(game), NULL, SCREEN_COLOR, levels);
    game->palette = game->count;
    put_bytes(add_member(game), levels, HALF_PALETTE);
    put_bytes(add_member(game), levels + HALF_PALETTE, HALF_PALETTE);
    game->image = game->count;
    *add_member(game) = plan->image;
}

static void add_sceneries(archive *game, const game_plan *plan, const uint8_t *levels) {
    enum { BACKDROP_COLOR = 0x88 };
    unsigned count = (unsigned)rd_max(4 * plan->level_count / 9, 1);
    for (unsigned i = 0; i < count; i++) {
        put_fill(add_member(game), i, HALF_PALETTE);
    }
    for (unsigned i = 0; i < count; i++) {
        put_pcx(add_member(game), NULL, BACKDROP_COLOR, levels);
    }
    game->first_sheet = game->count;
    for (unsigned i = 0; i < count; i++) {
        put_pcx(add_member(game), plan->tiles, i, levels);
    }
}

static void add_audio(archive *game) {
    put_bytes(add_member(game),
              RD_LITERAL("MThd\0\0\0\6\0\0\0\1\0\x60"
                         "MTrk\0\0\0\x0C\0\x90\x3C\x40\x60\x80\x3C\0\0\xFF\x2F\0"));
    put_bytes(add_member(game), RD_LITERAL("Creative Voice File\x1A\x1A\0\x0A\x01\x29\x11"
                                           "\1\6\0\0\x83\0\x80\xC0\x80\x40\0"));
}

void hocus_build(archive *game, const game_plan *plan) {
    enum { PARTS = 13 };
    static const uint8_t black[2 * HALF_PALETTE];
    const uint8_t *levels = plan->levels != NULL ? plan->levels : black;
    game->count = 0;
    add_opening(game, plan, levels);
    add_sceneries(game, plan, levels);
    game->sprites = game->count;
    *add_member(game) = plan->sprites;
    game->first_level = game->count;
    for (unsigned i = 0; i < PARTS * plan->level_count; i++) {
        put_level_part(add_member(game), plan->level, i % plan->level_count, i / plan->level_count);
    }
    add_audio(game);
}

game_files hocus_pack(archive *game) {
    game_files files = {0};
    put_text(&files.program, "MZ");
    put_until(&files.program, 0, PROGRAM_TABLE_AT);
    for (unsigned i = 0; i < game->count; i++) {
        put_le32(&files.program, files.data.size);
        put_le32(&files.program, game->members[i].size);
        put_and_free(&files.data, game->members[i]);
    }
    put_text(&files.program, "A stand-in, not a program.");
    return files;
}
