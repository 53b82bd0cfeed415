/* Checks what a plugin writes, counts it against the budgets and passes it to an encoder. */

#include "runtime/context.h"

enum { SIDE_MAX = 1 << 24, TILESETS_MAX = 4096, PROPERTIES_MAX = 256, TEXT_AT_ONCE = 64 * 1024 };

static bool is_raw(const job_context *context) {
    return (context->request->flags & REQUEST_RAW) != 0;
}

/* The trusted side enforces the same; stopping here as well spares the work. */
static void check_output(job_context *context) {
    if (context->out.broken) {
        fault_set(&context->halt, RD_IO, "its output could not be written");
        context_halt(context);
    } else if (context->out.total > context_limit(context, LIMIT_OUTPUT)) {
        context_pass_limit(context, LIMIT_OUTPUT);
    }
}

/* Whether a call that needs an open artifact of this kind (0: any) has something to do. */
static bool is_writing(job_context *context, uint32_t kind) {
    const open_artifact *artifact = &context->artifact;
    if (context->job.halted) {
        return false;
    }
    if (artifact->kind == 0 || (kind != 0 && artifact->kind != kind)) {
        return context_misuse(context, "wrote to an artifact that is not open");
    }
    return !artifact->is_muted;
}

static bool is_side(uint32_t length) {
    return length > 0 && length <= SIDE_MAX;
}

static bool is_valid_picture(const rd_picture *picture) {
    const rd_palette *palette = picture->palette;
    bool has_colors = picture->pixels == RD_INDEXED
                          ? palette != NULL && palette->count - 1 < RD_COUNT(palette->colors)
                          : picture->pixels == RD_RGB || picture->pixels == RD_RGBA;
    return has_colors && is_side(picture->width) && is_side(picture->height);
}

static void announce(job_context *context, artifact_shape shape, const char *name) {
    writer_begin(&context->out, &shape, name);
    context->artifact.kind = shape.kind;
}

static void announce_palette(job_context *context, const rd_palette *palette) {
    rd_palette used = {.count = palette->count};
    memcpy(used.colors, palette->colors, palette->count * sizeof(rd_color));
    writer_record(&context->out, RECORD_PALETTE, &used, sizeof used, NULL, 0);
}

static bool begin_picture(job_context *context, const char *name, const void *shape) {
    rd_picture picture;
    copy_sized_struct(&picture, sizeof picture, shape);
    if (!is_valid_picture(&picture)) {
        return context_misuse(context, "described an impossible picture");
    }
    uint64_t pixels = (uint64_t)picture.width * picture.height;
    context->pixels += pixels;
    if (context->pixels > context_limit(context, LIMIT_PIXELS)) {
        return context_pass_limit(context, LIMIT_PIXELS);
    }
    context->artifact.final_size = pixels * picture.pixels;
    context->artifact.colors = picture.pixels == RD_INDEXED ? picture.palette->count : 0;
    if (context->mode == SINK_FRAMES) {
        context->artifact.kind = RD_PICTURE;
        context->artifact.is_muted = !film_begin_frame(context, name, &picture);
        return true;
    }
    if (is_raw(context) && picture.pixels == RD_INDEXED) {
        announce_palette(context, picture.palette);
    }
    if (picture.has_origin) {
        const rd_point origin = {picture.origin_x, picture.origin_y};
        writer_record(&context->out, RECORD_ORIGIN, &origin, sizeof origin, NULL, 0);
    }
    announce(context,
             (artifact_shape){.kind = RD_PICTURE,
                              .width = picture.width,
                              .height = picture.height,
                              .pixels = picture.pixels,
                              .frame_ms = picture.frame_ms,
                              .aspect = picture.aspect},
             name);
    if (!is_raw(context)) {
        png_begin(context->runtime->png, &context->out, &picture);
    }
    return true;
}

static bool begin_sound(job_context *context, const char *name, const void *shape) {
    rd_sound sound;
    copy_sized_struct(&sound, sizeof sound, shape);
    if (sound.rate == 0 || (sound.channels != 1 && sound.channels != 2) ||
        (sound.bits != 8 && sound.bits != 16)) {
        return context_misuse(context, "described an impossible sound");
    }
    context->artifact.frame_size = sound.channels * sound.bits / 8;
    announce(
        context,
        (artifact_shape){
            .kind = RD_SOUND, .rate = sound.rate, .channels = sound.channels, .bits = sound.bits},
        name);
    if (!is_raw(context)) {
        wav_begin(&context->runtime->wav, &context->out, &sound);
    }
    return true;
}

