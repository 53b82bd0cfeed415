/* Facts: JSON documents, built in any order while other artifacts are being written.
 *
 * Each rd_put adds to a record under a key, or to a list when the key is NULL. A document that is
 * never saved is dropped. */
#ifndef RETRODEC_FACTS_H
#define RETRODEC_FACTS_H

#include "text.h"

/* A record or a list. */
typedef struct rd_node {
    rd_job *job;
    uint32_t handle;
} rd_node;

static inline rd_node rd_put(rd_node parent, const char *key, rd_fact fact) {
    return (rd_node){parent.job, parent.job->host->fact(parent.job, parent.handle, key, &fact)};
}

static inline rd_node rd_put_record(rd_node parent, const char *key) {
    return rd_put(parent, key, (rd_fact){.type = RD_FACT_RECORD});
}

static inline rd_node rd_put_list(rd_node parent, const char *key) {
    return rd_put(parent, key, (rd_fact){.type = RD_FACT_LIST});
}

static inline void rd_put_null(rd_node parent, const char *key) {
    rd_put(parent, key, (rd_fact){.type = RD_FACT_NULL});
}

static inline void rd_put_bool(rd_node parent, const char *key, bool value) {
    rd_put(parent, key, (rd_fact){.type = RD_FACT_BOOL, .number = value});
}

static inline void rd_put_number(rd_node parent, const char *key, int64_t value) {
    rd_put(parent, key, (rd_fact){.type = RD_FACT_NUMBER, .number = value});
}

/* Text from a file, in that file's encoding. */
static inline void rd_put_text(rd_node parent, const char *key, const void *text, size_t size,
                               rd_encoding encoding) {
    rd_put(parent, key,
           (rd_fact){
               .type = RD_FACT_TEXT, .encoding = encoding, .number = (int64_t)size, .text = text});
}

/* The decoder's own words, in UTF-8. */
static inline void rd_put_string(rd_node parent, const char *key, const char *string) {
    rd_put_text(parent, key, string, rd_length(string), RD_UTF8);
}

/* Bytes as lower-case hexadecimal digits; fewer than RD_TEXT_MAX / 2 of them. */
static inline void rd_put_hex(rd_node parent, const char *key, const uint8_t *bytes, size_t size) {
    const rd_conversion two_digits = {.pad = '0', .width = 2, .letter = 'x'};
    rd_text digits = {0};
    for (size_t i = 0; i < size; i++) {
        rd_append_number(&digits, bytes[i], &two_digits);
    }
    rd_put_string(parent, key, digits.chars);
}

/* Starts a document, which is a record. */
static inline rd_node rd_facts(rd_job *job) {
    return rd_put_record((rd_node){job, 0}, NULL);
}

/* Writes a document, while no other artifact is open. Its nodes cannot be used again. */
RD_PRINTF(2) static inline void rd_save_facts(rd_node document, const char *format, ...) {
    RD_PRINT_ARGUMENTS(name, format);
    document.job->host->write_facts(document.job, document.handle, name.chars);
}

#endif
