#include "id_files.h"

enum { WIDTH = 20, HEIGHT = 8, CELLS = WIDTH * HEIGHT, TAG = 0xABCD, HEADER_SIZE = 38, SLOT = 2 };

typedef enum packing { RLEW, CARMACK, HUFFMAN } packing;

/* The last plane has the words that need an escape in one packing or another. */
static unsigned value(size_t plane, unsigned cell) {
    static const unsigned awkward[] = {TAG, 0xA701, 0xA802};
    if (plane == 0) {
        return art_level(cell % WIDTH, cell / WIDTH, HEIGHT);
    }
    return plane == 1 ? cell % 7 == 1 : cell < RD_COUNT(awkward) ? awkward[cell] : 0;
}

static buffer runs(size_t plane) {
    buffer out = {0};
    put_le16(&out, (size_t)2 * CELLS);
    for (unsigned cell = 0, count = 0; cell < CELLS; cell += count) {
        for (count = 1; cell + count < CELLS && value(plane, cell + count) == value(plane, cell);) {
            count++;
        }
        if (count > 1 || value(plane, cell) == TAG) {
            put_le16(&out, TAG);
            put_le16(&out, count);
        }
        put_le16(&out, value(plane, cell));
    }
    return out;
}

/* Copies of three words, which are near and far by turns. */
static buffer carmack(buffer words) {
    buffer out = {0};
    unsigned copies = 0;
    for (size_t at = 0; at < words.size;) {
        size_t from = at + 6 <= words.size ? 0 : at;
        while (from < at && memcmp(words.data + from, words.data + at, 6) != 0) {
            from += 2;
        }
        uint8_t high = words.data[at + 1];
        if (from < at && copies++ % 2 == 0) {
            put_le24(&out, 0xA703 | (at - from) / 2 << 16);
        } else if (from < at) {
            put_le32(&out, 0xA803 | from / 2 << 16);
        } else if (high == 0xA7 || high == 0xA8) {
            put_le24(&out, (unsigned)(high << 8 | words.data[at] << 16));
        } else {
            put_bytes(&out, words.data + at, 2);
        }
        at += from < at ? 6 : 2;
    }
    buffer_free(&words);
    return out;
}

static buffer stored_plane(size_t plane, packing kind) {
    buffer words = runs(plane);
    if (kind == RLEW) {
        return words;
    }
    buffer size = with_le16(filled(0, 2), 0, (uint16_t)words.size);
    return joined(size, kind == CARMACK ? carmack(words) : id_packed(words));
}

static void add_level(id_file *file, size_t slot, size_t planes, packing kind) {
    buffer header = filled(0, 18);
    for (size_t plane = 0; plane < planes; plane++) {
        buffer stored = stored_plane(plane, kind);
        set_le32(&header, 4 * plane, file->data.size);
        set_le16(&header, 12 + 2 * plane, stored.size);
        put_and_free(&file->data, stored);
    }
    put_le16(&header, WIDTH);
    put_le16(&header, HEIGHT);
    put_text_field(&header, "Caf\x82", 16, 0);
    header = kind == HUFFMAN ? id_packed(header) : header;
    set_le32(&file->head, 2 + 4 * slot, file->data.size);
    file->head.data[402 + slot] = (uint8_t)header.size;
    put_and_free(&file->data, joined(header, BYTES("!ID!")));
}

/* Slot 0 has three planes, and SLOT has one. */
static decode_case levels(packing kind) {
    id_file file = {.data = BYTES("TED5v1.0"), .head = with_le16(filled(0, 502), 0, TAG)};
    set_le32(&file.head, 2 + 4, UINT32_MAX);
    add_level(&file, 0, 3, kind);
    add_level(&file, SLOT, 1, kind);
    return (decode_case){
        .name = "GAMEMAPS.CK6", .bytes = file.data, .companions = {{"MAPHEAD.CK6", file.head}}};
}

static decode_case dreams(void) {
    decode_case files = levels(HUFFMAN);
    id_file graph = id_graph_file(id_ega_chunks(18, 2));
    buffer tables = joined(joined(files.companions[0].bytes, id_dictionary(0)), graph.head);
    files.name = "KDREAMS.MAP";
    files.companions[0] = (named_file){"KDREAMS.EXE", id_program(tables)};
    files.companions[1] = (named_file){"KDREAMS.EGA", graph.data};
    return files;
}

static decode_case wolf(packing kind) {
    decode_case files = levels(kind);
    files.name = "GAMEMAPS.WL1";
    files.companions[0].name = "MAPHEAD.WL1";
    files.companions[1] = (named_file){"VSWAP.WL1", id_vswap()};
    return files;
}

static void expect_levels(const harness_result *result, const char *compression) {
    expect_ok(result, "ted5-maps");
    expect_facts(result, "info.json",
                 "{'compression': '%s', 'levels': [{'number': 0, 'name': 'Caf\xC3\xA9', "
                 "'width': 20, 'height': 8}, {'number': 2}]}",
                 compression);
    expect_facts(result, "levels/02.tmj", "{'layers': [{'name': 'plane0'}]}");
    const json_t *map = expect_json(result, "levels/00.tmj");
    for (unsigned i = 0; i < 3 * CELLS; i++) {
        unsigned plane = i / CELLS;
        unsigned cell = i % CELLS;
        unsigned stored = value(plane, cell);
        assert_int_equal(
            map_cell(map, rd_print("plane%u", plane).chars, cell % WIDTH, cell / WIDTH),
            plane > 0 && stored == 0 ? 0 : stored + 1 + 65536 * plane);
    }
}

