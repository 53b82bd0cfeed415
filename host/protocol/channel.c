#include "protocol/channel.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>

typedef union descriptor_space {
    char bytes[CMSG_SPACE(DESCRIPTORS_MAX * sizeof(int))];
    size_t alignment;
} descriptor_space;

bool channel_send(int socket, const message *sent) {
    ssize_t size = 0;
    do {
        size = send(socket, sent, sizeof *sent, MSG_NOSIGNAL);
    } while (size < 0 && errno == EINTR);
    return size == sizeof *sent;
}

static bool is_whole(ssize_t size, message *received) {
    if (size == sizeof *received) {
        received->name[sizeof received->name - 1] = '\0';
        return true;
    }
    errno = size < 0 && (errno == EINTR || errno == EAGAIN) ? EAGAIN : EPIPE;
    return false;
}

bool channel_receive(int socket, message *received) {
    return is_whole(recv(socket, received, sizeof *received, 0), received);
}

bool channel_send_descriptors(int socket, const message *sent, const int *descriptors,
                              size_t count) {
    descriptor_space space = {0};
    struct iovec body = {(void *)sent, sizeof *sent};
    struct msghdr packet = {.msg_iov = &body,
                            .msg_iovlen = 1,
                            .msg_control = space.bytes,
                            .msg_controllen = CMSG_SPACE(count * sizeof(int))};
    struct cmsghdr header = {.cmsg_len = CMSG_LEN(count * sizeof(int)),
                             .cmsg_level = SOL_SOCKET,
                             .cmsg_type = SCM_RIGHTS};
    memcpy(space.bytes, &header, sizeof header);
    memcpy(space.bytes + CMSG_LEN(0), descriptors, count * sizeof(int));
    return sendmsg(socket, &packet, MSG_NOSIGNAL) == sizeof *sent;
}

bool channel_receive_descriptors(int socket, message *received, int descriptors[DESCRIPTORS_MAX]) {
    descriptor_space space = {0};
    struct iovec body = {received, sizeof *received};
    struct msghdr packet = {.msg_iov = &body,
                            .msg_iovlen = 1,
                            .msg_control = space.bytes,
                            .msg_controllen = sizeof space.bytes};
    for (size_t i = 0; i < DESCRIPTORS_MAX; i++) {
        descriptors[i] = -1;
    }
    if (!is_whole(recvmsg(socket, &packet, MSG_CMSG_CLOEXEC), received)) {
        return false;
    }
    const struct cmsghdr *header = CMSG_FIRSTHDR(&packet);
    if (header != NULL && header->cmsg_type == SCM_RIGHTS) {
        memcpy(descriptors, CMSG_DATA(header), header->cmsg_len - CMSG_LEN(0));
    }
    return true;
}
