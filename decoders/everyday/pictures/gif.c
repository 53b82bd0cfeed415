/* GIF: a lone image as it is stored, or several composed on a screen as browsers do it. */
#include "pictures/animation.h"
#include "pictures/gif_pixels.h"
#include "shared/palette_option.h"

enum { SCREEN_PIXELS_MAX = 4096 * 3072 };

typedef struct screen {
    size_t width, height;
    rd_color *pixels;
    rd_color *saved; /* room for as many, touched only if an image is to be taken back */
    const rd_palette *stand_in;
} screen;

/* The part of the screen that an image covers. */
typedef struct area {
    rd_color *first;
    size_t width, height;
} area;

static rd_grade probe(const rd_glimpse *file) {
    return gif_has_signature(file->head, file->head_size) ? RD_BY_MAGIC : RD_NO;
}

static void put_number_or_null(rd_node record, const char *key, int32_t number) {
    if (number != GIF_NONE) {
        rd_put_number(record, key, number);
    } else {
        rd_put_null(record, key);
    }
}

/* ---- One image ------------------------------------------------------------------------------ */

static void save_still(gif_walk *walk, const gif_image *image, const rd_palette *stand_in) {
    rd_job *job = walk->in.job;
    if (image->width == 0 || image->height == 0) {
        rd_fail(&image->data, RD_CORRUPT, "its image has no pixels");
        return;
    }
    if (!gif_check_size(image)) {
        return;
    }
    rd_palette palette = gif_palette(image, stand_in);
    rd_picture picture = {.width = image->width,
                          .height = image->height,
                          .palette = &palette,
                          .aspect = walk->aspect};
    rd_begin_picture(job, picture, "image.png");
    gif_write_rows(image);
    rd_end(job);

    rd_node info = rd_facts(job);
    rd_put_number(info, "width", image->width);
    rd_put_number(info, "height", image->height);
    rd_put_number(info, "x", image->x);
    rd_put_number(info, "y", image->y);
    put_number_or_null(info, "transparent_index", image->control.transparent_index);
    rd_save_facts(info, "info.json");

    gif_image none;
    gif_next_image(walk, &none); /* on to the trailer, or to the damage */
}

/* ---- Several -------------------------------------------------------------------------------- */

static area area_of(const screen *canvas, const gif_image *image) {
    if (image->x >= canvas->width || image->y >= canvas->height) {
        return (area){.first = canvas->pixels};
    }
    return (area){.first = canvas->pixels + image->y * canvas->width + image->x,
                  .width = (size_t)rd_min(image->width, canvas->width - image->x),
                  .height = (size_t)rd_min(image->height, canvas->height - image->y)};
}

static void draw_row(rd_color *restrict row, const uint8_t *indices, size_t width,
                     const rd_color *colors, int key) {
    for (size_t x = 0; x < width; x++) {
        if (indices[x] != key) {
            row[x] = colors[indices[x]];
        }
    }
}

static void draw(const screen *canvas, area covered, const gif_image *image) {
    rd_palette palette = gif_palette(image, canvas->stand_in);
    uint8_t *indices = gif_unpack(image);
    for (size_t y = 0; y < covered.height && rd_ok(&image->data); y++) {
        draw_row(covered.first + y * canvas->width,
                 indices + gif_stored_row(image, y) * image->width, covered.width, palette.colors,
                 image->control.transparent_index);
    }
    rd_release(image->data.job, indices);
}

static void save_area(const screen *canvas, area covered) {
    for (size_t y = 0; y < covered.height; y++) {
        memcpy(canvas->saved + y * covered.width, covered.first + y * canvas->width,
               covered.width * sizeof(rd_color));
    }
}

static void dispose(const screen *canvas, area covered, uint8_t disposal) {
    for (size_t y = 0; y < covered.height; y++) {
        rd_color *row = covered.first + y * canvas->width;
        if (disposal == GIF_CLEAR) {
            memset(row, 0, covered.width * sizeof *row);
        } else if (disposal == GIF_RESTORE) {
            memcpy(row, canvas->saved + y * covered.width, covered.width * sizeof *row);
        }
    }
}

static void show(animation *film, const screen *canvas, const gif_image *image) {
    area covered = area_of(canvas, image);
    if (image->control.disposal == GIF_RESTORE) {
        save_area(canvas, covered);
    }
    draw(canvas, covered, image);
    animation_add(film, &image->data, image->control.delay_ms);
    dispose(canvas, covered, image->control.disposal);
}

static bool open_screen(screen *canvas, const gif_walk *walk, const gif_image *first) {
    uint32_t width = (uint32_t)rd_max(walk->width, first->x + first->width);
    uint32_t height = (uint32_t)rd_max(walk->height, first->y + first->height);
    uint64_t count = (uint64_t)width * height;
    if (count == 0) {
        return rd_fail(&walk->in, RD_CORRUPT, "its screen has no pixels");
    }
    if (count > SCREEN_PIXELS_MAX) {
        return rd_fail(&walk->in, RD_LIMIT, "a screen of %ux%u is too large: it may have %u pixels",
                       width, height, SCREEN_PIXELS_MAX);
    }
    canvas->width = width;
    canvas->height = height;
    canvas->pixels = rd_allocate(walk->in.job, count * sizeof(rd_color));
    canvas->saved = rd_allocate(walk->in.job, count * sizeof(rd_color));
    return rd_ok(&walk->in);
}

static void save_animation(gif_walk *walk, gif_image *image, const rd_palette *stand_in) {
    screen canvas = {.stand_in = stand_in};
    if (!open_screen(&canvas, walk, image)) {
        return;
    }
    rd_picture picture = {.width = (uint32_t)canvas.width,
                          .height = (uint32_t)canvas.height,
                          .pixels = RD_RGBA,
                          .aspect = walk->aspect};
    animation film = animation_begin(walk->in.job, picture, (const uint8_t *)canvas.pixels);
    do {
        if (gif_check_size(image)) {
            show(&film, &canvas, image);
        }
    } while (gif_next_image(walk, image));
    put_number_or_null(film.info, "loops", walk->loops);
    animation_end(&film);
}

/* ---- The file ------------------------------------------------------------------------------- */

static bool has_another_image(gif_walk ahead) {
    rd_fault fault;
    ahead.in = rd_attempt(&ahead.in, &fault);
    gif_image image;
    return gif_next_image(&ahead, &image);
}

static void decode(rd_job *job) {
    gif_walk walk = gif_open(rd_input(job));
    rd_palette stand_in;
    palette_grey(&stand_in);
    if (rd_size(&walk.colors) == 0) {
        palette_from_option(job, &stand_in);
    }
    gif_image image;
    if (!gif_next_image(&walk, &image)) {
        rd_need(&walk.in, walk.has_met_trailer ? 0 : 1);
        rd_fail(&walk.in, RD_CORRUPT, "it holds no image");
    } else if (has_another_image(walk)) {
        save_animation(&walk, &image, &stand_in);
    } else {
        save_still(&walk, &image, &stand_in);
    }
    rd_extent(job, rd_tell(&walk.in));
}

RD_FORMAT(pictures_gif_format, .id = "gif", .description = "GIF picture or animation",
          .recognition = "the signature GIF87a or GIF89a, or Road Warrior's IMAGEX",
          .artifacts = "image.png or frames/NNNN.png, info.json", RD_OPTIONS(palette_options),
          .memory = GIF_PIXELS_MEMORY + 2 * sizeof(rd_color) * SCREEN_PIXELS_MAX, .probe = probe,
          .decode = decode);
