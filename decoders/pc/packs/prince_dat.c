/* Prince of Persia's DAT: numbered entries, and at the end their table. In the sequel the table
 * holds several lists, each under a tag. */
#include "packs/prince_picture.h"
#include "shared/directory.h"
#include "shared/padding.h"
#include "shared/palette_option.h"
#include "shared/sound.h"

enum { HEADER_SIZE = 6, COUNT_SIZE = 2, ROW_SIZE = 8, TAGGED_ROW_SIZE = 11 };
enum { TAG_SIZE = 4, LISTS_MAX = 32, ENTRY_SUM = 0xFF };
enum { PALETTE_SIZE = 100, COLOR_COUNT_AT = 3, COLORS_AT = 4, COLORS = 16 };
enum { SHAPE_LIST_COLORS_AT = 7, SHAPE_LIST_SIZE = SHAPE_LIST_COLORS_AT + 3 * COLORS };
enum { SOUND_KIND = 0x7F, SAMPLED = 1, RATE_AT = 1, RATE_MIN = 2000, SAMPLE_BITS = 8 };

/* `method` is the entry's id. */
#define FIELDS .method = {0, 2}, .offset = {2, 4}, .stored_size = {6, 2}
static const directory_layout plain_layout = {.row_size = ROW_SIZE, FIELDS};
static const directory_layout tagged_layout = {.row_size = TAGGED_ROW_SIZE, FIELDS};

typedef struct archive {
    directory table; /* its count grows with each list */
    rd_reader lists; /* the whole table, at the next tag */
    unsigned lists_left;
    rd_text tag;
} archive;

typedef struct workspace {
    uint32_t colors_at[UINT16_MAX + 1]; /* by a picture's id; 0 if no palette serves it */
    prince_picture picture;
    rd_palette users_palette; /* empty until a picture needs it */
} workspace;

/* ---- The table ------------------------------------------------------------------------------ */

static bool is_tagged(const archive *dat) {
    return dat->table.layout == &tagged_layout;
}

static bool has_tag(const archive *dat, const char *tag) {
    return rd_name_matches(dat->tag.chars, tag);
}

static archive open_archive(rd_job *job) {
    rd_reader file = rd_input(job);
    rd_reader header = file;
    uint32_t place = rd_u32le(&header);
    archive dat = {.table = {&plain_layout, .data = file, .base = 1 /* past the checksum */},
                   .lists = rd_slice(&file, place, rd_u16le(&header))};
    uint16_t count = rd_u16le(&dat.lists);
    dat.table.rows = dat.lists;
    if (rd_left(&dat.lists) == (uint64_t)count * ROW_SIZE) {
        dat.table.count = count;
    } else if (count == 0 || count > LISTS_MAX) {
        rd_fail(&dat.lists, RD_CORRUPT, "the table's count does not fit its length");
    } else {
        dat.table.layout = &tagged_layout;
        dat.lists_left = count;
    }
    return dat;
}

static bool open_next_list(archive *dat) {
    if (dat->lists_left == 0) {
        return false;
    }
    dat->lists_left--;
    char reversed[TAG_SIZE];
    rd_bytes(&dat->lists, reversed, TAG_SIZE);
    dat->tag = (rd_text){0};
    for (size_t i = TAG_SIZE; i-- > 0;) {
        rd_append_chars(&dat->tag, reversed + i, reversed[i] != ' ');
    }
    dat->table.rows = rd_at(&dat->lists, rd_u16le(&dat->lists));
    dat->table.count += rd_u16le(&dat->table.rows);
    return rd_ok(&dat->lists);
}

static bool next_entry(archive *dat, directory_entry *entry) {
    while (!directory_next(&dat->table, entry)) {
        if (!open_next_list(dat)) {
            return false;
        }
    }
    return true;
}

static bool has_right_sum(const archive *dat, const directory_entry *entry) {
    rd_reader in = rd_at(&dat->table.data, entry->offset - 1);
    size_t size = (size_t)entry->stored_size + 1;
    const uint8_t *bytes = rd_borrow(&in, size);
    uint8_t sum = 0;
    for (size_t i = 0; bytes != NULL && i < size; i++) {
        sum = (uint8_t)(sum + bytes[i]);
    }
    return sum == ENTRY_SUM;
}

