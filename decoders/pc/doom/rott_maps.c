/* Rise of the Triad's .RTL and .RTC: 100 slots, each for a level of three run-length planes. */
#include "shared/part.h"
#include "shared/text.h"

enum {
    SIGNATURE_SIZE = 8,
    SLOTS = 100,
    SLOT_SIZE = 64,
    SLOT_TAG_AT = 8,
    SLOT_OFFSETS_AT = 16,
    SLOT_SIZES_AT = 28,
    SLOT_NAME_AT = 40,
    PLANES = 3,
    SIDE = 128,
    CELLS = SIDE * SIDE,
    TILE_SIDE = 64
};

static const char *const plane_names[PLANES] = {"walls", "sprites", "info"};

static bool is_signature(const uint8_t *bytes) {
    return memcmp(bytes, "RTL\0\1\1\0\0", SIGNATURE_SIZE) == 0 ||
           memcmp(bytes, "RTC\0\1\1\0\0", SIGNATURE_SIZE) == 0;
}

static rd_grade probe(const rd_glimpse *file) {
    return file->head_size >= SIGNATURE_SIZE && is_signature(file->head) ? RD_BY_MAGIC : RD_NO;
}

static void unpack_plane(rd_reader *packed, uint32_t tag, uint32_t *cells) {
    for (size_t done = 0; done < CELLS && rd_ok(packed);) {
        uint32_t value = rd_u16le(packed);
        size_t end = done + 1;
        if (value == tag) {
            end = (size_t)rd_min(done + rd_u16le(packed), CELLS);
            value = rd_u16le(packed);
        }
        while (done < end) {
            cells[done++] = value;
        }
    }
}

static bool save_level(const rd_reader *file, const uint8_t *slot, unsigned number,
                       uint32_t *cells) {
    rd_job *job = file->job;
    rd_fault fault;
    rd_reader attempt = rd_attempt(file, &fault);
    rd_map map = {.width = SIDE, .height = SIDE, .tile_width = TILE_SIDE, .tile_height = TILE_SIDE};
    rd_begin_map(job, map, "levels/%02u.tmj", number);
    for (size_t plane = 0; plane < PLANES && rd_ok(&attempt); plane++) {
        rd_reader packed = rd_slice(&attempt, rd_le32(slot + SLOT_OFFSETS_AT + 4 * plane),
                                    rd_le32(slot + SLOT_SIZES_AT + 4 * plane));
        rd_extent(job, packed.end);
        unpack_plane(&packed, rd_le32(slot + SLOT_TAG_AT), cells);
        rd_layer(job, plane_names[plane], 0);
        rd_cells(job, cells, CELLS);
    }
    rd_end_if_ok(&attempt);
    return part_settle(&attempt, "level %u", number);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    const uint8_t *signature = rd_borrow(&in, SIGNATURE_SIZE);
    if (signature != NULL && !is_signature(signature)) {
        rd_fail(&in, RD_CORRUPT, "the file does not start with RTL or RTC and version 1.1");
    }
    const uint8_t *slots = rd_load(&in, SLOTS * SLOT_SIZE);
    uint32_t *cells = rd_allocate(job, CELLS * sizeof *cells);
    if (!rd_ok(&in)) {
        return;
    }
    rd_extent(job, rd_tell(&in));
    rd_node info = rd_facts(job);
    rd_node levels = rd_put_list(info, "levels");
    unsigned used_count = 0;
    unsigned saved_count = 0;
    for (unsigned number = 0; number < SLOTS; number++) {
        const uint8_t *slot = slots + number * SLOT_SIZE;
        bool is_used = rd_le32(slot) != 0;
        used_count += is_used;
        if (is_used && save_level(&in, slot, number, cells)) {
            rd_node level = rd_put_record(levels, NULL);
            rd_put_number(level, "number", number);
            put_text_field(level, "name", slot + SLOT_NAME_AT, SLOT_SIZE - SLOT_NAME_AT);
            saved_count++;
        }
    }
    if (saved_count > 0 || used_count == 0) {
        rd_save_facts(info, "info.json");
    }
}

RD_FORMAT(doom_rott_maps_format, .id = "rott-maps", .description = "Rise of the Triad levels",
          .recognition = "the signature RTL or RTC, and version 1.1",
          .artifacts = "levels/NN.tmj, info.json", .memory = 128 * RD_KIB, .probe = probe,
          .decode = decode);
