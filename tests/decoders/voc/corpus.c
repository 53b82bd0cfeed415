#include "support/corpus.h"

#include "encoders/voc/writer.h"
#include "support/art.h"
#include "support/rng.h"
#include "support/variants.h"

enum { TUNE_LENGTH = 7168, NOTE_LENGTH = 1024 };

/* In the oldest kind of block that the codec was made for. */
static buffer tune_file(unsigned codec, unsigned variant) {
    uint8_t tune[TUNE_LENGTH];
    art_tune(tune, sizeof tune, variant);
    buffer data = voc_encode(codec, tune, sizeof tune);
    rd_span span = {data.data, data.size};
    bool is_old = voc_reference_bits(codec) == 8;
    buffer file = voc_begin(is_old ? VOC_1_10 : VOC_1_20);
    if (is_old) {
        voc_put_sound(&file, AT_10000_HZ, codec, span);
    } else {
        voc_put_new_sound(&file, (voc_fields){11025, 1, (uint16_t)codec}, span);
    }
    voc_put_end(&file);
    buffer_free(&data);
    return file;
}

/* Has every type of block, and changes to stereo at its end. */
static buffer medley(size_t note_length) {
    uint8_t tune[4 * NOTE_LENGTH];
    art_tune(tune, sizeof tune, 0);
    buffer file = voc_begin(VOC_1_20);
    voc_put_block(&file, BLOCK_TEXT, VOC_DATA("A medley\0"));
    voc_put_silence(&file, AT_8000_HZ, (unsigned)note_length);
    voc_put_sound(&file, AT_10000_HZ, CODEC_U8, (rd_span){tune, note_length});
    voc_put_loop_start(&file, 2);
    voc_put_marker(&file, 1);
    voc_put_block(&file, BLOCK_TEXT, VOC_DATA("Refrain"));
    voc_put_block(&file, BLOCK_MORE_SOUND, (rd_span){tune + NOTE_LENGTH, 2 * note_length});
    voc_put_loop_end(&file);
    voc_put_loop_start(&file, VOC_ENDLESS);
    voc_put_extended(&file, AT_20000_HZ, CODEC_U8, 2);
    voc_put_sound(&file, 0, CODEC_U8, (rd_span){tune, 4 * note_length});
    voc_put_new_sound(&file, (voc_fields){10000, 2, CODEC_U8}, (rd_span){tune, 2 * note_length});
    voc_put_loop_end(&file);
    voc_put_end(&file);
    return file;
}

/* Noise clips often. It comes twice over, with a frame split between two blocks. */
static buffer noise_file(voc_fields fields) {
    rng random = {fields.codec};
    uint8_t noise[81];
    rng_fill(&random, noise, sizeof noise);
    buffer file = voc_begin(VOC_1_20);
    voc_put_silence(&file, AT_8000_HZ, 3);
    voc_put_loop_start(&file, 1);
    voc_put_new_sound(&file, fields, (rd_span){noise, sizeof noise});
    voc_put_loop_end(&file);
    voc_put_block(&file, BLOCK_MORE_SOUND, (rd_span){noise, sizeof noise});
    return file;
}

static void add_codecs(corpus *out) {
    static const char *const names[VOC_CODEC_COUNT] = {"TUNE",   "ADPCM4", "ADPCM26", "ADPCM2",
                                                       "TUNE16", "ALAW",   "MULAW",   "ADPCM16"};
    for (unsigned i = 0; i < VOC_CODEC_COUNT; i++) {
        uint16_t codec = voc_codec_numbers[i];
        add_file(out, "voc", rd_print("%s.VOC", names[i]).chars, tune_file(codec, i));
        for (uint32_t channels = 1; channels <= 2; channels++) {
            rd_text path = rd_print("noise-%s-%u.voc", names[i], channels);
            add_seed(out, "voc", path.chars, NULL, noise_file((voc_fields){8000, channels, codec}));
        }
    }
    add_seed(out, "voc", "unknown-codec.voc", NULL, noise_file((voc_fields){8000, 1, 5}));
    add_seed(out, "voc", "no-rate.voc", NULL, noise_file((voc_fields){0, 1, CODEC_U8}));
    add_seed(out, "voc", "no-channels.voc", NULL, noise_file((voc_fields){8000, 0, CODEC_U8}));
}

