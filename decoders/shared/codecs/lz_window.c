#include "lz_window.h"

#include "crc.h"
#include "shared/lz.h"

lz_window lz_open(rd_job *job, lz_target target) {
    lz_window window = {.job = job, .target = target, .first = target.memory};
    size_t room = (size_t)target.size;
    if (target.to != LZ_TO_MEMORY) {
        room = (size_t)rd_min(target.size, LZ_MEMORY);
        window.first = rd_allocate(job, (size_t)rd_max(room, 1));
    }
    window.unsent = window.at = window.limit = window.first;
    if (window.first != NULL) {
        window.limit += room;
    } else if (room > 0) {
        window.problem = LZ_HALTED;
    }
    return window;
}

static void send(lz_window *window) {
    size_t size = (size_t)(window->at - window->unsent);
    if (size == 0) {
        return;
    }
    if (window->target.checksum == LZ_CRC16) {
        window->crc = crc16_add((uint16_t)window->crc, window->unsent, size);
    } else if (window->target.checksum == LZ_CRC32) {
        window->crc = crc32_add(window->crc, window->unsent, size);
    }
    if (window->target.to == LZ_TO_ARTIFACT) {
        rd_write(window->job, window->unsent, size);
    } else if (window->target.to == LZ_TO_NOWHERE) {
        rd_spend(window->job, size); /* no other budget would end a bomb */
    } else if (window->target.to == LZ_TO_STAGE &&
               !window->target.stage(window->target.context, (rd_span){window->unsent, size})) {
        window->problem = LZ_HALTED;
    }
    window->unsent = window->at;
}

/* Keeps the first problem, and lets no later write through. */
static bool refuse(lz_window *window, lz_problem problem) {
    window->problem = window->problem == LZ_FINE ? problem : window->problem;
    window->limit = window->at;
    return false;
}

bool lz_make_room(lz_window *window) {
    if (window->at < window->limit) {
        return true;
    }
    uint64_t size = lz_size(window);
    if (window->problem != LZ_FINE || size == window->target.size) {
        return false;
    }
    send(window);
    if (window->job->halted || window->problem != LZ_FINE) {
        return refuse(window, LZ_HALTED);
    }
    memcpy(window->first, window->at - LZ_REACH, LZ_REACH);
    window->dropped = size - LZ_REACH;
    window->unsent = window->at = window->first + LZ_REACH;
    window->limit = window->at + rd_min(window->target.size - size, LZ_MEMORY - LZ_REACH);
    return true;
}

/* How many of these bytes can be written in one piece; 0 if the output is full. */
static size_t room_for(lz_window *window, size_t size) {
    return lz_make_room(window) ? (size_t)rd_min(size, (size_t)(window->limit - window->at)) : 0;
}

static bool overflow(lz_window *window) {
    return window->target.may_be_cut ? window->problem == LZ_FINE : refuse(window, LZ_TOO_LONG);
}

bool lz_write(lz_window *window, const uint8_t *bytes, size_t size) {
    while (size > 0) {
        size_t part = room_for(window, size);
        if (part == 0) {
            return overflow(window);
        }
        memcpy(window->at, bytes, part);
        window->at += part;
        bytes += part;
        size -= part;
    }
    return true;
}

bool lz_write_from(lz_window *window, rd_reader *in, uint64_t size) {
    if (size > window->target.size - lz_size(window)) {
        return refuse(window, LZ_TOO_LONG);
    }
    while (size > 0 && rd_more(in)) {
        rd_span chunk = rd_chunk(in, size);
        if (!lz_write(window, chunk.data, chunk.size)) {
            return false;
        }
        size -= chunk.size;
    }
    return rd_need(in, size);
}

/* The byte that lies this far before the start. */
static uint8_t recall(const lz_history *history, size_t distance) {
    rd_span preset = history->preset;
    return distance <= preset.size ? preset.data[preset.size - distance] : history->fill;
}

bool lz_match_slowly(lz_window *window, size_t distance, size_t length) {
    if (distance == 0 || (distance > lz_size(window) && !window->history.exists)) {
        return refuse(window, LZ_TOO_FAR);
    }
    while (length > 0) {
        size_t part = room_for(window, length);
        size_t held = (size_t)(window->at - window->first);
        if (part == 0) {
            return overflow(window);
        }
        if (distance <= held) {
            lz_copy(window->at, distance, part);
        } else if (window->dropped == 0) {
            *window->at = recall(&window->history, distance - held);
            part = 1;
        } else {
            return refuse(window, LZ_TOO_FAR);
        }
        window->at += part;
        length -= part;
    }
    return true;
}

static bool check(const lz_window *window, const rd_reader *in) {
    unsigned long long size = lz_size(window);
    unsigned long long expected = window->target.size;
    if (window->problem == LZ_TOO_FAR) {
        return rd_fail(in, RD_CORRUPT, "a copy reaches outside the data unpacked so far");
    }
    if (window->problem == LZ_TOO_LONG) {
        return rd_fail(in, RD_CORRUPT, "the data unpacks to more than %llu bytes", expected);
    }
    if (size != expected && expected != LZ_ANY_SIZE && !window->target.may_be_less) {
        return rd_fail(in, RD_CORRUPT, "the data unpacks to %llu bytes, not %llu", size, expected);
    }
    return rd_ok(in);
}

bool lz_close(lz_window *window, const rd_reader *in) {
    send(window);
    bool is_whole = check(window, in);
    if (window->target.to != LZ_TO_MEMORY && window->first != NULL) {
        rd_release(window->job, window->first);
    }
    return is_whole;
}
