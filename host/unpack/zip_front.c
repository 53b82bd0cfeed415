/* A zip that has lost its directory, read from one local header to the next. */
#include "unpack/causes.h"
#include "unpack/zip.h"

/* Moves to the next `PK`, or to the end. */
static bool find_signature(rd_reader *in) {
    while (rd_ok(in) && rd_left(in) >= ZIP_SIGNATURE_SIZE) {
        rd_span window = rd_window(in, ZIP_SIGNATURE_SIZE);
        const uint8_t *found = memmem(window.data, window.size, "PK", 2);
        if (found != NULL) {
            return rd_consume(in, (size_t)(found - window.data));
        }
        rd_consume(in, window.size - 1);
    }
    rd_skip(in, rd_left(in));
    return false;
}

static bool is_at(const rd_reader *in, const char *signature) {
    return zip_has(in, rd_tell(in), signature);
}

static bool is_at_header(const rd_reader *in) {
    return is_at(in, ZIP_LOCAL) || is_at(in, ZIP_CENTRAL) || is_at(in, ZIP_END);
}

static uint64_t read_size(rd_reader *in, size_t width) {
    uint64_t size = rd_u32le(in);
    return width == sizeof(uint64_t) ? size | (uint64_t)rd_u32le(in) << 32 : size;
}

/* Takes the CRC and the sizes that lie here, if they state this packed size. */
static bool take_descriptor(rd_reader *in, size_t width, uint64_t packed_size, zip_entry *entry) {
    rd_reader fields = *in;
    if (rd_left(in) < sizeof entry->crc + 2 * width) {
        return false;
    }
    uint32_t crc = rd_u32le(&fields);
    if (read_size(&fields, width) != packed_size) {
        return false;
    }
    entry->crc = crc;
    entry->packed_size = packed_size;
    entry->size = read_size(&fields, width);
    *in = fields;
    return true;
}

/* A descriptor starts with its signature, or else ends at the next header. Its sizes have 8 bytes
 * or 4; the narrow ones look wide only if nothing unpacks, and then a header follows them. */
static bool match_descriptor(rd_reader *in, uint64_t data, zip_entry *entry) {
    uint64_t size = rd_tell(in) - data;
    if (is_at(in, ZIP_DESCRIPTOR)) {
        rd_reader narrow = rd_at(in, rd_tell(in) + ZIP_SIGNATURE_SIZE);
        rd_reader wide = narrow;
        bool is_found = take_descriptor(&narrow, sizeof(uint32_t), size, entry);
        bool is_wide = !(is_found && is_at_header(&narrow)) &&
                       take_descriptor(&wide, sizeof(uint64_t), size, entry);
        *in = is_wide ? wide : (is_found ? narrow : *in);
        return is_found || is_wide;
    }
    for (size_t width = sizeof(uint32_t); width <= sizeof(uint64_t) && is_at_header(in);
         width *= 2) {
        size_t length = sizeof entry->crc + 2 * width;
        rd_reader fields = rd_at(in, rd_tell(in) - rd_min(length, size));
        if (size >= length && take_descriptor(&fields, width, size - length, entry)) {
            return true;
        }
    }
    return false;
}

/* A packer that cannot seek puts the sizes behind the data. Nothing is unpacked to find them. */
static rd_reader take_up_to_descriptor(rd_reader *in, zip_entry *entry) {
    rd_reader data = *in;
    while (find_signature(in) && !match_descriptor(in, rd_tell(&data), entry)) {
        rd_skip(in, 1);
    }
    return zip_take_packed(&data, entry);
}

static void unpack_entry(input_job *job, rd_reader *in, zip_entry *entry, const char *name) {
    bool sizes_follow = (entry->flags & ZIP_SIZES_FOLLOW) != 0;
    if (sizes_follow) {
        entry->packed_size = UINT64_MAX; /* past any end, unless the descriptor is found */
    }
    rd_reader packed = sizes_follow ? take_up_to_descriptor(in, entry) : zip_take_packed(in, entry);
    rd_fault fault = *in->fault;
    packed.fault = &fault;
    if (entry->type != ZIP_FOLDER && entry_is_wanted(job->out, name)) {
        zip_write_entry(job, entry, name, &packed);
    }
}

/* Moves to the next entry's header, and notes the first place where one was missed. */
static bool find_entry(rd_reader *in, rd_fault *damage) {
    uint64_t expected = rd_tell(in);
    while (find_signature(in) && !is_at_header(in)) {
        rd_skip(in, 1);
    }
    if (!rd_more(in)) {
        return rd_fail(in, RD_TRUNCATED, CAUSE_CUT);
    }
    rd_reader gap = rd_at(in, expected);
    bool is_at_directory = is_at(in, ZIP_CENTRAL) || is_at(in, ZIP_END);
    if (rd_tell(in) - expected >= ZIP_LOCAL_SIZE && damage->kind == RD_OK) {
        gap.fault = damage;
        rd_fail(&gap, RD_CORRUPT, "a header is damaged, so an entry may be missing");
    }
    return !is_at_directory;
}

bool zip_unpack_from_front(input_job *job, uint64_t start) {
    rd_fault cut = {0};
    rd_fault damage = {0};
    rd_reader in = rd_input(&job->job);
    in.fault = &cut;
    buffer name = {0};
    zip_entry entry;
    bool is_zip = rd_seek(&in, start) && zip_read_local(&in, &entry, &name);
    if (is_zip && entries_announce(job->out)) {
        do {
            unpack_entry(job, &in, &entry, (const char *)name.data);
            name.size = 0;
        } while (entries_want_more(job->out) && find_entry(&in, &damage) &&
                 zip_read_local(&in, &entry, &name));
        job->out->fault = cut.kind != RD_OK ? cut : damage;
    }
    buffer_free(&name);
    return is_zip;
}
