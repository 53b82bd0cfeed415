#include "output/json.h"

static int append_piece(const char *piece, size_t size, void *text) {
    return buffer_append(text, piece, size) ? 0 : -1;
}

bool json_append(buffer *text, const json_t *value) {
    return json_dump_callback(value, append_piece, text, JSON_ENCODE_ANY) == 0;
}

bool json_line_append(buffer *text, const json_t *value) {
    return json_append(text, value) && buffer_append(text, "\n", 1);
}

const char *json_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

uint64_t json_count(const json_t *object, const char *key) {
    return (uint64_t)json_integer_value(json_object_get(object, key));
}
