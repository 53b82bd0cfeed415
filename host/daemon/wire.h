/* JSON lines on a Unix socket, for the daemon and its client. */
#ifndef HOST_DAEMON_WIRE_H
#define HOST_DAEMON_WIRE_H

#include <jansson.h>
#include <retrodec/bytes.h>
#include <sys/un.h>

#include "base/buffer.h"

bool wire_address(struct sockaddr_un *address, const char *path, rd_fault *fault);
/* -1, with errno, on failure. */
int wire_connect(const struct sockaddr_un *address);

/* Sends a line, and with it a descriptor unless that is -1. It never raises SIGPIPE. */
bool wire_send(int socket, const json_t *value, int descriptor);

/* Sends a part of a line. */
bool wire_send_text(int socket, const buffer *text);

typedef struct line_reader {
    int socket;
    size_t line_max;
    int descriptor; /* the last that came, until somebody takes it; else -1 */
    buffer bytes;
    size_t start, searched; /* where the next line begins, and how far it has no newline */
    bool is_skipping;       /* the rest of a line that was too long */
} line_reader;

typedef enum line_result { LINE_READ, LINE_TOO_LONG, LINE_INTERRUPTED, LINE_END } line_result;

line_reader line_reader_make(int socket, size_t line_max);
void line_reader_free(line_reader *self);

/* Waits for a line, which lasts until the next call. The last need not end in a newline. */
line_result line_reader_next(line_reader *self, rd_span *line);

/* JSON strings are Unicode and file names are not, so any string of a request may be given as
 * {"base64": "..."}. This makes a new value in whichever form the bytes need. */
json_t *wire_string(const char *bytes);

/* Appends bytes as base64. Pieces can be joined if each but the last has a multiple of 3. */
bool wire_encode_base64(const void *bytes, size_t size, buffer *text);

/* Appends the bytes that a JSON string of base64 stands for. */
bool wire_decode_base64(const json_t *text, buffer *bytes);

#endif
