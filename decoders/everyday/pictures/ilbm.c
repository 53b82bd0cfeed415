/* IFF pictures from the Amiga and from Deluxe Paint, streamed a band of rows at a time. */
#include "pictures/ilbm_form.h"
#include "pictures/stand_in_palette.h"
#include "shared/codecs/packbits.h"
#include "shared/rows.h"

enum { BAND_SIZE = 128 * 1024, WIDTH_MAX = 65536, MEMORY = BAND_SIZE + 16 * WIDTH_MAX };

/* The stored lines of one row. */
typedef struct row_lines {
    const uint8_t *first;
    size_t stride; /* from one plane's line to the next's */
} row_lines;

typedef struct painter {
    const ilbm_form *form;
    rd_job *job;
    uint32_t height;
    uint8_t *values; /* up to four lines of a byte a pixel */
    uint8_t *pixels;
} painter;

typedef void row_writer(const painter *paint, row_lines lines);

static bool has_mask_plane(const ilbm_form *form) {
    return form->masking == ILBM_MASK_PLANE && form->layout == ILBM_INTERLEAVED;
}

/* Lines are whole words of 16 bits. */
static size_t line_size(const ilbm_form *form) {
    return 2 * (size_t)rd_groups(form->width, form->layout == ILBM_CHUNKY ? 2 : 16);
}

static size_t row_size(const ilbm_form *form) {
    size_t lines = form->layout == ILBM_CHUNKY ? 1 : form->planes + has_mask_plane(form);
    return lines * line_size(form);
}

static rd_pixels pixels_of(const ilbm_form *form) {
    if (form->mode == ILBM_RGB) {
        return form->planes == 32 ? RD_RGBA : RD_RGB;
    }
    return form->mode == ILBM_HAM ? RD_RGB : RD_INDEXED;
}

static const uint8_t *values_of(const painter *paint, row_lines lines) {
    const ilbm_form *form = paint->form;
    if (form->layout == ILBM_CHUNKY) {
        return lines.first;
    }
    row_from_bit_planes(paint->values, lines.first, lines.stride, form->planes, form->width,
                        paint->job->cpu);
    return paint->values;
}

static void write_indexed_row(const painter *paint, row_lines lines) {
    rd_write(paint->job, values_of(paint, lines), paint->form->width);
}

/* Hold and modify: a pixel is a colour of the palette, or its neighbour with one level changed. */
static void write_ham_row(const painter *paint, row_lines lines) {
    enum { FROM_PALETTE, SET_BLUE, SET_RED, SET_GREEN };
    const ilbm_form *form = paint->form;
    const unsigned bits = ilbm_ham_bits(form);
    const uint8_t *values = values_of(paint, lines);
    rd_color color = form->palette.colors[0];
    for (size_t x = 0; x < form->width; x++) {
        const unsigned low = values[x] & ((1U << bits) - 1);
        const unsigned order = values[x] >> bits;
        const uint8_t level = level_widened(low, bits);
        color = order == FROM_PALETTE ? form->palette.colors[low] : color;
        color.red = order == SET_RED ? level : color.red;
        color.green = order == SET_GREEN ? level : color.green;
        color.blue = order == SET_BLUE ? level : color.blue;
        memcpy(paint->pixels + RD_RGB * x, &color, RD_RGB);
    }
    rd_write(paint->job, paint->pixels, (size_t)RD_RGB * form->width);
}

static void write_deep_row(const painter *paint, row_lines lines) {
    const size_t width = paint->form->width;
    const unsigned channels = pixels_of(paint->form);
    const uint32_t cpu = paint->job->cpu;
    for (size_t i = 0; i < channels; i++) {
        const uint8_t *planes = lines.first + 8 * i * lines.stride;
        row_from_bit_planes(paint->values + i * width, planes, lines.stride, 8, width, cpu);
    }
    row_from_channels(paint->pixels, paint->values, width, channels, width, cpu);
    rd_write(paint->job, paint->pixels, channels * width);
}

