/* What kind of file an unknown one is. Only data could still hide art. */
#ifndef HOST_CLI_LEFTOVERS_H
#define HOST_CLI_LEFTOVERS_H

#include <jansson.h>
#include <retrodec/text.h>

typedef enum leftover_kind {
    LEFTOVER_PROGRAM,
    LEFTOVER_EMPTY,
    LEFTOVER_DATA,
    LEFTOVER_KINDS
} leftover_kind;

/* Both go by the file's line in the manifest. The second is in lower case, with its dot. */
leftover_kind leftover_kind_of(const json_t *line);
rd_text leftover_extension(const json_t *line);

#endif
