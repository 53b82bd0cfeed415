#include "protocol/port.h"

#include <retrodec/text.h>
#include <strings.h>

bool query_fits(const companion_query *query, const char *name) {
    return query->flags & RD_AS_PATTERN ? rd_name_matches(name, query->name)
                                        : strcasecmp(name, query->name) == 0;
}

bool open_no_companion(void *context, const companion_query *query, companion_match *match) {
    (void)context;
    (void)query;
    (void)match;
    return false;
}
