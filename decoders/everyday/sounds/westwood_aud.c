/* Westwood's AUD: a header, then marked chunks of IMA ADPCM or of Westwood's own 8-bit deltas. */
#include "shared/codecs/ima.h"
#include "shared/sound.h"
#include "sounds/recording.h"

#define CHUNK_MARK "\xAF\xDE\0\0"

enum { FLAGS_AT = 10, CODEC_AT = 11, FIRST_MARK_AT = 16 };
enum { STEREO = 1, SIXTEEN_BITS = 2 };
enum { WESTWOOD = 1, IMA = 99 };
enum { WORKSPACE_SIZE = 2 * UINT16_MAX * sizeof(int16_t) };

/* ---- Westwood's deltas ---------------------------------------------------------------------- */

enum { TWO_BIT_CODES, FOUR_BIT_CODES, LITERALS, REPEAT };
enum { MODE_SHIFT = 6, COUNT_MASK = 0x3F, IS_DELTA = 0x20, DELTA_MASK = 0x1F, DELTA_SIGN = 0x10 };

typedef struct wave {
    uint8_t *next, *end;
    int level;
} wave;

static inline void put_level(wave *out, int level) {
    level = level < 0 ? 0 : level;
    out->level = level > UINT8_MAX ? UINT8_MAX : level;
    if (out->next < out->end) {
        *out->next++ = (uint8_t)out->level;
    }
}

static inline void put_codes(wave *out, unsigned mode, unsigned byte) {
    static const int8_t deltas[16] = {-9, -8, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 8};
    if (mode == LITERALS) {
        put_level(out, (int)byte);
    } else if (mode == FOUR_BIT_CODES) {
        put_level(out, out->level + deltas[byte & 15]);
        put_level(out, out->level + deltas[byte >> 4]);
    } else {
        for (unsigned shift = 0; shift < 8; shift += 2) {
            put_level(out, out->level + (int)(byte >> shift & 3) - 2);
        }
    }
}

/* False if the codes end before the wave is full. */
static bool expand_deltas(rd_span codes, wave out) {
    size_t at = 0;
    while (at < codes.size && out.next < out.end) {
        unsigned command = codes.data[at++];
        unsigned mode = command >> MODE_SHIFT;
        unsigned count = (command & COUNT_MASK) + 1;
        if (mode == REPEAT) {
            for (; count > 0; count--) {
                put_level(&out, out.level);
            }
        } else if (mode == LITERALS && (command & IS_DELTA) != 0) {
            put_level(&out, out.level + (int)((command & DELTA_MASK) ^ DELTA_SIGN) - DELTA_SIGN);
        } else {
            for (; count > 0 && at < codes.size; count--) {
                put_codes(&out, mode, codes.data[at++]);
            }
        }
    }
    return out.next == out.end;
}

static void write_deltas(recording *sound, rd_span codes, size_t frames, uint8_t *samples) {
    if (codes.size == frames) {
        sounds_write(sound, codes.data, frames);
    } else if (expand_deltas(codes, (wave){samples, samples + frames, SAMPLE_SIGN_BIT})) {
        sounds_write(sound, samples, frames);
    } else {
        rd_fail(&sound->data, RD_CORRUPT, "a chunk has fewer samples than it says");
    }
}

/* ---- The file ------------------------------------------------------------------------------- */

static bool read_chunk(rd_reader *in, rd_span *codes, size_t *decoded_size) {
    codes->size = rd_u16le(in);
    *decoded_size = rd_u16le(in);
    if (!rd_accept(in, RD_LITERAL(CHUNK_MARK))) {
        return rd_fail(in, RD_CORRUPT, "a chunk lacks its mark");
    }
    codes->data = rd_borrow(in, codes->size);
    return codes->data != NULL;
}

/* IMA carries its state across chunks. Its decoded sizes are ignored: the last is often wrong. */
static void save_chunks(recording *sound, bool is_ima) {
    void *samples = rd_allocate(sound->data.job, WORKSPACE_SIZE);
    if (!sounds_begin(sound, is_ima ? "ima-adpcm" : "westwood-adpcm", is_ima ? 16 : 8)) {
        return;
    }
    ima_state state = {0};
    rd_span codes;
    size_t decoded_size;
    while (rd_more(&sound->data) && read_chunk(&sound->data, &codes, &decoded_size)) {
        if (is_ima) {
            ima_decode(&state, codes, samples, 1);
            sounds_write(sound, samples, 2 * codes.size);
        } else {
            write_deltas(sound, codes, decoded_size, samples);
        }
    }
    sounds_end(sound);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    recording sound = {.rate = rd_u16le(&in), .channels = 1};
    uint32_t size = rd_u32le(&in);
    rd_seek(&in, FLAGS_AT);
    unsigned flags = rd_u8(&in);
    unsigned codec = rd_u8(&in);
    bool is_ima = codec == IMA && flags == SIXTEEN_BITS;
    if (!is_ima && (codec != WESTWOOD || flags != 0)) {
        rd_fail(&in, RD_UNSUPPORTED, "AUD codec %u with flags %u is not supported", codec, flags);
    }
    sound.data = sounds_take_what_is_there(&in, size);
    rd_extent(job, rd_tell(&in));
    save_chunks(&sound, is_ima);
}

static rd_grade probe(const rd_glimpse *file) {
    bool is_aud = rd_head_has(file, FIRST_MARK_AT, RD_LITERAL(CHUNK_MARK)) &&
                  file->head[FLAGS_AT] <= (STEREO | SIXTEEN_BITS) &&
                  (file->head[CODEC_AT] == WESTWOOD || file->head[CODEC_AT] == IMA);
    return is_aud ? RD_BY_MAGIC : RD_NO;
}

RD_FORMAT(sounds_westwood_aud_format, .id = "westwood-aud",
          .description = "Westwood AUD sound: IMA ADPCM, or Westwood's 8-bit deltas",
          .recognition = "a known codec, and the first chunk's mark 0xDEAF at 16",
          .artifacts = RECORDING_ARTIFACTS, .memory = WORKSPACE_SIZE + RD_KIB, .probe = probe,
          .decode = decode);
