/* Samples without a header, laid out as the options say. */
#include "sounds/recording.h"
#include "sounds/waveform.h"

enum { RATE, BITS, SIGN, ENDIAN, CHANNELS, OFFSET, LENGTH };
enum { SIGNED, UNSIGNED };
enum { LITTLE, BIG };

static const rd_option options[] = {
    [RATE] = {.name = "rate",
              .description = "frames a second",
              .type = RD_NUMBER,
              .min = 1,
              .max = 1000000,
              .fallback = "11025"},
    [BITS] = {.name = "bits",
              .description = "the size of a sample",
              .type = RD_CHOICE,
              .choices = "8|16",
              .fallback = "8"},
    [SIGN] = {.name = "sign",
              .description = "unless it is guessed, 8 bits are unsigned and 16 signed",
              .type = RD_CHOICE,
              .choices = "signed|unsigned"},
    [ENDIAN] = {.name = "endian",
                .description = "the byte order of 16-bit samples",
                .type = RD_CHOICE,
                .choices = "little|big",
                .fallback = "little"},
    [CHANNELS] = {.name = "channels",
                  .description = "how many take turns",
                  .type = RD_NUMBER,
                  .min = 1,
                  .max = CHANNELS_MAX,
                  .fallback = "1"},
    [OFFSET] = {.name = "offset",
                .description = "where the samples start",
                .type = RD_NUMBER,
                .max = INT64_MAX,
                .fallback = "0"},
    [LENGTH] = {.name = "length",
                .description = "their size in bytes; by default the rest of the file",
                .type = RD_NUMBER,
                .min = 1,
                .max = INT64_MAX},
};

static bool is_signed(rd_job *job, unsigned width) {
    const rd_value *sign = &job->options[SIGN];
    if (sign->given) {
        return sign->number == SIGNED;
    }
    if (width > 1 || (job->flags & RD_FORCED) != 0) {
        return width > 1;
    }
    rd_reader in = rd_input(job);
    rd_span head = rd_window(&in, RD_HEAD_SIZE);
    head.size = (size_t)rd_min(head.size, RD_HEAD_SIZE);
    return sounds_judge_waveform(head) == SIGNED_WAVE;
}

static void decode(rd_job *job) {
    const rd_value *chosen = job->options;
    unsigned width = 1 + (unsigned)chosen[BITS].number;
    pcm_coding coding = {width, is_signed(job, width),
                         .is_big_endian = chosen[ENDIAN].number == BIG};
    rd_reader in = rd_input(job);
    if ((uint64_t)chosen[OFFSET].number > rd_size(&in)) {
        rd_fail(&in, RD_BAD_OPTION, "the offset lies past the end of the file");
    }
    rd_seek(&in, (uint64_t)chosen[OFFSET].number);
    uint64_t size = chosen[LENGTH].given ? (uint64_t)chosen[LENGTH].number : rd_left(&in);
    recording sound = {.data = sounds_take_what_is_there(&in, size),
                       .rate = (uint32_t)chosen[RATE].number,
                       .channels = (uint32_t)chosen[CHANNELS].number};
    sounds_save_pcm(&sound, coding);
}

static rd_grade probe(const rd_glimpse *file) {
    rd_span head = {file->head, file->head_size};
    return sounds_judge_waveform(head) != NO_WAVE ? RD_LAST_RESORT : RD_NO;
}

RD_FORMAT(sounds_raw_sound_format, .id = "raw-sound", .flags = RD_GUESSES,
          .description = "PCM sound without a header",
          .recognition = "only with --guess: bytes that move like an 8-bit wave",
          .artifacts = RECORDING_ARTIFACTS, RD_OPTIONS(options), .probe = probe, .decode = decode);