static void write_mask_row(const painter *paint, row_lines lines) {
    const ilbm_form *form = paint->form;
    const uint8_t *mask = lines.first + form->planes * lines.stride;
    row_from_packed(paint->values, mask, 1, form->width, paint->job->cpu);
    rd_write(paint->job, paint->values, form->width);
}

/* Gathers these rows of each whole plane. A cut costs the last planes, so each is read alone. */
static void read_planes(const ilbm_form *form, uint8_t *band, size_t y, size_t rows) {
    const size_t size = rows * line_size(form);
    for (size_t plane = 0; plane < form->planes; plane++) {
        uint64_t offset = ((uint64_t)plane * form->height + y) * line_size(form);
        rd_fault fault;
        rd_reader in = rd_attempt(&form->body, &fault);
        rd_seek(&in, offset);
        rows_read(&in, band + plane * size, size);
        rd_report(&in);
    }
}

/* Fills the open picture and ends it. */
static void write_rows(const painter *paint, row_writer *write_row) {
    const ilbm_form *form = paint->form;
    const size_t band_rows = (size_t)rd_min(rd_groups(BAND_SIZE, row_size(form)), paint->height);
    uint8_t *band = rd_allocate(paint->job, band_rows * row_size(form));
    rd_fault fault;
    rd_reader body = rd_attempt(&form->body, &fault);
    packbits stream = PACKBITS_PLAIN;
    for (size_t y = 0; y < paint->height && !paint->job->halted; y += band_rows) {
        const size_t rows = (size_t)rd_min(band_rows, paint->height - y);
        size_t row_stride = row_size(form);
        size_t plane_stride = line_size(form);
        if (form->layout == ILBM_CONTIGUOUS) {
            read_planes(form, band, y, rows);
            row_stride = line_size(form);
            plane_stride = rows * line_size(form);
        } else if (form->is_packed) {
            packbits_unpack(&stream, &body, band, rows * row_size(form));
        } else {
            rows_read(&body, band, rows * row_size(form));
        }
        for (size_t row = 0; row < rows; row++) {
            write_row(paint, (row_lines){band + row * row_stride, plane_stride});
        }
    }
    rd_end(paint->job);
    rd_report(&body);
    rd_release(paint->job, band);
}

/* Whole pictures name a transparent index too, which only means their background. */
static rd_palette shown_palette(const ilbm_form *form) {
    enum { EHB_COLORS = 32 };
    rd_palette palette = form->palette;
    palette.count = form->layout == ILBM_CHUNKY ? PALETTE_COLORS : 1U << rd_min(form->planes, 8);
    for (size_t i = 0; i < EHB_COLORS && form->mode == ILBM_EHB; i++) {
        rd_color full = palette.colors[i];
        palette.colors[EHB_COLORS + i] =
            (rd_color){full.red / 2, full.green / 2, full.blue / 2, full.alpha};
    }
    if (form->is_brush && form->masking == ILBM_MASK_INDEX &&
        form->transparent_index < palette.count) {
        palette.colors[form->transparent_index].alpha = 0;
    }
    return palette;
}

static uint32_t rows_to_write(const ilbm_form *form) {
    uint64_t size = rd_size(&form->body);
    uint64_t most_bytes = form->is_packed ? packbits_most(&PACKBITS_PLAIN, size) : size;
    return rows_worth_writing(form->height, rd_groups(most_bytes, row_size(form)),
                              (uint64_t)form->width * pixels_of(form));
}

static void save_pictures(rd_job *job, const ilbm_form *form) {
    static row_writer *const writers[] = {[ILBM_INDEXED] = write_indexed_row,
                                          [ILBM_EHB] = write_indexed_row,
                                          [ILBM_HAM] = write_ham_row,
                                          [ILBM_RGB] = write_deep_row};
    static const rd_palette black_and_white = {2, {{0, 0, 0, 255}, {255, 255, 255, 255}}};
    const size_t room = (size_t)RD_RGBA * form->width + ROW_SPARE;
    painter paint = {.form = form, .job = job, .height = rows_to_write(form)};
    paint.values = rd_allocate(job, room);
    paint.pixels = rd_allocate(job, room);
    const rd_palette palette = shown_palette(form);
    rd_picture picture = {.width = form->width,
                          .height = paint.height,
                          .pixels = pixels_of(form),
                          .palette = pixels_of(form) == RD_INDEXED ? &palette : NULL,
                          .aspect = form->aspect};
    rd_begin_picture(job, picture, "image.png");
    write_rows(&paint, writers[form->mode]);
    if (has_mask_plane(form)) {
        picture.palette = &black_and_white;
        rd_begin_picture(job, picture, "mask.png");
        write_rows(&paint, write_mask_row);
    }
}

