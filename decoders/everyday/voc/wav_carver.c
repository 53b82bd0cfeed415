/* Where a WAV ends that lies inside another file. */
#include "shared/chunk.h"

enum { WAVE_FORMAT_SIZE_MIN = 14 };

static uint64_t measure(rd_job *job, uint64_t offset) {
    rd_reader input = rd_input(job);
    rd_reader in = rd_from(&input, offset);
    rd_reader riff = rd_take(&in, chunk_read_le(&in).size);
    rd_skip(&riff, CHUNK_TAG_SIZE);
    bool has_format = false;
    while (rd_more(&riff)) {
        chunk_head chunk = chunk_read_le(&riff);
        if (!chunk_is_printable(&chunk) || !rd_skip(&riff, chunk.size)) {
            return 0;
        }
        if (chunk_is(&chunk, "data")) {
            return has_format && chunk.size > 0 ? rd_tell(&in) : 0;
        }
        has_format |= chunk_is(&chunk, "fmt ") && chunk.size >= WAVE_FORMAT_SIZE_MIN;
        rd_skip(&riff, chunk.size % 2);
    }
    return 0;
}

RD_CARVER(voc_wav_carver, RD_SIGNATURE("RIFF\0\0\0\0WAVE"), .mask = CHUNK_MASK_WITHOUT_SIZE,
          .extension = "wav", .format = "wav", .measure = measure);
