/* The blocks of the Creative Voice File. Its samples here are letters, so that they can be read. */
#include "encoders/voc/writer.h"
#include "support/decode.h"
#include "support/variants.h"

/* These free the file. */
static const harness_result *run_case(decode_case input) {
    input.name = "SOUND.DAT";
    return decode_and_free(input);
}

static const harness_result *run(buffer file) {
    return run_case((decode_case){.bytes = file});
}

static void put_letters(buffer *file, const char *letters) {
    voc_put_sound(file, AT_10000_HZ, CODEC_U8, (rd_span){(const void *)letters, strlen(letters)});
}

static buffer file_of(const char *letters) {
    buffer file = voc_begin(VOC_1_10);
    put_letters(&file, letters);
    return file;
}

static void expect_letters(const harness_result *result, const char *letters) {
    expect_ok(result, "voc");
    expect_bytes(result, "sound.wav", letters, strlen(letters));
}

TEST(the_header_is_recorded_and_its_offset_obeyed) {
    buffer file = voc_begin(0x0100);
    set_le16(&file, VOC_FIRST_BLOCK_AT, VOC_HEADER_SIZE + 3);
    set_le16(&file, VOC_CHECK_WORD_AT, 0);
    put_text(&file, "gap");
    put_letters(&file, "abc");
    voc_put_end(&file);
    put_text(&file, "rest");
    const harness_result *result = run(file);
    expect_letters(result, "abc");
    expect_facts(result, "info.json",
                 "{'version': '1.00', 'checksum_ok': false, 'terminated': true,"
                 " 'trailing_bytes': 4, 'codecs': ['u8'], 'sounds': [{'file': 'sound.wav',"
                 " 'rate': 10000, 'channels': 1, 'bits': 8, 'frames': 3}]}");
}

TEST(a_first_block_cannot_lie_within_the_header) {
    buffer file = file_of("abc");
    set_le16(&file, VOC_FIRST_BLOCK_AT, 0);
    expect_letters(run(file), "abc");
}

TEST(a_file_without_sound_gives_only_facts) {
    const harness_result *result = run(voc_begin(VOC_1_20));
    expect_ok(result, "voc");
    expect_no_artifact(result, "sound.wav");
    expect_facts(result, "info.json", "{'checksum_ok': true, 'terminated': false, 'sounds': []}");
}

TEST(unknown_blocks_and_padding_are_passed_over) {
    buffer file = file_of("ab");
    voc_put_block(&file, 0x1A, VOC_DATA("???"));
    put_letters(&file, "c");
    put_fill(&file, 0x1A, 50);
    expect_letters(run(file), "abc");
}

TEST(a_change_of_layout_starts_a_wav_and_a_change_of_codec_does_not) {
    buffer file = file_of("ab");
    voc_put_sound(&file, AT_10000_HZ, CODEC_ADPCM4, VOC_DATA("c\x11"));
    voc_put_sound(&file, AT_20000_HZ, CODEC_U8, VOC_DATA(""));
    voc_put_sound(&file, AT_10000_HZ, CODEC_ADPCM4, VOC_DATA("x"));
    voc_put_sound(&file, 0xA5, CODEC_U8, VOC_DATA("yz"));
    const harness_result *result = run(file);
    expect_letters(result, "abcdex");
    expect_bytes(result, "sound-002.wav", RD_LITERAL("yz"));
    expect_facts(result, "info.json",
                 "{'codecs': ['u8', 'adpcm4'], 'sounds': [{'frames': 6}, {'rate': 10989}]}");
}

