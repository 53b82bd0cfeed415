/* The PSM of chunks, which the MASI library plays in Jazz Jackrabbit and Epic Pinball. */
#include "music/psm.h"
#include "shared/chunk.h"
#include "shared/padding.h"
#include "shared/part.h"
#include "shared/song.h"
#include "shared/text.h"

/* ---- Patterns ------------------------------------------------------------------------------- */

enum { ID_SIZE = 4 };
enum { HAS_NOTE = 0x80, HAS_SAMPLE = 0x40, HAS_VOLUME = 0x20, HAS_EFFECT = 0x10 };
enum { EFFECT_SAMPLE_OFFSET = 0x29, EFFECT_JUMP = 0x33 };

/* A P, and a number that is padded with spaces. */
static unsigned read_pattern_id(rd_reader *in) {
    rd_reader start = *in;
    char id[ID_SIZE + 1] = {0};
    rd_bytes(in, id, ID_SIZE);
    if (rd_name_matches(id, "PATT")) {
        rd_fail(&start, RD_UNSUPPORTED, "it is in Sinaria's variant of the format, with long ids");
    } else if (!rd_name_matches(id, "P#  ") && !rd_name_matches(id, "P## ") &&
               !rd_name_matches(id, "P###")) {
        rd_fail(&start, RD_CORRUPT, "a pattern's id is not a P and a number");
    }
    unsigned number = 0;
    for (const char *digit = id + 1; is_digit(*digit); digit++) {
        number = 10 * number + (unsigned)(*digit - '0');
    }
    return number;
}

static void skip_effect(rd_reader *row) {
    uint8_t effect = rd_u8(row);
    if (effect == EFFECT_SAMPLE_OFFSET) {
        rd_skip(row, 3);
    } else {
        rd_skip(row, effect == EFFECT_JUMP ? 2 : 1);
    }
}

static uint32_t count_row_notes(rd_reader *pattern) {
    uint16_t size = rd_u16le(pattern);
    if (size < sizeof size) {
        rd_fail(pattern, RD_CORRUPT, "a row is smaller than its own size field");
        return 0;
    }
    rd_reader row = rd_take(pattern, size - sizeof size);
    uint32_t notes = 0;
    while (rd_more(&row)) {
        uint8_t flags = rd_u8(&row);
        unsigned has_note = (flags & HAS_NOTE) != 0;
        rd_skip(&row, 1); /* the channel */
        rd_skip(&row, has_note + ((flags & HAS_SAMPLE) != 0) + ((flags & HAS_VOLUME) != 0));
        if (flags & HAS_EFFECT) {
            skip_effect(&row);
        }
        notes += has_note;
    }
    return notes;
}

/* Some of Jazz Jackrabbit's have bytes to spare behind their last row. */
static void read_pattern(const module *song, rd_reader *body) {
    rd_skip(body, sizeof(uint32_t)); /* the chunk's size again */
    unsigned id = read_pattern_id(body);
    unsigned rows = rd_u16le(body);
    uint32_t notes = 0;
    for (unsigned row = 0; row < rows && rd_ok(body); row++) {
        notes += count_row_notes(body);
    }
    if (rd_ok(body)) {
        music_add_pattern(song, id, rows, notes);
    }
}

/* ---- The song ------------------------------------------------------------------------------- */

enum { SONG_NAME_SIZE = 9, SONG_CHANNELS_AT = 10, DEFAULT_SPEED = 6, DEFAULT_TEMPO = 125 };
enum { USED_SAMPLE_SIZE = 14, USED_SAMPLE_NUMBER_AT = 12 };

enum {
    OP_END,
    OP_PLAY,
    OP_PLAY_RANGE,
    OP_LOOP,
    OP_RESTART,
    OP_FLIP,
    OP_TRANSPOSE,
    OP_SPEED,
    OP_TEMPO,
    OP_SAMPLE_MAP = 12,
    OP_PAN,
    OP_VOLUME
};

static rd_reader take_operands(rd_reader *script, uint8_t opcode) {
    static const uint8_t sizes[] = {
        [OP_PLAY] = ID_SIZE, [OP_PLAY_RANGE] = 4, [OP_LOOP] = 3,  [OP_RESTART] = 2,
        [OP_FLIP] = 2,       [OP_TRANSPOSE] = 1,  [OP_SPEED] = 1, [OP_TEMPO] = 1,
        [OP_SAMPLE_MAP] = 6, [OP_PAN] = 3,        [OP_VOLUME] = 2};
    uint8_t size = opcode < RD_COUNT(sizes) ? sizes[opcode] : 0;
    if (size == 0) {
        rd_fail(script, RD_UNSUPPORTED, "the order list has the unknown opcode %u", opcode);
    }
    return rd_take(script, size);
}

