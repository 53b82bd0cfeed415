/* Neighbouring pages of graphics are neighbouring rows of pixels, so they agree bit for bit more
 * often than chance would have it. Pages of code and tables do not. */
#include "atari7800/regions.h"

#include "atari7800/sheet.h"

enum {
    COLUMNS_MIN = 8,
    PERCENT_OF_CHANCE = 85, /* linked pages differ in fewer bits than this */
    LINKS_MIN = 3,
    SHORT_ZONE = 8,
    TALL_ZONE = 16
};

static uint32_t count_ones(const uint8_t page[MARIA_PAGE], unsigned bit) {
    uint16_t ones = 0;
    for (size_t i = 0; i < MARIA_PAGE; i++) {
        ones += page[i] >> bit & 1;
    }
    return ones;
}

/* Blanks and filler agree everywhere and prove nothing. Zeroes them, and counts the other columns.
 */
static uint32_t keep_telling_columns(uint8_t *lower, uint8_t *upper, uint8_t *changes) {
    uint32_t columns = 0;
    for (size_t i = 0; i < MARIA_PAGE; i++) {
        bool is_telling = (lower[i] != 0) & (upper[i] != 0) & ((lower[i] & upper[i]) != 0xFF);
        lower[i] = is_telling ? lower[i] : 0;
        upper[i] = is_telling ? upper[i] : 0;
        changes[i] = lower[i] ^ upper[i];
        columns += is_telling;
    }
    return columns;
}

/* Whether a page resembles the next. Both sums are bits a column, times the columns squared. */
static bool is_linked(const rd_reader *rom, uint32_t page) {
    uint8_t lower[MARIA_PAGE];
    uint8_t upper[MARIA_PAGE];
    uint8_t changes[MARIA_PAGE];
    rd_reader in = rd_at(rom, (uint64_t)page * MARIA_PAGE);
    rd_bytes(&in, lower, sizeof lower);
    rd_bytes(&in, upper, sizeof upper);
    uint32_t columns = keep_telling_columns(lower, upper, changes);
    uint32_t differing = 0;
    uint32_t by_chance = 0;
    for (unsigned bit = 0; bit < 8; bit++) {
        uint32_t below = count_ones(lower, bit);
        uint32_t above = count_ones(upper, bit);
        differing += count_ones(changes, bit) * columns;
        by_chance += below * (columns - above) + above * (columns - below);
    }
    bool is_varied = 2 * by_chance >= columns * columns;
    return columns >= COLUMNS_MIN && is_varied && 100 * differing < PERCENT_OF_CHANCE * by_chance;
}

/* Follows the links from a page to the last one that they lead to, and counts them. A single
 * missing link is bridged, except where one zone could end and another begin. */
static uint32_t follow_links(const rd_reader *rom, uint32_t *last) {
    uint64_t page_count = rd_size(rom) / MARIA_PAGE;
    uint32_t links = 0;
    for (uint32_t page = *last; page + 1 < page_count; page++) {
        if (is_linked(rom, page)) {
            links++;
            *last = page + 1;
        } else if (links == 0 || page != *last || (page + 1) % SHORT_ZONE == 0) {
            break;
        }
    }
    return links;
}

/* 7800basic, which made most homebrew, keeps short zones out of the upper half of every 16 pages.
 */
static uint32_t guess_zone_height(uint32_t first, uint32_t last) {
    bool is_in_a_lower_half = first / SHORT_ZONE == last / SHORT_ZONE && !(first & SHORT_ZONE);
    return is_in_a_lower_half ? SHORT_ZONE : TALL_ZONE;
}

bool atari7800_next_region(const rd_reader *rom, maria_region *region) {
    uint32_t first = region->first_page + region->page_count;
    while (first < rd_size(rom) / MARIA_PAGE && rd_ok(rom)) {
        uint32_t last = first;
        if (follow_links(rom, &last) >= LINKS_MIN) {
            *region = (maria_region){first, last - first + 1, guess_zone_height(first, last)};
            return true;
        }
        first = last + 1;
    }
    return false;
}
