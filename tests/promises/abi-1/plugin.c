/* A plugin of version 1 that uses each of the host's functions and each descriptor. Its format is
 * "FROZEN" and two pixels. */
#include <retrodec/plugin.h>

enum { SIGNATURE_SIZE = 6, PIXELS = 2 };
enum { OPTION_RATE, OPTION_SIDE, OPTION_LABEL };

static const rd_option options[] = {
    {.name = "rate", .type = RD_NUMBER, .min = 1, .max = 48000, .fallback = "8000"},
    {.name = "side", .type = RD_CHOICE, .choices = "left|right", .fallback = "right"},
    {.name = "label", .type = RD_TEXT, .fallback = "plain"}};

static rd_grade probe(const rd_glimpse *file) {
    bool is_whole = file->head_size == file->size && file->tail_size == file->size;
    return rd_head_has(file, 0, RD_LITERAL("FROZEN")) && is_whole ? RD_BY_MAGIC : RD_NO;
}

static bool confirm(rd_job *job) {
    return !rd_name_matches(rd_name(job), "*.not");
}

static void save_picture(rd_job *job, const uint8_t *pixels) {
    const rd_palette palette = {2, {{1, 2, 3, 4}, {5, 6, 7, 8}}};
    const rd_picture picture = {
        .width = PIXELS, .height = 1, .palette = &palette, .aspect = {5, 6}, .frame_ms = 70};
    rd_save_picture(job, picture, pixels, "image.png");
}

static void save_sound(rd_job *job) {
    uint32_t rate = (uint32_t)job->options[OPTION_RATE].number;
    rd_begin_sound(job, (rd_sound){.rate = rate, .channels = 2, .bits = 8}, "sound.wav");
    rd_write(job, RD_LITERAL("abcd"));
    rd_loop(job, 0, 2, 0);
    rd_end(job);
}

static void save_map(rd_job *job) {
    const rd_tileset sheet = {.image = "image.png", .first_id = 1, .columns = 2, .rows = 1};
    const rd_map map = {.width = 2,
                        .height = 1,
                        .tile_width = 8,
                        .tile_height = 9,
                        .tileset_count = 1,
                        .tilesets = &sheet};
    const rd_property lives = {"lives", 3};
    rd_begin_map(job, map, "map.tmj");
    rd_layer(job, "ground", 0);
    rd_cells(job, (const uint32_t[]){2, 1}, 2);
    rd_layer(job, "actors", RD_LAYER_OBJECTS);
    rd_add_object(
        job,
        (rd_object){.x = 4, .y = 5, .name = "hero", .properties = &lives, .property_count = 1});
    rd_end(job);
}

static void save_facts(rd_job *job) {
    rd_node facts = rd_facts(job);
    rd_put_number(facts, "side", job->options[OPTION_SIDE].number);
    rd_put_string(facts, "label", job->options[OPTION_LABEL].text);
    rd_put_bool(facts, "given", job->options[OPTION_LABEL].given);
    rd_put_bool(facts, "renders", rd_renders(job));
    rd_put_text(rd_put_list(facts, "words"), NULL, RD_LITERAL("\x82"), RD_CP437);
    rd_save_facts(facts, "info.json");
}

static void save_companion(rd_job *job) {
    rd_reader other;
    if (!rd_companion(job, &other, "FROZEN.TXT")) {
        rd_missing(job, "FROZEN.TXT", "note.txt");
        return;
    }
    rd_span text = rd_chunk(&other, RD_KIB);
    rd_begin_member(job, "note.txt");
    rd_write_text(job, text.data, text.size, RD_LATIN1);
    rd_end(job);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_skip(&in, SIGNATURE_SIZE);
    uint8_t *pixels = rd_load(&in, PIXELS);
    if (pixels == NULL) {
        return;
    }
    save_picture(job, pixels);
    rd_release(job, pixels);
    save_sound(job);
    save_map(job);
    save_facts(job);
    save_companion(job);
    rd_begin_data(job, "dropped.bin");
    rd_abandon(job);
    if (rd_more(&in)) {
        rd_damage(&in, RD_CORRUPT, "it goes on");
    }
}

static uint64_t measure(rd_job *job, uint64_t offset) {
    return job->input->size - offset >= SIGNATURE_SIZE + PIXELS ? SIGNATURE_SIZE + PIXELS : 0;
}

static RD_FORMAT(format, .id = "frozen", .description = "of version 1", .flags = RD_HAS_MEMBERS,
                 RD_OPTIONS(options), .memory = RD_KIB, .probe = probe, .confirm = confirm,
                 .decode = decode);
static RD_CARVER(carver, RD_SIGNATURE("FROZEN"), .extension = "ice", .measure = measure);

RD_PLUGIN(.name = "frozen", RD_FORMATS(&format), RD_CARVERS(&carver));
