#include "dat/parser.h"

#include <inttypes.h>
#include <retrodec/bytes.h>
#include <stdlib.h>

#include "base/number.h"

enum { CRC_DIGITS = 8, SHA1_DIGITS = 2 * DAT_SHA1_SIZE };

bool parser_fail(dat_parser *self, const char *cause) {
    return fault_set(&self->fault, RD_CORRUPT, "line %" PRIu64 ": %s", self->line, cause);
}

bool parser_next_piece(dat_parser *self) {
    size_t size = (size_t)rd_min(self->size - self->offset, sizeof self->storage);
    if (size == 0 || self->fault.kind != RD_OK) {
        return false;
    }
    if (!self->files->read(self->files->context, INPUT_FILE, self->offset, self->storage, size)) {
        return fault_set(&self->fault, RD_IO, "it could not be read");
    }
    self->offset += size;
    self->piece = (rd_span){self->storage, size};
    return true;
}

/* 0 unless the text has nothing else. */
static size_t count_hex_digits(const char *text) {
    size_t count = strspn(text, "0123456789abcdefABCDEF");
    return text[count] == '\0' ? count : 0;
}

/* Letters have bit 6 set, and their low bits count from 1. */
static unsigned hex_value(char digit) {
    return ((unsigned)digit & 0xF) + ((unsigned)digit >> 6) * 9;
}

static void take_sha1(dat_record *entry, const char *digits) {
    if (count_hex_digits(digits) == SHA1_DIGITS) {
        entry->kind = DAT_BY_SHA1;
        for (size_t i = 0; i < DAT_SHA1_SIZE; i++) {
            entry->sha1[i] =
                (uint8_t)(hex_value(digits[2 * i]) << 4 | hex_value(digits[2 * i + 1]));
        }
    }
}

/* Some programs drop its leading zeros. */
static void take_crc(dat_record *entry, const char *digits) {
    size_t count = count_hex_digits(digits);
    if (count > 0 && count <= CRC_DIGITS && entry->kind != DAT_BY_SHA1) {
        entry->kind = DAT_BY_CRC;
        entry->crc = (uint32_t)strtoul(digits, NULL, 16);
    }
}

void parser_take_field(dat_record *entry, const char *key, const char *value) {
    int64_t size = 0;
    if (strcmp(key, "sha1") == 0) {
        take_sha1(entry, value);
    } else if (strcmp(key, "crc") == 0) {
        take_crc(entry, value);
    } else if (strcmp(key, "size") == 0 && number_parse(value, &size) && size >= 0) {
        entry->size = (uint64_t)size;
    }
}

static bool put_record(dat_parser *self, dat_record record, const char *name) {
    size_t name_size = strlen(name) + 1;
    if (name_size > DAT_NAME_MAX) {
        return parser_fail(self,
                           rd_print("a name is longer than %d bytes", DAT_NAME_MAX - 1).chars);
    }
    record.name_size = (uint32_t)name_size;
    writer_data(&self->out, &record, sizeof record);
    writer_data(&self->out, name, name_size);
    return !self->out.broken || parser_fail(self, "its entries were refused");
}

bool parser_put_title(dat_parser *self, const char *name) {
    return put_record(self, (dat_record){.kind = DAT_TITLE}, name);
}

bool parser_put_entry(dat_parser *self, dat_record entry, const char *name) {
    bool has_hash = entry.kind != DAT_KIND_COUNT;
    self->has_entries |= has_hash;
    return !has_hash || put_record(self, entry, name);
}

bool parser_put_game(dat_parser *self, const char *name) {
    bool has_entries = self->has_entries;
    self->has_entries = false;
    return !has_entries || put_record(self, (dat_record){.kind = DAT_GAME}, name);
}
