/* A stream is a tag, a size of 24 bits, and LZSS. One byte is a weak signature, so a candidate must
 * also be all that a real packer would have written. */
#include "roms/lz77.h"

#include "roms/rom.h"
#include "shared/codecs/lzss.h"

enum { TAG = 0x10, HEADER_SIZE = 4, ALIGNMENT = 4, SIZE_MIN = 64 };
enum { GROUP_ITEMS = 8, DISTANCE_BITS = 12, LENGTH_MIN = 3 };

/* Failed tries may read the image so many times over, and a few whole streams more. */
enum { WASTED_PASSES = 4, WASTE_ALLOWANCE = 16 * ROMS_LZ77_SIZE_MAX };

static bool is_header(uint32_t word) {
    uint32_t size = word >> 8;
    return (word & 0xFF) == TAG && size >= SIZE_MIN && size <= ROMS_LZ77_SIZE_MAX &&
           size % ALIGNMENT == 0;
}

/* Moves to the next header that is not just the first word of a fill. */
static bool find_header(rd_reader *in) {
    const size_t two_words = (size_t)2 * HEADER_SIZE;
    for (rd_span held; (held = rd_window(in, two_words)).size >= two_words;) {
        size_t at = 0;
        for (; at + two_words <= held.size; at += ALIGNMENT) {
            uint32_t word = rd_le32(held.data + at);
            if (is_header(word) && word != rd_le32(held.data + at + HEADER_SIZE)) {
                return rd_consume(in, at);
            }
        }
        rd_consume(in, at);
    }
    return false;
}

/* A packer would have made a copy of the second half. */
static bool repeats_itself(const rd_reader *literals) {
    rd_span next = rd_window(literals, GROUP_ITEMS);
    return next.size >= GROUP_ITEMS && rd_le32(next.data) == rd_le32(next.data + GROUP_ITEMS / 2);
}

/* Moves over a byte of flags and its items, and counts what they would make. */
static bool pass_group(rd_reader *in, uint32_t *made, uint32_t size) {
    uint8_t flags = rd_u8(in);
    if (flags == 0 && size - *made >= GROUP_ITEMS && repeats_itself(in)) {
        return false;
    }
    for (unsigned item = 0; item < GROUP_ITEMS && *made < size; item++) {
        if (flags & 0x80) {
            uint32_t word = rd_u16be(in);
            if (word % (1U << DISTANCE_BITS) >= *made) {
                return false;
            }
            *made += (word >> DISTANCE_BITS) + LENGTH_MIN;
        } else {
            rd_u8(in);
            ++*made;
        }
        flags = (uint8_t)(flags << 1);
    }
    return flags == 0 && *made <= size && rd_ok(in);
}

/* Moves over a stream, or over as much as shows that it is none. */
static bool pass_stream(rd_reader *in) {
    uint64_t start = rd_tell(in);
    uint32_t size = rd_u32le(in) >> 8;
    for (uint32_t made = 0; made < size;) {
        if (!pass_group(in, &made, size) || rd_tell(in) - start > size) {
            return false;
        }
    }
    return true;
}

static void save_stream(rd_reader packed, unsigned long long offset, rd_node list) {
    static const lzss_style style = {.flag_order = MSB_FIRST,
                                     .flags_copies = true,
                                     .word = LZSS_BIG_ENDIAN,
                                     .place_bits = DISTANCE_BITS,
                                     .least_length = LENGTH_MIN,
                                     .counts_back = true};
    rd_job *job = packed.job;
    uint32_t size = rd_u32le(&packed) >> 8;
    uint8_t *bytes = rd_allocate(job, size);
    if (bytes == NULL) {
        return;
    }
    lz_window window = lz_open(job, (lz_target){.to = LZ_TO_MEMORY, .memory = bytes, .size = size});
    lzss_unpack(&packed, &window, &style);
    lz_close(&window, &packed);
    rd_save_data(job, bytes, size, "lz77/%07llX.bin", offset);
    if (size % tiles_size(TILES_GBA) == 0 && roms_draws(job)) {
        rd_source storage;
        rd_text name = rd_print("lz77/%07llX.png", offset);
        tiles_save(rd_over(&packed, &storage, bytes, size), TILES_GBA, name.chars);
    }
    rd_release(job, bytes);
    rd_node entry = rd_put_record(list, NULL);
    rd_put_number(entry, "offset", (int64_t)offset);
    rd_put_number(entry, "packed_size", (int64_t)rd_size(&packed));
    rd_put_number(entry, "size", size);
}

void roms_save_lz77_streams(rd_reader in, rd_node list) {
    uint64_t wasted = 0;
    while (find_header(&in)) {
        rd_fault fault;
        rd_reader attempt = rd_attempt(&in, &fault);
        bool is_stream = pass_stream(&attempt);
        uint64_t offset = rd_tell(&in);
        uint64_t passed = rd_tell(&attempt) - offset;
        if (is_stream) {
            save_stream(rd_slice(&in, offset, passed), offset, list);
        } else if ((wasted += passed) > WASTED_PASSES * rd_size(&in) + WASTE_ALLOWANCE) {
            rd_damage(&in, RD_LIMIT,
                      "the search for LZ77 streams ends here: too many false starts");
            return;
        }
        uint64_t step = is_stream ? rd_groups(passed, ALIGNMENT) * ALIGNMENT : ALIGNMENT;
        rd_skip(&in, rd_min(step, rd_left(&in)));
    }
}
