#include "files.h"

enum { PCM = 1, MS_ADPCM = 2, ALAW = 6, MULAW = 7, IMA = 0x11, EXTENSIBLE = 0xFFFE };
enum { FORMAT_SIZE_AT = 16, RATE_AT = 24, DATA_SIZE_AT = 40 };

static buffer fields(unsigned codec, unsigned channels, unsigned block_size, unsigned bits) {
    buffer out = {0};
    put_le16(&out, codec);
    put_le16(&out, channels);
    put_le32(&out, RATE);
    put_le32(&out, (uint64_t)RATE * block_size);
    put_le16(&out, block_size);
    put_le16(&out, bits);
    return out;
}

static buffer wav_with(buffer format, buffer others, buffer data) {
    buffer chunks = joined(joined(riff_chunk("fmt ", format), others), riff_chunk("data", data));
    return riff_chunk("RIFF", joined(BYTES("WAVE"), chunks));
}

static buffer wav(buffer format, buffer data) {
    return wav_with(format, (buffer){0}, data);
}

static buffer plain(void) {
    return wav(fields(PCM, 1, 1, 8), tune());
}

static buffer looped(uint32_t first, uint32_t last) {
    buffer sampler = filled(0, 60);
    set_le32(&sampler, 28, 1);
    set_le32(&sampler, 44, first);
    set_le32(&sampler, 48, last);
    return wav_with(fields(PCM, 1, 1, 8), riff_chunk("smpl", sampler), tune());
}

static buffer unpadded(void) {
    return wav_with(fields(PCM, 1, 1, 8), BYTES("note\1\0\0\0!"), tune());
}

static buffer extensible(buffer data) {
    return wav(joined(fields(EXTENSIBLE, 1, 3, 20), BYTES("\x16\0\0\0\0\0\0\0\1\0")), data);
}

/* Its predictors are (256, 0) and (512, -256). */
static buffer ms_adpcm(unsigned channels, unsigned block_size, buffer data) {
    buffer predictors = BYTES("\x0c\0\0\0\2\0\0\1\0\0\0\2\0\xff");
    return wav(joined(fields(MS_ADPCM, channels, block_size, 4), predictors), data);
}

static buffer words(const int16_t *samples, size_t count) {
    return copy_of(samples, count * sizeof *samples);
}
#define WORDS(...) words((int16_t[]){__VA_ARGS__}, RD_COUNT(((int16_t[]){__VA_ARGS__})))

TEST(pcm_keeps_its_top_16_bits) {
    expect_sound(plain(), "wav", "u8", tune());
    expect_sound(wav(fields(PCM, 2, 4, 16), BYTES("abcdef")), "wav", "s16le", BYTES("abcd"));
    expect_sound(wav(fields(PCM, 1, 4, 32), BYTES("abcdefgh")), "wav", "s32le", BYTES("cdgh"));
    expect_sound(extensible(BYTES("abcdef")), "wav", "s24le", BYTES("bcef"));
}

TEST(both_laws_expand) {
    expect_sound(wav(fields(ALAW, 1, 1, 8), BYTES("\xd5\x2a")), "wav", "alaw", WORDS(8, -32256));
    expect_sound(wav(fields(MULAW, 1, 1, 8), BYTES("\xff\0")), "wav", "mulaw", WORDS(0, -32124));
}

TEST(ima_blocks_start_afresh_and_the_last_may_be_short) {
    expect_sound(wav(fields(IMA, 1, 5, 4), BYTES("\x64\0\0\0\x07\x05\0\0\0")), "wav", "ima-adpcm",
                 WORDS(100, 111, 113, 5));
    expect_sound(wav(fields(IMA, 2, 16, 4), BYTES("\1\0\0\0\2\0\0\0\x07\0\0\0\x0f")), "wav",
                 "ima-adpcm", WORDS(1, 2, 12, -9, 14, -7));
}

TEST(ms_adpcm_predicts_and_clips) {
    expect_sound(ms_adpcm(1, 8, BYTES("\1\x10\0\x14\0\x0a\0\x1f")), "wav", "ms-adpcm",
                 WORDS(10, 20, 46, 56));
    expect_sound(ms_adpcm(2, 15, BYTES("\0\0\0\x70\0\x70\1\0\2\0\3\0\4\0\x78")), "wav", "ms-adpcm",
                 WORDS(3, 4, 1, 2, INT16_MAX, INT16_MIN));
}

