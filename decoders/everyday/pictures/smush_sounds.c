#include "pictures/smush_sounds.h"

#include "shared/part.h"
#include "shared/sound.h"

/* A PSAD chunk holds a piece of a SAUD file. Those of several tracks are interleaved. */
typedef struct sound_piece {
    uint16_t track, number, count;
    uint8_t volume;
    int8_t pan;
    rd_reader bytes;
} sound_piece;

static bool next_piece(smush_walk *walk, sound_piece *piece) {
    smush_chunk chunk;
    while (smush_next_chunk(walk, &chunk)) {
        if (chunk_is(&chunk.head, "PSAD")) {
            piece->track = rd_u16le(&chunk.body);
            piece->number = rd_u16le(&chunk.body);
            piece->count = rd_u16le(&chunk.body);
            rd_skip(&chunk.body, 2);
            piece->volume = rd_u8(&chunk.body);
            piece->pan = rd_s8(&chunk.body);
            piece->bytes = chunk.body;
            return rd_ok(&chunk.body);
        }
        /* The Dig and later games keep sound in the chunks that otherwise steer the game. */
        if (chunk_is(&chunk.head, "IACT") && rd_accept(&chunk.body, RD_LITERAL("\x08\0\x2E\0"))) {
            return rd_fail(&chunk.body, RD_UNSUPPORTED, "sound in IACT chunks is not supported");
        }
    }
    return false;
}

/* Moves to the samples, and gives their number. */
static uint32_t find_samples(rd_reader *in) {
    chunk_head chunk = chunk_read_be(in);
    if (!chunk_is(&chunk, "SAUD")) {
        rd_fail(in, RD_UNSUPPORTED, "this layout of PSAD chunks is not supported");
    }
    for (chunk = chunk_read_be(in); rd_ok(in) && !chunk_is(&chunk, "SDAT");
         chunk = chunk_read_be(in)) {
        rd_skip(in, chunk.size);
    }
    return chunk.size;
}

/* Gives the number of samples that are lacking, as when a film ends before its music. */
static uint64_t copy_pieces(smush_walk walk, sound_piece first, uint64_t left) {
    rd_fault fault;
    walk = smush_attempt(walk, &fault);
    sound_piece piece = first;
    uint32_t number = 0;
    do {
        if (piece.track != first.track) {
            continue;
        }
        if (piece.number != number++) {
            break;
        }
        uint64_t size = rd_min(left, rd_left(&piece.bytes));
        rd_copy(&piece.bytes, size);
        left -= size;
    } while (left > 0 && number < first.count && next_piece(&walk, &piece));
    return left;
}

void smush_save_sounds(smush_walk walk, uint32_t rate) {
    rd_fault fault;
    walk = smush_attempt(walk, &fault);
    rd_job *job = walk.file.job;
    rd_node facts = rd_facts(job);
    rd_node sounds = rd_put_list(facts, "sounds");
    uint32_t count = 0;
    sound_piece piece;
    while (next_piece(&walk, &piece)) {
        uint32_t size = piece.number == 0 ? find_samples(&piece.bytes) : 0;
        if (size == 0 || !rd_more(&piece.bytes)) {
            continue;
        }
        rd_begin_sound(job, sound_mono8(rate), "sounds/%03u.wav", count++);
        uint64_t lacking = copy_pieces(walk, piece, size);
        rd_end(job);
        rd_node sound = rd_put_record(sounds, NULL);
        rd_put_number(sound, "frame", walk.frame_count - 1);
        rd_put_number(sound, "volume", piece.volume);
        rd_put_number(sound, "pan", piece.pan);
        rd_put_bool(sound, "whole", lacking == 0);
    }
    if (count > 0) {
        rd_save_facts(facts, "sounds.json");
    }
    part_settle(&walk.file, "reading the sounds");
}
