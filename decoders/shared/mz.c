#include "mz.h"

enum {
    LAST_PAGE_AT = 2,
    PAGES_AT = 4,
    RELOCATION_COUNT_AT = 6,
    HEADER_PARAGRAPHS_AT = 8,
    LEAST_EXTRA_AT = 10,
    MOST_EXTRA_AT = 12,
    SS_AT = 14,
    SP_AT = 16,
    CHECKSUM_AT = 18,
    IP_AT = 20,
    CS_AT = 22,
    RELOCATION_TABLE_AT = 24
};

static bool has_signature(const uint8_t *bytes) {
    return memcmp(bytes, RD_LITERAL("MZ")) == 0 || memcmp(bytes, RD_LITERAL("ZM")) == 0;
}

/* The last page counts in full if its size is 0, or more than a page holds. */
static uint32_t stated_size(const uint8_t *bytes) {
    uint32_t size = (uint32_t)rd_le16(bytes + PAGES_AT) * MZ_PAGE;
    uint32_t last = rd_le16(bytes + LAST_PAGE_AT);
    return size > 0 && last > 0 && last < MZ_PAGE ? size - MZ_PAGE + last : size;
}

bool mz_parse(const uint8_t *bytes, size_t size, mz_header *header) {
    if (size < MZ_HEADER_SIZE || !has_signature(bytes)) {
        return false;
    }
    *header = (mz_header){.body = (uint32_t)rd_le16(bytes + HEADER_PARAGRAPHS_AT) * MZ_PARAGRAPH,
                          .overlay = stated_size(bytes),
                          .relocation_count = rd_le16(bytes + RELOCATION_COUNT_AT),
                          .relocation_table = rd_le16(bytes + RELOCATION_TABLE_AT),
                          .least_extra = rd_le16(bytes + LEAST_EXTRA_AT),
                          .most_extra = rd_le16(bytes + MOST_EXTRA_AT),
                          .checksum = rd_le16(bytes + CHECKSUM_AT),
                          .start = {.cs = rd_le16(bytes + CS_AT),
                                    .ip = rd_le16(bytes + IP_AT),
                                    .ss = rd_le16(bytes + SS_AT),
                                    .sp = rd_le16(bytes + SP_AT)}};
    return header->overlay >= rd_max(header->body, MZ_HEADER_SIZE);
}

bool mz_read(const rd_reader *file, mz_header *header) {
    rd_reader start = rd_at(file, 0);
    rd_span head = rd_window(&start, MZ_HEADER_SIZE);
    return mz_parse(head.data, head.size, header);
}

rd_reader mz_load_image(const rd_reader *file) {
    mz_header header;
    if (!mz_read(file, &header)) {
        rd_fail(file, RD_CORRUPT, "it is not a DOS program that starts with MZ");
        return rd_slice(file, 0, 0);
    }
    return rd_slice(file, header.body, mz_body_size(&header));
}
