#include "zip_pack.h"

#include "deflate_pack.h"
#include "implode_pack.h"
#include "reduce_pack.h"
#include "shared/codecs/crc.h"
#include "shrink_pack.h"

enum { VERSION = 10, HAS_DESCRIPTOR = 8, FIRST_DAY = 0x21 };

static buffer pack(const zip_item *item) {
    buffer stored = {0};
    switch (item->method) {
    case ZIP_STORE:
        put_bytes(&stored, item->bytes.data, item->bytes.size);
        return stored;
    case ZIP_SHRINK:
        return shrink_pack(item->bytes);
    case ZIP_IMPLODE:
        return implode_pack(item->bytes, item->flags);
    case ZIP_DEFLATE:
        return deflate_pack(item->bytes, (deflate_style){.variant = INFLATE_DEFLATE});
    case ZIP_DEFLATE64:
        return deflate_pack(item->bytes, (deflate_style){.variant = INFLATE_DEFLATE64});
    default:
        return reduce_pack(item->bytes, item->method - ZIP_REDUCE_1 + 1U);
    }
}

static void put_crc_and_sizes(buffer *out, const zip_item *item, size_t packed_size) {
    put_le32(out, crc32_add(0, item->bytes.data, item->bytes.size));
    put_le32(out, packed_size);
    put_le32(out, item->bytes.size);
}

/* What both headers have. */
static void put_common(buffer *out, const zip_item *item, size_t packed_size) {
    put_le16(out, VERSION);
    put_le16(out, item->flags);
    put_le16(out, item->method);
    put_le16(out, 0);
    put_le16(out, FIRST_DAY);
    put_crc_and_sizes(out, item, packed_size);
    put_le16(out, strlen(item->name));
    put_le16(out, 0);
}

static void put_item(buffer *out, buffer *directory, const zip_item *item) {
    buffer packed = pack(item);
    put_text(directory, "PK\1\2");
    put_le16(directory, VERSION);
    put_common(directory, item, packed.size);
    put_fill(directory, 0, 10); /* no comment, and no attributes */
    put_le32(directory, out->size);
    put_text(directory, item->name);

    put_text(out, "PK\3\4");
    put_common(out, item, packed.size);
    put_text(out, item->name);
    put_bytes(out, packed.data, packed.size);
    if ((item->flags & HAS_DESCRIPTOR) != 0) {
        put_text(out, "PK\7\10");
        put_crc_and_sizes(out, item, packed.size);
    }
    buffer_free(&packed);
}

buffer zip_pack(const zip_item *items, size_t count) {
    buffer out = {0};
    buffer directory = {0};
    for (size_t i = 0; i < count; i++) {
        put_item(&out, &directory, &items[i]);
    }
    size_t offset = out.size;
    size_t size = directory.size;
    put_and_free(&out, directory);
    put_text(&out, "PK\5\6");
    put_le32(&out, 0); /* the only volume */
    put_le16(&out, count);
    put_le16(&out, count);
    put_le32(&out, size);
    put_le32(&out, offset);
    put_le16(&out, 0);
    return out;
}
