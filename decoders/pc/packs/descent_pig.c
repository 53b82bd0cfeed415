/* Descent's PIG: the tables of its textures and sounds, and then their bytes. */
#include "packs/descent_hog.h"
#include "shared/codecs/ima.h"
#include "shared/directory.h"
#include "shared/names.h"
#include "shared/palette_option.h"
#include "shared/part.h"
#include "shared/sound.h"

enum { PICTURES_MAX = 10000, SOUNDS_MAX = 1000, SOUND_RATE = 11025 };
enum { PICTURE_ROW_SIZE = 17, SOUND_ROW_SIZE = 20 };
enum { FRAME_NUMBER = 63, ANIMATED = 64, WIDE = 128, WIDTH_MAX = 511 };
enum { CLEAR_255 = 1, CLEAR_254 = 2, IN_RUNS = 8, LONG_ROWS = 32 };
enum { RUN_MARK = 0xE0, RUN_LENGTH = 0x1F };

/* A picture's `method` holds its frame, width, height and flags. Its size is not in its row. */
static const directory_layout picture_layout = {.row_size = PICTURE_ROW_SIZE,
                                                .name = {0, 8},
                                                .method = {8, 4},
                                                .offset = {13, 4},
                                                .member_flags = RD_NO_FOLDERS};
static const directory_layout sound_layout = {.row_size = SOUND_ROW_SIZE,
                                              .name = {0, 8},
                                              .size = {8, 4},
                                              .stored_size = {12, 4},
                                              .offset = {16, 4},
                                              .member_flags = RD_NO_FOLDERS};

typedef struct tables {
    directory pictures, sounds;
} tables;

static tables open_tables(rd_job *job) {
    rd_reader file = rd_input(job);
    rd_reader in = file;
    uint32_t picture_count = rd_u32le(&in);
    if (picture_count > PICTURES_MAX) { /* later versions put the game's data before the tables */
        rd_seek(&in, picture_count);
        picture_count = rd_u32le(&in);
    }
    uint32_t sound_count = rd_u32le(&in);
    if (picture_count == 0 || picture_count > PICTURES_MAX || sound_count > SOUNDS_MAX) {
        rd_fail(&in, RD_CORRUPT, "it lists %u pictures and %u sounds", picture_count, sound_count);
    }
    tables pig = {{&picture_layout, .data = file, .count = picture_count},
                  {&sound_layout, .data = file, .count = sound_count}};
    pig.pictures.rows = rd_take(&in, (uint64_t)picture_count * PICTURE_ROW_SIZE);
    pig.sounds.rows = rd_take(&in, (uint64_t)sound_count * SOUND_ROW_SIZE);
    pig.pictures.base = rd_tell(&in);
    pig.sounds.base = rd_tell(&in);
    return pig;
}

static void find_palette(rd_job *job, rd_palette *palette) {
    if (palette_from_option(job, palette)) {
        return;
    }
    rd_text name = name_with_extension(job, "HOG");
    rd_reader hog;
    rd_reader levels;
    bool is_found = rd_companion(job, &hog, "%s", name.chars) &&
                    descent_hog_find(&hog, "palette.256", &levels) &&
                    palette_accept_vga(&levels, palette);
    if (!is_found) {
        palette_grey(palette);
        rd_missing(job, name.chars, "colours");
    }
}

/* Whether the runs fill the row exactly. */
static bool unpack_row(const uint8_t *runs, size_t size, uint8_t *row, size_t room) {
    const uint8_t *end = runs + size;
    while (runs < end && *runs != RUN_MARK) {
        size_t length = *runs > RUN_MARK ? *runs++ & RUN_LENGTH : 1;
        if (runs == end || length > room) {
            return false;
        }
        if (length == 1) {
            *row = *runs++;
        } else {
            memset(row, *runs++, length);
        }
        row += length;
        room -= length;
    }
    return room == 0;
}

static void write_runs(rd_reader *in, const rd_picture *picture, bool has_long_rows) {
    rd_skip(in, sizeof(uint32_t)); /* the size of it all */
    uint8_t sizes[2 * UINT8_MAX];
    rd_bytes(in, sizes, (size_t)picture->height * (has_long_rows ? 2 : 1));
    for (size_t y = 0; y < picture->height && rd_ok(in); y++) {
        size_t size = has_long_rows ? rd_le16(sizes + 2 * y) : sizes[y];
        const uint8_t *runs = rd_borrow(in, size);
        uint8_t row[WIDTH_MAX];
        if (runs != NULL && unpack_row(runs, size, row, picture->width)) {
            rd_write(in->job, row, picture->width);
        } else {
            rd_fail(in, RD_CORRUPT, "the runs of row %u do not fit its width", (unsigned)y);
        }
    }
}

