/* ANSI art: code page 437 text with the escape sequences of DOS's ANSI.SYS, up to the first 0x1A.
 */
#include "console.h"
#include "shared/padding.h"
#include "shared/text.h"

enum {
    ESCAPE = 0x1B,
    END_OF_MUSIC = 0x0E,
    OPENING_SIZE = 2, /* ESC [ */
    TAB_WIDTH = 8,
    NUMBER_MAX = 1000000,
    TEXT_MAX = 16 * RD_MIB,

    SEQUENCES_MIN = 2,
    BYTES_PER_SEQUENCE_MAX = 1000,
};

/* ---- Sequences: ESC [, parameters, and a final letter ---- */

typedef struct sequence {
    const uint8_t *parameters, *parameters_end;
    uint8_t final;   /* 0 if it has none */
    bool is_private; /* its parameters are not just numbers, as in ESC[?7h */
    const uint8_t *end;
} sequence;

static bool opens_sequence(const uint8_t *at, const uint8_t *end) {
    return end - at >= OPENING_SIZE && at[0] == ESCAPE && at[1] == '[';
}

static sequence scan_sequence(const uint8_t *at, const uint8_t *end) {
    at += OPENING_SIZE;
    sequence found = {.parameters = at};
    for (; at < end && *at >= '0' && *at <= '?'; at++) {
        found.is_private |= *at > '9' && *at != ';';
    }
    found.parameters_end = at;
    found.final = at < end && *at >= '@' && *at <= '~' ? *at++ : 0;
    found.end = at;
    return found;
}

/* Even no parameters are one number. */
static bool has_number(const sequence *command) {
    return command->parameters <= command->parameters_end;
}

/* One that is left out is 0. */
static int64_t next_number(sequence *command) {
    uint64_t number = 0;
    if (has_number(command)) {
        const uint8_t *at = command->parameters;
        for (; at < command->parameters_end && *at != ';'; at++) {
            number = rd_min(10 * number + (uint64_t)(*at - '0'), NUMBER_MAX);
        }
        command->parameters = at + 1;
    }
    return (int64_t)number;
}

static int64_t next_count(sequence *command) {
    int64_t number = next_number(command);
    return number != 0 ? number : 1;
}

/* ---- Recognition ---- */

static bool is_usual_final(uint8_t final) {
    static const bool usual[UINT8_MAX + 1] = {
        ['A'] = true, ['B'] = true, ['C'] = true, ['D'] = true, ['H'] = true,
        ['J'] = true, ['K'] = true, ['M'] = true, ['N'] = true, ['f'] = true,
        ['h'] = true, ['l'] = true, ['m'] = true, ['s'] = true, ['u'] = true};
    return usual[final];
}

static bool is_full_of_sequences(const uint8_t *start, const uint8_t *end) {
    size_t escapes = 0;
    size_t sequences = 0;
    const uint8_t *at = start;
    for (; at < end && *at != DOS_END_OF_FILE; at++) {
        if (*at == ESCAPE) {
            escapes++;
            sequences += opens_sequence(at, end) && is_usual_final(scan_sequence(at, end).final);
        } else if (*at == 0 && sequences == 0) {
            return false;
        }
    }
    return sequences >= SEQUENCES_MIN && 10 * sequences >= 9 * escapes &&
           sequences * BYTES_PER_SEQUENCE_MAX >= (size_t)(at - start);
}

/* A container may end with a member's SAUCE, but has the zeros of its header before any art. */
static bool has_binary_header(const rd_glimpse *file) {
    bool has_zero = false;
    for (size_t i = 0; i < file->head_size; i++) {
        if (file->head[i] == ESCAPE) {
            return has_zero;
        }
        has_zero |= file->head[i] == 0;
    }
    return has_zero && file->size > file->head_size;
}

static rd_grade probe(const rd_glimpse *file) {
    sauce_record sauce = textart_glimpse_sauce(file);
    if (sauce.data_type == SAUCE_CHARACTERS &&
        (sauce.file_type == SAUCE_ANSI || sauce.file_type == SAUCE_ANSIMATION)) {
        bool is_own = textart_sauce_spans(&sauce, file->size) || !has_binary_header(file);
        return is_own ? RD_BY_STRUCTURE : RD_NO; /* an XBIN that says so has the better claim */
    }
    return is_full_of_sequences(file->head, file->head + file->head_size) ? RD_BY_GUESS : RD_NO;
}

