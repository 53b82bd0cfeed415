#include "base/number.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Gives what follows the number, or NULL if there is no number. */
static const char *parse_prefix(const char *text, int64_t *number) {
    const char *digits = text + (text[0] == '-');
    if (!isdigit((unsigned char)digits[0])) {
        return NULL;
    }
    char *rest = NULL;
    errno = 0;
    *number = strtoll(text, &rest, strncasecmp(digits, "0x", 2) == 0 ? 16 : 10);
    return errno == 0 ? rest : NULL;
}

bool number_parse(const char *text, int64_t *number) {
    const char *rest = parse_prefix(text, number);
    return rest != NULL && *rest == '\0';
}

bool number_parse_size(const char *text, uint64_t *size) {
    static const char units[] = "KMG";
    int64_t number = 0;
    const char *rest = parse_prefix(text, &number);
    if (rest == NULL || number <= 0) {
        return false;
    }
    unsigned shift = 0;
    if (*rest != '\0') {
        const char *unit = strchr(units, toupper((unsigned char)*rest));
        if (unit == NULL || rest[1] != '\0') {
            return false;
        }
        shift = 10 * (unsigned)(unit - units + 1);
    }
    *size = (uint64_t)number << shift;
    return number <= INT64_MAX >> shift;
}
