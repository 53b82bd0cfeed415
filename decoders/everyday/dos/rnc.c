/* Rob Northen's ProPack: finds a file's streams, checks them and writes each as a member. */
#include "dos/rnc_codings.h"
#include "shared/codecs/crc.h"
#include "shared/padding.h"

enum {
    METHOD_AT = 3,
    SIGNATURE_SIZE = 4,
    SIZE_AT = 4,
    PACKED_SIZE_AT = 8,
    OLD_HEADER_SIZE = 12,
    CRC_AT = 12,
    PACKED_CRC_AT = 14,
    HEADER_SIZE = 18,

    OLD_SIZE_MAX = 16 * 1024 * 1024, /* all that a 68000 can address */
    LIKELY_SIZE_MAX = OLD_SIZE_MAX,
};

enum { OPTION_KEY };

static const rd_option options[] = {
    [OPTION_KEY] = {.name = "key",
                    .description = "the key of encrypted streams",
                    .type = RD_NUMBER,
                    .max = UINT16_MAX},
};

typedef struct stream {
    uint64_t offset;
    unsigned method;
    uint32_t size, packed_size;
    uint16_t crc, packed_crc;
    bool is_old, is_locked, is_encrypted;
} stream;

/* The streams that have been written. */
typedef struct listing {
    rd_node entries;
    unsigned count;
} listing;

/* ---- Headers -------------------------------------------------------------------------------- */

static bool is_method(unsigned number) {
    return number == 1 || number == 2;
}

static bool is_signature(const uint8_t *bytes) {
    return memcmp(bytes, RD_LITERAL("RNC")) == 0 && is_method(bytes[METHOD_AT]);
}

/* Total Carnage hides the magic behind three full stops. */
static bool starts_with_stream(const uint8_t *bytes, size_t size) {
    return size >= SIGNATURE_SIZE &&
           (is_signature(bytes) || memcmp(bytes, RD_LITERAL("...\1")) == 0);
}

/* A stream of the old format can be shorter than the new header: absent fields are 0. */
static stream read_header(const rd_reader *file, uint64_t offset) {
    uint8_t header[HEADER_SIZE] = {0};
    rd_reader in = rd_at(file, offset);
    rd_bytes(&in, header, (size_t)rd_min(sizeof header, rd_left(&in)));
    return (stream){.offset = offset,
                    .method = header[METHOD_AT],
                    .size = rd_be32(header + SIZE_AT),
                    .packed_size = rd_be32(header + PACKED_SIZE_AT),
                    .crc = rd_be16(header + CRC_AT),
                    .packed_crc = rd_be16(header + PACKED_CRC_AT)};
}

static uint64_t end_of(const stream *found) {
    return found->offset + (found->is_old ? OLD_HEADER_SIZE : HEADER_SIZE) + found->packed_size;
}

static rd_reader packed_bytes(const rd_reader *file, const stream *found) {
    return rd_slice(file, end_of(found) - found->packed_size, found->packed_size);
}

/* Whether the packed bytes of a new-format stream are all there and match their CRC. */
static bool is_intact(const rd_reader *file, const stream *found) {
    if (found->packed_size == 0 || end_of(found) > rd_size(file)) {
        return false;
    }
    rd_reader in = packed_bytes(file, found);
    uint16_t crc = 0;
    while (rd_more(&in)) {
        rd_span chunk = rd_chunk(&in, rd_left(&in));
        crc = crc16_add(crc, chunk.data, chunk.size);
    }
    return crc == found->packed_crc;
}

static void report_not_intact(const rd_reader *file, const stream *found) {
    rd_reader header = rd_at(file, found->offset);
    uint64_t held = rd_left(&header);
    if (held < HEADER_SIZE) {
        rd_damage(&header, RD_TRUNCATED, "the file ends inside a stream's header");
    } else if (found->packed_size == 0) {
        rd_damage(&header, RD_CORRUPT, "a stream has no packed bytes");
    } else if (end_of(found) > rd_size(file)) {
        rd_damage(&header, RD_TRUNCATED, "the file ends after %llu of a stream's %u packed bytes",
                  (unsigned long long)(held - HEADER_SIZE), found->packed_size);
    } else {
        rd_damage(&header, RD_CORRUPT, "a stream's packed bytes do not match their CRC");
    }
}

