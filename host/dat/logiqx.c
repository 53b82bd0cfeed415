/* Logiqx XML: `header/name`, then `game` or `machine` elements with `rom` children.
 *
 * Expat loads no DTD and no external entity, since it is given no handler that could. */
#include <expat.h>

#include "dat/parser.h"

enum {
    DEPTH_MAX = 64,
    TAG_DISTANCE_MIB_MAX = 4, /* expat keeps an unfinished token in memory, and reads it again */
    HEADER_DEPTH = 2,
    TITLE_DEPTH = 3
};

typedef struct reader {
    dat_parser *parser;
    XML_Parser xml;
    uint64_t last_tag; /* roughly its offset */
    unsigned depth;
    unsigned game_depth; /* 0 outside a game */
    bool is_in_header, is_in_title, is_dat;
    /* Of the open title or game. One byte more than a name may have shows that it is too long. */
    char name[DAT_NAME_MAX + 1];
    size_t name_length;
} reader;

static void note_line(reader *self) {
    self->parser->line = XML_GetCurrentLineNumber(self->xml);
}

static void stop_unless(reader *self, bool goes_on) {
    if (!goes_on) {
        XML_StopParser(self->xml, XML_FALSE);
    }
}

static void refuse(reader *self, const char *cause) {
    note_line(self);
    stop_unless(self, parser_fail(self->parser, cause));
}

static const char *name_among(const char **attributes) {
    for (; attributes[0] != NULL; attributes += 2) {
        if (strcmp(attributes[0], "name") == 0) {
            return attributes[1];
        }
    }
    return "";
}

static void extend_name(reader *self, const char *text, size_t length) {
    size_t room = DAT_NAME_MAX - self->name_length;
    size_t taken = length < room ? length : room;
    memcpy(self->name + self->name_length, text, taken);
    self->name_length += taken;
    self->name[self->name_length] = '\0';
}

static void start_name(reader *self, const char *text) {
    self->name_length = 0;
    extend_name(self, text, strlen(text));
}

static void read_rom(reader *self, const char **attributes) {
    dat_record entry = parser_blank_entry();
    for (const char **pair = attributes; pair[0] != NULL; pair += 2) {
        parser_take_field(&entry, pair[0], pair[1]);
    }
    note_line(self);
    stop_unless(self, parser_put_entry(self->parser, entry, name_among(attributes)));
}

/* Some programs group games in `dir` elements, so a game may lie at any depth. */
static void start_element(void *context, const char *tag, const char **attributes) {
    reader *self = context;
    self->last_tag = self->parser->offset;
    if (++self->depth > DEPTH_MAX) {
        refuse(self, rd_print("elements are nested more than %d deep", DEPTH_MAX).chars);
    } else if (self->game_depth != 0) {
        if (self->depth == self->game_depth + 1 && strcmp(tag, "rom") == 0) {
            read_rom(self, attributes);
        }
    } else if (self->is_in_header) {
        if (self->depth == TITLE_DEPTH && strcmp(tag, "name") == 0) {
            self->is_in_title = true;
            start_name(self, "");
        }
    } else if (strcmp(tag, "game") == 0 || strcmp(tag, "machine") == 0) {
        self->is_dat = true;
        self->game_depth = self->depth;
        start_name(self, name_among(attributes));
    } else {
        self->is_in_header = self->depth == HEADER_DEPTH && strcmp(tag, "header") == 0;
        self->is_dat |= strcmp(tag, "datafile") == 0;
    }
}

static void end_element(void *context, const char *tag) {
    (void)tag;
    reader *self = context;
    if (self->depth == self->game_depth) {
        self->game_depth = 0;
        note_line(self);
        stop_unless(self, parser_put_game(self->parser, self->name));
    } else if (self->is_in_title && self->depth == TITLE_DEPTH) {
        self->is_in_title = false;
        note_line(self);
        stop_unless(self, parser_put_title(self->parser, self->name));
    }
    self->is_in_header &= self->depth != HEADER_DEPTH;
    self->depth--;
}

static void take_text(void *context, const char *text, int length) {
    reader *self = context;
    if (self->is_in_title) {
        extend_name(self, text, (size_t)length);
    }
}

/* No DAT needs one, and without them no text can grow as it is read. */
static void refuse_entity(void *context, const char *name, int is_parameter, const char *value,
                          int length, const char *base, const char *system_id,
                          const char *public_id, const char *notation) {
    (void)name, (void)is_parameter, (void)value, (void)length;
    (void)base, (void)system_id, (void)public_id, (void)notation;
    refuse(context, "it declares an entity, which a DAT may not");
}

static bool feed(reader *self, rd_span text, bool is_last) {
    dat_parser *parser = self->parser;
    if (XML_Parse(self->xml, (const char *)text.data, (int)text.size, is_last) != XML_STATUS_OK) {
        note_line(self);
        return parser_fail(parser, XML_ErrorString(XML_GetErrorCode(self->xml)));
    }
    if (parser->offset - self->last_tag > TAG_DISTANCE_MIB_MAX * RD_MIB) {
        refuse(self, rd_print("no element begins within %d MiB", TAG_DISTANCE_MIB_MAX).chars);
    }
    return parser->fault.kind == RD_OK;
}

void logiqx_parse(dat_parser *parser, unsigned long hash_salt) {
    reader self = {.parser = parser, .xml = XML_ParserCreate(NULL)};
    if (self.xml == NULL) {
        fault_out_of_memory(&parser->fault);
        return;
    }
    XML_SetHashSalt(self.xml, hash_salt);
    XML_SetUserData(self.xml, &self);
    XML_SetElementHandler(self.xml, start_element, end_element);
    XML_SetCharacterDataHandler(self.xml, take_text);
    XML_SetEntityDeclHandler(self.xml, refuse_entity);
    bool has_more = true;
    while (has_more) {
        has_more =
            feed(&self, parser->piece, parser->offset == parser->size) && parser_next_piece(parser);
    }
    if (!self.is_dat) {
        parser->line = 1;
        parser_fail(parser, "this XML has no datafile, game or machine");
    }
    XML_ParserFree(self.xml);
}