TEST(block_8_overrides_one_block_1_and_a_block_9_discards_it) {
    buffer file = voc_begin(VOC_1_20);
    voc_put_extended(&file, AT_20000_HZ, CODEC_U8, 2);
    voc_put_sound(&file, 0, 99, VOC_DATA("lrl"));
    put_letters(&file, "a");
    voc_put_extended(&file, AT_20000_HZ, CODEC_U8, 1);
    voc_put_new_sound(&file, (voc_fields){10000, 1, CODEC_U8}, VOC_DATA("b"));
    put_letters(&file, "c");
    const harness_result *result = run(file);
    expect_letters(result, "lr");
    expect_bytes(result, "sound-002.wav", RD_LITERAL("abc"));
    expect_facts(result, "info.json", "{'sounds': [{'rate': 10000, 'channels': 2}, {}]}");
}

TEST(silence_lasts_by_its_own_rate) {
    buffer file = file_of("a");
    voc_put_silence(&file, AT_20000_HZ, 7);
    put_letters(&file, "b");
    expect_letters(run(file), "a\x80\x80\x80"
                              "b");
}

TEST(leading_silence_takes_the_layout_of_the_first_sound) {
    buffer file = voc_begin(VOC_1_20);
    voc_put_silence(&file, AT_10000_HZ, 2);
    voc_put_extended(&file, AT_20000_HZ, CODEC_S16, 2);
    put_letters(&file, "llrr");
    expect_bytes(run(file), "sound.wav", RD_LITERAL("\0\0\0\0\0\0\0\0llrr"));
}

TEST(silence_alone_is_mono_at_its_first_rate) {
    buffer file = voc_begin(VOC_1_10);
    voc_put_silence(&file, AT_8000_HZ, 5);
    voc_put_silence(&file, AT_10000_HZ, 5);
    expect_facts(run(file), "info.json", "{'sounds': [{'rate': 8000, 'bits': 8, 'frames': 9}]}");
}

static buffer looped(unsigned repeats) {
    buffer file = file_of("a");
    voc_put_loop_start(&file, repeats);
    voc_put_marker(&file, 7);
    voc_put_block(&file, BLOCK_TEXT, VOC_DATA("caf\x82\0junk"));
    put_letters(&file, "bc");
    voc_put_loop_end(&file);
    put_letters(&file, "d");
    return file;
}

TEST(a_loop_repeats_its_sound_but_not_its_facts) {
    const harness_result *result = run(looped(2));
    expect_letters(result, "abcbcbcd");
    expect_facts(result, "info.json",
                 "{'texts': ['caf\\u00e9'], 'markers': [{'frame': 1, 'value': 7}],"
                 " 'loops': [{'start': 1, 'end': 3, 'plays': 3}]}");
    expect_letters(run_case((decode_case){.bytes = looped(2), .options = "loops=once"}), "abcd");
    expect_letters(run(looped(VOC_ENDLESS)), "abcd");
}

/* A WAV ends with its last loop: first frame, last frame, a fraction and the number of plays. */
static void expect_mark(buffer file, const char *options, uint32_t plays) {
    const harness_result *result =
        run_case((decode_case){.bytes = file, .options = options, .encoded = true});
    const buffer *wav = &expect_artifact(result, "sound.wav")->bytes;
    const uint8_t *mark = wav->data + wav->size - 16;
    assert_int_equal(rd_le32(mark), 1);
    assert_int_equal(rd_le32(mark + 4), 2);
    assert_int_equal(rd_le32(mark + 12), plays);
}

TEST(the_wav_marks_the_plays_that_are_not_written_out) {
    expect_mark(looped(VOC_ENDLESS), NULL, 0);
    expect_mark(looped(2), "loops=once", 3);
    expect_mark(looped(2), NULL, 1);
}

TEST(loops_do_not_nest) {
    buffer file = voc_begin(VOC_1_10);
    voc_put_loop_start(&file, 5);
    put_letters(&file, "a");
    voc_put_loop_start(&file, 1);
    put_letters(&file, "b");
    voc_put_loop_end(&file);
    voc_put_loop_end(&file);
    voc_put_loop_start(&file, 5);
    put_letters(&file, "c");
    expect_letters(run(file), "abbc");
}

