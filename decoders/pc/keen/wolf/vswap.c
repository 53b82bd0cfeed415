/* VSWAP: the walls, sprites and sampled sounds of Wolfenstein 3-D and its kin. */
#include "keen/tables/tables.h"
#include "keen/wolf/pages.h"
#include "keen/wolf/palette.h"
#include "shared/part.h"
#include "shared/sound.h"

enum {
    SOUND_RATE = 7042, /* the game asks for 7000, and this is what a Sound Blaster makes of it */
    SOUND_ENTRY = 4,
    RUN_SIZE = 6
};

/* Whether the pages lie in order behind the tables, and the first is a wall. */
static bool are_in_order(const wolf_pages *pages, uint32_t tables_end) {
    uint32_t previous = 0;
    for (size_t page = 0; page < pages->count; page++) {
        uint32_t offset = wolf_page_offset(pages, page);
        if (offset == 0) {
            continue;
        }
        if (offset < rd_max(previous, tables_end) ||
            (previous == 0 && wolf_page_size(pages, page) != WOLF_PIXELS)) {
            return false;
        }
        previous = offset;
    }
    return previous != 0;
}

static rd_grade probe(const rd_glimpse *file) {
    wolf_pages pages;
    if (file->head_size < WOLF_HEADER_SIZE || !wolf_parse_pages(file->head, &pages)) {
        return RD_NO;
    }
    uint32_t tables_end = WOLF_HEADER_SIZE + WOLF_ENTRY_SIZE * pages.count;
    if (tables_end <= file->head_size && are_in_order(&pages, tables_end)) {
        return RD_BY_STRUCTURE;
    }
    return rd_name_matches(file->name, "VSWAP.*") ? RD_BY_NAME : RD_NO;
}

/* A run is twice its end row, the place that its row 0 would have, and twice its first row. An end
 * of 0 closes the column. Each run starts below the last, so a column has few. */
static bool draw_column(rd_span page, size_t at, uint8_t *column) {
    for (size_t runs = 0; runs <= WOLF_SIDE && at + 2 <= page.size; runs++, at += RUN_SIZE) {
        size_t end = rd_le16(page.data + at) / 2;
        if (end == 0) {
            return true;
        }
        if (end > WOLF_SIDE || at + RUN_SIZE > page.size) {
            return false;
        }
        size_t base = rd_le16(page.data + at + 2);
        for (size_t y = rd_le16(page.data + at + 4) / 2; y < end; y++) {
            uint16_t source = (uint16_t)(base + y);
            if (source >= page.size) {
                return false;
            }
            column[y * WOLF_SIDE] = page.data[source];
        }
    }
    return false;
}

/* The first and the last column, and then the offset of each one's runs. */
static bool read_sprite(rd_reader in, uint8_t pixels[WOLF_PIXELS]) {
    rd_reader whole = in;
    size_t first = rd_u16le(&in);
    size_t last = rd_u16le(&in);
    if (first > last || last >= WOLF_SIDE) {
        return rd_fail(&whole, RD_CORRUPT, "its columns lie outside its square");
    }
    rd_need(&in, 2 * (last - first + 1));
    rd_span page = {.size = (size_t)rd_size(&in)};
    page.data = rd_borrow(&whole, page.size);
    memset(pixels, WOLF_CLEAR, WOLF_PIXELS);
    for (size_t x = first; page.data != NULL && x <= last; x++) {
        if (!draw_column(page, rd_le16(page.data + 4 + 2 * (x - first)), pixels + x)) {
            return rd_fail(&in, RD_CORRUPT, "column %u points outside its page or its square",
                           (unsigned)x);
        }
    }
    return page.data != NULL;
}

