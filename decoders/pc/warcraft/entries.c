#include "warcraft/entries.h"

enum { HALF = PALETTE_COLORS / 2 };

/* Entries of the first game, which its demo leaves in their places. */
enum { FOREST = 191, HUMAN_PANELS = 210, ORC_PANELS = 211 };

/* Entries of the second: the lands of MAINDAT.WAR, and the menus of REZDAT.WAR. */
enum { SUMMER = 2, WASTELAND = 10, WINTER = 18, MENUS = 14 };

enum { SCREEN_WIDTH = 640, SCREEN_HEIGHT = 480, SCREEN_SIZE = 4 + SCREEN_WIDTH * SCREEN_HEIGHT };
enum { SERIES_MAX = 12 };

/* What the first game shows outside a battle. */
static const struct {
    int16_t first, last, palette;
} scenes[] = {{216, 216, 217}, {243, 243, 260}, {254, 254, 255}, {258, 261, 260}, {263, 278, 262},
              {411, 411, 413}, {412, 412, 414}, {415, 415, 416}, {417, 417, 418}, {419, 420, 413},
              {421, 421, 423}, {422, 427, 424}, {428, 431, 423}, {456, 456, 457}, {458, 460, 459},
              {470, 470, 457}, {471, 471, 459}};

static const int16_t orc_panels[] = {219, 221, 223, 225, 227, 229, 234, 236, 238,
                                     240, 242, 245, 247, 250, 257, 359, 363, 365};

int warcraft_number(const char *name) {
    if (!rd_name_matches(name, "###.bin")) {
        return WARCRAFT_NO_NUMBER;
    }
    return 100 * (name[0] - '0') + 10 * (name[1] - '0') + (name[2] - '0');
}

bool warcraft_open_entry(rd_job *job, int number, rd_reader *entry) {
    rd_text name = rd_print("%03d.bin", number);
    return number >= 0 &&
           rd_find(job, entry, (rd_search){.name = name.chars, .flags = RD_BESIDE | RD_AS_STORED});
}

static uint64_t entry_size(rd_job *job, int number) {
    rd_reader entry;
    return warcraft_open_entry(job, number, &entry) ? rd_size(&entry) : 0;
}

bool warcraft_is_first_game(rd_job *job) {
    return entry_size(job, FOREST) == PALETTE_BYTES / 2;
}

static bool poll_from(rd_job *job, palette_poll *poll, int number, size_t first) {
    uint8_t levels[PALETTE_BYTES];
    rd_reader entry;
    size_t size = warcraft_open_entry(job, number, &entry) ? (size_t)rd_size(&entry) : 0;
    bool fits = size == PALETTE_BYTES / 2 || size == PALETTE_BYTES - 3 * first;
    if (!fits || !rd_bytes(&entry, levels, size) || !vga_levels_valid(levels, size)) {
        return false;
    }
    for (size_t i = 0; i < size / 3; i++) {
        palette_poll_vote(poll, (uint8_t)(first + i), color_from_vga(levels + 3 * i));
    }
    return true;
}

bool warcraft_poll_entry(rd_job *job, palette_poll *poll, int number) {
    return poll_from(job, poll, number, 0);
}

void warcraft_poll_panels(rd_job *job, palette_poll *poll, int number) {
    int panels = HUMAN_PANELS;
    for (size_t i = 0; i < RD_COUNT(orc_panels); i++) {
        panels = number == orc_panels[i] ? ORC_PANELS : panels;
    }
    poll_from(job, poll, panels, HALF);
}

static bool poll_first_game(rd_job *job, palette_poll *poll, int number) {
    for (size_t i = 0; i < RD_COUNT(scenes); i++) {
        if (number >= scenes[i].first && number <= scenes[i].last) {
            warcraft_poll_entry(job, poll, scenes[i].palette);
            return true;
        }
    }
    warcraft_poll_panels(job, poll, number);
    return warcraft_poll_entry(job, poll, FOREST);
}

/* The number of entries of this size that follow each other from `start` on. */
static int series_length(rd_job *job, int start, int step, uint64_t size) {
    int length = 0;
    while (length < SERIES_MAX && entry_size(job, start + step * length) == size) {
        length++;
    }
    return length;
}

/* In the second game, a series of screens is followed by their palettes. If those are too few, the
 * palettes of its first screens lie just before it. */
static bool poll_screen(rd_job *job, palette_poll *poll, int number) {
    int first = number - series_length(job, number - 1, -1, SCREEN_SIZE);
    int end = number + 1 + series_length(job, number + 1, 1, SCREEN_SIZE);
    int after = series_length(job, end, 1, PALETTE_BYTES);
    int before = end - first > after ? end - first - after : 0;
    int step = number - first < before ? -before : end - first - before;
    return warcraft_poll_entry(job, poll, number + step);
}

bool warcraft_poll(rd_job *job, palette_poll *poll) {
    int number = warcraft_number(rd_name(job));
    if (number == WARCRAFT_NO_NUMBER) {
        return false;
    }
    if (warcraft_is_first_game(job)) {
        return poll_first_game(job, poll, number);
    }
    if (job->input->size == SCREEN_SIZE) {
        return poll_screen(job, poll, number);
    }
    if (warcraft_poll_entry(job, poll, MENUS)) {
        return true;
    }
    bool is_found = warcraft_poll_entry(job, poll, SUMMER);
    is_found |= warcraft_poll_entry(job, poll, WASTELAND);
    is_found |= warcraft_poll_entry(job, poll, WINTER);
    return is_found;
}

void warcraft_save(rd_job *job, palette_poll *poll, rd_picture picture, const uint8_t *pixels,
                   const char *name) {
    palette_poll_check(poll, &picture, pixels);
    rd_save_picture(job, picture, pixels, "%s", name);
}

void warcraft_close_poll(rd_job *job, const palette_poll *poll) {
    palette_poll_close(job, poll, "its palette");
}
