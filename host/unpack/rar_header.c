#include "unpack/rar_header.h"

#include <iconv.h>
#include <isa-l/crc.h>
#include <stdio.h>
#include <sys/stat.h>

#include "base/fault.h"
#include "unpack/causes.h"

enum {
    AT_TYPE = 2,
    AT_FLAGS = 3,
    AT_HEADER_SIZE = 5,
    AT_DATA_SIZE = 7,
    AT_SIZE = 11,
    AT_SYSTEM = 15,
    AT_CRC = 16,
    AT_VERSION = 24,
    AT_METHOD = 25,
    AT_NAME_SIZE = 26,
    AT_ATTRIBUTES = 28,
    AT_HIGH_DATA_SIZE = 32,
    AT_HIGH_SIZE = 36
};
enum { SHORTEST = 7, MAIN_FIELDS = 13, FILE_FIELDS = 32, LARGE_FILE_FIELDS = 40 };
enum { FOLDER = 0xE0, LARGE = 0x100, UNICODE_NAME = 0x200, HAS_DATA = 0x8000 };
enum { SERVICE = 0x7A, STORED = 0x30, UNIX = 3, DOS_FOLDER = 0x10 };

/* A name in UTF-16, told by how it differs from the same name in the packer's code page. */
typedef struct wide_name {
    rd_span narrow, code;
    uint8_t high; /* the usual upper byte */
    size_t length;
    uint8_t units[ENTRY_NAME_MAX][2];
} wide_name;

static uint8_t next_code(wide_name *self) {
    if (self->code.size == 0) {
        return 0;
    }
    self->code.size--;
    return *self->code.data++;
}

static void add_unit(wide_name *self, uint8_t low, uint8_t high) {
    if (self->length < RD_COUNT(self->units)) {
        self->units[self->length][0] = low;
        self->units[self->length++][1] = high;
    }
}

static void add_run(wide_name *self, uint8_t code) {
    enum { SHIFTED = 0x80, SHORTEST_RUN = 2 };
    bool is_shifted = (code & SHIFTED) != 0;
    uint8_t shift = is_shifted ? next_code(self) : 0;
    for (int i = 0; i < code % SHIFTED + SHORTEST_RUN && self->length < self->narrow.size; i++) {
        add_unit(self, (uint8_t)(self->narrow.data[self->length] + shift),
                 is_shifted ? self->high : 0);
    }
}

static void expand_name(wide_name *self) {
    enum { LOW_ONLY, USUAL_HIGH, BOTH, RUN };
    self->high = next_code(self);
    while (self->code.size > 0) {
        uint8_t modes = next_code(self);
        for (int shift = 6; shift >= 0 && self->code.size > 0; shift -= 2) {
            int mode = modes >> shift & 3;
            uint8_t first = next_code(self);
            if (mode == RUN) {
                add_run(self, first);
            } else if (mode == BOTH) {
                add_unit(self, first, next_code(self));
            } else {
                add_unit(self, first, mode == USUAL_HIGH ? self->high : 0);
            }
        }
    }
}

static void read_name(rar_header *header, rd_span field) {
    size_t narrow_size = strnlen((const char *)field.data, field.size);
    snprintf(header->name, sizeof header->name, "%.*s", (int)narrow_size, field.data);
    if ((header->flags & UNICODE_NAME) == 0 || narrow_size + 1 >= field.size) {
        return;
    }
    wide_name wide = {.narrow = {field.data, narrow_size},
                      .code = {field.data + narrow_size + 1, field.size - narrow_size - 1}};
    expand_name(&wide);
    char *from = (char *)wide.units;
    char *to = header->name;
    size_t left = wide.length * sizeof wide.units[0];
    size_t room = sizeof header->name - 1;
    iconv_t converter = iconv_open("UTF-8", "UTF-16LE");
    if ((intptr_t)converter != -1) {
        iconv(converter, &from, &left, &to, &room);
        iconv_close(converter);
        *to = '\0';
    }
}

/* Gives the size of the fields and the name, or 0 if they do not fit. */
static size_t read_file_fields(rar_header *header, rd_span bytes) {
    const uint8_t *at = bytes.data;
    size_t fields = (header->flags & LARGE) != 0 ? LARGE_FILE_FIELDS : FILE_FIELDS;
    if (bytes.size < fields || bytes.size - fields < rd_le16(at + AT_NAME_SIZE)) {
        return 0;
    }
    header->data_size = rd_le32(at + AT_DATA_SIZE);
    header->size = rd_le32(at + AT_SIZE);
    if (fields == LARGE_FILE_FIELDS) {
        header->data_size |= (uint64_t)(rd_le32(at + AT_HIGH_DATA_SIZE) & INT32_MAX) << 32;
        header->size |= (uint64_t)(rd_le32(at + AT_HIGH_SIZE) & INT32_MAX) << 32;
    }
    uint32_t attributes = rd_le32(at + AT_ATTRIBUTES);
    bool is_unix = at[AT_SYSTEM] == UNIX;
    header->crc = rd_le32(at + AT_CRC);
    header->version = at[AT_VERSION];
    header->is_stored = at[AT_METHOD] == STORED;
    header->is_symbolic_link = is_unix && S_ISLNK(attributes);
    header->is_folder =
        (header->flags & FOLDER) == FOLDER ||
        (at[AT_SYSTEM] < UNIX && (attributes & DOS_FOLDER) != 0 && header->size == 0);
    read_name(header, (rd_span){at + fields, rd_le16(at + AT_NAME_SIZE)});
    return fields + rd_le16(at + AT_NAME_SIZE);
}

static bool has_checksum(const uint8_t *bytes, size_t size) {
    return (uint16_t)crc32_gzip_refl(0, bytes + AT_TYPE, size - AT_TYPE) == rd_le16(bytes);
}

bool rar_header_read(cursor *from, uint64_t start, rar_header *header, rd_fault *fault) {
    static uint8_t bytes[UINT16_MAX];
    if (!cursor_read_at(from, start, bytes, SHORTEST) ||
        !cursor_read_at(from, start, bytes, rd_le16(bytes + AT_HEADER_SIZE))) {
        return fault_set(fault, RD_TRUNCATED, CAUSE_CUT);
    }
    size_t size = rd_le16(bytes + AT_HEADER_SIZE);
    *header = (rar_header){.start = start,
                           .data_start = start + size,
                           .type = bytes[AT_TYPE],
                           .flags = rd_le16(bytes + AT_FLAGS)};
    size_t fields = header->type == RAR_MAIN ? MAIN_FIELDS : SHORTEST;
    if (header->type == RAR_FILE || header->type == SERVICE) {
        fields = read_file_fields(header, (rd_span){bytes, size});
    } else if ((header->flags & HAS_DATA) != 0) {
        fields = AT_SIZE;
        header->data_size = rd_le32(bytes + AT_DATA_SIZE);
    }
    if (fields == 0 || size < fields || header->type < RAR_MAIN || header->type > RAR_END) {
        return fault_set(fault, RD_CORRUPT,
                         "the rest of the archive cannot be read: a header is damaged");
    }
    /* Before RAR 3 a comment lies within a header, but outside its checksum. */
    header->is_damaged = !has_checksum(bytes, size) && !has_checksum(bytes, fields);
    return true;
}
