/* RESOURCE.nnn of SCI0 and SCI1.1. Editors leave old copies in it, so RESOURCE.MAP says which
 * resources count. Each comes out as the patch file that the game would take in its place. */
#include "resource.h"
#include "shared/bits.h"
#include "shared/codecs/dcl.h"
#include "shared/codecs/lzw.h"

#define MAP_NAME "RESOURCE.MAP"

enum {
    CODE_WIDTH = 12,
    NUMBER_BITS = 11,  /* of SCI0: below the type */
    OFFSET_BITS = 26,  /* of SCI0: below the volume */
    SIZES_COUNTED = 4, /* SCI0's stored size includes the two fields behind it */
    OLD_HEADER_SIZE = 8,
    NEW_ROW_SIZE = 5,
    END_OF_TYPES = 0xFF,
};

enum { STORED, LZW, HUFFMAN, FIRST_DCL = 18, LAST_DCL = 20 };

typedef struct resource {
    bool is_old; /* of SCI0 */
    unsigned type, number;
    uint32_t offset;
} resource;

static rd_grade probe(const rd_glimpse *file) {
    bool fits = file->head_size > OLD_HEADER_SIZE && rd_name_matches(file->name, "RESOURCE.###");
    return fits ? RD_BY_GUESS : RD_NO;
}

/* ---- Resources ------------------------------------------------------------------------------ */

/* A node is a value, and how far on its two children are. With no right child, a byte follows. */
static unsigned read_symbol(bit_reader *bits, const uint8_t *nodes, size_t count) {
    for (size_t at = 0; at < count;) {
        unsigned children = nodes[2 * at + 1];
        if (children == 0) {
            return nodes[2 * at];
        }
        bool goes_right = bits_read(bits, 1) != 0;
        unsigned step = goes_right ? children & 0x0F : children >> 4;
        if (step == 0 && goes_right) {
            return bits_read(bits, 8);
        }
        at = step != 0 ? at + step : count;
    }
    return rd_fail(bits->in, RD_CORRUPT, "a Huffman code leads out of its tree");
}

static void unpack_huffman(rd_reader *in, lz_window *window) {
    uint8_t nodes[2 * UINT8_MAX];
    size_t count = rd_u8(in);
    unsigned last = rd_u8(in);
    rd_bytes(in, nodes, 2 * count);
    bit_reader bits = {.in = in};
    lz_cursor out = lz_begin(window);
    while (rd_ok(in) && lz_wants_more(&out)) {
        lz_literal(&out, (uint8_t)read_symbol(&bits, nodes, count));
    }
    lz_end(&out);
    /* SCI01 has the same map, and means another method by this number. */
    if (read_symbol(&bits, nodes, count) != last) {
        rd_fail(in, RD_UNSUPPORTED, "it is damaged, or packed as in SCI01, which is not supported");
    }
}

static void unpack(rd_reader *in, unsigned method, uint32_t size, bool is_old) {
    static const lzw_style style = {.order = LSB_FIRST,
                                    .literal_width = 8,
                                    .most_width = CODE_WIDTH,
                                    .controls = LZW_CLEAR_AND_END};
    lz_target target = {.to = LZ_TO_ARTIFACT, .size = size, .may_be_cut = true};
    lz_window window = lz_open(in->job, target);
    if (method == STORED) {
        lz_write_from(&window, in, size);
    } else if (is_old && method == LZW) {
        lzw_unpack(in, &window, &style);
    } else if (is_old && method == HUFFMAN) {
        unpack_huffman(in, &window);
    } else if (method >= FIRST_DCL && method <= LAST_DCL) {
        dcl_unpack(in, &window);
    } else {
        rd_fail(in, RD_UNSUPPORTED, "the packing method %u is not supported", method);
    }
    lz_close(&window, in);
}

/* Moves to a resource and past the type and number that it repeats. */
static bool enter(rd_reader *in, resource item) {
    rd_seek(in, item.offset);
    bool agrees = item.is_old ? rd_u16le(in) == (item.type << NUMBER_BITS | item.number)
                              : rd_u24le(in) == (item.number << 8 | SCI_PATCH_MARK | item.type);
    return agrees ? rd_ok(in) : rd_fail(in, RD_CORRUPT, "it is not where " MAP_NAME " says");
}

static rd_text name_of(resource item) {
    static const char *const old_names[] = {"VIEW",   "PIC",   "SCRIPT", "TEXT",   "SOUND",
                                            "MEMORY", "VOCAB", "FONT",   "CURSOR", "PATCH"};
    static const char *const extensions[] = {"V56", "P56", "SCR", "TEX", "SND", "MEM",
                                             "VOC", "FON", "CUR", "PAT", "BIT", "PAL",
                                             "CDA", "AUD", "SYN", "MSG", "MAP", "HEP"};
    if (item.is_old && item.type < RD_COUNT(old_names)) {
        return rd_print("%s.%03u", old_names[item.type], item.number);
    }
    return item.type < RD_COUNT(extensions) ? rd_print("%u.%s", item.number, extensions[item.type])
                                            : rd_print("%u.T%02u", item.number, item.type);
}

