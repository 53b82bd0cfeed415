/* The DATs of clrmamepro: `key value` and `key ( ... )`, where a value is one word or is quoted.
 *
 *     clrmamepro ( name "My list" )
 *     game ( name Pong rom ( name "Pong (1).bin" size 2048 crc 1234abcd ) )
 */
#include <inttypes.h>

#include "dat/parser.h"

/* One byte more than a name may have, so that a text that was cut is still too long for one. */
typedef char text[DAT_NAME_MAX + 1];

typedef enum token { TOKEN_END, TOKEN_OPEN, TOKEN_CLOSE, TOKEN_TEXT } token;

typedef enum item {
    ITEM_NONE, /* the block has ended, or there is a fault */
    ITEM_VALUE,
    ITEM_BLOCK /* whose items come next */
} item;

typedef struct reader {
    dat_parser *parser;
    token next; /* one token is read ahead */
    text next_text;
    text key, value; /* of the last item */
} reader;

enum { END_OF_FILE = -1, END_OF_DOS_FILE = 0x1A };

static int peek(dat_parser *parser) {
    return parser->piece.size > 0 || parser_next_piece(parser) ? parser->piece.data[0]
                                                               : END_OF_FILE;
}

static void skip(dat_parser *parser) {
    parser->piece.data++;
    parser->piece.size--;
}

static bool is_space(int byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r') || byte == END_OF_DOS_FILE;
}

/* Gives the byte that ends it. */
static int read_text(reader *self, bool is_quoted) {
    size_t length = 0;
    int byte = peek(self->parser);
    while (byte > 0 && (is_quoted ? byte != '"' : !is_space(byte))) {
        self->parser->line += byte == '\n';
        self->next_text[length] = (char)byte;
        length += length < DAT_NAME_MAX;
        skip(self->parser);
        byte = peek(self->parser);
    }
    self->next_text[length] = '\0';
    return byte;
}

/* Published DATs have line breaks in a few quotations. One that has lost its end is told from these
 * by what it swallows: a block, or the quote that opens the next. */
static bool has_run_away(const reader *self) {
    return !is_space(peek(self->parser)) || strstr(self->next_text, "( ") != NULL ||
           strlen(self->next_text) == DAT_NAME_MAX;
}

static token read_quoted(reader *self) {
    dat_parser *parser = self->parser;
    uint64_t first_line = parser->line;
    skip(parser);
    if (read_text(self, true) == '"') {
        skip(parser);
        if (parser->line == first_line || !has_run_away(self)) {
            return TOKEN_TEXT;
        }
    }
    parser->line = first_line;
    parser_fail(parser, "a quotation is not closed");
    return TOKEN_END;
}

/* Brackets count only where they stand alone. */
static token read_bare(reader *self) {
    if (read_text(self, false) == '\0') {
        parser_fail(self->parser, "it is not text; a packed DAT must be unpacked first");
        return TOKEN_END;
    }
    if (strcmp(self->next_text, "(") == 0) {
        return TOKEN_OPEN;
    }
    return strcmp(self->next_text, ")") == 0 ? TOKEN_CLOSE : TOKEN_TEXT;
}

static void advance(reader *self) {
    dat_parser *parser = self->parser;
    int byte = peek(parser);
    for (; is_space(byte); byte = peek(parser)) {
        parser->line += byte == '\n';
        skip(parser);
    }
    if (byte == END_OF_FILE || parser->fault.kind != RD_OK) {
        self->next = TOKEN_END;
    } else {
        self->next = byte == '"' ? read_quoted(self) : read_bare(self);
    }
}

static void copy_text(text target, const text source) {
    memcpy(target, source, strlen(source) + 1);
}

static bool take_text(reader *self, text target) {
    bool is_text = self->next == TOKEN_TEXT;
    target[0] = '\0';
    if (is_text) {
        copy_text(target, self->next_text);
        advance(self);
    }
    return is_text;
}

static bool take_opening(reader *self) {
    bool is_opening = self->next == TOKEN_OPEN;
    if (is_opening) {
        advance(self);
    }
    return is_opening;
}

