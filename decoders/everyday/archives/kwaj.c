/* KWAJ, the other format of Microsoft's COMPRESS: a method, and fields that are all optional. */
#include "kwaj_huffman.h"
#include "ms_compress.h"
#include "packed_file.h"
#include "shared/archive.h"
#include "shared/codecs/inflate.h"
#include "shared/names.h"

#define SIGNATURE "KWAJ\x88\xF0\x27\xD1"

enum { HAS_SIZE = 1, HAS_WORD = 2, HAS_BLOCK = 4, HAS_STEM = 8, HAS_EXTENSION = 16 };
enum { STEM_MAX = 8, EXTENSION_MAX = 3, RING_START = MS_RING_SIZE - 18 };

typedef struct kwaj_header {
    uint16_t method;
    uint64_t size; /* or LZ_ANY_SIZE */
    rd_text name;
} kwaj_header;

static uint64_t stored_size(const rd_reader *in, const lz_window *window) {
    return window->target.size == LZ_ANY_SIZE ? rd_left(in) : window->target.size;
}

static void copy_stored(rd_reader *in, lz_window *window) {
    lz_write_from(window, in, stored_size(in, window));
}

static void copy_inverted(rd_reader *in, lz_window *window) {
    rd_reader stored = rd_take(in, stored_size(in, window));
    lz_cursor out = lz_begin(window);
    while (rd_more(&stored)) {
        lz_literal(&out, (uint8_t)~rd_u8(&stored));
    }
    lz_end(&out);
}

static void unpack_lzss(rd_reader *in, lz_window *window) {
    archives_unpack_ms_lzss(in, window, RING_START);
    if (window->target.size == LZ_ANY_SIZE && in->fault->kind == RD_TRUNCATED) {
        in->fault->kind = RD_OK; /* without a size, that is how it ends */
    }
}

/* Blocks of deflate that share one window, each behind its size and a mark. */
static void unpack_mszip(rd_reader *in, lz_window *window) {
    while (rd_more(in)) {
        uint16_t size = rd_u16le(in);
        if (size == 0) {
            return;
        }
        rd_reader block = rd_take(in, size);
        if (!rd_accept(&block, RD_LITERAL("CK"))) {
            rd_fail(&block, RD_CORRUPT, "a block does not start with CK");
            return;
        }
        inflate_unpack(&block, window, INFLATE_DEFLATE);
    }
}

static rd_text read_name_part(rd_reader *in, size_t longest) {
    rd_text part = {0};
    for (uint8_t letter = rd_u8(in); letter != 0 && part.length < longest; letter = rd_u8(in)) {
        rd_append_char(&part, (char)letter);
    }
    return part;
}

static kwaj_header read_header(rd_reader *in) {
    const char *own_name = rd_name(in->job);
    rd_skip(in, sizeof SIGNATURE - 1);
    kwaj_header header = {.method = rd_u16le(in), .name = archives_expanded_name(own_name, 0)};
    uint16_t data_at = rd_u16le(in);
    uint16_t flags = rd_u16le(in);
    header.size = flags & HAS_SIZE ? rd_u32le(in) : LZ_ANY_SIZE;
    rd_skip(in, flags & HAS_WORD ? 2 : 0);
    rd_skip(in, flags & HAS_BLOCK ? rd_u16le(in) : 0);
    if (flags & HAS_STEM) {
        read_name_part(in, STEM_MAX);
    }
    rd_text extension = flags & HAS_EXTENSION ? read_name_part(in, EXTENSION_MAX) : (rd_text){0};
    if (extension.length > 0) {
        header.name = name_with_extension(in->job, extension.chars);
    }
    if (data_at < rd_tell(in)) {
        rd_fail(in, RD_CORRUPT, "the data starts inside the header");
    }
    rd_seek(in, data_at);
    return header;
}

static void unpack(rd_reader *in, const kwaj_header *header) {
    static void (*const methods[])(rd_reader *, lz_window *) = {
        copy_stored, copy_inverted, unpack_lzss, archives_unpack_kwaj_huffman, unpack_mszip};
    if (header->method >= RD_COUNT(methods)) {
        rd_fail(in, RD_UNSUPPORTED, "it is packed with KWAJ's method %u", header->method);
        return;
    }
    lz_window window = lz_open(
        in->job, (lz_target){.to = LZ_TO_ARTIFACT, .size = header->size, .may_be_cut = true});
    methods[header->method](in, &window);
    lz_close(&window, in);
}

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) ? RD_BY_MAGIC : RD_NO;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    kwaj_header header = read_header(&in);
    bool has_size = header.size != LZ_ANY_SIZE;
    if (!rd_ok(&in) ||
        !archives_open_packed_file(job, header.name.chars, has_size ? header.size : 0)) {
        return;
    }
    rd_fault fault;
    rd_reader packed = rd_attempt(&in, &fault);
    unpack(&packed, &header);
    if (rd_close_member(&packed) && has_size) {
        rd_extent(job, rd_tell(&packed));
    }
}

RD_FORMAT(archives_kwaj_format, .id = "kwaj", .flags = PACKED_FILE_FLAGS,
          .description = "File packed by Microsoft's COMPRESS (KWAJ)",
          .recognition = "the signature KWAJ 88 F0 27 D1", .artifacts = ARCHIVE_ARTIFACTS,
          .memory = LZ_MEMORY, .probe = probe, .decode = decode);
