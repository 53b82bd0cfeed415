/* The portable kernel of tiles, row by row, for those who mirror or colour what they draw. It is
 * quick where the layout is a constant. */
#ifndef DECODERS_SHARED_TILES_ROW_H
#define DECODERS_SHARED_TILES_ROW_H

#include "shared/planes.h"
#include "shared/tiles.h"

__attribute__((always_inline)) static inline size_t tiles_plane_offset(tiles_layout layout,
                                                                       size_t y, size_t plane) {
    if (layout == TILES_SMS) {
        return 4 * y + plane;
    }
    bool is_paired = layout != TILES_NES && (plane | 1) < tiles_bits(layout);
    return is_paired ? 16 * (plane / 2) + 2 * y + plane % 2 : 8 * plane + y;
}

/* A row's pixels, the leftmost in the lowest byte. */
__attribute__((always_inline)) static inline uint64_t tiles_row(tiles_layout layout,
                                                                const uint8_t *tile, size_t y) {
    if (layout == TILES_GBA_8BPP) {
        return rd_le64(tile + 8 * y);
    }
    uint64_t row = 0;
    if (layout == TILES_MEGADRIVE || layout == TILES_GBA) {
        row = rd_le32(tile + 4 * y);
        row = (row | row << 16) & UINT64_C(0x0000FFFF0000FFFF);
        row = (row | row << 8) & UINT64_C(0x00FF00FF00FF00FF);
        row = layout == TILES_GBA ? row | row << 4 : row >> 4 | row << 8;
        return row & UINT64_C(0x0F0F0F0F0F0F0F0F);
    }
#pragma GCC unroll 8
    for (size_t plane = 0; plane < tiles_bits(layout); plane++) {
        row |= spread_bits(tile[tiles_plane_offset(layout, y, plane)]) << plane;
    }
    return row;
}

#endif
