#include "id_files.h"

enum { PLAIN = 18, MASKED = 2, CLEAR = 16 };

static decode_case with_tables(id_graph graph) {
    id_file file = id_graph_file(graph);
    return (decode_case){
        .name = "EGAGRAPH.CK4",
        .bytes = file.data,
        .companions = {{"EGAHEAD.CK4", file.head}, {"EGADICT.CK4", id_dictionary(0)}}};
}

static decode_case with_program(const char *program, size_t width) {
    id_graph graph = id_ega_chunks(PLAIN, MASKED);
    graph.width = width;
    id_file file = id_graph_file(graph);
    return (decode_case){
        .name = "EGAGRAPH.CK4",
        .bytes = file.data,
        .companions = {{program, id_program(joined(file.head, id_dictionary(0)))}}};
}

static decode_case usual(void) {
    return with_tables(id_ega_chunks(PLAIN, MASKED));
}

static decode_case with_chunk(size_t number, buffer chunk) {
    id_graph graph = id_ega_chunks(PLAIN, MASKED);
    id_replace(&graph, number, chunk);
    return with_tables(graph);
}

static void expect_at(const harness_result *result, const char *name, uint32_t x, uint32_t y,
                      uint32_t width, buffer pixels) {
    expect_region(expect_artifact(result, name), x, y, width, (uint32_t)pixels.size / width,
                  pixels.data);
    buffer_free(&pixels);
}

static void expect_art(const harness_result *result) {
    expect_ok(result, "keen-graph");
    expect_at(result, "fonts/000.png", 3, 8, 3, BYTES("\17\20\17\20\17\20"));
    expect_at(result, "pictures/000.png", 0, 0, 32, id_ega_scene());
    expect_no_artifact(result, "pictures/001.png");
    expect_at(result, "masked/000.png", 0, 0, 16, id_ega_sprite(16));
    expect_at(result, "sprites/000.png", 0, 0, 16, id_ega_sprite(16));
    expect_at(result, "tiles8.png", 8, 0, 8, id_ega_tile(8, 1));
    expect_at(result, "tiles8-masked.png", 8, 0, 8, id_ega_sprite(8));
    expect_at(result, "tiles.png", 48, 0, 16, id_ega_tile(16, 3));
    expect_at(result, "tiles.png", 160, 0, 16, filled(CLEAR, 256));
    expect_at(result, "tiles-masked.png", 16, 0, 16, id_ega_sprite(16));
    expect_artifact(result, "chunks/0030.txt");
    expect_bytes(result, "chunks/0032.bin", RD_LITERAL("\1\2\3 demo"));
    expect_facts(result, "info.json",
                 "{'chunk_count': 33, 'font_count': 1, 'picture_count': 2, 'masked_count': 1,"
                 "'tile_count': 18, 'sprites': [{'width': 16, 'height': 16, 'origin': [-2, 2],"
                 "'hitbox': [0, 1, 15, 15]}]}");
}

TEST(graphics_come_out_with_tables_beside_them) {
    expect_art(decode_and_free(usual()));
}

TEST(tables_are_found_in_a_program_of_any_name) {
    expect_art(decode_and_free(with_program("keen4e.exe", 3)));
    expect_art(decode_and_free(with_program("PLAY.EXE", 4)));
    decode_case named = with_program("GAME.BIN", 3);
    named.options = "exe=GAME.BIN";
    expect_art(decode_and_free(named));
}

static decode_case with_head_only(void) {
    decode_case files = usual();
    files.companions[1] = (named_file){"KEEN4.EXE", id_program(files.companions[1].bytes)};
    return files;
}

TEST(a_head_beside_the_data_takes_its_dictionary_from_the_program) {
    expect_art(decode_and_free(with_head_only()));
}

TEST(padding_hides_no_table) {
    expect_padding_ignored(with_program("KEEN4E.EXE", 3));
    decode_case files = usual();
    put_fill(&files.companions[0].bytes, 0x1A, 26);
    expect_art(decode_and_free(files));
}

TEST(a_known_number_of_tiles_says_where_the_masked_ones_start) {
    const harness_result *result = decode_and_free(with_tables(id_ega_chunks(216, 72)));
    expect_facts(result, "info.json", "{'tile_count': 216}");
    expect_at(result, "tiles-masked.png", 17 * 16, 3 * 16, 16, id_ega_sprite(16));
}

