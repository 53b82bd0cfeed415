/* Ken's Labyrinth's SOUNDS.KZP: a count, offsets and sizes, and plain samples. */
#include "shared/directory.h"
#include "shared/names.h"
#include "shared/sound.h"

enum { COUNT_SIZE = 2, ROW_SIZE = 6, RATE = 11025 };

static const directory_layout layout = {
    .row_size = ROW_SIZE, .offset = {0, 4}, .stored_size = {4, 2}};

static rd_grade probe(const rd_glimpse *file) {
    bool fits =
        file->head_size > COUNT_SIZE + ROW_SIZE &&
        rd_le32(file->head + COUNT_SIZE) == COUNT_SIZE + (uint32_t)rd_le16(file->head) * ROW_SIZE &&
        name_ends_with(file->name, ".KZP");
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint16_t count = rd_u16le(&in);
    directory table = directory_take(&layout, &in, count, 0);
    directory_entry entry;
    while (directory_next(&table, &entry)) {
        if (directory_accept(&table, &entry)) {
            rd_reader samples = rd_at(&table.data, entry.offset);
            rd_begin_sound(job, sound_mono8(RATE), "sounds/%03u.wav", entry.index);
            rd_copy(&samples, entry.stored_size);
            rd_end_if_ok(&samples);
        }
    }
}

RD_FORMAT(singles_ken_sounds_format, .id = "ken-sounds",
          .description = "Ken's Labyrinth sounds (SOUNDS.KZP)",
          .recognition = "the name *.KZP, and a first sound that starts where the table ends",
          .artifacts = "sounds/NNN.wav", .probe = probe, .decode = decode);
