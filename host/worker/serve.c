#include "worker/serve.h"

#include <retrodec/bytes.h>

#include "worker/convoy.h"

/* Questions are numbered from 1, so that a number says which answer to wait for. */
typedef struct link {
    shared_memory *shared;
    job_port port;
    uint64_t asked, answered;
    message answer; /* the latest */
    bool is_broken;

    message held;      /* the file, offset and size of what the transfer area holds, or soon will */
    uint64_t held_by;  /* the question that fills it */
    bool is_streaming; /* what is held follows straight on from what was held before */
    uint32_t batch;    /* the one being filled */
    uint64_t last_sent; /* the question that empties the other */
} link;

static uint64_t ask(link *channel, const message *question) {
    channel->is_broken = channel->is_broken || !channel_send(CHANNEL_FD, question);
    return ++channel->asked;
}

/* A read or a batch is never answered with a no: the worker is ended instead. */
static bool await(link *channel, uint64_t question) {
    for (; channel->answered < question && !channel->is_broken; channel->answered++) {
        channel->is_broken = !channel_receive(CHANNEL_FD, &channel->answer);
    }
    return !channel->is_broken;
}

static uint64_t held_end(const link *channel) {
    return channel->held.offset + channel->held.size;
}

static bool holds(const link *channel, uint32_t file, uint64_t offset) {
    return file == channel->held.file && offset >= channel->held.offset &&
           offset < held_end(channel);
}

static void fetch(link *channel, uint32_t file, uint64_t offset, uint64_t size) {
    channel->is_streaming = file == channel->held.file && offset == held_end(channel);
    channel->held = (message){
        .type = MESSAGE_READ, .file = file, .offset = offset, .size = rd_min(size, TRANSFER_MAX)};
    channel->held_by = ask(channel, &channel->held);
}

/* A job that has taken two whole transfers in a row will most likely want the third. */
static void read_ahead(link *channel, uint64_t reached) {
    uint64_t size = channel->shared->requests[0].size;
    if (channel->is_streaming && channel->held.file == INPUT_FILE &&
        channel->held.size == TRANSFER_MAX && reached == held_end(channel) && reached < size) {
        fetch(channel, INPUT_FILE, reached, size - reached);
    }
}

static bool read_file(void *context, uint32_t file, uint64_t offset, void *target, size_t size) {
    link *channel = context;
    for (size_t done = 0; done < size;) {
        if (!holds(channel, file, offset + done)) {
            fetch(channel, file, offset + done, size - done);
        }
        if (!await(channel, channel->held_by)) {
            return false;
        }
        size_t skipped = (size_t)(offset + done - channel->held.offset);
        size_t part = (size_t)rd_min(size - done, channel->held.size - skipped);
        memcpy((uint8_t *)target + done, channel->shared->transfer + skipped, part);
        done += part;
    }
    read_ahead(channel, offset + size);
    return true;
}

static bool open_companion(void *context, const companion_query *query, companion_match *match) {
    link *channel = context;
    message question = {.type = MESSAGE_OPEN, .file = query->flags, .offset = query->skip};
    memcpy(question.name, query->name, sizeof question.name);
    if (!await(channel, ask(channel, &question)) || channel->answer.type != MESSAGE_YES) {
        return false;
    }
    match->file = channel->answer.file;
    match->size = channel->answer.size;
    memcpy(match->name, channel->answer.name, sizeof match->name);
    return true;
}

static void use_batch(link *channel, uint32_t batch) {
    channel->batch = batch;
    channel->port.batch = channel->shared->batches[batch];
}

static bool flush_records(void *context, size_t size, bool is_last) {
    link *channel = context;
    message note = {.type = is_last ? MESSAGE_LAST_RECORDS : MESSAGE_RECORDS,
                    .file = channel->batch,
                    .size = size};
    if (is_last) {
        return channel_send(CHANNEL_FD, &note);
    }
    uint64_t sent_before = channel->last_sent;
    channel->last_sent = ask(channel, &note);
    use_batch(channel, (channel->batch + 1) % BATCHES);
    return await(channel, sent_before);
}

void serve_jobs(shared_memory *shared, job_function *run) {
    link channel = {.shared = shared,
                    .port = {.files = {&channel, read_file, open_companion},
                             .context = &channel,
                             .flush = flush_records,
                             .running = shared->running}};
    message order;
    while (await(&channel, channel.asked) && channel_receive(CHANNEL_FD, &order)) {
        if (order.type == MESSAGE_CONVOY) {
            const message done = {.type = MESSAGE_YES,
                                  .file = convoy_serve(shared, order.file, run)};
            channel_send(CHANNEL_FD, &done);
        } else {
            channel.held = order;
            channel.is_streaming = false;
            use_batch(&channel, 0);
            run(&shared->requests[0], &channel.port);
        }
    }
}
