/* Levels made of lines and things: as a Tiled map of objects, and as a plan seen from above. */
#ifndef DECODERS_SHARED_PLAN_H
#define DECODERS_SHARED_PLAN_H

#include <retrodec/plugin.h>

enum { PLAN_FIELDS_MAX = 12, PLAN_DERIVED_MAX = 2 };

/* The indices of a plan. Where two inks meet, the greater stays. */
typedef enum plan_ink {
    PLAN_PAPER,
    PLAN_OPENING,
    PLAN_WALL,
    PLAN_TRIGGER,
    PLAN_THING,
    PLAN_START,
    PLAN_INKS
} plan_ink;

typedef enum plan_number { PLAN_U8, PLAN_U16, PLAN_I16, PLAN_I32 } plan_number;

/* A little-endian number of a record, which becomes a property of its object. */
typedef struct plan_field {
    const char *name;
    uint8_t at;
    plan_number type;
} plan_field;

/* A line or a thing, in the game's units. */
typedef struct plan_item {
    rd_point at;
    rd_point to; /* of a line */
    plan_ink ink;
    const uint8_t *record;
    const plan_field *fields;              /* up to PLAN_FIELDS_MAX, ended by one without a name */
    rd_property derived[PLAN_DERIVED_MAX]; /* further properties: those that have a name */
} plan_item;

/* Fills a zeroed item. False if that one is to be left out. */
typedef bool plan_source(const void *context, uint32_t index, plan_item *item);

typedef struct plan {
    plan_source *line, *thing;
    const void *context;
    uint32_t line_count, thing_count;
    bool is_y_up;
    uint32_t map_scale;   /* the units in a pixel of the Tiled map */
    uint32_t least_scale; /* and in one of the plan, which doubles until the level fits */

    /* Set by plan_measure, from the ends of the lines. */
    uint32_t kept_line_count;
    int64_t left, top, width, height;
} plan;

/* False if no line is kept. */
bool plan_measure(plan *level);

/* Writes a measured level as STEM.tmj and, if pictures of levels are wanted, STEM.png. */
void plan_save(rd_job *job, const plan *level, const char *stem);

#endif
