#include "encoders/music/played.h"

#include <retrodec/bytes.h>

#include "support/variants.h"

/* ProTracker's, from middle C up. Every chip's pitch follows from them. */
static const unsigned periods[] = {428, 404, 381, 360, 339, 320, 302, 285, 269, 254, 240, 226, 214};

enum { MOD_SAMPLES = 31, MOD_SAMPLE_HEADER = 30, MOD_NAME = 22, MOD_TITLE = 20, MOD_ORDERS = 128 };
enum { MOD_ROWS = 64, MOD_CELL = 4, WAVE = 32, WAVES = 256, FULL_VOLUME = 64 };

static void put_mod_cell(buffer *file, const char *tune, unsigned row, unsigned octaves_down) {
    char letter = tune[row / 2];
    bool is_struck = row % 2 == 0 && letter != '.';
    put_be16(file, is_struck ? periods[letter - 'a'] << octaves_down : 0);
    put_be16(file, is_struck ? 1 << 12 : 0); /* the first sample, and no effect */
}

/* A triangle wave that dies away. */
static void put_pluck(buffer *file) {
    for (int i = 0; i < WAVE * WAVES; i++) {
        int phase = i % WAVE;
        int level = (phase < WAVE / 2 ? phase : WAVE - phase) * 14 - 112;
        put_u8(file, (uint8_t)(level * (WAVES - i / WAVE) / WAVES));
    }
}

buffer music_make_mod(const char *title, const char *melody, const char *bass) {
    buffer file = {0};
    put_text_field(&file, title, MOD_TITLE + MOD_NAME, 0);
    put_be16(&file, WAVE * WAVES / 2);
    put_be16(&file, FULL_VOLUME);
    put_be32(&file, 1); /* no loop */
    put_fill(&file, 0, (MOD_SAMPLES - 1) * MOD_SAMPLE_HEADER);
    put_u8(&file, 1); /* of the orders */
    put_fill(&file, 0, 1 + MOD_ORDERS);
    put_bytes(&file, RD_LITERAL("M.K."));
    for (unsigned row = 0; row < MOD_ROWS; row++) {
        put_mod_cell(&file, melody, row, 0);
        put_mod_cell(&file, bass, row, 1);
        put_fill(&file, 0, 2 * MOD_CELL);
    }
    put_pluck(&file);
    return file;
}

static void put_register(buffer *out, unsigned number, unsigned value, size_t delay) {
    put_u8(out, (uint8_t)number);
    put_u8(out, (uint8_t)value);
    put_le16(out, (uint16_t)delay);
}

buffer music_make_imf(const char *tune) {
    enum { PITCH = 0xA0, KEY = 0xB0, KEY_ON = 0x20, OCTAVE_4 = 4 << 2, MIDDLE_C = 345, STEP = 140 };
    static const uint8_t organ[][2] = {{0x20, 0x21}, {0x23, 0x21}, {0x40, 0x18}, {0x43, 0x00},
                                       {0x60, 0xF2}, {0x63, 0xF2}, {0x80, 0x47}, {0x83, 0x47}};
    buffer records = {0};
    for (size_t i = 0; i < RD_COUNT(organ); i++) {
        put_register(&records, organ[i][0], organ[i][1], 0);
    }
    for (size_t length = 0; *tune != '\0'; tune += length) {
        length = 1 + strspn(tune + 1, ".");
        unsigned pitch = MIDDLE_C * periods[0] / periods[*tune - 'a'];
        put_register(&records, PITCH, pitch, 0);
        put_register(&records, KEY, KEY_ON | OCTAVE_4 | pitch >> 8, length * STEP - 1);
        put_register(&records, KEY, OCTAVE_4 | pitch >> 8, 1);
    }
    put_register(&records, 0, 0, 0);
    buffer file = {0};
    put_le16(&file, (uint16_t)records.size);
    return joined(file, records);
}

buffer music_make_vgm(const char *tune) {
    enum { HEADER = 0x40, CLOCK = 3579545, STEP = 44100 / 4, WRITE = 0x50, WAIT = 0x61 };
    enum { TONE = 0x80 };
    buffer data = BYTES("\x50\x92"); /* the first voice, loud */
    for (const char *letter = tune; *letter != '\0'; letter++) {
        if (*letter != '.') {
            unsigned period = periods[*letter - 'a'];
            const uint8_t writes[] = {WRITE, TONE | (period & 0xF), WRITE, (uint8_t)(period >> 4)};
            put_bytes(&data, writes, sizeof writes);
        }
        put_u8(&data, WAIT);
        put_le16(&data, STEP);
    }
    put_bytes(&data, RD_LITERAL("\x50\x9F\x66")); /* silence, and the end */
    buffer file = BYTES("Vgm ");
    put_le32(&file, (uint32_t)(HEADER + data.size - file.size));
    put_le32(&file, 0x101); /* the version */
    put_le32(&file, CLOCK);
    put_fill(&file, 0, 2 * sizeof(uint32_t)); /* no FM chip, and no tags */
    put_le32(&file, (uint32_t)strlen(tune) * STEP);
    put_until(&file, 0, HEADER);
    return joined(file, data);
}
