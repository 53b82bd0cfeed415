#include "encoders/music/psm.h"

#include "support/chunks.h"
#include "support/variants.h"

static void put_levels(buffer *out, const psm_sample *sample) {
    unsigned before = 0;
    for (size_t i = 0; i < sample->levels.size; i++) {
        unsigned level = sample->levels.data[i] ^ (sample->flags & PSM_UNSIGNED ? 0u : 0x80u);
        put_u8(out, sample->flags & PSM_PLAIN ? level : level - before);
        before = level;
    }
}

static void put_lengths(buffer *out, const psm_sample *sample) {
    put_le32(out, sample->levels.size);
    put_le32(out, sample->loop_start);
    put_le32(out, sample->loop_end);
}

/* ---- MASI ----------------------------------------------------------------------------------- */

buffer music_begin_masi(void) {
    return BYTES("PSM \0\0\0\0FILESDFT\x08\0\0\0MAINSONG");
}

void music_put_chunk(buffer *file, const char *tag, buffer body) {
    put_and_free(file, tagged_chunk(tag, body, put_le32));
}

static buffer masi_events(char letter) {
    const uint8_t semitone = (uint8_t)(letter - 'a');
    const uint8_t note[] = {0xC0, 0, (uint8_t)((3 + semitone / 12) << 4 | semitone % 12), 0};
    switch (letter) {
    case '.':
        return (buffer){0};
    case '!':
        return BYTES("\x10\1\4\x80");
    case '@':
        return BYTES("\x10\1\x29\0\x80\0");
    case '>':
        return BYTES("\x10\1\x33\0\x80");
    case 'v':
        return BYTES("\xE0\0\x49\0\x40");
    default:
        return copy_of(note, sizeof note);
    }
}

static buffer masi_pattern(unsigned id, const char *rows) {
    buffer body = BYTES("size");
    put_bytes(&body, rd_print("P%u  ", id).chars, 4);
    put_le16(&body, strlen(rows));
    for (; *rows != '\0'; rows++) {
        buffer events = masi_events(*rows);
        put_le16(&body, 2 + events.size);
        put_and_free(&body, events);
    }
    set_le32(&body, 0, body.size);
    return body;
}

buffer music_masi_song(buffer script) {
    buffer body = BYTES("MAINSONG \1");
    put_u8(&body, PSM_CHANNELS);
    music_put_chunk(&body, "DATE", BYTES("940101"));
    music_put_chunk(&body, "OPLH", script);
    return body;
}

static buffer masi_script(const psm_song *song) {
    buffer script = {0};
    put_le16(&script, strlen(song->orders) + 5);
    put_bytes(&script, RD_LITERAL("\x0C\0\xFF\0\0\1\0\7"));
    put_u8(&script, song->speed);
    put_u8(&script, 8);
    put_u8(&script, song->tempo);
    for (const char *order = song->orders; *order != '\0'; order++) {
        put_text(&script, rd_print("\1P%c  ", *order).chars);
    }
    put_bytes(&script, RD_LITERAL("\4\3\0\0"));
    return script;
}

static buffer masi_used_samples(const psm_song *song) {
    buffer list = BYTES("size");
    for (const psm_sample *sample = song->samples; sample->number != 0; sample++) {
        put_text(&list, "MODULE  INS0");
        put_le16(&list, sample->number - 1);
    }
    set_le32(&list, 0, list.size);
    return list;
}

static buffer masi_sample(const psm_sample *sample) {
    buffer body = {0};
    put_u8(&body, sample->flags);
    put_text(&body, "MODULE  INS0");
    put_text_field(&body, sample->name, 39, 0);
    put_le16(&body, sample->number - 1);
    put_lengths(&body, sample);
    put_fill(&body, 0, 2);
    put_u8(&body, sample->volume);
    put_fill(&body, 0, 4);
    put_le16(&body, sample->rate);
    put_until(&body, 0, MASI_SAMPLE_HEADER_SIZE);
    put_levels(&body, sample);
    return body;
}

