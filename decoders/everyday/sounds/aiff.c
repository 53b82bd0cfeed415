/* AIFF and AIFF-C, the sound files of the Macintosh. */
#include "shared/codecs/ima.h"
#include "sounds/form.h"
#include "sounds/recording.h"

enum { INSTRUMENT = FORM_OPTIONAL, MARKERS };
static const form_kind aiff = {.tags = {"SSND", "COMM", "INST", "MARK"}};

enum { SUSTAIN_LOOP_AT = 8, SUSTAIN_LOOP_END = 14, MARKER_SIZE_MIN = 7, LOWER_CASE = 0x20 };

/* An 80-bit float, rounded, since 22254.5 is common. 0 if it is no possible rate. */
static uint32_t read_rate(rd_reader *in) {
    enum { BIAS = 16383, LAST_BIT = 31 };
    int exponent = rd_u16be(in) - BIAS;
    uint64_t mantissa = rd_u32be(in);
    rd_skip(in, sizeof(uint32_t));
    if (exponent < 0 || exponent >= LAST_BIT) {
        return 0;
    }
    return (uint32_t)(((mantissa >> (LAST_BIT - 1 - exponent)) + 1) / 2);
}

/* ---- The loop, whose damage does not harm the sound ----------------------------------------- */

static bool find_marker(rd_reader markers, uint16_t id, uint64_t *frame) {
    unsigned count = rd_left(&markers) >= sizeof(uint16_t) ? rd_u16be(&markers) : 0;
    for (; count > 0 && rd_left(&markers) >= MARKER_SIZE_MIN; count--) {
        bool is_wanted = rd_u16be(&markers) == id;
        *frame = rd_u32be(&markers);
        if (is_wanted) {
            return true;
        }
        unsigned padded_name = rd_u8(&markers) | 1U;
        rd_skip(&markers, rd_min(padded_name, rd_left(&markers)));
    }
    return false;
}

static void read_loop(recording *sound, rd_reader *instrument, rd_reader markers) {
    if (rd_size(instrument) < SUSTAIN_LOOP_END) {
        return;
    }
    rd_seek(instrument, SUSTAIN_LOOP_AT);
    bool loops = rd_u16be(instrument) != 0 &&
                 find_marker(markers, rd_u16be(instrument), &sound->loop_start) &&
                 find_marker(markers, rd_u16be(instrument), &sound->loop_end);
    sound->loop_end = loops ? sound->loop_end : 0;
}

/* ---- QuickTime's IMA ------------------------------------------------------------------------ */

enum { PACKET_CODES = 32, PACKET_SIZE = 34, PACKET_FRAMES = 64, INDEX_MASK = 0x7F };

/* A packet's head has only the top 9 bits of the level, so a running one that fits is better. */
static void expand_packet(ima_state *state, const uint8_t *packet, int16_t *out, size_t stride) {
    uint16_t head = rd_be16(packet);
    ima_state stored = {(int16_t)(head & ~INDEX_MASK), head & INDEX_MASK};
    int drift = stored.level - state->level;
    if (stored.index != state->index || drift < -INDEX_MASK || drift > INDEX_MASK) {
        *state = stored;
    }
    ima_decode(state, (rd_span){packet + sizeof head, PACKET_CODES}, out, stride);
}

static void save_ima4(recording *sound) {
    if (!sounds_begin(sound, "ima4", 16)) {
        return;
    }
    ima_state states[CHANNELS_MAX] = {0};
    const size_t size = (size_t)sound->channels * PACKET_SIZE;
    const uint8_t *packets;
    while (rd_left(&sound->data) >= size && (packets = rd_borrow(&sound->data, size)) != NULL) {
        int16_t samples[CHANNELS_MAX * PACKET_FRAMES];
        for (size_t i = 0; i < sound->channels; i++) {
            expand_packet(&states[i], packets + i * PACKET_SIZE, samples + i, sound->channels);
        }
        sounds_write(sound, samples, PACKET_FRAMES);
    }
    sounds_end(sound);
}

/* ---- The file ------------------------------------------------------------------------------- */

/* The tag in small letters, since writers differ. Plain AIFF has none. */
static chunk_head read_codec(rd_reader *common) {
    chunk_head codec = {.tag = {'n', 'o', 'n', 'e'}};
    rd_reader file = rd_input(common->job);
    rd_seek(&file, FORM_TYPE_AT);
    if (rd_accept(&file, RD_LITERAL("AIFC"))) {
        for (size_t i = 0; i < CHUNK_TAG_SIZE; i++) {
            codec.tag[i] = rd_u8(common) | LOWER_CASE;
        }
    }
    return codec;
}

static bool choose_coding(const chunk_head *codec, unsigned bits, pcm_coding *coding) {
    *coding = (pcm_coding){.width = (unsigned)rd_groups(bits, 8),
                           .is_signed = true,
                           .is_big_endian = !chunk_is(codec, "sowt")};
    if (chunk_is(codec, "raw ")) {
        *coding = (pcm_coding){.width = 1};
    } else if (chunk_is(codec, "ulaw") || chunk_is(codec, "alaw")) {
        *coding = pcm_by_law(chunk_is(codec, "alaw") ? &g711_alaw : &g711_mulaw);
    } else {
        return chunk_is(codec, "none") || chunk_is(codec, "twos") || chunk_is(codec, "sowt");
    }
    return true;
}

static void save_sound(recording *sound, rd_reader *common) {
    sound->channels = rd_u16be(common);
    uint64_t frames = rd_u32be(common);
    unsigned bits = rd_u16be(common);
    sound->rate = read_rate(common);
    chunk_head codec = read_codec(common);
    pcm_coding coding;
    if (chunk_is(&codec, "ima4")) {
        save_ima4(sound);
    } else if (choose_coding(&codec, bits, &coding)) {
        uint64_t size = frames * sound->channels * coding.width;
        sound->data = sounds_take_what_is_there(&sound->data, size);
        sounds_save_pcm(sound, coding);
    } else {
        rd_text name = {0};
        memcpy(name.chars, codec.tag, chunk_is_printable(&codec) ? CHUNK_TAG_SIZE : 0);
        rd_fail(common, RD_UNSUPPORTED, "AIFF-C codec \"%s\" is not supported", name.chars);
    }
}

static void decode(rd_job *job) {
    sound_form form;
    if (!sounds_read_form(job, &aiff, &form)) {
        return;
    }
    recording sound = {.data = form.chunks[FORM_DATA]};
    uint64_t offset = rd_u32be(&sound.data);
    rd_skip(&sound.data, sizeof(uint32_t) + offset);
    read_loop(&sound, &form.chunks[INSTRUMENT], form.chunks[MARKERS]);
    save_sound(&sound, &form.chunks[FORM_HEADER]);
}

static rd_grade probe(const rd_glimpse *file) {
    bool is_aiff = form_has_type(file, "FORM", "AIFF") || form_has_type(file, "FORM", "AIFC");
    return is_aiff ? RD_BY_MAGIC : RD_NO;
}

RD_FORMAT(sounds_aiff_format, .id = "aiff",
          .description = "AIFF and AIFF-C sound: PCM, A-law, mu-law and IMA ADPCM",
          .recognition = "starts with FORM, and has AIFF or AIFC at 8",
          .artifacts = RECORDING_ARTIFACTS, .probe = probe, .decode = decode);