/* ---- What entries hold ---------------------------------------------------------------------- */

static rd_text name_by_id(rd_job *job, const directory_entry *entry, const char *folder,
                          const char *suffix) {
    rd_text id = rd_print("%u", entry->method);
    rd_member member = {.index = entry->index, .name = id.chars, .name_size = id.length};
    return rd_choose_name(job, member, folder, suffix);
}

/* A palette's first byte counts the ids after its own that it serves. */
static void find_palettes(archive dat, uint32_t *colors_at) {
    directory_entry entry;
    while (next_entry(&dat, &entry)) {
        if (entry.stored_size != PALETTE_SIZE) {
            continue;
        }
        rd_fault fault;
        rd_reader stored = directory_bytes(&dat.table, &entry, &fault);
        const uint8_t *header = rd_field(&stored, COLORS_AT);
        uint64_t last = rd_min(entry.method + header[0], UINT16_MAX);
        for (uint32_t id = entry.method + 1; header[COLOR_COUNT_AT] == COLORS && id <= last; id++) {
            colors_at[id] = (uint32_t)(entry.offset + COLORS_AT);
        }
    }
}

/* The sequel's SHPL has the first id that it serves, their count, and then colours. */
static void find_shape_lists(archive dat, uint32_t *colors_at) {
    directory_entry entry;
    while (next_entry(&dat, &entry)) {
        if (entry.stored_size != SHAPE_LIST_SIZE || !has_tag(&dat, "SHPL")) {
            continue;
        }
        rd_fault fault;
        rd_reader stored = directory_bytes(&dat.table, &entry, &fault);
        uint32_t first = rd_u16le(&stored);
        uint64_t end = rd_min(first + rd_u16le(&stored), UINT16_MAX + 1);
        /* Any number of rows may name the same list. */
        rd_spend(stored.job, (end - first) * sizeof *colors_at);
        for (uint32_t id = first; id < end; id++) {
            colors_at[id] = (uint32_t)(entry.offset + SHAPE_LIST_COLORS_AT);
        }
    }
}

static rd_palette choose_palette(const rd_reader *file, uint32_t colors_at, uint32_t depth,
                                 rd_palette *users) {
    rd_palette palette;
    uint32_t count = 1U << depth;
    if (count == COLORS && colors_at != 0) {
        uint8_t levels[3 * COLORS];
        rd_reader in = rd_at(file, colors_at);
        rd_bytes(&in, levels, sizeof levels);
        palette_from_vga(&palette, levels, COLORS);
    } else if (users->count > 0 || palette_from_option(file->job, users)) {
        palette = *users;
    } else {
        palette_grey_up_to(&palette, (uint8_t)(count - 1));
    }
    palette.count = count;
    palette.colors[0].alpha = 0;
    return palette;
}

static void save_picture(const archive *dat, const directory_entry *entry, workspace *work) {
    const rd_reader *file = &dat->table.data;
    rd_reader stored = rd_slice(file, entry->offset, entry->stored_size);
    prince_picture *picture = &work->picture;
    if (!packs_draw_prince_picture(&stored, picture)) {
        return;
    }
    rd_palette palette =
        choose_palette(file, work->colors_at[entry->method], picture->depth, &work->users_palette);
    if (is_tagged(dat) && work->colors_at[entry->method] == 0 && work->users_palette.count == 0) {
        rd_missing(file->job, "SHPL", "the colours of some pictures");
    }
    rd_picture shape = {.width = picture->width,
                        .height = picture->height,
                        .palette = &palette,
                        .aspect = ASPECT_320X200};
    rd_save_picture(file->job, shape, picture->pixels, "%s",
                    name_by_id(file->job, entry, "images", ".png").chars);
}

static void save_song(const rd_reader *file, const directory_entry *entry) {
    rd_fault fault;
    rd_reader attempt = rd_attempt(file, &fault);
    rd_reader song = rd_slice(&attempt, entry->offset + 1, entry->stored_size - 1);
    rd_reader ahead = song;
    if (!rd_accept(&ahead, RD_LITERAL("MThd"))) {
        return;
    }
    rd_text name = name_by_id(file->job, entry, "songs", ".mid");
    if (rd_open_member(file->job, (rd_member){.index = entry->index, .artifact = name.chars})) {
        rd_copy(&song, rd_left(&song));
        rd_close_member(&song);
    }
}

