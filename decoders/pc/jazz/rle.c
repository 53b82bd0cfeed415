/* jazz-rle: the game's packed blocks, from any place in any file. */
#include "jazz/block.h"
#include "shared/padding.h"

enum { OPTION_OFFSET, OPTION_COUNT, OPTION_PREFIX };
enum { PREFIX_SIZE, PREFIX_NONE };
enum { PIECE_SIZE = 64 * 1024 };

static const rd_option options[] = {
    [OPTION_OFFSET] = {.name = "offset",
                       .description = "where the first block starts",
                       .type = RD_NUMBER,
                       .max = INT64_MAX,
                       .fallback = "0"},
    [OPTION_COUNT] = {.name = "count",
                      .description = "how many blocks in a row; 0 for all to the end of the file",
                      .type = RD_NUMBER,
                      .max = INT32_MAX,
                      .fallback = "1"},
    [OPTION_PREFIX] = {.name = "prefix",
                       .description = "whether a block starts with its size, or with bare tokens",
                       .type = RD_CHOICE,
                       .choices = "size|none",
                       .fallback = "size"},
};

/* Writes the whole tokens among the next `size` bytes, a piece at a time. Bare tokens may be any
 * number, and of a block that is cut short the start is wanted, so nothing is borrowed whole. */
static jazz_stop copy_tokens(rd_reader *in, uint64_t size, uint8_t *piece, bool *has_output) {
    jazz_progress done;
    do {
        rd_span window = rd_window(in, JAZZ_TOKEN_MAX);
        rd_span tokens = {window.data, (size_t)rd_min(window.size, size)};
        done = jazz_unpack(tokens, window.size - tokens.size, piece, PIECE_SIZE);
        rd_write(in->job, piece, done.produced);
        rd_consume(in, done.used);
        size -= done.used;
        *has_output |= done.produced > 0;
    } while (done.stop != JAZZ_ENDED && done.used > 0);
    return done.stop;
}

static void check_end(const rd_reader *in, jazz_stop stop, uint64_t block_end) {
    size_t left = (size_t)(block_end - rd_tell(in));
    if (stop == JAZZ_STARVED) {
        rd_need(in, left);
    }
    if (stop == JAZZ_STARVED || left > 0) {
        jazz_fail_block(in, stop, left);
    }
}

static void save_block(rd_reader *in, uint8_t *piece, uint32_t number) {
    bool has_size = in->job->options[OPTION_PREFIX].number == PREFIX_SIZE;
    uint64_t size = has_size ? rd_u16le(in) : rd_left(in);
    uint64_t end = rd_tell(in) + size;
    bool has_output = false;
    rd_begin_data(in->job, "%03u.bin", number);
    jazz_stop stop = copy_tokens(in, size, piece, &has_output);
    if (has_size) {
        check_end(in, stop, end);
    } else if (stop != JAZZ_ENDED) {
        rd_fail(in, RD_TRUNCATED, "the file ends before the block's end token");
    }
    if (has_output) {
        rd_end(in->job);
    } else {
        rd_abandon(in->job);
    }
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint64_t offset = (uint64_t)job->options[OPTION_OFFSET].number;
    uint32_t count = (uint32_t)job->options[OPTION_COUNT].number;
    if (offset > 0 && offset >= rd_size(&in)) {
        rd_fail(&in, RD_BAD_OPTION, "offset %llu is not inside the file, which has %llu bytes",
                (unsigned long long)offset, (unsigned long long)rd_size(&in));
        return;
    }
    uint8_t *piece = rd_allocate(job, PIECE_SIZE);
    uint64_t content_end = count == 0 ? unpadded_size(&in) : 0;
    rd_seek(&in, offset);
    for (uint32_t number = 0; rd_ok(&in); number++) {
        if (number > 0 && number >= count && rd_tell(&in) >= content_end) {
            break;
        }
        save_block(&in, piece, number);
    }
    rd_extent(job, rd_tell(&in));
}

RD_FORMAT(jazz_rle_format, .id = "jazz-rle", .description = "Jazz Jackrabbit run-length blocks",
          .recognition = "never: choose it with --format", .artifacts = "NNN.bin for each block",
          RD_OPTIONS(options), .memory = PIECE_SIZE, .decode = decode);
