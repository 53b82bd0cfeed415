/* A tracker module, as the readers of the two PSM layouts hand it over. */
#ifndef DECODERS_MUSIC_MODULE_H
#define DECODERS_MUSIC_MODULE_H

#include <retrodec/plugin.h>

enum { MODULE_NAME_MAX = 256, SAMPLE_NUMBER_MAX = 1 << 16 };

typedef struct module_name {
    uint8_t chars[MODULE_NAME_MAX];
    size_t size;
} module_name;

typedef struct module_song {
    rd_node facts, orders;
    unsigned channels, speed, tempo;
    bool has_orders; /* all of them were read */
} module_song;

typedef struct module {
    rd_node info, patterns, samples;
    module_name title;
    module_song chosen; /* its facts are those of the file */
    unsigned tracks;
    uint8_t saved_samples[SAMPLE_NUMBER_MAX / 8 + 1]; /* a bit for each number */
} module;

typedef struct module_sample {
    uint32_t number;
    module_name name;
    uint32_t length, loop_start, loop_end;
    uint16_t rate;
    uint8_t volume;
    bool loops, is_unsigned, is_plain; /* a plain sample holds levels and not deltas */
} module_sample;

void music_begin_module(module *self, rd_job *job, const char *variant);

module_song music_begin_song(rd_node facts);
void music_end_song(const module_song *song);

/* Reads a padded name. */
module_name music_read_name(rd_reader *in, size_t size);

void music_add_pattern(const module *self, unsigned id, unsigned rows, uint32_t notes);

/* Writes its WAV from the next bytes, unless it is empty or they are not all there. */
void music_save_sample(module *self, const module_sample *sample, rd_reader *data);

/* Writes info.json, if there is a song to describe. */
void music_end_module(const module *self);

#endif
