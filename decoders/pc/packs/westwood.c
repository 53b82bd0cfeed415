#include "packs/westwood.h"

#include "shared/lz.h"
#include "shared/names.h"
#include "shared/palette_option.h"

/* The first byte of each kind of command. */
enum { LCW_END = 0x80, LCW_COPY = 0xC0, LCW_FILL = 0xFE, LCW_LONG_COPY = 0xFF };

enum { LCW_COUNT_MASK = 0x3F, LCW_LEAST_COPY = 3 };

/* ---- LCW ------------------------------------------------------------------------------------ */

static size_t lcw_command_size(uint8_t code) {
    if (code < LCW_END) {
        return 2;
    }
    if (code < LCW_COPY) {
        return 1 + (size_t)(code & LCW_COUNT_MASK);
    }
    return code < LCW_FILL ? 3 : code == LCW_FILL ? 4 : 5;
}

static size_t lcw_count(const uint8_t *command) {
    uint8_t code = command[0];
    if (code < LCW_END) {
        return (size_t)(code >> 4) + LCW_LEAST_COPY;
    }
    if (code < LCW_FILL) {
        return (size_t)(code & LCW_COUNT_MASK) + (code < LCW_COPY ? 0 : LCW_LEAST_COPY);
    }
    return rd_le16(command + 1);
}

/* Adds `count` bytes after the `size` that are there. False if it would copy what is not. */
static bool lcw_run(const uint8_t *command, uint8_t *out, size_t size, size_t count) {
    uint8_t code = command[0];
    if (code == LCW_FILL) {
        memset(out + size, command[3], count);
    } else if (code > LCW_END && code < LCW_COPY) {
        memcpy(out + size, command + 1, count);
    } else {
        size_t from = code < LCW_END ? size - (rd_be16(command) & 0xFFFU)
                                     : rd_le16(command + (code == LCW_LONG_COPY ? 3 : 1));
        if (from >= size) {
            return false;
        }
        lz_copy(out + size, size - from, count);
    }
    return true;
}

size_t westwood_unpack(rd_reader *in, uint8_t *out, size_t room) {
    /* Sizes in these formats have 16 bits, so one window holds any valid stream. */
    rd_span packed = rd_window(in, RD_BORROW_MAX);
    const char *fault = NULL;
    size_t used = 0;
    size_t size = 0;
    while (used < packed.size && packed.data[used] != LCW_END) {
        const uint8_t *command = packed.data + used;
        size_t command_size = lcw_command_size(*command);
        if (command_size > packed.size - used) {
            fault = "ends inside a command";
            break;
        }
        /* As in the games, the command that fills the room may ask for more. */
        size_t count = (size_t)rd_min(lcw_count(command), room - size);
        if (size == room || !lcw_run(command, out, size, count)) {
            fault = size == room ? "holds more than it should" : "copies bytes that are not there";
            break;
        }
        used += command_size;
        size += count;
    }
    rd_consume(in, fault == NULL && used < packed.size ? used + 1 : used);
    if (fault != NULL) {
        rd_fail(in, RD_CORRUPT, "the packed data %s", fault);
    }
    rd_spend(in->job, size);
    return size;
}

/* ---- Files ---------------------------------------------------------------------------------- */

void westwood_read_palette(rd_reader *in, bool has_own, rd_palette *palette) {
    if (has_own) {
        uint8_t levels[PALETTE_BYTES];
        rd_bytes(in, levels, sizeof levels);
        palette_from_vga(palette, levels, PALETTE_COLORS);
        return;
    }
    rd_text namesake = name_with_extension(in->job, "PAL");
    const char *names[3] = {namesake.chars};
    size_t count = 1;
    if (rd_name_matches(rd_name(in->job), "INTRO*")) {
        names[count++] = "INTRO.PAL";
    }
    names[count++] = "IBM.PAL";
    palette_choose(in->job, palette, names, count);
}
