#include "encoders/archives/static_huffman_pack.h"
#include "shared/codecs/crc.h"
#include "support/codecs/lzw_pack.h"
#include "support/kit.h"

#define TAG "\xDC\xA7\xC4\xFD"

enum { FIRST_ENTRY = 42, NEXT_AT = 6, DATA_AT = 10, OWN_CRC_AT = 54 };

typedef struct zoo_style {
    uint8_t method;
    bool is_short, is_deleted;
    const char *folder; /* optional; then the name is a long one too */
} zoo_style;

static buffer pack(buffer bytes, uint8_t method) {
    static const lzw_style lzw = {
        .literal_width = 8, .most_width = 13, .controls = LZW_CLEAR_AND_END};
    rd_span plain = {bytes.data, bytes.size};
    if (method == 1) {
        return lzw_pack(plain, &lzw, 500);
    }
    return method == 2 ? static_huffman_pack(plain, STATIC_HUFFMAN_NEAR, 300)
                       : copy_of(plain.data, plain.size);
}

static void put_further_fields(buffer *header, const char *name, const char *folder) {
    put_le16(header, folder != NULL ? 2 + strlen(name) + strlen(folder) : 0);
    put_fill(header, 0, 3);
    if (folder != NULL) {
        put_u8(header, strlen(name));
        put_u8(header, strlen(folder));
        put_text(header, name);
        put_text(header, folder);
    }
}

/* The closing entry has no name. */
static void put_entry(buffer *out, named_file file, zoo_style style) {
    buffer packed = pack(file.bytes, style.method);
    buffer header = BYTES(TAG);
    put_u8(&header, style.is_short ? 1 : 2);
    put_u8(&header, style.method);
    put_until(&header, 0, 18);
    put_le16(&header, crc16_add(0, file.bytes.data, file.bytes.size));
    put_le32(&header, file.bytes.size);
    put_le32(&header, packed.size);
    put_le16(&header, 1);
    put_u8(&header, style.is_deleted);
    put_until(&header, 0, 38);
    put_text_field(&header, style.folder != NULL ? "SHORT" : file.name, 13, 0);
    if (!style.is_short) {
        put_further_fields(&header, file.name, style.folder);
    }
    if (file.name[0] != '\0') {
        set_le32(&header, DATA_AT, out->size + header.size);
        set_le32(&header, NEXT_AT, out->size + header.size + packed.size);
    }
    if (!style.is_short) {
        set_le16(&header, OWN_CRC_AT, crc16_add(0, header.data, header.size));
    }
    put_and_free(out, joined(header, packed));
}

/* The sample members, of which the second has this style. */
static buffer zoo(zoo_style style) {
    buffer out = BYTES("ZOO 2.10 Archive.\x1A\0\0" TAG);
    put_le32(&out, FIRST_ENTRY);
    put_le32(&out, 0U - FIRST_ENTRY);
    put_bytes(&out, RD_LITERAL("\2\0\1"));
    put_until(&out, 0, FIRST_ENTRY);
    member_list members = sample_members();
    put_entry(&out, members.at[0], (zoo_style){.method = 1});
    put_entry(&out, members.at[1], style);
    put_entry(&out, members.at[2], (zoo_style){.method = 2});
    put_entry(&out, (named_file){.name = ""}, (zoo_style){0});
    return out;
}

static buffer looping(void) {
    buffer file = zoo((zoo_style){.is_short = true});
    set_le32(&file, rd_le32(file.data + FIRST_ENTRY + NEXT_AT) + NEXT_AT, FIRST_ENTRY);
    return file;
}

TEST(every_method_comes_out) {
    expect_members(decode_named("A", zoo((zoo_style){0})), "zoo", sample_members());
    expect_members(decode_named("A", zoo((zoo_style){.is_short = true})), "zoo", sample_members());
}

TEST(a_long_name_and_a_folder_take_precedence) {
    member_list members = sample_members();
    members.at[1].name = "TEXTS/STORY.TXT";
    expect_members(decode_named("A", zoo((zoo_style){.folder = "TEXTS"})), "zoo", members);
}

TEST(a_deleted_entry_is_skipped) {
    member_list members = sample_members();
    members.at[1] = members.at[--members.count];
    expect_members(decode_named("A", zoo((zoo_style){.is_deleted = true})), "zoo", members);
}

TEST(an_unknown_method_is_named) {
    expect_member_lost(decode_named("A", zoo((zoo_style){.method = 3})), sample_members(), 1,
                       RD_UNSUPPORTED, "method 3");
}

TEST(a_damaged_header_is_reported) {
    expect_error(decode_named("A", with_byte(zoo((zoo_style){0}), FIRST_ENTRY + 38, 'X')),
                 STATUS_PARTIAL, RD_CORRUPT, "wrong CRC");
}

TEST(a_loop_is_refused) {
    expect_member_lost(decode_named("A", looping()), sample_members(), 2, RD_CORRUPT, "backwards");
}

TEST(its_end_is_known) {
    expect_ends_checked((decode_case){.name = "A.ZOO", .bytes = zoo((zoo_style){0})});
}

CORPUS(zoo) {
    add_file(out, "zoo", "ART.ZOO", zoo((zoo_style){.folder = "TEXTS"}));
    add_seed(out, "zoo", "seeds/method.zoo", NULL, zoo((zoo_style){.method = 3}));
    add_seed(out, "zoo", "seeds/loop.zoo", NULL, looping());
    add_seed(out, "zoo", "seeds/cut.zoo", NULL, cut_by(zoo((zoo_style){.is_deleted = true}), 2));
    add_seed(out, "zoo", "seeds/header.zoo", NULL,
             with_byte(zoo((zoo_style){0}), FIRST_ENTRY + 51, 2));
}
