#include <stdlib.h>

#include "packers.h"

static void put_copy(flag_writer *flags, lz_token copy) {
    if (copy.length <= 5 && copy.distance <= 256) {
        put_flags(flags, copy.length - 2, 4);
        put_u8(&flags->out, 256 - copy.distance);
        return;
    }
    unsigned back = 8192 - copy.distance;
    put_code(flags, "01");
    put_u8(&flags->out, back);
    put_u8(&flags->out, back >> 8 << 3 | (copy.length <= 9 ? copy.length - 2 : 0));
    if (copy.length > 9) {
        put_u8(&flags->out, copy.length - 1);
    }
}

static void put_escape(flag_writer *flags, unsigned code) {
    put_code(flags, "01");
    put_le24(&flags->out, code << 16);
}

static buffer stream_of(rd_span image) {
    flag_writer flags = start_flags();
    lz_token *tokens = find_matches(
        image, (match_rules){.shortest = 2, .longest = 256, .reach = 8192, .shortest_reach = 256});
    for (const lz_token *token = tokens; token->length > 0; token++) {
        if (token->distance > 0) {
            put_copy(&flags, *token);
        } else {
            put_code(&flags, "1");
            put_u8(&flags.out, token->byte);
        }
    }
    free(tokens);
    put_escape(&flags, 1); /* which does nothing */
    put_escape(&flags, 0);
    return flags.out;
}

static void put_steps(buffer *out, plan program) {
    uint32_t last = 0;
    for (size_t i = 0; i < program.relocation_count; i++) {
        uint32_t step = program.relocations[i] - last;
        for (; step > 0xFFFF; step -= 0xFFF0) {
            put_le24(out, 0);
        }
        if (step > 255) {
            put_le24(out, step << 8);
        } else {
            put_u8(out, step);
        }
        last = program.relocations[i];
    }
    put_le24(out, 1 << 8);
}

static buffer wrap_stream(buffer body, plan program, lzexe_version version) {
    uint16_t paragraphs = (uint16_t)rd_groups(body.size, MZ_PARAGRAPH);
    uint16_t entry = version == LZEXE_090 ? 18 : 14;
    put_until(&body, 0, (size_t)paragraphs * MZ_PARAGRAPH);
    buffer stub = {0};
    put_le16(&stub, program.start.ip);
    put_le16(&stub, program.start.cs);
    put_le16(&stub, program.start.sp);
    put_le16(&stub, program.start.ss);
    put_le16(&stub, paragraphs);
    put_until(&stub, 0, entry);
    put_fill(&stub, 0x50, version == LZEXE_091E);
    put_bytes(&stub, RD_LITERAL("\x06\x0E\x1F\x8B\x0E\x0C\x00"));
    put_until(&stub, 0, version == LZEXE_090 ? 413 : 344);
    (version == LZEXE_090 ? put_banked_relocations : put_steps)(&stub, program);
    return plain_exe(joined(body, stub), paragraphs, entry);
}

buffer lzexe_pack(plan program, lzexe_version version) {
    return wrap_stream(stream_of(program.image), program, version);
}

static buffer small(void) {
    return lzexe_pack(small_program(), LZEXE_091);
}

static buffer with_stream(buffer stream) {
    return wrap_stream(stream, small_program(), LZEXE_091);
}

static buffer bomb(void) {
    flag_writer flags = start_flags();
    put_code(&flags, "1");
    put_u8(&flags.out, 0);
    for (unsigned i = 0; i < 4096; i++) {
        put_copy(&flags, (lz_token){.distance = 1, .length = 256});
    }
    put_escape(&flags, 0);
    return with_stream(flags.out);
}

static buffer with_stream_size(buffer exe, uint16_t paragraphs) {
    return with_le16(exe, stub_offset(exe) + 8, paragraphs);
}

/* So many more steps, each of which is this byte. */
static buffer with_steps(unsigned step, size_t count) {
    buffer exe = small();
    uint16_t cs = rd_le16(exe.data + 22);
    buffer body = copy_of(exe.data + PACKED_BODY_AT, exe.size - PACKED_BODY_AT - 3);
    buffer_free(&exe);
    return plain_exe(followed_by(body, step, count), cs, 14);
}

TEST(each_version_of_lzexe_unpacks) {
    for (lzexe_version version = LZEXE_090; version <= LZEXE_091E; version++) {
        buffer file = joined(lzexe_pack(large_program(), version), BYTES("overlay"));
        expect_program(decode_named("A.DAT", file), "lzexe", large_program(), "overlay");
    }
}

TEST(the_unpacked_program_asks_for_the_same_memory) {
    buffer packed = small();
    uint64_t total = rd_groups(packed.size - PACKED_BODY_AT, MZ_PARAGRAPH) + 0x4000;
    buffer exe = expect_artifact(decode_named("A.EXE", packed), "unpacked.exe")->bytes;
    assert_int_equal(rd_le16(exe.data + 10), total - small_program().image.size / MZ_PARAGRAPH);
    assert_int_equal(rd_le16(exe.data + 12), 0xFFFF);
}

TEST(a_label_does_not_make_a_program_lzexe) {
    buffer exe = plain_exe(filled(0x90, 100), 0, 14);
    memcpy(exe.data + MZ_HEADER_SIZE, "LZ91", 4);
    expect_unknown(decode_named("A.EXE", exe));
}

TEST(damaged_lzexe_leaves_nothing) {
    expect_refused(decode_named("A.EXE", with_stream(filled(0, 16))), RD_CORRUPT, "copy reaches");
    expect_refused(decode_named("A.EXE", with_stream(filled(255, 16))), RD_CORRUPT, "end code");
    expect_refused(decode_named("A.EXE", bomb()), RD_CORRUPT, "more than 1048576 bytes");
    expect_refused(decode_named("A.EXE", with_stream_size(small(), 999)), RD_CORRUPT, "before");
    expect_refused(decode_named("A.EXE", with_steps(255, 5000)), RD_CORRUPT, "beyond 1 MiB");
    expect_refused(decode_named("A.EXE", with_steps(2, 65535)), RD_CORRUPT, "65535 relocations");
    expect_refused(decode_named("A.EXE", cut_by(small(), 1)), RD_TRUNCATED, "ends");
    expect_cuts_noticed((decode_case){.name = "A.EXE", .bytes = small()});
}

CORPUS(lzexe) {
    add_file(out, "lzexe", "LZEXE.EXE", small());
    plan far = small_program();
    far.relocations = large_program().relocations;
    far.relocation_count = large_program().relocation_count;
    add_seed(out, "lzexe", "seeds/LZ090.EXE", NULL, lzexe_pack(far, LZEXE_090));
    add_seed(out, "lzexe", "seeds/LZ091E.EXE", NULL, lzexe_pack(far, LZEXE_091E));
    add_seed(out, "lzexe", "seeds/LZOPEN.EXE", NULL, with_stream(filled(255, 16)));
    add_seed(out, "lzexe", "seeds/LZEARLY.EXE", NULL, with_stream_size(small(), 999));
    add_seed(out, "lzexe", "seeds/LZFAR.EXE", NULL, with_steps(255, 5000));
}
