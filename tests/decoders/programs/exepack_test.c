#include "packers.h"

enum { FILL = 0xB0, COPY = 0xB2, LAST = 1, RUN_MIN = 8, STUB_END_AT = 250 };

static size_t run_at(rd_span image, size_t at) {
    size_t length = 1;
    while (at + length < image.size && length < 0xFFFF &&
           image.data[at + length] == image.data[at]) {
        length++;
    }
    return length;
}

static size_t next_run(rd_span image, size_t at) {
    while (at < image.size && run_at(image, at) < RUN_MIN) {
        at++;
    }
    return at;
}

/* What precedes the first run needs no command. */
static buffer runs_of(rd_span image) {
    size_t at = next_run(image, 0);
    buffer out = copy_of(image.data, at);
    for (unsigned last = LAST; at < image.size; last = 0) {
        size_t plain = (size_t)rd_min(next_run(image, at) - at, 0xFFFF);
        size_t count = plain > 0 ? plain : run_at(image, at);
        put_bytes(&out, image.data + at, plain > 0 ? plain : 1);
        put_le16(&out, count);
        put_u8(&out, (plain > 0 ? COPY : FILL) | last);
        at += count;
    }
    return out;
}

static buffer wrap_runs(buffer body, plan program, unsigned skip) {
    size_t skipped = skip > 0 ? skip - 1 : 0;
    put_until(&body, 0xFF, (size_t)rd_groups(body.size, MZ_PARAGRAPH) * MZ_PARAGRAPH);
    put_fill(&body, 0x55, skipped * MZ_PARAGRAPH);
    uint16_t cs = (uint16_t)(body.size / MZ_PARAGRAPH);
    buffer stub = {0};
    put_le16(&stub, program.start.ip);
    put_le16(&stub, program.start.cs);
    put_le32(&stub, 0);
    put_le16(&stub, program.start.sp);
    put_le16(&stub, program.start.ss);
    put_le16(&stub, rd_groups(program.image.size, MZ_PARAGRAPH) + skipped);
    if (skip > 0) {
        put_le16(&stub, skip);
    }
    put_text(&stub, "RB");
    uint16_t ip = (uint16_t)stub.size;
    put_until(&stub, 0x90, STUB_END_AT);
    put_text(&stub, "\xCD\x21\xB8\xFF\x4C\xCD\x21");
    put_fill(&stub, '.', 22);
    put_banked_relocations(&stub, program);
    set_le16(&stub, 6, stub.size);
    return plain_exe(joined(body, stub), cs, ip);
}

/* With a skip of 0 the record has no such field. */
buffer exepack_pack(plan program, unsigned skip) {
    return wrap_runs(runs_of(program.image), program, skip);
}

static buffer with_runs(buffer runs) {
    return wrap_runs(runs, small_program(), 0);
}

static buffer with_stub_word(size_t offset, uint16_t word) {
    buffer exe = exepack_pack(small_program(), 1);
    return with_le16(exe, stub_offset(exe) + offset, word);
}

static buffer with_spare_relocation(void) {
    plan program = small_program();
    program.relocations = (const uint32_t[]){0};
    buffer exe = exepack_pack(program, 0);
    return with_le16(exe, stub_offset(exe) + STUB_END_AT + 7 + 22, 0);
}

TEST(exepack_unpacks_with_any_skip) {
    for (unsigned skip = 0; skip < 4; skip++) {
        buffer file = joined(exepack_pack(large_program(), skip), BYTES("overlay"));
        expect_program(decode_named("A.EXE", file), "exepack", large_program(), "overlay");
    }
}

TEST(the_image_may_be_smaller_than_the_packed_data) {
    plan program = {.image = {(const uint8_t *)"fifteen bytes..!", 16}};
    buffer file = wrap_runs(BYTES("fifteen bytes..!\x01\x00\xB1"), program, 0);
    expect_program(decode_named("A.EXE", file), "exepack", program, "");
}

static void expect_corrupt(buffer file, const char *words) {
    expect_refused(decode_named("A.EXE", file), RD_CORRUPT, words);
}

TEST(damaged_exepack_leaves_nothing) {
    expect_corrupt(with_runs(BYTES("x\x01\x00\xB0")), "no last command");
    expect_corrupt(with_runs(BYTES("x\x01\x00\xB5")), "unknown command b5");
    expect_corrupt(with_runs(BYTES("x\x02\x00\xB3")), "before the program's start");
    expect_corrupt(with_runs(BYTES("x\x00\x70\xB1")), "before the program's start");
    expect_corrupt(with_stub_word(14, 0), "skips more");
    expect_corrupt(with_spare_relocation(), "before their stated size");
    expect_refused(decode_named("A.EXE", with_stub_word(STUB_END_AT, 0)), RD_UNSUPPORTED, "stub");
    expect_unknown(decode_named("A.EXE", with_stub_word(16, 0)));
    expect_cuts_noticed((decode_case){.name = "A.EXE", .bytes = exepack_pack(small_program(), 0)});
}

CORPUS(exepack) {
    add_file(out, "exepack", "EXEPACK.EXE", exepack_pack(small_program(), 0));
    add_seed(out, "exepack", "seeds/EPSKIP.EXE", NULL, exepack_pack(small_program(), 3));
    add_seed(out, "exepack", "seeds/EPOPEN.EXE", NULL, with_runs(BYTES("x\x01\x00\xB0")));
    add_seed(out, "exepack", "seeds/EPCODE.EXE", NULL, with_runs(BYTES("x\x01\x00\xB5")));
    add_seed(out, "exepack", "seeds/EPLONG.EXE", NULL, with_runs(BYTES("x\x02\x00\xB3")));
    add_seed(out, "exepack", "seeds/EPNOSKIP.EXE", NULL, with_stub_word(14, 0));
    add_seed(out, "exepack", "seeds/EPSTUB.EXE", NULL, with_stub_word(STUB_END_AT, 0));
    add_seed(out, "exepack", "seeds/EPSPARE.EXE", NULL, with_spare_relocation());
}
