/* Raptor's GLB archives: a ciphered table, and entries that may be ciphered too. */
#include "packs/raptor_picture.h"
#include "shared/directory.h"
#include "shared/palette_option.h"

/* Four zeros, ciphered. */
#define MAGIC "\x64\x9B\xD1\x09"
#define KEY "2768GLB3"
/* Only the first episode's archive has the palette that all of them use. */
#define GAME_PALETTE_FILE "FILE0001.GLB"

enum { COUNT_AT = 4, ROW_SIZE = 28, CIPHERED = 1, KEY_SIZE = sizeof KEY - 1 };

typedef struct workspace {
    rd_palette common; /* empty until a picture needs it */
    raptor_picture picture;
    uint8_t bytes[RAPTOR_PICTURE_SIZE_MAX]; /* an entry, or a piece of a longer one */
    size_t size;                            /* of the entry that was just saved, if it fitted */
} workspace;

/* The next bytes of a row or an entry, from a multiple of KEY_SIZE on. */
static bool read_plain(rd_reader *in, bool is_ciphered, uint8_t *bytes, size_t size) {
    uint8_t previous = (uint8_t)KEY[0];
    if (rd_tell(in) > 0) {
        rd_reader before = rd_at(in, rd_tell(in) - 1);
        previous = rd_u8(&before);
    }
    rd_bytes(in, bytes, size);
    for (size_t i = 0; is_ciphered && i < size; i++) {
        uint8_t stored = bytes[i];
        bytes[i] = (uint8_t)(stored - KEY[i % KEY_SIZE] - previous);
        previous = stored;
    }
    return rd_ok(in);
}

static bool decipher_row(rd_reader *rows, uint8_t row[ROW_SIZE]) {
    rd_reader stored = rd_take(rows, ROW_SIZE);
    return read_plain(&stored, true, row, ROW_SIZE);
}

static bool read_row(directory *table, directory_entry *entry) {
    uint8_t row[ROW_SIZE];
    decipher_row(&table->rows, row);
    directory_parse_fields(table->layout, row, entry);
    return true;
}

static void unpack(const directory *table, const directory_entry *entry, rd_reader *stored) {
    workspace *work = table->context;
    work->size = entry->stored_size <= sizeof work->bytes ? (size_t)entry->stored_size : 0;
    while (rd_more(stored)) {
        size_t size = (size_t)rd_min(rd_left(stored), sizeof work->bytes);
        read_plain(stored, (entry->method & CIPHERED) != 0, work->bytes, size);
        rd_write(stored->job, work->bytes, size);
    }
}

static const directory_layout layout = {.row_size = ROW_SIZE,
                                        .method = {0, 4},
                                        .offset = {4, 4},
                                        .stored_size = {8, 4},
                                        .size = {8, 4},
                                        .name = {12, 16},
                                        .read_row = read_row,
                                        .unpack = unpack};

static directory open_table(rd_reader file) {
    directory table = {&layout, .rows = file, .data = file};
    uint8_t header[ROW_SIZE];
    decipher_row(&table.rows, header);
    table.count = rd_le32(header + COUNT_AT);
    rd_need(&table.rows, (uint64_t)table.count * ROW_SIZE);
    return table;
}

/* Damage is no fault here: it is met again when the entry is saved. */
static bool take_palette(const directory *table, const directory_entry *entry,
                         rd_palette *palette) {
    rd_fault fault;
    rd_reader stored = directory_bytes(table, entry, &fault);
    uint8_t levels[PALETTE_BYTES];
    if (!read_plain(&stored, (entry->method & CIPHERED) != 0, levels, sizeof levels)) {
        return false;
    }
    palette_from_vga(palette, levels, PALETTE_COLORS);
    return true;
}

static bool find_common_palette(rd_reader file, rd_palette *palette) {
    directory table = open_table(file);
    directory_entry entry;
    return directory_find(table, "PALETTE_DAT", &entry) && take_palette(&table, &entry, palette);
}

/* `ahead` stands just behind the picture's row. */
static rd_palette choose_palette(directory ahead, rd_palette *common) {
    directory_entry next;
    rd_palette own;
    if (directory_next(&ahead, &next) && rd_name_matches(next.name, "???PAL_DAT") &&
        take_palette(&ahead, &next, &own)) {
        return own;
    }
    rd_job *job = ahead.data.job;
    rd_reader first;
    bool is_found =
        common->count > 0 || find_common_palette(ahead.data, common) ||
        palette_from_option(job, common) ||
        (rd_companion(job, &first, GAME_PALETTE_FILE) && find_common_palette(first, common));
    if (!is_found) {
        palette_grey(common);
        rd_missing(job, GAME_PALETTE_FILE, "colours");
    }
    return *common;
}

static void save_picture(const directory *table, const directory_entry *entry, workspace *work) {
    rd_job *job = table->data.job;
    rd_palette palette = choose_palette(*table, &work->common);
    if (work->picture.is_sprite) {
        palette.colors[0].alpha = 0;
    }
    rd_picture shape = {.width = work->picture.width,
                        .height = work->picture.height,
                        .palette = &palette,
                        .aspect = ASPECT_320X200};
    rd_text name = rd_choose_name(job, directory_member(table, entry), "images", ".png");
    rd_save_picture(job, shape, work->picture.pixels, "%s", name.chars);
}

static void decode(rd_job *job) {
    directory table = open_table(rd_input(job));
    workspace *work = rd_allocate(job, sizeof *work);
    if (work == NULL) {
        return;
    }
    table.context = work;
    directory_entry entry;
    while (directory_next(&table, &entry)) {
        work->size = 0;
        if (directory_save_member(&table, &entry) &&
            packs_draw_raptor_picture((rd_span){work->bytes, work->size}, &work->picture)) {
            save_picture(&table, &entry, work);
        }
    }
    directory_save_info(&table);
}

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL(MAGIC)) ? RD_BY_MAGIC : RD_NO;
}

RD_FORMAT(packs_raptor_glb_format, .id = "raptor-glb", .flags = RD_HAS_MEMBERS,
          .description = "Raptor: Call of the Shadows archives and their pictures (GLB)",
          .recognition = "starts with 64 9B D1 09",
          .artifacts = "files/NAME, images/NAME.png, info.json", RD_OPTIONS(palette_options),
          .memory = sizeof(workspace), .probe = probe, .decode = decode);
