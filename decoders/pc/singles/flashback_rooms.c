/* Flashback's LEVELn.MAP: a table of 64 rooms, each a whole picture in four banks of 16 colours,
 * which it picks from LEVELn.PAL. */
#include "shared/codecs/packbits.h"
#include "shared/names.h"
#include "shared/palette.h"
#include "shared/planes.h"

enum { ROOMS = 64, ROW_SIZE = 6, TABLE_SIZE = ROOMS * ROW_SIZE };
enum { WIDTH = 256, HEIGHT = 224, PIXELS = WIDTH * HEIGHT, PARTS = 4, PART_SIZE = PIXELS / PARTS };
enum { BANKS = 4, BANK_COLORS = 16, BANK_SIZE = 2 * BANK_COLORS, IN_FRONT = 0x80 };

typedef struct room {
    uint32_t offset; /* 0 if the level has no such room */
    uint16_t size;
    bool is_packed;
} room;

/* The offset of a room that is not packed is negated. */
static room parse_row(const uint8_t *row) {
    uint32_t offset = rd_le32(row);
    bool is_packed = offset <= INT32_MAX;
    return (room){is_packed ? offset : 0 - offset, rd_le16(row + 4), is_packed};
}

/* The rooms follow the table and each other. */
static rd_grade probe(const rd_glimpse *file) {
    if (file->head_size <= TABLE_SIZE || !name_ends_with(file->name, ".MAP")) {
        return RD_NO;
    }
    uint32_t end = TABLE_SIZE;
    for (size_t i = 0; i < ROOMS; i++) {
        room next = parse_row(file->head + i * ROW_SIZE);
        if (next.offset != (next.size > 0 ? end : 0)) {
            return RD_NO;
        }
        end += next.size;
    }
    return end > TABLE_SIZE ? RD_BY_STRUCTURE : RD_NO;
}

/* A colour is 0BGR. What hides the hero has the same colours, at indices with the top bit set. */
static void read_bank(rd_reader bank, rd_color *colors) {
    for (size_t i = 0; i < BANK_COLORS; i++) {
        unsigned word = rd_u16be(&bank);
        colors[i] = (rd_color){(uint8_t)((word & 0xF) * 0x11), (uint8_t)((word >> 4 & 0xF) * 0x11),
                               (uint8_t)((word >> 8 & 0xF) * 0x11), UINT8_MAX};
        colors[IN_FRONT + i] = colors[i];
    }
}

/* Packed, a room is four bands of rows; otherwise it is the four planes of unchained VGA. */
static void read_pixels(rd_reader *in, bool is_packed, uint8_t *pixels) {
    if (is_packed) {
        for (size_t i = 0; i < PARTS; i++) {
            rd_reader band = rd_take(in, rd_u16le(in));
            packbits_unpack(&PACKBITS_PLAIN, &band, pixels + i * PART_SIZE, PART_SIZE);
        }
        return;
    }
    const uint8_t *planes = rd_borrow(in, PIXELS);
    if (planes != NULL) {
        merge_byte_planes(pixels, planes, PART_SIZE, PART_SIZE);
    }
}

/* `banks` is NULL without the PAL. */
static void save_room(rd_reader *in, bool is_packed, const rd_reader *banks, unsigned number) {
    rd_palette palette;
    palette_grey(&palette);
    for (size_t i = 0; i < BANKS; i++) {
        uint64_t bank_at = (uint64_t)rd_u8(in) * BANK_SIZE;
        if (banks != NULL) {
            read_bank(rd_at(banks, bank_at), palette.colors + i * BANK_COLORS);
        }
    }
    uint8_t *pixels = rd_allocate(in->job, PIXELS);
    if (pixels != NULL) {
        read_pixels(in, is_packed, pixels);
    }
    if (rd_report(in)) {
        rd_picture shape = {.width = WIDTH, .height = HEIGHT, .palette = &palette};
        rd_save_picture(in->job, shape, pixels, "rooms/%02u.png", number);
    }
    rd_release(in->job, pixels);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t table[TABLE_SIZE];
    rd_bytes(&in, table, sizeof table);
    rd_text name = name_with_extension(job, "PAL");
    rd_reader banks;
    bool has_colors = rd_companion(job, &banks, "%s", name.chars);
    if (!has_colors) {
        rd_missing(job, name.chars, "the colours: greys stand in");
    }
    for (unsigned i = 0; i < ROOMS && rd_ok(&in); i++) {
        room next = parse_row(table + (size_t)i * ROW_SIZE);
        if (next.offset != 0) {
            rd_fault fault;
            rd_reader attempt = rd_attempt(&in, &fault);
            rd_reader stored = rd_slice(&attempt, next.offset, next.size);
            save_room(&stored, next.is_packed, has_colors ? &banks : NULL, i);
            rd_extent(job, (uint64_t)next.offset + next.size);
        }
    }
    if (has_colors) {
        rd_report(&banks);
    }
}

RD_FORMAT(singles_flashback_rooms_format, .id = "flashback-rooms",
          .description = "Flashback level's rooms",
          .recognition = "the extension .MAP, and a table of 64 rooms that follow each other",
          .artifacts = "rooms/NN.png", .memory = PIXELS, .probe = probe, .decode = decode);
