/* An open library with a session, and a request that gathers what is decoded. */
#ifndef TESTS_LIBRARY_RIG_H
#define TESTS_LIBRARY_RIG_H

#include <retrodec.h>

#include "base/buffer.h"
#include "support/cmocka_all.h"

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

/* It has the rogue plugin besides our own. */
typedef struct rig {
    retrodec *library;
    retrodec_session *session;
} rig;

rig rig_open(uint32_t flags);
void rig_close(rig *self);

typedef struct harvest {
    buffer all; /* each artifact's name, then its bytes */
    size_t count;
    retrodec_artifact first; /* without its pointers */
    buffer first_bytes;
    uint8_t first_palette[256][4];
} harvest;

/* Empties the harvest, which starts zeroed. */
retrodec_request harvest_request(harvest *crop);
bool harvests_match(const harvest *left, const harvest *right);
void harvest_free(harvest *crop);

buffer read_whole(const char *path);

/* An input that tells the rogue plugin what to do, such as "ROGUE crash". */
retrodec_input rogue(const char *order);

void assert_failure(const retrodec_result *result, retrodec_error_kind kind, const char *words);

#endif
