#include "packers.h"

/* DS = CS; print the text at 16; exit. */
#define PRINTING_CODE "\x0E\x1F\xBA\x10\x00\xB4\x09\xCD\x21\xB8\x00\x4C\xCD\x21\x00\x00"
#define VOC_START "Creative Voice File\x1A\x1A\x00\x0A\x01\x29\x11\x01\x42\x00\x00\x83\x00"

plan small_program(void) {
    static uint8_t image[1536];
    static const uint32_t relocations[] = {14};
    buffer bytes = joined(joined(BYTES(PRINTING_CODE), art_story()), BYTES("$" VOC_START));
    bytes = followed_by(joined(bytes, art_tune_bytes(64, 0)), 0, 300);
    bytes = joined(bytes, art_scene_bytes(32, 20, 0));
    memcpy(image, bytes.data, (size_t)rd_min(bytes.size, sizeof image));
    buffer_free(&bytes);
    return (plan){{image, sizeof image}, {.ss = 96, .sp = 128}, 1, relocations};
}

plan large_program(void) {
    static uint8_t image[200000];
    static const uint32_t relocations[] = {3, 9, 5000, 5002, 150001, 199998};
    rng random = {14};
    rng_fill_compressible(&random, image, sizeof image, 256);
    /* A copy of every length up to 300, and from every reach. */
    for (size_t length = 2, at = 9000; length < 300; at += length++ + 1) {
        memmove(image + at, image + at - length * 27, length);
    }
    memset(image + sizeof image - 4000, 0, 4000);
    return (plan){{image, sizeof image}, {0x1234, 7, 40000, 65534}, 6, relocations};
}

buffer plain_exe(buffer body, uint16_t cs, uint16_t ip) {
    size_t size = PACKED_BODY_AT + body.size;
    buffer out = BYTES("MZ");
    put_le16(&out, size % MZ_PAGE);
    put_le16(&out, rd_groups(size, MZ_PAGE));
    put_le16(&out, 0);
    put_le16(&out, PACKED_BODY_AT / MZ_PARAGRAPH);
    put_le16(&out, 0x4000);
    put_le16(&out, 0xFFFF);
    put_until(&out, 0, 20);
    put_le16(&out, ip);
    put_le16(&out, cs);
    put_le16(&out, MZ_HEADER_SIZE);
    put_until(&out, 0, PACKED_BODY_AT);
    return joined(out, body);
}

size_t stub_offset(buffer exe) {
    return PACKED_BODY_AT + (size_t)rd_le16(exe.data + 22) * MZ_PARAGRAPH;
}

void put_banked_relocations(buffer *out, plan program) {
    for (size_t bank = 0, next = 0; bank < 16; bank++) {
        size_t count_at = out->size;
        put_le16(out, 0);
        for (unsigned count = 1;
             next < program.relocation_count && program.relocations[next] >> 16 == bank; count++) {
            put_le16(out, program.relocations[next++]);
            set_le16(out, count_at, count);
        }
    }
}

void expect_program(const harness_result *result, const char *format, plan program,
                    const char *overlay) {
    expect_ok(result, format);
    expect_unread(result, 0, 0);
    expect_bytes(result, "image.bin", program.image.data, program.image.size);
    mz_registers start = program.start;
    expect_facts(result, "info.json", "{'cs':%u,'ip':%u,'ss':%u,'sp':%u,'relocations':%zu}",
                 start.cs, start.ip, start.ss, start.sp, program.relocation_count);

    buffer exe = expect_artifact(result, "unpacked.exe")->bytes;
    mz_header header;
    assert_true(mz_parse(exe.data, exe.size, &header));
    assert_memory_equal(&header.start, &start, sizeof start);
    assert_int_equal(exe.size, header.overlay + strlen(overlay));
    assert_int_equal(mz_body_size(&header), program.image.size);
    assert_memory_equal(exe.data + header.body, program.image.data, program.image.size);
    assert_memory_equal(exe.data + header.overlay, overlay, strlen(overlay));
    assert_int_equal(header.relocation_count, program.relocation_count);
    for (size_t i = 0; i < program.relocation_count; i++) {
        const uint8_t *entry = exe.data + header.relocation_table + i * MZ_RELOCATION_SIZE;
        assert_int_equal(mz_address(rd_le16(entry + 2), rd_le16(entry)), program.relocations[i]);
    }
}

void expect_refused(const harness_result *result, rd_error kind, const char *words) {
    expect_error(result, STATUS_FAILED, kind, words);
    expect_no_artifact(result, "image.bin");
    expect_no_artifact(result, "unpacked.exe");
}

flag_writer start_flags(void) {
    return (flag_writer){.out = filled(0, 2)};
}

void put_flags(flag_writer *flags, unsigned value, unsigned count) {
    while (count-- > 0) {
        flags->out.data[flags->word_at + flags->used / 8] |=
            (uint8_t)((value >> count & 1) << flags->used % 8);
        if (++flags->used == 16) {
            flags->word_at = flags->out.size;
            flags->used = 0;
            put_le16(&flags->out, 0);
        }
    }
}

void put_code(flag_writer *flags, const char *code) {
    for (; *code != '\0'; code++) {
        put_flags(flags, *code == '1', 1);
    }
}
