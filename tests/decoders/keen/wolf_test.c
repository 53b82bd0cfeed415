#include "id_files.h"

enum { OFFSETS_AT = 6, SIZES_AT = OFFSETS_AT + 4 * VSWAP_PAGES };

static decode_case vswap(void) {
    return (decode_case){.name = "VSWAP.WL1",
                         .bytes = id_vswap(),
                         .companions = {{"WOLF3D.EXE", id_program(id_wolf_palette())}}};
}

static decode_case vswap_with_palette_file(void) {
    return (decode_case){.name = "PAGES",
                         .bytes = id_vswap(),
                         .options = "palette=ART.PAL",
                         .companions = {{"ART.PAL", art_palette_bytes()}}};
}

static decode_case vgagraph(id_graph graph) {
    id_file file = id_graph_file(graph);
    return (decode_case){
        .name = "VGAGRAPH.WL1",
        .bytes = file.data,
        .companions = {{"VGAHEAD.WL1", file.head}, {"VGADICT.WL1", id_dictionary(0)}}};
}

TEST(walls_sprites_and_sounds_come_out) {
    uint8_t pixels[64 * 64];
    const harness_result *result = decode_and_free(vswap());
    expect_ok(result, "wolf-vswap");
    art_tile(pixels, 64, 64, ART_WATER);
    expect_picture(result, "walls/002.png", 64, 64, pixels);
    art_sprite(pixels, 16, 16, 0, 255);
    expect_region(expect_picture(result, "sprites/000.png", 64, 64, NULL), 24, 48, 16, 16, pixels);
    art_tune(pixels, VSWAP_SOUND_SIZE, 0);
    expect_bytes(result, "sounds/000.wav", pixels, VSWAP_SOUND_SIZE);
    expect_no_artifact(result, "walls/001.png");
    expect_no_artifact(result, "sounds/001.wav");
    expect_artifact(result, "sounds/002.wav");
    expect_facts(result, "info.json",
                 "{'wall_count': 4, 'sprite_count': 2, 'palette_source': 'exe'}");
}

TEST(the_palette_is_the_users_or_else_grey) {
    expect_facts(decode_and_free(vswap_with_palette_file()), "info.json",
                 "{'palette_source': 'file'}");
    const harness_result *result = decode_named("VSWAP.SOD", id_vswap());
    expect_ok(result, "wolf-vswap");
    expect_missing(result, "SPEAR.EXE");
    expect_facts(result, "info.json", "{'palette_source': 'grey'}");
}

TEST(vga_graphics_come_out) {
    const harness_result *result = decode_and_free(vgagraph(id_vga_chunks()));
    buffer scene = art_scene_bytes(32, 20, 0);
    buffer tile = id_ega_tile(8, 1);
    expect_ok(result, "wolf-graph");
    expect_picture(result, "pictures/000.png", 32, 20, scene.data);
    expect_region(expect_picture(result, "tiles8.png", 144, 8, NULL), 8, 0, 8, 8, tile.data);
    expect_region(expect_picture(result, "fonts/000.png", 48, 32, NULL), 3, 8, 3, 2,
                  (const uint8_t *)"\17\20\17\20\17\20");
    expect_artifact(result, "chunks/0004.txt");
    expect_facts(result, "info.json", "{'chunk_count': 7, 'font_count': 1, 'picture_count': 1}");
    buffer_free(&scene);
    buffer_free(&tile);
}

TEST(the_ends_of_wolfensteins_files_are_known) {
    expect_ends_checked(vswap());
    expect_ends_checked(vgagraph(id_vga_chunks()));
}

static id_flaw vswap_flaw(unsigned number) {
    decode_case files = vswap();
    size_t sprite = rd_le32(files.bytes.data + OFFSETS_AT + (size_t)4 * VSWAP_SPRITE);
    size_t run = sprite + rd_le16(files.bytes.data + sprite + 4);
    switch (number) {
    case 0:
        set_le16(&files.bytes, sprite + 2, 64);
        return (id_flaw){files, STATUS_PARTIAL, RD_CORRUPT, "sprite 0: its columns"};
    case 1:
        set_le16(&files.bytes, sprite + 4, 60000);
        return (id_flaw){files, STATUS_PARTIAL, RD_CORRUPT, "column 24"};
    case 2:
    case 3:
        set_le16(&files.bytes, number == 2 ? run : run + 2, 9000);
        return (id_flaw){files, STATUS_PARTIAL, RD_CORRUPT, "column 24"};
    case 4:
        set_le16(&files.bytes, SIZES_AT, 100);
        return (id_flaw){files, STATUS_PARTIAL, RD_UNSUPPORTED, "wall 0"};
    case 5:
        set_le16(&files.bytes, files.bytes.size - 8, 50);
        return (id_flaw){files, STATUS_PARTIAL, RD_CORRUPT, "sound 2: it runs past"};
    case 6:
        files.bytes.size = 20;
        return (id_flaw){files, STATUS_FAILED, RD_TRUNCATED, "ends"};
    default:
        return (id_flaw){.files = files};
    }
}

static id_flaw graph_flaw(unsigned number) {
    id_graph graph = id_vga_chunks();
    switch (number) {
    case 0:
        id_replace(&graph, 0, BYTES("\12\0\100\0"));
        return (id_flaw){vgagraph(graph), STATUS_PARTIAL, RD_CORRUPT, "four planes"};
    case 1:
        put_fill(&graph.chunks[0], 0, 40);
        return (id_flaw){vgagraph(graph), STATUS_FAILED, RD_CORRUPT, "calls for 13 chunks"};
    default:
        return (id_flaw){.files = vgagraph(graph)};
    }
}

TEST(flaws_of_wolfensteins_files_are_named) {
    id_expect_flaws(vswap_flaw);
    id_expect_flaws(graph_flaw);
}

CORPUS(wolf) {
    id_add_case(out, "wolf-vswap", "wolf", vswap());
    id_add_case(out, "wolf-graph", "wolf", vgagraph(id_vga_chunks()));
    id_add_seed(out, "wolf-vswap", "palette", vswap_with_palette_file());
    id_add_flaws(out, "wolf-vswap", vswap_flaw);
    id_add_flaws(out, "wolf-graph", graph_flaw);
}