/* The order list is a script. What it sets before the first pattern is how the song starts. */
static void read_orders(module_song *song, rd_reader *script) {
    song->speed = DEFAULT_SPEED;
    song->tempo = DEFAULT_TEMPO;
    bool is_playing = false;
    rd_skip(script, sizeof(uint16_t)); /* the number of opcodes */
    while (rd_more(script)) {
        uint8_t opcode = rd_u8(script);
        if (opcode == OP_END) {
            break;
        }
        rd_reader operands = take_operands(script, opcode);
        if (opcode == OP_PLAY) {
            rd_put_number(song->orders, NULL, read_pattern_id(&operands));
            is_playing = true;
        } else if (opcode == OP_SPEED && !is_playing) {
            song->speed = rd_u8(&operands);
        } else if (opcode == OP_TEMPO && !is_playing) {
            song->tempo = rd_u8(&operands);
        }
    }
    song->has_orders = rd_ok(script);
}

/* The highest number in the list of the samples that the song plays. */
static uint32_t read_used_samples(rd_reader *list) {
    uint32_t highest = 0;
    for (uint64_t at = sizeof(uint32_t); at + USED_SAMPLE_SIZE <= rd_size(list) && rd_ok(list);
         at += USED_SAMPLE_SIZE) {
        rd_seek(list, at + USED_SAMPLE_NUMBER_AT);
        highest = (uint32_t)rd_max(highest, rd_u16le(list) + 1u);
    }
    return highest;
}

/* Gives the highest sample number that it needs. */
static uint32_t read_song(module_song *song, rd_reader *body) {
    uint32_t needed = 0;
    rd_seek(body, SONG_CHANNELS_AT);
    song->channels = rd_u8(body);
    while (rd_more(body)) {
        chunk_head chunk = chunk_read_le(body);
        rd_reader part = rd_take(body, chunk.size);
        if (chunk_is(&chunk, "OPLH") && !song->has_orders) {
            read_orders(song, &part);
        } else if (chunk_is(&chunk, "DSAM")) {
            needed = read_used_samples(&part);
        }
    }
    if (!song->has_orders) {
        rd_fail(body, RD_CORRUPT, "its song has no order list");
    }
    return needed;
}

/* A damaged song costs no other. */
static void list_song(rd_node songs, const rd_reader *body, unsigned track) {
    rd_fault fault;
    rd_reader in = rd_attempt(body, &fault);
    module_song song = music_begin_song(rd_put_record(songs, NULL));
    module_name name = music_read_name(&in, SONG_NAME_SIZE);
    rd_put_text(song.facts, "name", name.chars, name.size, RD_CP437);
    read_song(&song, &in);
    music_end_song(&song);
    part_settle(&in, "song %u", track);
}

/* ---- Samples -------------------------------------------------------------------------------- */

enum {
    SAMPLE_LOOPS = 0x80,
    SAMPLE_NAME_AT = 13,
    SAMPLE_NAME_SIZE = 33,
    SAMPLE_NUMBER_AT = 52,
    SAMPLE_VOLUME_AT = 68,
    SAMPLE_RATE_AT = 73,
    SAMPLE_DATA_AT = 96
};

/* Gives its number. */
static uint32_t read_sample(module *song, rd_reader *body) {
    module_sample sample = {.loops = (rd_u8(body) & SAMPLE_LOOPS) != 0};
    rd_seek(body, SAMPLE_NAME_AT);
    sample.name = music_read_name(body, SAMPLE_NAME_SIZE);
    rd_seek(body, SAMPLE_NUMBER_AT);
    sample.number = rd_u16le(body) + 1u;
    sample.length = rd_u32le(body);
    sample.loop_start = rd_u32le(body);
    sample.loop_end = rd_u32le(body);
    rd_seek(body, SAMPLE_VOLUME_AT);
    sample.volume = rd_u8(body);
    rd_seek(body, SAMPLE_RATE_AT);
    sample.rate = rd_u16le(body);
    rd_seek(body, SAMPLE_DATA_AT);
    music_save_sample(song, &sample, body);
    return sample.number;
}

