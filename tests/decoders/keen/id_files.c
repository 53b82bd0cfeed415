#include "id_files.h"

#include "support/layouts.h"

enum { BYTE_VALUES = 256, NODES = 255, ROOT = BYTE_VALUES + NODES - 1, CLEAR = 16 };

typedef struct tree {
    uint16_t branches[2 * NODES];
    uint16_t branch_to[ROOT]; /* the inverse */
} tree;

static uint16_t take_lightest(uint32_t *weights, size_t count, uint32_t *sum) {
    size_t best = 0;
    for (size_t i = 1; i < count; i++) {
        best = weights[i] < weights[best] ? i : best;
    }
    *sum += weights[best];
    weights[best] = UINT32_MAX;
    return (uint16_t)best;
}

/* Its codes have from 2 bits to more than the decoder looks up at once. */
static tree grow_tree(unsigned number) {
    tree grown;
    uint32_t weights[ROOT + 1] = {[0] = 4000};
    for (unsigned i = 1; i < BYTE_VALUES; i++) {
        weights[i] = 1 + (i + number) % 16 * (i % 7);
    }
    weights[number] = 4000;
    for (unsigned branch = 0; branch < 2 * NODES; branch++) {
        size_t node = BYTE_VALUES + branch / 2U;
        grown.branches[branch] = take_lightest(weights, node, &weights[node]);
        grown.branch_to[grown.branches[branch]] = (uint16_t)branch;
    }
    return grown;
}

buffer id_dictionary(unsigned number) {
    tree grown = grow_tree(number);
    buffer out = {0};
    for (size_t i = 0; i < RD_COUNT(grown.branches); i++) {
        put_le16(&out, grown.branches[i]);
    }
    return out;
}

buffer id_packed(buffer bytes) {
    tree grown = grow_tree(0);
    buffer out = {0};
    size_t position = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        uint8_t path[NODES];
        size_t depth = 0;
        for (unsigned at = bytes.data[i]; at != ROOT; at = BYTE_VALUES + grown.branch_to[at] / 2U) {
            path[depth++] = grown.branch_to[at] % 2;
        }
        for (; depth > 0; position++) {
            put_until(&out, 0, position / 8 + 1);
            out.data[position / 8] |= (uint8_t)(path[--depth] << position % 8);
        }
    }
    buffer_free(&bytes);
    return out;
}

buffer id_sized(buffer bytes) {
    buffer out = {0};
    put_le32(&out, bytes.size);
    return joined(out, id_packed(bytes));
}

static void put_entry(id_file *file, uint64_t offset) {
    (file->width == 3 ? put_le24 : put_le32)(&file->head, offset);
}

void id_add_chunk(id_file *file, buffer chunk) {
    put_entry(file, file->data.size);
    put_and_free(&file->data, chunk);
}

void id_add_absent(id_file *file, size_t count) {
    put_fill(&file->head, 0xFF, count * file->width);
}

id_file id_finished(id_file file) {
    put_entry(&file, file.data.size);
    return file;
}

buffer id_program(buffer tables) {
    buffer out = followed_by(BYTES("MZ"), 0x90, 61);
    put_and_free(&out, id_dictionary(1));
    put_text(&out, "\xCD\xAB is no head");
    return followed_by(joined(out, tables), 0x90, 8);
}

static buffer in_ega_colors(buffer pixels, int key) {
    for (size_t i = 0; i < pixels.size; i++) {
        pixels.data[i] = pixels.data[i] == key ? CLEAR : pixels.data[i] % 16;
    }
    return pixels;
}

buffer id_ega_scene(void) {
    return in_ega_colors(art_scene_bytes(32, 20, 0), -1);
}

buffer id_ega_sprite(unsigned side) {
    return in_ega_colors(art_sprite_bytes(side, side, 0, 255), 255);
}

buffer id_ega_tile(unsigned side, unsigned number) {
    buffer pixels = filled(0, (size_t)side * side);
    art_tile(pixels.data, side, side, number);
    return in_ega_colors(pixels, -1);
}

