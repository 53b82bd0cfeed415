/* A file of nothing but tiles, as the tools of homebrew authors write it. */
#include "shared/names.h"
#include "shared/tiles.h"

enum { FILE_SIZE_MAX = 512 * 1024, CHR_UNIT = 512, NEIGHBOUR_PAIRS = 2 * 7 * TILES_SIDE };

static const rd_option options[] = {
    {.name = "tiles",
     .description = "the layout of the tiles; by default the one that the name implies",
     .type = RD_CHOICE,
     .choices = TILES_CHOICES},
};

static tiles_layout layout_by_name(const char *name) {
    if (name_ends_with(name, ".CHR")) {
        return TILES_NES;
    }
    return name_ends_with(name, ".1BPP") ? TILES_1BPP : TILES_GB;
}

static rd_grade probe(const rd_glimpse *file) {
    if (file->size == 0 || file->size > FILE_SIZE_MAX || file->size % TILES_SIDE != 0) {
        return RD_NO;
    }
    tiles_layout layout = layout_by_name(file->name);
    bool is_named = layout != TILES_GB || name_ends_with(file->name, ".2BPP");
    size_t unit = layout == TILES_NES ? CHR_UNIT : tiles_size(layout);
    return is_named && file->size % unit == 0 ? RD_BY_NAME : RD_NO;
}

static unsigned count_equal_neighbours(const uint8_t pixels[TILES_PIXELS]) {
    unsigned count = 0;
    for (size_t at = 0; at < TILES_PIXELS; at++) {
        count += at % TILES_SIDE != 0 && pixels[at] == pixels[at - 1];
        count += at >= TILES_SIDE && pixels[at] == pixels[at - TILES_SIDE];
    }
    return count;
}

/* Fonts and games' characters are named .chr too. In art, most pixels are like their neighbours. */
static bool confirm(rd_job *job) {
    if (layout_by_name(rd_name(job)) != TILES_NES) {
        return true;
    }
    rd_reader in = rd_input(job);
    uint64_t equal = 0;
    while (rd_more(&in)) {
        uint8_t tile[2 * TILES_SIDE];
        uint8_t pixels[TILES_PIXELS];
        rd_bytes(&in, tile, sizeof tile);
        tiles_draw(pixels, TILES_SIDE, tile, 1, TILES_NES, job->cpu);
        equal += count_equal_neighbours(pixels);
    }
    return 2 * equal >= rd_size(&in) / tiles_size(TILES_NES) * NEIGHBOUR_PAIRS;
}

static void decode(rd_job *job) {
    const rd_value *chosen = &job->options[0];
    tiles_layout layout =
        chosen->given ? (tiles_layout)chosen->number : layout_by_name(rd_name(job));
    rd_reader in = rd_input(job);
    if (rd_size(&in) > FILE_SIZE_MAX) {
        rd_fail(&in, RD_LIMIT, "it has more than 512 KiB; raw-tiles shows any part of it");
    }
    if (!rd_need(&in, 1)) {
        return;
    }
    tiles_save(in, layout, "tiles.png");
    rd_node info = rd_facts(job);
    rd_put_string(info, "tiles", tiles_name(layout));
    rd_put_number(info, "count", (int64_t)rd_groups(rd_size(&in), tiles_size(layout)));
    rd_save_facts(info, "info.json");
}

RD_FORMAT(roms_tile_file_format, .id = "tile-file", .description = "a file of console tiles",
          .recognition = "the name *.1bpp or *.2bpp and whole tiles, or *.chr and smooth ones",
          .artifacts = "tiles.png, info.json", RD_OPTIONS(options), .probe = probe,
          .confirm = confirm, .decode = decode);
