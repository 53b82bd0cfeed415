/* TASK_ANIMATE: each folder of frames goes out as one APNG, which stays open from frame to frame.
 * Nothing else is written, so no frame needs to be held. */

#include "base/string_copy.h"
#include "runtime/context.h"

enum { PIXELS_AT_ONCE = 1024, OPAQUE = 255 };

static void stop(job_context *context, bool keep) {
    open_film *film = &context->film;
    if (film->is_open) {
        if (keep) {
            png_end_animation(context->runtime->png);
        }
        writer_end(&context->out, keep);
    }
    film->is_open = false;
}

static bool is_true_color(const job_context *context) {
    return (context->request->flags & REQUEST_TRUE_COLOR) != 0;
}

static bool start(job_context *context, const char *folder, const rd_picture *frame) {
    open_film *film = &context->film;
    stop(context, true);
    if (name_set_has(&film->folders, folder)) {
        fault_set(&context->halt, RD_UNSUPPORTED,
                  "the frames of %.80s come between others, so its animation lacks some", folder);
        return context_halt(context);
    }
    if (!name_set_add(&film->folders, folder)) {
        return context_out_of_memory(context);
    }
    string_copy(film->folder, sizeof film->folder, folder);
    film->whole = (rd_picture){.width = frame->width,
                               .height = frame->height,
                               .pixels = is_true_color(context) ? (uint32_t)RD_RGBA : frame->pixels,
                               .palette = &film->palette,
                               .aspect = frame->aspect};
    film->palette = frame->pixels == RD_INDEXED ? *frame->palette : (rd_palette){0};
    const artifact_shape shape = {.kind = RD_PICTURE,
                                  .width = frame->width,
                                  .height = frame->height,
                                  .pixels = film->whole.pixels,
                                  .aspect = frame->aspect};
    writer_begin(&context->out, &shape, rd_print("%s.png", folder).chars);
    png_begin_animation(context->runtime->png, &context->out, &film->whole);
    film->is_open = true;
    return true;
}

static bool has_palette(const rd_picture *frame, const rd_palette *palette) {
    return frame->palette->count == palette->count &&
           memcmp(frame->palette->colors, palette->colors, palette->count * sizeof(rd_color)) == 0;
}

/* An APNG has one size, and one palette if any. */
static bool fits(const job_context *context, const rd_picture *frame) {
    const rd_picture *whole = &context->film.whole;
    bool has_its_colors = frame->pixels == whole->pixels &&
                          (frame->pixels != RD_INDEXED || has_palette(frame, whole->palette));
    return frame->width == whole->width && frame->height == whole->height &&
           (has_its_colors || is_true_color(context));
}

bool film_begin_frame(job_context *context, const char *name, const rd_picture *frame) {
    open_film *film = &context->film;
    const char *slash = strrchr(name, '/');
    if (frame->frame_ms == 0 || slash == NULL) {
        return false;
    }
    const rd_text folder = rd_print("%.*s", (int)(slash - name), name);
    if (strcmp(folder.chars, film->folder) != 0 && !start(context, folder.chars, frame)) {
        return false;
    }
    if (!film->is_open || !fits(context, frame)) {
        stop(context, false);
        return false;
    }
    film->pixels = frame->pixels;
    film->channel = 0;
    film->palette = frame->pixels == RD_INDEXED ? *frame->palette : film->palette;
    png_begin_frame(context->runtime->png, &film->whole, frame->frame_ms);
    return true;
}

static size_t widen(open_film *film, uint8_t *rgba, const uint8_t *pixels, size_t size) {
    if (film->pixels == RD_INDEXED) {
        for (size_t i = 0; i < size; i++) {
            memcpy(rgba + i * RD_RGBA, &film->palette.colors[pixels[i]], RD_RGBA);
        }
        return size * RD_RGBA;
    }
    size_t length = 0;
    for (size_t i = 0; i < size; i++) {
        rgba[length++] = pixels[i];
        film->channel = (film->channel + 1) % RD_RGB;
        if (film->channel == 0) {
            rgba[length++] = OPAQUE;
        }
    }
    return length;
}

void film_write(job_context *context, const uint8_t *pixels, size_t size) {
    open_film *film = &context->film;
    if (film->pixels == film->whole.pixels) {
        png_write(context->runtime->png, pixels, size);
        return;
    }
    for (size_t done = 0; done < size; done += PIXELS_AT_ONCE) {
        uint8_t rgba[PIXELS_AT_ONCE * RD_RGBA];
        size_t part = (size_t)rd_min(PIXELS_AT_ONCE, size - done);
        png_write(context->runtime->png, rgba, widen(film, rgba, pixels + done, part));
    }
}

void film_end_frame(job_context *context, bool keep) {
    if (keep && context->artifact.size == context->artifact.final_size) {
        png_end_frame(context->runtime->png);
    } else {
        stop(context, false);
    }
}

void film_close(job_context *context) {
    stop(context, !context->job.halted);
    name_set_free(&context->film.folders);
}
