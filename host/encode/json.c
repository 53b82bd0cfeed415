#include "encode/json.h"

#include <jansson.h>
#include <retrodec/bytes.h>

static int write_piece(const char *text, size_t size, void *out) {
    writer_data(out, text, size);
    return 0;
}

void json_write_document(record_writer *out, const json_t *document) {
    json_dump_callback(document, write_piece, out, JSON_INDENT(2));
    writer_data(out, RD_LITERAL("\n"));
}

static bool needs_no_escape(char letter) {
    return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
}

/* A map names thousands of objects and properties, nearly all in plain letters. */
bool json_write_string(record_writer *out, const char *string) {
    size_t plain = 0;
    while (needs_no_escape(string[plain])) {
        plain++;
    }
    if (string[plain] == '\0') {
        writer_data(out, RD_LITERAL("\""));
        writer_data(out, string, plain);
        writer_data(out, RD_LITERAL("\""));
        return true;
    }
    json_t *value = json_string(string);
    bool is_written = json_dump_callback(value, write_piece, out, JSON_ENCODE_ANY) == 0;
    json_decref(value);
    return is_written;
}