buffer music_make_masi(const psm_song *song) {
    buffer file = music_begin_masi();
    music_put_chunk(&file, "TITL", copy_of(song->title, strlen(song->title)));
    for (unsigned id = 0; song->patterns[id] != NULL; id++) {
        music_put_chunk(&file, "PBOD", masi_pattern(id, song->patterns[id]));
    }
    buffer body = music_masi_song(masi_script(song));
    music_put_chunk(&body, "DSAM", masi_used_samples(song));
    music_put_chunk(&file, "SONG", body);
    for (const psm_sample *sample = song->samples; sample->number != 0; sample++) {
        music_put_chunk(&file, "DSMP", masi_sample(sample));
    }
    set_le32(&file, MASI_SIZE_AT, file.size - 12);
    return file;
}

/* ---- PSM16 ---------------------------------------------------------------------------------- */

static buffer psm16_events(char letter) {
    const uint8_t note[] = {0x80, (uint8_t)(13 + letter - 'a'), 1};
    switch (letter) {
    case '.':
        return (buffer){0};
    case '!':
    case '>':
        return BYTES("\x21\4\x80");
    case '@':
        return BYTES("\x21\x28\0\x80\0");
    case 'v':
        return BYTES("\xC0\x22\1\x20");
    default:
        return copy_of(note, sizeof note);
    }
}

static buffer psm16_pattern(const char *rows) {
    buffer pattern = BYTES("\0\0");
    put_u8(&pattern, strlen(rows));
    put_u8(&pattern, PSM_CHANNELS);
    for (; *rows != '\0'; rows++) {
        put_and_free(&pattern, psm16_events(*rows));
        put_u8(&pattern, 0);
    }
    put_until(&pattern, 0, 16 * rd_groups(pattern.size, 16));
    set_le16(&pattern, 0, pattern.size);
    return pattern;
}

static void put_psm16_sample(buffer *headers, const psm_sample *sample, size_t data_offset) {
    put_text_field(headers, "SAMPLE.SMP", 13, 0);
    put_text_field(headers, sample->name, 24, 0);
    put_le32(headers, data_offset);
    put_fill(headers, 0, 4);
    put_le16(headers, sample->number);
    put_u8(headers, sample->flags);
    put_lengths(headers, sample);
    put_u8(headers, 0);
    put_u8(headers, sample->volume);
    put_le16(headers, sample->rate);
}

static buffer psm16_header(const psm_song *song) {
    buffer file = BYTES("PSM\xFE");
    put_text_field(&file, song->title, 59, 0);
    put_bytes(&file, RD_LITERAL("\x1A\0\1\0"));
    put_u8(&file, song->speed);
    put_u8(&file, song->tempo);
    put_u8(&file, 64);
    put_le16(&file, strlen(song->orders));
    put_le16(&file, strlen(song->orders));
    put_fill(&file, 0, 4);
    put_le16(&file, PSM_CHANNELS);
    put_le16(&file, PSM_CHANNELS);
    put_until(&file, 0, 146);
    return file;
}

buffer music_make_psm16(const psm_song *song) {
    enum { PATTERN_COUNT_AT = 74, SAMPLE_COUNT_AT = 76, PAN_TABLE_AT = 86 };
    buffer file = psm16_header(song);
    put_text(&file, "PORD");
    set_le32(&file, PSM16_ORDERS_AT, file.size);
    for (const char *order = song->orders; *order != '\0'; order++) {
        put_u8(&file, (unsigned)(*order - '0'));
    }
    put_text(&file, "PPAN");
    set_le32(&file, PAN_TABLE_AT, file.size);
    put_fill(&file, 8, PSM_CHANNELS);
    put_text(&file, "PPAT");
    set_le32(&file, PSM16_PATTERNS_AT, file.size);
    for (unsigned id = 0; song->patterns[id] != NULL; id++) {
        put_and_free(&file, psm16_pattern(song->patterns[id]));
        set_le16(&file, PATTERN_COUNT_AT, id + 1);
    }
    buffer headers = {0};
    for (unsigned i = 0; song->samples[i].number != 0; i++) {
        put_psm16_sample(&headers, &song->samples[i], file.size);
        put_levels(&file, &song->samples[i]);
        set_le16(&file, SAMPLE_COUNT_AT, i + 1);
    }
    put_text(&file, "PSAH");
    set_le32(&file, PSM16_SAMPLES_AT, file.size);
    put_and_free(&file, headers);
    return file;
}