static void save_facts(rd_node facts, const ilbm_form *form) {
    static const char *const forms[] = {"ILBM", "PBM", "ACBM"};
    static const char *const modes[] = {"indexed", "ehb", "ham", "rgb"};
    rd_put_number(facts, "width", form->width);
    rd_put_number(facts, "height", form->height);
    rd_put_string(facts, "form", forms[form->layout]);
    rd_put_number(facts, "planes", form->planes);
    rd_put_string(facts, "mode", modes[form->mode]);
    if (form->masking == ILBM_MASK_INDEX) {
        rd_put_number(facts, "transparent_index", form->transparent_index);
    } else {
        rd_put_null(facts, "transparent_index");
    }
    rd_save_facts(facts, "info.json");
}

static bool complete_palette(rd_job *job, ilbm_form *form) {
    if (form->has_palette || form->mode == ILBM_RGB) {
        return true;
    }
    unsigned bits = form->mode == ILBM_HAM ? ilbm_ham_bits(form) : form->planes;
    return stand_in_palette(job, &form->palette, bits);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_node facts = rd_facts(job);
    rd_node cycles = rd_put_list(facts, "cycles");
    ilbm_form form;
    if (!pictures_ilbm_read_form(&form, &in, &cycles) || !complete_palette(job, &form)) {
        return;
    }
    save_pictures(job, &form);
    save_facts(facts, &form);
    rd_extent(job, form.end);
    if (form.lacking > 0) {
        rd_fail_short(&in, form.lacking);
    } else if (form.line_palettes != NULL) {
        rd_fail(&in, RD_UNSUPPORTED,
                "the colours that %s changes on each line are left as they start",
                form.line_palettes);
    }
}

static rd_grade probe(const rd_glimpse *file) {
    return file->head_size >= FORM_HEAD_SIZE && pictures_ilbm_layout(file->head) != ILBM_NO_PICTURE
               ? RD_BY_MAGIC
               : RD_NO;
}

static bool has_all_rows(ilbm_form *form) {
    if (!form->is_packed) {
        return rd_size(&form->body) >= (uint64_t)form->height * row_size(form);
    }
    packbits stream = PACKBITS_PLAIN;
    for (uint32_t y = 0; y < form->height && rd_ok(&form->body); y++) {
        packbits_unpack(&stream, &form->body, NULL, row_size(form));
    }
    return rd_ok(&form->body);
}

/* The chunks must fill the FORM, and the body the picture. */
static uint64_t measure(rd_job *job, uint64_t offset) {
    rd_reader file = rd_input(job);
    rd_reader ahead = rd_at(&file, offset);
    rd_reader in = rd_slice(&file, offset, CHUNK_HEAD_SIZE + (uint64_t)chunk_read_be(&ahead).size);
    ilbm_form form;
    bool is_whole = pictures_ilbm_read_form(&form, &in, NULL) && form.lacking == 0 &&
                    form.end == rd_size(&in) && has_all_rows(&form);
    return is_whole ? form.end : 0;
}

RD_FORMAT(pictures_ilbm_format, .id = "ilbm",
          .description = "IFF picture (ILBM, PBM, ACBM): indexed, EHB, HAM, RGB or RGBA",
          .recognition = "starts with FORM and the type ILBM, PBM or ACBM",
          .artifacts = "image.png, mask.png if it has a mask plane, info.json", .memory = MEMORY,
          RD_OPTIONS(palette_options), .probe = probe, .decode = decode);

RD_CARVER(pictures_ilbm_carver, RD_SIGNATURE("FORM"), .extension = "lbm", .format = "ilbm",
          .measure = measure);
