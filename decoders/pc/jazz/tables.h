/* The tables that levels and bonus stages have in common. In facts, a table is a record of its
 * used slots, with their numbers as keys. */
#ifndef DECODERS_JAZZ_TABLES_H
#define DECODERS_JAZZ_TABLES_H

#include <retrodec/plugin.h>

enum {
    JAZZ_LABEL_ROOM = 15, /* the editor's name for an event or an animation */
    JAZZ_STEM_ROOM = 8,   /* a file's name without its extension, or a sound's */
    JAZZ_FILE_NAME_ROOM = 12,
    JAZZ_FRAMES_MAX = 19
};

typedef struct jazz_label {
    uint8_t field[1 + JAZZ_LABEL_ROOM];
} jazz_label;

typedef struct jazz_animation {
    uint8_t unknown[6];
    uint8_t frame_count;
    uint8_t sprites[JAZZ_FRAMES_MAX];
    int8_t x_offsets[JAZZ_FRAMES_MAX];
    int8_t y_offsets[JAZZ_FRAMES_MAX];
} jazz_animation;

_Static_assert(sizeof(jazz_animation) == 64, "as it is stored");

/* One named byte of an event's record. */
typedef struct jazz_event_field {
    const char *key; /* NULL ends a list */
    size_t offset;
} jazz_event_field;

typedef struct jazz_event_table {
    const uint8_t *records;
    size_t record_size;
    uint32_t count;
    const jazz_event_field *fields;
    const jazz_label *labels; /* may be NULL */
} jazz_event_table;

void jazz_put_events(rd_node info, const jazz_event_table *events);

/* `place` is where damage is reported. */
void jazz_put_animations(rd_node info, const rd_reader *place, const jazz_animation *animations,
                         const jazz_label *labels, uint32_t count);

/* The table is `count` 16-bit sample rates, then as many names of sounds in SOUNDS.000. */
void jazz_put_sounds(rd_node info, const uint8_t *table, uint32_t count);

#endif