/* ---- Colours ---- */

enum {
    RESET = 0,
    BOLD = 1,
    BLINKING = 5,
    REVERSED = 7,
    HIDDEN = 8,
    NOT_BOLD = 22,
    NOT_BLINKING = 25,
    NOT_REVERSED = 27,
    FIRST_INK = 30,
    OTHER_INK = 38, /* the numbers that follow describe it */
    PLAIN_INK = 39,
    FIRST_PAPER = 40,
    OTHER_PAPER = 48,
    PLAIN_PAPER = 49,
};

typedef struct style {
    uint8_t ink, paper;
    bool is_bold, is_blinking, is_reversed, is_hidden;
} style;

static const style plain = {.ink = 7};

static void restyle(style *look, int64_t code) {
    static const uint8_t rgbi[] = {0, 4, 2, 6, 1, 5, 3, 7};
    if (code >= FIRST_INK && code <= PLAIN_INK) {
        look->ink = code < OTHER_INK ? rgbi[code - FIRST_INK] : plain.ink;
    } else if (code >= FIRST_PAPER && code <= PLAIN_PAPER) {
        look->paper = code < OTHER_PAPER ? rgbi[code - FIRST_PAPER] : plain.paper;
    } else if (code == RESET) {
        *look = plain;
    } else if (code == BOLD || code == NOT_BOLD) {
        look->is_bold = code == BOLD;
    } else if (code == BLINKING || code == NOT_BLINKING) {
        look->is_blinking = code == BLINKING;
    } else if (code == REVERSED || code == NOT_REVERSED) {
        look->is_reversed = code == REVERSED;
    } else if (code == HIDDEN) {
        look->is_hidden = true;
    }
}

static uint8_t attribute_of(const style *look) {
    unsigned paper = look->is_reversed ? look->ink : look->paper;
    unsigned ink = look->is_reversed ? look->paper : look->ink;
    ink |= look->is_bold ? ATTRIBUTE_BRIGHT : 0;
    return (uint8_t)((look->is_blinking ? ATTRIBUTE_BLINK : 0) | paper << ATTRIBUTE_PAPER_SHIFT |
                     (look->is_hidden ? paper : ink));
}

/* ---- Playing a file ---- */

typedef struct player {
    console screen;
    style look;
    console_place saved;
    bool has_music; /* and music.txt is open */
} player;

static void set_style(player *self, sequence *command) {
    while (has_number(command)) {
        int64_t code = next_number(command);
        if (code == OTHER_INK || code == OTHER_PAPER) {
            break;
        }
        restyle(&self->look, code);
    }
    self->screen.attribute = attribute_of(&self->look);
}

static void obey(player *self, sequence *command) {
    enum { WHOLE_SCREEN = 2 };
    console *screen = &self->screen;
    switch (command->final) {
    case 'A':
        textart_move_by(screen, 0, -next_count(command));
        break;
    case 'B':
        textart_move_by(screen, 0, next_count(command));
        break;
    case 'C':
        textart_move_by(screen, next_count(command), 0);
        break;
    case 'D':
        textart_move_by(screen, -next_count(command), 0);
        break;
    case 'H':
    case 'f': {
        int64_t row = next_count(command) - 1;
        textart_move_to(screen, next_count(command) - 1, row);
        break;
    }
    case 'J':
        if (next_number(command) == WHOLE_SCREEN) {
            textart_clear(screen);
        }
        break;
    case 'K':
        textart_clear_rest_of_row(screen);
        break;
    case 'm':
        set_style(self, command);
        break;
    case 's':
        self->saved = screen->cursor;
        break;
    case 'u':
        screen->cursor = self->saved;
        break;
    default:
        break;
    }
}

/* Terminal programs played ESC[M or ESC[N and a string for BASIC's PLAY. NULL if this is none. */
static const uint8_t *end_of_tune(const uint8_t *at, const uint8_t *end) {
    if (at == end || (*at != 'M' && *at != 'N')) {
        return NULL;
    }
    while (at < end && (is_printable(*at) || *at == '\r' || *at == '\n')) {
        at++;
    }
    return at < end && *at == END_OF_MUSIC ? at : NULL;
}