static bool begin_map(job_context *context, const char *name, const void *shape) {
    rd_map map;
    copy_sized_struct(&map, sizeof map, shape);
    if (!is_side(map.width) || !is_side(map.height) || !is_side(map.tile_width) ||
        !is_side(map.tile_height) || map.tileset_count > TILESETS_MAX) {
        return context_misuse(context, "described an impossible map");
    }
    announce(context, (artifact_shape){.kind = RD_MAP, .width = map.width, .height = map.height},
             name);
    return tiled_begin(&context->artifact.map, &context->out, &map) ||
           context_misuse(context, "named a tile set in bytes that are not UTF-8");
}

bool sink_is_free(job_context *context) {
    if (context->job.halted) {
        return false;
    }
    return (context->artifact.kind == 0 && context->mode != SINK_CLOSED) ||
           context_misuse(context, "began an artifact out of turn");
}

/* False if there is nothing to pass on. */
static bool is_passed_on(const job_context *context, uint32_t kind, const char *name) {
    if (context->mode == SINK_FRAMES) {
        return kind == RD_PICTURE;
    }
    if (context->mode == SINK_IMAGE) {
        return kind == RD_DATA &&
               (strcmp(name, RD_IMAGE_PLACE) == 0 || strcmp(name, RD_IMAGE_BYTES) == 0);
    }
    return context->mode == SINK_ALL || kind == RD_MEMBER;
}

static bool prepare_artifact(job_context *context, uint32_t kind, const char *name) {
    if (!sink_is_free(context)) {
        return false;
    }
    if (strnlen(name, RD_TEXT_MAX) == RD_TEXT_MAX) {
        return context_misuse(context, "gave an artifact too long a name");
    }
    bool is_muted = !is_passed_on(context, kind, name);
    context->artifact = (open_artifact){.kind = is_muted ? kind : 0, .is_muted = is_muted};
    return !is_muted;
}

void host_begin(rd_job *job, uint32_t kind, const char *name, const void *shape) {
    job_context *context = context_of(job);
    if (!prepare_artifact(context, kind, name)) {
        return;
    }
    if (kind == RD_PICTURE) {
        begin_picture(context, name, shape);
    } else if (kind == RD_SOUND) {
        begin_sound(context, name, shape);
    } else if (kind == RD_MAP) {
        begin_map(context, name, shape);
    } else if (kind == RD_MEMBER) {
        members_begin(context, &(rd_member){.artifact = name});
    } else if (kind == RD_DATA) {
        announce(context, (artifact_shape){.kind = kind}, name);
    } else {
        context_misuse(context, "began an artifact of no known kind");
    }
    check_output(context);
}

static uint8_t highest_index(const uint8_t *pixels, size_t size) {
    uint8_t highest = 0;
    for (size_t i = 0; i < size; i++) {
        highest = pixels[i] > highest ? pixels[i] : highest;
    }
    return highest;
}

static void write_pixels(job_context *context, const uint8_t *pixels, size_t size) {
    const open_artifact *picture = &context->artifact;
    bool has_short_palette = picture->colors > 0 && picture->colors <= UINT8_MAX;
    if (picture->size > picture->final_size) {
        context_misuse(context, "wrote more pixels than its picture holds");
    } else if (has_short_palette && highest_index(pixels, size) >= picture->colors) {
        context_misuse(context, "wrote a pixel that is not in its palette");
    } else if (context->mode == SINK_FRAMES) {
        film_write(context, pixels, size);
    } else if (is_raw(context)) {
        writer_data(&context->out, pixels, size);
    } else {
        png_write(context->runtime->png, pixels, size);
    }
}

void host_write(rd_job *job, const void *bytes, size_t size) {
    job_context *context = context_of(job);
    open_artifact *artifact = &context->artifact;
    if (!is_writing(context, 0)) {
        return;
    }
    artifact->size += size;
    if (artifact->kind == RD_PICTURE) {
        write_pixels(context, bytes, size);
    } else if (artifact->kind == RD_MAP) {
        if (!tiled_cells(&artifact->map, bytes, size)) {
            context_misuse(context, "wrote cells that do not fit their layer");
        }
    } else if (artifact->kind == RD_SOUND && artifact->size > WAV_DATA_MAX) {
        fault_set(&context->halt, RD_LIMIT, "its sound is longer than the 4 GiB that a WAV holds");
        context_halt(context);
    } else {
        writer_data(&context->out, bytes, size);
    }
    check_output(context);
}