static buffer bit_planes(buffer pixels, bool is_masked) {
    buffer out = {0};
    if (is_masked) {
        put_bit_plane(&out, pixels.data, pixels.size, 4); /* that of CLEAR */
    }
    put_bit_planes(&out, pixels.data, pixels.size, 4);
    buffer_free(&pixels);
    return out;
}

static buffer byte_planes(buffer pixels) {
    buffer out = {0};
    put_byte_planes(&out, pixels.data, pixels.size);
    buffer_free(&pixels);
    return out;
}

/* Two pixels high, with the one glyph 'A', which is three wide. */
static buffer font(buffer glyph) {
    enum { WIDTHS_AT = 2 + 2 * 256, HEADER_SIZE = WIDTHS_AT + 256 };
    buffer out = with_le16(filled(0, HEADER_SIZE), 0, 2);
    out = with_byte(with_le16(out, 2 + 2 * 'A', HEADER_SIZE), WIDTHS_AT + 'A', 3);
    return joined(out, glyph);
}

static void add(id_graph *graph, buffer chunk) {
    graph->chunks[graph->count++] = chunk;
}

static void add_extras(id_graph *graph) {
    graph->first_extra = graph->count;
    add(graph, joined(art_story(), BYTES("\t\x1A")));
    add(graph, (buffer){0});
    add(graph, BYTES("\1\2\3 demo"));
}

id_graph id_ega_chunks(size_t plain, size_t masked) {
    id_graph graph = {.width = 3};
    add(&graph, BYTES("\4\0\24\0\0\0\0\0"));
    add(&graph, BYTES("\2\0\20\0"));
    add(&graph, BYTES("\2\0\20\0\xEF\xFF\40\0\0\0\20\0\xF0\0\xFF\0\1\0"));
    add(&graph, font(BYTES("\xA0\x40")));
    add(&graph, bit_planes(id_ega_scene(), false));
    add(&graph, (buffer){0});
    add(&graph, bit_planes(id_ega_sprite(16), true));
    add(&graph, bit_planes(id_ega_sprite(16), true));
    graph.first_unsized = graph.count;
    add(&graph, joined(bit_planes(id_ega_tile(8, 0), false), bit_planes(id_ega_tile(8, 1), false)));
    add(&graph, joined(bit_planes(id_ega_sprite(8), true), bit_planes(id_ega_sprite(8), true)));
    for (unsigned i = 0; i < plain; i++) {
        add(&graph, i < ART_TILE_KINDS ? bit_planes(id_ega_tile(16, i), false) : (buffer){0});
    }
    for (size_t i = 1; i <= masked; i++) {
        add(&graph, i == masked ? bit_planes(id_ega_sprite(16), true) : (buffer){0});
    }
    add_extras(&graph);
    return graph;
}

id_graph id_vga_chunks(void) {
    id_graph graph = {.width = 3};
    add(&graph, BYTES("\40\0\24\0"));
    add(&graph, font(BYTES("\7\0\7\0\7\0")));
    add(&graph, byte_planes(art_scene_bytes(32, 20, 0)));
    graph.first_unsized = graph.count;
    add(&graph, joined(byte_planes(id_ega_tile(8, 0)), byte_planes(id_ega_tile(8, 1))));
    add_extras(&graph);
    return graph;
}

void id_replace(id_graph *graph, size_t number, buffer chunk) {
    buffer_free(&graph->chunks[number]);
    graph->chunks[number] = chunk;
}

id_file id_graph_file(id_graph graph) {
    id_file file = {.width = graph.width};
    for (size_t i = 0; i < graph.count; i++) {
        bool is_sized = i < graph.first_unsized || i >= graph.first_extra;
        if (graph.chunks[i].size == 0) {
            id_add_absent(&file, 1);
        } else {
            id_add_chunk(&file, (is_sized ? id_sized : id_packed)(graph.chunks[i]));
        }
        if (i + 1 == graph.first_unsized) {
            put_text(&file.data, "!ID!");
        }
    }
    return id_finished(file);
}

buffer id_wolf_palette(void) {
    return joined(cut_by(art_palette_bytes(), 3), BYTES("\x26\0\x22"));
}

enum { SIDE = 64 };

