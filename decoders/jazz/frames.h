/* The two codings of cutscene frames. Each draws on a whole screen, or fails its reader. */
#ifndef DECODERS_JAZZ_FRAMES_H
#define DECODERS_JAZZ_FRAMES_H

#include <retrodec/plugin.h>

void jazz_read_key_frame(rd_reader *in, uint8_t *screen);

/* The screen holds the frame before. */
void jazz_read_delta_frame(rd_reader *in, uint8_t *screen);

#endif
