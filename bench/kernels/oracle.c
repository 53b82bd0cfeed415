/* The dictionary mode of Oracle rooms: as many large rooms as the two games have. */
#include "encoders/oracle/room.h"
#include "kernel.h"
#include "support/rng.h"

enum { ROOMS = 912 };

typedef struct rooms {
    uint8_t dictionary[ORACLE_DICTIONARY_SPAN];
    buffer streams;
    size_t starts[ROOMS];
} rooms;

/* Of every thousand copies in real rooms, about so many have each length from 3 to 18. */
static unsigned draw_length(rng *random) {
    static const unsigned shares[] = {270, 195, 120, 100, 58, 31, 34, 20,
                                      16,  8,   7,   4,   23, 26, 78, 10};
    unsigned step = 0;
    for (unsigned left = rng_below(random, 1000); left >= shares[step]; step++) {
        left -= shares[step];
    }
    return ORACLE_COPY_MIN + step;
}

/* Half of all real tokens are copies, and two tokens in three are of the same kind as the last. */
static void put_stream(buffer *out, rng *random) {
    bool is_copy = true;
    size_t flags = 0;
    for (size_t done = 0, token = 0; done < ORACLE_LARGE_BYTES; token++) {
        if (token % 8 == 0) {
            flags = out->size;
            put_u8(out, 0);
        }
        is_copy ^= rng_chance(random, 33);
        if (is_copy) {
            unsigned length = draw_length(random);
            unsigned offset = rng_below(random, ORACLE_DICTIONARY_SIZE - length);
            out->data[flags] |= (uint8_t)(1 << token % 8);
            put_le16(out, (length - ORACLE_COPY_MIN) << ORACLE_OFFSET_BITS | offset);
            done += length;
        } else {
            put_u8(out, rng_byte(random));
            done++;
        }
    }
}

static void unpack_tuned(const void *input, uint8_t *output) {
    const rooms *work = input;
    for (size_t i = 0; i < ROOMS; i++) {
        oracle_unpack(ORACLE_DICTIONARY, work->streams.data + work->starts[i], work->dictionary,
                      output + i * ORACLE_LARGE_BYTES);
    }
}

static void unpack_plainly(const void *input, uint8_t *output) {
    const rooms *work = input;
    for (size_t i = 0; i < ROOMS; i++) {
        oracle_reference_unpack(work->streams.data + work->starts[i], work->dictionary,
                                output + i * ORACLE_LARGE_BYTES);
    }
}

/* A few loose rooms, repeated, would only measure how well the processor learns their branches. */
void measure_kernels(char *const *files) {
    (void)files;
    rooms work = {0};
    rng random = {1};
    rng_fill(&random, work.dictionary, sizeof work.dictionary);
    for (size_t i = 0; i < ROOMS; i++) {
        work.starts[i] = work.streams.size;
        put_stream(&work.streams, &random);
    }
    put_fill(&work.streams, 0, ORACLE_STREAM_SPAN);
    kernel_measure((kernel){.name = "oracle-dictionary",
                            .input = &work,
                            .output_size = ROOMS * ORACLE_LARGE_BYTES,
                            .ours = unpack_tuned,
                            .baseline = unpack_plainly});
    buffer_free(&work.streams);
}
