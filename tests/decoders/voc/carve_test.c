/* The rules that cut VOC and WAV files out of other files. */
#include "encoders/voc/writer.h"
#include "support/carving.h"

/* Without its block 0. */
static buffer open_voc(void) {
    buffer file = voc_begin(VOC_1_10);
    voc_put_sound(&file, AT_8000_HZ, CODEC_U8, VOC_DATA("samples"));
    return file;
}

static buffer whole_voc(void) {
    buffer file = open_voc();
    voc_put_end(&file);
    return file;
}

TEST(a_voc_ends_after_block_0_whatever_its_twentieth_byte) {
    buffer file = whole_voc();
    file.data[19] = 0;
    expect_carved(file, "voc", file.size);
    expect_carved_behind(whole_voc(), "voc", "voc");
}

TEST(a_voc_without_block_0_ends_before_what_is_no_block) {
    const rd_span strangers[] = {VOC_DATA("\x0A\1\0\0x"), VOC_DATA("\1\0\0\0"),
                                 VOC_DATA("\2\xFF\0\0")};
    for (size_t i = 0; i < RD_COUNT(strangers); i++) {
        buffer file = open_voc();
        size_t size = file.size;
        put_bytes(&file, strangers[i].data, strangers[i].size);
        expect_carved(file, "voc", size);
    }
}

TEST(a_voc_needs_the_usual_header_and_some_sound) {
    const size_t fields[] = {VOC_FIRST_BLOCK_AT, VOC_CHECK_WORD_AT};
    for (size_t i = 0; i < RD_COUNT(fields); i++) {
        buffer file = whole_voc();
        file.data[fields[i]]++;
        expect_carved(file, "voc", 0);
    }
    buffer mute = voc_begin(VOC_1_10);
    voc_put_marker(&mute, 1);
    voc_put_end(&mute);
    expect_carved(mute, "voc", 0);
}

TEST(a_wav_ends_where_its_riff_size_says) {
    buffer file = voc_make_wav(VOC_DATA("samples"));
    expect_carved(file, "wav", file.size);
}

TEST(a_wav_needs_whole_chunks_that_lead_through_a_format_to_data) {
    const struct {
        size_t offset;
        uint8_t value;
    } changes[] = {{5, 1},
                   {WAV_NOTE_AT, 1},
                   {WAV_FORMAT_AT, 'F'},
                   {WAV_DATA_AT, 'D'},
                   {WAV_DATA_AT + 4, 0},
                   {WAV_DATA_AT + 4, 8}};
    for (size_t i = 0; i < RD_COUNT(changes); i++) {
        buffer file = voc_make_wav(VOC_DATA("samples"));
        file.data[changes[i].offset] = changes[i].value;
        expect_carved(file, "wav", 0);
    }
}
