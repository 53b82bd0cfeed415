/* Neighbouring pages of graphics are neighbouring rows of pixels, so they agree bit for bit more
 * often than chance would have it. Pages of code and tables do not. */
#include "atari7800/regions.h"

#include "atari7800/sheet.h"

enum {
    COLUMNS_MIN = 4,
    PERCENT_OF_CHANCE = 88, /* a link earns a point for each percent of differing bits below this */
    GAIN_MAX = 10,
    LOSS_MAX = 8,
    SETBACK_MAX = 12, /* a region ends where it has lost more than this since its best */
    REGION_PRICE = 24,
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

/* The points for how a page resembles the next. Both sums are bits a column, times the columns
 * squared. */
static int rate_link(const rd_reader *rom, uint32_t page) {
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
    if (columns < COLUMNS_MIN || !is_varied) {
        return -LOSS_MAX;
    }
    int points = PERCENT_OF_CHANCE - (int)(100 * differing / by_chance);
    return points < -LOSS_MAX ? -LOSS_MAX : points > GAIN_MAX ? GAIN_MAX : points;
}

/* Whether one zone could end with this page and another begin. */
static bool is_at_seam(uint32_t page) {
    return (page + 1) % SHORT_ZONE == 0;
}

/* Follows the links from a page to the one where they have earned most, and gives those points.
 * Weak links are bridged, except at a seam. */
static int64_t follow_links(const rd_reader *rom, uint32_t *last) {
    uint64_t page_count = rd_size(rom) / MARIA_PAGE;
    int64_t best = 0;
    int setback = 0;
    for (uint32_t page = *last; page + 1 < page_count; page++) {
        int points = rate_link(rom, page);
        setback -= points;
        if (setback < 0) {
            best -= setback;
            setback = 0;
            *last = page + 1;
        } else if (setback >= best || setback > SETBACK_MAX || (points <= 0 && is_at_seam(page))) {
            break;
        }
    }
    return best;
}

/* Whether a page and the next are mostly empty, and use the same few columns. The top and bottom
 * rows of a narrow block do, even where they have too few pixels to resemble anything. */
static bool shares_columns(const rd_reader *rom, uint32_t page) {
    uint8_t pages[2][MARIA_PAGE];
    rd_reader in = rd_at(rom, (uint64_t)page * MARIA_PAGE);
    if (is_at_seam(page) || rd_left(&in) < sizeof pages || !rd_bytes(&in, pages, sizeof pages)) {
        return false;
    }
    uint32_t lower = 0;
    uint32_t upper = 0;
    for (size_t i = 0; i < MARIA_PAGE; i++) {
        lower += pages[0][i] != 0;
        upper += pages[1][i] != 0;
    }
    uint8_t changes[MARIA_PAGE];
    uint64_t shared = keep_telling_columns(pages[0], pages[1], changes);
    uint64_t used = rd_max(lower, upper);
    return shared >= COLUMNS_MIN && used < MARIA_PAGE / 2 && 4 * shared >= 3 * used;
}

/* 7800basic, which made most homebrew, keeps short zones out of the upper half of every 16 pages.
 */
static uint32_t guess_zone_height(uint32_t first, uint32_t last) {
    bool is_in_a_lower_half = first / SHORT_ZONE == last / SHORT_ZONE && !(first & SHORT_ZONE);
    return is_in_a_lower_half ? SHORT_ZONE : TALL_ZONE;
}

bool atari7800_next_region(const rd_reader *rom, maria_region *region) {
    const uint32_t lowest = region->first_page + region->page_count;
    uint32_t first = lowest;
    while (first < rd_size(rom) / MARIA_PAGE && rd_ok(rom)) {
        uint32_t last = first;
        if (follow_links(rom, &last) >= REGION_PRICE) {
            while (first > lowest && shares_columns(rom, first - 1)) {
                first--;
            }
            while (shares_columns(rom, last)) {
                last++;
            }
            *region = (maria_region){first, last - first + 1, guess_zone_height(first, last)};
            return true;
        }
        first = last + 1;
    }
    return false;
}
