/* Makes a map of any file: each 32-bit word is a cell. Its two sheets leave ids uncovered before,
 * between and after them. */
#include <retrodec/plugin.h>

static void decode(rd_job *job) {
    enum { SIDE = 8, PLANE = 65536 };
    static const uint8_t pixels[SIDE * SIDE * RD_RGB];
    rd_begin_picture(job, (rd_picture){.width = SIDE, .height = SIDE, .pixels = RD_RGB},
                     "tile.png");
    rd_write(job, pixels, sizeof pixels);
    rd_end(job);

    rd_reader in = rd_input(job);
    const rd_tileset sheets[] = {{"tile.png", 3, 1, 1}, {"tile.png", PLANE + 1, 1, 1}};
    rd_map map = {.width = (uint32_t)(rd_size(&in) / sizeof(uint32_t)),
                  .height = 1,
                  .tile_width = SIDE,
                  .tile_height = SIDE,
                  .tileset_count = RD_COUNT(sheets),
                  .tilesets = sheets};
    rd_begin_map(job, map, "map.tmj");
    rd_layer(job, "cells", 0);
    while (rd_more(&in)) {
        uint32_t cell = rd_u32le(&in);
        rd_write(job, &cell, sizeof cell);
    }
    rd_end(job);
}

RD_FORMAT(planes_format, .id = "planes", .description = "cells of 32 bits, for tests",
          .recognition = "only with --format", .artifacts = "map.tmj, tile.png", .decode = decode);
RD_PLUGIN(.name = "planes", RD_FORMATS(&planes_format));
