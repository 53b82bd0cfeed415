/* Blood's .MAP: Build's lists under a running XOR, with the game's extras between the records. */
#include "level.h"
#include "shared/codecs/crc.h"

#define SIGNATURE "BLM\x1a"

enum {
    PLAIN_MAJOR = 6,
    CIPHERED_MAJOR = 7,
    KEY = 0x4d,

    SKY_BITS_AT = 16,
    MARK_AT = 22,
    MARK_SIZE = 4,
    REVISION_AT = 27,
    COUNTS_AT = 31,
    HEADER_SIZE = 37,
    SKY_BITS_MAX = 8,

    EXTRA_SIZES_AT = 64,
    SECOND_HEADER_SIZE = 128
};

typedef struct record_list {
    uint32_t record_size, extra_size;
    uint32_t key;
    bool is_ciphered;
} record_list;

typedef struct lists {
    record_list sectors, walls, sprites;
} lists;

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) ? RD_BY_MAGIC : RD_NO;
}

static void decipher(uint8_t *bytes, size_t size, uint32_t key) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] ^= (uint8_t)(key + i);
    }
}

static bool is_plain(const uint8_t *header) {
    const uint8_t *mark = header + MARK_AT;
    return rd_le32(mark) == 0 || memcmp(mark, "Matt", MARK_SIZE) == 0 ||
           memcmp(mark, "ttaM", MARK_SIZE) == 0;
}

/* The walls' key is made with the size of a sector, as in the game. */
static lists read_second_header(rd_reader *in, uint32_t wall_count, uint32_t revision) {
    uint8_t header[SECOND_HEADER_SIZE];
    rd_bytes(in, header, sizeof header);
    decipher(header, sizeof header, wall_count);
    const uint8_t *sizes = header + EXTRA_SIZES_AT;
    return (lists){
        .sprites = {BUILD_SPRITE_SIZE, rd_le32(sizes), BUILD_SPRITE_SIZE * revision | KEY, true},
        .walls = {BUILD_WALL_SIZE, rd_le32(sizes + 4), BUILD_SECTOR_SIZE * revision | KEY, true},
        .sectors = {BUILD_SECTOR_SIZE, rd_le32(sizes + 8), BUILD_SECTOR_SIZE * revision, true}};
}

static lists read_headers(rd_reader *in, buildengine_level *level) {
    static const lists plain = {.sectors = {BUILD_SECTOR_SIZE, .extra_size = 60},
                                .walls = {BUILD_WALL_SIZE, .extra_size = 24},
                                .sprites = {BUILD_SPRITE_SIZE, .extra_size = 56}};
    level->version = rd_u16le(in);
    uint32_t major = level->version >> 8;
    if (major != PLAIN_MAJOR && major != CIPHERED_MAJOR) {
        rd_fail(in, RD_UNSUPPORTED, "version 0x%x is not known", level->version);
    }
    uint8_t header[HEADER_SIZE];
    rd_bytes(in, header, sizeof header);
    if (!is_plain(header)) {
        decipher(header, sizeof header, KEY);
    }
    memcpy(level->start, header, sizeof level->start);
    level->sector_count = rd_le16(header + COUNTS_AT);
    level->wall_count = rd_le16(header + COUNTS_AT + 2);
    level->sprite_count = rd_le16(header + COUNTS_AT + 4);
    uint32_t sky_bits = rd_le16(header + SKY_BITS_AT);
    if (sky_bits > SKY_BITS_MAX) {
        rd_fail(in, RD_CORRUPT, "its sky has more than %u panels", 1U << SKY_BITS_MAX);
        return plain;
    }
    lists layout = major == CIPHERED_MAJOR
                       ? read_second_header(in, level->wall_count, rd_le32(header + REVISION_AT))
                       : plain;
    rd_skip(in, sizeof(uint16_t) << sky_bits);
    return layout;
}

/* A record ends in the number of its extra, which follows it if that is above 0. */
static const uint8_t *read_list(rd_reader *in, const record_list *list, uint32_t count) {
    uint8_t *records = rd_allocate(in->job, (uint64_t)count * list->record_size);
    for (size_t i = 0; i < count && rd_ok(in); i++) {
        uint8_t *record = records + i * list->record_size;
        rd_bytes(in, record, list->record_size);
        if (list->is_ciphered) {
            decipher(record, list->record_size, list->key);
        }
        if ((int16_t)rd_le16(record + list->record_size - 2) > 0) {
            rd_skip(in, list->extra_size);
        }
    }
    return records;
}

static void check_sum(rd_reader *in) {
    rd_reader summed = rd_slice(in, 0, rd_tell(in));
    uint32_t crc = 0;
    while (rd_more(&summed)) {
        rd_span chunk = rd_chunk(&summed, UINT64_MAX);
        crc = crc32_add(crc, chunk.data, chunk.size);
    }
    if (rd_u32le(in) != crc) {
        rd_fail(in, RD_CORRUPT, "the level does not match its checksum");
    }
    rd_extent(in->job, rd_tell(in));
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    if (!rd_accept(&in, RD_LITERAL(SIGNATURE))) {
        rd_fail(&in, RD_CORRUPT, "the file does not start with BLM");
    }
    buildengine_level level = {0};
    lists layout = read_headers(&in, &level);
    read_list(&in, &layout.sectors, level.sector_count);
    level.walls = read_list(&in, &layout.walls, level.wall_count);
    level.sprites = read_list(&in, &layout.sprites, level.sprite_count);
    if (rd_ok(&in)) {
        check_sum(&in);
        buildengine_save_level(&in, &level);
    }
}

RD_FORMAT(buildengine_blood_map_format, .id = "blood-map", .description = "Blood level",
          .recognition = "the signature BLM, then 1A",
          .artifacts = "level.tmj, level.png, info.json", .memory = BUILD_LEVEL_MEMORY,
          .probe = probe, .decode = decode);
