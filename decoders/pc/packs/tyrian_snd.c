/* Tyrian's TYRIAN.SND and VOICES.SND: a count, offsets, and signed samples. */
#include "shared/names.h"
#include "shared/part.h"
#include "shared/sound.h"

enum { COUNT_SIZE = 2, OFFSET_SIZE = 4, LEAST_COUNT = 2, RATE = 11025 };

/* Each voice ends in bytes that are no samples, and that the game does not play. */
enum { VOICE_TRAILER_SIZE = 100 };

static rd_grade probe(const rd_glimpse *file) {
    if (file->head_size < COUNT_SIZE + OFFSET_SIZE || !name_ends_with(file->name, ".SND")) {
        return RD_NO;
    }
    size_t count = rd_le16(file->head);
    size_t table_end = COUNT_SIZE + OFFSET_SIZE * count;
    if (count < LEAST_COUNT || table_end > file->head_size ||
        rd_le32(file->head + COUNT_SIZE) != table_end) {
        return RD_NO;
    }
    for (size_t at = COUNT_SIZE + OFFSET_SIZE; at < table_end; at += OFFSET_SIZE) {
        if (rd_le32(file->head + at) < rd_le32(file->head + at - OFFSET_SIZE)) {
            return RD_NO;
        }
    }
    return RD_BY_STRUCTURE;
}

static bool save_sound(const rd_reader *in, uint64_t start, uint64_t end, uint32_t number) {
    if (end < start) {
        return rd_fail(in, end == rd_size(in) ? RD_TRUNCATED : RD_CORRUPT,
                       "it starts after its end");
    }
    uint64_t trailer = rd_name_matches(rd_name(in->job), "VOICES*") ? VOICE_TRAILER_SIZE : 0;
    rd_reader stored = rd_slice(in, start, end - start);
    if (!rd_ok(in) || rd_size(&stored) <= trailer) {
        return false;
    }
    rd_reader samples = rd_take(&stored, rd_size(&stored) - trailer);
    rd_begin_sound(in->job, sound_mono8(RATE), "sounds/%03u.wav", number);
    sound_copy_signed(&samples);
    return rd_end_if_ok(in);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint32_t count = rd_u16le(&in);
    rd_reader table = rd_take(&in, (uint64_t)OFFSET_SIZE * count);
    uint64_t start = rd_u32le(&table);
    uint32_t written = 0;
    for (uint32_t i = 0; i < count && rd_ok(&in); i++) {
        uint64_t end = rd_more(&table) ? rd_u32le(&table) : rd_size(&in);
        rd_fault fault;
        rd_reader attempt = rd_attempt(&in, &fault);
        written += save_sound(&attempt, start, end, i);
        part_settle(&attempt, "sound %u", i);
        start = end;
    }
    if (written > 0) {
        rd_node info = rd_facts(job);
        rd_put_number(info, "sound_count", written);
        rd_save_facts(info, "info.json");
    }
}

RD_FORMAT(packs_tyrian_snd_format, .id = "tyrian-snd",
          .description = "Tyrian sound effects and voices",
          .recognition = "the name *.SND, and a table of offsets that never fall",
          .artifacts = "sounds/NNN.wav; info.json", .probe = probe, .decode = decode);
