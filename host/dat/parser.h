/* What the two dialects share: the text that they read, and the records that they write. */
#ifndef HOST_DAT_PARSER_H
#define HOST_DAT_PARSER_H

#include "base/fault.h"
#include "protocol/channel.h"
#include "protocol/dat_records.h"
#include "protocol/writer.h"

typedef struct dat_parser {
    const job_files *files;
    uint64_t size, offset; /* of the file, and of its next piece */
    rd_span piece;         /* what is left of the last one */
    uint64_t line;         /* which the dialect keeps up to date */
    record_writer out;
    bool has_entries; /* the open game has */
    rd_fault fault;
    uint8_t storage[TRANSFER_MAX];
} dat_parser;

/* False at the end of the file, and after a fault. */
bool parser_next_piece(dat_parser *self);

/* Always false. The first cause stays. */
bool parser_fail(dat_parser *self, const char *cause);

/* Takes one of an entry's fields, unless its key or its value means nothing to us. */
void parser_take_field(dat_record *entry, const char *key, const char *value);

static inline dat_record parser_blank_entry(void) {
    return (dat_record){.kind = DAT_KIND_COUNT, .size = DAT_ANY_SIZE};
}

/* An entry without a hash is dropped, and so is a game that is left without entries. */
bool parser_put_title(dat_parser *self, const char *name);
bool parser_put_entry(dat_parser *self, dat_record entry, const char *name);
bool parser_put_game(dat_parser *self, const char *name);

/* The dialects start at `piece`. */
void clrmamepro_parse(dat_parser *parser);
void logiqx_parse(dat_parser *parser, unsigned long hash_salt);

#endif