static void add_odd_blocks(corpus *out) {
    const struct {
        const char *path;
        rd_span blocks;
    } seeds[] = {
        {"no-length.voc", VOC_DATA("\1\0\0\0\x9C\0abc")},
        {"old-sox.voc", VOC_DATA("\x09\0\0\0\x40\x1F\0\0\x10\1\0\0\0\0\0\0abcd")},
        {"cut-sound.voc", VOC_DATA("\1\x20\0\0\x9C\0abc")},
        {"cut-text.voc", VOC_DATA("\5\x20\0\0abc")},
        {"short-fields.voc", VOC_DATA("\3\1\0\0a")},
        {"short-length.voc", VOC_DATA("\1\3\0\0\x9C\0abcdefg")},
        {"continuation-first.voc", VOC_DATA("\2\1\0\0a")},
        {"silence-only.voc", VOC_DATA("\3\3\0\0\x09\0\x83\0")},
        {"silence-extended.voc", VOC_DATA("\3\3\0\0\1\0\x83\x08\4\0\0\0\xCE\0\1\1\4\0\0\0\0ab")},
        {"empty-loops.voc", VOC_DATA("\7\0\0\0\6\2\0\0\3\0\7\0\0\0\x0B\1\0\0x\0")},
        {"padded.voc", VOC_DATA("\1\3\0\0\x9C\0a\x1A\x1A\x1A\0\0")},
    };
    for (size_t i = 0; i < RD_COUNT(seeds); i++) {
        buffer file = voc_begin(VOC_1_10);
        put_bytes(&file, seeds[i].blocks.data, seeds[i].blocks.size);
        add_seed(out, "voc", seeds[i].path, NULL, file);
    }
}

static buffer ever_changing(void) {
    buffer file = voc_begin(VOC_1_10);
    voc_put_loop_start(&file, 500);
    voc_put_sound(&file, AT_8000_HZ, CODEC_U8, VOC_DATA("a"));
    voc_put_sound(&file, AT_10000_HZ, CODEC_U8, VOC_DATA("b"));
    voc_put_loop_end(&file);
    return file;
}

/* Behind its own sound, --carve finds a WAV and a VOC that has no block 0. */
static buffer sound_bank(void) {
    uint8_t chime[NOTE_LENGTH];
    art_tune(chime, sizeof chime, 1);
    buffer file = voc_begin(VOC_1_10);
    voc_put_sound(&file, AT_10000_HZ, CODEC_U8, (rd_span){chime, sizeof chime});
    voc_put_end(&file);
    put_and_free(&file, voc_make_wav((rd_span){chime, sizeof chime}));
    put_and_free(&file, cut_by(tune_file(CODEC_ADPCM2, 2), 1));
    put_text(&file, "The end of the bank.");
    return file;
}

CORPUS(voc) {
    add_codecs(out);
    add_file(out, "voc", "MEDLEY.VOC", medley(NOTE_LENGTH));
    add_file(out, "voc", "BANK.VOC", sound_bank());
    add_seed(out, "voc", "once.voc", "loops=once", medley(8));
    add_odd_blocks(out);
    add_seed(out, "voc", "sox.voc", NULL,
             voc_as_sox_writes((voc_fields){8000, 1, CODEC_S16}, VOC_DATA("0123456789")));
    add_seed(out, "voc", "libsndfile.voc", NULL,
             voc_as_libsndfile_writes((voc_fields){8000, 1, CODEC_MULAW}, VOC_DATA("abc")));
    buffer padded = voc_as_sox_writes((voc_fields){8000, 1, CODEC_ALAW}, VOC_DATA("0123456789"));
    add_seed(out, "voc", "padded-sox.voc", NULL, followed_by(padded, 0, 9));
    add_seed(out, "voc", "ever-changing.voc", NULL, ever_changing());
    add_seed(out, "voc", "riff.voc", NULL, voc_make_wav(VOC_DATA("samples")));
}
