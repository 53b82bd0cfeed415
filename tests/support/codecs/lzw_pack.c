#include "lzw_pack.h"

#include <stdlib.h>

#include "bit_writer.h"

/* A string's longer forms are a list. No string's code is 0, which so ends the list. */
typedef struct node {
    uint16_t first_longer, next_sibling;
    uint8_t last;
} node;

typedef struct packer {
    const lzw_style *style;
    bit_writer bits;
    node *nodes;
    unsigned width, free, codes;
} packer;

static void send(packer *pack, unsigned code) {
    put_number(&pack->bits, pack->style->order, code, pack->width);
    pack->codes++;
}

static void change_width(packer *pack, unsigned width) {
    while (pack->style->has_groups && pack->codes % 8 != 0) {
        send(pack, 0);
    }
    pack->width = width;
}

static void forget(packer *pack) {
    lzw_controls controls = pack->style->controls;
    pack->free = 1U << pack->style->literal_width;
    memset(pack->nodes, 0, pack->free * sizeof(node));
    pack->free += controls == LZW_CLEAR ? 1 : 0;
    pack->free += controls == LZW_CLEAR_AND_END || controls == LZW_END_AND_CLEAR ||
                          controls == LZW_TWO_RESERVED
                      ? 2
                      : 0;
}

static unsigned clear_code(const packer *pack) {
    if (pack->style->controls == LZW_END_AND_CLEAR) {
        return (1U << pack->style->literal_width) + 1;
    }
    return pack->style->controls == LZW_AT_TOP ? (1U << pack->width) - 2
                                               : 1U << pack->style->literal_width;
}

static void clear(packer *pack) {
    send(pack, clear_code(pack));
    change_width(pack, pack->style->keeps_width ? pack->width : pack->style->literal_width + 1U);
    forget(pack);
}

/* Sends the longest known string, learns it with the byte that follows, and returns its length. */
static size_t send_string(packer *pack, const uint8_t *bytes, size_t size) {
    const lzw_style *style = pack->style;
    node *nodes = pack->nodes;
    unsigned code = bytes[0];
    size_t length = 1;
    for (unsigned longer = nodes[code].first_longer; longer != 0 && length < size;) {
        if (nodes[longer].last == bytes[length]) {
            code = longer;
            length++;
            longer = nodes[code].first_longer;
        } else {
            longer = nodes[longer].next_sibling;
        }
    }
    send(pack, code);
    if (pack->free + style->early >= 1U << pack->width && pack->width < style->most_width) {
        change_width(pack, pack->width + 1);
    }
    unsigned capacity = (1U << style->most_width) - (style->controls == LZW_AT_TOP ? 2 : 0);
    if (length < size && pack->free < capacity) {
        nodes[pack->free] = (node){.next_sibling = nodes[code].first_longer, .last = bytes[length]};
        nodes[code].first_longer = (uint16_t)pack->free++;
    }
    return length;
}

buffer lzw_pack(rd_span plain, const lzw_style *style, size_t clear_after) {
    buffer out = {0};
    packer pack = {style, {.out = &out}, .width = style->literal_width + 1U};
    pack.nodes = calloc((size_t)1 << style->most_width, sizeof(node));
    if (pack.nodes == NULL) {
        abort();
    }
    forget(&pack);
    bool ends_below = style->controls == LZW_END_AND_CLEAR;
    bool starts_clear = ends_below || style->controls == LZW_CLEAR_AND_END;
    if (starts_clear) {
        clear(&pack);
    }
    bool has_end = starts_clear || style->controls == LZW_AT_TOP;
    bool clears = clear_after > 0 && (has_end || style->controls == LZW_CLEAR);
    for (size_t at = 0, strings = 0; at < plain.size; strings++) {
        if (clears && strings > 0 && strings % clear_after == 0) {
            clear(&pack);
        }
        at += send_string(&pack, plain.data + at, plain.size - at);
    }
    if (has_end) {
        send(&pack, ends_below ? clear_code(&pack) - 1 : clear_code(&pack) + 1);
    }
    free(pack.nodes);
    return out;
}