static void save_resource(const rd_reader *file, resource item) {
    rd_text name = name_of(item);
    if (rd_open_member(file->job, (rd_member){.name = name.chars, .name_size = name.length})) {
        rd_fault fault;
        rd_reader in = rd_attempt(file, &fault);
        enter(&in, item);
        uint16_t stored_size = (uint16_t)(rd_u16le(&in) - (item.is_old ? SIZES_COUNTED : 0));
        uint32_t size = rd_u16le(&in);
        unsigned method = rd_u16le(&in);
        rd_reader stored = rd_take(&in, stored_size);
        rd_write(in.job, (const uint8_t[]){(uint8_t)(SCI_PATCH_MARK | item.type), 0}, 2);
        unpack(&stored, method, size, item.is_old);
        rd_close_member(&in);
    }
}

/* ---- The map -------------------------------------------------------------------------------- */

typedef struct resource_map {
    bool is_old;
    unsigned volume;
    rd_reader in;
    unsigned type;  /* of SCI1.1, as is the rest */
    rd_reader rows; /* of that type */
} resource_map;

static bool next_old(resource_map *map, resource *item) {
    uint32_t place;
    do {
        unsigned id = rd_u16le(&map->in);
        place = rd_u32le(&map->in);
        *item = (resource){true, id >> NUMBER_BITS, id % (1U << NUMBER_BITS),
                           place % (1U << OFFSET_BITS)};
    } while (rd_ok(&map->in) && place != UINT32_MAX && place >> OFFSET_BITS != map->volume);
    return rd_ok(&map->in) && place != UINT32_MAX;
}

/* A list of types, each with the start of its rows. These have a number, and an offset in words. */
static bool next_new(resource_map *map, resource *item) {
    while (rd_left(&map->rows) == 0) {
        map->type = rd_u8(&map->in);
        if (map->type == END_OF_TYPES || !rd_ok(&map->in)) {
            return false;
        }
        unsigned start = rd_u16le(&map->in);
        rd_reader next = map->in;
        map->rows = rd_slice(&map->in, start, (uint16_t)((rd_u24le(&next) >> 8) - start));
        if (rd_size(&map->rows) % NEW_ROW_SIZE != 0) {
            return rd_fail(&map->in, RD_UNSUPPORTED, "maps of SCI1 and SCI2 are not supported");
        }
    }
    *item = (resource){.type = map->type % SCI_PATCH_MARK, .number = rd_u16le(&map->rows)};
    item->offset = 2 * rd_u24le(&map->rows);
    return rd_ok(&map->in);
}

static bool next_resource(resource_map *map, resource *item) {
    return map->is_old ? next_old(map, item) : next_new(map, item);
}

/* Whether it starts with a list of types, whose last entry points at its end. */
static bool is_new_map(rd_reader map) {
    rd_fault fault;
    map = rd_attempt(&map, &fault);
    bool has_marks = true;
    for (unsigned i = 0; i < SCI_PATCH_MARK && has_marks; i++) {
        uint32_t type = rd_u24le(&map);
        if ((uint8_t)type == END_OF_TYPES) {
            return i > 0 && type >> 8 <= rd_size(&map);
        }
        has_marks = (type & SCI_PATCH_MARK) != 0;
    }
    return false;
}

static bool open_map(rd_job *job, resource_map *map) {
    rd_reader file = rd_input(job);
    if (!rd_find(job, &map->in, (rd_search){.name = MAP_NAME, .flags = RD_BESIDE})) {
        return rd_fail(&file, RD_MISSING_COMPANION, MAP_NAME " is not beside it");
    }
    map->is_old = !is_new_map(map->in);
    map->volume = sierra_volume_number(rd_name(job));
    return true;
}

static bool confirm(rd_job *job) {
    rd_reader file = rd_input(job);
    resource_map map = {0};
    resource first;
    return open_map(job, &map) && next_resource(&map, &first) && enter(&file, first);
}

static void decode(rd_job *job) {
    rd_reader file = rd_input(job);
    resource_map map = {0};
    if (!open_map(job, &map)) {
        return;
    }
    for (resource item; next_resource(&map, &item);) {
        save_resource(&file, item);
    }
    rd_report(&map.in);
}

RD_FORMAT(
    sierra_sci_volume_format, .id = "sci-volume", .flags = RD_HAS_MEMBERS,
    .description = "Sierra SCI0 or SCI1.1 volume",
    .recognition = "a file named RESOURCE.nnn, in which RESOURCE.MAP finds its first resource",
    .artifacts = "files/NAME", .memory = LZ_MEMORY + LZW_MEMORY(CODE_WIDTH), .probe = probe,
    .confirm = confirm, .decode = decode);
