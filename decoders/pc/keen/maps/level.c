#include "keen/maps/level.h"

#include "keen/rlew.h"
#include "keen/tables/chunks.h"
#include "shared/lz.h"

enum {
    SIZES_AT = 4 * TED5_PLANES, /* in a header, behind the planes' offsets */
    WIDTH_AT = SIZES_AT + 2 * TED5_PLANES,
    HEIGHT_AT = WIDTH_AT + 2,
    NAME_AT = HEIGHT_AT + 2,
    HEADER_SIZE = NAME_AT + TED5_NAME_SIZE,
    NEAR_COPY = 0xA7,
    FAR_COPY = 0xA8
};

static uint32_t level_offset(const keen_map_head *head, size_t slot) {
    return rd_le32(head->bytes + 2 + 4 * slot);
}

bool keen_has_level(const keen_map_head *head, uint32_t slot) {
    return level_offset(head, slot) != 0 && level_offset(head, slot) != KEEN_ABSENT;
}

/* Carmack's packing: words, of which two high bytes start a copy of as many words as the low byte
 * says. A copy of none stands for a word with that high byte. */
static void unpack_carmack(rd_reader *in, uint8_t *bytes, size_t size) {
    size_t words = size / 2;
    for (size_t done = 0; done < words && rd_ok(in);) {
        const uint8_t *word = rd_field(in, 2);
        uint8_t count = word[0];
        uint8_t high = word[1];
        bool is_copy = high == NEAR_COPY || high == FAR_COPY;
        if (!is_copy || count == 0) {
            bytes[2 * done] = is_copy ? rd_u8(in) : count;
            bytes[2 * done++ + 1] = high;
            continue;
        }
        size_t from = high == NEAR_COPY ? done - rd_u8(in) : rd_u16le(in);
        if (from >= done || count > words - done) {
            rd_fail(in, RD_CORRUPT, "a copy reaches outside its plane");
            return;
        }
        lz_copy(bytes + 2 * done, 2 * (done - from), (size_t)2 * count);
        done += count;
    }
}

static void unpack_huffman(rd_reader *in, const keen_map_head *head, uint8_t *bytes, size_t size) {
    rd_span packed = {.size = (size_t)rd_left(in)};
    packed.data = rd_borrow(in, packed.size);
    if (packed.data != NULL && keen_unpack(&head->dictionary, packed, bytes, size) < size) {
        rd_fail(in, RD_CORRUPT, "its packed bits end early");
    }
}

static void read_runs(rd_reader *in, const keen_map_head *head, uint16_t *cells, size_t count) {
    if (rd_u16le(in) != 2 * count) {
        rd_fail(in, RD_CORRUPT, "a plane does not have the size of its level");
    }
    keen_read_rlew(in, rd_le16(head->bytes), cells, count);
}

/* Bare runs start with the plane's size. Wrapped ones start with their own, which may happen to be
 * the same, but then the plane's follows. */
static bool is_bare(rd_reader stored, size_t plane_size) {
    uint16_t first = rd_u16le(&stored);
    return first == plane_size && rd_u16le(&stored) != plane_size;
}

static void read_plane(rd_reader *stored, const keen_map_head *head, keen_level *level,
                       uint16_t *cells) {
    size_t count = (size_t)level->width * level->height;
    if (!head->has_dictionary && is_bare(*stored, 2 * count)) {
        level->compression = "rlew";
        read_runs(stored, head, cells, count);
        return;
    }
    size_t size = rd_u16le(stored);
    if (head->has_dictionary) {
        level->compression = "huffman";
        unpack_huffman(stored, head, level->runs, size);
    } else {
        level->compression = "carmack";
        unpack_carmack(stored, level->runs, size);
    }
    rd_source storage;
    rd_reader runs = rd_over(stored, &storage, level->runs, size);
    read_runs(&runs, head, cells, count);
}

static bool read_header(rd_reader *in, const keen_map_head *head, uint32_t slot,
                        uint8_t header[HEADER_SIZE]) {
    if (!head->has_dictionary) {
        return rd_bytes(in, header, HEADER_SIZE);
    }
    rd_reader packed = rd_take(in, head->bytes[TED5_HEAD_SIZE + slot]);
    unpack_huffman(&packed, head, header, HEADER_SIZE);
    return rd_ok(in);
}

bool keen_read_level(const rd_reader *file, const keen_map_head *head, uint32_t slot,
                     keen_level *level) {
    uint8_t header[HEADER_SIZE] = {0};
    rd_reader in = rd_at(file, level_offset(head, slot));
    if (!read_header(&in, head, slot, header)) {
        return false;
    }
    level->width = rd_le16(header + WIDTH_AT);
    level->height = rd_le16(header + HEIGHT_AT);
    uint32_t cells = level->width * level->height;
    if (cells == 0 || cells > TED5_CELLS_MAX) {
        return rd_fail(&in, RD_CORRUPT, "it claims %ux%u cells", level->width, level->height);
    }
    memcpy(level->name, header + NAME_AT, TED5_NAME_SIZE);
    level->end = rd_tell(&in);
    level->compression = NULL;
    for (size_t plane = 0; plane < TED5_PLANES && rd_ok(&in); plane++) {
        uint64_t offset = rd_le32(header + 4 * plane);
        uint16_t size = rd_le16(header + SIZES_AT + 2 * plane);
        level->has_plane[plane] = size > 0;
        if (size > 0) {
            rd_reader stored = rd_slice(file, offset, size);
            read_plane(&stored, head, level, level->planes[plane]);
            level->end = rd_max(level->end, offset + size);
        }
    }
    rd_seek(&in, level->end);
    while (rd_accept(&in, RD_LITERAL(KEEN_MARK))) {
        level->end = rd_tell(&in);
    }
    return level->compression != NULL ? rd_ok(&in) : rd_fail(&in, RD_CORRUPT, "it has no plane");
}
