#include "programs/diet_stream.h"

#include "programs/flag_stream.h"

enum { NEAR_PAIR_REACH = 256, FAR_PAIR_REACH = 2304, ESCAPE = 255, FARTHEST_REACH = 8192 };

/* A copy of two bytes. The nearest one is an escape: the end code, or nothing. */
CODEC_INLINE bool obey_pair(flag_stream *in, lz_cursor *out, unsigned low) {
    if (stream_flag(in)) {
        return lz_match(out, FAR_PAIR_REACH - (stream_append(in, 0, 3) << 8 | low), 2);
    }
    return low == ESCAPE ? stream_flag(in) != 0 : lz_match(out, NEAR_PAIR_REACH - low, 2);
}

/* Each flag 0 doubles the reach, and from the second on brings another bit of the distance. */
CODEC_INLINE unsigned read_distance(flag_stream *in, unsigned low) {
    unsigned high = stream_flag(in);
    unsigned reach = 512;
    if (!stream_flag(in)) {
        for (reach *= 2; reach < FARTHEST_REACH && !stream_flag(in); reach *= 2) {
            high = stream_append(in, high, 1);
        }
    }
    return reach - (high << 8 | low);
}

CODEC_INLINE unsigned read_length(flag_stream *in) {
    for (unsigned length = 3; length < 7; length++) {
        if (stream_flag(in)) {
            return length;
        }
    }
    if (stream_flag(in)) {
        return 7 + stream_flag(in);
    }
    return stream_flag(in) ? 17 + stream_byte(in) : 9 + stream_append(in, 0, 3);
}

/* False at the end code, or if the output refuses. */
CODEC_INLINE bool obey_code(flag_stream *in, lz_cursor *out) {
    if (stream_flag(in)) {
        return lz_literal(out, (uint8_t)stream_byte(in));
    }
    bool is_pair = !stream_flag(in);
    unsigned low = stream_byte(in);
    if (is_pair) {
        return obey_pair(in, out, low);
    }
    unsigned distance = read_distance(in, low);
    return lz_match(out, distance, read_length(in));
}

bool programs_diet_unpack(rd_reader packed, lz_window *window) {
    flag_stream in = stream_open(stream_load(packed));
    lz_cursor out = lz_begin(window);
    while (!stream_is_spent(&in) && obey_code(&in, &out)) {
    }
    lz_end(&out);
    return stream_close(in, window, &packed);
}
