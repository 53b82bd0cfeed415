/* The typed sink: begin an artifact, push its contents, end it. The host encodes as they arrive.
 *
 * No call here returns a result. If the host cannot go on it halts the job, which every reader
 * then shows through rd_ok. */
#ifndef RETRODEC_SINK_H
#define RETRODEC_SINK_H

#include "reader.h"

/* ---- Any artifact --------------------------------------------------------------------------- */

static inline void rd_write(rd_job *job, const void *bytes, size_t size) {
    job->host->write(job, bytes, size);
}

static inline void rd_write_text(rd_job *job, const void *text, size_t size, rd_encoding encoding) {
    job->host->write_text(job, text, size, encoding);
}

/* Writes one byte many times. */
static inline void rd_fill(rd_job *job, uint8_t value, uint64_t count) {
    uint8_t run[4096];
    memset(run, value, (size_t)rd_min(count, sizeof run));
    while (count > 0 && !job->halted) {
        size_t size = (size_t)rd_min(count, sizeof run);
        rd_write(job, run, size);
        count -= size;
    }
}

/* Writes the reader's next bytes; nothing, if they are not all there. */
static inline bool rd_copy(rd_reader *in, uint64_t size) {
    rd_need(in, size);
    while (size > 0 && rd_ok(in)) {
        rd_span chunk = rd_chunk(in, size);
        rd_write(in->job, chunk.data, chunk.size);
        size -= chunk.size;
    }
    return rd_ok(in);
}

static inline void rd_end(rd_job *job) {
    job->host->end(job, true);
}

/* Takes back the open artifact. */
static inline void rd_abandon(rd_job *job) {
    job->host->end(job, false);
}

/* Keeps the open artifact if the reader that fed it has no fault, and says so. */
static inline bool rd_end_if_ok(const rd_reader *in) {
    in->job->host->end(in->job, rd_ok(in));
    return rd_ok(in);
}

/* ---- Data and members ----------------------------------------------------------------------- */

RD_PRINTF(2) static inline void rd_begin_data(rd_job *job, const char *format, ...) {
    RD_PRINT_ARGUMENTS(name, format);
    job->host->begin(job, RD_DATA, name.chars, NULL);
}

/* A member is a file in its own right, which the host offers to the decoders in turn. */
RD_PRINTF(2) static inline void rd_begin_member(rd_job *job, const char *format, ...) {
    RD_PRINT_ARGUMENTS(name, format);
    job->host->begin(job, RD_MEMBER, name.chars, NULL);
}

RD_PRINTF(4)
static inline void rd_save_data(rd_job *job, const void *bytes, size_t size, const char *format,
                                ...) {
    RD_PRINT_ARGUMENTS(name, format);
    rd_begin_data(job, "%s", name.chars);
    rd_write(job, bytes, size);
    rd_end(job);
}

/* ---- Pictures ------------------------------------------------------------------------------- */

/* A picture with a palette need not say that it is indexed. Neither side may be 0. */
RD_PRINTF(3)
static inline void rd_begin_picture(rd_job *job, rd_picture picture, const char *format, ...) {
    RD_PRINT_ARGUMENTS(name, format);
    picture.struct_size = sizeof picture;
    picture.pixels = picture.palette != NULL ? (uint32_t)RD_INDEXED : picture.pixels;
    job->host->begin(job, RD_PICTURE, name.chars, &picture);
}

/* Writes part of a wider picture: rows that lie `stride` bytes apart. */
static inline void rd_write_rows(rd_job *job, const uint8_t *first, size_t row_size, size_t stride,
                                 size_t count) {
    for (size_t row = 0; row < count; row++) {
        rd_write(job, first + row * stride, row_size);
    }
}

/* Writes a picture that is whole in memory. */
RD_PRINTF(4)
static inline void rd_save_picture(rd_job *job, rd_picture picture, const uint8_t *pixels,
                                   const char *format, ...) {
    RD_PRINT_ARGUMENTS(name, format);
    size_t pixel_size = picture.palette != NULL ? (uint32_t)RD_INDEXED : picture.pixels;
    rd_begin_picture(job, picture, "%s", name.chars);
    rd_write(job, pixels, pixel_size * picture.width * picture.height);
    rd_end(job);
}

/* ---- Sound ---------------------------------------------------------------------------------- */

/* One or two channels of 8 or 16 bits, at a rate above 0. It must end on a whole frame. */
RD_PRINTF(3)
static inline void rd_begin_sound(rd_job *job, rd_sound sound, const char *format, ...) {
    RD_PRINT_ARGUMENTS(name, format);
    sound.struct_size = sizeof sound;
    job->host->begin(job, RD_SOUND, name.chars, &sound);
}

/* Marks frames [start, end) as a loop; 0 plays is endless. */
static inline void rd_loop(rd_job *job, uint32_t start, uint32_t end, uint32_t plays) {
    job->host->loop(job, start, end, plays);
}

/* ---- Maps ----------------------------------------------------------------------------------- */

RD_PRINTF(3) static inline void rd_begin_map(rd_job *job, rd_map map, const char *format, ...) {
    RD_PRINT_ARGUMENTS(name, format);
    map.struct_size = sizeof map;
    job->host->begin(job, RD_MAP, name.chars, &map);
}

/* Starts a layer: of tiles, unless the flags say RD_LAYER_OBJECTS. */
static inline void rd_layer(rd_job *job, const char *name, uint32_t flags) {
    job->host->layer(job, name, flags);
}

static inline void rd_cells(rd_job *job, const uint32_t *cells, size_t count) {
    rd_write(job, cells, count * sizeof *cells);
}

static inline void rd_add_object(rd_job *job, rd_object object) {
    object.struct_size = sizeof object;
    job->host->object(job, &object);
}

#endif
