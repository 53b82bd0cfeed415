/* A cache record, as a damaged disk may hand it back. An input is taken for a list of asks and for
 * a frame. The records inside a frame go to the parser that the reply target covers. */
#include "cache/compressors.h"
#include "cache/record.h"
#include "harness/seeds.h"
#include "harness/verdict.h"
#include "support/put.h"
#include "targets/targets.h"

static const digest own_id = {{1}};
static const digest other_id = {{2}};

static bool is_same_ask(const companion_ask *left, const companion_ask *right) {
    return left->is_found == right->is_found &&
           memcmp(&left->content, &right->content, sizeof left->content) == 0 &&
           left->query.flags == right->query.flags && left->query.skip == right->query.skip &&
           strcmp(left->query.name, right->query.name) == 0;
}

/* Whatever is read from a list of asks means the same once it is written back. Its bytes may
 * differ, since a bare name of release 1.0 is spelt out. */
static void check_asks(rd_span asks) {
    companion_ask ask;
    while (asks_next(&asks, &ask)) {
        buffer written = {0};
        VERIFY(asks_append(&written, &ask));
        rd_span rest = {written.data, written.size};
        companion_ask again;
        VERIFY(asks_next(&rest, &again) && rest.size == 0 && is_same_ask(&ask, &again));
        buffer_free(&written);
    }
}

static buffer pack(rd_span contents) {
    buffer records = {0};
    buffer frame = {0};
    put_bytes(&records, contents.data, contents.size);
    put_bytes(&records, own_id.bytes, sizeof own_id);
    compressors zstd;
    compressors_init(&zstd);
    VERIFY(compressors_pack(&zstd, &frame, &records));
    compressors_free(&zstd);
    buffer_free(&records);
    return frame;
}

/* A hit must give just what was stored. */
static bool hits(const buffer *frame, const digest *id, rd_span stored) {
    buffer records = {0};
    bool is_hit = record_unpack(&records, (rd_span){frame->data, frame->size}, id);
    VERIFY(!is_hit || records.size == stored.size);
    VERIFY(!is_hit || memcmp(records.data, stored.data, stored.size) == 0);
    buffer_free(&records);
    return is_hit;
}

/* The input's first bytes also say where its own frame is damaged, and how. */
static void check_damage(rd_span contents) {
    enum { PLACE_AT = 0, BITS_AT = 2 };
    if (contents.size <= BITS_AT) {
        return;
    }
    buffer frame = pack(contents);
    VERIFY(hits(&frame, &own_id, contents) && !hits(&frame, &other_id, contents));
    frame.data[rd_le16(contents.data + PLACE_AT) % frame.size] ^= contents.data[BITS_AT];
    hits(&frame, &own_id, contents);
    buffer_free(&frame);
}

static void check_cache(rd_span bytes) {
    check_asks(bytes);
    check_damage(bytes);
    buffer records = {0};
    VERIFY(!record_unpack(&records, bytes, &own_id) || records.size <= SHORT_RECORDS_MAX);
    buffer_free(&records);
}

static void write_seeds(const fuzz_target *target, const char *folder) {
    (void)target;
    buffer asks = {0};
    VERIFY(asks_append(&asks, &(companion_ask){true, other_id, {.name = "BLOCKS.000"}}));
    VERIFY(asks_append(&asks, &(companion_ask){.query = {RD_AS_PATTERN, 1, "*.EXE"}}));
    seed_add(folder, pack((rd_span){asks.data, asks.size}));
    seed_add(folder, asks);
}

const fuzz_target cache_target = {
    .name = "cache", .family = "host", .check = check_cache, .write_seeds = write_seeds};
