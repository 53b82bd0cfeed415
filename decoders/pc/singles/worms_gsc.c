/* The packed files of Worms: GSC3, a check word, the size, and then literals and copies. */
#include "shared/codecs/lz_window.h"

#define SIGNATURE "GSC3"

enum { CHECK_SIZE = 4, SIZE_LIMIT = 16 << 20, IS_COPY = 0x80, LENGTH_BITS = 5, DISTANCE_BITS = 6 };

/* The packer matches two zeros that lie before its input. */
enum { LEAD_SIZE = 2 };

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) ? RD_BY_MAGIC : RD_NO;
}

/* A number, less 1, starts in a byte's low bits. The two above them count its further bytes. */
static uint32_t read_number(rd_reader *in, unsigned first, unsigned bits) {
    uint32_t number = first & ((1U << bits) - 1);
    for (unsigned further = first >> bits & 3; further > 0; further--) {
        number = number << 8 | rd_u8(in);
    }
    return number + 1;
}

static bool is_in_lead(const lz_cursor *out, uint32_t distance) {
    return distance > lz_tell(out) && distance <= lz_tell(out) + LEAD_SIZE;
}

static bool unpack_item(rd_reader *in, lz_window *window) {
    unsigned control = rd_u8(in);
    uint32_t length = read_number(in, control, LENGTH_BITS);
    if ((control & IS_COPY) == 0) {
        return rd_ok(in) && lz_write_from(window, in, length);
    }
    uint32_t distance = read_number(in, rd_u8(in), DISTANCE_BITS);
    lz_cursor out = lz_begin(window);
    bool is_written = rd_ok(in);
    for (; is_written && length > 0 && is_in_lead(&out, distance); length--) {
        is_written = lz_literal(&out, 0);
    }
    is_written = is_written && (length == 0 || lz_match(&out, distance, length));
    lz_end(&out);
    return is_written;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    if (!rd_accept(&in, RD_LITERAL(SIGNATURE))) {
        rd_fail(&in, RD_CORRUPT, "the file does not start with " SIGNATURE);
    }
    rd_skip(&in, CHECK_SIZE);
    uint32_t size = rd_u32le(&in);
    if (size > SIZE_LIMIT) {
        rd_fail(&in, RD_UNSUPPORTED, "it unpacks to more than %d MiB", SIZE_LIMIT >> 20);
    }
    /* A copy may reach back to the start, so all of the output stays in memory. */
    uint8_t *plain = rd_ok(&in) ? rd_allocate(job, size) : NULL;
    if (plain == NULL) {
        return;
    }
    lz_window window = lz_open(job, (lz_target){.to = LZ_TO_MEMORY, .memory = plain, .size = size});
    while (lz_size(&window) < size && unpack_item(&in, &window)) {
    }
    rd_member member = {.name = rd_name(job),
                        .name_size = rd_length(rd_name(job)),
                        .encoding = RD_UTF8,
                        .size = size};
    if (lz_close(&window, &in) && rd_open_member(job, member)) {
        rd_write(job, plain, size);
        rd_end(job);
    }
    rd_extent(job, rd_tell(&in));
}

RD_FORMAT(singles_worms_gsc_format, .id = "worms-gsc", .flags = RD_HAS_MEMBERS | RD_PACKED,
          .description = "Worms packed file", .recognition = "the signature GSC3",
          .artifacts = "files/NAME (a member)", .memory = SIZE_LIMIT, .probe = probe,
          .decode = decode);
