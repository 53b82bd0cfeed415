/* Picks what to mutate, and how. */
#include "mutators/mutate.h"

#include <retrodec/text.h>

#include "mutators/checksums.h"
#include "mutators/edit.h"
#include "support/put.h"

enum { GROWTH_MAX = 4096, SMALL_FILE = 1024 };

typedef struct specialist {
    const char *subjects; /* a pattern of formats, or of other targets */
    void (*mutate)(mutation *change, buffer *file);
    void (*repair)(buffer *file);
} specialist;

static const specialist specialists[] = {
    {"rnc", .mutate = mutate_rnc},
    {"jazz-*", .mutate = mutate_jazz_block},
    {"oracle-rom", .mutate = mutate_game_boy_tables},
    {"yoshi-rom", .mutate = mutate_snes_tables},
    {"a78", .mutate = mutate_a78},
    {"lemmings-*", .mutate = mutate_lemmings_section, .repair = repair_lemmings},
    {"manifest", .mutate = mutate_json_value},
    {"request", .mutate = mutate_json_value},
    {"amiga-adf", .repair = repair_adf},
    {"arj", .repair = repair_arj},
    {"diet", .repair = repair_diet},
    {"lha", .repair = repair_lha},
    {"unpacker", .repair = repair_archives},
};

static specialist find_specialist(const fuzz_target *target) {
    const char *subject = target->format != NULL ? target->format->id : target->name;
    for (size_t i = 0; i < RD_COUNT(specialists); i++) {
        if (rd_name_matches(subject, specialists[i].subjects)) {
            return specialists[i];
        }
    }
    return (specialist){0};
}

/* Some checksums are left wrong, since that is a case too. */
static void mutate_file(mutation *change, buffer *file) {
    specialist help = find_specialist(change->target);
    if (help.mutate != NULL && rng_chance(&change->random, 60)) {
        help.mutate(change, file);
    } else if (rng_chance(&change->random, file->size > SMALL_FILE ? 60 : 10)) {
        edit_in_place(change, file);
    } else {
        edit_blindly(change, file);
    }
    if (help.repair != NULL && rng_chance(&change->random, 90)) {
        help.repair(file);
    }
}

static void mutate_part(mutation *change, buffer *input, rd_span part,
                        void (*edit)(mutation *, buffer *)) {
    static buffer scratch;
    size_t room = part.size + (size_t)rd_min(GROWTH_MAX, input->capacity - input->size);
    if (buffer_reserve(&scratch, room)) {
        buffer copy = {memcpy(scratch.data, part.data, part.size), part.size, room};
        edit(change, &copy);
        edit_replace(input, part, copy.data, copy.size);
    }
}

/* Its ends, small numbers and large ones are all likely. */
static int64_t pick_number(rng *random, const rd_option *option) {
    uint64_t span = (uint64_t)option->max - (uint64_t)option->min;
    unsigned bits = rng_below(random, 24);
    uint64_t step = rd_min(rng_below(random, UINT64_C(1) << bits), span);
    bool is_from_top = rng_chance(random, 15);
    return (int64_t)(is_from_top ? (uint64_t)option->max - step : (uint64_t)option->min + step);
}

static rd_text pick_choice(rng *random, const char *choices) {
    const char *choice = choices + rng_below(random, strlen(choices));
    while (choice > choices && choice[-1] != '|') {
        choice--;
    }
    return rd_print("%.*s", (int)strcspn(choice, "|"), choice);
}

static rd_text pick_word(rng *random, const rd_format *format) {
    if (format == NULL || format->option_count == 0 || rng_chance(random, 20)) {
        return rd_print("%s", bundle_switch(rng_below(random, UINT16_MAX)));
    }
    const rd_option *option = &format->options[rng_below(random, format->option_count)];
    if (option->type == RD_NUMBER) {
        return rd_print("%s=%lld", option->name, (long long)pick_number(random, option));
    }
    if (option->type == RD_CHOICE) {
        return rd_print("%s=%s", option->name, pick_choice(random, option->choices).chars);
    }
    return rd_print("%s=%s", option->name, option->fallback != NULL ? option->fallback : "input");
}

/* Adds a well-formed word, and may drop some. */
static void mutate_words(mutation *change, buffer *input, rd_span words) {
    buffer line = {0};
    for (rd_span rest = words; rest.size > 0;) {
        rd_span word = bundle_next_word(&rest);
        if (rng_chance(&change->random, 85)) {
            put_bytes(&line, word.data, word.size);
            put_text(&line, " ");
        }
    }
    put_text(&line, pick_word(&change->random, change->target->format).chars);
    edit_replace(input, words, line.data, line.size);
    buffer_free(&line);
}

/* Roomy jobs are slow, so few of their descendants stay so. */
static void drop_roomy(mutation *change, buffer *input, rd_span words) {
    const uint8_t *word = memmem(words.data, words.size, RD_LITERAL("roomy"));
    if (word != NULL && rng_chance(&change->random, 95)) {
        memset(input->data + (word - input->data), ' ', strlen("roomy"));
    }
}

static void mutate_bundle(mutation *change, buffer *input, const bundle *parts) {
    rng *random = &change->random;
    const rd_format *format = change->target->format;
    size_t file = rng_chance(random, 40) ? 0 : rng_below(random, parts->file_count);
    drop_roomy(change, input, parts->words);
    if (rng_chance(random, format != NULL && format->option_count > 0 ? 20 : 2)) {
        mutate_words(change, input, parts->words);
    } else if (rng_chance(random, 4)) {
        mutate_part(change, input, parts->words, edit_blindly);
    } else if (rng_chance(random, 8)) {
        mutate_part(change, input, parts->names[file], edit_blindly);
    } else if (rng_chance(random, 3)) {
        edit_blindly(change, input);
    } else {
        mutate_part(change, input, parts->contents[file], mutate_file);
    }
}

void mutate(mutation *change, buffer *input) {
    bundle parts;
    if (!change->target->takes_bundles) {
        mutate_file(change, input);
    } else if (bundle_parse((rd_span){input->data, input->size}, &parts)) {
        mutate_bundle(change, input, &parts);
    } else {
        buffer empty = bundle_begin("");
        bundle_add(&empty, &(harness_file){.name = "input"});
        edit_replace(input, (rd_span){input->data, input->size}, empty.data, empty.size);
        buffer_free(&empty);
    }
}