/* ---- The file ------------------------------------------------------------------------------- */

static bool is_known(const chunk_head *chunk) {
    return chunk_is(chunk, "SDFT") || chunk_is(chunk, "TITL") || chunk_is(chunk, "PBOD") ||
           chunk_is(chunk, "SONG") || chunk_is(chunk, "DSMP");
}

/* Whether a chunk comes next. The header's size is trusted only to excuse what is none. */
static bool has_more_chunks(const rd_reader *in, uint64_t declared_end) {
    rd_fault ignored;
    rd_reader ahead = rd_attempt(in, &ignored);
    chunk_head chunk = chunk_read_le(&ahead);
    if (is_known(&chunk)) {
        return true;
    }
    if (rd_tell(in) == declared_end || only_padding_left(in)) {
        return false;
    }
    return rd_need(in, CHUNK_HEAD_SIZE) &&
           (chunk_is_printable(&chunk) || rd_fail(in, RD_CORRUPT, "a chunk has no tag"));
}

unsigned music_count_masi_songs(const rd_reader *file) {
    rd_fault ignored;
    rd_reader in = rd_attempt(file, &ignored);
    rd_seek(&in, FORM_HEAD_SIZE);
    unsigned count = 0;
    for (chunk_head chunk = chunk_read_le(&in);
         chunk_is_printable(&chunk) && rd_skip(&in, chunk.size); chunk = chunk_read_le(&in)) {
        count += chunk_is(&chunk, "SONG");
    }
    return count;
}

void music_read_masi(module *song, rd_reader *in) {
    uint64_t declared_end = FORM_HEAD_SIZE + (uint64_t)rd_u32le(in);
    if (!rd_accept(in, RD_LITERAL(MASI_FORM))) {
        rd_fail(in, RD_CORRUPT, "its header does not end in \"" MASI_FORM "\"");
    }
    rd_node songs = song->tracks > 1 ? rd_put_list(song->info, "songs") : song->info;
    uint64_t chosen = rd_max(song_chosen_track(in->job), 1);
    unsigned track = 0;
    uint64_t last_sample_needed = 0;
    uint64_t last_sample_found = 0;
    while (rd_more(in) && has_more_chunks(in, declared_end)) {
        chunk_head chunk = chunk_read_le(in);
        rd_reader body = rd_take(in, chunk.size);
        if (chunk_is(&chunk, "TITL")) {
            song->title = music_read_name(&body, chunk.size);
        } else if (chunk_is(&chunk, "PBOD")) {
            read_pattern(song, &body);
        } else if (chunk_is(&chunk, "SONG")) {
            rd_reader again = body;
            if (++track == chosen) {
                last_sample_needed = read_song(&song->chosen, &body);
            }
            if (song->tracks > 1 && rd_ok(in)) {
                list_song(songs, &again, track);
            }
        } else if (chunk_is(&chunk, "DSMP")) {
            last_sample_found = rd_max(last_sample_found, read_sample(song, &body));
        }
    }
    rd_extent(in->job, rd_tell(in));
    bool is_short = rd_tell(in) < declared_end;
    if (!song->chosen.has_orders) {
        rd_fail(in, is_short ? RD_TRUNCATED : RD_CORRUPT, "the file ends without a song");
    } else if (is_short && last_sample_found < last_sample_needed) {
        rd_fail(in, RD_TRUNCATED, "the file ends before sample %u", (unsigned)last_sample_needed);
    }
}

static uint64_t measure(rd_job *job, uint64_t offset) {
    rd_reader input = rd_input(job);
    rd_reader in = rd_from(&input, offset);
    rd_seek(&in, FORM_HEAD_SIZE);
    uint64_t size = 0;
    bool has_song = false;
    for (chunk_head chunk = chunk_read_le(&in); is_known(&chunk) && rd_skip(&in, chunk.size);
         chunk = chunk_read_le(&in)) {
        size = rd_tell(&in);
        has_song |= chunk_is(&chunk, "SONG");
    }
    return has_song ? size : 0;
}

RD_CARVER(music_psm_carver, RD_SIGNATURE(MASI_SIGNATURE "\0\0\0\0" MASI_FORM),
          .mask = CHUNK_MASK_WITHOUT_SIZE, .extension = "psm", .format = "psm", .measure = measure);