/* The header changed between versions of the first game, and nothing says which one this is. */
static void save_sound(const rd_reader *file, const directory_entry *entry) {
    static const struct {
        uint8_t bits_at, count_at, samples_at;
    } headers[] = {{7, 3, 8}, {3, 4, 10}};
    uint8_t head[10] = {0};
    rd_reader stored = rd_slice(file, entry->offset, entry->stored_size);
    rd_bytes(&stored, head, (size_t)rd_min(sizeof head, entry->stored_size));
    uint16_t rate = rd_le16(head + RATE_AT);
    if ((head[0] & SOUND_KIND) != SAMPLED || rate < RATE_MIN) {
        return;
    }
    for (size_t i = 0; i < RD_COUNT(headers); i++) {
        uint32_t count = rd_le16(head + headers[i].count_at);
        if (head[headers[i].bits_at] == SAMPLE_BITS && count > 0 &&
            headers[i].samples_at + count == entry->stored_size) {
            rd_text name = name_by_id(file->job, entry, "sounds", ".wav");
            rd_begin_sound(file->job, sound_mono8(rate), "%s", name.chars);
            rd_seek(&stored, headers[i].samples_at);
            rd_copy(&stored, count);
            rd_end_if_ok(&stored);
            return;
        }
    }
}

/* An entry with a wrong sum is kept, since it may only have been edited. */
static void save_entry(archive *dat, directory_entry *entry, workspace *work) {
    const rd_reader *file = &dat->table.data;
    rd_text name = rd_print("%u.%s", entry->method, dat->tag.length > 0 ? dat->tag.chars : "bin");
    directory_set_name(entry, name.chars, name.length);
    if (!directory_save_member(&dat->table, entry)) {
        return;
    }
    if (!has_right_sum(dat, entry)) {
        rd_reader at = rd_at(file, entry->offset - 1);
        rd_damage(&at, RD_CORRUPT, "the checksum of the entry with id %u is wrong", entry->method);
    }
    if (!is_tagged(dat) || has_tag(dat, "SHAP")) {
        save_picture(dat, entry, work);
    }
    if (!is_tagged(dat) || has_tag(dat, "SND")) {
        save_song(file, entry);
        save_sound(file, entry);
    }
}

static void decode(rd_job *job) {
    archive dat = open_archive(job);
    workspace *work = rd_allocate(job, sizeof *work);
    if (work == NULL) {
        return;
    }
    if (is_tagged(&dat)) {
        find_shape_lists(dat, work->colors_at);
    } else {
        find_palettes(dat, work->colors_at);
    }
    directory_entry entry;
    while (next_entry(&dat, &entry)) {
        save_entry(&dat, &entry, work);
    }
    directory_save_info(&dat.table);
    rd_extent(job, dat.lists.end);
}

/* ---- Recognition ---------------------------------------------------------------------------- */

static rd_grade probe(const rd_glimpse *file) {
    if (file->head_size < HEADER_SIZE) {
        return RD_NO;
    }
    uint32_t place = rd_le32(file->head);
    uint16_t length = rd_le16(file->head + sizeof place);
    bool fits = place > HEADER_SIZE && length >= COUNT_SIZE + ROW_SIZE &&
                fills_file(file, (uint64_t)place + length);
    return fits ? RD_BY_STRUCTURE : RD_NO;
}

static bool confirm(rd_job *job) {
    archive dat = open_archive(job);
    directory_entry entry;
    while (next_entry(&dat, &entry)) {
        if (entry.offset + entry.stored_size > dat.lists.end ||
            (entry.index == 0 && !has_right_sum(&dat, &entry))) {
            return false;
        }
    }
    return dat.table.index > 0;
}

RD_FORMAT(packs_prince_dat_format, .id = "prince-dat", .flags = RD_HAS_MEMBERS,
          .description = "Prince of Persia 1 and 2 archives, with pictures, sounds and songs (DAT)",
          .recognition = "a table that ends the file, whose first entry has the right checksum",
          .artifacts = "files/ID.bin or files/ID.TAG, images/ID.png, sounds/ID.wav, songs/ID.mid, "
                       "info.json",
          RD_OPTIONS(palette_options), .memory = sizeof(workspace), .probe = probe,
          .confirm = confirm, .decode = decode);
