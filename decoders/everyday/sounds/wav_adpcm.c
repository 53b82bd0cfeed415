#include "sounds/wav_adpcm.h"

#include "shared/codecs/ima.h"

enum { PREDICTORS_MAX = 256, SAMPLES_AT_ONCE = 16384 };

typedef struct predictor {
    int16_t last, before_last; /* the weights of those samples, in 256ths */
} predictor;

typedef struct block_codec {
    const char *name;
    size_t head_size; /* for each channel */
    /* Gives the number of frames in a block, which has at least its head; 0 if that is invalid. */
    size_t (*expand)(const struct block_codec *codec, rd_span block, size_t channels, int16_t *out);
    size_t predictor_count;
    const predictor *predictors;
} block_codec;

/* ---- IMA ------------------------------------------------------------------------------------ */

/* In stereo the channels take turns, each with a group of codes. */
enum { IMA_HEAD_SIZE = 4, IMA_INDEX_AT = 2, IMA_GROUP_SIZE = 4 };

static size_t expand_ima_stereo(ima_state *states, rd_span codes, int16_t *out) {
    size_t frames = 0;
    for (size_t right = IMA_GROUP_SIZE; right < codes.size; right += (size_t)2 * IMA_GROUP_SIZE) {
        size_t size = (size_t)rd_min(codes.size - right, IMA_GROUP_SIZE);
        const uint8_t *group = codes.data + right;
        ima_decode(&states[0], (rd_span){group - IMA_GROUP_SIZE, size}, out + 2 * frames, 2);
        ima_decode(&states[1], (rd_span){group, size}, out + 2 * frames + 1, 2);
        frames += 2 * size;
    }
    return frames;
}

static size_t expand_ima(const block_codec *codec, rd_span block, size_t channels, int16_t *out) {
    ima_state states[CHANNELS_MAX] = {0};
    for (size_t i = 0; i < channels; i++) {
        const uint8_t *head = block.data + i * codec->head_size;
        states[i] = (ima_state){(int16_t)rd_le16(head), head[IMA_INDEX_AT]};
        if (states[i].index > IMA_LAST_INDEX) {
            return 0;
        }
        *out++ = states[i].level;
    }
    size_t heads = channels * codec->head_size;
    rd_span codes = {block.data + heads, block.size - heads};
    if (channels == 2) {
        return 1 + expand_ima_stereo(states, codes, out);
    }
    ima_decode(states, codes, out, 1);
    return 1 + 2 * codes.size;
}

/* ---- Microsoft ------------------------------------------------------------------------------ */

/* Where the fields of a head start, for each channel that there is. */
enum { MS_STEP_AT = 1, MS_LAST_AT = 3, MS_BEFORE_LAST_AT = 5, MS_HEAD_SIZE = 7 };
enum { MS_STEP_MIN = 16, MS_STEP_MAX = INT32_MAX / 768 };

typedef struct ms_channel {
    predictor weights;
    int64_t step, last, before_last;
} ms_channel;

static inline int64_t clamp(int64_t value, int64_t least, int64_t most) {
    value = value < least ? least : value;
    return value > most ? most : value;
}

static inline int16_t next_ms_sample(ms_channel *channel, unsigned code) {
    static const int16_t growth[16] = {230, 230, 230, 230, 307, 409, 512, 614,
                                       768, 614, 512, 409, 307, 230, 230, 230}; /* in 256ths */
    /* All that does not wait for the last sample is summed first. */
    int64_t rest = channel->before_last * channel->weights.before_last +
                   ((int64_t)(code ^ 8) - 8) * 256 * channel->step;
    int64_t sample = (channel->last * channel->weights.last + rest) >> 8;
    if (__builtin_expect(sample != (int16_t)sample, false)) {
        sample = sample < 0 ? INT16_MIN : INT16_MAX;
    }
    channel->before_last = channel->last;
    channel->last = sample;
    channel->step = clamp(channel->step * growth[code] >> 8, MS_STEP_MIN, MS_STEP_MAX);
    return (int16_t)sample;
}

