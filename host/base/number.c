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

/* Takes a decimal point and the digits behind it off the front, if they are there. */
static double take_fraction(const char **text) {
    const char *next = *text;
    double digits = 0;
    double divisor = 1;
    if (next[0] == '.' && isdigit((unsigned char)next[1])) {
        for (next++; isdigit((unsigned char)*next); next++) {
            if (divisor < 1e15) {
                digits = 10 * digits + (*next - '0');
                divisor *= 10;
            }
        }
    }
    *text = next;
    return digits / divisor;
}

/* Takes a multiple's letter off the front, if it is there. */
static uint64_t take_multiple(const char **text) {
    static const char letters[] = "KMGT";
    const char *letter = **text != '\0' ? strchr(letters, toupper((unsigned char)**text)) : NULL;
    *text += letter != NULL;
    return letter != NULL ? UINT64_C(1) << 10 * (letter - letters + 1) : 1;
}

/* Counts in `parts` of one, and gives what follows. NULL unless it comes to 1 to INT64_MAX. */
static const char *parse_amount(const char *text, uint64_t parts, uint64_t *amount) {
    int64_t whole = 0;
    const char *rest = text[0] == '.' ? text : parse_prefix(text, &whole);
    if (rest == NULL || text[0] == '-') {
        return NULL;
    }
    double fraction = take_fraction(&rest);
    uint64_t unit = take_multiple(&rest) * parts;
    if ((uint64_t)whole > INT64_MAX / unit || (unit == 1 && fraction > 0)) {
        return NULL;
    }
    *amount = (uint64_t)whole * unit + (uint64_t)(fraction * (double)unit + 0.5);
    return *amount > 0 && *amount <= INT64_MAX ? rest : NULL;
}

bool number_parse_size(const char *text, uint64_t *size) {
    const char *rest = parse_amount(text, 1, size);
    return rest != NULL && (*rest == '\0' || strcasecmp(rest, "B") == 0 ||
                            (strcasecmp(rest, "iB") == 0 && !isdigit((unsigned char)rest[-1])));
}

bool number_parse_seconds(const char *text, uint64_t *milliseconds) {
    uint64_t seconds = 0;
    const char *rest = parse_amount(text, MILLISECONDS_PER_SECOND, milliseconds);
    if (rest == NULL && (rest = parse_amount(text, 1, &seconds)) != NULL) {
        *milliseconds = INT64_MAX; /* more than can be counted, which is as good as for ever */
    }
    return rest != NULL && (*rest == '\0' || strcmp(rest, "s") == 0);
}
