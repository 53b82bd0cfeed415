#include "cue_sheet.h"

#include "shared/text.h"

enum { SHEET_MAX = RD_BORROW_MAX, SECTORS_A_SECOND = 75 };

typedef struct parser {
    rd_reader *in;
    cue_sheet *sheet;
    /* The latest index in this file. Sectors differ in size, so places are summed up. */
    uint64_t offset;
    uint32_t sector, sector_size;
} parser;

/* ---- Words ---------------------------------------------------------------------------------- */

static rd_span take(rd_span *text, size_t size) {
    rd_span taken = {text->data, size};
    *text = (rd_span){text->data + size, text->size - size};
    return taken;
}

static bool accept(rd_span *text, const char *bytes, size_t size) {
    bool is_next = text->size >= size && memcmp(text->data, bytes, size) == 0;
    take(text, is_next ? size : 0);
    return is_next;
}

static bool is_blank(uint8_t byte) {
    return byte <= ' ';
}

static rd_span trimmed(rd_span text) {
    while (text.size > 0 && is_blank(text.data[0])) {
        take(&text, 1);
    }
    while (text.size > 0 && is_blank(text.data[text.size - 1])) {
        text.size--;
    }
    return text;
}

static rd_span take_line(rd_span *text) {
    accept(text, RD_LITERAL(BYTE_ORDER_MARK));
    size_t size = 0;
    while (size < text->size && text->data[size] != '\n' && text->data[size] != '\r') {
        size++;
    }
    rd_span line = take(text, size);
    take(text, text->size > 0);
    return trimmed(line);
}

static rd_span take_word(rd_span *line) {
    size_t size = 0;
    while (size < line->size && !is_blank(line->data[size])) {
        size++;
    }
    rd_span word = take(line, size);
    *line = trimmed(*line);
    return word;
}

static bool is_word(rd_span word, const char *upper) {
    if (word.size != rd_length(upper)) {
        return false;
    }
    size_t same = 0;
    while (same < word.size && rd_upper((char)word.data[same]) == upper[same]) {
        same++;
    }
    return same == word.size;
}

static bool take_number(rd_span *text, uint32_t *number) {
    enum { DIGITS_MAX = 4 };
    size_t size = 0;
    *number = 0;
    for (; size < rd_min(text->size, DIGITS_MAX) && is_digit(text->data[size]); size++) {
        *number = *number * 10 + text->data[size] - '0';
    }
    take(text, size);
    return size > 0;
}

static bool parse_number(rd_span word, uint32_t *number) {
    return take_number(&word, number) && word.size == 0;
}

static bool parse_time(rd_span word, uint32_t *sector) {
    uint32_t minutes = 0;
    uint32_t seconds = 0;
    bool is_time = take_number(&word, &minutes) && accept(&word, RD_LITERAL(":")) &&
                   take_number(&word, &seconds) && accept(&word, RD_LITERAL(":")) &&
                   parse_number(word, sector);
    *sector += (minutes * 60 + seconds) * SECTORS_A_SECOND;
    return is_time;
}

static rd_text text_of(rd_span span) {
    return rd_print("%.*s", (int)span.size, (const char *)span.data);
}

/* What follows the last of these two characters; everything, if there is neither. */
static rd_span after_last(rd_span text, char one, char other) {
    size_t start = text.size;
    while (start > 0 && (char)text.data[start - 1] != one && (char)text.data[start - 1] != other) {
        start--;
    }
    take(&text, start);
    return text;
}

/* ---- Lines ---------------------------------------------------------------------------------- */

bool disks_cue_is_sheet(rd_span text) {
    bool has_file = false;
    text.size = rd_length_within(text.data, text.size);
    while (text.size > 0) {
        rd_span line = take_line(&text);
        rd_span command = take_word(&line);
        uint32_t number;
        if (has_file && is_word(command, "TRACK") && parse_number(take_word(&line), &number)) {
            return true;
        }
        has_file = has_file || is_word(command, "FILE");
    }
    return false;
}

/* The last word is the file's type, so that even a name without quotes may have spaces. */
static void read_file(parser *self, rd_span line) {
    rd_span type = after_last(after_last(line, ' ', '\t'), '"', '"');
    type.size = type.size < line.size ? type.size : 0;
    rd_span name = trimmed(take(&line, line.size - type.size));
    if (accept(&name, RD_LITERAL("\"")) && name.size > 0 && name.data[name.size - 1] == '"') {
        name.size--;
    }
    if (self->sheet->file_count == RD_COUNT(self->sheet->files)) {
        rd_fail(self->in, RD_CORRUPT, "the sheet names more files than a CD has tracks");
        return;
    }
    cue_file *file = &self->sheet->files[self->sheet->file_count++];
    file->name = text_of(after_last(name, '/', '\\'));
    if (type.size > 0 && !is_word(type, "BINARY")) {
        file->coding = is_word(type, "MOTOROLA") ? CUE_BIG_ENDIAN : CUE_SOUND_FILE;
    }
    *self = (parser){.in = self->in, .sheet = self->sheet};
}

