/* JSON text, into the open artifact. It needs no library, since WebAssembly uses it too. */
#ifndef HOST_ENCODE_JSON_H
#define HOST_ENCODE_JSON_H

#include "protocol/writer.h"

typedef struct json_node {
    struct json_node *next; /* in its list or record */
    union {
        int64_t number;          /* as in rd_fact: of a text, its size */
        struct json_node *first; /* of a list or a record */
    };
    uint32_t type;  /* RD_FACT_... */
    char strings[]; /* the key, which may be empty, with its NUL; then the text */
} json_node;

/* The key may be NULL. Gives NULL for an unknown type, for what is not UTF-8, and out of memory. */
json_node *json_node_make(const char *key, const rd_fact *fact);
/* Frees its children too. Takes NULL. */
void json_node_free(json_node *value);

/* An indented document with a final line break. */
void json_write_document(record_writer *out, const json_node *document);

/* A quoted string. False if it is not UTF-8. */
bool json_write_string(record_writer *out, const char *string);

#endif
