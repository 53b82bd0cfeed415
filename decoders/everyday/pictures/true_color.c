#include "pictures/true_color.h"

#if RD_HAVE_AVX2
#include <immintrin.h>
#endif

color_masks pictures_usual_masks(unsigned bits) {
    return bits <= 16 ? (color_masks){0x7C00, 0x03E0, 0x001F, 0}
                      : (color_masks){0xFF0000, 0x00FF00, 0x0000FF, 0};
}

/* Adding the lowest bit carries through all the others, if there is no gap. */
static bool is_unbroken(uint32_t mask) {
    return ((mask + (mask & (0 - mask))) & mask) == 0;
}

bool pictures_masks_valid(color_masks masks) {
    return is_unbroken(masks.red) && is_unbroken(masks.green) && is_unbroken(masks.blue) &&
           is_unbroken(masks.alpha);
}

static void init_channel(color_channel *channel, uint32_t mask) {
    *channel = (color_channel){0};
    if (mask == 0) {
        return;
    }
    unsigned bits = (unsigned)rd_min((unsigned)__builtin_popcount(mask), 8);
    channel->shift = 32 - (unsigned)__builtin_clz(mask) - bits;
    channel->kept = (uint8_t)((1U << bits) - 1);
    for (unsigned level = 0; level <= channel->kept; level++) {
        channel->levels[level] = level_widened(level, bits);
    }
}

void pictures_true_color_init(true_color *color, unsigned bits, color_masks masks) {
    const uint32_t each[] = {masks.red, masks.green, masks.blue, masks.alpha};
    const color_masks bgr = pictures_usual_masks(24);
    color->stored_size = (unsigned)rd_groups(bits, 8);
    color->pixels = masks.alpha != 0 ? RD_RGBA : RD_RGB;
    color->is_bgr = color->stored_size >= color->pixels && masks.red == bgr.red &&
                    masks.green == bgr.green && masks.blue == bgr.blue &&
                    (masks.alpha == 0 || masks.alpha == 0xFF000000);
    for (size_t i = 0; i < RD_COUNT(each); i++) {
        init_channel(&color->channels[i], each[i]);
    }
}

#if RD_HAVE_AVX2
/* Four pixels at a time, for as long as 16 bytes can be loaded. Gives the number done. */
RD_AVX2 static size_t swap_bgr_avx2(const true_color *color, uint8_t *pixels, const uint8_t *stored,
                                    size_t width) {
    const size_t from = color->stored_size;
    const size_t to = color->pixels;
    __m128i order = _mm_setr_epi8(2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15);
    if (from == RD_RGB) {
        order = _mm_setr_epi8(2, 1, 0, 5, 4, 3, 8, 7, 6, 11, 10, 9, 0, 0, 0, 0);
    } else if (to == RD_RGB) {
        order = _mm_setr_epi8(2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, 0, 0, 0, 0);
    }
    size_t x = 0;
    for (; from * x + sizeof order <= from * width; x += 4) {
        __m128i four = _mm_loadu_si128((const __m128i *)(stored + from * x));
        _mm_storeu_si128((__m128i *)(pixels + to * x), _mm_shuffle_epi8(four, order));
    }
    return x;
}
#endif

static inline uint32_t load_pixel(const uint8_t *stored, size_t size) {
    if (size == 2) {
        return rd_le16(stored);
    }
    return size == 3 ? rd_le24(stored) : rd_le32(stored);
}

/* Always writes four channels: without alpha, the next pixel overwrites the last. */
static void look_up_levels(const true_color *restrict color, uint8_t *restrict pixels,
                           const uint8_t *restrict stored, size_t width) {
    for (size_t x = 0; x < width; x++) {
        uint32_t pixel = load_pixel(stored + color->stored_size * x, color->stored_size);
        for (size_t i = 0; i < RD_RGBA; i++) {
            const color_channel *channel = &color->channels[i];
            pixels[color->pixels * x + i] =
                channel->levels[pixel >> channel->shift & channel->kept];
        }
    }
}

void pictures_true_color_row(const true_color *color, uint8_t *pixels, const uint8_t *stored,
                             size_t width, __attribute__((unused)) uint32_t cpu) {
    size_t done = 0;
#if RD_HAVE_AVX2
    if (color->is_bgr && (cpu & RD_CPU_AVX2)) {
        done = swap_bgr_avx2(color, pixels, stored, width);
    }
#endif
    look_up_levels(color, pixels + color->pixels * done, stored + color->stored_size * done,
                   width - done);
}

bool pictures_any_alpha(const uint8_t *stored, size_t size, size_t pixel_size) {
    for (size_t at = pixel_size - 1; at < size; at += pixel_size) {
        if (stored[at] != 0) {
            return true;
        }
    }
    return false;
}