static buffer wall(unsigned number) {
    uint8_t pixels[SIDE][SIDE];
    art_tile((uint8_t *)pixels, SIDE, SIDE, number);
    buffer out = {0};
    put_by_columns(&out, (const uint8_t *)pixels, SIDE, SIDE);
    return out;
}

/* Our creature of 16x16 at (24, 48). So low a run has a base below 0, which wraps around. */
static buffer sprite(void) {
    enum { SIZE = 16, LEFT = 24, TOP = 48, PIXELS_AT = 4 + 2 * SIZE };
    uint8_t pixels[SIZE][SIZE];
    art_sprite((uint8_t *)pixels, SIZE, SIZE, 0, 255);
    buffer out = with_le16(with_le16(filled(0, PIXELS_AT), 0, LEFT), 2, LEFT + SIZE - 1);
    put_by_columns(&out, (const uint8_t *)pixels, SIZE, SIZE);
    for (size_t x = 0; x < SIZE; x++) {
        set_le16(&out, 4 + 2 * x, out.size);
        for (size_t top = 0; top < SIZE; top += SIZE / 2) {
            put_le16(&out, 2 * (TOP + top + SIZE / 2));
            put_le16(&out, PIXELS_AT + x * SIZE - TOP);
            put_le16(&out, 2 * (TOP + top));
        }
        put_le16(&out, 0);
    }
    return out;
}

buffer id_vswap(void) {
    enum { FIRST_PART = 512 };
    buffer tune = art_tune_bytes(VSWAP_SOUND_SIZE, 0);
    buffer pages[VSWAP_PAGES] = {
        [0] = wall(ART_BRICK),
        [2] = wall(ART_WATER),
        [VSWAP_SPRITE] = sprite(),
        [6] = copy_of(tune.data, FIRST_PART),
        [7] = copy_of(tune.data + FIRST_PART, VSWAP_SOUND_SIZE - FIRST_PART),
        [9] = with_le16(BYTES("\0\0..\2\0\20\0\1\0\20\0\0\0\0\0"), 2, VSWAP_SOUND_SIZE)};
    buffer_free(&tune);
    buffer out = followed_by(BYTES("\12\0\4\0\6\0"), 0, (size_t)6 * VSWAP_PAGES);
    for (size_t i = 0; i < VSWAP_PAGES; i++) {
        set_le32(&out, 6 + 4 * i, pages[i].size > 0 ? out.size : 0);
        set_le16(&out, 6 + 4 * VSWAP_PAGES + 2 * i, pages[i].size);
        put_and_free(&out, pages[i]);
    }
    return out;
}

static void add_files(corpus *out, corpus_file input, const char *folder, decode_case files) {
    for (const named_file *each = files.companions; each->name != NULL; each++) {
        rd_text path = rd_print("%s/%s", folder, each->name);
        corpus_add(out, (corpus_file){.path = path.chars, .is_seed_only = input.is_seed_only},
                   each->bytes);
    }
    rd_text path = rd_print("%s/%s", folder, files.name);
    input.path = path.chars;
    input.options = files.options;
    corpus_add(out, input, files.bytes);
}

void id_add_case(corpus *out, const char *format, const char *folder, decode_case files) {
    add_files(out, (corpus_file){.format = format}, folder, files);
}

void id_add_seed(corpus *out, const char *format, const char *folder, decode_case files) {
    rd_text path = rd_print("seeds/%s-%s", format, folder);
    add_files(out, (corpus_file){.format = format, .is_seed_only = true}, path.chars, files);
}

void id_add_flaws(corpus *out, const char *format, id_flaw_maker *make) {
    id_flaw flaw = make(0);
    for (unsigned i = 0; flaw.words != NULL; flaw = make(++i)) {
        id_add_seed(out, format, rd_print("%u", i).chars, flaw.files);
    }
    free_case(&flaw.files);
}

void id_expect_flaws(id_flaw_maker *make) {
    id_flaw flaw = make(0);
    for (unsigned i = 0; flaw.words != NULL; flaw = make(++i)) {
        expect_error(decode_and_free(flaw.files), flaw.status, flaw.kind, flaw.words);
    }
    free_case(&flaw.files);
}
