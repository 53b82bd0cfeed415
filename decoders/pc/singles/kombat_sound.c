/* The sounds of Mortal Kombat II. Despite the extension .U8, their samples are signed. */
#include "shared/names.h"
#include "shared/sound.h"

enum { HEADER_SIZE = 32, LAST_SAMPLE_AT = 4, RATE_AT = 16, CODING_AT = 18 };

static rd_grade probe(const rd_glimpse *file) {
    bool fits = rd_head_has(file, CODING_AT, RD_LITERAL("\6\1")) &&
                rd_le32(file->head) == HEADER_SIZE && rd_le16(file->head + RATE_AT) != 0 &&
                name_ends_with(file->name, ".U8");
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t header[HEADER_SIZE];
    if (!rd_bytes(&in, header, sizeof header)) {
        return;
    }
    uint64_t count = (uint64_t)rd_le32(header + LAST_SAMPLE_AT) + 1;
    uint32_t rate = rd_le16(header + RATE_AT);
    if (rate == 0) {
        rd_fail(&in, RD_CORRUPT, "the sound has a rate of 0");
        return;
    }
    rd_reader samples = rd_take(&in, rd_min(count, rd_left(&in)));
    rd_begin_sound(job, sound_mono8(rate), "sound.wav");
    sound_copy_signed(&samples);
    rd_end_if_ok(&samples);
    rd_skip(&in, count - rd_size(&samples)); /* a cut file keeps what it has, and says so */
    rd_extent(job, rd_tell(&in));
}

RD_FORMAT(singles_kombat_sound_format, .id = "kombat-sound",
          .description = "Mortal Kombat II sound",
          .recognition = "the name *.U8, and a header of 32 bytes with a rate",
          .artifacts = "sound.wav", .probe = probe, .decode = decode);