static buffer long_loop(unsigned type, rd_span body) {
    buffer file = voc_begin(VOC_1_10);
    voc_put_loop_start(&file, VOC_ENDLESS - 1);
    voc_put_block(&file, type, body);
    voc_put_loop_end(&file);
    return file;
}

TEST(loops_stay_within_the_budgets) {
    buffer empty = long_loop(BLOCK_TEXT, VOC_DATA(""));
    expect_error(run_case((decode_case){.bytes = empty, .limit = "read=10000"}), STATUS_FAILED,
                 RD_LIMIT, "bytes read");
    buffer silent = long_loop(BLOCK_SILENCE, VOC_DATA("\xFF\xFF\x83"));
    expect_error(run_case((decode_case){.bytes = silent, .limit = "output=100000"}), STATUS_FAILED,
                 RD_LIMIT, "bytes of output");
}

TEST(there_is_no_thousandth_wav) {
    buffer file = voc_begin(VOC_1_10);
    for (unsigned i = 0; i < 1000; i++) {
        voc_put_sound(&file, i % 2, CODEC_U8, VOC_DATA("ab"));
    }
    const harness_result *result = run(file);
    expect_error(result, STATUS_PARTIAL, RD_UNSUPPORTED, "more than 999 WAV");
    expect_bytes(result, "sound-999.wav", RD_LITERAL("ab"));
}

TEST(a_length_of_zero_runs_to_the_end_of_the_file) {
    buffer file = file_of("abc");
    set_le16(&file, VOC_FIRST_LENGTH_AT, 0);
    expect_letters(run(file), "abc");
}

TEST(the_short_length_and_missing_codec_of_sox_are_repaired) {
    enum { CODEC_AT = VOC_HEADER_SIZE + 10 };
    buffer file = voc_as_sox_writes((voc_fields){8000, 1, CODEC_S16}, VOC_DATA("0123456789"));
    set_le16(&file, CODEC_AT, CODEC_U8);
    const harness_result *result = run(file);
    expect_letters(result, "0123456789");
    expect_facts(result, "info.json", "{'terminated': true, 'codecs': ['s16']}");
}

TEST(the_long_length_of_libsndfile_is_repaired_only_for_its_codecs) {
    buffer mulaw = voc_as_libsndfile_writes((voc_fields){8000, 1, CODEC_MULAW}, VOC_DATA("abc"));
    expect_facts(run(mulaw), "info.json", "{'terminated': true, 'sounds': [{'frames': 3}]}");
    buffer plain = voc_as_libsndfile_writes((voc_fields){8000, 1, CODEC_U8}, VOC_DATA("abc"));
    expect_facts(run(plain), "info.json", "{'terminated': false, 'sounds': [{'frames': 4}]}");
}

TEST(padding_changes_no_repair) {
    const uint8_t fillers[] = {0, 0x1A};
    for (size_t i = 0; i < sizeof fillers; i++) {
        buffer sox = voc_as_sox_writes((voc_fields){8000, 1, CODEC_S16}, VOC_DATA("0123456789"));
        expect_letters(run(followed_by(sox, fillers[i], 30)), "0123456789");
        buffer mulaw = voc_as_libsndfile_writes((voc_fields){8000, 1, CODEC_MULAW}, VOC_DATA("ab"));
        expect_facts(run(followed_by(mulaw, fillers[i], 30)), "info.json",
                     "{'trailing_bytes': 30, 'sounds': [{'frames': 2}]}");
    }
}

TEST(right_lengths_are_not_repaired) {
    buffer padded = voc_begin(VOC_1_10);
    voc_put_new_sound(&padded, (voc_fields){8000, 1, CODEC_U8}, VOC_DATA("abc"));
    expect_letters(run(followed_by(padded, 0, 30)), "abc");
    buffer loud = voc_begin(VOC_1_20);
    voc_put_new_sound(&loud, (voc_fields){8000, 1, CODEC_MULAW}, VOC_DATA("ab\0"));
    voc_put_end(&loud);
    expect_facts(run(loud), "info.json", "{'sounds': [{'frames': 3}]}");
}

