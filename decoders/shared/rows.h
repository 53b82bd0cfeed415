/* From the rows that picture files store to a byte for each pixel or channel. `cpu` is the job's.
 */
#ifndef DECODERS_SHARED_ROWS_H
#define DECODERS_SHARED_ROWS_H

#include <retrodec/plugin.h>

enum { ROW_SPARE = 8 /* bytes behind a row's pixels that may be overwritten */ };

/* Up to 8 lines, `line_size` apart. Line p holds bit p of each pixel, the leftmost in bit 7. */
void row_from_bit_planes(uint8_t *pixels, const uint8_t *lines, size_t line_size, unsigned planes,
                         size_t width, uint32_t cpu);

/* Three or four lines, each of which holds one channel. */
void row_from_channels(uint8_t *pixels, const uint8_t *lines, size_t line_size, unsigned planes,
                       size_t width, uint32_t cpu);

/* Pixels of 1, 2, 4 or 8 bits, the leftmost in a byte's high bits. */
void row_from_packed(uint8_t *pixels, const uint8_t *line, unsigned bits, size_t width,
                     uint32_t cpu);

/* A level of 1 to 8 bits as one of 8. Repeating its bits takes the highest level to 255. */
static inline uint8_t level_widened(unsigned level, unsigned bits) {
    unsigned wide = level << (8 - bits);
    for (unsigned filled = bits; filled < 8; filled *= 2) {
        wide |= wide >> filled;
    }
    return (uint8_t)wide;
}

/* Like rd_bytes, but keeps as much as there is: only what the reader lacks is zeros. */
bool rows_read(rd_reader *in, uint8_t *rows, size_t size);

/* The same at an offset, and what the reader lacks is no fault. */
static inline void rows_read_at(const rd_reader *in, uint64_t offset, uint8_t *rows, size_t size) {
    rd_reader rest = rd_at(in, rd_min(offset, rd_size(in)));
    size_t held = (size_t)rd_min(size, rd_left(&rest));
    rd_bytes(&rest, rows, held);
    memset(rows + held, 0, size - held);
}

/* All the rows of a picture, unless that is far more than its file can hold. So a file that is cut
 * short keeps its size, and a tiny one that claims a huge picture costs little. */
uint32_t rows_worth_writing(uint32_t height, uint64_t most_held, uint64_t row_size);

#endif
