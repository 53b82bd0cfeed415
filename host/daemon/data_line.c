#include "daemon/data_line.h"

#include <retrodec/bytes.h>

#include "daemon/wire.h"

enum { PIECE_SIZE = 3 * 8192 /* whole groups of base64 */, SEND_SIZE = 64 * 1024 };

typedef struct outbox {
    int socket;
    buffer text;
} outbox;

static bool put(outbox *self, const char *text) {
    return buffer_append(&self->text, text, strlen(text));
}

static int put_piece(const char *piece, size_t size, void *text) {
    return buffer_append(text, piece, size) ? 0 : -1;
}

static bool put_json(outbox *self, const json_t *value, size_t flags) {
    return json_dump_callback(value, put_piece, &self->text, flags) == 0;
}

static bool flush(outbox *self) {
    bool is_sent = wire_send_text(self->socket, &self->text);
    self->text.size = 0;
    return is_sent;
}

static bool put_base64(outbox *self, input bytes) {
    uint8_t piece[PIECE_SIZE];
    bool is_going = true;
    for (uint64_t offset = 0; offset < bytes.size && is_going; offset += PIECE_SIZE) {
        size_t size = (size_t)rd_min(PIECE_SIZE, bytes.size - offset);
        is_going = input_read(&bytes, offset, piece, size) &&
                   wire_encode_base64(piece, size, &self->text) &&
                   (self->text.size < SEND_SIZE || flush(self));
    }
    return is_going;
}

static bool put_artifact(outbox *self, const json_t *name, input bytes) {
    return put_json(self, name, JSON_ENCODE_ANY) && put(self, ": \"") && put_base64(self, bytes) &&
           put(self, "\"");
}

bool data_line_send(int socket, const json_t *answer, const parcel *artifacts) {
    const json_t *names = json_object_get(json_object_get(answer, "file"), "artifacts");
    outbox out = {.socket = socket};
    bool is_going =
        put(&out, "{") && put_json(&out, answer, JSON_EMBED) && put(&out, ", \"data\": {");
    for (size_t i = 0; i < json_array_size(names) && is_going; i++) {
        is_going = (i == 0 || put(&out, ", ")) &&
                   put_artifact(&out, json_array_get(names, i), parcel_artifact(artifacts, i));
    }
    is_going = is_going && put(&out, "}}\n") && flush(&out);
    buffer_free(&out.text);
    return is_going;
}
