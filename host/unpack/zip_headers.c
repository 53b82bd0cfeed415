/* A zip entry's two headers, with their extra fields. */
#include <archive_entry.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/fault.h"
#include "base/string_copy.h"
#include "shared/codecs/crc.h"
#include "unpack/libarchive_fault.h"
#include "unpack/zip.h"

enum { SYSTEM_DOS = 0, SYSTEM_UNIX = 3, DOS_FOLDER = 0x10 };
enum { EXTRA_HEAD = 4, EXTRA_ZIP64 = 1, EXTRA_UNICODE_PATH = 0x7075 };
enum { LOCAL_NAME_SIZE_AT = 26 };

typedef struct header {
    zip_entry *entry;
    uint16_t name_size, extra_size;
    uint32_t name_crc;
    bool is_utf8;
    char name[ENTRY_NAME_MAX];
} header;

/* From the version that is needed to the size of the extra fields, both headers are alike. */
static void read_common(rd_reader *in, header *self) {
    rd_skip(in, 2);
    self->entry->flags = rd_u16le(in);
    self->entry->method = rd_u16le(in);
    rd_skip(in, 4); /* time and date */
    self->entry->crc = rd_u32le(in);
    self->entry->packed_size = rd_u32le(in);
    self->entry->size = rd_u32le(in);
    self->name_size = rd_u16le(in);
    self->extra_size = rd_u16le(in);
    self->is_utf8 = (self->entry->flags & ZIP_UTF8_NAME) != 0;
}

static rd_span read_name(rd_reader *in, header *self, size_t size) {
    const uint8_t *bytes = rd_borrow(in, size);
    rd_span name = bytes != NULL ? (rd_span){bytes, size} : (rd_span){(const uint8_t *)"", 0};
    size_t kept = (size_t)rd_min(name.size, sizeof self->name - 1);
    memcpy(self->name, name.data, kept);
    self->name[kept] = '\0';
    return name;
}

/* It holds only the numbers that did not fit their own fields. */
static void read_zip64(rd_reader *field, zip_entry *entry) {
    uint64_t *numbers[] = {&entry->size, &entry->packed_size, &entry->offset};
    for (size_t i = 0; i < RD_COUNT(numbers); i++) {
        if (*numbers[i] == UINT32_MAX && rd_left(field) >= sizeof(uint64_t)) {
            *numbers[i] = rd_u32le(field);
            *numbers[i] |= (uint64_t)rd_u32le(field) << 32;
        }
    }
}

/* It is out of date if the entry has been renamed by a program that does not know it. */
static void read_unicode_path(rd_reader *field, header *self) {
    enum { VERSION = 1, PATH_AT = 5 };
    if (rd_size(field) > PATH_AT && rd_u8(field) == VERSION && rd_u32le(field) == self->name_crc) {
        read_name(field, self, (size_t)rd_left(field));
        self->is_utf8 = true;
    }
}

static void read_extra(rd_reader extra, header *self) {
    while (rd_ok(&extra) && rd_left(&extra) >= EXTRA_HEAD) {
        uint16_t id = rd_u16le(&extra);
        uint16_t size = rd_u16le(&extra);
        rd_reader field = rd_take(&extra, rd_min(size, rd_left(&extra)));
        if (id == EXTRA_ZIP64) {
            read_zip64(&field, self->entry);
        } else if (id == EXTRA_UNICODE_PATH) {
            read_unicode_path(&field, self);
        }
    }
}

/* macOS stores an accent apart from its letter. libarchive joins them, as in its own formats. */
static void compose_accents(char name[ENTRY_NAME_MAX]) {
    struct archive_entry *converter = archive_entry_new();
    libarchive_expect_names();
    if (converter != NULL && archive_entry_update_pathname_utf8(converter, name)) {
        string_copy(name, ENTRY_NAME_MAX, archive_entry_pathname(converter));
    }
    archive_entry_free(converter);
}

/* A name that is not UTF-8 stays as it is stored, to be judged like a name on disk. */
static void tidy_name(header *self) {
    size_t letters = mbstowcs(NULL, self->name, 0);
    if (letters == (size_t)-1) {
        return;
    }
    if (self->is_utf8 && letters < strlen(self->name)) {
        compose_accents(self->name);
    }
    if (strchr(self->name, '/') == NULL) {
        for (char *at = strchr(self->name, '\\'); at != NULL; at = strchr(at, '\\')) {
            *at = '/';
        }
    }
}

static bool names_a_folder(const header *self) {
    const char *last = self->name + rd_max(strlen(self->name), 1) - 1;
    return *last == '/' || (*last == '\\' && self->entry->size == 0);
}

static bool read_name_and_extra(rd_reader *in, header *self, buffer *names) {
    rd_span stored = read_name(in, self, self->name_size);
    self->name_crc = crc32_add(0, stored.data, stored.size);
    read_extra(rd_take(in, self->extra_size), self);
    tidy_name(self);
    if (names_a_folder(self)) {
        self->entry->type = ZIP_FOLDER;
    }
    self->entry->name = names->size;
    return rd_ok(in) && (buffer_append_string(names, self->name) || fault_out_of_memory(in->fault));
}

static zip_type type_of(unsigned system, uint32_t attributes) {
    if (system != SYSTEM_UNIX) {
        return system == SYSTEM_DOS && (attributes & DOS_FOLDER) != 0 ? ZIP_FOLDER : ZIP_FILE;
    }
    switch (attributes >> 16 & AE_IFMT) {
    case AE_IFDIR:
        return ZIP_FOLDER;
    case AE_IFLNK:
        return ZIP_SYMBOLIC_LINK;
    case AE_IFCHR:
    case AE_IFBLK:
    case AE_IFSOCK:
        return ZIP_DEVICE;
    default:
        return ZIP_FILE; /* a pipe too: Info-ZIP marks so what it has read from one */
    }
}

static bool expect(rd_reader *in, const char *signature) {
    return rd_accept(in, signature, ZIP_SIGNATURE_SIZE) ||
           rd_fail(in, RD_CORRUPT, "its header is damaged");
}

bool zip_read_local(rd_reader *in, zip_entry *entry, buffer *names) {
    header self = {.entry = entry};
    *entry = (zip_entry){.offset = in->position};
    expect(in, ZIP_LOCAL);
    read_common(in, &self);
    return read_name_and_extra(in, &self, names);
}

bool zip_read_central(rd_reader *in, zip_entry *entry, buffer *names) {
    header self = {.entry = entry};
    expect(in, ZIP_CENTRAL);
    unsigned system = rd_u16le(in) >> 8;
    read_common(in, &self);
    uint16_t comment_size = rd_u16le(in);
    entry->volume = rd_u16le(in);
    rd_skip(in, 2); /* whether it is text */
    entry->type = type_of(system, rd_u32le(in));
    entry->offset = rd_u32le(in);
    return read_name_and_extra(in, &self, names) && rd_skip(in, comment_size);
}

bool zip_skip_local(rd_reader *in) {
    expect(in, ZIP_LOCAL);
    rd_skip(in, LOCAL_NAME_SIZE_AT - ZIP_SIGNATURE_SIZE);
    uint64_t name_size = rd_u16le(in);
    return rd_skip(in, name_size + rd_u16le(in));
}
