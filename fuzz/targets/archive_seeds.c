#include "targets/archive_seeds.h"

#include <archive.h>
#include <archive_entry.h>

#include "harness/seeds.h"
#include "harness/verdict.h"
#include "shared/codecs/crc.h"
#include "support/put.h"

#define ENTRY_NAME "DIR/A.TXT"

/* ---- What libarchive writes ----------------------------------------------------------------- */

typedef struct recipe {
    const char *format, *filter, *options;
} recipe;

static const recipe recipes[] = {
    {"ustar", NULL, ""},
    {"pax", NULL, ""},
    {"gnutar", "gzip", "!timestamp"},
    {"ustar", "bzip2", ""},
    {"ustar", "xz", "compression-level=0"},
    {"ustar", "zstd", ""},
    {"7zip", NULL, "compression=store"},
    {"7zip", NULL, "compression=deflate"},
    {"7zip", NULL, "compression=lzma1,compression-level=0"},
    {"iso9660", NULL, "!pad,!rockridge,joliet"},
    {"iso9660", NULL, "!pad,rockridge,!joliet"},
};

static la_ssize_t append(struct archive *writer, void *out, const void *bytes, size_t size) {
    (void)writer;
    put_bytes(out, bytes, size);
    return (la_ssize_t)size;
}

static void add_entry(struct archive *writer, const char *name, rd_span text) {
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_size(entry, (la_int64_t)text.size);
    VERIFY(archive_write_header(writer, entry) == ARCHIVE_OK);
    VERIFY(archive_write_data(writer, text.data, text.size) == (la_ssize_t)text.size);
    archive_entry_free(entry);
}

static buffer written_by_libarchive(const recipe *kind, rd_span text) {
    buffer out = {0};
    struct archive *writer = archive_write_new();
    VERIFY(archive_write_set_format_by_name(writer, kind->format) == ARCHIVE_OK);
    VERIFY(kind->filter == NULL ||
           archive_write_add_filter_by_name(writer, kind->filter) == ARCHIVE_OK);
    VERIFY(archive_write_set_options(writer, kind->options) == ARCHIVE_OK);
    archive_write_set_bytes_in_last_block(writer, 1);
    VERIFY(archive_write_open(writer, &out, NULL, append, NULL) == ARCHIVE_OK);
    add_entry(writer, ENTRY_NAME, text);
    add_entry(writer, "B", (rd_span){text.data, 1});
    VERIFY(archive_write_free(writer) == ARCHIVE_OK);
    return out;
}

/* ---- What it does not ----------------------------------------------------------------------- */

/* A block, but for its CRC and its size. */
static void put_rar_block(buffer *out, const char *type_and_flags, buffer fields) {
    enum { TYPE_AND_FLAGS = 3, COMMON_SIZE = 7 };
    buffer block = {0};
    put_bytes(&block, type_and_flags, TYPE_AND_FLAGS);
    put_le16(&block, COMMON_SIZE + fields.size);
    put_and_free(&block, fields);
    put_le16(out, crc32_add(0, block.data, block.size));
    put_and_free(out, block);
}

static buffer rar(rd_span text, uint8_t version, uint8_t method) {
    enum { MAIN_FIELDS = 6, ARCHIVE_BIT = 0x20 };
    buffer main_fields = {0};
    put_fill(&main_fields, 0, MAIN_FIELDS);
    buffer fields = {0};
    put_le32(&fields, text.size);
    put_le32(&fields, text.size);
    put_u8(&fields, 0); /* DOS */
    put_le32(&fields, crc32_add(0, text.data, text.size));
    put_le32(&fields, 0); /* the time */
    put_u8(&fields, version);
    put_u8(&fields, method);
    put_le16(&fields, strlen(ENTRY_NAME));
    put_le32(&fields, ARCHIVE_BIT);
    put_text(&fields, ENTRY_NAME);
    buffer out = {0};
    put_bytes(&out, RD_LITERAL("Rar!\x1A\x07\0"));
    put_rar_block(&out, "\x73\0\0", main_fields);
    put_rar_block(&out, "\x74\0\x80", fields);
    put_bytes(&out, text.data, text.size);
    put_rar_block(&out, "\x7B\0\0", (buffer){0});
    return out;
}

static void put_rar5_block(buffer *out, const char *fields, size_t size) {
    buffer block = {0};
    put_u8(&block, size);
    put_bytes(&block, fields, size);
    put_le32(out, crc32_add(0, block.data, block.size));
    put_and_free(out, block);
}

/* A stored file, a reference to it, and a name that is not UTF-8. Every number fits a byte. */
static buffer rar5(void) {
    enum { PADDING = 32 };
    buffer out = {0};
    put_bytes(&out, RD_LITERAL("Rar!\x1A\x07\x01\0"));
    put_rar5_block(&out, RD_LITERAL("\1\0\0"));
    put_rar5_block(&out, RD_LITERAL("\2\2\4\0\4\x20\0\0\1a"));
    put_text(&out, "text");
    put_rar5_block(&out, RD_LITERAL("\2\3\6\0\0\4\x20\0\0\1b\5\5\5\0\1a"));
    put_rar5_block(&out, RD_LITERAL("\2\2\0\0\0\x20\0\0\1\xFF"));
    put_rar5_block(&out, RD_LITERAL("\5\0\0"));
    put_fill(&out, 0, PADDING);
    return out;
}

/* One folder with one stored block. Its checksum is 0, which stands for none. */
static buffer cab(rd_span text) {
    enum { FILES_AT = 44, DATA_AT = FILES_AT + 16 + sizeof ENTRY_NAME, BLOCK_HEADER = 8 };
    buffer out = {0};
    put_text_field(&out, "MSCF", 8, 0);
    put_le32(&out, DATA_AT + BLOCK_HEADER + text.size);
    put_le32(&out, 0);
    put_le32(&out, FILES_AT);
    put_bytes(&out, RD_LITERAL("\0\0\0\0\3\1\1\0\1\0\0\0\0\0\0\0"));
    put_le32(&out, DATA_AT);
    put_le32(&out, 1);
    put_le32(&out, text.size);
    put_bytes(&out, RD_LITERAL("\0\0\0\0\0\0\x21\0\0\0\x20\0" ENTRY_NAME "\0"));
    put_le32(&out, 0);
    put_le16(&out, text.size);
    put_le16(&out, text.size);
    put_bytes(&out, text.data, text.size);
    return out;
}

void archive_seeds_write(const char *folder, rd_span text) {
    enum { RAR_2 = 20, RAR_3 = 29, STORED = 0x30, PACKED = 0x33 };
    for (size_t i = 0; i < RD_COUNT(recipes); i++) {
        seed_add(folder, written_by_libarchive(&recipes[i], text));
    }
    seed_add(folder, rar(text, RAR_2, STORED));
    seed_add(folder, rar(text, RAR_2, PACKED));
    seed_add(folder, rar(text, RAR_3, PACKED));
    seed_add(folder, rar5());
    seed_add(folder, cab(text));
}
