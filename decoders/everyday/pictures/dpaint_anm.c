/* Deluxe Paint Animation: a record for each frame, in pages of 64 KiB that lie in any order. */
#include "pictures/animation.h"
#include "shared/aspect.h"
#include "shared/palette.h"
#include "shared/run_delta.h"

/* The header. */
enum {
    PAGE_COUNT_AT = 6,
    RECORD_COUNT_AT = 8,
    TABLE_OFFSET_AT = 14,
    CONTENT_AT = 16,
    WIDTH_AT = 20,
    HEIGHT_AT = 22,
    LAST_ONLY_LOOPS_AT = 26,
    PIXEL_TYPE_AT = 28,
    PACKING_AT = 29,
    FRAMES_A_SECOND_AT = 68,
    HEADER_SIZE = 256
};

enum { COLOR_SIZE = 4, PAGES_MAX = 256, ENTRY_SIZE = 6, PAGE_SIZE = 65536, PAGE_HEADER_SIZE = 8 };
enum { RECORD_COUNT_MASK = 0x3FFF, PACKED_AS_RUNS = 1, SIDE_MAX = 4096 };

typedef struct page {
    uint32_t first_record, record_count;
    uint64_t start; /* of its records' sizes, which the records follow */
    uint64_t end;
} page;

typedef struct anm {
    uint32_t frame_count, delay_ms, page_count;
    page pages[PAGES_MAX];
    rd_palette palette;
    uint8_t *canvas;
    size_t canvas_size;
    animation film;
} anm;

static rd_grade probe(const rd_glimpse *file) {
    bool is_marked = rd_head_has(file, 0, RD_LITERAL("LPF ")) &&
                     rd_head_has(file, CONTENT_AT, RD_LITERAL("ANIM"));
    return is_marked ? RD_BY_MAGIC : RD_NO;
}

static bool read_header(rd_reader *in, uint8_t header[HEADER_SIZE]) {
    rd_bytes(in, header, HEADER_SIZE);
    uint32_t width = rd_le16(header + WIDTH_AT);
    uint32_t height = rd_le16(header + HEIGHT_AT);
    if (width - 1 >= SIDE_MAX || height - 1 >= SIDE_MAX) {
        return rd_fail(in, RD_CORRUPT, "a screen of %ux%u is impossible", width, height);
    }
    if (header[PIXEL_TYPE_AT] != 0 || header[PACKING_AT] != PACKED_AS_RUNS) {
        return rd_fail(in, RD_UNSUPPORTED, "pixel type %u with packing %u is not supported",
                       header[PIXEL_TYPE_AT], header[PACKING_AT]);
    }
    if (rd_le16(header + PAGE_COUNT_AT) > PAGES_MAX) {
        return rd_fail(in, RD_CORRUPT, "it claims more than %u pages", PAGES_MAX);
    }
    return rd_le32(header + RECORD_COUNT_AT) > 0 || rd_fail(in, RD_CORRUPT, "it has no frames");
}

static void read_pages(anm *self, rd_reader *in) {
    uint64_t start = rd_tell(in) + (uint64_t)PAGES_MAX * ENTRY_SIZE + PAGE_HEADER_SIZE;
    for (page *next = self->pages; next < self->pages + self->page_count; next++) {
        next->first_record = rd_u16le(in);
        next->record_count = rd_u16le(in) & RECORD_COUNT_MASK;
        next->start = start;
        next->end = start + sizeof(uint16_t) * next->record_count + rd_u16le(in);
        rd_extent(in->job, rd_min(next->end, rd_size(in)));
        start += PAGE_SIZE;
    }
}

static const page *page_starting_with(const anm *self, uint32_t record) {
    for (const page *next = self->pages; next < self->pages + self->page_count; next++) {
        if (next->first_record == record && next->record_count > 0) {
            return next;
        }
    }
    return NULL;
}

static void draw_record(anm *self, rd_reader *record) {
    rd_skip(record, 1);
    bool has_extra = rd_u8(record) != 0;
    uint32_t extra_size = rd_u16le(record);
    rd_skip(record, has_extra ? extra_size + extra_size % 2 : 0);
    run_delta_apply(record, RUN_DELTA_REPLACE, self->canvas, self->canvas_size);
}

static void play_page(anm *self, const rd_reader *in, const page *place) {
    rd_reader records = rd_at(in, place->start);
    rd_reader sizes = rd_take(&records, sizeof(uint16_t) * place->record_count);
    while (rd_more(&sizes) && self->film.frames.count < self->frame_count) {
        rd_reader record = rd_take(&records, rd_u16le(&sizes));
        if (rd_more(&record)) {
            draw_record(self, &record);
        }
        animation_add(&self->film, &record, self->delay_ms);
    }
}

static void play(anm *self, const rd_reader *in) {
    while (rd_ok(in) && self->film.frames.count < self->frame_count) {
        const page *next = page_starting_with(self, self->film.frames.count);
        if (next != NULL) {
            play_page(self, in, next);
        } else {
            rd_fail(in, RD_CORRUPT, "no page holds frame %u", self->film.frames.count);
        }
    }
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint8_t header[HEADER_SIZE];
    if (!read_header(&in, header)) {
        return;
    }
    uint32_t records = rd_le32(header + RECORD_COUNT_AT);
    anm self = {.frame_count = records - (header[LAST_ONLY_LOOPS_AT] != 0 && records > 1),
                .delay_ms = animation_ms(1, rd_le16(header + FRAMES_A_SECOND_AT)),
                .page_count = rd_le16(header + PAGE_COUNT_AT)};
    palette_read_bgr(&in, &self.palette, PALETTE_COLORS, COLOR_SIZE);
    rd_seek(&in, rd_le16(header + TABLE_OFFSET_AT));
    read_pages(&self, &in);

    rd_picture screen = {.width = rd_le16(header + WIDTH_AT),
                         .height = rd_le16(header + HEIGHT_AT),
                         .palette = &self.palette};
    screen.aspect = aspect_if_320x200(screen.width, screen.height);
    self.canvas_size = (size_t)screen.width * screen.height;
    self.canvas = rd_allocate(job, self.canvas_size);
    self.film = animation_begin(job, screen, self.canvas);
    play(&self, &in);
    animation_end(&self.film);
}

RD_FORMAT(pictures_dpaint_anm_format, .id = "dpaint-anm", .description = "Deluxe Paint animation",
          .recognition = "the signatures LPF and ANIM", .artifacts = "frames/NNNN.png, info.json",
          .memory = (uint64_t)SIDE_MAX * SIDE_MAX, .probe = probe, .decode = decode);
