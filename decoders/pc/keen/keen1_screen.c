/* The previews and endings of Keen 1 to 3: a size, and runs that fill four planes of EGA memory. */
#include "shared/ega.h"
#include "shared/names.h"
#include "shared/padding.h"

enum {
    PLANE_STRIDE = 8192,
    UNPACKED_SIZE = EGA_PLANES * PLANE_STRIDE,
    RUNS_AT = 4,
    FIRST_COPY = 128, /* a lower code repeats one byte */
    SHORTEST_REPEAT = 3,
    LONGEST_RUN = FIRST_COPY - 1 + SHORTEST_REPEAT,
    SPARE_MOST = 64 /* bytes behind the last run */
};

static size_t run_length(uint8_t code) {
    return code >= FIRST_COPY ? code - FIRST_COPY + 1U : code + (size_t)SHORTEST_REPEAT;
}

static bool runs_fill_file(const rd_glimpse *file) {
    size_t at = RUNS_AT;
    for (size_t done = 0; done < UNPACKED_SIZE;) {
        if (at >= file->head_size) {
            return false;
        }
        uint8_t code = file->head[at++];
        done += run_length(code);
        at += code >= FIRST_COPY ? run_length(code) : 1;
    }
    return at <= file->size && (file->size - at <= SPARE_MOST || fills_file(file, at + SPARE_MOST));
}

static rd_grade probe(const rd_glimpse *file) {
    static const char *const usual_names[] = {"FINALE.CK#", "PREVIEW#.CK#"};
    if (file->head_size < RUNS_AT || rd_le32(file->head) != UNPACKED_SIZE) {
        return RD_NO;
    }
    if (runs_fill_file(file)) {
        return RD_BY_STRUCTURE;
    }
    return name_is_among(file->name, usual_names, RD_COUNT(usual_names)) ? RD_BY_NAME : RD_NO;
}

/* The last run may pass the planes' end, so they need LONGEST_RUN bytes more. */
static bool unpack(rd_reader *in, uint8_t *planes) {
    if (rd_u32le(in) != UNPACKED_SIZE) {
        return rd_fail(in, RD_CORRUPT, "it does not start with the size %d", UNPACKED_SIZE);
    }
    for (size_t done = 0; done < UNPACKED_SIZE && rd_ok(in);) {
        uint8_t code = rd_u8(in);
        if (code >= FIRST_COPY) {
            rd_bytes(in, planes + done, run_length(code));
        } else {
            memset(planes + done, rd_u8(in), run_length(code));
        }
        done += run_length(code);
    }
    return rd_ok(in);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t *planes = rd_allocate(job, UNPACKED_SIZE + LONGEST_RUN);
    if (planes == NULL || !unpack(&in, planes)) {
        return;
    }
    rd_extent(job, rd_tell(&in));
    rd_palette palette = ega_palette();
    ega_save_screen(job, planes, PLANE_STRIDE, EGA_HEIGHT, &palette);
}

RD_FORMAT(
    keen1_screen_format, .id = "keen1-screen",
    .description = "Commander Keen 1 to 3 full-screen picture",
    .recognition = "the size 32,768, and runs that reach it at the file's end or a usual name",
    .artifacts = "screen.png", .memory = UNPACKED_SIZE + LONGEST_RUN, .probe = probe,
    .decode = decode);