/* ---- Unpacking ------------------------------------------------------------------------------ */

static void begin_member(rd_job *job, const listing *written) {
    rd_begin_member(job, "%03u.bin", written->count);
}

static void add_to_listing(listing *written, const stream *found) {
    rd_node entry = rd_put_record(written->entries, NULL);
    rd_put_number(entry, "offset", (int64_t)found->offset);
    rd_put_number(entry, "method", found->method);
    rd_put_number(entry, "size", found->size);
    rd_put_number(entry, "packed_size", found->packed_size);
    rd_put_bool(entry, "old_format", found->is_old);
    rd_put_bool(entry, "locked", found->is_locked);
    rd_put_bool(entry, "encrypted", found->is_encrypted);
    written->count++;
    rd_extent(entry.job, end_of(found));
}

/* They are the first two bits, which the methods take from opposite ends of a byte. */
static void read_flags(rd_reader packed, stream *found) {
    uint8_t first = rd_u8(&packed);
    found->is_locked = first & (found->method == 1 ? 0x01 : 0x80);
    found->is_encrypted = first & (found->method == 1 ? 0x02 : 0x40);
}

static void unpack(const rd_reader *packed, const stream *found, uint16_t key) {
    rnc_buffers buffers;
    if (!dos_rnc_open(&buffers, *packed, found->size)) {
        return;
    }
    buffers.key = key;
    if (found->method == 1) {
        dos_rnc_unpack_method1(&buffers);
    } else {
        dos_rnc_unpack_method2(&buffers);
    }
    if (buffers.crc != found->crc) {
        rd_fail(packed, RD_CORRUPT, "a stream's unpacked bytes do not match their CRC%s",
                found->is_encrypted ? ": the key is probably wrong" : "");
    }
    rd_release(packed->job, buffers.packed);
}

static void save_new(const rd_reader *file, stream *found, listing *written) {
    const rd_value *key = &file->job->options[OPTION_KEY];
    rd_fault fault;
    rd_reader attempt = rd_attempt(file, &fault);
    rd_reader packed = packed_bytes(&attempt, found);
    read_flags(packed, found);
    if (found->is_encrypted && !key->given) {
        rd_damage(&packed, RD_UNSUPPORTED,
                  "a stream is encrypted: its key is needed, as the option key=0xNNNN");
        return;
    }
    begin_member(file->job, written);
    unpack(&packed, found, found->is_encrypted ? (uint16_t)key->number : 0);
    rd_end_if_ok(&packed);
    if (rd_report(&packed)) {
        add_to_listing(written, found);
    }
}

/* Memory for the output is taken only once the packed bytes have been seen to fill it. */
static bool save_old(const rd_reader *file, const stream *found, listing *written) {
    if (end_of(found) > rd_size(file) || rd_max(found->size, found->packed_size) > OLD_SIZE_MAX) {
        return false;
    }
    rd_job *job = file->job;
    rd_reader in = packed_bytes(file, found);
    uint8_t *bytes = rd_load(&in, found->packed_size);
    rd_span packed = {bytes, found->packed_size};
    bool is_valid = bytes != NULL && dos_rnc_unpack_old(packed, found->method, NULL, found->size);
    uint8_t *out = is_valid ? rd_allocate(job, found->size) : NULL;
    if (out != NULL) {
        dos_rnc_unpack_old(packed, found->method, out, found->size);
        begin_member(job, written);
        rd_write(job, out, found->size);
        rd_end(job);
        add_to_listing(written, found);
    }
    rd_release(job, bytes);
    return is_valid;
}

/* ---- The file ------------------------------------------------------------------------------- */

/* Only this stream may be of the old format, which nothing but a trial can tell. Gives the offset
 * from which to look for more. */
static uint64_t save_first(const rd_reader *file, listing *written) {
    stream found = read_header(file, 0);
    if (is_intact(file, &found)) {
        save_new(file, &found, written);
        return end_of(&found);
    }
    stream old = found;
    old.is_old = true;
    if (save_old(file, &old, written)) {
        return end_of(&old);
    }
    if (end_of(&old) == rd_size(file)) {
        rd_damage(file, RD_CORRUPT,
                  "a stream is either of the old format and damaged, or lacks its last %d bytes",
                  HEADER_SIZE - OLD_HEADER_SIZE);
    } else {
        report_not_intact(file, &found);
    }
    return SIGNATURE_SIZE;
}

