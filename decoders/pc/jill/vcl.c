/* JILLn.VCL and AUDIO.XRn: tables of 50 sampled sounds and 40 texts. */
#include "shared/padding.h"
#include "shared/sound.h"

enum {
    SOUNDS = 50,
    TEXTS = 40,
    SLOTS = SOUNDS + TEXTS,
    SOUND_OFFSETS_AT = 0,
    SOUND_SIZES_AT = 200,
    RATES_AT = 300,
    TEXT_OFFSETS_AT = 400,
    TEXT_SIZES_AT = 560,
    HEADER_SIZE = 640,
    RATE_MIN = 4000,
    RATE_MAX = 48000
};

typedef struct entry {
    bool is_sound;
    unsigned number; /* in its own table */
    uint64_t offset;
    uint16_t size; /* 0 in an unused slot, whatever its offset */
    uint16_t rate;
} entry;

/* Slots count through the sounds and then the texts. */
static entry entry_at(const uint8_t *header, unsigned slot) {
    if (slot < SOUNDS) {
        return (entry){.is_sound = true,
                       .number = slot,
                       .offset = rd_le32(header + SOUND_OFFSETS_AT + 4 * slot),
                       .size = rd_le16(header + SOUND_SIZES_AT + 2 * slot),
                       .rate = rd_le16(header + RATES_AT + 2 * slot)};
    }
    unsigned number = slot - SOUNDS;
    return (entry){.number = number,
                   .offset = rd_le32(header + TEXT_OFFSETS_AT + 4 * number),
                   .size = rd_le16(header + TEXT_SIZES_AT + 2 * number)};
}

static bool is_possible(const entry *used) {
    return used->offset >= HEADER_SIZE &&
           (!used->is_sound || (used->rate >= RATE_MIN && used->rate <= RATE_MAX));
}

/* Where the last entry ends, or 0 if any is impossible. */
static uint64_t end_of_entries(const uint8_t *header) {
    uint64_t end = 0;
    for (unsigned slot = 0; slot < SLOTS; slot++) {
        entry item = entry_at(header, slot);
        if (item.size == 0) {
            continue;
        }
        if (!is_possible(&item)) {
            return 0;
        }
        end = rd_max(end, item.offset + item.size);
    }
    return end;
}

/* Only the tunes for the PC speaker come before the first sound. */
static bool starts_with_a_sound(const rd_glimpse *file) {
    for (unsigned slot = 0; slot < SOUNDS; slot++) {
        entry item = entry_at(file->head, slot);
        if (item.size != 0) {
            return is_possible(&item) && item.offset < file->size;
        }
    }
    return false;
}

static bool has_usual_name(const char *name) {
    return rd_name_matches(name, "JILL*.VCL") || rd_name_matches(name, "AUDIO.XR#");
}

static rd_grade probe(const rd_glimpse *file) {
    if (file->head_size < HEADER_SIZE || !starts_with_a_sound(file)) {
        return RD_NO;
    }
    uint64_t end = end_of_entries(file->head);
    if (end != 0 && end <= file->size) {
        return RD_BY_STRUCTURE;
    }
    return has_usual_name(file->name) ? RD_BY_NAME : RD_NO;
}

static bool confirm(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t header[HEADER_SIZE];
    rd_bytes(&in, header, sizeof header);
    return has_usual_name(rd_name(job)) || end_of_entries(header) >= unpadded_size(&in);
}

static bool save_entry(const rd_reader *file, const entry *item) {
    const char *kind = item->is_sound ? "sound" : "text";
    if (!is_possible(item)) {
        rd_damage(file, RD_CORRUPT, "%s %u has an impossible offset or rate", kind, item->number);
        return false;
    }
    if (item->offset + item->size > rd_size(file)) {
        rd_reader end = rd_at(file, rd_size(file));
        rd_damage(&end, RD_TRUNCATED, "the file ends before %s %u does", kind, item->number);
        return false;
    }
    if (item->is_sound) {
        rd_begin_sound(file->job, sound_mono8(item->rate), "sounds/%03u.wav", item->number);
    } else {
        rd_begin_data(file->job, "texts/%03u.txt", item->number);
    }
    rd_reader in = rd_at(file, item->offset);
    rd_copy(&in, item->size);
    return rd_end_if_ok(&in);
}

static unsigned save_slots(rd_job *job, const uint8_t *header, unsigned first, unsigned end) {
    rd_reader file = rd_input(job);
    unsigned saved = 0;
    for (unsigned slot = first; slot < end; slot++) {
        entry item = entry_at(header, slot);
        saved += item.size != 0 && save_entry(&file, &item);
    }
    return saved;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t header[HEADER_SIZE];
    if (!rd_bytes(&in, header, sizeof header)) {
        return;
    }
    unsigned sound_count = save_slots(job, header, 0, SOUNDS);
    unsigned text_count = save_slots(job, header, SOUNDS, SLOTS);
    if (sound_count + text_count == 0) {
        rd_damage(&in, RD_CORRUPT, "it lists no sound and no text");
        return;
    }
    rd_extent(job, end_of_entries(header));
    rd_node info = rd_facts(job);
    rd_put_number(info, "sound_count", sound_count);
    rd_put_number(info, "text_count", text_count);
    rd_save_facts(info, "info.json");
}

RD_FORMAT(jill_vcl_format, .id = "jill-vcl",
          .description = "Jill of the Jungle and Xargon sounds and texts (JILLn.VCL, AUDIO.XRn)",
          .recognition = "tables of sounds at likely rates and of texts, which end with the file",
          .artifacts = "sounds/NNN.wav, texts/NNN.txt, info.json", .probe = probe,
          .confirm = confirm, .decode = decode);