TEST(each_packing_gives_the_same_cells) {
    expect_levels(decode_and_free(levels(RLEW)), "rlew");
    expect_levels(decode_and_free(levels(CARMACK)), "carmack");
    expect_levels(decode_and_free(dreams()), "huffman");
}

TEST(levels_without_their_art_say_what_they_lack) {
    const harness_result *result = decode_and_free(levels(RLEW));
    expect_missing(result, "EGAGRAPH.CK6");
    expect_no_artifact(result, "levels/00.png");
}

static decode_case with_foreign_graphics(void) {
    id_graph graph = id_ega_chunks(18, 2);
    id_replace(&graph, 1, filled(9, 40));
    id_file file = id_graph_file(graph);
    decode_case files = levels(RLEW);
    files.companions[1] = (named_file){"EGAGRAPH.CK6", file.data};
    files.companions[2] = (named_file){"EGAHEAD.CK6", file.head};
    files.companions[3] = (named_file){"EGADICT.CK6", id_dictionary(0)};
    return files;
}

TEST(graphics_in_another_order_give_no_tiles) {
    const harness_result *result = decode_and_free(with_foreign_graphics());
    expect_levels(result, "rlew");
    expect_missing(result, "EGAGRAPH.CK6");
    expect_no_artifact(result, "tiles-masked.png");
}

TEST(masked_tiles_are_drawn_over_plain_ones) {
    buffer back = id_ega_tile(16, value(0, 1));
    buffer front = id_ega_sprite(16);
    for (size_t i = 0; i < back.size; i++) {
        back.data[i] = front.data[i] != 16 ? front.data[i] : back.data[i];
    }
    const harness_result *result = decode_and_free(dreams());
    expect_region(expect_picture(result, "levels/00.png", 16 * WIDTH, 16 * HEIGHT, NULL), 16, 0, 16,
                  16, back.data);
    expect_artifact(result, "tiles-masked.png");
    buffer_free(&back);
    buffer_free(&front);
}

TEST(walls_become_tiles_of_a_quarter_their_size) {
    uint8_t wall[64][64];
    uint8_t tile[16 * 16];
    art_tile((uint8_t *)wall, 64, 64, ART_WATER);
    for (size_t i = 0; i < sizeof tile; i++) {
        tile[i] = wall[i / 16 * 4][i % 16 * 4];
    }
    decode_case files = wolf(CARMACK);
    files.no_render = true;
    const harness_result *result = decode_and_free(files);
    expect_region(expect_picture(result, "tiles.png", 128, 128, NULL), 32, 0, 16, 16, tile);
    expect_no_artifact(result, "levels/00.png");
}

TEST(the_end_of_levels_is_known) {
    expect_padding_ignored(levels(CARMACK));
    expect_tail_unread(levels(CARMACK));
    expect_cuts_survived(levels(CARMACK));
}

static id_flaw flaw(unsigned number) {
    decode_case files = wolf(number < 2 ? CARMACK : RLEW);
    size_t last_header = files.bytes.size - 4 - HEADER_SIZE;
    switch (number) {
    case 0:
        set_le16(&files.bytes, 10, 0xA705);
        return (id_flaw){files, STATUS_PARTIAL, RD_CORRUPT, "level 0: a copy reaches"};
    case 1:
        set_le16(&files.bytes, last_header + 18, WIDTH + 1);
        return (id_flaw){files, STATUS_PARTIAL, RD_CORRUPT, "the size of its level"};
    case 2:
        set_le16(&files.bytes, 12, CELLS + 1);
        return (id_flaw){files, STATUS_PARTIAL, RD_CORRUPT, "a run passes"};
    case 3:
        set_le16(&files.bytes, last_header + 18, 9000);
        return (id_flaw){files, STATUS_PARTIAL, RD_CORRUPT, "9000x8 cells"};
    case 4:
        set_le16(&files.bytes, last_header + 12, 0);
        return (id_flaw){files, STATUS_PARTIAL, RD_CORRUPT, "no plane"};
    case 5:
        files.bytes.size -= 10;
        return (id_flaw){files, STATUS_PARTIAL, RD_TRUNCATED, "level 2"};
    case 6:
        files.bytes.size = 20;
        return (id_flaw){files, STATUS_FAILED, RD_CORRUPT, "no level is where"};
    case 7:
        files.companions[0].name = "MAPHEAD.WL6";
        return (id_flaw){files, STATUS_FAILED, RD_MISSING_COMPANION, "MAPHEAD.WL1"};
    case 8:
        files.companions[1].bytes.size = 5000;
        return (id_flaw){files, STATUS_PARTIAL, RD_TRUNCATED, "its companion VSWAP.WL1"};
    case 9:
        files.companions[1].bytes.data[0] = 0;
        return (id_flaw){files, STATUS_PARTIAL, RD_CORRUPT, "its companion VSWAP.WL1"};
    default:
        return (id_flaw){.files = files};
    }
}

TEST(flaws_of_levels_are_named) {
    id_expect_flaws(flaw);
}

CORPUS(maps) {
    id_add_case(out, "ted5-maps", "dreams", dreams());
    id_add_case(out, "ted5-maps", "wolf", wolf(CARMACK));
    id_add_case(out, "ted5-maps", "bare", levels(RLEW));
    id_add_seed(out, "ted5-maps", "foreign", with_foreign_graphics());
    id_add_flaws(out, "ted5-maps", flaw);
}