static void save_pictures(const rd_reader *in, const wolf_pages *pages, const rd_palette *opaque) {
    rd_palette keyed = palette_keyed(opaque, WOLF_CLEAR);
    uint8_t pixels[WOLF_PIXELS];
    for (uint32_t page = 0; page < pages->first_sound; page++) {
        if (wolf_page_size(pages, page) == 0) {
            continue;
        }
        bool is_wall = page < pages->first_sprite;
        const char *kind = is_wall ? "wall" : "sprite";
        uint32_t number = is_wall ? page : page - pages->first_sprite;
        rd_reader stored = wolf_page(in, pages, page);
        if (is_wall ? wolf_read_wall(stored, 1, pixels) : read_sprite(stored, pixels)) {
            rd_picture shape = {
                .width = WOLF_SIDE, .height = WOLF_SIDE, .palette = is_wall ? opaque : &keyed};
            rd_save_picture(in->job, shape, pixels, "%ss/%03u.png", kind, number);
        }
        part_settle(in, "%s %u", kind, number);
    }
}

/* A sound runs on from page to page. The shareware lists those of the full game too. */
static void save_sound(const rd_reader *in, const wolf_pages *pages, uint32_t number, uint32_t page,
                       uint32_t size) {
    rd_begin_sound(in->job, sound_mono8(SOUND_RATE), "sounds/%03u.wav", number);
    for (; size > 0 && rd_ok(in); page++) {
        if (page >= pages->count - 1) {
            rd_fail(in, RD_CORRUPT, "it runs past the last page of sounds");
        } else if (wolf_page_size(pages, page) == 0) {
            rd_abandon(in->job);
            return;
        } else {
            rd_reader stored = wolf_page(in, pages, page);
            uint32_t part = (uint32_t)rd_min(size, rd_size(&stored));
            rd_copy(&stored, part);
            size -= part;
        }
    }
    rd_end_if_ok(in);
}

/* The last page lists each sound's first page and size. */
static void save_sounds(const rd_reader *in, const wolf_pages *pages) {
    if (wolf_page_size(pages, pages->count - 1) == 0) {
        return;
    }
    rd_reader list = wolf_page(in, pages, pages->count - 1);
    part_settle(in, "the list of sounds");
    for (uint32_t number = 0; rd_left(&list) >= SOUND_ENTRY && rd_ok(in); number++) {
        uint32_t page = pages->first_sound + rd_u16le(&list);
        uint32_t size = rd_u16le(&list);
        if (size > 0) {
            save_sound(in, pages, number, page, size);
            part_settle(in, "sound %u", number);
        }
    }
}

static void mark_extent(const rd_reader *in, const wolf_pages *pages) {
    uint64_t end = WOLF_HEADER_SIZE + WOLF_ENTRY_SIZE * pages->count;
    for (size_t page = 0; page < pages->count; page++) {
        uint64_t size = wolf_page_size(pages, page);
        end = size > 0 ? rd_max(end, wolf_page_offset(pages, page) + size) : end;
    }
    rd_extent(in->job, rd_min(end, rd_size(in)));
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_palette palette;
    const char *palette_source = wolf_choose_palette(job, &palette);
    wolf_pages pages;
    if (!wolf_read_pages(&in, &pages)) {
        return;
    }
    rd_fault fault;
    rd_reader attempt = rd_attempt(&in, &fault);
    save_pictures(&attempt, &pages, &palette);
    save_sounds(&attempt, &pages);
    mark_extent(&in, &pages);

    rd_node info = rd_facts(job);
    rd_put_number(info, "wall_count", pages.first_sprite);
    rd_put_number(info, "sprite_count", pages.first_sound - pages.first_sprite);
    rd_put_string(info, "palette_source", palette_source);
    rd_save_facts(info, "info.json");
}

RD_FORMAT(keen_wolf_vswap_format, .id = "wolf-vswap",
          .description = "Wolfenstein 3-D and Blake Stone walls, sprites and sounds (VSWAP)",
          .recognition = "three counts that agree, and either the name VSWAP.* or rising offsets "
                         "of which the first leads to a wall",
          .artifacts = "walls/NNN.png, sprites/NNN.png, sounds/NNN.wav, info.json",
          RD_OPTIONS(keen_palette_options), .memory = KEEN_MEMORY, .probe = probe,
          .decode = decode);
