#include "hocus/sprites.h"

#include "shared/palette.h"
#include "shared/part.h"
#include "shared/text.h"

enum {
    DATA_OFFSET_AT = 0,
    NAME_AT = 4,
    NAME_SIZE = 22,
    WIDTH_AT = 26,
    HEIGHT_AT = 28,
    COMMANDS_SIZE_AT = 56,
    PIXELS_SIZE_AT = 58,
    COMMAND_STARTS_AT = 60,
    PIXEL_STARTS_AT = 140,
    HEADER_SIZE = 220
};

/* Commands count in groups of four pixels, one from each plane of the screen. */
enum { GROUP = 4, SCREEN_GROUPS = HOCUS_SCREEN_WIDTH / GROUP };
enum { SET_MASK, MOVE, DRAW }; /* any other command ends the frame */

typedef struct sprite {
    uint8_t header[HEADER_SIZE];
    uint32_t width, height, frame_count;
} sprite;

/* One frame's place in the sheet. */
typedef struct canvas {
    uint8_t *corner;
    size_t stride;
    uint32_t width, height;
} canvas;

/* Slots behind the last frame that an animation names can hold rubbish. */
static uint32_t count_frames(const uint8_t *header) {
    /* The first and last frames of standing, walking, jumping, attacking and the shot, or -1. */
    static const uint8_t frames_at[] = {30, 32, 34, 36, 38, 40, 42, 44, 52, 54};
    int last = -1;
    for (size_t i = 0; i < RD_COUNT(frames_at); i++) {
        int frame = (int16_t)rd_le16(header + frames_at[i]);
        last = frame > last ? frame : last;
    }
    return (uint32_t)(last + 1);
}

static bool read_header(rd_reader in, sprite *figure) {
    const rd_reader start = in;
    rd_bytes(&in, figure->header, HEADER_SIZE);
    figure->width = GROUP * (uint32_t)rd_le16(figure->header + WIDTH_AT);
    figure->height = rd_le16(figure->header + HEIGHT_AT);
    figure->frame_count = count_frames(figure->header);
    if (figure->width > HOCUS_SCREEN_WIDTH || figure->height > HOCUS_SCREEN_HEIGHT ||
        figure->frame_count > HOCUS_FRAMES_MAX) {
        rd_fail(&start, RD_CORRUPT, "it claims %u frames of %ux%u", figure->frame_count,
                figure->width, figure->height);
    }
    return rd_ok(&in);
}

static void draw_group(const canvas *frame, uint32_t position, unsigned mask, rd_reader *pixels) {
    const uint8_t *group = rd_field(pixels, GROUP);
    uint32_t x = position % SCREEN_GROUPS * GROUP;
    uint32_t y = position / SCREEN_GROUPS;
    if (x >= frame->width || y >= frame->height) {
        rd_fail(pixels, RD_CORRUPT, "a frame draws outside its %ux%u pixels", frame->width,
                frame->height);
        return;
    }
    uint8_t *target = frame->corner + y * frame->stride + x;
    for (unsigned i = 0; i < GROUP; i++) {
        target[i] = mask >> i & 1 ? group[i] : target[i];
    }
}

static void draw_frame(const canvas *frame, rd_reader commands, rd_reader pixels) {
    unsigned mask = 0;
    uint16_t position = 0; /* wraps as in real mode, which is how a move goes backwards */
    while (rd_ok(&commands)) {
        switch (rd_u8(&commands)) {
        case SET_MASK:
            mask = rd_u8(&commands);
            position = 0;
            break;
        case MOVE:
            position = (uint16_t)(position + rd_u16le(&commands));
            break;
        case DRAW:
            draw_group(frame, position++, mask, &pixels);
            break;
        default:
            return;
        }
    }
}

/* Commands and pixels are read in turn, so they are borrowed in one piece. */
static void draw_sheet(const sprite *figure, const rd_reader *member, uint8_t *sheet) {
    size_t commands_size = rd_le16(figure->header + COMMANDS_SIZE_AT);
    size_t size = commands_size + rd_le16(figure->header + PIXELS_SIZE_AT);
    const rd_reader start = rd_at(member, rd_le32(figure->header + DATA_OFFSET_AT));
    rd_reader stored = start;
    rd_source storage;
    rd_reader pixels = rd_over(&start, &storage, rd_borrow(&stored, size), size);
    rd_reader commands = rd_take(&pixels, commands_size);
    canvas frame = {.stride = (size_t)figure->width * figure->frame_count,
                    .width = figure->width,
                    .height = figure->height};
    for (size_t facing = 0; facing < HOCUS_FACINGS; facing++) {
        for (size_t number = 0; number < figure->frame_count; number++) {
            const uint8_t *slot = figure->header + 2 * (facing * HOCUS_FRAMES_MAX + number);
            size_t first_pixel = commands_size + GROUP * (size_t)rd_le16(slot + PIXEL_STARTS_AT);
            frame.corner = sheet + facing * frame.height * frame.stride + number * frame.width;
            draw_frame(&frame, rd_at(&commands, rd_le16(slot + COMMAND_STARTS_AT)),
                       rd_at(&pixels, first_pixel));
        }
    }
}

static bool save_sheet(const sprite *figure, const rd_reader *member, const rd_palette *palette,
                       unsigned number) {
    rd_job *job = member->job;
    rd_picture shape = {.width = figure->width * figure->frame_count,
                        .height = figure->height * HOCUS_FACINGS,
                        .palette = palette,
                        .aspect = ASPECT_320X200};
    uint64_t size = (uint64_t)shape.width * shape.height;
    /* A damaged sheet is never written, so its cost has to be charged here. */
    uint8_t *sheet = size > 0 && rd_spend(job, size) ? rd_allocate(job, size) : NULL;
    if (sheet == NULL) {
        return rd_ok(member);
    }
    draw_sheet(figure, member, sheet);
    if (rd_ok(member)) {
        rd_save_picture(job, shape, sheet, "sprites/%03u.png", number);
    }
    rd_release(job, sheet);
    return rd_ok(member);
}

static void describe_sprite(rd_node record, const sprite *figure, unsigned number) {
    rd_put_number(record, "number", number);
    put_text_field(record, "name", figure->header + NAME_AT, NAME_SIZE);
    rd_put_number(record, "width", figure->width);
    rd_put_number(record, "height", figure->height);
    rd_put_number(record, "frame_count", figure->frame_count);
}

/* The headers end where the first sprite's commands start. */
static unsigned count_sprites(const rd_reader *member) {
    rd_reader in = *member;
    uint32_t end = rd_size(&in) >= HEADER_SIZE ? rd_u32le(&in) : 0;
    if (end == 0 || end % HEADER_SIZE != 0 || end > rd_size(&in)) {
        rd_damage(member, RD_CORRUPT, "the sprites do not start with whole headers");
        return 0;
    }
    return end / HEADER_SIZE;
}

void hocus_save_sprites(rd_job *job, const hocus_game *game, rd_node list) {
    const rd_reader member = hocus_member(game->table, game->sprites);
    rd_palette palette = palette_keyed(&game->palette, 0);
    unsigned count = count_sprites(&member);
    for (unsigned number = 0; number < count && !job->halted; number++) {
        rd_fault fault = {0};
        rd_reader in = rd_attempt(&member, &fault);
        sprite figure;
        if (read_header(rd_at(&in, (uint64_t)number * HEADER_SIZE), &figure) &&
            save_sheet(&figure, &in, &palette, number)) {
            describe_sprite(rd_put_record(list, NULL), &figure, number);
        } else {
            part_settle(&in, "sprite %u", number);
        }
    }
}