static void save_picture(const directory *table, directory_entry *entry, rd_palette palette) {
    uint8_t frame = (uint8_t)entry->method;
    uint8_t flags = (uint8_t)(entry->method >> 24);
    rd_picture picture = {.width = (entry->method >> 8 & 0xFF) + (frame & WIDE ? 256 : 0),
                          .height = entry->method >> 16 & 0xFF,
                          .palette = &palette};
    if (picture.width == 0 || picture.height == 0) {
        return;
    }
    palette.colors[255].alpha = flags & CLEAR_255 ? 0 : UINT8_MAX;
    palette.colors[254].alpha = flags & CLEAR_254 ? 0 : UINT8_MAX;
    if (frame & ANIMATED) {
        rd_text numbered = rd_print("%s-%02d", entry->name, frame & FRAME_NUMBER);
        directory_set_name(entry, numbered.chars, numbered.length);
    }
    rd_job *job = table->data.job;
    rd_text name = rd_choose_name(job, directory_member(table, entry), "images", ".png");
    rd_fault fault;
    rd_reader in = rd_attempt(&table->data, &fault);
    rd_seek(&in, entry->offset);
    rd_begin_picture(job, picture, "%s", name.chars);
    if (flags & IN_RUNS) {
        write_runs(&in, &picture, (flags & LONG_ROWS) != 0);
    } else {
        rd_copy(&in, (uint64_t)picture.width * picture.height);
    }
    rd_end_if_ok(&in);
    rd_extent(job, rd_tell(&in));
    part_settle(&in, "%s", name.chars);
}

/* The game keeps only the top byte of each sample. */
static void write_adpcm(rd_reader *in, uint64_t count) {
    enum { STEP = 2048 };
    ima_state state = {0};
    if (rd_left(in) < count / 2) {
        rd_fail(in, RD_CORRUPT, "it has too few bytes for its samples");
    }
    while (count > 0 && rd_more(in)) {
        int16_t wide[2 * STEP];
        uint8_t narrow[2 * STEP];
        rd_span codes = rd_chunk(in, STEP);
        ima_decode(&state, codes, wide, 1);
        size_t size = (size_t)rd_min(2 * codes.size, count);
        for (size_t i = 0; i < size; i++) {
            narrow[i] = (uint8_t)((uint16_t)wide[i] >> 8 ^ SAMPLE_SIGN_BIT);
        }
        rd_write(in->job, narrow, size);
        count -= size;
    }
}

static void save_sound(const directory *table, const directory_entry *entry) {
    rd_job *job = table->data.job;
    rd_text name = rd_choose_name(job, directory_member(table, entry), "sounds", ".wav");
    rd_fault fault;
    rd_reader in = directory_bytes(table, entry, &fault);
    rd_begin_sound(job, sound_mono8(SOUND_RATE), "%s", name.chars);
    if (entry->stored_size == entry->size) {
        rd_copy(&in, entry->size);
    } else {
        write_adpcm(&in, entry->size);
    }
    rd_end_if_ok(&in);
    part_settle(&in, "%s", name.chars);
}

static void decode(rd_job *job) {
    tables pig = open_tables(job);
    if (!rd_ok(&pig.pictures.rows)) {
        return;
    }
    rd_palette palette;
    find_palette(job, &palette);
    directory_entry entry;
    while (directory_next(&pig.pictures, &entry)) {
        save_picture(&pig.pictures, &entry, palette);
    }
    while (directory_next(&pig.sounds, &entry)) {
        if (directory_accept(&pig.sounds, &entry)) {
            save_sound(&pig.sounds, &entry);
        }
    }
    rd_node info = rd_facts(job);
    rd_put_number(info, "picture_count", pig.pictures.count);
    rd_put_number(info, "sound_count", pig.sounds.count);
    rd_save_facts(info, "info.json");
}

static rd_grade probe(const rd_glimpse *file) {
    return name_ends_with(file->name, ".PIG") ? RD_BY_STRUCTURE : RD_NO;
}

static bool confirm(rd_job *job) {
    directory pictures = open_tables(job).pictures;
    directory_entry first;
    return directory_confirm(pictures, DIRECTORY_PRINTABLE) && directory_next(&pictures, &first) &&
           first.offset == pictures.base;
}

RD_FORMAT(packs_descent_pig_format, .id = "descent-pig",
          .description = "Descent textures and sounds (PIG)",
          .recognition = "named *.PIG, with a table of printable names whose first offset is 0",
          .artifacts = "images/NAME.png, sounds/NAME.wav, info.json", RD_OPTIONS(palette_options),
          .probe = probe, .confirm = confirm, .decode = decode);
