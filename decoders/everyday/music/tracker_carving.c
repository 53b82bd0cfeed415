/* Carves the tracker modules whose size can be measured. */
#include "music/tracker_sizes.h"

static uint64_t measure(rd_job *job, uint64_t offset, music_measure *size_of) {
    rd_reader input = rd_input(job);
    uint64_t size = size_of(rd_from(&input, offset));
    return rd_ok(&input) ? size : 0;
}

static uint64_t measure_mod(rd_job *job, uint64_t offset) {
    return measure(job, offset, music_mod_size);
}

static uint64_t measure_mtm(rd_job *job, uint64_t offset) {
    return measure(job, offset, music_mtm_size);
}

static uint64_t measure_s3m(rd_job *job, uint64_t offset) {
    return measure(job, offset, music_s3m_size);
}

static uint64_t measure_it(rd_job *job, uint64_t offset) {
    return measure(job, offset, music_it_size);
}

static uint64_t measure_xm(rd_job *job, uint64_t offset) {
    return measure(job, offset, music_xm_size);
}

#define RULE(kind) .extension = #kind, .format = "tracker-module", .measure = measure_##kind
#define MOD_RULE .signature_at = MOD_TAG_AT, RULE(mod)

RD_CARVER(music_mod_carver, RD_SIGNATURE("M.K."), .mask = "\xFF\xF0\xFF\xF0", MOD_RULE);
RD_CARVER(music_mod_flt_carver, RD_SIGNATURE("FLT"), MOD_RULE);
RD_CARVER(music_mod_chn_carver, RD_SIGNATURE("0CHN"), .mask = "\xF0\xFF\xFF\xFF", MOD_RULE);
RD_CARVER(music_mod_ch_carver, RD_SIGNATURE("00CH"), .mask = "\0\xF0\xFF\xFF", MOD_RULE);
RD_CARVER(music_mtm_carver, RD_SIGNATURE(MTM_SIGNATURE), RULE(mtm));
RD_CARVER(music_s3m_carver, RD_SIGNATURE(S3M_TAG), .signature_at = S3M_TAG_AT, RULE(s3m));
RD_CARVER(music_it_carver, RD_SIGNATURE(IT_SIGNATURE), RULE(it));
RD_CARVER(music_xm_carver, RD_SIGNATURE(XM_SIGNATURE), RULE(xm));
