#include "keen/tables/chunks.h"

#include "shared/part.h"

enum { MARK_SIZE = sizeof KEEN_MARK - 1, SIZE_FIELD = 4 };

bool keen_chunk_is_cut(const keen_chunks *chunks, uint32_t number) {
    return keen_chunk_exists(chunks, number) &&
           chunks->at[number].offset + chunks->at[number].size > rd_size(&chunks->file);
}

static void drop_mark(keen_chunks *chunks, uint32_t number) {
    uint32_t size = chunks->at[number].size;
    if (size >= MARK_SIZE && !keen_chunk_is_cut(chunks, number)) {
        rd_reader tail = rd_at(&chunks->file, chunks->at[number].offset + size - MARK_SIZE);
        chunks->at[number].size -= rd_accept(&tail, RD_LITERAL(KEEN_MARK)) ? MARK_SIZE : 0;
    }
}

/* From the end, since unused entries may hold a stale offset beyond the next real one. */
void keen_chunks_cut(keen_chunks *chunks, keen_head head) {
    chunks->count = head.chunk_count;
    chunks->end = keen_head_entry(head.entries + head.chunk_count * head.width, head.width);
    uint32_t end = chunks->end;
    for (uint32_t i = chunks->count; i-- > 0;) {
        uint32_t offset = keen_head_entry(head.entries + i * head.width, head.width);
        chunks->at[i].offset = offset;
        chunks->at[i].size = offset < end ? end - offset : 0;
        end -= chunks->at[i].size;
    }
    for (uint32_t i = 0; i < chunks->count; i++) {
        drop_mark(chunks, i);
    }
}

static bool is_within_limit(const rd_reader *in, uint64_t size) {
    return size <= KEEN_CHUNK_MAX ||
           rd_fail(in, RD_CORRUPT, "it claims %llu bytes, and a chunk has at most 1 MiB",
                   (unsigned long long)size);
}

/* The file's reader stays at the chunk, where any fault in its contents is then reported. */
static rd_reader open_chunk(keen_chunks *chunks, uint32_t number) {
    rd_seek(&chunks->file, chunks->at[number].offset);
    rd_reader stored = rd_slice(&chunks->file, chunks->at[number].offset, chunks->at[number].size);
    is_within_limit(&stored, rd_size(&stored));
    return stored;
}

static keen_block unpack_rest(const keen_chunks *chunks, rd_reader *stored, size_t most) {
    size_t packed_size = (size_t)rd_left(stored);
    size_t room = (size_t)rd_min(most, 8 * (uint64_t)packed_size);
    keen_block block = {0};
    block.data = rd_ok(stored) ? rd_allocate(stored->job, room + 1) : NULL;
    uint8_t *packed = block.data != NULL && room > 0 ? rd_load(stored, packed_size) : NULL;
    if (packed != NULL) {
        block.size =
            keen_unpack(&chunks->dictionary, (rd_span){packed, packed_size}, block.data, room);
        rd_release(stored->job, packed);
    }
    return block;
}

bool keen_chunk_fits(keen_chunks *chunks, uint32_t number) {
    if (!keen_chunk_exists(chunks, number)) {
        return false;
    }
    rd_reader stored = open_chunk(chunks, number);
    uint32_t size = rd_u32le(&stored);
    bool fits = size > 0 && size <= KEEN_CHUNK_MAX;
    if (fits) {
        keen_block block = unpack_rest(chunks, &stored, size + KEEN_SPARE_MAX + 1);
        fits = block.size >= size && block.size <= size + KEEN_SPARE_MAX;
        rd_release(stored.job, block.data);
    }
    chunks->fault.kind = RD_OK;
    return fits;
}

uint32_t keen_chunk_stated_size(keen_chunks *chunks, uint32_t number) {
    if (!keen_chunk_exists(chunks, number)) {
        return 0;
    }
    rd_reader stored = rd_slice(&chunks->file, chunks->at[number].offset, SIZE_FIELD);
    return rd_u32le(&stored);
}

keen_block keen_chunk_plain(keen_chunks *chunks, uint32_t number) {
    if (!keen_chunk_exists(chunks, number)) {
        return (keen_block){0};
    }
    rd_reader stored = open_chunk(chunks, number);
    uint8_t *data = rd_load(&stored, rd_size(&stored));
    return (keen_block){data, data != NULL ? (size_t)rd_size(&stored) : 0};
}

keen_block keen_chunk_sized(keen_chunks *chunks, uint32_t number) {
    if (!keen_chunk_exists(chunks, number)) {
        return (keen_block){0};
    }
    rd_reader stored = open_chunk(chunks, number);
    uint32_t size = rd_u32le(&stored);
    is_within_limit(&stored, size);
    keen_block block = unpack_rest(chunks, &stored, size);
    if (block.size < size) {
        rd_fail(&chunks->file, RD_CORRUPT, "it unpacks to %u of its %u bytes", (unsigned)block.size,
                size);
    }
    if (size == 0 || !rd_ok(&stored)) {
        rd_release(stored.job, block.data);
        return (keen_block){0};
    }
    return block;
}

keen_block keen_chunk_unsized(keen_chunks *chunks, uint32_t number, size_t most) {
    if (!keen_chunk_exists(chunks, number)) {
        return (keen_block){0};
    }
    rd_reader stored = open_chunk(chunks, number);
    return unpack_rest(chunks, &stored, most);
}

void keen_chunk_done(keen_chunks *chunks, uint32_t number, keen_block block) {
    rd_release(chunks->file.job, block.data);
    if (chunks->file.source == chunks->file.job->input) {
        part_settle(&chunks->file, "chunk %u", number);
    } else {
        rd_report(&chunks->file);
        chunks->fault.kind = RD_OK;
    }
}
