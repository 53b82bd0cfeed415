/* IFF 8SVX, the sound file of the Amiga. In stereo the left half precedes the right. */
#include "shared/sound.h"
#include "sounds/form.h"
#include "sounds/recording.h"

enum { CHANNEL_MASK = FORM_OPTIONAL };
static const form_kind voice = {.tags = {"BODY", "VHDR", "CHAN"}};

enum { RATE_AT = 12, PACKING_AT = 15, PLAIN = 0, FIBONACCI = 1, STEREO = 6 };
enum { NO_REPEAT_MAX = 2 }; /* trackers repeat one silent word when they mean none */
enum { BYTES_AT_ONCE = 32 * RD_KIB, WORKSPACE_SIZE = 2 * CHANNELS_MAX * BYTES_AT_ONCE };

typedef struct channel {
    rd_reader in;
    bool is_packed;
    uint8_t level; /* unsigned */
} channel;

/* The half is that of the stated size, so a cut file loses the right channel first. */
static channel open_channel(const rd_reader *body, uint64_t start, uint64_t size, bool is_packed) {
    rd_reader rest = rd_at(body, rd_min(start, rd_size(body)));
    channel half = {rd_take(&rest, rd_min(size, rd_left(&rest))), is_packed, 0};
    if (is_packed) {
        rd_skip(&half.in, 1);
        half.level = rd_u8(&half.in) ^ SAMPLE_SIGN_BIT;
    }
    return half;
}

static void expand(channel *half, size_t size, uint8_t *out, size_t stride) {
    static const int8_t deltas[16] = {-34, -21, -13, -8, -5, -3, -2, -1, 0, 1, 2, 3, 5, 8, 13, 21};
    const uint8_t *bytes = rd_borrow(&half->in, size);
    uint8_t level = half->level;
    for (size_t i = 0; bytes != NULL && i < size; i++) {
        if (half->is_packed) {
            level = (uint8_t)(level + deltas[bytes[i] >> 4]);
            out[2 * i * stride] = level;
            level = (uint8_t)(level + deltas[bytes[i] & 15]);
            out[(2 * i + 1) * stride] = level;
        } else {
            out[i * stride] = bytes[i] ^ SAMPLE_SIGN_BIT;
        }
    }
    half->level = level;
}

static void save_body(recording *sound, uint64_t stated_size, bool is_packed) {
    uint64_t half_size = stated_size / sound->channels;
    channel halves[CHANNELS_MAX];
    for (size_t i = 0; i < CHANNELS_MAX; i++) {
        size_t half = (size_t)rd_min(i, sound->channels - 1);
        halves[i] = open_channel(&sound->data, half * half_size, half_size, is_packed);
    }
    uint8_t *samples = rd_allocate(sound->data.job, WORKSPACE_SIZE);
    if (!sounds_begin(sound, is_packed ? "fibonacci" : "s8", 8)) {
        return;
    }
    const rd_reader *shortest = &halves[sound->channels - 1].in;
    while (rd_more(shortest)) {
        size_t size = (size_t)rd_min(rd_left(shortest), BYTES_AT_ONCE);
        for (size_t i = 0; i < sound->channels; i++) {
            expand(&halves[i], size, samples + i, sound->channels);
        }
        sounds_write(sound, samples, is_packed ? 2 * size : size);
    }
    sounds_end(sound);
}

/* The header's counts only place the loop: the whole body is decoded, whatever they say. */
static void decode(rd_job *job) {
    sound_form form;
    if (!sounds_read_form(job, &voice, &form)) {
        return;
    }
    rd_reader *header = &form.chunks[FORM_HEADER];
    rd_reader *mask = &form.chunks[CHANNEL_MASK];
    bool is_stereo = rd_size(mask) >= sizeof(uint32_t) && rd_u32be(mask) == STEREO;
    recording sound = {.data = form.chunks[FORM_DATA], .channels = is_stereo ? 2 : 1};
    sound.loop_start = rd_u32be(header);
    uint32_t repeated = rd_u32be(header);
    sound.loop_end = repeated > NO_REPEAT_MAX ? sound.loop_start + repeated : 0;
    rd_seek(header, RATE_AT);
    sound.rate = rd_u16be(header);
    rd_seek(header, PACKING_AT);
    unsigned packing = rd_u8(header);
    if (packing != PLAIN && packing != FIBONACCI) {
        rd_fail(header, RD_UNSUPPORTED, "8SVX packing %u is not supported", packing);
    }
    save_body(&sound, form.data_size, packing == FIBONACCI);
}

static rd_grade probe(const rd_glimpse *file) {
    return form_has_type(file, "FORM", "8SVX") ? RD_BY_MAGIC : RD_NO;
}

RD_FORMAT(sounds_iff_8svx_format, .id = "iff-8svx",
          .description = "Amiga IFF 8SVX sound: plain or Fibonacci deltas",
          .recognition = "starts with FORM, and has 8SVX at 8", .artifacts = RECORDING_ARTIFACTS,
          .memory = WORKSPACE_SIZE + RD_KIB, .probe = probe, .decode = decode);