static void write_tune(player *self, const uint8_t *at, const uint8_t *end) {
    rd_job *job = self->screen.job;
    if (!self->has_music) {
        rd_begin_data(job, "music.txt");
        self->has_music = true;
    }
    for (; at < end; at++) {
        if (is_printable(*at)) {
            rd_write(job, at, 1);
        }
    }
    rd_write(job, RD_LITERAL("\n"));
}

/* Each of these gives the end of what it has played. */
static const uint8_t *play_sequence(player *self, const uint8_t *at, const uint8_t *end) {
    const uint8_t *tune_end = end_of_tune(at + OPENING_SIZE, end);
    if (tune_end != NULL) {
        write_tune(self, at + OPENING_SIZE, tune_end);
        return tune_end + 1;
    }
    sequence command = scan_sequence(at, end);
    if (!command.is_private) {
        obey(self, &command);
    }
    return command.end;
}

static const uint8_t *play_text(console *screen, const uint8_t *at, const uint8_t *end) {
    const uint8_t *next = at + 1;
    switch (*at) {
    case '\a':
        break;
    case '\b':
        textart_move_by(screen, -1, 0);
        break;
    case '\t': {
        uint32_t column = screen->cursor.column;
        uint64_t count = rd_min(TAB_WIDTH - column % TAB_WIDTH, screen->columns - column);
        textart_type(screen, (const uint8_t *)"        ", (size_t)count);
        break;
    }
    case '\n': /* also returns, since many files have lost their CRs */
        textart_move_to(screen, 0, screen->cursor.row + 1);
        break;
    case '\r':
        screen->cursor.column = 0;
        break;
    default:
        while (next < end && *next >= ' ') {
            next++;
        }
        textart_type(screen, at, (size_t)(next - at));
    }
    return next;
}

/* Gives the number of bytes that were played. */
static size_t play(player *self, const uint8_t *text, size_t size) {
    const console *screen = &self->screen;
    const uint8_t *at = text;
    const uint8_t *end = text + size;
    while (at < end && *at != DOS_END_OF_FILE && screen->refusal.length == 0 &&
           !screen->job->halted) {
        at = opens_sequence(at, end) ? play_sequence(self, at, end)
                                     : play_text(&self->screen, at, end);
    }
    if (self->has_music) {
        rd_end(screen->job);
    }
    return (size_t)(at - text);
}

static uint32_t stated_columns(const sauce_record *sauce) {
    uint32_t width = sauce->data_type == SAUCE_CHARACTERS ? rd_le16(sauce->width) : 0;
    return width >= 1 && width <= TEXTART_COLUMNS_MAX ? width : TEXTART_USUAL_COLUMNS;
}

static void decode(rd_job *job) {
    sauced_file file = textart_open(job);
    rd_reader *in = &file.content;
    size_t size = (size_t)rd_min(rd_size(in), TEXT_MAX);
    /* The spare byte lets a sequence's parameters be stepped over at the very end. */
    uint8_t *text = rd_allocate(job, size + 1);
    if (text == NULL || !rd_bytes(in, text, size)) {
        return;
    }
    uint32_t columns = textart_columns(job, stated_columns(&file.sauce));
    player self = {.screen = textart_console(job, columns, size), .look = plain};
    rd_seek(in, play(&self, text, size));
    if (self.screen.refusal.length > 0) {
        rd_damage(in, RD_LIMIT, "%s", self.screen.refusal.chars);
    } else if (rd_tell(in) == TEXT_MAX && rd_more(in)) {
        rd_damage(in, RD_LIMIT, "only the first 16 MiB are drawn");
    }
    text_screen picture = textart_last_picture(&self.screen);
    picture.has_ice_colors = (file.sauce.flags & SAUCE_ICE_COLORS) != 0;
    if (picture.cells != NULL) {
        textart_save(&file, picture);
    }
}

RD_FORMAT(textart_ansi_format, .id = "ansi", .description = "ANSI art",
          .recognition = "a SAUCE record that says so, or text with many of ANSI.SYS's sequences",
          .artifacts = TEXTART_ARTIFACTS ", music.txt", RD_OPTIONS(textart_options),
          .memory = TEXT_MAX + CONSOLE_MEMORY, .probe = probe, .decode = decode);
