/* A sound, which holds a rendition for each kind of sound card. Those that are MIDI or samples
 * become members; the others are written as they are. */
#include "shared/sound.h"
#include "scumm/resources.h"
#include "shared/midi.h"

/* Version 4's AdLib music is a header, eight instruments, and a MIDI track with no first delay. */
enum { OLD_KIND_AT = 2, OLD_KIND_MUSIC = 0x80, OLD_EVENTS_AT = 147 };
enum { OLD_TEMPO_TIMES_SPEED = 128000000, OLD_SPEED_MIN = 8 };

/* One track, with 480 ticks in a quarter note. */
#define OLD_MIDI_HEADER "MThd\0\0\0\6\0\0\0\1\1\xE0MTrk"

typedef struct renditions {
    const char *stem;
    unsigned count;
} renditions;

/* STEM-N-TAG.EXTENSION */
static rd_text next_name(renditions *sound, const chunk_head *head, const char *extension) {
    rd_text tag = {0};
    for (size_t i = 0; i < CHUNK_TAG_SIZE && head->tag[i] >= 'A' && head->tag[i] <= 'Z'; i++) {
        rd_append_chars(&tag, "-", i == 0);
        rd_append_char(&tag, (char)(head->tag[i] - 'A' + 'a'));
    }
    return rd_print("%s-%u%s.%s", sound->stem, sound->count++, tag.chars, extension);
}

static void save_member(rd_reader in, rd_text name, const void *header, size_t header_size) {
    if (rd_ok(&in) && rd_open_member(in.job, (rd_member){.artifact = name.chars})) {
        rd_write(in.job, header, header_size);
        rd_copy(&in, rd_left(&in));
        rd_end_if_ok(&in);
    }
}

static void save_as_stored(renditions *sound, const chunk_head *head, rd_reader in) {
    rd_begin_data(in.job, "%s", next_name(sound, head, "bin").chars);
    rd_copy(&in, rd_left(&in));
    rd_end_if_ok(&in);
}

static bool starts_with(rd_reader in, const char *text) {
    return rd_accept(&in, text, rd_length(text));
}

static void skip_chunk(rd_reader *in) {
    rd_skip(in, chunk_read_be(in).size);
}

static void save_rendition(renditions *sound, const chunk_head *head, rd_reader in) {
    while (starts_with(in, "MD")) { /* MDhd and MDpg, which are for the game's sequencer */
        skip_chunk(&in);
    }
    if (starts_with(in, "MThd")) {
        save_member(in, next_name(sound, head, "mid"), "", 0);
    } else if (chunk_is(head, "SBL ")) {
        skip_chunk(&in);
        rd_skip(&in, CHUNK_HEAD_SIZE);
        save_member(in, next_name(sound, head, "voc"), RD_LITERAL(SOUND_VOC_HEADER));
    } else {
        save_as_stored(sound, head, in);
    }
}

/* Within a sound, a size leaves out the head. */
static void save_new_sound(renditions *sound, rd_reader in) {
    if (rd_accept(&in, RD_LITERAL("SOU "))) {
        rd_skip(&in, sizeof(uint32_t));
    } else if (starts_with(in, "Creative")) {
        save_member(in, next_name(sound, &(chunk_head){0}, "voc"), "", 0);
        return;
    } else if (!starts_with(in, "MIDI")) {
        save_as_stored(sound, &(chunk_head){0}, in);
        return;
    }
    while (rd_more(&in)) {
        chunk_head head = chunk_read_be(&in);
        save_rendition(sound, &head, rd_take(&in, head.size));
    }
}

static void append_be(uint8_t **at, uint64_t value, unsigned size) {
    while (size-- > 0) {
        *(*at)++ = (uint8_t)(value >> 8 * size);
    }
}

static void save_old_music(renditions *sound, const scumm_block *block, unsigned speed) {
    enum { TEMPO_EVENT_SIZE = 4 + TEMPO_SIZE, LEAD_SIZE = TEMPO_EVENT_SIZE + 1 };
    rd_reader events = rd_from(&block->body, OLD_EVENTS_AT);
    uint8_t header[sizeof OLD_MIDI_HEADER - 1 + sizeof(uint32_t) + LEAD_SIZE] = OLD_MIDI_HEADER;
    uint8_t *at = header + sizeof OLD_MIDI_HEADER - 1;
    append_be(&at, LEAD_SIZE + rd_size(&events), sizeof(uint32_t));
    append_be(&at, MIDI_META << 16 | META_TEMPO << 8 | TEMPO_SIZE, 4);
    append_be(&at, OLD_TEMPO_TIMES_SPEED / speed, TEMPO_SIZE);
    save_member(events, next_name(sound, &block->head, "mid"), header, sizeof header);
}

/* 0 if it is no music. */
static unsigned old_music_speed(const scumm_block *block) {
    if (!scumm_is(block, "AD  ") || block->head.size <= OLD_EVENTS_AT) {
        return 0;
    }
    rd_reader in = rd_at(&block->body, OLD_KIND_AT);
    return rd_u8(&in) == OLD_KIND_MUSIC ? rd_u8(&in) : 0;
}

static void save_old_sound(renditions *sound, rd_reader in) {
    while (rd_more(&in)) {
        scumm_block block = {.head = scumm_read_head(&in, SCUMM_OLD)};
        if (scumm_is(&block, "SO  ")) {
            continue; /* a sound within the sound, whose blocks follow */
        }
        block.body = rd_take(&in, block.head.size);
        unsigned speed = old_music_speed(&block);
        if (speed >= OLD_SPEED_MIN) {
            save_old_music(sound, &block, speed);
        } else {
            save_as_stored(sound, &block.head, block.body);
        }
    }
}

void scumm_save_sound(rd_reader in, scumm_dialect dialect, const char *stem) {
    renditions sound = {.stem = stem};
    if (dialect.is_old) {
        save_old_sound(&sound, in);
    } else {
        save_new_sound(&sound, in);
    }
}
