/* jazz-cutscene: .0SC, pages of script and the items that they show: palettes, stills and
 * animations. Tables lead to each page and item, so damage in one spares the others. */
#include "jazz/block.h"
#include "jazz/movie.h"
#include "jazz/page.h"
#include "jazz/scene.h"
#include "shared/names.h"
#include "shared/palette.h"

enum { OFFSET_SIZE = 4, ITEMS_MAX = UINT16_MAX + 1 };
enum { SPEED_UNIT = 256, MS_PER_SECOND = 1000, USUAL_FRAME_MS = 100 };

typedef struct cutscene {
    rd_reader file;
    uint64_t page_table, item_table;
    uint32_t page_count;
    jazz_item_uses uses;
    rd_palette latest_palette;
} cutscene;

static rd_grade probe(const rd_glimpse *file) {
    if (!jazz_head_has_scene_signature(file)) {
        return RD_NO;
    }
    if (jazz_head_has_page_table(file)) {
        return RD_BY_MAGIC;
    }
    return name_ends_with(file->name, ".0SC") ? RD_BY_NAME : RD_NO;
}

/* A reader, with a fault of its own, at the place that an entry of a table points to. */
static rd_reader follow(const cutscene *scene, uint64_t table, uint32_t entry, rd_fault *fault) {
    rd_reader in = rd_attempt(&scene->file, fault);
    rd_seek(&in, table + (uint64_t)entry * OFFSET_SIZE);
    rd_seek(&in, rd_u32le(&in));
    return in;
}

static bool read_tables(cutscene *scene) {
    rd_reader header = rd_at(&scene->file, JAZZ_SCENE_SIGNATURE_SIZE);
    uint32_t item_table_offset = rd_u32le(&header);
    scene->page_count = rd_u16le(&header);
    scene->page_table = rd_tell(&header);
    rd_need(&header, scene->page_count * OFFSET_SIZE);
    rd_seek(&header, item_table_offset);
    scene->uses.count = rd_u16le(&header) + 1U;
    scene->item_table = rd_tell(&header);
    rd_need(&header, scene->uses.count * OFFSET_SIZE);
    scene->uses.items = rd_allocate(header.job, scene->uses.count * sizeof(jazz_item_use));
    rd_extent(header.job, scene->item_table + scene->uses.count * OFFSET_SIZE);
    return rd_ok(&header);
}

static void read_pages(const cutscene *scene, rd_node pages) {
    for (uint32_t number = 0; number < scene->page_count && rd_ok(&scene->file); number++) {
        rd_fault fault;
        rd_reader in = follow(scene, scene->page_table, number, &fault);
        jazz_read_page(&in, pages, scene->uses);
        rd_extent(in.job, rd_tell(&in));
        rd_report(&in);
    }
}

/* That of the first page that shows the still, if it names a palette; else the last one met. */
static rd_palette palette_of_still(const cutscene *scene, jazz_item_use use) {
    rd_palette palette = scene->latest_palette;
    if (use.is_shown && use.palette_item < scene->uses.count) {
        rd_fault fault;
        rd_reader in = follow(scene, scene->item_table, use.palette_item, &fault);
        jazz_read_palette(&in, &palette);
    }
    return palette;
}

/* A palette and a still are both one block, and differ only in length. */
static void read_block_item(cutscene *scene, rd_reader *in, uint32_t item) {
    size_t length = jazz_block_length(in);
    if (length != PALETTE_BYTES) {
        rd_palette palette = palette_of_still(scene, scene->uses.items[item]);
        jazz_read_still(in, length, &palette, "images", item);
    } else if (jazz_read_palette(in, &scene->latest_palette)) {
        palette_save(in->job, &scene->latest_palette, rd_print("palettes/%03u.pal", item).chars);
    }
}

static uint32_t frame_ms(jazz_item_use use) {
    return use.speed > 0 ? MS_PER_SECOND * SPEED_UNIT / use.speed : USUAL_FRAME_MS;
}

static void read_items(cutscene *scene, rd_node animations) {
    palette_grey(&scene->latest_palette);
    for (uint32_t item = 0; item < scene->uses.count && rd_ok(&scene->file); item++) {
        rd_fault fault;
        rd_reader in = follow(scene, scene->item_table, item, &fault);
        rd_reader ahead = in;
        if (rd_accept(&ahead, RD_LITERAL(JAZZ_MOVIE_SIGNATURE))) {
            rd_node record = rd_put_record(animations, rd_print("%u", item).chars);
            jazz_read_movie(&in, item, frame_ms(scene->uses.items[item]), record);
        } else {
            read_block_item(scene, &in, item);
        }
        rd_extent(in.job, rd_tell(&in));
        rd_report(&in);
    }
}

static void decode(rd_job *job) {
    cutscene scene = {.file = rd_input(job)};
    if (!read_tables(&scene)) {
        return;
    }
    rd_node info = rd_facts(job);
    read_pages(&scene, rd_put_list(info, "pages"));
    read_items(&scene, rd_put_record(info, "animations"));
    rd_save_facts(info, "info.json");
}

RD_FORMAT(
    jazz_cutscene_format, .id = "jazz-cutscene", .description = "Jazz Jackrabbit cutscene (.0SC)",
    .recognition = "\"Digital Dimensions\" 1A and a table of pages",
    .artifacts = "palettes/NNN.pal and .gpl, images/NNN.png, animations/NNN/FFF.png, info.json",
    .memory = JAZZ_BLOCK_MAX + ITEMS_MAX * sizeof(jazz_item_use), .probe = probe, .decode = decode);
