#include "daemon/wire.h"

#include <errno.h>
#include <nettle/base64.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/file.h"
#include "output/manifest.h"

enum { STEP = 16 * 1024, KEPT_CAPACITY = 256 * 1024 };

/* Room for exactly one descriptor, so that the kernel closes any more. */
enum { CONTROL_SIZE = CMSG_LEN(sizeof(int)) };

typedef union control_space {
    char bytes[CMSG_SPACE(sizeof(int))];
    size_t alignment;
} control_space;

bool wire_address(struct sockaddr_un *address, const char *path, rd_fault *fault) {
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    int length = snprintf(address->sun_path, sizeof address->sun_path, "%s", path);
    return (length > 0 && (size_t)length < sizeof address->sun_path) ||
           fault_set(fault, RD_BAD_OPTION, "a socket's path must have 1 to %zu bytes",
                     sizeof address->sun_path - 1);
}

int wire_connect(const struct sockaddr_un *address) {
    int link = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (link >= 0 && connect(link, (const struct sockaddr *)address, sizeof *address) != 0) {
        file_close(&link);
    }
    return link;
}

static ssize_t send_some(int socket, struct iovec bytes, int descriptor) {
    control_space space = {0};
    struct msghdr packet = {.msg_iov = &bytes, .msg_iovlen = 1};
    if (descriptor >= 0) {
        const struct cmsghdr header = {
            .cmsg_len = CONTROL_SIZE, .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
        memcpy(space.bytes, &header, sizeof header);
        memcpy(space.bytes + CMSG_LEN(0), &descriptor, sizeof descriptor);
        packet.msg_control = space.bytes;
        packet.msg_controllen = CONTROL_SIZE;
    }
    return TEMP_FAILURE_RETRY(sendmsg(socket, &packet, MSG_NOSIGNAL));
}

static bool send_all(int socket, const buffer *text, int descriptor) {
    bool is_going = true;
    for (size_t done = 0; is_going && done < text->size;) {
        ssize_t count = send_some(socket, (struct iovec){text->data + done, text->size - done},
                                  done == 0 ? descriptor : -1);
        is_going = count > 0;
        done += (size_t)count;
    }
    return is_going;
}

bool wire_send(int socket, const json_t *value, int descriptor) {
    buffer text = {0};
    bool is_sent = json_line_append(&text, value) && send_all(socket, &text, descriptor);
    buffer_free(&text);
    return is_sent;
}

bool wire_send_text(int socket, const buffer *text) {
    return send_all(socket, text, -1);
}

line_reader line_reader_make(int socket, size_t line_max) {
    return (line_reader){.socket = socket, .line_max = line_max, .descriptor = -1};
}

void line_reader_free(line_reader *self) {
    buffer_free(&self->bytes);
    file_close(&self->descriptor);
}

static void drop_lines_read(line_reader *self) {
    self->bytes.size -= self->start;
    self->searched -= self->start;
    if (self->bytes.size > 0 && self->start > 0) {
        memmove(self->bytes.data, self->bytes.data + self->start, self->bytes.size);
    } else if (self->bytes.size == 0 && self->bytes.capacity > KEPT_CAPACITY) {
        buffer_free(&self->bytes);
    }
    self->start = 0;
}

static ssize_t receive_more(line_reader *self) {
    drop_lines_read(self);
    if (!buffer_reserve(&self->bytes, STEP)) {
        errno = ENOMEM;
        return -1;
    }
    control_space space = {0};
    struct iovec room = {self->bytes.data + self->bytes.size, STEP};
    struct msghdr packet = {.msg_iov = &room,
                            .msg_iovlen = 1,
                            .msg_control = space.bytes,
                            .msg_controllen = CONTROL_SIZE};
    ssize_t count = recvmsg(self->socket, &packet, MSG_CMSG_CLOEXEC);
    const struct cmsghdr *header = count > 0 ? CMSG_FIRSTHDR(&packet) : NULL;
    if (header != NULL && header->cmsg_type == SCM_RIGHTS && header->cmsg_len == CONTROL_SIZE) {
        file_close(&self->descriptor);
        memcpy(&self->descriptor, CMSG_DATA(header), sizeof self->descriptor);
    }
    self->bytes.size += count > 0 ? (size_t)count : 0;
    return count;
}

static bool find_newline(line_reader *self) {
    size_t left = self->bytes.size - self->searched;
    const uint8_t *found = left > 0 ? memchr(self->bytes.data + self->searched, '\n', left) : NULL;
    self->searched = found != NULL ? (size_t)(found + 1 - self->bytes.data) : self->bytes.size;
    return found != NULL;
}

static rd_span take_searched(line_reader *self) {
    rd_span taken = {self->bytes.data + self->start, self->searched - self->start};
    self->start = self->searched;
    return taken;
}

line_result line_reader_next(line_reader *self, rd_span *line) {
    for (;;) {
        bool is_whole = find_newline(self);
        bool was_skipping = self->is_skipping;
        if (was_skipping || self->searched - self->start > self->line_max) {
            self->start = self->searched;
            self->is_skipping = !is_whole;
            if (!was_skipping) {
                return LINE_TOO_LONG;
            }
        } else if (is_whole) {
            *line = take_searched(self);
            return LINE_READ;
        }
        ssize_t count = is_whole ? 1 : receive_more(self);
        if (count < 0) {
            return errno == EINTR ? LINE_INTERRUPTED : LINE_END;
        }
        if (count == 0) {
            *line = take_searched(self);
            return line->size > 0 ? LINE_READ : LINE_END;
        }
    }
}

json_t *wire_string(const char *bytes) {
    json_t *text = json_string(bytes);
    buffer encoded = {0};
    if (text == NULL && wire_encode_base64(bytes, strlen(bytes), &encoded)) {
        text = json_pack("{ss%}", "base64", encoded.data, encoded.size);
    }
    buffer_free(&encoded);
    return text;
}

bool wire_encode_base64(const void *bytes, size_t size, buffer *text) {
    size_t length = BASE64_ENCODE_RAW_LENGTH(size);
    if (!buffer_reserve(text, length)) {
        return false;
    }
    base64_encode_raw((char *)text->data + text->size, size, bytes);
    text->size += length;
    return true;
}

bool wire_decode_base64(const json_t *text, buffer *bytes) {
    struct base64_decode_ctx decoder;
    base64_decode_init(&decoder);
    size_t length = json_string_length(text);
    size_t size = BASE64_DECODE_LENGTH(length) + 1; /* Nettle 4 reads the room from it */
    bool is_valid = json_is_string(text) && buffer_reserve(bytes, size) &&
                    base64_decode_update(&decoder, &size, bytes->data + bytes->size, length,
                                         json_string_value(text)) &&
                    base64_decode_final(&decoder);
    bytes->size += is_valid ? size : 0;
    return is_valid;
}
