#include "worker/serve.h"

#include <retrodec/bytes.h>
#include <stdio.h>

typedef struct link {
    shared_memory *shared;
    message held; /* the file, offset and size of what lies in the transfer area */
} link;

static bool ask(const message *question, message *answer) {
    return channel_send(CHANNEL_FD, question) && channel_receive(CHANNEL_FD, answer) &&
           answer->type == MESSAGE_YES;
}

static bool holds(const link *channel, uint32_t file, uint64_t offset) {
    const message *held = &channel->held;
    return file == held->file && offset >= held->offset && offset - held->offset < held->size;
}

static bool fetch(link *channel, uint32_t file, uint64_t offset, size_t size) {
    channel->held = (message){
        .type = MESSAGE_READ, .file = file, .offset = offset, .size = rd_min(size, TRANSFER_MAX)};
    message answer;
    return ask(&channel->held, &answer);
}

static bool read_file(void *context, uint32_t file, uint64_t offset, void *target, size_t size) {
    link *channel = context;
    for (size_t done = 0; done < size;) {
        if (!holds(channel, file, offset + done) &&
            !fetch(channel, file, offset + done, size - done)) {
            return false;
        }
        size_t skipped = (size_t)(offset + done - channel->held.offset);
        size_t part = (size_t)rd_min(size - done, channel->held.size - skipped);
        memcpy((uint8_t *)target + done, channel->shared->transfer + skipped, part);
        done += part;
    }
    return true;
}

static bool open_companion(void *context, const char *name, uint32_t *file, uint64_t *size) {
    (void)context;
    message question = {.type = MESSAGE_OPEN};
    snprintf(question.name, sizeof question.name, "%s", name);
    message answer;
    if (!ask(&question, &answer)) {
        return false;
    }
    *file = answer.file;
    *size = answer.size;
    return true;
}

static bool flush_records(void *context, size_t size, bool is_last) {
    (void)context;
    message note = {.type = is_last ? MESSAGE_LAST_RECORDS : MESSAGE_RECORDS, .size = size};
    message answer;
    return is_last ? channel_send(CHANNEL_FD, &note) : ask(&note, &answer);
}

void serve_jobs(shared_memory *shared, job_function *run) {
    link channel = {.shared = shared};
    const job_port port = {.files = {&channel, read_file, open_companion},
                           .batch = shared->batch,
                           .flush = flush_records,
                           .running = shared->running};
    while (channel_receive(CHANNEL_FD, &channel.held) && channel.held.type == MESSAGE_JOB) {
        run(&shared->request, &port);
    }
}
