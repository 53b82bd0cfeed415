/* A plugin of version 1.1 that uses each of its additions. A file of its formats is a signature,
 * and for a box then four bytes that are its member. */
#include <retrodec/plugin.h>

enum { SIGNATURE_SIZE = 6, MEMBER_SIZE = 4, BOX_SIZE = SIGNATURE_SIZE + MEMBER_SIZE };

static void save_members(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_fault fault;
    rd_reader attempt = rd_attempt(&in, &fault);
    const rd_member whole = {
        .name = "a\\\x80", .name_size = 3, .encoding = RD_CP1252, .format = "ice-hinted"};
    if (rd_open_member(job, whole)) {
        rd_skip(&attempt, SIGNATURE_SIZE);
        rd_copy(&attempt, MEMBER_SIZE);
        rd_close_member(&attempt);
    }
    const rd_member lost = {
        .flags = RD_NO_FOLDERS, .index = 1, .name = "b/c", .name_size = 3, .size = 77};
    if (rd_name_matches(rd_name(job), "*.bad") && rd_open_member(job, lost)) {
        rd_fail(&attempt, RD_CORRUPT, "it melted");
        rd_close_member(&attempt);
    }
}

static void save_sprite(rd_job *job) {
    const rd_palette palette = {1, {{1, 2, 3, 255}}};
    const rd_picture sprite = {.width = 1,
                               .height = 1,
                               .palette = &palette,
                               .has_origin = true,
                               .origin_x = 7,
                               .origin_y = -9};
    rd_text name =
        rd_choose_name(job, (rd_member){.name = "HERO", .name_size = 4}, "sprites", ".png");
    rd_save_picture(job, sprite, (const uint8_t[]){0}, "%s", name.chars);
}

static void save_map(rd_job *job) {
    const rd_point points[] = {{0, 0}, {3, 4}};
    rd_begin_map(job, (rd_map){.width = 1, .height = 1, .tile_width = 8, .tile_height = 8},
                 "map.tmj");
    rd_layer(job, "lines", RD_LAYER_OBJECTS);
    rd_add_object(job, (rd_object){.outline = RD_POLYLINE, .point_count = 2, .points = points});
    rd_add_object(job, (rd_object){.outline = RD_POINT});
    rd_end(job);
}

static void save_second_note(rd_job *job) {
    rd_reader note;
    if (rd_find(job, &note,
                (rd_search){.flags = RD_AS_PATTERN | RD_BESIDE, .skip = 1, .name = "*.NOT"})) {
        rd_begin_data(job, "note.bin");
        rd_copy(&note, rd_size(&note));
        rd_end(job);
    }
}

static void decode_box(rd_job *job) {
    save_members(job);
    rd_extent(job, BOX_SIZE);
    if (!rd_wants_only_members(job)) {
        save_sprite(job);
        save_map(job);
        save_second_note(job);
    }
}

static void decode_nothing(rd_job *job) {
    rd_save_data(job, "", 0, "nothing.bin");
}

static void decode_song(rd_job *job) {
    static const char score[] = "MThd\0\0\0\6\0\0\0\1\0\x60"
                                "MTrk\0\0\0\x0C\0\x90\x3C\x7F\x60\x80\x3C\0\0\xFF\x2F";
    const rd_song song = {.player = RD_PLAY_MIDI, .bytes = score, .size = sizeof score};
    rd_song_facts facts;
    if (rd_open_song(job, song, &facts) == RD_SONG_OPEN && facts.tracks == 1) {
        rd_render_song(job, 1, "song.ogg");
    }
}

static rd_grade probe_box(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL("ICEBOX")) ? RD_LAST_RESORT : RD_NO;
}

static rd_grade probe_archive(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL("ICEARC")) ? RD_BY_MAGIC : RD_NO;
}

static rd_grade probe_hinted(const rd_glimpse *file) {
    return file->is_hinted ? RD_BY_NAME : RD_NO;
}

static rd_grade probe_guess(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL("ICEMAY")) ? RD_BY_MAGIC : RD_NO;
}

static rd_grade probe_song(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL("ICESNG")) ? RD_BY_MAGIC : RD_NO;
}

static uint64_t measure(rd_job *job, uint64_t offset) {
    return job->input->size - offset >= BOX_SIZE ? BOX_SIZE : 0;
}

static RD_FORMAT(box, .id = "ice-box", .flags = RD_HAS_MEMBERS, .probe = probe_box,
                 .decode = decode_box);
static RD_FORMAT(archive, .id = "ice-archive", .flags = RD_HAS_MEMBERS | RD_ARCHIVE,
                 .probe = probe_archive, .decode = save_members);
static RD_FORMAT(hinted, .id = "ice-hinted", .probe = probe_hinted, .decode = decode_nothing);
static RD_FORMAT(guess, .id = "ice-guess", .flags = RD_GUESSES, .probe = probe_guess,
                 .decode = decode_nothing);
static RD_SONG_FORMAT(song, .id = "ice-song", .probe = probe_song, .decode = decode_song);
static RD_CARVER(carver, RD_SIGNATURE("EBOX"), .signature_at = 2, .extension = "ice",
                 .measure = measure);

RD_PLUGIN(.name = "ice", RD_FORMATS(&box, &archive, &hinted, &guess), RD_SONG_FORMATS(&song),
          RD_CARVERS(&carver));
