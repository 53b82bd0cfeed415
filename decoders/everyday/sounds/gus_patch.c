/* An instrument of the Gravis UltraSound: a sample for each range of keys, behind its header. */
#include "sounds/recording.h"

enum { INSTRUMENTS_AT = 82, LAYERS_AT = 151, SAMPLE_COUNT_AT = 198, SAMPLES_AT = 239 };
enum { SIZE_AT = 8, LOOP_START_AT = 12, LOOP_END_AT = 16, RATE_AT = 20, ROOT_AT = 30 };
enum { MODES_AT = 55, SAMPLE_HEADER_SIZE = 96 };
enum { SIXTEEN_BITS = 1, UNSIGNED = 2, LOOPS = 4 };

static bool save_sample(rd_reader *in, unsigned number, rd_node samples) {
    uint8_t header[SAMPLE_HEADER_SIZE];
    rd_bytes(in, header, sizeof header);
    unsigned modes = header[MODES_AT];
    pcm_coding coding = {.width = modes & SIXTEEN_BITS ? 2 : 1, .is_signed = !(modes & UNSIGNED)};
    recording sound = {.data = rd_take(in, rd_le32(header + SIZE_AT)),
                       .rate = rd_le16(header + RATE_AT),
                       .channels = 1,
                       .loop_start = rd_le32(header + LOOP_START_AT) / coding.width,
                       .loop_end =
                           modes & LOOPS ? rd_le32(header + LOOP_END_AT) / coding.width : 0};
    sound.frames = rd_size(&sound.data) / coding.width;
    if (!sounds_check_layout(&sound)) {
        return false;
    }
    rd_node facts = rd_put_record(samples, NULL);
    rd_put_number(facts, "number", number);
    rd_put_number(facts, "root_millihertz", rd_le32(header + ROOT_AT));
    rd_sound layout = {.rate = sound.rate, .channels = 1, .bits = pcm_bits(coding)};
    rd_begin_sound(in->job, layout, "samples/%03u.wav", number);
    pcm_copy(&sound.data, coding, sound.frames);
    sounds_mark_loop(&sound, facts);
    return rd_end_if_ok(in);
}

static unsigned byte_at(const rd_reader *in, uint64_t offset) {
    rd_reader field = rd_at(in, offset);
    return rd_u8(&field);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    if (!rd_accept(&in, RD_LITERAL("GF1PATCH"))) {
        rd_fail(&in, RD_CORRUPT, "the file does not start with GF1PATCH");
    }
    unsigned count = byte_at(&in, SAMPLE_COUNT_AT);
    if (count == 0) {
        rd_fail(&in, RD_CORRUPT, "the patch has no samples");
    }
    rd_seek(&in, SAMPLES_AT);
    rd_node info = rd_facts(job);
    rd_node samples = rd_put_list(info, "samples");
    unsigned saved = 0;
    while (saved < count && save_sample(&in, saved + 1, samples)) {
        saved++;
    }
    if (byte_at(&in, INSTRUMENTS_AT) > 1 || byte_at(&in, LAYERS_AT) > 1) {
        rd_fail(&in, RD_UNSUPPORTED, "only the first layer of the first instrument is read");
    }
    rd_extent(job, rd_tell(&in));
    if (saved > 0) {
        rd_save_facts(info, "info.json");
    }
}

static rd_grade probe(const rd_glimpse *file) {
    bool is_patch = rd_head_has(file, 0, RD_LITERAL("GF1PATCH110\0")) ||
                    rd_head_has(file, 0, RD_LITERAL("GF1PATCH100\0"));
    return is_patch ? RD_BY_MAGIC : RD_NO;
}

RD_FORMAT(sounds_gus_patch_format, .id = "gus-patch",
          .description = "Gravis UltraSound patch: the samples of one instrument",
          .recognition = "starts with GF1PATCH110 or GF1PATCH100",
          .artifacts = "samples/NNN.wav, info.json", .probe = probe, .decode = decode);
