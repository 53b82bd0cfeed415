#include "sounds/form.h"

#include "sounds/recording.h"

/* FORM_CHUNKS_MAX if the chunk is not wanted. */
static size_t place_of(const form_kind *kind, const chunk_head *chunk) {
    for (size_t i = 0; i < FORM_CHUNKS_MAX && kind->tags[i] != NULL; i++) {
        if (chunk_is(chunk, kind->tags[i])) {
            return i;
        }
    }
    return FORM_CHUNKS_MAX;
}

/* False where the chunks end, which may be where another sound begins. */
static bool read_head(rd_reader *in, const form_kind *kind, chunk_head *chunk) {
    if (rd_left(in) < CHUNK_HEAD_SIZE) {
        return false;
    }
    *chunk = kind->is_riff ? chunk_read_le(in) : chunk_read_be(in);
    return chunk_is_printable(chunk) && !chunk_is(chunk, kind->is_riff ? "RIFF" : "FORM");
}

static uint64_t true_size(const rd_reader *in, const form_kind *kind, const chunk_head *chunk) {
    if (kind->is_riff && chunk_is(chunk, "fmt ")) {
        return (uint16_t)chunk->size; /* one game writes 0x10010 */
    }
    /* A writer that streams its output cannot go back to fill the size in. */
    bool is_blank = chunk->size == 0 || chunk->size == UINT32_MAX;
    return kind->is_riff && chunk_is(chunk, "data") && is_blank ? rd_left(in) : chunk->size;
}

/* Some writers leave the byte out, which shows when the data comes next. */
static void skip_pad_byte(rd_reader *in, const form_kind *kind) {
    rd_reader next = *in;
    if (rd_more(in) && !rd_accept(&next, kind->tags[FORM_DATA], CHUNK_TAG_SIZE)) {
        rd_skip(in, 1);
    }
}

/* The outer size is ignored: real ones are one short, or cover only the first of many sounds. */
bool sounds_read_form(rd_job *job, const form_kind *kind, sound_form *form) {
    rd_reader in = rd_input(job);
    bool is_found[FORM_CHUNKS_MAX + 1] = {[FORM_CHUNKS_MAX] = true};
    for (size_t i = 0; i < FORM_CHUNKS_MAX; i++) {
        form->chunks[i] = rd_take(&in, 0);
    }
    const char *outer = kind->is_riff ? "RIFF" : "FORM";
    if (!rd_accept(&in, outer, CHUNK_TAG_SIZE)) {
        return rd_fail(&in, RD_CORRUPT, "the file does not start with %s", outer);
    }
    rd_seek(&in, FORM_HEAD_SIZE);
    for (chunk_head chunk; read_head(&in, kind, &chunk);) {
        size_t place = place_of(kind, &chunk);
        uint64_t size = true_size(&in, kind, &chunk);
        if (place == FORM_DATA && !is_found[place]) {
            form->data_size = size;
            form->chunks[place] = sounds_take_what_is_there(&in, size);
        } else if (is_found[FORM_DATA] && size > rd_left(&in)) {
            if (!is_found[place]) {
                rd_damage(&in, RD_TRUNCATED, "the file ends in its \"%s\" chunk",
                          kind->tags[place]);
            }
            break;
        } else if (is_found[place]) {
            rd_skip(&in, size);
        } else {
            form->chunks[place] = rd_take(&in, size);
        }
        is_found[place] = true;
        if (size % 2 != 0) {
            skip_pad_byte(&in, kind);
        }
        rd_extent(job, rd_tell(&in));
    }
    size_t lacking = is_found[FORM_HEADER] ? FORM_DATA : FORM_HEADER;
    return is_found[lacking]
               ? rd_ok(&in)
               : rd_fail(&in, RD_CORRUPT, "it has no \"%s\" chunk", kind->tags[lacking]);
}