static bool parse_sector_size(rd_span type, uint32_t *size) {
    enum { WITH_SUBCODES = 2448 };
    *size = is_word(type, "CDG") ? WITH_SUBCODES : CUE_AUDIO_SECTOR;
    return is_word(type, "AUDIO") || is_word(type, "CDG") ||
           parse_number(after_last(type, '/', '/'), size);
}

static void read_track(parser *self, rd_span line) {
    cue_sheet *sheet = self->sheet;
    uint32_t previous = sheet->track_count > 0 ? sheet->tracks[sheet->track_count - 1].number : 0;
    cue_track track = {.end = CUE_FILE_END};
    bool is_numbered = parse_number(take_word(&line), &track.number);
    rd_span type = take_word(&line);
    track.type = text_of(type);
    if (!is_numbered || track.number <= previous || track.number > CUE_TRACKS_MAX) {
        rd_fail(self->in, RD_CORRUPT, "the tracks' numbers do not rise from 1 to at most 99");
    } else if (!parse_sector_size(type, &track.sector_size)) {
        rd_fail(self->in, RD_UNSUPPORTED, "track %u has the unknown type \"%s\"", track.number,
                track.type.chars);
    } else {
        sheet->tracks[sheet->track_count++] = track;
    }
}

static void place_index(const parser *self, cue_track *track, uint32_t number) {
    const cue_file *file = &self->sheet->files[self->sheet->file_count - 1];
    for (cue_track *earlier = self->sheet->tracks; earlier < track; earlier++) {
        if (earlier->file == file && earlier->end == CUE_FILE_END) {
            earlier->end = self->offset;
        }
    }
    if (number == 1) {
        track->file = file;
        track->start = self->offset;
    }
}

static void read_index(parser *self, rd_span line) {
    uint32_t number = 0;
    uint32_t sector = 0;
    if (self->sheet->file_count == 0 || self->sheet->track_count == 0) {
        rd_fail(self->in, RD_CORRUPT, "an INDEX comes before its FILE or TRACK");
    } else if (!parse_number(take_word(&line), &number) || !parse_time(take_word(&line), &sector)) {
        rd_fail(self->in, RD_CORRUPT, "an INDEX is not a number and a time as mm:ss:ff");
    } else if (sector < self->sector) {
        rd_fail(self->in, RD_CORRUPT, "an INDEX lies before the one above it");
    } else {
        cue_track *track = &self->sheet->tracks[self->sheet->track_count - 1];
        uint64_t size = self->sector_size != 0 ? self->sector_size : track->sector_size;
        self->offset += (sector - self->sector) * size;
        self->sector = sector;
        self->sector_size = track->sector_size;
        place_index(self, track, number);
    }
}

/* Without the rest of the sheet, a track that is still open would swallow those behind it. */
static void drop_open_tracks(cue_sheet *sheet) {
    for (; sheet->track_count > 0; sheet->track_count--) {
        const cue_track *last = &sheet->tracks[sheet->track_count - 1];
        if (last->file != NULL &&
            (last->end != CUE_FILE_END || last->file != &sheet->files[sheet->file_count - 1])) {
            return;
        }
    }
}

void disks_cue_read(rd_reader *in, cue_sheet *sheet) {
    if (rd_size(in) > SHEET_MAX) {
        rd_fail(in, RD_LIMIT, "the sheet is longer than %d bytes", SHEET_MAX);
        return;
    }
    rd_span text = rd_window(in, (size_t)rd_size(in));
    parser self = {.in = in, .sheet = sheet};
    while (text.size > 0 && rd_ok(in)) {
        rd_span line = take_line(&text);
        rd_span command = take_word(&line);
        if (is_word(command, "FILE")) {
            read_file(&self, line);
        } else if (is_word(command, "TRACK")) {
            read_track(&self, line);
        } else if (is_word(command, "INDEX")) {
            read_index(&self, line);
        }
        rd_consume(in, (size_t)rd_left(in) - text.size);
    }
    if (sheet->track_count == 0 || sheet->tracks[sheet->track_count - 1].file == NULL) {
        rd_fail(in, RD_TRUNCATED, "the sheet ends before a track's INDEX 01");
    }
    if (!rd_ok(in)) {
        drop_open_tracks(sheet);
    }
}
