/* The Amiga's PowerPacker: four widths of distances, a stream, and a trailer with the size. The
 * stream is read from its end, and gives the file from its end. */
#include "packed_file.h"
#include "shared/archive.h"
#include "shared/codecs/bit_stream.h"

#define SIGNATURE "PP20"

enum { WIDTHS_AT = 4, WIDTH_COUNT = 4, STREAM_AT = 8, WORD = 4, SIZE_MAX_BITS = 24 };
enum { WIDTH_MIN = 8, WIDTH_MAX = 15, LONG_COPY = 3, NEAR_WIDTH = 7, SHORTEST = 2 };
enum { BLOCK_SIZE = 64 * 1024, WORD_OF_1A = 0x1A1A1A1A };

typedef struct backward_bits {
    rd_reader *in;
    uint64_t unread; /* bytes of the stream before the block */
    rd_span block;   /* what is left of it */
    uint32_t buffer;
    unsigned count;
} backward_bits;

static bool borrow_block(backward_bits *bits) {
    size_t size = (size_t)rd_min(bits->unread, BLOCK_SIZE);
    if (size == 0) {
        return rd_fail(bits->in, RD_CORRUPT, "the packed data runs out; the file may be cut short");
    }
    bits->unread -= size;
    rd_seek(bits->in, STREAM_AT + bits->unread);
    bits->block.data = rd_borrow(bits->in, size);
    bits->block.size = bits->block.data != NULL ? size : 0;
    return bits->block.data != NULL;
}

/* A byte gives its lowest bit first, and a number takes its highest first. Zeros after a fault. */
static inline unsigned take(backward_bits *bits, unsigned width) {
    for (; bits->count < width; bits->count += 8) {
        bool has_byte = bits->block.size > 0 || borrow_block(bits);
        uint8_t byte = has_byte ? bits->block.data[--bits->block.size] : 0;
        bits->buffer = bits->buffer << 8 | bits_mirrored(byte);
    }
    bits->count -= width;
    return bits->buffer >> bits->count & ((1U << width) - 1);
}

/* A sum of numbers, which goes on while they have all bits set. */
static uint64_t take_sum(backward_bits *bits, unsigned width) {
    uint64_t sum = 0;
    unsigned part;
    do {
        part = take(bits, width);
        sum += part;
    } while (part == (1U << width) - 1);
    return sum;
}

/* The file, whose bytes from `left` on are done. */
typedef struct backward_output {
    uint8_t *bytes;
    size_t size, left;
} backward_output;

static bool has_room(const backward_bits *bits, const backward_output *out, uint64_t length) {
    return length <= out->left ||
           rd_fail(bits->in, RD_CORRUPT, "the data unpacks to more than its stated size");
}

static void copy_literals(backward_bits *bits, backward_output *out) {
    uint64_t length = 1 + take_sum(bits, 2);
    for (; length > 0 && has_room(bits, out, length); length--) {
        out->bytes[--out->left] = (uint8_t)take(bits, 8);
    }
}

static void copy_match(backward_bits *bits, backward_output *out, const uint8_t *widths) {
    unsigned kind = take(bits, 2);
    bool is_near = kind == LONG_COPY && !take(bits, 1);
    size_t distance = 1 + (size_t)take(bits, is_near ? NEAR_WIDTH : widths[kind]);
    uint64_t length = SHORTEST + kind + (kind == LONG_COPY ? take_sum(bits, 3) : 0);
    if (distance > out->size - out->left) {
        rd_fail(bits->in, RD_CORRUPT, "a copy reaches outside the data unpacked so far");
    } else if (has_room(bits, out, length)) {
        for (; length > 0; length--) {
            out->left--;
            out->bytes[out->left] = out->bytes[out->left + distance];
        }
    }
}

static void unpack(backward_bits bits, unsigned unused_bits, const uint8_t *widths, size_t size) {
    backward_output out = {rd_allocate(bits.in->job, size), size, size};
    for (unsigned i = 0; i < unused_bits; i++) {
        take(&bits, 1);
    }
    while (out.left > 0 && rd_ok(bits.in)) {
        if (!take(&bits, 1)) {
            copy_literals(&bits, &out);
        }
        if (out.left > 0) {
            copy_match(&bits, &out, widths);
        }
    }
    if (bits.unread + bits.block.size > WORD) {
        rd_fail(bits.in, RD_CORRUPT, "packed data is left over; the file may be cut short");
    }
    if (rd_ok(bits.in)) {
        rd_write(bits.in->job, out.bytes, size);
    }
}

/* The last whole word that is not padding; the reader is left behind it. 0 if there is none. */
static uint32_t read_trailer(rd_reader *in) {
    for (uint64_t end = rd_size(in) / WORD * WORD; end > STREAM_AT && rd_ok(in); end -= WORD) {
        rd_seek(in, end - WORD);
        uint32_t word = rd_u32be(in);
        if (word != 0 && word != WORD_OF_1A) {
            return word;
        }
    }
    return 0;
}

static bool are_widths(const uint8_t *widths) {
    for (size_t i = 0; i < WIDTH_COUNT; i++) {
        if (widths[i] < WIDTH_MIN || widths[i] > WIDTH_MAX) {
            return false;
        }
    }
    return true;
}

static rd_grade probe(const rd_glimpse *file) {
    bool fits = file->head_size >= STREAM_AT && rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) &&
                are_widths(file->head + WIDTHS_AT);
    return fits ? RD_BY_MAGIC : RD_NO;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t widths[WIDTH_COUNT];
    rd_seek(&in, WIDTHS_AT);
    rd_bytes(&in, widths, sizeof widths);
    uint32_t trailer = read_trailer(&in);
    uint32_t size = trailer >> 8;
    unsigned unused_bits = trailer & 0xFF;
    if (!are_widths(widths)) {
        rd_fail(&in, RD_CORRUPT, "the widths of distances are not PowerPacker's");
    } else if (size == 0 || unused_bits > 8 * WORD) {
        rd_fail(&in, RD_CORRUPT, "the file does not end with its size; it may be cut short");
    }
    if (!rd_ok(&in) || !archives_open_packed_file(job, rd_name(job), size)) {
        return;
    }
    rd_fault fault;
    rd_reader packed = rd_attempt(&in, &fault);
    backward_bits bits = {.in = &packed, .unread = rd_tell(&in) - WORD - STREAM_AT};
    unpack(bits, unused_bits, widths, size);
    rd_close_member(&packed);
    rd_extent(job, rd_tell(&in));
}

RD_FORMAT(archives_powerpacker_format, .id = "powerpacker", .flags = PACKED_FILE_FLAGS,
          .description = "File packed by PowerPacker (Amiga)",
          .recognition = "the signature PP20 and four widths", .artifacts = ARCHIVE_ARTIFACTS,
          .memory = 1 << SIZE_MAX_BITS, .probe = probe, .decode = decode);