/* Leaves the text as UTF-8 in the runtime's scratch buffer. */
static bool convert_text(job_context *context, const void *text, size_t size, uint32_t encoding) {
    runtime *self = context->runtime;
    self->text.size = 0;
    self->charsets.fault.kind = RD_OK;
    if (charsets_convert(&self->charsets, (rd_encoding)encoding, text, size, &self->text)) {
        return true;
    }
    if (self->charsets.fault.kind != RD_OK) {
        fault_set(&context->halt, RD_IO, "%s", self->charsets.fault.message);
        return context_halt(context);
    }
    return context_misuse(context, "gave text that is not in the encoding it named");
}

void host_write_text(rd_job *job, const void *text, size_t size, uint32_t encoding) {
    job_context *context = context_of(job);
    size_t step = encoding == RD_UTF8 ? size : TEXT_AT_ONCE;
    for (size_t done = 0; done < size && is_writing(context, 0); done += step) {
        size_t part = (size_t)rd_min(step, size - done);
        if (convert_text(context, (const uint8_t *)text + done, part, encoding)) {
            host_write(job, context->runtime->text.data, context->runtime->text.size);
        }
    }
}

void host_loop(rd_job *job, uint32_t start, uint32_t end, uint32_t plays) {
    job_context *context = context_of(job);
    if (is_writing(context, RD_SOUND) && !is_raw(context)) {
        wav_add_loop(&context->runtime->wav, (wav_loop){start, end, plays});
    }
}

void host_layer(rd_job *job, const char *name, uint32_t flags) {
    job_context *context = context_of(job);
    if (is_writing(context, RD_MAP) && !tiled_layer(&context->artifact.map, name, flags)) {
        context_misuse(context, "began a layer before the last was full");
    }
    check_output(context);
}

void host_object(rd_job *job, const rd_object *declared) {
    job_context *context = context_of(job);
    rd_object object;
    copy_sized_struct(&object, sizeof object, declared);
    if (is_writing(context, RD_MAP) && (object.property_count > PROPERTIES_MAX ||
                                        !tiled_object(&context->artifact.map, &object))) {
        context_misuse(context, "gave an object that does not fit its layer");
    }
    check_output(context);
}

/* Writes the artifact's last bytes. False if it is not whole. */
static bool finish_artifact(job_context *context) {
    open_artifact *artifact = &context->artifact;
    switch (artifact->kind) {
    case RD_PICTURE:
        if (artifact->size == artifact->final_size && !is_raw(context)) {
            png_end(context->runtime->png);
        }
        return artifact->size == artifact->final_size;
    case RD_SOUND:
        if (!is_raw(context)) {
            wav_end(&context->runtime->wav, &context->out, (uint32_t)artifact->size);
        }
        return artifact->size % artifact->frame_size == 0;
    case RD_MAP:
        return tiled_end(&artifact->map);
    default:
        return true;
    }
}

void host_end(rd_job *job, bool keep) {
    job_context *context = context_of(job);
    open_artifact *artifact = &context->artifact;
    if (artifact->kind == 0) {
        context_misuse(context, "ended an artifact that is not open");
        return;
    }
    if (!artifact->is_muted && context->mode == SINK_FRAMES) {
        film_end_frame(context, keep && !job->halted);
        check_output(context);
    } else if (!artifact->is_muted) {
        bool is_wanted = keep && !job->halted;
        bool is_whole = is_wanted && finish_artifact(context);
        context->left_unfinished |= is_wanted && !is_whole;
        check_output(context);
        writer_end(&context->out, is_whole && !job->halted);
    }
    artifact->kind = 0;
}

uint32_t host_fact(rd_job *job, uint32_t parent, const char *key, const rd_fact *given) {
    job_context *context = context_of(job);
    rd_fact fact = *given;
    if (job->halted) {
        return 0;
    }
    if (fact.type == RD_FACT_TEXT && fact.encoding != RD_UTF8) {
        if (!convert_text(context, fact.text, (size_t)fact.number, fact.encoding)) {
            return 0;
        }
        fact.text = context->runtime->text.data;
        fact.number = (int64_t)context->runtime->text.size;
    }
    uint32_t handle = 0;
    if (!facts_add(&context->facts, parent, key, &fact, &handle, &context->halt)) {
        context_halt(context);
    }
    return handle;
}

void host_write_facts(rd_job *job, uint32_t document, const char *name) {
    job_context *context = context_of(job);
    if (!facts_is_document(&context->facts, document)) {
        context_misuse(context, "saved facts that are no document");
    } else if (prepare_artifact(context, RD_FACTS, name)) {
        announce(context, (artifact_shape){.kind = RD_FACTS}, name);
        facts_write(&context->facts, document, &context->out);
    }
    host_end(job, true);
}
