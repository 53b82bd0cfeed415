#include "music/chip_sizes.h"

/* ---- Logs of what a chip was told ----------------------------------------------------------- */

uint64_t music_vgm_size(rd_reader in) {
    enum { REST_SIZE_AT = 4 };
    rd_seek(&in, REST_SIZE_AT);
    return REST_SIZE_AT + (uint64_t)rd_u32le(&in);
}

/* In the first version, the kind of chip takes one byte or four. */
uint64_t music_dro_size(rd_reader in) {
    enum { VERSION_AT = 8, FIRST = 0x10000, SECOND = 2, OLD_SIZE_AT = 16, CODE_COUNT_AT = 25 };
    rd_seek(&in, VERSION_AT);
    uint32_t version = rd_u32le(&in);
    if (version == FIRST) {
        rd_seek(&in, OLD_SIZE_AT);
        uint32_t size = rd_u32le(&in);
        rd_skip(&in, 1);
        rd_accept(&in, RD_LITERAL("\0\0\0"));
        return rd_tell(&in) + size;
    }
    if (version != SECOND) {
        return 0;
    }
    uint64_t pairs = rd_u32le(&in);
    rd_seek(&in, CODE_COUNT_AT);
    rd_skip(&in, rd_u8(&in));
    return rd_tell(&in) + 2 * pairs;
}

uint64_t music_raw_size(rd_reader in) {
    enum { PAIRS_AT = 10, END_MARK = 0xFFFF };
    rd_seek(&in, PAIRS_AT);
    while (rd_ok(&in) && rd_u16le(&in) != END_MARK) {
    }
    return rd_tell(&in);
}

/* ---- Trackers' songs ------------------------------------------------------------------------ */

uint64_t music_amd_size(rd_reader in) {
    enum { LAST_PATTERN_AT = 933, VERSION_AT = 1071, UNPACKED = 0x10 };
    enum { CHANNELS = 9, ROWS = 64, CELL_SIZE = 3, EMPTY_ROWS = 0x80 };
    rd_seek(&in, LAST_PATTERN_AT);
    uint64_t tracks = (rd_u8(&in) + UINT64_C(1)) * CHANNELS;
    rd_seek(&in, VERSION_AT);
    if (rd_u8(&in) == UNPACKED) {
        return rd_tell(&in) + tracks * ROWS * CELL_SIZE;
    }
    rd_skip(&in, tracks * sizeof(uint16_t));
    for (unsigned stored = rd_u16le(&in); stored > 0 && rd_ok(&in); stored--) {
        rd_skip(&in, sizeof(uint16_t)); /* its number */
        for (unsigned row = 0; row < ROWS && rd_ok(&in);) {
            unsigned first = rd_u8(&in);
            rd_skip(&in, first & EMPTY_ROWS ? 0 : CELL_SIZE - 1);
            row += first & EMPTY_ROWS ? first - EMPTY_ROWS : 1;
        }
    }
    return rd_tell(&in);
}

/* Its parts have no sizes, so this gives only the start of the last. */
uint64_t music_d00_size(rd_reader in) {
    enum { POINTERS_AT = 107, POINTERS = 4 };
    rd_seek(&in, POINTERS_AT);
    uint64_t last = 0;
    for (unsigned i = 0; i < POINTERS; i++) {
        last = rd_max(last, rd_u16le(&in));
    }
    return last;
}

static void skip_rol_voice(rd_reader *in) {
    enum { NAME_SIZE = 15, TIMBRE_SIZE = 14, VALUE_SIZE = 6 };
    static const uint8_t event_sizes[] = {TIMBRE_SIZE, VALUE_SIZE, VALUE_SIZE};
    rd_skip(in, NAME_SIZE);
    for (int32_t ticks = rd_u16le(in); ticks > 0 && rd_ok(in); ticks -= rd_u16le(in)) {
        rd_skip(in, sizeof(uint16_t)); /* the note */
    }
    for (size_t i = 0; i < RD_COUNT(event_sizes); i++) {
        rd_skip(in, NAME_SIZE);
        rd_skip(in, (uint64_t)rd_u16le(in) * event_sizes[i]);
    }
}

uint64_t music_rol_size(rd_reader in) {
    enum { TEMPOS_AT = 201, TEMPO_SIZE = 6, VOICES = 11 };
    rd_seek(&in, TEMPOS_AT);
    rd_skip(&in, (uint64_t)rd_u16le(&in) * TEMPO_SIZE);
    for (unsigned voice = 0; voice < VOICES; voice++) {
        skip_rol_voice(&in);
    }
    return rd_tell(&in);
}