/* A key may stand alone, as `baddump` does: the word before a bracket is always the block's key. */
static item next_item(reader *self) {
    if (self->next == TOKEN_OPEN) {
        parser_fail(self->parser, "a bracket opens with no key before it");
    }
    if (self->parser->fault.kind != RD_OK || !take_text(self, self->key)) {
        return ITEM_NONE;
    }
    if (take_text(self, self->value) && self->next == TOKEN_OPEN) {
        copy_text(self->key, self->value);
    }
    return take_opening(self) ? ITEM_BLOCK : ITEM_VALUE;
}

static bool has_key(const reader *self, const char *key) {
    return strcmp(self->key, key) == 0;
}

static bool close_block(reader *self, uint64_t first_line) {
    if (self->next != TOKEN_CLOSE) {
        return parser_fail(
            self->parser,
            rd_print("it ends inside the brackets that begin near line %" PRIu64, first_line)
                .chars);
    }
    advance(self);
    return self->parser->fault.kind == RD_OK;
}

static void skip_block(reader *self) {
    uint64_t first_line = self->parser->line;
    for (uint64_t depth = 1; self->next != TOKEN_END; advance(self)) {
        depth += self->next == TOKEN_OPEN;
        if (self->next == TOKEN_CLOSE && --depth == 0) {
            break;
        }
    }
    close_block(self, first_line);
}

static void read_header(reader *self) {
    uint64_t first_line = self->parser->line;
    for (item found; (found = next_item(self)) != ITEM_NONE;) {
        if (found == ITEM_BLOCK) {
            skip_block(self);
        } else if (has_key(self, "name")) {
            parser_put_title(self->parser, self->value);
        }
    }
    close_block(self, first_line);
}

static void read_rom(reader *self) {
    uint64_t first_line = self->parser->line;
    dat_record entry = parser_blank_entry();
    text name;
    name[0] = '\0';
    for (item found; (found = next_item(self)) != ITEM_NONE;) {
        if (found == ITEM_BLOCK) {
            skip_block(self);
        } else if (has_key(self, "name")) {
            copy_text(name, self->value);
        } else {
            parser_take_field(&entry, self->key, self->value);
        }
    }
    parser_put_entry(self->parser, entry, name);
    close_block(self, first_line);
}

static void read_game(reader *self) {
    uint64_t first_line = self->parser->line;
    text name;
    name[0] = '\0';
    for (item found; (found = next_item(self)) != ITEM_NONE;) {
        if (found == ITEM_BLOCK && has_key(self, "rom")) {
            read_rom(self);
        } else if (found == ITEM_BLOCK) {
            skip_block(self);
        } else if (has_key(self, "name") || (has_key(self, "comment") && name[0] == '\0')) {
            copy_text(name, self->value);
        }
    }
    parser_put_game(self->parser, name);
    close_block(self, first_line);
}

/* False if its key is none of a DAT's. */
static bool read_top_block(reader *self) {
    if (has_key(self, "clrmamepro")) {
        read_header(self);
    } else if (has_key(self, "game") || has_key(self, "machine") || has_key(self, "resource")) {
        read_game(self);
    } else {
        skip_block(self);
        return false;
    }
    return true;
}

void clrmamepro_parse(dat_parser *parser) {
    reader self = {.parser = parser};
    bool is_dat = false;
    advance(&self);
    for (item found; (found = next_item(&self)) != ITEM_NONE;) {
        if (found == ITEM_BLOCK) {
            is_dat |= read_top_block(&self);
        } else if (is_dat && self.value[0] == '\0' && self.next == TOKEN_END) {
            parser_fail(parser, "it ends after a key");
        }
    }
    if (self.next == TOKEN_CLOSE) {
        parser_fail(parser, "a bracket closes that was never opened");
    }
    if (!is_dat) {
        parser->line = 1;
        parser_fail(parser, "it is neither Logiqx XML nor a clrmamepro DAT");
    }
}
