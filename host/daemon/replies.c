#include "daemon/replies.h"

#include <sys/socket.h>

#include "base/fault.h"
#include "daemon/data_line.h"
#include "daemon/wire.h"
#include "input/file_name.h"

/* Nothing may follow half a line. */
static bool send_with(replies *self, json_t *line, const parcel *artifacts) {
    pthread_mutex_lock(&self->lock);
    bool is_sent = artifacts != NULL ? data_line_send(self->socket, line, artifacts)
                                     : wire_send(self->socket, line, -1);
    if (!is_sent) {
        shutdown(self->socket, SHUT_RDWR);
    }
    pthread_mutex_unlock(&self->lock);
    json_decref(line);
    return is_sent;
}

static bool send_line(replies *self, json_t *line) {
    return send_with(self, line, NULL);
}

bool reply_file(replies *self, json_t *id, const json_t *line, const parcel *artifacts) {
    return send_with(self, json_pack("{sO sO}", "id", id, "file", line), artifacts);
}

bool reply_done(replies *self, json_t *id, const char *key, json_t *value) {
    json_t *line = json_pack("{sO}", "id", id);
    if (key != NULL) {
        json_object_set_new(line, key, value);
    }
    json_object_set_new(line, "done", json_true());
    return send_line(self, line);
}

bool reply_error(replies *self, json_t *id, const char *kind, const char *message) {
    return send_line(self, json_pack("{sO s{ss so}}", "id", id, "error", "kind", kind, "message",
                                     text_from_bytes(message)));
}

bool reply_fault(replies *self, json_t *id, const rd_fault *fault) {
    const char *kind =
        fault->kind == RD_BAD_OPTION ? ERROR_BAD_REQUEST : fault_kind_name(fault->kind);
    return reply_error(self, id, kind, fault->message);
}
