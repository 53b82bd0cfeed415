/* A region is a run of tiles, 16 bytes apart, that may start at any offset. It earns its tiles'
 * points and pays a fixed price. One pass finds the set of regions that earns most (Viterbi's
 * algorithm), which settles where they start, where they end and which gaps they bridge. */
#include "roms/regions.h"

#include "roms/clues.h"

enum {
    STRETCH = 32 * 1024, /* a console sees no more at once, so no tiles run on into the next */
    REGION_PRICE = 768,
    NO_PATH = INT32_MIN / 2
};

/* What is noted at each offset, of the tile that would end there. */
enum {
    IS_FIRST = 1,   /* it is better as a region's first than as its next */
    IS_LAST = 2,    /* a region that ends with it is the best choice so far */
    ENDS_REGION = 4 /* and no later choice undid that */
};

typedef struct search {
    rd_reader rom;
    uint64_t offset; /* of the reader in the image */
    tiles_layout layout;
    bool draws;
    rd_node list;
    unsigned count;
} search;

/* The most that can be earned up to an offset. */
typedef struct earnings {
    int32_t closed;           /* with every region ended */
    int32_t open[CLUES_TILE]; /* in a region that reaches each of the next offsets, modulo 16 */
} earnings;

static void rate_block(const rd_reader *stretch, size_t start, tiles_layout layout,
                       int16_t points[CLUES_BLOCK]) {
    uint8_t bytes[CLUES_BEFORE + CLUES_BLOCK + CLUES_AFTER] = {0};
    size_t lacking = start == 0 ? CLUES_BEFORE : 0;
    rd_reader in = rd_at(stretch, start + lacking - CLUES_BEFORE);
    rd_bytes(&in, bytes + lacking, (size_t)rd_min(sizeof bytes - lacking, rd_left(&in)));
    roms_rate_block(points, bytes + CLUES_BEFORE, layout);
}

/* Moves over `count` offsets from a multiple of 16. */
static void advance(earnings *restrict best, const int16_t *points, size_t count,
                    uint8_t *restrict notes) {
    for (size_t i = 0; i < count; i++) {
        int32_t going_on = best->open[i % CLUES_TILE];
        notes[i] |= going_on > best->closed ? IS_LAST : 0;
        best->closed = going_on > best->closed ? going_on : best->closed;
        int32_t starting = best->closed - REGION_PRICE;
        notes[i + CLUES_TILE] = starting >= going_on ? IS_FIRST : 0;
        best->open[i % CLUES_TILE] = (starting >= going_on ? starting : going_on) + points[i];
    }
}

static void take_notes(const rd_reader *stretch, tiles_layout layout, uint8_t *notes) {
    size_t size = (size_t)rd_size(stretch);
    earnings best = {0};
    for (size_t i = 0; i < CLUES_TILE; i++) {
        best.open[i] = NO_PATH;
        notes[i] = 0;
    }
    for (size_t start = 0; start < size; start += CLUES_BLOCK) {
        int16_t points[CLUES_BLOCK];
        rate_block(stretch, start, layout, points);
        advance(&best, points, (size_t)rd_min(CLUES_BLOCK, size - start), notes + start);
    }
    notes[size] |= best.open[size % CLUES_TILE] > best.closed ? IS_LAST : 0;
}

static size_t region_start(const uint8_t *notes, size_t end) {
    while (!(notes[end] & IS_FIRST)) {
        end -= CLUES_TILE;
    }
    return end - CLUES_TILE;
}

/* Only at the end is it known which choices were right. */
static void trace_back(uint8_t *notes, size_t size) {
    for (size_t end = size; end > 0;) {
        if (notes[end] & IS_LAST) {
            notes[end] |= ENDS_REGION;
            end = region_start(notes, end);
        } else {
            end--;
        }
    }
}

static void save_region(search *found, uint64_t start, uint64_t size) {
    rd_node entry = rd_put_record(found->list, NULL);
    rd_put_string(entry, "layout", tiles_name(found->layout));
    rd_put_number(entry, "offset", (int64_t)(found->offset + start));
    rd_put_number(entry, "size", (int64_t)size);
    if (found->draws) {
        rd_text name = rd_print("regions/%03u.png", found->count++);
        rd_put_string(entry, "sheet", name.chars);
        tiles_save(rd_slice(&found->rom, start, size), found->layout, name.chars);
    }
}

static void search_stretch(search *found, uint64_t start) {
    uint8_t notes[STRETCH + CLUES_TILE];
    size_t size = (size_t)rd_min(STRETCH, rd_size(&found->rom) - start);
    rd_reader stretch = rd_slice(&found->rom, start, size);
    take_notes(&stretch, found->layout, notes);
    trace_back(notes, size);
    for (size_t end = CLUES_TILE; end <= size; end++) {
        if (notes[end] & ENDS_REGION) {
            size_t first = region_start(notes, end);
            save_region(found, start + first, end - first);
        }
    }
}

void roms_save_regions(const rd_reader *rom, uint64_t offset, tiles_layout layout, bool draws) {
    rd_node document = rd_facts(rom->job);
    search found = {*rom, offset, layout, draws, rd_put_list(document, "regions"), 0};
    for (uint64_t start = 0; start < rd_size(rom) && rd_ok(rom); start += STRETCH) {
        search_stretch(&found, start);
    }
    rd_save_facts(document, "regions.json");
}
