/* Indexed pictures that are stored column by column, as engines that draw walls keep them. */
#ifndef DECODERS_SHARED_COLUMNS_H
#define DECODERS_SHARED_COLUMNS_H

#include <retrodec/plugin.h>

static inline void columns_save_picture(rd_job *job, rd_picture picture, const uint8_t *columns,
                                        const char *name) {
    uint8_t *row = rd_allocate(job, picture.width);
    rd_begin_picture(job, picture, "%s", name);
    for (size_t y = 0; y < picture.height && row != NULL; y++) {
        for (size_t x = 0; x < picture.width; x++) {
            row[x] = columns[x * picture.height + y];
        }
        rd_write(job, row, picture.width);
    }
    rd_end(job);
    rd_release(job, row);
}

#endif