TEST(damage_keeps_the_sound_before_it) {
    const struct {
        rd_span rest;
        rd_error kind;
        const char *words;
    } cases[] = {
        {VOC_DATA("\2\5\0\0"), RD_TRUNCATED, "5 bytes early"},
        {VOC_DATA("\5\5\0\0abc"), RD_TRUNCATED, "2 bytes early"},
        {VOC_DATA("\1\5"), RD_TRUNCATED, "the file ends"},
        {VOC_DATA("\3\2\0\0ab"), RD_CORRUPT, "type 3 is too short"},
        {VOC_DATA("more samples"), RD_CORRUPT, "length may be wrong"},
        {VOC_DATA("\1\3\0\0\x9C\5a"), RD_UNSUPPORTED, "codec 5"},
    };
    for (size_t i = 0; i < RD_COUNT(cases); i++) {
        buffer file = file_of("abc");
        put_bytes(&file, cases[i].rest.data, cases[i].rest.size);
        const harness_result *result = run(file);
        expect_error(result, STATUS_PARTIAL, cases[i].kind, cases[i].words);
        expect_bytes(result, "sound.wav", RD_LITERAL("abc"));
    }
}

TEST(a_cut_block_gives_the_samples_that_it_has) {
    buffer file = file_of("abcdef");
    file.size -= 2;
    const harness_result *result = run(file);
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "2 bytes early");
    expect_bytes(result, "sound.wav", RD_LITERAL("abcd"));
}

static buffer longest_text_and(uint8_t last) {
    buffer file = file_of("abc");
    put_le32(&file, (RD_BORROW_MAX + 1) << 8 | BLOCK_TEXT);
    put_fill(&file, 'x', RD_BORROW_MAX);
    put_u8(&file, last);
    return file;
}

TEST(a_text_that_is_cut_says_so) {
    expect_ok(run(longest_text_and('\0')), "voc");
    expect_error(run(longest_text_and('x')), STATUS_PARTIAL, RD_UNSUPPORTED, "text is cut");
}

static void expect_unusable(voc_fields fields, rd_error kind, const char *words) {
    buffer file = voc_begin(VOC_1_20);
    voc_put_silence(&file, AT_8000_HZ, 10);
    voc_put_new_sound(&file, fields, VOC_DATA("abcd"));
    expect_error(run(file), STATUS_FAILED, kind, words);
}

TEST(an_unusable_first_sound_fails_the_file_even_after_silence) {
    expect_unusable((voc_fields){0, 1, CODEC_U8}, RD_CORRUPT, "rate of 0");
    expect_unusable((voc_fields){8000, 0, CODEC_U8}, RD_UNSUPPORTED, "0 channels");
    expect_unusable((voc_fields){8000, 3, CODEC_S16}, RD_UNSUPPORTED, "3 channels");
    expect_unusable((voc_fields){8000, 2, CODEC_ADPCM4}, RD_UNSUPPORTED, "adpcm4 sound with 2");
    expect_error(run(long_loop(BLOCK_MORE_SOUND, VOC_DATA("a"))), STATUS_FAILED, RD_CORRUPT,
                 "has not begun");
}

TEST(a_bad_header_is_explained) {
    buffer cut = voc_begin(VOC_1_10);
    cut.size--;
    expect_error(run(cut), STATUS_FAILED, RD_TRUNCATED, "the file ends");
    buffer other = file_of("abc");
    other.data[0] = 'c';
    expect_error(run_case((decode_case){.bytes = other, .format = "voc"}), STATUS_FAILED,
                 RD_CORRUPT, "does not start with");
    expect_ok(run(voc_make_wav(VOC_DATA("abc"))), "wav");
    expect_error(run_case((decode_case){.bytes = voc_make_wav(VOC_DATA("abc")), .format = "voc"}),
                 STATUS_FAILED, RD_CORRUPT, "is a RIFF file");
}
