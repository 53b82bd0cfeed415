/* A DMX sound outside a WAD, as Raptor has them. */
#include "dmx_sound.h"

#include "shared/sound.h"

static rd_grade probe(const rd_glimpse *file) {
    bool fits = file->head_size > DMX_HEADER_SIZE && rd_le16(file->head) == DMX_TYPE &&
                rd_le16(file->head + DMX_RATE_AT) >= DMX_RATE_MIN &&
                rd_le32(file->head + DMX_COUNT_AT) == file->size - DMX_HEADER_SIZE;
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_seek(&in, DMX_RATE_AT);
    uint32_t rate = rd_u16le(&in);
    uint32_t count = rd_u32le(&in);
    if (rate < DMX_RATE_MIN) {
        rd_fail(&in, RD_CORRUPT, "the sound has a rate of %u", rate);
        return;
    }
    rd_begin_sound(job, sound_mono8(rate), "sound.wav");
    rd_copy(&in, count);
    rd_end_if_ok(&in);
    rd_extent(job, rd_tell(&in));
}

RD_FORMAT(doom_dmx_sound_format, .id = "dmx-sound", .description = "DMX sound (Doom, Raptor)",
          .recognition = "03 00, a rate, and a count of samples that fill the file",
          .artifacts = "sound.wav", .probe = probe, .decode = decode);
