/* jazz-sounds: SOUNDS.nnn, signed 8-bit samples and then their directory. */
#include "shared/padding.h"
#include "shared/sound.h"
#include "shared/text.h"

#define SIGNATURE "sfx\x1A"

enum { SAMPLES_START = sizeof SIGNATURE - 1, NAME_SIZE = 12, ENTRY_SIZE = 18, POINTER_SIZE = 4 };
enum { OPTION_RATE };

static const rd_option options[] = {
    [OPTION_RATE] = {.name = "rate",
                     .description = "samples a second; the file has none, as levels set their own",
                     .type = RD_NUMBER,
                     .min = 1,
                     .max = 192000,
                     .fallback = "11025"},
};

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) ? RD_BY_MAGIC : RD_NO;
}

/* Quiet samples at the end of a cut file can pass for a pointer, but not for a name as well. */
static bool is_directory(const rd_reader *in, uint64_t start, uint64_t end) {
    if (start < SAMPLES_START || start > end || (end - start) % ENTRY_SIZE != 0) {
        return false;
    }
    rd_reader first_name = rd_at(in, start);
    return start == end || is_printable(rd_u8(&first_name));
}

/* The file ends with a pointer to the directory, whose high bytes look like padding, as may all of
 * it and some of the last entry. So each end that the file could have is tried. */
static bool find_directory(const rd_reader *in, rd_reader *directory) {
    uint64_t content_end = rd_max(unpadded_size(in), SAMPLES_START + POINTER_SIZE);
    uint64_t last_end = rd_min(content_end + ENTRY_SIZE + POINTER_SIZE, rd_size(in));
    for (uint64_t end = content_end; end <= last_end; end++) {
        rd_reader pointer = rd_at(in, end - POINTER_SIZE);
        uint64_t entries_end = rd_tell(&pointer);
        uint64_t start = rd_u32le(&pointer);
        if (is_directory(in, start, entries_end)) {
            *directory = rd_slice(in, start, entries_end - start);
            return true;
        }
    }
    rd_reader end = rd_at(in, rd_size(in));
    rd_fail(&end, RD_TRUNCATED, "the file ends without its directory of sounds");
    return false;
}

static void save_sound(rd_reader *samples, uint32_t number) {
    rd_job *job = samples->job;
    uint32_t rate = (uint32_t)job->options[OPTION_RATE].number;
    rd_begin_sound(job, sound_mono8(rate), "sounds/%03u.wav", number);
    sound_copy_signed(samples);
    rd_end_if_ok(samples);
}

/* Holiday Hare has directories alone. Their negative offsets point into a SOUNDS.000 that is older
 * than the one it comes with, so they are only listed. */
static void read_entry(rd_reader *directory, rd_node list, uint32_t number) {
    rd_reader entry = *directory;
    uint8_t name[NAME_SIZE];
    rd_bytes(directory, name, sizeof name);
    uint64_t offset = rd_u32le(directory);
    uint32_t length = rd_u16le(directory);
    bool is_external = offset > INT32_MAX;
    if (!is_external && (offset < SAMPLES_START || offset + length > directory->start)) {
        rd_damage(&entry, RD_CORRUPT, "sound %u lies outside the file's samples", number);
    } else if (!is_external) {
        rd_reader in = rd_input(directory->job);
        rd_reader samples = rd_slice(&in, offset, length);
        save_sound(&samples, number);
    }
    rd_node sound = rd_put_record(list, NULL);
    put_text_field(sound, "name", name, sizeof name);
    rd_put_number(sound, "length", length);
    rd_put_bool(sound, "external", is_external);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_reader directory;
    if (!find_directory(&in, &directory)) {
        return;
    }
    rd_node info = rd_facts(job);
    rd_node list = rd_put_list(info, "sounds");
    for (uint32_t number = 0; rd_more(&directory); number++) {
        read_entry(&directory, list, number);
    }
    rd_save_facts(info, "info.json");
}

RD_FORMAT(jazz_sounds_format, .id = "jazz-sounds",
          .description = "Jazz Jackrabbit sound effects (SOUNDS.nnn)", .recognition = "\"sfx\" 1A",
          .artifacts = "sounds/NNN.wav, info.json", RD_OPTIONS(options), .probe = probe,
          .decode = decode);
