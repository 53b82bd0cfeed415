#include "ms_compress.h"

#include "shared/codecs/lzss.h"

static bool has_lower_case(const char *name) {
    while (*name != '\0' && rd_upper(*name) == *name) {
        name++;
    }
    return *name != '\0';
}

rd_text archives_expanded_name(const char *name, uint8_t lost) {
    if (!rd_name_matches(name, "*_") && !rd_name_matches(name, "*$")) {
        return rd_print("%s", name);
    }
    int kept = (int)rd_length(name) - 1;
    if (lost == 0) {
        return rd_print("%.*s", rd_name_matches(name, "*.?") ? kept - 1 : kept, name);
    }
    return rd_print("%.*s%c", kept, name, has_lower_case(name) ? (char)lost : rd_upper((char)lost));
}

void archives_unpack_ms_lzss(rd_reader *in, lz_window *window, uint16_t start) {
    const lzss_style style = {.flag_order = LSB_FIRST,
                              .word = LZSS_SPLIT,
                              .place_bits = 12,
                              .least_length = 3,
                              .start = start,
                              .history = LZ_SPACES};
    lzss_unpack(in, window, &style);
}