static decode_case with_damaged_extra(void) {
    decode_case files = with_tables(id_ega_chunks(216, 72));
    const buffer *head = &files.companions[0].bytes;
    files.bytes.data[rd_le24(head->data + head->size - 6)] = 200;
    return files;
}

TEST(a_damaged_extra_does_not_move_the_tiles) {
    const harness_result *result = decode_and_free(with_damaged_extra());
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "of its 200 bytes");
    expect_facts(result, "info.json", "{'tile_count': 216}");
    expect_artifact(result, "chunks/0298.txt");
}

TEST(the_end_of_graphics_is_known) {
    expect_ends_checked(usual());
}

static id_flaw flaw(unsigned number) {
    decode_case files;
    switch (number) {
    case 0:
        files = with_program("GAME.BIN", 3);
        return (id_flaw){files, STATUS_FAILED, RD_MISSING_COMPANION, "KEEN4E.EXE"};
    case 1:
        files = usual();
        buffer_free(&files.companions[1].bytes);
        files.companions[1].bytes = id_dictionary(1);
        return (id_flaw){files, STATUS_FAILED, RD_MISSING_COMPANION, "another release"};
    case 2:
        files = with_program("KEEN4E.EXE", 3);
        files.options = "exe=NONE.EXE";
        return (id_flaw){files, STATUS_FAILED, RD_BAD_OPTION, "names no file"};
    case 3:
        files = with_program("KEEN4E.EXE", 3);
        files.options = "exe=KEEN4E.EXE";
        files.bytes.size -= 2;
        return (id_flaw){files, STATUS_FAILED, RD_BAD_OPTION, "not the program"};
    case 4:
        files = with_tables(id_ega_chunks(216, 72));
        files.bytes.size -= 2;
        return (id_flaw){files, STATUS_PARTIAL, RD_TRUNCATED, "chunk 300"};
    case 5:
        return (id_flaw){with_chunk(0, BYTES("\4")), STATUS_FAILED, RD_CORRUPT, "is empty"};
    case 6:
        return (id_flaw){with_chunk(0, BYTES("\7\0\7\0")), STATUS_FAILED, RD_CORRUPT, "no chunk"};
    case 7:
        return (id_flaw){with_chunk(1, filled(0, 400)), STATUS_FAILED, RD_CORRUPT, "call for"};
    case 8:
        return (id_flaw){with_chunk(EGA_FONT, BYTES("A")), STATUS_PARTIAL, RD_CORRUPT, "a font"};
    case 9:
        return (id_flaw){with_chunk(EGA_FONT, filled(1, 800)), STATUS_PARTIAL, RD_CORRUPT, "high"};
    case 10:
        files = with_chunk(EGA_FONT, with_le16(filled(9, 800), 0, 9));
        return (id_flaw){files, STATUS_PARTIAL, RD_CORRUPT, "outside its font"};
    case 11:
        return (id_flaw){with_chunk(EGA_SPRITE, BYTES("A")), STATUS_PARTIAL, RD_CORRUPT, "needs"};
    case 12:
        return (id_flaw){with_chunk(EGA_TILES, BYTES("A")), STATUS_PARTIAL, RD_CORRUPT, "a tile"};
    case 13:
        return (id_flaw){with_chunk(1, filled(9, 40)), STATUS_FAILED, RD_UNSUPPORTED, "the order"};
    default:
        return (id_flaw){0};
    }
}

TEST(flaws_of_graphics_are_named) {
    id_expect_flaws(flaw);
}

CORPUS(graph) {
    id_add_case(out, "keen-graph", "program", with_program("KEEN4E.EXE", 3));
    id_add_seed(out, "keen-graph", "renamed", with_program("PLAY.EXE", 4));
    id_add_seed(out, "keen-graph", "mixed", with_head_only());
    id_add_seed(out, "keen-graph", "known", with_tables(id_ega_chunks(216, 72)));
    id_add_seed(out, "keen-graph", "unmasked", with_tables(id_ega_chunks(PLAIN, 0)));
    id_add_seed(out, "keen-graph", "extra", with_damaged_extra());
    id_add_flaws(out, "keen-graph", flaw);
}
