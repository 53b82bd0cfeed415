#include "shared/pcm.h"

#include "shared/sound.h"

enum { SAMPLES_AT_ONCE = 4096 };

rd_text pcm_name(pcm_coding coding) {
    if (coding.law != NULL) {
        return rd_print("%s", coding.law == &g711_alaw ? "alaw" : "mulaw");
    }
    const char *order = coding.is_big_endian ? "be" : "le";
    return rd_print("%s%u%s", coding.is_signed ? "s" : "u", 8 * coding.width,
                    coding.width > 1 ? order : "");
}

static void keep_top_16(pcm_coding coding, const uint8_t *wide, size_t count, uint8_t *out) {
    const size_t high = coding.is_big_endian ? 0 : coding.width - 1;
    const size_t low = coding.is_big_endian ? 1 : coding.width - 2;
    const uint8_t flip = coding.is_signed ? 0 : SAMPLE_SIGN_BIT;
    for (size_t i = 0; i < count; i++, wide += coding.width) {
        out[2 * i] = wide[low];
        out[2 * i + 1] = wide[high] ^ flip;
    }
}

static void convert_to_16(rd_reader *in, pcm_coding coding) {
    uint8_t samples[2 * SAMPLES_AT_ONCE];
    g711_table table;
    if (coding.law != NULL) {
        g711_build(&table, coding.law);
    }
    while (rd_more(in)) {
        size_t count = (size_t)rd_min(rd_left(in) / coding.width, SAMPLES_AT_ONCE);
        const uint8_t *stored = rd_borrow(in, count * coding.width);
        if (stored == NULL) {
            return;
        }
        if (coding.law != NULL) {
            g711_expand(&table, in->job->cpu, (rd_span){stored, count}, samples);
        } else {
            keep_top_16(coding, stored, count, samples);
        }
        rd_write(in->job, samples, 2 * count);
    }
}

void pcm_copy(rd_reader *in, pcm_coding coding, uint64_t count) {
    rd_reader stored = rd_take(in, count * coding.width);
    bool is_8_bit = pcm_bits(coding) == 8;
    bool is_s16le = coding.width == 2 && coding.is_signed && !coding.is_big_endian;
    if (is_s16le || (is_8_bit && !coding.is_signed)) {
        rd_copy(&stored, rd_size(&stored));
    } else if (is_8_bit) {
        sound_copy_signed(&stored);
    } else {
        convert_to_16(&stored, coding);
    }
}
