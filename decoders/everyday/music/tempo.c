#include "music/tempo.h"

enum { DEFAULT_TEMPO = 500000, TEMPO_EVENT_SIZE_MIN = 7 };

tempo_map music_tempo_map(rd_job *job, uint64_t file_size) {
    size_t room = (size_t)rd_min(file_size / TEMPO_EVENT_SIZE_MIN, TEMPO_CHANGES_MAX);
    return (tempo_map){.changes = rd_allocate(job, room * sizeof(tempo_change)), .room = room};
}

static void add_change(tempo_map *map, uint64_t tick, uint32_t tempo, rd_reader *in) {
    if (map->count == map->room) {
        rd_fail(in, RD_UNSUPPORTED, "the tempo changes more than %d times", TEMPO_CHANGES_MAX);
        return;
    }
    map->changes[map->count] = (tempo_change){tick, (uint32_t)map->count, tempo};
    map->count++;
}

void music_add_tempo(tempo_map *map, uint64_t tick, rd_reader *body) {
    uint32_t tempo = (uint32_t)rd_u8(body) << 16;
    tempo |= rd_u16be(body);
    add_change(map, tick, tempo, body);
}

void music_reset_tempo(tempo_map *map, uint64_t tick, rd_reader *track) {
    add_change(map, tick, DEFAULT_TEMPO, track);
}

static bool is_before(const tempo_change *left, const tempo_change *right) {
    return left->tick != right->tick ? left->tick < right->tick : left->order < right->order;
}

/* Puts a change into the vacant place of a heap that has its earliest at the top. */
static void sift_down(tempo_map *heap, size_t vacant, tempo_change change) {
    tempo_change *changes = heap->changes;
    for (size_t child = 2 * vacant + 1; child < heap->count; child = 2 * vacant + 1) {
        child += child + 1 < heap->count && is_before(&changes[child + 1], &changes[child]);
        if (is_before(&change, &changes[child])) {
            break;
        }
        changes[vacant] = changes[child];
        vacant = child;
    }
    changes[vacant] = change;
}

static tempo_change take_earliest(tempo_map *heap) {
    tempo_change earliest = heap->changes[0];
    heap->count--;
    sift_down(heap, 0, heap->changes[heap->count]);
    return earliest;
}

uint64_t music_sum_tempo(tempo_map *map, uint64_t end) {
    for (size_t parent = map->count / 2; parent-- > 0;) {
        sift_down(map, parent, map->changes[parent]);
    }
    tempo_change last = {.tempo = DEFAULT_TEMPO};
    uint64_t sum = 0;
    while (map->count > 0) {
        tempo_change next = take_earliest(map);
        sum += (next.tick - last.tick) * last.tempo;
        last = next;
    }
    return sum + (end - last.tick) * last.tempo;
}
