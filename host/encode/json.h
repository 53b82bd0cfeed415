/* JSON text, by jansson, into the open artifact. */
#ifndef HOST_ENCODE_JSON_H
#define HOST_ENCODE_JSON_H

#include "protocol/writer.h"

struct json_t;

/* An indented document with a final line break. */
void json_write_document(record_writer *out, const struct json_t *document);

/* A quoted string. False if it is not UTF-8. */
bool json_write_string(record_writer *out, const char *string);

#endif
