#include "encode/json.h"

#include <inttypes.h>
#include <retrodec/bytes.h>
#include <stdio.h>
#include <stdlib.h>

/* The size of the character that starts with a byte above ASCII; 0 unless it is whole, in its
 * shortest form, and neither a surrogate nor beyond U+10FFFF. */
static size_t sequence_size(const uint8_t *bytes, size_t left) {
    static const uint32_t lowest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    size_t size = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8 || size > left) {
        return 0;
    }
    uint32_t code = bytes[0] & (0x7Fu >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3Fu);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= lowest[size] && code <= 0x10FFFF && !is_surrogate ? size : 0;
}

static bool is_utf8(const char *text, size_t size) {
    const uint8_t *bytes = (const uint8_t *)text;
    for (size_t done = 0, step = 0; done < size; done += step) {
        step = bytes[done] < 0x80 ? 1 : sequence_size(bytes + done, size - done);
        if (step == 0) {
            return false;
        }
    }
    return true;
}

static bool has_children(uint32_t type) {
    return type == RD_FACT_LIST || type == RD_FACT_RECORD;
}

static bool is_scalar(uint32_t type) {
    return type == RD_FACT_NULL || type == RD_FACT_BOOL || type == RD_FACT_NUMBER ||
           type == RD_FACT_TEXT;
}

json_node *json_node_make(const char *key, const rd_fact *fact) {
    key = key != NULL ? key : "";
    size_t key_size = strlen(key) + 1;
    size_t text_size = fact->type == RD_FACT_TEXT ? (size_t)fact->number : 0;
    bool is_valid = (is_scalar(fact->type) || has_children(fact->type)) && is_utf8(key, key_size) &&
                    is_utf8(fact->text, text_size);
    json_node *made = is_valid ? malloc(sizeof *made + key_size + text_size) : NULL;
    if (made == NULL) {
        return NULL;
    }
    *made = (json_node){.type = fact->type, .first = NULL};
    if (is_scalar(fact->type)) {
        made->number = fact->number;
    }
    memcpy(made->strings, key, key_size);
    if (text_size > 0) {
        memcpy(made->strings + key_size, fact->text, text_size);
    }
    return made;
}

void json_node_free(json_node *value) {
    while (value != NULL && has_children(value->type) && value->first != NULL) {
        json_node *child = value->first;
        value->first = child->next;
        json_node_free(child);
    }
    free(value);
}

static inline void put(record_writer *out, const char *text) {
    writer_data(out, text, strlen(text));
}

static void put_escape(record_writer *out, uint8_t byte) {
    static const char letters[] = {['\b'] = 'b', ['\t'] = 't', ['\n'] = 'n', ['\f'] = 'f',
                                   ['\r'] = 'r', ['"'] = '"',  ['\\'] = '\\'};
    char text[sizeof "\\u0000"] = {'\\', letters[byte]};
    if (letters[byte] == '\0') {
        snprintf(text, sizeof text, "\\u%04X", byte);
    }
    put(out, text);
}

static void put_text(record_writer *out, const char *text, size_t size) {
    put(out, "\"");
    size_t written = 0;
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = (uint8_t)text[i];
        if (byte < ' ' || byte == '"' || byte == '\\') {
            writer_data(out, text + written, i - written);
            put_escape(out, byte);
            written = i + 1;
        }
    }
    writer_data(out, text + written, size - written);
    put(out, "\"");
}

static void put_scalar(record_writer *out, const json_node *value) {
    if (value->type == RD_FACT_TEXT) {
        put_text(out, value->strings + strlen(value->strings) + 1, (size_t)value->number);
    } else if (value->type == RD_FACT_NUMBER) {
        char text[sizeof "-9223372036854775808"];
        snprintf(text, sizeof text, "%" PRId64, value->number);
        put(out, text);
    } else if (value->type == RD_FACT_BOOL) {
        put(out, value->number != 0 ? "true" : "false");
    } else {
        put(out, "null");
    }
}

static void start_line(record_writer *out, unsigned depth) {
    put(out, "\n");
    for (unsigned level = 0; level < depth; level++) {
        put(out, "  ");
    }
}

static void put_value(record_writer *out, const json_node *value, unsigned depth) {
    if (!has_children(value->type)) {
        put_scalar(out, value);
        return;
    }
    bool is_record = value->type == RD_FACT_RECORD;
    put(out, is_record ? "{" : "[");
    for (const json_node *child = value->first; child != NULL; child = child->next) {
        start_line(out, depth + 1);
        if (is_record) {
            put_text(out, child->strings, strlen(child->strings));
            put(out, ": ");
        }
        put_value(out, child, depth + 1);
        if (child->next != NULL) {
            put(out, ",");
        } else {
            start_line(out, depth);
        }
    }
    put(out, is_record ? "}" : "]");
}

void json_write_document(record_writer *out, const json_node *document) {
    put_value(out, document, 0);
    put(out, "\n");
}

bool json_write_string(record_writer *out, const char *string) {
    size_t size = strlen(string);
    if (!is_utf8(string, size)) {
        return false;
    }
    put_text(out, string, size);
    return true;
}
