/* ZSoft PCX pictures, streamed a band of rows at a time. */
#include "dos/pcx_palette.h"
#include "dos/pcx_planes.h"
#include "shared/aspect.h"
#include "shared/palette_option.h"
#include "shared/pcx_runs.h"

enum {
    BAND_SIZE = 128 * 1024,
    ROW_MAX = 4 * 65536,
    EXPANSION_MAX = 32, /* two bytes make a run of 63 */

    CARVED_SIDE_MAX = 4096,
    CARVED_LINE_SPARE_MAX = 3,
    CARVED_TRAILER_GAP_MAX = 3,
};

static bool read_header(rd_reader *in, pcx_header *header) {
    const rd_reader start = *in;
    const uint8_t *bytes = rd_borrow(in, PCX_HEADER_SIZE);
    if (bytes == NULL) {
        return false;
    }
    const char *flaw = pcx_parse_header(header, bytes);
    if (flaw != NULL) {
        rd_fail(&start, RD_CORRUPT, "%s", flaw);
    }
    return flaw == NULL;
}

/* The palette of 256 colours is wanted first but lies behind the pixels, which tell where. */
static const char *read_palette(const rd_reader *pixels, const pcx_header *header,
                                rd_palette *palette) {
    if (pcx_pixels(header) != RD_INDEXED) {
        return "none";
    }
    if (!pcx_has_256_colors(header)) {
        return dos_pcx_header_palette(pixels->job, palette, header);
    }
    rd_fault fault;
    rd_reader rest = rd_attempt(pixels, &fault);
    pcx_skip_pixels(&rest, header);
    return dos_pcx_trailing_palette(palette, rest);
}

/* A picture of a whole screen, or one that names the screen it was cut from, filled 4:3. */
static rd_aspect aspect_of(const pcx_header *header) {
    rd_aspect aspect = aspect_of_screen(header->width, header->height);
    if (aspect.width == 0 && header->width <= header->x_resolution &&
        header->height <= header->y_resolution) {
        return aspect_of_screen(header->x_resolution, header->y_resolution);
    }
    return aspect;
}

static uint32_t rows_to_write(const rd_reader *in, const pcx_header *header) {
    uint64_t most_bytes = rd_left(in) * (header->has_runs ? EXPANSION_MAX : 1);
    return rows_worth_writing(header->height, most_bytes / pcx_row_size(header),
                              rd_max(pcx_row_size(header), header->width));
}

/* What the file lacks is zeros. */
static void read_band(pcx_runs *runs, const pcx_header *header, uint8_t *band, size_t size) {
    if (header->has_runs) {
        pcx_unpack(runs, band, size);
    } else {
        rows_read(runs->in, band, size);
    }
}

static void write_rows(rd_reader *in, const pcx_header *header, uint32_t count) {
    rd_job *job = in->job;
    const size_t row_size = pcx_row_size(header);
    const size_t pixels_size = (size_t)header->width * pcx_pixels(header);
    const size_t band_rows = (size_t)rd_min(rd_groups(BAND_SIZE, row_size), count);
    uint8_t *band = rd_allocate(job, band_rows * row_size);
    uint8_t *pixels = rd_allocate(job, pixels_size + ROW_SPARE);
    pcx_runs runs = {.in = in};
    for (size_t y = 0; y < count && !job->halted; y += band_rows) {
        size_t rows = (size_t)rd_min(band_rows, count - y);
        read_band(&runs, header, band, rows * row_size);
        for (size_t row = 0; row < rows; row++) {
            const uint8_t *lines = band + row * row_size;
            rd_write(job, dos_pcx_merge_row(pixels, lines, header, job->cpu), pixels_size);
        }
    }
}

/* A file may end with a run too many. */
static void skip_spare_run(rd_reader *in) {
    enum { RUN_SIZE = 2, RUN_MARK = 0xC0 };
    rd_reader rest = *in;
    if (rd_left(in) == RUN_SIZE && rd_u8(&rest) >= RUN_MARK) {
        rd_skip(in, RUN_SIZE);
    }
}

static void save_facts(rd_job *job, const pcx_header *header, const char *palette_rule) {
    rd_node facts = rd_facts(job);
    rd_put_number(facts, "width", header->width);
    rd_put_number(facts, "height", header->height);
    rd_put_number(facts, "x", header->left);
    rd_put_number(facts, "y", header->top);
    rd_put_number(facts, "version", header->version);
    rd_put_number(facts, "bits", header->bits);
    rd_put_number(facts, "planes", header->planes);
    rd_put_number(facts, "bytes_per_line", header->line_size);
    rd_put_string(facts, "palette", palette_rule);
    rd_save_facts(facts, "info.json");
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    pcx_header header;
    if (!read_header(&in, &header) || !rd_need(&in, 1)) {
        return;
    }
    rd_palette palette;
    const char *palette_rule = read_palette(&in, &header, &palette);
    if (!rd_ok(&in)) {
        return;
    }
    rd_picture picture = {.width = header.width,
                          .height = rows_to_write(&in, &header),
                          .pixels = pcx_pixels(&header),
                          .palette = pcx_pixels(&header) == RD_INDEXED ? &palette : NULL,
                          .aspect = aspect_of(&header)};
    rd_begin_picture(job, picture, "image.png");
    write_rows(&in, &header, picture.height);
    rd_end(job);
    if (!pcx_has_256_colors(&header)) {
        dos_pcx_skip_unused_palette(&in);
    }
    skip_spare_run(&in);
    rd_extent(job, rd_tell(&in));
    save_facts(job, &header, palette_rule);
}

static rd_grade probe(const rd_glimpse *file) {
    pcx_header header;
    return file->head_size >= PCX_HEADER_SIZE && pcx_parse_header(&header, file->head) == NULL
               ? RD_BY_STRUCTURE
               : RD_NO;
}

static bool skip_trailer(rd_reader *in) {
    for (unsigned gap = 0; gap <= CARVED_TRAILER_GAP_MAX; gap++) {
        if (rd_u8(in) == PCX_TRAILER_MARK) {
            return rd_skip(in, PCX_TRAILER_SIZE - 1);
        }
    }
    return false;
}

/* Programs keep bare headers for their screenshots, so the runs must also end with the picture. */
static uint64_t measure(rd_job *job, uint64_t offset) {
    rd_reader file = rd_input(job);
    rd_reader in = rd_from(&file, offset);
    pcx_header header;
    if (!read_header(&in, &header) || header.is_width_inferred ||
        rd_max(header.width, header.height) > CARVED_SIDE_MAX ||
        header.line_size > pcx_used_line_size(&header) + CARVED_LINE_SPARE_MAX) {
        return 0;
    }
    pcx_runs runs = {.in = &in};
    bool is_whole = pcx_skip(&runs, pcx_unpacked_size(&header)) && runs.pending == 0 &&
                    (!pcx_has_256_colors(&header) || skip_trailer(&in));
    return is_whole ? rd_tell(&in) : 0;
}

RD_FORMAT(dos_pcx_format, .id = "pcx",
          .description = "ZSoft PCX picture: 2 to 256 colours, RGB or RGBA",
          .recognition = "starts with 0x0A, a version and a coding, and has a valid header",
          .artifacts = "image.png, info.json", RD_OPTIONS(palette_options),
          .memory = BAND_SIZE + 2 * ROW_MAX + RD_KIB, .probe = probe, .decode = decode);

RD_CARVER(dos_pcx_carver, RD_SIGNATURE("\x0A\x00\x01"), .mask = "\xFF\xF8\xFF", .extension = "pcx",
          .format = "pcx", .measure = measure);
