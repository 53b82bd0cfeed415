/* Mutations that know enough about an input to get past what blind ones break. */
#ifndef FUZZ_MUTATORS_MUTATE_H
#define FUZZ_MUTATORS_MUTATE_H

#include "harness/target.h"
#include "support/rng.h"

typedef struct mutation {
    const fuzz_target *target;
    rng random;
    /* The engine's own blind mutation. It gives the new size. */
    size_t (*scramble)(uint8_t *data, size_t size, size_t room);
} mutation;

/* Here and below a buffer is changed in place, and never grows beyond its capacity. */
void mutate(mutation *change, buffer *input);

/* For one file of a format. */
void mutate_rnc(mutation *change, buffer *file);
void mutate_jazz_block(mutation *change, buffer *file);
void mutate_game_boy_tables(mutation *change, buffer *file);
void mutate_snes_tables(mutation *change, buffer *file);
void mutate_a78(mutation *change, buffer *file);
void mutate_lemmings_section(mutation *change, buffer *file);
void mutate_json_value(mutation *change, buffer *file);

#endif
