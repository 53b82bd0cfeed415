#include "encoders/voc/writer.h"

buffer voc_begin(unsigned version) {
    buffer out = {0};
    put_text(&out, VOC_SIGNATURE "\x1A");
    put_le16(&out, VOC_HEADER_SIZE);
    put_le16(&out, version);
    put_le16(&out, ~version + 0x1234);
    return out;
}

static void put_head(buffer *out, unsigned type, size_t length) {
    put_u8(out, type);
    put_le24(out, length);
}

void voc_put_block(buffer *out, unsigned type, rd_span body) {
    put_head(out, type, body.size);
    put_bytes(out, body.data, body.size);
}

void voc_put_sound(buffer *out, unsigned time_constant, unsigned codec, rd_span data) {
    put_head(out, BLOCK_SOUND, 2 + data.size);
    put_u8(out, time_constant);
    put_u8(out, codec);
    put_bytes(out, data.data, data.size);
}

void voc_put_new_sound(buffer *out, voc_fields fields, rd_span data) {
    put_head(out, BLOCK_NEW_SOUND, 12 + data.size);
    put_le32(out, fields.rate);
    put_u8(out, fields.codec == CODEC_S16 ? 16 : 8);
    put_u8(out, fields.channels);
    put_le16(out, fields.codec);
    put_fill(out, 0, 4);
    put_bytes(out, data.data, data.size);
}

void voc_put_extended(buffer *out, unsigned time_constant, unsigned codec, unsigned channels) {
    put_head(out, BLOCK_EXTENDED, 4);
    put_le16(out, time_constant << 8);
    put_u8(out, codec);
    put_u8(out, channels - 1);
}

void voc_put_silence(buffer *out, unsigned time_constant, unsigned periods) {
    put_head(out, BLOCK_SILENCE, 3);
    put_le16(out, periods - 1);
    put_u8(out, time_constant);
}

void voc_put_marker(buffer *out, unsigned value) {
    put_head(out, BLOCK_MARKER, 2);
    put_le16(out, value);
}

void voc_put_loop_start(buffer *out, unsigned repeats) {
    put_head(out, BLOCK_LOOP_START, 2);
    put_le16(out, repeats);
}

void voc_put_loop_end(buffer *out) {
    put_head(out, BLOCK_LOOP_END, 0);
}

void voc_put_end(buffer *out) {
    put_u8(out, BLOCK_END);
}

static buffer with_length(unsigned version, voc_fields fields, rd_span data, size_t length) {
    buffer out = voc_begin(version);
    voc_put_new_sound(&out, fields, data);
    voc_put_end(&out);
    set_le32(&out, VOC_HEADER_SIZE, length << 8 | BLOCK_NEW_SOUND);
    return out;
}

buffer voc_as_sox_writes(voc_fields fields, rd_span data) {
    return with_length(VOC_1_10, fields, data, data.size + 4);
}

buffer voc_as_libsndfile_writes(voc_fields fields, rd_span data) {
    return with_length(VOC_1_20, fields, data, data.size + 13);
}

buffer voc_make_wav(rd_span samples) {
    enum { PCM = 1, CHANNELS = 1, RATE = 8000, FRAME_SIZE = 1, BITS = 8 };
    buffer out = {0};
    put_bytes(&out, RD_LITERAL("RIFF\0\0\0\0WAVEnote\3\0\0\0odd\0fmt \x10\0\0\0"));
    put_le16(&out, PCM);
    put_le16(&out, CHANNELS);
    put_le32(&out, RATE);
    put_le32(&out, RATE * FRAME_SIZE);
    put_le16(&out, FRAME_SIZE);
    put_le16(&out, BITS);
    put_text(&out, "data");
    put_le32(&out, samples.size);
    put_bytes(&out, samples.data, samples.size);
    set_le32(&out, 4, out.size - 8);
    return out;
}
