/* Softdisk's CMP1: one file, packed with an LZHUF whose matches are shorter than usual. */
#include "shared/codecs/lzhuf.h"

#define SIGNATURE "CMP1\2\0" /* with its method */
#define IFF_SIGNATURE "FORM"

enum { SYMBOLS = 284 /* 256 literals, and lengths 3 to 30 */ };

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) ? RD_BY_MAGIC : RD_NO;
}

static bool unpack(rd_reader packed, lz_target target) {
    lz_window window = lz_open(packed.job, target);
    lzhuf_unpack(&packed, &window, (lzhuf_style){.symbols = SYMBOLS});
    return lz_close(&window, &packed);
}

static bool holds_picture(rd_reader packed, uint32_t size) {
    uint8_t start[sizeof IFF_SIGNATURE - 1];
    lz_target target = {
        .to = LZ_TO_MEMORY, .memory = start, .size = sizeof start, .may_be_cut = true};
    return size >= sizeof start && unpack(packed, target) &&
           memcmp(start, RD_LITERAL(IFF_SIGNATURE)) == 0;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    if (!rd_accept(&in, RD_LITERAL(SIGNATURE))) {
        rd_fail(&in, RD_UNSUPPORTED, "the file does not start with CMP1 and the method 2");
    }
    uint32_t size = rd_u32le(&in);
    rd_reader packed = rd_take(&in, rd_u32le(&in));
    if (!rd_ok(&in)) {
        return;
    }
    rd_extent(job, rd_tell(&in));
    rd_member member = {.artifact = holds_picture(packed, size) ? "data.lbm" : "data.bin",
                        .size = size};
    if (rd_ok(&in) && rd_open_member(job, member)) {
        unpack(packed, (lz_target){.to = LZ_TO_ARTIFACT, .size = size});
        rd_end_if_ok(&in);
    }
}

RD_FORMAT(keen_softdisk_cmp_format, .id = "softdisk-cmp", .flags = RD_HAS_MEMBERS,
          .description = "Softdisk packed file", .recognition = "the signature CMP1 and method 2",
          .artifacts = "data.lbm or data.bin", .memory = LZ_MEMORY, .probe = probe,
          .decode = decode);
