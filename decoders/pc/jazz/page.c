#include "jazz/page.h"

#include "jazz/pascal.h"

enum {
    PAGE_MARK = 'P',
    COMMAND_MUSIC = 0x2A,
    COMMAND_TEXT = 0x40,
    COMMAND_END = 0x45,
    COMMAND_STILL = 0x4C,
    COMMAND_NAME_FONT = 0x58,
    COMMAND_MORE_TEXT = 0x5E,
    COMMAND_ANIMATION = 0xA6
};

/* The commands that only steer the player. */
static const struct {
    uint8_t code, operand_size;
} other_commands[] = {
    {0x23, 0}, /* ask yes or no */
    {0x2D, 0}, /* stop the music */
    {0x3E, 0}, /* page control */
    {0x51, 0}, /* the last page */
    {0x3F, 1}, /* transition */
    {0x4A, 1}, /* alignment */
    {0xA7, 1}, /* go on after the animation */
    {0x41, 2}, /* colour */
    {0x46, 2}, /* font */
    {0x5D, 2}, /* time */
    {0x5F, 2}, /* line spacing */
    {0xB1, 2}, /* fade */
    {0xDB, 2}, /* shadow */
    {0x4B, 3}, /* unknown */
    {0xD9, 3}, /* unknown */
    {0x47, 4}, /* text position */
    {0x57, 8}, /* text rectangle */
};

/* Text is made of the slot numbers of a font. */
static const struct {
    uint8_t first;
    const char *characters;
} code_ranges[] = {{1, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789$\xA3"},
                   {67, " "},
                   {101, ",.?-+=!/"},
                   {111, "()@:'\""},
                   {127, " "}};

enum { CODE_PAGE_COUNT = 138, CODE_PAGE_NUMBER = 139, SPELLING_MAX = sizeof "{pages}" };

typedef struct page {
    jazz_item_uses uses;
    uint16_t palette_item;
    rd_node images, text;
    bool has_music, has_animation;
    uint8_t music[UINT8_MAX];
    size_t music_length;
    uint16_t animation_item;
} page;

/* In Latin-1. */
static rd_text spell(uint8_t code) {
    for (size_t i = 0; i < RD_COUNT(code_ranges); i++) {
        size_t place = (size_t)code - code_ranges[i].first;
        if (place < rd_length(code_ranges[i].characters)) {
            return rd_print("%c", code_ranges[i].characters[place]);
        }
    }
    if (code == CODE_PAGE_COUNT || code == CODE_PAGE_NUMBER) {
        return rd_print(code == CODE_PAGE_COUNT ? "{pages}" : "{page}");
    }
    return rd_print("{%u}", code);
}

static void read_text(rd_reader *in, const page *self) {
    char line[UINT8_MAX * SPELLING_MAX];
    size_t length = 0;
    rd_span codes = jazz_read_string(in);
    for (size_t i = 0; i < codes.size; i++) {
        rd_text spelling = spell(codes.data[i]);
        memcpy(line + length, spelling.chars, spelling.length);
        length += spelling.length;
    }
    if (rd_ok(in)) {
        rd_put_text(self->text, NULL, line, length, RD_LATIN1);
    }
}

static void read_music(rd_reader *in, page *self) {
    rd_span name = jazz_read_string(in);
    memcpy(self->music, name.data, name.size);
    self->music_length = name.size;
    self->has_music = rd_ok(in);
}

static uint16_t read_shown_item(rd_reader *in, const page *self, uint16_t speed) {
    rd_reader start = *in;
    uint16_t item = rd_u16le(in);
    if (item >= self->uses.count) {
        rd_fail(&start, RD_CORRUPT, "a page shows item %u, which is not in the file", item);
    } else if (rd_ok(in) && !self->uses.items[item].is_shown) {
        self->uses.items[item] = (jazz_item_use){true, self->palette_item, speed};
    }
    return item;
}

static void read_still(rd_reader *in, const page *self) {
    uint16_t x = rd_u16le(in);
    uint16_t y = rd_u16le(in);
    uint16_t item = read_shown_item(in, self, 0);
    if (rd_ok(in)) {
        rd_node image = rd_put_record(self->images, NULL);
        rd_put_number(image, "x", x);
        rd_put_number(image, "y", y);
        rd_put_number(image, "item", item);
    }
}

static void read_animation(rd_reader *in, page *self) {
    rd_skip(in, sizeof(uint32_t)); /* how often it loops */
    uint16_t speed = rd_u16le(in);
    self->animation_item = read_shown_item(in, self, speed);
    self->has_animation = rd_ok(in);
}

/* False if the command is unknown. */
static bool skip_operands(rd_reader *in, uint8_t code) {
    for (size_t i = 0; i < RD_COUNT(other_commands); i++) {
        if (other_commands[i].code == code) {
            rd_skip(in, other_commands[i].operand_size);
            return true;
        }
    }
    return false;
}

/* False after the last command. */
static bool read_command(rd_reader *in, page *self) {
    rd_reader start = *in;
    uint8_t code = rd_u8(in);
    switch (code) {
    case COMMAND_END:
        return false;
    case COMMAND_TEXT:
    case COMMAND_MORE_TEXT:
        read_text(in, self);
        break;
    case COMMAND_STILL:
        read_still(in, self);
        break;
    case COMMAND_ANIMATION:
        read_animation(in, self);
        break;
    case COMMAND_MUSIC:
        read_music(in, self);
        break;
    case COMMAND_NAME_FONT:
        rd_skip(in, sizeof(uint16_t));
        jazz_read_string(in);
        break;
    default:
        if (!skip_operands(in, code)) {
            rd_fail(&start, RD_CORRUPT, "a page holds the unknown command %02X", code);
        }
    }
    return rd_ok(in);
}

static void put_music_and_animation(rd_node record, const page *self) {
    if (self->has_music) {
        jazz_put_string(record, "music", (rd_span){self->music, self->music_length});
    } else {
        rd_put_null(record, "music");
    }
    if (self->has_animation) {
        rd_put_number(record, "animation", self->animation_item);
    } else {
        rd_put_null(record, "animation");
    }
}

void jazz_read_page(rd_reader *in, rd_node pages, jazz_item_uses uses) {
    rd_reader start = *in;
    if (rd_u8(in) != PAGE_MARK) {
        rd_fail(&start, RD_CORRUPT, "a page does not start with \"P\"");
    }
    rd_skip(in, sizeof(uint16_t)); /* its number */
    page self = {.uses = uses, .palette_item = rd_u16le(in)};
    if (!rd_ok(in)) {
        return;
    }
    rd_node record = rd_put_record(pages, NULL);
    rd_put_number(record, "palette", self.palette_item);
    self.images = rd_put_list(record, "images");
    self.text = rd_put_list(record, "text");
    while (read_command(in, &self)) {
    }
    put_music_and_animation(record, &self);
}