/* Moves to the next signature. False if there is none. */
static bool find_signature(rd_reader *in) {
    for (rd_span next = rd_window(in, SIGNATURE_SIZE); next.size >= SIGNATURE_SIZE;
         next = rd_window(in, SIGNATURE_SIZE)) {
        size_t places = next.size - (SIGNATURE_SIZE - 1);
        size_t place = 0;
        while (place < places && !is_signature(next.data + place)) {
            place++;
        }
        if (rd_consume(in, place) && place < places) {
            return true;
        }
    }
    return false;
}

/* Text or noise behind a signature hardly ever reads as two sizes that a game could have. */
static bool has_likely_sizes(const stream *found) {
    return found->packed_size > 0 && rd_max(found->size, found->packed_size) <= LIKELY_SIZE_MAX;
}

static bool looks_cut(const rd_reader *file, const stream *found) {
    return found->packed_size <= found->size && end_of(found) > rd_size(file);
}

/* A header without the right CRC is chance, unless only padding parts it from the last stream, or
 * the file ends inside it. */
static void save_others(const rd_reader *file, uint64_t from, listing *written) {
    rd_reader in = rd_at(file, from);
    while (find_signature(&in)) {
        stream found = read_header(file, rd_tell(&in));
        if (is_intact(file, &found)) {
            save_new(file, &found, written);
            from = end_of(&found);
            rd_seek(&in, from);
            continue;
        }
        rd_reader gap = rd_slice(file, from, found.offset - from);
        if (has_likely_sizes(&found) && (only_padding_left(&gap) || looks_cut(file, &found))) {
            report_not_intact(file, &found);
        }
        from = found.offset; /* whose signature keeps later gaps from being padding */
        rd_skip(&in, SIGNATURE_SIZE);
    }
}

static void report_no_stream(rd_reader in) {
    if (rd_accept(&in, RD_LITERAL("RNC")) && rd_more(&in)) {
        rd_reader method = in;
        rd_damage(&in, RD_UNSUPPORTED, "only methods 1 and 2 are known, not %u", rd_u8(&method));
    } else {
        rd_damage(&in, RD_CORRUPT, "it holds no RNC stream");
    }
}

static void decode(rd_job *job) {
    rd_reader file = rd_input(job);
    rd_node facts = rd_facts(job);
    listing written = {.entries = rd_put_list(facts, "streams")};
    rd_span head = rd_window(&file, SIGNATURE_SIZE);
    uint64_t rest = starts_with_stream(head.data, head.size) ? save_first(&file, &written) : 0;
    save_others(&file, rest, &written);
    if (written.count > 0) {
        rd_save_facts(facts, "info.json");
    } else {
        report_no_stream(file); /* a failed stream's own report comes first, and prevails */
    }
}

static rd_grade probe(const rd_glimpse *file) {
    return starts_with_stream(file->head, file->head_size) ? RD_BY_MAGIC : RD_NO;
}

static uint64_t measure(rd_job *job, uint64_t offset) {
    rd_reader file = rd_input(job);
    stream found = read_header(&file, offset);
    return is_method(found.method) && is_intact(&file, &found) ? end_of(&found) - offset : 0;
}

RD_FORMAT(dos_rnc_format, .id = "rnc", .flags = RD_HAS_MEMBERS | RD_PACKED,
          .description = "Rob Northen ProPack streams: methods 1 and 2, old and new",
          .recognition = "starts with RNC and the method 1 or 2, or with three full stops and 1",
          .artifacts = "000.bin, 001.bin and so on (members), info.json", RD_OPTIONS(options),
          .memory = 2 * OLD_SIZE_MAX + RD_KIB, .probe = probe, .decode = decode);

/* It names no format: a file of streams has delivered them all, and is not scanned again. */
RD_CARVER(dos_rnc_carver, RD_SIGNATURE("RNC\0"), .mask = "\xFF\xFF\xFF\xFC", .extension = "rnc",
          .measure = measure);
