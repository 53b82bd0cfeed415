#include "checked_stream.h"

void archives_copy_stored(rd_reader *in, lz_window *window) {
    lz_write_from(window, in, window->target.size);
}

bool archives_has_stream(const rd_reader *file, const checked_stream *stream) {
    if (stream->offset <= rd_size(file) && stream->packed_size <= rd_size(file) - stream->offset) {
        return true;
    }
    rd_reader end = rd_at(file, rd_size(file));
    return rd_fail(&end, RD_TRUNCATED, ARCHIVES_CUT_SHORT);
}

void archives_unpack_checked(const rd_reader *file, const checked_stream *stream,
                             checked_codec *unpack) {
    if (!rd_ok(file) || !archives_has_stream(file, stream)) {
        return;
    }
    rd_reader packed = rd_slice(file, stream->offset, stream->packed_size);
    lz_window window = lz_open(file->job, (lz_target){.to = LZ_TO_ARTIFACT,
                                                      .size = stream->size,
                                                      .may_be_cut = true,
                                                      .checksum = stream->checksum});
    unpack(&packed, &window);
    if (lz_close(&window, &packed) && window.crc != stream->crc) {
        rd_fail(&packed, RD_CORRUPT, "its CRC is %X, not the stated %X", window.crc, stream->crc);
    }
}
