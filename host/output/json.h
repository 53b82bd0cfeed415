/* What jansson leaves to its callers. */
#ifndef HOST_OUTPUT_JSON_H
#define HOST_OUTPUT_JSON_H

#include <jansson.h>

#include "base/buffer.h"

/* Each appends a value, the second with a newline. */
bool json_append(buffer *text, const json_t *value);
bool json_line_append(buffer *text, const json_t *value);

/* The string under a key, or "" if there is none. */
const char *json_text(const json_t *object, const char *key);
/* The number under a key, or 0. */
uint64_t json_count(const json_t *object, const char *key);

#endif
