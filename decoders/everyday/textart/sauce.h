/* SAUCE: the record of a title, an author and a canvas that the art scene appends to its files. */
#ifndef DECODERS_TEXTART_SAUCE_H
#define DECODERS_TEXTART_SAUCE_H

#include <retrodec/plugin.h>

enum {
    SAUCE_CHARACTERS = 1, /* data types */
    SAUCE_BINARY_TEXT = 5,

    SAUCE_ANSI = 1, /* file types of SAUCE_CHARACTERS */
    SAUCE_ANSIMATION = 2,

    SAUCE_ICE_COLORS = 1, /* a flag */
};

/* As it is stored. Where a file has none, all is zero. */
typedef struct sauce_record {
    uint8_t signature[7];
    uint8_t title[35], author[20], group[20], date[8];
    uint8_t file_size[4]; /* often wrong */
    uint8_t data_type, file_type;
    uint8_t width[2], height[2], other_numbers[4];
    uint8_t comment_count;
    uint8_t flags;
    uint8_t font[22];
} sauce_record;

typedef struct sauced_file {
    rd_reader content; /* all that comes before the comments and the record */
    rd_reader comments;
    sauce_record sauce;
} sauced_file;

sauce_record textart_glimpse_sauce(const rd_glimpse *file);

/* Whether the size that the record states is that of this file's content, or more. */
bool textart_sauce_spans(const sauce_record *sauce, uint64_t file_size);

sauced_file textart_open(rd_job *job);

/* Puts `sauce`: a record, or null. */
void textart_put_sauce(rd_node facts, const sauced_file *file);

#endif
