#include "keen/rlew.h"

enum { WORD_SIZE = 2, RUN_SIZE = 3 * WORD_SIZE };

bool keen_read_rlew(rd_reader *in, uint16_t tag, uint16_t *words, size_t count) {
    size_t done = 0;
    while (done < count && rd_need(in, WORD_SIZE)) {
        rd_span window = rd_window(in, RUN_SIZE);
        size_t at = 0;
        for (; done < count && at + WORD_SIZE <= window.size; at += WORD_SIZE) {
            if (rd_le16(window.data + at) == tag) {
                break;
            }
            words[done++] = rd_le16(window.data + at);
        }
        if (at > 0) {
            rd_consume(in, at);
            continue;
        }
        const uint8_t *run = rd_borrow(in, RUN_SIZE);
        if (run == NULL) {
            return false;
        }
        size_t end = done + rd_le16(run + WORD_SIZE);
        if (end > count) {
            return rd_fail(in, RD_CORRUPT, "a run passes the end of its level");
        }
        for (uint16_t value = rd_le16(run + 2 * WORD_SIZE); done < end; done++) {
            words[done] = value;
        }
    }
    return rd_ok(in);
}
