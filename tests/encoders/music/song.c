#include "encoders/music/song.h"

#include "support/variants.h"

static void put_quantity(buffer *out, uint64_t value) {
    for (int shift = 21; shift > 0; shift -= 7) {
        if (value >> shift != 0) {
            put_u8(out, value >> shift | 0x80);
        }
    }
    put_u8(out, value & 0x7F);
}

void music_put_message(event_writer *out, uint32_t delay, unsigned status, unsigned first,
                       unsigned second) {
    put_quantity(&out->bytes, delay);
    if (out->repeats_status || status != out->last_status) {
        put_u8(&out->bytes, status);
    }
    out->last_status = (uint8_t)status;
    put_u8(&out->bytes, first);
    if (status < 0xC0 || status > 0xDF) {
        put_u8(&out->bytes, second);
    }
}

void music_put_meta(event_writer *out, uint32_t delay, unsigned type, const void *body,
                    size_t size) {
    put_quantity(&out->bytes, delay);
    put_u8(&out->bytes, MIDI_META);
    put_u8(&out->bytes, type);
    put_quantity(&out->bytes, size);
    put_bytes(&out->bytes, body, size);
}

void music_put_tempo(event_writer *out, uint32_t delay, uint32_t tempo) {
    const uint8_t body[] = {(uint8_t)(tempo >> 16), (uint8_t)(tempo >> 8), (uint8_t)tempo};
    music_put_meta(out, delay, META_TEMPO, body, sizeof body);
}

buffer music_end_events(event_writer *out, uint32_t delay) {
    music_put_meta(out, delay, META_END, "", 0);
    return out->bytes;
}

buffer music_begin_midi(unsigned smf_format, unsigned tracks, unsigned division) {
    buffer file = BYTES("MThd\0\0\0\6");
    put_be16(&file, smf_format);
    put_be16(&file, tracks);
    put_be16(&file, division);
    return file;
}

void music_put_track(buffer *file, buffer events) {
    put_text(file, "MTrk");
    put_be32(file, events.size);
    put_and_free(file, events);
}

buffer music_one_track(unsigned division, buffer events) {
    buffer file = music_begin_midi(0, 1, division);
    music_put_track(&file, events);
    return file;
}

buffer music_wrap_in_riff(buffer midi) {
    buffer file = BYTES("RIFF\0\0\0\0RMIDDISP\5\0\0\0\1\0\0\0\0\0data");
    put_le32(&file, midi.size);
    put_and_free(&file, midi);
    put_fill(&file, 0, file.size % 2);
    put_bytes(&file, RD_LITERAL("LIST\4\0\0\0INFO"));
    set_le32(&file, 4, file.size - 8);
    return file;
}

static void put_cmf_text(buffer *file, size_t field, const char *text) {
    if (text != NULL) {
        set_le16(file, field, file->size);
        put_bytes(file, text, strlen(text) + 1);
    }
}

buffer music_make_cmf(cmf_settings settings, buffer events) {
    static const uint8_t instruments[][16] = {
        {0x21, 0x21, 0x28, 0x00, 0x75, 0x74, 0x17, 0x17, 0x00, 0x00, 0x0A},
        {0x01, 0x01, 0x14, 0x00, 0xF4, 0xF3, 0x56, 0x47, 0x00, 0x00, 0x08}};
    buffer file = BYTES("CTMF");
    put_le16(&file, settings.is_version_1_0 ? 0x0100 : 0x0101);
    put_fill(&file, 0, 4);
    put_le16(&file, settings.ticks_per_quarter);
    put_le16(&file, settings.ticks_per_second);
    put_until(&file, 0, CMF_INSTRUMENT_COUNT_AT);
    put_u8(&file, RD_COUNT(instruments));
    if (!settings.is_version_1_0) {
        put_u8(&file, 0);
        put_le16(&file, 120);
    }
    put_cmf_text(&file, CMF_TITLE_AT, settings.title);
    put_cmf_text(&file, CMF_TITLE_AT + 2, settings.composer);
    set_le16(&file, CMF_INSTRUMENTS_AT, file.size);
    put_bytes(&file, instruments, sizeof instruments);
    set_le16(&file, CMF_EVENTS_AT, file.size);
    put_and_free(&file, events);
    return file;
}
