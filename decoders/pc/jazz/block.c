#include "jazz/block.h"

#include "shared/palette.h"

enum { SIZE_FIELD = 2 };

/* The next block's tokens, which stay to be consumed, and how much is at hand behind them. */
static rd_span borrow_tokens(rd_reader *in, size_t *spare) {
    size_t size = rd_u16le(in);
    rd_need(in, size);
    rd_span window = rd_window(in, size);
    rd_span tokens = {window.data, (size_t)rd_min(size, window.size)};
    *spare = window.size - tokens.size;
    return tokens;
}

bool jazz_fail_block(const rd_reader *in, jazz_stop stop, size_t left) {
    if (stop == JAZZ_ENDED) {
        return rd_fail(in, RD_CORRUPT, "a packed block ends with %u of its bytes unused",
                       (unsigned)left);
    }
    return rd_fail(in, RD_CORRUPT, "a packed block does not end within its stated size");
}

/* The game's own tools always close a block with the end token. Tokens that fill both the stated
 * size and the expected length leave no doubt without it, so it is not insisted on. */
bool jazz_read_block_into(rd_reader *in, uint8_t *out, size_t length, size_t room) {
    size_t spare = 0;
    rd_span tokens = borrow_tokens(in, &spare);
    jazz_progress done = jazz_unpack(tokens, spare, out, room);
    rd_consume(in, done.used);
    if (done.stop == JAZZ_FULL || done.produced > length) {
        return rd_fail(in, RD_CORRUPT, "a packed block holds more than the expected %u bytes",
                       (unsigned)length);
    }
    if (done.used < tokens.size) {
        return jazz_fail_block(in, done.stop, tokens.size - done.used);
    }
    if (done.produced < length) {
        return rd_fail(in, RD_CORRUPT, "a packed block holds %u bytes instead of %u",
                       (unsigned)done.produced, (unsigned)length);
    }
    return rd_ok(in);
}

bool jazz_read_block(rd_reader *in, void *out, size_t length) {
    return jazz_read_block_into(in, out, length, length);
}

size_t jazz_block_length(const rd_reader *in) {
    rd_reader ahead = *in;
    size_t spare = 0;
    rd_span tokens = borrow_tokens(&ahead, &spare);
    jazz_progress done = jazz_measure(tokens, JAZZ_BLOCK_MAX);
    rd_consume(&ahead, done.used);
    if (done.used < tokens.size) {
        jazz_fail_block(&ahead, done.stop, tokens.size - done.used);
    }
    return rd_ok(in) ? done.produced : 0;
}

bool jazz_read_palette(rd_reader *in, rd_palette *palette) {
    uint8_t levels[PALETTE_BYTES];
    if (!jazz_read_block(in, levels, sizeof levels)) {
        return false;
    }
    palette_from_vga(palette, levels, PALETTE_COLORS);
    return true;
}

bool jazz_head_has_block(const rd_glimpse *file, size_t *offset, size_t length) {
    size_t start = *offset + SIZE_FIELD;
    if (start > file->head_size) {
        return false;
    }
    rd_span tokens = {file->head + start, rd_le16(file->head + *offset)};
    if (tokens.size > file->head_size - start) {
        return false;
    }
    jazz_progress done = jazz_measure(tokens, length);
    *offset = start + tokens.size;
    return done.used == tokens.size && done.produced == length;
}

bool jazz_head_has_cut_block(const rd_glimpse *file, size_t offset, size_t length) {
    size_t start = offset + SIZE_FIELD;
    if (start >= file->head_size || start + rd_le16(file->head + offset) <= file->size) {
        return false;
    }
    rd_span tokens = {file->head + start, file->head_size - start};
    return jazz_measure(tokens, length).stop == JAZZ_STARVED;
}