static inline void expand_ms_pairs(ms_channel *high, ms_channel *low, rd_span codes, int16_t *out) {
    for (size_t i = 0; i < codes.size; i++) {
        unsigned pair = codes.data[i];
        out[2 * i] = next_ms_sample(high, pair >> 4);
        out[2 * i + 1] = next_ms_sample(low, pair & 15);
    }
}

/* Reads one channel's part of the head, which also holds its first two samples. */
static ms_channel start_ms_channel(const block_codec *codec, const uint8_t *head, size_t channel,
                                   size_t channels, int16_t *out) {
    const uint8_t *words = head + 2 * channel;
    out[channel] = (int16_t)rd_le16(words + MS_BEFORE_LAST_AT * channels);
    out[channels + channel] = (int16_t)rd_le16(words + MS_LAST_AT * channels);
    return (ms_channel){.weights = codec->predictors[head[channel]],
                        .step = (int16_t)rd_le16(words + MS_STEP_AT * channels),
                        .last = out[channels + channel],
                        .before_last = out[channel]};
}

static size_t expand_ms(const block_codec *codec, rd_span block, size_t channels, int16_t *out) {
    if (rd_max(block.data[0], block.data[channels - 1]) >= codec->predictor_count) {
        return 0;
    }
    size_t heads = channels * codec->head_size;
    rd_span codes = {block.data + heads, block.size - heads};
    ms_channel left = start_ms_channel(codec, block.data, 0, channels, out);
    if (channels == 2) {
        ms_channel right = start_ms_channel(codec, block.data, 1, channels, out);
        expand_ms_pairs(&left, &right, codes, out + 4);
        return 2 + codes.size;
    }
    expand_ms_pairs(&left, &left, codes, out + 2);
    return 2 + 2 * codes.size;
}

/* ---- Blocks --------------------------------------------------------------------------------- */

/* A short last block gives the frames that it holds. */
static void save_blocks(recording *sound, size_t block_size, const block_codec *codec) {
    rd_reader *in = &sound->data;
    size_t heads = sound->channels * codec->head_size;
    if (sounds_check_layout(sound) && block_size < heads) {
        rd_fail(in, RD_CORRUPT, "its blocks are too short for their own heads");
    }
    int16_t *samples = rd_allocate(in->job, (SAMPLES_AT_ONCE + 2 * block_size) * sizeof *samples);
    if (!sounds_begin(sound, codec->name, 16)) {
        return;
    }
    size_t held = 0; /* frames */
    while (rd_ok(in) && rd_left(in) >= heads) {
        rd_span block = {.size = (size_t)rd_min(rd_left(in), block_size)};
        block.data = rd_borrow(in, block.size);
        int16_t *out = samples + held * sound->channels;
        size_t frames = block.data != NULL ? codec->expand(codec, block, sound->channels, out) : 0;
        if (frames == 0) {
            rd_fail(in, RD_CORRUPT, "a block of %s has an invalid head", codec->name);
        }
        held += frames;
        if (held * sound->channels >= SAMPLES_AT_ONCE) {
            sounds_write(sound, samples, held);
            held = 0;
        }
    }
    sounds_write(sound, samples, held);
    sounds_end(sound);
}

void sounds_save_ima(recording *sound, size_t block_size) {
    const block_codec codec = {"ima-adpcm", IMA_HEAD_SIZE, .expand = expand_ima};
    save_blocks(sound, block_size, &codec);
}

void sounds_save_ms_adpcm(recording *sound, size_t block_size, rd_reader *predictors) {
    predictor table[PREDICTORS_MAX];
    size_t count = (size_t)rd_min(rd_u16le(predictors), PREDICTORS_MAX);
    for (size_t i = 0; i < count; i++) {
        table[i].last = rd_s16le(predictors);
        table[i].before_last = rd_s16le(predictors);
    }
    const block_codec codec = {"ms-adpcm", MS_HEAD_SIZE, expand_ms, count, table};
    save_blocks(sound, block_size, &codec);
}