TEST(the_faults_of_real_writers_are_forgiven) {
    expect_sound(with_le16(plain(), FORMAT_SIZE_AT + 2, 1), "wav", "u8", tune());
    expect_sound(with_le16(plain(), DATA_SIZE_AT, 0), "wav", "u8", tune());
    expect_sound(with_le16(plain(), 4, 7), "wav", "u8", tune());
    expect_sound(unpadded(), "wav", "u8", tune());
}

TEST(a_loop_includes_its_last_frame_and_ends_with_the_sound) {
    expect_facts(decode_named("A", looped(5, 9)), "info.json", "{'loop': [5, 10]}");
    expect_facts(decode_named("A", looped(5, UINT32_MAX)), "info.json", "{'loop': [5, 600]}");
    expect_facts(decode_named("A", looped(600, 700)), "info.json", "{'loop': null}");
}

TEST(a_cut_loop_behind_the_data_is_damage) {
    expect_error(decode_named("A", joined(plain(), BYTES("smpl\x3C\0\0\0cut"))), STATUS_PARTIAL,
                 RD_TRUNCATED, "smpl");
    expect_ok(decode_named("A", joined(plain(), BYTES("LIST\x3C\0\0\0cut"))), "wav");
}

TEST(a_second_wav_is_unread) {
    expect_unread(decode_named("A", joined(plain(), plain())), 44 + TUNE_SIZE, 44 + TUNE_SIZE);
}

TEST(its_end_is_known) {
    expect_ends_checked((decode_case){.name = "A", .bytes = looped(5, 9)});
}

static void take_bad_files(corpus *out) {
    const bad_file files[] = {
        {cut_by(plain(), 3), STATUS_PARTIAL, RD_TRUNCATED, "3 bytes early"},
        {cut_to(plain(), 36), STATUS_FAILED, RD_CORRUPT, "no \"data\""},
        {with_byte(plain(), 12, 'F'), STATUS_FAILED, RD_CORRUPT, "no \"fmt \""},
        {with_byte(plain(), 0, 'X'), STATUS_FAILED, RD_CORRUPT, "RIFF"},
        {with_le16(plain(), RATE_AT, 0), STATUS_FAILED, RD_CORRUPT, "rate of 0"},
        {wav(fields(PCM, 3, 3, 8), tune()), STATUS_FAILED, RD_UNSUPPORTED, "3 channels"},
        {wav(fields(PCM, 1, 8, 64), tune()), STATUS_FAILED, RD_UNSUPPORTED, "8 bytes"},
        {wav(fields(PCM, 1, 1, 8), (buffer){0}), STATUS_FAILED, RD_CORRUPT, "no samples"},
        {wav(fields(0x55, 1, 1, 8), tune()), STATUS_FAILED, RD_UNSUPPORTED, "0x0055"},
        {wav(fields(IMA, 1, 3, 4), tune()), STATUS_FAILED, RD_CORRUPT, "too short"},
        {wav(fields(IMA, 1, 4, 4), BYTES("\0\0\0\0\0\0\x59\0")), STATUS_PARTIAL, RD_CORRUPT,
         "head"},
        {ms_adpcm(1, 8, filled(2, 8)), STATUS_FAILED, RD_CORRUPT, "head"},
    };
    TAKE_BAD_FILES(out, "wav", files)
}

TEST(each_fault_is_named) {
    take_bad_files(NULL);
}

CORPUS(wav) {
    add_file(out, "wav", "LOOP.WAV", looped(100, 499));
    add_file(out, "wav", "IMA.WAV", wav(fields(IMA, 2, 1024, 4), joined(filled(0, 8), tune())));
    add_file(out, "wav", "MS.WAV", ms_adpcm(1, 1024, joined(filled(0, 7), tune())));
    add_seed(out, "wav", "seeds/ima.wav", NULL, wav(fields(IMA, 1, 256, 4), filled(7, 9000)));
    add_seed(out, "wav", "seeds/ms.wav", NULL, ms_adpcm(2, 1024, joined(filled(0, 14), tune())));
    add_seed(out, "wav", "seeds/alaw.wav", NULL, wav(fields(ALAW, 1, 1, 8), tune()));
    add_seed(out, "wav", "seeds/mulaw.wav", NULL, wav(fields(MULAW, 1, 1, 8), tune()));
    add_seed(out, "wav", "seeds/wide.wav", NULL, extensible(tune()));
    add_seed(out, "wav", "seeds/two.wav", NULL, joined(unpadded(), plain()));
    take_bad_files(out);
}
