/* Most blind changes make JSON that does not parse. This puts another value in a value's place. */
#include "mutators/edit.h"

static const char *const values[] = {"null",        "true",        "0",
                                     "-1",          "1.5",         "9223372036854775807",
                                     "[]",          "[0]",         "[\"\"]",
                                     "{}",          "{\"\":0}",    "\"\"",
                                     "\"/\"",       "\"..\"",      "\"game\"",
                                     "\"game/A\"",  "\"a.exe\"",   "\"ok\"",
                                     "\"unknown\"", "\"archive\"", "\"\\u00e9<\\n\""};

static bool is_one_of(uint8_t byte, const char *signs) {
    return byte != '\0' && strchr(signs, byte) != NULL;
}

/* It starts behind a colon or a bracket. Signs within strings may mislead this, which is rare. */
static rd_span find_value(rng *random, const buffer *text) {
    size_t start = rng_below(random, text->size);
    while (start < text->size && !is_one_of(text->data[start++], ":[")) {
    }
    size_t end = start;
    for (size_t depth = 0; end < text->size; end++) {
        if (depth == 0 && is_one_of(text->data[end], ",]}\n")) {
            break;
        }
        depth += is_one_of(text->data[end], "[{");
        depth -= is_one_of(text->data[end], "]}");
    }
    return (rd_span){text->data + start, end - start};
}

void mutate_json_value(mutation *change, buffer *file) {
    const char *value = values[rng_below(&change->random, RD_COUNT(values))];
    edit_replace(file, find_value(&change->random, file), value, strlen(value));
}
